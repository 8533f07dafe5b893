"""The earlier versions of a sheet or of a table's set-up, and going back to one."""

from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from sheetkit.tables.change_messages import what_was_done
from sheetkit.tables.differences import Version, differing
from sheetkit.tables.galactic.entries import NAME
from sheetkit.tables.live import LiveTable
from sheetkit.tables.restoring import may_restore, restore_set_up, restore_sheet
from sheetkit.tables.stored import StoredEntry
from sheetkit.tables.visitors import Role, Visitor
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.phrases import sentence
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    HOST_ONLY,
    AllTables,
    AtSheet,
    AtTable,
    CurrentWriter,
    TableId,
    picture_link,
)
from sheetkit.web.tables.sheet_view import SheetState, sheet_state
from sheetkit.web.tables.table_view import TableState, state_of

router = APIRouter(prefix="/api/tables/{table}", tags=["history"], dependencies=AS_SENTENCES)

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


@router.get("/history", dependencies=HOST_ONLY)
async def set_up_history(at: AtTable, visitor: CurrentVisitor) -> list[SetUpStep]:
    """Of the name, the dice and the Roll Sheet. The present version comes first. For the host only."""
    versions = await at.info_versions()
    return [
        SetUpStep(**dict(step), rolls=list(info.rolls))
        for step, info in zip(_steps(versions, visitor, True), versions, strict=True)
    ]


@router.post("/restore", dependencies=HOST_ONLY)
async def restore_table(
    table_id: TableId, tables: AllTables, writer: CurrentWriter, to: To = None
) -> TableState:
    """Going back makes a new version, so it can be undone too. For the host only."""
    if to is None:
        table = await tables.bring_back(table_id, writer)
    else:
        await restore_set_up(table := await tables.table(table_id), to, writer)
    return state_of(table, writer.visitor, tables)


@router.get("/sheets/{sheet}/history")
async def sheet_history(sheet: int, at: AtSheet, visitor: CurrentVisitor) -> list[SheetStep]:
    """The present version comes first. For the sheet's owner and the host."""
    present = at.own_sheet(sheet, visitor, or_removed=True)
    total, versions = at.judge.total_of(present.entry.file), await at.sheet_versions(present)
    # It may have been erased meanwhile.
    at.sheet(sheet, or_removed=True)
    return [
        SheetStep(
            **dict(step),
            sheet=sheet,
            label=at.label(version),
            total=total if version is present else version.total,
            picture=_newest_photo(at, version),
        )
        for step, version in zip(
            _steps(versions, visitor, may_restore(visitor, present)), versions, strict=True
        )
    ]


@router.post("/sheets/{sheet}/restore")
async def restore(sheet: int, at: AtSheet, writer: CurrentWriter, to: To = None) -> SheetState:
    """With its pictures and corrections. Going back makes a new version, so it can be undone too."""
    await restore_sheet(at, sheet, to, writer)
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
    return picture_link(table, sheet, photos[-1][1]) if photos else None
