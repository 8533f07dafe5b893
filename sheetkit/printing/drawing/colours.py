"""Colours, and how they mix."""

from math import ceil
from typing import NamedTuple

from sheetkit.paper.fields import ART_STRENGTH

_DARKEST_IN_A_FIELD = ceil(255 * (1 - ART_STRENGTH))


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    @classmethod
    def of(cls, digits: str) -> "Colour":
        return cls(*bytes.fromhex(digits.removeprefix("#")))

    def mixed(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)))

    def lighter(self, share: float) -> "Colour":
        return self.mixed(WHITE, share)

    def darker(self, share: float) -> "Colour":
        return self.mixed(BLACK, share)

    def grey(self) -> "Colour":
        level = 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue
        return Colour(level, level, level)

    def pale(self) -> "Colour":
        """The strongest tint of this colour that a field may hold."""
        return self.lighter(max(0, _DARKEST_IN_A_FIELD - min(self)) / max(1, 255 - min(self)))


WHITE = Colour(255, 255, 255)
BLACK = Colour(0, 0, 0)
TEXT = Colour.of("1b1f3f")
QUIET_TEXT = Colour.of("4f5578")
RULE = Colour.of("9aa0bd")
HEADING = Colour.of("5b3fc0")
