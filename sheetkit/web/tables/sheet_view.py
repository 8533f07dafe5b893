"""One sheet as its routes show it."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from sheetkit.judging.results import Result, Scoreboard, in_words
from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.messages import Phrasebook
from sheetkit.reports import labels
from sheetkit.reports.as_json import to_json
from sheetkit.tables.live import LiveTable
from sheetkit.tables.ranking import ranking_of
from sheetkit.tables.stored import StoredEntry
from sheetkit.tables.visitors import Visitor
from sheetkit.web.phrases import SCREEN, sentence
from sheetkit.web.tables.games import VIEWS
from sheetkit.web.tables.table_view import Row, row_of


class SheetState(Row):
    table: int
    checking: bool = Field(description="Whether the table's results are still being brought up to date.")
    corrections: dict[str, str]
    result: dict[str, Any] | None = Field(description="As in `sheetkit scan --json`.")
    view: dict[str, Any] = Field(description="What the app's page draws. Internal: it may change.")


def sheet_state(table: LiveTable, sheet_id: int, visitor: Visitor) -> SheetState:
    sheet, ranking = table.sheet(sheet_id), ranking_of(table)
    result = ranking[sheet_id].result
    screen = replace(SCREEN, labels={each.sheet.entry.file: each.label for each in ranking.values()})
    return SheetState(
        **dict(row_of(table, ranking[sheet_id], visitor)),
        table=table.info.id,
        checking=table.judge.checking,
        corrections=dict(sheet.entry.corrections),
        result=to_json(in_words(Scoreboard((result,)), COMMAND_LINE))["results"][0] if result else None,
        view=_view(table, sheet, result, screen, visitor) if result and result.score else {},
    )


def _view(
    table: LiveTable, sheet: StoredEntry, result: Result, screen: Phrasebook, visitor: Visitor
) -> dict[str, Any]:
    assert result.score
    return {
        "subtitle": labels.sheet_label(result),
        "rivals": sum(bool(other.rank) and other.game == result.game for other in table.judge.board.results),
        "lines": [
            {
                "name": name,
                "label": labels.line_label(name),
                "arithmetic": _typeset(line.arithmetic),
                "points": line.points,
            }
            for name, line in result.score.lines.items()
        ],
        **VIEWS[sheet.entry.record.game].view_of(table, sheet, result, visitor.is_host),
        "notes": [sentence(note.message, screen) for note in result.notes],
    }


def _typeset(arithmetic: str) -> str:
    """A narrow screen must not break it before the result."""
    return arithmetic.replace(" x ", " × ").replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
