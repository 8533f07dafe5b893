"""A PDF and the pen for its pages. The same drawing gives the same bytes."""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from io import BytesIO
from typing import Literal

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sheetkit.paper.pages import Ink
from sheetkit.printing.drawing.colours import Rgb
from sheetkit.printing.drawing.fonts import Font, loaded
from sheetkit.printing.drawing.paths import Path, Point, number, numbers
from sheetkit.printing.drawing.pen import Pen, Theme

DuplexHint = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]

# A form is clipped to its box, and this one holds any page.
_FORM_BOX = (-300, -300, 300, 300)
# Saving also reads each font from one open file, which all documents share.
_SAVING = threading.Lock()
_ROUND_ENDS = "1 J 1 j"
_OPERATORS = {"M": "m", "L": "l", "C": "c", "S": "v", "Z": "h", "R": "re"}


class Pdf:
    def __init__(self, title: str = "", duplex: DuplexHint = "Simplex", subject: str = "") -> None:
        # The default first font is Helvetica, which would be named in the file but not embedded.
        font = loaded(Font.PLAIN).fontName
        self._file = BytesIO()
        canvas = Canvas(self._file, invariant=True, pageCompression=True, initialFontName=font)  # type: ignore[arg-type]
        canvas.setTitle(title.encode(errors="replace").decode())
        canvas.setAuthor("")
        canvas.setSubject(subject.encode(errors="replace").decode())
        canvas.setCreator("sheetkit")
        canvas.setViewerPreference("Duplex", duplex)
        canvas.setViewerPreference("PrintScaling", "None")
        self.canvas = canvas
        # The names of the art that is stored, by its key, ink and theme.
        self.forms: dict[Hashable, str] = {}

    @contextmanager
    def page(self, size_mm: tuple[float, float], ink: Ink, theme: Theme) -> Iterator["PdfPen[Theme]"]:
        width, height = size_mm
        self.canvas.setPageSize((width * mm, height * mm))
        self.canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        yield PdfPen(self, ink, theme)
        self.canvas.showPage()

    def to_bytes(self) -> bytes:
        # ASCII85 is slow and a quarter larger, and reportlab has only a global switch for it.
        with _SAVING:
            before, rl_config.useA85 = rl_config.useA85, 0
            try:
                self.canvas.save()
            finally:
                rl_config.useA85 = before
        return self._file.getvalue()


class PdfPen(Pen[Theme]):
    def __init__(self, pdf: Pdf, ink: Ink, theme: Theme) -> None:
        self._canvas, self._forms, self.ink, self.theme = pdf.canvas, pdf.forms, ink, theme

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None:
        if not path:
            return
        style = _colour(fill, self.ink, "g", "rg") if fill else ""
        if stroke:
            style += f"{_colour(stroke, self.ink, 'G', 'RG')}{numbers(width_mm)} w {_ROUND_ENDS} "
        self._canvas.addLiteral(
            style + _operations(path) + ("B" if fill and stroke else "f" if fill else "S")
        )

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        words = self._canvas.beginText()
        words.setFont(loaded(font).fontName, size_mm)
        words.setTextTransform(1, 0, 0, -1, *start)
        words.textOut(text)
        self._canvas.addLiteral(_colour(colour, self.ink, "g", "rg"))
        self._canvas.drawText(words)

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        key = key, self.ink, self.theme
        if key not in self._forms:
            self._forms[key] = f"{len(self._forms):x}"
            self._canvas.beginForm(self._forms[key], *_FORM_BOX)
            art()
            self._canvas.endForm()
        self._canvas.doForm(self._forms[key])

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> AbstractContextManager[None]:
        cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
        matrix = f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f}" if degrees else f"{scale:g} 0 0 {scale:g}"
        return self._between(f"q {matrix} {numbers(x, y)} cm", "Q")

    def inside(self, path: Path) -> AbstractContextManager[None]:
        return self._between(f"q {_operations(path)}W n", "Q")

    def tagged(self, key: str, value: str) -> AbstractContextManager[None]:
        """Marked content: a program can read the value back, and a viewer shows nothing of it."""
        return self._between(f"/sheetkit <</{key} <{value.encode().hex()}>>> BDC", "EMC")

    @contextmanager
    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._canvas.addLiteral(opening)
        yield
        self._canvas.addLiteral(closing)


@lru_cache(maxsize=1024)
def _colour(colour: Rgb, ink: Ink, grey_operator: str, rgb_operator: str) -> str:
    # A true grey prints with black ink alone, which keeps markers and outlines sharp.
    if ink is Ink.GREY or min(colour) == max(colour):
        return f"{numbers(colour.grey().red / 255)} {grey_operator} "
    return f"{numbers(*(channel / 255 for channel in colour))} {rgb_operator} "


# Cards draw the same rings and markers again and again.
@lru_cache(maxsize=64)
def _operations(path: Path) -> str:
    words: list[str] = []
    for command, values in path:
        words += map(number, values)
        words.append(_OPERATORS[command])
    return " ".join(words) + " "
