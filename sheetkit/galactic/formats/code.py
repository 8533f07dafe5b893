"""A page's code: its rules and mine as bits, the bytes in its QR symbol, and the same as text."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

from sheetkit.drawing.paper import Ink
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import format1
from sheetkit.galactic.formats.format1 import DIGGING_ELEMENTS, FIXED_CAPACITY, INKS, PAPERS
from sheetkit.galactic.formats.pages import DigPage, Page, RollPage
from sheetkit.galactic.rules.mine import Bonus, Cell, Element, Ground, Mine, Rock, outer_edge
from sheetkit.galactic.rules.pieces import Face, Pattern, Piece, RollSheet
from sheetkit.galactic.rules.sheet import Sheet, roll_sheet_problems
from sheetkit.messages import WayOut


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


FORMAT = 1
MAX_CODE_BYTES = 330
# As text, every code starts with "SK"; the next six bits are the format.
_SIGNATURE, _SIGNATURE_BITS = 0b10010_01010, 10
_CHECKSUM_BYTES = 4
_DIG_SHEET, _ROLL_SHEET = range(2)
# Part of the format: the name on an old Dig Sheet must match a Roll Sheet printed today.
_STARS = (
    "Altair", "Antares", "Atlas", "Capella", "Castor", "Deneb", "Draco", "Electra",
    "Gemma", "Hadar", "Hydra", "Izar", "Lyra", "Maia", "Mira", "Mizar",
    "Nashira", "Orion", "Pavo", "Polaris", "Pollux", "Procyon", "Regulus", "Rigel",
    "Sabik", "Sirius", "Spica", "Tarazed", "Thuban", "Ursa", "Vega", "Wezen",
)  # fmt: skip


class CodeError(SheetkitError):
    pass


class ForeignCodeError(CodeError):
    """The bytes are somebody else's QR symbol, or no code at all."""


def encode(page: Page) -> bytes:
    if problems := _problems(page):
        raise CodeError("this sheet cannot be printed: " + " Also, ".join(problems))
    bits = BitWriter()
    bits.write(_SIGNATURE, _SIGNATURE_BITS)
    bits.write(FORMAT, 6)
    bits.write(_DIG_SHEET if isinstance(page, DigPage) else _ROLL_SHEET, 4)
    bits.write(PAPERS.index(page.paper), 2)
    bits.write(INKS.index(Ink.LOW if page.ink.is_low else page.ink), 2)
    bits.write(page.kit, 32)
    if isinstance(page, DigPage):
        bits.write(page.number, 16)
        write_sheet(bits, page.sheet)
    else:
        write_roll_sheet(bits, page.roll_sheet)
    body = bits.to_bytes()
    if (size := len(body) + _CHECKSUM_BYTES) > MAX_CODE_BYTES:
        raise CodeError(_too_long(page, size))
    return body + _checksum(body)


def decode(data: bytes) -> Page:
    bits = BitReader(data[:MAX_CODE_BYTES])
    if len(data) < 2 or bits.read(_SIGNATURE_BITS) != _SIGNATURE:
        raise ForeignCodeError('this is not a sheetkit code, which starts with "SK".')
    if _checksum(data[:-_CHECKSUM_BYTES]) != data[-_CHECKSUM_BYTES:]:
        raise _damaged()
    if (version := bits.read(6)) > FORMAT:
        raise CodeError(
            f"this sheet is in format {version}, and this sheetkit reads up to format {FORMAT}. "
            "Install a newer sheetkit."
        )
    try:
        page = _read_page(bits)
        # One page has one code, so whatever else passes the checksum was not written by sheetkit.
        if encode(page) == data:
            return page
    except (ValueError, IndexError, CodeError):
        pass
    raise _damaged()


def to_text(page: Page) -> str:
    return base64.b32encode(encode(page)).decode().rstrip("=")


def from_text(text: str) -> Page:
    letters = "".join(text.split()).upper()
    if stray := re.search(r"[^A-Z2-7]", letters):
        raise CodeError(f'a code has only the letters A-Z and the digits 2-7, but this one has "{stray[0]}".')
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except binascii.Error:
        raise _damaged() from None
    return decode(data)


def roll_page_of(code: str) -> RollPage:
    """A Dig Sheet's code will do, as it holds the Roll Sheet that it was printed with."""
    page = from_text(code)
    return page if isinstance(page, RollPage) else RollPage(page.sheet.roll_sheet, page.kit)


def looks_like_code(text: str) -> bool:
    """Whether the text was meant as a code, sound or damaged, and not as a name or a path."""
    return re.fullmatch(r"SK[A-Z0-9]{22,}", "".join(text.split()).upper()) is not None


def roll_sheet_name(roll_sheet: RollSheet) -> str:
    """A short name that follows from the patterns, such as "Vega 42"."""
    bits = BitWriter()
    write_roll_sheet(bits, roll_sheet)
    rest, star = divmod(zlib.crc32(bits.to_bytes()), len(_STARS))
    return f"{_STARS[star]} {10 + rest % 90}"


def _read_page(bits: BitReader) -> Page:
    kind = bits.read(4)
    paper, ink, kit = PAPERS[bits.read(2)], INKS[bits.read(2)], bits.read(32)
    if kind == _ROLL_SHEET:
        return RollPage(read_roll_sheet(bits), kit, paper, ink)
    number = bits.read(16)
    return DigPage(read_sheet(bits), kit, number, paper, ink)


def _problems(page: Page) -> list[str]:
    if isinstance(page, DigPage):
        return page.sheet.problems(FIXED_CAPACITY, DIGGING_ELEMENTS)
    return list(roll_sheet_problems(page.roll_sheet))


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES, "big")


def _damaged() -> CodeError:
    return CodeError("this code is incomplete or mistyped. Copy it again, whole", WayOut.COPY_CODE, ".")


def _too_long(page: Page, size: int) -> str:
    roll_bits, mine_bits = BitWriter(), BitWriter()
    write_roll_sheet(roll_bits, page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet)
    if isinstance(page, DigPage):
        write_mine(mine_bits, page.sheet.mine)
    return (
        f"this sheet needs a code of {size} bytes, and the limit is {MAX_CODE_BYTES}. The Roll Sheet takes "
        f"{roll_bits.length // 8}, and the mine with its bonuses {mine_bits.length // 8}. "
        "Use fewer or smaller pieces on the Roll Sheet and in bonus digs, or a smaller mine."
    )
