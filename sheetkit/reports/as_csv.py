"""A scoreboard as a spreadsheet: one row for each result, in the order given."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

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


def scoreboard_to_csv(board: Scoreboard, labels: Mapping[str, str] | None = None) -> bytes:
    """`labels` stand in for the names, by the results' ids."""
    columns = [*COLUMNS, *(column for game in board.games for column in REPORTS[game].columns)]
    rows = (_row(each) | {"name": (labels or {}).get(each.id, each.name)} for each in board.results)
    return csv_of(columns, rows)


def csv_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    for row in chain([dict(zip(columns, columns, strict=True))], rows):
        writer.writerow({column: _as_text(value) for column, value in row.items()})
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


def _as_text(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
