"""The photos that could not be read. Each keeps its table provisional until it is retaken or dismissed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath
from sqlite3 import Connection

from sheetkit.judging.players import player_key
from sheetkit.judging.results import Result
from sheetkit.tables.refusals import NotFoundError

# What phones, and the route, call every photo.
_COMMON_STEMS = ("", "image", "photo")


@dataclass(frozen=True)
class Attempt:
    """One try at handing a result in."""

    device: str
    # Of its content.
    receipt: str
    # A retake is sent with the key of the photo that failed.
    key: str
    file: str
    name: str | None = None
    # A guest hands in their own result, and the host anybody's.
    by_guest: bool = False


@dataclass(frozen=True)
class UnreadPhoto:
    id: int
    device: str
    key: str
    file: str
    # From 1, in a file of several.
    page: int | None
    name: str | None
    error: str

    @property
    def label(self) -> str:
        file = f"{self.file}, page {self.page}" if self.page else self.file
        return f"{self.name} ({file})" if self.name else file

    def is_retaken_by(self, attempt: Attempt) -> bool:
        if self.name and attempt.name:
            return player_key(self.name) == player_key(attempt.name) or self.key == attempt.key
        if self.device != attempt.device:
            return self.key == attempt.key and not attempt.by_guest
        is_same_file = self.file == attempt.file and PurePath(self.file).stem.lower() not in _COMMON_STEMS
        return self.key == attempt.key or (not self.page and (is_same_file or attempt.by_guest))


def unread_at(connection: Connection, table: int) -> list[UnreadPhoto]:
    rows = connection.execute(
        "SELECT id, device, receipt, file, page, name, error FROM unread "
        "WHERE table_id = ? AND NOT dismissed ORDER BY id",
        (table,),
    )
    return [UnreadPhoto(*row) for row in rows]


def note_attempt(
    connection: Connection, table: int, attempt: Attempt, failures: Sequence[Result], names: Sequence[str]
) -> list[UnreadPhoto]:
    """Its failures take the place of those that it retakes. `names` are on the sheets that it brought."""
    players = set(map(player_key, names))
    retaken = [
        photo
        for photo in unread_at(connection, table)
        if photo.is_retaken_by(attempt) or (photo.name and player_key(photo.name) in players)
    ]
    connection.executemany("DELETE FROM unread WHERE id = ?", [(photo.id,) for photo in retaken])
    name = attempt.name or next((photo.name for photo in retaken if photo.key == attempt.key), None)
    for each in failures:
        key = f"{attempt.receipt}#{each.page}" if each.page else attempt.key
        add_unread(connection, table, attempt.device, key, each, None if each.page else name)
    return _changed(connection, table)


def add_unread(
    connection: Connection, table: int, device: str, key: str, failure: Result, name: str | None = None
) -> None:
    connection.execute(
        "DELETE FROM unread WHERE table_id = ? AND device = ? AND receipt = ?", (table, device, key)
    )
    connection.execute(
        "INSERT INTO unread (table_id, device, receipt, file, page, name, error) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table, device, key, failure.file, failure.page, name, failure.error),
    )


def set_dismissed(
    connection: Connection, table: int, photo: int, dismissed: bool, device: str | None
) -> list[UnreadPhoto]:
    """With a `device`, only one of its own will do."""
    changed = connection.execute(
        "UPDATE unread SET dismissed = ? WHERE table_id = ? AND id = ? AND device = coalesce(?, device)",
        (dismissed, table, photo, device),
    )
    if not changed.rowcount:
        raise NotFoundError("This table waits for no such photo. It may have been retaken.")
    return _changed(connection, table)


def as_results(photos: Sequence[UnreadPhoto], files: Collection[str]) -> Iterator[Result]:
    """Each has an id of its own, which is none of `files`."""
    taken = set(files)
    for photo in photos:
        file = f"{photo.name} ({photo.file})" if photo.name else photo.file
        results = (
            Result(f"{file} ({n})" if n > 1 else file, photo.page, error=photo.error) for n in count(1)
        )
        result = next(each for each in results if each.id not in taken)
        taken.add(result.id)
        yield result


def _changed(connection: Connection, table: int) -> list[UnreadPhoto]:
    connection.execute("UPDATE tables SET outcomes = NULL WHERE id = ?", (table,))
    return unread_at(connection, table)
