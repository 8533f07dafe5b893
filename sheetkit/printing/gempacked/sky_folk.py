"""All who are not Geminos: the three stars, the Rocket, the Chomet and the Asteroids."""

from collections.abc import Mapping

from sheetkit.gempacked.cards import ASTEROIDS, ROCKETS, Card, Shape
from sheetkit.gempacked.cards import Colour as Hue
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Colour
from sheetkit.printing.drawing.paths import blob, circle, ellipse, polar, rectangle, star
from sheetkit.printing.gempacked.faces import Mood, draw_face
from sheetkit.printing.gempacked.geminos import draw_gemino
from sheetkit.printing.gempacked.palette import GOLD, STONE, Brush

_LINE = 2.4
_FLAME = Colour.of("ff8a2b")
_ROCK = Colour.of("b59a8a")
SKY_COLOURS: Mapping[Card, Colour] = {
    Card.SUN: GOLD,
    Card.RED_DWARF: Colour.of("f4655a"),
    Card.NOVA: Colour.of("c9b0ff"),
    Card.ROCKET_9: Colour.of("2cc3c0"),
    Card.ROCKET_11: Colour.of("f0529c"),
    Card.CHOMET: Colour.of("8fe6ff"),
    **dict.fromkeys(ASTEROIDS, _ROCK),
}


def draw_sky_folk(brush: Brush, card: Card, bought: bool, x: float, y: float, size_mm: float) -> None:
    """Within a circle that is 1.45 times `size_mm` across. A star is hungry until it is bought."""
    with brush.pen.at(x, y, size_mm / 100):
        brush.pen.stamp(("sky", card, bought), lambda: _draw(brush, card, bought))


def _draw(brush: Brush, card: Card, bought: bool) -> None:
    skin = brush.paint(SKY_COLOURS[card])
    if card in ROCKETS:
        _draw_rocket(brush, skin, card is Card.ROCKET_11, bought)
    elif card in ASTEROIDS:
        _draw_asteroid(brush, skin, ASTEROIDS[card])
    elif card is Card.CHOMET:
        _draw_chomet(brush, skin)
    else:
        _draw_star(brush, card, skin, Mood.FULL if bought else Mood.HUNGRY)


def _draw_ball(brush: Brush, outline: str, skin: Colour) -> None:
    pen = brush.pen
    pen.draw(outline, skin.darker(0.13))
    with pen.inside(outline):
        pen.draw(circle(-5, -7, 47), skin)
    pen.draw(outline, stroke=TEXT, width_mm=_LINE)
    pen.draw("-32 -23 m -29 -30 -24 -34 -17 -37 c ", stroke=WHITE, width_mm=3.6)


def _draw_star(brush: Brush, card: Card, skin: Colour, mood: Mood) -> None:
    pen = brush.pen
    if card is Card.SUN:
        pen.draw(star([71, 48], 24), brush.paint(_FLAME), TEXT, _LINE)
        pen.draw(star([62, 46], 24, turn=15), skin.lighter(0.4), TEXT, _LINE)
    elif card is Card.NOVA:
        pen.draw(star([66, 42], 16, turn=22.5), brush.paint(Colour.of("ff8fd0")), TEXT, _LINE)
        pen.draw(star([78, 38, 70, 38], 16), brush.paint(Colour.of("9ff0ff")), TEXT, _LINE)
    else:
        flames = [polar((76, 44)[index % 2], 18 * index) for index in range(20)]
        pen.draw(blob(flames), brush.paint(Colour.of("ffb06b")), TEXT, _LINE)
    _draw_ball(brush, circle(0, 0, 46), skin)
    with pen.at(0, -7):
        draw_face(pen, mood, skin)


def _draw_asteroid(brush: Brush, skin: Colour, pips: int) -> None:
    pen = brush.pen
    with pen.at(0, 4, 0.52 + 0.2 * pips):
        reaches = (52, 47, 56, 48, 53, 46, 55, 49, 54, 46, 55, 48)
        _draw_ball(brush, blob([polar(reach, 30 * index) for index, reach in enumerate(reaches)]), skin)
        for x, y, size in ((14, -32, 17), (-22, 29, 15), (24, 27, 11), (34, -14, 8)):
            pen.draw(ellipse(Rect.around(x, y, size, 0.8 * size)), skin.darker(0.25), skin.lighter(0.35), 1.4)
        with pen.at(0, -4):
            draw_face(pen, (Mood.AMAZED, Mood.GLAD, Mood.BEAMING)[pips - 1], skin)
    for degrees, hue in ((58, Hue.YELLOW), (-58, Hue.RED), (118, Hue.BLUE))[:pips]:
        draw_gemino(brush, hue, Shape.PIP, *polar(50 + 6 * pips, degrees), 26)


def _draw_chomet(brush: Brush, skin: Colour) -> None:
    pen = brush.pen
    with pen.at(-14, 14, 0.92):
        with pen.at(0, 0, degrees=48):
            tail = (
                "-45 -8 m -48 -35 -42 -60 -36 -78 c -20 -58 l -14 -80 -8 -95 0 -112 c "
                "8 -95 14 -80 20 -58 c 36 -78 l 42 -60 48 -35 45 -8 c h "
            )
            pen.draw(tail, brush.paint(Colour.of("5aa8ff")), TEXT, _LINE)
            with pen.at(0, 0, 0.74):
                pen.draw(tail, skin.lighter(0.6))
        _draw_ball(brush, circle(0, 0, 46), skin)
        with pen.at(0, -9):
            draw_face(pen, Mood.HUNGRY, skin)


def _draw_rocket(brush: Brush, trim: Colour, boosted: bool, flying: bool) -> None:
    pen = brush.pen
    hull = "0 -74 m 42 -46 40 10 22 44 c -22 44 l -40 10 -42 -46 0 -74 c h "
    with pen.at(2 * flying, -4 * flying, 0.92 if flying else 1, degrees=32 if flying else 0):
        if flying:
            pen.draw("-16 46 m -28 66 -8 80 0 100 c 8 80 28 66 16 46 c h ", brush.paint(_FLAME), TEXT, _LINE)
            pen.draw("-9 48 m -14 62 -4 70 0 82 c 4 70 14 62 9 48 c h ", GOLD.lighter(0.3))
        for side in (-1, 1):
            if boosted:
                pod = Rect.around(39 * side, -2, 19, 58)
                pen.draw(ellipse(pod), brush.paint(GOLD), TEXT, _LINE)
            fin = f"{28 * side} 2 m {52 * side} 14 {56 * side} 38 {50 * side} 62 c "
            pen.draw(f"{fin}{42 * side} 46 {32 * side} 40 {20 * side} 38 c h ", trim, TEXT, _LINE)
        pen.draw("-18 42 m 18 42 l 15 53 l -15 53 l h ", STONE, TEXT, _LINE)
        pen.draw(hull, STONE.lighter(0.45))
        with pen.inside(hull):
            pen.draw(ellipse(Rect.around(-8, -12, 64, 150)), WHITE)
            pen.draw(circle(0, -92, 50), trim, TEXT, _LINE)
            pen.draw(rectangle(Rect(-50, 26, 100, 9)), trim, TEXT, 1.6)
        pen.draw(hull, stroke=TEXT, width_mm=_LINE)
        pen.draw(circle(0, -10, 25), brush.paint(GOLD), TEXT, _LINE)
        window = circle(0, -10, 20)
        pen.draw(window, Colour.of("c8f1ff"))
        with pen.inside(window):
            if flying:
                draw_gemino(brush, Hue.GREEN if boosted else Hue.RED, Shape.PIP, 0, -2, 36)
            else:
                pen.draw("-13 -8 m 2 -23 l -9 0 m 10 -19 l ", stroke=WHITE, width_mm=3.4)
        pen.draw(window, stroke=TEXT, width_mm=1.8)
