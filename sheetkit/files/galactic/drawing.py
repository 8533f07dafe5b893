"""A layout's `mine`: the picture in which a designer draws one."""

import difflib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sheetkit.files.galactic.terms import element_named
from sheetkit.files.syntax.nodes import QUOTE_HASH, Items, Node, Text, lines_of
from sheetkit.files.syntax.problems import Mistake, Place, Problems, quoted
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Ground, Rock
from sheetkit.galactic.sheet import MAX_BOULDERS, MAX_MINE_SIDE
from sheetkit.language import counted

_OUTSIDE = "--"
_SIGNS: Mapping[str, Ground | None] = {"??": None, "..": Rock.EMPTY, "##": Rock.BOULDER}
# YAML keeps a comment inside a block as text.
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*[A-Za-z]{3}|[A-Za-z]{3})")
_LONGEST_ROW = 1000
_LONGEST_SIGN = 20
SIGNS = "?? is dealt, .. is plain rock, ## a boulder, -- outside the mine. These pin an element: " + (
    ", ".join(f"{element.symbol} {element.label}" for element in Element) + "."
)


@dataclass(frozen=True)
class Drawing:
    columns: int
    rows: int
    # None is dealt; an absent cell is outside the mine.
    cells: Mapping[Cell, Ground | None]
    # Of "row 1", "row 2" and so on.
    places: Mapping[str, Place]


def boulders_in(cells: Mapping[Cell, Ground | None]) -> list[Cell]:
    return sorted(cell for cell, ground in cells.items() if ground is Rock.BOULDER)


def read_drawing(node: Node, problems: Problems) -> Drawing | None:
    """None where it has errors."""
    known = len(problems)
    for bare in node.items if isinstance(node, Items) else [node]:
        if isinstance(bare, Text) and re.fullmatch(r"##( +\S\S)*", without_comment(bare.comment).strip()):
            raise Mistake(bare.place, QUOTE_HASH)
    rows = [(line.place, signs) for line in lines_of(node, "mine") if (signs := signs_in(line.text))]
    if not rows:
        raise Mistake(node.place, 'the mine is empty. Draw it under "mine: |", or leave the key out.')
    lengths = Counter(len(signs) for _, signs in rows)
    columns = max(lengths, key=lambda length: (lengths[length], length))
    _check_size(node.place, columns, len(rows), problems)
    cells: dict[Cell, Ground | None] = {}
    for row, (place, signs) in enumerate(rows[:MAX_MINE_SIDE]):
        if len(signs) != columns:
            problems.add(
                place,
                f"row {row + 1} of the mine is too {'short' if len(signs) < columns else 'long'}: it has "
                f"{counted(len(signs), 'cell')}, not {columns}. Write -- for a place outside the mine.",
            )
        for column, sign in enumerate(signs[:MAX_MINE_SIDE]):
            if sign != _OUTSIDE:
                with problems.noting():
                    cells[Cell(row, column)] = _ground(sign, place, Cell(row, column))
    if len(problems) > known:
        return None
    boulders = len(boulders_in(cells))
    if len(cells) == boulders:
        raise Mistake(node.place, "the mine has no cell to dig. Draw some with ??.")
    if boulders > MAX_BOULDERS:
        raise Mistake(node.place, f"the mine has {boulders} boulders, and the limit is {MAX_BOULDERS}.")
    return Drawing(columns, len(rows), cells, {f"row {row}": place for row, (place, _) in enumerate(rows, 1)})


def sign_of(cells: Mapping[Cell, Ground | None], cell: Cell) -> str:
    if cell not in cells:
        return _OUTSIDE
    if isinstance(ground := cells[cell], Element):
        return ground.symbol
    return next(sign for sign, meaning in _SIGNS.items() if meaning is ground)


def without_comment(line: str) -> str:
    comment = _COMMENT.search(line[:_LONGEST_ROW])
    return line[: comment.start()] if comment else line


def signs_in(line: str) -> list[str]:
    # A word processor turns -- into a dash.
    signs = re.sub("[\u2013\u2014]", _OUTSIDE, without_comment(line)).split()
    if len(signs) == 1 and re.search(r"\?\?|--|\.\.|##", signs[0]):
        return re.findall("..?", signs[0])
    return signs


def _ground(sign: str, place: Place, cell: Cell) -> Ground | None:
    if sign in _SIGNS:
        return _SIGNS[sign]
    if element := element_named(sign):
        return element
    raise Mistake(place, f"{quoted(sign)} is not an element. {_advice(sign[:_LONGEST_SIGN])}", [cell])


def _advice(sign: str) -> str:
    for right in (*_SIGNS, _OUTSIDE):
        if sign[0] == right[0]:
            return f'Did you mean "{right}"? A cell is two characters, with a space before the next.'

    def likeness(element: Element) -> tuple[bool, bool, float]:
        # People shorten the name: "Gd" for gold, "Pl" for platinum.
        shortens = re.match(".*".join(map(re.escape, sign.lower()[:3])), element) is not None
        ratio = difflib.SequenceMatcher(None, sign.lower(), element.symbol.lower()).ratio()
        return shortens, element.startswith(sign.lower()), ratio

    nearest = max(Element, key=likeness)
    if any(likeness(nearest)):
        return f'Did you mean "{nearest.symbol}" ({nearest})?'
    return f"Choose from ?? .. ## -- {' '.join(element.symbol for element in Element)}."


def _check_size(place: Place, columns: int, rows: int, problems: Problems) -> None:
    excess = [
        counted(size - MAX_MINE_SIDE, noun)
        for size, noun in ((columns, "column"), (rows, "row"))
        if size > MAX_MINE_SIDE
    ]
    if excess:
        problems.add(
            place,
            f"the mine is {columns} x {rows}, and the page holds {MAX_MINE_SIDE} x {MAX_MINE_SIDE} at most. "
            f"Take away {' and '.join(excess)}.",
        )
