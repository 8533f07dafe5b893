"""The names of the places that are read, and how each kind is outlined."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cache
from typing import NamedTuple

from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, PEARL_CHOICES, Cell, Element
from sheetkit.galactic.rules.pieces import FACES, Die
from sheetkit.galactic.rules.sheets import Mark, Sheet

NAME = "name"
# No art in a field, or this close to one that is not a cell, is darker than ART_STRENGTH.
CLEAR_MM = 0.6


class Kind(Enum):
    CELL = "cell"
    CIRCLE = "circle"
    DIGIT = "digit"
    TICK = "tick"
    TEXT = "text"


@dataclass(frozen=True)
class Outline:
    """A grey line centred on the edge of a field's box. The reader aligns on these."""

    width_mm: float
    strength: float


OUTLINES: Mapping[Kind, Outline] = {
    **dict.fromkeys(Kind, Outline(0.3, 0.6)),
    # Faint, because players trace over it.
    Kind.CIRCLE: Outline(0.3, 0.33),
}


class Group(StrEnum):
    """The first word of a name."""

    CELL = "cell"
    TRACK = "track"
    PEARL_CHOICE = "pearl_choice"
    GOLD_PURCHASE = "gold_purchase"
    GETTERITE = "getterite"
    ROLL = "roll"
    URANIUM_USED = "uranium_used"
    NAME = "name"
    POINTS = "points"
    # Only remarks have these: the photo, how a mine is marked, the order of the dice, the Roll Sheet.
    PHOTO = "photo"
    MARKS = "marks"
    ROLLS = "rolls"
    ROLL_SHEET = "roll_sheet"


_KINDS = {
    **dict.fromkeys((Group.TRACK, Group.PEARL_CHOICE, Group.GOLD_PURCHASE), Kind.CIRCLE),
    **dict.fromkeys((Group.GETTERITE, Group.ROLL), Kind.DIGIT),
    **dict.fromkeys((Group.NAME, Group.POINTS), Kind.TEXT),
    Group.CELL: Kind.CELL,
    Group.URANIUM_USED: Kind.TICK,
}


class FieldName(NamedTuple):
    """A name such as "track.gold.3", taken apart. With fewer parts, it names several fields."""

    group: Group
    cell: Cell | None = None
    element: Element | None = None
    number: int | None = None
    die: Die | None = None

    def covers(self, other: "FieldName") -> bool:
        return all(own in (None, part) for own, part in zip(self, other, strict=True))


@cache
def parse(name: str) -> FieldName:
    group, *parts = name.split(".")
    return FieldName(
        Group(group),
        Cell.parse(parts[0]) if group == Group.CELL and parts else None,
        next((element for element in Element if element in parts), None),
        next((int(part) for part in parts if part.isdigit()), None),
        next((die for die in Die if die in parts), None),
    )


def kind_of(field: str) -> Kind:
    """For every field, and for the `points` boxes, which are outlined like the name's."""
    return _KINDS[parse(field).group]


def cell(cell: Cell | str) -> str:
    return f"cell.{cell}"


def track(element: Element, circle: int | None = None) -> str:
    return f"track.{element}.{circle}" if circle else f"track.{element}"


def getterite(box: int) -> str:
    return f"getterite.{box}"


def uranium_used(box: int) -> str:
    return f"uranium_used.{box}"


def roll(round_number: int, die: Die) -> str:
    return f"roll.{round_number}.{die}"


def pearl_choice(element: Element) -> str:
    return f"pearl_choice.{element}"


def gold_purchase(element: Element) -> str:
    return f"gold_purchase.{element}"


def values_on(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    """Each thing that a record holds, with all that it can be. Blank is the empty text."""
    digits = ("", *map(str, FACES))

    def counts(element: Element) -> tuple[str, ...]:
        return tuple(map(str, range(sheet.capacity[element] + 1)))

    return {
        **dict.fromkeys(map(cell, sorted(sheet.mine.cells)), ("", *map(str, Mark))),
        **{track(element): counts(element) for element in CIRCLED_ELEMENTS},
        **{getterite(box): digits for box in range(1, sheet.capacity[Element.GETTERITE] + 1)},
        "pearl_choice": ("", *map(str, PEARL_CHOICES)),
        "gold_purchase": ("", *map(str, sheet.gold_shop)),
        "uranium_used": counts(Element.URANIUM),
        **{roll(number, die): digits for number in range(1, sheet.rounds + 1) for die in Die},
    }


def markable(sheet: Sheet) -> list[str]:
    """Every field but the name that the rules allow for. A page leaves out those that nobody could use."""

    def numbers(element: Element) -> range:
        return range(1, sheet.capacity[element] + 1)

    return [
        *map(cell, sorted(sheet.mine.cells)),
        *(track(element, circle) for element in CIRCLED_ELEMENTS for circle in numbers(element)),
        *map(getterite, numbers(Element.GETTERITE)),
        *map(pearl_choice, PEARL_CHOICES),
        *map(gold_purchase, sheet.gold_shop),
        *map(uranium_used, numbers(Element.URANIUM)),
        *(roll(number, die) for number in range(1, sheet.rounds + 1) for die in Die),
    ]


def checkable(sheet: Sheet) -> list[str]:
    """What a person can answer for."""
    return [*values_on(sheet), *map(str, (Group.PHOTO, Group.MARKS, Group.ROLLS, Group.ROLL_SHEET))]
