"""Prints the Roll Sheets, the Dig Sheets, then the rules aids; or shows one of them as a picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, islice
from math import ceil, floor
from typing import TYPE_CHECKING, NamedTuple

from sheetkit.api.galactic.seats import namesake_warnings, seats_of
from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import Progress
from sheetkit.api.support.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.elements import Element
from sheetkit.galactic.sheet import Sheet
from sheetkit.messages import Option
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage, kit_name
from sheetkit.paper.two_up import SMALLEST_CELL_MM, halves_of
from sheetkit.printing.galactic.manifest import UNKNOWN, Origin

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.printing.drawing.edition import Edition
    from sheetkit.printing.galactic.document import DigPrint, Printable

DEFAULT_PLAYERS = 4
MAX_GAMES = 100


class Part(StrEnum):
    DIG = "dig"
    ROLL = "roll"
    AID = "aid"
    RULES = "rules"


@dataclass(frozen=True)
class Reprint(Layout):
    """A sheet's code also says where the sheet belongs, and a replacement belongs there too."""

    page: DigPage


def print_sheets(layout: Layout, order: PrintOrder) -> Kit:
    for_cards = order.given("duplex", "sides", "bleed", "back-offset")
    for_cards["no-markers"] = None if order.markers else True
    for_cards["format"] = None if str(order.format).lower() == "pdf" else order.format
    options.refuse_given(for_cards, "is only for GemPacked cards")
    parts, notes, is_reprint = _parts(order), list[FileRemark | str](), isinstance(layout, Reprint)
    if is_reprint:
        options.refuse_given(
            order.given("games", "sheets"), "needs a layout and a seed, as a code is one sheet"
        )
    games = options.within("games", 1 if order.games is None else order.games, MAX_GAMES)
    seed = dealing.seed_of(order.seed, layout)
    seeds = [dealing.seed_of_game(seed, game) for game in range(1, games + 1)]
    kits = [] if is_reprint else [dealing.sheet_kit(layout.source, each) for each in seeds]
    seats = seats_of(order, 1 if is_reprint else DEFAULT_PLAYERS, kits, notes)
    seats = seats if Part.DIG in parts else {}
    if games * len(seats) > MAX_PLAYERS:
        sheets = f"{games * len(seats):,} Dig Sheets, and the limit is {MAX_PLAYERS:,}"
        raise SheetkitError(Option("games"), f" is {games}, which makes {sheets}. Print fewer at a time.")
    origins = [
        Origin(None if is_reprint else each, game if games > 1 else None)
        for game, each in enumerate(seeds, 1)
    ]
    dealt = [_dealt(layout, origin.seed or seed, order, list(seats)) for origin in origins]
    firsts = [next(pages) for pages in dealt]

    per_page = _per_page(order, firsts[0]) if seats else 1

    # reportlab loads only now, so that a wrong option is refused at once.
    from sheetkit.printing.galactic.document import TwoUpPrint, write_pdf

    pages = _Pages(layout, order.edition(layout))
    rolls = order.tables * (Part.ROLL in parts)
    ending = [page for part in parts if part in (Part.AID, Part.RULES) for page in pages.of(part, firsts[0])]

    def prints() -> Iterator["Printable"]:
        for origin, first, rest in zip(origins, firsts, dealt, strict=True):
            yield from pages.of(Part.ROLL, first, origin) * rolls
            seated = zip(seats.values(), chain([first], rest), strict=False)
            sheets = (pages.dig_sheet(page, origin, player) for player, page in seated)
            while leaf := tuple(islice(sheets, per_page)):
                yield leaf[0] if per_page == 1 else TwoUpPrint(leaf)
        yield from ending * order.tables

    names, used_seed = tuple(kit_name(first.kit) for first in firsts), origins[0].seed
    total = games * (rolls + ceil(len(seats) / per_page)) + len(ending) * order.tables
    with order.writing(path := order.path(f"galactic-{names[0]}.pdf")) as file:
        title, subject = f"{layout.name}, kit {names[0]}", f"Seed: {used_seed}" if used_seed else ""
        write_pdf(_counted(prints(), total, order.progress), file, title, subject)
    warnings = (*map(str, notes), *_warnings(layout, order, seats, pages.edition)) if seats else ()
    roll_sheet = roll_sheet_name(firsts[0].sheet.roll_sheet)
    kit = Kit(path, names[0], roll_sheet, used_seed, games * len(seats), total, warnings, leaves=total)
    advice = kit.advice + " Cut on the dashed lines." * (per_page > 1) + order.lighter_inks(firsts[0].ink)
    return replace(kit, advice=advice, names=tuple(filter(None, seats.values())), games=names)


def preview_sheet(layout: Layout, order: PrintOrder, width_px: int) -> "Image":
    from PIL import Image

    from sheetkit.printing.raster import render_page

    part = options.choice("only", order.only or Part.DIG, Part)
    page = next(_dealt(layout, seed := dealing.seed_of(order.seed, layout), order))
    origin = UNKNOWN if isinstance(layout, Reprint) else Origin(seed)
    first, *_ = _Pages(layout, order.edition(layout)).of(part, page, origin)
    return Image.fromarray(render_page(first, width_px / page.paper.size_mm[0]))


def _per_page(order: PrintOrder, page: DigPage) -> int:
    if order.per_page is None or options.within("per-page", order.per_page, 2) == 1:
        return 1
    cell_mm = (
        geometry_of(page).panels["mine"].width / page.sheet.mine.columns * halves_of(page.paper)[0].scale
    )
    if cell_mm < SMALLEST_CELL_MM:
        wide = floor(10 * cell_mm) / 10
        cause = f" is 2, which makes the cells {wide:g} mm wide, and they need {SMALLEST_CELL_MM} mm. "
        raise SheetkitError(Option("per-page"), cause, "Print one a leaf, or take a mine of up to 10 x 10.")
    return 2


def _parts(order: PrintOrder) -> tuple[Part, ...]:
    if order.only is None:
        return (Part.DIG, Part.ROLL, Part.AID) if order.sheets is None else (Part.DIG,)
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


class _Pages(NamedTuple):
    layout: Layout
    edition: "Edition"

    def of(self, part: Part, page: DigPage, origin: Origin = UNKNOWN) -> list["Printable"]:
        from sheetkit.printing.galactic.document import AidPrint, RollPrint, RulesPrint
        from sheetkit.printing.galactic.terms import elements_on

        palette, sheet = self.layout.palette, page.sheet
        if part is Part.ROLL:
            rolled = RollPage(sheet.roll_sheet, page.kit, page.paper, page.ink)
            return [RollPrint(rolled, palette, origin, self.edition, Element.URANIUM in elements_on(sheet))]
        if part is Part.AID:
            return [AidPrint(sheet, page.paper, page.ink, palette, self.edition)]
        if part is Part.RULES:
            from sheetkit.printing.galactic.example_games import example_on
            from sheetkit.printing.galactic.rulebook import PAGES

            example = example_on(sheet)
            return [
                RulesPrint(page, example, index + 1, palette, self.edition) for index in range(len(PAGES))
            ]
        return [self.dig_sheet(page, origin)]

    def dig_sheet(self, page: DigPage, origin: Origin, player: str = "") -> "DigPrint":
        from sheetkit.printing.galactic.document import DigPrint

        layout = self.layout
        return DigPrint(page, layout.name, player, layout.description, layout.palette, origin, self.edition)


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


def _warnings(layout: Layout, order: PrintOrder, seats: dict[int, str], edition: "Edition") -> Iterator[str]:
    if isinstance(layout.source, Design):
        yield from (flaw.message for flaw in flaws_of(layout.source) if flaw.kind is FlawKind.UNREACHABLE)
    if order.sheets is not None and order.seed is None and layout.seed is None:
        yield "These sheets are of a new kit. To add to a printed one, give the seed on its Roll Sheet."
    yield from edition.warnings([layout.name, layout.description, *seats.values()])
    yield from namesake_warnings(seats)
