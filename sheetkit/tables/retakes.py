"""Where what a photo shows goes: onto a new sheet of the table, or in place of an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sheetkit.errors import SheetkitError
from sheetkit.judging.players import player_key
from sheetkit.tables.entries import Entry
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.gempacked.entries import cards_picture, with_round
from sheetkit.tables.live import LiveTable
from sheetkit.tables.refusals import ConflictError, QuestionError
from sheetkit.tables.stored import Change, StoredEntry, Writer
from sheetkit.tables.uploads import Upload
from sheetkit.tables.visitors import Visitor

# Every change looks at all of a table's dice logs, and every phone fetches the whole ranking.
MOST_SHEETS = 500


@dataclass(frozen=True)
class Delivery:
    writer: Writer
    receipt: str
    name: str | None = None
    replaces: int | None = None
    round: int | None = None
    # What the results call it.
    file: str = "photo"
    # Whether a retake that looks like a mistake is refused, so that the sender can be asked.
    ask: bool = False

    @property
    def visitor(self) -> Visitor:
        return self.writer.visitor


def already_there(table: LiveTable, receipt: str) -> list[StoredEntry]:
    return [sheet for sheet in table.sheets.values() if receipt in sheet.receipts]


def require_room(sheets: int) -> None:
    if sheets >= MOST_SHEETS:
        raise ConflictError(f"A table holds {MOST_SHEETS} sheets. Ask the host for a new one.")


def changes_for(table: LiveTable, delivery: Delivery, uploads: Sequence[Upload]) -> list[Change]:
    if delivery.name and len(uploads) == 1:
        uploads = [replace(uploads[0], entry=uploads[0].entry.named(delivery.name))]
    visitor = delivery.visitor
    if delivery.replaces is not None and uploads:
        return [_as_asked(table.own_sheet(delivery.replaces, visitor), delivery, uploads)]
    own = {sheet.id: sheet for sheet in table.sheets.values() if table.may_change(visitor, sheet)}
    files = {sheet.entry.file for sheet in table.all_sheets.values()}
    sheets, changes = count(len(table.sheets)), []
    for upload in uploads:
        if earlier := next((sheet for sheet in own.values() if _is_retake(sheet, upload, visitor)), None):
            changes.append(_retake(own.pop(earlier.id), (delivery.receipt,), upload))
            continue
        require_room(next(sheets))
        seated = replace(upload.entry, record=table.seating.named(upload.entry.record))
        entry = _under_a_free_name(seated, files)
        files.add(entry.file)
        changes.append(Change(StoredEntry(None, visitor.device, (delivery.receipt,), entry), upload.pictures))
    return changes


def earlier_result(table: LiveTable, new: StoredEntry) -> StoredEntry | None:
    """The newest other one of its sender's that may be the same player's."""
    sender = new.stamp.by
    assert sender
    others = (sheet for sheet in reversed(table.sheets.values()) if sheet.receipts != new.receipts)
    return next(
        (
            sheet
            for sheet in others
            if table.roster.is_own(sender, sheet) and _may_be_one_player(sheet.entry, new.entry)
        ),
        None,
    )


async def replace_with(
    table: LiveTable, sheet_id: int, other_id: int, round: int | None, writer: Writer
) -> None:
    """Makes a result that was added as a new one a retake after all, or one round of the earlier one."""
    if sheet_id == other_id:
        raise SheetkitError("a result cannot replace itself. Name another one.")
    async with table.changing():
        earlier, other = (table.own_sheet(each, writer.visitor) for each in (sheet_id, other_id))
        pictures = {
            part: await table.picture(other_id, part, None, writer.visitor) for part in other.pictures
        }
        upload = Upload(other.entry, pictures)
        if round is None:
            retaken = _retake(earlier, other.receipts, upload)
        else:
            retaken = _as_round(earlier, round, other.receipts[0], upload)
        moved = Change(replace(other, removed=True, moved_to=sheet_id))
        await table.refuse_if_stale(writer, retaken.sheet)
        # The writer's version is the earlier result's. The other one moves with all that it has now.
        await table.save(Writer(writer.visitor), [retaken, moved])
    await table.judge.judge_first({earlier.entry.file})


def _may_be_one_player(one: Entry, other: Entry) -> bool:
    if one.record.game is not other.record.game:
        return False
    if one.record.name and other.record.name:
        return player_key(one.record.name) == player_key(other.record.name)
    return not ENTRIES[one.record.game].are_other_prints(one, other)


def _as_asked(earlier: StoredEntry, delivery: Delivery, uploads: Sequence[Upload]) -> Change:
    if len(uploads) > 1:
        uploads = [upload for upload in uploads if _shows_again(earlier.entry, upload.entry)]
    if len(uploads) != 1:
        raise SheetkitError("This photo shows several sheets. Take it again with only the one.")
    upload = uploads[0]
    if delivery.round is None:
        if delivery.ask and (question := _question(earlier.entry, upload.entry)):
            raise QuestionError(question)
        return _retake(earlier, (delivery.receipt,), upload)
    return _as_round(earlier, delivery.round, delivery.receipt, upload)


def _as_round(earlier: StoredEntry, number: int, receipt: str, upload: Upload) -> Change:
    entry, part = with_round(earlier.entry, number, upload.entry), cards_picture(number)
    receipts = [*earlier.receipts, *[earlier.receipts[0]] * (number - len(earlier.receipts))]
    receipts[number - 1] = receipt
    pictures = {other: version for other, version in earlier.pictures.items() if other != part}
    sheet = replace(earlier, entry=entry, receipts=tuple(receipts), pictures=pictures)
    return Change(sheet, {part: jpeg} if (jpeg := upload.pictures.get(cards_picture(1))) else {})


def _question(entry: Entry, photo: Entry) -> str | None:
    was, shown = ENTRIES[entry.record.game], ENTRIES[photo.record.game]
    if was is not shown:
        return f"This photo shows {shown.title_of(photo)}, and the result is of {was.title_of(entry)}."
    return was.retake_question(entry, photo)


def _shows_again(entry: Entry, photo: Entry) -> bool:
    return ENTRIES[entry.record.game].is_retake(entry, photo)


def _is_retake(earlier: StoredEntry, upload: Upload, visitor: Visitor) -> bool:
    """Any game on a photocopy has all the marks of a blank sheet, so another's must match both ways."""
    return _shows_again(earlier.entry, upload.entry) and (
        earlier.owner == visitor.device or _shows_again(upload.entry, earlier.entry)
    )


def _retake(earlier: StoredEntry, receipts: tuple[str, ...], upload: Upload) -> Change:
    """The host's acceptance was of the old photo, and ends with it."""
    old, new = earlier.entry, upload.entry
    if old.record.game is new.record.game:
        new = ENTRIES[new.record.game].retaken(old, new)
    entry = replace(new, file=old.file).named(old.record.name or new.record.name)
    return Change(replace(earlier, receipts=receipts, entry=entry, pictures={}), upload.pictures)


def _under_a_free_name(entry: Entry, taken: Collection[str]) -> Entry:
    """Phones call every photo image.jpg, and a result's id must be its own."""
    names = (f"{entry.file} ({number})" if number > 1 else entry.file for number in count(1))
    return replace(entry, file=next(name for name in names if name not in taken))
