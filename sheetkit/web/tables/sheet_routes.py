"""Sending a sheet, correcting, accepting and deleting it, and its earlier versions."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Header, Path, Query, Request, Response
from pydantic import AfterValidator, Base64Bytes, BaseModel, Field

from sheetkit.documents.layouts import RecordContext
from sheetkit.documents.yaml import MAX_NAME_LENGTH, tidy_name
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import Tally
from sheetkit.galactic.rules.mines import Element, Names
from sheetkit.games import record_from_bytes, record_from_mapping
from sheetkit.gempacked.rules.components import ADVANCED_ROUNDS
from sheetkit.scoreboard import Record, Result
from sheetkit.tables import changes, store, uploads
from sheetkit.tables.changes import Delivery, Edit
from sheetkit.tables.entries import Role, StoredEntry, UnreadableError, Visitor, digest_of, new_secret
from sheetkit.tables.galactic import NAME
from sheetkit.tables.live import LiveTable
from sheetkit.tables.versions import Version, differing, what_was_done
from sheetkit.vision.photos import check_head
from sheetkit.web.facts import gives
from sheetkit.web.guards import CurrentVisitor
from sheetkit.web.refusals import Kind, Refusal, sentence
from sheetkit.web.tables import dependencies
from sheetkit.web.tables.dependencies import AllTables, AtSheet, CurrentWriter, Name, SendingTo
from sheetkit.web.tables.views import Receipt, SheetState, TableState, receipt_of, sheet_state, state_of

# A class of sixty can send at once, in photos of the usual 5 MB.
MOST_PHOTOS, MOST_MEGABYTES = 64, 400
# A phone's EXIF data and preview can fill the first few hundred kB of a JPEG.
_HEAD_CHECKS = (2**10, 2**17, 2**20)


class Receiver:
    """Takes the body of an upload in, within the limits. A photo is only ever in memory."""

    def __init__(self) -> None:
        # The bytes that each request holds, by its id.
        self._held: dict[int, int] = {}

    @asynccontextmanager
    async def receiving(self, request: Request) -> AsyncIterator[bytes]:
        """The request's photo, which holds its place in the queue until the block ends."""
        try:
            self._hold(request, int(request.headers.get("content-length", 0)))
            yield await self._whole(request)
        finally:
            self._held.pop(id(request), None)

    async def _whole(self, request: Request) -> bytes:
        photo = bytearray()
        async for chunk in request.stream():
            self._hold(request, len(photo) + len(chunk))
            photo += chunk
            if any(len(photo) - len(chunk) < mark <= len(photo) for mark in _HEAD_CHECKS):
                try:
                    check_head(bytes(photo))
                except SheetkitError as error:
                    raise UnreadableError(error.message) from None
        return bytes(photo)

    def _hold(self, request: Request, size: int) -> None:
        self._held[id(request)] = max(size, self._held.get(id(request), 0))
        if len(self._held) > MOST_PHOTOS or sum(self._held.values()) > MOST_MEGABYTES * 10**6:
            raise Refusal(Kind.BUSY, "sheetkit is busy with other photos. Try again in a moment.")


# Sending a photo or a typed record to a table. The answer comes only once the sheet is on the disk.

sending_router = APIRouter(
    prefix="/api/tables/{table}", tags=["sheets"], dependencies=dependencies.AS_SENTENCES
)

Word = Annotated[str, AfterValidator(tidy_name), Field(min_length=1, max_length=MAX_NAME_LENGTH)]


class Typed(BaseModel, extra="allow"):
    names: dict[Element | Literal["boulder"], tuple[Word, Word]] = Field(
        {}, description="Only for a tally: its layout's names, for one and for several."
    )

    def record(self, context: RecordContext) -> Record:
        record = record_from_mapping(self.model_extra or {}, context)
        names = Names(tuple((str(thing), *words) for thing, words in self.names.items()))
        return record.with_names(names) if isinstance(record, Tally) else record


TypedRecord = Annotated[
    Typed,
    Body(
        description="A record, as `sheetkit score` takes it.",
        examples=[{"game": "gempacked", "name": "North", "cards": ["red_diamond", "nova"], "pips": 3}],
    ),
]
UnreadId = Annotated[int, Path(ge=0, le=dependencies.LARGEST_VERSION)]


@sending_router.post("/photos", openapi_extra=dependencies.takes_file("JPEG, HEIC, PNG, WebP, TIFF or PDF"))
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
            outcome = uploads.Outcome((), (), [Result(delivery.file, error=error.message)])
        else:
            if not only:
                digest = await asyncio.to_thread(hashlib.sha256, photo)
                delivery = replace(delivery, receipt=digest_of(f"{digest.hexdigest()} {replaces} {round}"))
            send = uploads.send_roll_sheet if only else uploads.send_photo
            outcome = await send(at, tables.pool, delivery, photo)
    if not only:
        await uploads.note_attempt(at, delivery, outcome, attempt, sentence)
    return receipt_of(at, delivery, outcome, tables.current)


@sending_router.post("/records")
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
    typed = await asyncio.to_thread(record.record, context)
    outcome = await uploads.send_record(at, delivery, typed)
    await uploads.note_attempt(at, delivery, outcome, "", sentence)
    return receipt_of(at, delivery, outcome, tables.current)


@sending_router.delete("/unread/{photo}", status_code=204)
async def dismiss_unread(photo: UnreadId, at: SendingTo, visitor: CurrentVisitor) -> None:
    """The ranking no longer waits for this photo, which could not be read. For its sender and the host."""
    await _set_dismissed(at, photo, True, visitor)


@sending_router.post("/unread/{photo}/restore", status_code=204)
async def restore_unread(photo: UnreadId, at: SendingTo, visitor: CurrentVisitor) -> None:
    """The ranking waits for it again."""
    await _set_dismissed(at, photo, False, visitor)


class Scanned(dependencies.Strict):
    file: Name
    record: Base64Bytes = Field(description="The record's file.")
    picture: Base64Bytes | None = Field(None, description="Its file in the folder `pictures`.")


@sending_router.post("/scanned", dependencies=dependencies.HOST_ONLY)
async def send_scanned(scanned: Scanned, at: SendingTo, tables: AllTables, writer: CurrentWriter) -> Receipt:
    """One result that `sheetkit scan -o` kept, with its open doubts. Safe to repeat. For the host only."""
    receipt = digest_of(f"scanned {scanned.file} {scanned.record!r}")
    delivery = Delivery(writer, receipt, file=scanned.file or "record")
    context = RecordContext(pages=await tables.roster.printed_pages())
    record = await asyncio.to_thread(record_from_bytes, scanned.record, delivery.file, context)
    outcome = await uploads.send_scanned(at, delivery, record, scanned.picture)
    return receipt_of(at, delivery, outcome, tables.current)


async def _set_dismissed(table: LiveTable, photo: int, dismissed: bool, visitor: Visitor) -> None:
    device = None if visitor.is_host else visitor.device
    async with table.changing():
        await table.change_unread(store.set_dismissed, photo, dismissed, device)


router = APIRouter(
    prefix="/api/tables/{table}/sheets/{sheet}", tags=["sheets"], dependencies=dependencies.AS_SENTENCES
)

_JPEG = "image/jpeg"
# More than the largest sheet has fields.
_MOST_CORRECTIONS = 500


class SheetChange(dependencies.Strict):
    """A key that is left out stays as it is."""

    name: Name | None = Field(None, description="Empty takes the name away.")
    corrections: dict[str, str | None] = Field(
        {},
        max_length=_MOST_CORRECTIONS,
        description="Values by field, as doubts name them. Null takes a correction back.",
        examples=[{"cell.C1": "4", "track.gold": "3"}],
    )
    record: Typed | None = Field(None, description="In place of a holding, or of a typed record.")
    accepted: bool | None = Field(
        None, description="Lets it compete whatever its verdict. For the host only."
    )


@router.get("", response_model=SheetState)
async def get_sheet(
    request: Request, sheet: int, at: AtSheet, visitor: CurrentVisitor, wait: dependencies.Wait = False
) -> Response:
    """Everybody at the table may look at every sheet."""
    if wait:
        await at.judge.finish()
    return dependencies.unless_known(request, sheet_state(at, sheet, visitor))


@router.patch("")
async def change_sheet(sheet: int, change: SheetChange, at: AtSheet, writer: CurrentWriter) -> SheetState:
    """Answers with the new score. A guest changes only what came from their own device."""
    record = None
    if change.record is not None:
        record = at.with_names(await asyncio.to_thread(change.record.record, RecordContext()))
    await changes.edit_sheet(
        at, sheet, Edit(change.name, change.corrections, record, change.accepted), writer
    )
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
    await changes.replace_with(at, sheet, other, round, writer)
    return sheet_state(at, sheet, writer.visitor)


@router.delete("", status_code=204)
async def delete_sheet(
    sheet: int, at: AtSheet, writer: CurrentWriter, erase: dependencies.Erase = False
) -> None:
    """It can be restored, unless it is erased. A guest withdraws only their own."""
    if erase:
        writer.visitor.require_host()
        await at.erase(sheet, writer)
    else:
        await changes.remove_sheet(at, sheet, writer)


@router.get("/pictures/{part}", response_class=Response, responses=gives(_JPEG))
async def get_picture(
    sheet: int,
    part: str,
    at: AtSheet,
    visitor: CurrentVisitor,
    of: Annotated[
        int | None,
        Query(
            ge=0,
            le=dependencies.LARGEST_VERSION,
            description="The version that brought it, as links give it.",
        ),
    ] = None,
) -> Response:
    """`sheet` is the flattened page, `name` its name box, and `cards-1` the cards of round 1."""
    jpeg = await at.picture(sheet, part, of, visitor)
    return Response(jpeg, media_type=_JPEG, headers={"Cache-Control": "private, max-age=3600"})


history_router = APIRouter(
    prefix="/api/tables/{table}", tags=["history"], dependencies=dependencies.AS_SENTENCES
)

To = Annotated[
    int | None, Query(ge=0, description="The version to go back to. With none, what was deleted comes back.")
]


class Step(BaseModel):
    version: int
    time: datetime | None = Field(description="Null, as is `by`, for what an older sheetkit saved.")
    by: Role | None
    mine: bool = Field(description="Whether the device that asks made it.")
    text: str = Field(description="What was done, for a person to read.")
    removed: bool
    restorable: bool = Field(description="Whether going back to it would change anything, and is allowed.")


class SetUpStep(Step):
    rolls: list[tuple[int, int] | None]


class SheetStep(Step):
    sheet: int
    label: str
    total: int | None = Field(description="What this version scored.")
    picture: str | None


@history_router.get("/history", dependencies=dependencies.HOST_ONLY)
async def set_up_history(at: dependencies.AtTable, visitor: CurrentVisitor) -> list[SetUpStep]:
    """Of the name, the dice and the Roll Sheet. The present version comes first. For the host only."""
    versions = await at.versions_of(at.info)
    steps = zip(_steps(versions, visitor, True), versions, strict=True)
    return [SetUpStep(**dict(step), rolls=list(info.rolls)) for step, info in steps]


@history_router.post("/restore", dependencies=dependencies.HOST_ONLY)
async def restore_table(
    table_id: dependencies.TableId, tables: AllTables, writer: CurrentWriter, to: To = None
) -> TableState:
    """Going back makes a new version, so it can be undone too. For the host only."""
    if to is None:
        table = await tables.bring_back(table_id, writer)
    else:
        await changes.restore_set_up(table := await tables.table(table_id), to, writer)
    return state_of(table, writer.visitor, tables)


@history_router.get("/sheets/{sheet}/history")
async def sheet_history(sheet: int, at: AtSheet, visitor: CurrentVisitor) -> list[SheetStep]:
    """The present version comes first. For the sheet's owner and the host."""
    present = at.own_sheet(sheet, visitor, or_removed=True)
    total, versions = at.judge.total_of(present.entry.file), await at.versions_of(present)
    # It may have been erased meanwhile.
    at.sheet(sheet, or_removed=True)
    steps = _steps(versions, visitor, changes.may_restore(visitor, present))
    return [
        SheetStep(
            **dict(step),
            sheet=sheet,
            label=at.label(version),
            total=total if version is present else version.total,
            picture=_newest_photo(at, version),
        )
        for step, version in zip(steps, versions, strict=True)
    ]


@history_router.post("/sheets/{sheet}/restore")
async def restore(sheet: int, at: AtSheet, writer: CurrentWriter, to: To = None) -> SheetState:
    """With its pictures and corrections. Going back makes a new version, so it can be undone too."""
    await changes.restore_sheet(at, sheet, to, writer)
    return sheet_state(at, sheet, writer.visitor)


def _steps(versions: Sequence[Version], visitor: Visitor, allowed: bool) -> list[Step]:
    return [
        Step(
            version=stamp.version,
            time=stamp.time,
            by=stamp.by.role if stamp.by else None,
            mine=stamp.by is not None and stamp.by.device == visitor.device,
            text=sentence(what_was_done(before, version)),
            removed=version.removed,
            restorable=allowed and not version.removed and bool(differing(version, versions[0])),
        )
        for version, before in zip_longest(versions, versions[1:])
        for stamp in [version.stamp]
    ]


def _newest_photo(table: LiveTable, sheet: StoredEntry) -> str | None:
    photos = sorted((version, part) for part, version in sheet.pictures.items() if part != NAME)
    return dependencies.picture_link(table, sheet, photos[-1][1]) if photos else None
