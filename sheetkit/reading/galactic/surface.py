"""How a bent page lies in a photo, and the flat picture that follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from sheetkit.paper.rect import Rect
from sheetkit.reading.pixels import Image, Points, pixels

_MESH_MM = 9
# In units of 100 mm. Enough that a marker's corners, each a pixel off, do not twist the page around it.
_STIFFNESS = 2e-3


@dataclass(frozen=True)
class Surface:
    """A flat sheet in perspective, and a thin-plate spline for how far the paper departs from that."""

    homography: Points
    knots_mm: Points
    coefficients: Points

    @classmethod
    def through(cls, points_mm: Points, points_px: Points) -> Self:
        homography = np.asarray(cv2.findHomography(points_mm, points_px)[0], float)
        flat = cls(homography, points_mm, np.zeros((len(points_mm) + 3, 2)))
        return flat.bent_through(points_mm, points_px, np.ones(len(points_mm)))

    def bent_through(self, points_mm: Points, points_px: Points, trust: Points) -> Self:
        """The same perspective, bent to pass near these points: the nearer, the more each is trusted."""
        offsets_mm = _project(points_px, np.asarray(np.linalg.inv(self.homography))) - points_mm
        count = len(points_mm)
        system = np.zeros((count + 3, count + 3))
        system[:count] = _basis(points_mm, points_mm)
        system[count:, :count] = system[:count, count:].T
        system[:count, :count] += np.diag(_STIFFNESS / trust)
        coefficients = np.linalg.solve(system, np.vstack([offsets_mm, np.zeros((3, 2))]))
        return replace(self, knots_mm=points_mm, coefficients=np.asarray(coefficients, float))

    def to_photo(self, points_mm: Points) -> Points:
        return _project(points_mm + _basis(points_mm, self.knots_mm) @ self.coefficients, self.homography)

    def flatten(
        self, photo: Image, area: Rect, px_per_mm: int, smooth: bool = False, beyond: Sequence[float] = ()
    ) -> Image:
        """An area of the frame as if scanned. Past the photo's edge is `beyond`, or more of that edge."""
        width, height = round(area.width * px_per_mm), round(area.height * px_per_mm)
        step = _MESH_MM * px_per_mm
        # The mesh overhangs by one step, because enlarging it does not extrapolate.
        x, y = ((np.arange(-1, side // step + 2) + 0.5) * _MESH_MM for side in (width, height))
        mesh = np.stack(np.meshgrid(x + area.x, y + area.y), axis=-1)
        seen = self.to_photo(mesh.reshape(-1, 2)).reshape(mesh.shape).astype(np.float32)
        inside = np.s_[step : step + height, step : step + width]
        xs, ys = (cv2.resize(plane, None, fx=step, fy=step)[inside] for plane in cv2.split(seen))
        way = cv2.INTER_CUBIC if smooth else cv2.INTER_LINEAR
        border = cv2.BORDER_CONSTANT if beyond else cv2.BORDER_REPLICATE
        return pixels(cv2.remap(photo, xs, ys, way, borderMode=border, borderValue=beyond or (0,)))


def _project(points: Points, homography: Points) -> Points:
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0], float)


def _basis(points_mm: Points, knots_mm: Points) -> Points:
    points, knots = (points_mm / 100).astype(np.float32), (knots_mm / 100).astype(np.float32)
    squared = (points[:, :1] - knots[:, 0]) ** 2 + (points[:, 1:] - knots[:, 1]) ** 2 + np.float32(1e-12)
    return np.hstack([squared * np.log(squared) / 2, np.ones((len(points), 1), np.float32), points])
