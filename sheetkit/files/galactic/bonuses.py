"""A layout's `bonuses`: what full rows, full columns and surrounded boulders pay."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.drawing import boulders_in
from sheetkit.files.galactic.terms import ELEMENT, cell_of, elements_in
from sheetkit.files.syntax import schemas, spelling
from sheetkit.files.syntax.nodes import (
    Items,
    Node,
    Pairs,
    Text,
    filled,
    items_of,
    keys_of,
    number_of,
    pairs_of,
)
from sheetkit.files.syntax.problems import Mistake, Place, Problems, quoted
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.mine import Bonus
from sheetkit.galactic.sheet import MAX_BONUS_ELEMENTS, MAX_BOULDERS, MAX_MINE_SIDE
from sheetkit.language import counted

OTHERS = "others"
_SIZES = range(MAX_BONUS_ELEMENTS + 1)
_ROWS = range(1, MAX_MINE_SIDE + 1)
_COLUMNS = tuple(map(column_name, range(MAX_MINE_SIDE)))

_BONUS = schemas.key(
    f"Up to {MAX_BONUS_ELEMENTS} elements, or none.",
    ELEMENT,
    schemas.listing(ELEMENT, MAX_BONUS_ELEMENTS),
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
    kinds = _kinds(draft.design)
    given = filled(keys_of(node, "bonuses", BONUS_KEYS, problems))
    problems.each_pair(given, lambda name, value: _read_kind(draft, kinds[name], value, problems))


def _kinds(design: Design) -> dict[str, _Kind]:
    boulders = boulders_in(design.cells)
    diggable = design.cells.keys() - boulders
    rows = {row: str(row + 1) for row in range(design.rows)}
    columns = {column: column_name(column) for column in range(design.columns)}
    kinds = (
        _Kind("row", rows, _row_of, frozenset(rows) - {cell.row for cell in diggable}),
        _Kind("column", columns, _column_of, frozenset(columns) - {cell.column for cell in diggable}),
        _Kind("boulder", {cell: str(cell) for cell in boulders}, cell_of),
    )
    return {kind.name: kind for kind in kinds}


def _row_of(name: Text) -> int:
    return number_of(name, "a row", _ROWS) - 1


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
        raise Mistake(
            node.place,
            f"{quoted(node.text)} is not a number of elements to deal, from 0 to {_SIZES[-1]}. "
            f"To choose them, list one bonus for each {kind.name}, as in [gold, none, [diamond, lithium]].",
        )
    return number_of(node, f"the elements in a {kind.name} bonus", _SIZES)


def _by_name(node: Pairs, kind: _Kind, problems: Problems) -> dict[Any, Node]:
    def key_of(name: Text) -> Any:
        if spelling.match(name.text, [OTHERS]):
            return OTHERS
        if spelling.nearest(name.text, [OTHERS]):
            raise Mistake(name.place, f'{quoted(name.text)} is not a {kind.name}. Did you mean "{OTHERS}"?')
        return kind.key_of(name)

    return filled(pairs_of(node, f"the {kind.name} bonuses", key_of, problems))


def _in_order(design: Design, node: Items, kind: _Kind) -> dict[Any, Node]:
    if not node.items:
        return {OTHERS: Text(node.place, "0")} | dict.fromkeys(kind.names, node)
    if not design.cells:
        return dict(enumerate(node.items))
    if len(node.items) != len(kind.names):
        what = "drawn boulder" if kind.name == "boulder" else kind.name
        raise Mistake(
            node.place,
            f"this lists {counted(len(node.items), 'bonus', 'bonuses')}, and the mine has "
            f"{counted(len(kind.names), what)}. Give one for each, with none where nothing is paid.",
        )
    return dict(zip(kind.names, node.items, strict=True))


def _bonus(node: Node, problems: Problems) -> Bonus:
    bonus = elements_in(items_of(node, "a bonus", r"[,;+&]"), problems)
    if len(bonus) > MAX_BONUS_ELEMENTS:
        raise Mistake(
            node.place, f"this bonus has {len(bonus)} elements, and the limit is {MAX_BONUS_ELEMENTS}."
        )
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
        raise Mistake(
            place, f"{kind.name} {kind.names[key]} has no cell to dig, so it cannot pay. Write none."
        )
