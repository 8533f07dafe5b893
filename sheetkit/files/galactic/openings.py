"""A layout's `open`: the cells at which digging may start."""

import re
from collections.abc import Collection, Iterator, Mapping

from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.terms import cell_of
from sheetkit.files.syntax import schemas, spelling
from sheetkit.files.syntax.nodes import Node, Text, items_of, text_of
from sheetkit.files.syntax.problems import Mistake, Place, Problems, quoted
from sheetkit.galactic.cells import Cell, cell_names, connected_groups
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.mine import Mine, Rock, outer_edge, outer_space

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
        raise Mistake(
            node.place, "nothing is open, so digging cannot start. Name a side, or leave the key out."
        )
    draft.sides = tuple(sides)
    _open(draft, cells)


def reopen(draft: Draft) -> None:
    """For a new mine: the sides stay open, while the cells that were named belonged to the old one."""
    if cells := {cell for side in draft.sides for cell in _on_side(draft.design, side)}:
        _open(draft, cells)


def check_way_in(draft: Draft, place: Place, problems: Problems) -> None:
    if draft.design.open is None and not _on_side(draft.design, EDGE):
        problems.add(
            draft.place_of("mine") or place,
            f"boulders wall in every cell ({cell_names(_diggable(draft.design))}), so digging cannot start. "
            'Take a boulder off the outer edge, or name a cell under "open".',
            _diggable(draft.design),
        )


def written(mine: Mine) -> list[str]:
    """The open cells as `open` takes them, by sides where that is exact."""
    left, names = set(mine.open), []
    for side in (EDGE, *_COMPASS, HOLES):
        if (cells := _on_side(mine, side)) <= mine.open and cells & left:
            names.append(side)
            left -= cells
    return [*names, *map(str, sorted(left))]


def _open(draft: Draft, cells: Collection[Cell]) -> None:
    edge = outer_edge({cell: ground or Rock.EMPTY for cell, ground in draft.design.cells.items()})
    draft.change(open=None if edge == cells else frozenset(cells))
    draft.change(dealt_boulders=min(draft.design.dealt_boulders, len(draft.design.packed_boulders)))


def _openings(node: Node) -> Iterator[Text]:
    """A list may have only spaces between its entries."""
    for item in items_of(node, "open"):
        text = " ".join(text_of(item, "an open side").split())
        whole = _side(text) or _SPAN.fullmatch(text) or text.lower().startswith("hole ")
        yield from (Text(item.place, part) for part in ([text] if whole else dict.fromkeys(text.split())))


def _side(text: str) -> str | None:
    name = spelling.match(text, (*SIDES, *_OTHER_NAMES))
    return name and _OTHER_NAMES.get(name, name)


def _diggable(design: Design | Mine) -> set[Cell]:
    return {cell for cell, ground in design.cells.items() if ground is not Rock.BOULDER}


def _holes(cells: Mapping[Cell, object]) -> list[frozenset[Cell]]:
    if not cells:
        return []
    rows, columns = (range(max(axis)) for axis in zip(*cells, strict=True))
    inside = {Cell(row, column) for row in rows for column in columns}.difference(cells, outer_space(cells))
    return connected_groups(inside)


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
        near = spelling.nearest(item.text, (*SIDES, *_OTHER_NAMES))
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
    return Mistake(
        item.place, f"{cell} is {what}, so it cannot be open. Name a cell that can be dug.", [cell]
    )
