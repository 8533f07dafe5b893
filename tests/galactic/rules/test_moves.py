"""The list of moves, against an enumeration that knows only the move-by-move rules."""

from random import Random

import pytest

import sheetkit
from sheetkit.galactic.coach.players import roll_dice
from sheetkit.galactic.rules.play import Game, legal_moves, push
from sheetkit.galactic.rules.sheets import Mark
from testkit.refereeing.enumeration import AllGames, Standing
from testkit.refereeing.tiny import tiny_sheet


def marks_of(game):
    steps = game.steps
    return frozenset((c, s.mark if s.mark is Mark.EXPLOSION else Mark.DUG) for s in steps for c in s.cells)


def endings_by_moves(sheet, rolls):
    waiting, seen = [Game(sheet)], set()
    while waiting:
        game = waiting.pop()
        if game.is_over:
            # The list spends no Uranium for nothing, but a player may.
            for wasted in range(game.uranium_held + 1):
                yield marks_of(game), game.getterite, game.gold_purchase, game.uranium_used + wasted
            continue
        if game.phase == "roll":
            game.roll(*rolls[game.round])
        moves = list(legal_moves(game))
        assert moves, "a listed move could not be played on to the round's end"
        for move in moves:
            push(after := game.copy(), move)
            choices = (after.getterite, after.gold_purchase, after.may_buy, after.uranium_used)
            piece = (after.phase, after.laid, after.unlaid, after.laying, after.pearl_choice_owed)
            if (key := (after.round, marks_of(after), after.waiting, choices, piece)) not in seen:
                seen.add(key)
                waiting.append(after)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(25))
def test_the_moves_give_all_the_games_of_a_tiny_mine_and_no_others(seed):
    random = Random(f"moves {seed}")
    sheet, rolls = tiny_sheet(random, 5), roll_dice(random)
    endings = AllGames(sheet, rolls, labelled=False).endings()
    every = {tuple(ending) for ending, standing in endings.items() if standing is Standing.COMPLETE}
    listed = set(endings_by_moves(sheet, rolls))
    assert listed <= every
    # Buying for a full track is not listed, as it is the same as declining.
    assert all((marks, numbers, None, used) in listed for marks, numbers, _, used in every - listed)


@pytest.mark.parametrize("layout", ["galactic", "pebble", "ring", "shaft", "twins", "giant"])
def test_random_play_is_refereed_as_legal(layout):
    random = Random(layout)
    for sheet in sheetkit.deal(layout, seed="random", players=3):
        game = sheetkit.Game(sheet)
        while not game.is_over:
            if game.needs_roll:
                game.roll(random.randint(1, 6), random.randint(1, 6))
            else:
                game.push(random.choice(list(game.legal_moves())))
        (result,) = sheetkit.score(game.record()).results
        assert (result.verdict, result.findings, result.total) == ("legal", (), game.score().total)


def test_a_move_from_another_position_is_refused_and_a_copy_is_its_own(tmp_path):
    (sheet,) = sheetkit.deal(seed="friday", players=1)
    game = sheetkit.Game(sheet)
    game.roll(3, 5)
    move, twin = next(game.legal_moves()), game.copy()
    game.push(move)
    for refused in (lambda: game.push(move), lambda: twin.roll(1, 1), lambda: sheetkit.deal("gempacked")):
        with pytest.raises(sheetkit.SheetkitError):
            refused()
    assert move in twin.legal_moves()
    kit = sheetkit.print_kit("galactic", tmp_path / "kit.pdf", seed="friday", only="dig")
    assert "".join(game.record()["sheet"].split()) == sheetkit.inspect(kit.path)[0].code
