"""Keeps one table's results up to date in the background, and always has the best so far at hand."""

import asyncio
import logging
from collections.abc import Collection, Iterable

from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.tables.entries import Entry
from sheetkit.tables.pool import CutShortError, Pool, Priority
from sheetkit.tables.result_cache import JudgeTask, ResultCache, run_task

# How long a sender waits for the rest of the table, whose dice may yet change their verdict.
_PATIENCE_S = 0.5
_BACK_OFF_S = 0.05
_NOT_JUDGED = "Checking this sheet failed. Take the photo again."


class BackgroundJudge:
    def __init__(self, pool: Pool) -> None:
        self._pool, self._docket, self._table = pool, ResultCache(), JudgeOptions()
        self._changes = 0
        self._board: Scoreboard | None = None
        self._hearings: dict[tuple[int, object], asyncio.Task[None]] = {}
        self._sitting: asyncio.Task[None] | None = None

    @property
    def checking(self) -> bool:
        """Whether some results are from before the last change."""
        return self._sitting is not None and not self._sitting.done()

    @property
    def board(self) -> Scoreboard:
        if self._board is None:
            self._board = self._docket.so_far()
        return self._board

    def put(self, entries: Iterable[Entry], table: JudgeOptions) -> None:
        self._docket.enter(entries)
        self._table, self._board = table, None
        self._changes += 1
        if not self.checking:
            self._sitting = asyncio.create_task(self._sit())

    async def hear_first(self, files: Collection[str]) -> None:
        """Returns when these sheets have a result. They go before the photos that wait."""
        due = self._docket.attempt(self._table)
        if isinstance(due, list):
            await self._hear([trial for trial in due if trial.case.submission.file in files], Priority.NOW)
        if self._sitting and not self._pool.waiting:
            await asyncio.wait([self._sitting], timeout=_PATIENCE_S)

    async def finish(self) -> None:
        while self._sitting and not self._sitting.done():
            await asyncio.shield(self._sitting)

    async def _sit(self) -> None:
        while True:
            # Each photo that waits may change the table's dice, so a rush ends in one round of hearings.
            while self._pool.waiting:
                await asyncio.sleep(_BACK_OFF_S)
            changes, due = self._changes, self._docket.attempt(self._table)
            if isinstance(due, Scoreboard):
                self._board = due
                return
            await asyncio.gather(*(self._work_off(due, changes) for _ in range(self._pool.size)))

    async def _work_off(self, due: list[JudgeTask], changes: int) -> None:
        while due and changes == self._changes and not self._pool.waiting:
            await self._hear([due.pop()], Priority.QUEUED)

    async def _hear(self, trials: Iterable[JudgeTask], priority: Priority) -> None:
        hearings = []
        for trial in trials:
            entry = self._docket.entry_of(trial)
            if self._docket.has_result(trial):
                continue
            if (key := (id(entry), trial.key)) not in self._hearings:
                self._hearings[key] = asyncio.create_task(self._hold(entry, trial, priority))
            hearings.append(self._hearings[key])
        if hearings:
            await asyncio.wait(hearings)

    async def _hold(self, entry: Entry, trial: JudgeTask, priority: Priority) -> None:
        try:
            result = await self._pool.run(priority, run_task, trial)
        except Exception as error:  # One odd sheet must not keep the others from their ranking.
            if not isinstance(error, CutShortError):
                logging.getLogger("uvicorn.error").exception("Checking a sheet failed.")
            result = Result(entry.file, error=_NOT_JUDGED)
        del self._hearings[id(entry), trial.key]
        self._docket.note(entry, trial, result)
        self._board = None
