"""One finished sheet, printed and photographed in the ways that people do."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import sheetkit
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.art.document import AidPrint, render_page
from sheetkit.galactic.formats import code, fields
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import RollPage
from testkit.synthetic.camera import (
    Exposure,
    Pose,
    creased,
    expose,
    hard_shadow,
    jpeg,
    plain_table,
    soft_light,
    stage,
)
from testkit.synthetic.photo import clutter, cover
from tests.galactic.formats.test_code import sealed
from tests.galactic.reader.small_photos import (
    EXPOSURE,
    GAME,
    PAGE,
    PX_PER_MM,
    assert_read_exactly,
    assert_scored,
    decoded,
    desk_with,
    finished_sheet,
    photo_of,
    rng,
    scan,
)
from tests.players import kinds, seat

GEOMETRY = geometry_of(PAGE)
WHITE_TABLE = np.full((9, 9, 3), 255, np.uint8)


def covered(*things):
    sheet = finished_sheet()
    for thing, at_mm in things:
        cover(sheet, PX_PER_MM, thing, at_mm, rng())
    return sheet


@pytest.mark.parametrize("degrees", [37, 90, 180, 251])
def test_any_rotation_reads_the_same(tmp_path, degrees):
    assert_read_exactly(scan(tmp_path, photo_of(rotation_degrees=degrees, fill=0.97)))


@pytest.mark.parametrize(
    "how",
    [
        pytest.param({"size": (1600, 1200), "exposure": replace(EXPOSURE, quality=70)}, id="messenger"),
        pytest.param(
            {"size": (4032, 3024), "fill": 0.4, "shift": (0.9, -0.9), "table": "clutter"}, id="small"
        ),
        pytest.param({"table": WHITE_TABLE}, id="white table"),
        pytest.param({"fill": 1.04, "rotation_degrees": 0, "tilt_degrees": 0}, id="edges out of frame"),
        pytest.param({"tilt_degrees": 40, "tilt_towards": 0.4}, id="tilted"),
        pytest.param({"curl_mm": 12, "curl_towards": 0.7, "tilt_degrees": 20}, id="curled"),
        pytest.param({"light": hard_shadow(0.7, rng(3))}, id="phone's shadow"),
        pytest.param(
            {"exposure": Exposure(white=(0.5, 0.38, 0.22), blur_px=0.7, noise=3)}, id="warm and dim"
        ),
    ],
)
def test_a_careless_photo_reads_the_same(tmp_path, how):
    if isinstance(how.get("table"), str):
        how = {**how, "table": clutter(plain_table(rng()), rng(2))}
    assert_scored(scan(tmp_path, photo_of(**how)))


def test_a_once_folded_sheet_reads_the_same(tmp_path):
    assert_scored(scan(tmp_path, photo_of(creased(finished_sheet(), rng()), fold_mm=8, tilt_degrees=20)))


@pytest.mark.parametrize(
    ("ink", "paper", "darkness"),
    [
        (Ink.GREY, Paper.LETTER, 1),
        (Ink.LOW, Paper.A4, 1),
        (Ink.COLOUR, Paper.A4, 1.7),
        (Ink.COLOUR, Paper.LETTER, 0.6),
    ],
)
def test_any_print_reads_the_same(tmp_path, ink, paper, darkness):
    desk = desk_with(replace(PAGE, ink=ink, paper=paper), darkness=darkness)
    desk.play(GAME)
    assert_scored(scan(tmp_path, photo_of(desk.finished())))


def test_a_page_shrunk_onto_other_paper_reads_the_same(tmp_path):
    small = cv2.resize(finished_sheet(), None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA)
    letter = np.full((round(215.9 * PX_PER_MM), round(279.4 * PX_PER_MM), 3), 255, np.uint8)
    letter[30 : 30 + small.shape[0], 60 : 60 + small.shape[1]] = small
    assert_scored(scan(tmp_path, photo_of(letter, size=(2400, 1800))))


@pytest.mark.parametrize("marker_ids", [(0, 6), (1, 5), (18, 4), (5, 6)])
def test_two_markers_may_be_covered(tmp_path, marker_ids):
    things = [
        (thing, (x + (-6 if x < 100 else 6), y))
        for thing, (x, y) in zip(
            ("die", "die"), (GEOMETRY.markers[i].centre for i in marker_ids), strict=True
        )
    ]
    assert_read_exactly(scan(tmp_path, photo_of(covered(*things), curl_mm=5)))


@pytest.mark.parametrize(
    ("thing", "field"),
    [
        ("thumb", "cell.E5"),
        ("die", "cell.C6"),
        ("glare", "cell.G3"),
        ("thumb", "track.diamond.2"),
        ("die", "getterite.2"),
    ],
)
def test_a_covered_field_is_a_doubt_and_never_a_finding(tmp_path, thing, field):
    result = scan(tmp_path, photo_of(covered((thing, GEOMETRY.fields[field].centre))))
    assert result.status == "review"
    assert field in [doubt.field for doubt in result.doubts]
    assert result.findings == ()
    assert result.verdict != "illegal"


def test_two_sheets_in_one_photo_are_two_results(tmp_path):
    other_page, other_game = seat(2)
    desk = desk_with(other_page, pen="pencil", seed=1)
    desk.play(other_game)
    scene = plain_table(rng())
    for sheet, side in ((finished_sheet(), -0.95), (desk.finished(), 0.95)):
        scene = stage(sheet, (297, 210), scene, Pose((2800, 2100), rotation_degrees=90, shift=(side, 0)))
    (tmp_path / "two.jpg").write_bytes(expose(scene, soft_light(rng()), EXPOSURE, rng()))
    left, right = sheetkit.scan(tmp_path / "two.jpg").results
    assert (left.number, left.page, right.number, right.page) == (1, 1, 2, 2)
    assert_scored(left)
    assert_scored(right, other_game)


def test_a_blank_sheet_in_uneven_light_is_blank(tmp_path):
    result = scan(tmp_path, photo_of(desk_with(darkness=1.7).finished(), light=hard_shadow(0.6, rng(1))))
    assert (result.status, result.total, result.findings) == ("scored", 0, ())
    assert result.record.markings.marks == {}
    assert "blank" in kinds(result)


def test_a_roll_sheet_among_the_photos_is_used(tmp_path):
    other = RollPage(seat(1, "another kit")[0].sheet.roll_sheet, kit=7)
    (tmp_path / "a.jpg").write_bytes(photo_of())
    (tmp_path / "b.jpg").write_bytes(photo_of(render_page(other, PX_PER_MM), rotation_degrees=200))
    (result,) = sheetkit.scan(tmp_path, jobs=1).results
    assert result.verdict == "unproven"
    assert [(each.field, each.read) for each in result.doubts] == [
        ("roll_sheet", roll_sheet_name(other.roll_sheet))
    ]


def blurred(sigma_px):
    return jpeg(cv2.GaussianBlur(decoded(photo_of()), (0, 0), sigma_px), 90)


@pytest.mark.parametrize(
    ("make", "cause", "way_out"),
    [
        (lambda: photo_of(size=(640, 480), fill=0.7), "too small", "Move closer"),
        (lambda: photo_of(fill=0.28), "too small", "Move closer"),
        (lambda: blurred(4.5), "too blurred", "Hold the phone still"),
        (lambda: blurred(9), "too blurred", "Hold the phone still"),
        (
            lambda: photo_of(covered(*[("thumb", (GEOMETRY.code.centre[0], y)) for y in (24, 38)])),
            "covered",
            "Clear it",
        ),
        (lambda: photo_of(finished_sheet()[:, :1300]), "code at the top right", "again"),
        (lambda: jpeg(clutter(plain_table(rng()), rng(2)), 90), "no sheetkit sheet", "whole sheet"),
        (lambda: photo_of(render_page(AidPrint(PAGE.sheet, Paper.A4, Ink.LOW), 4)), "did not print", "tally"),
    ],
)
def test_an_unreadable_photo_says_why_and_what_to_do(tmp_path, make, cause, way_out):
    result = scan(tmp_path, make())
    assert (result.status, result.score) == ("unreadable", None)
    assert cause in result.error
    assert way_out in result.error


def test_a_sheet_of_a_newer_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(code, "_code", lambda *_: sealed(b"\x92\x83" + bytes(70)))
        photo = photo_of(desk_with().finished())
    assert "format 3" in scan(tmp_path, photo).error


def test_a_mine_that_runs_out_of_the_photo_is_not_guessed(tmp_path):
    edge_px = round(GEOMETRY.fields[fields.cell(min(PAGE.sheet.mine.cells))].x * PX_PER_MM)
    result = scan(tmp_path, jpeg(finished_sheet()[:, edge_px:], 90))
    assert result.status != "scored"
    assert result.findings == ()
