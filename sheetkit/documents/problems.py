"""All that is wrong with a file, each with its line and the nearest right word."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Message, joined, one_line

Word = TypeVar("Word", bound=str)

# Below this likeness, a suggestion misleads more than it helps.
_NEAR = 0.6
_LONGEST_WORD = 60
_OTHER_NAMES = {
    "pearl": "spacepearl",
    "color": "colour",
    "gray": "grey",
    "gemgettergalactic": "galactic",
    "gempackedcard": "gempacked",
}


def folded(text: str) -> str:
    """The same for every spelling of a name: any case, any separator, singular or plural."""
    if len(text) > _LONGEST_WORD:
        return text
    plain = unicodedata.normalize("NFKC", text).casefold()
    letters = re.sub(r"[\s_.\-\u2010-\u2015\u2018\u2019\u201c\u201d]", "", plain)
    singular = re.sub(r"(?<=bonus)es$|(?<=[^u\d])s$", "", letters)
    return _OTHER_NAMES.get(singular, singular)


def match(text: str, words: Iterable[Word]) -> Word | None:
    """A word that is spelt as the text is comes first, as "name" and "names" are two keys."""
    words, plain = tuple(words), text.strip().casefold()
    return words[words.index(plain)] if plain in words else _by_folded(words).get(folded(text))


def nearest(text: str, words: Iterable[Word]) -> Word | None:
    known = _by_folded(tuple(words))
    near = difflib.get_close_matches(folded(text[:_LONGEST_WORD]), known, n=1, cutoff=_NEAR)
    return known[near[0]] if near else None


def advice(text: str, words: Iterable[str]) -> str:
    """The nearest right word, or all of them when none is near."""
    words = tuple(words)
    return f'Did you mean "{near}"?' if (near := nearest(text, words)) else f"Choose from {', '.join(words)}."


def _by_folded(words: tuple[Word, ...]) -> dict[str, Word]:
    """Of two that fold alike, such as "name" and "names", the first stands."""
    return {_folded_word(word): word for word in reversed(words)}


_folded_word = lru_cache(maxsize=256)(folded)


# Past this many, the file is something else altogether, and looking further only costs time.
MAX_PROBLEMS = 50
_QUOTED_LENGTH = 40
# A row and a column of a picture.
Cell = tuple[int, int]
Key = TypeVar("Key")
Item = TypeVar("Item")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Place:
    source: str
    # From 1. Values that come from Python have no line.
    line: int = 0

    def __str__(self) -> str:
        return one_line(self.source) + (f":{self.line}" if self.line else "")


@dataclass(frozen=True)
class FileRemark:
    """An error, a warning or a note on a file. `line` is None for one on the file as a whole."""

    file: str
    line: int | None
    message: str
    cells: tuple[Cell, ...] = ()

    @classmethod
    def at(cls, place: Place, message: str, cells: Iterable[Cell] = ()) -> "FileRemark":
        return cls(place.source, place.line or None, message, tuple(sorted(cells)))

    @property
    def with_place(self) -> Message:
        return Message(f"{Place(self.file, self.line or 0)}: ", self.message)

    def __str__(self) -> str:
        return str(self.with_place)


class FileError(SheetkitError):
    """Its text is its remarks, one a line."""

    remarks: tuple[FileRemark, ...] = ()

    @classmethod
    def of(cls, remarks: Sequence[FileRemark]) -> "FileError":
        error = cls(joined("\n", (remark.with_place for remark in remarks)))
        error.remarks = tuple(remarks)
        return error


class Mistake(Exception):
    """One value is wrong; the rest of the file can still be read."""

    def __init__(self, place: Place, message: str, cells: Iterable[Cell] = ()) -> None:
        super().__init__(message)
        self.place, self.message, self.cells = place, message, tuple(cells)


class Problems:
    def __init__(self, notes: list[FileRemark] | None = None) -> None:
        self._found: list[FileRemark] = []
        # For what is only worth knowing.
        self.notes = [] if notes is None else notes

    def __len__(self) -> int:
        return len(self._found)

    def add(self, place: Place, message: str, cells: Iterable[Cell] = ()) -> None:
        self._found.append(FileRemark.at(place, message, cells))
        if len(self._found) > MAX_PROBLEMS:
            raise self.error()

    @contextmanager
    def noting(self) -> Iterator[None]:
        """A Mistake ends the block, and reading goes on after it."""
        try:
            yield
        except Mistake as mistake:
            self.add(mistake.place, mistake.message, mistake.cells)

    def each(self, items: Iterable[Item], read: Callable[[Item], Value]) -> list[Value]:
        """What `read` makes of each item, leaving out those that are wrong."""
        values = []
        for item in items:
            with self.noting():
                values.append(read(item))
        return values

    def each_pair(self, items: Mapping[Key, Item], read: Callable[[Key, Item], Value]) -> dict[Key, Value]:
        return dict(self.each(items, lambda key: (key, read(key, items[key]))))

    def error(self) -> FileError:
        shown = sorted(self._found[:MAX_PROBLEMS], key=lambda found: (found.file, found.line or 0))
        by_text: dict[str, FileRemark] = {}
        for found in shown:
            earlier = by_text.get(str(found), found)
            by_text[str(found)] = replace(found, cells=tuple(sorted({*earlier.cells, *found.cells})))
        remarks = list(by_text.values())
        if len(self._found) > MAX_PROBLEMS:
            remarks.append(FileRemark(remarks[-1].file, None, "there are more errors; these are the first."))
        return FileError.of(remarks)

    def fatal(self, place: Place, message: str) -> FileError:
        """To raise where reading cannot go on."""
        self.add(place, message)
        return self.error()

    def raise_if_any(self) -> None:
        if self._found:
            raise self.error()


def quoted(text: str) -> str:
    """A user's words, safe and short enough for a message."""
    short = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return '"' + "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in short) + '"'
