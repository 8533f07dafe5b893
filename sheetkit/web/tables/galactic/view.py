"""A sheet's questions and findings, each with its place on the paper."""

from collections.abc import Iterable
from typing import Any

from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.judging.remarks import Doubt, Finding
from sheetkit.judging.results import Result
from sheetkit.paper import fields
from sheetkit.paper.geometry import Geometry, geometry_of
from sheetkit.paper.rect import Rect
from sheetkit.records import Record, SheetRecord
from sheetkit.reports.galactic.labels import rounds_of
from sheetkit.reports.galactic.rule_texts import RULE_TEXTS
from sheetkit.scores import Verdict
from sheetkit.tables.galactic.corrections import DICE_ORDER, HABIT, ROLL_SHEET, SWAPPED
from sheetkit.tables.galactic.entries import SHEET
from sheetkit.tables.galactic.field_texts import value_label
from sheetkit.tables.live import LiveTable
from sheetkit.tables.stored import StoredEntry
from sheetkit.web.phrases import sentence
from sheetkit.web.tables.dependencies import picture_link
from sheetkit.web.tables.galactic.paper import paper_view, place_of
from sheetkit.web.tables.galactic.replays import replay_view

_TABLES_DICE = " These are the whole table's dice, which the host can put right under Dice."
_CONVICTS = " Once you confirm the table's set-up, a sheet that does not fit it is illegal."
_HOST_ANSWERS = " Only the host can confirm the table's set-up."


def view_of(table: LiveTable, sheet: StoredEntry, result: Result, is_host: bool) -> dict[str, Any]:
    record, reading = result.record, sheet.entry.submission.reading
    geometry = geometry_of(record.page) if isinstance(record, SheetRecord) and reading else None
    view: dict[str, Any] = {
        "doubts": [
            _question(doubt, geometry, _may_swap_dice(table, sheet), is_host) for doubt in result.doubts
        ],
        "findings": [_finding(finding, record, geometry) for finding in result.findings],
    }
    if isinstance(record, SheetRecord) and result.replay:
        view["replay"] = replay_view(rounds_of(result), record.page.sheet)
    if result.as_checked:
        view["is_finished"] = len(result.replay_rolls) == ROUNDS or result.verdict is not Verdict.LEGAL
    if isinstance(record, SheetRecord) and reading and geometry:
        view["paper"] = paper_view(record, reading, geometry, sheet.entry.corrections)
        view["paper"]["picture"] = picture_link(table, sheet, SHEET)
    return view


def round_points(record: Record) -> list[int]:
    return []


def _finding(finding: Finding, record: Record | None, geometry: Geometry | None) -> dict[str, Any]:
    marks = record.markings.marks if isinstance(record, SheetRecord) and finding.round else {}
    dig = sorted(cell for cell, mark in marks.items() if mark.round == finding.round)
    names = [*map(fields.cell, finding.cells), finding.field]

    def boxes(names: Iterable[str | None]) -> list[Rect]:
        return [box for name in names if geometry and (box := place_of(name, geometry))]

    return {
        "message": sentence(finding.message),
        "rule": RULE_TEXTS.get(finding.rule),
        "dig": f"Round {finding.round} is read as {cell_names(dig)}." if dig else None,
        "fields": names,
        "boxes": boxes(names),
        "around": boxes(map(fields.cell, dig)),
    }


def _may_swap_dice(table: LiveTable, sheet: StoredEntry) -> bool:
    """A tap swaps only the sheet's own log, which the host's dice or the other logs may overrule."""
    record = sheet.entry.submission.record
    has_log = isinstance(record, SheetRecord) and any(record.markings.rolls)
    return has_log and not any(table.info.rolls) and sheet.entry.corrections.get(DICE_ORDER) != SWAPPED


def _question(doubt: Doubt, geometry: Geometry | None, may_swap_dice: bool, is_host: bool) -> dict[str, Any]:
    values = [doubt.read, *doubt.alternatives] if geometry else []
    for_the_host = doubt.field == DICE_ORDER and not may_swap_dice
    # Which cells exploded takes more than one tap.
    if doubt.field == HABIT or for_the_host:
        values = values[:1]
    message = sentence(doubt.message) + _TABLES_DICE * for_the_host
    if doubt.field in (DICE_ORDER, ROLL_SHEET):
        values = values if is_host else values[1:]
        message += _CONVICTS if is_host else _HOST_ANSWERS
    return {
        "field": doubt.field,
        "fields": list(doubt.fields),
        "retake": doubt.retake,
        "message": message,
        "box": geometry and place_of(doubt.field, geometry),
        "answers": [{"value": value, "label": value_label(doubt.field, value)} for value in values],
    }
