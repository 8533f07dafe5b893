"""The mine's icons as SVG, for screens and reports."""

from functools import cache

from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Rock
from sheetkit.paper.pages import Ink
from sheetkit.printing.drawing.svg import SvgPen
from sheetkit.printing.galactic.theme import draw_icon, theme_of

# Around art that is 100 wide: room for its outline.
_SIDE = 110


@cache
def icon_svg(what: Element | Rock) -> str:
    pen = SvgPen(theme_of(Ink.COLOUR))
    draw_icon(pen, what, 0, 0, 100)
    return pen.document(_SIDE)
