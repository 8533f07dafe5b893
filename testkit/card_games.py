"""Whole games of GemPacked and random tables, each checked against what must hold."""

from collections import Counter
from random import Random

from sheetkit.gempacked.coach.aids import trades_document
from sheetkit.gempacked.coach.player import play_turn
from sheetkit.gempacked.coach.runs import best_run
from sheetkit.gempacked.files.layouts import default_box
from sheetkit.gempacked.files.records import market_from_mapping
from sheetkit.gempacked.rules.box import PLAYERS, deal_box
from sheetkit.gempacked.rules.components import Item
from sheetkit.gempacked.rules.play import Game, Phase, set_up
from testkit.brute_trades import disagreement, random_table

# Each turn takes a Pip from the pile, until the last round.
MOST_TURNS = 110
ROUNDS = (None, None, 1, 2, 3)


def pieces_of(game: Game) -> Counter[Item]:
    """Every card and token, wherever it is."""
    pieces: Counter[Item] = Counter(goal.card for goal in game.goals)
    pieces.update((*filter(None, game.grid), *game.deck, *game.discards, *game.spent, *game.pile))
    return sum(game.seats, pieces + game.pool)


def play_checked(number: int) -> tuple[int, bool]:
    """The turns of one game, and whether after each the pieces were those that it was set up with."""
    random = Random(number)
    players, round = PLAYERS[number % len(PLAYERS)], ROUNDS[number % len(ROUNDS)]
    opening = set_up(deal_box(default_box(), random), players, random, round)
    pieces: Counter[Item] = Counter((*opening.grid, *opening.deck, *opening.pile, *sum(opening.hands, ())))
    pieces.update(goal.card for goal in opening.goals)
    game, kept = Game(opening, random), True
    while game.phase is not Phase.OVER and game.turns < MOST_TURNS:
        play_turn(game, random)
        kept &= dict(pieces_of(game)) == dict(pieces)
    return game.turns, kept


def check_table(number: int, points: dict[str, int] | None = None) -> tuple[str | None, int]:
    """What is wrong with the answer for one random table, and the length of its best run."""
    table = random_table(Random(number))
    market = market_from_mapping(table | {"points": points})
    run = best_run(market)
    return disagreement(table, trades_document(market, run)), len(run.steps)
