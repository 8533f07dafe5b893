"""Small photos of finished sheets, written with strokes that are drawn in code."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

import sheetkit
from sheetkit.galactic.art.document import DigPrint
from testkit.synthetic.camera import Exposure, Pose, expose, plain_table, soft_light, stage
from testkit.synthetic.photo import Desk
from testkit.synthetic.scribe import Habit, pick_pen
from testkit.synthetic.strokes import drawn_hand
from tests.players import seat

PX_PER_MM = 7
PAGE, GAME = seat(1)
POSE = Pose(size=(1920, 1440), rotation_degrees=4, tilt_degrees=8, curl_mm=2)
EXPOSURE = Exposure(blur_px=0.6, noise=2)


def rng(seed=0):
    return np.random.default_rng(seed)


def desk_with(page=PAGE, pen="ballpoint", darkness=1, seed=0, **habit) -> Desk:
    random = rng(seed)
    tool = pick_pen(pen, random) if isinstance(pen, str) else pen
    return Desk(DigPrint(page, "Test"), drawn_hand(random), tool, Habit(**habit), random, PX_PER_MM, darkness)


@cache
def _finished_sheet():
    desk = desk_with()
    desk.play(GAME)
    return desk.finished()


def finished_sheet():
    """GAME on PAGE, with round numbers and a dice log."""
    return _finished_sheet().copy()


def photo_of(sheet=None, table=None, light=None, exposure=EXPOSURE, **pose) -> bytes:
    sheet = finished_sheet() if sheet is None else sheet
    size_mm = (sheet.shape[1] / PX_PER_MM, sheet.shape[0] / PX_PER_MM)
    scene = stage(sheet, size_mm, plain_table(rng()) if table is None else table, replace(POSE, **pose))
    return expose(scene, soft_light(rng()) if light is None else light, exposure, rng())


def decoded(photo: bytes):
    return cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR_RGB)


def scan(folder, photo: bytes, name="photo.jpg", **options) -> sheetkit.Result:
    (folder / name).write_bytes(photo)
    (result,) = sheetkit.scan(folder / name, **options).results
    return result


def assert_scored(result, game=GAME):
    """Sure of every score line, with nothing held against the player."""
    assert (result.error, result.doubts, result.findings) == (None, (), ())
    assert result.score.points == game.score().points
    assert result.record.markings.marks.keys() == game.markings().marks.keys()


def assert_read_exactly(result, game=GAME):
    assert_scored(result, game)
    assert result.record.markings == game.markings()
    assert result.verdict == "legal"
