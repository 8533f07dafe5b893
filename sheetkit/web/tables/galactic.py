"""A sheet as the Score screen draws it: its fields, questions, findings and rounds."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from sheetkit.drawing.paper import Rect
from sheetkit.galactic import reports
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.geometry import Geometry, geometry_of
from sheetkit.galactic.formats.pages import BLANK, MARKED, DigPage, Obstacle, Reading, SheetRecord, Tally
from sheetkit.galactic.judge.corrections import (
    DICE_ORDER,
    HABIT,
    ROLL_SHEET,
    SWAPPED,
    field_label,
    value_label,
    values_shown,
)
from sheetkit.galactic.reports import Diagram, Round
from sheetkit.galactic.rules.mines import Cell, Element, Names, Rock, cell_names, column_name
from sheetkit.galactic.rules.sheets import Mark, Sheet
from sheetkit.messages import kit_name
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Record, Result
from sheetkit.scores import Doubt, Finding, Verdict, line_label
from sheetkit.tables.entries import StoredEntry
from sheetkit.tables.galactic import SHEET
from sheetkit.tables.live import LiveTable, kits_at
from sheetkit.tables.roster import PrintedKit
from sheetkit.web.facts import Rules, rules_of
from sheetkit.web.refusals import sentence
from sheetkit.web.tables.dependencies import picture_link

_LATEST_KITS = 3


def rules_at(table: LiveTable) -> list[Rules]:
    """Those of its sheets, the commonest first, or else of the kit whose Roll Sheet the host has chosen."""
    kits, chosen, pages = table.roster.kits, table.info.roll_sheet, kits_at(table)
    if not pages and chosen and chosen.kit in kits:
        pages = [kits[chosen.kit].page]
    return [_kit_rules(page, kits) for page in pages]


def printed_rules(table: LiveTable) -> list[Rules]:
    """Of the last few kits, the latest first."""
    kits = table.roster.kits
    return [_kit_rules(kit.page, kits) for kit in islice(reversed(kits.values()), _LATEST_KITS)]


def _kit_rules(page: DigPage, kits: Mapping[int, PrintedKit]) -> Rules:
    title = f"{kits[page.kit].title}, kit" if page.kit in kits else "Own sheet" if page.places else "Kit"
    return rules_of(f"{title} {kit_name(page.kit)}", page.sheet)


def has_mixed_rules(records: Sequence[Record]) -> bool:
    sheets = [each.page.sheet for each in records if isinstance(each, SheetRecord)]
    scorings = [each.haul.scoring for each in records if isinstance(each, Tally)]
    scorings += [sheet.scoring for sheet in sheets]
    return any(each != scorings[0] for each in scorings) or len({sheet.rounds for sheet in sheets}) > 1


def place_of(field: str | None, geometry: Geometry) -> Rect | None:
    box = geometry.fields.get(field or "") or reports.rect_of(field, geometry)
    return box and box.rounded()


def paper_view(
    record: SheetRecord, reading: Reading, geometry: Geometry, corrections: Mapping[str, str]
) -> dict[str, Any]:
    sheet, written = record.page.sheet, reports.field_values(record.markings)
    values, said = values_shown(record, reading), sheet.names.put_in
    return {
        "size": geometry.size_mm,
        "frame": geometry.frame,
        "mine": place_of("marks", geometry),
        "cell_labels": {value: said(value_label(Group.CELL, value)) for value in (BLANK, *Mark)},
        "value_labels": {value: said(value_label(Group.TRACK, value)) for value in (BLANK, *Element)},
        "ticks": [place_of(name, geometry) for name, value in written.items() if value == MARKED],
        "fields": [
            {
                "name": name,
                "label": sentence(said(_field_label(name, sheet))),
                "value": values[name],
                "choices": _offered(name, choices, values[name], sheet),
                "box": box,
                "corrections": [other for other in corrections if _overlap(name, other)],
            }
            for name, choices in fields.values_on(sheet).items()
            # A page has no place for an element that its sheet lacks, nor for a puzzle's dice.
            if (box := place_of(name, geometry)) or _is_asked(name, record)
        ],
    }


def _is_asked(name: str, record: SheetRecord) -> bool:
    """An answer can be changed, though the sheet has no box for it."""
    return bool(record.page.places) and fields.parse(name).group not in (Group.TRACK, Group.ROLL)


def _offered(name: str, choices: Iterable[str], value: str, sheet: Sheet) -> list[str]:
    """A round that is not played is shown only in a cell that is read so."""
    unplayed = {mark for mark in Mark if fields.parse(name).cell and (mark.round or 0) > sheet.rounds}
    return [each for each in choices if each == value or each not in unplayed]


def _overlap(name: str, other: str) -> bool:
    """Such as a track and one of its circles."""
    one, two = fields.parse(name), fields.parse(other)
    return one.covers(two) or two.covers(one)


def _field_label(name: str, sheet: Sheet) -> str:
    cell = fields.parse(name).cell
    ground = sheet.mine.cells[cell] if cell else Rock.EMPTY
    return field_label(name) + ("" if ground is Rock.EMPTY else f", {line_label(ground)}")


def replay_view(rounds: Iterable[Round], sheet: Sheet) -> dict[str, Any]:
    return {
        "columns": tuple(map(column_name, range(sheet.mine.columns))),
        "rows": sheet.mine.rows,
        "rock": reports.squares(sheet.mine.cells),
        "things": [(*cell, thing) for cell, thing in sheet.mine.cells.items() if thing is not Rock.EMPTY],
        "rounds": [round_view(each, sheet.names) for each in reports.diagrams_of(rounds)],
    }


def _shape(cells: Collection[Cell]) -> dict[str, str]:
    return {"squares": reports.squares(cells), "outline": reports.outline(cells)}


def round_view(diagram: Diagram, names: Names) -> dict[str, Any]:
    return {
        "number": diagram.round.number,
        "roll": diagram.round.roll,
        "before": diagram.dug_before,
        "remark": diagram.remark,
        "marked": [
            {"kind": kind, "cells": {}, **_shape(cells)}
            for kind, cells in (("marked", diagram.marked), ("faulty", diagram.faulty))
            if cells
        ],
        "steps": [
            {
                "kind": reports.piece_kind(step),
                "source": names.put_in(reports.source_label(step)),
                "outcome": names.put_in(reports.step_outcome(step)),
                "mark": step.mark,
                "cells": {str(cell): cell for cell in step.cells},
                **_shape(step.cells),
            }
            for step in diagram.round.steps
        ],
    }


_TABLES_DICE = " These are the whole table's dice, which the host can put right under Dice."
_CONVICTS = " Once you confirm the table's set-up, a sheet that does not fit it is illegal."
_HOST_ANSWERS = " Only the host can confirm the table's set-up."


def view_of(table: LiveTable, sheet: StoredEntry, result: Result, is_host: bool) -> dict[str, Any]:
    record, picture = result.record, picture_link(table, sheet, SHEET)
    view = reading_view(sheet.entry, result, picture, _may_swap_dice(table, sheet), is_host)
    if isinstance(record, SheetRecord) and result.replay:
        view["replay"] = replay_view(reports.rounds_of(result), record.page.sheet)
    if isinstance(record, Tally):
        view["rules"] = [*rules_at(table), *printed_rules(table)]
        view["names"] = {thing: words for thing, *words in record.names.entries}
    if result.as_checked:
        rounds = result.as_checked[0].rounds
        view["is_finished"] = len(result.replay_rolls) == rounds or result.verdict is not Verdict.LEGAL
    return view


def reading_view(
    entry: Entry, result: Result, picture: str | None, may_swap: bool, is_host: bool
) -> dict[str, Any]:
    record, reading = result.record, entry.submission.reading
    geometry = geometry_of(record.page) if isinstance(record, SheetRecord) and reading else None
    boxless = [name for name, why in reading.obstacles.items() if why is Obstacle.NO_FIELD] if reading else []
    view: dict[str, Any] = {
        "doubts": [_question(doubt, result, geometry, boxless, may_swap, is_host) for doubt in result.doubts],
        "findings": [_finding(finding, result, geometry) for finding in result.findings],
    }
    if isinstance(record, SheetRecord) and reading and geometry:
        view["paper"] = {**paper_view(record, reading, geometry, entry.corrections), "picture": picture}
    return view


def _finding(finding: Finding, result: Result, geometry: Geometry | None) -> dict[str, Any]:
    record = result.record
    marks = record.markings.marks if isinstance(record, SheetRecord) and finding.round else {}
    dig = sorted(cell for cell, mark in marks.items() if mark.round == finding.round)
    names = [*map(fields.cell, finding.cells), finding.field]

    def boxes(names: Iterable[str | None]) -> list[Rect]:
        return [box for name in names if geometry and (box := place_of(name, geometry))]

    return {
        "message": sentence(finding.message),
        "rule": result.renamed(reports.RULE_TEXTS.get(finding.rule, "")) or None,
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


def _question(
    doubt: Doubt, result: Result, geometry: Geometry | None, boxless: list[str], may_swap: bool, is_host: bool
) -> dict[str, Any]:
    values = [doubt.read, *doubt.alternatives] if geometry else []
    for_the_host = doubt.field == DICE_ORDER and not may_swap
    # Which cells exploded takes more than one tap.
    if doubt.field == HABIT or for_the_host:
        values = values[:1]
    message = sentence(doubt.message) + _TABLES_DICE * for_the_host
    if doubt.field in (DICE_ORDER, ROLL_SHEET):
        values = values if is_host else values[1:]
        message += _CONVICTS if is_host else _HOST_ANSWERS
    has_no_field = any(_overlap(doubt.field, name) for name in boxless)
    is_guessed = len(values) > 1 and not has_no_field and doubt.field not in (DICE_ORDER, ROLL_SHEET)
    return {
        "field": doubt.field,
        "fields": list(doubt.fields),
        "retake": doubt.retake,
        "message": message,
        "box": geometry and place_of(doubt.field, geometry),
        "has_no_field": has_no_field,
        "guess": doubt.read if is_guessed else None,
        "answers": [
            {"value": value, "label": result.renamed(value_label(doubt.field, value))} for value in values
        ],
    }
