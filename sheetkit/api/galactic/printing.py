"""Prints the Roll Sheets, the Dig Sheets, then the rules aids; or shows one of them as a picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, repeat
from typing import TYPE_CHECKING

from sheetkit.api.galactic.seats import namesake_warnings, seats_of
from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import Progress
from sheetkit.api.support.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.messages import Option
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage, kit_name
from sheetkit.printing.galactic.manifest import UNKNOWN, Origin

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.printing.galactic.document import Printable

DEFAULT_PLAYERS = 4
MAX_GAMES = 100


class Part(StrEnum):
    DIG = "dig"
    ROLL = "roll"
    AID = "aid"


@dataclass(frozen=True)
class Reprint(Layout):
    """A sheet's code also says where the sheet belongs, and a replacement belongs there too."""

    page: DigPage


def print_sheets(layout: Layout, order: PrintOrder) -> Kit:
    for_cards = order.given("duplex", "sides", "bleed", "back-offset", "per-page")
    for_cards["format"] = None if str(order.format).lower() == "pdf" else order.format
    options.refuse_given(for_cards, "is only for GemPacked cards")
    parts, notes, is_reprint = _parts(order), list[FileRemark](), isinstance(layout, Reprint)
    if is_reprint:
        options.refuse_given(
            order.given("games", "sheets"), "needs a layout and a seed, as a code is one sheet"
        )
    games = options.within("games", 1 if order.games is None else order.games, MAX_GAMES)
    seats = seats_of(order, 1 if is_reprint else DEFAULT_PLAYERS, notes)
    seats = seats if Part.DIG in parts else {}
    if games * len(seats) > MAX_PLAYERS:
        sheets = f"{games * len(seats):,} Dig Sheets, and the limit is {MAX_PLAYERS:,}"
        raise SheetkitError(Option("games"), f" is {games}, which makes {sheets}. Print fewer at a time.")
    seed = dealing.seed_of(order.seed, layout)
    origins = [
        Origin(None if is_reprint else dealing.seed_of_game(seed, game), game if games > 1 else None)
        for game in range(1, games + 1)
    ]
    dealt = [_dealt(layout, origin.seed or seed, order, list(seats)) for origin in origins]
    firsts = [next(pages) for pages in dealt]

    # reportlab loads only now, so that a wrong option is refused at once.
    from sheetkit.printing.galactic.document import write_pdf

    rolls, aids = (order.tables * (part in parts) for part in (Part.ROLL, Part.AID))

    def prints() -> Iterator["Printable"]:
        for origin, first, rest in zip(origins, firsts, dealt, strict=True):
            yield from repeat(_page(layout, Part.ROLL, first, origin), rolls)
            for player, page in zip(seats.values(), chain([first], rest), strict=False):
                yield _page(layout, Part.DIG, page, origin, player)
        yield from repeat(_page(layout, Part.AID, firsts[0]), aids)

    names = tuple(kit_name(first.kit) for first in firsts)
    total, used_seed = games * (rolls + len(seats)) + aids, origins[0].seed
    with order.writing(path := order.path(f"galactic-{names[0]}.pdf")) as file:
        title, subject = f"{layout.name}, kit {names[0]}", f"Seed: {used_seed}" if used_seed else ""
        write_pdf(_counted(prints(), total, order.progress), file, title, subject)
    warnings = (*map(str, notes), *_warnings(layout, order, seats)) if seats else ()
    roll_sheet = roll_sheet_name(firsts[0].sheet.roll_sheet)
    kit = Kit(path, names[0], roll_sheet, used_seed, games * len(seats), total, warnings)
    return replace(kit, names=tuple(filter(None, seats.values())), games=names)


def preview_sheet(layout: Layout, order: PrintOrder, width_px: int) -> "Image":
    from PIL import Image

    from sheetkit.printing.raster import render_page

    part = options.choice("only", order.only or Part.DIG, Part)
    page = next(_dealt(layout, seed := dealing.seed_of(order.seed, layout), order))
    origin = UNKNOWN if isinstance(layout, Reprint) else Origin(seed)
    return Image.fromarray(render_page(_page(layout, part, page, origin), width_px / page.paper.size_mm[0]))


def _parts(order: PrintOrder) -> tuple[Part, ...]:
    if order.only is None:
        return tuple(Part) if order.sheets is None else (Part.DIG,)
    if (part := options.choice("only", order.only, Part)) is not Part.DIG:
        options.refuse_given(order.given("sheets"), "is only for Dig Sheets")
    return (part,)


def sheets_of(layout: Layout, seed: str, matching: bool, numbers: Sequence[int] = ()) -> Iterator[DigPage]:
    if not isinstance(layout.source, Design | Sheet):
        raise SheetkitError(
            f"{layout.name} is a box of GemPacked cards, which has no Dig Sheets. Name a mine."
        )
    if isinstance(layout, Reprint):
        return dealing.copies(layout.page)
    return dealing.deal(layout.source, seed, matching, numbers)


def _dealt(layout: Layout, seed: str, order: PrintOrder, numbers: Sequence[int] = ()) -> Iterator[DigPage]:
    return (
        _on_paper(page, order.paper, order.ink) for page in sheets_of(layout, seed, order.matching, numbers)
    )


def _page(
    layout: Layout, part: Part, page: DigPage, origin: Origin = UNKNOWN, player: str = ""
) -> "Printable":
    from sheetkit.printing.galactic.document import AidPrint, DigPrint, RollPrint

    if part is Part.ROLL:
        return RollPrint(
            RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink), layout.palette, origin
        )
    if part is Part.AID:
        return AidPrint(page.sheet, page.paper, page.ink, layout.palette)
    return DigPrint(page, layout.name, player, layout.description, layout.palette, origin)


def _on_paper(page: DigPage, paper: str | None, ink: str | None) -> DigPage:
    return replace(
        page,
        paper=page.paper if paper is None else options.choice("paper", paper, Paper),
        ink=page.ink if ink is None else options.choice("ink", ink, Ink),
    )


def _counted(prints: Iterable["Printable"], total: int, progress: Progress) -> Iterator["Printable"]:
    for done, page in enumerate(prints, 1):
        yield page
        progress("Printing", done, total)


def _warnings(layout: Layout, order: PrintOrder, seats: dict[int, str]) -> Iterator[str]:
    from sheetkit.printing.drawing.fonts import font_warnings

    if isinstance(layout.source, Design):
        yield from (flaw.message for flaw in flaws_of(layout.source) if flaw.kind is FlawKind.UNREACHABLE)
    if order.sheets is not None and order.seed is None and layout.seed is None:
        yield "These sheets are of a new kit. To add to a printed one, give the seed on its Roll Sheet."
    yield from font_warnings([layout.name, layout.description, *seats.values()])
    yield from namesake_warnings(seats)
