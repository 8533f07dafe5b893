"""A scoreboard as a spreadsheet: one row for each result, in the order given."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from sheetkit.galactic.scoring import SCORE_LINES
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard, pending_in
from sheetkit.printable import printable
from sheetkit.reports.games import REPORTS

COLUMNS = (
    *("id", "file", "page", "kit", "number", "name", "rank", "winner", "status", "verdict"),
    *SCORE_LINES,
    *("total", "findings", "doubts", "notes", "error"),
)
# Where a cell could start: in much of Europe, Excel splits on semicolons, and then ignores our quotes.
_BEFORE_FORMULA = re.compile(r'(^|[;,\n])(?=[\s"]*[=+\-@])')


def scoreboard_to_csv(board: Scoreboard, labels: Mapping[str, str] | None = None) -> bytes:
    """`labels` stand in for the names, by the results' ids."""
    columns = [*COLUMNS, *(column for game in board.games for column in REPORTS[game].columns)]
    rows = (_row(each) | {"name": (labels or {}).get(each.id, each.name)} for each in board.results)
    return csv_of(columns, rows, pending_in(board, labels or {}))


def csv_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]], pending: Sequence[Note]) -> bytes:
    """Every row says whether the ranking is provisional, and the first says why."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, [*columns, "provisional", "pending"]))
    causes = " | ".join(note.message for note in pending)
    # With nobody ranked yet, a row of its own says why.
    for row in list(rows) or [{} for _ in pending[:1]]:
        writer.writerow(map(_as_text, [*map(row.get, columns), "yes" if pending else "no", causes]))
        causes = ""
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
    return _BEFORE_FORMULA.sub(r"\1'", printable(value)) if isinstance(value, str) else value
