"""Sending a photo or a typed record to a table. The answer comes only once the sheet is on the disk."""

import asyncio
import hashlib
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Request
from pydantic import BaseModel, Field

from sheetkit.errors import SheetkitError
from sheetkit.files.records import record_from_mapping
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import RollPage
from sheetkit.reading.detections import Unreadable
from sheetkit.records import Holding, Record, Tally
from sheetkit.tables.entries import Entry
from sheetkit.tables.live import LiveTable
from sheetkit.tables.retakes import MOST_SHEETS, Delivery, already_there, seat
from sheetkit.tables.uploads import Found, Upload
from sheetkit.web.access import CurrentVisitor, digest_of, new_secret
from sheetkit.web.phrases import for_the_web
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import AtTable, Name
from sheetkit.web.tables.receiving import Intake
from sheetkit.web.tables.table_view import Row, rows_of

router = APIRouter(prefix="/api/tables/{table}", tags=["sheets"])

TypedRecord = Annotated[
    dict[str, Any],
    Body(
        description="A record, as `sheetkit score` takes it.",
        examples=[{"game": "gempacked", "name": "North", "cards": ["red_diamond", "nova"], "pips": 3}],
    ),
]
_PHOTO_BODY = {
    "description": "The file itself: JPEG, HEIC, PNG, WebP, TIFF or PDF.",
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}
_HOSTS_ROLL_SHEET = "This is a Roll Sheet, which only the host can set. Photograph your Dig Sheet."


class Receipt(BaseModel):
    table: int
    sheets: list[Row] = Field(description="Those that the table now has from this request.")
    errors: list[str] = Field([], description="For each page that could not be used, what to do.")
    notes: list[str] = []


@router.post("/photos", openapi_extra={"requestBody": _PHOTO_BODY})
async def send_photo(
    request: Request,
    at: AtTable,
    visitor: CurrentVisitor,
    name: Annotated[Name, Query(description="The player's, if the photo shows one sheet.")] = "",
    file: Annotated[Name, Query(description="What the results call the photo.")] = "",
    replaces: Annotated[int | None, Query(description="The sheet that this is a retake of.")] = None,
    round: Annotated[
        int | None, Query(ge=1, le=ADVANCED_ROUNDS, description="With `replaces`: only this round of cards.")
    ] = None,
) -> Receipt:
    """Safe to repeat: the same photo counts once. A new photo of one's own sheet replaces the old."""
    if replaces is not None:
        at.own_sheet(replaces, visitor)
    elif round is not None:
        raise Refusal(Kind.INVALID, "A round needs `replaces`, the holding that it belongs to.")
    intake: Intake = request.app.state.intake
    async with intake.receiving(request) as photo:
        digest = await asyncio.to_thread(hashlib.sha256, photo)
        receipt = digest_of(f"{digest.hexdigest()} {replaces} {round}")
        found = [] if already_there(at, receipt) else await intake.read(photo, MOST_SHEETS)
    del photo
    return await _deliver(at, Delivery(visitor, receipt, name, replaces, round), found, file or "photo")


@router.post("/records")
async def send_record(
    record: TypedRecord,
    at: AtTable,
    visitor: CurrentVisitor,
    idempotency_key: Annotated[str, Header(description="A repeat with the same key counts once.")] = "",
) -> Receipt:
    """A tally, a holding or a typed sheet. Only the host's may say `accepted`."""
    typed = await record_of(record)
    entry = Entry("", typed, typed=True).with_acceptance(typed.accepted and visitor.is_host)
    file = {Tally: "tally", Holding: "cards"}.get(type(typed), "record")
    delivery = Delivery(visitor, digest_of(f"record {idempotency_key or new_secret()}"))
    return await _deliver(at, delivery, [Upload(entry, {})], file)


async def record_of(mapping: dict[str, Any]) -> Record:
    try:
        return await asyncio.to_thread(record_from_mapping, mapping)
    except SheetkitError as error:
        raise SheetkitError(for_the_web(str(error))) from None


async def _deliver(table: LiveTable, delivery: Delivery, found: list[Found], file: str) -> Receipt:
    uploads, errors, roll_page = [], [], None
    several = sum(not isinstance(item, RollPage) for item in found) > 1
    for page, item in enumerate(found, 1):
        if isinstance(item, Upload):
            uploads.append(
                replace(item, entry=replace(item.entry, file=f"{file}#{page}" if several else file))
            )
        elif isinstance(item, Unreadable):
            errors.append(f"Page {page}: " * (len(found) > 1) + for_the_web(item.message))
        elif delivery.visitor.is_host:
            roll_page = item
    if found and not uploads and not roll_page:
        raise Refusal(Kind.UNREADABLE, errors[0] if errors else _HOSTS_ROLL_SHEET)

    async with table.changing():
        # One that only lies beside a Dig Sheet gives way to the host's choice, as to --roll-sheet.
        if uploads and table.heading.roll_sheet:
            roll_page = None
        if sheets := already_there(table, delivery.receipt):
            notes = ["This was sent before, and counts once."]
        else:
            heading = replace(table.heading, roll_sheet=roll_page or table.heading.roll_sheet)
            changes = await asyncio.to_thread(seat, table, delivery, uploads)
            sheets = await table.save(changes, heading)
            retaken = any(change.sheet.id for change in changes) and delivery.round is None
            notes = ["This replaces the earlier photo of the sheet."] * retaken
    if roll_page:
        notes.append(f"The table now plays with Roll Sheet {roll_sheet_name(roll_page.roll_sheet)}.")
    await table.bench.hear_first({sheet.entry.file for sheet in sheets})
    return Receipt(
        table=table.heading.id,
        sheets=rows_of(table, {sheet.id for sheet in sheets}, delivery.visitor),
        errors=errors,
        notes=notes,
    )
