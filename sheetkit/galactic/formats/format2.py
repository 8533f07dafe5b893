"""A sheet as the bits of a format 2 code: format 1's, with rules, and with tables of what is usual.

The tables are on paper, so they never change, whatever becomes of the built-in layouts.
"""

from collections.abc import Sequence
from itertools import chain, permutations
from typing import TypeVar

from sheetkit.galactic.formats import format1
from sheetkit.galactic.formats.format1 import CONTENTS, ELEMENTS, SIZED_ELEMENTS, BitReader, BitWriter, Key
from sheetkit.galactic.formats.pages import Medals
from sheetkit.galactic.rules.mine import Bonus, Cell, Element, Mine, Rock
from sheetkit.galactic.rules.pieces import Face, Pattern, Piece, Roll, RollSheet
from sheetkit.galactic.rules.sheet import BonusDigs, Capacity, Factor, Line, Scoring, Sheet

_Entry = TypeVar("_Entry")


def _patterns(text: str) -> tuple[Pattern, ...]:
    return tuple(tuple(map(Piece.parse, each.split("+"))) for each in text.split())


def _faces(pool: str, options: int = 1) -> tuple[Face, ...]:
    return tuple(permutations(_patterns(pool), options))


_COMPACT = "###/##. ###/#.# ###/.#./.#. ###/#../#.. .##/##./.#."
_SPIKY = "####/.#.. .#./###/.#. #../##./.## ##./.#./.##"
# What each face usually shows: blue 1 to 6, then white 1 to 6.
_FACES = (
    _faces("##/## #####", 2),
    _faces("###/.#. ###./..##", 2),
    _faces(_COMPACT),
    _faces(_COMPACT),
    _faces(_SPIKY),
    _faces(_SPIKY, 2),
    _faces("##/#. ####/#...", 2),
    _faces(_COMPACT),
    _faces("##/##+# ####+# ###/.#.+# .##/##.+#"),
    _faces("#+#+#+#"),
    _faces("###+## ##/#.+##"),
    _faces("##+##+# ###+#+# ##/#.+#+#"),
)
# Every piece of up to five squares, and sets of small ones.
_PATTERNS = _patterns(
    f"# ## ### ##/#. #### ##/## ###/.#. ###/#.. .##/##. ##### ###./..## ####/#... {_COMPACT} {_SPIKY} "
    "#+# ##+# ##+## ###+# ##/#.+# ###+## ##/#.+## #+#+# ##+#+# ##+##+# #+#+#+#"
)
_ASTEROID_SIDE = 10
_ASTEROID = [
    Cell.parse(f"{column}{row}")
    for row, columns in enumerate(
        ("CDEFG", "BCDEFGHI", "BCDEFGHIJ", *["ABCDEFGHIJ"] * 4, "ABCDEFGHI", "BCDEFGHI", "DEFGH"), 1
    )
    for column in columns
]
_SIZES = (7, 8, 5, 4)
_METAL_DIG = _patterns("##+#")[0]
_FUEL_DIGS = {
    Element.LITHIUM: dict(zip((2, 4, 5, 7), _patterns("# ## #+# ##+#"), strict=True)),
    Element.EXPLODIUM: dict(enumerate(_patterns("## ## ##/#. ### ##/##"), 1)),
}
_SHOP = (Element.DIAMOND, Element.STELLARITE, Element.GETTERITE, Element.SPACE_PEARL)
_FACTORS: tuple[Factor | Element, ...] = (
    *ELEMENTS,
    *map(Factor, ("none", "lines", "boulders", "gem_types", "fuel_sets", "metal_sets", "choice")),
)
# In place of the size that all bonuses of a group share.
_MIXED = 3


def _write_entry(bits: BitWriter, value: _Entry, table: Sequence[_Entry]) -> bool:
    """False if the table lacks the value, which the caller then writes in full."""
    is_listed = value in table
    bits.write(not is_listed, 1)
    if is_listed:
        bits.write(table.index(value), (len(table) - 1).bit_length())
    return is_listed


def _read_entry(bits: BitReader, table: Sequence[_Entry]) -> _Entry | None:
    return None if bits.read(1) else table[bits.read((len(table) - 1).bit_length())]


def _write_points(bits: BitWriter, points: Sequence[int]) -> None:
    """0, -1, 1, -2 become 0, 1, 2, 3, and each takes as many bits as the largest."""
    numbers = [2 * value if value >= 0 else -2 * value - 1 for value in points]
    bits.write(width := max(numbers).bit_length(), 4)
    for number in numbers:
        bits.write(number, width)


def _read_points(bits: BitReader, count: int) -> tuple[int, ...]:
    width = bits.read(4)
    numbers = [bits.read(width) for _ in range(count)]
    return tuple(-(number + 1) // 2 if number % 2 else number // 2 for number in numbers)


def write_sheet(bits: BitWriter, sheet: Sheet) -> None:
    write_rules(bits, sheet)
    write_mine(bits, sheet.mine)
    sizes = tuple(sheet.capacity[element] for element in SIZED_ELEMENTS)
    if not _write_entry(bits, sizes, [_SIZES]):
        for size in sizes:
            bits.write(size, 4)
    bonus_digs = {element: digs for element, digs in sheet.bonus_digs.items() if digs}
    if not _write_entry(bits, bonus_digs, [_usual_digs(sheet.capacity)]):
        format1.write_bonus_digs(bits, sheet, write_pattern)
    if not _write_entry(bits, sheet.gold_shop, [_SHOP]):
        format1.write_elements(bits, sheet.gold_shop, count_bits=3)
    write_roll_sheet(bits, sheet.roll_sheet)


def read_sheet(bits: BitReader) -> Sheet:
    rounds, scoring = _read_rules(bits)
    mine = _read_mine(bits)
    sizes = _read_entry(bits, [_SIZES]) or [bits.read(4) for _ in SIZED_ELEMENTS]
    capacity = format1.capacity_of(scoring, sizes)
    usual_digs = _read_entry(bits, [_usual_digs(capacity)])
    digs = usual_digs or format1.read_bonus_digs(bits, capacity, _read_pattern)
    gold_shop = _read_entry(bits, [_SHOP]) or format1.read_elements(bits, count_bits=3)
    return Sheet(mine, capacity, digs, gold_shop, read_roll_sheet(bits), rounds, scoring)


def _usual_digs(capacity: Capacity) -> BonusDigs:
    return {metal: {capacity[metal]: _METAL_DIG} for metal in format1.METALS} | _FUEL_DIGS


def write_rules(bits: BitWriter, sheet: Sheet) -> None:
    if not _write_entry(bits, sheet.rounds, [format1.ROUNDS]):
        bits.write(sheet.rounds, 4)
    if _write_entry(bits, sheet.scoring, [format1.SCORING]):
        return
    for name, usual in format1.SCORING.items():
        points, times = sheet.scoring[name]
        if not _write_entry(bits, points, [usual.points]):
            bits.write(len(points) - 1, 3)
            _write_points(bits, points)
        if not _write_entry(bits, times, [usual.times]):
            bits.write(_FACTORS.index(times), 5)


def _read_rules(bits: BitReader) -> tuple[int, Scoring]:
    def line(usual: Line) -> Line:
        points = _read_entry(bits, [usual.points]) or _read_points(bits, bits.read(3) + 1)
        return Line(points, _read_entry(bits, [usual.times]) or _FACTORS[bits.read(5)])

    rounds = _read_entry(bits, [format1.ROUNDS]) or bits.read(4)
    scoring = _read_entry(bits, [format1.SCORING])
    return rounds, scoring or {name: line(usual) for name, usual in format1.SCORING.items()}


def write_mine(bits: BitWriter, mine: Mine) -> None:
    outline = mine.columns, mine.rows, sorted(mine.cells)
    if _write_entry(bits, outline, [(_ASTEROID_SIDE, _ASTEROID_SIDE, _ASTEROID)]):
        for cell in _ASTEROID:
            if not _write_entry(bits, mine.cells[cell], [Rock.EMPTY]):
                bits.write(CONTENTS.index(mine.cells[cell]), 4)
    else:
        format1.write_grid(bits, mine)
    format1.write_open_cells(bits, mine)
    for keys, bonuses in format1.bonus_groups(mine):
        sizes = {len(bonuses.get(key, ())) for key in keys}
        bits.write(size := _MIXED if len(sizes) > 1 else max(sizes, default=0), 2)
        for bonus in (bonuses.get(key, ()) for key in keys):
            if size == _MIXED:
                bits.write(len(bonus), 2)
            for element in bonus:
                bits.write(ELEMENTS.index(element), 4)


def _read_mine(bits: BitReader) -> Mine:
    def bonus(size: int) -> Bonus:
        return tuple(ELEMENTS[bits.read(4)] for _ in range(bits.read(2) if size == _MIXED else size))

    def bonuses(keys: Sequence[Key]) -> dict[Key, Bonus]:
        size = bits.read(2)
        return {key: elements for key in keys if (elements := bonus(size))}

    if bits.read(1):
        return format1.read_mine(bits, *format1.read_grid(bits), bonuses)
    cells = {cell: _read_entry(bits, [Rock.EMPTY]) or CONTENTS[bits.read(4)] for cell in _ASTEROID}
    return format1.read_mine(bits, _ASTEROID_SIDE, _ASTEROID_SIDE, cells, bonuses)


def write_roll_sheet(bits: BitWriter, roll_sheet: RollSheet) -> None:
    for face, usual in zip((*roll_sheet.blue, *roll_sheet.white), _FACES, strict=True):
        if not _write_entry(bits, face, usual):
            bits.write(len(face) - 1, 1)
            for pattern in face:
                write_pattern(bits, pattern)


def read_roll_sheet(bits: BitReader) -> RollSheet:
    faces = tuple(
        _read_entry(bits, usual) or tuple(_read_pattern(bits) for _ in range(bits.read(1) + 1))
        for usual in _FACES
    )
    return RollSheet(blue=faces[: len(format1.FACES)], white=faces[len(format1.FACES) :])


def write_pattern(bits: BitWriter, pattern: Pattern) -> None:
    if not _write_entry(bits, pattern, _PATTERNS):
        format1.write_pattern(bits, pattern)


def _read_pattern(bits: BitReader) -> Pattern:
    return _read_entry(bits, _PATTERNS) or format1.read_pattern(bits)


def write_puzzle(bits: BitWriter, rolls: Sequence[Roll], medals: Medals | None) -> None:
    bits.write(bool(rolls), 1)
    for face in chain(*rolls):
        bits.write(face, 3)
    bits.write(bool(medals), 1)
    if medals:
        _write_points(bits, medals)


def read_puzzle(bits: BitReader, rounds: int) -> tuple[tuple[Roll, ...], Medals | None]:
    rolls = tuple(Roll(bits.read(3), bits.read(3)) for _ in range(rounds if bits.read(1) else 0))
    return rolls, Medals(*_read_points(bits, len(Medals._fields))) if bits.read(1) else None
