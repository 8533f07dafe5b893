"""The two dice: their faces, and the symbols that tell them apart without colour."""

from sheetkit.galactic.pieces import Die
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Rgb
from sheetkit.printing.drawing.edition import words
from sheetkit.printing.drawing.paths import circle, rounded, star
from sheetkit.printing.galactic.theme import BLUE_DIE, SheetPen

DIE_NAMES = {Die.BLUE: words("blue"), Die.WHITE: words("white")}
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))


def draw_die_symbol(pen: SheetPen, die: Die, x: float, y: float, size_mm: float, colour: Rgb) -> None:
    """A solid diamond for blue, and a hollow ring for white."""
    if die is Die.BLUE:
        pen.draw(star([0.58 * size_mm], 4, (x, y)), colour)
    else:
        pen.draw(circle(x, y, 0.4 * size_mm), stroke=colour, width_mm=0.17 * size_mm)


def draw_die(pen: SheetPen, die: Die, number: int, box: Rect) -> None:
    solid = die is Die.BLUE and pen.theme.solid
    ink = BLUE_DIE if die is Die.BLUE else TEXT
    pen.draw(
        rounded(box, 0.18 * box.width),
        ink if solid else WHITE,
        ink.darker(0.3),
        (0.015 if pen.ink is Ink.TONER else 0.03) * box.width,
    )
    with pen.at(*box.centre, 0.26 * box.width):
        for x, y in _CORNERS[: number - number % 2] + ((0, 0),) * (number % 2):
            pen.draw(circle(x, y, 0.34), WHITE if solid else ink)
