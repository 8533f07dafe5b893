"""What art is drawn with, in millimetres from the top left, whether it ends up as PDF or as SVG."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from enum import Enum
from typing import NamedTuple, Protocol, TypeVar

from sheetkit.files.values import Picture
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import HEADING, TEXT, Rgb
from sheetkit.printing.drawing.edition import Edition
from sheetkit.printing.drawing.fonts import CAP_HEIGHT, Font
from sheetkit.printing.drawing.paths import Path, Point

# A game's colours and pictures. A pen only carries them to the art.
Theme = TypeVar("Theme")
# As shares of the text's size.
_LINE, _GAP, _HEADING = 1.22, 0.4, 1.35


class Align(Enum):
    """The share of a text's width that lies left of its place."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class Heading(NamedTuple):
    """Among the paragraphs of `prose`."""

    text: str


class Pen(Protocol[Theme]):
    ink: Ink
    theme: Theme
    edition: Edition

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None: ...

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        """Text as it is, from the start of its baseline."""

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        """Draws art that a file may store once. The key holds all that it depends on, but the pen."""

    def picture(self, picture: Picture, box: Rect, opacity: float = 1, covering: bool = False) -> None:
        """In the middle of the box: as large as fits, or `covering` it, to be clipped by the caller."""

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
        # A laser prints thin black type most sharply, and with least toner.
        font = Font.PLAIN if self.ink is Ink.TONER and font is Font.BOLD else font
        fonts = self.edition.fonts
        text, size_mm = fonts.fitted(fonts.printable(text), font, size_mm, room_mm)
        width = fonts.width_of(text, font, size_mm)
        if text:
            self.write(text, (x - width * align.value, y + size_mm * CAP_HEIGHT / 2), size_mm, colour, font)
        return width

    def say(self, text: str, **values: object) -> str:
        """In the edition's language."""
        return self.edition.say(text, **values)

    def prose(
        self,
        paragraphs: str | Sequence[str | Heading],
        box: Rect,
        size_mm: float,
        colour: Rgb = TEXT,
        align: Align = Align.LEFT,
        font: Font = Font.PLAIN,
        centred: bool = False,
    ) -> float:
        """As large as fits the box, up to `size_mm`. Gives the `y` at which it ends."""
        fonts, parts = self.edition.fonts, [paragraphs] if isinstance(paragraphs, str) else paragraphs
        while True:
            lines: list[tuple[str, float, float, bool]] = []
            y = 0.0
            for part in parts:
                is_heading = isinstance(part, Heading)
                size = size_mm * (_HEADING if is_heading else 1)
                y += _GAP * size * bool(lines) * (1 + is_heading)
                for line in (
                    [part.text] if isinstance(part, Heading) else fonts.wrapped(part, font, size, box.width)
                ):
                    lines.append((line, y + _LINE * size / 2, size, is_heading))
                    y += _LINE * size
            if y <= box.height:
                break
            size_mm *= 0.97
        x, top = box.x + box.width * align.value, box.y + centred * (box.height - y) / 2
        for line, down, size, is_heading in lines:
            style = (HEADING, Font.DISPLAY) if is_heading else (colour, font)
            self.text(line, x, top + down, size, *style, align, box.width)
        return top + y
