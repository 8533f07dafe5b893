"""Open sides, counts, veins, depths and pinned bonuses hold in plain deals and in fair ones."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from sheetkit.api.layouts import layout_from_text
from sheetkit.galactic.dealing.design import Deposit, deal_sheet, depths_of, supply_of
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.rules.mines import Cell, Element, connected_groups
from tests.galactic.dealing.test_generator import block, supply
from tests.galactic.tiny import ROLL_SHEET
from tests.random_layouts import random_layout

GOLD, DIAMOND, STELLARITE = Element.GOLD, Element.DIAMOND, Element.STELLARITE


def mines(design, kits=2):
    for seed in range(kits):
        random = Random(seed)
        dealer = Dealer(design, ROLL_SHEET, random)
        yield deal_sheet(design, ROLL_SHEET, random).mine
        yield from (dealer.deal(number, random).mine for number in (1, 2))


def cells_with(mine, element):
    return [cell for cell, ground in mine.cells.items() if ground is element]


def test_a_count_is_exact_and_leaves_the_others_their_share(standard_design):
    design = replace(standard_design, deposits={GOLD: Deposit(12), DIAMOND: Deposit(0)})
    wanted = Counter({**standard_design.capacity, GOLD: 12, DIAMOND: 0})
    assert supply_of(design) == wanted
    assert all(supply(mine) == wanted for mine in mines(design))


def test_veins_are_whole_and_apart(standard_design):
    for mine in mines(replace(standard_design, deposits={GOLD: Deposit(8, vein=3)})):
        assert sorted(map(len, connected_groups(cells_with(mine, GOLD)))) == [2, 3, 3]


def test_depths_that_overlap_and_leave_no_cell_to_spare_all_hold(standard_design):
    deposits = {
        DIAMOND: Deposit(7, depth=range(1, 3)),
        GOLD: Deposit(7, vein=2, depth=range(2, 4)),
        STELLARITE: Deposit(4, depth=range(3, 4)),
    }
    top = frozenset(Cell(0, column) for column in range(6))
    design = replace(
        standard_design, rows=6, columns=6, cells=block(6), open=top, dealt_boulders=1, deposits=deposits
    )
    for mine in mines(design, kits=6):
        assert mine.open == top
        for element, deposit in deposits.items():
            assert [cell.row + 1 in deposit.depth for cell in cells_with(mine, element)] == [
                True
            ] * deposit.count


def test_pinned_bonuses_stay_and_come_out_of_the_supply(standard_design):
    design = replace(standard_design, pinned_row_bonus={2: (GOLD, GOLD)}, pinned_column_bonus={0: ()})
    for mine in mines(design):
        assert (mine.row_bonus[2], 0 in mine.column_bonus) == ((GOLD, GOLD), False)
        assert supply(mine) == standard_design.capacity


def test_what_cannot_be_honoured_is_still_dealt(standard_design):
    design = replace(standard_design, deposits={GOLD: Deposit(500, vein=9, depth=range(40, 50))})
    assert all(supply(mine) == supply_of(design) == {GOLD: 109} for mine in mines(design, kits=1))


@pytest.mark.parametrize("seed", range(12))
def test_every_deal_of_a_random_layout_is_as_the_layout_says(seed):
    design = layout_from_text(random_layout(seed)).source
    depths = depths_of(design)
    for mine in mines(design, kits=1):
        assert mine.cells.keys() == design.cells.keys()
        assert all(mine.cells[cell] is ground for cell, ground in design.cells.items() if ground)
        assert design.open is None or mine.open == design.open
        bonuses = (*mine.row_bonus.values(), *mine.column_bonus.values(), *mine.boulder_bonus.values())
        held = Counter(
            [*filter(None, map(mine.element_at, mine.cells)), *(each for bonus in bonuses for each in bonus)]
        )
        assert held == supply_of(design)
        for element, deposit in design.deposits.items():
            assert deposit.count in (None, held[element])
            dealt = [cell for cell in cells_with(mine, element) if design.cells[cell] is None]
            assert deposit.depth is None or all(depths[cell] in deposit.depth for cell in dealt)
