"""What a player hands in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from sheetkit.galactic.haul import Haul
from sheetkit.galactic.markings import Markings
from sheetkit.gempacked.scoring import Hand
from sheetkit.paper.pages import DigPage
from sheetkit.scores import GameId


@dataclass(frozen=True)
class SheetRecord:
    game: ClassVar[GameId] = GameId.GALACTIC
    page: DigPage
    markings: Markings
    name: str | None = None
    accepted: bool = False
    # Where it was read from a photo: the fields that were in doubt, and whether a person has checked each.
    checked: Mapping[str, bool] | None = None
    # What the unchecked ones and the unsure labels were read as. Whoever changes one has checked it.
    read_as: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tally:
    """The counts from a sheet that sheetkit did not print."""

    game: ClassVar[GameId] = GameId.GALACTIC
    haul: Haul
    name: str | None = None
    accepted: bool = False


@dataclass(frozen=True)
class Holding:
    """What one GemPacked player ends with: one hand, or in Advanced Play one for each round."""

    game: ClassVar[GameId] = GameId.GEMPACKED
    rounds: tuple[Hand, ...]
    name: str | None = None
    accepted: bool = False
    advanced: bool = False

    @property
    def pips(self) -> int | None:
        """Those that break a tie."""
        return self.rounds[-1].pips


Record = SheetRecord | Tally | Holding
