"""Square markers as OpenCV finds them, on sheets and on cards: four corners, clockwise."""

import cv2
import numpy as np

from sheetkit.reading.pixels import Image, Points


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
    return [
        (int(id_), quad.reshape(4, 2).astype(float)) for id_, quad in zip(ids.ravel(), corners, strict=True)
    ]


def sides_of(corners: Points) -> Points:
    """Along the top edge and down the left one, each the mean of two opposite sides."""
    a, b, c, d = corners
    return np.asarray(np.array([b - a + c - d, d - a + c - b]) / 2)


def enlarged(corners: Points, factor: float) -> Points:
    """The same places in a picture that is larger by this factor."""
    return (corners + 0.5) * factor - 0.5
