"""The names of the places that are read, and how each kind is outlined."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import Die

NAME = "name"
# No art in a field, or this close to one that is not a cell, is darker than this share of black.
ART_STRENGTH = 0.25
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
    Kind.CELL: Outline(0.3, 0.6),
    # Faint, because players trace over it.
    Kind.CIRCLE: Outline(0.3, 0.33),
    Kind.DIGIT: Outline(0.3, 0.6),
    Kind.TICK: Outline(0.3, 0.6),
    Kind.TEXT: Outline(0.3, 0.6),
}

_KINDS = {
    "cell": Kind.CELL,
    "track": Kind.CIRCLE,
    "pearl_choice": Kind.CIRCLE,
    "gold_purchase": Kind.CIRCLE,
    "getterite": Kind.DIGIT,
    "roll": Kind.DIGIT,
    "uranium_used": Kind.TICK,
    NAME: Kind.TEXT,
    "points": Kind.TEXT,
}


def kind_of(field: str) -> Kind:
    """For every field, and for the `points` boxes, which are outlined like the name's."""
    return _KINDS[field.partition(".")[0]]


def cell(cell: Cell) -> str:
    return f"cell.{cell}"


def track(element: Element, circle: int) -> str:
    return f"track.{element}.{circle}"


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
