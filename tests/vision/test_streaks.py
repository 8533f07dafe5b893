"""A scanner's streaks go, and the lines of print and pen stay."""

import cv2
import numpy as np
import pytest

from sheetkit.vision.scanners import without_streaks
from testkit.office import Scanner, Streak, scanned_side
from tests.galactic.reader.small_photos import PX_PER_MM, desk_with, rng

DPI = 127
SCAN_PX_PER_MM = 5
BLUE = (30, 40, 140)


@pytest.fixture(scope="module")
def ruled():
    """A blank sheet with a line drawn with a ruler across the whole mine, each way."""
    sheet = desk_with().finished()
    for ends in (((32, 90), (153, 90)), ((86, 24), (86, 144))):
        cv2.line(sheet, *(np.multiply(end, PX_PER_MM) for end in ends), BLUE, 4)
    return sheet


def scan_of(sheet, *streaks):
    return np.asarray(scanned_side(sheet, PX_PER_MM, Scanner(DPI, streaks=streaks), rng()))


def test_a_players_longest_line_is_no_streak(ruled):
    scan = scan_of(ruled)
    mended, streaks = without_streaks(scan, SCAN_PX_PER_MM)
    assert mended is scan and streaks == []


@pytest.mark.parametrize(
    "streak", [Streak((0, 90), False, 0.7, opacity=0.4), Streak((0, 90), False, 3, opacity=0.5)]
)
def test_a_players_line_under_a_streak_stays(ruled, streak):
    mended, streaks = without_streaks(scan_of(ruled, streak), SCAN_PX_PER_MM)
    darkest = mended[88 * SCAN_PX_PER_MM : 92 * SCAN_PX_PER_MM, :, 0].min(axis=0)
    assert len(streaks) == 1
    assert darkest[35 * SCAN_PX_PER_MM : 150 * SCAN_PX_PER_MM].max() < 130
    assert darkest[: 12 * SCAN_PX_PER_MM].min() > 225
