"""Seasons: grouping tables, and their standings."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response
from pydantic import BaseModel, Field

from sheetkit.results.exports import row_of, standings_to_csv, standings_to_json
from sheetkit.results.pages import standings_html
from sheetkit.results.standings import Measure, Standings
from sheetkit.scoreboard import said
from sheetkit.tables import store
from sheetkit.tables.all_tables import standings_in
from sheetkit.tables.entries import ForbiddenError
from sheetkit.tables.store import Season
from sheetkit.web.facts import gives
from sheetkit.web.guards import CurrentVisitor
from sheetkit.web.refusals import SCREEN
from sheetkit.web.tables.dependencies import (
    AS_SENTENCES,
    HOST_ONLY,
    LARGEST_VERSION,
    AllTables,
    Name,
    Strict,
    attachment,
    unless_known,
)

router = APIRouter(prefix="/api/seasons", tags=["seasons"], dependencies=AS_SENTENCES)

TableIds = list[Annotated[int, Field(ge=1, le=LARGEST_VERSION)]]
_CSV, _HTML = "text/csv", "text/html"


class SeasonChange(Strict):
    name: Name = ""
    add: TableIds = Field([], description="Tables. Each leaves the season that it was in.")
    remove: TableIds = Field([])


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
    season: Annotated[int, Path(ge=1, le=LARGEST_VERSION)], tables: AllTables, visitor: CurrentVisitor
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


@router.get("")
async def list_seasons(tables: AllTables, visitor: CurrentVisitor) -> list[SeasonSummary]:
    """The newest first. A guest gets only the current table's."""
    seasons = [await _summary(each, tables) for each in await tables.database.run(store.list_seasons)]
    return [each for each in seasons if visitor.is_host or each.current]


@router.post("", status_code=201, dependencies=HOST_ONLY)
async def start_season(new: SeasonChange, tables: AllTables) -> SeasonSummary:
    """For the host only."""
    season = await tables.database.run(store.change_season, None, new.name, new.add, (), tables.current)
    await tables.find_current()
    return await _summary(season, tables)


@router.get("/{season}", response_model=SeasonState)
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
    return unless_known(request, state)


@router.patch("/{season}", dependencies=HOST_ONLY)
async def change_season(change: SeasonChange, season: InSeason, tables: AllTables) -> SeasonSummary:
    """For the host only."""
    changed = await tables.database.run(
        store.change_season, season.id, change.name, change.add, change.remove, tables.current
    )
    await tables.find_current()
    return await _summary(changed, tables)


@router.delete("/{season}", status_code=204, dependencies=HOST_ONLY)
async def delete_season(season: InSeason, tables: AllTables) -> None:
    """Its tables stay. For the host only."""
    await tables.database.run(store.delete_season, season.id)
    await tables.find_current()


@router.get("/{season}/standings.json", dependencies=HOST_ONLY)
async def export_standings_json(standings: ItsStandings) -> dict[str, Any]:
    """The document of `sheetkit standings --json`. For the host only, as are the other exports."""
    return await asyncio.to_thread(standings_to_json, standings)


@router.get("/{season}/standings.csv", response_class=Response, responses=gives(_CSV), dependencies=HOST_ONLY)
async def export_standings_csv(season: InSeason, standings: ItsStandings) -> Response:
    content = await asyncio.to_thread(standings_to_csv, standings)
    return attachment(season.name, f"season-{season.id}", content, _CSV, ".csv")


@router.get(
    "/{season}/standings.html", response_class=Response, responses=gives(_HTML), dependencies=HOST_ONLY
)
async def export_standings_page(season: InSeason, standings: ItsStandings) -> Response:
    content = await asyncio.to_thread(standings_html, standings, season.name)
    return attachment(season.name, f"season-{season.id}", content, _HTML, ".html")


async def _summary(season: Season, tables: AllTables) -> SeasonSummary:
    return SeasonSummary(
        id=season.id,
        name=season.name,
        tables=list(season.tables),
        current=tables.current in season.tables,
        open=season.id == await tables.database.run(store.next_season, tables.current),
    )
