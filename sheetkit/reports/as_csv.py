"""A scoreboard as a spreadsheet: one row for each result, in the order given."""

import csv
import io

from sheetkit.galactic.scoring import SCORE_LINES
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.printable import printable
from sheetkit.reports.games import REPORTS

COLUMNS = (
    *("id", "file", "page", "kit", "number", "name", "rank", "winner", "status", "verdict"),
    *SCORE_LINES,
    *("total", "findings", "doubts", "notes", "error"),
)
_FORMULA_STARTS = tuple("=+-@")


def scoreboard_to_csv(board: Scoreboard) -> bytes:
    text = io.StringIO()
    columns = [*COLUMNS, *(column for game in board.games for column in REPORTS[game].columns)]
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    for result in board.results:
        writer.writerow({column: _as_text(value) for column, value in _row(result).items()})
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def _row(result: Result) -> dict[str, str | int | None]:
    return {
        "id": result.id,
        "file": result.file,
        "page": result.page,
        "kit": result.kit,
        "number": result.number,
        "name": result.name,
        "rank": result.rank,
        "winner": "yes" if result.rank == 1 else "no",
        "status": result.status,
        "verdict": result.verdict,
        **(result.score.points if result.score else {}),
        "findings": " | ".join(finding.message for finding in result.findings),
        "doubts": " | ".join(doubt.message for doubt in result.doubts),
        "notes": " | ".join(note.message for note in result.notes),
        "error": result.error,
        "game": result.game,
        **(REPORTS[result.game].cells(result) if result.game else {}),
    }


def _as_text(value: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
