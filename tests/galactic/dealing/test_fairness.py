import hashlib
from dataclasses import replace
from itertools import combinations, islice
from random import Random
from statistics import fmean

import pytest

from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import Deposit, deal_sheet
from sheetkit.galactic.dealing.fairness import Dealer, renamings_of, symmetries_of
from sheetkit.galactic.formats.code import encode
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.mines import METALS, Cell, Element
from sheetkit.games import load_layout
from testkit.fairness import difference, sheet_variance
from tests.galactic.dealing.test_generator import block, supply
from tests.galactic.tiny import ROLL_SHEET

GALLERY = ("galactic", "pebble", "ring", "shaft", "twins", "giant", "comet", "cinder")


def kit(design, sheets=8):
    return [page.sheet for page in islice(deal(design, "test", matching=False), sheets)]


@pytest.mark.sweep
def test_a_fair_kit_is_far_more_even_than_a_shuffled_one(standard_design):
    fair = kit(standard_design)
    plain = [deal_sheet(standard_design, fair[0].roll_sheet, Random(seed)) for seed in range(8)]
    random = Random(0)
    dice = [roll_dice(random) for _ in range(50)]
    even, uneven = (
        sheet_variance(
            [[Player(1).play(sheet, rolls, random).score().total for rolls in dice] for sheet in sheets]
        )
        for sheets in (fair, plain)
    )
    assert even < uneven / 3


def test_the_estimate_of_unfairness_takes_out_the_dice_and_the_noise():
    random = Random(0)

    def estimate(edge):
        dice = [random.gauss(0, 30) for _ in range(20)]
        return sheet_variance(
            [[mean + luck + random.gauss(0, 10) for luck in dice] for mean in (-edge, 0, edge)]
        )

    assert fmean(estimate(0) for _ in range(300)) == pytest.approx(0, abs=1)
    assert fmean(estimate(3) for _ in range(300)) == pytest.approx(9, abs=2)


@pytest.mark.parametrize("name", GALLERY)
def test_a_built_ins_sheets_hold_the_same_and_look_different(name):
    sheets = kit(load_layout(name).source)
    unlike = [difference(*pair) for pair in combinations(sheets, 2)]
    assert min(unlike) > 0.1
    assert fmean(unlike) > 0.45
    assert all(supply(sheet.mine) == supply(sheets[0].mine) and not sheet.problems() for sheet in sheets)


def test_a_mine_that_is_all_veins_still_gets_different_sheets(standard_design):
    design = replace(standard_design, deposits=dict.fromkeys(Element, Deposit(vein=3)))
    assert min(difference(*pair) for pair in combinations(kit(design, 4), 2)) > 0.4


def test_a_sheet_does_not_depend_on_those_dealt_before_it(standard_design):
    busy, idle = (Dealer(standard_design, ROLL_SHEET, Random(0)) for _ in range(2))
    for number in range(1, 5):
        busy.deal(number, Random(number))
    assert busy.deal(5, Random(5)) == idle.deal(5, Random(5))


@pytest.mark.parametrize(("name", "digest"), [("galactic", "5b8c16e63fc4"), ("shaft", "40beac395e6e")])
def test_a_seed_deals_the_same_codes_on_every_platform(name, digest):
    pages = islice(deal(load_layout(name).source, "test", matching=False), 3)
    codes = b"".join(encode(replace(page, format=1)) for page in pages)
    assert hashlib.sha256(codes).hexdigest()[:12] == digest


@pytest.mark.parametrize(
    ("changes", "turns"),
    [
        ({}, 8),
        ({"row_bonus": 0}, 4),
        ({"open": frozenset(Cell(0, column) for column in range(5))}, 2),
        ({"pinned_row_bonus": {0: (Element.GOLD,)}}, 2),
        ({"cells": block(5) | {Cell(0, 1): Element.GOLD}}, 1),
    ],
)
def test_a_mine_is_turned_only_in_ways_that_keep_its_drawing(standard_design, changes, turns):
    square = replace(standard_design, rows=5, columns=5, cells=block(5), dealt_boulders=0)
    assert len(symmetries_of(replace(square, **changes))) == turns


def test_a_turned_mine_has_the_same_goals_over_the_same_elements(standard_design, page):
    def goals(mine):
        return sorted((goal.bonus, sorted(mine.cells[cell] for cell in goal.cells)) for goal in mine.goals)

    turned = [turn.mine(page.sheet.mine) for turn in symmetries_of(standard_design)]
    assert len({mine.boulders for mine in turned}) == 4
    assert all(goals(mine) == goals(page.sheet.mine) for mine in turned)


def test_a_pinned_metal_keeps_its_name(standard_design):
    design = replace(standard_design, cells={**standard_design.cells, Cell(4, 4): METALS[0]})
    assert [names[METALS[0]] for names in renamings_of(design)] == [METALS[0]] * 2
