"""The typeface, what it can print, and text that must fit."""

import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sheetkit.typeface import face_path

# Roboto's capitals and digits, as a share of its size.
CAP_HEIGHT = 0.711
# Text that is too long shrinks to this share of its size, and is then cut.
SMALLEST_SHARE = 0.55


class Font(StrEnum):
    PLAIN = "Roboto"
    BOLD = "RobotoBold"
    DISPLAY = "RobotoBlackItalic"


@cache
def loaded(font: Font) -> TTFont:
    face = TTFont(f"sheetkit-{font}", face_path(font))
    pdfmetrics.registerFont(face)
    return face


def missing_characters(text: str) -> str:
    """The characters that cannot be printed, each once. A page leaves out the words that have them."""
    return "".join(dict.fromkeys(character for character in _tidied(text) if ord(character) not in _known()))


def font_warnings(texts: Iterable[str]) -> Iterator[str]:
    for text in dict.fromkeys(texts):
        if missing := missing_characters(text):
            named = ", ".join(
                f'"{character}" (U+{ord(character):04X} {unicodedata.name(character, "unnamed")})'
                for character in missing
            )
            outcome = (
                f'only "{shown}" is printed' if (shown := printable(text)) else "it is left empty to write in"
            )
            yield f'"{text}": the font lacks {named}, so {outcome}. Spell it another way.'


def printable(text: str) -> str:
    return " ".join(word for word in _tidied(text).split() if _known().issuperset(map(ord, word)))


def width_of(text: str, font: Font, size_mm: float) -> float:
    return float(loaded(font).stringWidth(text, size_mm))


def fitted(text: str, font: Font, size_mm: float, room_mm: float) -> tuple[str, float]:
    """The text and its size, shrunk and then cut until it is no wider than the room."""
    width = width_of(text, font, size_mm)
    if width <= room_mm:
        return text, size_mm
    if room_mm / width >= SMALLEST_SHARE:
        return text, size_mm * room_mm / width
    size_mm *= SMALLEST_SHARE
    left = room_mm - width_of("…", font, size_mm)
    kept = 0
    while (left := left - width_of(text[kept], font, size_mm)) >= 0:
        kept += 1
    return text[:kept].rstrip() + "…", size_mm


def wrapped(text: str, font: Font, size_mm: float, room_mm: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", font, size_mm) <= room_mm:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def evenly_wrapped(text: str, font: Font, size_mm: float, room_mm: float) -> list[str]:
    """In as few lines, but with no word left alone on the last."""
    narrowing = [wrapped(text, font, size_mm, room_mm * tenths / 10) for tenths in range(10, 4, -1)]
    return [lines for lines in narrowing if len(lines) == len(narrowing[0])][-1]


@cache
def _known() -> frozenset[int]:
    return frozenset.intersection(*(frozenset(loaded(font).face.charToGlyph) for font in Font))


def _tidied(text: str) -> str:
    """On one line, with accents joined to their letters, and without what has no shape of its own."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(character for character in line if unicodedata.category(character) not in ("Cc", "Cf"))
