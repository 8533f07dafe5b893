"""Deals a kit, gives each player a sheet, and prints it, shows one page or checks it."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, partial
from io import BytesIO
from itertools import chain, count, islice
from math import ceil, floor
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from sheetkit import options
from sheetkit.documents.class_lists import load_names
from sheetkit.documents.layouts import BACKGROUND, LOGO, Layout
from sheetkit.documents.problems import FileRemark, Place
from sheetkit.drawing import orders
from sheetkit.drawing.orders import Concern, Kit, PrintOrder
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.errors import SheetkitError
from sheetkit.galactic.balance.trials import FlawKind, flaws_of
from sheetkit.galactic.dealing.design import Deposit, Design, FacePool, deal_roll_sheet
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.code import from_text, roll_sheet_name
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import SMALLEST_CELL_MM, UNKNOWN, DigPage, Origin, RollPage, halves_of
from sheetkit.galactic.judge.ranking import Seat
from sheetkit.galactic.rules.mines import Element, Mine
from sheetkit.galactic.rules.pieces import Piece, RollSheet
from sheetkit.galactic.rules.sheets import STANDARD_ROUNDS, STANDARD_SCORING, Sheet
from sheetkit.messages import Message, Option, Phrasebook, kit_name, listed
from sheetkit.scoreboard import player_key

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.drawing.pen import Edition
    from sheetkit.galactic.art.document import Art, DigPrint, Printable


_LAST_NUMBER = 2**16 - 1


def deal(
    source: Design | Sheet, seed: str, matching: bool, numbers: Iterable[int] | None = None
) -> Iterator[DigPage]:
    """Endless, without `numbers`. Each has a Random of its own, so no sheet depends on the others."""
    digest = _digest(source, seed)
    kit, numbers = orders.kit_of(digest), numbers or count(1)
    if isinstance(source, Sheet):
        return (DigPage(source, kit, number) for number in numbers)
    dealer = Dealer(source, roll_page(source, seed).roll_sheet, Random(f"{digest} reference"))
    sheet = lru_cache(1)(lambda number: dealer.deal(number, Random(f"{digest} {number}")))
    return (DigPage(sheet(1 if matching else number), kit, number) for number in numbers)


def roll_page(source: Design | Sheet, seed: str) -> RollPage:
    """The kit's Roll Sheet, without the cost of dealing a mine."""
    digest = _digest(source, seed)
    if isinstance(source, Sheet):
        return RollPage(source.roll_sheet, orders.kit_of(digest))
    return RollPage(deal_roll_sheet(source, Random(f"{digest} roll sheet")), orders.kit_of(digest))


def copies(page: DigPage) -> Iterator[DigPage]:
    """The page itself, then matching ones with the numbers that follow."""
    yield page
    for number in count(page.number):
        yield replace(page, number=number % _LAST_NUMBER + 1)


def _digest(source: object, seed: str) -> str:
    return orders.digest_of(source, unicodedata.normalize("NFC", seed), plain=plain)


def plain(it: object) -> object:
    """The keys that a kit's id is hashed from."""
    match it:
        case Design():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), **_tracks(it)}
                | {"dealt_boulders": it.dealt_boulders, "blue": it.blue, "white": it.white}
                | {"row_bonus": it.row_bonus, "column_bonus": it.column_bonus}
                | {"boulder_bonus": it.boulder_bonus, **orders.unless(None, open=it.open)}
                | orders.unless([], deposits=_pairs(it.deposits))
                | orders.unless([], pinned_row_bonus=_pairs(it.pinned_row_bonus))
                | orders.unless([], pinned_column_bonus=_pairs(it.pinned_column_bonus))
                | orders.unless([], pinned_boulder_bonus=_pairs(it.pinned_boulder_bonus))
            )
        case Sheet():
            return {"mine": it.mine, "roll_sheet": it.roll_sheet, **_tracks(it)}
        case Mine():
            return (
                {"columns": it.columns, "rows": it.rows, "cells": _pairs(it.cells), "open": it.open}
                | orders.unless([], row_bonus=_pairs(it.row_bonus), column_bonus=_pairs(it.column_bonus))
                | orders.unless([], boulder_bonus=_pairs(it.boulder_bonus))
            )
        case Deposit():
            return orders.unless(None, count=it.count, depth=it.depth) | orders.unless(1, vein=it.vein)
        case FacePool():
            return {"patterns": it.patterns} | orders.unless(1, options=it.options)
        case RollSheet():
            return {"blue": it.blue, "white": it.white}
        case Piece():
            return {"cells": it.cells}
        case frozenset() | range():
            return sorted(it)
    raise TypeError(f"{type(it).__name__} has no place in a kit's id")


def _tracks(it: Design | Sheet) -> dict[str, object]:
    digs = {element: _pairs(patterns) for element, patterns in it.bonus_digs.items()}
    rules = orders.unless(STANDARD_ROUNDS, rounds=it.rounds)
    rules |= orders.unless(STANDARD_SCORING, scoring=it.scoring)
    return {"capacity": _pairs(it.capacity), "bonus_digs": _pairs(digs), "gold_shop": it.gold_shop} | rules


def _pairs(mapping: Mapping[Any, object]) -> list[object]:
    """The same in whatever order a layout's keys were written."""
    return [(key, mapping[key]) for key in sorted(mapping)]


_SPAN = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?", re.ASCII)
_NEW_SHOWN = 3


def seats_of(
    order: PrintOrder, default: int, kits: Sequence[int], notes: list[FileRemark | str]
) -> dict[int, str]:
    """The name on each sheet of these kits, by its number. Those beyond the list get an empty one."""
    names = _names(order, notes)
    if len(names) > orders.MAX_PLAYERS:
        cause = f" has {len(names):,} names, and the limit is {orders.MAX_PLAYERS:,}."
        raise SheetkitError(Option("names"), cause)
    players = (len(names) or default) if order.players is None else order.players
    if options.within("players", players, orders.MAX_PLAYERS) < len(names):
        cause = Message(Option("names"), f" has {len(names)} names, but ", Option("players"))
        raise SheetkitError(cause, f" is {players}. Leave ", Option("players"), " out, or raise it.")
    printed: Iterable[tuple[Seat, str | None]] = (order.printed or {}).items()
    if order.printed is None and names and kits:
        from sheetkit.galactic.printed import names_in_folder

        printed = names_in_folder(order.path("kit.pdf").parent, kits)
    taken: dict[int, set[str]] = {}
    for (kit, number), name in printed:
        if name and kit in kits:
            taken.setdefault(number, set()).add(player_key(name))
    seats = _numbered(names + [""] * (players - len(names)), taken)
    if list(seats) != list(range(1, players + 1)):
        new = [f"{seats[at] or 'a spare'} has sheet {at}" for at in seats if at not in taken]
        shown = f" So {listed(new[:_NEW_SHOWN] + ['so on'] * (len(new) > _NEW_SHOWN))}." if new else ""
        notes.append(f"This kit was printed before, and each of its numbers keeps its name.{shown}")
    numbers = seats if order.sheets is None else sheet_numbers(order.sheets)
    return {number: seats.get(number, "") for number in numbers}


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
        ends = span[1], span[2] or span[1]
        first, last = (options.within("sheets", int(end), orders.MAX_PLAYERS) for end in ends)
        numbers.update(range(first, last + 1))
    return sorted(numbers)


_SEED = "art"
_WIDTH_PX = 2100
# A printer makes pale tones darker than a screen does. So a field must still look blank when darkened.
_PRINTERS_GAMMA, _SURELY_BLANK = 1.5, 0.7
_AS_IT_SHOWS = "Make it a broad, filled shape, without thin dark lines, rings, digits or crosses."


def art_concerns(layout: Layout) -> Iterator[Concern]:
    from sheetkit.galactic.reader.sheets import read_sheets
    from sheetkit.vision.photos import photos_in

    mine, suspects = next(sheets_of(layout, _SEED, False)).sheet.mine, set[str]()
    for ink in (Ink.COLOUR, Ink.GREY):
        picture = preview_sheet(layout, PrintOrder(Phrasebook({}), seed=_SEED, ink=ink), _WIDTH_PX)
        darker = picture.point(lambda level: round(255 * (level / 255) ** _PRINTERS_GAMMA))
        darker.save(scan := BytesIO(), "JPEG", quality=92)
        if not isinstance(seen := read_sheets(next(photos_in(scan.getvalue())))[0], pages.SheetSeen):
            message = "a blank print with this art cannot be read. Try a calmer background or logo."
            yield Concern("warning", message, [f"art {BACKGROUND}", f"art {LOGO}"])
            return
        # What only looks rubbed out counts as no mark.
        for field, guess in seen.reading.guesses.items():
            name, blank = fields.parse(field), guess.get(pages.BLANK, 0) + guess.get(pages.UNCLEAR, 0)
            shown = mine.cells[name.cell] if name.cell else name.element
            if shown and blank < _SURELY_BLANK and name.group is not Group.TRACK:
                suspects.add(shown)
    for what in sorted(each for each in suspects if each in layout.art):
        label = what.label if isinstance(what, Element) else f"the {what}"
        message = f"the icon of {label} looks like a player's mark. {_AS_IT_SHOWS}"
        yield Concern("warning", message, [f"art {what}"])


DEFAULT_PLAYERS = 4
MAX_GAMES = 100
MAX_PUZZLES = 100


class Part(StrEnum):
    DIG = "dig"
    ROLL = "roll"
    AID = "aid"
    RULES = "rules"


@dataclass(frozen=True)
class Reprint(Layout):
    """A sheet's code also says where the sheet belongs, and a replacement belongs there too."""

    page: DigPage


def reprint_of(layout: Layout, code: str) -> Layout:
    page = from_text(code)
    return Reprint(layout.name, layout.source, page) if isinstance(page, DigPage) else layout


def print_sheets(layout: Layout, order: PrintOrder) -> Kit:
    for_cards = order.given("cards", "duplex", "sides", "bleed", "back-offset")
    for_cards["no-markers"] = None if order.markers else True
    for_cards["format"] = None if str(order.format).lower() == "pdf" else order.format
    options.refuse_given(for_cards, "is only for GemPacked cards")
    parts, notes, is_reprint = _parts(order), list[FileRemark | str](), isinstance(layout, Reprint)
    if is_reprint:
        why = "needs a layout and a seed, as a code is one sheet"
        options.refuse_given(order.given("games", "sheets", "puzzles"), why)
    games = options.within("games", 1 if order.games is None else order.games, MAX_GAMES)
    seed = orders.seed_of(order.seed, layout)
    if order.puzzles is not None:
        from sheetkit.galactic.puzzles import one_spelling, puzzles_on

        options.refuse_given(order.given("players", "names", "games"), "is not for a book of puzzles")
        order = replace(order, players=options.within("puzzles", order.puzzles, MAX_PUZZLES))
        seed = one_spelling(seed)
    # Each game can be printed again by itself, from its own seed.
    seeds = [seed, *(f"{seed}/{game}" for game in range(2, games + 1))]
    kits = [] if is_reprint else [orders.kit_of(_digest(layout.source, each)) for each in seeds]
    seats = seats_of(order, 1 if is_reprint else DEFAULT_PLAYERS, kits, notes)
    seats = seats if Part.DIG in parts else {}
    if games * len(seats) > orders.MAX_PLAYERS:
        sheets = f"{games * len(seats):,} Dig Sheets, and the limit is {orders.MAX_PLAYERS:,}"
        raise SheetkitError(Option("games"), f" is {games}, which makes {sheets}. Print fewer at a time.")
    numbers = range(1, games + 1) if games > 1 else [None]
    origins = [Origin(None if is_reprint else each, game) for each, game in zip(seeds, numbers, strict=True)]
    dealt = [_dealt(layout, origin.seed or seed, order, list(seats)) for origin in origins]
    firsts = list(map(next, dealt))

    per_page = _per_page(order, firsts[0]) if seats else 1

    # reportlab loads only now, so that a wrong option is refused at once.
    from sheetkit.galactic.art.document import TwoUpPrint, draw_solutions, write_pdf

    maker = _PageMaker(layout, order.edition(layout))
    rolls = order.tables * (Part.ROLL in parts)
    ending = [page for part in parts if part in (Part.AID, Part.RULES) for page in maker.of(part, firsts[0])]
    ending *= order.tables
    if order.puzzles and seats:
        puzzles = puzzles_on([*firsts, *dealt[0]], order)
        firsts, dealt = [puzzles[0].page], [(page for page, _ in puzzles[1:])]
        fours = (partial(draw_solutions, puzzles=puzzles[n : n + 4]) for n in range(0, len(puzzles), 4))
        ending += maker.book(firsts[0], fours) * (Part.AID in parts)

    def prints() -> Iterator["Printable"]:
        for origin, first, rest in zip(origins, firsts, dealt, strict=True):
            yield from maker.of(Part.ROLL, first, origin) * rolls
            seated = zip(seats.values(), chain([first], rest), strict=False)
            sheets = (maker.dig_sheet(page, origin, player) for player, page in seated)
            while leaf := tuple(islice(sheets, per_page)):
                yield leaf[0] if per_page == 1 else TwoUpPrint(leaf)
        yield from ending

    def counted() -> Iterator["Printable"]:
        for done, page in enumerate(prints(), 1):
            yield page
            order.progress("Printing", done, total)

    names, used_seed = tuple(kit_name(first.kit) for first in firsts), origins[0].seed
    total = games * (rolls + ceil(len(seats) / per_page)) + len(ending)
    kind = "puzzles" if order.puzzles else "galactic"
    with order.writing(path := order.path(f"{kind}-{names[0]}.pdf")) as file:
        title, subject = f"{layout.name}, kit {names[0]}", f"Seed: {used_seed}" if used_seed else ""
        write_pdf(counted(), file, title, subject)
    warnings = (*map(str, notes), *_warnings(layout, order, seats, maker.edition)) if seats else ()
    roll_sheet = roll_sheet_name(firsts[0].sheet.roll_sheet)
    kit = Kit(path, names[0], roll_sheet, used_seed, games * len(seats), total, warnings, leaves=total)
    advice = kit.advice + " Cut on the dashed lines." * (per_page > 1) + order.lighter_inks(firsts[0].ink)
    return replace(kit, advice=advice, names=tuple(filter(None, seats.values())), games=names)


def preview_sheet(layout: Layout, order: PrintOrder, width_px: int) -> "Image":
    from PIL import Image

    from sheetkit.galactic.art.document import render_page

    part = options.choice("only", order.only or Part.DIG, Part)
    page = next(_dealt(layout, seed := orders.seed_of(order.seed, layout), order))
    origin = UNKNOWN if isinstance(layout, Reprint) else Origin(seed)
    first, *_ = _PageMaker(layout, order.edition(layout)).of(part, page, origin)
    return Image.fromarray(render_page(first, width_px / page.paper.size_mm[0]))


def _per_page(order: PrintOrder, page: DigPage) -> int:
    if order.per_page is None or options.within("per-page", order.per_page, 2) == 1:
        return 1
    grid, scale = geometry_of(page).panels["mine"], halves_of(page.paper)[0].scale
    cell_mm = grid.width / page.sheet.mine.columns * scale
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
        cause = f"{layout.name} is a box of GemPacked cards, which has no Dig Sheets."
        raise SheetkitError(f"{cause} Name a mine.")
    if isinstance(layout, Reprint):
        return copies(layout.page.reprint())
    return deal(layout.source, seed, matching, numbers)


def _dealt(layout: Layout, seed: str, order: PrintOrder, numbers: Sequence[int] = ()) -> Iterator[DigPage]:
    # A book is not the kit of the same seed, whose sheets have the same numbers.
    for page in sheets_of(layout, f"{seed}/puzzles" if order.puzzles else seed, order.matching, numbers):
        paper = page.paper if order.paper is None else options.choice("paper", order.paper, Paper)
        ink = page.ink if order.ink is None else options.choice("ink", order.ink, Ink)
        yield replace(page, paper=paper, ink=ink)


class _PageMaker(NamedTuple):
    layout: Layout
    edition: "Edition"

    def of(self, part: Part, page: DigPage, origin: Origin = UNKNOWN) -> list["Printable"]:
        from sheetkit.galactic.art.document import AidPrint, RollPrint

        palette, sheet = self.layout.palette, page.sheet
        if part is Part.ROLL:
            rolled = RollPage(sheet.roll_sheet, page.kit, page.paper, page.ink)
            has_uranium = Element.URANIUM in sheet.elements
            return [RollPrint(rolled, palette, origin, self.edition, has_uranium, sheet.names)]
        if part is Part.AID:
            return [AidPrint(sheet, page.paper, page.ink, palette, self.edition)]
        if part is Part.RULES:
            from sheetkit.galactic.art.rulebook import PAGES, draw_rulebook_page, example_on

            draw = partial(draw_rulebook_page, page=page, example=example_on(sheet))
            return self.book(page, (partial(draw, number=index + 1) for index in range(len(PAGES))))
        return [self.dig_sheet(page, origin)]

    def book(self, page: DigPage, arts: Iterable["Art"]) -> list["Printable"]:
        from sheetkit.galactic.art.document import BookPrint

        return [BookPrint(page, art, self.layout.palette, self.edition) for art in arts]

    def dig_sheet(self, page: DigPage, origin: Origin, player: str = "") -> "DigPrint":
        from sheetkit.galactic.art.document import DigPrint

        layout = self.layout
        return DigPrint(page, layout.name, player, layout.description, layout.palette, origin, self.edition)


def _warnings(layout: Layout, order: PrintOrder, seats: dict[int, str], edition: "Edition") -> Iterator[str]:
    if isinstance(layout.source, Design):
        yield from (flaw.message for flaw in flaws_of(layout.source) if flaw.kind is FlawKind.UNREACHABLE)
    if order.sheets is not None and order.seed is None and layout.seed is None:
        yield "These sheets are of a new kit. To add to a printed one, give the seed on its Roll Sheet."
    own = layout.source.names.entries if isinstance(layout.source, Design | Sheet) else ()
    words = (word for _, *forms in own for word in forms)
    yield from edition.warnings([layout.name, layout.description, *seats.values(), *words])
    yield from namesake_warnings(seats)


def mine_concerns(layout: Layout, places: Mapping[str, Place]) -> Iterator[Concern]:
    for flaw in flaws_of(layout.source, places) if isinstance(layout.source, Design) else ():
        is_harmless = flaw.kind is FlawKind.HARMLESS
        yield Concern("note" if is_harmless else "warning", flaw.message, flaw.parts, flaw.cells)
    texts = {"name": [layout.name], "description": [layout.description], "author": [layout.author]}
    yield from orders.missing_letters(texts)
    if layout.art:
        yield from art_concerns(layout)
