"""Pages into one PDF."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage
from sheetkit.printing.aid import draw_aid
from sheetkit.printing.dig_sheet import draw_dig_sheet
from sheetkit.printing.fonts import Font, loaded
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
    # The default first font is Helvetica, which would be named in the file but not embedded.
    font = loaded(Font.PLAIN).fontName
    canvas = Canvas(out, invariant=True, pageCompression=True, initialFontName=font)  # type: ignore[arg-type]
    canvas.setTitle(title.encode(errors="replace").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("sheetkit")
    canvas.setViewerPreference("Duplex", "Simplex")
    canvas.setViewerPreference("PrintScaling", "None")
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
    with _binary_streams():
        canvas.save()


@contextmanager
def _binary_streams() -> Iterator[None]:
    """ASCII85 is slow and a quarter larger, and reportlab has only a global switch for it."""
    before, rl_config.useA85 = rl_config.useA85, 0
    try:
        yield
    finally:
        rl_config.useA85 = before
