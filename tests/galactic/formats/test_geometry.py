from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import example, given

from sheetkit.drawing.paper import Ink, Paper, Rect
from sheetkit.galactic.formats.code import encode
from sheetkit.galactic.formats.fields import Kind, kind_of, markable
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import MARKER_QUIET_MM, RollPage
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, PEARL_CHOICES, Element
from sheetkit.galactic.rules.scoring import SCORE_LINES
from tests.galactic.art.samples import EXTREME, ISLANDS, ONE_CELL, ONE_ROW, ORDINARY, ROLL_SHEET
from tests.strategies import dig_pages

SMALLEST_MM = {Kind.CELL: 8.5, Kind.DIGIT: 7, Kind.CIRCLE: 5.5, Kind.TICK: 5.5, Kind.TEXT: 7}


def on_any_sheet(test):
    for page in (ORDINARY, EXTREME, ONE_CELL, ONE_ROW, ISLANDS):
        test = example(page)(test)
    return given(dig_pages())(test)


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) > 0.001


@pytest.mark.parametrize(
    ("name", "page"), [("ordinary-a4", ORDINARY), ("extreme-letter", replace(EXTREME, paper=Paper.LETTER))]
)
def test_format_1_never_moves(name, page):
    lines = Path(__file__).with_name(f"format1-{name}.txt").read_text().splitlines()[1:]
    pinned = {name: Rect(*map(float, numbers)) for name, *numbers in map(str.split, lines)}
    geometry = geometry_of(replace(page, format=1))
    markers = {f"marker.{id_}": box.rounded() for id_, box in geometry.markers.items()}
    assert {"code": geometry.code, **markers, **geometry.fields, **geometry.extras} == pinned


def test_the_standard_mine_has_cells_of_12_mm(page):
    assert geometry_of(replace(page, format=1)).fields["cell.C1"] == (56.5, 24, 12, 12)


def test_the_extreme_sheet_is_at_the_limits():
    mine = EXTREME.sheet.mine
    assert (len(encode(replace(EXTREME, format=1))), mine.columns, mine.rows, len(mine.boulder_bonus)) == (
        330,
        14,
        14,
        20,
    )


@pytest.mark.parametrize(
    ("format_", "ids", "code"),
    [
        (1, [8, 9, 10, 11, 12, 13, 14, 15], (219.5, 6.5, 50, 50)),
        (2, [8, 9, 26, 12, 13, 14], (235, 6.5, 35.9, 35.9)),
    ],
)
def test_a_roll_sheet_has_its_own_markers_and_no_fields(format_, ids, code):
    geometry = geometry_of(RollPage(ROLL_SHEET, 1, format=format_))
    assert (list(geometry.markers), geometry.code, geometry.fields, geometry.extras) == (ids, code, {}, {})


def test_the_markers_and_the_code_of_format_2_never_move(page):
    geometry = geometry_of(page)
    corners = {0: (16.3, 7.3), 1: (156.3, 7.3), 18: (272.3, 7.3)}
    corners |= {4: (272.3, 194.3), 5: (156.3, 194.3), 6: (16.3, 194.3)}
    assert geometry.markers == {id_: (*corner, 8.4, 8.4) for id_, corner in corners.items()}
    assert geometry.code == (231.3, 6.5, 39.6, 39.6)


def test_paper_only_shifts_the_boxes_and_ink_changes_nothing():
    a4, letter = geometry_of(EXTREME), geometry_of(replace(EXTREME, paper=Paper.LETTER, ink=Ink.LOW))
    for name, box in a4.fields.items():
        assert letter.fields[name] == pytest.approx(box.moved(-8.8, 2.95), abs=0.011)


@on_any_sheet
def test_nothing_overlaps_or_leaves_the_frame(page):
    geometry = geometry_of(page)
    boxes = {**geometry.fields, **geometry.extras, "code": geometry.code}
    for name, box in boxes.items():
        assert geometry.frame.x <= box.x < box.right <= geometry.frame.right, name
        assert geometry.frame.y <= box.y < box.bottom <= geometry.frame.bottom, name
    boxes |= {id_: box.grown(MARKER_QUIET_MM) for id_, box in geometry.markers.items()}
    assert [(one, other) for one, other in combinations(boxes, 2) if overlap(boxes[one], boxes[other])] == []


@on_any_sheet
def test_fields_are_large_enough_to_write_in(page):
    for name, box in geometry_of(page).fields.items():
        assert min(box.width, box.height) >= SMALLEST_MM[kind_of(name)], name


@on_any_sheet
def test_in_format_1_all_that_a_player_writes_has_a_box(page):
    sheet, geometry = page.sheet, geometry_of(replace(page, format=1))
    mine = sheet.mine

    def numbered(prefix, count):
        return [f"{prefix}.{number}" for number in range(1, count + 1)]

    assert set(geometry.fields) == {
        "name",
        *(f"cell.{cell}" for cell in mine.cells),
        *(name for each in CIRCLED_ELEMENTS for name in numbered(f"track.{each}", sheet.capacity[each])),
        *numbered("getterite", sheet.capacity[Element.GETTERITE]),
        *numbered("uranium_used", sheet.capacity[Element.URANIUM]),
        *(f"{roll}.{die}" for roll in numbered("roll", 9) for die in ("blue", "white")),
        *(f"pearl_choice.{element}" for element in PEARL_CHOICES),
        *(f"gold_purchase.{element}" for element in sheet.gold_shop),
    }
    assert {"name", *markable(sheet)} == set(geometry.fields)
    assert set(geometry.extras) == {
        *(f"points.{line}" for line in (*SCORE_LINES, "total")),
        *numbered("round", 9),
        *numbered("getterite_points", 6),
        *(f"bonus.row.{row + 1}" for row in mine.row_bonus),
        *(f"bonus.column.{'ABCDEFGHIJKLMN'[column]}" for column in mine.column_bonus),
        *(f"bonus.boulder.{cell}" for cell in mine.boulder_bonus),
        *(f"bonus.{element}.{circle}" for element, digs in sheet.bonus_digs.items() for circle in digs),
    }
