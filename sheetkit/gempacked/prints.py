"""Prints a box, as a PDF or as pictures, or says what keeps it from being printed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from sheetkit import options
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import PNG, SAVED_OBJECT, atomic_write
from sheetkit.documents.problems import Place
from sheetkit.drawing import orders
from sheetkit.drawing.leaves import Duplex, Press, Sides, beyond_print_mm, grid_for
from sheetkit.drawing.orders import Concern, Kit, PrintOrder
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.drawing.pdf import Pdf
from sheetkit.drawing.pen import Edition
from sheetkit.errors import SheetkitError
from sheetkit.gempacked.art.pages import Page, copies_of, draw_calibration, duplex_hint, piece_pages
from sheetkit.gempacked.art.rulebook import draw_aid, rulebook_pages
from sheetkit.gempacked.art.theme import CardTheme
from sheetkit.gempacked.files.layouts import cards_in, design_of
from sheetkit.gempacked.formats import Side
from sheetkit.gempacked.rules.box import PLAYERS, Box, BoxDesign, Piece, deal_box, deal_cards
from sheetkit.gempacked.rules.components import worth_in_pips
from sheetkit.gempacked.rules.play import ShortBoxError, set_up
from sheetkit.messages import Message, Option, kit_name

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BLEED_MM = 10
MAX_OFFSET_MM = 10
MAX_PER_PAGE = 99
# At 300 dpi, a larger picture would take more memory than a print is allowed.
MAX_PICTURE_MM = 300
_NUMBER = r"\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"
_TIGHT = (
    "These pages give up the margin: a home printer may clip the outer cards, and will lose the outer crop "
    "marks. Fewer cards a page, or less bleed, keeps both."
)
# The most that the standard game pays without a Rocket: 5 for a Diamond of 4 Pips.
_POINTS_A_PIP = 1.25
# Whoever gets a Rocket that pays this many times as much has all but won.
_BARGAIN = 1.5
_ROCKET_KEYS = ("rockets", "points")
_FLIPS = {"longedge": "long", "shortedge": "short", "foldover": "fold", "none": "fold"}


class BoxPart(StrEnum):
    CARDS = "cards"
    TOKENS = "tokens"
    AID = "aid"
    RULES = "rules"
    CALIBRATION = "calibration"


class Format(StrEnum):
    PDF = "pdf"
    PNG = "png"
    TTS = "tts"


def box_kit(box: Box) -> int:
    """From all the pieces, so that a print for fewer players is of the same kit."""
    changed = box.look.points.changed.items()
    return orders.kit_of(orders.digest_of(box.cards, box.tokens, *changed, plain=plain))


def plain(piece: Piece) -> object:
    """The keys that a kit's id is hashed from."""
    keys = {"item": piece.item, "deck": piece.deck, "copy": piece.copy}
    return keys | orders.unless((), recipe=piece.recipe)


def print_box(layout: Layout, order: PrintOrder) -> Kit:
    for_sheets = order.given("names", "name-column", "games", "sheets", "puzzles")
    options.refuse_given(for_sheets | {"matching": order.matching or None}, "is only for Dig Sheets")
    seed = orders.seed_of(order.seed, layout)
    box = deal_cards(design_of(layout), seed)
    name = kit_name(box_kit(box))
    whole, edition = box, order.edition(layout)
    box = box if order.players is None else box.for_players(order.players)
    press, format_ = _press(order), options.choice("format", order.format or "pdf", Format)
    part = None if order.only is None else options.choice("only", order.only, BoxPart)
    cards = box.cards if part in (None, BoxPart.CARDS) else ()
    if order.cards is not None:
        if part not in (None, BoxPart.CARDS):
            raise SheetkitError(Option("cards"), " prints only cards. Leave out ", Option("only"), ".")
        part, cards = BoxPart.CARDS, _chosen(box, order.cards, order.phrasebook.say(Option("cards")))
    box = Box(cards, box.tokens if part in (None, BoxPart.TOKENS) else (), box.look)
    path = order.path(f"gempacked-{name}" + (".pdf" if format_ is Format.PDF else f"-{format_}"))
    warnings = tuple(edition.warnings([layout.name, *box.look.titles.values()]))
    kit = Kit(path, name, None, seed, 0, 0, warnings, len(box.cards), len(box.tokens))
    if format_ is not Format.PDF:
        _check_pictures(box, order, format_, path)
        return replace(kit, advice=_export(box, layout.name, press, edition, order, format_, path))

    pages = [*piece_pages(box, press, name, edition), *_other_pages(whole, layout.name, press, part, order)]
    if not pages:
        cause = f"this layout has no {part}, so there is nothing to print."
        raise SheetkitError(cause, " Change ", Option("only"), ".")
    theme = CardTheme(box.look, press.ink, press.has_markers and part is not BoxPart.RULES)
    with order.writing(path) as file:
        pdf = Pdf(f"{layout.name}, kit {name}", duplex_hint(press), f"Seed: {seed}")
        for done, page in enumerate(pages, 1):
            with pdf.page(press.page_mm, press.ink, theme, edition) as pen:
                page.draw(pen)
            order.progress("Printing", done, len(pages))
        file.write(pdf.to_bytes())
    warnings, advice = (*_clipped(pages, press), *warnings), _how(press) + order.lighter_inks(press.ink)
    leaves = ceil(len(pages) / press.pages_a_leaf)
    return replace(kit, pages=len(pages), warnings=warnings, advice=advice, leaves=leaves)


def _chosen(box: Box, names: str | Sequence[str], option: str) -> tuple[Piece, ...]:
    if not (kinds := cards_in([names] if isinstance(names, str) else names, option)):
        raise SheetkitError(f"{option} names no card. Give names such as red_square,nova.")
    for kind in kinds:
        if not any(piece.item in kind for piece in box.cards):
            raise SheetkitError(f"this print has no {kind[0].label}. Take it out of {option}.")
    return tuple(piece for piece in box.cards if any(piece.item in kind for kind in kinds))


def _clipped(pages: Sequence[Page], press: Press) -> Iterator[str]:
    lost_mm = max((beyond_print_mm(one.place.box, press) for page in pages for one in page.placed), default=0)
    if not all(page.keeps_margin for page in pages):
        yield _TIGHT
    elif lost_mm:
        cause = f" pushes backs {lost_mm:g} mm off the area that a home printer reaches."
        advice = Message(" Take fewer a page with ", Option("per-page"), ", or adjust the printer.")
        yield Message(Option("back-offset"), cause, advice)


def preview_box(layout: Layout, order: PrintOrder, width_px: int) -> "Image":
    from sheetkit.gempacked.art.exports import Finish, contact_sheet

    press = _press(order)
    if (kind := (order.only or BoxPart.CARDS).lower()) not in (BoxPart.CARDS, BoxPart.TOKENS):
        raise SheetkitError(Option("only"), f' is cards or tokens, not "{order.only}".')
    box = deal_cards(design_of(layout), orders.seed_of(order.seed, layout))
    if not (pieces := box.cards if kind == BoxPart.CARDS else box.tokens):
        raise SheetkitError(f"this layout has no {kind}, so there is nothing to show.")
    return contact_sheet(pieces, box.look, Finish(press.ink, edition=order.edition(layout)), width_px)


def _press(order: PrintOrder) -> Press:
    flip = "".join(filter(str.isalpha, (order.duplex or "long").lower()))
    press = Press(
        options.choice("paper", order.paper or "a4", Paper),
        options.choice("ink", order.ink or "colour", Ink),
        options.choice("duplex", _FLIPS.get(flip, order.duplex or "long"), Duplex),
        options.choice("sides", order.sides or "both", Sides),
        order.bleed or 0,
        _offset(order.back_offset),
        None if order.per_page is None else options.within("per-page", order.per_page, MAX_PER_PAGE),
        order.markers,
    )
    if not 0 <= press.bleed_mm <= MAX_BLEED_MM:
        cause = f" is {press.bleed_mm:g}, and must be from 0 to {MAX_BLEED_MM} millimetres."
        raise SheetkitError(Option("bleed"), cause)
    if press.duplex is Duplex.FOLD and (press.sides is not Sides.BOTH or any(press.back_offset_mm)):
        left_out = Message(Option("sides"), " and ", Option("back-offset"), ".")
        raise SheetkitError(Option("duplex"), " fold puts both sides on one page. Leave out ", left_out)
    return press


def _offset(offset: str | Sequence[float] | None) -> tuple[float, float]:
    if offset is None:
        return 0, 0
    text = offset if isinstance(offset, str) else ",".join(f"{mm:f}" for mm in offset)
    if not (numbers := re.fullmatch(rf"{_NUMBER}[,;x ]{_NUMBER}", text)):
        advice = Message(Option("only"), " calibration prints a page to measure them.")
        cause = f' is millimetres right and down, as in 1.5,-0.5, not "{text}". '
        raise SheetkitError(Option("back-offset"), cause, advice)
    right, down = map(float, numbers.groups())
    if max(abs(right), abs(down)) > MAX_OFFSET_MM:
        cause = f" is {text}, and the limit is {MAX_OFFSET_MM} millimetres each way."
        raise SheetkitError(Option("back-offset"), cause)
    return right, down


def _other_pages(box: Box, title: str, press: Press, part: BoxPart | None, order: PrintOrder) -> list[Page]:
    if part is BoxPart.CALIBRATION:
        if press.duplex is Duplex.FOLD:
            cause = "a fold needs no calibration, as both sides are on one page."
            raise SheetkitError(cause, " Change ", Option("duplex"), ".")
        return [Page(partial(draw_calibration, side, press, order.phrasebook)) for side in _sides(press)]
    if part is BoxPart.RULES:
        return copies_of(rulebook_pages(box, title), order.tables, press)
    if part is None and press.sides is Sides.BACKS:
        # Blank, so that the backs pair up with the fronts page for page.
        return [Page()] * order.tables
    aids = copies_of([partial(draw_aid, title=title)], order.tables, press)
    return aids if part in (None, BoxPart.AID) else []


def _sides(press: Press) -> tuple[Side, ...]:
    return tuple(side for side in Side if press.sides in (f"{side}s", Sides.BOTH))


def _how(press: Press) -> str:
    if press.duplex is Duplex.FOLD:
        return "Print single-sided, at actual size. Fold on the dashed line, glue, then cut."
    if press.sides is not Sides.BOTH:
        return "Print single-sided, at actual size."
    return f"Print on both sides, flipped on the {press.duplex} edge, at actual size."


def _check_pictures(box: Box, order: PrintOrder, format_: Format, folder: Path) -> None:
    chosen = Message(Option("format"), f" {format_}")
    idle = order.given("paper", "duplex", "back-offset", "per-page")
    idle["tables"] = None if order.tables == 1 else order.tables
    idle |= order.given("bleed", "sides") if format_ is Format.TTS else {}
    options.refuse_given(idle, Message("does not apply to ", chosen))
    if not box.cards and not box.tokens:
        raise SheetkitError(chosen, f" has only cards and tokens. Print the {order.only} as a PDF.")
    width, height = box.look.card_size_mm
    if max(width, height) > MAX_PICTURE_MM:
        cause = f"a card of {width:g} x {height:g} mm is too large for a picture"
        advice = "Make card_size smaller in the layout."
        raise SheetkitError(f"{cause}: the limit is {MAX_PICTURE_MM} mm a side. {advice}")
    if folder.suffix.lower() in (".pdf", ".png", ".json") or folder.is_file():
        advice = Message(Option("output"), f" must name a folder, not {folder}.")
        raise SheetkitError(chosen, " writes many files, so ", advice)


def _export(
    box: Box, title: str, press: Press, edition: Edition, order: PrintOrder, format_: Format, folder: Path
) -> str:
    from sheetkit.gempacked.art import exports

    finish = exports.Finish(press.ink, press.has_markers, edition)
    files: Iterator[tuple[str, bytes]]
    if format_ is Format.PNG:
        bleed_mm = exports.BLEED_MM if order.bleed is None else order.bleed
        files = exports.png_files(box, finish, _sides(press), bleed_mm)
        how = f"They are PNGs at {exports.DPI} dpi, with {bleed_mm:g} mm of bleed."
    else:
        files = exports.tabletop_files(box, finish, title, folder)
        place = "Tabletop Simulator's Saves/Saved Objects"
        how = f"Copy {exports.SAVED_OBJECT} to {place}, and leave the sheets."
    for done, (name, content) in enumerate(files, 1):
        with atomic_write(folder / name, PNG if name.endswith(".png") else SAVED_OBJECT) as file:
            file.write(content)
        order.progress("Drawing", done, 0)
    return how


def box_concerns(layout: Layout, places: Mapping[str, Place]) -> Iterator[Concern]:
    box = design_of(layout)
    for paper in Paper:
        try:
            grid_for(box.look.card_size_mm, Press(paper))
        except SheetkitError as error:
            yield Concern("error" if paper is Paper.A4 else "warning", error.message, ["card_size"])
    yield from _short_tables(box)
    yield from _unfair_rockets(box)
    titles = list(box.look.titles.values())
    yield from orders.missing_letters({"name": [layout.name], "author": [layout.author], "titles": titles})


def _unfair_rockets(box: BoxDesign) -> Iterator[Concern]:
    points = box.look.points
    for card, rocket in box.rockets.items():
        is_dealt = rocket.count[-1] > len(rocket.recipes)
        dealt = [recipe for group in box.dealt_recipes(card, box.certain) * is_dealt for recipe in group]
        if not (recipes := (*rocket.recipes, *dealt)):
            continue
        cheapest, dearest = min(recipes, key=worth_in_pips), max(recipes, key=points.of)
        fair = round(_POINTS_A_PIP * points.scale * worth_in_pips(cheapest))
        wins = f"{card} wins {points[card]} points for"
        if points[card] > _BARGAIN * fair:
            cause = f"{wins} {' + '.join(cheapest)}, where other cards give about {fair}."
            yield Concern("warning", f"{cause} Raise its price, or lower its points.", _ROCKET_KEYS)
        if points[card] <= points.of(dearest):
            cause = f"{wins} {' + '.join(dearest)}, which are worth {points.of(dearest)}."
            yield Concern("warning", f"{cause} Lower its price, or raise its points.", _ROCKET_KEYS)


def _short_tables(box: BoxDesign) -> Iterator[Concern]:
    """For the smallest table that the leanest deal cannot serve."""
    leanest = replace(
        box,
        cards={deck: {card: count[:1] for card, count in box.cards[deck].items()} for deck in box.cards},
        pips={deck: {pip: count[:1] for pip, count in box.pips[deck].items()} for deck in box.pips},
    )
    dealt = deal_box(leanest, Random(0))
    for players in PLAYERS:
        try:
            set_up(dealt, players, Random(0))
        except ShortBoxError as error:
            yield Concern("warning", f"{players} players cannot set up: {error}", [error.key])
            return
