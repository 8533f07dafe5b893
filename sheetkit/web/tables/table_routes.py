"""Tables, their players and seasons: starting, reopening, the dice, exporting and deleting."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.galactic.formats.code import roll_page_of
from sheetkit.galactic.formats.pages import RollPage
from sheetkit.galactic.rules.pieces import FACES, Roll
from sheetkit.galactic.rules.sheets import MAX_ROUNDS
from sheetkit.results.exports import row_of, scoreboard_to_csv, standings_to_csv, standings_to_json, to_json
from sheetkit.results.pages import standings_html
from sheetkit.results.standings import Measure, Standings
from sheetkit.scoreboard import Scoreboard, in_words, player_key, said
from sheetkit.tables import store
from sheetkit.tables.all_tables import folder_zip, open_folder, standings_in
from sheetkit.tables.changes import change_set_up
from sheetkit.tables.entries import ForbiddenError, Role, StaleError
from sheetkit.tables.live import LiveTable
from sheetkit.tables.own_sheets import NO_LAYOUTS, kept_of_text
from sheetkit.tables.store import Season
from sheetkit.web.designs import Draft
from sheetkit.web.facts import gives
from sheetkit.web.guards import CurrentVisitor
from sheetkit.web.refusals import SCREEN, Kind, Refusal, run_work
from sheetkit.web.tables import dependencies, views
from sheetkit.web.tables.dependencies import AllTables, AtTable, CurrentWriter, Name, Strict
from sheetkit.web.tables.views import Identity, NameRequest, TableState, TableSummary

router = APIRouter(prefix="/api/tables", tags=["tables"], dependencies=dependencies.AS_SENTENCES)

Face = Annotated[int, Field(ge=FACES[0], le=FACES[-1], strict=True)]
Code = Annotated[
    str | None,
    Field(max_length=2000, description="A Roll Sheet's or Dig Sheet's code. Null: each sheet's printed one."),
]
TableNumber = Annotated[int, Field(ge=1, le=dependencies.LARGEST_VERSION)]
_CSV, _ZIP = "text/csv", "application/zip"


class NewTable(Strict):
    name: Name = ""
    roll_sheet: Code = None


class TableOrder(NewTable):
    current: bool = Field(True, description="False leaves the guests at the table where they are.")
    layout_of: TableNumber | None = Field(None, description="The table whose own sheet it plays on too.")


class TableChange(NewTable):
    """A key that is left out stays as it is."""

    rolls: list[tuple[Face, Face] | None] = Field([], max_length=MAX_ROUNDS)
    confirmed: bool = Field(
        False,
        description="The dice and the Roll Sheet are right, so a sheet that does not fit them is illegal.",
    )
    hints: bool = Field(False, description="Whether players may ask the coach for a hint.")
    current: bool = Field(False, description="True reopens the table: it becomes the one that guests see.")
    layout: Draft | None = Field(None, description="One with a `blank`, to read photos by. A copy is kept.")


@router.get("", dependencies=dependencies.HOST_ONLY)
async def list_tables(
    tables: AllTables,
    deleted: Annotated[
        bool, Query(description="Those that can be restored, in place of the others.")
    ] = False,
) -> list[TableSummary]:
    """The newest first. For the host only."""
    stored = await tables.database.run(store.list_tables)
    return [views.summary_of(each, tables.current) for each in stored if each.info.removed == deleted]


@router.post("", status_code=201, dependencies=dependencies.HOST_ONLY)
async def start_table(new: TableOrder, tables: AllTables, visitor: CurrentVisitor) -> TableState:
    """For the host only."""
    table = await tables.start(new.name, _roll_page(new.roll_sheet), new.current, new.layout_of)
    return views.state_of(table, visitor, tables)


@router.get("/{table}", response_model=TableState)
async def get_table(
    request: Request, at: AtTable, tables: AllTables, visitor: CurrentVisitor, wait: dependencies.Wait = False
) -> Response:
    """The ranking and the dice. A guest sees only the current table."""
    if wait:
        await at.judge.finish()
    return dependencies.unless_known(request, views.state_of(at, visitor, tables))


@router.patch("/{table}", dependencies=dependencies.HOST_ONLY)
async def change_table(
    request: Request,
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
    rolls = tuple(Roll(*roll) if roll else None for roll in change.rolls)
    values = dict(change, rolls=rolls, roll_sheet=_roll_page(change.roll_sheet))
    given = {key: values[key] for key in change.model_fields_set - {"hints", "current", "layout"}}
    kept = NO_LAYOUTS
    if layout := change.layout:
        kept = await run_work(request, kept_of_text, layout.text, request.app.state.uploads.of(layout.files))
    await change_set_up(at, given, writer)
    if "layout" in change.model_fields_set:
        await at.keep_layouts(kept)
    if "hints" in change.model_fields_set:
        at.hints = await at.database.run(store.allow_hints, at.info.id, change.hints)
    if change.current:
        await tables.reopen(at)
    return views.state_of(at, writer.visitor, tables)


@router.delete("/{table}", status_code=204, dependencies=dependencies.HOST_ONLY)
async def delete_table(
    table_id: dependencies.TableId,
    tables: AllTables,
    writer: CurrentWriter,
    erase: dependencies.Erase = False,
) -> None:
    """Restorable unless erased. An empty one takes the current one's place. For the host only."""
    await tables.delete(table_id, writer, erase)


@router.get("/{table}/results.json")
async def export_json(at: AtTable) -> dict[str, Any]:
    """The document of `sheetkit scan --one-game --json`."""
    return await asyncio.to_thread(to_json, await _final_board(at))


@router.get("/{table}/results.csv", response_class=Response, responses=gives(_CSV))
async def export_csv(at: AtTable) -> Response:
    """The spreadsheet of `sheetkit scan --one-game --csv`, with the names that the ranking shows."""
    content = await asyncio.to_thread(scoreboard_to_csv, await _final_board(at), at.labels)
    return dependencies.attachment(at.info.name, f"table-{at.info.id}", content, _CSV, ".csv")


@router.get("/{table}/records.zip", response_class=Response, responses=gives(_ZIP))
async def export_records(at: AtTable) -> Response:
    """The folder of a saved game, as `sheetkit scan -o` writes it: records, pictures and the set-up."""
    content = await folder_zip(at, await _final_board(at))
    return dependencies.attachment(at.info.name, f"table-{at.info.id}", content, _ZIP, ".zip")


def _roll_page(code: str | None) -> RollPage | None:
    return None if code is None else roll_page_of(code)


async def _final_board(table: LiveTable) -> Scoreboard:
    """An export is for the command line."""
    return in_words(await table.judge.finish(), COMMAND_LINE)


folder_router = APIRouter(
    prefix="/api/folders", tags=["tables"], dependencies=[*dependencies.AS_SENTENCES, *dependencies.HOST_ONLY]
)


class Folder(Strict):
    name: Name = ""
    files: dict[str, Base64Bytes] = Field(
        description='By their paths in the folder, as in "saved/game.json".'
    )


_BODY = {"required": True, "content": {"application/json": {"schema": Folder.model_json_schema()}}}


@folder_router.post("", status_code=201, openapi_extra={"requestBody": _BODY})
async def send_folder(request: Request, tables: AllTables, writer: CurrentWriter) -> TableState:
    """Makes a past table of what `sheetkit scan -o` kept, or of a table's export. For the host only."""
    # Not left to FastAPI, which would read a guest's body too, and parse it while everybody waits.
    try:
        folder = await asyncio.to_thread(Folder.model_validate_json, await request.body())
    except ValidationError:
        raise Refusal(Kind.INVALID, "A folder is sent as its `name`, and its `files` in Base64.") from None
    table = await open_folder(tables, folder.name, folder.files, writer, SCREEN)
    return views.state_of(table, writer.visitor, tables)


player_router = APIRouter(prefix="/api/players", tags=["players"], dependencies=dependencies.AS_SENTENCES)


class Pick(Strict):
    name: Name = Field(description="Empty takes the name away.")
    ask: bool = Field(True, description="Whether to ask the host for a name that is on another device.")


class Consent(NameRequest):
    agrees: bool


class NewName(Strict):
    name: Name
    to: Name = Field(description="Another player's name merges the two.")
    ask: bool = Field(True, description="Whether to refuse a merge of two who have met in a game.")


class NamedDevice(NameRequest):
    role: Role
    agreed: bool = Field(description="By the host, so that it has its player's sheets from any device.")
    mine: bool = Field(description="Whether it is the device that asks.")
    since: datetime | None = Field(description="When it picked the name.")
    sent: list[str] = Field(description="The sheets that it sent to the current table.")


@player_router.get("")
async def list_players(tables: AllTables) -> list[str]:
    """Those who have picked their name, and those of the current table's season."""
    names = tables.roster.players
    if season := tables.current_season:
        names += [row.name for row in (await standings_in(tables, season, Measure.POINTS)).standings]
    return sorted({player_key(name): name for name in names}.values(), key=player_key)


@player_router.put("/me")
async def pick_name(pick: Pick, tables: AllTables, visitor: CurrentVisitor) -> Identity:
    await tables.roster.pick(visitor, pick.name, pick.ask)
    return views.identity_of(await tables.table(tables.current), visitor)


@player_router.get("/devices", dependencies=dependencies.HOST_ONLY)
async def list_devices(tables: AllTables, visitor: CurrentVisitor) -> list[NamedDevice]:
    """Those that have picked a name, by that name. For the host only."""
    table = await tables.table(tables.current)
    devices = (
        NamedDevice(
            device=each.device,
            name=tables.roster.called(each.player),
            role=each.role,
            agreed=each.agreed,
            mine=each.device == visitor.device,
            since=datetime.fromisoformat(each.since) if each.since else None,
            sent=[table.label(sheet) for sheet in table.sheets.values() if sheet.owner == each.device],
        )
        for each in tables.roster.devices.values()
        if each.player
    )
    return sorted(devices, key=lambda each: (player_key(each.name), each.device))


@player_router.post("/consent", status_code=204, dependencies=dependencies.HOST_ONLY)
async def answer_request(consent: Consent, tables: AllTables) -> None:
    """With consent, the device gets the name and that player's sheets. Without, it loses both. Host only."""
    await tables.roster.answer(consent.device, consent.name, consent.agrees)


@player_router.post("/renamings", status_code=204, dependencies=dependencies.HOST_ONLY)
async def rename_player(new: NewName, tables: AllTables) -> None:
    """At every table. For the host only."""
    await tables.roster.rename(new.name, new.to, new.ask)


@player_router.delete("/renamings", status_code=204, dependencies=dependencies.HOST_ONLY)
async def take_back_renaming(
    name: Annotated[Name, Query(description="The old one.")], tables: AllTables
) -> None:
    """For the host only."""
    await tables.roster.take_back(name)


season_router = APIRouter(prefix="/api/seasons", tags=["seasons"], dependencies=dependencies.AS_SENTENCES)

_HTML = "text/html"


class SeasonChange(Strict):
    name: Name = ""
    add: list[TableNumber] = Field([], description="Tables. Each leaves the season that it was in.")
    remove: list[TableNumber] = Field([])


class SeasonSummary(BaseModel):
    id: int
    name: str
    tables: list[int]
    current: bool = Field(description="Whether the current table is in it.")
    open: bool = Field(description="Whether a new table will join it.")


class SeasonState(SeasonSummary):
    provisional: bool
    pending: list[str] = Field(description="What could still change the standings.")
    standings: list[dict[str, Any]] = Field(description="As in `sheetkit standings --json`, less `results`.")
    notes: list[str]
    renamings: list[tuple[str, str]] = Field(description="Old and new names. For the host only.")


async def season_of(
    season: Annotated[int, Path(ge=1, le=dependencies.LARGEST_VERSION)],
    tables: AllTables,
    visitor: CurrentVisitor,
) -> Season:
    found = await tables.database.run(store.find_season, season)
    if not visitor.is_host and tables.current not in found.tables:
        raise ForbiddenError("Guests see only the season of the current table.")
    return found


InSeason = Annotated[Season, Depends(season_of)]


async def standings_for(season: InSeason, tables: AllTables, by: Measure = Measure.POINTS) -> Standings:
    standings = await standings_in(tables, season.id, by)
    return replace(standings, notes=said(standings.notes, SCREEN))


ItsStandings = Annotated[Standings, Depends(standings_for)]


@season_router.get("")
async def list_seasons(tables: AllTables, visitor: CurrentVisitor) -> list[SeasonSummary]:
    """The newest first. A guest gets only the current table's."""
    seasons = [await _summary(each, tables) for each in await tables.database.run(store.list_seasons)]
    return [each for each in seasons if visitor.is_host or each.current]


@season_router.post("", status_code=201, dependencies=dependencies.HOST_ONLY)
async def start_season(new: SeasonChange, tables: AllTables) -> SeasonSummary:
    """For the host only."""
    season = await tables.database.run(store.change_season, None, new.name, new.add, (), tables.current)
    await tables.find_current()
    return await _summary(season, tables)


@season_router.get("/{season}", response_model=SeasonState)
async def get_season(
    request: Request, season: InSeason, standings: ItsStandings, tables: AllTables, visitor: CurrentVisitor
) -> Response:
    renamed = tables.roster.renamings.values() if visitor.is_host else ()
    state = SeasonState(
        **dict(await _summary(season, tables)),
        provisional=standings.provisional,
        pending=[note.message for note in standings.pending],
        standings=list(map(row_of, standings.standings)),
        notes=[note.message for note in standings.notes if visitor.is_host],
        renamings=[(each.written, each.name) for each in renamed if each.written != each.name],
    )
    return dependencies.unless_known(request, state)


@season_router.patch("/{season}", dependencies=dependencies.HOST_ONLY)
async def change_season(change: SeasonChange, season: InSeason, tables: AllTables) -> SeasonSummary:
    """For the host only."""
    changed = await tables.database.run(
        store.change_season, season.id, change.name, change.add, change.remove, tables.current
    )
    await tables.find_current()
    return await _summary(changed, tables)


@season_router.delete("/{season}", status_code=204, dependencies=dependencies.HOST_ONLY)
async def delete_season(season: InSeason, tables: AllTables) -> None:
    """Its tables stay. For the host only."""
    await tables.database.run(store.delete_season, season.id)
    await tables.find_current()


@season_router.get("/{season}/standings.json", dependencies=dependencies.HOST_ONLY)
async def export_standings_json(standings: ItsStandings) -> dict[str, Any]:
    """The document of `sheetkit standings --json`. For the host only, as are the other exports."""
    return await asyncio.to_thread(standings_to_json, standings)


@season_router.get(
    "/{season}/standings.csv",
    response_class=Response,
    responses=gives(_CSV),
    dependencies=dependencies.HOST_ONLY,
)
async def export_standings_csv(season: InSeason, standings: ItsStandings) -> Response:
    content = await asyncio.to_thread(standings_to_csv, standings)
    return dependencies.attachment(season.name, f"season-{season.id}", content, _CSV, ".csv")


@season_router.get(
    "/{season}/standings.html",
    response_class=Response,
    responses=gives(_HTML),
    dependencies=dependencies.HOST_ONLY,
)
async def export_standings_page(season: InSeason, standings: ItsStandings) -> Response:
    content = await asyncio.to_thread(standings_html, standings, season.name)
    return dependencies.attachment(season.name, f"season-{season.id}", content, _HTML, ".html")


async def _summary(season: Season, tables: AllTables) -> SeasonSummary:
    return SeasonSummary(
        id=season.id,
        name=season.name,
        tables=list(season.tables),
        current=tables.current in season.tables,
        open=season.id == await tables.database.run(store.next_season, tables.current),
    )
