"""Removing a sheet, and bringing back an earlier version of a sheet or of the set-up."""

from collections.abc import Sequence
from dataclasses import replace

from sheetkit.tables.changes import answered_set_up
from sheetkit.tables.differences import host_changed_since
from sheetkit.tables.live import Kept, LiveTable
from sheetkit.tables.refusals import ForbiddenError, NotFoundError
from sheetkit.tables.retakes import require_room
from sheetkit.tables.stored import Change, StoredEntry, Writer
from sheetkit.tables.visitors import Visitor


async def remove_sheet(table: LiveTable, sheet_id: int, writer: Writer) -> None:
    async with table.changing():
        await table.save(writer, [Change(replace(table.own_sheet(sheet_id, writer.visitor), removed=True))])


async def restore_sheet(table: LiveTable, sheet_id: int, to: int | None, writer: Writer) -> None:
    """With no version `to` go back to, a removed sheet comes back as it was."""
    visitor = writer.visitor
    async with table.changing():
        present = table.own_sheet(sheet_id, visitor, or_removed=True)
        if not may_restore(visitor, present):
            raise ForbiddenError("The host has removed this sheet. Ask the host to bring it back.")
        if present.removed:
            require_room(len(table.sheets))
        versions = await table.sheet_versions(present)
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
        old = _at(await table.info_versions(), to)
        await table.save(writer, info=replace(old, removed=False), restores=old.stamp.version)
    await table.judge.judge_first(())


def may_restore(visitor: Visitor, sheet: StoredEntry) -> bool:
    """One that they may change."""
    removed_by_host = sheet.removed and sheet.stamp.by is not None and sheet.stamp.by.is_host
    return visitor.is_host or not removed_by_host


def removed_sheets(table: LiveTable, visitor: Visitor) -> list[StoredEntry]:
    """The latest first. One that lives on in place of an earlier result is not missing."""
    removed = (sheet for sheet in table.all_sheets.values() if sheet.removed and not table.heir_of(sheet))
    own = (sheet for sheet in removed if table.may_change(visitor, sheet))
    return sorted(own, key=lambda sheet: -sheet.stamp.version)


def _at(versions: Sequence[Kept], number: int) -> Kept:
    """As it was when the table had this version."""
    for version in versions:
        if version.stamp.version <= number:
            return version
    raise NotFoundError("There is no such version. Choose one from the history.")
