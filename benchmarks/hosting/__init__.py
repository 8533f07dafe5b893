"""What the benchmark of the web app is made of. It connects only to a server of its own, on loopback."""
