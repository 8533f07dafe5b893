"""Checks that GemPacked's games end and keep every piece, and that `trades` agrees with brute force.

Run as: python -m benchmarks.gempacked_play [--games N] [--tables N]
"""

import argparse
import sys
from statistics import fmean

from testkit.card_games import MOST_TURNS, check_table, play_checked

GAMES_A_REPORT = 500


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
