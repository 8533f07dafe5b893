from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.rules.mines import connected_groups
from sheetkit.galactic.rules.play import Power
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import haul_of
from tests.strategies import dice_logs, sheets


def check(game):
    """Game has vetted each move; this looks at the outcome without its help."""
    mine, markings = game.sheet.mine, game.markings()
    assert game.is_over
    assert game.score() == score_of(haul_of(game.sheet, markings))
    assert markings.marks.keys() <= mine.diggable
    assert len(markings.marks) == sum(len(step.cells) for step in game.steps)
    sites = connected_groups(markings.marks)
    assert all(site & mine.open for site in sites)
    assert len(sites) <= 1 + sum(Power.FLY in step.uranium for step in game.steps)


@settings(max_examples=2 * settings().max_examples)
@given(sheets(), dice_logs, st.integers(), st.sampled_from([0, 0.2, 1]))
def test_on_any_sheet_the_running_score_equals_the_score_from_the_marks(sheet, rolls, seed, uranium_chance):
    check(Player(tries=1, uranium_chance=uranium_chance).play(sheet, rolls, Random(seed)))


def play(page, seed, tries):
    random = Random(seed)
    return Player(tries).play(page.sheet, roll_dice(random), random)


def test_more_tries_play_better_and_as_legally(deal_page):
    totals = {1: 0, 12: 0}
    for seed in range(10):
        for tries in totals:
            check(game := play(deal_page(seed), seed, tries))
            totals[tries] += game.score().total
    assert totals[12] > 1.2 * totals[1]


def test_a_seed_repeats_a_game(page):
    assert play(page, 5, 3).steps == play(page, 5, 3).steps != play(page, 6, 3).steps
