"""The Design screen's routes. A layout always comes as text, and may extend only the built-ins."""

import asyncio
import hashlib
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from sheetkit.api import design
from sheetkit.api.preview import preview_png
from sheetkit.api.support.orders import PrintOrder
from sheetkit.files.art import places_in
from sheetkit.files.attachments import Uploads
from sheetkit.files.layouts import FORMATS
from sheetkit.files.output import atomic_write
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH
from sheetkit.galactic.sheet import MAX_BOULDERS
from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.scores import GameId
from sheetkit.web.access import require_host
from sheetkit.web.art import gives
from sheetkit.web.designing import checks, own_files, splicing
from sheetkit.web.phrases import SCREEN
from sheetkit.web.printing.kits import Seed
from sheetkit.web.work import run_work

router = APIRouter(prefix="/design", tags=["design"], dependencies=[Depends(require_host)])

_PNG = "image/png"
# Sharp when it is enlarged on a laptop.
_PREVIEW_PX = 1500
# The longest sheet's code, with room for spaces.
_LONGEST_ORIGIN = 2000
_RAW_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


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


class OwnArt(Draft):
    place: list[Annotated[str, Field(pattern="^[a-z0-9_]{1,30}$")]] = Field(
        min_length=1, max_length=2, examples=[["icons", "gold"]]
    )
    name: str = Field(max_length=255)
    upload: str | None = Field(None, description="By default, that of the same name.")


class Viewing(Draft):
    seed: Seed = "preview"
    part: Literal["dig", "roll", "aid", "rules", "cards", "tokens"] | None = None


@router.post("/starter")
async def start_layout(body: Origin, request: Request) -> LayoutText:
    """What `sheetkit layout new` writes."""
    return LayoutText(text=await run_work(request, design.starter, COMMAND_LINE, body.origin))


@router.post("/decode", openapi_extra={"requestBody": _RAW_FILE})
async def decode_layout(
    request: Request, response: Response, name: Annotated[str, Query(max_length=255)] = checks.FILE
) -> LayoutText:
    """A file's text, from any encoding that the command line reads. `name` is only for messages."""
    text, notes = await run_work(request, design.text_of_file, await request.body(), name)
    if notes:
        response.headers["Sheetkit-Note"] = notes[0].message
    return LayoutText(text=text)


@router.put("/uploads", status_code=204, openapi_extra={"requestBody": _RAW_FILE})
async def upload_file(request: Request, name: Annotated[str, Query(min_length=1, max_length=255)]) -> None:
    """A picture, a .po file or a font, for a layout or a print to name. It replaces one of that name."""
    await asyncio.to_thread(_keep, request.app.state.uploads, name, await request.body())
    request.app.state.kits.clear()


@router.post("/uploads", openapi_extra={"requestBody": _RAW_FILE})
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
    return await run_work(request, own_files.uploads_of, body.text, body.files)


@router.get("/art")
def list_art_places() -> dict[GameId, list[str]]:
    """For each game, where under `art` a picture can go."""
    return {game: places_in(each.art_groups) for game, each in FORMATS.items()}


@router.post("/art", response_model_exclude_none=True)
async def set_art(body: OwnArt, request: Request) -> Draft:
    """The same text, with an uploaded picture under `art`."""
    text, files = await run_work(
        request,
        own_files.with_picture,
        body.text,
        body.files,
        body.place,
        body.name,
        body.upload or body.name,
    )
    return Draft(text=text, files=files if body.upload else body.files)


@router.post("/check")
async def check_layout(body: Draft, request: Request) -> checks.Checked:
    """What `sheetkit layout check` says, and where the mine lies in the text."""
    return await run_work(request, checks.check, body.text, request.app.state.uploads.of(body.files))


@router.post("/rename")
async def rename_layout(body: Renaming, request: Request) -> LayoutText:
    """The same text, with another `name`."""
    return LayoutText(text=await run_work(request, splicing.renamed, body.text, body.name))


@router.post("/boulders")
async def set_boulders(body: Boulders, request: Request) -> LayoutText:
    """The same text, with another number of `boulders`."""
    return LayoutText(text=await run_work(request, splicing.with_number, body.text, "boulders", body.count))


@router.post("/preview", response_class=Response, responses=gives(_PNG))
async def preview_layout(body: Viewing, request: Request) -> Response:
    """What `sheetkit layout preview` draws."""
    return Response(await run_work(request, _preview, body, request.app.state.uploads), media_type=_PNG)


def _preview(body: Viewing, uploads: Uploads) -> bytes:
    layout = design.layout_from_text(body.text, uploads=uploads.of(body.files))
    return preview_png(layout, PrintOrder(SCREEN, seed=body.seed, only=body.part), _PREVIEW_PX)
