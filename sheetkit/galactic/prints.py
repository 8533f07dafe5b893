"""Deals a kit, gives each player a sheet, and prints it, shows one page or checks it."""

import dataclasses
import os
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import chain, count, islice
from math import ceil, floor
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from sheetkit import options
from sheetkit.documents.class_lists import load_names
from sheetkit.documents.layout import BACKGROUND, LOGO, Layout
from sheetkit.documents.problems import FileRemark, Place
from sheetkit.drawing.orders import MAX_PLAYERS, Concern, Kit, PrintOrder, digest_of, kit_of, missing_letters
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.errors import SheetkitError
from sheetkit.galactic.balance.warnings import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.dealing.generator import deal_roll_sheet
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import (
    BLANK,
    SMALLEST_CELL_MM,
    UNKNOWN,
    DigPage,
    Origin,
    RollPage,
    halves_of,
    kit_name,
)
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.galactic.rules.mine import Element
from sheetkit.galactic.rules.sheet import Sheet
from sheetkit.gempacked.rules.box import Box, BoxDesign, deal_box
from sheetkit.messages import Message, Option, Phrasebook, listed
from sheetkit.options import Progress
from sheetkit.scoreboard import player_key

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.drawing.pen import Edition
    from sheetkit.galactic.art.document import DigPrint, Printable


# No two of these look alike, so a seed can be copied from a screen by hand.
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_LENGTH = 8
_LAST_NUMBER = 2**16 - 1


def fresh_seed() -> str:
    return "".join(secrets.choice(_SEED_LETTERS) for _ in range(_SEED_LENGTH))


def deal(
    source: Design | Sheet, seed: str, matching: bool, numbers: Iterable[int] | None = None
) -> Iterator[DigPage]:
    """Endless, without `numbers`. Each has a Random of its own, so no sheet depends on the others."""
    digest = digest_of(source, unicodedata.normalize("NFC", seed))
    kit, numbers = kit_of(digest), numbers or count(1)
    if isinstance(source, Sheet):
        return (DigPage(source, kit, number) for number in numbers)
    dealer = Dealer(source, roll_page(source, seed).roll_sheet, Random(f"{digest} reference"))
    sheet = lru_cache(1)(lambda number: dealer.deal(number, Random(f"{digest} {number}")))
    return (DigPage(sheet(1 if matching else number), kit, number) for number in numbers)


def sheet_kit(source: object, seed: str) -> int:
    """The kit that `deal` gives, without the cost of dealing."""
    return kit_of(digest_of(source, unicodedata.normalize("NFC", seed)))


def seed_of_game(seed: str, game: int) -> str:
    """For the games of one evening, from 1. Each can be printed again by itself."""
    return f"{seed}/{game}" if game > 1 else seed


def roll_page(source: Design | Sheet, seed: str) -> RollPage:
    """The kit's Roll Sheet, without the cost of dealing a mine."""
    digest = digest_of(source, unicodedata.normalize("NFC", seed))
    if isinstance(source, Sheet):
        return RollPage(source.roll_sheet, kit_of(digest))
    return RollPage(deal_roll_sheet(source, Random(f"{digest} roll sheet")), kit_of(digest))


def deal_cards(design: BoxDesign, seed: str) -> Box:
    """For `print` and `gempacked setup` alike, so that one seed gives both the same Rockets."""
    return deal_box(design, Random(f"{unicodedata.normalize('NFC', seed)!a} box"))


def box_kit(box: Box) -> int:
    """From all the pieces, so that a print for fewer players is of the same kit."""
    return kit_of(digest_of(box.cards, box.tokens))


def copies(page: DigPage) -> Iterator[DigPage]:
    """The page itself, then matching ones with the numbers that follow."""
    yield page
    for number in count(page.number):
        yield dataclasses.replace(page, number=number % _LAST_NUMBER + 1)


def seed_of(given: str | int | None, layout: Layout) -> str:
    """The one given, else the layout's own, else a fresh one."""
    seed = layout.seed if given is None else given
    return fresh_seed() if seed is None else str(seed)


_SPAN = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?", re.ASCII)
_NEW_SHOWN = 3


def seats_of(
    order: PrintOrder, default: int, kits: Sequence[int], notes: list[FileRemark | str]
) -> dict[int, str]:
    """The name on each sheet of these kits, by its number. Those beyond the list get an empty one."""
    names = _names(order, notes)
    if len(names) > MAX_PLAYERS:
        raise SheetkitError(Option("names"), f" has {len(names):,} names, and the limit is {MAX_PLAYERS:,}.")
    players = (len(names) or default) if order.players is None else order.players
    if options.within("players", players, MAX_PLAYERS) < len(names):
        option = Option("players")
        raise SheetkitError(
            Option("names"), f" has {len(names)} names, but ", option, f" is {players}. Leave ", option,
            " out, or raise it.",
        )  # fmt: skip
    if order.printed is not None:
        printed = list(order.printed.items())
    else:
        printed = list(_printed_beside(order, kits)) if names else []
    taken: dict[int, set[str]] = {}
    for (kit, number), name in printed:
        if name and kit in kits:
            taken.setdefault(number, set()).add(player_key(name))
    seats = _numbered(names + [""] * (players - len(names)), taken)
    if list(seats) != list(range(1, players + 1)):
        new = [
            f"{name or 'a spare'} has sheet {number}" for number, name in seats.items() if number not in taken
        ]
        shown = f" So {listed(new[:_NEW_SHOWN] + ['so on'] * (len(new) > _NEW_SHOWN))}." if new else ""
        notes.append(f"This kit was printed before, and each of its numbers keeps its name.{shown}")
    return (
        seats if order.sheets is None else {each: seats.get(each, "") for each in sheet_numbers(order.sheets)}
    )


def _names(order: PrintOrder, notes: list[FileRemark | str]) -> list[str]:
    if not isinstance(order.names, str | os.PathLike):
        options.refuse_given(order.given("name-column"), Message("needs a class list in ", Option("names")))
        return list(order.names or ())
    columns = [order.name_column] if isinstance(order.name_column, str) else order.name_column or ()
    names = load_names(Path(order.names), remarks := list[FileRemark](), columns)
    notes += remarks
    return names


def _numbered(names: Sequence[str], taken: dict[int, set[str]]) -> dict[int, str]:
    """In the order of the list. A name keeps the number that it has alone, and the others get free ones."""
    own: dict[str, list[int]] = {}
    for number, (key, *others) in sorted(taken.items()):
        if not others:
            own.setdefault(key, []).append(number)
    free = (number for number in count(1) if number not in taken)
    return {kept.pop(0) if (kept := own.get(player_key(name))) else next(free): name for name in names}


def _printed_beside(order: PrintOrder, kits: Sequence[int]) -> Iterator[tuple[Seat, str | None]]:
    """A kit's PDF is the only memory of its names."""
    from pypdfium2 import PdfiumError

    from sheetkit.api.inspect import pages_of
    from sheetkit.drawing.pdfium import opened

    titles = tuple(f", kit {kit_name(kit)}" for kit in kits)
    for path in filter(Path.is_file, order.path("kit.pdf").parent.glob("*.[pP][dD][fF]") if kits else ()):
        pages = []
        # Whatever else lies there is none of our business.
        with suppress(OSError, PdfiumError, SheetkitError), opened(path) as document:
            if document.get_metadata_value("Title").endswith(titles):
                pages = pages_of(document, str(path), trusting=True)
        yield from ((seat_of(page.content), page.name) for page in pages if isinstance(page.content, DigPage))


def namesake_warnings(seats: dict[int, str]) -> list[str]:
    numbers: dict[str, list[int]] = {}
    for number, name in seats.items():
        numbers.setdefault(player_key(name), []).append(number)
    return [
        f'Sheets {listed(list(map(str, alike)))} have the name "{seats[alike[0]]}", so standings cannot tell '
        "their players apart. Add an initial."
        for key, alike in numbers.items()
        if key and len(alike) > 1
    ]


def sheet_numbers(sheets: str | int | Sequence[int]) -> list[int]:
    text = str(sheets) if isinstance(sheets, str | int) else ",".join(map(str, sheets))
    numbers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*([-–])\s*", r"\1", text).strip()):
        if not (span := _SPAN.fullmatch(part)) or int(span[1]) > int(span[2] or span[1]):
            raise SheetkitError(Option("sheets"), f' is a number or a range, as in 5 or 5-6, not "{text}".')
        first, last = (
            options.within("sheets", int(end), MAX_PLAYERS) for end in (span[1], span[2] or span[1])
        )
        numbers.update(range(first, last + 1))
    return sorted(numbers)


_SEED = "art"
_WIDTH_PX = 2100
# A printer makes pale tones darker than a screen does. So a field must still look blank when darkened.
_PRINTERS_GAMMA, _SURELY_BLANK = 1.5, 0.7
_AS_IT_SHOWS = "Make it a broad, filled shape, without thin dark lines, rings, digits or crosses."


def art_concerns(layout: Layout) -> Iterator[Concern]:
    from io import BytesIO

    from sheetkit.results.reader import read_file
    from sheetkit.vision.detections import SheetSeen

    mine, suspects = next(sheets_of(layout, _SEED, False)).sheet.mine, set[str]()
    for ink in (Ink.COLOUR, Ink.GREY):
        picture = preview_sheet(layout, PrintOrder(Phrasebook({}), seed=_SEED, ink=ink), _WIDTH_PX)
        darker = picture.point(lambda level: round(255 * (level / 255) ** _PRINTERS_GAMMA))
        darker.save(scan := BytesIO(), "JPEG", quality=92)
        if not isinstance(seen := next(read_file(scan.getvalue())), SheetSeen):
            message = "a blank print with this art cannot be read. Try a calmer background or logo."
            yield Concern("warning", message, [f"art {BACKGROUND}", f"art {LOGO}"])
            return
        for name in (
            fields.parse(name)
            for name, guess in seen.reading.guesses.items()
            if guess.get(BLANK, 0) < _SURELY_BLANK
        ):
            if name.group is not Group.TRACK and (
                shown := mine.cells[name.cell] if name.cell else name.element
            ):
                suspects.add(shown)
    for what in sorted(each for each in suspects if each in layout.art):
        label = what.label if isinstance(what, Element) else f"the {what}"
        yield Concern(
            "warning", f"the icon of {label} looks like a player's mark. {_AS_IT_SHOWS}", [f"art {what}"]
        )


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
    seed = seed_of(order.seed, layout)
    seeds = [seed_of_game(seed, game) for game in range(1, games + 1)]
    kits = [] if is_reprint else [sheet_kit(layout.source, each) for each in seeds]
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
    from sheetkit.galactic.art.document import TwoUpPrint, write_pdf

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

    from sheetkit.galactic.art.document import render_page

    part = options.choice("only", order.only or Part.DIG, Part)
    page = next(_dealt(layout, seed := seed_of(order.seed, layout), order))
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
        return copies(layout.page)
    return deal(layout.source, seed, matching, numbers)


def _dealt(layout: Layout, seed: str, order: PrintOrder, numbers: Sequence[int] = ()) -> Iterator[DigPage]:
    return (
        _on_paper(page, order.paper, order.ink) for page in sheets_of(layout, seed, order.matching, numbers)
    )


class _Pages(NamedTuple):
    layout: Layout
    edition: "Edition"

    def of(self, part: Part, page: DigPage, origin: Origin = UNKNOWN) -> list["Printable"]:
        from sheetkit.galactic.art.document import AidPrint, RollPrint, RulesPrint
        from sheetkit.galactic.art.theme import elements_on

        palette, sheet = self.layout.palette, page.sheet
        if part is Part.ROLL:
            rolled = RollPage(sheet.roll_sheet, page.kit, page.paper, page.ink)
            return [RollPrint(rolled, palette, origin, self.edition, Element.URANIUM in elements_on(sheet))]
        if part is Part.AID:
            return [AidPrint(sheet, page.paper, page.ink, palette, self.edition)]
        if part is Part.RULES:
            from sheetkit.galactic.art.rulebook import PAGES, example_on

            example = example_on(sheet)
            return [
                RulesPrint(page, example, index + 1, palette, self.edition) for index in range(len(PAGES))
            ]
        return [self.dig_sheet(page, origin)]

    def dig_sheet(self, page: DigPage, origin: Origin, player: str = "") -> "DigPrint":
        from sheetkit.galactic.art.document import DigPrint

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


def mine_concerns(layout: Layout, places: Mapping[str, Place]) -> Iterator[Concern]:
    for flaw in flaws_of(layout.source, places) if isinstance(layout.source, Design) else ():
        yield Concern(
            "note" if flaw.kind is FlawKind.HARMLESS else "warning", flaw.message, flaw.parts, flaw.cells
        )
    yield from missing_letters(
        {"name": [layout.name], "description": [layout.description], "author": [layout.author]}
    )
    if layout.art:
        yield from art_concerns(layout)
