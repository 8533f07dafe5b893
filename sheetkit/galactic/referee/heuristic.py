"""Which positions cannot lead to the marks, and how promising the others are."""

from functools import cache, lru_cache

from sheetkit.galactic.referee.puzzle import MAX_REMEMBERED, SHOWING, Puzzle
from sheetkit.galactic.referee.search import Leniency, Position
from sheetkit.galactic.referee.shapes import Shape, Shapes, area_of, groups_of, shape_of
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.pieces import STRIDE, Piece, beside, cells_of
from sheetkit.galactic.rules.sheets import MAX_MINE_SIDE


def may_not_fit(puzzle: Puzzle, shapes: Shapes) -> bool:
    """False only if the pieces fitted, without flying, at every moment of any game with these marks.

    Had they not fitted at some moment, no spot among the cells known to be undug touched a dug cell, so the
    cells beside those spots were undug too. From the cells that were never dug, that argument spreads.
    If it reaches every marked cell on an open side, there was no such moment.
    """
    board = puzzle.board
    shape = _joined(shapes)
    if shape is None or not shape.coverage(board.diggable) & board.open:
        return True
    undug = board.diggable & ~puzzle.marked
    while spread := beside(shape.coverage(undug)) & board.diggable & ~undug:
        puzzle.budget.spend(len(shape.orientations))
        undug |= spread
    return bool(board.open & ~undug)


@lru_cache(maxsize=256)
def _joined(shapes: Shapes) -> Shape | None:
    """The pieces pushed together into one. Where that fits, they do."""
    cells = list(shapes[0].piece.cells)
    for shape in shapes[1:]:
        layouts = (
            [*cells, *(Cell(cell.row + row, cell.column + column) for cell in cells_of(mask))]
            for mask, _ in shape.orientations
            for row in range(max(cell.row for cell in cells) + 2)
            for column in range(max(cell.column for cell in cells) + 2)
        )
        apart = (Piece.covering(layout) for layout in layouts if len(set(layout)) == len(layout))
        compact = sorted(apart, key=lambda it: (it.width + it.height, abs(it.width - it.height)))
        joined = next((piece for piece in compact if piece.is_connected), None)
        if joined is None or max(joined.width, joined.height) > MAX_MINE_SIDE:
            return None
        cells = list(joined.cells)
    return shape_of(Piece.covering(cells))


# Penalties, on the heuristic's scale.
NUMBERED_CELL_LEFT = 40
NO_SPOT_LEFT = 150
SPOTS_HALVED = 15
# With this many doublings of its spots, a round is in no danger.
AMPLE_DOUBLINGS = 4


class Labels:
    """Ranks positions by the numbers and letters in the cells."""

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
        for round in range(position.round + (position.pending is not None), self.puzzle.rounds + 1):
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


# Penalties, tuned on simulated games. They are integers, so the search is the same on every machine.
EDGE = 16
LONE_CELL = 5
LONE_CELL_TOO_MANY = 200
GETTERITE_TO_COME = 20
EXPLOSION_TO_COME = 20
URANIUM_SPENT = 40
SITE_TO_COME = 50
ANY_PATTERN = 90
STUCK = 60
STUCK_A_ROUND_EARLIER = 60
PIECE_LOST = 100
LEFT_OUT = 400

# For each number of cells that the rest of the game can dig, the least penalty of doing so.
Areas = dict[int, int]


class Heuristic:
    """A rank only orders the search, so it may be a guess. Ruling a position out (None) must be a proof."""

    def __init__(self, puzzle: Puzzle, leniency: Leniency) -> None:
        self.puzzle = puzzle
        self.leniency = leniency
        self.dug = puzzle.marked & ~puzzle.exploded
        self.labels = Labels(puzzle) if self.dug != puzzle.dots else None
        self.sites = groups_of(puzzle.marked)
        self.may_not_fit = cache(lambda shapes: may_not_fit(puzzle, shapes))
        self.round_areas = cache(self._round_areas)
        self.prospects = cache(self._prospects)
        self.numbers_penalty = cache(self._numbers_penalty)
        self.explosions_penalty = cache(self._explosions_penalty)

    def rank(self, position: Position) -> int | None:
        round, filled, pending, settled, _, spent, getterite, numbers, _ = position
        flights = -(not filled)
        for site in self.sites:
            flights += not site & filled
        spare = self.puzzle.markings.uranium_used - spent - max(flights, 0)
        if spare < 0:
            return None
        left = self.dug & ~filled
        count = left.bit_count()
        areas, singles = self.prospects(round + (pending is not None), pending or (), settled, spare)
        area_penalty = areas.get(count)
        if area_penalty is None:
            return None
        numbers_penalty = self.numbers_penalty(round + position.has_dug_all(self.puzzle), getterite, numbers)
        explosions_penalty = self.explosions_penalty(self.puzzle.exploded & ~filled, settled)
        if numbers_penalty is None or explosions_penalty is None:
            return None
        labels_penalty = 0
        if self.labels:
            if (penalty := self.labels.rank(position)) is None:
                return None
            self.puzzle.budget.spend(1)
            labels_penalty = penalty + self.labels.later_penalty(position)
        lone = (left & ~beside(left)).bit_count()
        return (
            area_penalty
            + labels_penalty
            + numbers_penalty
            + explosions_penalty
            + raggedness(left)
            + LONE_CELL * lone
            + LONE_CELL_TOO_MANY * max(0, lone - singles)
            + URANIUM_SPENT * (spent + flights)
            + SITE_TO_COME * flights
        )

    def _prospects(self, round: int, pending: Shapes, settled: int, spare: int) -> tuple[Areas, int]:
        """What the pending pieces, the bonuses to come and the rounds from `round` on can dig.

        Also about how many of those pieces can be single squares.
        """
        puzzle = self.puzzle
        to_come = puzzle.each_of(puzzle.final.bonus_pieces - settled)
        shapes = [kind.shape for kind in to_come if kind.element is not Element.EXPLODIUM]
        areas = self._sum(self.round_areas(round, min(spare, puzzle.rounds)), {area_of(pending): 0})
        for shape in shapes:
            choices = {shape.size: 0}
            if (penalty := self._missing_penalty((shape,))) is not None:
                choices[0] = penalty
            areas = self._sum(areas, choices)
        singles = _singles((*pending, *shapes))
        singles += sum(max(map(_singles, puzzle.offered(later))) for later in range(round, puzzle.rounds + 1))
        return areas, singles

    def _missing_penalty(self, shapes: Shapes) -> int | None:
        if self.may_not_fit(shapes):
            return PIECE_LOST
        return LEFT_OUT if self.leniency is Leniency.MAY_LEAVE_OUT else None

    def _round_areas(self, round: int, spare: int) -> Areas:
        puzzle = self.puzzle
        if round > puzzle.rounds:
            return {0: 0}
        stuck = puzzle.dice[round]
        choices: Areas = {}
        for option in puzzle.options:
            if option.dice & puzzle.dice[round]:
                choices[option.area] = 0
                if stuck & option.dice and not self.may_not_fit(option.shapes):
                    stuck &= ~option.dice
        if stuck:
            penalty = STUCK + STUCK_A_ROUND_EARLIER * (puzzle.rounds - round)
            choices = {0: penalty, 1: penalty} | choices
        elif self.leniency is Leniency.MAY_LEAVE_OUT:
            choices[0] = LEFT_OUT
        areas = self._sum(self.round_areas(round + 1, spare), choices)
        if spare:
            bought = {option.area: ANY_PATTERN for option in puzzle.options}
            areas = self._sum(self.round_areas(round + 1, spare - 1), bought, areas)
        if self.leniency is not Leniency.COMPLETE:
            areas[0] = 0
        return areas

    def _sum(self, first: Areas, second: Areas, into: Areas | None = None) -> Areas:
        self.puzzle.budget.spend(1 + len(first) * len(second) // 32)
        sums = into or {}
        for area, penalty in first.items():
            for more, further in second.items():
                known = sums.get(area + more)
                if known is None or penalty + further < known:
                    sums[area + more] = penalty + further
        return sums

    def _numbers_penalty(self, round: int, getterite: int, used: int) -> int | None:
        """None if the Getterite numbers to come do not appear, in order, in the rolls from `round` on."""
        puzzle = self.puzzle
        numbers = puzzle.markings.getterite
        if len(numbers) <= puzzle.final.getterite:
            for number in numbers[used:]:
                while round <= puzzle.rounds and not puzzle.dice[round] & SHOWING.get(number, 0):
                    round += 1
                if round > puzzle.rounds:
                    return None
        return GETTERITE_TO_COME * min(len(numbers) - used, puzzle.final.getterite - getterite)

    def _explosions_penalty(self, cells: int, settled: int) -> int | None:
        shapes = self.puzzle.explosions(settled)
        if not self.puzzle.may_explode(cells, shapes):
            return None
        penalty = EXPLOSION_TO_COME * len(shapes)
        if not (missing := area_of(shapes) - cells.bit_count()):
            return penalty
        excuses = [self._missing_penalty((shape,)) for shape in shapes if shape.size <= missing]
        return min((penalty + excuse for excuse in excuses if excuse is not None), default=None)


def raggedness(cells: int) -> int:
    """A penalty for the length of the cells' outline: the more compact they are, the more pieces fit."""
    shared = (cells & cells >> 1).bit_count() + (cells & cells >> STRIDE).bit_count()
    return EDGE * (2 * cells.bit_count() - shared)


def _singles(shapes: Shapes) -> int:
    return sum(shape.size == 1 for shape in shapes)
