"""A sheet as the bits of a format 1 code. The tables are copies, so the rules' own are free to change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.rules.mines import Bonus, Cell, Element, Ground, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import Face, Pattern, Piece, RollSheet
from sheetkit.galactic.rules.sheets import BonusDigs, Capacity, Factor, Line, Scoring, Sheet

Key = TypeVar("Key")


def _elements(names: str) -> tuple[Element, ...]:
    return tuple(map(Element, names.split()))


# A code stores a position in each of these.
PAPERS = (Paper.A4, Paper.LETTER)
INKS = (Ink.COLOUR, Ink.LOW, Ink.GREY)
ELEMENTS = _elements(
    "rhodium titanium platinum gold diamond stellarite getterite space_pearl "
    "nebulite crescentite linearite boulderite lithium explodium uranium"
)
CONTENTS: tuple[Ground, ...] = (*ELEMENTS, Rock.BOULDER)

METALS = _elements("rhodium titanium platinum")
DIGGING_ELEMENTS = METALS + _elements("lithium explodium")
PEARL_CHOICES = _elements("gold diamond stellarite getterite")
# A code holds the length of these tracks. The others have a circle for each value in the scoring.
SIZED_ELEMENTS = _elements("getterite lithium explodium uranium")
FACES = range(1, 7)

ROUNDS = 9
SCORING: Scoring = {
    "metals": Line((2, 5, 10, 16, 23, 33, 45)),
    "gold": Line((2, 5, 8, 11, 10, 14, 19, 25)),
    "diamond": Line((4, 8, 12, 16, 20, 24, 28)),
    "stellarite": Line((2, 5, 9, 14, 21, 30)),
    "getterite": Line((1, 3, 9, 17, 28, 39)),
    "space_pearl": Line((1, 2, 3, 4), Factor.CHOICE),
    "nebulite": Line((1, 2, 4), Factor.GEM_TYPES),
    "crescentite": Line((2, 5, 7, 10, 13), Factor.FUEL_SETS),
    "linearite": Line((1, 2, 3), Factor.LINES),
    "boulderite": Line((2, 4, 7), Factor.BOULDERS),
    "uranium": Line((1,)),
}


class BitWriter:
    def __init__(self) -> None:
        self._value = 0
        self.length = 0

    def write(self, value: int, bits: int) -> None:
        if not 0 <= value < 1 << bits:
            raise ValueError(f"{value} does not fit in {bits} bits")
        self._value = self._value << bits | value
        self.length += bits

    def to_bytes(self) -> bytes:
        padding = -self.length % 8
        return (self._value << padding).to_bytes((self.length + padding) // 8, "big")


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._value = int.from_bytes(data, "big")
        self._left = 8 * len(data)

    def read(self, bits: int) -> int:
        if bits > self._left:
            raise ValueError("the data ends early")
        self._left -= bits
        return self._value >> self._left & (1 << bits) - 1


def write_sheet(bits: BitWriter, sheet: Sheet) -> None:
    mine = sheet.mine
    write_grid(bits, mine)
    write_open_cells(bits, mine)
    for keys, bonuses in bonus_groups(mine):
        for key in keys:
            write_elements(bits, bonuses.get(key, ()), count_bits=2)
    for element in SIZED_ELEMENTS:
        bits.write(sheet.capacity[element], 4)
    write_bonus_digs(bits, sheet, write_pattern)
    write_elements(bits, sheet.gold_shop, count_bits=3)
    write_roll_sheet(bits, sheet.roll_sheet)


def read_sheet(bits: BitReader) -> Sheet:
    def bonuses(keys: Sequence[Key]) -> dict[Key, Bonus]:
        return {key: bonus for key in keys if (bonus := read_elements(bits, count_bits=2))}

    mine = read_mine(bits, *read_grid(bits), bonuses)
    capacity = capacity_of(SCORING, [bits.read(4) for _ in SIZED_ELEMENTS])
    bonus_digs = read_bonus_digs(bits, capacity, read_pattern)
    gold_shop = read_elements(bits, count_bits=3)
    return Sheet(mine, capacity, bonus_digs, gold_shop, read_roll_sheet(bits), ROUNDS, SCORING)


def write_roll_sheet(bits: BitWriter, roll_sheet: RollSheet) -> None:
    for face in (*roll_sheet.blue, *roll_sheet.white):
        bits.write(len(face) - 1, 1)
        for pattern in face:
            write_pattern(bits, pattern)


def read_roll_sheet(bits: BitReader) -> RollSheet:
    def die() -> tuple[Face, ...]:
        return tuple(tuple(read_pattern(bits) for _ in range(bits.read(1) + 1)) for _ in FACES)

    return RollSheet(blue=die(), white=die())


def write_grid(bits: BitWriter, mine: Mine) -> None:
    bits.write(mine.columns, 4)
    bits.write(mine.rows, 4)
    for cell in grid(mine.rows, mine.columns):
        ground = mine.cells.get(cell)
        if ground is None or ground is Rock.EMPTY:
            bits.write(ground is Rock.EMPTY, 2)
        else:
            bits.write(0b10000 | CONTENTS.index(ground), 5)


def read_grid(bits: BitReader) -> tuple[int, int, dict[Cell, Ground]]:
    columns, rows = bits.read(4), bits.read(4)
    cells: dict[Cell, Ground] = {}
    for cell in grid(rows, columns):
        if bits.read(1):
            cells[cell] = CONTENTS[bits.read(4)]
        elif bits.read(1):
            cells[cell] = Rock.EMPTY
    return columns, rows, cells


def write_open_cells(bits: BitWriter, mine: Mine) -> None:
    own_sides = mine.open != outer_edge(mine.cells)
    bits.write(own_sides, 1)
    if own_sides:
        for cell in sorted(mine.diggable):
            bits.write(cell in mine.open, 1)


def bonus_groups(mine: Mine) -> Iterator[tuple[Sequence[Any], Mapping[Any, Bonus]]]:
    yield range(mine.rows), mine.row_bonus
    yield range(mine.columns), mine.column_bonus
    yield mine.boulders, mine.boulder_bonus


def read_mine(
    bits: BitReader,
    columns: int,
    rows: int,
    cells: Mapping[Cell, Ground],
    bonuses: Callable[[Sequence[Any]], Mapping[Any, Bonus]],
) -> Mine:
    """What follows the grid: the open cells, and the three groups of bonuses."""
    if bits.read(1):
        open_cells = frozenset(cell for cell in cells if cells[cell] is not Rock.BOULDER and bits.read(1))
    else:
        open_cells = outer_edge(cells)
    boulders = [cell for cell in cells if cells[cell] is Rock.BOULDER]
    return Mine(
        columns, rows, cells, open_cells, bonuses(range(rows)), bonuses(range(columns)), bonuses(boulders)
    )


def capacity_of(scoring: Scoring, sizes: Sequence[int]) -> Capacity:
    sized = dict(zip(SIZED_ELEMENTS, sizes, strict=True))
    return {
        each: sized[each] if each in sized else len(scoring["metals" if each in METALS else each].points)
        for each in ELEMENTS
    }


def digging_circles(capacity: Capacity) -> Iterator[tuple[Element, int]]:
    for element in DIGGING_ELEMENTS:
        for circle in range(capacity[element] if element in METALS else 1, capacity[element] + 1):
            yield element, circle


def write_bonus_digs(bits: BitWriter, sheet: Sheet, write: Callable[[BitWriter, Pattern], None]) -> None:
    for element, circle in digging_circles(sheet.capacity):
        pattern = sheet.bonus_dig(element, circle)
        bits.write(bool(pattern), 1)
        if pattern:
            write(bits, pattern)


def read_bonus_digs(bits: BitReader, capacity: Capacity, read: Callable[[BitReader], Pattern]) -> BonusDigs:
    bonus_digs: dict[Element, dict[int, Pattern]] = {}
    for element, circle in digging_circles(capacity):
        if bits.read(1):
            bonus_digs.setdefault(element, {})[circle] = read(bits)
    return bonus_digs


def grid(rows: int, columns: int) -> Iterator[Cell]:
    return (Cell(row, column) for row in range(rows) for column in range(columns))


def write_elements(bits: BitWriter, elements: Sequence[Element], count_bits: int) -> None:
    bits.write(len(elements), count_bits)
    for element in elements:
        bits.write(ELEMENTS.index(element), 4)


def read_elements(bits: BitReader, count_bits: int) -> tuple[Element, ...]:
    return tuple(ELEMENTS[bits.read(4)] for _ in range(bits.read(count_bits)))


def write_pattern(bits: BitWriter, pattern: Pattern) -> None:
    bits.write(len(pattern) - 1, 2)
    for piece in pattern:
        bits.write(piece.width, 3)
        bits.write(piece.height, 3)
        # A piece that is one square wide has no gaps, so its size says it all.
        if min(piece.width, piece.height) > 1:
            for cell in grid(piece.height, piece.width):
                bits.write(cell in piece.cells, 1)


def read_pattern(bits: BitReader) -> Pattern:
    def piece() -> Piece:
        width, height = bits.read(3), bits.read(3)
        return Piece.covering(
            [cell for cell in grid(height, width) if min(width, height) == 1 or bits.read(1)]
        )

    return tuple(piece() for _ in range(bits.read(2) + 1))
