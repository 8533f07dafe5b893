"""A Galactic layout's keys, laid over the design that it extends."""

from collections.abc import Callable, Mapping
from random import Random

from sheetkit.errors import SheetkitError
from sheetkit.files.art import Group, art_schema
from sheetkit.files.galactic import bonuses, deposits, openings, outlines, palette, patterns, tracks
from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.terms import element_named
from sheetkit.files.layout_format import COMMON_KEYS, UNNAMED, LayoutFormat
from sheetkit.files.syntax.nodes import Node, is_null, word_of
from sheetkit.files.syntax.problems import Place, Problems
from sheetkit.files.syntax.schemas import Schema
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design, FacePool
from sheetkit.galactic.dealing.generator import deal_sheet
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Rock
from sheetkit.galactic.pieces import Face, RollSheet
from sheetkit.paper.code import CodeError, encode, from_text
from sheetkit.paper.packing import pattern_bits
from sheetkit.paper.pages import DigPage

# Each key with its reader and its schema, in the order in which they build on each other.
_KEYS: Mapping[str, tuple[Callable[[Draft, Node, Problems], None], Schema]] = {
    "mine": (outlines.read_mine, outlines.MINE),
    "open": (openings.read_open, openings.OPEN),
    "boulders": (outlines.read_boulders, outlines.BOULDERS),
    "elements": (deposits.read_elements, deposits.ELEMENTS),
    "bonuses": (bonuses.read_bonuses, bonuses.BONUSES),
    "capacity": (tracks.read_capacity, tracks.CAPACITY),
    "bonus_digs": (tracks.read_bonus_digs, tracks.BONUS_DIGS),
    "gold_shop": (tracks.read_gold_shop, tracks.GOLD_SHOP),
    "roll_sheet": (patterns.read_roll_sheet, patterns.ROLL_SHEET),
    "colours": (palette.read_palette, palette.PALETTE),
}
_ICONS = (*Element, Rock.BOULDER)
_ART = {
    "icons": Group(
        "In place of an element's icon, or the boulder's.",
        _ICONS,
        lambda name: element_named(name.text) or word_of(name, "an element", _ICONS),
        longest_px=320,
    )
}
LAYOUT_KEYS = {"art": art_schema(_ART)} | COMMON_KEYS | {key: schema for key, (_, schema) in _KEYS.items()}


def layout_of_code(text: str) -> Layout:
    page = from_text(text)
    if not isinstance(page, DigPage):
        raise SheetkitError("this is the code of a Roll Sheet, which has no mine. Use a Dig Sheet's code.")
    return Layout(UNNAMED, page.sheet)


def _extend(draft: Draft, keys: Mapping[str, Node], problems: Problems) -> None:
    for key, (read, _) in _KEYS.items():
        # An empty mine is a drawing that was forgotten; any other empty key is as good as left out.
        if key in keys and (key == "mine" or not is_null(keys[key])):
            draft.places[key] = keys[key].place
            with problems.noting():
                read(draft, keys[key], problems)


def _finished(draft: Draft, place: Place, problems: Problems) -> Design:
    """With no problem noted, every deal prints."""
    draft.change(bonus_digs=tracks.digs_on_tracks(draft.design))
    if draft.design.cells:
        openings.check_way_in(draft, place, problems)
        deposits.settle_deposits(draft, place, problems)
    design = draft.design
    if not problems:
        # Every deal has as many elements and boulders as any other, so only the Roll Sheet's size varies.
        longest = RollSheet(tuple(map(_longest_face, design.blue)), tuple(map(_longest_face, design.white)))
        try:
            encode(DigPage(deal_sheet(design, longest, Random(0)), kit=0, number=1))
        except CodeError as error:
            problems.add(draft.place_of("roll_sheet", "mine") or place, error.message)
    return design


def _longest_face(pool: FacePool) -> Face:
    return tuple(sorted(pool.patterns, key=pattern_bits)[-pool.options :])


MINE_FORMAT = LayoutFormat(LAYOUT_KEYS, Draft, _extend, _finished, _ART, renaming_keys=("mine",))
