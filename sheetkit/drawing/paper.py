"""Paper sizes, inks, the typeface's files, and rectangles on a page."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

# How dark the art behind handwriting may be, from 0 for white to 1 for black.
ART_STRENGTH = 0.25


class Rect(NamedTuple):
    """In millimetres from the page's top left."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float | None = None) -> "Rect":
        height = width if height is None else height
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Clockwise from the top left."""
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def holds(self, x: float, y: float) -> bool:
        return self.x < x < self.right and self.y < y < self.bottom

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def below(self, y: float) -> "Rect":
        return Rect(self.x, y, self.width, self.bottom - y)

    def right_of(self, x: float) -> "Rect":
        return Rect(x, self.y, self.right - x, self.height)

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def rounded(self) -> "Rect":
        return Rect(*(round(value, 2) for value in self))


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

    @property
    def paleness(self) -> float:
        """How much of a large area's colour is left out."""
        return {Ink.LOW: 0.7, Ink.TONER: 1}.get(self, 0)


def framed_bits(pattern: int, side: int) -> tuple[tuple[bool, ...], ...]:
    """A square of bits in reading order, within a frame of False."""
    bits, edge = f"{pattern:0{side * side}b}", "0" * side
    rows = (edge, *(bits[start : start + side] for start in range(0, len(bits), side)), edge)
    return tuple(tuple(map("1".__eq__, f"0{row}0")) for row in rows)


def face_path(name: str) -> Path:
    """Three faces of Roboto 2.138, unchanged. Copyright 2011 Google Inc., under the Apache License 2.0."""
    return Path(__file__).with_name("typeface") / f"{name}.ttf"
