"""Sending a photo or a typed record to a table. The answer comes only once the sheet is on the disk."""

import asyncio
import hashlib
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Header, Path, Query, Request
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from sheetkit.files.record_context import RecordContext
from sheetkit.files.records import record_from_bytes, record_from_mapping
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.judging.results import Result
from sheetkit.tables import sending, unread
from sheetkit.tables.live import LiveTable
from sheetkit.tables.refusals import UnreadableError
from sheetkit.tables.retakes import Delivery
from sheetkit.tables.visitors import Visitor, digest_of, new_secret
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.phrases import sentence
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    HOST_ONLY,
    LARGEST_VERSION,
    AllTables,
    CurrentWriter,
    Name,
    SendingTo,
)
from sheetkit.web.tables.receipt_view import Receipt, receipt_of

router = APIRouter(prefix="/api/tables/{table}", tags=["sheets"], dependencies=AS_SENTENCES)

TypedRecord = Annotated[
    dict[str, Any],
    Body(
        description="A record, as `sheetkit score` takes it.",
        examples=[{"game": "gempacked", "name": "North", "cards": ["red_diamond", "nova"], "pips": 3}],
    ),
]
UnreadId = Annotated[int, Path(ge=0, le=LARGEST_VERSION)]
_PHOTO_BODY = {
    "description": "The file itself: JPEG, HEIC, PNG, WebP, TIFF or PDF.",
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


@router.post("/photos", openapi_extra={"requestBody": _PHOTO_BODY})
async def send_photo(
    request: Request,
    at: SendingTo,
    tables: AllTables,
    writer: CurrentWriter,
    name: Annotated[Name, Query(description="The player's, if the photo shows one sheet.")] = "",
    file: Annotated[Name, Query(description="What the results call the photo.")] = "",
    replaces: Annotated[int | None, Query(description="The sheet that this is a retake of.")] = None,
    round: Annotated[
        int | None, Query(ge=1, le=ADVANCED_ROUNDS, description="With `replaces`: only this round of cards.")
    ] = None,
    ask: Annotated[
        bool, Query(description="With `replaces`: refuse a photo that seems to show something else.")
    ] = False,
    only: Annotated[
        Literal["roll_sheet"] | None,
        Query(description="Set the Roll Sheet, and add nobody. For the host only."),
    ] = None,
    attempt: Annotated[
        Name, Query(description="Any key. If the photo cannot be read, send its retake with the same one.")
    ] = "",
) -> Receipt:
    """Safe to repeat: the same photo counts once. A new photo of one's own sheet replaces the old."""
    if only:
        writer.visitor.require_host()
    elif replaces is not None:
        at.own_sheet(replaces, writer.visitor)
    elif round is not None:
        raise Refusal(Kind.INVALID, "A round needs `replaces`, the holding that it belongs to.")
    delivery = Delivery(writer, new_secret(), name, replaces, round, file or "photo", ask)
    async with AsyncExitStack() as stack:
        try:
            photo = await stack.enter_async_context(request.app.state.receiver.receiving(request))
        except UnreadableError as error:
            outcome = sending.Outcome((), (), [Result(delivery.file, error=error.message)])
        else:
            if not only:
                digest = await asyncio.to_thread(hashlib.sha256, photo)
                delivery = replace(delivery, receipt=digest_of(f"{digest.hexdigest()} {replaces} {round}"))
            send = sending.send_roll_sheet if only else sending.send_photo
            outcome = await send(at, tables.pool, delivery, photo)
    if not only:
        await _note_attempt(at, delivery, outcome, attempt)
    return receipt_of(at, delivery, outcome, tables.current)


@router.post("/records")
async def send_record(
    record: TypedRecord,
    at: SendingTo,
    tables: AllTables,
    writer: CurrentWriter,
    idempotency_key: Annotated[str, Header(description="A repeat with the same key counts once.")] = "",
) -> Receipt:
    """A tally, a holding or a typed sheet. Only the host's may say `accepted`."""
    delivery = Delivery(writer, digest_of(f"record {idempotency_key or new_secret()}"))
    context = RecordContext(pages=await tables.roster.printed_pages())
    typed = await asyncio.to_thread(record_from_mapping, record, context)
    await _note_attempt(at, delivery, outcome := await sending.send_record(at, delivery, typed))
    return receipt_of(at, delivery, outcome, tables.current)


@router.delete("/unread/{photo}", status_code=204)
async def dismiss_unread(photo: UnreadId, at: SendingTo, visitor: CurrentVisitor) -> None:
    """The ranking no longer waits for this photo, which could not be read. For its sender and the host."""
    await _set_dismissed(at, photo, True, visitor)


@router.post("/unread/{photo}/restore", status_code=204)
async def restore_unread(photo: UnreadId, at: SendingTo, visitor: CurrentVisitor) -> None:
    """The ranking waits for it again."""
    await _set_dismissed(at, photo, False, visitor)


class Scanned(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: Name
    record: Base64Bytes = Field(description="The record's file.")
    picture: Base64Bytes | None = Field(None, description="Its file in the folder `pictures`.")


@router.post("/scanned", dependencies=HOST_ONLY)
async def send_scanned(scanned: Scanned, at: SendingTo, tables: AllTables, writer: CurrentWriter) -> Receipt:
    """One result that `sheetkit scan -o` kept, with its open doubts. Safe to repeat. For the host only."""
    receipt = digest_of(f"scanned {scanned.file} {scanned.record!r}")
    delivery = Delivery(writer, receipt, file=scanned.file or "record")
    context = RecordContext(pages=await tables.roster.printed_pages())
    record = await asyncio.to_thread(record_from_bytes, scanned.record, delivery.file, context)
    outcome = await sending.send_scanned(at, delivery, record, scanned.picture)
    return receipt_of(at, delivery, outcome, tables.current)


async def _note_attempt(
    table: LiveTable, delivery: Delivery, outcome: sending.Outcome, key: str = ""
) -> None:
    visitor, earlier = delivery.visitor, table.sheets.get(delivery.replaces)
    is_repeat = any(each.action is sending.Action.REPEATED for each in outcome.entered)
    # A retake that fails leaves the result as it was.
    if is_repeat or (earlier and delivery.round is None and not outcome.entered):
        return
    own = None if visitor.is_host else table.roster.device_of(visitor).player
    name = table.label(earlier) if earlier else delivery.name or own
    attempt = unread.Attempt(
        visitor.device, delivery.receipt, key or delivery.receipt, delivery.file, name, not visitor.is_host
    )
    failures = [replace(each, error=sentence(each.error or "")) for each in outcome.failures]
    names = [table.label(each.sheet) for each in outcome.entered]
    if failures or table.unread:
        await table.change_unread(unread.note_attempt, attempt, failures, names)


async def _set_dismissed(table: LiveTable, photo: int, dismissed: bool, visitor: Visitor) -> None:
    await table.change_unread(
        unread.set_dismissed, photo, dismissed, None if visitor.is_host else visitor.device
    )
