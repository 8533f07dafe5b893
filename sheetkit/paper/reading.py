"""What was seen in a page's fields, and how surely."""

from collections.abc import Mapping
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Reading:
    page: DigPage
    guesses: Mapping[str, Guess]
