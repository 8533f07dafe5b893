"""Where what a photo shows goes: onto a new sheet of the table, or in place of an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sheetkit.errors import SheetkitError
from sheetkit.tables.entries import Entry
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.gempacked.entries import cards_picture, with_round
from sheetkit.tables.live import LiveTable, may_change
from sheetkit.tables.refusals import (
    ConflictError,
)
from sheetkit.tables.store import Change, StoredEntry
from sheetkit.tables.uploads import Upload
from sheetkit.tables.visitors import Visitor

# Every change looks at all of a table's dice logs, and every phone fetches the whole ranking.
MOST_SHEETS = 500


@dataclass(frozen=True)
class Delivery:
    visitor: Visitor
    receipt: str
    name: str | None = None
    replaces: int | None = None
    round: int | None = None
    # What the results call it.
    file: str = "photo"


def already_there(table: LiveTable, receipt: str) -> list[StoredEntry]:
    return [sheet for sheet in table.sheets.values() if receipt in sheet.receipts]


def changes_for(table: LiveTable, delivery: Delivery, uploads: Sequence[Upload]) -> list[Change]:
    if delivery.name and len(uploads) == 1:
        uploads = [replace(uploads[0], entry=uploads[0].entry.named(delivery.name))]
    if delivery.replaces is not None and uploads:
        return [_as_asked(table.own_sheet(delivery.replaces, delivery.visitor), delivery, uploads)]
    own = {sheet.id: sheet for sheet in table.sheets.values() if may_change(delivery.visitor, sheet)}
    files = {sheet.entry.file for sheet in table.sheets.values()}
    changes = []
    for upload in uploads:
        if earlier := next((sheet for sheet in own.values() if _is_retake(sheet, upload)), None):
            changes.append(_retake(own.pop(earlier.id), delivery, upload))
            continue
        if len(files) >= MOST_SHEETS:
            raise ConflictError(f"A table holds {MOST_SHEETS} sheets. Ask the host for a new one.")
        entry = _under_a_free_name(upload.entry, files)
        files.add(entry.file)
        changes.append(
            Change(StoredEntry(None, delivery.visitor.device, (delivery.receipt,), entry), upload.pictures)
        )
    return changes


def _as_asked(earlier: StoredEntry, delivery: Delivery, uploads: Sequence[Upload]) -> Change:
    if len(uploads) > 1:
        uploads = [upload for upload in uploads if _is_retake(earlier, upload)]
    if len(uploads) != 1:
        raise SheetkitError("This photo shows several sheets. Take it again with only the one.")
    upload = uploads[0]
    if delivery.round is None:
        return _retake(earlier, delivery, upload)
    entry = with_round(earlier.entry, delivery.round, upload.entry)
    sheet = replace(earlier, entry=entry, receipts=(earlier.receipts[0], delivery.receipt))
    return Change(sheet, {cards_picture(delivery.round): upload.pictures[cards_picture(1)]})


def _is_retake(earlier: StoredEntry, upload: Upload) -> bool:
    return ENTRIES[earlier.entry.record.game].is_retake(earlier.entry, upload.entry)


def _retake(earlier: StoredEntry, delivery: Delivery, upload: Upload) -> Change:
    sheet = StoredEntry(earlier.id, earlier.owner, (delivery.receipt,), earlier.entry.retaken(upload.entry))
    return Change(sheet, upload.pictures)


def _under_a_free_name(entry: Entry, taken: Collection[str]) -> Entry:
    """Phones call every photo image.jpg, and a result's id must be its own."""
    names = (f"{entry.file} ({number})" if number > 1 else entry.file for number in count(1))
    return replace(entry, file=next(name for name in names if name not in taken))
