"""The tables that are in use. Each change is stored before it shows."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from sheetkit.judging.submissions import JudgeOptions
from sheetkit.paper.pages import RollPage
from sheetkit.tables import store
from sheetkit.tables.background_judge import BackgroundJudge
from sheetkit.tables.database import Database
from sheetkit.tables.pool import Pool
from sheetkit.tables.refusals import (
    ForbiddenError,
    NotFoundError,
)
from sheetkit.tables.store import Change, StoredEntry, TableInfo
from sheetkit.tables.visitors import Visitor

# The current table, and a past one or two that the host looks at.
_KEPT_IN_MEMORY = 3
_NO_TABLE = "There is no such table. The host may have deleted it."


class LiveTable:
    def __init__(
        self, database: Database, pool: Pool, info: TableInfo, sheets: Sequence[StoredEntry]
    ) -> None:
        self.database, self.info, self.judge = database, info, BackgroundJudge(pool)
        self.sheets = {sheet.id: sheet for sheet in sheets}
        self.deleted = False
        self._lock = asyncio.Lock()
        self._tell_judge()

    @property
    def options(self) -> JudgeOptions:
        return JudgeOptions(self.info.rolls, one_game=True, roll_sheet=self.info.roll_sheet)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Around every change, and the look at the table that it rests on."""
        async with self._lock:
            if self.deleted:
                raise NotFoundError(_NO_TABLE)
            yield

    def sheet(self, sheet_id: int) -> StoredEntry:
        if sheet_id not in self.sheets:
            raise NotFoundError("This table has no such sheet. The host may have deleted it.")
        return self.sheets[sheet_id]

    def own_sheet(self, sheet_id: int, visitor: Visitor) -> StoredEntry:
        if not may_change(visitor, sheet := self.sheet(sheet_id)):
            raise ForbiddenError("This sheet came from another device. Ask the host to change it.")
        return sheet

    async def save(self, changes: Sequence[Change] = (), info: TableInfo | None = None) -> list[StoredEntry]:
        info = info or self.info
        await _read_first([change.sheet for change in changes])
        saved = await self.database.run(store.save, info, changes)
        self.info = info
        self.sheets.update({sheet.id: sheet for sheet in saved})
        self._tell_judge()
        return saved

    async def remove(self, sheet_id: int) -> None:
        async with self.changing():
            await self.database.run(store.delete_sheet, self.sheet(sheet_id).id)
            del self.sheets[sheet_id]
            self._tell_judge()

    async def picture(self, sheet_id: int, part: str) -> bytes:
        is_kept = part in self.sheet(sheet_id).pictures
        if not is_kept or (jpeg := await self.database.run(store.picture, sheet_id, part)) is None:
            raise NotFoundError("This sheet has no such picture.")
        return jpeg

    def _tell_judge(self) -> None:
        self.judge.put([sheet.entry for sheet in self.sheets.values()], self.options)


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

    async def start(self, name: str, roll_sheet: RollPage | None) -> LiveTable:
        self.current = await self.database.run(store.add_table, name, roll_sheet)
        table = await self.table(self.current)
        await table.judge.finish()
        return table

    async def change(self, table: LiveTable, values: Mapping[str, Any], reopen: bool) -> None:
        """`values` are by the names of `TableInfo`."""
        async with table.changing():
            await table.save(info=replace(table.info, **values))
            if reopen:
                await self.database.run(store.make_current, table.info.id)
                self.current = table.info.id
        await table.judge.judge_first(())

    def open_to(self, visitor: Visitor, table_id: int) -> int:
        if table_id != self.current and not visitor.is_host:
            raise ForbiddenError("This table is closed. The host has moved on to another.")
        return table_id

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
                raise NotFoundError(_NO_TABLE)
            if table:
                table.deleted = True
                del self._tables[table_id]
            await self.find_current()

    async def _load(self, table_id: int) -> LiveTable:
        async with self._loading:
            if table := self._tables.get(table_id):
                return table
            if (stored := await self.database.run(store.load_table, table_id)) is None:
                raise NotFoundError(_NO_TABLE)
            info, sheets = stored
            await _read_first(sheets)
            table = self._tables[table_id] = LiveTable(self.database, self.pool, info, sheets)
            return table
