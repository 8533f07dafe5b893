"""Begins and ends a PDF, so that the same drawing gives the same bytes."""

from typing import BinaryIO, Literal

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from sheetkit.printing.drawing.fonts import Font, loaded

DuplexHint = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]


def new_canvas(out: BinaryIO, title: str, duplex: DuplexHint = "Simplex") -> Canvas:
    # The default first font is Helvetica, which would be named in the file but not embedded.
    font = loaded(Font.PLAIN).fontName
    canvas = Canvas(out, invariant=True, pageCompression=True, initialFontName=font)  # type: ignore[arg-type]
    canvas.setTitle(title.encode(errors="replace").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("sheetkit")
    canvas.setViewerPreference("Duplex", duplex)
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def save(canvas: Canvas) -> None:
    # ASCII85 is slow and a quarter larger, and reportlab has only a global switch for it.
    before, rl_config.useA85 = rl_config.useA85, 0
    try:
        canvas.save()
    finally:
        rl_config.useA85 = before
