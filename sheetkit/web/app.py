"""Puts the app together."""

import json
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from sheetkit.files.attachments import Uploads
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.database import Database
from sheetkit.tables.pool import Pool
from sheetkit.web import art, facts, joining
from sheetkit.web.access import Access
from sheetkit.web.designing import balancing
from sheetkit.web.designing import routes as designing
from sheetkit.web.guards import Guards
from sheetkit.web.printing import routes as printing
from sheetkit.web.refusals import DOCUMENTED, answer_errors
from sheetkit.web.tables import (
    coach_routes,
    folder_routes,
    history_routes,
    player_routes,
    season_routes,
    sending_routes,
    sheet_routes,
    table_routes,
)
from sheetkit.web.tables.receiving import Receiver

STATIC = Path(__file__).with_name("static")
# So that a preview need not wait for a balance run.
_PRINT_AND_DESIGN_WORKERS = 2
# Two models share a name, so FastAPI calls them after their modules. Generated clients use these names.
_RELEASED_SCHEMAS = {
    "tables__table_view__Row": "tables__standings__Row",
    "designing__sketches__Row": "studio__sketches__Row",
}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        text = json.dumps(super().openapi())
        for name, released in _RELEASED_SCHEMAS.items():
            text = text.replace(name, released)
        document: dict[str, Any] = json.loads(text)
        document["components"]["securitySchemes"] = {
            "secret": {"type": "http", "scheme": "bearer", "description": "With --lan: a link's `key`."}
        }
        return document | {"security": [{}, {"secret": []}]}


def create_app(data: Path, lan: bool = False, jobs: int = 1, address: str | None = None) -> FastAPI:
    """Opens the database in the folder `data`. `address` is the one that the invitation offers first."""
    database = Database(data)
    access, pool, work_pool = Access(lan, database.secrets), Pool(jobs), Pool(_PRINT_AND_DESIGN_WORKERS)
    tables = Tables(database, pool)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            await tables.roster.load()
            await tables.find_current()
            yield
        finally:
            pool.stop()
            work_pool.stop()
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
    app.state.tables, app.state.receiver, app.state.work_pool = tables, Receiver(), work_pool
    app.state.uploads = Uploads(data / "uploads")
    app.add_middleware(Guards, access=access)
    answer_errors(app)
    for routes in (
        joining,
        table_routes,
        sending_routes,
        folder_routes,
        sheet_routes,
        history_routes,
        player_routes,
        season_routes,
        coach_routes,
    ):
        app.include_router(routes.router)
    for routes in (art, facts, printing, designing, balancing):
        app.include_router(routes.router, prefix="/api")

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    # Windows' registry may call these plain text, which a browser refuses to use.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
