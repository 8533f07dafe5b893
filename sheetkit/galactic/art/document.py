"""Pages into one PDF, or one page as pixels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from sheetkit.documents.layout import STANDARD_PALETTE, Palette
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.drawing.paths import QUIET_TEXT, line, merged
from sheetkit.drawing.pdf import Pdf, PdfPen
from sheetkit.drawing.pdfium import render_pdf
from sheetkit.drawing.pen import STANDARD, Edition
from sheetkit.galactic.art.aid import draw_aid
from sheetkit.galactic.art.dig_sheet import draw_dig_sheet
from sheetkit.galactic.art.roll_sheet import draw_roll_sheet
from sheetkit.galactic.art.theme import SheetPen, SheetTheme, theme_of
from sheetkit.galactic.formats import pages as manifest
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import (
    KEY,
    UNKNOWN,
    DigPage,
    Origin,
    RollPage,
    SheetInfo,
    halves_of,
    leaf_size_mm,
)
from sheetkit.galactic.rules.mine import NO_NAMES, Names
from sheetkit.galactic.rules.sheet import Sheet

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
        with pdf.page(
            size_mm, page.ink, theme_of(page.ink, first.palette, _names_of(first)), first.edition
        ) as pen:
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
            with pen.tagged(KEY, _described(printed)):
                parts = printed.page.reprint(), printed.origin, printed.has_uranium
                pen.stamp(parts, lambda: draw_roll_sheet(pen, *parts))
        case DigPrint():
            with pen.tagged(KEY, _described(printed)):
                _draw_dig_sheet(pen, printed)
        case TwoUpPrint(sheets):
            width, height = leaf_size_mm(paper := sheets[0].page.paper)
            with pen.tagged(KEY, _described(*sheets)):
                dashes = (line((x, height / 2), (x + 2, height / 2)) for x in range(7, int(width) - 8, 4))
                pen.draw(merged(dashes), stroke=QUIET_TEXT, width_mm=0.2)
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


def _described(*prints: DigPrint | RollPrint) -> str:
    return manifest.to_text(
        [
            SheetInfo(
                to_text(each.page.reprint()),
                (isinstance(each, DigPrint) and each.player) or None,
                each.origin.seed,
                each.page.sheet.names if isinstance(each, DigPrint) else NO_NAMES,
            )
            for each in prints
        ]
    )


def render_page(page: Printable, px_per_mm: float) -> NDArray[np.uint8]:
    """RGB. The paper fills the picture, whose sides are rounded up to whole pixels."""
    pdf = BytesIO()
    write_pdf([page], pdf)
    return render_pdf(pdf.getvalue(), px_per_mm)
