"""A picture for each element and for a boulder. Their silhouettes alone tell them apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Ground, Rock
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, WHITE, Rgb
from sheetkit.printing.drawing.paths import Path, circle, ellipse, merged, outline, polar, polygon, star
from sheetkit.printing.drawing.pen import Pen

# Icons are drawn around the origin, in a square this wide.
ICON_UNITS = 100
_EDGE_UNITS = 6


@dataclass(frozen=True)
class Icon:
    """A silhouette, with the facets that face the light and those that face away."""

    colour: Rgb
    body: Path
    lit: Path
    shaded: Path = ()

    def paint(self, pen: Pen[Any], pale: bool) -> None:
        """A pale icon is as strong as the inside of a field allows."""
        colour = self.colour.grey() if pen.ink.is_grey else self.colour
        body, shaded, edge, lit = colour, colour.darker(0.22), colour.darker(0.55), colour.lighter(0.58)
        if pale:
            body, shaded, edge = (colour.darker(share).pale() for share in (0, 0.2, 0.7))
            # The edge is as strong as it may be, so only a lighter body can make it stand out.
            body = body.lighter(0.8 if pen.ink is Ink.TONER else 0.3 if pen.ink.is_grey else 0.1)
            shaded, lit = (body if pen.ink is Ink.TONER else shaded), body.lighter(0.7)
        elif pen.ink is Ink.TONER:
            body, shaded, edge, lit = WHITE, colour.lighter(0.75), BLACK, WHITE
        is_thin = pen.ink is Ink.TONER and not pale
        with pen.outlined(self.body, body, edge, _EDGE_UNITS * (0.6 if is_thin else 1)):
            pen.draw(self.shaded, shaded)
            pen.draw(self.lit, lit)


def _corners(*values: float) -> Path:
    return polygon(zip(values[::2], values[1::2], strict=True))


def _blade(degrees: float, start: int, end: int, inner: float, outer: float) -> Path:
    angles = [degrees + step for step in range(start, end + 1, 4)]
    return polygon([*(polar(outer, a) for a in angles), *(polar(inner, a) for a in reversed(angles))])


def _star_facets(turn: float) -> Path:
    centre = (0, 4)
    return merged(
        polygon([centre, polar(51, tip, centre), polar(25, tip + turn, centre)]) for tip in range(0, 360, 72)
    )


_THIRDS = (60, 180, 300)

ICONS: Mapping[Ground, Icon] = {
    # A hexagonal nut.
    Element.RHODIUM: Icon(
        Rgb.of("e0607e"),
        star([48], 6, turn=30),
        lit=star([22], 6, turn=30),
        shaded=_corners(48, 0, 24, 42, -24, 42, -11, 19, 11, 19, 22, 0),
    ),
    # A pyramid.
    Element.TITANIUM: Icon(
        Rgb.of("5b83b8"),
        _corners(0, -46, 48, 40, -48, 40),
        lit=_corners(0, -46, 0, 12, -48, 40),
        shaded=_corners(0, 12, 48, 40, -48, 40),
    ),
    # A cylinder.
    Element.PLATINUM: Icon(
        Rgb.of("8d96a3"),
        outline("M-30 -32 C-30 -51 30 -51 30 -32 L30 32 C30 51 -30 51 -30 32 Z"),
        lit=ellipse(Rect(-30, -46, 60, 29)),
        shaded=_corners(10, -19, 30, -30, 30, 50, 10, 50),
    ),
    # An ingot.
    Element.GOLD: Icon(
        Rgb.of("f2b10c"),
        _corners(-27, -27, 27, -27, 36, -10, 49, 28, -49, 28, -36, -10),
        lit=_corners(-27, -27, 27, -27, 35, -8, -35, -8),
        shaded=_corners(22, -8, 36, -8, 49, 28, 30, 28),
    ),
    # A brilliant.
    Element.DIAMOND: Icon(
        Rgb.of("27b6e6"),
        _corners(-27, -38, 27, -38, 48, -12, 0, 46, -48, -12),
        lit=_corners(-27, -38, 0, -38, -19, -12, -48, -12) + _corners(-19, -12, 19, -12, 0, 46),
        shaded=_corners(19, -12, 48, -12, 0, 46),
    ),
    Element.STELLARITE: Icon(Rgb.of("f5821f"), star([51, 25], 10, (0, 4)), lit=_star_facets(-36)),
    # A square emerald.
    Element.GETTERITE: Icon(
        Rgb.of("17a862"),
        _corners(-32, -39, 32, -39, 39, -32, 39, 32, 32, 39, -32, 39, -39, 32, -39, -32),
        lit=_corners(-20, -20, 20, -20, 20, 20, -20, 20),
        shaded=_corners(39, -39, 39, 39, -39, 39, -20, 20, 20, 20, 20, -20),
    ),
    # A pearl with a ring.
    Element.SPACE_PEARL: Icon(
        Rgb.of("e86fc4"),
        outline(
            "M-32 2 C-34 -26 -4 -42 19 -26 C38 -32 49 -30 51 -23 C53 -17 45 -9 32 -2 "
            "C34 26 4 42 -19 26 C-38 32 -49 30 -51 23 C-53 17 -45 9 -32 2 Z"
        ),
        lit=circle(-7, -10, 16),
        shaded=outline("M-52 22 C-20 26 30 2 52 -24 L56 -8 C30 16 -20 40 -54 34 Z"),
    ),
    # A cloud.
    Element.NEBULITE: Icon(
        Rgb.of("9355dd"),
        outline(
            "M-28 32 C-54 32 -56 -4 -31 -6 C-36 -40 10 -48 17 -19 C30 -26 42 -14 37 -2 C56 4 52 32 30 32 Z"
        ),
        lit=circle(-7, -13, 16),
        shaded=outline("M-52 14 C-20 24 20 24 52 10 L52 40 L-52 40 Z"),
    ),
    Element.CRESCENTITE: Icon(
        Rgb.of("4a5fe0"),
        outline("M8 -46 C-26 -48 -46 -22 -44 4 C-40 50 26 64 47 14 C8 34 -22 -12 8 -46 Z"),
        lit=outline("M8 -46 C-40 -20 -14 54 47 14 Z"),
    ),
    # Three straight crystals.
    Element.LINEARITE: Icon(
        Rgb.of("10a9a4"),
        outline(
            "M0 -49 L15 -33 L14 2 L28 -19 L47 -23 L48 -3 L19 44 "
            "L-19 44 L-48 -3 L-47 -23 L-28 -19 L-14 2 L-15 -33 Z"
        ),
        lit=_corners(0, -49, 0, 44, -11, 44, -15, -33),
        shaded=_corners(47, -23, 48, -3, 19, 44, 7, 44) + _corners(-47, -23, -8, 44, -19, 44, -48, -3),
    ),
    # A falling boulder with its trail.
    Element.BOULDERITE: Icon(
        Rgb.of("a86a3a"),
        _corners(-46, 8, -36, -12, 2, -44, -2, -25, 45, -45, 25, 2, 44, -2, 12, 36, -8, 46, -33, 41, -44, 28),
        lit=_corners(-36, -12, 2, -50, 50, -50, 50, -2, 12, 36, 16, 10, 7, -8, -12, -17),
        shaded=_corners(-46, 24, -16, 28, 16, 10, 12, 50, -46, 50),
    ),
    # A bolt.
    Element.LITHIUM: Icon(
        Rgb.of("1e90f0"),
        _corners(-10, -48, 27, -48, 11, -15, 36, -15, -17, 49, -6, 10, -33, 10),
        lit=_corners(-10, -48, 8, -48, -13, 10, -33, 10),
    ),
    # A blast.
    Element.EXPLODIUM: Icon(
        Rgb.of("e8352c"), star([50, 29, 43, 29], 20, turn=10), lit=star([24, 15], 20, turn=10)
    ),
    # The radiation trefoil.
    Element.URANIUM: Icon(
        Rgb.of("7cb518"),
        polygon(
            point
            for blade in _THIRDS
            for point in (
                polar(13, blade - 60, (0, -4)),
                *(polar(48, blade + step, (0, -4)) for step in range(-32, 33, 4)),
            )
        ),
        lit=merged(_blade(blade, -40, 40, 0, 22) for blade in _THIRDS),
    ),
    # It fills its cell, which no element does.
    Rock.BOULDER: Icon(
        Rgb.of("6f6a66"),
        outline(
            "M-33 -45 L-12 -52 L4 -45 L30 -51 L49 -33 L45 -12 L53 14 L46 43 L20 52 L-2 46 L-34 52 L-52 32 "
            "L-46 6 L-52 -22 Z"
        ),
        lit=outline(
            "M-52 -22 L-33 -45 L-12 -52 L4 -45 L30 -51 L49 -33 L22 -36 L-2 -30 L-27 -32 L-35 -8 L-46 6 Z"
        ),
    ),
}
