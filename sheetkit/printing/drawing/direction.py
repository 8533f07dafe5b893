"""Which parts of a line run from right to left, by Unicode's bidirectional algorithm (UAX #9).

Its rules for embeddings and overrides are left out, as those characters are never printed.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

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
