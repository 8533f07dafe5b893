"""Finds the markers of cards."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from sheetkit.paper.card_markers import FIRST_ID
from sheetkit.reading.pixels import Image, Points, pixels

# Markers are found best in about this size, and those of a wide spread only in the full one.
_SMALL_LOOK_PX = 2000
# Tags differ in 10 squares or more, so a damaged one is refused long before it turns into another.
_CORRECTED_SQUARES = 2


@dataclass(frozen=True)
class Tag:
    id: int
    # Clockwise, from the one that points at the card's corner.
    corners: Points

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def axes(self) -> Points:
        """Along its top edge and down its left one, each as long as a side."""
        a, b, c, d = self.corners
        return np.asarray(np.array([b - a + c - d, d - a + c - b]) / 2)

    @property
    def side(self) -> float:
        return float(abs(np.linalg.det(self.axes)) ** 0.5)


def find_tags(grey: Image) -> list[Tag]:
    tags = _detect(grey)
    if (shrink := round(max(grey.shape) / _SMALL_LOOK_PX)) > 1:
        small = pixels(cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA))
        tags += [Tag(tag.id, (tag.corners + 0.5) * shrink - 0.5) for tag in _detect(small)]
    distinct: list[Tag] = []
    for tag in tags:
        if all(np.linalg.norm(tag.centre - other.centre) > other.side / 2 for other in distinct):
            distinct.append(tag)
    return distinct


def _detect(grey: Image) -> list[Tag]:
    detector = cv2.aruco.ArucoDetector(_dictionary(), _parameters())
    corners, ids, _ = detector.detectMarkers(cv2.bitwise_not(grey))
    if ids is None:
        return []
    return [
        Tag(int(id_), quad.reshape(4, 2).astype(float))
        for id_, quad in zip(ids.ravel(), corners, strict=True)
        if id_ >= FIRST_ID
    ]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h10)
    dictionary.maxCorrectionBits = _CORRECTED_SQUARES
    return dictionary


def _parameters() -> cv2.aruco.DetectorParameters:
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = 9, 21
    parameters.adaptiveThreshWinSizeStep = 12
    parameters.minMarkerPerimeterRate = 0.02
    parameters.maxMarkerPerimeterRate = 1
    parameters.polygonalApproxAccuracyRate = 0.05
    parameters.minMarkerDistanceRate = 0.02
    parameters.perspectiveRemovePixelPerCell = 6
    parameters.perspectiveRemoveIgnoredMarginPerCell = 0.25
    parameters.errorCorrectionRate = 1
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_CONTOUR
    return parameters
