"""Eyes, cheeks and mouths, for a head that is 100 across."""

from enum import Enum, auto

from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Rgb
from sheetkit.printing.drawing.paths import Path, circle, ellipse, mirrored, outline, polygon
from sheetkit.printing.gempacked.theme import BLUSH, CardPen

_LINE = 2.4
_TONGUE = Rgb.of("ff6f87")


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
