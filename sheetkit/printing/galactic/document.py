"""Pages into one PDF."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

from sheetkit.files.values import STANDARD_PALETTE, Palette
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.code import to_text
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage
from sheetkit.printing.drawing.pdf import Pdf
from sheetkit.printing.galactic import manifest
from sheetkit.printing.galactic.aid import draw_aid
from sheetkit.printing.galactic.dig_sheet import draw_dig_sheet
from sheetkit.printing.galactic.manifest import UNKNOWN, Origin
from sheetkit.printing.galactic.roll_sheet import draw_roll_sheet
from sheetkit.printing.galactic.theme import theme_of


@dataclass(frozen=True)
class DigPrint:
    """A Dig Sheet with the words that its code does not hold."""

    page: DigPage
    title: str
    player: str = ""
    description: str = ""
    palette: Palette = STANDARD_PALETTE
    origin: Origin = UNKNOWN


@dataclass(frozen=True)
class RollPrint:
    """A Roll Sheet in a layout's colours."""

    page: RollPage
    palette: Palette = STANDARD_PALETTE
    origin: Origin = UNKNOWN


@dataclass(frozen=True)
class AidPrint:
    """The rules aid, for the tracks of this sheet."""

    sheet: Sheet
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    palette: Palette = STANDARD_PALETTE


Printable = DigPrint | RollPrint | RollPage | AidPrint


def write_pdf(pages: Iterable[Printable], out: BinaryIO, title: str = "", subject: str = "") -> None:
    """The same pages give the same bytes. Nothing is written until the last page is drawn."""
    pdf = Pdf(title, subject=subject)
    for each in pages:
        printed = RollPrint(each) if isinstance(each, RollPage) else each
        page = printed if isinstance(printed, AidPrint) else printed.page
        with pdf.page(page.paper.size_mm, page.ink, theme_of(page.ink, printed.palette)) as pen:
            if isinstance(printed, AidPrint):
                draw_aid(pen, printed.sheet, printed.paper)
                continue
            name = printed.player if isinstance(printed, DigPrint) else ""
            info = manifest.SheetInfo(to_text(printed.page), name or None, printed.origin.seed)
            with pen.tagged(manifest.KEY, manifest.to_text([info])):
                if isinstance(printed, DigPrint):
                    draw_dig_sheet(
                        pen, printed.page, printed.title, name, printed.description, printed.origin
                    )
                else:
                    draw_roll_sheet(pen, printed.page, printed.origin)
    out.write(pdf.to_bytes())
