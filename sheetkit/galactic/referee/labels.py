"""What the letters and round numbers that are still uncovered say of a position."""

from functools import cache, lru_cache

from sheetkit.galactic.referee.moves import GAME_OVER, Position
from sheetkit.galactic.referee.puzzle import MAX_REMEMBERED, Puzzle
from sheetkit.galactic.referee.shapes import area_of

# Penalties, on the heuristic's scale.
NUMBERED_CELL_LEFT = 40
NO_SPOT_LEFT = 150
SPOTS_HALVED = 15
# With this many doublings of its spots, a round is in no danger.
AMPLE_DOUBLINGS = 4


class Labels:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.spots = cache(self._spots)
        self.squeeze = lru_cache(MAX_REMEMBERED)(self._squeeze)

    def rank(self, position: Position) -> int | None:
        """None if the pieces to come are too few for the Xs, the letters or this round's numbers."""
        puzzle, free = self.puzzle, ~position.filled
        if not puzzle.may_explode(puzzle.exploded & free, puzzle.explosions(position.settled)):
            return None
        spare = 0
        for cells, area in puzzle.bonus_areas(position.settled):
            lettered = (cells & free).bit_count()
            if lettered > area:
                return None
            spare += area - lettered
        if position.pending is None:
            return position.spent
        uncovered = (puzzle.numbered[position.round] & free).bit_count()
        if uncovered and position.pending:
            uncovered = max(0, uncovered - area_of(position.pending))
        return None if uncovered > spare else position.spent + NUMBERED_CELL_LEFT * uncovered

    def later_penalty(self, position: Position) -> int:
        """A guess at the harm of taking dots that the numbered pieces of later rounds need."""
        penalty = 0
        for round in range(position.round + (position.pending is not None), GAME_OVER):
            if self.puzzle.numbered[round]:
                penalty += self.squeeze(round, position.filled & self.spots(round)[1])
        return penalty

    def _spots(self, round: int) -> tuple[list[int], int]:
        """Where the piece with the round's first number may lie, and all the cells of those spots."""
        puzzle = self.puzzle
        cells = puzzle.numbered[round]
        spots = [
            spot
            for shapes in puzzle.offered(round)
            for shape in dict.fromkeys(shapes)
            for spot in puzzle.spots(shape, puzzle.room(round))
            if spot & cells & -cells and (cells & ~spot).bit_count() <= area_of(shapes) - shape.size
        ]
        hull = 0
        for spot in spots:
            hull |= spot
        return spots, hull

    def _squeeze(self, round: int, filled: int) -> int:
        spots = self.spots(round)[0]
        self.puzzle.budget.spend(1 + len(spots) // 64)
        free = sum(not spot & filled for spot in spots)
        return SPOTS_HALVED * max(0, AMPLE_DOUBLINGS - free.bit_length()) if free else NO_SPOT_LEFT
