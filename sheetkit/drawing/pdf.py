"""A PDF and the pen for its pages. The same drawing gives the same bytes."""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache, partial
from io import BytesIO
from typing import Any, Literal

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from sheetkit.documents.layouts import Picture
from sheetkit.drawing.fonts import Font, loaded
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import TEXT, Path, Point, Rgb, number, numbers
from sheetkit.drawing.pen import STANDARD, Edition, Pen, Theme

DuplexHint = Literal["Simplex", "DuplexFlipLongEdge", "DuplexFlipShortEdge"]

# A form is clipped to its box, and this one holds any page.
_FORM_BOX = (-300, -300, 300, 300)
# Saving also reads each font from one open file, which all documents share.
_SAVING = threading.Lock()
# The first that has the viewer preference for duplex.
_VERSION = (1, 7)
_ROUND_ENDS = "1 J 1 j"
_OPERATORS = {"M": "m", "L": "l", "C": "c", "S": "v", "Z": "h", "R": "re"}


class Pdf:
    def __init__(self, title: str = "", duplex: DuplexHint = "Simplex", subject: str = "") -> None:
        # The default first font is Helvetica, which would be named in the file but not embedded.
        font = loaded(Font.PLAIN).fontName
        self._file = BytesIO()
        canvas = Canvas(
            self._file,
            invariant=True,
            pageCompression=True,
            initialFontName=font,  # type: ignore[arg-type]
            pdfVersion=_VERSION,
        )
        canvas.setTitle(title.encode(errors="replace").decode())
        canvas.setAuthor("")
        canvas.setSubject(subject.encode(errors="replace").decode())
        canvas.setCreator("sheetkit")
        canvas.setViewerPreference("Duplex", duplex)
        canvas.setViewerPreference("PrintScaling", "None")
        self.canvas = canvas
        # The names of the art that is stored, by its key and its pen's ink, theme and edition.
        self.forms: dict[Hashable, str] = {}

    @contextmanager
    def page(
        self, size_mm: tuple[float, float], ink: Ink, theme: Theme, edition: Edition = STANDARD
    ) -> Iterator["PdfPen[Theme]"]:
        width, height = size_mm
        self.canvas.setPageSize((width * mm, height * mm))
        self.canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        yield PdfPen(self, ink, theme, edition)
        self.canvas.showPage()

    def to_bytes(self) -> bytes:
        with _without_ascii85():
            self.canvas.save()
        return self._file.getvalue()


@contextmanager
def _without_ascii85() -> Iterator[None]:
    """It is slow and a quarter larger, and reportlab has only a global switch for it."""
    with _SAVING:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before


class PdfPen(Pen[Theme]):
    def __init__(self, pdf: Pdf, ink: Ink, theme: Theme, edition: Edition) -> None:
        self._canvas, self._forms = pdf.canvas, pdf.forms
        self.ink, self.theme, self.edition = ink, theme, edition

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None:
        if not path:
            return
        style = _colour(fill, self.ink, "g", "rg") if fill else ""
        if stroke:
            # A laser keeps a fine black line, so the outlines of pictures can be thinner.
            width_mm *= 0.55 if self.ink is Ink.TONER and stroke == TEXT else 1
            style += f"{_colour(stroke, self.ink, 'G', 'RG')}{numbers(width_mm)} w {_ROUND_ENDS} "
        paint = "B" if fill and stroke else "f" if fill else "S"
        self._canvas.addLiteral(style + _operations(path) + paint)

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        x, y = start
        for run in self.edition.fonts.runs(text):
            if run.face:
                # It is drawn as outlines, so the text itself is given for whoever copies or searches.
                actual = run.text.encode("utf-16-be").hex()
                with self._between(f"/Span <</ActualText <feff{actual}>>> BDC", "EMC"):
                    self._write(" ", (x, y), size_mm, colour, font)
                with self.at(x, y, size_mm):
                    self.draw(run.face.outline_of(run.text, run.is_backward)[0], colour)
            else:
                self._write(run.text, (x, y), size_mm, colour, font)
            x += size_mm * run.width(font)

    def _write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        words = self._canvas.beginText()
        words.setFont(loaded(font).fontName, size_mm)
        words.setTextTransform(1, 0, 0, -1, *start)
        words.textOut(text)
        self._canvas.addLiteral(_colour(colour, self.ink, "g", "rg"))
        self._canvas.drawText(words)

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        self._canvas.doForm(self._form(key, art))

    def picture(self, picture: Picture, box: Rect, opacity: float = 1, covering: bool = False) -> None:
        width, height = picture.image.size
        scale = (max if covering else min)(box.width / width, box.height / height)
        place = Rect.around(*box.centre, width * scale, height * scale)
        name = self._form(picture, lambda: self._embed(picture))
        if opacity < 1:
            # reportlab leaves a form's transparency out of its resources.
            resources: Any = pdfdoc.PDFResourceDictionary()
            inner = pdfdoc.xObjectName(name)
            resources.ExtGState = {"Pale": pdfdoc.PDFDictionary({"ca": opacity})}
            resources.XObject = {inner: pdfdoc.PDFObjectReference(inner)}
            resources.basicFonts()
            draw_pale = partial(self._canvas.addLiteral, f"/Pale gs /{inner} Do")
            name = self._form((picture, opacity), draw_pale, resources)
        with self._between(f"q {numbers(place.width, 0, 0, -place.height, place.x, place.bottom)} cm", "Q"):
            self._canvas.doForm(name)

    def _embed(self, picture: Picture) -> None:
        image, file = picture.image, BytesIO()
        if image.mode == "RGBA":
            image = image.convert("LA").convert("RGBA") if self.ink.is_grey else image
            image.save(file, "PNG", compress_level=0)
        else:
            image.convert("L" if self.ink.is_grey else "RGB").save(file, "JPEG", quality=90, subsampling=0)
        with _without_ascii85():
            self._canvas.drawImage(ImageReader(BytesIO(file.getvalue())), 0, 0, 1, 1, mask="auto")

    def _form(self, key: Hashable, art: Callable[[], None], resources: object = None) -> str:
        key = key, self.ink, self.theme, self.edition
        if key not in self._forms:
            self._forms[key] = f"{len(self._forms):x}"
            self._canvas.beginForm(self._forms[key], *_FORM_BOX)
            art()
            self._canvas.endForm(Resources=resources)
        return self._forms[key]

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
    if ink.is_grey or min(colour) == max(colour):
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
