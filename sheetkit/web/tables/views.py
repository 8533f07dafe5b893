"""A table, a sheet and the answer to an upload, as the routes show them."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

from sheetkit import scoreboard
from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.galactic.formats.code import roll_sheet_name, to_text
from sheetkit.galactic.formats.pages import RollPage, SheetRecord
from sheetkit.galactic.judge.corrections import DICE_ORDER, ROLL_SHEET, field_label
from sheetkit.galactic.judge.ranking import seat_of
from sheetkit.galactic.reports import roll_sheet_to_mapping
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET
from sheetkit.galactic.rules.sheets import STANDARD_ROUNDS, line_of
from sheetkit.gempacked.rules.components import Holding
from sheetkit.messages import counted
from sheetkit.results import terminal
from sheetkit.results.exports import to_json
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Result, Scoreboard, Status, namesakes
from sheetkit.scores import Verdict
from sheetkit.tables.all_tables import Tables
from sheetkit.tables.changes import Delivery, earlier_result, may_restore, removed_sheets
from sheetkit.tables.entries import Role, StoredEntry, Visitor
from sheetkit.tables.galactic import NAME
from sheetkit.tables.gempacked import CHECKED, cards_picture, pictures_of
from sheetkit.tables.live import LiveTable, Placing, kits_at, ranking_of
from sheetkit.tables.store import Listing
from sheetkit.tables.uploads import Action, Entered, Outcome
from sheetkit.web.facts import Rules
from sheetkit.web.refusals import SCREEN, Kind, Refusal, sentence
from sheetkit.web.tables import galactic
from sheetkit.web.tables.dependencies import picture_link

_OF_SET_UP = (DICE_ORDER, ROLL_SHEET)


class RankingRow(BaseModel):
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
    medal: str | None = Field(default=None, description="Of a puzzle: bronze, silver or gold.")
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
    rounds: int = Field(description="Of the longest game among `rules`.")
    rules: list[Rules] = Field(description="Of its sheets, or else of the kit of its Roll Sheet, if known.")
    printed_rules: list[Rules] = Field(description="Of the kits that were printed here last.")
    mixed_rules: bool = Field(description="Whether its results have different rounds or points.")
    own_sheet: str | None = Field(description="The name of the layout whose blank it reads photos by.")
    confirmed: bool = Field(description="The host has said that the dice and the Roll Sheet are right.")
    hints: bool = Field(description="Whether the host allows them.")
    set_up_doubts: int = Field(
        description="The sheets that wait for the host to confirm or change the set-up."
    )
    checking: bool = Field(description="Whether results are still being brought up to date.")
    provisional: bool = Field(description="Whether anything could still change who wins.")
    ranking: list[RankingRow] = Field(description="Game by game, best first.")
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
    player = table.roster.device_of(visitor).player
    requests = table.roster.requests(table.all_sheets.values())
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
    printed = (
        RollPage(it.sheet.roll_sheet, it.kit) for it in kits_at(table) if it.sheet.roll_sheet != NO_ROLL_SHEET
    )
    for page in filter(None, [chosen, *printed]):
        choice = _choice(page, page is chosen)
        choices.setdefault(choice.name, choice)
    records = [sheet.entry.record for sheet in table.sheets.values()]
    seats = [seat_of(each.page) for each in records if isinstance(each, SheetRecord)]
    board, same_names, rules = table.judge.board, _namesakes(table), galactic.rules_at(table)
    requests = table.roster.requests(table.all_sheets.values()) if visitor.is_host else {}
    pending = scoreboard.unsettled_in(board, table.labels) if board.provisional else ()
    return TableState(
        **dict(summary_of(Listing(table.info, table.version, len(table.sheets)), tables.current)),
        season=tables.current_season if table.info.id == tables.current else None,
        rolls=list(table.info.rolls),
        roll_sheets=list(choices.values()),
        rounds=max((each.rounds for each in rules), default=STANDARD_ROUNDS),
        rules=rules,
        printed_rules=galactic.printed_rules(table),
        mixed_rules=galactic.has_mixed_rules(records),
        own_sheet=table.blank_title,
        confirmed=table.info.confirmed,
        hints=table.hints.are_on,
        set_up_doubts=sum(any(doubt.field in _OF_SET_UP for doubt in each.doubts) for each in board.results),
        checking=table.judge.checking,
        provisional=board.provisional or bool(same_names),
        ranking=[row_of(table, placing, visitor) for placing in ranking_of(table).values()],
        removed=[_removed(table, sheet, visitor) for sheet in removed_sheets(table, visitor)],
        unread=[
            Unread(id=each.id, label=each.label, name=each.name, error=sentence(each.error), attempt=each.key)
            for each in table.unread
            if visitor.is_host or each.device == visitor.device
        ],
        missing=table.seating.missing(seats),
        namesakes=same_names,
        pending=[note.message for note in pending],
        me=identity_of(table, visitor),
        name_requests=[NameRequest(device=device, name=name) for device, name in requests.items()],
    )


def row_of(table: LiveTable, placing: Placing, visitor: Visitor) -> RankingRow:
    sheet, label, result = placing
    record = sheet.entry.record
    rounds = []
    if isinstance(record, Holding) and record.advanced:
        rounds = [record.points.of(hand.cards) for hand in record.rounds]
    row = RankingRow(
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
        hinted=sheet.hint_key in table.hints.given,
        rounds=rounds,
    )
    if result:
        row.status, row.verdict, row.waits = result.status, result.verdict, result.waits
        row.rank, row.total, row.medal = result.rank, result.total, result.medal
        row.findings, row.doubts = len(result.findings), len(result.doubts)
    return row


def _namesakes(table: LiveTable) -> list[list[int]]:
    """After all renaming and merging."""
    played = {result.file for result in scoreboard.played_in(table.judge.board)}
    sheets = [sheet for sheet in table.sheets.values() if sheet.entry.file in played]
    return [
        group
        for game in table.judge.board.games
        for group in namesakes(
            (table.roster.key_of(each.entry.record.name), each.id or 0)
            for each in sheets
            if each.entry.record.game == game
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


class SheetState(RankingRow):
    table: int
    checking: bool = Field(description="Whether the table's results are still being brought up to date.")
    corrections: dict[str, str]
    result: dict[str, Any] | None = Field(description="As in `sheetkit scan --json`.")
    view: dict[str, Any] = Field(description="What the app's page draws. Internal: it may change.")


def sheet_state(table: LiveTable, sheet_id: int, visitor: Visitor) -> SheetState:
    sheet, ranking = table.sheet(sheet_id), ranking_of(table)
    result = ranking[sheet_id].result
    screen = replace(SCREEN, labels={each.sheet.entry.file: each.label for each in ranking.values()})
    alone = scoreboard.in_words(Scoreboard((result,) if result else ()), COMMAND_LINE)
    worded = scoreboard.result_in_words(result, screen) if result else None
    return SheetState(
        **dict(row_of(table, ranking[sheet_id], visitor)),
        table=table.info.id,
        checking=table.judge.checking,
        corrections=dict(sheet.entry.corrections),
        result=to_json(alone)["results"][0] if result else None,
        view=_view(table, sheet, worded, visitor) if worded and worded.score else {},
    )


def _view(table: LiveTable, sheet: StoredEntry, result: Result, visitor: Visitor) -> dict[str, Any]:
    assert result.score
    record = sheet.entry.record
    if isinstance(record, Holding):
        of_its_game = _cards_view(table, sheet, result)
    else:
        of_its_game = galactic.view_of(table, sheet, result, visitor.is_host)
    # The lines that the sheet has.
    shown = set(map(line_of, record.page.sheet.elements)) if isinstance(record, SheetRecord) else None
    return {
        "subtitle": terminal.sheet_label(result),
        "rivals": sum(bool(other.rank) and other.game == result.game for other in table.judge.board.results),
        "lines": [
            {
                "name": name,
                "label": result.line_label(name),
                "arithmetic": _typeset(line.arithmetic),
                "points": line.points,
            }
            for name, line in result.score.lines.items()
            if shown is None or name in shown
        ],
        **of_its_game,
        "notes": [sentence(note.message) for note in result.notes],
    }


def _cards_view(table: LiveTable, sheet: StoredEntry, result: Result) -> dict[str, Any]:
    """The questions of the photos, then those about a box's own points and a tie's Pips."""
    of_photos = sheet.entry.open_card_doubts
    questions: list[dict[str, Any]] = [
        {
            "field": item.field,
            "message": sentence(item.doubt.message),
            "photo": picture_link(table, sheet, cards_picture(item.round)),
            "box": item.box,
            "retake": True,
            "round": item.round,
            "answers": [{"value": CHECKED, "label": "The count is right"}],
        }
        for item in of_photos
    ]
    questions += [
        {"field": doubt.field, "message": sentence(doubt.message), "answers": [], "is_count": True}
        for doubt in result.doubts[len(of_photos) :]
    ]
    photos = [picture_link(table, sheet, name) for name in sorted(pictures_of(sheet.entry))]
    return {"doubts": questions, "findings": [], "photos": photos}


def _typeset(arithmetic: str) -> str:
    """A narrow screen must not break it before the result."""
    return arithmetic.replace(" x ", " × ").replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


class SheetOutcome(BaseModel):
    sheet: int
    action: Action
    text: str = Field(description="What happened, for a person to read.")
    round: int | None
    points: int | None = Field(description="Of that round, or else the total.")
    undo_to: int | None = Field(description="The version that it replaced.")
    earlier: RankingRow | None = Field(
        description="An earlier result from this device that may be the same player's."
    )


class Receipt(BaseModel):
    table: int
    closed: bool = Field(description="Whether the guests have moved on to another table.")
    sheets: list[RankingRow] = Field(description="Those that the table now has from this request.")
    changes: list[SheetOutcome] = Field(description="One for each of `sheets`.")
    errors: list[str] = Field([], description="For each page that could not be used, what to do.")
    notes: list[str] = []


def receipt_of(table: LiveTable, delivery: Delivery, outcome: Outcome, current: int) -> Receipt:
    errors = [f"Page {it.page}: " * bool(it.page) + sentence(it.error or "") for it in outcome.failures]
    if errors and not outcome.entered and not outcome.notes:
        raise Refusal(Kind.UNREADABLE, errors[0])
    ranking, sheets, changes, number = ranking_of(table), [], [], delivery.round
    for entered in (each for each in outcome.entered if each.sheet.id in ranking):
        sheets.append(row := row_of(table, ranking[entered.sheet.id], delivery.visitor))
        earlier = earlier_result(table, entered.sheet) if entered.action is Action.ADDED else None
        points = row.rounds[number - 1] if number and number <= len(row.rounds) else row.total
        change = SheetOutcome(
            sheet=row.id,
            action=entered.action,
            text=_text(entered, row, number, points),
            round=number,
            points=points,
            undo_to=entered.before.stamp.version if entered.before else None,
            earlier=row_of(table, ranking[earlier.id], delivery.visitor) if earlier else None,
        )
        changes.append(change)
    at, notes = table.info.id, list(outcome.notes)
    if at != current:
        notes += [f"This went to {table.info.title}, which is closed. The host finds it under Past tables."]
    return Receipt(table=at, closed=at != current, sheets=sheets, changes=changes, errors=errors, notes=notes)


def _text(entered: Entered, row: RankingRow, number: int | None, points: int | None) -> str:
    if entered.action is Action.REPEATED:
        return "This was sent before, so nothing has changed."
    if points is None:
        return f"{row.label} is saved, and has no score yet."
    gives = counted(points, "point")
    if entered.action is Action.ROUND and len(row.rounds) > 1:
        return f"Round {number} gives {gives}, for a total of {row.total}."
    if (before := entered.before) is None:
        return f"{row.label} has {gives}."
    fate = _fate_of_corrections(before.entry, entered.sheet.entry)
    if before.total is None:
        return f"The new photo gives {gives}.{fate}"
    earlier = "as before" if before.total == points else f"where the earlier result had {before.total}"
    return f"The new photo gives {gives}, {earlier}.{fate}"


def _fate_of_corrections(old: Entry, new: Entry) -> str:
    if not (old.reading and new.reading and isinstance(new.record, SheetRecord)):
        return ""
    kept, dropped = len(new.corrections), [name for name in old.corrections if name not in new.corrections]
    text = f" {counted(kept, 'correction is', 'corrections are')} kept." * bool(kept)
    if len(dropped) == 1:
        field = new.record.names.put_in(field_label(dropped[0]))
        return f"{text} The correction of {field} is dropped, as it may not fit this photo."
    return text + f" {len(dropped)} corrections are dropped, as they may not fit this photo." * bool(dropped)
