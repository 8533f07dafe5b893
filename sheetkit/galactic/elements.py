"""The fifteen elements, their families and their tracks."""

from collections.abc import Mapping
from enum import StrEnum


class Element(StrEnum):
    """In the order of the sheet. Printed codes store the position, so the order is fixed."""

    RHODIUM = "rhodium"
    TITANIUM = "titanium"
    PLATINUM = "platinum"
    GOLD = "gold"
    DIAMOND = "diamond"
    STELLARITE = "stellarite"
    GETTERITE = "getterite"
    SPACE_PEARL = "space_pearl"
    NEBULITE = "nebulite"
    CRESCENTITE = "crescentite"
    LINEARITE = "linearite"
    BOULDERITE = "boulderite"
    LITHIUM = "lithium"
    EXPLODIUM = "explodium"
    URANIUM = "uranium"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()

    @property
    def symbol(self) -> str:
        """The two letters that pin the element in a drawn mine."""
        return _SYMBOLS[self]


_SYMBOLS = dict(
    zip(
        Element,
        ("Rh", "Ti", "Pt", "Au", "Di", "St", "Ge", "Sp", "Ne", "Cr", "Ln", "Bo", "Li", "Ex", "Ur"),
        strict=True,
    )
)

METALS = (Element.RHODIUM, Element.TITANIUM, Element.PLATINUM)
FUELS = (Element.LITHIUM, Element.EXPLODIUM, Element.URANIUM)
GEMS = (
    Element.DIAMOND,
    Element.STELLARITE,
    Element.GETTERITE,
    Element.SPACE_PEARL,
    Element.NEBULITE,
    Element.CRESCENTITE,
    Element.LINEARITE,
    Element.BOULDERITE,
)
PEARL_CHOICES = (Element.GOLD, Element.DIAMOND, Element.STELLARITE, Element.GETTERITE)
DIGGING_ELEMENTS = (*METALS, Element.LITHIUM, Element.EXPLODIUM)
CIRCLED_ELEMENTS = tuple(element for element in Element if element is not Element.GETTERITE)

METAL_SET_VALUES = (2, 5, 10, 16, 23, 33, 45)
# By how many different numbers were entered, not by how many Getterites were collected.
GETTERITE_VALUES = (1, 3, 9, 17, 28, 39)
TRACK_VALUES: Mapping[Element, tuple[int, ...]] = {
    **dict.fromkeys(METALS, METAL_SET_VALUES),
    Element.GOLD: (2, 5, 8, 11, 10, 14, 19, 25),
    Element.DIAMOND: (4, 8, 12, 16, 20, 24, 28),
    Element.STELLARITE: (2, 5, 9, 14, 21, 30),
    Element.SPACE_PEARL: (1, 2, 3, 4),
    Element.NEBULITE: (1, 2, 4),
    Element.CRESCENTITE: (2, 5, 7, 10, 13),
    Element.LINEARITE: (1, 2, 3),
    Element.BOULDERITE: (2, 4, 7),
}
FIXED_CAPACITY: Mapping[Element, int] = {element: len(values) for element, values in TRACK_VALUES.items()}
# The tracks whose length a layout chooses.
SIZED_ELEMENTS = (Element.GETTERITE, *FUELS)
GOLD_FOR_PURCHASE = 5
