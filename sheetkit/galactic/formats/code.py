"""A page's code: the bytes in its QR symbol, and the same as text."""

import base64
import binascii
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from sheetkit.drawing.paper import Ink
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import format1, format2
from sheetkit.galactic.formats.format1 import INKS, PAPERS, BitReader, BitWriter
from sheetkit.galactic.formats.pages import FORMAT, MARKER_MM, DigPage, Page, RollPage
from sheetkit.galactic.rules.pieces import Pattern, RollSheet
from sheetkit.galactic.rules.sheets import Sheet, roll_sheet_problems
from sheetkit.messages import WayOut

_Part = TypeVar("_Part")

MAX_CODE_BYTES = 330
# As text, every code starts with "SK"; the next six bits are the format.
_SIGNATURE, _SIGNATURE_BITS = 0b10010_01010, 10
_CHECKSUM_BYTES = 4
# The third is a Dig Sheet in format 1's bits. A few are shorter so, and every old sheet must print again.
_DIG_SHEET, _ROLL_SHEET, _OLD_DIG_SHEET = range(3)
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
    if problems := list(_problems(page)):
        raise CodeError("this sheet cannot be printed: " + " Also, ".join(problems))
    data = _code(page, _DIG_SHEET if isinstance(page, DigPage) else _ROLL_SHEET)
    if len(data) > MAX_CODE_BYTES and isinstance(page, DigPage) and _suits_format_1(page):
        data = min(data, _code(page, _OLD_DIG_SHEET), key=len)
    if len(data) > MAX_CODE_BYTES:
        raise CodeError(_too_long(page, len(data)))
    return data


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
        page = _read_page(bits, version)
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
    return re.fullmatch(r"SK[A-Z0-9]{22,}|SKB[A-Z2-7]{17,}", "".join(text.split()).upper()) is not None


def roll_sheet_name(roll_sheet: RollSheet) -> str:
    """A short name that follows from the patterns, such as "Vega 42"."""
    bits = BitWriter()
    format1.write_roll_sheet(bits, roll_sheet)
    rest, star = divmod(zlib.crc32(bits.to_bytes()), len(_STARS))
    return f"{_STARS[star]} {10 + rest % 90}"


def own_kit(sheet: Sheet) -> int:
    """The kit id of a sheet that no kit dealt. Stored games know it by its code in format 1."""
    page = DigPage(sheet, kit=0, number=1)
    return zlib.crc32(_code(replace(page, format=1) if _suits_format_1(page) else page, _DIG_SHEET))


def pattern_bits(pattern: Pattern) -> int:
    """How much of a code the pattern takes."""
    return _length(format2.write_pattern, pattern)


def _code(page: Page, kind: int) -> bytes:
    bits = BitWriter()
    bits.write(_SIGNATURE, _SIGNATURE_BITS)
    bits.write(page.format, 6)
    bits.write(kind, 4)
    bits.write(PAPERS.index(page.paper), 2)
    bits.write(INKS.index(Ink.LOW if page.ink.is_low else page.ink), 2)
    bits.write(page.kit, 32)
    body = format1 if page.format == 1 or kind == _OLD_DIG_SHEET else format2
    if isinstance(page, DigPage):
        bits.write(page.number, 16)
        body.write_sheet(bits, page.sheet)
        if body is format2:
            format2.write_puzzle(bits, page.rolls, page.medals)
    else:
        body.write_roll_sheet(bits, page.roll_sheet)
    return bits.to_bytes() + _checksum(bits.to_bytes())


def _read_page(bits: BitReader, version: int) -> Page:
    kind = bits.read(4)
    paper, ink, kit = PAPERS[bits.read(2)], INKS[bits.read(2)], bits.read(32)
    body = format1 if version == 1 or kind == _OLD_DIG_SHEET else format2
    if kind == _ROLL_SHEET:
        return RollPage(body.read_roll_sheet(bits), kit, paper, ink, version)
    number, sheet = bits.read(16), body.read_sheet(bits)
    rolls, medals = format2.read_puzzle(bits, sheet.rounds) if body is format2 else ((), None)
    return DigPage(sheet, kit, number, paper, ink, rolls, medals, version)


def _suits_format_1(page: DigPage) -> bool:
    rules = page.sheet.rounds, page.sheet.scoring
    return rules == (format1.ROUNDS, format1.SCORING) and not page.rolls and not page.medals


def _problems(page: Page) -> Iterator[str]:
    if page.format not in MARKER_MM:
        yield f"there is no format {page.format}."
    if isinstance(page, RollPage):
        yield from roll_sheet_problems(page.roll_sheet)
        return
    yield from page.sheet.problems()
    if page.format == 1 and not _suits_format_1(page):
        yield "format 1 has no house rules and no puzzles."
    if len(page.rolls) not in (0, page.sheet.rounds) or not set(chain(*page.rolls)) <= set(format1.FACES):
        yield f"a puzzle has a roll of two dice for each of its {page.sheet.rounds} rounds."


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES, "big")


def _damaged() -> CodeError:
    return CodeError("this code is incomplete or mistyped. Copy it again, whole", WayOut.COPY_CODE, ".")


def _length(write: Callable[[BitWriter, _Part], None], part: _Part) -> int:
    bits = BitWriter()
    write(bits, part)
    return bits.length


def _too_long(page: Page, size: int) -> str:
    roll_sheet = page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet
    shares = f"The Roll Sheet takes {_length(format2.write_roll_sheet, roll_sheet) // 8}"
    advice = "Use fewer or smaller pieces on the Roll Sheet and in bonus digs, or a smaller mine"
    if isinstance(page, DigPage):
        shares += f", and the mine with its bonuses {_length(format2.write_mine, page.sheet.mine) // 8}"
        if page.sheet.scoring != format1.SCORING:
            shares += f". The scoring takes {_length(format2.write_rules, page.sheet) // 8}"
            advice += ", or change fewer score lines"
    return f"this sheet needs a code of {size} bytes, and the limit is {MAX_CODE_BYTES}. {shares}. {advice}."
