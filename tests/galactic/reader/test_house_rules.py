"""Composited photos of sheets with rules of their own. The scan has no file but the photo."""

from dataclasses import replace
from random import Random

import pytest

import sheetkit
from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.dealing.design import deal_roll_sheet, deal_sheet
from sheetkit.galactic.formats.pages import DigPage, Medals
from testkit.house_rules import oracle_points, with_random_rules
from testkit.synthetic.scribe import EVERYDAY_DIGS, EVERYDAY_PENS, WritingTool
from tests.galactic.art.samples import mine_of
from tests.galactic.reader.small_photos import GAME, PAGE, assert_scored, desk_with, photo_of, scan
from tests.players import ROLLS

LAYOUTS = ("galactic", "pebble", "galactic", "twins", "galactic", "ring")
# In the photo of seed 25, the marker beside the code is seen askew.
QUICK = (0, 25)


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.sweep] * (n not in QUICK)) for n in range(30)]
)
def test_a_photo_scores_by_the_rules_in_its_code(tmp_path, seed):
    random = Random(seed)
    design = with_random_rules(sheetkit.load_layout(LAYOUTS[seed % len(LAYOUTS)]).source, random)
    sheet = deal_sheet(design, deal_roll_sheet(design, random), random)
    game = Player(tries=2).play(sheet, roll_dice(random)[: sheet.rounds], random)
    pen, digs = EVERYDAY_PENS[seed % len(EVERYDAY_PENS)], random.choice(EVERYDAY_DIGS)
    desk = desk_with(DigPage(sheet, seed, 1), pen, seed=seed, digs=(digs,))
    written = desk.play(game)
    result = scan(tmp_path, photo_of(desk.finished(), rotation_degrees=random.uniform(0, 360), fill=0.97))
    assert (result.error, result.findings) == (None, ())
    assert result.record.page.sheet == sheet
    points = oracle_points(sheet, written)
    assert result.score.points == points | {"total": sum(points.values())}


def test_a_puzzle_is_read_with_its_rolls_and_medals(tmp_path):
    puzzle = replace(PAGE, rolls=tuple(ROLLS), medals=Medals(100, 150, 200))
    desk = desk_with(puzzle)
    desk.play(GAME)
    result = scan(tmp_path, photo_of(desk.finished()))
    assert_scored(result)
    assert result.record.page == puzzle


@pytest.mark.parametrize("colour", [(235, 110, 20), (225, 50, 140), (20, 140, 200)])
def test_a_bright_pen_is_not_faded_with_the_pictures(tmp_path, colour):
    desk = desk_with(pen=WritingTool(colour, 0.9, 0.85, 0.03), digs=("dots",))
    desk.play(GAME)
    assert_scored(scan(tmp_path, photo_of(desk.finished())))


def test_a_page_with_nothing_but_cells_to_mark_is_read(tmp_path):
    mine = mine_of(" ".join(["......"] * 6), bonus_size=0)
    bare = replace(PAGE, sheet=replace(PAGE.sheet, mine=mine), rolls=tuple(ROLLS))
    result = scan(tmp_path, photo_of(desk_with(bare).finished()))
    assert (result.error, result.total, result.record.markings.marks) == (None, 0, {})
