"""The SQL for tables and their sheets. Each function runs through `Database.run`, as one transaction."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from sqlite3 import Connection, DatabaseError

from sheetkit.errors import SheetkitError
from sheetkit.galactic.markings import Rolls
from sheetkit.galactic.pieces import Roll
from sheetkit.paper.code import from_text, to_text
from sheetkit.paper.pages import RollPage
from sheetkit.tables.database import put_setting, setting
from sheetkit.tables.entries import Entry
from sheetkit.tables.saving import entry_from_json, entry_to_json

_CURRENT = "current_table"


@dataclass(frozen=True)
class TableInfo:
    id: int
    name: str
    created: datetime
    rolls: Rolls = ()
    roll_sheet: RollPage | None = None


@dataclass(frozen=True)
class StoredEntry:
    # None until it is stored.
    id: int | None
    owner: str
    # Of the uploads that it stands on, by which a repeated one is known.
    receipts: tuple[str, ...]
    entry: Entry
    pictures: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Change:
    """Of its old pictures, the sheet keeps those that it still names."""

    sheet: StoredEntry
    new_pictures: Mapping[str, bytes] = field(default_factory=dict)


def current_table(connection: Connection) -> int:
    """There always is one."""
    found = connection.execute(
        "SELECT id FROM tables WHERE id = ?", (setting(connection, _CURRENT),)
    ).fetchone()
    return int(found[0]) if found else add_table(connection, "", None)


def make_current(connection: Connection, table: int) -> None:
    put_setting(connection, _CURRENT, str(table))


def add_table(connection: Connection, name: str, roll_sheet: RollPage | None) -> int:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    table = connection.execute(
        "INSERT INTO tables (name, created, roll_sheet) VALUES (?, ?, ?)",
        (name, now, roll_sheet and to_text(roll_sheet)),
    ).lastrowid
    assert table is not None
    make_current(connection, table)
    return table


def list_tables(connection: Connection) -> list[tuple[TableInfo, int]]:
    """The newest first, each with its number of sheets."""
    rows = connection.execute(
        "SELECT id, name, created, (SELECT count(*) FROM sheets WHERE table_id = tables.id) "
        "FROM tables ORDER BY id DESC"
    )
    return [(TableInfo(table, name, datetime.fromisoformat(created)), n) for table, name, created, n in rows]


def load_table(connection: Connection, table: int) -> tuple[TableInfo, list[StoredEntry]] | None:
    row = connection.execute(
        "SELECT name, created, rolls, roll_sheet FROM tables WHERE id = ?", (table,)
    ).fetchone()
    if row is None:
        return None
    name, created, rolls, code = row
    rows = connection.execute(
        "SELECT id, owner, receipts, entry, (SELECT group_concat(part, ' ') FROM pictures "
        "WHERE sheet_id = sheets.id) FROM sheets WHERE table_id = ? ORDER BY id",
        (table,),
    )
    try:
        page = from_text(code) if code else None
        dice = tuple(Roll(*roll) if roll else None for roll in json.loads(rolls))
        sheets = [
            StoredEntry(
                sheet, owner, tuple(receipts.split()), entry_from_json(text), frozenset((parts or "").split())
            )
            for sheet, owner, receipts, text, parts in rows
        ]
    except (ValueError, KeyError, TypeError, SheetkitError):
        raise DatabaseError(f"table {table} is damaged") from None
    roll_page = page if isinstance(page, RollPage) else None
    return TableInfo(table, name, datetime.fromisoformat(created), dice, roll_page), sheets


def save(connection: Connection, info: TableInfo, changes: Sequence[Change]) -> list[StoredEntry]:
    connection.execute(
        "UPDATE tables SET name = ?, rolls = ?, roll_sheet = ? WHERE id = ?",
        (
            info.name,
            json.dumps(info.rolls),
            info.roll_sheet and to_text(info.roll_sheet),
            info.id,
        ),
    )
    return [_save_sheet(connection, info.id, change) for change in changes]


def delete_table(connection: Connection, table: int) -> bool:
    return connection.execute("DELETE FROM tables WHERE id = ?", (table,)).rowcount > 0


def delete_sheet(connection: Connection, sheet: int) -> None:
    connection.execute("DELETE FROM sheets WHERE id = ?", (sheet,))


def picture(connection: Connection, sheet: int, part: str) -> bytes | None:
    row = connection.execute(
        "SELECT jpeg FROM pictures WHERE sheet_id = ? AND part = ?", (sheet, part)
    ).fetchone()
    return bytes(row[0]) if row else None


def _save_sheet(connection: Connection, table: int, change: Change) -> StoredEntry:
    sheet = change.sheet
    values = (" ".join(sheet.receipts), entry_to_json(sheet.entry))
    if sheet.id is None:
        added = connection.execute(
            "INSERT INTO sheets (receipts, entry, table_id, owner) VALUES (?, ?, ?, ?)",
            (*values, table, sheet.owner),
        )
        sheet = replace(sheet, id=added.lastrowid)
    else:
        connection.execute("UPDATE sheets SET receipts = ?, entry = ? WHERE id = ?", (*values, sheet.id))
    for (part,) in connection.execute("SELECT part FROM pictures WHERE sheet_id = ?", (sheet.id,)).fetchall():
        if part not in sheet.pictures:
            connection.execute("DELETE FROM pictures WHERE sheet_id = ? AND part = ?", (sheet.id, part))
    for part, jpeg in change.new_pictures.items():
        connection.execute("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?)", (sheet.id, part, jpeg))
    return replace(sheet, pictures=sheet.pictures.union(change.new_pictures))
