"""The scenery, and all who are not Geminos: the stars, the Rocket, the Chomet and the Asteroids."""

from collections.abc import Mapping, Sequence
from random import Random

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import (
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
    star,
)
from sheetkit.drawing.pen import Align, draw_own_background, draw_own_logo
from sheetkit.gempacked.art.geminos import Mood, draw_face, draw_gemino
from sheetkit.gempacked.art.theme import GOLD, NIGHT, STONE, CardPen, against
from sheetkit.gempacked.rules.cards import ASTEROIDS, ROCKETS, Card, Colour, Shape

_RAYS = 12
_GLOW_LAYERS = 8
_LINE = 2.4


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
    **dict.fromkeys(ASTEROIDS, _ROCK),
}


def draw_sky_folk(pen: CardPen, card: Card, bought: bool, x: float, y: float, size_mm: float) -> None:
    """Within a circle that is 1.45 times `size_mm` across. A star is hungry until it is bought."""
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("sky", card, bought), lambda: _draw(pen, card, bought))


def _draw(pen: CardPen, card: Card, bought: bool) -> None:
    skin = pen.theme.paint(SKY_COLOURS[card])
    if card in ROCKETS:
        _draw_rocket(pen, skin, card is Card.ROCKET_11, bought)
    elif card in ASTEROIDS:
        _draw_asteroid(pen, skin, ASTEROIDS[card])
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
