"""What art is drawn with, in millimetres from the top left, whether it ends up as PDF or as SVG."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from enum import Enum
from typing import Protocol, TypeVar

from sheetkit.paper.pages import Ink
from sheetkit.printing.drawing import fonts
from sheetkit.printing.drawing.colours import TEXT, Rgb
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import Path, Point

# A game's colours and pictures. A pen only carries them to the art.
Theme = TypeVar("Theme")


class Align(Enum):
    """The share of a text's width that lies left of its place."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Pen(Protocol[Theme]):
    ink: Ink
    theme: Theme

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None: ...

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        """Text as it is, from the start of its baseline."""

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        """Draws art that a file may store once. The key holds all that it depends on, save ink and theme."""

    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> AbstractContextManager[None]:
        """Moves the origin, then scales and turns clockwise."""

    def inside(self, path: Path) -> AbstractContextManager[None]: ...

    @contextmanager
    def outlined(self, path: Path, fill: Rgb, stroke: Rgb, width_mm: float) -> Iterator[None]:
        """A shape, with all that is drawn meanwhile inside it and under its edge."""
        self.draw(path, fill)
        with self.inside(path):
            yield
        self.draw(path, stroke=stroke, width_mm=width_mm)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size_mm: float,
        colour: Rgb = TEXT,
        font: Font = Font.BOLD,
        align: Align = Align.LEFT,
        room_mm: float = math.inf,
    ) -> float:
        """Writes one line with the middle of its capitals at `y`, and gives its width."""
        text, size_mm = fonts.fitted(fonts.printable(text), font, size_mm, room_mm)
        width = fonts.width_of(text, font, size_mm)
        if text:
            start = x - width * align.value, y + size_mm * fonts.CAP_HEIGHT / 2
            self.write(text, start, size_mm, colour, font)
        return width

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        size_mm: float,
        room_mm: float,
        colour: Rgb = TEXT,
        align: Align = Align.LEFT,
    ) -> float:
        """Gives the `y` of the line that would come next."""
        for line in fonts.wrapped(text, Font.PLAIN, size_mm, room_mm):
            self.text(line, x, y, size_mm, colour, Font.PLAIN, align)
            y += 1.22 * size_mm
        return y
