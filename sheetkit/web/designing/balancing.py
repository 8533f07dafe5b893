"""Runs `balance` for the Design screen: one run at a time, which is asked for its progress."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from loky import cpu_count
from pydantic import Field

from sheetkit.api import design
from sheetkit.api.galactic.balance import DEFAULT_GAMES, balance, mine_of
from sheetkit.errors import SheetkitError
from sheetkit.files.values import Layout
from sheetkit.reports.galactic.balance_page import balance_html
from sheetkit.web.access import require_host
from sheetkit.web.art import gives
from sheetkit.web.designing.routes import LayoutText
from sheetkit.web.phrases import SCREEN
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.work import run_work

# Fewer would be played in the server's own process, and say little.
MIN_GAMES = 30
MAX_GAMES = 1000
# One job would play in the server's own process, and more than four would starve the scans.
_JOBS = range(2, 5)
# The report carries its own style and pictures, runs nothing, and is shown in a frame.
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


class Balancing(LayoutText):
    games: int = Field(DEFAULT_GAMES, ge=MIN_GAMES, le=MAX_GAMES)


@dataclass(frozen=True)
class RunState:
    id: str
    done: int
    total: int
    finished: bool = False
    error: str | None = None


class _StoppedError(Exception):
    pass


@dataclass
class _Run:
    state: RunState
    report: str = ""
    stopped: bool = False

    def play(self, layout: Layout, games: int) -> None:
        jobs = min(max(cpu_count(), _JOBS[0]), _JOBS[-1])
        try:
            self._progress("", 0, games)
            self.report = balance_html(balance(layout, games=games, jobs=jobs, progress=self._progress))
            self.state = replace(self.state, finished=True)
        except _StoppedError:
            pass
        except SheetkitError as error:
            self.state = replace(self.state, error=SCREEN.say(error.message))
        except Exception:
            logging.getLogger(__name__).exception("balance failed")
            self.state = replace(self.state, error="balance failed. sheetkit's terminal shows why.")

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self.stopped:
            raise _StoppedError
        self.state = replace(self.state, done=done, total=total)


@dataclass
class _Runner:
    # It only waits for the processes that play. Being the only one, it ends a run before it starts the next.
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    run: _Run | None = None

    def stop(self) -> None:
        if self.run:
            self.run.stopped = True
        self.run = None


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    runner = app.state.balancing = _Runner()
    try:
        yield
    finally:
        runner.stop()
        await asyncio.to_thread(runner.thread.shutdown, cancel_futures=True)


router = APIRouter(
    prefix="/design/balances", tags=["design"], dependencies=[Depends(require_host)], lifespan=_lifespan
)


async def _run_named(run: str, request: Request) -> _Run:
    runner: _Runner = request.app.state.balancing
    if runner.run is None or runner.run.state.id != run:
        raise Refusal(Kind.NOT_FOUND, "This run was stopped, or a later one took its place. Run it again.")
    return runner.run


Named = Annotated[_Run, Depends(_run_named)]


@router.post("", status_code=202)
async def start_balance(body: Balancing, request: Request) -> RunState:
    """Starts `sheetkit layout balance`, in the place of any earlier run."""
    layout = await run_work(request, design.layout_from_text, body.text)
    mine_of(layout)
    runner: _Runner = request.app.state.balancing
    runner.stop()
    run = runner.run = _Run(RunState(secrets.token_hex(8), 0, body.games))
    runner.thread.submit(run.play, layout, body.games)
    return run.state


@router.get("/{run}")
async def balance_progress(named: Named) -> RunState:
    """How far it has come."""
    return named.state


@router.delete("/{run}", status_code=204, dependencies=[Depends(_run_named)])
async def stop_balance(request: Request) -> None:
    """Stops it, and forgets it."""
    request.app.state.balancing.stop()


@router.get("/{run}/report", response_class=Response, responses=gives("text/html"))
async def balance_report(named: Named) -> HTMLResponse:
    """The report of a run that has finished."""
    if not named.state.finished:
        raise Refusal(Kind.CONFLICT, named.state.error or "The games are still being played. Wait for them.")
    return HTMLResponse(named.report, headers={"Content-Security-Policy": _REPORT_POLICY})
