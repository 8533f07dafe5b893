"""Draws on a reportlab canvas in millimetres from the top left, in one ink."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import Enum

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sheetkit.files.values import STANDARD_PALETTE, Palette
from sheetkit.paper.pages import Ink, Paper
from sheetkit.printing.drawing import fonts
from sheetkit.printing.drawing.colours import TEXT, Colour
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import numbers
from sheetkit.printing.drawing.themes import theme_of

# A form is clipped to its box, and this one holds any page.
_FORM_BOX = (-300, -300, 300, 300)
_ROUND_ENDS = "1 J 1 j"


class Align(Enum):
    """The share of a text's width that lies left of its place."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Pen:
    """For one page. `forms` names the art that the document already holds, and is shared by its pages."""

    def __init__(
        self,
        canvas: Canvas,
        forms: dict[Hashable, str],
        paper: Paper | tuple[float, float],
        ink: Ink,
        palette: Palette = STANDARD_PALETTE,
    ) -> None:
        self._canvas, self._forms = canvas, forms
        self.ink, self.theme = ink, theme_of(ink, palette)
        self._look = ink, palette.sky, palette.rock, palette.accent
        width, height = paper.size_mm if isinstance(paper, Paper) else paper
        canvas.setPageSize((width * mm, height * mm))
        canvas.transform(mm, 0, 0, -mm, 0, height * mm)

    def draw(
        self, path: str, fill: Colour | None = None, stroke: Colour | None = None, width_mm: float = 0.25
    ) -> None:
        if not path:
            return
        style = self._colour(fill, "g", "rg") if fill else ""
        if stroke:
            style += f"{self._colour(stroke, 'G', 'RG')}{numbers(width_mm)} w {_ROUND_ENDS} "
        self._canvas.addLiteral(style + path + ("B" if fill and stroke else "f" if fill else "S"))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size_mm: float,
        colour: Colour = TEXT,
        font: Font = Font.BOLD,
        align: Align = Align.LEFT,
        room_mm: float = math.inf,
    ) -> float:
        """Writes one line with the middle of its capitals at `y`, and gives its width."""
        text, size_mm = fonts.fitted(fonts.printable(text), font, size_mm, room_mm)
        if not text:
            return 0
        width = fonts.width_of(text, font, size_mm)
        words = self._canvas.beginText()
        words.setFont(fonts.loaded(font).fontName, size_mm)
        words.setTextTransform(1, 0, 0, -1, x - width * align.value, y + size_mm * fonts.CAP_HEIGHT / 2)
        words.textOut(text)
        self._canvas.addLiteral(self._colour(colour, "g", "rg"))
        self._canvas.drawText(words)
        return width

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        size_mm: float,
        room_mm: float,
        colour: Colour = TEXT,
        align: Align = Align.LEFT,
    ) -> float:
        """Gives the `y` of the line that would come next."""
        for line in fonts.wrapped(text, Font.PLAIN, size_mm, room_mm):
            self.text(line, x, y, size_mm, colour, Font.PLAIN, align)
            y += 1.22 * size_mm
        return y

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        """Draws art that the file stores once. The key holds all that it depends on, save ink and theme."""
        name = self._forms.get((key, self._look))
        if name is None:
            name = self._forms[key, self._look] = f"{len(self._forms):x}"
            self._canvas.beginForm(name, *_FORM_BOX)
            art()
            self._canvas.endForm()
        self._canvas.doForm(name)

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        """Moves the origin, then scales and turns clockwise."""
        cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
        matrix = f"{cos:.6f} {sin:.6f} {-sin:.6f} {cos:.6f}" if degrees else f"{scale:g} 0 0 {scale:g}"
        with self._saved(f"{matrix} {numbers(x, y)} cm"):
            yield

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        with self._saved(f"{path}W n"):
            yield

    @contextmanager
    def tagged(self, tag: str, key: str, value: str) -> Iterator[None]:
        """Marked content: a program can read the value back, and a viewer shows nothing of it."""
        self._canvas.addLiteral(f"/{tag} <</{key} <{value.encode().hex()}>>> BDC")
        yield
        self._canvas.addLiteral("EMC")

    @contextmanager
    def _saved(self, change: str) -> Iterator[None]:
        self._canvas.addLiteral(f"q {change}")
        yield
        self._canvas.addLiteral("Q")

    def _colour(self, colour: Colour, grey_operator: str, rgb_operator: str) -> str:
        # A true grey prints with black ink alone, which keeps markers and outlines sharp.
        if self.ink is Ink.GREY or min(colour) == max(colour):
            return f"{numbers(colour.grey().red / 255)} {grey_operator} "
        return f"{numbers(*(channel / 255 for channel in colour))} {rgb_operator} "
