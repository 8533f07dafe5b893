"""Puts the app together, takes the port, says how to get in, and serves until it is stopped."""

import asyncio
import errno
import mimetypes
import os
import signal
import socket
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import platformdirs
import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from loky import cpu_count

from sheetkit.documents.text import Uploads
from sheetkit.errors import SheetkitError
from sheetkit.options import within
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.database import Database
from sheetkit.tables.entries import Role
from sheetkit.web import designs, facts, guards, own_sheets, prints
from sheetkit.web.guards import ADVICE, LOOPBACK, Access, Guards, link_to, own_addresses
from sheetkit.web.refusals import DOCUMENTED, answer_errors
from sheetkit.web.tables import coach_routes, sheet_routes, table_routes
from sheetkit.web.tables.sheet_routes import Receiver
from sheetkit.workers import MAX_JOBS, Pool

STATIC = Path(__file__).with_name("static")
# So that a preview need not wait for a balance run.
_PRINT_AND_DESIGN_WORKERS = 2
# No honest task takes nearly this long, and one that hangs must not hold its worker for ever.
_TASK_LIMIT_S = 600
# More would add memory faster than speed: phones cannot send photos as fast as four workers read them.
DEFAULT_JOBS = 4
_LAST_PORT = 65535
# What an upload under way gets to finish after Ctrl-C.
_GRACE_S = 3


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["securitySchemes"] = {
            "secret": {"type": "http", "scheme": "bearer", "description": "With --lan: a link's `key`."}
        }
        return document | {"security": [{}, {"secret": []}]}


def create_app(data: Path, lan: bool = False, jobs: int = 1, address: str | None = None) -> FastAPI:
    """Opens the database in the folder `data`. `address` is the one that the invitation offers first."""
    database = Database(data)
    access = Access(lan, database.secrets)
    # Apart, so that no print holds up a score, and the coach's workers can give way to all others.
    pools = [Pool(size, _TASK_LIMIT_S) for size in (jobs, _PRINT_AND_DESIGN_WORKERS, jobs)]
    tables = Tables(database, pools[0])

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            await tables.roster.load()
            await tables.roster.load_kits()
            await tables.find_current()
            yield
        finally:
            coach_routes.stop(app.state.lessons)
            for pool in pools:
                pool.stop()
            database.close()

    app = _App(
        title="sheetkit",
        version=metadata.version("sheetkit"),
        summary="Score sheets at the table, print kits and design mines.",
        lifespan=lifespan,
        responses=DOCUMENTED,
        # FastAPI's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.database, app.state.access, app.state.address = database, access, address
    app.state.tables, app.state.receiver = tables, Receiver()
    _, app.state.work_pool, app.state.coach_pool = pools
    app.state.uploads, app.state.download_lock = Uploads(data / "uploads"), asyncio.Lock()
    app.state.kits, app.state.lessons = OrderedDict(), {}
    app.add_middleware(Guards, access=access)
    answer_errors(app)
    for router in (
        guards.router,
        table_routes.router,
        sheet_routes.sending_router,
        table_routes.folder_router,
        sheet_routes.router,
        sheet_routes.history_router,
        table_routes.player_router,
        table_routes.season_router,
        coach_routes.router,
    ):
        app.include_router(router)
    of_designs = (designs.router, designs.balance_router, own_sheets.router)
    for router in (facts.art_router, facts.router, prints.router, *of_designs):
        app.include_router(router, prefix="/api")

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    # Windows' registry may call these plain text, which a browser refuses to use.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def serve(
    port: int,
    lan: bool,
    data: Path | None,
    address: str | None,
    jobs: int | None,
    say: Callable[[str], None],
    draw: Callable[[str], str],
) -> None:
    """`draw` turns a link into a QR symbol for the terminal."""
    jobs = min(cpu_count(), DEFAULT_JOBS) if jobs is None else within("jobs", jobs, MAX_JOBS)
    addresses = _addresses(lan, address)
    with _listening("0.0.0.0" if lan else LOOPBACK, port) as listener:
        app = create_app(data or platformdirs.user_data_path("sheetkit", appauthor=False), lan, jobs, address)
        port = listener.getsockname()[1]
        welcome = [f"sheetkit is at {link_to(LOOPBACK, port)}", "To let phones join, start it with --lan."]
        lines = _invitation(app.state.access, addresses, port, draw) if lan else welcome
        say("\n".join([*lines, f"Tables are kept in {app.state.database.path}. Ctrl-C stops.", ""]))
        config = uvicorn.Config(
            app,
            log_level="error",
            # It would show the secret of each link that is opened.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE_S,
        )
        # Ctrl-C is how a server is meant to end, and a polite kill ends it just as tidily.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Windows' default loop closes the listening socket after one failed accept (CPython issue 93821).
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(uvicorn.Server(config).serve([listener]))
        signal.signal(signal.SIGTERM, before)


def _addresses(lan: bool, chosen: str | None) -> list[str]:
    if chosen is not None and not lan:
        raise SheetkitError("--address chooses the address in the QR code, so it needs --lan.")
    found = [address.ip for address in own_addresses()] if lan else []
    if chosen is not None and chosen not in found:
        known = f"Choose from {', '.join(found)}." if found else "It has none. Join a network first."
        raise SheetkitError(f"{chosen} is not one of this computer's network addresses. {known}")
    return sorted(found, key=lambda ip: ip != chosen)


def _listening(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise SheetkitError(f"--port is {port}, and must be from 1 to {_LAST_PORT}, or 0 for any free one.")
    # With its protocol named, asyncio turns off Nagle's delay, which would add 40 ms to each answer.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # For a restart on the same port. On Windows it would let two servers share one.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        listener.bind((host, port))
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            cause = "is in use, perhaps by another sheetkit. Stop that, or choose"
        else:
            cause = f"cannot be used: {error.strerror}. Choose"
        raise SheetkitError(f"port {port} {cause} another with --port.") from None
    return listener


def _invitation(access: Access, addresses: list[str], port: int, draw: Callable[[str], str]) -> list[str]:
    if addresses:
        link = link_to(addresses[0], port, access.secrets[Role.GUEST])
        lines = [draw(link), "", f"Guests scan the code, or open {link}"]
    else:
        lines = ["This computer is on no network. Join one, and the host's screen shows the guests' code."]
    lines.append(f"The host opens {link_to(LOOPBACK, port, access.secrets[Role.HOST])} and keeps it private.")
    lines += ["", "If no phone gets through:", *(f"- {advice}" for advice in ADVICE)]
    if others := ", ".join(addresses[1:]):
        lines.append(f"- Pick another address on the host's screen, or with --address: {others}.")
    return [*lines, ""]
