"""The outline of the rock: a rough contour that follows the mine into its bays and holes."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.paths import Point

# At a lone corner, which leaves room for the arrows. Neighbouring cells add to it.
_THINNEST_MM = 5.2
# Beyond this lie the names of rows and columns, and the bonuses.
_BEYOND_GRID_MM = 2.5
# The larger, the more the rock fills out steps and narrow bays.
_SOFTNESS_MM = 3.6
# The sky between two parts of a mine, where their rock leaves room for it.
_CHASM_MM = 6
_REACH_MM = 22
_STEP_MM = 3
_FACET_MM = 6.5
_ROUGHNESS_MM = 0.8
# A smaller gap in the rock would look like a misprint.
_FEWEST_FACETS = 7

_Knot = tuple[int, int]
_Crossing = tuple[_Knot, _Knot]


def rock_outline_of(parts: Sequence[Sequence[Rect]], grid: Rect, random: Random) -> list[list[Point]]:
    """Closed loops, each with the rock on its right as the page is seen."""
    depths = _depths(parts, grid)
    loops = []
    for contour in _contours(depths):
        points = [_zero_on(crossing, depths) for crossing in contour]
        corners = points[:1]
        for point in points:
            if min(math.dist(point, corners[-1]), 2 * math.dist(point, corners[0])) > 0.75 * _FACET_MM:
                corners.append(point)
        if len(corners) >= _FEWEST_FACETS:
            rough = [[random.uniform(-_ROUGHNESS_MM, _ROUGHNESS_MM) for _ in "xy"] for _ in corners]
            most = grid.grown(_BEYOND_GRID_MM)
            loops.append(
                [
                    (min(max(x + dx, most.x), most.right), min(max(y + dy, most.y), most.bottom))
                    for (x, y), (dx, dy) in zip(corners, rough, strict=True)
                ]
            )
    return loops


def _depths(parts: Sequence[Sequence[Rect]], grid: Rect) -> dict[_Knot, float]:
    """How far each knot of a net lies inside the rock, by a softened distance to the cells."""
    pull: dict[_Knot, float] = defaultdict(float)
    nearest: dict[_Knot, dict[int, float]] = defaultdict(dict)
    for part, cells in enumerate(parts):
        for box in cells:
            area = box.grown(_REACH_MM)
            across = range(int(area.x // _STEP_MM), int(area.right // _STEP_MM) + 1)
            down = range(int(area.y // _STEP_MM), int(area.bottom // _STEP_MM) + 1)
            for knot in product(across, down):
                distance = _distance(knot, box)
                pull[knot] += math.exp(-distance / _SOFTNESS_MM)
                nearest[knot][part] = min(distance, nearest[knot].get(part, math.inf))

    def depth(knot: _Knot) -> float:
        own, other, *_ = *sorted(nearest[knot].values()), math.inf
        parted = max((other - own - _CHASM_MM) / 2, _THINNEST_MM - own)
        softened = _THINNEST_MM + _SOFTNESS_MM * math.log(pull[knot])
        return min(softened, parted, 2 * _BEYOND_GRID_MM - _distance(knot, grid))

    return {knot: depth(knot) for knot in pull}


def _distance(knot: _Knot, box: Rect) -> float:
    x, y = knot[0] * _STEP_MM, knot[1] * _STEP_MM
    return math.hypot(max(box.x - x, x - box.right, 0), max(box.y - y, y - box.bottom, 0))


def _contours(depths: Mapping[_Knot, float]) -> Iterator[list[_Crossing]]:
    """Marching squares. A crossing is a knot inside the rock and its neighbour outside."""
    inside = {knot for knot, depth in depths.items() if depth > 0}
    following: dict[_Crossing, _Crossing] = {}
    for x, y in depths:
        ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        sides = [(ring[index - 1], ring[index]) for index in range(4)]
        crossed = [(start, end) for start, end in sides if (start in inside) != (end in inside)]
        for side, (outer, inner) in zip(crossed, crossed[1:] + crossed[:1], strict=True):
            if side[0] in inside:
                following[side] = inner, outer
    while following:
        contour = [next(iter(following))]
        while (crossing := following.pop(contour[-1])) != contour[0]:
            contour.append(crossing)
        yield contour


def _zero_on(crossing: _Crossing, depths: Mapping[_Knot, float]) -> Point:
    inner, outer = crossing
    share = depths[inner] / (depths[inner] - depths[outer])
    x, y = (_STEP_MM * (start + (end - start) * share) for start, end in zip(inner, outer, strict=True))
    return x, y
