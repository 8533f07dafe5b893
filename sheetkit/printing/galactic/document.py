"""Pages into one PDF."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from sheetkit.files.values import STANDARD_PALETTE, Palette
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage
from sheetkit.printing.drawing.canvas import new_canvas, save
from sheetkit.printing.drawing.pen import Pen
from sheetkit.printing.galactic.aid import draw_aid
from sheetkit.printing.galactic.dig_sheet import draw_dig_sheet
from sheetkit.printing.galactic.roll_sheet import draw_roll_sheet


@dataclass(frozen=True)
class DigPrint:
    """A Dig Sheet with the words that its code does not hold."""

    page: DigPage
    title: str
    player: str = ""
    description: str = ""
    palette: Palette = STANDARD_PALETTE


@dataclass(frozen=True)
class RollPrint:
    """A Roll Sheet in a layout's colours."""

    page: RollPage
    palette: Palette = STANDARD_PALETTE


@dataclass(frozen=True)
class AidPrint:
    """The rules aid, for the tracks of this sheet."""

    sheet: Sheet
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    palette: Palette = STANDARD_PALETTE


Printable = DigPrint | RollPrint | RollPage | AidPrint


def write_pdf(pages: Iterable[Printable], out: BinaryIO, title: str = "") -> None:
    """The same pages give the same bytes. Nothing is written until the last page is drawn."""
    canvas = new_canvas(out, title)
    forms: dict[Hashable, str] = {}
    for page in pages:
        if isinstance(page, RollPage):
            page = RollPrint(page)
        if isinstance(page, AidPrint):
            draw_aid(Pen(canvas, forms, page.paper, page.ink, page.palette), page.sheet, page.paper)
        else:
            pen = Pen(canvas, forms, page.page.paper, page.page.ink, page.palette)
            if isinstance(page, DigPrint):
                draw_dig_sheet(pen, page.page, page.title, page.player, page.description)
            else:
                draw_roll_sheet(pen, page.page)
        canvas.showPage()
    save(canvas)
