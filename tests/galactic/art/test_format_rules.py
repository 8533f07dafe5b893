"""The promises that the reader relies on, checked on pixels."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import zxingcpp
from hypothesis import given, settings

from sheetkit.drawing.paper import Ink, Paper, Rect
from sheetkit.galactic.art.document import AidPrint, DigPrint
from sheetkit.galactic.art.theme import DARKEST_CHANNEL, DARKEST_GREY
from sheetkit.galactic.formats.code import decode, encode
from sheetkit.galactic.formats.fields import CLEAR_MM, OUTLINES, Kind, kind_of, parse
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import CODE_QUIET_MODULES, MARKER_QUIET_MM, RollPage
from tests.drawing.pixels import PX_PER_MM, crop, darkest, distance_to_edge, picture_of
from tests.galactic.art.samples import EXTREME, HOUSE_RULES, ISLANDS, ONE_CELL, ONE_ROW, ORDINARY, PUZZLE
from tests.strategies import dig_pages

PALEST_ALLOWED = 191
# Half an outline, and a pixel that it touches.
ON_THE_LINE_MM = 0.25
PAGES = {
    **{f"ordinary-{ink}": replace(ORDINARY, ink=ink) for ink in Ink},
    **{f"extreme-{ink}": replace(EXTREME, ink=ink, paper=Paper.LETTER) for ink in Ink},
    "one-cell": ONE_CELL,
    "one-row": ONE_ROW,
    "islands": ISLANDS,
    "house-rules": HOUSE_RULES,
    "puzzle": PUZZLE,
}


def printed(page):
    geometry = geometry_of(page)
    points = {n: box for n, box in geometry.extras.items() if n.startswith("points.")}
    picture = picture_of(DigPrint(page, "Wide gyppy title " * 9))
    return SimpleNamespace(page=page, geometry=geometry, picture=picture, boxes={**geometry.fields, **points})


@pytest.fixture(scope="module", params=PAGES)
def sheet(request):
    return printed(PAGES[request.param])


def fields_with_strong_art(sheet):
    art = darkest(sheet.picture)
    for name, box in sheet.boxes.items():
        if kind_of(name) is Kind.CELL and sheet.page.sheet.mine.element_at(parse(name).cell):
            # An element's icon may have bright colour, which the reader fades. Its edge is 8 % darker.
            icon = crop(sheet.picture, box.grown(-0.6)).astype(float)
            is_bright = (icon.max(axis=2) >= 210) & (icon.min(axis=2) >= 0.91 * DARKEST_CHANNEL)
            is_bright &= icon @ (0.299, 0.587, 0.114) >= 0.91 * DARKEST_GREY
            crop(art, box.grown(-0.6))[is_bright & (not sheet.page.ink.is_grey)] = 255
    for name, box in sheet.boxes.items():
        kind, window = kind_of(name), box.grown(0.5)
        distance = distance_to_edge(box, window, kind is Kind.CIRCLE)
        # A rounded corner leaves the box's edge by a quarter of a millimetre.
        in_corner = distance_to_edge(box.grown(-0.8), window, False) > 0.8 - ON_THE_LINE_MM
        on_line = (np.abs(distance) < ON_THE_LINE_MM) | (
            in_corner & (distance < 0) & (kind not in (Kind.CELL, Kind.CIRCLE))
        )
        crop(art, window)[on_line] = 255
    for name, box in sheet.boxes.items():
        kind, window = kind_of(name), box.grown(1)
        # Around the mine, too, there is pale rock for marks that stray.
        reach = 0.9 if kind is Kind.CELL else CLEAR_MM - 0.5 / PX_PER_MM
        if (
            crop(art, window)[distance_to_edge(box, window, kind is Kind.CIRCLE) < reach].min()
            < PALEST_ALLOWED
        ):
            yield name


def test_art_in_and_around_fields_is_pale(sheet):
    assert list(fields_with_strong_art(sheet)) == []


@settings(max_examples=4)
@given(dig_pages())
def test_any_sheet_keeps_its_fields_pale_and_its_code_readable(page):
    sheet = printed(page)
    assert list(fields_with_strong_art(sheet)) == []
    assert decode(zxingcpp.read_barcode(crop(sheet.picture, sheet.geometry.code)).bytes) == page


def test_a_dark_dot_in_a_field_would_be_noticed():
    sheet = printed(ONE_CELL)
    crop(sheet.picture, Rect.around(*sheet.boxes["track.rhodium.2"].centre, 0.3))[:] = 190
    assert list(fields_with_strong_art(sheet)) == ["track.rhodium.2"]


def test_every_side_of_every_field_has_its_grey_outline(sheet):
    for name, box in sheet.boxes.items():
        level = 255 * (1 - OUTLINES[kind_of(name)].strength)
        x, y = box.centre
        for place in ((box.x, y), (box.right, y), (x, box.y), (x, box.bottom)):
            pixel = sheet.picture[int(place[1] * PX_PER_MM), int(place[0] * PX_PER_MM)]
            assert pixel.tolist() == pytest.approx([level] * 3, abs=3), name


def test_grid_lines_are_no_darker_where_they_meet(sheet):
    for name, box in sheet.boxes.items():
        if kind_of(name) is Kind.CELL:
            assert crop(sheet.picture, box.grown(0.3)).max(axis=2).min() == pytest.approx(102, abs=1)


def test_the_corners_of_cells_and_the_places_for_writing_are_bare(sheet):
    for name, box in sheet.boxes.items():
        if kind_of(name) is Kind.CELL:
            for corner in box.grown(-0.6).corners:
                assert crop(sheet.picture, Rect.around(*corner, 0.4)).min() == 255, name
        elif not name.startswith(("gold_purchase", "pearl_choice")):
            assert crop(sheet.picture, box.grown(-1.1)).min() == 255, name


def check_code(page, picture):
    box = geometry_of(page).code
    (symbol,) = zxingcpp.read_barcodes(crop(picture, box))
    assert (symbol.bytes, symbol.ec_level) == (encode(page), "M")
    module_mm = box.width / (17 + 4 * int(symbol.extra["Version"]) + 2 * CODE_QUIET_MODULES)
    assert module_mm >= 0.8
    inked = darkest(crop(picture, box)) < 250
    for axis in (0, 1):
        first, *_, last = np.flatnonzero(inked.any(axis)) / PX_PER_MM
        quiet = pytest.approx(CODE_QUIET_MODULES * module_mm, abs=0.25)
        assert (first, box.width - last) == (quiet, quiet)


def check_markers(page, picture):
    markers = geometry_of(page).markers
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    corners, ids, _ = detector.detectMarkers(cv2.resize(picture, None, fx=0.5, fy=0.5))
    found = {int(id_): each[0] * 2 / PX_PER_MM for id_, each in zip(ids.ravel(), corners, strict=True)}
    for id_, box in markers.items():
        assert found[id_] == pytest.approx(np.array(box.corners), abs=0.4)
        window = box.grown(MARKER_QUIET_MM)
        assert crop(picture, window)[distance_to_edge(box, window, False) > 0.15].min() == 255


def check_margins(picture, paper):
    bare = picture.copy()
    crop(bare, Rect(0, 0, *paper.size_mm).grown(-6.4))[:] = 255
    assert bare.min() == 255


def test_the_code_reads_back_and_fills_its_box(sheet):
    check_code(sheet.page, sheet.picture)


def test_opencv_finds_each_marker_in_its_place(sheet):
    check_markers(sheet.page, sheet.picture)


def test_ink_keeps_off_the_edge_of_the_paper(sheet):
    check_margins(sheet.picture, sheet.page.paper)


@pytest.mark.parametrize(
    ("paper", "ink"), [(Paper.A4, Ink.COLOUR), (Paper.LETTER, Ink.LOW), (Paper.LETTER, Ink.GREY)]
)
def test_the_roll_sheet_and_the_aid_keep_the_same_rules(paper, ink):
    page = RollPage(EXTREME.sheet.roll_sheet, 7, paper, ink)
    picture = picture_of(page)
    check_code(page, picture)
    check_markers(page, picture)
    check_margins(picture, paper)
    check_margins(picture_of(AidPrint(EXTREME.sheet, paper, ink)), paper)
