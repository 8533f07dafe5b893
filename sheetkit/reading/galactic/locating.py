"""Finds the markers in a photo, and sorts them into pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import cv2
import numpy as np

from sheetkit.paper.markers import DIG_SHEET_IDS, MARKER_BOXES, MARKER_MM, ROLL_SHEET_IDS
from sheetkit.reading.pixels import Image, Points, pixels
from sheetkit.reading.quads import detector_parameters, enlarged, find_quads, sides_of

# Three markers that are not in one line fix a page.
MIN_MARKERS = 3
# How far a marker may be from where another expects it, as a share of their distance. Tilt and curl need
# about half of this, and a marker of the next sheet on the table is off by much more.
_MISFIT = 0.25
_QUICK_LOOK_PX = 900
# A scanner's feed moves markers by less than this, and a phone that is tilted by two degrees by more.
_SQUARE_ON_MM = 1.2
# A sheet that is turned further does not fit a scanner.
_MOST_SKEW = np.tan(np.radians(10))


@dataclass(frozen=True)
class Marker:
    id: int
    corners_px: Points

    @cached_property
    def corners_mm(self) -> Points:
        return np.array(MARKER_BOXES[self.id % len(MARKER_BOXES)].corners, float)

    @cached_property
    def axes(self) -> Points:
        """Where one millimetre to the right and one down lead, in pixels."""
        return sides_of(self.corners_px) / MARKER_MM


@dataclass(frozen=True)
class Location:
    """The markers of one page."""

    markers: tuple[Marker, ...]

    @property
    def points_mm(self) -> Points:
        return np.vstack([marker.corners_mm for marker in self.markers])

    @property
    def points_px(self) -> Points:
        return np.vstack([marker.corners_px for marker in self.markers])

    @cached_property
    def px_per_mm(self) -> float:
        return float(np.median([abs(np.linalg.det(marker.axes)) ** 0.5 for marker in self.markers]))

    @property
    def is_enough(self) -> bool:
        return len(self.markers) >= MIN_MARKERS and bool(np.ptp(self.points_mm, axis=0).min() > 2 * MARKER_MM)

    @property
    def is_square_on(self) -> bool:
        """Flat, straight and with no perspective, as in a scan."""
        lesser, greater = np.sort(np.abs(self.markers[0].axes[0]))
        if lesser > _MOST_SKEW * greater:
            return False
        misfits_px = affine_through(self.points_mm, self.points_px)(self.points_mm) - self.points_px
        return bool(np.abs(misfits_px.reshape(-1, 4, 2).mean(axis=1)).max() < _SQUARE_ON_MM * self.px_per_mm)

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.markers[0].axes) < 0)

    def scaled(self, factor: float) -> "Location":
        return Location(tuple(Marker(m.id, enlarged(m.corners_px, factor)) for m in self.markers))


def affine_through(points_mm: Points, points_px: Points) -> Callable[[Points], Points]:
    matrix = np.linalg.lstsq(np.column_stack([points_mm, np.ones(len(points_mm))]), points_px)[0]
    return lambda others_mm: np.asarray(others_mm @ matrix[:2] + matrix[2], float)


def marker_count(locations: list[Location]) -> int:
    return sum(len(location.markers) for location in locations)


def locate(grey: Image) -> list[Location]:
    """Each group of two or more markers that lie as a page's do, from left to right."""
    if (whole := _one_whole_page(grey)) is not None:
        return [whole]
    locations = _grouped(_detect(grey))
    if not any(location.is_enough for location in locations):
        # A front camera mirrors the picture. The page's own mapping undoes that later.
        width = grey.shape[1]
        mirrored = _detect(np.ascontiguousarray(grey[:, ::-1]))
        flipped = _grouped([Marker(m.id, m.corners_px * (-1, 1) + (width - 1, 0)) for m in mirrored])
        locations = max(locations, flipped, key=marker_count)
    return sorted(locations, key=lambda location: float(location.points_px.mean(axis=0) @ (1, 0.6)))


def _one_whole_page(grey: Image) -> Location | None:
    """Most photos are of one sheet, large and clear. A quarter of the pixels is enough to see that."""
    height, width = (side // 2 for side in grey.shape)
    if max(height, width) < _QUICK_LOOK_PX or not min(height, width):
        return None
    half = cv2.resize(grey[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    markers = _detect(pixels(half))
    groups = _grouped(markers)
    if len(groups) == 1 and len(groups[0].markers) == len(markers) == len(MARKER_BOXES):
        return groups[0].scaled(2)
    return None


def _detect(grey: Image) -> list[Marker]:
    quads = find_quads(grey, _dictionary(), _parameters())
    return [Marker(id_, corners) for id_, corners in quads if id_ in DIG_SHEET_IDS or id_ in ROLL_SHEET_IDS]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def _parameters() -> cv2.aruco.DetectorParameters:
    parameters = detector_parameters()
    parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 21
    parameters.minMarkerPerimeterRate = 0.025
    parameters.maxMarkerPerimeterRate = 0.4
    return parameters


def _grouped(markers: list[Marker]) -> list[Location]:
    groups = [[index] for index in range(len(markers))]
    pairs = [(_misfit(markers[a], markers[b]), a, b) for a, b in combinations(range(len(markers)), 2)]
    for misfit, a, b in sorted(pairs):
        if misfit > _MISFIT:
            break
        first, second = (next(group for group in groups if index in group) for index in (a, b))
        if {markers[index].id for index in first}.isdisjoint(markers[index].id for index in second):
            first.extend(second)
            groups.remove(second)
    return [Location(tuple(markers[index] for index in group)) for group in groups if len(group) > 1]


def _misfit(a: Marker, b: Marker) -> float:
    if a.id == b.id or (a.id in DIG_SHEET_IDS) != (b.id in DIG_SHEET_IDS):
        return np.inf
    axes = (a.axes + b.axes) / 2
    if np.linalg.norm(a.axes - b.axes) > 0.8 * np.linalg.norm(axes):
        return np.inf
    expected = (b.corners_mm - a.corners_mm).mean(axis=0) @ axes
    seen = (b.corners_px - a.corners_px).mean(axis=0)
    return float(np.linalg.norm(seen - expected) / np.linalg.norm(expected))
