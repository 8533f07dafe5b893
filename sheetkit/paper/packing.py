"""A sheet's rules content as bits, in format 1. docs/format.md is the specification."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Bonus, Ground, Mine, Rock, outer_edge
from sheetkit.galactic.pieces import Face, Pattern, Piece, RollSheet
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import format1
from sheetkit.paper.bits import BitReader, BitWriter

Key = TypeVar("Key")


def write_sheet(bits: BitWriter, sheet: Sheet) -> None:
    write_mine(bits, sheet.mine)
    for element in format1.SIZED_ELEMENTS:
        bits.write(sheet.capacity[element], 4)
    for element in format1.DIGGING_ELEMENTS:
        for circle in _digging_circles(element, sheet.capacity[element]):
            pattern = sheet.bonus_dig(element, circle)
            bits.write(bool(pattern), 1)
            if pattern:
                _write_pattern(bits, pattern)
    _write_elements(bits, sheet.gold_shop, count_bits=3)
    write_roll_sheet(bits, sheet.roll_sheet)


def read_sheet(bits: BitReader) -> Sheet:
    mine = _read_mine(bits)
    sizes = {**format1.FIXED_CAPACITY, **{element: bits.read(4) for element in format1.SIZED_ELEMENTS}}
    bonus_digs: dict[Element, dict[int, Pattern]] = {}
    for element in format1.DIGGING_ELEMENTS:
        for circle in _digging_circles(element, sizes[element]):
            if bits.read(1):
                bonus_digs.setdefault(element, {})[circle] = _read_pattern(bits)
    gold_shop = _read_elements(bits, count_bits=3)
    capacity = {element: sizes[element] for element in format1.ELEMENTS}
    return Sheet(mine, capacity, bonus_digs, gold_shop, read_roll_sheet(bits))


def write_roll_sheet(bits: BitWriter, roll_sheet: RollSheet) -> None:
    for face in (*roll_sheet.blue, *roll_sheet.white):
        bits.write(len(face) - 1, 1)
        for pattern in face:
            _write_pattern(bits, pattern)


def read_roll_sheet(bits: BitReader) -> RollSheet:
    def die() -> tuple[Face, ...]:
        return tuple(tuple(_read_pattern(bits) for _ in range(bits.read(1) + 1)) for _ in format1.FACES)

    return RollSheet(blue=die(), white=die())


def write_mine(bits: BitWriter, mine: Mine) -> None:
    bits.write(mine.columns, 4)
    bits.write(mine.rows, 4)
    for cell in _grid(mine.rows, mine.columns):
        ground = mine.cells.get(cell)
        if ground is None or ground is Rock.EMPTY:
            bits.write(ground is Rock.EMPTY, 2)
        else:
            bits.write(0b10000 | format1.CONTENTS.index(ground), 5)
    own_sides = mine.open != outer_edge(mine.cells)
    bits.write(own_sides, 1)
    if own_sides:
        for cell in sorted(mine.diggable):
            bits.write(cell in mine.open, 1)
    for bonus in (
        *(mine.row_bonus.get(row, ()) for row in range(mine.rows)),
        *(mine.column_bonus.get(column, ()) for column in range(mine.columns)),
        *(mine.boulder_bonus.get(cell, ()) for cell in mine.boulders),
    ):
        _write_elements(bits, bonus, count_bits=2)


def _read_mine(bits: BitReader) -> Mine:
    columns, rows = bits.read(4), bits.read(4)
    cells: dict[Cell, Ground] = {}
    for cell in _grid(rows, columns):
        if bits.read(1):
            cells[cell] = format1.CONTENTS[bits.read(4)]
        elif bits.read(1):
            cells[cell] = Rock.EMPTY
    if bits.read(1):
        open_cells = frozenset(cell for cell in cells if cells[cell] is not Rock.BOULDER and bits.read(1))
    else:
        open_cells = outer_edge(cells)

    def bonuses(keys: Sequence[Key]) -> dict[Key, Bonus]:
        return {key: bonus for key in keys if (bonus := _read_elements(bits, count_bits=2))}

    boulders = [cell for cell in cells if cells[cell] is Rock.BOULDER]
    return Mine(
        columns, rows, cells, open_cells, bonuses(range(rows)), bonuses(range(columns)), bonuses(boulders)
    )


def pattern_bits(pattern: Pattern) -> int:
    """How much of a code the pattern takes."""
    bits = BitWriter()
    _write_pattern(bits, pattern)
    return bits.length


def _digging_circles(element: Element, capacity: int) -> range:
    return range(capacity if element in format1.METALS else 1, capacity + 1)


def _grid(rows: int, columns: int) -> Iterator[Cell]:
    return (Cell(row, column) for row in range(rows) for column in range(columns))


def _write_elements(bits: BitWriter, elements: Sequence[Element], count_bits: int) -> None:
    bits.write(len(elements), count_bits)
    for element in elements:
        bits.write(format1.ELEMENTS.index(element), 4)


def _read_elements(bits: BitReader, count_bits: int) -> tuple[Element, ...]:
    return tuple(format1.ELEMENTS[bits.read(4)] for _ in range(bits.read(count_bits)))


def _write_pattern(bits: BitWriter, pattern: Pattern) -> None:
    bits.write(len(pattern) - 1, 2)
    for piece in pattern:
        bits.write(piece.width, 3)
        bits.write(piece.height, 3)
        # A piece that is one square wide has no gaps, so its size says it all.
        if min(piece.width, piece.height) > 1:
            for cell in _grid(piece.height, piece.width):
                bits.write(cell in piece.cells, 1)


def _read_pattern(bits: BitReader) -> Pattern:
    def piece() -> Piece:
        width, height = bits.read(3), bits.read(3)
        return Piece.covering(
            [cell for cell in _grid(height, width) if min(width, height) == 1 or bits.read(1)]
        )

    return tuple(piece() for _ in range(bits.read(2) + 1))
