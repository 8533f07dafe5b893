"""One sheet: its score, its pictures, correcting, accepting and deleting it."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.files.records import record_from_mapping
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.tables.changes import Edit, edit_sheet
from sheetkit.tables.restoring import remove_sheet
from sheetkit.tables.retakes import replace_with
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    LARGEST_VERSION,
    AtSheet,
    CurrentWriter,
    Erase,
    Name,
    Wait,
    unless_known,
)
from sheetkit.web.tables.sheet_view import SheetState, sheet_state

router = APIRouter(prefix="/api/tables/{table}/sheets/{sheet}", tags=["sheets"], dependencies=AS_SENTENCES)

_JPEG = "image/jpeg"
# More than the largest sheet has fields.
_MOST_CORRECTIONS = 500


class SheetChange(BaseModel):
    """A key that is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    name: Name | None = Field(None, description="Empty takes the name away.")
    corrections: dict[str, str | None] = Field(
        {},
        max_length=_MOST_CORRECTIONS,
        description="Values by field, as doubts name them. Null takes a correction back.",
        examples=[{"cell.C1": "4", "track.gold": "3"}],
    )
    record: dict[str, Any] | None = Field(None, description="In place of a holding, or of a typed record.")
    accepted: bool | None = Field(
        None, description="Lets it compete whatever its verdict. For the host only."
    )


@router.get("", response_model=SheetState)
async def get_sheet(
    request: Request, sheet: int, at: AtSheet, visitor: CurrentVisitor, wait: Wait = False
) -> Response:
    """Everybody at the table may look at every sheet."""
    if wait:
        await at.judge.finish()
    return unless_known(request, sheet_state(at, sheet, visitor))


@router.patch("")
async def change_sheet(sheet: int, change: SheetChange, at: AtSheet, writer: CurrentWriter) -> SheetState:
    """Answers with the new score. A guest changes only what came from their own device."""
    record = None if change.record is None else await asyncio.to_thread(record_from_mapping, change.record)
    await edit_sheet(at, sheet, Edit(change.name, change.corrections, record, change.accepted), writer)
    return sheet_state(at, sheet, writer.visitor)


@router.post("/replace")
async def replace_sheet(
    sheet: int,
    other: Annotated[int, Query(alias="with", description="A later sheet of the same player's.")],
    at: AtSheet,
    writer: CurrentWriter,
    round: Annotated[
        int | None,
        Query(ge=1, le=ADVANCED_ROUNDS, description="Make its cards this round, and keep the rest."),
    ] = None,
) -> SheetState:
    """Makes the other sheet a retake of this one, so that their player has one result."""
    await replace_with(at, sheet, other, round, writer)
    return sheet_state(at, sheet, writer.visitor)


@router.delete("", status_code=204)
async def delete_sheet(sheet: int, at: AtSheet, writer: CurrentWriter, erase: Erase = False) -> None:
    """It can be restored, unless it is erased. A guest withdraws only their own."""
    if erase:
        writer.visitor.require_host()
        await at.erase(sheet, writer)
    else:
        await remove_sheet(at, sheet, writer)


@router.get("/pictures/{part}", response_class=Response, responses={200: {"content": {_JPEG: {}}}})
async def get_picture(
    sheet: int,
    part: str,
    at: AtSheet,
    visitor: CurrentVisitor,
    of: Annotated[
        int | None,
        Query(ge=0, le=LARGEST_VERSION, description="The version that brought it, as links give it."),
    ] = None,
) -> Response:
    """`sheet` is the flattened page, `name` its name box, and `cards-1` the cards of round 1."""
    jpeg = await at.picture(sheet, part, of, visitor)
    return Response(jpeg, media_type=_JPEG, headers={"Cache-Control": "private, max-age=3600"})
