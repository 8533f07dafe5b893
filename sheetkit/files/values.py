"""What a layout file holds, once it is read."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING

from sheetkit.files.syntax.problems import FileRemark
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.scores import GameId

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Palette:
    """A Galactic layout's colours, as "#rrggbb". None is the standard one."""

    sky: str | None = None
    rock: str | None = None
    accent: str | None = None


# Compared by identity, which is how a PDF knows that it has one already.
@dataclass(frozen=True, eq=False)
class Picture:
    # RGBA where it has transparent parts, and else RGB.
    image: "Image"
    # On what its file has that it lacks.
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Language:
    """English, unless it has translations."""

    # A compiled gettext catalogue, and all the texts in it.
    catalogue: bytes = field(default=b"", repr=False)
    texts: tuple[str, ...] = field(default=(), repr=False)
    # On how its file was read, and on translations that are not printed.
    warnings: tuple[str, ...] = field(default=(), repr=False)


STANDARD_PALETTE = Palette()
ENGLISH = Language()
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
    author: str = ""
    language: Language = ENGLISH
    # By "logo", "background", or what it stands in for: an element, a card, or a deck for its backs.
    art: Mapping[str, Picture] = field(default_factory=dict, hash=False)
    # On how its files were read.
    notes: tuple[FileRemark, ...] = field(default=(), compare=False, repr=False)

    @property
    def game(self) -> GameId:
        return _GAMES[type(self.source)]


_GAMES = {Design: GameId.GALACTIC, Sheet: GameId.GALACTIC, BoxDesign: GameId.GEMPACKED}
