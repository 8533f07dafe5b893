"""A scoreboard and standings as JSON and as a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from sheetkit.games import FIRST_GAME, GAMES, record_to_mapping
from sheetkit.messages import counted, listed, printable
from sheetkit.results.standings import Measure, Standing, Standings
from sheetkit.scoreboard import Result, Scoreboard, pending_in
from sheetkit.scores import SCHEMA, Note, plain

_FIRST_COLUMNS = ("id", "file", "page", "kit", "number", "name", "rank", "winner", "status", "verdict")
_REMARKS = ("findings", "doubts", "notes")
# Where a cell could start: in much of Europe, Excel splits on semicolons, and then ignores our quotes.
_BEFORE_FORMULA = re.compile(r'(^|[;,\n])(?=[\s"]*[=+\-@])')


def scoreboard_to_csv(board: Scoreboard, labels: Mapping[str, str] | None = None) -> bytes:
    """`labels` stand in for the names, by the results' ids."""
    columns = [*_FIRST_COLUMNS, *GAMES[FIRST_GAME].scorer.columns, "total", *_REMARKS, "error"]
    # Another game's come last, and only when it is there, so that no column ever moves.
    for game in board.games:
        if game != FIRST_GAME:
            columns += (each for each in ("game", *GAMES[game].scorer.columns) if each not in columns)
    columns += ["medal"] * any(result.medal for result in board.results)
    rows = (_row(each) | {"name": (labels or {}).get(each.id, each.name)} for each in board.results)
    return csv_of(columns, rows, pending_in(board, labels or {}))


def csv_of(columns: Sequence[str], rows: Iterable[Mapping[str, object]], pending: Sequence[Note]) -> bytes:
    """Every row says whether the ranking is provisional, and the first says why."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, [*columns, "provisional", "pending"]))
    causes = " | ".join(note.message for note in pending)
    # With nobody ranked yet, a row of its own says why.
    for row in list(rows) or [{} for _ in pending[:1]]:
        writer.writerow(map(_as_text, [*map(row.get, columns), "yes" if pending else "no", causes]))
        causes = ""
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def _row(result: Result) -> dict[str, object]:
    return {
        **_values(result, "id file page kit number name rank status verdict medal error game"),
        "winner": "yes" if result.rank == 1 else "no",
        **(result.score.points if result.score else {}),
        **{kind: " | ".join(each.message for each in getattr(result, kind)) for kind in _REMARKS},
        **(GAMES[result.game].scorer.cells(result) if result.game else {}),
    }


def _values(model: object, names: str) -> dict[str, Any]:
    """Fields and properties alike, in this order."""
    return {name: plain(getattr(model, name)) for name in names.split()}


def _as_text(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return _BEFORE_FORMULA.sub(r"\1'", printable(value)) if isinstance(value, str) else value


def to_json(board: Scoreboard) -> dict[str, Any]:
    """The document that the command line prints, as plain values for `json.dumps`."""
    return {
        "schema": SCHEMA,
        **_values(board, "winners provisional pending"),
        "results": list(map(_result, board.results)),
        **_values(board, "notes report error"),
    }


def _result(result: Result) -> dict[str, Any]:
    score = result.score
    return {
        **_values(result, "id file page status game kit number name rank"),
        "record": record_to_mapping(result.record) if result.record else None,
        "score": score.points if score else None,
        "arithmetic": {name: line.arithmetic for name, line in score.lines.items()} if score else None,
        **_values(result, "verdict medal findings doubts notes"),
        "replay": [GAMES[str(result.game)].scorer.step_to_json(step) for step in result.replay],
        **_values(result, "replay_rolls error"),
    }


_STANDING = "name rank games wins points rating game"
PROVISIONAL = "Provisional. These standings could still change:"
_MOST_LEADERS = 4


def standings_to_json(standings: Standings) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        **_values(standings, "games by provisional pending"),
        "standings": [
            row_of(row) | {"results": [vars(result) | {"points": result.points} for result in row.results]}
            for row in standings.standings
        ],
        **_values(standings, "notes report error"),
    }


def standings_to_csv(standings: Standings) -> bytes:
    """After the totals comes a column of points for each game, empty for a player who missed it."""
    columns = {id: f"points in {id}" for id in standings.games}
    rows = (
        row_of(row) | {columns[result.id]: result.points for result in row.results}
        for row in standings.standings
    )
    return csv_of([*_STANDING.split(), *columns.values()], rows, standings.pending)


def by_game(standings: Standings) -> dict[str, list[Standing]]:
    return {game: list(rows) for game, rows in groupby(standings.standings, key=lambda row: row.game)}


def headline(rows: list[Standing], by: Measure) -> str:
    leaders = [row.name for row in rows if row.rank == 1]
    best = rows[0]
    amount = {
        Measure.POINTS: counted(best.points, "point"),
        Measure.WINS: counted(best.wins, "win"),
        Measure.RATING: f"a rating of {best.rating:.1f}",
    }[by]
    who = listed(leaders) if len(leaders) <= _MOST_LEADERS else f"{len(leaders)} players"
    return f"{who} {'leads' if len(leaders) == 1 else 'share the lead'}, with {amount}."


def row_of(row: Standing) -> dict[str, Any]:
    return _values(row, _STANDING)
