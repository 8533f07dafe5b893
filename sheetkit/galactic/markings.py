"""What a player wrote on a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import ROUNDS, Roll


class Mark(StrEnum):
    ROUND_1 = "1"
    ROUND_2 = "2"
    ROUND_3 = "3"
    ROUND_4 = "4"
    ROUND_5 = "5"
    ROUND_6 = "6"
    ROUND_7 = "7"
    ROUND_8 = "8"
    ROUND_9 = "9"
    LITHIUM = "L"
    RHODIUM = "R"
    TITANIUM = "T"
    PLATINUM = "P"
    EXPLOSION = "X"
    DUG = "."

    @property
    def round(self) -> int | None:
        return int(self.value) if self.value.isdigit() else None


BONUS_MARKS: Mapping[Element, Mark] = {
    Element.RHODIUM: Mark.RHODIUM,
    Element.TITANIUM: Mark.TITANIUM,
    Element.PLATINUM: Mark.PLATINUM,
    Element.LITHIUM: Mark.LITHIUM,
    Element.EXPLODIUM: Mark.EXPLOSION,
}

# One for each round from the first; None, or the end of the log, where the dice are not known.
Rolls = tuple[Roll | None, ...]


def padded(rolls: Rolls) -> Rolls:
    """One entry for every round of a game."""
    return (*rolls, *[None] * ROUNDS)[:ROUNDS]


@dataclass(frozen=True)
class Markings:
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    rolls: Rolls = ()
    # Circles outlined. Getterite has numbers instead.
    tracks: Mapping[Element, int] = field(default_factory=dict)
    getterite: tuple[int, ...] = ()
    pearl_choice: Element | None = None
    gold_purchase: Element | None = None
    uranium_used: int = 0
