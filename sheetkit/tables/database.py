"""The one SQLite file, its upgrades, and erasing for good. A change is on the disk before `run` returns."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, Option
from sheetkit.scoreboard import player_key
from sheetkit.tables.entries import NotStoredError, Role, new_secret

Outcome = TypeVar("Outcome")

FILE_NAME = "sheetkit.db"
# "SKit", in the file's header.
APPLICATION_ID = 0x534B6974
# The one at index n brings a database whose `user_version` is n to the next schema.
MIGRATIONS = [Path(__file__).with_name("migrations") / name for name in ("1.sql", "2.sql", "3.sql")]
SCHEMA = len(MIGRATIONS)
_ELSEWHERE = Message("another folder with ", Option("data"), ".")
# The default journal is deleted after each write, which leaves its bytes on the disk, out of reach.
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA main.journal_mode = PERSIST;"
_DURABLE = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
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


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with ExitStack() as stack:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(closing(_lock(folder)))
                if not self.path.exists():
                    # It holds the secrets.
                    self.path.touch(0o600)
                self._connection = sqlite3.connect(self.path, check_same_thread=False)
                stack.callback(self._connection.close)
                version = self._checked_version()
                self._connection.executescript(_PRAGMAS + _DURABLE)
                stack.callback(self._drop_journal)
                if version < SCHEMA:
                    self._migrate(version)
                with self._connection:
                    self.secrets = {role: _secret_of(self._connection, role) for role in Role}
            except (OSError, sqlite3.Error) as error:
                raise SheetkitError(self._trouble(error), _ELSEWHERE) from None
            try:
                # An earlier release, or a crash, may have left some.
                self._overwrite_traces()
            except NotStoredError as error:
                logging.getLogger(__name__).warning("%s", error)
            # One thread, so that waiting for the disk never holds up a page.
            self._thread = stack.enter_context(ThreadPoolExecutor(1))
            self.close = stack.pop_all().close

    async def run(self, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        """`work` gets the connection first, and is one transaction."""

        def transaction() -> Outcome:
            with self._connection:
                return work(self._connection, *arguments)

        try:
            return await asyncio.wrap_future(self._thread.submit(transaction))
        except sqlite3.DatabaseError as error:
            message = f"sheetkit cannot use its database: {error}. Check the host's disk, and try again."
            raise NotStoredError(message) from None

    async def overwrite_traces(self) -> None:
        """After erasing."""
        await asyncio.wrap_future(self._thread.submit(self._overwrite_traces))

    def _overwrite_traces(self) -> None:
        """Of all that the database no longer holds. Only between two of its transactions."""
        try:
            _overwrite_journal(self.path)
            for backup in self.path.parent.glob(f"{self.path.stem}.schema*.db"):
                with closing(sqlite3.connect(backup)) as connection:
                    if _attach_original(connection, self.path):
                        connection.executescript(_PRAGMAS)
                        try:
                            with connection:
                                _erase_from_backup(connection)
                        finally:
                            drop_journal(connection, backup)
        except (OSError, sqlite3.Error) as error:
            raise NotStoredError(
                f"What was erased may still be in a backup beside {self.path}, which cannot be written: "
                f"{error}. Make it writable and start sheetkit again, or delete it."
            ) from None

    def _drop_journal(self) -> None:
        # The folder may be gone. A journal that stays is overwritten at the next start.
        with suppress(OSError, sqlite3.Error):
            self._connection.rollback()
            drop_journal(self._connection, self.path)

    def _checked_version(self) -> int:
        """Nothing is written to a file that is not ours, or is a later release's."""
        connection = self._connection
        owner, version, objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (owner or version or objects):
            raise SheetkitError(
                f"{self.path} is another program's database. Move it away, or name ", _ELSEWHERE
            )
        if version > SCHEMA:
            raise SheetkitError(
                f"{self.path} is from a newer sheetkit: its schema is {version}, and this one reads up to "
                f"{SCHEMA}. Install a newer sheetkit, or name ",
                _ELSEWHERE,
            )
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        return int(version)

    def _migrate(self, version: int) -> None:
        """All or nothing. An older release cannot open the outcome, so a copy for it is made first."""
        steps = "".join(path.read_text(encoding="utf-8") for path in MIGRATIONS[version:])
        with ExitStack() as on_failure:
            if version:
                numbers = (f"-{number}" * (number > 1) for number in count(1))
                paths = (self.path.with_suffix(f".schema{version}{number}.db") for number in numbers)
                backup = next(path for path in paths if not path.exists())
                backup.touch(0o600)
                on_failure.callback(backup.unlink)
                with closing(sqlite3.connect(backup)) as copy:
                    self._connection.backup(copy)
            # A file that shrinks leaves its end on the disk, out of reach. So free pages are kept.
            self._connection.executescript(
                f"BEGIN; PRAGMA auto_vacuum = INCREMENTAL; {steps} "
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {SCHEMA}; COMMIT;"
            )
            on_failure.pop_all()

    def _trouble(self, error: OSError | sqlite3.Error) -> str:
        """As far as the last way out, which is another folder."""
        if isinstance(error, OSError):
            cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
            return f"nothing can be kept in {self.path.parent}: {cause}. Name "
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith("SQLITE_BUSY"):
            return f"another sheetkit is using {self.path}. Use that one, stop it, or name "
        if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
            return f"{self.path} cannot be written: {error}. Check the disk and the permissions, or name "
        return f"{self.path} is damaged, or is no database. It is left as it is. Move it away, or name "


def secret_name(role: Role) -> str:
    return f"{role}_secret"


def _secret_of(connection: Connection, role: Role) -> str:
    """It is drawn at the first start."""
    if (secret := setting(connection, secret_name(role))) is None:
        put_setting(connection, secret_name(role), secret := new_secret())
    return secret


def setting(connection: sqlite3.Connection, name: str) -> str | None:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def put_setting(connection: sqlite3.Connection, name: str, value: str) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def _lock(folder: Path) -> sqlite3.Connection:
    """One server to a folder. SQLite's lock works on every system, and ends with the process."""
    lock = sqlite3.connect(folder / "sheetkit.lock", timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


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
