"""The colours of a box, and the symbols that stand for them where colour cannot be seen."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetkit.gempacked.box import Deck, Look
from sheetkit.gempacked.cards import Colour
from sheetkit.paper.pages import Ink
from sheetkit.printing.drawing.colours import TEXT, WHITE, Rgb
from sheetkit.printing.drawing.paths import Path, circle, merged, outline, polar, polygon, star
from sheetkit.printing.drawing.pen import Pen

# Every piece has this edge, whatever the layout says: it is the markers' quiet zone, and a neighbour's bleed.
NIGHT = Rgb.of("14163a")
GOLD = Rgb.of("ffcf3f")
BLUSH = Rgb.of("ff8fa8")
STONE = Rgb.of("b9bdd3")
DECK_COLOURS: Mapping[Deck, Rgb] = {Deck.GOLD: Rgb.of("f2b21b"), Deck.BLUE: Rgb.of("2f7fe0")}
RAINBOW = (Colour.RED, Colour.ORANGE, Colour.YELLOW, Colour.GREEN, Colour.BLUE, Colour.PURPLE)
_LIGHT_GREY_LEVEL = 165

# Each fills a circle of radius 10.
SYMBOLS: Mapping[Colour, Path] = {
    Colour.RED: outline(
        "M0 9.5 C-6 5 -10 1 -10 -3.4 C-10 -9.5 -2.5 -10.5 0 -4.8 C2.5 -10.5 10 -9.5 10 -3.4 C10 1 6 5 0 9.5 Z"
    ),
    Colour.YELLOW: star([11, 5], 10, (0, 0.8)),
    Colour.BLUE: outline(
        "M0 -11 C3 -5.5 7.3 -1.5 7.3 3 C7.3 12.3 -7.3 12.3 -7.3 3 C-7.3 -1.5 -3 -5.5 0 -11 Z"
    ),
    Colour.ORANGE: polygon([(0, -9.5), (10, 7.5), (-10, 7.5)]),
    Colour.GREEN: merged(circle(*polar(5.2, angle, (0, -0.5)), 4.7) for angle in (0, 120, 240))
    + polygon([(0, -3), (2.6, 10.5), (-2.6, 10.5)]),
    Colour.PURPLE: outline("M3 -10 C-12 -10 -14 10 1.5 10 C5 10 8 8.3 9.6 5.4 C-1 8 -5 -4 3 -10 Z"),
    Colour.WILD: outline("M-11 6 C-11 -12 11 -12 11 6 L4.2 6 C4.2 -2.6 -4.2 -2.6 -4.2 6 Z"),
}
DECK_SYMBOLS: Mapping[Deck, Path] = {
    Deck.GOLD: polygon([(-8.5, 7), (-10, -6), (-4.6, -0.5), (0, -9), (4.6, -0.5), (10, -6), (8.5, 7)]),
    Deck.BLUE: polygon([(3.5, -11), (-7, 2), (-1, 2), (-3.5, 11), (7, -2.5), (1, -2.5)]),
}


# Compared by identity, as it is part of the key of all stored art.
@dataclass(frozen=True, eq=False)
class CardTheme:
    """Without `solid`, large areas are left as paper."""

    look: Look
    solid: bool = True
    has_markers: bool = True
    # How much of a large area's colour is left out.
    paleness: float = 0

    def colour(self, hue: Colour) -> Rgb:
        return Rgb.of(self.look.colours[hue])

    def paint(self, colour: Rgb) -> Rgb:
        """For a large area, which low ink only tints."""
        return colour.lighter(self.paleness)


CardPen = Pen[CardTheme]


def theme_of(look: Look, ink: Ink, has_markers: bool = True) -> CardTheme:
    return CardTheme(look, not ink.is_low, has_markers, {Ink.LOW: 0.7, Ink.TONER: 1}.get(ink, 0))


def deepened(colour: Rgb, depth: float) -> Rgb:
    """Darker and richer, as a gem is in its shade. Mixing in black would turn yellow to mud."""
    return Rgb(*(255 * (channel / 255) ** (1 + 2.5 * depth) for channel in colour)).mixed(NIGHT, 0.55 * depth)


def against(ground: Rgb) -> Rgb:
    """White or dark, whichever shows better, in grey too."""
    return TEXT if ground.grey().red > _LIGHT_GREY_LEVEL else WHITE
