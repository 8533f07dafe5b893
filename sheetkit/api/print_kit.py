"""Loads a layout and prints a kit from it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from sheetkit.api.gempacked import printing
from sheetkit.api.support import dealing, options
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.errors import SheetkitError
from sheetkit.files import layouts
from sheetkit.files.names import load_names
from sheetkit.files.output import atomic_write, fresh_path
from sheetkit.files.values import Layout
from sheetkit.galactic.analysis.design_warnings import Severity, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.paper.code import from_text, roll_sheet_name
from sheetkit.paper.pages import DigPage, Ink, Paper, RollPage, kit_name

if TYPE_CHECKING:
    from sheetkit.printing.galactic.document import Printable

DEFAULT_PLAYERS = 4
MAX_PLAYERS = 5000


class Part(StrEnum):
    DIG = "dig"
    ROLL = "roll"
    AID = "aid"


@dataclass(frozen=True)
class Kit:
    """A printed kit. The same layout and seed give it again."""

    path: Path
    # The short names that are printed on the sheets.
    name: str
    # None for a GemPacked box.
    roll_sheet: str | None
    # None for a sheet that was printed again from its code.
    seed: str | None
    dig_sheets: int
    pages: int
    warnings: tuple[str, ...] = ()
    cards: int = 0
    tokens: int = 0
    # What to do with the file.
    advice: str = "Print single-sided, at actual size."


@dataclass(frozen=True)
class _Reprint(Layout):
    """A sheet's code also says where the sheet belongs, and a replacement belongs there too."""

    page: DigPage


def load_layout(layout: FilePath = "galactic") -> Layout:
    """From a built-in name, a YAML file or a Dig Sheet's code."""
    loaded = layouts.load_layout(text := os.fspath(layout))
    if isinstance(loaded.source, Sheet) and isinstance(page := from_text(text), DigPage):
        return _Reprint(loaded.name, loaded.source, page)
    return loaded


def print_kit(
    layout: Layout | FilePath = "galactic",
    output: FilePath | None = None,
    *,
    players: int | None = None,
    seed: str | int | None = None,
    matching: bool = False,
    paper: str | None = None,
    ink: str | None = None,
    names: Sequence[str] | FilePath | None = None,
    tables: int = 1,
    only: str | None = None,
    duplex: str | None = None,
    sides: str | None = None,
    bleed: float | None = None,
    back_offset: str | Sequence[float] | None = None,
    per_page: int | None = None,
    format: str | None = None,
    progress: Progress = options.quietly,
) -> Kit:
    """Writes one PDF: the Roll Sheets, the Dig Sheets, then the rules aids; or a GemPacked box.

    `names` is a list, or a file with one name a line. Without `output`, the PDF gets a new name in output/.
    """
    if output is not None:
        options.refuse_to_overwrite(
            output, [path for path in (layout, names) if isinstance(path, str | Path)]
        )
    options.within("--tables", tables, MAX_PLAYERS)
    layout = layout if isinstance(layout, Layout) else load_layout(layout)
    seed = layout.seed if seed is None else seed
    order = printing.Order(paper, ink, only, tables, duplex, sides, bleed, back_offset, per_page, format)
    if isinstance(layout.source, BoxDesign):
        options.refuse_given({"--matching": matching or None, "--names": names}, "is only for Dig Sheets")
        return _print_box(layout.name, layout.source, players, seed, order, output, progress)
    options.refuse_given(order.only_for_cards, "is only for GemPacked cards")
    parts = tuple(Part) if only is None else (options.choice("--only", only, Part),)
    seats = _seats(names, players, default=1 if isinstance(layout, _Reprint) else DEFAULT_PLAYERS)
    seats = seats if Part.DIG in parts else []

    if isinstance(layout, _Reprint):
        seed, dealt = None, dealing.copies(layout.page)
    else:
        seed = dealing.fresh_seed() if seed is None else str(seed)
        dealt = dealing.deal(layout.source, seed, matching)
    first = _on_paper(next(dealt), paper, ink)
    pages = chain([first], (replace(page, paper=first.paper, ink=first.ink) for page in dealt))

    # reportlab loads only now, so that a wrong option is refused at once.
    from sheetkit.printing.galactic.document import AidPrint, DigPrint, RollPrint, write_pdf

    rolls, aids = (tables * (part in parts) for part in (Part.ROLL, Part.AID))
    palette = layout.palette
    prints: Iterable[Printable] = chain(
        repeat(
            RollPrint(RollPage(first.sheet.roll_sheet, first.kit, first.paper, first.ink), palette), rolls
        ),
        (
            DigPrint(page, layout.name, player, layout.description, palette)
            for player, page in zip(seats, pages, strict=False)
        ),
        repeat(AidPrint(first.sheet, first.paper, first.ink, palette), aids),
    )
    name, total = kit_name(first.kit), rolls + len(seats) + aids
    path = fresh_path(options.OUTPUT / f"galactic-{name}.pdf") if output is None else Path(output)
    with atomic_write(path) as file:
        write_pdf(_counted(prints, total, progress), file, f"{layout.name}, kit {name}")
    warnings = tuple(_warnings(layout, seats)) if seats else ()
    return Kit(path, name, roll_sheet_name(first.sheet.roll_sheet), seed, len(seats), total, warnings)


def first_page(layout: Layout, seed: str, paper: str | None = None, ink: str | None = None) -> DigPage:
    """Of the kit that `print_kit` makes from a Galactic layout."""
    assert not isinstance(layout.source, BoxDesign)
    page = layout.page if isinstance(layout, _Reprint) else next(dealing.deal(layout.source, seed, False))
    return _on_paper(page, paper, ink)


def _print_box(
    title: str,
    design: BoxDesign,
    players: int | None,
    seed: str | int | None,
    order: printing.Order,
    output: FilePath | None,
    progress: Progress,
) -> Kit:
    from sheetkit.printing.drawing.fonts import font_warnings

    seed = dealing.fresh_seed() if seed is None else str(seed)
    box = dealing.deal_cards(design, seed)
    name = kit_name(dealing.box_kit(box))
    done = printing.print_box(
        box if players is None else box.for_players(players), title, name, order, output, progress
    )
    warnings = (*done.warnings, *font_warnings([title, *box.look.titles.values()]))
    return Kit(
        done.path,
        name,
        None,
        seed,
        0,
        done.pages,
        warnings,
        len(done.box.cards),
        len(done.box.tokens),
        done.how,
    )


def _seats(names: Sequence[str] | FilePath | None, players: int | None, default: int) -> list[str]:
    """A name for each Dig Sheet; players beyond the list get an empty one."""
    listed = load_names(Path(names)) if isinstance(names, str | os.PathLike) else list(names or ())
    if len(listed) > MAX_PLAYERS:
        raise SheetkitError(f"--names has {len(listed):,} names, and the limit is {MAX_PLAYERS:,}.")
    if players is None:
        players = len(listed) or default
    if options.within("--players", players, MAX_PLAYERS) < len(listed):
        raise SheetkitError(
            f"--names has {len(listed)} names, but --players is {players}. Leave --players out, or raise it."
        )
    return listed + [""] * (players - len(listed))


def _on_paper(page: DigPage, paper: str | None, ink: str | None) -> DigPage:
    return replace(
        page,
        paper=page.paper if paper is None else options.choice("--paper", paper, Paper),
        ink=page.ink if ink is None else options.choice("--ink", ink, Ink),
    )


def _counted(prints: Iterable["Printable"], total: int, progress: Progress) -> Iterator["Printable"]:
    for done, page in enumerate(prints, 1):
        yield page
        progress("Printing", done, total)


def _warnings(layout: Layout, seats: Sequence[str]) -> Iterator[str]:
    from sheetkit.printing.drawing.fonts import font_warnings

    if isinstance(layout.source, Design):
        yield from (flaw.message for flaw in flaws_of(layout.source) if flaw.fault is Severity.UNREACHABLE)
    yield from font_warnings([layout.name, layout.description, *seats])
