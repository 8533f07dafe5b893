"""A boulder, with the craters by which its bonus is found."""

from sheetkit.galactic.mine import Rock
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import WHITE, Rgb
from sheetkit.printing.drawing.paths import ellipse, merged
from sheetkit.printing.galactic.icons import ICON_UNITS
from sheetkit.printing.galactic.theme import SheetPen, draw_icon

# More than this cannot be told at a glance, so such boulders go by their cell's name alone.
MOST_CRATERS = 9
_STONE = Rgb.of("6f6a66")
# Each one's middle and width. They are uneven, or a boulder would look like a die.
_CRATERS = (
    (-10, -8, 28),
    (22, 15, 23),
    (-22, 24, 20),
    (24, -17, 19),
    (6, 34, 16),
    (-35, 3, 14),
    (1, -31, 15),
    (-27, -28, 14),
    (33, 34, 13),
)


def draw_boulder(pen: SheetPen, craters: int, x: float, y: float, size_mm: float, pale: bool = False) -> None:
    """The craters are white, as no pen is."""

    def art() -> None:
        stone = _STONE.pale() if pale else _STONE.lighter(0.45 if pen.ink.is_low else 0.1)
        edge = stone if pale else stone.darker(0.5)
        stone = stone.lighter(0.3) if pen.ink is Ink.TONER else stone
        icon = pen.theme.icons[Rock.BOULDER]
        with pen.outlined(icon.body, stone, edge, 4):
            pen.draw(icon.lit, stone.lighter(0.3))

    if Rock.BOULDER in pen.edition.art:
        draw_icon(pen, Rock.BOULDER, x, y, size_mm, pale)
    else:
        with pen.at(x, y, size_mm / ICON_UNITS):
            pen.stamp(("boulder", pale), art)
    if 0 < craters <= MOST_CRATERS:
        with pen.at(x, y, size_mm / ICON_UNITS):
            pen.draw(
                merged(
                    ellipse(Rect.around(across, down, wide, 0.72 * wide))
                    for across, down, wide in _CRATERS[:craters]
                ),
                WHITE,
            )
