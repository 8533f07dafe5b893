"""Pieces and groups of cells as bit masks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from sheetkit.galactic.rules.pieces import Piece, beside, bits_of, mask_of


@dataclass(frozen=True, eq=False)
class Shape:
    piece: Piece
    size: int
    # Each rotation and flip: its mask, and that mask's bits.
    orientations: tuple[tuple[int, tuple[int, ...]], ...]

    def spots(self, room: int) -> list[int]:
        """Every way to lay the piece wholly inside `room`."""
        found = []
        for mask, bits in self.orientations:
            corners = -1
            for bit in bits:
                corners &= room >> bit
            while corners:
                corner = corners & -corners
                found.append(mask * corner)
                corners ^= corner
        return found

    def coverage(self, room: int) -> int:
        """The cells of `room` that some spot covers."""
        covered = 0
        for _, bits in self.orientations:
            corners = -1
            for bit in bits:
                corners &= room >> bit
            if corners:
                for bit in bits:
                    covered |= corners << bit
        return covered


Shapes = tuple[Shape, ...]


def shape_of(piece: Piece) -> Shape:
    return _shape(piece.shape)


@cache
def _shape(piece: Piece) -> Shape:
    masks = [mask_of(orientation.cells) for orientation in piece.orientations]
    return Shape(piece, len(piece), tuple((mask, tuple(bits_of(mask))) for mask in masks))


def picks(shapes: Shapes) -> Iterator[tuple[Shape, Shapes]]:
    """Each different shape, with the others."""
    for index, shape in enumerate(shapes):
        if shape not in shapes[:index]:
            yield shape, shapes[:index] + shapes[index + 1 :]


def area_of(shapes: Iterable[Shape]) -> int:
    return sum(shape.size for shape in shapes)


def groups_of(mask: int) -> list[int]:
    """The mask, split where its cells share no edge, in reading order."""
    groups = []
    while mask:
        group = mask & -mask
        while (grown := group | beside(group) & mask) != group:
            group = grown
        groups.append(group)
        mask ^= group
    return groups
