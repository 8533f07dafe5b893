"""A table as its routes show it: the ranking, the dice and the Roll Sheet."""

from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel, Field

from sheetkit.judging.results import Status
from sheetkit.paper.code import roll_sheet_name, to_text
from sheetkit.paper.pages import RollPage
from sheetkit.reports.galactic.sheets import roll_sheet_to_mapping
from sheetkit.scores import Verdict
from sheetkit.tables.galactic.entries import NAME
from sheetkit.tables.live import LiveTable, may_change
from sheetkit.tables.ranking import Placing, printed_roll_sheets, ranking_of
from sheetkit.tables.store import TableInfo
from sheetkit.tables.visitors import Visitor
from sheetkit.web.tables.dependencies import picture_link
from sheetkit.web.tables.games import VIEWS


class Row(BaseModel):
    id: int
    label: str = Field(description="The player's name, or what stands in for it.")
    name_picture: str | None = Field(description="The sheet's name box, where no name was typed.")
    game: str
    mine: bool = Field(description="Whether it came from the device that asks.")
    editable: bool
    typed: bool = Field(description="Entered by hand, with no photo.")
    corrected: bool = Field(description="Changed by hand since.")
    accepted: bool
    status: Status | None = Field(default=None, description="Null until the sheet has been checked.")
    rank: int | None = None
    total: int | None = None
    rounds: list[int] = Field([], description="The points of each round of Advanced Play.")
    verdict: Verdict | None = None
    findings: int = 0
    doubts: int = 0


class RollSheetChoice(BaseModel):
    name: str
    code: str
    chosen: bool = Field(description="By the host. Otherwise each sheet is judged by its printed one.")
    faces: dict[str, dict[str, list[list[str]]]] = Field(description="As in `sheetkit inspect`.")


class TableSummary(BaseModel):
    id: int
    name: str
    created: datetime
    current: bool = Field(description="Whether it is the one that guests see.")
    sheets: int


class TableState(TableSummary):
    rolls: list[tuple[int, int] | None] = Field(description="The host's dice: blue, then white.")
    roll_sheets: list[RollSheetChoice] = Field(
        description="The host's, then the printed ones, commonest first."
    )
    checking: bool = Field(description="Whether results are still being brought up to date.")
    provisional: bool = Field(description="Whether a doubt or an unproven verdict could change who wins.")
    ranking: list[Row] = Field(description="Game by game, best first.")


def summary_of(info: TableInfo, sheets: int, current: int) -> TableSummary:
    name = info.name or f"Table {info.id}"
    return TableSummary(
        id=info.id, name=name, created=info.created, current=info.id == current, sheets=sheets
    )


def state_of(table: LiveTable, visitor: Visitor, current: int) -> TableState:
    chosen, choices = table.info.roll_sheet, dict[str, RollSheetChoice]()
    for page in filter(None, [chosen, *printed_roll_sheets(table)]):
        choice = _choice(page, page is chosen)
        choices.setdefault(choice.name, choice)
    return TableState(
        **dict(summary_of(table.info, len(table.sheets), current)),
        rolls=list(table.info.rolls),
        roll_sheets=list(choices.values()),
        checking=table.judge.checking,
        provisional=table.judge.board.provisional,
        ranking=[row_of(table, placing, visitor) for placing in ranking_of(table).values()],
    )


def row_of(table: LiveTable, placing: Placing, visitor: Visitor) -> Row:
    sheet, label, result = placing
    record = sheet.entry.record
    row = Row(
        id=sheet.id or 0,
        label=label,
        name_picture=None if record.name else picture_link(table, sheet, NAME),
        game=record.game,
        mine=sheet.owner == visitor.device,
        editable=may_change(visitor, sheet),
        typed=sheet.entry.typed,
        corrected=sheet.entry.is_corrected,
        accepted=record.accepted,
        rounds=VIEWS[record.game].round_points(record),
    )
    if result:
        row.status, row.verdict = result.status, result.verdict
        row.rank, row.total = result.rank, result.total
        row.findings, row.doubts = len(result.findings), len(result.doubts)
    return row


@lru_cache(maxsize=64)
def _choice(page: RollPage, chosen: bool) -> RollSheetChoice:
    name, faces = roll_sheet_name(page.roll_sheet), roll_sheet_to_mapping(page.roll_sheet)
    return RollSheetChoice(name=name, code=to_text(page), chosen=chosen, faces=faces)
