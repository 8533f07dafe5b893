"""The table from straight above. All markers are squares of one size, and that fixes the perspective."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sheetkit.paper.card_markers import MARKER_MM
from sheetkit.reading.gempacked.tags import Tag
from sheetkit.reading.pixels import Image, Points, pixels, size_of

PX_PER_MM = 4
# How far beyond the outermost markers other cards are looked for.
_REACH_MM = 350
_LONGEST_VIEW_MM = 1500
_STEPS = 8
# Markers that lie close together say little about tilt, so none is assumed until they show some.
_TILT_COST = 0.2
# A marker on a curled card may be this far from square before it counts for less.
_BENT_MM = 0.25
_SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * MARKER_MM / 2


@dataclass(frozen=True)
class Plane:
    """Millimetres of a poker card, from the top left of the part of the table that is looked at."""

    from_photo: Points
    size_mm: tuple[float, float]

    @classmethod
    def under(cls, tags: Sequence[Tag], photo: Image) -> "Plane":
        corners = np.vstack([tag.corners for tag in tags])
        matrix = _fitted(corners, float(np.median([tag.side for tag in tags])), max(photo.shape))
        width, height = size_of(photo)
        lattice = np.mgrid[0:width:17j, 0:height:17j].reshape(2, -1).T
        below_horizon = lattice[lattice @ matrix[2, :2] + matrix[2, 2] > 0.05]
        seen, marked = _mapped(matrix, np.vstack([below_horizon, corners])), _mapped(matrix, corners)
        low = np.maximum(seen.min(axis=0), marked.min(axis=0) - _REACH_MM)
        size = np.minimum(seen.max(axis=0), marked.max(axis=0) + _REACH_MM) - low
        across, down = np.minimum(size, _LONGEST_VIEW_MM)
        return cls(np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ matrix, (across, down))

    def to_table(self, points_px: Points) -> Points:
        return _mapped(self.from_photo, points_px)

    def to_photo(self, points_mm: Points) -> Points:
        return _mapped(np.linalg.inv(self.from_photo).astype(float), points_mm)

    def flatten(self, photo: Image, photo_px_per_mm: float) -> Image:
        """At PX_PER_MM. What lies outside the photo is black."""
        # Sampling a much finer photo would skip parts of the rings.
        shrink = max(1, int(photo_px_per_mm / PX_PER_MM / 1.2))
        small = cv2.resize(photo, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        enlarge = np.array([[shrink, 0, (shrink - 1) / 2], [0, shrink, (shrink - 1) / 2], [0, 0, 1]])
        matrix = np.diag([PX_PER_MM, PX_PER_MM, 1]) @ self.from_photo @ enlarge
        return pixels(cv2.warpPerspective(small, matrix, [round(mm * PX_PER_MM) for mm in self.size_mm]))


def _mapped(matrix: Points, points: Points) -> Points:
    projected = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(projected[:, :2] / projected[:, 2:])


def _fitted(corners_px: Points, side_px: float, long_side_px: int) -> Points:
    """Gauss-Newton on stretch, shear and tilt. Turning and moving the table changes nothing."""
    x, y = corners_px.mean(axis=0) / long_side_px
    centred = np.array([[1 / long_side_px, 0, -x], [0, 1 / long_side_px, -y], [0, 0, 1]])
    scale = np.diag([*[MARKER_MM * long_side_px / side_px] * 2, 1])

    def matrix_of(terms: Points) -> Points:
        return np.asarray(scale @ [[terms[0], terms[1], 0], [0, terms[2], 0], [*terms[3:], 1]] @ centred)

    def misfits(terms: Points) -> Points:
        quads = (_mapped(matrix_of(terms), corners_px) @ (1, 1j)).reshape(-1, 4)
        quads -= quads.mean(axis=1, keepdims=True)
        turns = quads @ _SQUARE.conj()
        errors = (quads - np.outer(turns / np.abs(turns), _SQUARE)).ravel()
        errors /= np.maximum(1, np.abs(errors) / _BENT_MM) ** 0.5
        return np.concatenate([errors.real, errors.imag, _TILT_COST * terms[3:]])

    terms, nudge = np.array([1.0, 0, 1, 0, 0]), 1e-5
    for _ in range(_STEPS):
        now = misfits(terms)
        slopes = np.column_stack([(misfits(terms + nudge * unit) - now) / nudge for unit in np.eye(5)])
        terms = terms - np.clip(np.linalg.lstsq(slopes, now)[0], -0.3, 0.3)
    return matrix_of(terms)
