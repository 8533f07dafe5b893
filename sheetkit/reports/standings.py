"""Standings as JSON and as a spreadsheet, and the words that all their reports share."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from sheetkit.judging.standings import Measure, Standing, Standings
from sheetkit.language import counted, listed
from sheetkit.reports.as_csv import csv_of

SCHEMA = 1
COLUMNS = ("name", "rank", "games", "wins", "points", "rating", "game")
PROVISIONAL = "Provisional. These standings could still change:"
_MOST_LEADERS = 4


def standings_to_json(standings: Standings) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "games": list(standings.games),
        "by": str(standings.by),
        "provisional": standings.provisional,
        "pending": [asdict(note) for note in standings.pending],
        "standings": [
            row_of(row) | {"results": [vars(result) | {"points": result.points} for result in row.results]}
            for row in standings.standings
        ],
        "notes": [asdict(note) for note in standings.notes],
        "report": str(standings.report) if standings.report else None,
        "error": standings.error,
    }


def standings_to_csv(standings: Standings) -> bytes:
    """After the totals comes a column of points for each game, empty for a player who missed it."""
    columns = {id: f"points in {id}" for id in standings.games}
    rows = (
        row_of(row) | {columns[result.id]: result.points for result in row.results}
        for row in standings.standings
    )
    return csv_of([*COLUMNS, *columns.values()], rows, standings.pending)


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
    return {column: getattr(row, column) for column in COLUMNS} | {"game": str(row.game)}
