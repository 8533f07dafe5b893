"""Keeps one table's results up to date in other processes, and remembers them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sheetkit.galactic.judge.corrections import DICE_ORDER, ROLL_SHEET
from sheetkit.results.entries import Entry
from sheetkit.results.judge import judge, plan_cases, rank
from sheetkit.scoreboard import Case, JudgeOptions, Result, Scoreboard
from sheetkit.workers import CutShortError, Pool, Priority

# Under the table's dice now, and before the last change.
_REMEMBERED = 2
# How long a sender waits for the rest of the table, whose dice may yet change their verdict.
_PATIENCE_S = 0.5
_BACK_OFF_S = 0.05
_NOT_JUDGED = "Checking this sheet failed. Take the photo again."


def doubts_set_up(result: Result) -> bool:
    return any(doubt.field in (DICE_ORDER, ROLL_SHEET) for doubt in result.doubts)


class BackgroundJudge:
    def __init__(self, pool: Pool, when_done: Callable[[], Awaitable[None]]) -> None:
        self._pool, self._when_done, self._options = pool, when_done, JudgeOptions()
        self._entries: dict[str, Entry] = {}
        # By file, then by set-up. The last of a file is its present one.
        self._results: dict[str, dict[Hashable, Result]] = {}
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
        """A sheet that has no result yet is left out."""
        board = rank(list(filter(None, map(self._present, self._results))))
        return replace(board, results=(*board.results, *self._unread))

    def total_of(self, file: str) -> int | None:
        result = self._present(file)
        return result.total if result else None

    def put(self, entries: Iterable[Entry], options: JudgeOptions, unread: Sequence[Result] = ()) -> None:
        """The table's sheets as they are now. An entry that has changed is a new object."""
        old, self._entries = self._entries, {entry.file: entry for entry in entries}
        self._results = {
            file: self._results[file] if old.get(file) is entry else {}
            for file, entry in self._entries.items()
        }
        self._options, self._unread = options, unread
        self._changes += 1
        self._rank_anew()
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

    def _rank_anew(self) -> None:
        vars(self).pop("board", None)

    async def _judge_all(self) -> None:
        while True:
            # Each photo that waits may change the table's dice, so a rush ends in one round of judging.
            while self._pool.waiting:
                await asyncio.sleep(_BACK_OFF_S)
            changes, due = self._changes, self._due()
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
        self._rank_anew()
