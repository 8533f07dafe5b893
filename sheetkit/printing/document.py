"""Pages into one PDF."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage
from sheetkit.printing.aid import draw_aid
from sheetkit.printing.canvas import new_canvas, save
from sheetkit.printing.dig_sheet import draw_dig_sheet
from sheetkit.printing.pen import Pen
from sheetkit.printing.roll_sheet import draw_roll_sheet


@dataclass(frozen=True)
class DigPrint:
    """A Dig Sheet with the words that its code does not hold."""

    page: DigPage
    title: str
    player: str = ""


@dataclass(frozen=True)
class AidPrint:
    """The rules aid, for the tracks of this sheet."""

    sheet: Sheet
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR


Printable = DigPrint | RollPage | AidPrint


def write_pdf(pages: Iterable[Printable], out: BinaryIO, title: str = "") -> None:
    """The same pages give the same bytes. Nothing is written until the last page is drawn."""
    canvas = new_canvas(out, title)
    forms: dict[Hashable, str] = {}
    for page in pages:
        if isinstance(page, DigPrint):
            pen = Pen(canvas, forms, page.page.paper, page.page.ink)
            draw_dig_sheet(pen, page.page, page.title, page.player)
        elif isinstance(page, RollPage):
            draw_roll_sheet(Pen(canvas, forms, page.paper, page.ink), page)
        else:
            draw_aid(Pen(canvas, forms, page.paper, page.ink), page.sheet, page.paper)
        canvas.showPage()
    save(canvas)
