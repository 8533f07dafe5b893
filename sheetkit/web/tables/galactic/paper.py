"""A photographed sheet as the Score screen draws it: each field's place and value."""

from collections.abc import Mapping
from typing import Any

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import CIRCLED_ELEMENTS, Element
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.mine import Rock
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.fields import FieldName, Group
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.reading import BLANK, MARKED, Reading
from sheetkit.paper.rect import Rect
from sheetkit.records import SheetRecord
from sheetkit.reports import labels
from sheetkit.reports.galactic.places import field_values, rect_of
from sheetkit.tables.galactic.corrections import AS_LOGGED, DICE_ORDER, ROLL_SHEET, SWAPPED

_MARK_LABELS = {
    BLANK: "Not dug",
    ".": "Dug",
    "X": "Exploded",
    "L": "Lithium dig",
    "R": "Rhodium dig",
    "T": "Titanium dig",
    "P": "Platinum dig",
}
# Half a roll is no part of a record, and is shown if it is at least this plain.
_PLAIN_DIE = 0.9


def value_label(field: str, value: str) -> str:
    if fields.parse(field).group is Group.CELL:
        return _MARK_LABELS.get(value, f"Round {value}")
    if field == DICE_ORDER:
        return {AS_LOGGED: "The dice are right", SWAPPED: "Swap blue and white"}[value]
    if field == Group.PHOTO:
        return "It is read right"
    if field == ROLL_SHEET:
        return f"We played with {value}"
    return value.replace("_", " ").capitalize() if value else "Blank"


def place_of(field: str | None, geometry: Geometry) -> Rect | None:
    box = geometry.fields.get(field or "") or rect_of(field, geometry)
    return box and box.rounded()


def paper_view(
    record: SheetRecord, reading: Reading, geometry: Geometry, corrections: Mapping[str, str]
) -> dict[str, Any]:
    sheet, written = record.page.sheet, field_values(record.markings)
    values = _values(sheet, record.markings, reading, written)
    return {
        "size": geometry.size_mm,
        "frame": geometry.frame,
        "mine": place_of("marks", geometry),
        "cell_labels": {value: value_label(Group.CELL, value) for value in (BLANK, *Mark)},
        "ticks": [place_of(name, geometry) for name, value in written.items() if value == MARKED],
        "fields": [
            {
                "name": name,
                "label": _field_label(name, sheet),
                "value": values.get(name, BLANK),
                "choices": choices,
                "box": place_of(name, geometry),
                "corrections": [other for other in corrections if _overlap(name, other)],
            }
            for name, choices in fields.values_on(sheet).items()
        ],
    }


def _overlap(name: str, other: str) -> bool:
    """Such as a track and one of its circles."""
    one, two = fields.parse(name), fields.parse(other)
    return one.covers(two) or two.covers(one)


def _values(sheet: Sheet, markings: Markings, reading: Reading, written: Mapping[str, str]) -> dict[str, str]:
    guesses = reading.guesses
    boxes = [fields.getterite(box) for box in range(1, sheet.capacity[Element.GETTERITE] + 1)]
    # A record closes the gaps between its numbers, so they go back into the boxes that look filled.
    filled = sorted(boxes, key=lambda box: guesses[box].get(BLANK, 0))[: len(markings.getterite)]
    dice = {
        name: face
        for name, guess in guesses.items()
        if fields.parse(name).group is Group.ROLL
        for face, chance in guess.items()
        if face.isdigit() and chance > _PLAIN_DIE
    }
    return {
        **dice,
        **written,
        **dict.fromkeys(boxes, BLANK),
        **dict(zip(sorted(filled, key=boxes.index), map(str, markings.getterite), strict=True)),
        **{fields.track(element): str(markings.tracks.get(element, 0)) for element in CIRCLED_ELEMENTS},
        "pearl_choice": markings.pearl_choice or BLANK,
        "gold_purchase": markings.gold_purchase or BLANK,
        "uranium_used": str(markings.uranium_used),
    }


def _field_label(name: str, sheet: Sheet) -> str:
    match fields.parse(name):
        case FieldName(cell=Cell() as cell):
            ground = sheet.mine.cells[cell]
            return f"Cell {cell}" + ("" if ground is Rock.EMPTY else f", {labels.line_label(ground)}")
        case FieldName(Group.TRACK, element=Element() as element):
            return f"{element.label} circles"
        case FieldName(Group.GETTERITE, number=box):
            return f"Getterite box {box}"
        case FieldName(Group.ROLL, number=number, die=die):
            return f"Round {number}, {die} die"
    return name.replace("_", " ").capitalize()
