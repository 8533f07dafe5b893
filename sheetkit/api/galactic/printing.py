"""Prints the Roll Sheets, the Dig Sheets, then the rules aids; or shows one of them as a picture."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import Progress
from sheetkit.api.support.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.files.names import load_names
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.messages import Option
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage, kit_name

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.printing.galactic.document import Printable

DEFAULT_PLAYERS = 4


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
    parts = tuple(Part) if order.only is None else (options.choice("only", order.only, Part),)
    notes: list[FileRemark] = []
    names = (
        load_names(Path(order.names), notes) if isinstance(order.names, str | os.PathLike) else order.names
    )
    seats = _seats(
        list(names or ()), order.players, default=1 if isinstance(layout, Reprint) else DEFAULT_PLAYERS
    )
    seats = seats if Part.DIG in parts else []
    seed = dealing.seed_of(order.seed, layout)
    dealt = _dealt(layout, seed, order)
    first = next(dealt)

    # reportlab loads only now, so that a wrong option is refused at once.
    from sheetkit.printing.galactic.document import write_pdf

    rolls, aids = (order.tables * (part in parts) for part in (Part.ROLL, Part.AID))
    digs = (
        _page(layout, Part.DIG, page, player)
        for player, page in zip(seats, chain([first], dealt), strict=False)
    )
    prints = chain(
        repeat(_page(layout, Part.ROLL, first), rolls), digs, repeat(_page(layout, Part.AID, first), aids)
    )
    name, total = kit_name(first.kit), rolls + len(seats) + aids
    with order.writing(path := order.path(f"galactic-{name}.pdf")) as file:
        write_pdf(_counted(prints, total, order.progress), file, f"{layout.name}, kit {name}")
    warnings = (*map(str, notes), *_warnings(layout, seats)) if seats else ()
    used_seed = None if isinstance(layout, Reprint) else seed
    return Kit(path, name, roll_sheet_name(first.sheet.roll_sheet), used_seed, len(seats), total, warnings)


def preview_sheet(layout: Layout, order: PrintOrder, width_px: int) -> "Image":
    from PIL import Image

    from sheetkit.printing.raster import render_page

    part = options.choice("only", order.only or Part.DIG, Part)
    page = next(_dealt(layout, dealing.seed_of(order.seed, layout), order))
    return Image.fromarray(render_page(_page(layout, part, page), width_px / page.paper.size_mm[0]))


def _dealt(layout: Layout, seed: str, order: PrintOrder) -> Iterator[DigPage]:
    assert isinstance(layout.source, Design | Sheet)
    pages = (
        dealing.copies(layout.page)
        if isinstance(layout, Reprint)
        else dealing.deal(layout.source, seed, order.matching)
    )
    return (_on_paper(page, order.paper, order.ink) for page in pages)


def _page(layout: Layout, part: Part, page: DigPage, player: str = "") -> "Printable":
    from sheetkit.printing.galactic.document import AidPrint, DigPrint, RollPrint

    if part is Part.ROLL:
        return RollPrint(RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink), layout.palette)
    if part is Part.AID:
        return AidPrint(page.sheet, page.paper, page.ink, layout.palette)
    return DigPrint(page, layout.name, player, layout.description, layout.palette)


def _seats(listed: list[str], players: int | None, default: int) -> list[str]:
    """A name for each Dig Sheet; players beyond the list get an empty one."""
    if len(listed) > MAX_PLAYERS:
        raise SheetkitError(Option("names"), f" has {len(listed):,} names, and the limit is {MAX_PLAYERS:,}.")
    if players is None:
        players = len(listed) or default
    if options.within("players", players, MAX_PLAYERS) < len(listed):
        option = Option("players")
        raise SheetkitError(
            Option("names"),
            f" has {len(listed)} names, but ",
            option,
            f" is {players}. Leave ",
            option,
            " out, or raise it.",
        )
    return listed + [""] * (players - len(listed))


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


def _warnings(layout: Layout, seats: Sequence[str]) -> Iterator[str]:
    from sheetkit.printing.drawing.fonts import font_warnings

    if isinstance(layout.source, Design):
        yield from (flaw.message for flaw in flaws_of(layout.source) if flaw.kind is FlawKind.UNREACHABLE)
    yield from font_warnings([layout.name, layout.description, *seats])
