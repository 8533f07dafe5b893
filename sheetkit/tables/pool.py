"""Runs heavy work in other processes, a few at a time, so that the pages stay responsive."""

import asyncio
import heapq
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from enum import IntEnum
from itertools import count
from typing import Any, TypeVar

import psutil
from fastapi import Request
from loky import ProcessPoolExecutor
from loky.process_executor import ShutdownExecutorError

from sheetkit.api.support.workers import ONE_THREAD
from sheetkit.web.refusals import Kind, Refusal

Outcome = TypeVar("Outcome")

# No honest task takes nearly this long, and one that hangs must not hold its worker for ever.
TASK_LIMIT_S = 600
_ORPHAN_CHECK_S = 1
# For printing and designing, which only the host and the odd guest ask for.
_MOST_WAITING_JOBS = 16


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
            if self._executor is None:
                self._executor = ProcessPoolExecutor(
                    1, initializer=_start_worker, initargs=(os.getpid(),), env=ONE_THREAD
                )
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


async def run_work(request: Request, work: Callable[..., Outcome], *arguments: object) -> Outcome:
    """For printing and designing, which have workers of their own, so that they never hold up a score."""
    pool: Pool = request.app.state.studio_pool
    if pool.waiting >= _MOST_WAITING_JOBS:
        raise Refusal(Kind.BUSY, "sheetkit is busy. Try again in a moment.")
    try:
        return await pool.run(Priority.QUEUED, work, *arguments)
    except CutShortError:
        raise Refusal(Kind.INVALID, "This ran out of time or memory. Ask for less at a time.") from None


def _start_worker(server: int) -> None:
    # Ctrl-C reaches every process of the terminal. The server answers it, and ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(server,), daemon=True).start()


def _end_with(server: int) -> None:
    """A server that is killed outright cannot end its workers."""
    try:
        process = psutil.Process(server)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_ORPHAN_CHECK_S)
    finally:
        os._exit(1)
