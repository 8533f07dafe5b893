"""Players: picking one's name, who is on which device, renaming and merging."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.judging.players import player_key
from sheetkit.judging.standings import Measure
from sheetkit.tables.seasons import standings_in
from sheetkit.tables.visitors import Role
from sheetkit.web.access import CurrentVisitor
from sheetkit.web.tables.dependencies import AS_SENTENCES, HOST_ONLY, AllTables, Name
from sheetkit.web.tables.table_view import Identity, NameRequest, identity_of

router = APIRouter(prefix="/api/players", tags=["players"], dependencies=AS_SENTENCES)


class Pick(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name = Field(description="Empty takes the name away.")
    ask: bool = Field(True, description="Whether to ask the host for a name that is on another device.")


class Consent(NameRequest):
    agrees: bool


class NewName(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    to: Name = Field(description="Another player's name merges the two.")
    ask: bool = Field(True, description="Whether to refuse a merge of two who have met in a game.")


class NamedDevice(NameRequest):
    role: Role
    agreed: bool = Field(description="By the host, so that it has its player's sheets from any device.")
    mine: bool = Field(description="Whether it is the device that asks.")
    since: datetime | None = Field(description="When it picked the name.")
    sent: list[str] = Field(description="The sheets that it sent to the current table.")


@router.get("")
async def list_players(tables: AllTables) -> list[str]:
    """Those who have picked their name, and those of the current table's season."""
    names = tables.roster.players
    if season := tables.current_season:
        names += [row.name for row in (await standings_in(tables, season, Measure.POINTS)).standings]
    return sorted({player_key(name): name for name in names}.values(), key=player_key)


@router.put("/me")
async def pick_name(pick: Pick, tables: AllTables, visitor: CurrentVisitor) -> Identity:
    await tables.roster.pick(visitor, pick.name, pick.ask)
    return identity_of(await tables.table(tables.current), visitor)


@router.get("/devices", dependencies=HOST_ONLY)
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


@router.post("/consent", status_code=204, dependencies=HOST_ONLY)
async def answer_request(consent: Consent, tables: AllTables) -> None:
    """With consent, the device gets the name and that player's sheets. Without, it loses both. Host only."""
    await tables.roster.answer(consent.device, consent.name, consent.agrees)


@router.post("/renamings", status_code=204, dependencies=HOST_ONLY)
async def rename_player(new: NewName, tables: AllTables) -> None:
    """At every table. For the host only."""
    await tables.roster.rename(new.name, new.to, new.ask)


@router.delete("/renamings", status_code=204, dependencies=HOST_ONLY)
async def take_back_renaming(
    name: Annotated[Name, Query(description="The old one.")], tables: AllTables
) -> None:
    """For the host only."""
    await tables.roster.take_back(name)
