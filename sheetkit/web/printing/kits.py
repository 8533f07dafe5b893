"""Prints a kit into memory, and shows its pages. Both run in a worker."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from sheetkit.api import design
from sheetkit.api.galactic.seats import sheet_numbers
from sheetkit.api.gempacked.printing import MAX_OFFSET_MM, MAX_PER_PAGE
from sheetkit.api.print_kit import load_layout, print_kit
from sheetkit.api.support import dealing
from sheetkit.api.support.orders import Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.attachments import Uploads
from sheetkit.files.finding import find_layout
from sheetkit.files.languages import BUILT_IN
from sheetkit.files.names import names_in
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, tidy_name
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.seating import Seat
from sheetkit.messages import Option
from sheetkit.paper.code import to_text
from sheetkit.paper.pages import DigPage, Ink, Paper
from sheetkit.printing.gempacked.imposition import Duplex, Sides
from sheetkit.web.phrases import SCREEN, sentence

# A few seconds' work, which the preview repeats at each change. `sheetkit print` takes more.
MAX_PLAYERS = 200
MAX_TABLES = 50
MAX_GAMES = 10
MAX_SEED_LENGTH = 200

Seed = Annotated[str, Field(max_length=MAX_SEED_LENGTH)]
Offset = Annotated[float, Field(ge=-MAX_OFFSET_MM, le=MAX_OFFSET_MM)]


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
    duplex: Duplex | None = None
    sides: Sides | None = None
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    sheets: str | None = Field(None, max_length=100, description="Only these Dig Sheets, as in 5 or 5-6.")
    back_offset: tuple[Offset, Offset] | None = None
    per_page: int | None = Field(None, ge=1, le=MAX_PER_PAGE)
    markers: bool = True
    language: str | None = Field(None, max_length=255, description="A code, or an upload of the host's.")
    font: str | None = Field(None, max_length=255, description="An upload. For the host only.")

    @property
    def is_the_hosts(self) -> bool:
        return self.text is not None or self.font is not None or self.language not in (None, *BUILT_IN)


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    file_name: str
    title: str
    kit: Kit
    # Its code. None for a GemPacked box.
    roll_sheet: str | None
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
    layout, pdf = _layout_of(order, uploads), BytesIO()
    names = [name for name in map(tidy_name, order.names) if name] or None
    options = order.model_dump(exclude={"layout", "text", "files", "names"})
    kit = print_kit(
        layout, PrintOrder(SCREEN, pdf, names=names, printed=earlier, attachments=uploads, **options)
    )
    part = f"-{order.only}" if order.only else ""
    side = f"-{order.sides}" if order.sides in (Sides.FRONTS, Sides.BACKS) else ""
    file_name = f"{kit.path.stem}{part}{side}.pdf"
    return Printed(pdf.getvalue(), file_name, layout.name, kit, _roll_sheet_code(layout, kit), earlier)


def sheets_in(pdf: bytes) -> list[tuple[DigPage, str | None]]:
    from sheetkit.printing.inspection import pages_of
    from sheetkit.printing.pdfium import opened

    with opened(pdf) as document:
        pages = pages_of(document, "the kit", trusting=True)
    return [(page.content, page.name) for page in pages if isinstance(page.content, DigPage)]


def page_picture(pdf: bytes, index: int, long_side_px: int) -> bytes:
    from sheetkit.printing.pdfium import opened

    picture = BytesIO()
    with opened(pdf) as document, closing(document[index]) as page:
        image = page.render(scale=long_side_px / max(page.get_size())).to_pil()
        # Without chroma subsampling, which would blur small coloured type.
        image.convert("RGB").save(picture, "JPEG", quality=85, subsampling=0)
    return picture.getvalue()


def _roll_sheet_code(layout: Layout, kit: Kit) -> str | None:
    if kit.seed is None or not isinstance(layout.source, Design | Sheet):
        return None
    return to_text(dealing.roll_page(layout.source, kit.seed))


def _layout_of(order: Order, uploads: Uploads) -> Layout:
    if order.text is not None:
        return design.layout_from_text(order.text, uploads=uploads.of(order.files))
    return load_layout(find_layout(order.layout, folder=None))
