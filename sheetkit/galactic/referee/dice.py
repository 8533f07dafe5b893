"""Sets of rolls as bit masks, so that known and unknown dice are one case."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from sheetkit.galactic.board import bits_of
from sheetkit.galactic.markings import Rolls, padded
from sheetkit.galactic.pieces import FACES, Roll, RollSheet, shapes_of
from sheetkit.galactic.referee.shapes import Shapes, area_of, shape_of

ALL_ROLLS = tuple(Roll(blue, white) for blue in FACES for white in FACES)
ANY_ROLL = (1 << len(ALL_ROLLS)) - 1
# Stands in for a Getterite number that is not to be checked.
ANY_NUMBER = 0
SHOWING = {ANY_NUMBER: ANY_ROLL} | {
    number: sum(1 << index for index, roll in enumerate(ALL_ROLLS) if number in roll) for number in FACES
}


@dataclass(frozen=True)
class Option:
    """A pattern of the Roll Sheet, and the rolls that offer it."""

    shapes: Shapes
    area: int
    dice: int


def dice_of(roll: Roll | None) -> int:
    return ANY_ROLL if roll is None else 1 << ALL_ROLLS.index(roll)


def rolls_in(dice: int) -> Iterator[Roll]:
    return (ALL_ROLLS[index] for index in bits_of(dice))


def by_round(rolls: Rolls) -> dict[int, Roll | None]:
    return dict(enumerate(padded(rolls), 1))


@lru_cache(maxsize=64)
def options_of(roll_sheet: RollSheet) -> tuple[Option, ...]:
    offers: dict[Shapes, int] = {}
    for side, faces in enumerate((roll_sheet.blue, roll_sheet.white)):
        for number, face in enumerate(faces, 1):
            dice = sum(1 << index for index, roll in enumerate(ALL_ROLLS) if roll[side] == number)
            for pattern in face:
                shapes = tuple(map(shape_of, shapes_of(pattern)))
                offers[shapes] = offers.get(shapes, 0) | dice
    return tuple(Option(shapes, area_of(shapes), dice) for shapes, dice in offers.items())
