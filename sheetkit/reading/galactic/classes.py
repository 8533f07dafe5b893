"""What the network can see in a field."""

from collections.abc import Mapping

from sheetkit.paper.fields import Kind
from sheetkit.paper.reading import BLANK, CROSSED_OFF, MARKED

DOT = "dot"
# A stroke, a tick, a line through the piece or around it.
LINE = "line"
# Coloured in or scribbled out: only the rest of the sheet can tell which.
SHADED = "shaded"
# Half erased, or under a thumb, a die or glare.
SMUDGED = "smudged"
COVERED = "covered"
LABELS = tuple("123456789LRTP")
CROSS = "X"
CHARACTERS = (CROSS, *LABELS)

# The network's outputs, in order.
CLASSES = (BLANK, SHADED, SMUDGED, COVERED, MARKED, CROSSED_OFF, DOT, LINE, *CHARACTERS)

_ANYWHERE = (BLANK, SHADED, SMUDGED, COVERED)
CLASSES_OF: Mapping[Kind, tuple[str, ...]] = {
    Kind.CELL: (*_ANYWHERE, DOT, LINE, *CHARACTERS),
    Kind.CIRCLE: (*_ANYWHERE, MARKED, CROSSED_OFF),
    Kind.TICK: (*_ANYWHERE, MARKED),
    Kind.DIGIT: (*_ANYWHERE, *"123456"),
}
