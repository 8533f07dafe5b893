"""The Print screen's routes. A kit is printed once, and its preview is drawn from that very PDF."""

import hashlib
import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, fields
from datetime import date
from functools import cache
from io import BytesIO
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from sheetkit.api.kits import load_printable, printed_kit
from sheetkit.api.layouts import BuiltIn, built_ins, layout_from_text
from sheetkit.documents.class_lists import UnclearListError, names_in
from sheetkit.documents.languages import BUILT_IN
from sheetkit.documents.layout_files import find_layout
from sheetkit.documents.problems import FileRemark
from sheetkit.documents.text import Uploads
from sheetkit.documents.yaml import MAX_NAME_LENGTH, tidy_name
from sheetkit.drawing.leaves import Duplex, Sides
from sheetkit.drawing.orders import Kit, PrintOrder
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.drawing.pdfium import opened
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.galactic.printed import sheets_in
from sheetkit.galactic.prints import roll_page, sheet_numbers
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.gempacked.prints import MAX_OFFSET_MM, MAX_PER_PAGE
from sheetkit.gempacked.rules.box import PLAYERS
from sheetkit.messages import Option
from sheetkit.scoreboard import player_key
from sheetkit.web.facts import gives
from sheetkit.web.guards import CurrentVisitor
from sheetkit.web.refusals import SCREEN, STATUSES, Kind, Refusal, run_work, sentence
from sheetkit.web.tables.dependencies import AS_SENTENCES, AllTables, takes_file

# A few seconds' work, which the preview repeats at each change. `sheetkit print` takes more.
MAX_PLAYERS = 200
MAX_TABLES = 50
MAX_GAMES = 10
MAX_PUZZLES = 30
MAX_SEED_LENGTH = 200

Seed = Annotated[str, Field(max_length=MAX_SEED_LENGTH)]
CardNames = Annotated[str, Field(max_length=500)]
Offset = Annotated[float, Field(ge=-MAX_OFFSET_MM, le=MAX_OFFSET_MM)]


# The fields of `PrintOptions` that a request may set, with tighter limits. None may name a file.
class Order(BaseModel):
    """The options of `sheetkit print`."""

    model_config = ConfigDict(extra="forbid")

    layout: str = Field("galactic", max_length=100, description="A built-in layout's name; never a file.")
    text: str | None = Field(None, description="A layout's YAML, to print instead. For the host only.")
    files: dict[str, str] | None = Field(None, description="For each file that the text names, its upload.")
    seed: Seed | None = Field(None, description="By default the layout's own, or else a fresh one.")
    players: int | None = Field(None, ge=1, le=MAX_PLAYERS)
    names: list[Annotated[str, Field(max_length=MAX_NAME_LENGTH)]] = Field([], max_length=MAX_PLAYERS)
    matching: bool = False
    tables: int = Field(1, ge=1, le=MAX_TABLES)
    paper: Paper = Paper.A4
    ink: Ink = Ink.COLOUR
    only: Literal["dig", "roll", "aid", "rules", "cards", "tokens", "calibration"] | None = None
    cards: CardNames | list[CardNames] | None = Field(None, description="Only these cards of a box.")
    duplex: Duplex | None = None
    sides: Sides | None = None
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    puzzles: int | None = Field(None, ge=1, le=MAX_PUZZLES, description="A book of so many, for one player.")
    sheets: str | None = Field(None, max_length=100, description="Only these Dig Sheets, as in 5 or 5-6.")
    back_offset: tuple[Offset, Offset] | None = None
    per_page: int | None = Field(None, ge=1, le=MAX_PER_PAGE)
    markers: bool = True
    language: str | None = Field(None, max_length=255, description="A code, or an upload of the host's.")
    font: str | None = Field(None, max_length=255, description="An upload. For the host only.")


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    file_name: str
    title: str
    kit: Kit
    # None for a GemPacked box, and for puzzles, which no table plays.
    roll_sheet_code: str | None
    # The names on earlier sheets, as they were when it was printed.
    earlier: Mapping[Seat, str | None]


def read_list(data: bytes, columns: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names, and the notes on how they were read."""
    names = names_in(data, "the list", notes := list[FileRemark](), columns)
    return names, [sentence(note.message) for note in notes]


def print_order(order: Order, uploads: Uploads, earlier: Mapping[Seat, str | None]) -> Printed:
    if order.sheets is not None and (sheets := len(sheet_numbers(order.sheets))) > MAX_PLAYERS:
        limit = f" asks for {sheets:,} sheets, and the limit is {MAX_PLAYERS}. Print fewer at a time."
        raise SheetkitError(Option("sheets"), limit)
    if order.text is None:
        layout = load_printable(find_layout(order.layout, folder=None))
    else:
        layout = layout_from_text(order.text, uploads=uploads.of(order.files))
    pdf, names = BytesIO(), [name for name in map(tidy_name, order.names) if name] or None
    options = order.model_dump(exclude={"layout", "text", "files", "names"})
    in_full = PrintOrder(SCREEN, pdf, names=names, printed=earlier, attachments=uploads, **options)
    kit = printed_kit(layout, in_full)
    part = f"-{order.only}" if order.only else ""
    side = f"-{order.sides}" if order.sides in (Sides.FRONTS, Sides.BACKS) else ""
    file_name = f"{kit.path.stem}{part}{side}.pdf"
    code = None
    if not order.puzzles and kit.seed is not None and isinstance(layout.source, Design | Sheet):
        code = to_text(roll_page(layout.source, kit.seed))
    return Printed(pdf.getvalue(), file_name, layout.name, kit, code, earlier)


def page_picture(pdf: bytes, index: int, long_side_px: int) -> bytes:
    picture = BytesIO()
    with opened(pdf) as document, closing(document[index]) as page:
        image = page.render(scale=long_side_px / max(page.get_size())).to_pil()
        # Without chroma subsampling, which would blur small coloured type.
        image.convert("RGB").save(picture, "JPEG", quality=85, subsampling=0)
    return picture.getvalue()


# The largest is about 2 MB. A page whose kit has gone orders it again, and gets the same bytes.
KITS_KEPT = 16
_PDF = "application/pdf"
_JPEG = "image/jpeg"
_built_ins = cache(built_ins)

PictureSize = Annotated[int, Query(ge=200, le=2400, description="The long side, in pixels.")]
NameColumns = Annotated[
    list[str],
    Query(default_factory=list, max_length=20, description="By heading or letter, in the order of a name."),
]


router = APIRouter(prefix="/print", tags=["print"])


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
    languages, players = {code: names[0] for code, names in BUILT_IN.items()}, list(PLAYERS)
    return Choices(_built_ins(), MAX_PLAYERS, MAX_TABLES, players, MAX_NAME_LENGTH, MAX_GAMES, languages)


@router.post(
    "/names",
    response_model=list[str],
    dependencies=AS_SENTENCES,
    openapi_extra=takes_file("text, CSV, TSV or xlsx"),
)
async def read_names(request: Request, name_column: NameColumns) -> Response:
    """The names alone out of a class list, which is not kept.

    The header Sheetkit-Notes says, as a JSON list, what was left out or guessed. The refusal of an unclear
    list has `candidates`, each with a `column` to give as `name_column`, its `heading` and its `first_cells`.
    """
    try:
        names, notes = await run_work(request, read_list, await request.body(), name_column)
    except UnclearListError as unclear:
        candidates = list(map(asdict, unclear.candidates))
        problem = {"error": sentence(unclear.cause), "kind": Kind.INVALID, "candidates": candidates}
        return JSONResponse(problem, STATUSES[Kind.INVALID])
    return JSONResponse(names, headers={"Sheetkit-Notes": json.dumps(notes)})


@router.post("/kits")
async def order_kit(order: Order, request: Request, tables: AllTables, visitor: CurrentVisitor) -> KitSummary:
    """Prints a kit, and keeps it until a few more have been ordered.

    A number that the host has downloaded keeps its name, so other names get other numbers.
    """
    if order.text is not None or order.font is not None or order.language not in (None, *BUILT_IN):
        visitor.require_host()
    kits: OrderedDict[str, Printed] = request.app.state.kits
    earlier = dict(tables.roster.seating.names) if visitor.is_host and not order.puzzles else {}
    printed = kits.pop(_key_of(order, order.seed), None)
    if printed is None or printed.earlier != earlier:
        printed = await run_work(request, print_order, order, request.app.state.uploads, earlier)
    key = _key_of(order, order.seed or printed.kit.seed)
    kits[key] = printed
    if len(kits) > KITS_KEPT:
        kits.popitem(last=False)
    values: dict[str, Any] = vars(printed.kit) | vars(printed) | {"id": key}
    return KitSummary(**{each.name: values[each.name] for each in fields(KitSummary)})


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
            await tables.roster.remember_kit(sheets, printed.title)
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


def _key_of(order: Order, seed: str | None) -> str:
    # The seed "today" gives other puzzles tomorrow.
    values = order.model_dump() | {"seed": seed, "day": order.puzzles and date.today()}
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:32]


def _kept(request: Request, key: str) -> Printed:
    kits: OrderedDict[str, Printed] = request.app.state.kits
    if key not in kits:
        raise Refusal(Kind.NOT_FOUND, "This kit is no longer kept. Order it again, with the same seed.")
    return kits[key]
