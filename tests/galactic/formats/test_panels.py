"""The places of format 2 follow a sheet's rules, and never move."""

import hashlib
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import deal_sheet
from sheetkit.galactic.formats.fields import CLEAR_MM
from sheetkit.galactic.formats.format2 import plan_of
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, Element
from testkit.house_rules import with_random_rules
from tests.galactic.art.samples import EXTREME, HOUSE_RULES, ISLANDS, ONE_CELL, ONE_ROW, ORDINARY, PUZZLE

CODES = [Rect(255.4 - side, 0, side, side) for side in (35.9, 39.6, 43.3, 47, 50, 60)]
MARKERS = [Rect.around(x, y, 11.2) for x in (5, 145, 261) for y in (5, 192)]
SAMPLES = (ORDINARY, EXTREME, ONE_CELL, ONE_ROW, ISLANDS, HOUSE_RULES, PUZZLE)


def overlap(one, other):
    across, down = (
        min(one.right, other.right) - max(one.x, other.x),
        min(one.bottom, other.bottom) - max(one.y, other.y),
    )
    return min(across, down) > 0.01


def check(page, code):
    fields, extras, panels = plan_of(page, code)
    sheet, cards = (
        page.sheet,
        [box for name, box in panels.items() if not name.startswith(("roll", "medals"))],
    )
    boxes = {name: box for name, box in {**fields, **extras}.items() if not name.startswith("cell")}
    assert [(a, b) for a, b in combinations(boxes, 2) if overlap(boxes[a], boxes[b])] == []
    assert not any(overlap(*pair) for pair in combinations([*cards, code], 2))
    assert not any(overlap(box, marker) for box in (*cards, *boxes.values()) for marker in MARKERS)
    for name, inner in boxes.items():
        box = inner.grown(CLEAR_MM * (name in fields))
        places = [Rect(0, 0, 151, 186)] if name.startswith(("bonus.row", "bonus.column")) else cards
        assert any(all(card.holds(*corner) for corner in box.corners) for card in places), name
    assert {name for name in fields if name.startswith("track")} == {
        f"track.{element}.{index + 1}"
        for element in sheet.elements.intersection(CIRCLED_ELEMENTS)
        for index in range(sheet.capacity[element])
    }
    assert ("getterite.1" in fields) == (Element.GETTERITE in sheet.elements)
    assert sum(name.startswith("roll") for name in fields) == (0 if page.rolls else 2 * sheet.rounds)


@pytest.mark.parametrize("code", CODES)
def test_the_samples_fit_beside_any_code(code):
    for page in SAMPLES:
        check(page, code)


def test_random_house_rules_fit_on_the_standard_mine(standard_design):
    for random in map(Random, range(40)):
        sheet = deal_sheet(with_random_rules(standard_design, random), ORDINARY.sheet.roll_sheet, random)
        check(replace(ORDINARY, sheet=sheet), random.choice(CODES))


def test_rules_that_do_not_fit_say_by_how_much():
    page = replace(HOUSE_RULES, sheet=replace(HOUSE_RULES.sheet, mine=EXTREME.sheet.mine))
    with pytest.raises(SheetkitError, match=r"are \d+ mm too high for the page"):
        plan_of(page, CODES[-1])


def test_no_place_of_a_printed_sheet_ever_moves():
    places = [
        (name, [f"{mm:.2f}" for mm in box.rounded()])
        for page in SAMPLES
        for code in CODES
        for boxes in plan_of(page, code)[:2]
        for name, box in sorted(boxes.items())
    ]
    assert hashlib.sha256(repr(places).encode()).hexdigest()[:16] == "0fb5326e1c0fdfde"
