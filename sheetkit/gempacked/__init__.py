"""GemPacked Cards."""

# As files and JSON spell it.
GAME = "gempacked"
