"""The shapes, digits and letters that a hand makes, as strokes in millimetres."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.rules.mines import Cell

Stroke = NDArray[np.float64]
# Strokes with y pointing down, centred on the origin, the longer side being 1.
Glyph = list[Stroke]
Hand = Callable[[str, Generator], Glyph]

# Points of a 100 x 100 square. A stroke curves through its points; ";" is a corner, and "|" lifts the pen.
_MODELS = {
    "1": (
        "52,0 50,50 48,100",
        "56,0 50,50 42,100",
        "32,22 55,0 ; 52,100",
        "12,58 38,32 58,0 ; 56,50 55,100",
        "30,22 52,0 ; 50,100 | 25,100 76,99",
        "38,10 52,0 ; 50,98 ; 28,100 ; 76,98",
        "26,26 54,0 ; 46,98 ; 14,100 ; 84,96",
        "44,0 54,40 50,100",
        "46,0 44,70 50,96 60,96",
    ),
    "2": (
        "22,24 45,0 72,18 55,58 18,100 ; 82,97",
        "22,18 50,0 70,28 48,80 22,98 16,82 38,78 62,96 84,92",
        "20,8 48,2 74,4 ; 20,98 ; 50,94 84,98",
        "34,34 24,18 48,0 70,22 22,96 ; 44,88 64,99 84,90",
        "34,4 52,2 50,40 32,92 ; 50,96 74,94",
        "26,14 56,0 70,26 40,80 20,90 22,74 50,84 92,84",
    ),
    "3": (
        "24,12 50,0 70,20 42,46 ; 74,64 62,95 22,90",
        "22,2 72,0 ; 40,42 ; 72,56 66,90 40,100 20,86",
        "28,6 58,4 62,28 38,44 ; 66,52 72,78 48,96 18,98",
        "30,20 60,2 72,10 44,40 ; 64,50 60,84 30,100 22,86 40,68",
        "14,4 60,0 76,8 40,34 ; 78,50 74,80 30,100",
        "30,10 52,0 62,18 44,40 34,44 44,36 70,56 58,94 28,96",
    ),
    "4": (
        "28,0 24,30 18,58 ; 84,55 | 66,4 64,100",
        "62,0 14,66 ; 86,64 | 63,0 62,100",
        "50,0 16,68 ; 84,66 | 60,38 58,100",
        "24,2 22,38 42,52 68,40 70,0 ; 68,100",
        "62,100 64,0 ; 14,62 ; 88,60",
        "68,0 6,72 ; 94,62 | 68,0 54,100",
        "60,0 20,54 ; 78,52 | 60,0 62,100",
        "44,0 24,44 30,66 86,62 | 62,26 54,100",
        "56,0 8,80 ; 96,74 | 58,20 56,100",
        "24,0 22,48 ; 66,46 | 68,0 68,100",
    ),
    "5": (
        "32,2 26,46 ; 56,38 76,64 56,98 20,88 | 32,2 80,0",
        "78,0 30,4 ; 28,42 ; 62,44 72,76 48,100 22,90",
        "80,2 42,6 32,30 64,54 66,88 40,100 20,90",
        "34,4 28,42 54,42 70,70 48,98 22,92 | 40,14 64,4 92,0",
        "40,0 32,36 ; 62,46 66,80 30,100 | 20,12 80,8",
        "42,2 30,44 58,40 70,68 46,100 18,92 20,70 | 44,8 90,0",
        "36,0 34,34 60,44 66,76 36,98 | 38,18 84,14",
        "84,0 40,8 ; 34,30 ; 64,46 68,80 44,100 24,92 28,78",
        "30,0 30,50 ; 70,52 74,92 24,100 | 30,2 76,2",
    ),
    "6": (
        "66,0 36,28 22,72 46,100 74,78 56,54 24,72",
        "74,10 52,0 26,36 26,84 54,100 76,72 52,50 26,66",
        "52,0 28,44 26,88 56,96 78,68 56,62 42,100",
        "40,0 20,44 24,88 54,96 84,62 70,42 52,66 56,98",
        "70,0 34,44 24,86 46,100 64,80 48,66 20,78",
        "44,0 24,50 36,94 68,92 74,64 50,66 40,84",
    ),
    "7": (
        "18,2 80,0 ; 56,48 40,100",
        "18,2 78,0 ; 56,48 42,100 | 30,52 80,50",
        "20,24 20,2 ; 78,0 ; 66,40 56,100",
        "16,8 32,0 52,6 76,0 ; 54,50 40,100 | 26,56 84,48",
        "22,0 22,38 | 22,6 76,2 ; 62,48 50,100",
        "26,2 20,34 ; 28,6 74,4 ; 58,50 44,100",
        "24,34 26,4 ; 70,0 74,14 62,56 54,100",
        "30,2 66,0 ; 58,50 52,100",
        "24,6 70,0 ; 36,100 | 20,58 84,42",
        "18,2 70,4 72,20 52,60 46,100",
    ),
    "8": (
        "72,14 48,0 26,20 52,48 74,78 48,100 24,78 50,46 74,10",
        "50,0 28,20 50,44 72,22 50,0 | 50,44 22,72 50,100 78,72 50,44",
        "66,6 40,2 30,26 62,62 58,96 30,96 34,64 84,8",
        "60,4 36,10 40,34 60,64 52,98 32,92 42,54 66,22 58,2",
        "30,20 52,0 68,18 34,62 34,96 62,96 62,66 30,26",
        "76,2 44,8 36,30 66,60 62,94 32,98 28,72 90,14",
    ),
    "9": (
        "72,12 46,0 22,24 42,46 72,16 ; 68,100",
        "72,14 48,0 24,24 46,48 74,22 ; 72,70 52,100 24,88",
        "70,6 40,2 20,30 42,42 74,10 ; 44,100",
        "64,8 46,0 32,16 44,32 64,12 ; 58,100",
        "68,10 44,0 26,22 44,42 70,14 ; 70,60 54,96 26,98 18,80",
        "62,40 32,40 24,14 54,0 72,22 62,64 40,100",
    ),
    "L": (
        "26,0 24,100 ; 80,98",
        "34,0 28,50 20,98 ; 50,94 84,98",
        "28,0 24,60 28,92 50,99 80,94",
        "26,0 26,96 | 20,100 78,96",
        "30,0 26,100 ; 66,92",
        "14,0 10,84 ; 100,80",
        "20,0 8,90 ; 50,86 100,76",
        "44,0 28,50 20,92 40,98 84,82",
        "16,0 18,96 ; 96,100",
        "40,34 62,14 52,0 40,30 30,88 14,96 20,82 54,98 84,92",
    ),
    "R": (
        "24,0 24,100 | 24,2 62,4 70,30 26,52 ; 78,100",
        "22,100 26,4 ; 58,0 72,22 32,50 ; 56,70 82,98",
        "28,8 24,100 | 12,14 48,0 72,18 56,42 34,52 ; 58,82 86,98",
        "24,4 22,100 ; 26,18 56,0 70,24 42,48 ; 64,60 72,100",
        "24,2 24,98 | 22,2 68,10 62,42 24,50 | 42,50 78,100",
    ),
    "T": (
        "12,2 88,0 | 50,2 49,100",
        "8,10 50,2 92,0 | 52,6 46,100",
        "18,0 84,2 | 48,10 50,100",
        "10,12 30,2 60,6 92,0 | 54,6 50,60 42,100",
    ),
    "P": (
        "28,0 26,100 | 28,2 64,4 74,30 52,50 26,54",
        "26,100 30,4 ; 62,0 76,24 54,48 30,50",
        "34,8 28,100 | 14,16 50,0 78,18 62,44 28,56",
        "28,6 26,100 ; 30,20 56,0 76,22 56,46 36,48",
    ),
    "X": (
        "12,0 88,100 | 88,0 12,100",
        "0,2 100,98 | 98,0 2,100",
        "20,4 46,52 84,98 | 86,0 52,44 14,100",
        "6,14 92,88 | 80,0 22,100",
        "14,4 84,96 ; 86,60 | 86,2 12,98",
        "4,26 26,4 54,44 90,98 | 92,0 48,52 8,100",
        "10,10 34,4 50,46 62,92 90,88 | 90,6 66,10 46,56 28,94 6,90",
        "30,0 70,100 | 76,4 22,96",
        "0,20 100,80 | 96,12 6,90",
        "26,30 74,96 | 100,0 50,56 0,96",
        "10,8 28,8 52,52 72,92 92,92 | 84,2 16,100",
        "8,10 32,6 50,50 32,94 8,90 | 92,10 68,6 50,50 68,94 92,90",
    ),
    "O": (
        "60,2 18,16 2,56 32,97 80,88 98,44 72,4 40,6",
        "50,0 14,22 10,70 48,100 86,72 88,24 56,2",
        "30,6 76,8 99,52 70,96 22,90 1,46 26,8 64,0 90,22",
        "64,4 22,12 3,54 34,98 82,86 97,40 84,18",
    ),
    "tick": ("8,56 36,98 ; 62,44 96,0", "14,64 32,96 ; 92,2", "4,44 30,86 42,88 98,4"),
}


def drawn_hand(random: Generator) -> Hand:
    """A writer who keeps to one form of each character."""
    forms = {label: int(random.integers(len(models))) for label, models in _MODELS.items()}
    return lambda label, random: drawn_glyph(label, random, forms[label])


def drawn_glyph(label: str, random: Generator, form: int | None = None, shake: float = 2.5) -> Glyph:
    form = int(random.integers(len(_MODELS[label]))) if form is None else form
    return glyph_from(_MODELS[label][form], random, shake)


def glyph_from(model: str, random: Generator, shake: float) -> Glyph:
    strokes = []
    for runs in _parsed(model):
        curves: list[Stroke] = []
        for run in runs:
            points = run + random.normal(0, shake, run.shape)
            curves.append(curve_through(np.vstack([curves[-1][-1:], points]) if curves else points))
        strokes.append(np.vstack(curves))
    return normalised(strokes)


def normalised(strokes: list[Stroke]) -> Glyph:
    points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    return [(stroke - (low + high) / 2) / max(float((high - low).max()), 1e-6) for stroke in strokes]


def curve_through(points: Stroke, steps: int = 6) -> Stroke:
    """A Catmull-Rom spline."""
    padded = np.vstack([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    curve = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack([curve.reshape(-1, 2), points[-1:]])


@cache
def _parsed(model: str) -> list[list[Stroke]]:
    return [
        [np.array([point.split(",") for point in run.split()], dtype=np.float64) for run in stroke.split(";")]
        for stroke in model.split("|")
    ]


@dataclass(frozen=True)
class Gestures:
    random: Generator
    # How far marks stray from where they were meant, as a share of their box.
    sloppiness: float
    slant: float
    # In radians, clockwise: the sheet lay turned while it was written on.
    turn: float = 0

    def spot(self, box: Rect, stray: float = 1) -> Stroke:
        offset = np.clip(self.random.normal(0, self.sloppiness * stray, 2), -0.27, 0.27)
        return np.asarray(offset * (box.width, box.height) + box.centre)

    def write(self, glyph: Glyph, box: Rect, size: float, stray: float = 1) -> list[Stroke]:
        scale = size * min(box.width, box.height) * self.random.uniform(0.88, 1.12)
        lean = np.array([[self.random.uniform(0.9, 1.1), 0], [-self.slant, 1]])
        transform = lean @ _rotation(self.random.normal(self.turn, 0.02 + self.sloppiness * 0.6)) * scale
        centre = self.spot(box, stray)
        return [stroke @ transform + centre for stroke in glyph]

    def ring(self, glyph: Glyph, box: Rect, size: float) -> list[Stroke]:
        """An O, pulled rounder, as when it follows a printed circle."""
        extent = np.ptp(np.vstack(glyph), axis=0) ** self.random.uniform(0.5, 1)
        transform = (
            _rotation(self.random.uniform(0, 6.3)) * box.width * size * self.random.uniform(0.94, 1.06)
        )
        centre = self.spot(box, 0.55)
        return [stroke / np.maximum(extent, 0.3) @ transform + centre for stroke in glyph]

    def dot(self, box: Rect, radius_mm: float, pen_mm: float, hollow: bool = False) -> list[Stroke]:
        radius = max(radius_mm * self.random.uniform(0.85, 1.2) - pen_mm / 2, 0.05)
        turns = 1.1 if hollow else 1 + radius / pen_mm * 1.3
        t = np.linspace(0, 1, int(turns * 12) + 2)
        angle = t * turns * 2 * np.pi + self.random.uniform(0, 6.3)
        spiral = np.column_stack([np.cos(angle), np.sin(angle) * self.random.uniform(0.75, 1)])
        spiral *= radius if hollow else (radius * np.minimum(1, 1.4 * (1 - t)))[:, None]
        return [spiral @ _rotation(self.random.uniform(0, 3.2)) + self.spot(box)]

    def disc(self, box: Rect, radius_mm: float, pen_mm: float) -> list[Stroke]:
        """A spiral so tight that no paper shows."""
        turns = 1 + radius_mm / pen_mm * 1.8
        t = np.linspace(0, 1, int(turns * 16))
        radii = (radius_mm - pen_mm / 2) * np.minimum(1, (1 - t) * turns / (turns - 1))
        spiral = np.column_stack([np.cos(t * turns * 2 * np.pi), np.sin(t * turns * 2 * np.pi)])
        return [spiral * radii[:, None] * self.random.uniform(0.93, 1.05, 2) + self.spot(box, 0.3)]

    def stroke(self, box: Rect, angle: float, size: float) -> list[Stroke]:
        line = np.array([[-0.5, 0], [0, self.random.normal(0, 0.025)], [0.5, 0]])
        transform = _rotation(angle + self.random.normal(0, 0.12)) * box.width * size
        return [curve_through(line) @ transform + self.spot(box)]

    def shade(self, box: Rect, size: float, pen_mm: float, is_round: bool = False) -> list[Stroke]:
        passes = int(np.clip(box.width * size / pen_mm * self.random.uniform(0.6, 1.5), 6, 26))
        across = np.linspace(-0.5, 0.5, passes)
        reach = np.sqrt(0.27 - across**2) if is_round else 0.62 - 0.55 * np.abs(across)
        zigzag = np.column_stack([across, reach * (-1) ** np.arange(passes)])
        zigzag = np.asarray(zigzag + self.random.normal(0, 0.03, zigzag.shape))
        angle = self.random.choice((0.8, -0.8, self.random.uniform(0, 3.2)))
        return [np.asarray(zigzag @ _rotation(angle) * box.width * size + self.spot(box, 0.5), float)]

    def strikes(self, box: Rect, size: float, count: int) -> list[Stroke]:
        """Lines side by side, through the middle of the box."""
        angle = self.random.choice((-0.15, -0.15, -0.75, 0.75)) + self.random.normal(0, 0.15)
        gap = box.width * self.random.uniform(0.08, 0.18)
        lines = []
        for index in range(count):
            line = np.array([[-0.5, 0], [0, self.random.normal(0, 0.02)], [0.5, self.random.normal(0, 0.05)]])
            line = line * box.width * size * self.random.uniform(0.9, 1.1) + (
                0,
                (index - (count - 1) / 2) * gap,
            )
            lines.append(curve_through(line) @ _rotation(angle) + self.spot(box, 0.3))
        return lines

    def zigzag(self, box: Rect, size: float) -> list[Stroke]:
        """To and fro in haste, or in loops, over a square."""
        passes = int(self.random.integers(5, 16))
        points = np.column_stack([np.linspace(-0.5, 0.5, passes), 0.5 * (-1) ** np.arange(passes)])
        points = points * self.random.uniform(0.85, 1.1, 2) + self.random.normal(0, 0.06, points.shape)
        line = curve_through(points) if self.random.random() < 0.3 else points
        angle = self.random.choice((0, 1.57, self.random.uniform(0, 3.2))) + self.random.normal(0, 0.15)
        return [line @ _rotation(angle) * box.width * size + self.spot(box, 0.5)]

    def through(self, boxes: Mapping[Cell, Rect]) -> list[Stroke]:
        """One line through a piece's cells, with a branch where the piece has one."""
        spots = {cell: self.spot(box, 0.8) for cell, box in boxes.items()}
        left = set(boxes)
        paths: list[list[Cell]] = []
        while left:
            done = [cell for cell in boxes if cell not in left and left.intersection(cell.beside())]
            path = [done[0] if done else min(sorted(left), key=lambda c: len(left.intersection(c.beside())))]
            left.discard(path[0])
            while onward := sorted(left.intersection(path[-1].beside())):
                path.append(onward[self.random.integers(len(onward))])
                left.remove(path[-1])
            paths.append(path)
        rounded = self.random.random() < 0.4
        strokes = []
        for path in paths:
            points = np.array([spots[cell] for cell in path])
            points[-1] += (points[-1] - points[-2]) * self.random.uniform(-0.04, 0.25)
            if path is paths[0]:
                points[0] += (points[0] - points[1]) * self.random.uniform(-0.04, 0.25)
            strokes.append(curve_through(points) if rounded else self._shaky(points))
        return strokes

    def around(self, boxes: Mapping[Cell, Rect], inset_mm: float) -> list[Stroke]:
        """A line just inside the edge of a piece."""
        strokes = []
        for cell, box in boxes.items():
            for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                if Cell(cell.row + down, cell.column + right) in boxes:
                    continue
                middle = np.array(box.centre) + np.array([right, down]) * (box.width / 2 - inset_mm)
                ends = []
                for sign in (-1, 1):
                    along = Cell(cell.row + sign * right, cell.column + sign * down)
                    turns_inward = Cell(along.row + down, along.column + right) in boxes
                    extra = -inset_mm if along not in boxes else inset_mm * turns_inward
                    ends.append(middle + np.array([down, right]) * sign * (box.width / 2 + extra))
                strokes.append(self._shaky(np.array(ends)))
        return strokes

    def _shaky(self, points: Stroke) -> Stroke:
        runs = [
            curve_through(np.array([start, (start + end) / 2 + self.random.normal(0, 0.3, 2), end]))
            for start, end in pairwise(points)
        ]
        return np.vstack(runs)


def _rotation(angle: float) -> Stroke:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
