"""Pieces, the Roll Sheet that maps dice to patterns of them, and where they fit in a mine."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self

from sheetkit.galactic.rules.mines import Cell, Mine, connected_groups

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


# Stands for the Roll Sheet of a layout with a blank that does not say which was played. Nobody prints it.
NO_ROLL_SHEET = RollSheet(*[(((Piece.parse("#"),),) * 2,) * len(FACES)] * 2)

# Wider than any mine, so that a shift sideways never wraps into the next row.
STRIDE = 16


def mask_of(cells: Iterable[Cell]) -> int:
    mask = 0
    for row, column in cells:
        mask |= 1 << (row * STRIDE + column)
    return mask


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def cells_of(mask: int) -> tuple[Cell, ...]:
    return tuple(Cell(*divmod(bit, STRIDE)) for bit in bits_of(mask))


def beside(mask: int) -> int:
    """Every place that shares an edge with a cell of the mask."""
    return mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


@lru_cache(maxsize=512)
def placements(piece: Piece, room: int) -> tuple[int, ...]:
    """Every way to lay the piece, turned or flipped, wholly inside `room`."""
    found: list[int] = []
    for orientation in piece.orientations:
        mask = mask_of(orientation.cells)
        corners = -1
        for bit in bits_of(mask):
            corners &= room >> bit
        found.extend(mask << corner for corner in bits_of(corners))
    return tuple(found)


class Board:
    def __init__(self, mine: Mine) -> None:
        self.diggable = mask_of(mine.diggable)
        self.open = mask_of(mine.open)
        self.goals = tuple((mask_of(goal.cells), goal) for goal in mine.goals)

    def reach(self, filled: int) -> int:
        """A piece that does not fly must cover one of these cells."""
        return beside(filled) if filled else self.open

    def spots(self, piece: Piece, filled: int, flying: bool = False) -> list[int]:
        reach = self.open if flying else self.reach(filled)
        return [spot for spot in placements(piece, self.diggable) if spot & reach and not spot & filled]

    def next_pieces(self, pieces: Pattern, filled: int, flights: int) -> Iterator[tuple[int, bool, Pattern]]:
        """Each place for one of the pieces, whether it must fly there, and the pieces that it leaves."""
        reach, landing = self.reach(filled), self.open if flights else 0
        for index, piece in enumerate(pieces):
            if piece not in pieces[:index]:
                rest = pieces[:index] + pieces[index + 1 :]
                for spot in placements(piece, self.diggable):
                    if spot & (reach | landing) and not spot & filled:
                        yield spot, not spot & reach, rest

    def fits(self, pieces: Sequence[Piece], filled: int, flights: int = 0) -> bool:
        """Whether all the pieces can be placed, in some order, with at most so many flights."""
        dead_ends: set[tuple[Pattern, int, int]] = set()

        def search(left: Pattern, filled: int, flights: int) -> bool:
            if not left:
                return True
            if (left, filled, flights) in dead_ends:
                return False
            dead_ends.add((left, filled, flights))
            return any(
                search(rest, filled | spot, flights - flies)
                for spot, flies, rest in self.next_pieces(left, filled, flights)
            )

        if not pieces:
            return True
        if sum(map(len, pieces)) > (self.diggable & ~filled).bit_count():
            return False
        return all(
            any(not spot & filled for spot in placements(piece, self.diggable)) for piece in pieces
        ) and search(tuple(pieces), filled, flights)
