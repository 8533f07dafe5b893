"""Digits and letters as pen strokes, drawn in code, in the ways that people around the world write them."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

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
    ),
    "2": (
        "22,24 45,0 72,18 55,58 18,100 ; 82,97",
        "22,18 50,0 70,28 48,80 22,98 16,82 38,78 62,96 84,92",
        "20,8 48,2 74,4 ; 20,98 ; 50,94 84,98",
        "34,34 24,18 48,0 70,22 22,96 ; 44,88 64,99 84,90",
    ),
    "3": (
        "24,12 50,0 70,20 42,46 ; 74,64 62,95 22,90",
        "22,2 72,0 ; 40,42 ; 72,56 66,90 40,100 20,86",
        "28,6 58,4 62,28 38,44 ; 66,52 72,78 48,96 18,98",
    ),
    "4": (
        "28,0 24,30 18,58 ; 84,55 | 66,4 64,100",
        "62,0 14,66 ; 86,64 | 63,0 62,100",
        "50,0 16,68 ; 84,66 | 60,38 58,100",
        "24,2 22,38 42,52 68,40 70,0 ; 68,100",
        "62,100 64,0 ; 14,62 ; 88,60",
    ),
    "5": (
        "32,2 26,46 ; 56,38 76,64 56,98 20,88 | 32,2 80,0",
        "78,0 30,4 ; 28,42 ; 62,44 72,76 48,100 22,90",
        "80,2 42,6 32,30 64,54 66,88 40,100 20,90",
        "34,4 28,42 54,42 70,70 48,98 22,92 | 40,14 64,4 92,0",
    ),
    "6": (
        "66,0 36,28 22,72 46,100 74,78 56,54 24,72",
        "74,10 52,0 26,36 26,84 54,100 76,72 52,50 26,66",
        "52,0 28,44 26,88 56,96 78,68 56,62 42,100",
    ),
    "7": (
        "18,2 80,0 ; 56,48 40,100",
        "18,2 78,0 ; 56,48 42,100 | 30,52 80,50",
        "20,24 20,2 ; 78,0 ; 66,40 56,100",
        "16,8 32,0 52,6 76,0 ; 54,50 40,100 | 26,56 84,48",
    ),
    "8": (
        "72,14 48,0 26,20 52,48 74,78 48,100 24,78 50,46 74,10",
        "50,0 28,20 50,44 72,22 50,0 | 50,44 22,72 50,100 78,72 50,44",
        "66,6 40,2 30,26 62,62 58,96 30,96 34,64 84,8",
    ),
    "9": (
        "72,12 46,0 22,24 42,46 72,16 ; 68,100",
        "72,14 48,0 24,24 46,48 74,22 ; 72,70 52,100 24,88",
        "70,6 40,2 20,30 42,42 74,10 ; 44,100",
    ),
    "L": (
        "26,0 24,100 ; 80,98",
        "34,0 28,50 20,98 ; 50,94 84,98",
        "28,0 24,60 28,92 50,99 80,94",
        "26,0 26,96 | 20,100 78,96",
        "30,0 26,100 ; 66,92",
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
    strokes = []
    for runs in _parsed(_MODELS[label][form]):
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
