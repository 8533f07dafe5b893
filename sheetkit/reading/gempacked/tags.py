"""Finds the markers of cards."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from sheetkit.paper.card_markers import FIRST_ID
from sheetkit.reading.pixels import Image, Points, pixels
from sheetkit.reading.quads import detector_parameters, enlarged, find_quads, sides_of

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
        return sides_of(self.corners)

    @property
    def side(self) -> float:
        return float(abs(np.linalg.det(self.axes)) ** 0.5)


def find_tags(grey: Image) -> list[Tag]:
    tags = _detect(grey)
    if (shrink := round(max(grey.shape) / _SMALL_LOOK_PX)) > 1:
        small = pixels(cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA))
        tags += [Tag(tag.id, enlarged(tag.corners, shrink)) for tag in _detect(small)]
    distinct: list[Tag] = []
    for tag in tags:
        if all(np.linalg.norm(tag.centre - other.centre) > other.side / 2 for other in distinct):
            distinct.append(tag)
    return distinct


def has_tags(grey: Image) -> bool:
    """Quicker than `find_tags`: it passes over faint and tiny outlines, such as a table's grain."""
    parameters = _parameters()
    parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 13
    parameters.adaptiveThreshConstant, parameters.minMarkerPerimeterRate = 20, 0.035
    return any(
        id_ >= FIRST_ID for id_, _ in find_quads(pixels(cv2.bitwise_not(grey)), _dictionary(), parameters)
    )


def _detect(grey: Image) -> list[Tag]:
    quads = find_quads(pixels(cv2.bitwise_not(grey)), _dictionary(), _parameters())
    return [Tag(id_, corners) for id_, corners in quads if id_ >= FIRST_ID]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h10)
    dictionary.maxCorrectionBits = _CORRECTED_SQUARES
    return dictionary


def _parameters() -> cv2.aruco.DetectorParameters:
    parameters = detector_parameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = 9, 21
    parameters.adaptiveThreshWinSizeStep = 12
    parameters.minMarkerPerimeterRate = 0.02
    parameters.maxMarkerPerimeterRate = 1
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_CONTOUR
    return parameters
