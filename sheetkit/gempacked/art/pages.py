"""A box as the pages of one PDF, and the leaf that tests a printer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.leaves import INK_MARGIN_MM, Duplex, Place, Press, Sides, behind, crop_marks, grid_for
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import BLACK, QUIET_TEXT, RULE, TEXT, circle, line, merged, rectangle
from sheetkit.drawing.pdf import DuplexHint, PdfPen
from sheetkit.drawing.pen import Align, Edition, words
from sheetkit.gempacked.art.cards import draw_ground, draw_piece, face_of, size_of
from sheetkit.gempacked.art.rulebook import SIZE_MM, passages
from sheetkit.gempacked.art.theme import CardPen, CardTheme
from sheetkit.gempacked.formats import KEY, Manifest, PieceInfo, Side, marker_ids
from sheetkit.gempacked.rules.box import Box, Piece
from sheetkit.messages import Option, Phrasebook

_BAR_MM = 100
_REACH_MM = 10
# The scales lie this far from the middle, where each crosses one line of the front.
_ARM_MM = 25
_SPOT = Rect.around(30, 30, 14)
_LEFT_MM = 45
_CAPTIONS = {"cards": words("cards"), "tokens": words("tokens")}
_SIDES = {Sides.FRONTS: words("fronts"), Sides.BACKS: words("backs")}
_MARK_WIDTH_MM = 0.2
_CAPTION_MM = 2.4
_DASH_MM = 2


class Placed(NamedTuple):
    id: int
    piece: Piece
    side: Side
    place: Place


class Page(NamedTuple):
    # Blank by default, as behind a page that must have a leaf of its own.
    draw: Callable[[PdfPen[CardTheme]], None] = lambda pen: None
    placed: tuple[Placed, ...] = ()
    keeps_margin: bool = True


def piece_pages(box: Box, press: Press, kit: str, edition: Edition) -> Iterator[Page]:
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
            both = {Sides.FRONTS: fronts, Sides.BACKS: backs}
            printed = {_SIDES[side]: both[side] for side in both if press.sides in (side, Sides.BOTH)}
            if press.duplex is Duplex.FOLD:
                printed = {words("fold and glue before cutting"): fronts + backs}
            for name, placed in printed.items():
                caption = f"{edition.say(_CAPTIONS[what])} {leaf}/{len(starts)}, {edition.say(name)}"
                draw = partial(_draw_pieces, placed, press, grid.bleed_mm, kit, caption)
                yield Page(draw, placed, grid.keeps_margin)


def copies_of(arts: Sequence[Callable[[CardPen], None]], count: int, press: Press) -> list[Page]:
    """Of an aid or a rulebook. Each copy starts on a leaf of its own."""
    corner = [(page - size) / 2 for page, size in zip(press.page_mm, SIZE_MM, strict=True)]

    def draw(art: Callable[[CardPen], None], pen: CardPen) -> None:
        with pen.at(*corner):
            pen.stamp(art, partial(art, pen))

    pages = [Page(partial(draw, art)) for art in arts]
    return (pages + [Page()] * (len(pages) % press.pages_a_leaf)) * (count - 1) + pages


def duplex_hint(press: Press) -> DuplexHint:
    if press.pages_a_leaf == 1:
        return "Simplex"
    return "DuplexFlipLongEdge" if press.duplex is Duplex.LONG else "DuplexFlipShortEdge"


def _draw_pieces(
    placed: Sequence[Placed], press: Press, bleed_mm: float, kit: str, caption: str, pen: PdfPen[CardTheme]
) -> None:
    boxes = [one.place.box for one in placed]
    described = Manifest(kit, press.paper, press.ink, [_described(one, pen.theme) for one in placed])
    # First on the page, where `inspect` looks for it.
    with pen.tagged(KEY, described.to_text()):
        marks = merged(line(*ends) for ends in crop_marks(boxes, bleed_mm, press.page_mm))
        pen.draw(marks, stroke=BLACK, width_mm=_MARK_WIDTH_MM)
    if press.duplex is Duplex.FOLD:
        width, height = press.page_mm
        starts = range(round(INK_MARGIN_MM) + 1, int(height - INK_MARGIN_MM) - _DASH_MM, 2 * _DASH_MM)
        fold = merged(line((width / 2, y), (width / 2, y + _DASH_MM)) for y in starts)
        pen.draw(fold, stroke=QUIET_TEXT, width_mm=_MARK_WIDTH_MM)
    # The caption goes between two crop marks, where there is room for it.
    first = min(boxes)
    x, y = first.x + 5, first.y - bleed_mm - _CAPTION_MM
    if y - _CAPTION_MM / 2 >= INK_MARGIN_MM and first.width > 40:
        pen.text(f"{kit}: {caption}", x, y, _CAPTION_MM, QUIET_TEXT, Font.PLAIN, room_mm=first.width - 10)
    for box in boxes:
        draw_ground(pen, box.grown(bleed_mm))
    for one in placed:
        with pen.at(*one.place.box.centre, degrees=one.place.degrees):
            draw_piece(pen, one.piece, one.side)


def _described(one: Placed, theme: CardTheme) -> PieceInfo:
    piece, face = one.piece, face_of(one.piece, one.side, theme.look)
    markers = marker_ids(face) if face and theme.has_markers else ()
    place = one.place.box.rounded(), one.place.degrees
    return PieceInfo(one.id, piece.item, one.side, *place, piece.copy, piece.deck, piece.recipe, markers)


def draw_calibration(side: Side, press: Press, phrasebook: Phrasebook, pen: CardPen) -> None:
    x, y = (length / 2 for length in press.page_mm)
    room_mm = press.page_mm[0] - 2 * _LEFT_MM
    title = pen.say("Calibration: the front") if side is Side.FRONT else pen.say("Calibration: the back")
    pen.text(title, x, 30, 7, TEXT, Font.DISPLAY, Align.CENTRE, room_mm)
    if side is Side.FRONT:
        flip = "flip_long" if press.duplex is Duplex.LONG else "flip_short"
        steps = passages(pen, flip, "measuring", length=_BAR_MM)
        pen.draw(circle(*_SPOT.centre, 5), BLACK)
        pen.draw(line((x - 45, y), (x + 45, y)) + line((x, y - 45), (x, y + 45)), stroke=BLACK, width_mm=0.4)
    else:
        right, down = press.back_offset_mm
        duplex, offset = (phrasebook.say(Option(name)) for name in ("duplex", "back-offset"))
        reading = [pen.say("Read where the cross behind cuts the two scales.")]
        if right or down:
            own = f"{right:g},{down:g}"
            reading.append(pen.say("Add this page's own offset, {offset}.", offset=own))
        reading.append(pen.say("Print the cards with {option} X,Y.", option=offset))
        steps = [*passages(pen, "against_the_light", option=duplex), " ".join(reading)]
        pen.draw(circle(*behind(Place(_SPOT, 0), press).box.centre, 8), stroke=BLACK, width_mm=0.4)
        _draw_scales(pen, x + right, y + down)
    pen.prose(steps, Rect(_LEFT_MM, 48, room_mm, 42), 3.8)
    _draw_bar(pen, x - _BAR_MM / 2, y + (65 if side is Side.FRONT else 85))


def _draw_bar(pen: CardPen, x: float, y: float) -> None:
    pen.draw(rectangle(Rect(x, y, _BAR_MM, 2)), BLACK)
    for step in range(0, _BAR_MM + 1, 10):
        pen.text(str(step), x + step, y + 7.5, 3, TEXT, Font.PLAIN, Align.CENTRE)
    ticks = (line((x + step, y + 2), (x + step, y + (3.5 if step % 10 else 5))) for step in range(1, _BAR_MM))
    pen.draw(merged(ticks), stroke=BLACK, width_mm=0.12)
    pen.text(f"{_BAR_MM} mm", x + _BAR_MM / 2, y - 4, 4, TEXT, Font.BOLD, Align.CENTRE)


def _draw_scales(pen: CardPen, x: float, y: float) -> None:
    pen.draw(line((x - 8, y), (x + 8, y)) + line((x, y - 8), (x, y + 8)), stroke=RULE, width_mm=0.15)
    top, left = y - _ARM_MM, x - _ARM_MM
    for step in range(-_REACH_MM, _REACH_MM + 1):
        length = 2 if step % 5 else 4
        ticks = line((x + step, top), (x + step, top - length))
        ticks += line((left, y + step), (left - length, y + step))
        pen.draw(ticks, stroke=BLACK, width_mm=0.15)
        if not step % 5:
            label = f"{step:+}" if step else "0"
            pen.text(label, x + step, top - 6, 2.4, TEXT, Font.PLAIN, Align.CENTRE)
            pen.text(label, left - 5, y + step, 2.4, TEXT, Font.PLAIN, Align.RIGHT)
    pen.text("X", x + _REACH_MM + 4, top - 2, 4.5)
    pen.text("Y", left - 3.5, y + _REACH_MM + 5, 4.5)
