"""Keeps one table's results up to date in the background, and always has the best so far at hand."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sheetkit.judging.judge import judge
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions
from sheetkit.tables.entries import Entry
from sheetkit.tables.pool import CutShortError, Pool, Priority
from sheetkit.tables.result_cache import ResultCache

# How long a sender waits for the rest of the table, whose dice may yet change their verdict.
_PATIENCE_S = 0.5
_BACK_OFF_S = 0.05
_NOT_JUDGED = "Checking this sheet failed. Take the photo again."


class BackgroundJudge:
    def __init__(self, pool: Pool, when_done: Callable[[], Awaitable[None]]) -> None:
        self._when_done = when_done
        self._pool, self._cache, self._options = pool, ResultCache(), JudgeOptions()
        self._changes = 0
        self._unread: Sequence[Result] = ()
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._loop: asyncio.Task[None] | None = None

    @property
    def checking(self) -> bool:
        """Whether some results are from before the last change."""
        return self._loop is not None and not self._loop.done()

    @cached_property
    def board(self) -> Scoreboard:
        board = self._cache.board()
        return replace(board, results=(*board.results, *self._unread))

    def total_of(self, file: str) -> int | None:
        result = self._cache.present(file)
        return result.total if result else None

    def put(self, entries: Iterable[Entry], options: JudgeOptions, unread: Sequence[Result] = ()) -> None:
        self._cache.put(entries)
        self._options, self._unread = options, unread
        self._changes += 1
        self._rank_anew()
        if not self.checking:
            self._loop = asyncio.create_task(self._judge_all())

    async def judge_first(self, files: Collection[str]) -> None:
        """Returns when these sheets have a result. They go before the photos that wait."""
        due = self._cache.due(self._options)
        await asyncio.gather(
            *[self._judge(case, Priority.NOW) for case in due if case.submission.file in files]
        )
        if self._loop and not self._pool.waiting:
            await asyncio.wait([self._loop], timeout=_PATIENCE_S)

    async def finish(self) -> Scoreboard:
        while self._loop and not self._loop.done():
            await asyncio.shield(self._loop)
        return self.board

    def _rank_anew(self) -> None:
        vars(self).pop("board", None)

    async def _judge_all(self) -> None:
        while True:
            # Each photo that waits may change the table's dice, so a rush ends in one round of judging.
            while self._pool.waiting:
                await asyncio.sleep(_BACK_OFF_S)
            changes, due = self._changes, self._cache.due(self._options)
            self._rank_anew()
            if not due:
                await self._when_done()
                if changes == self._changes:
                    return
            await asyncio.gather(*(self._work_off(due, changes) for _ in range(self._pool.size)))

    async def _work_off(self, due: list[Case], changes: int) -> None:
        while due and changes == self._changes and not self._pool.waiting:
            await self._judge(due.pop(), Priority.QUEUED)

    async def _judge(self, case: Case, priority: Priority) -> None:
        if not self._cache.recall(case):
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
        self._cache.remember(case, result)
        self._rank_anew()
