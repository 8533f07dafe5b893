"""A table that is in use, and its ranking. Each change is stored, with what it replaces, before it shows."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Hashable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple, TypeVar

from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.judge.ranking import Seating, seat_of
from sheetkit.galactic.saved import Settings
from sheetkit.results.judge import judge, plan_cases, rank
from sheetkit.results.saved_games import Entry
from sheetkit.results.standings import games_in
from sheetkit.scoreboard import Case, Record, Result, Scoreboard
from sheetkit.tables import entries, store
from sheetkit.tables.database import Database
from sheetkit.tables.entries import Change, NotFoundError, StaleError, StoredEntry, TableInfo, Writer
from sheetkit.tables.own_sheets import KeptLayouts, layouts_in
from sheetkit.tables.roster import Roster
from sheetkit.tables.store import outcomes_to_json, put_outcomes
from sheetkit.tables.versions import Version, collide, differing, stale_message, traced
from sheetkit.workers import CutShortError, Pool, Priority

Kept = TypeVar("Kept", bound=Version)

NO_TABLE = "There is no such table. The host may have deleted it."


# Under the table's dice now, and before the last change.
_REMEMBERED = 2
# A table seldom mixes more.
_MOST_KITS = 4
# How long a sender waits for the rest of the table, whose dice may yet change their verdict.
_PATIENCE_S = 0.5
_BACK_OFF_S = 0.05
_NOT_JUDGED = "Checking this sheet failed. Take the photo again."


class BackgroundJudge:
    """Keeps one table's results up to date in other processes, and remembers them."""

    def __init__(self, pool: Pool, when_done: Callable[[], Awaitable[None]]) -> None:
        self._pool, self._when_done, self._options = pool, when_done, JudgeOptions()
        self._entries: dict[str, Entry] = {}
        # By file, then by set-up. The last of a file is its present one.
        self._results: dict[str, dict[Hashable, Result]] = {}
        self._changes = 0
        self._board: Scoreboard | None = None
        self._unread: Sequence[Result] = ()
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._loop: asyncio.Task[None] | None = None

    @property
    def checking(self) -> bool:
        """Whether some results are from before the last change."""
        return self._loop is not None and not self._loop.done()

    @property
    def board(self) -> Scoreboard:
        """A sheet that has no result yet is left out."""
        if self._board is None:
            board = rank(list(filter(None, map(self._present, self._results))))
            self._board = replace(board, results=(*board.results, *self._unread))
        return self._board

    def total_of(self, file: str) -> int | None:
        result = self._present(file)
        return result.total if result else None

    def put(self, sheets: Sequence[Entry], options: JudgeOptions, unread: Sequence[Result] = ()) -> None:
        """The table's sheets as they are now. An entry that has changed is a new object."""
        old, self._entries = self._entries, {entry.file: entry for entry in sheets}
        self._results = {
            file: self._results[file] if old.get(file) is entry else {}
            for file, entry in self._entries.items()
        }
        self._options, self._unread = options, unread
        self._changes += 1
        self._board = None
        if not self.checking:
            self._loop = asyncio.create_task(self._judge_all())

    async def judge_first(self, files: Collection[str]) -> None:
        """Returns when these sheets have a result. They go before the photos that wait."""
        due = [case for case in self._due() if case.submission.file in files]
        await asyncio.gather(*(self._judge(case, Priority.NOW) for case in due))
        if self._loop and not self._pool.waiting:
            await asyncio.wait([self._loop], timeout=_PATIENCE_S)

    async def finish(self) -> Scoreboard:
        while self._loop and not self._loop.done():
            await asyncio.shield(self._loop)
        return self.board

    def _present(self, file: str) -> Result | None:
        return next(reversed(self._results.get(file, {}).values()), None)

    def _due(self) -> list[Case]:
        """What must be judged next. With nothing, `board` is final."""
        cases = plan_cases([entry.submission for entry in self._entries.values()], self._options)
        return [case for case in cases if not self._recall(case)]

    def _recall(self, case: Case) -> Result | None:
        """A result that is remembered becomes the present one."""
        if result := self._results.get(case.submission.file, {}).pop(case.set_up, None):
            self._results[case.submission.file][case.set_up] = result
        return result

    async def _judge_all(self) -> None:
        while True:
            # Each photo that waits may change the table's dice, so a rush ends in one round of judging.
            while self._pool.waiting:
                await asyncio.sleep(_BACK_OFF_S)
            changes, due = self._changes, self._due()
            self._board = None
            if not due:
                await self._when_done()
                if changes == self._changes:
                    return
            await asyncio.gather(*(self._work_off(due, changes) for _ in range(self._pool.size)))

    async def _work_off(self, due: list[Case], changes: int) -> None:
        while due and changes == self._changes and not self._pool.waiting:
            await self._judge(due.pop(), Priority.QUEUED)

    async def _judge(self, case: Case, priority: Priority) -> None:
        if not self._recall(case):
            if (key := (id(case.submission), case.set_up)) not in self._running:
                self._running[key] = asyncio.create_task(self._run(case, priority, key))
            await asyncio.shield(self._running[key])

    async def _run(self, case: Case, priority: Priority, key: Hashable) -> None:
        try:
            result = await self._pool.run(priority, judge, case)
        except Exception as error:  # One odd sheet must not keep the others from their ranking.
            if not isinstance(error, CutShortError):
                logging.getLogger(__name__).exception("Checking a sheet failed.")
            result = Result(case.submission.file, error=_NOT_JUDGED)
        del self._running[key]
        if (entry := self._entries.get(case.submission.file)) and entry.submission is case.submission:
            kept = [*self._results[entry.file].items(), (case.set_up, result)]
            self._results[entry.file] = dict(kept[-_REMEMBERED:])
        self._board = None


class LiveTable:
    def __init__(self, database: Database, pool: Pool, roster: Roster, stored: store.StoredTable) -> None:
        self.database, self.roster, self.deleted = database, roster, False
        self.info, self.version, self.hints = stored.info, stored.last_version, stored.hints
        self.unread, self.blank_title = stored.unread, stored.blank_title
        self._scan_settings = stored.scan_settings
        # Those of its layouts, once a photo has needed them.
        self._sources: list[object] = []
        self.judge = BackgroundJudge(pool, self._keep_outcomes)
        # In the order of arrival, with those that are removed.
        self.all_sheets = {sheet.id: sheet for sheet in stored.sheets}
        self._lock = asyncio.Lock()
        self._show()

    @property
    def settings(self) -> Settings:
        """The host's set-up, over those of the scan that the table was made of."""
        info, scanned = self.info, self._scan_settings
        # Whoever gave a scan its dice has answered for them.
        asks_host = scanned.asks_host or not scanned.rolls or info.rolls != scanned.rolls
        dice = replace(scanned, rolls=info.rolls, roll_sheet=info.roll_sheet)
        return replace(dice, confirmed=info.confirmed, asks_host=asks_host)

    @property
    def seating(self) -> Seating:
        return self._scan_settings.seating if self._scan_settings.kit else self.roster.seating

    def with_names(self, record: Record) -> Record:
        """Those of its layout, if the table's scan knows that, or its kit was printed here."""
        if not isinstance(record, SheetRecord) or record.names:
            return record
        kit = self.roster.kits.get(record.page.kit)
        return record.with_names(self._scan_settings.names_for(record) or (kit or record).page.sheet.names)

    async def layout_sources(self, pool: Pool) -> list[object]:
        async with self.changing():
            if self.blank_title and not self._sources:
                files = await self.database.run(store.layout_files, self.info.id)
                self._sources = [each.source for each in await pool.run(Priority.NOW, layouts_in, files)]
            return self._sources

    async def keep_layouts(self, kept: KeptLayouts) -> None:
        """For the photos to come. Each result has all that it needs of the layout that it was read by."""
        async with self.changing():
            await self.database.run(store.put_layouts, self.info.id, *kept)
            self.blank_title, self._sources = kept.title, []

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

    def may_change(self, visitor: entries.Visitor, sheet: StoredEntry) -> bool:
        return visitor.is_host or self.roster.is_own(visitor, sheet)

    def own_sheet(self, sheet_id: int, visitor: entries.Visitor, or_removed: bool = False) -> StoredEntry:
        if not self.may_change(visitor, sheet := self.sheet(sheet_id, or_removed)):
            advice = "If it is yours, pick your name under Score, and the host is asked."
            raise entries.ForbiddenError(f"Only its player and the host can change this sheet. {advice}")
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

    async def versions_of(self, present: Kept) -> list[Kept]:
        """The newest first."""
        return [present, *await self.database.run(store.past_versions, present)]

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
        if info and is_to_set_up:
            await self.refuse_if_stale(writer, info)
        if not info and not changes:
            return []
        await read_first([change.sheet for change in changes])
        stamp = entries.Stamp(self.version + 1, store.now(), writer.visitor, restores)
        totals = {change.sheet.id: self.judge.total_of(change.sheet.entry.file) for change in changes}
        saved = await self.database.run(store.save, self.info.id, stamp, info, changes, totals)
        self.version, self.info = stamp.version, replace(info, stamp=stamp) if info else self.info
        self.all_sheets.update({sheet.id: sheet for sheet in saved})
        self._show()
        return saved

    async def change_unread(self, change: Callable[..., None], *arguments: object) -> None:
        """Within `changing`. `change` is one of the store's."""
        await self.database.run(change, self.info.id, *arguments)
        self.unread = await self.database.run(store.unread_at, self.info.id)
        self._show()

    async def refuse_if_stale(self, writer: Writer, wanted: Version) -> None:
        present = self.info if isinstance(wanted, TableInfo) else self.all_sheets[wanted.id]
        if _is_behind(writer, present):
            seen, *_ = since = _since(writer, await self.versions_of(present))
            if _is_behind(writer, seen) or collide(differing(seen, present), differing(present, wanted)):
                raise StaleError(stale_message(since, writer.visitor))

    async def erase(self, sheet_id: int, writer: Writer) -> None:
        """For good, with its history, and with the removed sheet that lives on in it."""
        async with self.changing():
            if _is_behind(writer, sheet := self.sheet(sheet_id, or_removed=True)):
                since = _since(writer, await self.versions_of(sheet))
                raise StaleError(stale_message(since, writer.visitor))
            moved = (other for other in self.all_sheets.values() if self.heir_of(other) is sheet)
            erased = [sheet_id, *(other.id for other in moved if other.id is not None)]
            await self.roster.erase(self.info.id, erased)
            # A scan's kit has the player's name too.
            scanned, record = self._scan_settings, sheet.entry.record
            if scanned.kit and isinstance(record, SheetRecord):
                kit = tuple(seat for seat in scanned.kit if seat_of(seat[0]) != seat_of(record.page))
                await self.database.run(store.put_scan_settings, self.info.id, replace(scanned, kit=kit))
                self._scan_settings = replace(scanned, kit=kit)
            self.unread = await self.database.run(store.unread_at, self.info.id)
            self.version += 1
            self.all_sheets = {key: other for key, other in self.all_sheets.items() if key not in erased}
            self._show()
        await self.database.overwrite_traces()

    async def picture(self, sheet_id: int, part: str, version: int | None, visitor: entries.Visitor) -> bytes:
        """One that was replaced or removed is only for its owner and the host."""
        sheet = self.sheet(sheet_id, or_removed=version is not None)
        version = sheet.pictures.get(part) if version is None else version
        if sheet.removed or version != sheet.pictures.get(part):
            self.own_sheet(sheet_id, visitor, or_removed=True)
        if (jpeg := await self.database.run(store.picture, sheet_id, part, version)) is None:
            raise NotFoundError("This sheet has no such picture.")
        return jpeg

    async def _checked(self, writer: Writer, change: Change) -> Change | None:
        if (old := self.all_sheets.get(change.sheet.id)) is None:
            return change
        if not differing(old, change.sheet) and not change.new_pictures:
            return None
        await self.refuse_if_stale(writer, change.sheet)
        return replace(change, sheet=traced(old, change.sheet, writer.visitor))

    async def _keep_outcomes(self) -> None:
        # They can be worked out again, and the server may be stopping.
        with suppress(entries.NotStoredError, RuntimeError):
            await self.database.run(put_outcomes, self.info.id, self.version, self.outcomes())

    def _show(self) -> None:
        self._places = {key: place for place, key in enumerate(self.all_sheets, 1)}
        self.sheets = {key: sheet for key, sheet in self.all_sheets.items() if not sheet.removed}
        shown = [sheet.entry for sheet in self.sheets.values()]
        unread = _as_results(self.unread, [entry.file for entry in shown])
        self.judge.put(shown, self.settings.options, list(unread))


async def read_first(sheets: Sequence[StoredEntry]) -> None:
    """A first reading takes milliseconds, which a stack of sheets must not spend on the event loop."""
    await asyncio.to_thread(lambda: [sheet.entry.submission for sheet in sheets if not sheet.removed])


def _as_results(photos: Sequence[entries.UnreadPhoto], files: Collection[str]) -> Iterator[Result]:
    """Each has an id of its own, which is none of `files`."""
    taken = set(files)
    for photo in photos:
        file = f"{photo.name} ({photo.file})" if photo.name else photo.file
        names = (f"{file} ({number})" if number > 1 else file for number in count(1))
        results = (Result(name, photo.page, error=photo.error) for name in names)
        result = next(each for each in results if each.id not in taken)
        taken.add(result.id)
        yield result


def _is_behind(writer: Writer, present: Version) -> bool:
    return writer.seen is not None and writer.seen < present.stamp.version


def _since(writer: Writer, versions: Sequence[Version]) -> list[Version]:
    """From the one that the writer saw, or else from the first, to the present one."""
    unseen = sum(_is_behind(writer, version) for version in versions)
    return list(reversed(versions[: unseen + 1]))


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


def kits_at(table: LiveTable) -> list[DigPage]:
    """One sheet of each kit that is played, for its Roll Sheet and its rules. The commonest first."""
    records = (sheet.entry.record for sheet in table.sheets.values())
    pages = [record.page for record in records if isinstance(record, SheetRecord)]
    by_kit = {page.kit: page for page in pages}
    return [by_kit[kit] for kit, _ in Counter(page.kit for page in pages).most_common(_MOST_KITS)]
