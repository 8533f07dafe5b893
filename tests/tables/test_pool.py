"""The workers, which are real processes here."""

import asyncio
import os

import pytest

from sheetkit.tables.judge import CutShortError, Pool, Priority


def test_a_task_that_kills_its_worker_fails_alone_and_a_tap_goes_before_the_queue():
    done = []

    async def note(pool, priority, word):
        done.append(await pool.run(priority, str.upper, word))

    async def main():
        pool = Pool(1)
        try:
            crash = asyncio.create_task(pool.run(Priority.QUEUED, os._exit, 1))
            await asyncio.gather(note(pool, Priority.QUEUED, "photo"), note(pool, Priority.NOW, "tap"))
            with pytest.raises(CutShortError):
                await crash
        finally:
            pool.stop()

    asyncio.run(main())
    assert done == ["TAP", "PHOTO"]
