"""Colours, and what each ink does with them."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from sheetkit.paper.fields import ART_STRENGTH
from sheetkit.paper.pages import Ink

_DARKEST_IN_A_FIELD = ceil(255 * (1 - ART_STRENGTH))


class Colour(NamedTuple):
    red: float
    green: float
    blue: float

    @classmethod
    def of(cls, digits: str) -> "Colour":
        return cls(*bytes.fromhex(digits))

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
MULTIPLIER = Colour.of("ffd84a")
BLUE_DIE = Colour.of("1f66d0")
BOULDER = Colour.of("6f6a66")


@dataclass(frozen=True)
class Theme:
    """What lies behind and between the cards. Without `solid`, large areas are left as paper."""

    solid: bool
    space: Colour
    on_space: Colour
    quiet_on_space: Colour
    accent: Colour
    rock: Colour
    # The arrows on the open sides.
    entry: Colour


_NIGHT = Theme(
    solid=True,
    space=Colour.of("171a45"),
    on_space=WHITE,
    quiet_on_space=Colour.of("b9c4f5"),
    accent=Colour.of("ffcf3f"),
    rock=Colour.of("7d6660"),
    entry=Colour.of("8dffd0"),
)
_DAY = Theme(
    solid=False,
    space=WHITE,
    on_space=TEXT,
    quiet_on_space=QUIET_TEXT,
    accent=Colour.of("5b3fc0"),
    rock=Colour.of("faf6f2"),
    entry=Colour.of("0b9464"),
)


def theme_of(ink: Ink) -> Theme:
    return _DAY if ink is Ink.LOW else _NIGHT
