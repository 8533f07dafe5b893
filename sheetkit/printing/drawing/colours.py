"""Colours, and how they mix."""

from math import ceil
from typing import NamedTuple

from sheetkit.paper.fields import ART_STRENGTH

_DARKEST_IN_A_FIELD = ceil(255 * (1 - ART_STRENGTH))


class Rgb(NamedTuple):
    red: float
    green: float
    blue: float

    @classmethod
    def of(cls, digits: str) -> "Rgb":
        return cls(*bytes.fromhex(digits.removeprefix("#")))

    def mixed(self, other: "Rgb", share: float) -> "Rgb":
        return Rgb(*(mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)))

    def lighter(self, share: float) -> "Rgb":
        return self.mixed(WHITE, share)

    def darker(self, share: float) -> "Rgb":
        return self.mixed(BLACK, share)

    def grey(self) -> "Rgb":
        level = 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue
        return Rgb(level, level, level)

    def pale(self) -> "Rgb":
        """The strongest tint of this colour that a field may hold."""
        return self.lighter(max(0, _DARKEST_IN_A_FIELD - min(self)) / max(1, 255 - min(self)))


WHITE = Rgb(255, 255, 255)
BLACK = Rgb(0, 0, 0)
TEXT = Rgb.of("1b1f3f")
QUIET_TEXT = Rgb.of("4f5578")
RULE = Rgb.of("9aa0bd")
HEADING = Rgb.of("5b3fc0")
