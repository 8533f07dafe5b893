"""A server as a process, and phones that talk to it on loopback."""
