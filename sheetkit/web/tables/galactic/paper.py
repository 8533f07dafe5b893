"""A photographed sheet as the Score screen draws it: each field's place and value."""

from collections.abc import Mapping
from typing import Any

from sheetkit.galactic.markings import Mark
from sheetkit.galactic.mine import Rock
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.reading import BLANK, MARKED, Reading
from sheetkit.paper.rect import Rect
from sheetkit.records import SheetRecord
from sheetkit.reports import labels
from sheetkit.reports.galactic.places import field_values, rect_of
from sheetkit.tables.galactic.field_texts import field_label, value_label, values_shown
from sheetkit.web.phrases import sentence


def place_of(field: str | None, geometry: Geometry) -> Rect | None:
    box = geometry.fields.get(field or "") or rect_of(field, geometry)
    return box and box.rounded()


def paper_view(
    record: SheetRecord, reading: Reading, geometry: Geometry, corrections: Mapping[str, str]
) -> dict[str, Any]:
    sheet, written = record.page.sheet, field_values(record.markings)
    values = values_shown(record, reading)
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
                "value": values[name],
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


def _field_label(name: str, sheet: Sheet) -> str:
    cell = fields.parse(name).cell
    ground = sheet.mine.cells[cell] if cell else Rock.EMPTY
    return sentence(field_label(name)) + ("" if ground is Rock.EMPTY else f", {labels.line_label(ground)}")
