"""Single pieces as pixels, by way of a PDF with one a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image
from reportlab.lib.units import mm

from sheetkit.gempacked.box import Look, Piece
from sheetkit.paper.card_markers import Side
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.edition import STANDARD, Edition
from sheetkit.printing.drawing.pdf import Pdf
from sheetkit.printing.gempacked.art import draw_ground, draw_piece, size_of
from sheetkit.printing.gempacked.theme import theme_of
from sheetkit.printing.pdfium import map_pages


class Finish(NamedTuple):
    """What a picture of a piece depends on, besides its box."""

    ink: Ink = Ink.COLOUR
    has_markers: bool = True
    edition: Edition = STANDARD


def render_pieces(
    sides: Sequence[tuple[Piece, Side]], look: Look, finish: Finish, px_per_mm: float, bleed_mm: float = 0
) -> Iterator[Image.Image]:
    """RGB, each with its sides rounded to whole pixels."""
    if not sides:
        return
    pdf, theme = Pdf(), theme_of(look, finish.ink, finish.has_markers)
    for piece, side in sides:
        width, height = (round((mm_ + 2 * bleed_mm) * px_per_mm) / px_per_mm for mm_ in size_of(piece, look))
        with pdf.page((width, height), finish.ink, theme, finish.edition) as pen:
            draw_ground(pen, Rect(0, 0, width, height).grown(1))
            with pen.at(width / 2, height / 2):
                draw_piece(pen, piece, side)
    # pypdfium2 rounds sizes up, so 825.0001 pixels would become 826.
    scale = px_per_mm / mm * (1 - 1e-5)
    yield from map_pages(pdf.to_bytes(), lambda page: page.render(scale=scale).to_pil().convert("RGB"))
