"""Erasing for good: from the database, from the backups of its upgrades, and from their journals."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

from sheetkit.judging.players import player_key

# The default journal is deleted after each write, which leaves its bytes on the disk, out of reach.
PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA main.journal_mode = PERSIST;"
# Where a player is named beside their sheets, with the columns that identify the row.
_NAMES = (
    ("devices", "player", "device"),
    ("devices", "asks_for", "device"),
    ("seats", "name", "kit, number"),
)
# Ids are never used twice, so one that the database has given out and no longer holds was erased.
_ERASED = (
    "id NOT IN (SELECT id FROM present.{0}) "
    "AND id <= (SELECT seq FROM present.sqlite_sequence WHERE name = '{0}')"
)
_BLOCK = 1 << 20


def erase(
    connection: Connection, called: Callable[[str], str], table: int, sheets: Sequence[int | None] | None
) -> None:
    """With no `sheets`, the whole table. A player who has no sheet left is forgotten."""

    def players() -> set[str]:
        names = connection.execute(
            "SELECT DISTINCT json_extract(entry, '$.name') "
            "FROM (SELECT entry FROM sheets UNION ALL SELECT entry FROM past_sheets) WHERE json_valid(entry)"
        )
        return {player_key(called(name)) for (name,) in names if name}

    before = players()
    if sheets is None:
        connection.execute("DELETE FROM tables WHERE id = ?", (table,))
    else:
        connection.executemany("DELETE FROM sheets WHERE id = ?", [(sheet,) for sheet in sheets])
        connection.execute(
            "UPDATE tables SET last_version = last_version + 1, outcomes = NULL WHERE id = ?", (table,)
        )
    gone = before - players()
    connection.create_function("is_gone", 1, lambda name: bool(name) and player_key(called(name)) in gone)
    connection.execute("DELETE FROM renamings WHERE is_gone(written)")
    connection.execute("DELETE FROM unread WHERE dismissed AND is_gone(name)")
    for where, column, _ in _NAMES:
        connection.execute(f"UPDATE {where} SET {column} = NULL WHERE is_gone({column})")


def overwrite_traces(path: Path) -> None:
    """Of all that the database at `path` no longer holds. Only between two of its transactions."""
    _overwrite_journal(path)
    for backup in path.parent.glob(f"{path.stem}.schema*.db"):
        with closing(sqlite3.connect(backup)) as connection:
            if _attach_original(connection, path):
                connection.executescript(PRAGMAS)
                try:
                    with connection:
                        _erase_from_backup(connection)
                finally:
                    drop_journal(connection, backup)


def drop_journal(connection: Connection, path: Path) -> None:
    _overwrite_journal(path)
    connection.execute("PRAGMA main.journal_mode = DELETE")


def _overwrite_journal(path: Path) -> None:
    """It holds the pages that the last writes replaced. SQLite ignores one that starts with zeros."""
    if not (journal := path.with_name(f"{path.name}-journal")).exists():
        return
    with journal.open("r+b") as file:
        # A write that failed and could not be rolled back still needs it.
        if any(file.read(1)):
            return
        size = journal.stat().st_size
        for start in range(1, size, _BLOCK):
            file.write(bytes(min(_BLOCK, size - start)))
        file.flush()
        os.fsync(file.fileno())


def _attach_original(backup: Connection, path: Path) -> bool:
    """Whether it is a backup of this database, and not of one that was moved away."""
    try:
        if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'settings'").fetchone():
            return False
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_NOTADB":
            return False
        raise
    backup.execute("ATTACH ? AS present", (str(path),))
    query = "SELECT 1 FROM main.settings NATURAL JOIN present.settings WHERE name = 'host_secret'"
    return bool(backup.execute(query).fetchall())


def _erase_from_backup(backup: Connection) -> None:
    sheets = f"FROM main.sheets WHERE {_ERASED.format('sheets')}"
    # Schema 1 has names only on its sheets.
    if backup.execute("PRAGMA main.user_version").fetchone()[0] > 1:
        backup.execute(f"UPDATE main.tables SET outcomes = NULL WHERE id IN (SELECT table_id {sheets})")
        backup.execute("DELETE FROM main.renamings WHERE key NOT IN (SELECT key FROM present.renamings)")
        for where, column, key in _NAMES:
            kept = f"SELECT {key}, {column} FROM present.{where} WHERE {column} NOT NULL"
            backup.execute(
                f"UPDATE main.{where} SET {column} = NULL "
                f"WHERE {column} NOT NULL AND ({key}, {column}) NOT IN ({kept})"
            )
    backup.execute(f"DELETE {sheets}")
    backup.execute(f"DELETE FROM main.tables WHERE {_ERASED.format('tables')}")
