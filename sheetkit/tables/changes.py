"""Changing a table's set-up, or an entry's name, corrections, record and acceptance."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import quoted
from sheetkit.records import Record
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic.corrections import AS_LOGGED, DICE_ORDER, ROLL_SHEET
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.gempacked.entries import receipts_in_use
from sheetkit.tables.live import LiveTable
from sheetkit.tables.ranking import ranking_of
from sheetkit.tables.refusals import ForbiddenError
from sheetkit.tables.stored import Change, StoredEntry, TableInfo, Writer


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
        raise ForbiddenError("Only the host can say that the table's dice and Roll Sheet are right.")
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
        await table.save(
            writer,
            [Change(replace(old, entry=entry, pictures=pictures, receipts=receipts))],
            replace(info, confirmed=info.confirmed or confirms),
        )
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
    entry = _retyped(entry, edit.record) if edit.record else entry
    for name, value in edit.corrections.items():
        entry = _corrected(entry, name, value)
    if edit.name is not None:
        entry = entry.named(edit.name)
    return entry if edit.accepted is None else entry.with_acceptance(edit.accepted)


def _retyped(entry: Entry, record: Record) -> Entry:
    if entry.reading or type(record) is not type(entry.record):
        what = "A photographed sheet is corrected field by field" if entry.reading else "The kind differs"
        raise SheetkitError(f"this record cannot stand in for that one. {what}.")
    return ENTRIES[record.game].retyped(
        entry, replace(record, name=entry.record.name, accepted=entry.record.accepted)
    )


def _corrected(entry: Entry, name: str, value: str | None) -> Entry:
    entry = replace(entry, corrections={key: old for key, old in entry.corrections.items() if key != name})
    if (
        changed := entry if value is None else ENTRIES[entry.record.game].corrected(entry, name, value)
    ) is None:
        raise SheetkitError(f"{quoted(name)} cannot be set here. Send the whole record in its place.")
    return changed
