"""A layout's keys, laid over the design that it extends, and commented layouts to start from."""

import textwrap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random

from sheetkit.documents import layout, schemas
from sheetkit.documents.layout import Group, Layout, LayoutFormat
from sheetkit.documents.problems import Mistake, Place, Problems
from sheetkit.documents.schemas import Schema
from sheetkit.documents.yaml import Node, is_null, number_of
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Design, FacePool, deal_sheet
from sheetkit.galactic.files import elements, mines, patterns
from sheetkit.galactic.files.mines import SIGNS, Draft, boulders_in
from sheetkit.galactic.formats.code import from_text, pattern_bits
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.rules.mine import DIGGING_ELEMENTS, SIZED_ELEMENTS, Cell, column_name
from sheetkit.galactic.rules.pieces import FACES, Die, Face, RollSheet
from sheetkit.galactic.rules.sheet import MAX_BOULDERS, MAX_MINE_SIDE, MULTIPLIED_LINES, Sheet
from sheetkit.messages import counted

PALETTE_KEYS = {
    "sky": schemas.key("The space behind everything.", schemas.COLOUR),
    "rock": schemas.key("The crust around the mine.", schemas.COLOUR),
    "accent": schemas.key("The logo's last word and the sheet's number.", schemas.COLOUR),
}
PALETTE = schemas.section(
    "The colours around the fields. Lettering and arrows adapt, so that any choice stays legible.",
    PALETTE_KEYS,
    example={"sky": "#0b3d2e", "rock": "peru", "accent": "#ffe08a"},
)


def read_palette(draft: Draft, node: Node, problems: Problems) -> None:
    draft.palette = replace(draft.palette, **layout.colours_in(node, PALETTE_KEYS, problems))


_BOULDERS = range(MAX_BOULDERS + 1)

MINE = {
    "description": f'A picture after "|", one row a line, up to {MAX_MINE_SIDE} x {MAX_MINE_SIDE}. {SIGNS}',
    **schemas.either(
        {"type": "string", "pattern": r"\S"}, schemas.listing({"type": "string"}, MAX_MINE_SIDE, least=1)
    ),
    "examples": ["-- ?? ?? --\n?? Au ?? ??\n?? ?? ## ??\n-- ?? ?? --\n"],
}
BOULDERS = schemas.key(
    "How many boulders to deal, besides those drawn. Each needs a ?? with eight cells to dig around it.",
    schemas.whole(_BOULDERS),
    example=3,
)


def read_mine(draft: Draft, node: Node, problems: Problems) -> None:
    old = draft.design
    draft.change(cells={}, open=None, dealt_boulders=0)
    draft.change(pinned_row_bonus={}, pinned_column_bonus={}, pinned_boulder_bonus={})
    mines.read_drawing(draft, node, problems)
    if old.cells and (cells := draft.design.cells):
        scale = len(cells) / len(old.cells)
        elements.rescale_deposits(draft, scale)
        if not boulders_in(cells):
            wanted = round((old.dealt_boulders + len(boulders_in(old.cells))) * scale)
            draft.change(dealt_boulders=min(wanted, len(draft.design.packed_boulders), MAX_BOULDERS))


def read_boulders(draft: Draft, node: Node, problems: Problems) -> None:
    design, count = draft.design, number_of(node, "boulders", _BOULDERS)
    if (total := count + len(boulders_in(design.cells))) > MAX_BOULDERS:
        raise Mistake(node.place, f"with those drawn, that is {total} boulders; the limit is {MAX_BOULDERS}.")
    if design.cells and count > (room := len(design.packed_boulders)):
        raise Mistake(
            node.place,
            f"this mine has room to deal {counted(room, 'boulder')}, not {count}: each needs a ?? with eight "
            "cells to dig around it. Ask for fewer, or draw them with ##.",
        )
    draft.change(dealt_boulders=count)


# Each key with its reader and its schema, in the order in which they build on each other.
_KEYS: Mapping[str, tuple[Callable[[Draft, Node, Problems], None], Schema]] = {
    "mine": (read_mine, MINE),
    "open": (mines.read_open, mines.OPEN),
    "boulders": (read_boulders, BOULDERS),
    "elements": (elements.read_elements, elements.ELEMENTS),
    "bonuses": (elements.read_bonuses, elements.BONUSES),
    "rounds": (patterns.read_rounds, patterns.ROUNDS_KEY),
    "scoring": (patterns.read_scoring, patterns.SCORING),
    "capacity": (patterns.read_capacity, patterns.CAPACITY),
    "bonus_digs": (patterns.read_bonus_digs, patterns.BONUS_DIGS),
    "gold_shop": (patterns.read_gold_shop, patterns.GOLD_SHOP),
    "roll_sheet": (patterns.read_roll_sheet, patterns.ROLL_SHEET),
    "names": (elements.read_names, elements.NAMES),
    "colours": (read_palette, PALETTE),
}
_ICONS = "In place of an element's icon, or the boulder's."
_ART = {"icons": Group(_ICONS, elements.THINGS, elements.thing_of, longest_px=320)}
LAYOUT_KEYS = (
    {"art": layout.art_schema(_ART)}
    | layout.COMMON_KEYS
    | {key: schema for key, (_, schema) in _KEYS.items()}
)


def layout_of_code(text: str) -> Layout:
    page = from_text(text)
    if not isinstance(page, DigPage):
        raise SheetkitError("this is the code of a Roll Sheet, which has no mine. Use a Dig Sheet's code.")
    return Layout(layout.UNNAMED, page.sheet)


def _extend(draft: Draft, keys: Mapping[str, Node], problems: Problems) -> None:
    for key, (read, _) in _KEYS.items():
        # An empty mine is a drawing that was forgotten; any other empty key is as good as left out.
        if key in keys and (key == "mine" or not is_null(keys[key])):
            draft.places[key] = keys[key].place
            with problems.noting():
                read(draft, keys[key], problems)


def _finished(draft: Draft, place: Place, problems: Problems) -> Design:
    """With no problem noted, every deal prints."""
    draft.change(bonus_digs=patterns.digs_on_tracks(draft.design))
    patterns.close_shop(draft, problems)
    if draft.design.cells:
        mines.check_way_in(draft, place, problems)
        elements.settle_deposits(draft, place, problems)
    design = draft.design
    if not problems:
        # Every deal has as many elements and boulders as any other, so only the Roll Sheet's size varies.
        longest = RollSheet(tuple(map(_longest_face, design.blue)), tuple(map(_longest_face, design.white)))
        try:
            geometry_of(DigPage(deal_sheet(design, longest, Random(0)), kit=0, number=1))
        except SheetkitError as error:
            problems.add(draft.place_of("scoring", "roll_sheet", "mine") or place, error.message)
    return design


def _longest_face(pool: FacePool) -> Face:
    return tuple(sorted(pool.patterns, key=pattern_bits)[-pool.options :])


MINE_FORMAT = LayoutFormat(LAYOUT_KEYS, Draft, _extend, _finished, _ART, renaming_keys=("mine",))


_LEGEND = textwrap.fill(SIGNS, width=100, initial_indent="# ", subsequent_indent="# ")

# Each of its lines that starts with "#" and no space is a setting, ready to be switched on.
BLANK_MINE = Path(__file__).with_name("starter.yaml").read_text("utf-8")


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    """It gives every key that a sheet depends on, so no later change to the standard layout reaches it."""
    mine = sheet.mine
    yield "# Nothing here is left to the deal, so every seed prints the same mine and Roll Sheet."
    yield from ("game: galactic", f"name: {layout.UNNAMED}", "", _LEGEND, "mine: |")
    for row in range(mine.rows):
        yield "  " + " ".join(mines.sign_of(mine.cells, Cell(row, column)) for column in range(mine.columns))
    yield from ("", "# Where digging may start.", f"open: [{', '.join(mines.written(mine))}]")
    yield from ("", "# What full rows and columns and surrounded boulders pay.", "bonuses:")
    paid = {
        "row": {str(row + 1): mine.row_bonus.get(row, ()) for row in range(mine.rows)},
        "column": {column_name(column): mine.column_bonus.get(column, ()) for column in range(mine.columns)},
        "boulder": {str(cell): mine.boulder_bonus.get(cell, ()) for cell in mine.boulders},
    }
    for kind in filter(paid.get, paid):
        yield f"  {kind}:"
        for key, bonus in paid[kind].items():
            names = ", ".join(bonus) or "none"
            yield f"    {key}: [{names}]" if len(bonus) > 1 else f"    {key}: {names}"
    yield from ("", f"rounds: {sheet.rounds}", "", "# Points by count, one circle for each.", "scoring:")
    for name, (points, times) in sheet.scoring.items():
        line = f"{{points: {list(points)}, times: {times}}}" if name in MULTIPLIED_LINES else list(points)
        yield f"  {name}: {line}"
    sizes = ", ".join(f"{element}: {sheet.capacity[element]}" for element in SIZED_ELEMENTS)
    yield from ("", f"capacity: {{{sizes}}}", f"gold_shop: [{', '.join(sheet.gold_shop)}]", "")
    yield "# By circle. A piece is its rows joined by /, and + joins the pieces of one pattern."
    yield "bonus_digs:"
    for element in DIGGING_ELEMENTS:
        digs = sorted(sheet.bonus_digs.get(element, {}).items())
        listed = ", ".join(f'{circle}: "{patterns.written(pattern)}"' for circle, pattern in digs)
        yield f"  {element}: {{{listed}}}" if digs else f"  {element}: none"
    yield from ("", "roll_sheet:")
    for die in Die:
        yield f"  {die}:"
        for number in FACES:
            yield f'    {number}: "{" or ".join(map(patterns.written, sheet.roll_sheet.face(die, number)))}"'
