from dataclasses import replace

import cv2
import numpy as np

from sheetkit.gempacked.formats import COPIES, Face, Side, face_of, marker_ids, marker_squares
from sheetkit.gempacked.rules.box import MAX_COPIES
from sheetkit.gempacked.rules.components import GOALS, SCORING_CARDS, Card

SIDES = [*((card, Side.FRONT) for card in Card), *((card, Side.BACK) for card in (*GOALS, None))]
FACES = [Face(card, side, copy) for card, side in SIDES for copy in range(1, COPIES + 1)]


def test_every_face_that_a_layout_allows_has_ids_of_its_own_and_none_of_a_sheet():
    assert MAX_COPIES <= COPIES
    assert sorted(id_ for face in FACES for id_ in marker_ids(face)) == list(range(16, 1872))
    assert all(face_of(id_) == face for face in FACES for id_ in marker_ids(face))
    assert face_of(15) is face_of(2300) is None


def test_cards_with_their_own_points_have_only_ids_that_the_first_release_refuses():
    own = [replace(face, has_own_points=True) for face in FACES if face.card in SCORING_CARDS]
    assert {id_ for face in own for id_ in marker_ids(face)} == set(range(1872, 2300))
    for face in own:
        copy = (face.copy - 1) % (16 if face.card.endswith("square") else 6) + 1
        assert {face_of(id_) for id_ in marker_ids(face)} == {replace(face, copy=copy)}


def test_printed_ids_never_change():
    assert marker_ids(Face(Card.RED_SQUARE, Side.FRONT)) == (16, 17)
    assert marker_ids(Face(Card.WILD_DIAMOND, Side.FRONT, 2)) == (850, 851)
    assert marker_ids(Face(Card.ROCKET_11, Side.BACK, 6)) == (1754, 1755)
    assert marker_ids(Face(None, Side.BACK)) == (1808, 1809)
    assert marker_ids(Face(Card.RED_SQUARE, Side.FRONT, 1, True)) == (1872, 1873)
    assert marker_ids(Face(Card.RED_DIAMOND, Side.FRONT, 2, True)) == (2098, 2099)
    assert marker_ids(Face(Card.ROCKET_11, Side.BACK, 6, True)) == (2298, 2299)


def test_markers_are_the_apriltags_in_negative():
    tags = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h10)
    for id_ in range(16, 2300):
        assert np.array_equal(marker_squares(id_), tags.generateImageMarker(id_, 8) > 127)
