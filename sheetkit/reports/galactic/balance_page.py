"""The balance report: one page with no script, whose plots are inline SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from sheetkit.galactic.analysis.advice import percent
from sheetkit.galactic.analysis.trials import Trials
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.pieces import FACES, Die, Pattern
from sheetkit.printable import printable
from sheetkit.reports import labels
from sheetkit.reports.galactic import diagrams
from sheetkit.reports.galactic.balance import Balance, balance_json
from sheetkit.reports.templating import template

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
        label=labels.line_label,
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
    ticks = {at: 100 * points.index(at) / len(points) for at in points[1:] if at >= 0 and at % step == 0}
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
    return Sketch(diagrams.squares(cells), left - 1, max(cell.row for cell in cells) + 1)


def _sketches(trials: Trials, die: Die, number: int) -> tuple[list[Sketch], int]:
    """Some of the patterns that the face has had, and how many others there were."""
    seen = [pattern for face, pattern in trials.patterns if face == (die, number)]
    shown = len(seen) if len(seen) < _MOST_SKETCHES else _MOST_SKETCHES - 1
    return list(map(sketch_of, seen[:shown])), len(seen) - shown
