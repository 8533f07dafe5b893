"""Each game is ranked by itself."""

from collections.abc import Sequence

from sheetkit.judging.games import JUDGES
from sheetkit.judging.results import Result, Scoreboard


def rank(results: Sequence[Result]) -> Scoreboard:
    """The results keep their order."""
    boards = {
        game: each.rank([result for result in results if result.game == game])
        for game, each in JUDGES.items()
    }
    ranked = {game: iter(board.results) for game, board in boards.items()}
    merged = tuple(next(ranked[result.record.game]) if result.record else result for result in results)
    return Scoreboard(merged)
