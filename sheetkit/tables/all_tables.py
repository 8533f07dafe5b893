"""All the tables of one database, and their seasons."""

import asyncio
from collections import Counter, deque
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from weakref import WeakValueDictionary

from sheetkit.galactic.formats.pages import RollPage
from sheetkit.messages import counted
from sheetkit.results.standings import Measure, PlayedGame, Standings, standings_of
from sheetkit.tables import store
from sheetkit.tables.database import Database
from sheetkit.tables.entries import (
    ForbiddenError,
    NotFoundError,
    StaleError,
    Stamp,
    Visitor,
    Writer,
    title_of,
)
from sheetkit.tables.live import NO_TABLE, LiveTable, read_first
from sheetkit.tables.roster import Roster
from sheetkit.workers import Pool

# The host starts the next game while the slowest player is still counting.
OPEN_TO_LATE_RESULTS = timedelta(minutes=30)
CLOSED = "This table is closed. The host has moved on to another."
# The current table, and a past one or two that the host looks at.
_KEPT_IN_MEMORY = 3


class Tables:
    def __init__(self, database: Database, pool: Pool) -> None:
        self.database, self.pool, self.roster = database, pool, Roster(database)
        # All three are known once `find_current` has run.
        self.current = 0
        self.current_season: int | None = None
        self._just_closed: dict[int, datetime] = {}
        # Weak, so that a table which a request still uses is never loaded a second time.
        self._tables: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._recent: deque[LiveTable] = deque(maxlen=_KEPT_IN_MEMORY)
        self._loading = asyncio.Lock()

    async def find_current(self) -> None:
        found = await self.database.run(store.current_table, store.now() - OPEN_TO_LATE_RESULTS)
        self.current, self.current_season, self._just_closed = found

    async def start(self, name: str, roll_sheet: RollPage | None, current: bool = True) -> LiveTable:
        table_id = await self.database.run(store.add_table, name, roll_sheet, current)
        await self.find_current()
        table = await self.table(table_id)
        await table.judge.finish()
        return table

    async def reopen(self, table: LiveTable) -> None:
        async with table.changing():
            await self.database.run(store.make_current, table.info.id)
            await self.find_current()

    def open_to(self, visitor: Visitor, table_id: int, late: bool = False) -> int:
        """`late` is for a guest's own result, which a table still takes when it has just closed."""
        closed = self._just_closed.get(table_id) if late else None
        is_in_time = closed and store.now() < closed + OPEN_TO_LATE_RESULTS
        if table_id == self.current or visitor.is_host or is_in_time:
            return table_id
        raise ForbiddenError(CLOSED)

    async def table(self, table_id: int) -> LiveTable:
        table = self._tables.get(table_id) or await self._load(table_id)
        if table in self._recent:
            self._recent.remove(table)
        self._recent.append(table)
        return table

    async def delete(self, table_id: int, writer: Writer, erase: bool = False) -> None:
        """Without loading it, so that a damaged table can go too. Unless erased, it can be brought back."""
        async with self._loading, AsyncExitStack() as stack:
            if table := self._tables.get(table_id):
                await stack.enter_async_context(table.changing())
            info, version, sheets = await self._listing(table_id)
            if info.removed and not erase:
                raise NotFoundError(NO_TABLE)
            if writer.seen is not None and writer.seen < version:
                raise StaleError(
                    f"{info.title} has changed meanwhile, and now has {counted(sheets, 'sheet')}. "
                    "So it was not deleted. Look at it again."
                )
            if not info.removed:
                await self.database.run(store.remove_table, table_id, _stamp_after(version, writer))
            self._unload(table_id)
            await self.find_current()
            if erase:
                await self.roster.erase(table_id, None)
                await self.database.overwrite_traces()

    async def bring_back(self, table_id: int, writer: Writer) -> LiveTable:
        """One that was current is so again, unless play has gone on at the table that took its place."""
        async with self._loading, AsyncExitStack() as stack:
            info, version, _ = await self._listing(table_id)
            if info.removed:
                stand_in = await self.database.run(store.unused_stand_in, table_id)
                if loaded := self._tables.get(stand_in or 0):
                    # A sheet may be on its way there.
                    await stack.enter_async_context(loaded.changing())
                    stand_in = None if loaded.version else stand_in
                await self.database.run(store.bring_back, table_id, _stamp_after(version, writer), stand_in)
                self._unload(stand_in or 0)
                await self.find_current()
        return await self.table(table_id)

    def _unload(self, table_id: int) -> None:
        if table := self._tables.pop(table_id, None):
            table.deleted = True

    async def _listing(self, table_id: int) -> store.Listing:
        if not (found := await self.database.run(store.list_tables, table_id)):
            raise NotFoundError(NO_TABLE)
        return found[0]

    async def _load(self, table_id: int) -> LiveTable:
        async with self._loading:
            if table := self._tables.get(table_id):
                return table
            if (stored := await self.database.run(store.load_table, table_id)) is None:
                raise NotFoundError(NO_TABLE)
            await read_first(stored.sheets)
            table = self._tables[table_id] = LiveTable(self.database, self.pool, self.roster, stored)
            return table


def _stamp_after(version: int, writer: Writer) -> Stamp:
    return Stamp(version + 1, store.now(), writer.visitor)


# A projector asks again and again.
remembered_standings = lru_cache(maxsize=4)(standings_of)


async def standings_in(tables: Tables, season: int, by: Measure) -> Standings:
    rows = await tables.database.run(store.stored_outcomes, season)
    uses, stored = Counter(name for _, name, _ in rows), []
    for table, name, outcomes in rows:
        if outcomes is None:
            live = await tables.table(table)
            await live.judge.finish()
            outcomes = live.outcomes()
        title = f"{name} (table {table})" if name and uses[name] > 1 else title_of(table, name)
        stored.append((title, outcomes))

    def renamed(game: PlayedGame) -> PlayedGame:
        own = (replace(each, name=each.name and tables.roster.called(each.name)) for each in game.outcomes)
        return replace(game, outcomes=tuple(own))

    def standings() -> Standings:
        games = (game for title, text in stored for game in store.outcomes_from_json(title, text))
        return remembered_standings(tuple(map(renamed, games)), by)

    return await asyncio.to_thread(standings)
