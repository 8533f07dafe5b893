"""What a photo of one player's cards shows, and where."""

from dataclasses import dataclass
from enum import StrEnum

from sheetkit.paper.card_markers import Face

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
