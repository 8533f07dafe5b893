"""What a photo can turn out to show."""

from dataclasses import dataclass
from typing import ClassVar, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from sheetkit.galactic.formats.pages import RollPage
from sheetkit.galactic.formats.pages import SheetSeen as SheetSeen
from sheetkit.gempacked.formats import Spread
from sheetkit.scores import GameId

# The scale of a flattened page.
PX_PER_MM = 5


@runtime_checkable
class Seen(Protocol):
    """What one player hands in, as its game's reader saw it."""

    game: ClassVar[str]

    @property
    def picture(self) -> object: ...


@dataclass(frozen=True)
class CardsSeen:
    game: ClassVar[str] = GameId.GEMPACKED
    spread: Spread
    # The photo, made small: RGB.
    picture: NDArray[np.uint8]


@dataclass(frozen=True)
class Unreadable:
    """The cause and the way out, without the file's name."""

    message: str


@dataclass(frozen=True)
class EmptyPage(Unreadable):
    """No fault among a scan's other pages, where it is the back of a sheet."""


Detection = Seen | RollPage | Unreadable
