"""The SQL for seasons, and for what their tables came to."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from itertools import starmap
from sqlite3 import Connection
from typing import NamedTuple

from sheetkit.judging.remarks import Note
from sheetkit.judging.standings import Outcome, PlayedGame
from sheetkit.scores import GameId
from sheetkit.tables.database import put_setting, setting
from sheetkit.tables.refusals import NotFoundError

# The season that was started last, until the next table has joined it or the host has chosen otherwise.
_STARTED = "started_season"


class Season(NamedTuple):
    id: int
    name: str
    # The oldest first, without the deleted.
    tables: tuple[int, ...]


def list_seasons(connection: Connection) -> list[Season]:
    """The newest first."""
    query = "SELECT id FROM tables WHERE season = ? AND NOT removed ORDER BY id"
    return [
        Season(season, name, tuple(table for (table,) in connection.execute(query, (season,))))
        for season, name in connection.execute("SELECT id, name FROM seasons ORDER BY id DESC").fetchall()
    ]


def find_season(connection: Connection, season: int) -> Season:
    if not (found := [each for each in list_seasons(connection) if each.id == season]):
        raise NotFoundError("There is no such season. The host may have deleted it.")
    return found[0]


def season_of_table(connection: Connection, table: int) -> int | None:
    (season,) = connection.execute("SELECT season FROM tables WHERE id = ?", (table,)).fetchone()
    return season and int(season)


def next_season(connection: Connection, current: int) -> int | None:
    """The one that a new table would join."""
    return int(setting(connection, _STARTED) or 0) or season_of_table(connection, current)


def join_started_season(connection: Connection, table: int) -> None:
    if started := setting(connection, _STARTED):
        connection.execute("UPDATE tables SET season = ? WHERE id = ?", (int(started), table))
        put_setting(connection, _STARTED, "")


def change_season(
    connection: Connection,
    season: int | None,
    name: str,
    add: Sequence[int],
    remove: Sequence[int],
    current: int,
) -> Season:
    """With no id, it is a new one. A table that is added leaves the season that it was in."""
    if season is None:
        season = connection.execute("INSERT INTO seasons (name) VALUES ('')").lastrowid or 0
        put_setting(connection, _STARTED, str(season))
    if current in add:
        put_setting(connection, _STARTED, "")
    name = name or find_season(connection, season).name or f"Season {season}"
    find_season(connection, season)
    connection.execute("UPDATE seasons SET name = ? WHERE id = ?", (name, season))
    for table in add:
        if not connection.execute("UPDATE tables SET season = ? WHERE id = ?", (season, table)).rowcount:
            raise NotFoundError(f"There is no table {table}. The host may have erased it.")
    connection.executemany(
        "UPDATE tables SET season = NULL WHERE id = ? AND season = ?", [(table, season) for table in remove]
    )
    return find_season(connection, season)


def delete_season(connection: Connection, season: int) -> None:
    connection.execute("DELETE FROM seasons WHERE id = ?", (find_season(connection, season).id,))
    if setting(connection, _STARTED) == str(season):
        put_setting(connection, _STARTED, "")


def stored_outcomes(connection: Connection, season: int) -> list[tuple[int, str, str | None]]:
    """Each table's id, name and outcomes, the oldest first."""
    query = "SELECT id, name, outcomes FROM tables WHERE season = ? AND NOT removed ORDER BY id"
    return connection.execute(query, (season,)).fetchall()


def put_outcomes(connection: Connection, table: int, version: int, outcomes: str) -> None:
    """Unless the table has changed since that version."""
    connection.execute(
        "UPDATE tables SET outcomes = :outcomes "
        "WHERE id = :table AND last_version = :version AND outcomes IS NOT :outcomes",
        {"outcomes": outcomes, "table": table, "version": version},
    )


def outcomes_to_json(games: Sequence[PlayedGame]) -> str:
    return json.dumps([astuple(each)[1:] for each in games])


def outcomes_from_json(title: str, text: str) -> list[PlayedGame]:
    return [
        PlayedGame(title, GameId(game), tuple(starmap(Outcome, outcomes)), tuple(starmap(Note, pending)))
        for game, outcomes, pending in json.loads(text)
    ]
