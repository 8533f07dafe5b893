"""Worker processes, as the referee holds the GIL and PDFium is not thread-safe."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Future
from itertools import islice
from typing import Any, NoReturn, Self, TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Option
from sheetkit.options import Progress, within

# The workers fill the cores already, so their libraries' own threads would only contend.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
_ORPHAN_CHECK_S = 0.5
# Not the nicest, or a busy computer would never finish.
_NICE = 10


def new_executor(size: int) -> Any:
    """loky's, whose workers do not run the caller's script again, so it needs no `__main__` guard."""
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(size, initializer=_start, initargs=(os.getpid(),), env=_ONE_THREAD)


def in_the_background(task: Callable[[], Any]) -> Any:
    """In a worker, which from then on gives way to all other processes."""
    import psutil

    if multiprocessing.parent_process():
        psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", _NICE))
    return task()


def _start(parent: int) -> None:
    # Ctrl-C reaches every process of the terminal. The main one answers it and ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A process that is killed outright cannot end its workers."""
    import psutil

    try:
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_ORPHAN_CHECK_S)
    finally:
        os._exit(1)


Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# Windows cannot wait on more processes than this.
MAX_JOBS = 60
# Enough to keep every worker busy behind one slow task.
_TASKS_AHEAD_PER_WORKER = 8


class Workers:
    """A single task runs in the calling process."""

    def __init__(self, jobs: int | None, tasks: int, progress: Progress) -> None:
        if jobs is not None:
            within("jobs", jobs, MAX_JOBS)
        elif tasks > 1:
            from loky import cpu_count

            jobs = min(cpu_count(), MAX_JOBS)
        self._size = min(jobs or 1, tasks)
        self._progress = progress
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self._stop(kill=kind is not None)

    def map(
        self,
        stage: str,
        work: Callable[[Task], Outcome],
        tasks: Iterable[Task],
        if_fatal: Callable[[Task], Outcome],
        count: int = 0,
    ) -> Iterator[Outcome]:
        """`if_fatal` stands in for a task that kills its worker, as a decoder's crash does.

        Tasks that are large are made one by one, and their `count` is then given.
        """
        count = len(tasks) if isinstance(tasks, Sized) else count
        outcomes = self._in_pool(work, iter(tasks), if_fatal) if self._size > 1 else map(work, tasks)
        for done, outcome in enumerate(outcomes, 1):
            self._progress(stage, done, count)
            yield outcome

    def _in_pool(
        self, work: Callable[[Task], Outcome], tasks: Iterator[Task], if_fatal: Callable[[Task], Outcome]
    ) -> Iterator[Outcome]:
        taken: list[Task] = []
        running: deque[Future[Outcome]] = deque()
        while taken := [*taken[1:], *islice(tasks, _TASKS_AHEAD_PER_WORKER * self._size - len(taken[1:]))]:
            try:
                running += [self._submit(work, task) for task in taken[len(running) :]]
                outcome = running.popleft().result()
            except BrokenExecutor:
                # Any running task may be to blame, so this one gets a second chance, alone.
                running.clear()
                self._stop(kill=True)
                try:
                    outcome = self._submit(work, taken[0]).result()
                except BrokenExecutor:
                    self._stop(kill=True)
                    outcome = if_fatal(taken[0])
            yield outcome

    def _submit(self, work: Callable[[Task], Outcome], task: Task) -> Future[Outcome]:
        self._pool = self._pool or new_executor(self._size)
        future: Future[Outcome] = self._pool.submit(work, task)
        return future

    def _stop(self, kill: bool) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=True, kill_workers=kill)
            self._pool = None


def games_lost(task: object) -> NoReturn:
    cause = "the games were cut short, perhaps for lack of memory. Try again with "
    raise SheetkitError(cause, Option("jobs"), " 1.")


def in_games(progress: Progress, games_a_task: int, games: int, played: int = 0) -> Progress:
    return lambda stage, done, _: progress(stage, min(games, played + done * games_a_task), games)
