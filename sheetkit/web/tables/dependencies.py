"""What the routes share: the table that a path names, and names that people type."""

import hashlib
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Path, Query, Request, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from sheetkit.documents.problems import FileError
from sheetkit.documents.yaml import MAX_NAME_LENGTH, tidy_name
from sheetkit.errors import SheetkitError
from sheetkit.messages import joined, printable
from sheetkit.tables.all_tables import CLOSED, Tables, file_stem
from sheetkit.tables.entries import ForbiddenError, StoredEntry, Writer
from sheetkit.tables.live import LiveTable
from sheetkit.web.guards import CurrentVisitor, require_host
from sheetkit.web.refusals import sentence


async def _errors_as_sentences() -> AsyncIterator[None]:
    """What is sent to a table is no file of the sender's, so its errors name none."""
    try:
        yield
    except FileError as error:
        raise SheetkitError(sentence(joined("\n", (remark.message for remark in error.remarks)))) from None
    except SheetkitError as error:
        raise type(error)(sentence(error.message)) from None


AS_SENTENCES = [Depends(_errors_as_sentences)]
HOST_ONLY = [Depends(require_host)]
Name = Annotated[
    str,
    StringConstraints(max_length=MAX_NAME_LENGTH),
    AfterValidator(lambda name: printable(tidy_name(name))),
]
Wait = Annotated[bool, Query(description="Answer only when no result is being checked any more.")]
Erase = Annotated[bool, Query(description="For good, with its history. For the host only.")]
Seen = Annotated[
    int | None,
    Query(ge=0, description="The one that was looked at. A write that collides with a later one is refused."),
]
# SQLite's integers have 64 bits.
LARGEST_VERSION = 2**62


class Strict(BaseModel):
    """A request's body, in which a mistyped key is refused."""

    model_config = ConfigDict(extra="forbid")


async def writer_of(visitor: CurrentVisitor, version: Seen = None) -> Writer:
    return Writer(visitor, version)


CurrentWriter = Annotated[Writer, Depends(writer_of)]


async def tables_of(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


AllTables = Annotated[Tables, Depends(tables_of)]


async def table_id_of(
    table: Annotated[str, Path(pattern="^(current|[0-9]{1,12})$", description="Its id, or `current`.")],
    tables: AllTables,
) -> int:
    return tables.current if table == "current" else int(table)


TableId = Annotated[int, Depends(table_id_of)]


async def table_of(table_id: TableId, tables: AllTables, visitor: CurrentVisitor) -> LiveTable:
    return await tables.table(tables.open_to(visitor, table_id))


async def table_to_send_to(table_id: TableId, tables: AllTables, visitor: CurrentVisitor) -> LiveTable:
    return await tables.table(tables.open_to(visitor, table_id, late=True))


AtTable = Annotated[LiveTable, Depends(table_of)]
SendingTo = Annotated[LiveTable, Depends(table_to_send_to)]


async def table_of_sheet(sheet: int, at: SendingTo, tables: AllTables, visitor: CurrentVisitor) -> LiveTable:
    """Of a table that has just closed, a guest still sees their own sheets."""
    if at.info.id != tables.current and not at.may_change(visitor, at.sheet(sheet, or_removed=True)):
        raise ForbiddenError(CLOSED)
    return at


AtSheet = Annotated[LiveTable, Depends(table_of_sheet)]


def takes_file(kinds: str | None = None) -> dict[str, Any]:
    """For OpenAPI, where a request's body is a file."""
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    described = {"description": f"The file itself: {kinds}.", "required": True} if kinds else {}
    return {"requestBody": {**described, "content": content}}


def unless_known(request: Request, state: BaseModel) -> Response:
    """Pages ask again and again, and mostly nothing has changed."""
    body = state.model_dump_json().encode()
    tag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, media_type="application/json", headers={"ETag": tag})


def attachment(name: str, plain: str, content: bytes, media_type: str, suffix: str) -> Response:
    """`plain` is the file's name for a browser that takes only ASCII, and where there is no other."""
    named = quote(file_stem(name) if name else plain)
    disposition = f"attachment; filename={plain}{suffix}; filename*=UTF-8''{named}{suffix}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def picture_link(table: LiveTable, sheet: StoredEntry, part: str) -> str | None:
    """It changes with each new photo, so a browser may keep what it has fetched."""
    if part not in sheet.pictures:
        return None
    return f"/api/tables/{table.info.id}/sheets/{sheet.id}/pictures/{part}?of={sheet.pictures[part]}"
