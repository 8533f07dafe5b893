"""Draws the printed art as SVG, so that the screen shows what is on the paper."""

from base64 import b64encode
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from html import escape
from io import BytesIO

from sheetkit.files.values import Picture
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import Rgb
from sheetkit.printing.drawing.edition import STANDARD
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import Path, Point, numbers
from sheetkit.printing.drawing.pen import Pen, Theme


class SvgPen(Pen[Theme]):
    def __init__(self, theme: Theme) -> None:
        self.ink, self.theme, self.edition = Ink.COLOUR, theme, STANDARD
        self._parts: list[str] = []

    def document(self, side: float) -> str:
        """A square around the origin."""
        box = numbers(-side / 2, -side / 2, side, side)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" '
            f'stroke-linecap="round" stroke-linejoin="round">{"".join(self._parts)}</svg>'
        )

    def draw(
        self, path: Path, fill: Rgb | None = None, stroke: Rgb | None = None, width_mm: float = 0.25
    ) -> None:
        self._parts.append(
            f'<path d="{_outline(path)}" fill="{css_colour(fill)}" stroke="{css_colour(stroke)}" '
            f'stroke-width="{width_mm:g}"/>'
        )

    def write(self, text: str, start: Point, size_mm: float, colour: Rgb, font: Font) -> None:
        style = f'font-family="{font}" font-size="{size_mm:g}" fill="{css_colour(colour)}"'
        self._parts.append(f'<text x="{start[0]:g}" y="{start[1]:g}" {style}>{escape(text)}</text>')

    def picture(self, picture: Picture, box: Rect, opacity: float = 1, covering: bool = False) -> None:
        picture.image.save(png := BytesIO(), "PNG")
        self._parts.append(
            f'<image x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" '
            f'opacity="{opacity:g}" '
            f'preserveAspectRatio="xMidYMid {"slice" if covering else "meet"}" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>'
        )

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        art()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        self._parts.append(f'<g transform="translate({x:g} {y:g}) scale({scale:g}) rotate({degrees:g})">')
        yield
        self._parts.append("</g>")

    @contextmanager
    def inside(self, path: Path) -> Iterator[None]:
        clip = f"c{len(self._parts)}"
        self._parts.append(
            f'<clipPath id="{clip}"><path d="{_outline(path)}"/></clipPath><g clip-path="url(#{clip})">'
        )
        yield
        self._parts.append("</g>")


def css_colour(colour: Rgb | None) -> str:
    return "none" if colour is None else "#" + bytes(map(round, colour)).hex()


def _outline(path: Path) -> str:
    return "".join(
        f"M{numbers(*values[:2])}h{numbers(values[2])}v{numbers(values[3])}h{numbers(-values[2])}Z"
        if command == "R"
        else command + numbers(*values)
        for command, values in path
    )
