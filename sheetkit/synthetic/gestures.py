"""The shapes that a hand makes on a sheet, as strokes in millimetres."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from sheetkit.galactic.cells import Cell
from sheetkit.paper.rect import Rect
from sheetkit.synthetic.glyphs import Glyph, Stroke, curve_through


@dataclass(frozen=True)
class Gestures:
    random: Generator
    # How far marks stray from where they were meant, as a share of their box.
    sloppiness: float
    slant: float

    def spot(self, box: Rect, stray: float = 1) -> Stroke:
        offset = np.clip(self.random.normal(0, self.sloppiness * stray, 2), -0.27, 0.27)
        return np.asarray(offset * (box.width, box.height) + box.centre)

    def write(self, glyph: Glyph, box: Rect, size: float, stray: float = 1) -> list[Stroke]:
        scale = size * min(box.width, box.height) * self.random.uniform(0.88, 1.12)
        lean = np.array([[self.random.uniform(0.9, 1.1), 0], [-self.slant, 1]])
        transform = lean @ _rotation(self.random.normal(0, 0.02 + self.sloppiness * 0.6)) * scale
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
