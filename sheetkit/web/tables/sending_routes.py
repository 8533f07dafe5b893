"""Sending a photo or a typed record to a table. The answer comes only once the sheet is on the disk."""

import asyncio
import hashlib
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Query, Request
from pydantic import BaseModel, Field

from sheetkit.files.records import record_from_mapping
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.tables import sending
from sheetkit.tables.live import LiveTable
from sheetkit.tables.ranking import ranking_of
from sheetkit.tables.retakes import Delivery
from sheetkit.tables.visitors import Visitor, digest_of, new_secret
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.phrases import sentence
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.dependencies import AS_SENTENCES, AtTable, Name
from sheetkit.web.tables.table_view import Row, row_of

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
    async with request.app.state.receiver.receiving(request) as photo:
        digest = await asyncio.to_thread(hashlib.sha256, photo)
        receipt = digest_of(f"{digest.hexdigest()} {replaces} {round}")
        delivery = Delivery(visitor, receipt, name, replaces, round, file or "photo")
        return _receipt(
            at, visitor, await sending.send_photo(at, request.app.state.tables.pool, delivery, photo)
        )


@router.post("/records")
async def send_record(
    record: TypedRecord,
    at: AtTable,
    visitor: CurrentVisitor,
    idempotency_key: Annotated[str, Header(description="A repeat with the same key counts once.")] = "",
) -> Receipt:
    """A tally, a holding or a typed sheet. Only the host's may say `accepted`."""
    delivery = Delivery(visitor, digest_of(f"record {idempotency_key or new_secret()}"))
    typed = await asyncio.to_thread(record_from_mapping, record)
    return _receipt(at, visitor, await sending.send_record(at, delivery, typed))


def _receipt(table: LiveTable, visitor: Visitor, outcome: sending.Outcome) -> Receipt:
    errors = [
        f"Page {each.page}: " * bool(each.page) + sentence(each.error or "") for each in outcome.failures
    ]
    if errors and not outcome.sheets and not outcome.notes:
        raise Refusal(Kind.UNREADABLE, errors[0])
    ranking = ranking_of(table)
    return Receipt(
        table=table.info.id,
        sheets=[row_of(table, ranking[sheet.id], visitor) for sheet in outcome.sheets if sheet.id in ranking],
        errors=errors,
        notes=list(outcome.notes),
    )
