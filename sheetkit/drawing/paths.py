"""Colours and outlines as values, for any pen to draw."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from sheetkit.drawing.paper import ART_STRENGTH, Rect

_DARKEST_IN_A_FIELD = ceil(255 * (1 - ART_STRENGTH))
# The shares of red, green and blue in a grey.
LUMA = (0.299, 0.587, 0.114)


class Rgb(NamedTuple):
    red: float
    green: float
    blue: float

    @classmethod
    def of(cls, digits: str) -> "Rgb":
        return cls(*bytes.fromhex(digits.removeprefix("#")))

    def mixed(self, other: "Rgb", share: float) -> "Rgb":
        return Rgb(*(mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)))

    def lighter(self, share: float) -> "Rgb":
        return self.mixed(WHITE, share)

    def darker(self, share: float) -> "Rgb":
        return self.mixed(BLACK, share)

    def grey(self) -> "Rgb":
        level = LUMA[0] * self.red + LUMA[1] * self.green + LUMA[2] * self.blue
        return Rgb(level, level, level)

    def pale(self) -> "Rgb":
        """The strongest tint of this colour that a field may hold."""
        return self.lighter(max(0, _DARKEST_IN_A_FIELD - min(self)) / max(1, 255 - min(self)))


WHITE = Rgb(255, 255, 255)
BLACK = Rgb(0, 0, 0)
TEXT = Rgb.of("1b1f3f")
QUIET_TEXT = Rgb.of("4f5578")
RULE = Rgb.of("9aa0bd")
HEADING = Rgb.of("5b3fc0")


Point = tuple[float, float]
# SVG's commands M, L, C, S and Z, or R for a rectangle, with the command's numbers.
Step = tuple[str, tuple[float, ...]]
# Paths join by `+`.
Path = tuple[Step, ...]
CLOSE: Path = (("Z", ()),)

# How far a Bézier handle reaches, for a quarter of a circle of radius 1.
_KAPPA = 0.5523
_BLACK_RUN = re.compile(b"\x01+")


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    # Adding zero turns -0.0 into 0.0, which the cache takes for the same number.
    return f"{round(value, 3) + 0:g}"


def outline(svg: str) -> Path:
    """From SVG's notation, with absolute commands and spaces between the numbers."""
    if re.search(r"[^MLCZ\d\s.-]", svg):
        raise ValueError(f'an outline has only M, L, C, Z and numbers, unlike "{svg}"')
    steps = re.findall(r"([MLCZ])([^A-Z]*)", svg)
    return tuple((command, tuple(map(float, values.split()))) for command, values in steps)


def merged(paths: Iterable[Path]) -> Path:
    return tuple(chain.from_iterable(paths))


def line(start: Point, *points: Point) -> Path:
    return ("M", start), *[("L", point) for point in points]


def polygon(points: Iterable[Point]) -> Path:
    return line(*points) + CLOSE


def rectangle(box: Rect) -> Path:
    return (("R", box),)


def rounded(box: Rect, radius: float) -> Path:
    return _rounded(box, radius, radius)


def ellipse(box: Rect) -> Path:
    return _rounded(box, box.width / 2, box.height / 2)


def circle(x: float, y: float, radius: float) -> Path:
    return ellipse(Rect.around(x, y, 2 * radius))


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def star(radii: Sequence[float], corners: int, centre: Point = (0, 0)) -> Path:
    """Corners at even angles, which take the radii in turn."""
    return polygon(polar(radii[at % len(radii)], 360 * at / corners, centre) for at in range(corners))


def blob(points: Sequence[Point]) -> Path:
    """A smooth closed curve through the middle of each side of the polygon."""

    def towards(start: Point, end: Point, share: float) -> Point:
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    path = line(towards(points[0], points[-1], 1 / 2))
    for index, point in enumerate(points):
        before, after = points[index - 1], points[(index + 1) % len(points)]
        handles = *towards(point, before, 1 / 6), *towards(point, after, 1 / 6)
        path += (("C", (*handles, *towards(point, after, 1 / 2))),)
    return path + CLOSE


def runs(rows: Iterable[Iterable[bool]]) -> Path:
    """One path for all the black squares, so that no seams show between them."""
    return tuple(
        ("R", (run.start(), y, len(run[0]), 1))
        for y, row in enumerate(rows)
        for run in _BLACK_RUN.finditer(bytes(row))
    )


def _rounded(box: Rect, across: float, down: float) -> Path:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    dx, dy = across * (1 - _KAPPA), down * (1 - _KAPPA)
    return (
        ("M", (left + across, top)),
        ("L", (right - across, top)),
        ("C", (right - dx, top, right, top + dy, right, top + down)),
        ("L", (right, bottom - down)),
        ("C", (right, bottom - dy, right - dx, bottom, right - across, bottom)),
        ("L", (left + across, bottom)),
        ("C", (left + dx, bottom, left, bottom - dy, left, bottom - down)),
        ("L", (left, top + down)),
        ("C", (left, top + dy, left + dx, top, left + across, top)),
        *CLOSE,
    )
