"""Runs heavy work in other processes, a few at a time, so that the pages stay responsive."""

import asyncio
import heapq
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from enum import IntEnum
from itertools import count
from typing import Any, TypeVar

from loky.process_executor import ShutdownExecutorError

from sheetkit.processes import new_executor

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
