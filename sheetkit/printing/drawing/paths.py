"""Outlines, as PDF path operators. Paths join by `+`."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from sheetkit.paper.rect import Rect

Point = tuple[float, float]

# How far a Bézier handle reaches, for a quarter of a circle of radius 1.
_KAPPA = 0.5523


def numbers(*values: float) -> str:
    return " ".join(map(_number, values))


@lru_cache(maxsize=4096)
def _number(value: float) -> str:
    # Adding zero turns -0.0 into 0.0, which the cache takes for the same number.
    return f"{round(value, 3) + 0:g}"


def line(*points: Point) -> str:
    return "".join(f"{numbers(*point)} {'l' if index else 'm'} " for index, point in enumerate(points))


def polygon(points: Iterable[Point]) -> str:
    return line(*points) + "h "


def rectangle(box: Rect) -> str:
    return f"{numbers(*box)} re "


def rounded(box: Rect, radius: float) -> str:
    return _rounded(box, radius, radius)


def ellipse(box: Rect) -> str:
    return _rounded(box, box.width / 2, box.height / 2)


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(Rect.around(x, y, 2 * radius))


def polar(radius: float, degrees: float, centre: Point = (0, 0)) -> Point:
    """Clockwise from straight up."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def star(radii: Sequence[float], corners: int, centre: Point = (0, 0), turn: float = 0) -> str:
    """Corners at even angles, which take the radii in turn."""
    return polygon(
        polar(radii[index % len(radii)], turn + 360 * index / corners, centre) for index in range(corners)
    )


def blob(points: Sequence[Point]) -> str:
    """A smooth closed curve through the middle of each side of the polygon."""

    def towards(start: Point, end: Point, share: float) -> Point:
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    path = line(towards(points[0], points[-1], 1 / 2))
    for index, point in enumerate(points):
        before, after = points[index - 1], points[(index + 1) % len(points)]
        handles = *towards(point, before, 1 / 6), *towards(point, after, 1 / 6)
        path += f"{numbers(*handles, *towards(point, after, 1 / 2))} c "
    return path + "h "


def runs(rows: Iterable[Iterable[bool]]) -> str:
    """One path for all the black squares, so that no seams show between them."""
    parts = []
    for y, row in enumerate(rows):
        x = 0
        for black, run in groupby(row):
            length = len(list(run))
            if black:
                parts.append(f"{x} {y} {length} 1 re ")
            x += length
    return "".join(parts)


def _rounded(box: Rect, across: float, down: float) -> str:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    dx, dy = across * (1 - _KAPPA), down * (1 - _KAPPA)
    return (
        f"{numbers(left + across, top)} m {numbers(right - across, top)} l "
        f"{numbers(right - dx, top, right, top + dy, right, top + down)} c {numbers(right, bottom - down)} l "
        f"{numbers(right, bottom - dy, right - dx, bottom, right - across, bottom)} c "
        f"{numbers(left + across, bottom)} l "
        f"{numbers(left + dx, bottom, left, bottom - dy, left, bottom - down)} c "
        f"{numbers(left, top + down)} l "
        f"{numbers(left, top + dy, left + dx, top, left + across, top)} c h "
    )
