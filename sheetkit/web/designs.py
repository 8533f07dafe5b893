"""The Design screen's routes. A layout always comes as text, and may extend only the built-ins."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse
from loky import cpu_count
from pydantic import BaseModel, Field

from sheetkit.api import layouts
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.kits import preview_png
from sheetkit.api.layouts import check_text
from sheetkit.documents import problems
from sheetkit.documents.layouts import Layout, places_in
from sheetkit.documents.output import atomic_write
from sheetkit.documents.problems import FileRemark, Mistake
from sheetkit.documents.text import Uploads
from sheetkit.documents.yaml import MAX_NAME_LENGTH, Text, name_of, number_of
from sheetkit.drawing.orders import PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.galactic.balance.report import DEFAULT_GAMES, balance, balance_html, mine_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.rules.mines import Element, Rock, outer_edge
from sheetkit.galactic.rules.sheets import MAX_BOULDERS, MAX_TRACK_CIRCLES, Factor
from sheetkit.games import GAMES
from sheetkit.gempacked import GAME as GEMPACKED
from sheetkit.web import sketches
from sheetkit.web.facts import Rules, gives, rules_of
from sheetkit.web.prints import Seed
from sheetkit.web.refusals import SCREEN, Kind, Refusal, run_work
from sheetkit.web.sketches import Sketch, Source, sketch_of
from sheetkit.web.tables.dependencies import HOST_ONLY, takes_file

FILE = "layout.yaml"
_BROKEN = "Fix the YAML, and the mine can be painted."
_NO_MINE = {GEMPACKED: "A GemPacked box has no mine to paint. Change its cards in the YAML."}


@dataclass(frozen=True)
class Message:
    message: str
    # None where no line of this text is at fault.
    line: int | None
    cells: list[str]


@dataclass(frozen=True)
class Checked:
    errors: list[Message]
    warnings: list[Message]
    notes: list[Message]
    # Each None if errors hide it.
    name: str | None
    game: str | None
    seed: str | None
    # The cells on an open side.
    open: list[str]
    # How many are dealt, besides those drawn.
    boulders: int | None
    sketch: Sketch | None
    # Why there is no sketch.
    unpaintable: str | None
    rules: Rules | None


def check(text: str, uploads: Uploads | None = None) -> Checked:
    """All that the Design screen shows of a layout's text. It runs in a worker."""
    found = check_text(text, FILE, uploads)
    design = found.layout.source if found.layout and isinstance(found.layout.source, Design) else None
    name, game, sketch, unpaintable = found.layout.name if found.layout else None, None, None, _BROKEN
    boulders = design.dealt_boulders if design else None
    with suppress(SheetkitError, Mistake):
        source = Source.of(text)
        if isinstance(typed := source.get("game"), Text):
            game = problems.match(typed.text, GAMES)
        try:
            unpaintable = _NO_MINE.get(game or "", "")
            sketch = None if unpaintable else sketch_of(source, found.layout)
        except SheetkitError as error:
            unpaintable = str(error)
        if not name and (title := source.get("name")):
            name = name_of(title) or None
        if boulders is None and (count := source.get("boulders")):
            boulders = number_of(count, "boulders", range(MAX_BOULDERS + 1))
    return Checked(
        _messages(found.errors),
        _messages(found.warnings),
        _messages(found.notes),
        name,
        game,
        found.layout.seed if found.layout else None,
        _open_cells(design) if design else [],
        boulders,
        sketch,
        None if sketch else unpaintable,
        rules_of(name or "", design) if design else None,
    )


def _messages(remarks: tuple[FileRemark, ...]) -> list[Message]:
    return [
        Message(remark.message, remark.line if remark.file == FILE else None, list(map(str, remark.cells)))
        for remark in remarks
    ]


def _open_cells(design: Design) -> list[str]:
    cells = {cell: ground or Rock.EMPTY for cell, ground in design.cells.items()}
    return list(map(str, sorted(outer_edge(cells) if design.open is None else design.open)))


router = APIRouter(prefix="/design", tags=["design"], dependencies=HOST_ONLY)

_PNG = "image/png"
# Sharp when it is enlarged on a laptop.
_PREVIEW_PX = 1500
# The longest sheet's code, with room for spaces.
_LONGEST_ORIGIN = 2000


GameId = StrEnum("GameId", {game: game for game in GAMES})  # type: ignore[misc]
GameId.__doc__ = "As files and JSON spell it. Each layer has a table that gives its part of each game."
Key = Annotated[str, Field(pattern="^[a-z0-9_]{1,30}$")]


class LayoutText(BaseModel):
    text: str = Field(description="A layout's YAML.", examples=["game: galactic\nname: Pebble\n"])


class Draft(LayoutText):
    files: dict[str, str] | None = Field(
        None, description="For each file that the text names, its upload. By default, that of the same name."
    )


class Upload(BaseModel):
    upload: str


class Origin(BaseModel):
    origin: str = Field("galactic", max_length=_LONGEST_ORIGIN, description="A built-in, or a sheet's code.")


class Renaming(LayoutText):
    name: str = Field(max_length=MAX_NAME_LENGTH)


class Boulders(LayoutText):
    count: int = Field(ge=0, le=MAX_BOULDERS)


class LineChange(BaseModel):
    points: list[int] = Field(max_length=MAX_TRACK_CIRCLES)
    times: Factor | Element | None = None


class RuleChanges(LayoutText):
    """What is left out stays as it is. What the rules do not allow is written, and `check` then says why."""

    rounds: int | None = None
    scoring: dict[Key, LineChange] = {}
    names: dict[Key, list[str]] = Field({}, description="For one and for several. Empty: the standard name.")


class OwnArt(Draft):
    place: list[Key] = Field(min_length=1, max_length=2, examples=[["icons", "gold"]])
    name: str = Field(max_length=255)
    upload: str | None = Field(None, description="By default, that of the same name.")


class Viewing(Draft):
    seed: Seed = "preview"
    part: Literal["dig", "roll", "aid", "rules", "cards", "tokens"] | None = None


@router.post("/starter")
async def start_layout(body: Origin, request: Request) -> LayoutText:
    """What `sheetkit layout new` writes."""
    return LayoutText(text=await run_work(request, layouts.starter, COMMAND_LINE, body.origin))


@router.post("/decode", openapi_extra=takes_file())
async def decode_layout(
    request: Request, response: Response, name: Annotated[str, Query(max_length=255)] = FILE
) -> LayoutText:
    """A file's text, from any encoding that the command line reads. `name` is only for messages."""
    text, notes = await run_work(request, layouts.text_of_file, await request.body(), name)
    if notes:
        response.headers["Sheetkit-Note"] = notes[0].message
    return LayoutText(text=text)


@router.put("/uploads", status_code=204, openapi_extra=takes_file())
async def upload_file(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> None:
    """A picture, a .po file or a font, for a layout or a print to name. It replaces one of that name."""
    await asyncio.to_thread(_keep, request.app.state.uploads, name, await request.body())
    request.app.state.kits.clear()


@router.post("/uploads", openapi_extra=takes_file())
async def add_upload(request: Request) -> Upload:
    """A file for a design's `files`. It is named after its content, so it replaces nothing."""
    content = await request.body()
    name = hashlib.sha256(content).hexdigest()
    await asyncio.to_thread(_keep, request.app.state.uploads, name, content)
    return Upload(upload=name)


def _keep(uploads: Uploads, name: str, content: bytes) -> None:
    with atomic_write(uploads.place_for(name)) as file:
        file.write(content)


@router.post("/files")
async def list_files(body: Draft, request: Request) -> dict[str, str | None]:
    """The files that the text names, each with its upload, or null."""
    return await run_work(request, sketches.uploads_of, body.text, body.files)


@router.get("/art")
def list_art_places() -> dict[GameId, list[str]]:
    """For each game, where under `art` a picture can go."""
    return {GameId(game): places_in(each.layouts.art_groups) for game, each in GAMES.items()}


@router.post("/art", response_model_exclude_none=True)
async def set_art(body: OwnArt, request: Request) -> Draft:
    """The same text, with an uploaded picture under `art`."""
    picture = (body.place, body.name, body.upload or body.name)
    text, files = await run_work(request, sketches.with_picture, body.text, body.files, *picture)
    return Draft(text=text, files=files if body.upload else body.files)


@router.post("/check")
async def check_layout(body: Draft, request: Request) -> Checked:
    """What `sheetkit layout check` says, and where the mine lies in the text."""
    return await run_work(request, check, body.text, request.app.state.uploads.of(body.files))


@router.post("/rename")
async def rename_layout(body: Renaming, request: Request) -> LayoutText:
    """The same text, with another `name`."""
    return LayoutText(text=await run_work(request, sketches.renamed, body.text, body.name))


@router.post("/boulders")
async def set_boulders(body: Boulders, request: Request) -> LayoutText:
    """The same text, with another number of `boulders`."""
    return LayoutText(text=await run_work(request, sketches.with_number, body.text, "boulders", body.count))


@router.post("/rules")
async def set_rules(body: RuleChanges, request: Request) -> LayoutText:
    """The same text, with other `rounds`, `scoring` or `names`."""
    scoring = {name: line.model_dump(mode="json", exclude_none=True) for name, line in body.scoring.items()}
    text = await run_work(request, sketches.with_rules, body.text, body.rounds, scoring, body.names)
    return LayoutText(text=text)


@router.post("/preview", response_class=Response, responses=gives(_PNG))
async def preview_layout(body: Viewing, request: Request) -> Response:
    """What `sheetkit layout preview` draws."""
    return Response(await run_work(request, _preview, body, request.app.state.uploads), media_type=_PNG)


def _preview(body: Viewing, uploads: Uploads) -> bytes:
    layout = layouts.layout_from_text(body.text, uploads=uploads.of(body.files))
    return preview_png(layout, PrintOrder(SCREEN, seed=body.seed, only=body.part), _PREVIEW_PX)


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


class _StoppedError(Exception): ...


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


def _stop_run(app: FastAPI) -> None:
    if app.state.balance_run:
        app.state.balance_run.stopped = True
    app.state.balance_run = None


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    # It only waits for the processes that play. Being the only one, it ends a run before it starts the next.
    app.state.balance_thread, app.state.balance_run = ThreadPoolExecutor(1), None
    try:
        yield
    finally:
        _stop_run(app)
        await asyncio.to_thread(app.state.balance_thread.shutdown, cancel_futures=True)


balance_router = APIRouter(
    prefix="/design/balances", tags=["design"], dependencies=HOST_ONLY, lifespan=_lifespan
)


async def _run_named(run: str, request: Request) -> _Run:
    latest: _Run | None = request.app.state.balance_run
    if latest is None or latest.state.id != run:
        raise Refusal(Kind.NOT_FOUND, "This run was stopped, or a later one took its place. Run it again.")
    return latest


Named = Annotated[_Run, Depends(_run_named)]


@balance_router.post("", status_code=202)
async def start_balance(body: Balancing, request: Request) -> RunState:
    """Starts `sheetkit layout balance`, in the place of any earlier run."""
    layout = await run_work(request, layouts.layout_from_text, body.text)
    mine_of(layout)
    _stop_run(request.app)
    run = request.app.state.balance_run = _Run(RunState(secrets.token_hex(8), 0, body.games))
    request.app.state.balance_thread.submit(run.play, layout, body.games)
    return run.state


@balance_router.get("/{run}")
async def balance_progress(named: Named) -> RunState:
    """How far it has come."""
    return named.state


@balance_router.delete("/{run}", status_code=204, dependencies=[Depends(_run_named)])
async def stop_balance(request: Request) -> None:
    """Stops it, and forgets it."""
    _stop_run(request.app)


@balance_router.get("/{run}/report", response_class=Response, responses=gives("text/html"))
async def balance_report(named: Named) -> HTMLResponse:
    """The report of a run that has finished."""
    if not named.state.finished:
        raise Refusal(Kind.CONFLICT, named.state.error or "The games are still being played. Wait for them.")
    return HTMLResponse(named.report, headers={"Content-Security-Policy": _REPORT_POLICY})
