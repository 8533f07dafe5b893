"""How fair the sheets of one kit are, how much planning gains, and what fair dealing costs in print."""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from unittest import mock

from sheetkit import load_layout, options, print_kit
from sheetkit.galactic import prints as dealing
from sheetkit.galactic.coach.engine import Search, planners_game
from sheetkit.galactic.coach.players import Greedy, Player, Prices, roll_dice
from sheetkit.galactic.dealing.design import Design, deal_sheet
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Roll, RollSheet
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.workers import Workers
from testkit.fairness import difference, sheet_variance

MIN_GAIN = 1.3
MAX_PRINT_RATIO = 2
PRINTED_SHEETS = 500
# Plain sheets differ so much that a part of the games measures it.
_PLAIN_THRIFT = 5


class Hasty(Greedy):
    """Counts only cells, keeps its Uranium, and always takes the first of equal moves."""

    width = 2

    def prices(self, game: Game, exploding: bool) -> Prices:
        cells = {
            bit: (-1 if exploding and element is not Element.EXPLODIUM else 1) if element else 0
            for bit, element, _ in self.cells
        }
        return Prices(cells, (), uranium=len(cells))


Play = Callable[[Sequence[Roll], Random], Game]


def _planner_on(sheet: Sheet) -> Play:
    # Choosing a style costs more than a game.
    style = Search(sheet).style
    return lambda rolls, _: planners_game(sheet, rolls, style)


@dataclass(frozen=True)
class Contestant:
    on: Callable[[Sheet], Play]
    limit: float
    # The noisy and cheap ones play more games.
    effort: int = 1


PLAYERS = {
    "planner": Contestant(_planner_on, 0.02),
    "greedy": Contestant(lambda sheet: partial(Greedy.play, sheet), 0.03),
    "random": Contestant(lambda sheet: partial(Player(tries=1).play, sheet), 0.03, effort=3),
    "hasty": Contestant(lambda sheet: partial(Hasty.play, sheet), 0.03, effort=2),
}


@dataclass(frozen=True)
class _Table:
    player: str
    sheets: Sequence[Sheet]
    games: int
    seed: str


class _Shuffling:
    """Stands in for the fair dealer."""

    def __init__(self, design: Design, roll_sheet: RollSheet, random: Random) -> None:
        self._given = design, roll_sheet

    def deal(self, number: int, random: Random) -> Sheet:
        return deal_sheet(*self._given, random)


@contextmanager
def _dealt(way: str) -> Iterator[None]:
    if way == "fair":
        yield
    else:
        with mock.patch.object(dealing, "Dealer", _Shuffling):
            yield


def _play(table: _Table) -> tuple[float, float]:
    """The mean score, and the sheets' variance relative to it."""
    random, plays = Random(table.seed), map(PLAYERS[table.player].on, table.sheets)
    dice = [roll_dice(random) for _ in range(table.games)]
    scores = [[play(rolls, random).score().total for rolls in dice] for play in plays]
    mean = fmean(map(fmean, scores))
    return mean, sheet_variance(scores) / mean**2


def _lost(table: _Table) -> tuple[float, float]:
    raise SystemExit("a worker died")


def _with_margin(values: Sequence[float]) -> tuple[float, float, float]:
    """The mean over the kits, and two standard errors below and above it."""
    mean, margin = fmean(values), 2 * stdev(values) / sqrt(len(values))
    return mean, mean - margin, mean + margin


def _print_ratio(layout: str) -> float:
    cpu_s = {"fair": 0.0, "plain": 0.0}
    with TemporaryDirectory() as folder:
        # The first print loads the libraries and fonts.
        print_kit(layout, Path(folder, "kit.pdf"), players=1)
        for way in ("plain", "fair", "fair", "plain"):
            with _dealt(way):
                start = time.process_time()
                print_kit(layout, Path(folder, "kit.pdf"), players=PRINTED_SHEETS, seed="benchmark")
                cpu_s[way] += (time.process_time() - start) / 2
    print(f"printing {PRINTED_SHEETS} sheets: {cpu_s['fair']:.1f} s of CPU, and {cpu_s['plain']:.1f} s plain")
    return cpu_s["fair"] / cpu_s["plain"]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layout", default="galactic")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--kits", type=int, default=8, help="2 or more")
    parser.add_argument("--sheets", type=int, default=12, help="of each kit, 2 or more")
    parser.add_argument("--games", type=int, default=30, help="on each sheet, 2 or more")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--no-printing", action="store_true")
    given = parser.parse_args()
    if min(given.kits, given.sheets, given.games) < 2:
        parser.error("a variance needs 2 or more kits, sheets and games")
    return given


def main() -> int:
    given = _arguments()
    design = load_layout(given.layout).source
    if not isinstance(design, Design):
        raise SystemExit("--layout must be a Galactic layout")
    seeds = [f"{given.seed} {number}" for number in range(given.kits)]
    means: dict[tuple[str, str], Sequence[float]] = {}
    targets = []
    for way, games in (("fair", given.games), ("plain", max(2, given.games // _PLAIN_THRIFT))):
        with _dealt(way):
            kits = [
                [page.sheet for page in islice(dealing.deal(design, seed, False), given.sheets)]
                for seed in seeds
            ]
        unlike = [difference(*pair) for kit in kits for pair in combinations(kit, 2)]
        print(f"{way}: two sheets differ in {fmean(unlike):.0%} of cells, at least {min(unlike):.0%}")
        for name, player in PLAYERS.items():
            tables = [
                _Table(name, kit, games * player.effort, seed) for kit, seed in zip(kits, seeds, strict=True)
            ]
            with Workers(given.jobs, len(tables), options.quietly) as workers:
                means[way, name], variances = zip(*workers.map(name, _play, tables, _lost), strict=True)
            spread, low, high = (sqrt(max(each, 0)) for each in _with_margin(variances))
            print(
                f"  {name:8} mean {fmean(means[way, name]):5.1f}, sheets' deviation {spread:5.1%} "
                f"({low:.1%} to {high:.1%}), {given.kits * given.sheets * tables[0].games:,} games",
                flush=True,
            )
            if way == "fair":
                targets.append((f"{name}: {spread:.1%}, under {player.limit:.0%}", spread < player.limit))
    pairs = zip(means["fair", "planner"], means["fair", "greedy"], strict=True)
    gain, low, high = _with_margin([planner / greedy for planner, greedy in pairs])
    targets.append(
        (f"planner over greedy: {gain:.2f} ({low:.2f} to {high:.2f}), at least {MIN_GAIN}", gain >= MIN_GAIN)
    )
    if not given.no_printing:
        ratio = _print_ratio(given.layout)
        targets.append(
            (f"print time, fair over plain: {ratio:.2f}, at most {MAX_PRINT_RATIO}", ratio <= MAX_PRINT_RATIO)
        )
    for target, met in targets:
        print(f"{target}: {'met' if met else 'MISSED'}")
    return int(not all(met for _, met in targets))


if __name__ == "__main__":
    sys.exit(main())
