"""One sheet as its routes show it."""

import re
from typing import Any

from pydantic import Field

from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.paper.geometry import Geometry, geometry_of
from sheetkit.records import Holding, SheetRecord
from sheetkit.reports import labels
from sheetkit.reports.as_json import to_json
from sheetkit.tables.entries import CHECKED
from sheetkit.tables.galactic.corrections import DICE_ORDER, HABIT, SWAPPED
from sheetkit.tables.live import LiveTable
from sheetkit.tables.store import StoredEntry
from sheetkit.tables.uploads import SHEET, cards_picture
from sheetkit.web.access import Visitor
from sheetkit.web.phrases import arithmetic, for_the_web, label_of
from sheetkit.web.tables.paper_view import paper_view, place_of, replay_view, value_label
from sheetkit.web.tables.table_view import Row, picture_link, row_of

_TABLES_DICE = " These are the whole table's dice, which the host can put right under Dice."


class SheetState(Row):
    table: int
    checking: bool = Field(description="Whether the table's results are still being brought up to date.")
    corrections: dict[str, str]
    result: dict[str, Any] | None = Field(description="As in `sheetkit scan --json`.")
    view: dict[str, Any] = Field(description="What the app's page draws. Internal: it may change.")


def sheet_state(table: LiveTable, sheet_id: int, visitor: Visitor) -> SheetState:
    sheet = table.sheet(sheet_id)
    result = next((result for result in table.bench.board.results if result.file == sheet.entry.file), None)
    return SheetState(
        **dict(row_of(table, sheet, list(table.sheets).index(sheet_id) + 1, result, visitor)),
        table=table.heading.id,
        checking=table.bench.checking,
        corrections=dict(sheet.entry.corrections),
        result=to_json(Scoreboard((result,)))["results"][0] if result else None,
        view=_view(table, sheet, result) if result and result.score else {},
    )


def _view(table: LiveTable, sheet: StoredEntry, result: Result) -> dict[str, Any]:
    record, reading = result.record, sheet.entry.submission.reading
    assert result.score and record
    geometry = geometry_of(record.page) if isinstance(record, SheetRecord) and reading else None
    view: dict[str, Any] = {
        "subtitle": labels.sheet_label(result),
        "rivals": sum(bool(other.rank) and other.game == result.game for other in table.bench.board.results),
        "lines": [
            {
                "name": name,
                "label": labels.line_label(name),
                "arithmetic": arithmetic(line.arithmetic),
                "points": line.points,
            }
            for name, line in result.score.lines.items()
        ],
        "doubts": _card_questions(table, sheet, result)
        if isinstance(record, Holding)
        else [_question(doubt, geometry, _may_swap_dice(table, sheet)) for doubt in result.doubts],
        "findings": [
            {
                "message": for_the_web(finding.message),
                "boxes": [box for place in places if geometry and (box := place_of(place, geometry))],
            }
            for finding in result.findings
            for places in [[*(f"cell.{cell}" for cell in finding.cells), finding.field]]
        ],
        "notes": [_note(table, note) for note in result.notes],
    }
    if isinstance(record, Holding):
        rounds = range(1, len(record.rounds) + 1)
        view["photos"] = [picture_link(table, sheet, cards_picture(number)) for number in rounds]
    if isinstance(record, SheetRecord) and result.replay:
        view["replay"] = replay_view(result, record.page.sheet)
    if isinstance(record, SheetRecord) and reading and geometry:
        view["paper"] = paper_view(record, reading, geometry, sheet.entry.corrections)
        view["paper"]["picture"] = picture_link(table, sheet, SHEET)
    return view


def _may_swap_dice(table: LiveTable, sheet: StoredEntry) -> bool:
    """A tap swaps only the sheet's own log, which the host's dice or the other logs may overrule."""
    record = sheet.entry.submission.record
    has_log = isinstance(record, SheetRecord) and any(record.markings.rolls)
    return has_log and not any(table.heading.rolls) and sheet.entry.corrections.get(DICE_ORDER) != SWAPPED


def _question(doubt: Doubt, geometry: Geometry | None, may_swap_dice: bool) -> dict[str, Any]:
    values = [doubt.read, *doubt.alternatives] if geometry else []
    for_the_host = doubt.field == DICE_ORDER and not may_swap_dice
    # Which cells exploded takes more than one tap.
    if doubt.field == HABIT or for_the_host:
        values = values[:1]
    return {
        "field": doubt.field,
        "message": for_the_web(doubt.message) + _TABLES_DICE * for_the_host,
        "box": geometry and place_of(doubt.field, geometry),
        "answers": [{"value": value, "label": value_label(doubt.field, value)} for value in values],
    }


def _card_questions(table: LiveTable, sheet: StoredEntry, result: Result) -> list[dict[str, Any]]:
    """Those of the photos, then the one about the Pips that a tie adds."""
    of_photos = sheet.entry.open_card_doubts
    questions: list[dict[str, Any]] = [
        {
            "field": item.field,
            "message": for_the_web(item.doubt.message),
            "photo": picture_link(table, sheet, cards_picture(item.round)),
            "box": item.box,
            "answers": [{"value": CHECKED, "label": "The count is right"}],
        }
        for item in of_photos
    ]
    return questions + [
        {"field": doubt.field, "message": for_the_web(doubt.message), "answers": [], "is_count": True}
        for doubt in result.doubts[len(of_photos) :]
    ]


def _note(table: LiveTable, note: Note) -> str:
    """A note on a sheet that was given twice names files, which the table knows by their players."""
    message = for_the_web(note.message)
    before, joint, after = message.partition(" is also given as ")
    if note.kind != "duplicate" or not joint:
        return message
    labels = {sheet.entry.file: label_of(sheet.entry, n) for n, sheet in enumerate(table.sheets.values(), 1)}
    files = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    named = re.sub(rf"(?:^|(?<=, ))({files})(?=[,.] | and others)", lambda found: labels[found[1]], after)
    return before + joint + named
