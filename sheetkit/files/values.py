"""What a layout file holds, once it is read."""

from dataclasses import KW_ONLY, dataclass, field

from sheetkit.files.syntax.problems import FileRemark
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.scores import GameId


@dataclass(frozen=True)
class Palette:
    """A Galactic layout's colours, as "#rrggbb". None is the standard one."""

    sky: str | None = None
    rock: str | None = None
    accent: str | None = None


STANDARD_PALETTE = Palette()
# A recipe to deal from, or the one sheet that a code describes, or a GemPacked box.
Source = Design | Sheet | BoxDesign


@dataclass(frozen=True)
class Layout:
    """What a kit is printed from. Get one from `load_layout`."""

    name: str
    source: Source
    _: KW_ONLY
    description: str = ""
    # What is dealt from when no other seed is given.
    seed: str | None = None
    palette: Palette = STANDARD_PALETTE
    # On how its files were read.
    notes: tuple[FileRemark, ...] = field(default=(), compare=False, repr=False)

    @property
    def game(self) -> GameId:
        return _GAMES[type(self.source)]


_GAMES = {Design: GameId.GALACTIC, Sheet: GameId.GALACTIC, BoxDesign: GameId.GEMPACKED}
