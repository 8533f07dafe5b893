"""Whether a table allows hints, and who has had one. It stays so when a sheet is withdrawn and sent again."""

from sqlite3 import Connection
from typing import NamedTuple

from sheetkit.judging.seating import seat_of
from sheetkit.records import SheetRecord
from sheetkit.tables.stored import StoredEntry

# The device that sent a sheet, and that sheet's kit and number.
Hinted = tuple[str, int, int]


class Hints(NamedTuple):
    are_on: bool
    given: frozenset[Hinted]


def key_of(sheet: StoredEntry) -> Hinted | None:
    record = sheet.entry.record
    return (sheet.owner, *seat_of(record.page)) if isinstance(record, SheetRecord) else None


def hints_at(connection: Connection, table: int) -> Hints:
    (are_on,) = connection.execute("SELECT hints FROM tables WHERE id = ?", (table,)).fetchone()
    given = connection.execute("SELECT owner, kit, number FROM hinted WHERE table_id = ?", (table,))
    return Hints(bool(are_on), frozenset(given))


def allow_hints(connection: Connection, table: int, are_on: bool) -> Hints:
    connection.execute("UPDATE tables SET hints = ? WHERE id = ?", (are_on, table))
    return hints_at(connection, table)


def note_hint(connection: Connection, table: int, sheet: StoredEntry) -> Hints:
    connection.execute("INSERT OR IGNORE INTO hinted VALUES (?, ?, ?, ?)", (table, *(key_of(sheet) or ())))
    return hints_at(connection, table)
