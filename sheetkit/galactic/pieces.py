"""Pieces, the patterns made of them, and the Roll Sheet that maps dice to patterns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from sheetkit.galactic.cells import Cell, connected_groups

ROUNDS = 9
FACES = range(1, 7)


@dataclass(frozen=True, order=True)
class Piece:
    """A shape as it is drawn: its cells in reading order, pushed to the top left."""

    cells: tuple[Cell, ...]

    @classmethod
    def covering(cls, cells: Iterable[Cell]) -> Self:
        cells = sorted(cells)
        top, left = cells[0].row, min(cell.column for cell in cells)
        return cls(tuple(Cell(cell.row - top, cell.column - left) for cell in cells))

    @classmethod
    def parse(cls, text: str) -> Self:
        """From rows of `#` and `.` joined by `/`, such as `##/#.`."""
        if "#" not in text or set(text) - set("#./"):
            raise ValueError(f'"{text}" is not a piece. Draw it with # and ., and / between rows: "##/#."')
        return cls.covering(
            Cell(row, column)
            for row, line in enumerate(text.split("/"))
            for column, character in enumerate(line)
            if character == "#"
        )

    def __str__(self) -> str:
        return "/".join(
            "".join("#" if (row, column) in self.cells else "." for column in range(self.width))
            for row in range(self.height)
        )

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def height(self) -> int:
        return self.cells[-1].row + 1

    @property
    def width(self) -> int:
        return max(cell.column for cell in self.cells) + 1

    @property
    def is_connected(self) -> bool:
        return len(connected_groups(self.cells)) == 1

    @property
    def orientations(self) -> tuple["Piece", ...]:
        """Every distinct rotation and flip."""
        return _orientations(self)

    @property
    def shape(self) -> "Piece":
        """One orientation that stands for all: two pieces are alike when their shapes are equal."""
        return self.orientations[0]


@lru_cache(maxsize=4096)
def _orientations(piece: Piece) -> tuple[Piece, ...]:
    found = set()
    cells = list(piece.cells)
    for _ in range(4):
        cells = [Cell(cell.column, -cell.row) for cell in cells]
        found.add(Piece.covering(cells))
        found.add(Piece.covering(Cell(cell.row, -cell.column) for cell in cells))
    return tuple(sorted(found))


SINGLE = Piece.parse("#")

# All the pieces of a pattern are placed. A face offers one pattern, or a choice of patterns.
Pattern = tuple[Piece, ...]
Face = tuple[Pattern, ...]


def shapes_of(pieces: Iterable[Piece]) -> Pattern:
    """The same for any two patterns that differ only in order, rotation and flips."""
    return tuple(sorted(piece.shape for piece in pieces))


class Die(StrEnum):
    BLUE = "blue"
    WHITE = "white"


class Roll(NamedTuple):
    blue: int
    white: int

    def of(self, die: Die) -> int:
        return self.blue if die is Die.BLUE else self.white


@dataclass(frozen=True)
class RollSheet:
    blue: tuple[Face, ...]
    white: tuple[Face, ...]

    def face(self, die: Die, number: int) -> Face:
        return (self.blue if die is Die.BLUE else self.white)[number - 1]

    def offered(self, roll: Roll) -> Iterator[tuple[Die, Pattern]]:
        for die in Die:
            for pattern in self.face(die, roll.of(die)):
                yield die, pattern

    def patterns(self) -> Iterator[tuple[Die, Pattern]]:
        """All that a Uranium can choose from."""
        for number in FACES:
            yield from self.offered(Roll(number, number))
