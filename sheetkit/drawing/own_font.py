"""A user's font, for the characters that ours lacks, joined and in the right order.

The order is that of Unicode's bidirectional algorithm, less embeddings and overrides.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Any, TypeVar

from sheetkit.drawing.paths import CLOSE, Path, Point, Step
from sheetkit.errors import SheetkitError

Part = TypeVar("Part")
# A letter for each of Unicode's classes, so that its rules can be patterns. All others are "n", for neutral.
_LETTERS = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "CS": ",", "ET": "%"}
# Accents and joiners go with the character before them.
_ATTACHED = ("NSM", "BN")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
MIRRORED = str.maketrans("()[]{}<>«»\u2039\u203a", ")(][}{><»«\u203a\u2039")


def levels_of(line: str) -> list[int]:
    """For each character, odd where it runs from right to left. Its first letter sets a line's direction."""
    kinds = ""
    for kind in map(unicodedata.bidirectional, line):
        kinds += (kinds[-1:] or "n") if kind in _ATTACHED else _LETTERS.get(kind, "n")
    base = "R" if re.match("[^L]*[RA]", kinds) else "L"
    kinds = _with_numbers(base + kinds)[1:]
    sides = _with_brackets(line, re.sub("[12]", "R", kinds), base)
    # Neutrals between two of a direction take that, and any others the line's.
    sides = re.sub(r"([LR])n+(?=\1)", lambda found: found[1] * len(found[0]), base + sides + base)[1:-1]
    levels = {"L": 2 * (base == "R"), "R": 1, "n": int(base == "R")}
    return [2 if kind in "12" else levels[side] for kind, side in zip(kinds, sides, strict=True)]


def from_left_to_right(parts: Sequence[tuple[int, Part]]) -> list[tuple[int, Part]]:
    """Each comes with its level, and in the order of reading."""
    return _turned(_turned(parts, 2), 1)


def _turned(parts: Sequence[tuple[int, Part]], level: int) -> list[tuple[int, Part]]:
    groups = groupby(parts, lambda part: part[0] >= level)
    return [part for is_turned, group in groups for part in list(group)[:: -1 if is_turned else 1]]


def _with_numbers(kinds: str) -> str:
    """Rules W2 to W7: a number takes in its signs, and among Latin letters it is one of them."""
    kinds = re.sub("A[^LRA]*", lambda found: found[0].replace("1", "2"), kinds).replace("A", "R")
    kinds = re.sub("(?<=2),(?=2)", "2", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub("[%1]+", lambda found: "1" * len(found[0]) if "1" in found[0] else found[0], kinds)
    return re.sub("L[^R]*", lambda found: found[0].replace("1", "L"), re.sub("[+,%]", "n", kinds))


def _with_brackets(line: str, sides: str, base: str) -> str:
    """Rule N0: two brackets run the same way."""
    opened, pairs = list[int](), list[tuple[int, int]]()
    for index, character in enumerate(line):
        if character in _CLOSING:
            opened.append(index)
        elif starts := [start for start in opened if _CLOSING[line[start]] == character]:
            pairs.append((starts[-1], index))
            del opened[opened.index(starts[-1]) :]
    for start, end in sorted(pairs):
        if inside := sides[start:end].replace("n", ""):
            side = base if base in inside else (base + sides[:start]).rstrip("n")[-1]
            sides = sides[:start] + side + sides[start + 1 : end] + side + sides[end + 1 :]
    return sides


# They have no shape, but some scripts and emoji are spelt with them.
JOINERS = "\u200c\u200d\ufe0e\ufe0f"


class OwnFont:
    """A .ttc file has several faces."""

    def __init__(self, data: bytes, name: str) -> None:
        import uharfbuzz

        blob = uharfbuzz.Blob(data)
        self._faces = [Face(uharfbuzz.Face(blob, index)) for index in range(uharfbuzz.Face(blob).count)]
        self.characters = frozenset[int]().union(*(face.characters for face in self._faces))
        if not self.characters:
            raise SheetkitError(f"{name} is damaged, or is no font. Give a .ttf, .otf or .ttc file.")

    def face_for(self, text: str) -> "Face | None":
        """The first that can draw all of it."""
        return next((face for face in self._faces if all(map(face.draws, text))), None)


class Face:
    def __init__(self, face: Any) -> None:
        import uharfbuzz

        self.characters = frozenset(face.unicodes)
        self._font, self._unit = uharfbuzz.Font(face), 1 / face.upem

    def draws(self, character: str) -> bool:
        """A colour emoji is a bitmap or a pile of layers, and has no outline."""
        if character in JOINERS or ord(character) not in self.characters:
            return character in JOINERS
        outline, width = self.outline_of(character, False)
        return bool(outline) or not width or character.isspace()

    def outline_of(self, text: str, is_backward: bool) -> tuple[Path, float]:
        """At a size of 1 and from the start of its baseline, with its width."""
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if is_backward else "ltr"
        uharfbuzz.shape(self._font, buffer)
        tracer, x = _Tracer(self._unit), 0
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            tracer.origin = x + place.x_offset, place.y_offset
            self._font.draw_glyph_with_pen(glyph.codepoint, tracer)
            x += place.x_advance
        return tuple(tracer.steps), x * self._unit


class _Tracer:
    """The names of its methods are those that HarfBuzz calls."""

    def __init__(self, unit: float) -> None:
        self._unit, self._last = unit, (0.0, 0.0)
        self.origin, self.steps = (0, 0), list[Step]()

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def qCurveTo(self, handle: Point, end: Point) -> None:
        handles = (((x + 2 * handle[0]) / 3, (y + 2 * handle[1]) / 3) for x, y in (self._last, end))
        self._add("C", *handles, end)

    def closePath(self) -> None:
        self.steps += CLOSE

    def _add(self, command: str, *points: Point) -> None:
        (left, up), unit, self._last = self.origin, self._unit, points[-1]
        values = (mm for x, y in points for mm in ((left + x) * unit, -(up + y) * unit))
        self.steps.append((command, tuple(values)))
