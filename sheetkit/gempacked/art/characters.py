"""The Geminos, the stars, the Rocket, the Chomet and the Asteroids, and the scenery behind them."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from random import Random

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import (
    QUIET_TEXT,
    TEXT,
    WHITE,
    Path,
    Point,
    Rgb,
    blob,
    circle,
    ellipse,
    merged,
    mirrored,
    outline,
    polar,
    polygon,
    rectangle,
    rounded,
    star,
)
from sheetkit.drawing.pen import Align, draw_own_background, draw_own_logo
from sheetkit.gempacked.art.theme import BLUSH, GOLD, NIGHT, RAINBOW, STONE, SYMBOLS, CardPen, against
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.components import Card, Colour, Recipe, Shape

# The Geminos, and prices as rows of them. The body tells the level, and the headgear the colour.

_LINE = 2.4
_TONGUE = Rgb.of("ff6f87")


class Blank(Enum):
    """In a price, a colour that the buyer chooses."""

    ANY = "?"
    DIFFERENT = "≠"


class Mood(Enum):
    GLAD = auto()
    BEAMING = auto()
    WINKING = auto()
    AMAZED = auto()
    SLY = auto()
    DREAMY = auto()
    HUNGRY = auto()
    FULL = auto()


def draw_face(pen: CardPen, mood: Mood, skin: Rgb) -> None:
    """The eyes are level with the origin."""
    for side in (-1, 1):
        pen.draw(ellipse(Rect.around(28 * side, 11, 14, 8)), skin.mixed(BLUSH, 0.75).lighter(0.15))
        with pen.at(18 * side, 0):
            _draw_eye(pen, mood, side)
    with pen.at(0, 9):
        _draw_mouth(pen, mood)


def _draw_eye(pen: CardPen, mood: Mood, side: int) -> None:
    if mood is Mood.FULL or (mood is Mood.WINKING and side > 0):
        pen.draw(outline("M-7.5 3 C-5 -6 5 -6 7.5 3"), stroke=TEXT, width_mm=3.2)
    elif mood is Mood.DREAMY:
        lashes = mirrored(outline("M7.5 -1 L11 0 M5 3.4 L7.5 6.4"), side)
        pen.draw(outline("M-7.5 -1 C-5 7 5 7 7.5 -1") + lashes, stroke=TEXT, width_mm=2.8)
    else:
        pen.draw(ellipse(Rect.around(0, -1, 16, 19)), TEXT, WHITE, 1.2)
        pen.draw(circle(-2.4, -4.6, 3.5) + circle(3, 3, 1.6), WHITE)


def _draw_mouth(pen: CardPen, mood: Mood) -> None:
    if mood in (Mood.BEAMING, Mood.WINKING):
        _draw_open(pen, outline("M-8 -1.5 C-3 -0.5 3 -0.5 8 -1.5 C8 13 -8 13 -8 -1.5 Z"), 9, 6)
    elif mood is Mood.AMAZED:
        _draw_open(pen, ellipse(Rect.around(0, 3, 8, 9)), 8, 4)
    elif mood is Mood.HUNGRY:
        _draw_open(pen, outline("M-15 3 C-6 5 6 5 15 3 C18 33 -18 33 -15 3 Z"), 26, 11)
        for x in (-8, 8):
            pen.draw(polygon([(x - 3, 5), (x + 3, 5), (x, 10.5)]), WHITE, WHITE, 1)
    elif mood is Mood.SLY:
        pen.draw(outline("M-9 0 C-8 6 -1 6 0 0.5 C1 6 8 6 9 0"), stroke=TEXT, width_mm=_LINE)
    else:
        pen.draw(outline("M-6 0.5 C-4 7 4 7 6 0.5"), stroke=TEXT, width_mm=_LINE)


def _draw_open(pen: CardPen, mouth: Path, tongue_y: float, tongue_radius: float) -> None:
    with pen.outlined(mouth, TEXT, TEXT, 1.6):
        pen.draw(circle(0, tongue_y, tongue_radius), _TONGUE)


_OUTLINE = 2.6
# Each is about 100 across.
_BODIES: Mapping[Shape, Path] = {
    Shape.PIP: circle(0, 0, 47),
    Shape.SQUARE: rounded(Rect.around(0, 0, 92, 90), 17),
    Shape.DIAMOND: outline(
        "M-30 -44 L30 -44 C34 -44 36 -43 38 -40 L58 -15 C60.5 -12 60.5 -9 58 -6 L6 56 "
        "C2.5 60 -2.5 60 -6 56 L-58 -6 C-60.5 -9 -60.5 -12 -58 -15 L-38 -40 C-36 -43 -34 -44 -30 -44 Z"
    ),
}
_SHINES: Mapping[Shape, Path] = {
    Shape.PIP: outline("M-30 -26 C-27 -32 -23 -35 -17 -37"),
    Shape.SQUARE: outline("M-40 -22 C-40 -35 -36 -39 -24 -39"),
    Shape.DIAMOND: outline("M-40 -24 L-31 -37"),
}
_WAVERS = (Colour.RED, Colour.YELLOW, Colour.GREEN, Colour.WILD)
_MOODS: Mapping[Colour, Mood] = {
    Colour.RED: Mood.BEAMING,
    Colour.YELLOW: Mood.WINKING,
    Colour.BLUE: Mood.AMAZED,
    Colour.ORANGE: Mood.SLY,
    Colour.GREEN: Mood.GLAD,
    Colour.PURPLE: Mood.DREAMY,
    Colour.WILD: Mood.BEAMING,
}


def draw_gemino(pen: CardPen, hue: Colour, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """`size_mm` is the width of the body. Headgear reaches 0.75 of it above the middle, feet 0.6 below."""
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("gemino", hue, shape), lambda: _draw_gemino(pen, hue, shape))


def draw_coin(pen: CardPen, hue: Colour | Blank, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """A Gemino in a price: only its body and symbol."""

    def art() -> None:
        skin = STONE.lighter(0.55) if isinstance(hue, Blank) else pen.theme.colour(hue)
        skin = WHITE if pen.ink is Ink.TONER else skin
        pen.draw(_BODIES[shape], skin, TEXT, 4 if pen.ink is Ink.TONER else 6)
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
        with pen.outlined(_BODIES[Shape.PIP], skin, *edge):
            pen.draw(circle(0, 17, 31), WHITE, colour.darker(0.3), 1)
        with pen.at(0, -29, 0.6):
            draw_face(pen, _MOODS[hue], skin)
        if pen.ink is Ink.TONER:
            with pen.at(0, 16, 2):
                pen.draw(SYMBOLS[hue], TEXT.lighter(0.75), TEXT, 2.2)
        else:
            draw_symbol(pen, hue, 0, 16, 40, colour.darker(0.55 if pen.ink.is_grey else 0.2))


def draw_symbol(pen: CardPen, hue: Colour, x: float, y: float, size_mm: float, colour: Rgb) -> None:
    with pen.at(x, y, size_mm / 20):
        if hue is Colour.WILD:
            with pen.inside(SYMBOLS[hue]):
                for band, reach in ((Colour.RED, 30), (Colour.YELLOW, 8.9), (Colour.BLUE, 6.6)):
                    pen.draw(ellipse(Rect.around(0, 6, 2 * reach, 2 * reach + 4.8)), pen.theme.colour(band))
            pen.draw(SYMBOLS[hue], stroke=TEXT, width_mm=1.3)
        else:
            pen.draw(SYMBOLS[hue], colour, colour, 0.8)


def _draw_gemino(pen: CardPen, hue: Colour, shape: Shape) -> None:
    skin = pen.theme.paint(pen.theme.colour(hue))
    _draw_limbs(pen, shape, skin.darker(0.1), waves=hue in _WAVERS)
    with pen.at(0, -44):
        _draw_headgear(pen, hue, skin)
    with pen.outlined(_BODIES[shape], skin, TEXT, _OUTLINE):
        if pen.ink is not Ink.TONER:
            _draw_facets(pen, hue, shape, skin)
    with pen.at(0, -11 if shape is Shape.DIAMOND else -10, 0.96):
        draw_face(pen, _MOODS[hue], skin)
    belly = 27 if shape is Shape.DIAMOND else 26
    pen.draw(circle(0, belly, 14.5), WHITE, skin.darker(0.3), 1.2)
    draw_symbol(pen, hue, 0, belly, 19, pen.theme.colour(hue).darker(0.3))


def _draw_facets(pen: CardPen, hue: Colour, shape: Shape, skin: Rgb) -> None:
    light, dark = skin.lighter(0.42), skin.darker(0.16)
    if shape is Shape.PIP:
        pen.draw(_BODIES[shape], dark)
        pen.draw(circle(-5, -7, 47), skin)
    elif shape is Shape.SQUARE:
        pen.draw(polygon([(-50, -49), (50, -49), (0, 0)]), light)
        pen.draw(polygon([(-50, -49), (-50, 49), (0, 0)]), skin.lighter(0.26))
        pen.draw(polygon([(50, -49), (50, 49), (0, 0)]), skin.darker(0.08))
        pen.draw(polygon([(-50, 49), (50, 49), (0, 0)]), dark)
        pen.draw(rounded(Rect.around(0, 0, 76, 74), 11), skin.lighter(0.1))
    else:
        pen.draw(polygon([(-36, -44), (-62, -11), (-38, -11), (-22, -44)]), light)
        pen.draw(polygon([(36, -44), (62, -11), (38, -11), (22, -44)]), skin.darker(0.06))
        pen.draw(polygon([(-62, -11), (-38, -11), (0, 62)]), skin.lighter(0.2))
        pen.draw(polygon([(62, -11), (38, -11), (0, 62)]), dark)
        pen.draw(polygon([(-22, -44), (22, -44), (38, -11), (-38, -11)]), skin.lighter(0.16))
    if hue is Colour.WILD:
        for index, band in enumerate(RAINBOW):
            stripe = rectangle(Rect(-70, 13 + 6 * index, 140, 30))
            pen.draw(stripe, pen.theme.paint(pen.theme.colour(band).lighter(0.25)))
    pen.draw(_SHINES[shape], None, WHITE, 3.6)


def _draw_limbs(pen: CardPen, shape: Shape, skin: Rgb, waves: bool) -> None:
    hip, shoulder = ((15, 45), (45, 14)) if shape is Shape.DIAMOND else ((21, 44), (47, 10))
    lift = 8 if shape is Shape.DIAMOND else -35
    for side in (-1, 1):
        raised = waves and side > 0
        with pen.at(side * shoulder[0], shoulder[1], degrees=side * (lift if raised else 38)):
            pen.draw(ellipse(Rect.around(2 * side, 0, 30, 15)), skin, TEXT, _OUTLINE)
        with pen.at(side * hip[0], hip[1], degrees=side * (48 if shape is Shape.DIAMOND else 8)):
            pen.draw(ellipse(Rect.around(0, 2, 26, 18)), skin, TEXT, _OUTLINE)


def _draw_headgear(pen: CardPen, hue: Colour, skin: Rgb) -> None:
    """The origin is the top of the head."""
    if hue is Colour.BLUE:
        for degrees, size in ((-42, 0.75), (42, 0.75), (0, 1.05)):
            with pen.at(0, 2, size, degrees):
                drop = outline("M0 0 C-4 -10 -9 -15 -9 -21 C-9 -32 9 -32 9 -21 C9 -15 4 -10 0 0 Z")
                pen.draw(drop, skin.lighter(0.45), TEXT, _OUTLINE / size)
    elif hue is Colour.GREEN:
        pen.draw(outline("M0 2 C0 -5 0 -9 2 -14"), stroke=TEXT, width_mm=3.2)
        for degrees, size in ((-168, 0.85), (-28, 1.05)):
            with pen.at(1.5, -13, size, degrees):
                leaf = outline("M0 0 C5 -11 20 -11 27 0 C20 11 5 11 0 0 Z")
                pen.draw(leaf, skin.lighter(0.4), TEXT, _OUTLINE / size)
                pen.draw(outline("M2 0 L16 0"), stroke=TEXT, width_mm=1.5)
    elif hue is Colour.WILD:
        tips = (-23, -21), (0, -27), (23, -21)
        crown = polygon([(-19, 6), tips[0], (-10, -11), tips[1], (10, -11), tips[2], (19, 6)])
        pen.draw(crown, pen.theme.paint(GOLD), TEXT, _OUTLINE)
        for tip, jewel in zip(tips, (Colour.RED, Colour.BLUE, Colour.GREEN), strict=True):
            pen.draw(circle(*tip, 4), pen.theme.colour(jewel), TEXT, 2)
    else:
        for side in (-1, 1):
            with pen.at(22 * side, 5, degrees=18 * side):
                _draw_ear(pen, hue, skin, side)


def _draw_ear(pen: CardPen, hue: Colour, skin: Rgb, side: int) -> None:
    lining = skin.mixed(BLUSH, 0.7).lighter(0.5)
    if hue is Colour.RED:
        horn = outline("M-9 4 C-10 -10 -4 -14 -3 -25 C10 -19 11 -8 9 4 Z")
        pen.draw(mirrored(horn, side), GOLD.lighter(0.7), TEXT, _OUTLINE)
    elif hue is Colour.YELLOW:
        pen.draw(outline("M0 4 L0 -20"), stroke=TEXT, width_mm=_OUTLINE)
        pen.draw(star([10, 5.2], 10, (0, -24)), skin.lighter(0.4), TEXT, 2.2)
    elif hue is Colour.ORANGE:
        pen.draw(outline("M-15 6 C-12 -10 -6 -22 0 -28 C6 -22 12 -10 15 6 Z"), skin, TEXT, _OUTLINE)
        pen.draw(outline("M-7 4 C-6 -6 -3 -13 0 -17 C3 -13 6 -6 7 4 Z"), lining)
    else:
        pen.draw(ellipse(Rect.around(0, -14, 20, 42)), skin, TEXT, _OUTLINE)
        pen.draw(ellipse(Rect.around(0, -13, 9, 28)), lining)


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
    pen.draw(rectangle(card), NIGHT.mixed(glow, 0.14))
    for layer in range(1, _GLOW_LAYERS + 1):
        depth = layer / _GLOW_LAYERS
        pen.draw(circle(*middle, 48 - 30 * depth), NIGHT.mixed(glow, 0.14 + 0.5 * depth**1.5))

    def stars() -> None:
        random = Random(2)
        places = ((random.uniform(0, card.width), random.uniform(0, card.height)) for _ in range(70))
        pen.draw(merged(star([random.uniform(0.12, 0.3)], 6, place) for place in places), WHITE)

    pen.stamp("stars", stars)


def draw_sparkles(pen: CardPen, middle: Point, colour: Rgb = WHITE) -> None:
    places = (
        (-21.5, -15, 2.6),
        (22, -12, 1.9),
        (-23, 3, 1.3),
        (22.5, 13, 2.3),
        (-19.5, 15, 1.7),
        (17, -19.5, 1.1),
    )
    path = merged(star([size, size / 3.6], 8, (middle[0] + x, middle[1] + y)) for x, y, size in places)
    pen.draw(path, colour)


def draw_logo(pen: CardPen, x: float, y: float, size_mm: float) -> None:
    """Two lines, centred."""
    if draw_own_logo(pen, Rect.around(x, y, 3.6 * size_mm, 2.4 * size_mm), pen.theme.ground, Align.CENTRE):
        return
    colour = against(pen.theme.ground)
    for word, down, tint in (("GEM", -0.42, GOLD if pen.theme.solid else colour), ("PACKED", 0.42, colour)):
        pen.text(word, x, y + down * size_mm, size_mm, tint, Font.DISPLAY, Align.CENTRE)


_FLAME = Rgb.of("ff8a2b")
_ROCK = Rgb.of("b59a8a")
SKY_COLOURS: Mapping[Card, Rgb] = {
    Card.SUN: GOLD,
    Card.RED_DWARF: Rgb.of("f4655a"),
    Card.NOVA: Rgb.of("c9b0ff"),
    Card.ROCKET_9: Rgb.of("2cc3c0"),
    Card.ROCKET_11: Rgb.of("f0529c"),
    Card.CHOMET: Rgb.of("8fe6ff"),
    **dict.fromkeys(components.ASTEROIDS, _ROCK),
}


def draw_sky_folk(pen: CardPen, card: Card, bought: bool, x: float, y: float, size_mm: float) -> None:
    """Within a circle that is 1.45 times `size_mm` across. A star is hungry until it is bought."""
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("sky", card, bought), lambda: _draw(pen, card, bought))


def _draw(pen: CardPen, card: Card, bought: bool) -> None:
    skin = pen.theme.paint(SKY_COLOURS[card])
    if card in components.ROCKETS:
        _draw_rocket(pen, skin, card is Card.ROCKET_11, bought)
    elif card in components.ASTEROIDS:
        _draw_asteroid(pen, skin, components.ASTEROIDS[card])
    elif card is Card.CHOMET:
        _draw_chomet(pen, skin)
    else:
        _draw_star(pen, card, skin, Mood.FULL if bought else Mood.HUNGRY)


def _draw_ball(pen: CardPen, ball: Path, skin: Rgb) -> None:
    with pen.outlined(ball, skin.darker(0.13), TEXT, _LINE):
        pen.draw(circle(-5, -7, 47), skin)
    pen.draw(outline("M-32 -23 C-29 -30 -24 -34 -17 -37"), stroke=WHITE, width_mm=3.6)


def _draw_star(pen: CardPen, card: Card, skin: Rgb, mood: Mood) -> None:
    if card is Card.SUN:
        pen.draw(star([71, 48], 24), pen.theme.paint(_FLAME), TEXT, _LINE)
        pen.draw(star([62, 46], 24, turn=15), skin.lighter(0.4), TEXT, _LINE)
    elif card is Card.NOVA:
        pen.draw(star([66, 42], 16, turn=22.5), pen.theme.paint(Rgb.of("ff8fd0")), TEXT, _LINE)
        pen.draw(star([78, 38, 70, 38], 16), pen.theme.paint(Rgb.of("9ff0ff")), TEXT, _LINE)
    else:
        flames = [polar((76, 44)[index % 2], 18 * index) for index in range(20)]
        pen.draw(blob(flames), pen.theme.paint(Rgb.of("ffb06b")), TEXT, _LINE)
    _draw_ball(pen, circle(0, 0, 46), skin)
    with pen.at(0, -7):
        draw_face(pen, mood, skin)


def _draw_asteroid(pen: CardPen, skin: Rgb, pips: int) -> None:
    with pen.at(0, 4, 0.52 + 0.2 * pips):
        reaches = (52, 47, 56, 48, 53, 46, 55, 49, 54, 46, 55, 48)
        _draw_ball(pen, blob([polar(reach, 30 * index) for index, reach in enumerate(reaches)]), skin)
        for x, y, size in ((14, -32, 17), (-22, 29, 15), (24, 27, 11), (34, -14, 8)):
            pen.draw(ellipse(Rect.around(x, y, size, 0.8 * size)), skin.darker(0.25), skin.lighter(0.35), 1.4)
        with pen.at(0, -4):
            draw_face(pen, (Mood.AMAZED, Mood.GLAD, Mood.BEAMING)[pips - 1], skin)
    for degrees, hue in ((58, Colour.YELLOW), (-58, Colour.RED), (118, Colour.BLUE))[:pips]:
        draw_gemino(pen, hue, Shape.PIP, *polar(50 + 6 * pips, degrees), 26)


def _draw_chomet(pen: CardPen, skin: Rgb) -> None:
    with pen.at(-14, 14, 0.92):
        with pen.at(0, 0, degrees=48):
            tail = outline(
                "M-45 -8 C-48 -35 -42 -60 -36 -78 L-20 -58 C-14 -80 -8 -95 0 -112 "
                "C8 -95 14 -80 20 -58 L36 -78 C42 -60 48 -35 45 -8 Z"
            )
            pen.draw(tail, pen.theme.paint(Rgb.of("5aa8ff")), TEXT, _LINE)
            with pen.at(0, 0, 0.74):
                pen.draw(tail, skin.lighter(0.6))
        _draw_ball(pen, circle(0, 0, 46), skin)
        with pen.at(0, -9):
            draw_face(pen, Mood.HUNGRY, skin)


def _draw_rocket(pen: CardPen, trim: Rgb, boosted: bool, flying: bool) -> None:
    hull = outline("M0 -74 C42 -46 40 10 22 44 L-22 44 C-40 10 -42 -46 0 -74 Z")
    with pen.at(2 * flying, -4 * flying, 0.92 if flying else 1, degrees=32 if flying else 0):
        if flying:
            flame = outline("M-16 46 C-28 66 -8 80 0 100 C8 80 28 66 16 46 Z")
            pen.draw(flame, pen.theme.paint(_FLAME), TEXT, _LINE)
            pen.draw(outline("M-9 48 C-14 62 -4 70 0 82 C4 70 14 62 9 48 Z"), GOLD.lighter(0.3))
        for side in (-1, 1):
            if boosted:
                pod = Rect.around(39 * side, -2, 19, 58)
                pen.draw(ellipse(pod), pen.theme.paint(GOLD), TEXT, _LINE)
            fin = outline("M28 2 C52 14 56 38 50 62 C42 46 32 40 20 38 Z")
            pen.draw(mirrored(fin, side), trim, TEXT, _LINE)
        pen.draw(outline("M-18 42 L18 42 L15 53 L-15 53 Z"), STONE, TEXT, _LINE)
        with pen.outlined(hull, STONE.lighter(0.45), TEXT, _LINE):
            pen.draw(ellipse(Rect.around(-8, -12, 64, 150)), WHITE)
            pen.draw(circle(0, -92, 50), trim, TEXT, _LINE)
            pen.draw(rectangle(Rect(-50, 26, 100, 9)), trim, TEXT, 1.6)
        pen.draw(circle(0, -10, 25), pen.theme.paint(GOLD), TEXT, _LINE)
        with pen.outlined(circle(0, -10, 20), Rgb.of("c8f1ff"), TEXT, 1.8):
            if flying:
                draw_gemino(pen, Colour.GREEN if boosted else Colour.RED, Shape.PIP, 0, -2, 36)
            else:
                pen.draw(outline("M-13 -8 L2 -23 M-9 0 L10 -19"), stroke=WHITE, width_mm=3.4)
