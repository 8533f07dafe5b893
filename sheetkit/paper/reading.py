"""What was seen in a page's fields, and how surely."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from sheetkit.paper.pages import DigPage

# A cell's values are those of `Mark` and a digit box's are "1" to "6". Any field may also be:
BLANK = ""
# Scribbled out or half erased.
UNCLEAR = "?"
# Under a thumb, a die or glare, or outside the photo.
HIDDEN = "hidden"
# A circle or a tick box that is marked; a circle that is both outlined and crossed.
MARKED = "marked"
CROSSED_OFF = "crossed_off"

# The probability of each value that a field may hold. They add up to 1.
Guess = Mapping[str, float]


class Obstacle(StrEnum):
    """What keeps a field from being seen well. Saved tables hold these values."""

    GLARE = auto()
    # By a thumb or a die.
    COVERED = auto()
    # Of the photo.
    OUTSIDE = auto()
    # A scanner's, wide enough to hide a mark.
    STREAK = auto()
    BLUR = auto()
    # A picture with no greys, in which pale strokes vanish.
    BLACK_AND_WHITE = auto()


@dataclass(frozen=True)
class Reading:
    page: DigPage
    guesses: Mapping[str, Guess]
    # By field: why it is hidden, or why it may have been misread.
    obstacles: Mapping[str, Obstacle] = field(default_factory=dict)
    # What a person has looked at and answered for, by the names that doubts use.
    confirmed: frozenset[str] = frozenset()
