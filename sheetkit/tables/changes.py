"""Changing an entry that is at a table: its name, its corrections, its record and its acceptance."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import quoted
from sheetkit.records import Record
from sheetkit.tables.entries import Entry
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.live import LiveTable
from sheetkit.tables.store import Change
from sheetkit.tables.visitors import Visitor


@dataclass(frozen=True)
class Edit:
    """What is None stays as it is."""

    name: str | None = None
    # A value of None takes a correction back.
    corrections: Mapping[str, str | None] = field(default_factory=dict)
    record: Record | None = None
    accepted: bool | None = None


async def edit_sheet(table: LiveTable, sheet_id: int, edit: Edit, visitor: Visitor) -> None:
    if edit.accepted is not None:
        visitor.require_host()
    async with table.changing():
        old = table.own_sheet(sheet_id, visitor)
        entry = _edited(old.entry, edit, visitor.is_host)
        pictures = old.pictures & ENTRIES[entry.record.game].pictures_of(entry)
        await table.save([Change(replace(old, entry=entry, pictures=pictures))])
    await table.judge.judge_first({entry.file})


def _edited(entry: Entry, edit: Edit, by_host: bool) -> Entry:
    entry = _retyped(entry, edit.record) if edit.record else entry
    for name, value in edit.corrections.items():
        entry = _corrected(entry, name, value)
    if edit.name is not None:
        entry = entry.named(edit.name)
    if edit.accepted is not None:
        return entry.with_acceptance(edit.accepted)
    # The host accepted the sheet as it was, not whatever its player makes of it.
    return entry.with_acceptance(False) if (edit.record or edit.corrections) and not by_host else entry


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
