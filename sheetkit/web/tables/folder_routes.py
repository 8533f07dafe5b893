"""Opening the folder of a saved game."""

import asyncio

from fastapi import APIRouter, Request
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from sheetkit.tables.folders import open_folder
from sheetkit.web.phrases import SCREEN
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import AS_SENTENCES, HOST_ONLY, AllTables, CurrentWriter, Name
from sheetkit.web.tables.table_view import TableState, state_of

router = APIRouter(prefix="/api/folders", tags=["tables"], dependencies=[*AS_SENTENCES, *HOST_ONLY])


class Folder(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = ""
    files: dict[str, Base64Bytes] = Field(
        description='By their paths in the folder, as in "saved/game.json".'
    )


_BODY = {"required": True, "content": {"application/json": {"schema": Folder.model_json_schema()}}}


@router.post("", status_code=201, openapi_extra={"requestBody": _BODY})
async def send_folder(request: Request, tables: AllTables, writer: CurrentWriter) -> TableState:
    """Makes a past table of what `sheetkit scan -o` kept, or of a table's export. For the host only."""
    # Not left to FastAPI, which would read a guest's body too, and parse it while everybody waits.
    try:
        folder = await asyncio.to_thread(Folder.model_validate_json, await request.body())
    except ValidationError:
        raise Refusal(Kind.INVALID, "A folder is sent as its `name`, and its `files` in Base64.") from None
    table = await open_folder(tables, folder.name, folder.files, writer, SCREEN)
    return state_of(table, writer.visitor, tables)
