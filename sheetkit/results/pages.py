"""A table's report and the standings, each as one page that needs no other file."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import BinaryIO

from PIL import Image

from sheetkit.documents.templating import template
from sheetkit.games import GAMES
from sheetkit.messages import counted, printable
from sheetkit.results import terminal as labels
from sheetkit.results.exports import PROVISIONAL, by_game, headline
from sheetkit.results.standings import EVEN_RATING, Measure, Standing, Standings
from sheetkit.scoreboard import Result, Scoreboard, ranks_by
from sheetkit.vision.overlay import Figures

# Opens the flattened photo of the result at this index, if it has one.
Pictures = Callable[[int], Image.Image | None]


def write_report(board: Scoreboard, pictures: Pictures, out: BinaryIO) -> None:
    """Sheet by sheet, so that the page is never all in memory."""
    indexes = {id(result): index for index, result in enumerate(board.results)}

    def sheets(in_full: bool) -> Iterator[tuple[int, Result, Figures]]:
        for result in board.ranking:
            index, figures = indexes[id(result)], Figures()
            if result.game and (game := GAMES[result.game]).has_photos:
                figures = game.pictures.figures_of(result, pictures(index), in_full)
            yield index, result, figures

    chunks = template("report.html").generate(board=board, sheets=sheets, labels=labels, games=GAMES)
    for chunk in chunks:
        out.write(chunk.encode("utf-8", "replace"))


# As many as the eye can follow, and tell apart by colour.
_LEADERS = 8
# More grey lines would be a fog.
_MOST_LINES = 40
_MOST_STEPS = 13
_MOST_TICKS = 5
_LOW_PLACES = (12, 25, 50, 100, 200, 500, 2000)
# In percent of the plot's height.
_LABEL_GAP = 6.0
# A plot of few players is low, so a label takes more of it: this much, shared among the players.
_LABELS_ROOM = 45
_LEADERS_ROOM = 62

Point = tuple[float, float]


@dataclass(frozen=True)
class Line:
    player: Standing
    points: list[Point]
    # Only a leader's line has a label.
    label_y: float | None


@dataclass(frozen=True)
class Plot:
    """The players' places as the games go by. Lengths are in percent, from the top left."""

    lines: list[Line]
    games: dict[float, str]
    places: dict[int, float]


def standings_html(standings: Standings, title: str = "Standings") -> bytes:
    """The notes must be in words already."""
    sections = []
    for game, rows in by_game(standings).items():
        ids = [each.id for each in standings.played if each.game == game]
        sections.append(
            {
                "title": GAMES[game].title,
                "headline": headline(rows, standings.by),
                "size": f"{counted(len(rows), 'player')}, {counted(len(ids), 'game')}",
                "rows": list(zip(rows, _rating_lines(rows, ids), strict=True)),
                "games": len(ids),
                "plot": plot_of(rows, ids, standings.by) if len(ids) > 1 else None,
            }
        )
    page = template("standings.html").render(
        title=title, standings=standings, sections=sections, provisional=PROVISIONAL, path=_path
    )
    return printable(page).encode()


def plot_of(rows: Sequence[Standing], ids: Sequence[str], by: Measure) -> Plot:
    steps = _spread(len(ids), _MOST_STEPS)
    xs = [100 * step / (len(ids) - 1) for step in steps]
    index = {id: at for at, id in enumerate(ids)}
    values = [list(_values_at(row, steps, index, by)) for row in rows]
    points: list[list[Point]] = [[] for _ in rows]
    for x, column in zip(xs, zip(*values, strict=True), strict=True):
        present = [(line, value) for line, value in zip(points, column, strict=True) if value is not None]
        for (line, _), place in zip(present, ranks_by([value for _, value in present]), strict=True):
            line.append((x, _height(place, len(rows))))
    gap, ends = max(_LABEL_GAP, _LABELS_ROOM / len(rows)), (line[-1][1] for line in points[:_LEADERS])
    labels = list(accumulate(ends, lambda above, wanted: max(wanted, above + gap)))
    # Where ties have pushed the labels off the plot, they are drawn back up.
    labels = [min(y, 100 - gap * (len(labels) - 1 - at)) for at, y in enumerate(labels)]
    lines = [
        Line(row, line, labels[at] if at < _LEADERS else None)
        for at, (row, line) in enumerate(zip(rows[:_MOST_LINES], points, strict=False))
    ]
    ticks = {xs[at]: ids[steps[at]] for at in _spread(len(steps), _MOST_TICKS)}
    places = [place for place in (*range(1, _LEADERS + 1), *_LOW_PLACES) if place <= len(rows)]
    return Plot(lines, ticks, {place: _height(place, len(rows)) for place in places})


def _spread(count: int, most: int) -> list[int]:
    """Evenly spaced indexes, with the first and the last."""
    shown = min(count, most)
    return [round(at * (count - 1) / max(1, shown - 1)) for at in range(shown)]


def _values_at(row: Standing, steps: list[int], index: dict[str, int], by: Measure) -> Iterator[float | None]:
    """None before the player's first game."""
    for step in steps:
        results = tuple(result for result in row.results if index[result.id] <= step)
        yield getattr(Standing(row.name, row.game, results), by) if results else None


def _height(place: int, players: int) -> float:
    """Each leader has a row. In a large field, the other places crowd into what is left."""
    row = max(100 / max(1, players - 1), _LEADERS_ROOM / (_LEADERS - 1))
    if place <= _LEADERS:
        return row * (place - 1)
    top = row * (_LEADERS - 1)
    return top + (100 - top) * math.log(place / _LEADERS) / math.log(players / _LEADERS)


def _rating_lines(rows: Sequence[Standing], ids: Sequence[str]) -> list[list[Point]]:
    """On one scale, with an even rating in the middle."""
    reach = max(1, *(abs(result.rating - EVEN_RATING) for row in rows for result in row.results))
    after = {id: 100 * at / len(ids) for at, id in enumerate(ids, 1)}
    return [
        [(after[row.results[0].id] - 100 / len(ids), 50)]
        + [(after[result.id], 50 - 50 * (result.rating - EVEN_RATING) / reach) for result in row.results]
        for row in rows
    ]


def _path(points: Sequence[Point]) -> str:
    # A lone point needs a stroke of no length to show.
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "h0"
