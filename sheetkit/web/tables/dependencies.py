"""What the routes share: the table that a path names, and names that people type."""

import hashlib
from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response
from pydantic import AfterValidator, BaseModel, StringConstraints

from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, tidy_name
from sheetkit.reports.text import printable
from sheetkit.tables.live import LiveTable, Tables
from sheetkit.web.access import CurrentVisitor, require_host
from sheetkit.web.refusals import Kind, Refusal

HOST_ONLY = [Depends(require_host)]
Name = Annotated[
    str,
    StringConstraints(max_length=MAX_NAME_LENGTH),
    AfterValidator(lambda name: printable(tidy_name(name))),
]
Wait = Annotated[bool, Query(description="Answer only when no result is being checked any more.")]


async def tables_of(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


AllTables = Annotated[Tables, Depends(tables_of)]


async def table_id_of(
    table: Annotated[str, Path(pattern="^(current|[0-9]{1,12})$", description="Its id, or `current`.")],
    tables: AllTables,
    visitor: CurrentVisitor,
) -> int:
    table_id = tables.current if table == "current" else int(table)
    if table_id != tables.current and not visitor.is_host:
        raise Refusal(Kind.FORBIDDEN, "This table is closed. The host has moved on to another.")
    return table_id


TableId = Annotated[int, Depends(table_id_of)]


async def table_of(table_id: TableId, tables: AllTables) -> LiveTable:
    return await tables.table(table_id)


AtTable = Annotated[LiveTable, Depends(table_of)]


def unless_known(request: Request, state: BaseModel) -> Response:
    """Pages ask again and again, and mostly nothing has changed."""
    body = state.model_dump_json().encode()
    tag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, media_type="application/json", headers={"ETag": tag})
