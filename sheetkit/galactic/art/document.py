"""Pages into one PDF, with the pages that only a book of puzzles has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby, product
from math import ceil, sqrt
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from sheetkit.documents.layouts import STANDARD_PALETTE, Palette
from sheetkit.drawing import paths
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Paper, Rect
from sheetkit.drawing.paths import Rgb
from sheetkit.drawing.pdf import Pdf, PdfPen
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.drawing.pen import STANDARD, Align, Edition
from sheetkit.galactic.art.aid import GAP_MM, draw_aid, draw_page, draw_panel, paragraph
from sheetkit.galactic.art.dig_sheet import draw_dig_sheet, draw_ground
from sheetkit.galactic.art.parts import draw_card, draw_die
from sheetkit.galactic.art.roll_sheet import draw_roll_sheet
from sheetkit.galactic.art.theme import SheetPen, SheetTheme, draw_icon, name_of, signed, tell, theme_of, tint
from sheetkit.galactic.formats import pages as manifest
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import KEY, UNKNOWN, DigPage, Origin, RollPage, halves_of, leaf_size_mm
from sheetkit.galactic.rules.mines import NO_NAMES, Cell, Element, Names
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.play import Game, Power
from sheetkit.galactic.rules.sheets import Sheet

_ROUND_COLOURS = "ff6b6b ffa53d ffe14d 9be05a 3fd6b0 5cc8ff 8f9bff d18cff ff8fcb"


def draw_solutions(pen: SheetPen, puzzles: Sequence[tuple[DigPage, Game]]) -> None:
    """Up to four."""
    room = draw_page(pen, puzzles[0][0].paper, pen.say("SOLUTIONS"))
    draw_card(pen, strip := Rect(room.x, room.y - 1.5, room.width, 7))
    pen.prose(paragraph(pen, "solutions"), strip.grown(-0.5), 3.2, align=Align.CENTRE, centred=True)
    across = min(2, len(puzzles))
    width, height = (room.width + GAP_MM) / across, (room.height - 7 + GAP_MM) / across
    for index, (page, game) in enumerate(puzzles):
        x, y = room.x + index % across * width, room.y + 7 + index // across * height
        box = draw_panel(pen, Rect(x, y, width - GAP_MM, height - GAP_MM))
        with pen.at(box.x, box.y, 2 / across):
            _draw_solution(pen, page, game, Rect(0, 0, box.width * across / 2, box.height * across / 2))


def _draw_solution(pen: SheetPen, page: DigPage, game: Game, room: Rect) -> None:
    mine, left = game.sheet.mine, room.right - 50
    size = min((left - 3) / mine.columns, (room.height - 6) / mine.rows)
    with pen.at((left - 3 - size * mine.columns) / 2, (room.height - 6 - size * mine.rows) / 2, size / 10):
        _draw_digs(pen, game)
    title = pen.say("Puzzle {number}", number=page.number)
    pen.text(title, left, 2, 5, paths.HEADING, Font.DISPLAY, room_mm=26)
    points = pen.say("{points} points", points=signed(game.score().total))
    pen.text(points, room.right, 2, 4, align=Align.RIGHT, room_mm=22)
    pitch = min(9, (room.height - 12) / game.sheet.rounds)
    for round, own in groupby(game.steps, lambda step: step.round):
        steps, y = list(own), 6 + (round - 0.5) * pitch
        tile = paths.rounded(Rect.around(left + 2.4, y, 4.8), 1.2)
        pen.draw(tile, _colour_of(pen, round), paths.QUIET_TEXT, 0.2)
        pen.text(str(round), left + 2.4, y, 3.4, align=Align.CENTRE)
        if Power.ANY_PATTERN in steps[0].uranium:
            draw_icon(pen, Element.URANIUM, left + 8.4, y, 4.8)
        elif isinstance(die := steps[0].source, Die):
            draw_die(pen, die, game.rolls[round - 1].of(die), Rect.around(left + 8.4, y, 4.6))
        found = [element for step in steps for element in step.collected]
        lines = ceil(sqrt(len(found) / 12))
        for index, element in enumerate(found):
            down, across = divmod(index, a_line := ceil(len(found) / lines))
            wide = min(4.4, 38 / a_line, 0.9 * pitch / lines)
            x, below = left + 12.5 + (across + 0.5) * wide, (down + 0.5 - lines / 2) * wide
            draw_icon(pen, element, x, y + below, 0.95 * wide)
    pen.prose(" · ".join(_choices(pen, game)), Rect(0, room.bottom - 5, room.width, 6.5), 2.8, centred=True)


def _choices(pen: SheetPen, game: Game) -> list[str]:
    """What the marks do not show."""
    spent = ", ".join(str(step.round) for step in game.steps for _ in step.uranium)
    pearl, bought = (each and name_of(pen, each) for each in (game.pearl_choice, game.gold_purchase))
    told = (
        game.getterite and f"{name_of(pen, Element.GETTERITE)} {' '.join(map(str, game.getterite))}",
        pearl and f"{name_of(pen, Element.SPACE_PEARL)} × {pearl}",
        bought and pen.say("Gift: {element}", element=bought),
        spent and tell(pen, "{uranium} spent in round: {rounds}", rounds=spent),
    )
    return [text for text in told if text]


def _colour_of(pen: SheetPen, round: int) -> Rgb:
    return tint(pen, Rgb.of(_ROUND_COLOURS.split()[round - 1]), 0.45)


def _draw_digs(pen: SheetPen, game: Game) -> None:
    mine = game.sheet.mine
    boxes = {cell: Rect(10 * cell.column, 10 * cell.row, 10, 10) for cell in sorted(mine.cells)}
    pen.draw(paths.merged(map(paths.rectangle, boxes.values())), paths.WHITE, paths.RULE, 0.25)
    for cell in sorted(boxes.keys() - {cell for step in game.steps for cell in step.cells}):
        draw_ground(pen, mine, cell, boxes[cell])
    for step in game.steps:
        # Blocks of up to 2 x 2 cells overlap to make one shape, with a gap to its neighbours.
        piece = paths.merged(
            paths.rounded(boxes[cell]._replace(width=10 + 10 * right, height=10 + 10 * down).grown(-0.8), 1.6)
            for cell, down, right in product(step.cells, (0, 1), (0, 1))
            if all(Cell(cell.row + r, cell.column + c) in step.cells for r in (0, down) for c in (0, right))
        )
        pen.draw(piece, stroke=paths.TEXT, width_mm=0.7)
        pen.draw(piece, _colour_of(pen, step.round))
        for x, y in (boxes[cell].centre for cell in step.cells):
            is_bonus = isinstance(step.source, Element)
            pen.text(step.mark, x - is_bonus, y, 5.4, align=Align.CENTRE)
            pen.text(str(step.round) * is_bonus, x + 1.1, y + 2, 3.6)


Art = Callable[[SheetPen], None]


@dataclass(frozen=True)
class DigPrint:
    """A Dig Sheet with the words that its code does not hold."""

    page: DigPage
    title: str
    player: str = ""
    description: str = ""
    palette: Palette = STANDARD_PALETTE
    origin: Origin = UNKNOWN
    edition: Edition = STANDARD


@dataclass(frozen=True)
class TwoUpPrint:
    # The last leaf may have one alone.
    sheets: tuple[DigPrint, ...]


@dataclass(frozen=True)
class RollPrint:
    """A Roll Sheet in a layout's colours."""

    page: RollPage
    palette: Palette = STANDARD_PALETTE
    origin: Origin = UNKNOWN
    edition: Edition = STANDARD
    has_uranium: bool = True
    names: Names = NO_NAMES


@dataclass(frozen=True)
class AidPrint:
    """The rules aid, for the tracks of this sheet."""

    sheet: Sheet
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    palette: Palette = STANDARD_PALETTE
    edition: Edition = STANDARD


@dataclass(frozen=True)
class BookPrint:
    """A page of the rulebook or of a book of puzzles, in the paper, ink and names of this Dig Sheet."""

    page: DigPage
    art: Art
    palette: Palette = STANDARD_PALETTE
    edition: Edition = STANDARD


Printable = DigPrint | TwoUpPrint | RollPrint | RollPage | AidPrint | BookPrint


def write_pdf(pages: Iterable[Printable], out: BinaryIO, title: str = "", subject: str = "") -> None:
    """The same pages give the same bytes. Nothing is written until the last page is drawn."""
    pdf = Pdf(title, subject=subject)
    for each in pages:
        printed = RollPrint(each) if isinstance(each, RollPage) else each
        first = printed.sheets[0] if isinstance(printed, TwoUpPrint) else printed
        page = first if isinstance(first, AidPrint) else first.page
        size_mm = leaf_size_mm(page.paper) if isinstance(printed, TwoUpPrint) else page.paper.size_mm
        theme = theme_of(page.ink, first.palette, _names_of(first))
        with pdf.page(size_mm, page.ink, theme, first.edition) as pen:
            _draw(pen, printed)
    out.write(pdf.to_bytes())


def _names_of(printed: DigPrint | RollPrint | AidPrint | BookPrint) -> Names:
    if isinstance(printed, RollPrint):
        return printed.names
    return (printed if isinstance(printed, AidPrint) else printed.page).sheet.names


def _draw(pen: PdfPen[SheetTheme], printed: Printable) -> None:
    match printed:
        case AidPrint():
            draw_aid(pen, printed.sheet, printed.paper)
        case BookPrint():
            pen.stamp(printed.art, lambda: printed.art(pen))
        case RollPrint():
            with pen.tagged(KEY, manifest.to_text([_described(printed)])):
                parts = printed.page.reprint(), printed.origin, printed.has_uranium
                pen.stamp(parts, lambda: draw_roll_sheet(pen, *parts))
        case DigPrint():
            with pen.tagged(KEY, manifest.to_text([_described(printed)])):
                _draw_dig_sheet(pen, printed)
        case TwoUpPrint(sheets):
            width, height = leaf_size_mm(paper := sheets[0].page.paper)
            dashes = (paths.line((x, height / 2), (x + 2, height / 2)) for x in range(7, int(width) - 8, 4))
            with pen.tagged(KEY, manifest.to_text(list(map(_described, sheets)))):
                pen.draw(paths.merged(dashes), stroke=paths.QUIET_TEXT, width_mm=0.2)
            for sheet, half in zip(sheets, halves_of(paper), strict=False):
                with pen.at(*half):
                    _draw_dig_sheet(pen, sheet)


def _draw_dig_sheet(pen: PdfPen[SheetTheme], printed: DigPrint) -> None:
    page, title, description = printed.page.reprint(), printed.title, printed.description
    if page.medals:
        title = f"{pen.say('Puzzle {number}', number=page.number)}: {pen.edition.name(title)}"
        alone = pen.say("Play alone, with the printed dice and the Roll Sheet. Can you reach a medal?")
        description = f"{pen.edition.name(description)} {alone}"
    draw_dig_sheet(pen, page, title, printed.player, description, printed.origin)


def _described(printed: DigPrint | RollPrint) -> manifest.SheetInfo:
    code, seed = to_text(printed.page.reprint()), printed.origin.seed
    if isinstance(printed, RollPrint):
        return manifest.SheetInfo(code, None, seed)
    return manifest.SheetInfo(code, printed.player or None, seed, printed.page.sheet.names)


def render_page(page: Printable, px_per_mm: float) -> NDArray[np.uint8]:
    """RGB. The paper fills the picture, whose sides are rounded up to whole pixels."""
    pdf = BytesIO()
    write_pdf([page], pdf)
    return render_pdf(pdf.getvalue(), px_per_mm)
