"""Finds the placements of a pattern that a player values most. A cell is the index of its bit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from sheetkit.galactic.board import STRIDE, Board, bits_of, mask_of, placements
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.pieces import Pattern, Piece, shapes_of

# A list of this length has a place for every cell and its neighbours. The last is never a cell.
BITS = STRIDE * STRIDE
_Spot = tuple[int, Callable[[Sequence[float]], tuple[float, ...]]]


@dataclass(frozen=True)
class Prices:
    """What a player would give for each cell, and for covering all that a goal still lacks."""

    cells: Sequence[float]
    goals: Sequence[tuple[int, float]]
    # None when there is no Uranium to fly with.
    flight: float | None = None


class Placing(NamedTuple):
    value: float
    # A mask for each piece, in the order of digging.
    spots: tuple[int, ...]
    # Whether the first piece flies.
    flies: bool


class Search:
    def __init__(self, mine: Mine, board: Board) -> None:
        self._board = board
        # The sheets of a kit share their outline but not their boulders, so spots are cached by the first.
        self._outline = mask_of(mine.cells)
        self._boulders = self._outline & ~board.diggable
        self._settled = 0
        self._vacant: dict[Piece, tuple[int, Sequence[_Spot]]] = {}

    def settle(self, filled: int) -> None:
        """Promises that these cells are filled in all later searches, which can then skip their spots."""
        self._settled = filled

    def best(self, pattern: Pattern, filled: int, prices: Prices, width: int, keep: int = 1) -> list[Placing]:
        """Best first. Every spot of a single piece is tried; of several pieces, the `width` best starts."""
        found = self._beam(_shapes(pattern), filled, prices, width, keep, careful=False)
        if not found and len(pattern) > 1 and self._board.fits(pattern, filled):
            return self._beam(_shapes(pattern), filled, prices, width, keep, careful=True)
        return found

    def _beam(
        self, pieces: Pattern, filled: int, prices: Prices, width: int, keep: int, careful: bool
    ) -> list[Placing]:
        beam = [(Placing(0.0, (), False), filled, pieces)]
        for remaining in range(len(pieces) - 1, -1, -1):
            # Starts compete only with those that have the same pieces left.
            rivals: dict[Pattern, dict[int, Placing]] = {}
            wanted = width if remaining else keep
            for start, dug, left in beam:
                for piece, rest in _choices(left):
                    reach = self._board.reach(dug)
                    ranked = self._ranked(piece, dug, reach, prices, may_fly=not start.spots)
                    if careful:
                        ranked = [each for each in ranked if self._board.fits(rest, dug | each[1])]
                    group = rivals.setdefault(rest, {})
                    for value, spot in ranked[:wanted]:
                        placing = Placing(
                            start.value + value, (*start.spots, spot), start.flies or not spot & reach
                        )
                        group[dug | spot] = max(placing, group.get(dug | spot, placing))
            beam = [
                (placing, dug, rest)
                for rest, group in rivals.items()
                for dug, placing in sorted(group.items(), key=itemgetter(1), reverse=True)[:wanted]
            ]
        return [placing for placing, _, _ in beam]

    def _ranked(
        self, piece: Piece, filled: int, reach: int, prices: Prices, may_fly: bool
    ) -> list[tuple[float, int]]:
        cells, size, spots = prices.cells, len(piece), self._vacant_spots(piece)
        ranked = [(sum(read(cells)), spot) for spot, read in spots if spot & reach and not spot & filled]
        if may_fly and prices.flight is not None:
            barred, sides, fare = filled | reach, self._board.open, -prices.flight
            ranked += [
                (sum(read(cells), fare), spot) for spot, read in spots if spot & sides and not spot & barred
            ]
        free = ~filled
        near = [
            (lacking, prize)
            for needed, prize in prices.goals
            if prize and 0 < (lacking := needed & free).bit_count() <= size
        ]
        for lacking, prize in near:
            if size == 1 or _can_cover(piece, lacking // (lacking & -lacking)):
                for index, (value, spot) in enumerate(ranked):
                    if spot & lacking == lacking:
                        ranked[index] = (value + prize, spot)
        ranked.sort(key=itemgetter(0), reverse=True)
        return ranked

    def _vacant_spots(self, piece: Piece) -> Sequence[_Spot]:
        blocked = self._settled | self._boulders
        cleared_of, spots = self._vacant.get(piece) or (0, _spots(piece, self._outline))
        if cleared_of != blocked:
            spots = [each for each in spots if not each[0] & blocked]
            self._vacant[piece] = blocked, spots
        return spots


@lru_cache(maxsize=128)
def _spots(piece: Piece, outline: int) -> tuple[_Spot, ...]:
    # With the last place added, the getter gives a tuple for a single square too.
    return tuple((spot, itemgetter(*bits_of(spot), BITS - 1)) for spot in placements(piece, outline))


@lru_cache(maxsize=16384)
def _can_cover(piece: Piece, cells: int) -> bool:
    """Whether the piece could cover them all on an empty plane. `cells` is shifted down to bit 0."""
    masks = (mask_of(turned.cells) for turned in piece.orientations)
    return any(mask >> bit & cells == cells for mask in masks for bit in bits_of(mask))


@lru_cache(maxsize=512)
def _shapes(pattern: Pattern) -> Pattern:
    return shapes_of(pattern)


@lru_cache(maxsize=512)
def _choices(pieces: Pattern) -> tuple[tuple[Piece, Pattern], ...]:
    """Each piece that could go next, with those that it leaves."""
    return tuple(
        {piece: (*pieces[:index], *pieces[index + 1 :]) for index, piece in enumerate(pieces)}.items()
    )
