"""A layout's keys, laid over the design that it extends, and a commented layout that prints a given sheet."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from sheetkit.documents import layouts, schemas, yaml
from sheetkit.documents.layouts import Group, Layout, LayoutFormat
from sheetkit.documents.problems import Mistake, Place, Problems, folded, match, nearest, quoted
from sheetkit.documents.schemas import Schema
from sheetkit.documents.yaml import Items, Node, Pairs, Text, is_null, number_of
from sheetkit.errors import SheetkitError
from sheetkit.galactic.dealing.design import Deposit, Design, FacePool, deal_sheet, shortages
from sheetkit.galactic.files import blanks, mines, patterns
from sheetkit.galactic.files.mines import SIGNS, Draft, boulders_in
from sheetkit.galactic.formats.code import encode, from_text, pattern_bits
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.rules import mines as mine_rules
from sheetkit.galactic.rules import sheets
from sheetkit.galactic.rules.mines import Bonus, Cell, Element, Names, Rock, column_name
from sheetkit.galactic.rules.pieces import Face, RollSheet
from sheetkit.galactic.rules.sheets import MAX_BONUS_ELEMENTS, MAX_BOULDERS, MAX_MINE_SIDE, Sheet
from sheetkit.messages import counted

AUTO, ANY = "auto", "any"
_CELLS = MAX_MINE_SIDE**2
_COUNTS, _VEINS, _DEPTHS = range(_CELLS + 1), range(1, _CELLS + 1), range(1, _CELLS + 1)
_COUNT = (schemas.whole(_COUNTS), schemas.word([AUTO, "none"]))

DEPOSIT_KEYS = {
    "count": schemas.key(
        f'How many a sheet holds, in cells and bonuses together, pinned ones too. "{AUTO}" is its share.',
        *_COUNT,
    ),
    "vein": schemas.key(
        "Deal it in runs of up to so many cells that touch. Default: 1.", schemas.whole(_VEINS)
    ),
    "depth": schemas.key(
        "Deal it only so many steps from an open side, an open cell being 1: 2, 2-4 or 3+.",
        schemas.whole(_DEPTHS),
        schemas.matching(r"\d+ ?(- ?\d+|\+)"),
        schemas.word([ANY]),
    ),
}
ELEMENTS = schemas.section(
    "How elements are dealt into the ?? cells and the bonuses. One that is not named gets its share.",
    {
        element: schemas.key(
            f"{element.label} ({element.symbol}): a count, or its count, vein and depth.",
            *_COUNT,
            schemas.table(DEPOSIT_KEYS),
        )
        for element in Element
    },
    example={"gold": 9, "diamond": {"count": 7, "vein": 3, "depth": "3+"}},
)


def read_elements(draft: Draft, node: Node, problems: Problems) -> None:
    for element, value in yaml.pairs_of(node, "elements", mines.element_of, problems).items():
        draft.places[element] = value.place
        is_count = not isinstance(value, Pairs)
        parts = {"count": value} if is_count else yaml.keys_of(value, element.label, DEPOSIT_KEYS, problems)
        problems.each_pair(yaml.filled(parts), partial(_read_part, draft, element))


def rescale_deposits(draft: Draft, scale: float) -> None:
    for element, deposit in draft.design.deposits.items():
        if deposit.count:
            _set(draft, element, replace(deposit, count=max(1, round(deposit.count * scale))))
        if deposit.count is not None:
            draft.loose_counts |= {element}
        if deposit.depth:
            draft.loose_depths |= {element}


def settle_deposits(draft: Draft, place: Place, problems: Problems) -> None:
    """Lets go of what was meant for another mine and does not fit this one, and refuses the rest."""
    while found := list(shortages(draft.design)):
        deposits = draft.design.deposits
        for shortage in found:
            for element in shortage.elements:
                deposit = deposits[element]
                if shortage.of_depth and deposit.depth and element in draft.loose_depths:
                    _set(draft, element, replace(deposit, depth=None))
                elif deposit.count is not None and element in draft.loose_counts:
                    _set(draft, element, replace(deposit, count=None))
        if draft.design.deposits == deposits:
            break
    for shortage in found:
        parts = (*reversed(shortage.elements), "mine", "open", "boulders", "bonuses")
        problems.add(draft.place_of(*parts) or place, shortage.message)


def written_depth(depth: range) -> str:
    return f"{depth[0]}+" if depth[-1] == _DEPTHS[-1] else f"{depth[0]}-{depth[-1]}"


def _read_part(draft: Draft, element: Element, key: str, node: Node) -> None:
    deposit, what = draft.design.deposits.get(element, Deposit()), f"the {key} of {element.label}"
    word = node.text.strip().lower() if isinstance(node, Text) else ""
    if key == "count":
        count = None if word == AUTO else 0 if yaml.is_empty(node) else yaml.number_of(node, what, _COUNTS)
        deposit = replace(deposit, count=count)
        draft.loose_counts -= {element}
    elif key == "vein":
        deposit = replace(deposit, vein=yaml.number_of(node, what, _VEINS))
    else:
        if open_ended := re.fullmatch(r"(\d+) ?\+", word):
            node = Text(node.place, f"{open_ended[1]}-{_DEPTHS[-1]}")
        deposit = replace(deposit, depth=None if word == ANY else yaml.span_of(node, what, _DEPTHS))
        draft.loose_depths -= {element}
    _set(draft, element, deposit)


def _set(draft: Draft, element: Element, deposit: Deposit) -> None:
    deposits = {**draft.design.deposits, element: deposit}
    given = (each for each in Element if deposits.get(each, Deposit()) != Deposit())
    draft.change(deposits={each: deposits[each] for each in given})


THINGS = (*Element, Rock.BOULDER)
# A track's card has room for this many letters.
_LONGEST_NAME = 24
_NAME = schemas.TEXT | {"maxLength": _LONGEST_NAME}
NAMES = schemas.section(
    "Your own words for elements and the boulder, on every page and report. Files keep the standard keys.",
    {
        thing: schemas.key(
            "Its name, or its names for one and for several.", _NAME, schemas.listing(_NAME, 2, 1)
        )
        for thing in THINGS
    },
    example={"gold": "Coin", "boulder": ["Reef", "Reefs"]},
)


def thing_of(name: Text) -> Element | Rock:
    return mines.element_named(name.text) or yaml.word_of(name, "an element", THINGS)


def read_names(draft: Draft, node: Node, problems: Problems) -> None:
    if isinstance(node, Text) and not yaml.is_empty(node):
        # Saved layouts may have their title under this spelling of `name`.
        draft.name = yaml.name_of(node, "the name")
        return
    given = yaml.filled(yaml.pairs_of(node, "names", thing_of, problems))
    names: dict[str, Sequence[str]] = {key: words for key, *words in draft.design.names.entries}
    names.update(problems.each_pair(given, _words).items())
    called = {thing: folded((names.get(thing) or [thing])[0]) for thing in THINGS}
    for thing, other in product(given, THINGS):
        if names.get(thing) and other is not thing and called[other] == called[thing]:
            problems.add(given[thing].place, f"{thing} and {other} would have one name. Give each its own.")
    entries = ((str(thing), words[0], words[-1]) for thing in THINGS if (words := names.get(thing)))
    draft.change(names=Names(tuple(entries)))


def _words(thing: str, node: Node) -> list[str]:
    """Empty for "none", which brings the standard name back."""
    items = yaml.items_of(node, f"the names of {thing}")
    words = [yaml.name_of(item, f"the name of {thing}") for item in items]
    if len(words) > 2 or not all(words):
        raise Mistake(node.place, f"{thing} takes one name, or those for one and several: [Reef, Reefs].")
    if max(map(len, words), default=0) > _LONGEST_NAME:
        limit = f"the limit is {_LONGEST_NAME} characters"
        raise Mistake(node.place, f"the name of {thing} is too long: {limit}.")
    return words


OTHERS = "others"
_SIZES = range(MAX_BONUS_ELEMENTS + 1)
_ROWS = range(1, MAX_MINE_SIDE + 1)
_COLUMNS = tuple(map(column_name, range(MAX_MINE_SIDE)))

_BONUS = schemas.key(
    f"Up to {MAX_BONUS_ELEMENTS} elements, or none.",
    mines.ELEMENT,
    schemas.listing(mines.ELEMENT, MAX_BONUS_ELEMENTS),
    schemas.NONE,
)
_OTHERS = {
    OTHERS: schemas.key("How many elements are dealt to each that is not named.", schemas.whole(_SIZES))
}


def _kind_schema(when: str, name: str, pins: schemas.Schema, most: int) -> schemas.Schema:
    return schemas.key(
        f"For {when}: how many elements are dealt to each; or the elements, by {name} or as a list in order.",
        schemas.whole(_SIZES),
        pins,
        schemas.listing(_BONUS, most),
        schemas.NONE,
    )


BONUS_KEYS = {
    "row": _kind_schema("a full row", "its number", schemas.numbered(_ROWS, _BONUS, _OTHERS), MAX_MINE_SIDE),
    "column": _kind_schema(
        "a full column", "its letter", schemas.table(dict.fromkeys(_COLUMNS, _BONUS) | _OTHERS), MAX_MINE_SIDE
    ),
    "boulder": _kind_schema(
        "a surrounded boulder",
        "the cell of a drawn one",
        schemas.table(_OTHERS) | {"patternProperties": {r"^[A-Za-z]\d\d?$": _BONUS}},
        MAX_BOULDERS,
    ),
}
BONUSES = schemas.section(
    "What rows, columns and boulders pay.",
    BONUS_KEYS,
    example={"row": 2, "column": {"C": "gold", "D": ["diamond", "lithium"], OTHERS: 0}},
)


@dataclass(frozen=True)
class _Kind:
    name: str
    # The name of each that the mine has, in order, by its key in the design.
    names: Mapping[Any, str]
    key_of: Callable[[Text], Any]
    # Those without a cell to dig, which nobody can complete.
    idle: frozenset[int] = frozenset()


def read_bonuses(draft: Draft, node: Node, problems: Problems) -> None:
    design, boulders = draft.design, mines.boulders_in(draft.design.cells)
    diggable = design.cells.keys() - boulders
    rows = {row: str(row + 1) for row in range(design.rows)}
    columns = {column: column_name(column) for column in range(design.columns)}
    idle_rows = frozenset(rows) - {cell.row for cell in diggable}
    idle_columns = frozenset(columns) - {cell.column for cell in diggable}
    kinds = {
        "row": _Kind("row", rows, lambda name: yaml.number_of(name, "a row", _ROWS) - 1, idle_rows),
        "column": _Kind("column", columns, _column_of, idle_columns),
        "boulder": _Kind("boulder", {cell: str(cell) for cell in boulders}, mines.cell_of),
    }
    given = yaml.filled(yaml.keys_of(node, "bonuses", BONUS_KEYS, problems))
    problems.each_pair(given, lambda name, value: _read_kind(draft, kinds[name], value, problems))


def _column_of(name: Text) -> int:
    if (letter := name.text.strip().upper()) not in _COLUMNS:
        raise Mistake(name.place, f"{quoted(name.text)} is not a column. Write its letter, as in C: gold.")
    return _COLUMNS.index(letter)


def _read_kind(draft: Draft, kind: _Kind, node: Node, problems: Problems) -> None:
    size_field, pins_field = f"{kind.name}_bonus", f"pinned_{kind.name}_bonus"
    if isinstance(node, Text):
        draft.change(**{size_field: _size(node, kind), pins_field: {}})
        return
    given = _by_name(node, kind, problems) if isinstance(node, Pairs) else _in_order(draft.design, node, kind)
    pins = dict(getattr(draft.design, pins_field))
    for key, value in given.items():
        with problems.noting():
            if key == OTHERS:
                draft.change(**{size_field: _size(value, kind)})
                continue
            bonus = _bonus(value, problems)
            if draft.design.cells:
                _check_pin(kind, key, bonus, value.place)
                pins[key] = bonus
    draft.change(**{pins_field: pins})


def _size(node: Node, kind: _Kind) -> int:
    if isinstance(node, Text) and node.text.strip().lower() == "none":
        return 0
    if isinstance(node, Text) and re.search("[A-Za-z]{2}", node.text):
        cause = f"{quoted(node.text)} is not a number of elements to deal, from 0 to {_SIZES[-1]}."
        advice = f"list one bonus for each {kind.name}, as in [gold, none, [diamond, lithium]]"
        raise Mistake(node.place, f"{cause} To choose them, {advice}.")
    return yaml.number_of(node, f"the elements in a {kind.name} bonus", _SIZES)


def _by_name(node: Pairs, kind: _Kind, problems: Problems) -> dict[Any, Node]:
    def key_of(name: Text) -> Any:
        if match(name.text, [OTHERS]):
            return OTHERS
        if nearest(name.text, [OTHERS]):
            raise Mistake(name.place, f'{quoted(name.text)} is not a {kind.name}. Did you mean "{OTHERS}"?')
        return kind.key_of(name)

    return yaml.filled(yaml.pairs_of(node, f"the {kind.name} bonuses", key_of, problems))


def _in_order(design: Design, node: Items, kind: _Kind) -> dict[Any, Node]:
    if not node.items:
        return {OTHERS: Text(node.place, "0")} | dict.fromkeys(kind.names, node)
    if not design.cells:
        return dict(enumerate(node.items))
    if len(node.items) != len(kind.names):
        what = "drawn boulder" if kind.name == "boulder" else kind.name
        given, wanted = counted(len(node.items), "bonus", "bonuses"), counted(len(kind.names), what)
        advice = "Give one for each, with none where nothing is paid."
        raise Mistake(node.place, f"this lists {given}, and the mine has {wanted}. {advice}")
    return dict(zip(kind.names, node.items, strict=True))


def _bonus(node: Node, problems: Problems) -> Bonus:
    bonus = mines.elements_in(yaml.items_of(node, "a bonus", r"[,;+&]"), problems)
    if len(bonus) > MAX_BONUS_ELEMENTS:
        message = f"this bonus has {len(bonus)} elements, and the limit is {MAX_BONUS_ELEMENTS}."
        raise Mistake(node.place, message)
    return bonus


def _check_pin(kind: _Kind, key: Any, bonus: Bonus, place: Place) -> None:
    names = list(kind.names.values())
    if isinstance(key, Cell) and key not in kind.names:
        advice = f"Those drawn are {' '.join(names)}." if names else "Draw one there with ##."
        raise Mistake(place, f"{key} is not a boulder that the mine draws. {advice}")
    if key not in kind.names:
        name = key + 1 if kind.name == "row" else column_name(key)
        raise Mistake(place, f"the mine has no {kind.name} {name}: its last is {names[-1]}.")
    if bonus and key in kind.idle:
        line = f"{kind.name} {kind.names[key]}"
        raise Mistake(place, f"{line} has no cell to dig, so it cannot pay. Write none.")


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
    draft.palette = replace(draft.palette, **layouts.colours_in(node, PALETTE_KEYS, problems))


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
        rescale_deposits(draft, scale)
        if not boulders_in(cells):
            wanted = round((old.dealt_boulders + len(boulders_in(old.cells))) * scale)
            draft.change(dealt_boulders=min(wanted, len(draft.design.packed_boulders), MAX_BOULDERS))


def read_boulders(draft: Draft, node: Node, problems: Problems) -> None:
    design, count = draft.design, number_of(node, "boulders", _BOULDERS)
    if (total := count + len(boulders_in(design.cells))) > MAX_BOULDERS:
        raise Mistake(node.place, f"with those drawn, that is {total} boulders; the limit is {MAX_BOULDERS}.")
    if design.cells and count > (room := len(design.packed_boulders)):
        cause = f"this mine has room to deal {counted(room, 'boulder')}, not {count}"
        why = "each needs a ?? with eight cells to dig around it"
        raise Mistake(node.place, f"{cause}: {why}. Ask for fewer, or draw them with ##.")
    draft.change(dealt_boulders=count)


# Each key with its reader and its schema, in the order in which they build on each other.
_KEYS: Mapping[str, tuple[Callable[[Draft, Node, Problems], None], Schema]] = {
    "mine": (read_mine, MINE),
    "open": (mines.read_open, mines.OPEN),
    "boulders": (read_boulders, BOULDERS),
    "elements": (read_elements, ELEMENTS),
    "bonuses": (read_bonuses, BONUSES),
    "rounds": (patterns.read_rounds, patterns.ROUNDS_KEY),
    "scoring": (patterns.read_scoring, patterns.SCORING),
    "capacity": (patterns.read_capacity, patterns.CAPACITY),
    "bonus_digs": (patterns.read_bonus_digs, patterns.BONUS_DIGS),
    "gold_shop": (patterns.read_gold_shop, patterns.GOLD_SHOP),
    "roll_sheet": (patterns.read_roll_sheet, patterns.ROLL_SHEET),
    "names": (read_names, NAMES),
    "colours": (read_palette, PALETTE),
    "blank": (blanks.read_blank, blanks.BLANK),
}
_ICONS = "In place of an element's icon, or the boulder's."
_ART = {"icons": Group(_ICONS, THINGS, thing_of, longest_px=320)}
_SCHEMAS = {key: schema for key, (_, schema) in _KEYS.items()}
LAYOUT_KEYS = {"art": layouts.art_schema(_ART)} | layouts.COMMON_KEYS | _SCHEMAS


def layout_of_code(text: str) -> Layout:
    page = from_text(text)
    if not isinstance(page, DigPage):
        raise SheetkitError("this is the code of a Roll Sheet, which has no mine. Use a Dig Sheet's code.")
    return Layout(layouts.UNNAMED, page.sheet)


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
        settle_deposits(draft, place, problems)
    design = draft.design
    if not problems:
        # Every deal has as many elements and boulders as any other, so only the Roll Sheet's size varies.
        longest = RollSheet(tuple(map(_longest_face, design.blue)), tuple(map(_longest_face, design.white)))
        try:
            # A sheet with a blank need not fit our page.
            (encode if draft.blank else geometry_of)(DigPage(deal_sheet(design, longest, Random(0)), 0, 1))
        except SheetkitError as error:
            problems.add(draft.place_of("scoring", "roll_sheet", "mine") or place, error.message)
    if draft.blank and not problems:
        with problems.noting():
            return replace(design, blank=blanks.blank_sheet_of(draft, problems))
    return design


def _longest_face(pool: FacePool) -> Face:
    return tuple(sorted(pool.patterns, key=pattern_bits)[-pool.options :])


MINE_FORMAT = LayoutFormat(LAYOUT_KEYS, Draft, _extend, _finished, _ART, renaming_keys=("mine",))


_LEGEND = textwrap.fill(SIGNS, width=100, initial_indent="# ", subsequent_indent="# ")

# Each of its lines that starts with "#" and no space is a setting, ready to be switched on.
BLANK_MINE = Path(__file__).with_name("starter.yaml").read_text("utf-8")


def sheet_lines(sheet: Sheet) -> list[str]:
    """It gives every key that a sheet depends on, so no later change to the standard layout reaches it."""
    from sheetkit.documents.templating import template

    helpers = {"files": mines, "mines": mine_rules, "multiplied": sheets.MULTIPLIED_LINES}
    text = template("layout.txt").render(sheet=sheet, name=layouts.UNNAMED, legend=_LEGEND, **helpers)
    return text.splitlines()
