"""A layout's `mine` and `open`: the picture in which a designer draws one, and where digging may start."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sheetkit.documents import schemas
from sheetkit.documents.layouts import LayoutDraft
from sheetkit.documents.problems import Mistake, Place, Problems, match, nearest, quoted
from sheetkit.documents.yaml import QUOTE_HASH, Items, Node, Text, items_of, lines_of, text_of, word_of
from sheetkit.galactic import GAME
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.rules import mines
from sheetkit.galactic.rules.mines import Cell, Element, Ground, Mine, Rock, cell_names, outer_space
from sheetkit.galactic.rules.sheets import MAX_BOULDERS, MAX_MINE_SIDE, STANDARD_SCORING, track_lengths
from sheetkit.messages import counted

ELEMENT: schemas.Schema = {"allOf": [{"$ref": "#/definitions/element"}]}
_BY_SYMBOL = {element.symbol: element for element in Element}
ELEMENT_WORDS = schemas.word([*Element, *_BY_SYMBOL])


def element_named(text: str) -> Element | None:
    """By its name or its two letters."""
    return match(text, Element) or _BY_SYMBOL.get(text.strip().title())


def element_of(node: Node) -> Element:
    return element_named(text_of(node, "an element")) or word_of(node, "an element", Element)


def elements_in(items: Iterable[Node], problems: Problems) -> tuple[Element, ...]:
    return tuple(problems.each((name for item in items for name in _parted(item)), element_of))


def _parted(node: Node) -> list[Node]:
    """Elements with only spaces between them, as in "Au Li"."""
    parts = node.text.split(maxsplit=len(Element)) if isinstance(node, Text) else []
    is_list = len(parts) > 1 and all(map(element_named, parts))
    return [Text(node.place, part) for part in parts] if is_list else [node]


def cell_of(name: Text) -> Cell:
    try:
        return Cell.parse(re.sub(r"^([A-Za-z]) ?0?", r"\1", name.text.strip()))
    except ValueError:
        advice = "Write its column letter and row number, as in C1."
        raise Mistake(name.place, f"{quoted(name.text)} is not a cell. {advice}") from None


# What the standard layout is laid over. It gives every key, so this is never dealt.
_NO_DESIGN = Design(capacity=dict.fromkeys(Element, 0) | track_lengths(STANDARD_SCORING))


@dataclass
class Draft(LayoutDraft):
    """After a mine with errors it has no cells, and then nothing is judged against the mine."""

    game = GAME
    design: Design = _NO_DESIGN
    # The open sides that name no cell, and so mean something in any mine.
    sides: tuple[str, ...] = ()
    # The elements whose count or depth was meant for a mine since redrawn. These yield where they do not fit.
    loose_counts: frozenset[Element] = frozenset()
    loose_depths: frozenset[Element] = frozenset()
    # The keys of `blank`, its picture's content, and the mine as it was when that was named.
    blank: dict[str, Node] = field(default_factory=dict)
    picture: bytes | None = None
    pictured: Mapping[Cell, Ground | None] = field(default_factory=dict)

    def place_of(self, *parts: str) -> Place | None:
        return next((self.places[part] for part in parts if part in self.places), None)

    def change(self, **fields: Any) -> None:
        self.design = replace(self.design, **fields)


_OUTSIDE = "--"
_SIGNS: Mapping[str, Ground | None] = {"??": None, "..": Rock.EMPTY, "##": Rock.BOULDER}
# YAML keeps a comment inside a block as text.
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*[A-Za-z]{3}|[A-Za-z]{3})")
_LONGEST_ROW = 1000
_LONGEST_SIGN = 20
SIGNS = "?? is dealt, .. is plain rock, ## a boulder, -- outside the mine. These pin an element: " + (
    ", ".join(f"{element.symbol} {element.label}" for element in Element) + "."
)


def boulders_in(cells: Mapping[Cell, Ground | None]) -> list[Cell]:
    return sorted(cell for cell, ground in cells.items() if ground is Rock.BOULDER)


def read_drawing(draft: Draft, node: Node, problems: Problems) -> None:
    """One with errors leaves the draft as it is."""
    known = len(problems)
    for bare in node.items if isinstance(node, Items) else [node]:
        if isinstance(bare, Text) and re.fullmatch(r"##( +\S\S)*", without_comment(bare.comment).strip()):
            raise Mistake(bare.place, QUOTE_HASH)
    rows = [(line.place, signs) for line in lines_of(node, "mine") if (signs := signs_in(line.text))]
    if not rows:
        raise Mistake(node.place, 'the mine is empty. Draw it under "mine: |", or leave the key out.')
    lengths = Counter(len(signs) for _, signs in rows)
    columns = max(lengths, key=lambda length: (lengths[length], length))
    over = {"column": columns - MAX_MINE_SIDE, "row": len(rows) - MAX_MINE_SIDE}
    if excess := [counted(count, noun) for noun, count in over.items() if count > 0]:
        sizes = f"the mine is {columns} x {len(rows)}, and the page holds {MAX_MINE_SIDE} x {MAX_MINE_SIDE}"
        problems.add(node.place, f"{sizes} at most. Take away {' and '.join(excess)}.")
    cells: dict[Cell, Ground | None] = {}
    for row, (place, signs) in enumerate(rows[:MAX_MINE_SIDE]):
        if len(signs) != columns:
            fault = f"row {row + 1} of the mine is too {'short' if len(signs) < columns else 'long'}"
            length = f"it has {counted(len(signs), 'cell')}, not {columns}"
            problems.add(place, f"{fault}: {length}. Write -- for a place outside the mine.")
        for column, sign in enumerate(signs[:MAX_MINE_SIDE]):
            cell = Cell(row, column)
            if sign in _SIGNS:
                cells[cell] = _SIGNS[sign]
            elif element := element_named(sign):
                cells[cell] = element
            elif sign != _OUTSIDE:
                advice = _advice(sign[:_LONGEST_SIGN])
                problems.add(place, f"{quoted(sign)} is not an element. {advice}", [cell])
    if len(problems) > known:
        return
    boulders = len(boulders_in(cells))
    if len(cells) == boulders:
        raise Mistake(node.place, "the mine has no cell to dig. Draw some with ??.")
    if boulders > MAX_BOULDERS:
        raise Mistake(node.place, f"the mine has {boulders} boulders, and the limit is {MAX_BOULDERS}.")
    draft.change(columns=columns, rows=len(rows), cells=cells)
    # Remarks on what was inherited point here, as this is what made it unfit.
    draft.places = {"mine": node.place} | {f"row {row}": place for row, (place, _) in enumerate(rows, 1)}
    # The sides stay open, while the cells that were named belonged to the old mine.
    if on_sides := {cell for side in draft.sides for cell in _on_side(draft.design, side)}:
        _open(draft, on_sides)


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


EDGE, HOLES = "edge", "holes"
_COMPASS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
SIDES = (*_COMPASS, EDGE, HOLES)
_OTHER_NAMES = {"top": "north", "right": "east", "bottom": "south", "left": "west", "outer_edge": EDGE}
_CELL = r"[A-Za-z]\d\d?"
_SPAN = re.compile(rf"({_CELL})(?: ?(?:[-:\u2010-\u2015]|\.\.|to) ?({_CELL}))?")
_HOLE = re.compile(rf"hole (?:at )?({_CELL})", re.IGNORECASE)

_OPENING = schemas.either(schemas.word(SIDES), schemas.matching(rf"{_CELL}(-{_CELL})?|hole {_CELL}"))
OPEN = schemas.key(
    'Where digging may start: compass sides, the whole outer "edge", the rims of all "holes" or of one '
    '("hole D4"), cells (C1) and blocks of cells (C1-G1). Default: edge.',
    _OPENING,
    schemas.listing(_OPENING, least=1),
    example=["north", "A5", "J4-J6"],
)


def read_open(draft: Draft, node: Node, problems: Problems) -> None:
    design, known = draft.design, len(problems)
    cells: set[Cell] = set()
    sides = []
    for item in dict.fromkeys(_openings(node)):
        with problems.noting():
            if side := _side(item.text):
                sides.append(side)
                found = _on_side(design, side)
            else:
                found = _named_cells(design, item)
            if design.cells and not found:
                raise _nothing_at(design, item, side)
            cells |= found
    if len(problems) > known or not design.cells:
        return
    if not cells:
        advice = "Name a side, or leave the key out."
        raise Mistake(node.place, f"nothing is open, so digging cannot start. {advice}")
    draft.sides = tuple(sides)
    _open(draft, cells)


def check_way_in(draft: Draft, place: Place, problems: Problems) -> None:
    if draft.design.open is None and not _on_side(draft.design, EDGE):
        cells = _diggable(draft.design)
        cause = f"boulders wall in every cell ({cell_names(cells)}), so digging cannot start."
        advice = 'Take a boulder off the outer edge, or name a cell under "open".'
        problems.add(draft.place_of("mine") or place, f"{cause} {advice}", cells)


def written(mine: Mine) -> list[str]:
    """The open cells as `open` takes them, by sides where that is exact."""
    left, names = set(mine.open), []
    for side in (EDGE, *_COMPASS, HOLES):
        if (cells := _on_side(mine, side)) <= mine.open and cells & left:
            names.append(side)
            left -= cells
    return [*names, *map(str, sorted(left))]


def _open(draft: Draft, cells: Collection[Cell]) -> None:
    edge = mines.outer_edge({cell: ground or Rock.EMPTY for cell, ground in draft.design.cells.items()})
    draft.change(open=None if edge == cells else frozenset(cells))
    draft.change(dealt_boulders=min(draft.design.dealt_boulders, len(draft.design.packed_boulders)))


def _openings(node: Node) -> Iterator[Text]:
    """A list may have only spaces between its entries."""
    for item in items_of(node, "open"):
        text = " ".join(text_of(item, "an open side").split())
        whole = _side(text) or _SPAN.fullmatch(text) or text.lower().startswith("hole ")
        yield from (Text(item.place, part) for part in ([text] if whole else dict.fromkeys(text.split())))


def _side(text: str) -> str | None:
    name = match(text, (*SIDES, *_OTHER_NAMES))
    return name and _OTHER_NAMES.get(name, name)


def _diggable(design: Design | Mine) -> set[Cell]:
    return {cell for cell, ground in design.cells.items() if ground is not Rock.BOULDER}


def _holes(cells: Mapping[Cell, object]) -> list[frozenset[Cell]]:
    if not cells:
        return []
    rows, columns = (range(max(axis)) for axis in zip(*cells, strict=True))
    inside = {Cell(row, column) for row in rows for column in columns}.difference(cells, outer_space(cells))
    return mines.connected_groups(inside)


def _rim(design: Design | Mine, hole: frozenset[Cell]) -> set[Cell]:
    return {cell for cell in _diggable(design) if not hole.isdisjoint(cell.beside())}


def _on_side(design: Design | Mine, side: str) -> set[Cell]:
    if not design.cells:
        return set()
    if side == HOLES:
        return _rim(design, frozenset().union(*_holes(design.cells)))
    space = outer_space(design.cells)
    if side == EDGE:
        return _rim(design, space)
    down, right = _COMPASS[side]
    return {cell for cell in _diggable(design) if Cell(cell.row + down, cell.column + right) in space}


def _named_cells(design: Design, item: Text) -> set[Cell]:
    if named := _HOLE.fullmatch(item.text):
        cell = cell_of(Text(item.place, named[1]))
        holes = _holes(design.cells)
        if design.cells and not any(cell in hole for hole in holes):
            advice = " or ".join(f'"hole {min(hole)}"' for hole in holes) or "a side: this mine has no hole"
            raise Mistake(item.place, f"{cell} is not in a hole. Write {advice}.")
        return {rim for hole in holes if cell in hole for rim in _rim(design, hole)}
    if not (span := _SPAN.fullmatch(item.text)):
        near = nearest(item.text, (*SIDES, *_OTHER_NAMES))
        advice = f'Did you mean "{near}"?' if near else f"Write {', '.join(SIDES)}, C1, C1-G1 or hole D4."
        raise Mistake(item.place, f"{quoted(item.text)} is not a side or a cell. {advice}")
    ends = [cell_of(Text(item.place, name)) for name in (span[1], span[2] or span[1])]
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*ends, strict=True))
    return {cell for cell in _diggable(design) if cell.row in rows and cell.column in columns}


def _nothing_at(design: Design, item: Text, side: str | None) -> Mistake:
    if side == HOLES and not _holes(design.cells):
        return Mistake(item.place, 'this mine has no hole. Draw one with -- inside it, or take "holes" out.')
    if not re.fullmatch(_CELL, item.text):
        return Mistake(item.place, f"{quoted(item.text)} has no cell that can be dug. Take it out.")
    cell = cell_of(item)
    what = "a boulder" if cell in design.cells else "outside the mine"
    message = f"{cell} is {what}, so it cannot be open. Name a cell that can be dug."
    return Mistake(item.place, message, [cell])
