"""What cards and their pages say about themselves, and what a photo of cards shows."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from sheetkit.drawing.paper import framed_bits
from sheetkit.gempacked import GAME
from sheetkit.gempacked.rules.components import Card

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Lengths are for a poker card. On any other they are multiplied by `scale_of` its size.

POKER_MM = (63.5, 88.9)
MARKER_MM = 8.4
# From the two nearest cuts to the marker.
MARKER_INSET_MM = 4.6
# Dark, on every side of a marker.
MARKER_QUIET_MM = 0.8
RING_MM = 2.5
RING_HOLE_MM = 1.1
# From the cut to the middle of a ring.
RING_INSET_MM = 2.4
RING_PITCH_MM = 4

# Markers are AprilTag 36h10 tags in negative. Ids below this are left out, as sheets have those numbers.
FIRST_ID = 16
COPIES = 32
_IDS_A_FACE = 2 * COPIES


class Side(StrEnum):
    FRONT = "front"
    BACK = "back"


_COLOURS = ("red", "yellow", "blue", "orange", "green", "purple", "wild")
_GOALS = ("sun", "red_dwarf", "nova", "rocket_9", "rocket_11")
_ACTIONS = ("chomet", "small_asteroid", "medium_asteroid", "large_asteroid")
# Spelt out, because printed cards depend on the order. Last comes the back that all of a deck's cards share.
_FACES: tuple[tuple[Card | None, Side], ...] = (
    *((Card(f"{colour}_{shape}"), Side.FRONT) for shape in ("square", "diamond") for colour in _COLOURS),
    *((Card(name), Side.FRONT) for name in (*_GOALS, *_ACTIONS)),
    *((Card(name), Side.BACK) for name in _GOALS),
    (None, Side.BACK),
)
# Then come the faces of cards whose points are not the standard ones. Few ids are left, so they number fewer.
_FIRST_OWN_ID = FIRST_ID + len(_FACES) * _IDS_A_FACE
_OWN_COPIES = {
    (card, side): 16 if card.endswith("square") else 6
    for card, side in _FACES
    if card and card not in _ACTIONS
}
_OWN_FACES = [(*face, copy + 1) for face, copies in _OWN_COPIES.items() for copy in range(copies)]


@dataclass(frozen=True)
class Face:
    """One side of one card."""

    # None for a deck's back, which must not give the card away.
    card: Card | None
    side: Side
    # From 1. It starts again where the ids run out.
    copy: int = 1
    has_own_points: bool = False


def has_own_back(card: Card) -> bool:
    return (card, Side.BACK) in _FACES


def marker_ids(face: Face) -> tuple[int, int]:
    """For the top left and bottom right, then for the other two corners."""
    if face.card and face.has_own_points:
        copy = (face.copy - 1) % _OWN_COPIES[face.card, face.side] + 1
        first = _FIRST_OWN_ID + 2 * _OWN_FACES.index((face.card, face.side, copy))
    else:
        first = FIRST_ID + _FACES.index((face.card, face.side)) * _IDS_A_FACE + (face.copy - 1) % COPIES * 2
    return first, first + 1


def face_of(marker_id: int) -> Face | None:
    """None for an id that this format does not use."""
    if 0 <= (index := (marker_id - _FIRST_OWN_ID) // 2) < len(_OWN_FACES):
        return Face(*_OWN_FACES[index], has_own_points=True)
    index, rest = divmod(marker_id - FIRST_ID, _IDS_A_FACE)
    return Face(*_FACES[index], rest // 2 + 1) if 0 <= index < len(_FACES) else None


def runs_across(marker_id: int) -> bool:
    """Whether the marker's own top edge runs along the card's width, and not along its height."""
    return (marker_id - FIRST_ID) % 2 == 0


def scale_of(size_mm: tuple[float, float]) -> float:
    return min(size_mm[0] / POKER_MM[0], size_mm[1] / POKER_MM[1])


def ring_centres(width: float, height: float) -> Iterator[tuple[float, float]]:
    """One in each corner, and evenly between them, as near to the pitch as the side allows."""
    near, right, bottom = RING_INSET_MM, width - RING_INSET_MM, height - RING_INSET_MM
    corners = (near, near), (right, near), (right, bottom), (near, bottom)
    for (x, y), (end_x, end_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        steps = round((abs(end_x - x) + abs(end_y - y)) / RING_PITCH_MM)
        yield from ((x + (end_x - x) * step / steps, y + (end_y - y) * step / steps) for step in range(steps))


def marker_squares(marker_id: int) -> tuple[tuple[bool, ...], ...]:
    """Eight rows of eight squares, True for dark. The outermost are all light."""
    return framed_bits(int(_patterns()[marker_id - FIRST_ID], 16), 6)


@cache
def _patterns() -> list[str]:
    """Each tag's inner 6 x 6 squares in reading order, so that printing need not load OpenCV."""
    return Path(__file__).with_name("card_patterns.txt").read_text("ascii").split()


# Corners in order, as shares of the picture's width and height.
Outline = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class SeenCard:
    face: Face
    outline: Outline
    # The markers that it was read by.
    markers: tuple[Outline, ...]


class Trouble(StrEnum):
    FACE_DOWN = "face_down"
    # A card's edge, with no marker to go with it.
    UNREAD = "unread"
    # Something of a card's shape with no markers at all.
    UNMARKED = "unmarked"
    # The edges of the cards cannot be made out, so a covered card would go unnoticed.
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Suspect:
    trouble: Trouble
    outline: Outline


@dataclass(frozen=True)
class Spread:
    # Those that are counted.
    cards: tuple[SeenCard, ...]
    suspects: tuple[Suspect, ...] = ()


@dataclass(frozen=True)
class CardsSeen:
    game: ClassVar[str] = GAME
    spread: Spread
    # The photo, made small: RGB.
    picture: "NDArray[np.uint8]"


KEY = "Pieces"


@dataclass(frozen=True)
class PieceInfo:
    """One side of a card or token, under the names of `inspect`."""

    # The same for its front and its back.
    id: int
    card: str
    side: str
    # Trimmed: x, y, width and height in millimetres.
    box: tuple[float, float, float, float]
    # Degrees clockwise.
    turn: int
    copy: int
    deck: str | None
    recipe: tuple[str, ...]
    # At the top left and bottom right, then at the other corners. A token or a plain card has none.
    markers: tuple[int, ...]


@dataclass(frozen=True)
class Manifest:
    kit: str
    paper: str
    ink: str
    pieces: Sequence[PieceInfo]

    def to_text(self) -> str:
        return json.dumps(self, default=vars, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: bytes) -> "Manifest | None":
        """None for a text that is damaged, or not ours."""
        try:
            page = json.loads(text)
            lists = ("box", "recipe", "markers")
            pieces = [PieceInfo(**one | {key: tuple(one[key]) for key in lists}) for one in page["pieces"]]
            return cls(**page | {"pieces": pieces}) if pieces else None
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return None
