"""Runs the heavy work of the Print and Design screens."""

from collections.abc import Callable

from fastapi import Request

from sheetkit.tables.pool import CutShortError, Outcome, Pool, Priority
from sheetkit.web.refusals import Kind, Refusal

# For printing and designing, which only the host and the odd guest ask for.
_MOST_WAITING_JOBS = 16


async def run_work(request: Request, work: Callable[..., Outcome], *arguments: object) -> Outcome:
    """For printing and designing, which have workers of their own, so that they never hold up a score."""
    pool: Pool = request.app.state.work_pool
    if pool.waiting >= _MOST_WAITING_JOBS:
        raise Refusal(Kind.BUSY, "sheetkit is busy. Try again in a moment.")
    try:
        return await pool.run(Priority.QUEUED, work, *arguments)
    except CutShortError:
        raise Refusal(Kind.INVALID, "This ran out of time or memory. Ask for less at a time.") from None
