"""Figures that an SVG file holds by their ids, for any pen to draw.

A figure has groups, uses, clips, circles, ellipses, rectangles, and paths of the commands M, L, C and Z.
A transform moves, scales and turns, in that order. Three things are our own:

- `data-fill="skin white 0.4"` overrides `fill`, which is then only for an editor to show. It is a colour,
  then others with the share that is mixed in. The caller may name colours. `data-stroke` is alike.
- `class="area"` marks a large area, which the low inks only tint.
- `data-insert` is a place that the caller draws in.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, parse

from sheetkit.drawing import paths
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import Rgb
from sheetkit.drawing.pen import Pen

_TRANSFORM = re.compile(r"(?:translate\((\S+) (\S+)\))? ?(?:scale\((\S+)\))? ?(?:rotate\((\S+)\))?")
_INHERITED = {"fill": "none", "stroke": "none", "stroke-width": "1", "class": ""}


class Figures:
    def __init__(self, file: Path) -> None:
        self.elements = {each.attrib["id"]: each for each in parse(file).iterfind(".//*[@id]")}

    def outline(self, name: str) -> paths.Path:
        return self._outline(self.elements[name])

    def draw(
        self, pen: Pen[Any], name: str, insert: Callable[[str], None] | None = None, **colours: Rgb
    ) -> None:
        colours |= {"white": paths.WHITE, "black": paths.BLACK}

        def paint(element: Element, inherited: Mapping[str, str]) -> None:
            style = {key: element.get(f"data-{key}", element.get(key, inherited[key])) for key in inherited}
            with ExitStack() as stack:
                if transform := element.get("transform"):
                    stack.enter_context(pen.at(*_placement(transform)))
                if clip := element.get("clip-path"):
                    stack.enter_context(pen.inside(self.outline(clip.removeprefix("url(#")[:-1])))
                if insert and "data-insert" in element.attrib:
                    insert(element.attrib["data-insert"])
                elif parts := self._parts(element):
                    for part in parts:
                        paint(part, style)
                else:
                    fill, stroke = _colour(style["fill"], colours), _colour(style["stroke"], colours)
                    fill = fill.lighter(pen.ink.paleness) if fill and style["class"] == "area" else fill
                    pen.draw(self._outline(element), fill, stroke, float(style["stroke-width"]))

        paint(self.elements[name], _INHERITED)

    def _parts(self, element: Element) -> list[Element]:
        return [self.elements[used[1:]]] if (used := element.get("href")) else list(element)

    def _outline(self, element: Element) -> paths.Path:
        def lengths(*names: str) -> list[float]:
            return [float(element.get(name, 0)) for name in names]

        match element.tag.rpartition("}")[2]:
            case "path":
                return paths.outline(element.attrib["d"])
            case "circle":
                return paths.circle(*lengths("cx", "cy", "r"))
            case "ellipse":
                x, y, across, down = lengths("cx", "cy", "rx", "ry")
                return paths.ellipse(Rect.around(x, y, 2 * across, 2 * down))
            case "rect":
                *box, radius = lengths("x", "y", "width", "height", "rx")
                return paths.rounded(Rect(*box), radius) if radius else paths.rectangle(Rect(*box))
            case "g" | "use" | "clipPath":
                return paths.merged(map(self._outline, self._parts(element)))
        raise ValueError(f"a figure cannot hold {element.tag}")


def _placement(transform: str) -> tuple[float, ...]:
    if not (found := _TRANSFORM.fullmatch(transform)):
        raise ValueError(f'a figure cannot have the transform "{transform}"')
    return float(found[1] or 0), float(found[2] or 0), float(found[3] or 1), float(found[4] or 0)


def _colour(text: str, colours: Mapping[str, Rgb]) -> Rgb | None:
    if text == "none":
        return None
    words = text.split()
    colour, *others = (colours.get(name) or Rgb.of(name) for name in (words[0], *words[1::2]))
    for other, share in zip(others, words[2::2], strict=True):
        colour = colour.mixed(other, float(share))
    return colour
