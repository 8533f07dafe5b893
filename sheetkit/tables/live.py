"""A table that is in use, and its ranking. Each change is stored, with what it replaces, before it shows."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePath
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from sheetkit.galactic.formats.pages import RollPage, SheetRecord
from sheetkit.galactic.judge.ranking import Seating, seat_of
from sheetkit.results.saved_games import Settings
from sheetkit.results.standings import games_in
from sheetkit.scoreboard import Result, player_key
from sheetkit.tables import store
from sheetkit.tables.database import Database
from sheetkit.tables.entries import (
    Change,
    ForbiddenError,
    NotFoundError,
    NotStoredError,
    StaleError,
    Stamp,
    StoredEntry,
    TableInfo,
    Visitor,
    Writer,
)
from sheetkit.tables.judge import BackgroundJudge
from sheetkit.tables.roster import Roster
from sheetkit.tables.store import outcomes_to_json, put_outcomes
from sheetkit.tables.versions import Version, collide, differing, stale_message, traced
from sheetkit.workers import Pool

# Whether a table allows hints, and who has had one. It stays so when a sheet is withdrawn and sent again.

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


# The photos that could not be read. Each keeps its table provisional until it is retaken or dismissed.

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


# A table that is in use. Each change is stored, with what it replaces, before it shows.

Kept = TypeVar("Kept", bound=Version)

NO_TABLE = "There is no such table. The host may have deleted it."


class LiveTable:
    def __init__(
        self,
        database: Database,
        pool: Pool,
        roster: Roster,
        info: TableInfo,
        sheets: Sequence[StoredEntry],
        version: int,
        hints: Hints,
        unread: Sequence[UnreadPhoto],
        scan_settings: Settings,
    ) -> None:
        self.database, self.roster, self.info, self.version = database, roster, info, version
        self.judge = BackgroundJudge(pool, self._keep_outcomes)
        # In the order of arrival, with those that are removed.
        self.all_sheets = {sheet.id: sheet for sheet in sheets}
        self.hints, self.deleted = hints, False
        self.unread, self._scan_settings = unread, scan_settings
        self._lock = asyncio.Lock()
        self._show()

    @property
    def settings(self) -> Settings:
        """The host's set-up, over those of the scan that the table was made of."""
        info, scanned = self.info, self._scan_settings
        # Whoever gave a scan its dice has answered for them.
        asks_host = scanned.asks_host or not scanned.rolls or info.rolls != scanned.rolls
        return replace(
            scanned,
            rolls=info.rolls,
            roll_sheet=info.roll_sheet,
            confirmed=info.confirmed,
            asks_host=asks_host,
        )

    @property
    def seating(self) -> Seating:
        return self._scan_settings.seating if self._scan_settings.kit else self.roster.seating

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Around every change, and the look at the table that it rests on."""
        async with self._lock:
            if self.deleted:
                raise NotFoundError(NO_TABLE)
            yield

    def sheet(self, sheet_id: int, or_removed: bool = False) -> StoredEntry:
        if (sheet := (self.all_sheets if or_removed else self.sheets).get(sheet_id)) is None:
            raise NotFoundError("This table has no such sheet. It may have been withdrawn or deleted.")
        return sheet

    def may_change(self, visitor: Visitor, sheet: StoredEntry) -> bool:
        return visitor.is_host or self.roster.is_own(visitor, sheet)

    def own_sheet(self, sheet_id: int, visitor: Visitor, or_removed: bool = False) -> StoredEntry:
        if not self.may_change(visitor, sheet := self.sheet(sheet_id, or_removed)):
            raise ForbiddenError(
                "Only its player and the host can change this sheet. If it is yours, pick your name under "
                "Score, and the host is asked."
            )
        return sheet

    def label(self, sheet: StoredEntry) -> str:
        """Removed sheets keep their place, so that nobody's label changes."""
        name = sheet.entry.record.name
        return self.roster.called(name) if name else sheet.entry.label(self._places[sheet.id])

    @property
    def labels(self) -> dict[str, str]:
        """By the results' files."""
        return {sheet.entry.file: self.label(sheet) for sheet in self.sheets.values()}

    def outcomes(self) -> str:
        """As they are stored."""
        return outcomes_to_json(games_in("", self.judge.board, self.labels))

    def heir_of(self, sheet: StoredEntry) -> StoredEntry | None:
        """The earlier result whose place it has taken, and still has."""
        heir = self.all_sheets.get(sheet.moved_to)
        return heir if heir and sheet.receipts[0] in heir.receipts else None

    async def info_versions(self) -> list[TableInfo]:
        """The newest first."""
        return _ending_in(self.info, await self.database.run(store.past_infos, self.info.id))

    async def sheet_versions(self, sheet: StoredEntry) -> list[StoredEntry]:
        """The newest first."""
        return _ending_in(sheet, await self.database.run(store.past_sheets, sheet.id))

    async def save(
        self,
        writer: Writer,
        changes: Sequence[Change] = (),
        info: TableInfo | None = None,
        restores: int | None = None,
    ) -> list[StoredEntry]:
        """The one way to change a table. What changes nothing is left out, and makes no version."""
        # A write to a sheet comes with that sheet's version, which says nothing about the set-up.
        is_to_set_up = not changes
        changes = [checked for change in changes if (checked := await self._checked(writer, change))]
        info = info if info and differing(self.info, info) else None
        if info and is_to_set_up and _is_behind(writer, self.info):
            _refuse_if_stale(writer, await self.info_versions(), info)
        if not info and not changes:
            return []
        await read_first([change.sheet for change in changes])
        stamp = Stamp(self.version + 1, store.now(), writer.visitor, restores)
        totals = {change.sheet.id: self.judge.total_of(change.sheet.entry.file) for change in changes}
        saved = await self.database.run(store.save, self.info.id, stamp, info, changes, totals)
        self.version, self.info = stamp.version, replace(info, stamp=stamp) if info else self.info
        self.all_sheets.update({sheet.id: sheet for sheet in saved})
        self._show()
        return saved

    async def change_unread(self, change: Callable[..., list[UnreadPhoto]], *arguments: object) -> None:
        """`change` is one of those in `unread.py`."""
        async with self.changing():
            self.unread = await self.database.run(change, self.info.id, *arguments)
            self._show()

    async def refuse_if_stale(self, writer: Writer, wanted: StoredEntry) -> None:
        if _is_behind(writer, present := self.all_sheets[wanted.id]):
            _refuse_if_stale(writer, await self.sheet_versions(present), wanted)

    async def erase(self, sheet_id: int, writer: Writer) -> None:
        """For good, with its history, and with the removed sheet that lives on in it."""
        async with self.changing():
            if _is_behind(writer, sheet := self.sheet(sheet_id, or_removed=True)):
                raise StaleError(
                    stale_message(_since(writer, await self.sheet_versions(sheet)), writer.visitor)
                )
            moved = (other for other in self.all_sheets.values() if self.heir_of(other) is sheet)
            erased = [sheet_id, *(other.id for other in moved if other.id is not None)]
            await self.roster.erase(self.info.id, erased)
            await self._erase_from_scan(sheet)
            self.unread = await self.database.run(unread_at, self.info.id)
            self.version += 1
            self.all_sheets = {key: other for key, other in self.all_sheets.items() if key not in erased}
            self._show()
        await self.database.overwrite_traces()

    async def picture(self, sheet_id: int, part: str, version: int | None, visitor: Visitor) -> bytes:
        """One that was replaced or removed is only for its owner and the host."""
        sheet = self.sheet(sheet_id, or_removed=version is not None)
        version = sheet.pictures.get(part) if version is None else version
        if sheet.removed or version != sheet.pictures.get(part):
            self.own_sheet(sheet_id, visitor, or_removed=True)
        if (
            version is None
            or (jpeg := await self.database.run(store.picture, sheet_id, part, version)) is None
        ):
            raise NotFoundError("This sheet has no such picture.")
        return jpeg

    async def _erase_from_scan(self, sheet: StoredEntry) -> None:
        """A scan's kit has the player's name too."""
        scanned, record = self._scan_settings, sheet.entry.record
        if scanned.kit and isinstance(record, SheetRecord):
            kit = tuple(seat for seat in scanned.kit if seat_of(seat[0]) != seat_of(record.page))
            await self.database.run(store.put_scan_settings, self.info.id, replace(scanned, kit=kit))
            self._scan_settings = replace(scanned, kit=kit)

    async def _checked(self, writer: Writer, change: Change) -> Change | None:
        if (old := self.all_sheets.get(change.sheet.id)) is None:
            return change
        if not differing(old, change.sheet) and not change.new_pictures:
            return None
        await self.refuse_if_stale(writer, change.sheet)
        return replace(change, sheet=traced(old, change.sheet, writer.visitor))

    async def _keep_outcomes(self) -> None:
        # They can be worked out again, and the server may be stopping.
        with suppress(NotStoredError, RuntimeError):
            await self.database.run(put_outcomes, self.info.id, self.version, self.outcomes())

    def _show(self) -> None:
        self._places = {key: place for place, key in enumerate(self.all_sheets, 1)}
        self.sheets = {key: sheet for key, sheet in self.all_sheets.items() if not sheet.removed}
        entries = [sheet.entry for sheet in self.sheets.values()]
        unread = as_results(self.unread, [entry.file for entry in entries])
        self.judge.put(entries, self.settings.options, list(unread))


async def read_first(sheets: Sequence[StoredEntry]) -> None:
    """A first reading takes milliseconds, which a stack of sheets must not spend on the event loop."""
    await asyncio.to_thread(lambda: [sheet.entry.submission for sheet in sheets if not sheet.removed])


def _ending_in(present: Kept, past: Sequence[Kept]) -> list[Kept]:
    """A reader holds no lock, so the past may have grown while it was fetched."""
    return [present, *(each for each in past if each.stamp.version < present.stamp.version)]


def _is_behind(writer: Writer, present: Version) -> bool:
    return writer.seen is not None and writer.seen < present.stamp.version


def _since(writer: Writer, versions: Sequence[Version]) -> list[Version]:
    """From the one that the writer saw, or else from the first, to the present one."""
    unseen = sum(_is_behind(writer, version) for version in versions)
    return list(reversed(versions[: unseen + 1]))


def _refuse_if_stale(writer: Writer, versions: Sequence[Version], wanted: Version) -> None:
    seen, *_ = since = _since(writer, versions)
    if _is_behind(writer, seen) or collide(differing(seen, since[-1]), differing(since[-1], wanted)):
        raise StaleError(stale_message(since, writer.visitor))


# A table seldom mixes more kits.
_MOST_ROLL_SHEETS = 4


class Placing(NamedTuple):
    sheet: StoredEntry
    label: str
    # None until the sheet has been judged.
    result: Result | None


def ranking_of(table: LiveTable) -> dict[int | None, Placing]:
    """By the sheets' ids. Those that have no result yet come last."""
    unjudged = {sheet.entry.file: Placing(sheet, table.label(sheet), None) for sheet in table.sheets.values()}
    results = [result for result in table.judge.board.ranking if result.id in unjudged]
    judged = [unjudged.pop(result.id)._replace(result=result) for result in results]
    return {placing.sheet.id: placing for placing in (*judged, *unjudged.values())}


def printed_roll_sheets(table: LiveTable) -> list[RollPage]:
    """The commonest first."""
    records = (sheet.entry.record for sheet in table.sheets.values())
    pages = [record.page for record in records if isinstance(record, SheetRecord)]
    # Sheets of one kit share their Roll Sheet, and a kit's id is quicker to compare.
    by_kit = {page.kit: RollPage(page.sheet.roll_sheet, page.kit) for page in pages}
    return [by_kit[kit] for kit, _ in Counter(page.kit for page in pages).most_common(_MOST_ROLL_SHEETS)]
