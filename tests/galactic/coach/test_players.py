from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sheetkit
from sheetkit.api.layouts import layout_from_text
from sheetkit.galactic.coach.engine import PLANNER_EFFORT, Search, planners_game
from sheetkit.galactic.coach.players import Greedy, roll_dice
from sheetkit.galactic.referee import rule_on
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Die, Roll, cells_of
from sheetkit.galactic.rules.play import Dig, Game, Power
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import haul_of
from sheetkit.scores import Verdict
from tests.galactic.tiny import at, tiny_sheet
from tests.random_layouts import random_layout
from tests.strategies import dice_logs, sheets


def planner(sheet, rolls, random):
    return planners_game(sheet, rolls)


both = pytest.mark.parametrize("play", [planner, Greedy.play], ids=["planner", "greedy"])


def replayed(game):
    """The same steps and choices, made anew in a fresh game."""
    fresh, numbers = Game(game.sheet), iter(game.getterite)

    def choose():
        if fresh.may_buy:
            fresh.buy(game.gold_purchase)
        while fresh.numbers_owed:
            fresh.enter_getterite(next(numbers))
        if fresh.pearl_choice_owed:
            fresh.choose_pearl(game.pearl_choice)

    for number, roll in enumerate(game.rolls, 1):
        fresh.roll(*roll)
        steps = [
            (step, Dig(step.cells, Power.FLY in step.uranium)) for step in game.steps if step.round == number
        ]
        if rolled := [dig for step, dig in steps if isinstance(step.source, Die)]:
            fresh.dig_pattern(steps[0][0].source, rolled, Power.ANY_PATTERN in steps[0][0].uranium)
        elif steps:
            fresh.dig_single(steps[0][1])
        else:
            fresh.skip()
        choose()
        for step, dig in steps[len(rolled) or 1 :]:
            fresh.dig_bonus(step.source, dig)
            choose()
        fresh.end_round()
    return fresh


@pytest.mark.sweep
@both
@given(sheet=sheets(most_squares=6), rolls=dice_logs, seed=st.integers())
def test_a_game_on_any_sheet_replays_to_the_score_of_its_marks(play, sheet, rolls, seed):
    game = play(sheet, rolls, Random(seed))
    assert game.is_over
    assert replayed(game).score() == game.score() == score_of(haul_of(sheet, game.markings()))


@both
def test_the_referee_finds_standard_games_legal(play, deal_page):
    for seed in range(3):
        sheet = deal_page(seed).sheet
        game = play(sheet, roll_dice(Random(seed)), Random(seed))
        ruling = rule_on(sheet, game.markings())
        assert (ruling.verdict, ruling.faults) == (Verdict.LEGAL, ())


def test_the_planner_outscores_the_greedy_player_by_three_tenths(deal_page):
    planned, grabbed = (
        sum(
            play(deal_page(seed).sheet, roll_dice(Random(seed)), Random(0)).score().total
            for seed in range(10)
        )
        for play in (planner, Greedy.play)
    )
    assert planned >= 1.3 * grabbed


@pytest.mark.parametrize("seed", (11, 28), ids=["large explosions", "tracks that fill"])
def test_the_planner_leads_on_mines_unlike_those_that_it_was_tuned_on(seed):
    report = sheetkit.balance(layout_from_text(random_layout(seed)), games=10, seed="odd", jobs=1)
    assert "little_skill" not in [advice["kind"] for advice in report["advice"]]


def test_the_planner_spends_an_early_uranium_on_a_far_better_pattern():
    game = Game(tiny_sheet("Ur Di Di Di Di Di Di Di Di Di Di Di Di Di"))
    game.roll(1, 1)
    game.dig_pattern(Die.BLUE, [at("A1")])
    game.end_round()
    after = Search(game.sheet, PLANNER_EFFORT).quick_game(game, [Roll(1, 1)])
    assert (after.uranium_used, after.counts[Element.DIAMOND]) == (1, after.sheet.capacity[Element.DIAMOND])


@both
def test_later_dice_change_no_earlier_move(play, page):
    rolls = roll_dice(Random(1))
    one, other = (play(page.sheet, (*rolls[:6], *[last] * 3), Random(0)) for last in (Roll(1, 4), Roll(5, 6)))
    assert [step for step in one.steps if step.round <= 6] == [
        step for step in other.steps if step.round <= 6
    ]
    assert one.steps != other.steps


def endings(game, die, pattern, digs=(), filled=0):
    """The game after each legal way to dig the pattern, found without the players' search."""
    if not pattern:
        (after := game.copy()).dig_pattern(die, digs)
        yield after
    for index, piece in enumerate(pattern):
        rest = pattern[:index] + pattern[index + 1 :]
        for spot in game.board.spots(piece, game.filled | filled):
            yield from endings(game, die, rest, (*digs, Dig(cells_of(spot))), filled | spot)


@pytest.mark.parametrize("seed", range(3))
def test_no_placing_of_one_piece_takes_more_elements_than_the_greedy_players(deal_page, seed):
    sheet, rolls = deal_page(seed).sheet, [Roll(blue, 1 + blue % 2) for blue in (1, 2, 3, 4, 5, 6, 1)]
    # Without fuel or bonus digs, all of a round's elements come from its one piece.
    sheet = replace(sheet, bonus_digs={}, gold_shop=(), capacity={**sheet.capacity, Element.URANIUM: 0})
    for rounds in (1, 4, 7):
        game = Greedy.play(sheet, rolls[: rounds - 1], Random(0))
        game.roll(*rolls[rounds - 1])
        offered = sheet.roll_sheet.offered(game.rolls[-1])
        most = max(after.counts.total() for option in offered for after in endings(game, *option))
        assert Greedy.play(sheet, rolls[:rounds], Random(0)).counts.total() == most


def test_the_greedy_player_counts_bonuses_and_buys_what_scores_most():
    sheet = tiny_sheet("Au Au Au Au Au", "-- -- -- -- ..", "Di Di Di Di Di", bonuses={"1": "St"})
    game = Greedy.play(sheet, [Roll(5, 6)], Random(0))
    assert (game.counts[Element.GOLD], game.gold_purchase) == (5, Element.STELLARITE)


def test_the_planner_prefers_two_diamonds_to_three_metals_that_make_no_set():
    game = Game(tiny_sheet("Rh Rh Rh -- Di Di .."))
    game.rolls = (Roll(3, 6),) * 8
    assert Search(game.sheet, PLANNER_EFFORT).quick_game(game, [Roll(3, 6)]).score().total == 8
