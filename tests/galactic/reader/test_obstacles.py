"""What hides many fields is named truly."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import HIDDEN, Obstacle
from sheetkit.results.reader import read_file
from testkit import format1
from testkit.synthetic.camera import jpeg, plain_table, stage
from testkit.synthetic.photo import cover
from testkit.synthetic.stains import lay_paper
from tests.galactic.reader.small_photos import PAGE, POSE, PX_PER_MM, decoded, finished_sheet, photo_of, rng

GEOMETRY = geometry_of(PAGE)


def under(thing, places):
    sheet, random = finished_sheet(), rng()
    for at_mm in places:
        cover(sheet, PX_PER_MM, thing, at_mm, random)
    return photo_of(sheet)


def under_a_leaf(leaf):
    lay_paper(sheet := finished_sheet(), PX_PER_MM, leaf, 3, rng())
    return photo_of(sheet)


def spot(centre_px, radius_px):
    rows, columns = np.ogrid[:1440, :1920]
    return np.clip(2 - np.hypot(columns - centre_px[0], rows - centre_px[1]) / radius_px * 2, 0, 1)[..., None]


def smudged():
    photo, share = decoded(photo_of()), spot((650, 700), 450)
    return jpeg((photo * (1 - share) + cv2.GaussianBlur(photo, (0, 0), 9) * share).astype(np.uint8), 90)


def flashed():
    return jpeg((decoded(photo_of()) * 0.8 + 260 * spot((1300, 900), 300)).clip(0, 255).astype(np.uint8), 90)


ACROSS = [(x, y) for x in range(60, 240, 17) for y in (95, 110)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: under("thumb", ACROSS), Obstacle.COVERED),
        (lambda: under("die", ACROSS), Obstacle.COVERED),
        (lambda: under_a_leaf(Rect(50, 60, 60, 45)), Obstacle.COVERED),
        (lambda: under_a_leaf(Rect(200, 90, 100, 40)), Obstacle.COVERED),
        (lambda: under("glare", ACROSS), Obstacle.GLARE),
        (flashed, Obstacle.GLARE),
        (smudged, Obstacle.BLUR),
        (lambda: jpeg(finished_sheet()[:, 55 * PX_PER_MM :], 90), Obstacle.OUTSIDE),
        (lambda: jpeg(format1.blank(format1.pages()[0], PX_PER_MM)[: 183 * PX_PER_MM], 90), Obstacle.OUTSIDE),
    ],
    ids=[
        "thumbs",
        "dice",
        "leaf on the mine",
        "leaf on the tracks",
        "sheen",
        "flash",
        "smudged lens",
        "cut off",
        "format 1 cut off",
    ],
)
def test_every_hidden_field_has_the_true_cause(make, cause):
    (seen,) = read_file(make())
    hidden = [name for name, guess in seen.reading.guesses.items() if guess.get(HIDDEN, 0) > 0.5]
    assert len(hidden) > 10
    assert {seen.reading.obstacles[name] for name in hidden} == {cause}


@pytest.mark.parametrize("leaf", [Rect(238, 16, 28, 40), Rect(225, -5, 42, 52)])
def test_a_leaf_on_the_code_is_not_glare(leaf):
    (seen,) = read_file(under_a_leaf(leaf))
    assert "is covered" in seen.message


def test_a_sheet_without_its_bottom_markers_is_only_partly_in_view():
    (seen,) = read_file(jpeg(finished_sheet()[: 183 * PX_PER_MM], 90))
    assert "only part of a sheet is in view" in seen.message


def test_a_soft_photo_is_blurred_in_every_field():
    (seen,) = read_file(jpeg(cv2.GaussianBlur(decoded(photo_of()), (0, 0), 2.5), 90))
    assert seen.reading.obstacles == dict.fromkeys(seen.reading.guesses, Obstacle.BLUR)


def test_a_clear_photo_has_no_obstacles():
    assert next(read_file(photo_of())).reading.obstacles == {}


@pytest.mark.parametrize(("thing", "cause"), [("die", "is covered"), ("glare", "glare hides")])
def test_what_hides_the_code_is_named(thing, cause):
    (seen,) = read_file(under(thing, [(240, 24), (245, 38), (235, 36)]))
    assert cause in seen.message


def test_a_leaf_of_paper_over_the_code_is_no_glare():
    sheet = finished_sheet()
    sheet[22 * PX_PER_MM : 70 * PX_PER_MM, 215 * PX_PER_MM : 268 * PX_PER_MM] = 250
    (seen,) = read_file(photo_of(sheet))
    assert "is covered" in seen.message


def test_only_the_top_sheet_of_a_pile_gives_a_result():
    pile = stage(
        finished_sheet(), GEOMETRY.size_mm, plain_table(rng()), replace(POSE, fill=0.8, shift=(0.9, -0.9))
    )
    (seen,) = read_file(photo_of(table=pile, fill=0.8, shift=(-0.3, 0.3)))
    assert seen.reading.page == PAGE
