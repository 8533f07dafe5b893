"""A table as its routes show it: the ranking, the dice and the Roll Sheet."""

from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel, Field

from sheetkit.judging.players import namesakes
from sheetkit.judging.results import Status, played_in, unsettled_in
from sheetkit.judging.seating import seat_of
from sheetkit.paper.code import roll_sheet_name, to_text
from sheetkit.paper.pages import RollPage
from sheetkit.records import SheetRecord
from sheetkit.reports.galactic.sheets import roll_sheet_to_mapping
from sheetkit.scores import GameId, Verdict
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.galactic.entries import NAME
from sheetkit.tables.hints import key_of
from sheetkit.tables.live import LiveTable
from sheetkit.tables.ranking import Placing, printed_roll_sheets, ranking_of
from sheetkit.tables.restoring import may_restore, removed_sheets
from sheetkit.tables.result_cache import doubts_set_up
from sheetkit.tables.store import Listing
from sheetkit.tables.stored import StoredEntry
from sheetkit.tables.visitors import Role, Visitor
from sheetkit.web.phrases import sentence
from sheetkit.web.tables.dependencies import picture_link
from sheetkit.web.tables.games import VIEWS


class Row(BaseModel):
    id: int
    version: int = Field(description="For the `version` of a write to this sheet.")
    label: str = Field(description="The player's name, or what stands in for it.")
    name: str | None = Field(description="As on the sheet, before any renaming of players.")
    name_picture: str | None = Field(description="The sheet's name box, where no name was typed.")
    game: str
    mine: bool = Field(description="Whether it is the asker's: their player's, or one that they sent.")
    editable: bool
    typed: bool = Field(description="Entered by hand, with no photo.")
    corrected: bool = Field(description="Changed by hand since.")
    overruled: bool = Field(description="Its guest has changed what the host had corrected.")
    accepted: bool
    hinted: bool = Field(description="Its player has had a hint.")
    status: Status | None = Field(default=None, description="Null until the sheet has been checked.")
    rank: int | None = None
    total: int | None = None
    rounds: list[int] = Field([], description="The points of each round of Advanced Play.")
    verdict: Verdict | None = None
    waits: bool = Field(default=False, description="For the host to check the dice and the Roll Sheet.")
    findings: int = 0
    doubts: int = 0


class RemovedSheet(BaseModel):
    id: int
    version: int
    label: str
    game: str
    by: Role | None = Field(description="Who removed it.")
    mine: bool = Field(description="Whether it is the asker's: their player's, or one that they sent.")
    restorable: bool


class Unread(BaseModel):
    id: int
    label: str
    name: str | None
    error: str
    attempt: str = Field(description="To send its retake with.")


class RollSheetChoice(BaseModel):
    name: str
    code: str
    chosen: bool = Field(description="By the host. Otherwise each sheet is judged by its printed one.")
    faces: dict[str, dict[str, list[list[str]]]] = Field(description="As in `sheetkit inspect`.")


class Identity(BaseModel):
    name: str | None = Field(description="The player who is on the device that asks.")
    asks_for: str | None = Field(description="The name that it waits for the host's consent to.")


class NameRequest(BaseModel):
    device: str
    name: str


class TableSummary(BaseModel):
    id: int
    version: int = Field(description="It grows with every change to the table or to one of its sheets.")
    name: str
    created: datetime
    current: bool = Field(description="Whether it is the one that guests see.")
    sheets: int


class TableState(TableSummary):
    rolls: list[tuple[int, int] | None] = Field(description="The host's dice: blue, then white.")
    roll_sheets: list[RollSheetChoice] = Field(
        description="The host's, then the printed ones, commonest first."
    )
    confirmed: bool = Field(description="The host has said that the dice and the Roll Sheet are right.")
    hints: bool = Field(description="Whether the host allows them.")
    set_up_doubts: int = Field(
        description="The sheets that wait for the host to confirm or change the set-up."
    )
    checking: bool = Field(description="Whether results are still being brought up to date.")
    provisional: bool = Field(description="Whether anything could still change who wins.")
    ranking: list[Row] = Field(description="Game by game, best first.")
    removed: list[RemovedSheet] = Field(description="The latest first. A guest gets only their own.")
    unread: list[Unread] = Field(description="Photos that could not be read. A guest gets only their own.")
    missing: list[str] = Field(description="Sheets that were printed here with these, and have not come in.")
    pending: list[str] = Field(description="What else makes it provisional, for a person to read.")
    namesakes: list[list[int]] = Field(
        description="Sheets of one game that share a name. A season counts none of them."
    )
    season: int | None = Field(description="The one that the current table is in.")
    me: Identity
    name_requests: list[NameRequest] = Field(description="For the host only.")


def identity_of(table: LiveTable, visitor: Visitor) -> Identity:
    player, requests = (
        table.roster.device_of(visitor).player,
        table.roster.requests(table.all_sheets.values()),
    )
    return Identity(name=player and table.roster.called(player), asks_for=requests.get(visitor.device))


def summary_of(listing: Listing, current: int) -> TableSummary:
    info, version, sheets = listing
    return TableSummary(
        id=info.id,
        version=version,
        name=info.title,
        created=info.created,
        current=info.id == current,
        sheets=sheets,
    )


def state_of(table: LiveTable, visitor: Visitor, tables: Tables) -> TableState:
    chosen, choices = table.info.roll_sheet, dict[str, RollSheetChoice]()
    for page in filter(None, [chosen, *printed_roll_sheets(table)]):
        choice = _choice(page, page is chosen)
        choices.setdefault(choice.name, choice)
    records = [sheet.entry.record for sheet in table.sheets.values()]
    same_names = _namesakes(table)
    requests = table.roster.requests(table.all_sheets.values()) if visitor.is_host else {}
    return TableState(
        **dict(summary_of(Listing(table.info, table.version, len(table.sheets)), tables.current)),
        season=tables.current_season if table.info.id == tables.current else None,
        rolls=list(table.info.rolls),
        roll_sheets=list(choices.values()),
        confirmed=table.info.confirmed,
        hints=table.hints.are_on,
        set_up_doubts=sum(map(doubts_set_up, table.judge.board.results)),
        checking=table.judge.checking,
        provisional=table.judge.board.provisional or bool(same_names),
        ranking=[row_of(table, placing, visitor) for placing in ranking_of(table).values()],
        removed=[_removed(table, sheet, visitor) for sheet in removed_sheets(table, visitor)],
        unread=[
            Unread(id=each.id, label=each.label, name=each.name, error=sentence(each.error), attempt=each.key)
            for each in table.unread
            if visitor.is_host or each.device == visitor.device
        ],
        missing=table.seating.missing(
            [seat_of(each.page) for each in records if isinstance(each, SheetRecord)]
        ),
        namesakes=same_names,
        pending=[note.message for note in unsettled_in(table.judge.board, table.labels)]
        if table.judge.board.provisional
        else [],
        me=identity_of(table, visitor),
        name_requests=[NameRequest(device=device, name=name) for device, name in requests.items()],
    )


def row_of(table: LiveTable, placing: Placing, visitor: Visitor) -> Row:
    sheet, label, result = placing
    record = sheet.entry.record
    row = Row(
        id=sheet.id or 0,
        version=sheet.stamp.version,
        label=label,
        name=record.name,
        name_picture=None if record.name else picture_link(table, sheet, NAME),
        game=record.game,
        mine=table.roster.is_own(visitor, sheet),
        editable=table.may_change(visitor, sheet),
        typed=sheet.entry.typed,
        corrected=sheet.entry.is_corrected,
        overruled=sheet.overruled,
        accepted=record.accepted,
        hinted=key_of(sheet) in table.hints.given,
        rounds=VIEWS[record.game].round_points(record),
    )
    if result:
        row.status, row.verdict, row.waits = result.status, result.verdict, result.waits
        row.rank, row.total = result.rank, result.total
        row.findings, row.doubts = len(result.findings), len(result.doubts)
    return row


def _namesakes(table: LiveTable) -> list[list[int]]:
    """After all renaming and merging."""
    played = {result.file for result in played_in(table.judge.board)}
    sheets = [sheet for sheet in table.sheets.values() if sheet.entry.file in played]
    return [
        group
        for game in GameId
        for group in namesakes(
            (table.roster.key_of(each.entry.record.name), each.id or 0)
            for each in sheets
            if each.entry.record.game is game
        )
    ]


def _removed(table: LiveTable, sheet: StoredEntry, visitor: Visitor) -> RemovedSheet:
    return RemovedSheet(
        id=sheet.id or 0,
        version=sheet.stamp.version,
        label=table.label(sheet),
        game=sheet.entry.record.game,
        by=sheet.stamp.by.role if sheet.stamp.by else None,
        mine=table.roster.is_own(visitor, sheet),
        restorable=may_restore(visitor, sheet),
    )


@lru_cache(maxsize=64)
def _choice(page: RollPage, chosen: bool) -> RollSheetChoice:
    name, faces = roll_sheet_name(page.roll_sheet), roll_sheet_to_mapping(page.roll_sheet)
    return RollSheetChoice(name=name, code=to_text(page), chosen=chosen, faces=faces)
