"""Sending a photo or a typed record to a table. Both return only once the sheet is on the disk."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sheetkit.judging.intake import FilePart, Found, contents_of, cut_short, page_slices, take_in
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result
from sheetkit.judging.submissions import Submission
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import RollPage
from sheetkit.reading.detections import Seen
from sheetkit.reading.photos import may_have_pages, page_count
from sheetkit.records import Holding, Record, Tally
from sheetkit.tables.entries import Entry
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.live import LiveTable
from sheetkit.tables.pool import CutShortError, Pool, Priority
from sheetkit.tables.refusals import TooLargeError, UnreadableError
from sheetkit.tables.retakes import MOST_SHEETS, Delivery, already_there, changes_for
from sheetkit.tables.store import StoredEntry
from sheetkit.tables.uploads import Upload

# A scanner's stack takes its turns with everybody else's photos.
_PAGES_AT_A_TIME = 4
# The whole file goes to a worker for each turn.
_MOST_TURNS = 16
_HOSTS_ROLL_SHEET = "This is a Roll Sheet, which only the host can set. Photograph your Dig Sheet."
_TYPED_FILES = {Tally: "tally", Holding: "cards"}


@dataclass(frozen=True)
class Outcome:
    sheets: Sequence[StoredEntry]
    notes: Sequence[str]
    # The pages that could not be used.
    failures: Sequence[Result] = ()


async def send_photo(table: LiveTable, pool: Pool, delivery: Delivery, photo: bytes) -> Outcome:
    is_known = already_there(table, delivery.receipt)
    found, skipped = ([], []) if is_known else await _read(pool, delivery.file, photo)
    uploads = [
        _filed(each.kept, each.item.unjudged().id)
        for each in found
        if each.kept and isinstance(each.item, Submission)
    ]
    failures = [each.item for each in found if isinstance(each.item, Result)]
    roll_pages = [each.item for each in found if isinstance(each.item, RollPage) and delivery.visitor.is_host]
    if found and not uploads and not roll_pages:
        if not failures:
            raise UnreadableError(_HOSTS_ROLL_SHEET)
        return Outcome((), (), failures)
    outcome = await _enter(table, delivery, uploads, roll_pages[-1] if roll_pages else None)
    return Outcome(outcome.sheets, [*outcome.notes, *(note.message for note in skipped)], failures)


async def send_record(table: LiveTable, delivery: Delivery, record: Record) -> Outcome:
    entry = Entry(_TYPED_FILES.get(type(record), "record"), record, typed=True)
    upload = Upload(entry.with_acceptance(record.accepted and delivery.visitor.is_host), {})
    return await _enter(table, delivery, [upload], None)


async def _read(pool: Pool, file: str, photo: bytes) -> tuple[list[Found[Upload]], list[Note]]:
    count, parts = 1, []
    with suppress(CutShortError):
        count = await pool.run(Priority.QUEUED, page_count, photo) if may_have_pages(photo) else 1
    if count > MOST_SHEETS:
        raise TooLargeError(f"This file has {count} pages, and a table holds {MOST_SHEETS} sheets.")
    for pages in page_slices(count, max(_PAGES_AT_A_TIME, math.ceil(count / _MOST_TURNS))):
        part = FilePart(file, photo, pages, _upload_of)
        try:
            parts.append(await pool.run(Priority.QUEUED, take_in, part))
        except CutShortError:
            parts.append(cut_short(part))
    return contents_of(file, parts)


def _upload_of(seen: Seen, submission: Submission) -> Upload:
    return ENTRIES[seen.game].upload_of(seen, submission)


def _filed(upload: Upload, file: str) -> Upload:
    return replace(upload, entry=replace(upload.entry, file=file))


async def _enter(
    table: LiveTable, delivery: Delivery, uploads: Sequence[Upload], roll_page: RollPage | None
) -> Outcome:
    async with table.changing():
        # One that only lies beside a Dig Sheet gives way to the host's choice.
        if uploads and table.info.roll_sheet:
            roll_page = None
        if sheets := already_there(table, delivery.receipt):
            notes = ["This was sent before, and counts once."]
        else:
            changes = await asyncio.to_thread(changes_for, table, delivery, uploads)
            sheets = await table.save(
                changes, replace(table.info, roll_sheet=roll_page or table.info.roll_sheet)
            )
            retaken = any(change.sheet.id for change in changes) and delivery.round is None
            notes = ["This replaces the earlier photo of the sheet."] * retaken
    if roll_page:
        notes.append(f"The table now plays with Roll Sheet {roll_sheet_name(roll_page.roll_sheet)}.")
    await table.judge.judge_first({sheet.entry.file for sheet in sheets})
    return Outcome(sheets, notes)
