"""The Print screen's routes. A kit is printed once, and its preview is drawn from that very PDF."""

import asyncio
import hashlib
import json
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from functools import cache
from typing import Annotated

from fastapi import APIRouter, FastAPI, Path, Query, Request, Response
from fastapi.responses import JSONResponse

from sheetkit.api import design
from sheetkit.files.languages import BUILT_IN
from sheetkit.files.names import UnclearListError
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH
from sheetkit.gempacked.needs import PLAYERS
from sheetkit.judging.players import player_key
from sheetkit.judging.seating import seat_of
from sheetkit.web.access import CurrentVisitor, require_host
from sheetkit.web.art import gives
from sheetkit.web.phrases import sentence
from sheetkit.web.printing.kits import (
    MAX_GAMES,
    MAX_PLAYERS,
    MAX_TABLES,
    Order,
    Printed,
    page_picture,
    print_order,
    read_list,
    sheets_in,
)
from sheetkit.web.refusals import STATUSES, Kind, Refusal
from sheetkit.web.tables.dependencies import AS_SENTENCES, AllTables
from sheetkit.web.work import run_work

# The largest is about 2 MB. A page whose kit has gone orders it again, and gets the same bytes.
KITS_KEPT = 16
_PDF = "application/pdf"
_JPEG = "image/jpeg"
_LIST_BODY = {
    "description": "The file itself: text, CSV, TSV or xlsx.",
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}

PictureSize = Annotated[int, Query(ge=200, le=2400, description="The long side, in pixels.")]
NameColumns = Annotated[
    list[str],
    Query(default_factory=list, max_length=20, description="By heading or letter, in the order of a name."),
]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.kits = OrderedDict[str, Printed]()
    app.state.download_lock = asyncio.Lock()
    yield


router = APIRouter(prefix="/print", tags=["print"], lifespan=_lifespan)


@dataclass(frozen=True)
class BuiltIn:
    name: str
    title: str
    game: str
    summary: str


@dataclass(frozen=True)
class Choices:
    layouts: list[BuiltIn]
    max_players: int
    max_tables: int
    gempacked_players: list[int]
    max_name_length: int
    max_games: int
    languages: dict[str, str]


@dataclass(frozen=True)
class KitSummary:
    id: str
    file_name: str
    title: str
    name: str
    seed: str | None
    pages: int
    dig_sheets: int
    cards: int
    tokens: int
    advice: str
    warnings: tuple[str, ...]
    # For a table's `roll_sheet`.
    roll_sheet_code: str | None
    leaves: int
    # Every name that is printed.
    names: tuple[str, ...]


@router.get("/layouts")
def list_layouts() -> Choices:
    """The built-in layouts, and the limits of an order."""
    languages = {code: names[0] for code, names in BUILT_IN.items()}
    return Choices(
        _built_ins(), MAX_PLAYERS, MAX_TABLES, list(PLAYERS), MAX_NAME_LENGTH, MAX_GAMES, languages
    )


@router.post(
    "/names", response_model=list[str], dependencies=AS_SENTENCES, openapi_extra={"requestBody": _LIST_BODY}
)
async def read_names(request: Request, name_column: NameColumns) -> Response:
    """The names alone out of a class list, which is not kept.

    The header Sheetkit-Notes says, as a JSON list, what was left out or guessed. The refusal of an unclear
    list has `candidates`, each with a `column` to give as `name_column`, its `heading` and its `first_cells`.
    """
    try:
        names, notes = await run_work(request, read_list, await request.body(), name_column)
    except UnclearListError as unclear:
        problem = {"error": sentence(unclear.cause), "kind": Kind.INVALID}
        return JSONResponse(
            problem | {"candidates": list(map(asdict, unclear.candidates))}, STATUSES[Kind.INVALID]
        )
    return JSONResponse(names, headers={"Sheetkit-Notes": json.dumps(notes)})


@router.post("/kits")
async def order_kit(order: Order, request: Request, tables: AllTables, visitor: CurrentVisitor) -> KitSummary:
    """Prints a kit, and keeps it until a few more have been ordered.

    A number that the host has downloaded keeps its name, so other names get other numbers.
    """
    if order.is_the_hosts:
        await require_host(visitor)
    kits: OrderedDict[str, Printed] = request.app.state.kits
    earlier = dict(tables.roster.seating.names) if visitor.is_host else {}
    printed = kits.pop(_key_of(order, order.seed), None)
    if printed is None or printed.earlier != earlier:
        printed = await run_work(request, print_order, order, request.app.state.uploads, earlier)
    key = _key_of(order, printed.kit.seed)
    kits[key] = printed
    if len(kits) > KITS_KEPT:
        kits.popitem(last=False)
    kit = printed.kit
    return KitSummary(
        key,
        printed.file_name,
        printed.title,
        kit.name,
        kit.seed,
        kit.pages,
        kit.dig_sheets,
        kit.cards,
        kit.tokens,
        kit.advice,
        kit.warnings,
        printed.roll_sheet,
        kit.leaves,
        kit.names,
    )


@router.get("/kits/{kit}/pdf", response_class=Response, responses=gives(_PDF))
async def download_kit(kit: str, request: Request, tables: AllTables, visitor: CurrentVisitor) -> Response:
    """The kit's PDF. Once the host has it, the tables know whose each Dig Sheet is."""
    printed = _kept(request, kit)
    if visitor.is_host and printed.kit.dig_sheets:
        sheets = await run_work(request, sheets_in, printed.pdf)
        async with request.app.state.download_lock:
            for page, name in sheets:
                other = tables.roster.seating.names.get(seat_of(page))
                if name and other and player_key(name) != player_key(other):
                    cause = f"Sheet {page.number} of this kit has since been printed for {other}."
                    raise Refusal(Kind.CONFLICT, f"{cause} Order the kit again.")
            await tables.roster.remember_kit(sheets)
    disposition = f'attachment; filename="{printed.file_name}"'
    return Response(printed.pdf, media_type=_PDF, headers={"Content-Disposition": disposition})


@router.get("/kits/{kit}/pages/{page}", response_class=Response, responses=gives(_JPEG))
async def show_page(
    kit: str, page: Annotated[int, Path(ge=1)], request: Request, size: PictureSize = 1600
) -> Response:
    """One page of the kit's PDF, as a picture."""
    printed = _kept(request, kit)
    if page > printed.kit.pages:
        raise Refusal(Kind.NOT_FOUND, f"This kit ends at page {printed.kit.pages}.")
    return Response(await run_work(request, page_picture, printed.pdf, page - 1, size), media_type=_JPEG)


@cache
def _built_ins() -> list[BuiltIn]:
    return [BuiltIn(one.name, one.title, one.game, one.summary) for one in design.built_ins()]


def _key_of(order: Order, seed: str | None) -> str:
    return hashlib.sha256(ascii(order.model_dump() | {"seed": seed}).encode()).hexdigest()[:32]


def _kept(request: Request, key: str) -> Printed:
    kits: OrderedDict[str, Printed] = request.app.state.kits
    if key not in kits:
        raise Refusal(Kind.NOT_FOUND, "This kit is no longer kept. Order it again, with the same seed.")
    return kits[key]
