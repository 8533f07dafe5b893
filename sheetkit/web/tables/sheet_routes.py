"""One sheet: its score, its pictures, correcting, accepting and deleting it."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.errors import SheetkitError
from sheetkit.records import Holding, Record
from sheetkit.tables import store
from sheetkit.tables.entries import Entry
from sheetkit.tables.uploads import cards_picture
from sheetkit.web.access import CurrentVisitor, require_host
from sheetkit.web.phrases import for_the_web
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import HOST_ONLY, AtTable, Name, Wait, unless_known
from sheetkit.web.tables.sending_routes import record_of
from sheetkit.web.tables.sheet_view import SheetState, sheet_state

router = APIRouter(prefix="/api/tables/{table}/sheets/{sheet}", tags=["sheets"])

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
        await at.bench.finish()
    return unless_known(request, sheet_state(at, sheet, visitor))


@router.patch("")
async def change_sheet(sheet: int, change: SheetChange, at: AtTable, visitor: CurrentVisitor) -> SheetState:
    """Answers with the new score. A guest changes only what came from their own device."""
    if change.accepted is not None:
        await require_host(visitor)
    record = None if change.record is None else await record_of(change.record)
    async with at.changing():
        old = at.own_sheet(sheet, visitor)
        entry = _changed(old.entry, change, record, visitor.is_host)
        pictures = old.pictures
        if isinstance(entry.record, Holding):
            pictures &= {cards_picture(number) for number in range(1, len(entry.record.rounds) + 1)}
        await at.save([store.Change(replace(old, entry=entry, pictures=pictures))])
    await at.bench.hear_first({entry.file})
    return sheet_state(at, sheet, visitor)


@router.delete("", status_code=204, dependencies=HOST_ONLY)
async def delete_sheet(sheet: int, at: AtTable) -> None:
    """For the host only."""
    async with at.changing():
        await at.remove(sheet)


@router.get("/pictures/{part}", response_class=Response, responses={200: {"content": {_JPEG: {}}}})
async def get_picture(sheet: int, part: str, at: AtTable) -> Response:
    """`sheet` is the flattened page, `name` its name box, and `cards-1` the cards of round 1."""
    jpeg = await at.database.run(store.picture, sheet, part) if part in at.sheet(sheet).pictures else None
    if jpeg is None:
        raise Refusal(Kind.NOT_FOUND, "This sheet has no such picture.")
    return Response(jpeg, media_type=_JPEG, headers={"Cache-Control": "private, max-age=3600"})


def _changed(entry: Entry, change: SheetChange, record: Record | None, by_host: bool) -> Entry:
    try:
        entry = (entry.retyped(record) if record else entry).corrected(change.corrections)
    except SheetkitError as error:
        raise SheetkitError(for_the_web(str(error))) from None
    if change.name is not None:
        entry = entry.named(change.name)
    if change.accepted is not None:
        return entry.with_acceptance(change.accepted)
    # The host accepted the sheet as it was, not whatever its player makes of it.
    return entry.with_acceptance(False) if (record or change.corrections) and not by_host else entry
