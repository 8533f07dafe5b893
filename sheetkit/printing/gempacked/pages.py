"""A box as the pages of one PDF: the cards, the tokens, then the player aids."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from sheetkit.gempacked.box import Box, Piece
from sheetkit.messages import Phrasebook
from sheetkit.paper.card_markers import Side, marker_ids
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, QUIET_TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import line, merged
from sheetkit.printing.drawing.pdf import DuplexHint, Pdf, PdfPen
from sheetkit.printing.gempacked import manifest
from sheetkit.printing.gempacked.aid import draw_aid
from sheetkit.printing.gempacked.art import draw_ground, draw_piece, face_of, size_of
from sheetkit.printing.gempacked.calibration import draw_calibration
from sheetkit.printing.gempacked.imposition import (
    INK_MARGIN_MM,
    Duplex,
    Place,
    Press,
    Sides,
    behind,
    crop_marks,
    grid_for,
)
from sheetkit.printing.gempacked.theme import CardPen, CardTheme, theme_of

_MARK_WIDTH_MM = 0.2
_CAPTION_MM = 2.4
_DASH_MM = 2


@dataclass(frozen=True)
class Placed:
    id: int
    piece: Piece
    side: Side
    place: Place


@dataclass(frozen=True)
class PiecePage:
    placed: tuple[Placed, ...]
    bleed_mm: float
    caption: str
    keeps_margin: bool


@dataclass(frozen=True)
class CalibrationPage:
    side: Side
    phrasebook: Phrasebook


@dataclass(frozen=True)
class AidPage:
    # Behind an aid that another follows, so that a duplex printer gives each a leaf of its own.
    blank: bool = False


Page = PiecePage | CalibrationPage | AidPage


def piece_pages(box: Box, press: Press) -> Iterator[PiecePage]:
    for what, pieces, first_id in (("cards", box.cards, 1), ("tokens", box.tokens, len(box.cards) + 1)):
        if not pieces:
            continue
        grid = grid_for(size_of(pieces[0], box.look), press, press.per_page if what == "cards" else None)
        starts = range(0, len(pieces), len(grid.fronts))
        for leaf, start in enumerate(starts, 1):
            fronts = tuple(
                Placed(first_id + index, pieces[index], Side.FRONT, place)
                for index, place in zip(range(start, len(pieces)), grid.fronts, strict=False)
            )
            backs = tuple(Placed(one.id, one.piece, Side.BACK, behind(one.place, press)) for one in fronts)
            for name, placed in _printed_sides(fronts, backs, press):
                caption = f"{what} {leaf} of {len(starts)}, {name}"
                yield PiecePage(placed, grid.bleed_mm, caption, grid.keeps_margin)


def aid_pages(count: int, press: Press) -> list[AidPage]:
    spaced = _duplex_hint(press) != "Simplex"
    return ([AidPage(), AidPage(blank=True)] * count)[:-1] if spaced else [AidPage()] * count


def write_pages(
    pages: Sequence[Page],
    box: Box,
    press: Press,
    title: str,
    kit: str,
    seed: str,
    out: BinaryIO,
    drawn: Callable[[int], None] = lambda count: None,
) -> None:
    pdf, theme = (
        Pdf(f"{title}, kit {kit}", _duplex_hint(press), f"Seed: {seed}"),
        theme_of(box.look, press.ink),
    )
    for count, page in enumerate(pages, 1):
        with pdf.page(press.page_mm, press.ink, theme) as pen:
            if isinstance(page, PiecePage):
                _draw_pieces(pen, page, press, kit)
            elif isinstance(page, CalibrationPage):
                draw_calibration(pen, page.side, press, page.phrasebook)
            elif not page.blank:
                pen.stamp("aid", partial(draw_aid, pen, title, press.page_mm))
        drawn(count)
    out.write(pdf.to_bytes())


def _printed_sides(
    fronts: tuple[Placed, ...], backs: tuple[Placed, ...], press: Press
) -> list[tuple[str, tuple[Placed, ...]]]:
    if press.duplex is Duplex.FOLD:
        return [("fold and glue before cutting", fronts + backs)]
    both = {Sides.FRONTS: fronts, Sides.BACKS: backs}
    return [(str(name), placed) for name, placed in both.items() if press.sides in (name, Sides.BOTH)]


def _duplex_hint(press: Press) -> DuplexHint:
    if press.sides is not Sides.BOTH or press.duplex is Duplex.FOLD:
        return "Simplex"
    return "DuplexFlipLongEdge" if press.duplex is Duplex.LONG else "DuplexFlipShortEdge"


def _draw_pieces(pen: PdfPen[CardTheme], page: PiecePage, press: Press, kit: str) -> None:
    boxes = [one.place.box for one in page.placed]
    described = manifest.Manifest(kit, press.paper, press.ink, list(map(_described, page.placed)))
    # First on the page, where `inspect` looks for it.
    with pen.tagged(manifest.KEY, described.to_text()):
        marks = merged(line(*ends) for ends in crop_marks(boxes, page.bleed_mm, press.page_mm))
        pen.draw(marks, stroke=BLACK, width_mm=_MARK_WIDTH_MM)
    if press.duplex is Duplex.FOLD:
        _draw_fold(pen, press)
    _draw_caption(pen, f"Kit {kit}: {page.caption}", min(boxes), page.bleed_mm)
    for box in boxes:
        draw_ground(pen, box.grown(page.bleed_mm))
    for one in page.placed:
        with pen.at(*one.place.box.centre, degrees=one.place.degrees):
            draw_piece(pen, one.piece, one.side)


def _draw_fold(pen: CardPen, press: Press) -> None:
    width, height = press.page_mm
    starts = range(round(INK_MARGIN_MM) + 1, int(height - INK_MARGIN_MM) - _DASH_MM, 2 * _DASH_MM)
    dashes = merged(line((width / 2, y), (width / 2, y + _DASH_MM)) for y in starts)
    pen.draw(dashes, stroke=QUIET_TEXT, width_mm=_MARK_WIDTH_MM)


def _draw_caption(pen: CardPen, caption: str, first: Rect, bleed_mm: float) -> None:
    """Between two crop marks, where there is room for it."""
    y = first.y - bleed_mm - _CAPTION_MM
    if y - _CAPTION_MM / 2 >= INK_MARGIN_MM and first.width > 40:
        pen.text(caption, first.x + 5, y, _CAPTION_MM, QUIET_TEXT, Font.PLAIN, room_mm=first.width - 10)


def _described(one: Placed) -> manifest.PieceInfo:
    piece, face = one.piece, face_of(one.piece, one.side)
    markers = marker_ids(face) if face else ()
    return manifest.PieceInfo(
        one.id,
        piece.item,
        one.side,
        one.place.box.rounded(),
        one.place.degrees,
        piece.copy,
        piece.deck,
        piece.recipe,
        markers,
    )
