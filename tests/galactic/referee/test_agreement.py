"""A quick, seeded part of the benchmark."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetkit.galactic.coach.players import Player, roll_dice
from sheetkit.galactic.referee import rule_on
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.scores import Verdict
from testkit.refereeing.checks import replays, standing_of
from testkit.refereeing.enumeration import GamesOnSheet, Standing
from testkit.refereeing.games import STYLES, games, with_a_mix
from testkit.refereeing.spoilers import SPOILERS
from testkit.refereeing.tiny import cases, tiny_sheet
from tests import strategies

MIXED_SHEETS = 80


@pytest.fixture(scope="module")
def played():
    return [game for _, game in games(16, "tests")]


@pytest.mark.parametrize("style", STYLES)
def test_legal_games_are_proved_and_never_accused(played, style):
    random, unproven = Random(0), 0
    for game in played[:12]:
        markings = STYLES[style](game, random)
        ruling = rule_on(game.sheet, markings, effort=0.25)
        assert not ruling.faults
        if ruling.verdict is Verdict.UNPROVEN:
            unproven += 1
        else:
            assert replays(game.sheet, markings, ruling)
    assert unproven <= (0 if style.startswith(("labels", "numbers")) else 2)


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_spoiled_games_are_judged_as_the_enumeration_judges_them(played, spoiler):
    random = Random(0)
    expected = Standing.LEFT_OUT if spoiler.startswith("leave_out") else Standing.ILLEGAL
    for game in played * 3:
        if markings := SPOILERS[spoiler](game, random):
            standing = GamesOnSheet(game.sheet, markings).standing()
            assert standing_of(rule_on(game.sheet, markings)) is standing
            if standing is expected:
                return
    pytest.fail("the spoiler never spoiled a game")


@pytest.mark.parametrize("labelled", [True, False])
def test_tiny_mines_agree_with_the_list_of_all_their_games(labelled):
    met = set()
    for seed in range(3):
        for sheet, markings, standing in cases(f"tests/{seed}", 4 + seed % 2, labelled, 80):
            assert standing_of(rule_on(sheet, markings)) is standing
            met.add(standing)
    assert met >= {Standing.COMPLETE, Standing.LEFT_OUT, Standing.ILLEGAL}


@pytest.mark.parametrize("style", STYLES)
def test_games_on_crowded_little_mines_are_all_proved(style):
    random = Random(style)
    for _ in range(15):
        sheet = tiny_sheet(random, 10)
        game = Player(tries=1, uranium_chance=0.5).play(sheet, roll_dice(random), random)
        markings = STYLES[style](game, random)
        assert standing_of(rule_on(sheet, markings)) is Standing.COMPLETE


@pytest.mark.sweep
@pytest.mark.parametrize("seed", (0, 1))
def test_mixed_marks_on_tiny_mines_agree_with_the_enumeration(seed):
    """With dots among the labels, a roll unknown, and Getterite numbers too few or too many."""
    random, met = Random(seed), set()
    # Some standings are rare among these, so sheets are made until each was met.
    for number in range(50 * MIXED_SHEETS):
        if number >= MIXED_SHEETS and met == set(Standing):
            break
        sheet = tiny_sheet(random, 6)
        game = Player(tries=1, uranium_chance=0.5).play(sheet, roll_dice(random), random)
        markings = with_a_mix(game, random)
        marks = {**markings.marks, random.choice(sorted(sheet.mine.diggable)): random.choice(list("12L.X"))}
        markings = replace(
            markings,
            marks={cell: Mark(mark) for cell, mark in marks.items() if random.random() < 0.9},
            rolls=(game.rolls[0], random.choice((None, *[game.rolls[1]] * 3)), *game.rolls[2:]),
            getterite=random.choice((game.getterite, game.getterite[1:], (*game.getterite[::-1], 1))),
        )
        if markings.marks:
            standing = GamesOnSheet(sheet, markings).standing()
            assert standing_of(rule_on(sheet, markings)) is standing
            met.add(standing)
    assert met == set(Standing)


@given(strategies.sheets(most_squares=5), st.sampled_from(sorted(STYLES)), st.integers(0, 1000))
def test_a_legal_game_on_any_custom_sheet_is_never_accused(sheet, style, seed):
    random = Random(seed)
    game = Player(tries=1, uranium_chance=0.4).play(sheet, roll_dice(random), random)
    ruling = rule_on(sheet, STYLES[style](game, random), effort=0.05)
    assert standing_of(ruling) in (Standing.COMPLETE, None)
