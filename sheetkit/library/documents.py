"""What the public functions give, as the documents that their commands print."""

from typing import Any

from sheetkit.coaching.reviews import Review
from sheetkit.errors import SheetkitError
from sheetkit.judging.results import Scoreboard
from sheetkit.judging.standings import Standings
from sheetkit.reports import as_json
from sheetkit.reports.galactic.review import review_to_json
from sheetkit.reports.galactic.table_review import TableReview, table_review_to_json
from sheetkit.reports.standings import standings_to_json


def to_json(board: Scoreboard | Standings | Review | TableReview) -> dict[str, Any]:
    """The document that the command line prints, as plain values for `json.dumps`."""
    match board:
        case Scoreboard():
            return as_json.to_json(board)
        case Standings():
            return standings_to_json(board)
        case Review():
            return review_to_json(board)
        case TableReview():
            return table_review_to_json(board)
    raise SheetkitError(
        f"`board` is what `scan`, `score`, `standings` or `coach` gave, not this {type(board).__name__}."
    )
