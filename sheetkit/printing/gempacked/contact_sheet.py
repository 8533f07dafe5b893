"""One of each kind of piece, side by side in one picture."""

import math
from collections import Counter
from collections.abc import Sequence

from PIL import Image

from sheetkit.gempacked.box import Look, Piece
from sheetkit.paper.card_markers import Side
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import QUIET_TEXT
from sheetkit.printing.drawing.paths import rounded
from sheetkit.printing.drawing.pdf import Pdf
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.art import draw_ground, draw_piece, size_of
from sheetkit.printing.gempacked.pictures import Finish
from sheetkit.printing.gempacked.theme import theme_of
from sheetkit.printing.raster import render_pdf

# About that of a page on its side.
_ASPECT = 1.5
# As shares of a piece's width.
_GAP, _CAPTION = 0.08, 0.2


def contact_sheet(pieces: Sequence[Piece], look: Look, finish: Finish, width_px: int) -> Image.Image:
    """The fronts, each over its number of copies, then a back from each deck."""
    copies = Counter((piece.item, piece.recipe) for piece in pieces)
    fronts = {(piece.item, piece.recipe): piece for piece in pieces}
    backs = {piece.deck: piece for piece in pieces[::-1] if piece.deck}
    shown = [(piece, Side.FRONT, f"× {copies[kind]}") for kind, piece in fronts.items()]
    shown += [(piece, Side.BACK, f"{deck} back") for deck, piece in reversed(backs.items())]

    width, height = size_of(pieces[0], look)
    gap, caption = _GAP * width, _CAPTION * width
    across, down = width + gap, height + caption + gap
    columns = max(3, math.ceil(math.sqrt(len(shown) * _ASPECT * down / across)))
    size_mm = gap + columns * across, gap + math.ceil(len(shown) / columns) * down
    pdf = Pdf()
    with pdf.page(size_mm, finish.ink, theme_of(look, finish.ink, finish.has_markers), finish.edition) as pen:
        for index, (piece, side, words) in enumerate(shown):
            box = Rect(gap + index % columns * across, gap + index // columns * down, width, height)
            with pen.inside(rounded(box, gap / 2)):
                draw_ground(pen, box)
                with pen.at(*box.centre):
                    draw_piece(pen, piece, side)
            y = box.bottom + 0.6 * caption
            pen.text(words, box.centre[0], y, 0.6 * caption, QUIET_TEXT, align=Align.CENTRE)
    return Image.fromarray(render_pdf(pdf.to_bytes(), width_px / size_mm[0]))
