"""A table as its routes show it: the ranking, the dice and the Roll Sheet."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field

from sheetkit.files.games import GALACTIC, GEMPACKED
from sheetkit.judging.results import Result, Scoreboard, Status
from sheetkit.paper.code import roll_sheet_name, to_text
from sheetkit.paper.pages import RollPage
from sheetkit.records import Holding, SheetRecord
from sheetkit.reports.galactic.sheets import roll_sheet_to_mapping
from sheetkit.scores import Verdict
from sheetkit.tables.live import LiveTable, may_change
from sheetkit.tables.store import StoredEntry, TableInfo
from sheetkit.tables.uploads import NAME
from sheetkit.web.access import Role, Visitor
from sheetkit.web.phrases import label_of

# To choose from. A table seldom mixes more kits.
_MOST_ROLL_SHEETS = 4
_ONLOOKER = Visitor(Role.GUEST, "")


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


def summary_of(heading: TableInfo, sheets: int, current: int) -> TableSummary:
    name = heading.name or f"Table {heading.id}"
    return TableSummary(
        id=heading.id, name=name, created=heading.created, current=heading.id == current, sheets=sheets
    )


@dataclass(frozen=True)
class _Drawn:
    board: Scoreboard
    # As for a guest who has sent nothing.
    ranking: list[Row]
    roll_sheets: list[RollSheetChoice]


# Every phone asks again and again, and each change to a table makes a new board.
_drawn: WeakKeyDictionary[LiveTable, _Drawn] = WeakKeyDictionary()


def state_of(table: LiveTable, visitor: Visitor, current: int) -> TableState:
    drawn = _drawn.get(table)
    if drawn is None or drawn.board is not table.bench.board:
        rows = rows_of(table, table.sheets.keys(), _ONLOOKER)
        rows.sort(key=lambda row: (row.game, row.rank is None, row.rank or 0, -(row.total or 0)))
        drawn = _drawn[table] = _Drawn(table.bench.board, rows, _roll_sheets(table))
    ranking = [
        row.model_copy(update={"mine": sheet.owner == visitor.device, "editable": True})
        if may_change(visitor, sheet := table.sheets[row.id])
        else row
        for row in drawn.ranking
    ]
    return TableState(
        **dict(summary_of(table.heading, len(ranking), current)),
        rolls=list(table.heading.rolls),
        roll_sheets=drawn.roll_sheets,
        checking=table.bench.checking,
        provisional=drawn.board.provisional,
        ranking=ranking,
    )


def rows_of(table: LiveTable, wanted: Container[int | None], visitor: Visitor) -> list[Row]:
    results = {result.file: result for result in table.bench.board.results}
    return [
        row_of(table, sheet, place, results.get(sheet.entry.file), visitor)
        for place, sheet in enumerate(table.sheets.values(), 1)
        if sheet.id in wanted
    ]


def row_of(table: LiveTable, sheet: StoredEntry, place: int, result: Result | None, visitor: Visitor) -> Row:
    record = sheet.entry.record
    row = Row(
        id=sheet.id or 0,
        label=label_of(sheet.entry, place),
        name_picture=None if record.name else picture_link(table, sheet, NAME),
        game=GEMPACKED if isinstance(record, Holding) else GALACTIC,
        mine=sheet.owner == visitor.device,
        editable=may_change(visitor, sheet),
        typed=sheet.entry.typed,
        corrected=sheet.entry.is_corrected,
        accepted=record.accepted,
        rounds=[hand.points for hand in record.rounds]
        if isinstance(record, Holding) and record.advanced
        else [],
    )
    if result:
        row.status, row.rank, row.total, row.verdict = (
            result.status,
            result.rank,
            result.total,
            result.verdict,
        )
        row.findings, row.doubts = len(result.findings), len(result.doubts)
    return row


def picture_link(table: LiveTable, sheet: StoredEntry, part: str) -> str | None:
    """It changes with each new photo, so a browser may keep what it has fetched."""
    if part not in sheet.pictures:
        return None
    return f"/api/tables/{table.heading.id}/sheets/{sheet.id}/pictures/{part}?v={sheet.receipts[-1][:12]}"


def _roll_sheets(table: LiveTable) -> list[RollSheetChoice]:
    records = (sheet.entry.record for sheet in table.sheets.values())
    pages = [record.page for record in records if isinstance(record, SheetRecord)]
    # Sheets of one kit share their Roll Sheet, and a kit's id is quicker to compare.
    by_kit = {page.kit: RollPage(page.sheet.roll_sheet, page.kit) for page in pages}
    printed = [by_kit[kit] for kit, _ in Counter(page.kit for page in pages).most_common(_MOST_ROLL_SHEETS)]
    chosen = table.heading.roll_sheet
    choices: dict[str, RollSheetChoice] = {}
    for page in filter(None, [chosen, *printed]):
        choice = _choice(page, page is chosen)
        choices.setdefault(choice.name, choice)
    return list(choices.values())


@lru_cache(maxsize=64)
def _choice(page: RollPage, chosen: bool) -> RollSheetChoice:
    name, faces = roll_sheet_name(page.roll_sheet), roll_sheet_to_mapping(page.roll_sheet)
    return RollSheetChoice(name=name, code=to_text(page), chosen=chosen, faces=faces)
