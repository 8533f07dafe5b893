"""What layout and record files hold, once they are read."""

from dataclasses import KW_ONLY, dataclass

from sheetkit.galactic.design import Design
from sheetkit.galactic.entries import Entries
from sheetkit.galactic.haul import Haul
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.gempacked.scoring import Hand
from sheetkit.paper.pages import DigPage


@dataclass(frozen=True)
class Palette:
    """A Galactic layout's colours, as "#rrggbb". None is the standard one."""

    sky: str | None = None
    rock: str | None = None
    accent: str | None = None


STANDARD_PALETTE = Palette()


@dataclass(frozen=True)
class Layout:
    """What a kit is printed from. Get one from `load_layout`."""

    name: str
    # A recipe to deal from, or the one sheet that a code describes, or a GemPacked box.
    source: Design | Sheet | BoxDesign
    _: KW_ONLY
    description: str = ""
    # What is dealt from when no other seed is given.
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE


@dataclass(frozen=True)
class SheetRecord:
    page: DigPage
    entries: Entries
    name: str | None = None
    accepted: bool = False


@dataclass(frozen=True)
class Tally:
    """The counts from a sheet that sheetkit did not print."""

    haul: Haul
    name: str | None = None
    accepted: bool = False


@dataclass(frozen=True)
class Holding:
    """What one GemPacked player ends with: one hand, or in Advanced Play one for each round."""

    rounds: tuple[Hand, ...]
    name: str | None = None
    accepted: bool = False
    advanced: bool = False

    @property
    def pips(self) -> int | None:
        """Those that break a tie."""
        return self.rounds[-1].pips


Record = SheetRecord | Tally | Holding
