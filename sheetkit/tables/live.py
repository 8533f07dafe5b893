"""The tables that are in use. Each change is stored before it shows."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from sheetkit.judging.submissions import JudgeOptions
from sheetkit.tables import store
from sheetkit.tables.background_judge import BackgroundJudge
from sheetkit.tables.database import Database
from sheetkit.tables.pool import Pool
from sheetkit.tables.store import Change, StoredEntry, TableInfo
from sheetkit.web.access import Visitor
from sheetkit.web.refusals import Kind, Refusal

# The current table, and a past one or two that the host looks at.
_KEPT_IN_MEMORY = 3
_NO_TABLE = "There is no such table. The host may have deleted it."


class LiveTable:
    def __init__(
        self, database: Database, pool: Pool, heading: TableInfo, sheets: Sequence[StoredEntry]
    ) -> None:
        self.database, self.heading, self.bench = database, heading, BackgroundJudge(pool)
        self.sheets = {sheet.id: sheet for sheet in sheets}
        self.deleted = False
        self._lock = asyncio.Lock()
        self._tell_bench()

    @property
    def set_up(self) -> JudgeOptions:
        return JudgeOptions(self.heading.rolls, one_game=True, roll_sheet=self.heading.roll_sheet)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Around every change, and the look at the table that it rests on."""
        async with self._lock:
            if self.deleted:
                raise Refusal(Kind.NOT_FOUND, _NO_TABLE)
            yield

    def sheet(self, sheet_id: int) -> StoredEntry:
        if sheet_id not in self.sheets:
            raise Refusal(Kind.NOT_FOUND, "This table has no such sheet. The host may have deleted it.")
        return self.sheets[sheet_id]

    def own_sheet(self, sheet_id: int, visitor: Visitor) -> StoredEntry:
        if not may_change(visitor, sheet := self.sheet(sheet_id)):
            raise Refusal(Kind.FORBIDDEN, "This sheet came from another device. Ask the host to change it.")
        return sheet

    async def save(
        self, changes: Sequence[Change] = (), heading: TableInfo | None = None
    ) -> list[StoredEntry]:
        heading = heading or self.heading
        await _read_first([change.sheet for change in changes])
        saved = await self.database.run(store.save, heading, changes)
        self.heading = heading
        self.sheets.update({sheet.id: sheet for sheet in saved})
        self._tell_bench()
        return saved

    async def remove(self, sheet_id: int) -> None:
        await self.database.run(store.delete_sheet, self.sheet(sheet_id).id)
        del self.sheets[sheet_id]
        self._tell_bench()

    def _tell_bench(self) -> None:
        self.bench.put([sheet.entry for sheet in self.sheets.values()], self.set_up)


async def _read_first(sheets: Sequence[StoredEntry]) -> None:
    """A first reading takes milliseconds, which a stack of sheets must not spend on the event loop."""
    await asyncio.to_thread(lambda: [sheet.entry.submission for sheet in sheets])


def may_change(visitor: Visitor, sheet: StoredEntry) -> bool:
    return visitor.is_host or sheet.owner == visitor.device


class Tables:
    def __init__(self, database: Database, pool: Pool) -> None:
        self.database, self.pool = database, pool
        # Known once `find_current` has run.
        self.current = 0
        # Weak, so that a table which a request still uses is never loaded a second time.
        self._tables: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._recent: deque[LiveTable] = deque(maxlen=_KEPT_IN_MEMORY)
        self._loading = asyncio.Lock()

    async def find_current(self) -> None:
        self.current = await self.database.run(store.current_table)

    async def table(self, table_id: int) -> LiveTable:
        table = self._tables.get(table_id) or await self._load(table_id)
        if table in self._recent:
            self._recent.remove(table)
        self._recent.append(table)
        return table

    async def delete(self, table_id: int) -> None:
        """Without loading it, so that a damaged table can go too."""
        async with self._loading, AsyncExitStack() as stack:
            if table := self._tables.get(table_id):
                await stack.enter_async_context(table.changing())
            if not await self.database.run(store.delete_table, table_id):
                raise Refusal(Kind.NOT_FOUND, _NO_TABLE)
            if table:
                table.deleted = True
                del self._tables[table_id]
            await self.find_current()

    async def _load(self, table_id: int) -> LiveTable:
        async with self._loading:
            if table := self._tables.get(table_id):
                return table
            if (stored := await self.database.run(store.load_table, table_id)) is None:
                raise Refusal(Kind.NOT_FOUND, _NO_TABLE)
            heading, sheets = stored
            await _read_first(sheets)
            table = self._tables[table_id] = LiveTable(self.database, self.pool, heading, sheets)
            return table
