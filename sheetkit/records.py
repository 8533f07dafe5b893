"""What a player hands in."""

from dataclasses import dataclass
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
