"""Where on the page an entry or a remark belongs."""

from collections.abc import Iterable

from sheetkit.galactic.entries import Entries
from sheetkit.galactic.pieces import Die
from sheetkit.paper import fields
from sheetkit.paper.box import Box
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.reading import MARKED

_GROUPS = {"rolls": "roll", "marks": "cell", "tracks": "track"}


def field_values(entries: Entries) -> dict[str, str]:
    """What each field holds, for the fields that are not blank."""
    values = {fields.cell(cell): str(mark) for cell, mark in entries.marks.items()}
    for element, circles in entries.tracks.items():
        values |= {fields.track(element, circle): MARKED for circle in range(1, circles + 1)}
    values |= {fields.getterite(box): str(number) for box, number in enumerate(entries.getterite, 1)}
    values |= {fields.uranium_used(box): MARKED for box in range(1, entries.uranium_used + 1)}
    for number, roll in enumerate(entries.rolls, 1):
        values |= {fields.roll(number, die): str(roll.of(die)) for die in Die if roll}
    if entries.pearl_choice:
        values[fields.pearl_choice(entries.pearl_choice)] = MARKED
    if entries.gold_purchase:
        values[fields.gold_purchase(entries.gold_purchase)] = MARKED
    return values


def box_of(field: str | None, geometry: Geometry) -> Box | None:
    """Around one field, or a group such as "track.gold". None for what has no place on the page."""
    if field is None:
        return None
    field = _GROUPS.get(field, field)
    return _around(box for name, box in geometry.fields.items() if f"{name}.".startswith(f"{field}."))


def _around(boxes: Iterable[Box]) -> Box | None:
    corners = [corner for box in boxes for corner in box.corners]
    if not corners:
        return None
    xs, ys = zip(*corners, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
