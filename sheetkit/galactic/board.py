"""A mine as bit masks, for finding quickly where pieces fit."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.pieces import Pattern, Piece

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
