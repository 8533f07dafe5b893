"""The typeface, what it can print, and text that must fit."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sheetkit.drawing.own_font import JOINERS, MIRRORED, Face, OwnFont, from_left_to_right, levels_of
from sheetkit.drawing.paper import face_path

# Roboto's capitals and digits, as a share of its size.
CAP_HEIGHT = 0.711
# Text that is too long shrinks to this share of its size, and is then cut.
SMALLEST_SHARE = 0.55
# A space that must not break stays as it is.
_SPACES = re.compile(r"[^\S\xa0]+")


class Font(StrEnum):
    PLAIN = "Roboto"
    BOLD = "RobotoBold"
    DISPLAY = "RobotoBlackItalic"


@cache
def loaded(font: Font) -> TTFont:
    face = TTFont(f"sheetkit-{font}", face_path(font))
    pdfmetrics.registerFont(face)
    return face


# Text is measured to fit it, to place it and to write it.
@lru_cache(maxsize=4096)
def _width(text: str, font: Font) -> float:
    return float(loaded(font).stringWidth(text, 1))


class Run(NamedTuple):
    """A part of a line that has one font and one direction."""

    text: str
    # None for our font.
    face: Face | None = None
    is_backward: bool = False

    def width(self, font: Font) -> float:
        """At a size of 1."""
        if self.face:
            return self.face.outline_of(self.text, self.is_backward)[1]
        return _width(self.text, font)


@dataclass(frozen=True)
class Fonts:
    """Ours, and perhaps a user's for the words that ours cannot print."""

    own: OwnFont | None = None

    def missing_characters(self, text: str) -> str:
        """Each once. A page leaves out the words that have them."""
        foreign = dict.fromkeys(each for each in self._tidied(text) if ord(each) not in _known())
        return "".join(each for each in foreign if not (self.own and self.own.face_for(each)))

    def shortfalls(self, texts: Iterable[str]) -> Iterator[str]:
        for text in dict.fromkeys(texts):
            if missing := self.missing_characters(text):
                named = ", ".join(
                    f'"{character}" (U+{ord(character):04X} {unicodedata.name(character, "unnamed")})'
                    for character in missing
                )
                shown = self.printable(text)
                outcome = f'only "{shown}" is printed' if shown else "it is left empty to write in"
                is_colour = self.own and self.own.characters.issuperset(map(ord, missing))
                cause = f"has {named} only as a colour picture" if is_colour else f"lacks {named}"
                yield f'"{text}": the font {cause}, so {outcome}.'

    def printable(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return " ".join(text.split())
        words = [word for word in self._tidied(text).split(" ") if word]
        kept = [word for word in words if not self.missing_characters(word)]
        # The digits and signs that are left of a name would only be in the way of writing it.
        return " ".join(kept) if kept == words or any(map(str.isalpha, "".join(kept))) else ""

    def runs(self, text: str) -> list[Run]:
        """Its parts, from the left."""
        if not self.own or _known().issuperset(map(ord, text)):
            return [Run(text)]
        faces = [face for word in re.split("( )", text) for face in _faces_of(word, self.own)]
        parts = []
        characters = zip(levels_of(text), faces, text, strict=True)
        for (level, face), group in groupby(characters, lambda each: each[:2]):
            part, is_backward = "".join(character for *_, character in group), level % 2 == 1
            # HarfBuzz does this for the user's font.
            part = part[::-1].translate(MIRRORED) if is_backward and not face else part
            parts.append((level, Run(part, face, is_backward)))
        return [run for _, run in from_left_to_right(parts)]

    def width_of(self, text: str, font: Font, size_mm: float) -> float:
        return size_mm * sum(run.width(font) for run in self.runs(text))

    def fitted(self, text: str, font: Font, size_mm: float, room_mm: float) -> tuple[str, float]:
        """The text and its size, shrunk and then cut until it is no wider than the room."""
        width = self.width_of(text, font, size_mm)
        if width <= room_mm:
            return text, size_mm
        if room_mm / width >= SMALLEST_SHARE:
            return text, size_mm * room_mm / width
        size_mm *= SMALLEST_SHARE
        kept = 0
        while self.width_of(f"{text[: kept + 1]}…", font, size_mm) <= room_mm:
            kept += 1
        return text[:kept].rstrip() + "…", size_mm

    def wrapped(self, text: str, font: Font, size_mm: float, room_mm: float) -> list[str]:
        lines: list[str] = []
        space, left = self.width_of(" ", font, size_mm), 0.0
        for word in filter(None, self.printable(text).split(" ")):
            width = self.width_of(word, font, size_mm)
            if lines and space + width <= left + 1e-9:
                lines[-1] += f" {word}"
                left -= space + width
            else:
                lines.append(word)
                left = room_mm - width
        return lines

    def _tidied(self, text: str) -> str:
        """On one line, with accents joined to their letters, and without what has no shape of its own."""
        line = _SPACES.sub(" ", unicodedata.normalize("NFC", text))
        return "".join(
            each
            for each in line
            if (self.own if each in JOINERS else unicodedata.category(each) not in ("Cc", "Cf"))
        )


def _faces_of(word: str, own: OwnFont) -> list[Face | None]:
    """For each character. A font for one script may lack a hyphen or a Latin letter in the same word."""
    if _known().issuperset(map(ord, word)):
        return [None] * len(word)
    whole = own.face_for(word)
    return [whole or own.face_for(character) for character in word]


@cache
def _known() -> frozenset[int]:
    return frozenset.intersection(*(frozenset(loaded(font).face.charToGlyph) for font in Font))
