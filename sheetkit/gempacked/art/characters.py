"""The Geminos, the stars, the Rocket, the Chomet and the Asteroids, and the scenery behind them."""

from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from random import Random

from sheetkit.drawing import paths
from sheetkit.drawing.figures import Figures
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import QUIET_TEXT, TEXT, WHITE, Point, Rgb, circle, merged, polar, polygon, star
from sheetkit.drawing.pen import Align, draw_own_background, draw_own_logo
from sheetkit.gempacked.art.theme import GOLD, NIGHT, STONE, CardPen, against
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.components import Card, Colour, Recipe, Shape

FIGURES = Figures(Path(__file__).with_suffix(".svg"))
_WAVERS = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.WILD)


class Blank(Enum):
    """In a price, a colour that the buyer chooses."""

    ANY = "?"
    DIFFERENT = "≠"


def _draw(pen: CardPen, figure: str, skin: Rgb) -> None:
    colours = {hue.value: pen.theme.colour(hue) for hue in Colour}
    FIGURES.draw(
        pen, figure, lambda hue: draw_gemino(pen, Colour(hue), Shape.PIP, 0, 0, 100), skin=skin, **colours
    )


def draw_gemino(pen: CardPen, hue: Colour, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """`size_mm` is the width of the body. Headgear reaches 0.75 of it above the middle, feet 0.6 below."""
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("gemino", hue, shape), lambda: _draw_gemino(pen, hue, shape))


def draw_coin(pen: CardPen, hue: Colour | Blank, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """A Gemino in a price: only its body and symbol."""

    def art() -> None:
        skin = STONE.lighter(0.55) if isinstance(hue, Blank) else pen.theme.colour(hue)
        skin = WHITE if pen.ink is Ink.TONER else skin
        pen.draw(FIGURES.outline(f"{shape}-body"), skin, TEXT, 4 if pen.ink is Ink.TONER else 6)
        middle = -4 if shape is Shape.DIAMOND else 0
        if isinstance(hue, Blank):
            pen.text(hue.value, 0, middle, 66, TEXT, Font.BOLD, Align.CENTRE)
        else:
            draw_symbol(pen, hue, 0, middle, 50 if pen.ink is Ink.TONER else 62, against(skin))

    with pen.at(x, y, size_mm / 100):
        pen.stamp(("coin", hue, shape), art)


def draw_token(pen: CardPen, hue: Colour, radius_mm: float) -> None:
    """A Pip that is mostly belly, so that its symbol can be told across the table, in grey too."""
    colour = pen.theme.colour(hue)
    skin = pen.theme.paint(colour)
    with pen.at(0, 0, radius_mm / 47):
        edge = (skin.lighter(0.5), 2) if pen.theme.solid else (TEXT, 1.2)
        with pen.outlined(FIGURES.outline("pip-body"), skin, *edge):
            pen.draw(circle(0, 17, 31), WHITE, colour.darker(0.3), 1)
        with pen.at(0, -29, 0.6):
            _draw(pen, f"{hue}-face", skin)
        if pen.ink is Ink.TONER:
            with pen.at(0, 16, 2):
                pen.draw(FIGURES.outline(f"{hue}-outline"), TEXT.lighter(0.75), TEXT, 2.2)
        else:
            draw_symbol(pen, hue, 0, 16, 40, colour.darker(0.55 if pen.ink.is_grey else 0.2))


def draw_symbol(pen: CardPen, hue: Colour, x: float, y: float, size_mm: float, colour: Rgb) -> None:
    with pen.at(x, y, size_mm / 20):
        _draw(pen, f"{hue}-symbol", colour)


def _draw_gemino(pen: CardPen, hue: Colour, shape: Shape) -> None:
    """The body tells the level, and the headgear the colour."""
    skin = pen.theme.paint(pen.theme.colour(hue))
    _draw(pen, f"{shape}-waving" if hue in _WAVERS else f"{shape}-resting", skin)
    _draw(pen, f"{hue}-headgear", skin)
    with pen.outlined(FIGURES.outline(f"{shape}-body"), skin, TEXT, 2.6):
        if pen.ink is not Ink.TONER:
            _draw(pen, f"{shape}-facets", skin)
            if hue is Colour.WILD:
                _draw(pen, "rainbow", skin)
            _draw(pen, f"{shape}-shine", skin)
    with pen.at(0, -11 if shape is Shape.DIAMOND else -10, 0.96):
        _draw(pen, f"{hue}-face", skin)
    belly = 27 if shape is Shape.DIAMOND else 26
    pen.draw(circle(0, belly, 14.5), WHITE, skin.darker(0.3), 1.2)
    draw_symbol(pen, hue, 0, belly, 19, pen.theme.colour(hue).darker(0.3))


Coin = tuple[Colour | Blank, Shape]
Price = Sequence[Sequence[Coin]]

# As shares of a coin's size.
_STEP = 1.08
_DIAMOND_STEP = 1.3
_OR_WIDTH = 1


def price_of(card: Card, recipe: Recipe = ()) -> Price:
    """Each way to pay. An action card has none."""
    if recipe:
        return [[(item.colour, item.shape) for item in recipe if item.colour and item.shape]]
    if card in components.STAR_PRICES:
        count, shape = components.STAR_PRICES[card]
        return [[(Blank.ANY, shape)] * count]
    if card.colour is None or card.shape is None:
        return []
    hue = card.colour
    ways: list[Sequence[Colour | Blank]] = [(hue, hue)]
    if hue is Colour.WILD:
        ways += [(hue, Blank.DIFFERENT, Blank.DIFFERENT), (Blank.DIFFERENT,) * 4]
    elif hue in components.MIXES:
        ways.append(components.MIXES[hue])
    return [[(part, components.MADE_OF[card.shape]) for part in way] for way in ways]


def draw_price(pen: CardPen, price: Price, x: float, y: float, size_mm: float, room_mm: float) -> None:
    """Centred, with coins as large as `size_mm` if there is room."""
    steps = [[_DIAMOND_STEP if shape is Shape.DIAMOND else _STEP for _, shape in way] for way in price]
    length = sum(map(sum, steps)) + _OR_WIDTH * (len(price) - 1)
    size_mm = min(size_mm, room_mm / length)
    x, word = x - length * size_mm / 2, pen.say("or")
    for index, way in enumerate(price):
        if index:
            gap, level, type_mm = _OR_WIDTH * size_mm, y - 0.06 * size_mm, 0.2 * size_mm + 1.9
            pen.text(word, x + gap / 2, level, type_mm, QUIET_TEXT, Font.BOLD, Align.CENTRE, 0.95 * gap)
            x += gap
        for (hue, shape), step in zip(way, steps[index], strict=True):
            draw_coin(pen, hue, shape, x + step * size_mm / 2, y, size_mm)
            x += step * size_mm


_RAYS = 12
_GLOW_LAYERS = 8


def draw_rays(
    pen: CardPen, card: Rect, middle: Point, ground: Rgb, rays: Sequence[Rgb], glow: Rgb = WHITE
) -> None:
    """A sunburst that takes on the glow towards its middle."""
    reach = max(card.width, card.height)
    wedges = [
        polygon([middle, *(polar(2 * reach, (index + half) * 360 / _RAYS, middle) for half in (-0.25, 0.25))])
        for index in range(_RAYS)
    ]
    for radius, light in ((2 * reach, 0), (33, 0.13), (27, 0.28), (21, 0.45)):
        disc = circle(*middle, radius)
        with pen.inside(disc):
            pen.draw(disc, ground.mixed(glow, light))
            for index, ray in enumerate(rays):
                pen.draw(merged(wedges[index :: len(rays)]), ray.mixed(glow, light))


def draw_night(pen: CardPen, card: Rect, middle: Point, glow: Rgb) -> None:
    if draw_own_background(pen, card, WHITE):
        return
    pen.draw(paths.rectangle(card), NIGHT.mixed(glow, 0.14))
    for layer in range(1, _GLOW_LAYERS + 1):
        depth = layer / _GLOW_LAYERS
        pen.draw(circle(*middle, 48 - 30 * depth), NIGHT.mixed(glow, 0.14 + 0.5 * depth**1.5))

    def stars() -> None:
        random = Random(2)
        places = ((random.uniform(0, card.width), random.uniform(0, card.height)) for _ in range(70))
        pen.draw(merged(star([random.uniform(0.12, 0.3)], 6, place) for place in places), WHITE)

    pen.stamp("stars", stars)


def draw_sparkles(pen: CardPen, middle: Point, colour: Rgb = WHITE) -> None:
    with pen.at(*middle):
        _draw(pen, "sparkles", colour)


def draw_logo(pen: CardPen, x: float, y: float, size_mm: float) -> None:
    """Two lines, centred."""
    if draw_own_logo(pen, Rect.around(x, y, 3.6 * size_mm, 2.4 * size_mm), pen.theme.ground, Align.CENTRE):
        return
    colour = against(pen.theme.ground)
    for word, down, tint in (("GEM", -0.42, GOLD if pen.theme.solid else colour), ("PACKED", 0.42, colour)):
        pen.text(word, x, y + down * size_mm, size_mm, tint, Font.DISPLAY, Align.CENTRE)


SKY_COLOURS: Mapping[Card, Rgb] = {
    Card.SUN: GOLD,
    Card.RED_DWARF: Rgb.of("f4655a"),
    Card.NOVA: Rgb.of("c9b0ff"),
    Card.ROCKET_9: Rgb.of("2cc3c0"),
    Card.ROCKET_11: Rgb.of("f0529c"),
    Card.CHOMET: Rgb.of("8fe6ff"),
    **dict.fromkeys(components.ASTEROIDS, Rgb.of("b59a8a")),
}


def draw_sky_folk(pen: CardPen, card: Card, bought: bool, x: float, y: float, size_mm: float) -> None:
    """Within a circle that is 1.45 times `size_mm` across. A star is hungry until it is bought."""
    figure = f"{card}-bought" if bought and card in components.GOALS else card
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("sky", figure), lambda: _draw(pen, figure, pen.theme.paint(SKY_COLOURS[card])))
