"""The typeface, what it can print, and text that must fit."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sheetkit.printing.drawing.own_font import OwnFont
from sheetkit.typeface import face_path

# Roboto's capitals and digits, as a share of its size.
CAP_HEIGHT = 0.711
# Text that is too long shrinks to this share of its size, and is then cut.
SMALLEST_SHARE = 0.55
# A space that must not break stays as it is.
_SPACES = re.compile(r"[^\S\xa0]+")
# They have no shape, but some scripts are spelt with them.
_JOINERS = "\u200c\u200d"


class Font(StrEnum):
    PLAIN = "Roboto"
    BOLD = "RobotoBold"
    DISPLAY = "RobotoBlackItalic"


@cache
def loaded(font: Font) -> TTFont:
    face = TTFont(f"sheetkit-{font}", face_path(font))
    pdfmetrics.registerFont(face)
    return face


@dataclass(frozen=True)
class Fonts:
    """Ours, and perhaps a user's for the words that ours cannot print."""

    own: OwnFont | None = None

    def missing_characters(self, text: str) -> str:
        """Each once. A page leaves out the words that have them."""
        own = self.own.characters if self.own else ()
        foreign = (each for each in self._tidied(text) if ord(each) not in _known() and each not in _JOINERS)
        return "".join(dict.fromkeys(each for each in foreign if ord(each) not in own))

    def shortfalls(self, texts: Iterable[str]) -> Iterator[str]:
        for text in dict.fromkeys(texts):
            if missing := self.missing_characters(text):
                named = ", ".join(
                    f'"{character}" (U+{ord(character):04X} {unicodedata.name(character, "unnamed")})'
                    for character in missing
                )
                shown = self.printable(text)
                outcome = f'only "{shown}" is printed' if shown else "it is left empty to write in"
                yield f'"{text}": the font lacks {named}, so {outcome}.'

    def printable(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return " ".join(text.split())
        return " ".join(
            word for word in self._tidied(text).split(" ") if word and not self.missing_characters(word)
        )

    def runs(self, text: str) -> Iterator[tuple[str, OwnFont | None]]:
        """Its parts, each with the user's font if it is set in that."""
        if not (own := self.own):
            yield text, None
            return

        def is_own(character: str) -> bool:
            return ord(character) in own.characters or character in _JOINERS

        for index, (is_ours, words) in enumerate(
            groupby(text.split(" "), lambda word: _known().issuperset(map(ord, word)))
        ):
            run = " ".join(words)
            yield " " * bool(index) + run * is_ours, None
            # A font for one script may lack a hyphen or a Latin letter in the same word.
            yield from (
                ("".join(part), own if has else None) for has, part in groupby("" if is_ours else run, is_own)
            )

    def width_of(self, text: str, font: Font, size_mm: float) -> float:
        return size_mm * sum(
            own.outline_of(run)[1] if own else float(loaded(font).stringWidth(run, 1))
            for run, own in self.runs(text)
        )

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

    def evenly_wrapped(self, text: str, font: Font, size_mm: float, room_mm: float) -> list[str]:
        """In as few lines, but with no word left alone on the last."""
        narrowing = [self.wrapped(text, font, size_mm, room_mm * tenths / 10) for tenths in range(10, 4, -1)]
        return [lines for lines in narrowing if len(lines) == len(narrowing[0])][-1]

    def _tidied(self, text: str) -> str:
        """On one line, with accents joined to their letters, and without what has no shape of its own."""
        line, kept = _SPACES.sub(" ", unicodedata.normalize("NFC", text)), _JOINERS if self.own else ""
        return "".join(
            each for each in line if each in kept or unicodedata.category(each) not in ("Cc", "Cf")
        )


@cache
def _known() -> frozenset[int]:
    return frozenset.intersection(*(frozenset(loaded(font).face.charToGlyph) for font in Font))
