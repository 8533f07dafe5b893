from itertools import chain

import cv2
import pytest

from sheetkit.galactic.formats.pages import DIG_SHEET_IDS, ROLL_SHEET_IDS, marker_squares


@pytest.mark.parametrize("marker_id", sorted({*chain(*DIG_SHEET_IDS.values(), *ROLL_SHEET_IDS.values())}))
def test_a_marker_is_the_one_that_opencv_looks_for(marker_id):
    dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    black = cv2.aruco.generateImageMarker(dictionary, marker_id, 6) == 0
    assert [list(row) for row in marker_squares(marker_id)] == black.tolist()
