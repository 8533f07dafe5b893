"""Spreads work over the cores, and keeps its order."""

import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Self, TypeVar

from sheetkit.api.support.options import Progress, within

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# Windows cannot wait on more processes than this.
MAX_JOBS = 60
# Enough to keep every worker busy behind one slow task.
_TASKS_AHEAD_PER_WORKER = 8
# The workers fill the cores already, so their libraries' own threads would only contend.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Workers:
    """Processes, as the referee holds the GIL and PDFium is not thread-safe; none for a single task.

    They are loky's, which do not run the caller's script again, so it needs no `__main__` guard.
    """

    def __init__(
        self, jobs: int | None, tasks: int, progress: Progress, prepare: Callable[[], None] | None = None
    ) -> None:
        if jobs is not None:
            within("--jobs", jobs, MAX_JOBS)
        elif tasks > 1:
            from loky import cpu_count

            jobs = min(cpu_count(), MAX_JOBS)
        self._size = min(jobs or 1, tasks)
        self._progress = progress
        self._prepare = prepare
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self._stop(kill=kind is not None)

    def map(
        self,
        stage: str,
        work: Callable[[Task], Outcome],
        tasks: Sequence[Task],
        if_fatal: Callable[[Task], Outcome],
    ) -> Iterator[Outcome]:
        """`if_fatal` stands in for a task that kills its worker, as a decoder's crash does."""
        outcomes = self._in_pool(work, tasks, if_fatal) if self._size > 1 else map(work, tasks)
        for done, outcome in enumerate(outcomes, 1):
            self._progress(stage, done, len(tasks))
            yield outcome

    def _in_pool(
        self, work: Callable[[Task], Outcome], tasks: Sequence[Task], if_fatal: Callable[[Task], Outcome]
    ) -> Iterator[Outcome]:
        running: deque[Future[Outcome]] = deque()
        for index, task in enumerate(tasks):
            try:
                for ahead in tasks[index + len(running) : index + _TASKS_AHEAD_PER_WORKER * self._size]:
                    running.append(self._submit(work, ahead))
                outcome = running.popleft().result()
            except BrokenExecutor:
                # Any running task may be to blame, so this one gets a second chance, alone.
                running.clear()
                self._stop(kill=True)
                try:
                    outcome = self._submit(work, task).result()
                except BrokenExecutor:
                    self._stop(kill=True)
                    outcome = if_fatal(task)
            yield outcome

    def _submit(self, work: Callable[[Task], Outcome], task: Task) -> Future[Outcome]:
        if self._pool is None:
            from loky import ProcessPoolExecutor

            self._pool = ProcessPoolExecutor(
                self._size, initializer=_start_worker, initargs=(self._prepare,), env=ONE_THREAD
            )
        future: Future[Outcome] = self._pool.submit(work, task)
        return future

    def _stop(self, kill: bool) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=True, kill_workers=kill)
            self._pool = None


def _start_worker(prepare: Callable[[], None] | None) -> None:
    # Ctrl-C reaches every process of the terminal. The main one reports it and ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if prepare:
        prepare()
