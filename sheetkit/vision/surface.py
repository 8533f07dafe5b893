"""Square markers, how a bent page lies in a photo, and the flat, evenly lit picture that follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.vision.pixels import Image, Points, pixels, size_of


def detector_parameters() -> cv2.aruco.DetectorParameters:
    """What suits all our markers. Their sizes are for the caller to set."""
    parameters = cv2.aruco.DetectorParameters()
    parameters.polygonalApproxAccuracyRate = 0.05
    # The quiet zone's own edge lies close around a marker, and must not be merged with it.
    parameters.minMarkerDistanceRate = 0.02
    parameters.perspectiveRemovePixelPerCell = 6
    parameters.perspectiveRemoveIgnoredMarginPerCell = 0.25
    parameters.errorCorrectionRate = 1
    return parameters


def find_quads(
    grey: Image, dictionary: cv2.aruco.Dictionary, parameters: cv2.aruco.DetectorParameters
) -> list[tuple[int, Points]]:
    """Each marker's id and corners."""
    corners, ids, _ = cv2.aruco.ArucoDetector(dictionary, parameters).detectMarkers(grey)
    if ids is None:
        return []
    quads = (quad.reshape(4, 2).astype(float) for quad in corners)
    return list(zip(map(int, ids.ravel()), quads, strict=True))


def sides_of(corners: Points) -> Points:
    """Along the top edge and down the left one, each the mean of two opposite sides."""
    a, b, c, d = corners
    return np.asarray(np.array([b - a + c - d, d - a + c - b]) / 2)


def enlarged(corners: Points, factor: float) -> Points:
    """The same places in a picture that is larger by this factor."""
    return (corners + 0.5) * factor - 0.5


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


# Wider than any icon or mark, so that only light and large dark areas are taken for the paper's colour.
_WIDEST_INK_MM = 11
_COARSE_PX_PER_MM = 1.25
# Paper comes out a little under full white, which leaves room for its noise.
PAPER = 245


def paper_white(flat: Image, px_per_mm: float) -> Image:
    """The colour of bare paper at each place, as a small picture. A closing keeps a shadow's edge sharp."""
    scale = _COARSE_PX_PER_MM / px_per_mm
    small = cv2.resize(flat, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    side = round(_WIDEST_INK_MM * _COARSE_PX_PER_MM) | 1
    return pixels(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)))


def evened(flat: Image, white: Image) -> Image:
    return pixels(cv2.divide(flat, cv2.resize(white, size_of(flat)), scale=PAPER))


def white_for_viewing(white: Image, width_mm: float, bare: Sequence[Rect]) -> Image:
    """Believes `white` only in the boxes that are sure to be `bare` paper, so that dark art stays dark."""
    scale = white.shape[1] / width_mm
    known = np.zeros(white.shape[:2], np.float32)
    for box in bare:
        left, top, right, bottom = (round(scale * mm) for mm in (box.x, box.y, box.right, box.bottom))
        known[top:bottom, left:right] = 1
    weighted = np.dstack([white * known[..., None], known]).astype(np.float32)
    near, far = (cv2.blur(cv2.blur(weighted, (side, side)), (side, side)) for side in (7, 61))
    spread = near + 0.05 * far + 1e-6 * weighted.mean(axis=(0, 1))
    return pixels(np.clip(spread[..., :3] / spread[..., 3:] * 0.97, 1, 255))
