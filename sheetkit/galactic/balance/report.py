"""Plays a layout many times, and reports that as one JSON document or one page with no script."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from sheetkit import options
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import HTML, atomic_write
from sheetkit.documents.templating import template
from sheetkit.drawing.orders import fresh_seed
from sheetkit.errors import SheetkitError
from sheetkit.galactic import prints, reports
from sheetkit.galactic.balance.trials import FaceName, Trials, advise, lines_in_play, percent, share
from sheetkit.galactic.coach.engine import Search, planners_game
from sheetkit.galactic.coach.players import Greedy, roll_dice
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Cell, Element, column_name
from sheetkit.galactic.rules.pieces import FACES, Die, Pattern
from sheetkit.galactic.rules.sheets import STANDARD_ROUNDS, STANDARD_SCORING, Factor, Sheet
from sheetkit.messages import WayOut, printable
from sheetkit.options import Progress
from sheetkit.scores import SCHEMA, line_label, plain
from sheetkit.workers import Workers, games_lost, in_games

_DIGITS = 4


@dataclass(frozen=True)
class Balance:
    name: str
    seed: str
    # Any one of the layout's sheets, for what they all share.
    sheet: Sheet
    trials: Trials


def balance_json(balance: Balance) -> dict[str, Any]:
    """Shares run from 0 to 1. Other figures are the planner's means for one game."""
    trials, sheet = balance.trials, balance.sheet
    gain = trials.planning_gain

    def a_game(total: float) -> float:
        return _share(total, trials.games)

    def taken(face: FaceName) -> dict[str, float] | None:
        rolled, times = trials.rolled[face], {"planner": trials.taken, "greedy": trials.greedy_taken}
        return {player: _share(times[player][face], rolled) for player in times} if rolled else None

    def reached(kind: str) -> dict[str, float]:
        goals = trials.goals.items()
        return {goal[1]: _share(trials.goals_reached[goal], n) for goal, n in goals if goal[0] == kind}

    return {
        "schema": SCHEMA,
        "name": balance.name,
        "seed": balance.seed,
        "games": trials.games,
        "scores": {"planner": _spread(trials.scores), "greedy": _spread(trials.greedy_scores)},
        "planning_gain": None if gain is None else round(gain, _DIGITS),
        "points": {
            line: {
                "planner": a_game(trials.points[line]),
                "greedy": a_game(trials.greedy_points[line]),
                "pays": a_game(trials.paid[line]),
                "share": round(trials.line_share(line), _DIGITS),
            }
            for line in lines_in_play(trials)
        },
        "elements": {
            str(element): {
                "supply": trials.held[element] // trials.games,
                "collected": a_game(trials.collected[element]),
                "filled": a_game(trials.tracks_filled[element]),
            }
            for element in Element
            if trials.held[element] or trials.collected[element]
        },
        "dug": round(trials.share_dug, _DIGITS),
        "cells": {
            str(cell): _share(trials.filled[cell], times) for cell, times in sorted(trials.diggable.items())
        },
        "rows": reached("row"),
        "columns": reached("column"),
        "boulders": a_game(sum(n for (kind, _), n in trials.goals_reached.items() if kind == "boulder")),
        "faces": {str(die): {str(n): taken((die, n)) for n in FACES} for die in Die},
        "bonus_digs": {
            str(element): {str(n): a_game(trials.bonus_digs[element, n]) for n in sorted(digs)}
            for element, digs in sorted(sheet.bonus_digs.items())
        },
        "gold_purchase": {str(element): a_game(trials.purchases[element]) for element in sheet.gold_shop},
        "pearl_choice": {str(element): a_game(trials.pearl_choices[element]) for element in PEARL_CHOICES},
        "uranium": {power: a_game(trials.events[power]) for power in ("fly", "any_pattern")},
        "fallback": {kind: a_game(trials.events[kind]) for kind in ("single", "pass")},
        "advice": plain(advise(trials, sheet)),
        "error": None,
    }


def balance_text(balance: Balance) -> str:
    figures, sheet = balance_json(balance), balance.sheet
    labels = {line: _label(line, sheet) for line in figures["points"]}
    rounds, rule = None if sheet.rounds == STANDARD_ROUNDS else sheet.rounds, partial(_rule, sheet=sheet)
    text = template("balance.txt")
    return printable(text.render(figures=figures, rounds=rounds, labels=labels, rule=rule, percent=percent))


def _label(key: str, sheet: Sheet) -> str:
    return sheet.names.of(key) or line_label(key)


def _rule(name: str, sheet: Sheet) -> str:
    """Such as "2 3 x lines (house rule)"."""
    points, times = line = sheet.scoring[name]
    factor = _label(times, sheet) if isinstance(times, Element) else times.replace("_", " ")
    rule = " ".join(map(str, points)) + f" x {factor}" * (times is not Factor.NONE)
    return rule + " (house rule)" * (line != STANDARD_SCORING[name])


def _share(part: float, whole: float) -> float:
    return round(share(part, whole), _DIGITS)


def _spread(scores: list[int]) -> dict[str, float]:
    ranked = sorted(scores)
    marks = {"min": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1}
    return {
        "mean": round(fmean(ranked), _DIGITS),
        "deviation": round(pstdev(ranked), _DIGITS),
        **{name: ranked[round(place * (len(ranked) - 1))] for name, place in marks.items()},
    }


# So many bars and labels still fit on a phone.
_MOST_BINS = 32
_MOST_TICKS = 8
_MOST_SKETCHES = 3
HEAT_LEVELS = 6


class Sketch(NamedTuple):
    """A pattern's pieces side by side. A square is one unit wide."""

    path: str
    width: int
    height: int


@dataclass(frozen=True)
class Histogram:
    """Heights and places are percentages of the plot."""

    planner: list[float]
    greedy: list[float]
    ticks: dict[int, float]
    bin_points: int


def balance_html(balance: Balance) -> str:
    trials = balance.trials
    return template("balance.html").render(
        name=printable(balance.name),
        seed=printable(balance.seed),
        figures=balance_json(balance),
        sheet=balance.sheet,
        histogram=histogram_of(trials.scores, trials.greedy_scores),
        faces={die: {number: _sketches(trials, die, number) for number in FACES} for die in Die},
        levels=HEAT_LEVELS,
        level=lambda part: min(int(part * HEAT_LEVELS), HEAT_LEVELS - 1),
        sketch=sketch_of,
        label=partial(_label, sheet=balance.sheet),
        rule=partial(_rule, sheet=balance.sheet),
        percent=percent,
        column_name=column_name,
    )


def histogram_of(planner: Sequence[int], greedy: Sequence[int]) -> Histogram:
    low, high = min(*planner, *greedy), max(*planner, *greedy)
    width = _round_step(high - low, _MOST_BINS)
    bins = range(low // width - 1, high // width + 2)
    tallies = [Counter(score // width for score in scores) for scores in (planner, greedy)]
    tallest = max(max(tally.values()) for tally in tallies)
    planned, grabbed = ([100 * tally[each] / tallest for each in bins] for tally in tallies)
    step = _round_step(len(bins) * width, _MOST_TICKS)
    points = range(bins.start * width, bins.stop * width)
    labelled = (at for at in points[1:] if at >= min(low, 0) and not at % step)
    ticks = {at: 100 * points.index(at) / len(points) for at in labelled}
    return Histogram(planned, grabbed, ticks, width)


def _round_step(span: int, most_steps: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most_steps)


def sketch_of(pattern: Pattern) -> Sketch:
    cells, left = [], 0
    for piece in pattern:
        lying = min(piece.orientations, key=lambda turned: turned.height)
        cells += [Cell(cell.row, cell.column + left) for cell in lying.cells]
        left += lying.width + 1
    return Sketch(reports.squares(cells), left - 1, max(cell.row for cell in cells) + 1)


def _sketches(trials: Trials, die: Die, number: int) -> tuple[list[Sketch], int]:
    """Some of the patterns that the face has had, and how many others there were."""
    seen = [pattern for face, pattern in trials.patterns if face == (die, number)]
    shown = len(seen) if len(seen) < _MOST_SKETCHES else _MOST_SKETCHES - 1
    return list(map(sketch_of, seen[:shown])), len(seen) - shown


DEFAULT_GAMES = 300
# About half an hour on one core.
MAX_GAMES = 20_000
# Each kit has its own Roll Sheet and reference mine, so the figures are the layout's and not one printing's.
_GAMES_A_KIT = 5
# From so many on, starting the workers pays.
_GAMES_WORTH_A_POOL = 30


def balance(
    layout: Layout,
    *,
    games: int = DEFAULT_GAMES,
    seed: str | None = None,
    jobs: int | None = None,
    progress: Progress = options.quietly,
) -> Balance:
    """The same layout, games and seed give the same result, for any number of jobs."""
    source = mine_of(layout)
    options.within("games", games, MAX_GAMES)
    seed = fresh_seed() if seed is None else unicodedata.normalize("NFC", seed)
    starts, trials = range(0, games, _GAMES_A_KIT), Trials()
    progress = in_games(progress, _GAMES_A_KIT, games)
    with Workers(jobs, len(starts) if games >= _GAMES_WORTH_A_POOL else 1, progress) as workers:
        for played in workers.map("Playing", partial(_play_kit, source, seed, games), starts, games_lost):
            trials += played
    return Balance(layout.name, seed, next(prints.deal(source, seed, False)).sheet, trials)


def mine_of(layout: Layout) -> Design | Sheet:
    if not isinstance(layout.source, Design | Sheet):
        raise SheetkitError("Only a mine can be balanced.", WayOut.SIMULATE_BOX)
    return layout.source


def write_balance(
    layout: Layout, path: Path, games: int, seed: str | None, jobs: int | None, progress: Progress
) -> Balance:
    """The file is opened first, so that a folder that cannot be written costs no wait either."""
    with atomic_write(path, HTML) as file:
        found = balance(layout, games=games, seed=seed, jobs=jobs, progress=progress)
        file.write(balance_html(found).encode("utf-8", "replace"))
    return found


def _play_kit(source: Design | Sheet, seed: str, games: int, start: int) -> Trials:
    kit_seed, size = f"{seed} {start}", min(_GAMES_A_KIT, games - start)
    trials, random = Trials(), Random(f"{kit_seed!a} games")
    sheets = [page.sheet for page in islice(prints.deal(source, kit_seed, matching=False), size)]
    # A kit's sheets are alike, and choosing a style costs more than a game.
    style = Search(sheets[0]).style
    for sheet in sheets:
        rolls = roll_dice(random, sheet.rounds)
        trials.add(planners_game(sheet, rolls, style), Greedy.play(sheet, rolls, random))
    return trials
