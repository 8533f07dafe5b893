from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from sheetkit.galactic.dealing.design import deal_roll_sheet, deal_sheet
from sheetkit.galactic.rules.mines import METALS, Cell, Element, Rock
from sheetkit.galactic.rules.pieces import Die, shapes_of
from tests.galactic.tiny import ROLL_SHEET, pattern

SEEDS = range(40)


def supply(mine):
    found = Counter(ground for ground in mine.cells.values() if isinstance(ground, Element))
    for goal in mine.goals:
        found.update(goal.bonus)
    return found


def deal(design, seed=0, **changes):
    return deal_sheet(replace(design, **changes), ROLL_SHEET, Random(seed)).mine


def block(side, ground=None):
    return {Cell(row, column): ground for row in range(side) for column in range(side)}


def test_the_standard_mine_and_its_bonuses_hold_exactly_each_tracks_capacity(standard_design):
    for seed in SEEDS:
        assert supply(deal(standard_design, seed)) == standard_design.capacity


def test_the_supply_follows_a_changed_track(standard_design):
    capacity = {**standard_design.capacity, Element.URANIUM: 8, Element.EXPLODIUM: 0}
    assert supply(deal(standard_design, capacity=capacity)) == Counter(capacity)


def test_every_standard_row_and_column_pays_one_and_five_boulders_pay_two(standard_design):
    for seed in SEEDS:
        goals = Counter((goal.kind, len(goal.bonus)) for goal in deal(standard_design, seed).goals)
        assert goals == {("row", 1): 10, ("column", 1): 10, ("boulder", 2): 5}


@pytest.mark.parametrize("crowded", [False, True])
def test_dealt_boulders_have_eight_diggable_neighbours(standard_design, crowded):
    count = len(standard_design.packed_boulders) if crowded else 5
    for seed in SEEDS[:10]:
        mine = deal(standard_design, seed, dealt_boulders=count)
        assert len(mine.boulders) == count
        assert all(set(boulder.around()) <= mine.diggable for boulder in mine.boulders)


def test_pinned_elements_come_out_of_the_supply(standard_design):
    pinned = {Cell(4, column): Element.GOLD for column in range(3)}
    mine = deal(standard_design, cells={**standard_design.cells, **pinned})
    assert pinned.items() <= mine.cells.items()
    assert supply(mine) == standard_design.capacity


@pytest.mark.parametrize("side", [5, 14])
def test_a_mine_of_another_size_is_about_as_rich_and_has_every_element(standard_design, side):
    mine = deal(standard_design, columns=side, rows=side, cells=block(side), dealt_boulders=1)
    assert supply(mine).keys() == set(Element)
    assert 0.6 < sum(map(bool, map(mine.element_at, mine.cells))) / len(mine.diggable) < 0.8


def test_a_boulder_that_cannot_be_surrounded_gets_no_bonus(standard_design):
    cells = {**block(3, Rock.BOULDER), Cell(0, 0): None}
    mine = deal(standard_design, columns=3, rows=3, cells=cells, dealt_boulders=0)
    assert set(map(str, mine.boulder_bonus)) == {"B1", "A2", "B2"}


def test_a_seed_repeats_its_mine_and_other_seeds_differ(standard_design):
    assert deal(standard_design, 1) == deal(standard_design, 1)
    assert len({tuple(deal(standard_design, seed).cells.values()) for seed in SEEDS}) == len(SEEDS)


def test_standard_roll_sheets_have_what_the_rulebook_tells_of_them(standard_design):
    for seed in SEEDS:
        roll_sheet = deal_roll_sheet(standard_design, Random(seed))
        assert roll_sheet.face(Die.WHITE, 4) == (pattern("# + # + # + #"),)
        assert all(len(option) > 1 for face in roll_sheet.white[2:] for option in face)
        assert all(len(option) == 1 for face in (*roll_sheet.blue, *roll_sheet.white[:2]) for option in face)
        assert all(len(set(map(shapes_of, face))) == len(face) for face in roll_sheet.blue + roll_sheet.white)


def test_standard_bonus_digs_have_what_the_rulebook_tells_of_them(page):
    earned = page.sheet.bonus_dig
    assert earned(Element.TITANIUM, 7) == pattern("## + #")
    assert [len(earned(metal, 7)) for metal in METALS] == [2, 2, 2]
    assert [len(earned(Element.LITHIUM, circle)) for circle in (5, 7)] == [2, 2]
    assert (earned(Element.LITHIUM, 2), earned(Element.EXPLODIUM, 1)) == (pattern("#"), pattern("##"))
    assert Element.GETTERITE in page.sheet.gold_shop
