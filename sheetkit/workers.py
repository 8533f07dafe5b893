"""Worker processes, as the referee holds the GIL and PDFium is not thread-safe."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from enum import IntEnum
from itertools import count, islice
from queue import PriorityQueue
from typing import Any, NoReturn, Self, TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Option
from sheetkit.options import Progress, within

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# A bound on what a slip in `jobs` can start.
MAX_JOBS = 60
# Enough to keep every worker busy behind one slow task.
_TASKS_AHEAD_PER_WORKER = 8
# The workers fill the cores already, so their libraries' own threads would only contend.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
_ORPHAN_CHECK_S = 0.5
# Not the nicest, or a busy computer would never finish.
_NICE = 10


class Priority(IntEnum):
    # Somebody has tapped, and looks at the screen.
    NOW = 0
    QUEUED = 1


class CutShortError(Exception):
    """The task killed its worker, as a decoder's crash does, or ran out of time."""


class Pool:
    """Each worker has an executor of its own, so that its death takes no other task with it."""

    def __init__(self, size: int, limit_s: float | None = None) -> None:
        self.size, self._limit_s = size, limit_s
        # A thread for each worker, which hands it a task and waits.
        self._threads = ThreadPoolExecutor(size)
        self._queue: PriorityQueue[tuple[Any, ...]] = PriorityQueue()
        self._tickets, self._unfinished = count(), set[Future[Any]]()
        # A worker is started at its first task, and the one that was used last is used again.
        self._executors: dict[int, Any] = {}
        self._idle = list(range(size))
        self._lock, self._stopped = threading.Lock(), False

    @property
    def waiting(self) -> int:
        return max(0, len(self._unfinished) - self.size)

    def submit(self, priority: Priority, work: Callable[..., Outcome], *arguments: object) -> Future[Outcome]:
        if self._stopped:
            raise CutShortError
        future: Future[Outcome] = Future()
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        self._queue.put((priority, next(self._tickets), future, work, arguments))
        self._threads.submit(self._run_next)
        return future

    async def run(self, priority: Priority, work: Callable[..., Outcome], *arguments: object) -> Outcome:
        # Only the server needs it, and it is slow to load.
        import asyncio

        return await asyncio.wrap_future(self.submit(priority, work, *arguments))

    def stop(self) -> None:
        """What is not done by now is cut short."""
        with self._lock:
            self._stopped = True
        for worker in range(self.size):
            self._kill(worker)
        self._threads.shutdown()

    def _run_next(self) -> None:
        *_, future, work, arguments = self._queue.get()
        if future.set_running_or_notify_cancel():
            try:
                worker = self._idle.pop()
                try:
                    outcome = self._run_in(worker, work, arguments)
                finally:
                    self._idle.append(worker)
                future.set_result(outcome)
            except BaseException as error:  # It is raised for whoever asked.
                future.set_exception(error)

    def _run_in(self, worker: int, work: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        # Its workers do not run the caller's script again, so that needs no `__main__` guard.
        from loky.process_executor import ProcessPoolExecutor, ShutdownExecutorError

        # The worker may have died while idle, so the task gets a second chance.
        for _ in range(2):
            try:
                with self._lock:
                    if self._stopped:
                        break
                    if worker not in self._executors:
                        self._executors[worker] = ProcessPoolExecutor(
                            1, initializer=_start, initargs=(os.getpid(),), env=_ONE_THREAD
                        )
                    running = self._executors[worker].submit(work, *arguments)
                return running.result(self._limit_s)
            except (BrokenExecutor, ShutdownExecutorError):
                self._kill(worker)
            except TimeoutError:
                self._kill(worker)
                break
        raise CutShortError

    def _kill(self, worker: int) -> None:
        if executor := self._executors.pop(worker, None):
            executor.shutdown(kill_workers=True)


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


class Workers:
    """A command's pool, which reports its progress. A single task runs in the calling process."""

    def __init__(self, jobs: int | None, tasks: int, progress: Progress) -> None:
        if jobs is not None:
            within("jobs", jobs, MAX_JOBS)
        elif tasks > 1:
            from loky import cpu_count

            jobs = min(cpu_count(), MAX_JOBS)
        self._pool, self._progress = Pool(max(1, min(jobs or 1, tasks))), progress

    def __enter__(self) -> Self:
        self._others = set(threading.enumerate())
        return self

    def __exit__(self, *details: object) -> None:
        self._pool.stop()
        # loky's queue frees its semaphores in a thread, and warns if the program ends before that does.
        for thread in set(threading.enumerate()) - self._others:
            if thread.name == "QueueFeederThread":
                thread.join(1)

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
        outcomes = self._in_pool(work, iter(tasks), if_fatal) if self._pool.size > 1 else map(work, tasks)
        for done, outcome in enumerate(outcomes, 1):
            self._progress(stage, done, count)
            yield outcome

    def _in_pool(
        self, work: Callable[[Task], Outcome], tasks: Iterator[Task], if_fatal: Callable[[Task], Outcome]
    ) -> Iterator[Outcome]:
        started = ((task, self._pool.submit(Priority.QUEUED, work, task)) for task in tasks)
        running = deque(islice(started, _TASKS_AHEAD_PER_WORKER * self._pool.size))
        while running:
            task, future = running.popleft()
            if isinstance(future.exception(), CutShortError):
                # Memory may have run out, so it is tried once more, alone.
                wait([other for _, other in running])
                future = self._pool.submit(Priority.QUEUED, work, task)
            yield if_fatal(task) if isinstance(future.exception(), CutShortError) else future.result()
            running.extend(islice(started, 1))


def games_lost(task: object) -> NoReturn:
    cause = "the games were cut short, perhaps for lack of memory. Try again with "
    raise SheetkitError(cause, Option("jobs"), " 1.")


def in_games(progress: Progress, games_a_task: int, games: int, played: int = 0) -> Progress:
    return lambda stage, done, _: progress(stage, min(games, played + done * games_a_task), games)
