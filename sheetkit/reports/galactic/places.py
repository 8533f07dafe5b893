"""Where on the page an entry or a remark belongs."""

from collections.abc import Iterable

from sheetkit.galactic.markings import Markings
from sheetkit.galactic.pieces import Die
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.reading import MARKED
from sheetkit.paper.rect import Rect

_GROUPS = {Group.ROLLS.value: Group.ROLL, Group.MARKS.value: Group.CELL}


def field_values(markings: Markings) -> dict[str, str]:
    """What each field holds, for the fields that are not blank."""
    values = {fields.cell(cell): str(mark) for cell, mark in markings.marks.items()}
    for element, circles in markings.tracks.items():
        values |= {fields.track(element, circle): MARKED for circle in range(1, circles + 1)}
    values |= {fields.getterite(box): str(number) for box, number in enumerate(markings.getterite, 1)}
    values |= {fields.uranium_used(box): MARKED for box in range(1, markings.uranium_used + 1)}
    for number, roll in enumerate(markings.rolls, 1):
        values |= {fields.roll(number, die): str(roll.of(die)) for die in Die if roll}
    if markings.pearl_choice:
        values[fields.pearl_choice(markings.pearl_choice)] = MARKED
    if markings.gold_purchase:
        values[fields.gold_purchase(markings.gold_purchase)] = MARKED
    return values


def rect_of(field: str | None, geometry: Geometry) -> Rect | None:
    """Around one field, or a group such as "track.gold". None for what has no place on the page."""
    if field is None:
        return None
    wanted = fields.parse(_GROUPS.get(field, field))
    return _around(box for name, box in geometry.fields.items() if wanted.covers(fields.parse(name)))


def _around(boxes: Iterable[Rect]) -> Rect | None:
    corners = [corner for box in boxes for corner in box.corners]
    if not corners:
        return None
    xs, ys = zip(*corners, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
