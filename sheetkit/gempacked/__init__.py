"""GemPacked Cards."""

from sheetkit.scores import GameId

# As files and JSON spell it.
GAME = GameId.GEMPACKED
