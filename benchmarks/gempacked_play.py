"""Checks that GemPacked's games end and keep every piece, and that `trades` agrees with brute force.

Run as: python -m benchmarks.gempacked_play [--games N] [--tables N]
"""

import argparse
import sys
from collections import Counter
from random import Random
from statistics import fmean

from benchmarks.brute_trades import disagreement, random_table
from sheetkit.files.layouts import default_box
from sheetkit.files.markets import market_from_mapping
from sheetkit.gempacked.box import deal_box
from sheetkit.gempacked.cards import Item
from sheetkit.gempacked.needs import PLAYERS
from sheetkit.gempacked.play import Game, Phase
from sheetkit.gempacked.player import play_turn
from sheetkit.gempacked.runs import best_run
from sheetkit.gempacked.setup import set_up
from sheetkit.gempacked.trades import legal_trades
from sheetkit.reports.card_play import trades_document

# Each turn takes a Pip from the pile, until the last round.
MOST_TURNS = 110
GAMES_A_REPORT = 500
ROUNDS = (None, None, 1, 2, 3)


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
        kept &= dict(game.pieces) == dict(pieces)
    return game.turns, kept


def check_table(number: int) -> tuple[str | None, int]:
    """What is wrong with the answer for one random table, and the length of its best run."""
    table = random_table(Random(number))
    market = market_from_mapping(table)
    run = best_run(market)
    return disagreement(table, trades_document(legal_trades(market), run)), len(run.steps)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--tables", type=int, default=2_000)
    options = parser.parse_args()
    failures = 0
    games = []
    for number in range(options.games):
        games.append(play_checked(number))
        if len(games) % GAMES_A_REPORT == 0:
            sound = sum(kept and turns < MOST_TURNS for turns, kept in games)
            print(f"so far {sound} of {len(games)} games are sound", file=sys.stderr)
    if games:
        turns = [turns for turns, _ in games]
        ended, kept = sum(count < MOST_TURNS for count in turns), sum(kept for _, kept in games)
        print(f"{len(games)} games: {ended} ended, {kept} kept every piece after every turn")
        print(f"turns: {min(turns)} to {max(turns)}, {fmean(turns):.1f} on average")
        failures += 2 * len(games) - ended - kept
    if tables := [check_table(number) for number in range(options.tables)]:
        wrong = [f"table {number}: {fault}" for number, (fault, _) in enumerate(tables) if fault]
        print(f"{len(tables)} tables: {len(tables) - len(wrong)} agree with brute force", *wrong, sep="\n")
        lengths = [length for _, length in tables]
        long_runs = sum(length >= 3 for length in lengths)
        print(f"best runs: {long_runs} of 3 or more trades, the longest {max(lengths)}")
        failures += len(wrong)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
