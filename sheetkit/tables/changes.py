"""Changing a table's set-up or an entry, retakes, removing a sheet, and bringing an earlier version back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from sheetkit.documents.problems import quoted
from sheetkit.errors import SheetkitError
from sheetkit.galactic.judge.corrections import AS_LOGGED, DICE_ORDER, ROLL_SHEET
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Record, player_key
from sheetkit.tables import entries
from sheetkit.tables.entries import Change, StoredEntry, TableInfo, Upload, Visitor, Writer
from sheetkit.tables.galactic import are_other_prints, is_retake, numbered, own_page
from sheetkit.tables.gempacked import cards_picture, receipts_in_use, with_round
from sheetkit.tables.live import Kept, LiveTable, ranking_of
from sheetkit.tables.versions import ENTRIES, host_changed_since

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
        raise entries.ConflictError(f"A table holds {MOST_SHEETS} sheets. Ask the host for a new one.")


def changes_for(table: LiveTable, delivery: Delivery, uploads: Sequence[Upload]) -> list[Change]:
    if delivery.name and len(uploads) == 1:
        uploads = [replace(uploads[0], entry=uploads[0].entry.named(delivery.name))]
    visitor = delivery.visitor
    if delivery.replaces is not None and uploads:
        return [_as_asked(table.own_sheet(delivery.replaces, visitor), delivery, uploads)]
    own = {sheet.id: sheet for sheet in table.sheets.values() if table.may_change(visitor, sheet)}
    files = {sheet.entry.file for sheet in table.all_sheets.values()}
    sheets, changes = count(len(table.sheets)), []
    pages = filter(None, (own_page(sheet.entry) for sheet in table.all_sheets.values()))
    numbers = count(1 + max((page.number for page in pages), default=0))
    for upload in uploads:
        likely = (each for each in own.values() if not _needs_name(visitor, each.entry, upload.entry))
        shown = (each for each in likely if is_retake(each.entry, upload.entry))
        # Any game on a photocopy has all the marks of a blank sheet, so another's must match both ways.
        same = (each for each in shown if each.owner == visitor.device or is_retake(upload.entry, each.entry))
        if earlier := next(same, None):
            changes.append(_retake(own.pop(earlier.id), (delivery.receipt,), upload))
            continue
        require_room(next(sheets))
        named = replace(upload.entry, record=table.seating.named(upload.entry.record))
        seated = numbered(named, next(numbers))
        # Phones call every photo image.jpg, and a result's id must be its own.
        names = (f"{seated.file} ({number})" if number > 1 else seated.file for number in count(1))
        entry = replace(seated, file=next(name for name in names if name not in files))
        files.add(entry.file)
        changes.append(Change(StoredEntry(None, visitor.device, (delivery.receipt,), entry), upload.pictures))
    return changes


def _needs_name(sender: Visitor, old: Entry, new: Entry) -> bool:
    """The host sends everybody's. On one blank, two players' marks may be the same, and no code differs."""
    return sender.is_host and bool(own_page(new)) and not (old.record.name and new.record.name)


def earlier_result(table: LiveTable, new: StoredEntry) -> StoredEntry | None:
    """The newest other one of its sender's that may be the same player's."""
    sender = new.stamp.by
    assert sender
    others = (sheet for sheet in reversed(table.sheets.values()) if sheet.receipts != new.receipts)
    own = (sheet for sheet in others if table.roster.is_own(sender, sheet))
    alike = (
        it for it in own if not _needs_name(sender, it.entry, new.entry) or is_retake(it.entry, new.entry)
    )
    return next((sheet for sheet in alike if _may_be_one_player(sheet.entry, new.entry)), None)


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
    if one.record.game != other.record.game:
        return False
    if one.record.name and other.record.name:
        return player_key(one.record.name) == player_key(other.record.name)
    return not are_other_prints(one, other)


def _as_asked(earlier: StoredEntry, delivery: Delivery, uploads: Sequence[Upload]) -> Change:
    if len(uploads) > 1:
        uploads = [upload for upload in uploads if is_retake(earlier.entry, upload.entry)]
    if len(uploads) != 1:
        raise SheetkitError("This photo shows several sheets. Take it again with only the one.")
    if delivery.round is not None:
        return _as_round(earlier, delivery.round, delivery.receipt, uploads[0])
    if delivery.ask and (question := _question(earlier.entry, uploads[0].entry)):
        raise entries.QuestionError(question)
    return _retake(earlier, (delivery.receipt,), uploads[0])


def _as_round(earlier: StoredEntry, number: int, receipt: str, upload: Upload) -> Change:
    entry, part = with_round(earlier.entry, number, upload.entry), cards_picture(number)
    receipts = [*earlier.receipts, *[earlier.receipts[0]] * (number - len(earlier.receipts))]
    receipts[number - 1] = receipt
    pictures = {other: version for other, version in earlier.pictures.items() if other != part}
    sheet = replace(earlier, entry=entry, receipts=tuple(receipts), pictures=pictures)
    return Change(sheet, {part: jpeg} if (jpeg := upload.pictures.get(cards_picture(1))) else {})


def _question(entry: Entry, photo: Entry) -> str | None:
    was, shown = ENTRIES[entry.record.game], ENTRIES[photo.record.game]
    if was is not shown or are_other_prints(entry, photo):
        return f"This photo shows {shown.title_of(photo)}, and the result is of {was.title_of(entry)}."
    return was.retake_question(entry, photo)


def _retake(earlier: StoredEntry, receipts: tuple[str, ...], upload: Upload) -> Change:
    """The host's acceptance was of the old photo, and ends with it."""
    old, new = earlier.entry, upload.entry
    if old.record.game == new.record.game:
        new = ENTRIES[new.record.game].retaken(old, new)
    entry = replace(new, file=old.file).named(old.record.name or new.record.name)
    return Change(replace(earlier, receipts=receipts, entry=entry, pictures={}), upload.pictures)


@dataclass(frozen=True)
class Edit:
    """What is None stays as it is."""

    name: str | None = None
    # A value of None takes a correction back.
    corrections: Mapping[str, str | None] = field(default_factory=dict)
    record: Record | None = None
    accepted: bool | None = None


async def change_set_up(table: LiveTable, values: Mapping[str, Any], writer: Writer) -> None:
    """`values` are by the names of `TableInfo`."""
    async with table.changing():
        await table.save(writer, info=set_up_with(table.info, **values))
    await table.judge.judge_first(())


def set_up_with(info: TableInfo, **values: Any) -> TableInfo:
    """The host confirmed the dice and the Roll Sheet as they were."""
    new = replace(info, **values)
    stands = "confirmed" in values or (new.rolls, new.roll_sheet) == (info.rolls, info.roll_sheet)
    return replace(new, confirmed=new.confirmed and stands)


async def edit_sheet(table: LiveTable, sheet_id: int, edit: Edit, writer: Writer) -> None:
    visitor, confirms = writer.visitor, _confirms_set_up(edit.corrections)
    if edit.accepted is not None:
        visitor.require_host()
    if confirms and not visitor.is_host:
        raise entries.ForbiddenError("Only the host can say that the table's dice and Roll Sheet are right.")
    async with table.changing():
        old = table.own_sheet(sheet_id, visitor)
        entry = _edited(old.entry, edit)
        # The host accepted the sheet as it was, not whatever its player makes of it.
        if entry.record.accepted and not visitor.is_host and await _is_altered(table, old, entry):
            entry = entry.with_acceptance(False)
        shown = ENTRIES[entry.record.game].pictures_of(entry)
        pictures = {part: version for part, version in old.pictures.items() if part in shown}
        receipts = receipts_in_use(old.receipts, entry) if edit.record else old.receipts
        info = answered_set_up(table.info, old.entry, entry) if visitor.is_host else table.info
        change = Change(replace(old, entry=entry, pictures=pictures, receipts=receipts))
        await table.save(writer, [change], replace(info, confirmed=info.confirmed or confirms))
    await table.judge.judge_first({entry.file})


def answered_set_up(info: TableInfo, old: Entry, new: Entry) -> TableInfo:
    """The host's answer on one sheet holds for the whole table, and so does taking it back."""
    before, after = _confirms_set_up(old.corrections), _confirms_set_up(new.corrections)
    return info if before == after else replace(info, confirmed=after)


def _confirms_set_up(corrections: Mapping[str, str | None]) -> bool:
    """To swap blue and white only corrects the sheet's own log."""
    return corrections.get(DICE_ORDER) == AS_LOGGED or corrections.get(ROLL_SHEET) is not None


async def _is_altered(table: LiveTable, old: StoredEntry, new: Entry) -> bool:
    await table.judge.judge_first({new.file})
    game, result = ENTRIES[new.record.game], ranking_of(table)[old.id].result
    is_same = game.says_nothing_new(old.entry, new, result.record if result else None)
    return not is_same or game.parts_of(old.entry) != game.parts_of(new)


def _edited(entry: Entry, edit: Edit) -> Entry:
    game, old = ENTRIES[entry.record.game], entry.record
    if edit.record:
        if entry.reading or type(edit.record) is not type(old):
            what = "A photographed sheet is corrected field by field" if entry.reading else "The kind differs"
            raise SheetkitError(f"this record cannot stand in for that one. {what}.")
        entry = game.retyped(entry, replace(edit.record, name=old.name, accepted=old.accepted))
    for name, value in edit.corrections.items():
        entry = replace(entry, corrections={key: it for key, it in entry.corrections.items() if key != name})
        if value is not None:
            if (corrected := game.corrected(entry, name, value)) is None:
                raise SheetkitError(f"{quoted(name)} cannot be set here. Send the whole record in its place.")
            entry = corrected
    if edit.name is not None:
        entry = entry.named(edit.name)
    return entry if edit.accepted is None else entry.with_acceptance(edit.accepted)


async def remove_sheet(table: LiveTable, sheet_id: int, writer: Writer) -> None:
    async with table.changing():
        await table.save(writer, [Change(replace(table.own_sheet(sheet_id, writer.visitor), removed=True))])


async def restore_sheet(table: LiveTable, sheet_id: int, to: int | None, writer: Writer) -> None:
    """With no version `to` go back to, a removed sheet comes back as it was."""
    visitor = writer.visitor
    async with table.changing():
        present = table.own_sheet(sheet_id, visitor, or_removed=True)
        if not may_restore(visitor, present):
            raise entries.ForbiddenError("The host has removed this sheet. Ask the host to bring it back.")
        if present.removed:
            require_room(len(table.sheets))
        versions = await table.versions_of(present)
        old = present if to is None else _at(versions, to)
        # A guest cannot bring back an acceptance that the host has ended.
        accepted = old.entry.record.accepted and (visitor.is_host or not host_changed_since(old, versions))
        sheet = replace(old, entry=old.entry.with_acceptance(accepted), removed=False, moved_to=None)
        info = answered_set_up(table.info, present.entry, sheet.entry) if visitor.is_host else None
        await table.save(writer, [Change(sheet)], info, restores=old.stamp.version)
    await table.judge.judge_first({sheet.entry.file})


async def restore_set_up(table: LiveTable, to: int, writer: Writer) -> None:
    """The name, the dice and the Roll Sheet. Each sheet has a history of its own."""
    async with table.changing():
        old = _at(await table.versions_of(table.info), to)
        await table.save(writer, info=replace(old, removed=False), restores=old.stamp.version)
    await table.judge.judge_first(())


def _at(versions: Sequence[Kept], number: int) -> Kept:
    """As it was when the table had this version."""
    for version in versions:
        if version.stamp.version <= number:
            return version
    raise entries.NotFoundError("There is no such version. Choose one from the history.")


def may_restore(visitor: Visitor, sheet: StoredEntry) -> bool:
    """One that they may change."""
    removed_by_host = sheet.removed and sheet.stamp.by is not None and sheet.stamp.by.is_host
    return visitor.is_host or not removed_by_host


def removed_sheets(table: LiveTable, visitor: Visitor) -> list[StoredEntry]:
    """The latest first. One that lives on in place of an earlier result is not missing."""
    removed = (sheet for sheet in table.all_sheets.values() if sheet.removed and not table.heir_of(sheet))
    own = (sheet for sheet in removed if table.may_change(visitor, sheet))
    return sorted(own, key=lambda sheet: -sheet.stamp.version)
