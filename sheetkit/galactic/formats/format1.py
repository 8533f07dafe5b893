"""The tables that a print of format 1 depends on. They are copies, so the rules' own are free to change."""

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.rules.mine import Element, Ground, Rock


def _elements(names: str) -> tuple[Element, ...]:
    return tuple(map(Element, names.split()))


# A code stores a position in each of these.
PAPERS = (Paper.A4, Paper.LETTER)
INKS = (Ink.COLOUR, Ink.LOW, Ink.GREY)
ELEMENTS = _elements(
    "rhodium titanium platinum gold diamond stellarite getterite space_pearl "
    "nebulite crescentite linearite boulderite lithium explodium uranium"
)
CONTENTS: tuple[Ground, ...] = (*ELEMENTS, Rock.BOULDER)

METALS = _elements("rhodium titanium platinum")
DIGGING_ELEMENTS = METALS + _elements("lithium explodium")
PEARL_CHOICES = _elements("gold diamond stellarite getterite")
# A code holds the length of these tracks. The others' lengths follow, in the order of ELEMENTS.
SIZED_ELEMENTS = _elements("getterite lithium explodium uranium")
_FIXED_ELEMENTS = [element for element in ELEMENTS if element not in SIZED_ELEMENTS]
FIXED_CAPACITY = dict(zip(_FIXED_ELEMENTS, (7, 7, 7, 8, 7, 6, 4, 3, 5, 3, 3), strict=True))
GETTERITE_POINT_BOXES = 6
ROUNDS = 9
FACES = range(1, 7)
