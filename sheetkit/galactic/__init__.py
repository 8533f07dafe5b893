"""Gem Getter Galactic, the roll-and-write game."""

# As files and JSON spell it.
GAME = "galactic"
