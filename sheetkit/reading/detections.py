"""What a photo can turn out to show."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sheetkit.paper.pages import RollPage
from sheetkit.paper.reading import Reading
from sheetkit.paper.spread import Spread

# The scale of a flattened page.
PX_PER_MM = 5


@dataclass(frozen=True)
class SheetSeen:
    reading: Reading
    # Makes the whole paper, flat and evenly lit: RGB, at PX_PER_MM, so the geometry's boxes apply to it.
    picture: Callable[[], NDArray[np.uint8]]


@dataclass(frozen=True)
class CardsSeen:
    spread: Spread
    # The photo, made small: RGB.
    picture: NDArray[np.uint8]


@dataclass(frozen=True)
class Unreadable:
    """The cause and the way out, without the file's name."""

    message: str


Detection = SheetSeen | CardsSeen | RollPage | Unreadable
