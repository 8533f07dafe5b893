"""Eyes, cheeks and mouths, for a head that is 100 across."""

from enum import Enum, auto

from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Colour
from sheetkit.printing.drawing.paths import circle, ellipse, polygon
from sheetkit.printing.drawing.pen import Pen
from sheetkit.printing.gempacked.palette import BLUSH

_LINE = 2.4
_TONGUE = Colour.of("ff6f87")


class Mood(Enum):
    GLAD = auto()
    BEAMING = auto()
    WINKING = auto()
    AMAZED = auto()
    SLY = auto()
    DREAMY = auto()
    HUNGRY = auto()
    FULL = auto()


def draw_face(pen: Pen, mood: Mood, skin: Colour) -> None:
    """The eyes are level with the origin."""
    for side in (-1, 1):
        pen.draw(ellipse(Rect.around(28 * side, 11, 14, 8)), skin.mixed(BLUSH, 0.75).lighter(0.15))
        with pen.at(18 * side, 0):
            _draw_eye(pen, mood, side)
    with pen.at(0, 9):
        _draw_mouth(pen, mood)


def _draw_eye(pen: Pen, mood: Mood, side: int) -> None:
    if mood is Mood.FULL or (mood is Mood.WINKING and side > 0):
        pen.draw("-7.5 3 m -5 -6 5 -6 7.5 3 c ", stroke=TEXT, width_mm=3.2)
    elif mood is Mood.DREAMY:
        lashes = f"{7.5 * side} -1 m {11 * side} 0 l {5 * side} 3.4 m {7.5 * side} 6.4 l "
        pen.draw("-7.5 -1 m -5 7 5 7 7.5 -1 c " + lashes, stroke=TEXT, width_mm=2.8)
    else:
        pen.draw(ellipse(Rect.around(0, -1, 16, 19)), TEXT, WHITE, 1.2)
        pen.draw(circle(-2.4, -4.6, 3.5) + circle(3, 3, 1.6), WHITE)


def _draw_mouth(pen: Pen, mood: Mood) -> None:
    if mood in (Mood.BEAMING, Mood.WINKING):
        _draw_open(pen, "-8 -1.5 m -3 -0.5 3 -0.5 8 -1.5 c 8 13 -8 13 -8 -1.5 c h ", 9, 6)
    elif mood is Mood.AMAZED:
        _draw_open(pen, ellipse(Rect.around(0, 3, 8, 9)), 8, 4)
    elif mood is Mood.HUNGRY:
        _draw_open(pen, "-15 3 m -6 5 6 5 15 3 c 18 33 -18 33 -15 3 c h ", 26, 11)
        for x in (-8, 8):
            pen.draw(polygon([(x - 3, 5), (x + 3, 5), (x, 10.5)]), WHITE, WHITE, 1)
    elif mood is Mood.SLY:
        pen.draw("-9 0 m -8 6 -1 6 0 0.5 c 1 6 8 6 9 0 c ", stroke=TEXT, width_mm=_LINE)
    else:
        pen.draw("-6 0.5 m -4 7 4 7 6 0.5 c ", stroke=TEXT, width_mm=_LINE)


def _draw_open(pen: Pen, mouth: str, tongue_y: float, tongue_radius: float) -> None:
    pen.draw(mouth, TEXT)
    with pen.inside(mouth):
        pen.draw(circle(0, tongue_y, tongue_radius), _TONGUE)
    pen.draw(mouth, stroke=TEXT, width_mm=1.6)
