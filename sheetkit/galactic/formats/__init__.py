"""What is printed for the reader to find: codes, markers and fields. docs/format.md specifies it."""
