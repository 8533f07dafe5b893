"""Finds each field's printed outline again, and bends the surface until all lie where they belong.

Only what the format fixes is used, so the art may change.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sheetkit.paper.fields import Group, Kind, kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.markers import FRAME
from sheetkit.reading.galactic.locating import Location
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.pixels import Image, Points, distances_between

_PX_PER_MM = 3
_AREA = FRAME.grown(6)
_ANGLES = (np.arange(24) + 0.5) * 2 * np.pi / 24
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = _CIRCLE / np.abs(_CIRCLE).max(axis=1, keepdims=True)
# Each pass: how far an outline is looked for, and how far around the fields must agree, in millimetres.
# The first reach is under half the distance between circles, and wide agreement keeps to the right one.
_PASSES = ((3.67, 18), (2, 9), (1, 6))
# After a pass that moved no field this far, only the finest is still needed.
_NEARLY_THERE_MM = 1.01
# Darkness past this share of the paper's white counts no more, so that text does not outvote faint circles.
_RIDGE_CAP = 0.16
_CAPPED = np.interp(np.arange(256) / 255, (0, _RIDGE_CAP, 3 * _RIDGE_CAP), (0, 47, 59)).astype(np.uint8)
_KNOT_SPACING_MM = 15
_FAR = 6


@dataclass(frozen=True)
class Alignment:
    surface: Surface
    # By field: how well its outline, and those around it, lie on printed lines. About 1 when they do.
    fit: dict[str, float]
    # The same for its outline alone.
    own_fit: dict[str, float]


def align(
    grey: Image, surface: Surface, location: Location, geometry: Geometry, by_circles: bool = True
) -> Alignment:
    """Circles are pale, and a scan in black and white may have none."""
    named = {
        **geometry.fields,
        **{n: box for n, box in geometry.extras.items() if n.startswith(Group.POINTS)},
    }
    named = {name: box for name, box in named.items() if by_circles or kind_of(name) is not Kind.CIRCLE}
    boxes = [box.moved(-geometry.frame.x, -geometry.frame.y) for box in named.values()]
    centres = np.array([box.centre for box in boxes])
    rings = np.array([_CIRCLE if kind_of(name) is Kind.CIRCLE else _SQUARE for name in named])
    outlines = rings * np.array(boxes)[:, None, 2:] / 2 + centres[:, None]
    x, y = np.moveaxis(np.floor((outlines - _AREA[:2]) * _PX_PER_MM).astype(int), -1, 0)
    distances = distances_between(centres)
    knots = _spread_out(distances)
    markers_mm = np.array([marker.corners_mm.mean(axis=0) for marker in location.markers])
    markers_px = np.array([marker.corners_px.mean(axis=0) for marker in location.markers])

    moved_mm = np.inf
    for reach_mm, agreement_mm in _PASSES:
        if moved_mm < _NEARLY_THERE_MM < reach_mm:
            continue
        reach = round(reach_mm * _PX_PER_MM)
        windows = sliding_window_view(_ridges(surface.flatten(grey, _AREA, _PX_PER_MM)), (2 * reach + 1,) * 2)
        scores = windows[y - reach, x - reach].sum(axis=1, dtype=np.int16) / np.float32(255 * x.shape[1])
        # Capped, as numbers too small for a float's exponent are very slow to multiply.
        near = np.exp(-0.5 * np.minimum(distances / np.float32(agreement_mm), _FAR) ** 2)
        agreed = np.tensordot(near / near.sum(axis=1, keepdims=True), scores, axes=1)
        shifts_px, peaks = _peaks(agreed)
        moved_mm = np.abs(shifts_px).max() / _PX_PER_MM
        found_mm = centres + shifts_px / _PX_PER_MM
        trust = np.clip(peaks[knots] / np.median(peaks).clip(1e-3), 0.01, 1) ** 2
        surface = surface.bent_through(
            np.vstack([markers_mm, centres[knots]]),
            np.vstack([markers_px, surface.to_photo(found_mm[knots])]),
            np.concatenate([np.ones(len(markers_mm)), trust]),
        )
    fits = (peaks, scores.max(axis=(1, 2)))
    return Alignment(
        surface, *(dict(zip(named, (fit / _RIDGE_CAP * 2).tolist(), strict=True)) for fit in fits)
    )


def _ridges(flat: Image) -> NDArray[np.int16]:
    """Positive on thin dark lines, negative beside them, and 0 on plain areas and at a shadow's edge."""
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    darkness = cv2.divide(cv2.subtract(paper, flat), paper, scale=255)
    capped = cv2.LUT(darkness, _CAPPED)
    return np.asarray(cv2.subtract(capped, cv2.blur(capped, (7, 7)), dtype=cv2.CV_16S), np.int16)


def _peaks(scores: NDArray[np.float32]) -> tuple[Points, Points]:
    """For each square of scores, the best shift from its middle, to a fraction of a pixel, and its score."""
    count, side, _ = scores.shape
    steps = np.arange(side) - side // 2
    # Between two equal matches, the nearer is the right one.
    nearness = 1 - 0.12 * (steps[:, None] ** 2 + steps**2) / (side // 2) ** 2
    y, x = np.divmod((scores * nearness).reshape(count, -1).argmax(axis=1), side)
    y, x, each = y.clip(1, side - 2), x.clip(1, side - 2), np.arange(count)
    peak = scores[each, y, x]

    def fraction(before: Points, after: Points) -> Points:
        return np.asarray(
            np.clip((after - before) / np.maximum(2 * (2 * peak - before - after), 1e-6), -1, 1)
        )

    right = steps[x] + fraction(scores[each, y, x - 1], scores[each, y, x + 1])
    down = steps[y] + fraction(scores[each, y - 1, x], scores[each, y + 1, x])
    return np.column_stack([right, down]), peak.astype(float)


def _spread_out(distances: NDArray[np.float32]) -> list[int]:
    chosen = []
    free = np.ones(len(distances), bool)
    for index in range(len(distances)):
        if free[index]:
            chosen.append(index)
            free &= distances[index] >= _KNOT_SPACING_MM
    return chosen
