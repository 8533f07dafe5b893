"""Sending a photo or a typed record to a table. The answer comes only once the sheet is on the disk."""

import asyncio
import hashlib
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Header, Query, Request
from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from sheetkit.files.record_context import RecordContext
from sheetkit.files.records import record_from_bytes, record_from_mapping
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.tables import sending
from sheetkit.tables.retakes import Delivery
from sheetkit.tables.visitors import digest_of, new_secret
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    HOST_ONLY,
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
) -> Receipt:
    """Safe to repeat: the same photo counts once. A new photo of one's own sheet replaces the old."""
    if only:
        writer.visitor.require_host()
    elif replaces is not None:
        at.own_sheet(replaces, writer.visitor)
    elif round is not None:
        raise Refusal(Kind.INVALID, "A round needs `replaces`, the holding that it belongs to.")
    async with request.app.state.receiver.receiving(request) as photo:
        digest = await asyncio.to_thread(hashlib.sha256, photo)
        receipt = new_secret() if only else digest_of(f"{digest.hexdigest()} {replaces} {round}")
        delivery = Delivery(writer, receipt, name, replaces, round, file or "photo", ask)
        send = sending.send_roll_sheet if only else sending.send_photo
        return receipt_of(at, delivery, await send(at, tables.pool, delivery, photo), tables.current)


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
    return receipt_of(at, delivery, await sending.send_record(at, delivery, typed), tables.current)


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
