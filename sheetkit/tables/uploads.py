"""Sending a photo or a typed record to a table. Both return only once the sheet is on the disk."""

import asyncio
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.pages import RollPage, SheetRecord, Tally
from sheetkit.gempacked.rules.components import Holding
from sheetkit.messages import listed
from sheetkit.results.judge import FilePart, Found, contents_of, cut_short, page_slices, take_in
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Record, Result, Submission, player_key
from sheetkit.scores import Note
from sheetkit.tables import store
from sheetkit.tables.changes import MOST_SHEETS, Delivery, already_there, changes_for, set_up_with
from sheetkit.tables.entries import StoredEntry, TooLargeError, UnreadableError, UnreadPhoto, Upload
from sheetkit.tables.galactic import is_blank, roll_page_of, upload_of_scanned
from sheetkit.tables.live import LiveTable
from sheetkit.tables.versions import ENTRIES
from sheetkit.vision.files import Seen
from sheetkit.vision.photos import may_have_pages, page_count
from sheetkit.workers import CutShortError, Pool, Priority

# A scanner's stack takes its turns with everybody else's photos.
_PAGES_AT_A_TIME = 4
# The whole file goes to a worker for each turn.
_MOST_TURNS = 16
_HOSTS_ROLL_SHEET = "This is a Roll Sheet, which only the host can set. Photograph your Dig Sheet."
_SENT_BEFORE = "This was sent before, and counts once."
# What phones, and the route, call every photo.
_COMMON_STEMS = ("", "image", "photo")
_TYPED_FILES = {Tally: "tally", Holding: "cards"}


class Action(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    ROUND = "round"
    REPEATED = "repeated"


@dataclass(frozen=True)
class Entered:
    sheet: StoredEntry
    action: Action
    # What it took the place of, with its total.
    before: StoredEntry | None = None


@dataclass(frozen=True)
class Outcome:
    entered: Sequence[Entered]
    notes: Sequence[str]
    # The pages that could not be used.
    failures: Sequence[Result] = ()


async def send_photo(table: LiveTable, pool: Pool, delivery: Delivery, photo: bytes) -> Outcome:
    if sheets := already_there(table, delivery.receipt):
        return await _repeated(table, sheets)
    found, skipped = await _read(pool, delivery.file, photo, await table.layout_sources(pool))
    uploads, roll_pages, failures = _sorted_out(found)
    is_host, notes = delivery.visitor.is_host, []
    # One that only lies beside a Dig Sheet gives way to the host's choice.
    roll_page = roll_pages[-1] if roll_pages and is_host and not (uploads and table.info.roll_sheet) else None
    # A lone photo of a blank sheet is kept, as its marks may only be too faint.
    if len(uploads) > 1 or may_have_pages(photo):
        blank = await asyncio.to_thread(lambda: [page for page in uploads if is_blank(uploads[page].entry)])
        uploads = {page: upload for page, upload in uploads.items() if page not in blank}
        notes = [_left_out(blank)] if blank else []
    if not uploads and not roll_page:
        if notes or not failures:
            raise UnreadableError(
                f"{notes[0]} Send the sheets that were played." if notes else _HOSTS_ROLL_SHEET
            )
        return Outcome((), (), failures)
    if delivery.name and len(uploads) > 1 and delivery.replaces is None:
        notes.append(
            f"The name {delivery.name} was not used, as this file has {len(uploads)} results. Name each."
        )
    outcome = await _enter(table, delivery, list(uploads.values()), roll_page)
    return Outcome(outcome.entered, [*outcome.notes, *notes, *(note.message for note in skipped)], failures)


async def send_roll_sheet(table: LiveTable, pool: Pool, delivery: Delivery, photo: bytes) -> Outcome:
    """A Dig Sheet will do, as its code holds the Roll Sheet that it was printed with."""
    found, _ = await _read(pool, delivery.file, photo)
    uploads, roll_pages, failures = _sorted_out(found)
    printed = (roll_page_of(each.entry) for each in uploads.values())
    if roll_page := next(filter(None, (*roll_pages, *printed)), None):
        return await _enter(table, delivery, (), roll_page)
    if not failures:
        raise UnreadableError("This photo shows no Roll Sheet. Photograph that, or one of its Dig Sheets.")
    return Outcome((), (), failures)


async def send_record(table: LiveTable, delivery: Delivery, record: Record) -> Outcome:
    entry = Entry(_TYPED_FILES.get(type(record), "record"), record, typed=True)
    upload = Upload(entry.with_acceptance(record.accepted and delivery.visitor.is_host), {})
    return await _enter(table, delivery, [upload], None)


async def send_scanned(
    table: LiveTable, delivery: Delivery, record: Record, picture: bytes | None
) -> Outcome:
    if isinstance(record, SheetRecord) and picture:
        upload = await asyncio.to_thread(upload_of_scanned, record, picture)
    else:
        upload = Upload(Entry("", record, typed=True), {})
    return await _enter(table, delivery, [_with(upload, file=delivery.file)], None)


async def note_attempt(
    table: LiveTable, delivery: Delivery, outcome: Outcome, key: str, say: Callable[[str], str]
) -> None:
    """Its failures replace the unread photos that it retakes. A retake has the failed one's `key`."""
    visitor, earlier = delivery.visitor, table.sheets.get(delivery.replaces)
    is_repeat = any(each.action is Action.REPEATED for each in outcome.entered)
    # A retake that fails leaves the result as it was.
    if is_repeat or (earlier and delivery.round is None and not outcome.entered):
        return
    if not (outcome.failures or table.unread):
        return
    own = None if visitor.is_host else table.roster.device_of(visitor).player
    name, key = table.label(earlier) if earlier else delivery.name or own, key or delivery.receipt
    players = {player_key(table.label(each.sheet)) for each in outcome.entered}
    async with table.changing():
        retaken = [photo for photo in table.unread if _retakes(photo, delivery, key, name, players)]
        name = name or next((photo.name for photo in retaken if photo.key == key), None)
        failures = (replace(each, error=say(each.error or "")) for each in outcome.failures)
        new = [
            (f"{delivery.receipt}#{each.page}", each, None) if each.page else (key, each, name)
            for each in failures
        ]
        await table.change_unread(store.replace_unread, retaken, visitor.device, new)


def _retakes(photo: UnreadPhoto, delivery: Delivery, key: str, name: str | None, players: set[str]) -> bool:
    """A guest hands in their own result, and the host anybody's."""
    visitor = delivery.visitor
    if photo.name and player_key(photo.name) in players:
        return True
    if photo.name and name:
        return player_key(photo.name) == player_key(name) or photo.key == key
    if photo.device != visitor.device:
        return photo.key == key and visitor.is_host
    is_same_file = photo.file == delivery.file and PurePath(photo.file).stem.lower() not in _COMMON_STEMS
    return photo.key == key or (not photo.page and (is_same_file or not visitor.is_host))


async def _read(
    pool: Pool, file: str, photo: bytes, layouts: Sequence[object] = ()
) -> tuple[list[Found[Upload]], list[Note]]:
    count, parts = 1, []
    with suppress(CutShortError):
        count = await pool.run(Priority.QUEUED, page_count, photo) if may_have_pages(photo) else 1
    if count > MOST_SHEETS:
        raise TooLargeError(f"This file has {count} pages, and a table holds {MOST_SHEETS} sheets.")
    for pages in page_slices(count, max(_PAGES_AT_A_TIME, math.ceil(count / _MOST_TURNS))):
        part = FilePart(file, photo, pages, upload_of, layouts)
        try:
            parts.append(await pool.run(Priority.QUEUED, take_in, part))
        except CutShortError:
            parts.append(cut_short(part))
    return contents_of(file, parts)


def upload_of(seen: Seen, submission: Submission) -> Upload:
    return ENTRIES[seen.game].upload_of(seen, submission)


def _sorted_out(found: Sequence[Found[Upload]]) -> tuple[dict[int, Upload], list[RollPage], list[Result]]:
    """The uploads by their page in the file, the Roll Sheets, and the failures."""
    uploads = {
        each.item.page or place: _with(each.kept, file=each.item.unjudged().id)
        for place, each in enumerate(found, 1)
        if each.kept and isinstance(each.item, Submission)
    }
    items = [each.item for each in found]
    roll_pages = [item for item in items if isinstance(item, RollPage)]
    return uploads, roll_pages, [item for item in items if isinstance(item, Result)]


def _left_out(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return f"Page {pages[0]} is a blank sheet, and was left out."
    return f"Pages {listed(list(map(str, pages)))} are blank sheets, and were left out."


def _with(upload: Upload, **of_entry: Any) -> Upload:
    return replace(upload, entry=replace(upload.entry, **of_entry))


async def _enter(
    table: LiveTable, delivery: Delivery, uploads: Sequence[Upload], roll_page: RollPage | None
) -> Outcome:
    async with table.changing():
        if not (repeated := already_there(table, delivery.receipt)):
            uploads = [_with(each, record=table.with_names(each.entry.record)) for each in uploads]
            changes = await asyncio.to_thread(changes_for, table, delivery, uploads)
            replaced = filter(None, (table.sheets.get(change.sheet.id) for change in changes))
            before = {old.id: replace(old, total=table.judge.total_of(old.entry.file)) for old in replaced}
            info = set_up_with(table.info, roll_sheet=roll_page or table.info.roll_sheet)
            saved = await table.save(delivery.writer, changes, info)
    if repeated:
        return await _repeated(table, repeated)
    await table.judge.judge_first({sheet.entry.file for sheet in saved})
    again = Action.REPLACED if delivery.round is None else Action.ROUND
    entered = [Entered(it, again if it.id in before else Action.ADDED, before.get(it.id)) for it in saved]
    notes = ["This replaces the earlier photo of the sheet."] * (bool(before) and again is Action.REPLACED)
    if roll_page:
        notes.append(f"The table now plays with Roll Sheet {roll_sheet_name(roll_page.roll_sheet)}.")
    return Outcome(entered, notes)


async def _repeated(table: LiveTable, sheets: Sequence[StoredEntry]) -> Outcome:
    await table.judge.judge_first({sheet.entry.file for sheet in sheets})
    return Outcome([Entered(sheet, Action.REPEATED) for sheet in sheets], [_SENT_BEFORE])
