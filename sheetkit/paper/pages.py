"""What a printed page says about itself."""

import base64
from dataclasses import dataclass
from enum import StrEnum

from sheetkit.galactic.pieces import RollSheet
from sheetkit.galactic.sheet import Sheet


class Paper(StrEnum):
    """Codes store the position, so new members go last."""

    A4 = "a4"
    LETTER = "letter"

    @property
    def size_mm(self) -> tuple[float, float]:
        """Width and height, on its side."""
        return (297, 210) if self is Paper.A4 else (279.4, 215.9)


class Ink(StrEnum):
    COLOUR = "colour"
    LOW = "low"
    GREY = "grey"
    # Low ink with no colour. A code has it as LOW.
    TONER = "toner"

    @property
    def is_grey(self) -> bool:
        return self in (Ink.GREY, Ink.TONER)

    @property
    def is_low(self) -> bool:
        return self in (Ink.LOW, Ink.TONER)


@dataclass(frozen=True)
class DigPage:
    sheet: Sheet
    kit: int
    number: int
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR


@dataclass(frozen=True)
class RollPage:
    roll_sheet: RollSheet
    kit: int
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR


Page = DigPage | RollPage


def kit_name(kit: int) -> str:
    """The first 20 of a kit id's 32 bits, as people see them."""
    return base64.b32encode(kit.to_bytes(4, "big")).decode()[:4]
