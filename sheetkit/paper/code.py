"""A page's code: the bytes in its QR symbol, and the same as text."""

import base64
import binascii
import re
import zlib

from sheetkit.errors import SheetkitError
from sheetkit.galactic.pieces import RollSheet
from sheetkit.galactic.sheet import roll_sheet_problems
from sheetkit.messages import WayOut
from sheetkit.paper import packing
from sheetkit.paper.bits import BitReader, BitWriter
from sheetkit.paper.format1 import DIGGING_ELEMENTS, FIXED_CAPACITY, INKS, PAPERS
from sheetkit.paper.pages import DigPage, Ink, Page, RollPage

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
        packing.write_sheet(bits, page.sheet)
    else:
        packing.write_roll_sheet(bits, page.roll_sheet)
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
    packing.write_roll_sheet(bits, roll_sheet)
    rest, star = divmod(zlib.crc32(bits.to_bytes()), len(_STARS))
    return f"{_STARS[star]} {10 + rest % 90}"


def _read_page(bits: BitReader) -> Page:
    kind = bits.read(4)
    paper, ink, kit = PAPERS[bits.read(2)], INKS[bits.read(2)], bits.read(32)
    if kind == _ROLL_SHEET:
        return RollPage(packing.read_roll_sheet(bits), kit, paper, ink)
    number = bits.read(16)
    return DigPage(packing.read_sheet(bits), kit, number, paper, ink)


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
    packing.write_roll_sheet(
        roll_bits, page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet
    )
    if isinstance(page, DigPage):
        packing.write_mine(mine_bits, page.sheet.mine)
    return (
        f"this sheet needs a code of {size} bytes, and the limit is {MAX_CODE_BYTES}. The Roll Sheet takes "
        f"{roll_bits.length // 8}, and the mine with its bonuses {mine_bits.length // 8}. "
        "Use fewer or smaller pieces on the Roll Sheet and in bonus digs, or a smaller mine."
    )
