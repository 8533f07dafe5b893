"""A box's colours, and the frame of a card with its rings and markers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from sheetkit.drawing import paths
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import Path, Rgb
from sheetkit.drawing.pen import Pen
from sheetkit.gempacked import formats
from sheetkit.gempacked.rules.box import Deck, Look
from sheetkit.gempacked.rules.components import Colour, Points

# Every piece has this edge, whatever the layout says: it is the markers' quiet zone, and a neighbour's bleed.
NIGHT = Rgb.of("14163a")
GOLD = Rgb.of("ffcf3f")
STONE = Rgb.of("b9bdd3")
DECK_COLOURS: Mapping[Deck, Rgb] = {Deck.GOLD: Rgb.of("f2b21b"), Deck.BLUE: Rgb.of("2f7fe0")}
RAINBOW = (Colour.RED, Colour.ORANGE, Colour.YELLOW, Colour.GREEN, Colour.BLUE, Colour.PURPLE)
_LIGHT_GREY_LEVEL = 165


# Compared by identity, as it is part of the key of all stored art.
@dataclass(frozen=True, eq=False)
class CardTheme:
    look: Look
    ink: Ink = Ink.COLOUR
    has_markers: bool = True

    @property
    def solid(self) -> bool:
        """If not, large areas are left as paper."""
        return not self.ink.is_low

    @property
    def ground(self) -> Rgb:
        return NIGHT if self.solid else paths.WHITE

    @property
    def points(self) -> Points:
        return self.look.points

    def colour(self, hue: Colour) -> Rgb:
        return Rgb.of(self.look.colours[hue])

    def paint(self, colour: Rgb) -> Rgb:
        """For a large area, which low ink only tints."""
        return colour.lighter(self.ink.paleness)


CardPen = Pen[CardTheme]


def deepened(colour: Rgb, depth: float) -> Rgb:
    """Darker and richer, as a gem is in its shade. Mixing in black would turn yellow to mud."""
    return Rgb(*(255 * (channel / 255) ** (1 + 2.5 * depth) for channel in colour)).mixed(NIGHT, 0.55 * depth)


def against(ground: Rgb) -> Rgb:
    """White or dark, whichever shows better, in grey too."""
    return paths.TEXT if ground.grey().red > _LIGHT_GREY_LEVEL else paths.WHITE


# From the cut to the inner edge of a marker's quiet zone.
NOTCH_MM = formats.MARKER_INSET_MM + formats.MARKER_MM + formats.MARKER_QUIET_MM + 0.5
_NOTCH_CORNER_MM = 1.4
_PLAIN_EDGE_MM = 3.2


def window(pen: CardPen, card: Rect) -> Path:
    """The part of a card that is left for art: all within the edge, less a notch for each marker."""
    return _notched(card) if pen.theme.has_markers else paths.rounded(card.grown(-_PLAIN_EDGE_MM), 2.4)


@cache
def _notched(card: Rect) -> Path:
    near, notch, round_ = formats.MARKER_INSET_MM, NOTCH_MM, _NOTCH_CORNER_MM
    path: Path = ()
    ways = (1, 1), (-1, 1), (-1, -1), (1, -1)
    for (x, y), (right, down) in zip(card.corners, ways, strict=True):
        route = [(near, 2 * notch), (near, notch), (notch, notch), (notch, near), (2 * notch, near)]
        route = route[:: right * down]
        for before, bend, after in zip(route, route[1:], route[2:], strict=False):
            ends = [
                tuple(at + round_ * ((to > at) - (to < at)) for at, to in zip(bend, other, strict=True))
                for other in (before, after)
            ]
            start, corner, end = ((x + right * a, y + down * b) for a, b in (ends[0], bend, ends[1]))
            path += ("L" if path else "M", start), ("S", (*corner, *end))
    return path + paths.CLOSE


def draw_edge(pen: CardPen, card: Rect, glow: Rgb) -> None:
    """On a card that is dark already, or in low ink bare. `glow` tints the rings. The markers stay blank."""
    pen.stamp(("edge", glow), lambda: _draw_edge(pen, card, glow))


def _draw_edge(pen: CardPen, card: Rect, glow: Rgb) -> None:
    tint = glow.lighter(0.62) if pen.theme.solid else NIGHT.mixed(glow, 0.35)
    is_toner = pen.ink is Ink.TONER
    tint = NIGHT.lighter(0.58) if is_toner else tint
    if not pen.theme.has_markers:
        pen.draw(window(pen, card), stroke=tint, width_mm=0.5)
        return
    rings = (
        paths.circle(x, y, (formats.RING_MM + formats.RING_HOLE_MM) / 4)
        for x, y in formats.ring_centres(card.width, card.height)
    )
    pen.draw(paths.merged(rings), stroke=tint, width_mm=(formats.RING_MM - formats.RING_HOLE_MM) / 2)
    if not pen.theme.solid:
        # The line joins the four quiet zones. Alone, each would be a dark square, like a sheet's marker.
        joining = paths.rounded(card.grown(-formats.MARKER_INSET_MM - 0.1), 1)
        pen.draw(joining, stroke=NIGHT, width_mm=0.3 if is_toner else 0.6)
        quiet_zones = (paths.rounded(box.grown(formats.MARKER_QUIET_MM), 1) for box in _marker_boxes(card))
        pen.draw(paths.merged(quiet_zones), NIGHT)
    pen.draw(paths.merged(map(paths.rectangle, _marker_boxes(card))), paths.WHITE)


def draw_markers(pen: CardPen, card: Rect, face: formats.Face) -> None:
    ids = formats.marker_ids(face)
    for corner, box in enumerate(_marker_boxes(card)):
        with pen.at(*box.corners[corner], formats.MARKER_MM / 8, degrees=90 * corner):
            pen.draw(paths.runs(formats.marker_squares(ids[corner % 2])), paths.BLACK)


@cache
def _marker_boxes(card: Rect) -> list[Rect]:
    centres = card.grown(-formats.MARKER_INSET_MM - formats.MARKER_MM / 2).corners
    return [Rect.around(x, y, formats.MARKER_MM) for x, y in centres]
