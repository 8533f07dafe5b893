"""The SQL for tables, sheets and seasons. Each function runs through `Database.run`, as one transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import UTC, datetime
from itertools import starmap
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import roll_page_of, to_text
from sheetkit.galactic.formats.pages import RollPage
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.saved import Settings
from sheetkit.results import saved_games
from sheetkit.results.saved_games import SETTINGS, saved_settings, settings_files
from sheetkit.results.standings import Outcome, PlayedGame
from sheetkit.scoreboard import Result
from sheetkit.scores import Note
from sheetkit.tables import entries
from sheetkit.tables.database import put_setting, setting
from sheetkit.tables.entries import Hints, NotFoundError, Stamp, StoredEntry, TableInfo, UnreadPhoto

_CURRENT = "current_table"
# The season that was started last, until the next table has joined it or the host has chosen otherwise.
_STARTED = "started_season"
# The columns that the present and the past have in common.
_STAMP = "version, time, role, device, restores"
_TABLE = f"id, name, created, rolls, roll_sheet, confirmed, removed, {_STAMP}"
_SHEET = (
    f"id, owner, from_guest, receipts, entry, pictures, removed, moved_to, hosts_parts, overruled, {_STAMP}"
)


class Listing(NamedTuple):
    """A table by its name alone, which even a damaged one has."""

    info: TableInfo
    last_version: int
    sheets: int


class StoredTable(NamedTuple):
    info: TableInfo
    # In the order of arrival, with those that are removed.
    sheets: list[StoredEntry]
    last_version: int
    hints: Hints
    unread: list[UnreadPhoto]
    # Of the folder that the table was made of. Any other table is one game.
    scan_settings: Settings
    blank_title: str | None


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def current_table(connection: Connection, since: datetime) -> tuple[int, int | None, dict[int, datetime]]:
    """There always is one. With its season, and the tables that were closed `since`."""
    query = "SELECT id FROM tables WHERE id = ? AND NOT removed"
    found = connection.execute(query, (setting(connection, _CURRENT),)).fetchone()
    table = int(found[0]) if found else add_table(connection, "", None)
    rows = connection.execute("SELECT id, closed FROM tables WHERE closed >= ?", (since.isoformat(),))
    closed = {other: datetime.fromisoformat(time) for other, time in rows}
    return table, season_of_table(connection, table), closed


def make_current(connection: Connection, table: int) -> None:
    _update(connection, "tables", int(setting(connection, _CURRENT) or 0), {"closed": now().isoformat()})
    put_setting(connection, _CURRENT, str(table))


def add_table(connection: Connection, name: str, roll_sheet: RollPage | None, current: bool = True) -> int:
    """A new current table joins a season that was just started, or else that of the one before it."""
    table = connection.execute(
        "INSERT INTO tables (name, created, roll_sheet, season) "
        "VALUES (?, ?, ?, (SELECT season FROM tables WHERE id = ? AND ?))",
        (name, now().isoformat(), roll_sheet and to_text(roll_sheet), setting(connection, _CURRENT), current),
    ).lastrowid
    assert table is not None
    if current:
        if started := setting(connection, _STARTED):
            _update(connection, "tables", table, {"season": int(started)})
            put_setting(connection, _STARTED, "")
        make_current(connection, table)
    return table


def list_tables(connection: Connection, only: int | None = None) -> list[Listing]:
    """The newest first, also the removed."""
    rows = connection.execute(
        "SELECT id, name, created, removed, last_version, "
        "(SELECT count(*) FROM sheets WHERE table_id = tables.id AND NOT sheets.removed) "
        "FROM tables WHERE id = coalesce(?, id) ORDER BY id DESC",
        (only,),
    )
    return [
        Listing(TableInfo(table, name, datetime.fromisoformat(created), removed=bool(removed)), *numbers)
        for table, name, created, removed, *numbers in rows
    ]


def load_table(connection: Connection, table: int) -> StoredTable | None:
    row = connection.execute(
        f"SELECT last_version, scan_settings, blank_title, {_TABLE} FROM tables WHERE id = ? AND NOT removed",
        (table,),
    ).fetchone()
    if row is None:
        return None
    version, scanned, own, *info = row
    hints, unread = hints_at(connection, table), unread_at(connection, table)
    rows = connection.execute(f"SELECT NULL, {_SHEET} FROM sheets WHERE table_id = ? ORDER BY id", (table,))
    with _reading(f"table {table}"):
        settings = saved_settings({SETTINGS: scanned.encode()}) if scanned else Settings(one_game=True)
        return StoredTable(_info_of(info), list(map(_sheet_of, rows)), version, hints, unread, settings, own)


def put_scan_settings(connection: Connection, table: int, settings: Settings) -> None:
    _update(connection, "tables", table, {"scan_settings": settings_files(settings)[SETTINGS].decode()})


def layout_files(connection: Connection, table: int) -> dict[str, bytes]:
    return dict(connection.execute("SELECT name, content FROM layout_files WHERE table_id = ?", (table,)))


def put_layouts(connection: Connection, table: int, title: str | None, files: Mapping[str, bytes]) -> None:
    _update(connection, "tables", table, {"blank_title": title})
    connection.execute("DELETE FROM layout_files WHERE table_id = ?", (table,))
    rows = [(table, name, content) for name, content in files.items()]
    connection.executemany("INSERT INTO layout_files VALUES (?, ?, ?)", rows)


def past_versions(connection: Connection, present: TableInfo | StoredEntry) -> list[Any]:
    """The newest first."""
    what, columns = ("table", _TABLE) if isinstance(present, TableInfo) else ("sheet", f"total, {_SHEET}")
    query = f"SELECT {columns} FROM past_{what}s WHERE id = ? AND version < ? ORDER BY version DESC"
    # A reader holds no lock, so the past may have grown since it saw the present.
    rows = connection.execute(query, (present.id, present.stamp.version))
    with _reading(f"the history of {what} {present.id}"):
        return [_info_of(row) if isinstance(present, TableInfo) else _sheet_of(row) for row in rows]


def save(
    connection: Connection,
    table: int,
    stamp: Stamp,
    info: TableInfo | None,
    changes: Sequence[entries.Change],
    totals: Mapping[int | None, int | None],
) -> list[StoredEntry]:
    """`totals` are what the sheets have scored until now."""
    values: dict[str, object] = {}
    if info:
        values = {"name": info.name, "rolls": json.dumps(info.rolls), "confirmed": info.confirmed}
        values["roll_sheet"] = info.roll_sheet and to_text(info.roll_sheet)
    _change_table(connection, table, stamp, values)
    return [_save_sheet(connection, table, stamp, change, totals.get(change.sheet.id)) for change in changes]


def remove_table(connection: Connection, table: int, stamp: Stamp) -> None:
    """An empty one takes the current one's place."""
    _change_table(connection, table, stamp, {"removed": True})
    if setting(connection, _CURRENT) == str(table):
        _update(connection, "tables", add_table(connection, "", None), {"stands_in_for": table})


def unused_stand_in(connection: Connection, table: int) -> int | None:
    query = "SELECT id FROM tables WHERE stands_in_for = ? AND last_version = 0 AND blank_title IS NULL"
    return next((int(found) for (found,) in connection.execute(query, (table,)).fetchall()), None)


def bring_back(connection: Connection, table: int, stamp: Stamp, stand_in: int | None) -> None:
    """Its `stand_in` goes, and gives back the guests and the photos of theirs that could not be read."""
    _change_table(connection, table, stamp, {"removed": False})
    if stand_in and setting(connection, _CURRENT) == str(stand_in):
        make_current(connection, table)
    connection.execute("UPDATE unread SET table_id = ? WHERE table_id = ?", (table, stand_in))
    connection.execute("DELETE FROM tables WHERE id = ?", (stand_in,))


def names_by_game(connection: Connection) -> list[tuple[int, str, list[str | None]]]:
    """For each game at each table: that table's id and name, and the names on the sheets."""
    rows = connection.execute(
        "SELECT table_id, name, json_group_array(json_extract(entry, '$.name')) "
        "FROM sheets JOIN tables ON tables.id = table_id "
        "WHERE NOT sheets.removed AND NOT tables.removed AND json_valid(entry) "
        "GROUP BY table_id, json_extract(entry, '$.record.game')"
    )
    return [(table, name, json.loads(names)) for table, name, names in rows]


def picture(connection: Connection, sheet: int, part: str, version: int | None) -> bytes | None:
    query = "SELECT jpeg FROM pictures WHERE sheet_id = ? AND part = ? AND version = ?"
    row = connection.execute(query, (sheet, part, version)).fetchone()
    return bytes(row[0]) if row else None


def hints_at(connection: Connection, table: int) -> Hints:
    (are_on,) = connection.execute("SELECT hints FROM tables WHERE id = ?", (table,)).fetchone()
    given = connection.execute("SELECT owner, kit, number FROM hinted WHERE table_id = ?", (table,))
    return Hints(bool(are_on), frozenset(given))


def allow_hints(connection: Connection, table: int, are_on: bool) -> Hints:
    connection.execute("UPDATE tables SET hints = ? WHERE id = ?", (are_on, table))
    return hints_at(connection, table)


def note_hint(connection: Connection, table: int, sheet: StoredEntry) -> Hints:
    connection.execute("INSERT OR IGNORE INTO hinted VALUES (?, ?, ?, ?)", (table, *(sheet.hint_key or ())))
    return hints_at(connection, table)


def unread_at(connection: Connection, table: int) -> list[UnreadPhoto]:
    rows = connection.execute(
        "SELECT id, device, receipt, file, page, name, error FROM unread "
        "WHERE table_id = ? AND NOT dismissed ORDER BY id",
        (table,),
    )
    return [UnreadPhoto(*row) for row in rows]


def replace_unread(
    connection: Connection,
    table: int,
    old: Sequence[UnreadPhoto],
    device: str,
    new: Sequence[tuple[str, Result, str | None]],
) -> None:
    """Each of `new` comes with its key and its player's name."""
    connection.executemany("DELETE FROM unread WHERE id = ?", [(photo.id,) for photo in old])
    for key, failure, name in new:
        connection.execute(
            "DELETE FROM unread WHERE table_id = ? AND device = ? AND receipt = ?", (table, device, key)
        )
        connection.execute(
            "INSERT INTO unread (table_id, device, receipt, file, page, name, error) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (table, device, key, failure.file, failure.page, name, failure.error),
        )
    _update(connection, "tables", table, {"outcomes": None})


def set_dismissed(
    connection: Connection, table: int, photo: int, dismissed: bool, device: str | None
) -> None:
    """With a `device`, only one of its own will do."""
    changed = connection.execute(
        "UPDATE unread SET dismissed = ? WHERE table_id = ? AND id = ? AND device = coalesce(?, device)",
        (dismissed, table, photo, device),
    )
    if not changed.rowcount:
        raise NotFoundError("This table waits for no such photo. It may have been retaken.")
    _update(connection, "tables", table, {"outcomes": None})


def _change_table(connection: Connection, table: int, stamp: Stamp, values: Mapping[str, object]) -> None:
    """With no `values`, only its sheets change, so its set-up gets no new version."""
    _update(connection, "tables", table, {"last_version": stamp.version, "outcomes": None})
    if values:
        keep = f"INSERT INTO past_tables ({_TABLE}) SELECT {_TABLE} FROM tables WHERE id = ?"
        connection.execute(keep, (table,))
        _update(connection, "tables", table, {**values, **_stamp_values(stamp)})


def _save_sheet(
    connection: Connection, table: int, stamp: Stamp, change: entries.Change, total: int | None
) -> StoredEntry:
    pictures = {**change.sheet.pictures, **dict.fromkeys(change.new_pictures, stamp.version)}
    sheet = replace(change.sheet, pictures=pictures, stamp=stamp, total=None)
    values = {
        "receipts": " ".join(sheet.receipts),
        "entry": saved_games.entry_to_json(sheet.entry),
        "pictures": json.dumps(pictures),
        "removed": sheet.removed,
        "moved_to": sheet.moved_to,
        "hosts_parts": json.dumps(sorted(sheet.hosts_parts)),
        "overruled": sheet.overruled,
        **_stamp_values(stamp),
    }
    if sheet.id is None:
        from_guest = stamp.by is not None and not stamp.by.is_host
        values |= {"table_id": table, "owner": sheet.owner, "from_guest": from_guest}
        insert = f"INSERT INTO sheets ({', '.join(values)}) VALUES (:{', :'.join(values)})"
        sheet = replace(sheet, id=connection.execute(insert, values).lastrowid, from_guest=from_guest)
    else:
        keep = f"INSERT INTO past_sheets (total, {_SHEET}) SELECT ?, {_SHEET} FROM sheets WHERE id = ?"
        connection.execute(keep, (total, sheet.id))
        _update(connection, "sheets", sheet.id, values)
    for part, jpeg in change.new_pictures.items():
        connection.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", (sheet.id, part, stamp.version, jpeg))
    return sheet


def _update(connection: Connection, where: str, row: int, values: Mapping[str, object]) -> None:
    columns = ", ".join(f"{name} = :{name}" for name in values)
    connection.execute(f"UPDATE {where} SET {columns} WHERE id = :id", {**values, "id": row})


def _stamp_values(stamp: Stamp) -> dict[str, object]:
    assert stamp.time and stamp.by
    values = (stamp.version, stamp.time.isoformat(), stamp.by.role, stamp.by.device, stamp.restores)
    return dict(zip(_STAMP.split(", "), values, strict=True))


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, SheetkitError):
        raise DatabaseError(f"{what} is damaged") from None


def _stamp_of(row: Sequence[Any]) -> Stamp:
    version, time, role, device, restores = row
    by = role and entries.Visitor(entries.Role(role), device)
    return Stamp(version, time and datetime.fromisoformat(time), by, restores)


def _info_of(row: Sequence[Any]) -> TableInfo:
    table, name, created, rolls, code, confirmed, removed, *stamp = row
    return TableInfo(
        table,
        name,
        datetime.fromisoformat(created),
        tuple(Roll(*roll) if roll else None for roll in json.loads(rolls)),
        roll_page_of(code) if code else None,
        bool(confirmed),
        bool(removed),
        _stamp_of(stamp),
    )


def _sheet_of(row: Sequence[Any]) -> StoredEntry:
    total, sheet, owner, from_guest, receipts, entry, pictures, *marks = row
    removed, moved_to, hosts_parts, overruled, *stamp = marks
    return StoredEntry(
        sheet,
        owner,
        tuple(receipts.split()),
        saved_games.entry_from_json(entry),
        json.loads(pictures),
        bool(removed),
        moved_to,
        frozenset(json.loads(hosts_parts)),
        bool(overruled),
        bool(from_guest),
        _stamp_of(stamp),
        total,
    )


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
    leaving = [(table, season) for table in remove]
    connection.executemany("UPDATE tables SET season = NULL WHERE id = ? AND season = ?", leaving)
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
        PlayedGame(title, game, tuple(starmap(Outcome, outcomes)), tuple(starmap(Note, pending)))
        for game, outcomes, pending in json.loads(text)
    ]
