"""Draws the printed art as SVG, so that the screen shows what is on the paper."""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from sheetkit.paper.pages import Ink
from sheetkit.printing.drawing.colours import Colour
from sheetkit.printing.drawing.paths import numbers
from sheetkit.printing.drawing.pen import Pen
from sheetkit.printing.drawing.themes import theme_of

_OPERATION = re.compile(r"([-\d. ]*)(re|[mlch])")


class SvgPen(Pen):
    """Shapes only: it cannot write text."""

    def __init__(self) -> None:
        self.ink, self.theme = Ink.COLOUR, theme_of(Ink.COLOUR)
        self._parts: list[str] = []

    def picture(self, side: float) -> str:
        """A square around the origin."""
        box = numbers(-side / 2, -side / 2, side, side)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" '
            f'stroke-linecap="round" stroke-linejoin="round">{"".join(self._parts)}</svg>'
        )

    def draw(
        self, path: str, fill: Colour | None = None, stroke: Colour | None = None, width_mm: float = 0.25
    ) -> None:
        self._parts.append(
            f'<path d="{_outline(path)}" fill="{css_colour(fill)}" stroke="{css_colour(stroke)}" '
            f'stroke-width="{width_mm:g}"/>'
        )

    def stamp(self, key: Hashable, art: Callable[[], None]) -> None:
        art()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        self._parts.append(f'<g transform="translate({x:g} {y:g}) scale({scale:g}) rotate({degrees:g})">')
        yield
        self._parts.append("</g>")

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        clip = f"c{len(self._parts)}"
        self._parts.append(
            f'<clipPath id="{clip}"><path d="{_outline(path)}"/></clipPath><g clip-path="url(#{clip})">'
        )
        yield
        self._parts.append("</g>")


def css_colour(colour: Colour | None) -> str:
    return "none" if colour is None else "#" + bytes(map(round, colour)).hex()


def _outline(path: str) -> str:
    """PDF names an operation after its numbers, and SVG before."""
    steps = []
    for values, operation in _OPERATION.findall(path):
        if operation == "re":
            x, y, width, height = map(float, values.split())
            steps.append(f"M{x:g} {y:g}h{width:g}v{height:g}h{-width:g}Z")
        else:
            steps.append("Z" if operation == "h" else operation.upper() + values.strip())
    return "".join(steps)
