"""How strong the coach is, whether it finds a bad round, and what it costs. See docs/measurements.md."""

import argparse
import os
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median

import sheetkit
from benchmarks.referee import imread_ms
from sheetkit.galactic.coach.engine import Search, planners_game
from sheetkit.galactic.coach.lesson import costly_rounds
from sheetkit.galactic.coach.players import roll_dice
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import STANDARD_ROUNDS
from sheetkit.games import record_to_mapping
from testkit.coaching import rounds_with_a_bad_one

_OTHERS = ("pebble", "ring", "shaft", "twins", "giant")
_TIMED_GAMES = 5


def one_game(layout: str, seed: str, reviewed: int, number: int) -> Counter[str]:
    random = Random(f"{seed} {number}")
    (page,), rolls = sheetkit.deal(layout, seed=f"{seed} {number}", players=1), roll_dice(random)
    # The player has whims and trial dice of its own, or the review would only agree with itself.
    coach, player = Search(page.sheet), Search(page.sheet, seed=1)
    strong = [Game(page.sheet)]
    for roll in rolls:
        strong.append(player.good_round(strong[-1], roll))
    best = coach.best_found(rolls)
    (ruled,) = sheetkit.score(record_to_mapping(SheetRecord(page, best.markings()))).results
    figures = Counter(
        games=1,
        planner=planners_game(page.sheet, rolls, coach.style).score().total,
        hints=strong[-1].score().total,
        best=best.score().total,
        legal=ruled.verdict == "legal" and not ruled.findings and ruled.total == best.score().total,
    )
    if number < reviewed:
        bad = 1 + number % STANDARD_ROUNDS
        spoiled = [*strong[:bad], *rounds_with_a_bad_one(player, strong[bad - 1], rolls, bad, random)]
        mistakes = costly_rounds(coach, list(pairwise(strong)))
        worst = max(costly_rounds(coach, list(pairwise(spoiled))), key=lambda each: each.loss, default=None)
        figures.update(reviewed=1, mistakes=len(mistakes), found=bool(worst and worst.round == bad))
    return figures


def line_for(layout: str, sums: Counter[str]) -> str:
    planner, hints, best = (sums[key] / sums["games"] for key in ("planner", "hints", "best"))
    line = (
        f"{layout:9}{sums['games']:4} games: planner {planner:.1f}, hints {hints:.1f} ({hints / planner:.3f})"
    )
    line += f", best found {best:.1f} ({sums['legal']} legal)"
    if reviewed := sums["reviewed"]:
        line += f"; of {reviewed}, bad round named {sums['found'] / reviewed:.1%}"
        line += f", untouched rounds called a mistake {sums['mistakes'] / reviewed / STANDARD_ROUNDS:.1%}"
    return line


def costs(seed: str) -> str:
    """Wall time of the public function, with the start of its workers."""
    photo_s, reviews, hints = imread_ms() / 1000, list[float](), list[float]()
    for number, page in enumerate(sheetkit.deal(seed=seed, players=_TIMED_GAMES)):
        rolls, style = roll_dice(Random(number)), Search(page.sheet).style
        for times, rounds in ((reviews, STANDARD_ROUNDS), (hints, number)):
            markings = planners_game(page.sheet, rolls[:rounds], style).markings()
            record = record_to_mapping(SheetRecord(page, replace(markings, rolls=rolls[: rounds + 1])))
            start = time.perf_counter()
            sheetkit.coach(record, jobs=2)
            times.append((time.perf_counter() - start) / photo_s)
    return "\n".join(
        f"{name}: {median(times):.1f} times imread, at most {max(times):.1f}"
        for name, times in (("a review", reviews), ("a hint", hints))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="on the standard mine")
    parser.add_argument("--reviewed", type=int, default=200, help="of those, how many get a bad round too")
    parser.add_argument("--others", type=int, default=9, help="games on each other built-in mine")
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    if not options.no_speed:
        print(costs(options.seed), flush=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        for layout, games in (("galactic", options.games), *((name, options.others) for name in _OTHERS)):
            if games:
                figures = pool.map(partial(one_game, layout, options.seed, options.reviewed), range(games))
                print(line_for(layout, sum(figures, Counter[str]())), flush=True)


if __name__ == "__main__":
    main()
