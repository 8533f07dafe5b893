"""The workers, which are real processes here."""

import asyncio
import os
import time

import pytest

from sheetkit.workers import CutShortError, Pool, Priority


def test_a_task_that_kills_its_worker_fails_alone_and_a_tap_goes_before_the_queue():
    done = []

    async def note(pool, priority, word):
        done.append(await pool.run(priority, str.upper, word))

    async def main():
        pool = Pool(1)
        try:
            crash = asyncio.wrap_future(pool.submit(Priority.NOW, os._exit, 1))
            await asyncio.gather(note(pool, Priority.QUEUED, "photo"), note(pool, Priority.NOW, "tap"))
            with pytest.raises(CutShortError):
                await crash
        finally:
            pool.stop()

    asyncio.run(main())
    assert done == ["TAP", "PHOTO"]


def test_a_task_that_hangs_is_cut_short():
    pool = Pool(1, limit_s=0.01)
    try:
        assert isinstance(pool.submit(Priority.QUEUED, time.sleep, 600).exception(), CutShortError)
    finally:
        pool.stop()


def test_stopping_cuts_short_what_runs_and_what_waits():
    pool = Pool(1)
    pool.submit(Priority.QUEUED, os.getpid).result()
    tasks = [pool.submit(Priority.QUEUED, time.sleep, 600) for _ in range(3)]
    assert pool.waiting == 2
    pool.stop()
    assert all(isinstance(task.exception(), CutShortError) for task in tasks)
