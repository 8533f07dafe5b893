"""A box as the pages of one PDF, and the leaf that tests a printer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, BinaryIO

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.leaves import INK_MARGIN_MM, Duplex, Place, Press, Sides, behind, crop_marks, grid_for
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import BLACK, QUIET_TEXT, RULE, TEXT, circle, line, merged, rectangle
from sheetkit.drawing.pdf import DuplexHint, Pdf, PdfPen
from sheetkit.drawing.pen import STANDARD, Align, Edition, words
from sheetkit.gempacked import formats
from sheetkit.gempacked.art.aid import SIZE_MM, draw_aid
from sheetkit.gempacked.art.cards import draw_ground, draw_piece, face_of, size_of
from sheetkit.gempacked.art.theme import CardPen, CardTheme
from sheetkit.gempacked.formats import Side, marker_ids
from sheetkit.gempacked.rules.box import Box, Piece
from sheetkit.messages import Option, Phrasebook

if TYPE_CHECKING:
    from sheetkit.gempacked.art.rulebook import Example


BAR_MM = 100
_REACH_MM = 10
# The scales lie this far from the middle, where each crosses one line of the front.
_ARM_MM = 25
_SPOT = Rect.around(30, 30, 14)
_LEFT_MM = 45


def draw_calibration(pen: CardPen, side: Side, press: Press, phrasebook: Phrasebook) -> None:
    x, y = (length / 2 for length in press.page_mm)
    room_mm = press.page_mm[0] - 2 * _LEFT_MM
    title = pen.say("Calibration: the front") if side is Side.FRONT else pen.say("Calibration: the back")
    pen.text(title, x, 30, 7, TEXT, Font.DISPLAY, Align.CENTRE, room_mm)
    if side is Side.FRONT:
        steps: tuple[str, ...] = (
            pen.say("Print both pages on one leaf, at actual size, flipped on the long edge.")
            if press.duplex is Duplex.LONG
            else pen.say("Print both pages on one leaf, at actual size, flipped on the short edge."),
            pen.say(
                "Measure the bar. If it is not {length} mm long, turn off Fit to page and print again.",
                length=BAR_MM,
            ),
            pen.say("Then turn the leaf over."),
        )
        pen.draw(circle(*_SPOT.centre, 5), BLACK)
        pen.draw(line((x - 45, y), (x + 45, y)) + line((x, y - 45), (x, y + 45)), stroke=BLACK, width_mm=0.4)
    else:
        right, down = press.back_offset_mm
        own = f"{right:g},{down:g}"
        so_far = pen.say("Add this page's own offset, {offset}.", offset=own)
        duplex, offset = (phrasebook.say(Option(name)) for name in ("duplex", "back-offset"))
        steps = (
            pen.say(
                "Hold this side towards you, against a light. The spot must show inside the ring. If it "
                "does not, the printer flips on the other edge: change {option} or the printer's setting.",
                option=duplex,
            ),
            pen.say("Read where the cross behind cuts the two scales.")
            + f" {so_far}" * bool(right or down)
            + " "
            + pen.say("Print the cards with {option} X,Y.", option=offset),
        )
        pen.draw(circle(*behind(Place(_SPOT, 0), press).box.centre, 8), stroke=BLACK, width_mm=0.4)
        _draw_scales(pen, x + right, y + down)
    pen.prose(steps, Rect(_LEFT_MM, 48, room_mm, 42), 3.8)
    _draw_bar(pen, x - BAR_MM / 2, y + (65 if side is Side.FRONT else 85))


def _draw_bar(pen: CardPen, x: float, y: float) -> None:
    pen.draw(rectangle(Rect(x, y, BAR_MM, 2)), BLACK)
    for step in range(0, BAR_MM + 1, 10):
        pen.text(str(step), x + step, y + 7.5, 3, TEXT, Font.PLAIN, Align.CENTRE)
    ticks = (line((x + step, y + 2), (x + step, y + (3.5 if step % 10 else 5))) for step in range(1, BAR_MM))
    pen.draw(merged(ticks), stroke=BLACK, width_mm=0.12)
    pen.text(f"{BAR_MM} mm", x + BAR_MM / 2, y - 4, 4, TEXT, Font.BOLD, Align.CENTRE)


def _draw_scales(pen: CardPen, x: float, y: float) -> None:
    pen.draw(line((x - 8, y), (x + 8, y)) + line((x, y - 8), (x, y + 8)), stroke=RULE, width_mm=0.15)
    top, left = y - _ARM_MM, x - _ARM_MM
    for step in range(-_REACH_MM, _REACH_MM + 1):
        length = 2 if step % 5 else 4
        ticks = line((x + step, top), (x + step, top - length)) + line(
            (left, y + step), (left - length, y + step)
        )
        pen.draw(ticks, stroke=BLACK, width_mm=0.15)
        if not step % 5:
            label = f"{step:+}" if step else "0"
            pen.text(label, x + step, top - 6, 2.4, TEXT, Font.PLAIN, Align.CENTRE)
            pen.text(label, left - 5, y + step, 2.4, TEXT, Font.PLAIN, Align.RIGHT)
    pen.text("X", x + _REACH_MM + 4, top - 2, 4.5)
    pen.text("Y", left - 3.5, y + _REACH_MM + 5, 4.5)


_CAPTIONS = {"cards": words("cards"), "tokens": words("tokens")}
_SIDES = {Sides.FRONTS: words("fronts"), Sides.BACKS: words("backs")}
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


@dataclass(frozen=True)
class RulesPage:
    example: "Example"
    number: int


Page = PiecePage | CalibrationPage | AidPage | RulesPage


def piece_pages(box: Box, press: Press, edition: Edition = STANDARD) -> Iterator[PiecePage]:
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
                caption = f"{edition.say(_CAPTIONS[what])} {leaf}/{len(starts)}, {edition.say(name)}"
                yield PiecePage(placed, grid.bleed_mm, caption, grid.keeps_margin)


def aid_pages(count: int, press: Press) -> list[AidPage]:
    """Among the backs alone, an aid's is blank, so that those pair up with the fronts page for page."""
    if _duplex_hint(press) == "Simplex":
        return [AidPage(blank=press.sides is Sides.BACKS)] * count
    return ([AidPage(), AidPage(blank=True)] * count)[:-1]


def rules_pages(box: Box, count: int, press: Press) -> list[Page]:
    from sheetkit.gempacked.art.rulebook import PAGES, example_with

    example = example_with(box)
    pages: list[Page] = [RulesPage(example, index + 1) for index in range(len(PAGES))]
    blank = [AidPage(blank=True)] * (_duplex_hint(press) != "Simplex") * (len(PAGES) % 2)
    return (pages + blank) * (count - 1) + pages


def leaves_of(pages: Sequence[Page], press: Press) -> int:
    return len(pages) if _duplex_hint(press) == "Simplex" else ceil(len(pages) / 2)


def write_pages(
    pages: Sequence[Page],
    box: Box,
    press: Press,
    title: str,
    kit: str,
    seed: str,
    out: BinaryIO,
    drawn: Callable[[int], None] = lambda count: None,
    edition: Edition = STANDARD,
) -> None:
    pdf = Pdf(f"{title}, kit {kit}", _duplex_hint(press), f"Seed: {seed}")
    theme, plain = CardTheme(box.look, press.ink, press.has_markers), CardTheme(box.look, press.ink, False)
    corner = [(page - size) / 2 for page, size in zip(press.page_mm, SIZE_MM, strict=True)]
    for count, page in enumerate(pages, 1):
        with pdf.page(
            press.page_mm, press.ink, plain if isinstance(page, RulesPage) else theme, edition
        ) as pen:
            if isinstance(page, PiecePage):
                _draw_pieces(pen, page, press, kit)
            elif isinstance(page, CalibrationPage):
                draw_calibration(pen, page.side, press, page.phrasebook)
            elif isinstance(page, RulesPage):
                from sheetkit.gempacked.art.rulebook import draw_rulebook_page

                with pen.at(*corner):
                    pen.stamp(
                        ("rules", page.number),
                        partial(draw_rulebook_page, pen, title, page.example, page.number),
                    )
            elif not page.blank:
                with pen.at(*corner):
                    pen.stamp("aid", partial(draw_aid, pen, title))
        drawn(count)
    out.write(pdf.to_bytes())


def _printed_sides(
    fronts: tuple[Placed, ...], backs: tuple[Placed, ...], press: Press
) -> list[tuple[str, tuple[Placed, ...]]]:
    if press.duplex is Duplex.FOLD:
        return [(words("fold and glue before cutting"), fronts + backs)]
    both = {Sides.FRONTS: fronts, Sides.BACKS: backs}
    return [(_SIDES[name], placed) for name, placed in both.items() if press.sides in (name, Sides.BOTH)]


def _duplex_hint(press: Press) -> DuplexHint:
    if press.sides is not Sides.BOTH or press.duplex is Duplex.FOLD:
        return "Simplex"
    return "DuplexFlipLongEdge" if press.duplex is Duplex.LONG else "DuplexFlipShortEdge"


def _draw_pieces(pen: PdfPen[CardTheme], page: PiecePage, press: Press, kit: str) -> None:
    boxes = [one.place.box for one in page.placed]
    described = formats.Manifest(kit, press.paper, press.ink, [_described(one, press) for one in page.placed])
    # First on the page, where `inspect` looks for it.
    with pen.tagged(formats.KEY, described.to_text()):
        marks = merged(line(*ends) for ends in crop_marks(boxes, page.bleed_mm, press.page_mm))
        pen.draw(marks, stroke=BLACK, width_mm=_MARK_WIDTH_MM)
    if press.duplex is Duplex.FOLD:
        _draw_fold(pen, press)
    _draw_caption(pen, f"{kit}: {page.caption}", min(boxes), page.bleed_mm)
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


def _described(one: Placed, press: Press) -> formats.PieceInfo:
    piece, face = one.piece, face_of(one.piece, one.side)
    markers = marker_ids(face) if face and press.has_markers else ()
    return formats.PieceInfo(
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
