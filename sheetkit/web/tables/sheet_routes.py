"""One sheet: its score, its pictures, correcting, accepting and deleting it."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.files.records import record_from_mapping
from sheetkit.tables.changes import Edit, edit_sheet
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.tables.dependencies import AS_SENTENCES, HOST_ONLY, AtTable, Name, Wait, unless_known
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
    request: Request, sheet: int, at: AtTable, visitor: CurrentVisitor, wait: Wait = False
) -> Response:
    """Everybody at the table may look at every sheet."""
    if wait:
        await at.judge.finish()
    return unless_known(request, sheet_state(at, sheet, visitor))


@router.patch("")
async def change_sheet(sheet: int, change: SheetChange, at: AtTable, visitor: CurrentVisitor) -> SheetState:
    """Answers with the new score. A guest changes only what came from their own device."""
    record = None if change.record is None else await asyncio.to_thread(record_from_mapping, change.record)
    await edit_sheet(at, sheet, Edit(change.name, change.corrections, record, change.accepted), visitor)
    return sheet_state(at, sheet, visitor)


@router.delete("", status_code=204, dependencies=HOST_ONLY)
async def delete_sheet(sheet: int, at: AtTable) -> None:
    """For the host only."""
    await at.remove(sheet)


@router.get("/pictures/{part}", response_class=Response, responses={200: {"content": {_JPEG: {}}}})
async def get_picture(sheet: int, part: str, at: AtTable) -> Response:
    """`sheet` is the flattened page, `name` its name box, and `cards-1` the cards of round 1."""
    jpeg = await at.picture(sheet, part)
    return Response(jpeg, media_type=_JPEG, headers={"Cache-Control": "private, max-age=3600"})
