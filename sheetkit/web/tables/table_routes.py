"""Tables: starting, reopening, the dice, exporting and deleting."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.galactic.pieces import FACES, ROUNDS, Roll
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.paper.code import roll_page_of
from sheetkit.paper.pages import RollPage
from sheetkit.reports.as_csv import scoreboard_to_csv
from sheetkit.reports.as_json import to_json
from sheetkit.tables import store
from sheetkit.tables.changes import change_set_up
from sheetkit.tables.exports import folder_zip
from sheetkit.tables.hints import allow_hints
from sheetkit.tables.live import LiveTable
from sheetkit.tables.refusals import StaleError
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    HOST_ONLY,
    AllTables,
    AtTable,
    CurrentWriter,
    Erase,
    Name,
    TableId,
    Wait,
    attachment,
    unless_known,
)
from sheetkit.web.tables.table_view import TableState, TableSummary, state_of, summary_of

router = APIRouter(prefix="/api/tables", tags=["tables"], dependencies=AS_SENTENCES)

Face = Annotated[int, Field(ge=FACES[0], le=FACES[-1], strict=True)]
Code = Annotated[
    str | None,
    Field(max_length=2000, description="A Roll Sheet's or Dig Sheet's code. Null: each sheet's printed one."),
]
_CSV, _ZIP = "text/csv", "application/zip"


class NewTable(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = ""
    roll_sheet: Code = None


class TableOrder(NewTable):
    current: bool = Field(True, description="False leaves the guests at the table where they are.")


class TableChange(NewTable):
    """A key that is left out stays as it is."""

    rolls: list[tuple[Face, Face] | None] = Field([], max_length=ROUNDS)
    confirmed: bool = Field(
        False,
        description="The dice and the Roll Sheet are right, so a sheet that does not fit them is illegal.",
    )
    hints: bool = Field(False, description="Whether players may ask the coach for a hint.")
    current: bool = Field(False, description="True reopens the table: it becomes the one that guests see.")


@router.get("", dependencies=HOST_ONLY)
async def list_tables(
    tables: AllTables,
    deleted: Annotated[
        bool, Query(description="Those that can be restored, in place of the others.")
    ] = False,
) -> list[TableSummary]:
    """The newest first. For the host only."""
    stored = await tables.database.run(store.list_tables)
    return [summary_of(each, tables.current) for each in stored if each.info.removed == deleted]


@router.post("", status_code=201, dependencies=HOST_ONLY)
async def start_table(new: TableOrder, tables: AllTables, visitor: CurrentVisitor) -> TableState:
    """For the host only."""
    table = await tables.start(new.name, _roll_page(new.roll_sheet), new.current)
    return state_of(table, visitor, tables)


@router.get("/{table}", response_model=TableState)
async def get_table(
    request: Request, at: AtTable, tables: AllTables, visitor: CurrentVisitor, wait: Wait = False
) -> Response:
    """The ranking and the dice. A guest sees only the current table."""
    if wait:
        await at.judge.finish()
    return unless_known(request, state_of(at, visitor, tables))


@router.patch("/{table}", dependencies=HOST_ONLY)
async def change_table(
    change: TableChange,
    at: AtTable,
    tables: AllTables,
    writer: CurrentWriter,
    if_current: Annotated[bool, Query(description="Refuse the change if the table has been closed.")] = False,
) -> TableState:
    """New dice or another Roll Sheet have every sheet checked again. For the host only."""
    if if_current and at.info.id != tables.current:
        raise StaleError(
            f"{at.info.title} has been closed meanwhile, so this was not saved. Try again at the new table."
        )
    values: dict[str, Any] = {
        "name": change.name,
        "rolls": tuple(Roll(*roll) if roll else None for roll in change.rolls),
        "roll_sheet": _roll_page(change.roll_sheet),
        "confirmed": change.confirmed,
    }
    given = {key: value for key, value in values.items() if key in change.model_fields_set}
    await change_set_up(at, given, writer)
    if "hints" in change.model_fields_set:
        at.hints = await at.database.run(allow_hints, at.info.id, change.hints)
    if change.current:
        await tables.reopen(at)
    return state_of(at, writer.visitor, tables)


@router.delete("/{table}", status_code=204, dependencies=HOST_ONLY)
async def delete_table(
    table_id: TableId, tables: AllTables, writer: CurrentWriter, erase: Erase = False
) -> None:
    """Restorable unless erased. An empty one takes the current one's place. For the host only."""
    await tables.delete(table_id, writer, erase)


@router.get("/{table}/results.json")
async def export_json(at: AtTable) -> dict[str, Any]:
    """The document of `sheetkit scan --one-game --json`."""
    return await asyncio.to_thread(to_json, await _final_board(at))


@router.get("/{table}/results.csv", response_class=Response, responses={200: {"content": {_CSV: {}}}})
async def export_csv(at: AtTable) -> Response:
    """The spreadsheet of `sheetkit scan --one-game --csv`, with the names that the ranking shows."""
    content = await asyncio.to_thread(scoreboard_to_csv, await _final_board(at), at.labels)
    return _attachment(at, content, _CSV, ".csv")


@router.get("/{table}/records.zip", response_class=Response, responses={200: {"content": {_ZIP: {}}}})
async def export_records(at: AtTable) -> Response:
    """The folder of a saved game, as `sheetkit scan -o` writes it: records, pictures and the set-up."""
    return _attachment(at, await folder_zip(at, await _final_board(at)), _ZIP, ".zip")


def _roll_page(code: str | None) -> RollPage | None:
    return None if code is None else roll_page_of(code)


async def _final_board(table: LiveTable) -> Scoreboard:
    """An export is for the command line."""
    return in_words(await table.judge.finish(), COMMAND_LINE)


def _attachment(table: LiveTable, content: bytes, media_type: str, suffix: str) -> Response:
    return attachment(table.info.name, f"table-{table.info.id}", content, media_type, suffix)
