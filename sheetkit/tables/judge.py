"""Keeps one table's results up to date in other processes, and remembers them."""

import asyncio
import heapq
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from loky.process_executor import ShutdownExecutorError

from sheetkit.galactic.judge.corrections import DICE_ORDER, ROLL_SHEET
from sheetkit.results.entries import Entry
from sheetkit.results.judge import judge, plan_cases, rank
from sheetkit.scoreboard import Case, JudgeOptions, Result, Scoreboard
from sheetkit.workers import new_executor

Outcome = TypeVar("Outcome")

# No honest task takes nearly this long, and one that hangs must not hold its worker for ever.
TASK_LIMIT_S = 600


class Priority(IntEnum):
    # Somebody has tapped, and looks at the screen.
    NOW = 0
    QUEUED = 1


class CutShortError(Exception):
    """The task killed its worker, as a decoder's crash does, or ran out of time."""


class _Worker:
    """One process, started at its first task. Its death takes no other task with it."""

    def __init__(self) -> None:
        self._executor: Any = None
        self.retired = False

    async def run(self, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        # It may have died while idle, so the task gets a second chance.
        for _ in range(2):
            if self.retired:
                break
            self._executor = self._executor or new_executor(1)
            try:
                async with asyncio.timeout(TASK_LIMIT_S):
                    # Shielded, as loky fails on a cancelled future when it is shut down.
                    running = asyncio.wrap_future(self._executor.submit(work, *arguments))
                    running.add_done_callback(asyncio.Future.exception)
                    outcome: Outcome = await asyncio.shield(running)
                    return outcome
            except (BrokenExecutor, ShutdownExecutorError):
                self.stop()
            except TimeoutError:
                self.stop()
                break
        raise CutShortError

    def stop(self, wait: bool = False) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=wait, kill_workers=True)
            self._executor = None


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._workers = [_Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self._waiting: list[tuple[Priority, int, asyncio.Future[_Worker]]] = []
        self._tickets = count()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def run(self, priority: Priority, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        worker = await self._turn(priority)
        try:
            return await worker.run(work, *arguments)
        finally:
            self._release(worker)

    def stop(self) -> None:
        for worker in self._workers:
            worker.retired = True
            worker.stop(wait=True)

    async def _turn(self, priority: Priority) -> _Worker:
        if self._idle:
            return self._idle.pop()
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._tickets), turn))
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result())
            raise

    def _release(self, worker: _Worker) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(worker)
                return
        self._idle.append(worker)


# Under the table's dice now, and before the last change.
_REMEMBERED = 2


def doubts_set_up(result: Result) -> bool:
    return any(doubt.field in (DICE_ORDER, ROLL_SHEET) for doubt in result.doubts)


class ResultCache:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        # By file, then by set-up. The last of a file is its present one.
        self._results: dict[str, dict[Hashable, Result]] = {}

    def put(self, entries: Iterable[Entry]) -> None:
        """The table's sheets as they are now. An entry that has changed is a new object."""
        old, self._entries = self._entries, {entry.file: entry for entry in entries}
        self._results = {
            file: self._results[file] if old.get(file) is entry else {}
            for file, entry in self._entries.items()
        }

    def due(self, options: JudgeOptions) -> list[Case]:
        """What must be judged next. With nothing, `board` is final."""
        submissions = [entry.submission for entry in self._entries.values()]
        cases = plan_cases(submissions, options)
        return [case for case in cases if not self.recall(case)]

    def board(self) -> Scoreboard:
        """A sheet that has no result yet is left out."""
        return rank(list(filter(None, map(self.present, self._results))))

    def present(self, file: str) -> Result | None:
        return next(reversed(self._results.get(file, {}).values()), None)

    def recall(self, case: Case) -> Result | None:
        if result := self._results.get(case.submission.file, {}).pop(case.set_up, None):
            self._results[case.submission.file][case.set_up] = result
        return result

    def remember(self, case: Case, result: Result) -> None:
        if (entry := self._entries.get(case.submission.file)) and entry.submission is case.submission:
            kept = [*self._results[entry.file].items(), (case.set_up, result)]
            self._results[entry.file] = dict(kept[-_REMEMBERED:])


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
