"""Gem Getter Galactic, the roll-and-write game."""

from sheetkit.scores import GameId

# As files and JSON spell it.
GAME = GameId.GALACTIC
