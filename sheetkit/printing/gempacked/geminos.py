"""The Geminos. The body tells the level; the colour has its own symbol, headgear and temper."""

from collections.abc import Mapping

from sheetkit.gempacked.cards import Colour as Hue
from sheetkit.gempacked.cards import Shape
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Colour
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import circle, ellipse, polygon, rectangle, rounded, star
from sheetkit.printing.drawing.pen import Align, Pen
from sheetkit.printing.gempacked.faces import Mood, draw_face
from sheetkit.printing.gempacked.palette import BLUSH, GOLD, RAINBOW, STONE, SYMBOLS, Brush, against

_LINE = 2.6
# Each is about 100 across.
_BODIES: Mapping[Shape, str] = {
    Shape.PIP: circle(0, 0, 47),
    Shape.SQUARE: rounded(Rect.around(0, 0, 92, 90), 17),
    Shape.DIAMOND: "-30 -44 m 30 -44 l 34 -44 36 -43 38 -40 c 58 -15 l 60.5 -12 60.5 -9 58 -6 c 6 56 l "
    "2.5 60 -2.5 60 -6 56 c -58 -6 l -60.5 -9 -60.5 -12 -58 -15 c -38 -40 l -36 -43 -34 -44 -30 -44 c h ",
}
_MOODS: Mapping[Hue, Mood] = {
    Hue.RED: Mood.BEAMING,
    Hue.YELLOW: Mood.WINKING,
    Hue.BLUE: Mood.AMAZED,
    Hue.ORANGE: Mood.SLY,
    Hue.GREEN: Mood.GLAD,
    Hue.PURPLE: Mood.DREAMY,
    Hue.WILD: Mood.BEAMING,
}


def draw_gemino(brush: Brush, hue: Hue, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """`size_mm` is the width of the body. Headgear reaches 0.75 of it above the middle, feet 0.6 below."""
    with brush.pen.at(x, y, size_mm / 100):
        brush.pen.stamp(("gemino", hue, shape), lambda: _draw_gemino(brush, hue, shape))


def draw_coin(brush: Brush, hue: Hue | None, shape: Shape, x: float, y: float, size_mm: float) -> None:
    """A Gemino in a price: only its body and symbol. With no hue, any colour will do."""

    def art() -> None:
        skin = brush.colour(hue) if hue else STONE.lighter(0.55)
        pen.draw(_BODIES[shape], skin, TEXT, 6)
        middle = -4 if shape is Shape.DIAMOND else 0
        if hue is None:
            pen.text("?", 0, middle, 66, TEXT, Font.BOLD, Align.CENTRE)
        else:
            draw_symbol(brush, hue, 0, middle, 62, against(skin))

    pen = brush.pen
    with pen.at(x, y, size_mm / 100):
        pen.stamp(("coin", hue, shape), art)


def draw_symbol(brush: Brush, hue: Hue, x: float, y: float, size_mm: float, colour: Colour) -> None:
    pen = brush.pen
    with pen.at(x, y, size_mm / 20):
        if hue is Hue.WILD:
            with pen.inside(SYMBOLS[hue]):
                for band, reach in ((Hue.RED, 30), (Hue.YELLOW, 8.9), (Hue.BLUE, 6.6)):
                    pen.draw(ellipse(Rect.around(0, 6, 2 * reach, 2 * reach + 4.8)), brush.colour(band))
            pen.draw(SYMBOLS[hue], stroke=TEXT, width_mm=1.3)
        else:
            pen.draw(SYMBOLS[hue], colour, colour, 0.8)


def _draw_gemino(brush: Brush, hue: Hue, shape: Shape) -> None:
    pen, body = brush.pen, _BODIES[shape]
    skin = brush.paint(brush.colour(hue))
    _draw_limbs(pen, shape, skin.darker(0.1), waves=hue in (Hue.RED, Hue.YELLOW, Hue.WILD, Hue.GREEN))
    with pen.at(0, -44):
        _draw_headgear(brush, hue, skin)
    pen.draw(body, skin)
    with pen.inside(body):
        _draw_facets(brush, hue, shape, skin)
    pen.draw(body, stroke=TEXT, width_mm=_LINE)
    with pen.at(0, -11 if shape is Shape.DIAMOND else -10, 0.96):
        draw_face(pen, _MOODS[hue], skin)
    belly = 27 if shape is Shape.DIAMOND else 26
    pen.draw(circle(0, belly, 14.5), WHITE, skin.darker(0.3), 1.2)
    draw_symbol(brush, hue, 0, belly, 19, brush.colour(hue).darker(0.3))


def _draw_facets(brush: Brush, hue: Hue, shape: Shape, skin: Colour) -> None:
    pen, light, dark = brush.pen, skin.lighter(0.42), skin.darker(0.16)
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
    if hue is Hue.WILD:
        for index, band in enumerate(RAINBOW):
            stripe = rectangle(Rect(-70, 13 + 6 * index, 140, 30))
            pen.draw(stripe, brush.paint(brush.colour(band).lighter(0.25)))
    shine = "-30 -26 m -27 -32 -23 -35 -17 -37 c " if shape is Shape.PIP else "-40 -24 m -31 -37 l "
    pen.draw(shine if shape is not Shape.SQUARE else "-40 -22 m -40 -35 -36 -39 -24 -39 c ", None, WHITE, 3.6)


def _draw_limbs(pen: Pen, shape: Shape, skin: Colour, waves: bool) -> None:
    hip, shoulder = ((15, 45), (45, 14)) if shape is Shape.DIAMOND else ((21, 44), (47, 10))
    lift = 8 if shape is Shape.DIAMOND else -35
    for side in (-1, 1):
        raised = waves and side > 0
        with pen.at(side * shoulder[0], shoulder[1], degrees=side * (lift if raised else 38)):
            pen.draw(ellipse(Rect.around(2 * side, 0, 30, 15)), skin, TEXT, _LINE)
        with pen.at(side * hip[0], hip[1], degrees=side * (48 if shape is Shape.DIAMOND else 8)):
            pen.draw(ellipse(Rect.around(0, 2, 26, 18)), skin, TEXT, _LINE)


def _draw_headgear(brush: Brush, hue: Hue, skin: Colour) -> None:
    """The origin is the top of the head."""
    pen = brush.pen
    if hue is Hue.BLUE:
        for degrees, size in ((-42, 0.75), (42, 0.75), (0, 1.05)):
            with pen.at(0, 2, size, degrees):
                pen.draw(
                    "0 0 m -4 -10 -9 -15 -9 -21 c -9 -32 9 -32 9 -21 c 9 -15 4 -10 0 0 c h ",
                    skin.lighter(0.45),
                    TEXT,
                    _LINE / size,
                )
    elif hue is Hue.GREEN:
        pen.draw("0 2 m 0 -5 0 -9 2 -14 c ", stroke=TEXT, width_mm=3.2)
        for degrees, size in ((-168, 0.85), (-28, 1.05)):
            with pen.at(1.5, -13, size, degrees):
                pen.draw(
                    "0 0 m 5 -11 20 -11 27 0 c 20 11 5 11 0 0 c h ", skin.lighter(0.4), TEXT, _LINE / size
                )
                pen.draw("2 0 m 16 0 l ", stroke=TEXT, width_mm=1.5)
    elif hue is Hue.WILD:
        tips = (-23, -21), (0, -27), (23, -21)
        crown = polygon([(-19, 6), tips[0], (-10, -11), tips[1], (10, -11), tips[2], (19, 6)])
        pen.draw(crown, brush.paint(GOLD), TEXT, _LINE)
        for tip, jewel in zip(tips, (Hue.RED, Hue.BLUE, Hue.GREEN), strict=True):
            pen.draw(circle(*tip, 4), brush.colour(jewel), TEXT, 2)
    else:
        for side in (-1, 1):
            with pen.at(22 * side, 5, degrees=18 * side):
                _draw_ear(brush, hue, skin, side)


def _draw_ear(brush: Brush, hue: Hue, skin: Colour, side: int) -> None:
    pen, lining = brush.pen, skin.mixed(BLUSH, 0.7).lighter(0.5)
    if hue is Hue.RED:
        horn = "{} 4 m {} -10 {} -14 {} -25 c {} -19 {} -8 {} 4 c h "
        pen.draw(
            horn.format(*(side * x for x in (-9, -10, -4, -3, 10, 11, 9))), GOLD.lighter(0.7), TEXT, _LINE
        )
    elif hue is Hue.YELLOW:
        pen.draw("0 4 m 0 -20 l ", stroke=TEXT, width_mm=_LINE)
        pen.draw(star([10, 5.2], 10, (0, -24)), skin.lighter(0.4), TEXT, 2.2)
    elif hue is Hue.ORANGE:
        pen.draw("-15 6 m -12 -10 -6 -22 0 -28 c 6 -22 12 -10 15 6 c h ", skin, TEXT, _LINE)
        pen.draw("-7 4 m -6 -6 -3 -13 0 -17 c 3 -13 6 -6 7 4 c h ", lining)
    else:
        pen.draw(ellipse(Rect.around(0, -14, 20, 42)), skin, TEXT, _LINE)
        pen.draw(ellipse(Rect.around(0, -13, 9, 28)), lining)
