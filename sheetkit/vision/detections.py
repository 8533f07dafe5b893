"""What a photo can turn out to show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sheetkit.galactic.formats.pages import Reading, RollPage
from sheetkit.gempacked.formats import Spread
from sheetkit.scores import GameId

# The scale of a flattened page.
PX_PER_MM = 5


@dataclass(frozen=True)
class SheetSeen:
    game: ClassVar[GameId] = GameId.GALACTIC
    reading: Reading
    # Makes the whole paper, flat and evenly lit: RGB, at PX_PER_MM, so the geometry's boxes apply to it.
    picture: Callable[[], NDArray[np.uint8]]


@dataclass(frozen=True)
class CardsSeen:
    game: ClassVar[GameId] = GameId.GEMPACKED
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


Seen = SheetSeen | CardsSeen
Detection = Seen | RollPage | Unreadable
