"""The legal moves, and the slips that players make, each at a price.

The cheapest game with slips is the smallest fault that explains an illegal sheet. It decides no verdict.
"""

from collections.abc import Iterator

from sheetkit.galactic.board import beside
from sheetkit.galactic.elements import DIGGING_ELEMENTS, Element
from sheetkit.galactic.markings import BONUS_MARKS
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.referee.heuristic import raggedness
from sheetkit.galactic.referee.moves import Act, Leniency, Position, Successor, Transition, Transitions
from sheetkit.galactic.referee.proof import impossible_rounds
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.ruling import Rule
from sheetkit.galactic.referee.shapes import Shape, Shapes, groups_of

# Any one slip costs less than any two. Among equals, the one that changes least is cheapest.
MISPLACED_COST = 100
MISSHAPEN_COST = 115
UNEARNED_COST = 140
STRAY_CELL_COST = 20
# More dots than this are not one slip.
MOST_STRAYS = 4


class Slips(Transitions):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, Leniency.MAY_LEAVE_OUT)
        self.impossible = tuple(impossible_rounds(puzzle))
        self.misfits = tuple(impossible_rounds(puzzle, with_uranium=False))

    def least_cost(self, position: Position) -> int:
        puzzle, free = self.puzzle, ~position.filled
        slips = sum((cells & free).bit_count() > area for cells, area in puzzle.bonus_areas(position.settled))
        slips += not puzzle.may_explode(puzzle.exploded & free, puzzle.explosions(position.settled))
        begun = position.round - (position.pending is None)
        unpaid = sum(round > begun for round in self.misfits) - (
            puzzle.markings.uranium_used - position.spent
        )
        return MISSHAPEN_COST * (slips + max(unpaid, sum(round > begun for round in self.impossible)))

    def rank(self, position: Position) -> int:
        """Among equals, go on with the game that has the least left to explain."""
        left = self.puzzle.marked & ~position.filled
        return raggedness(left & ~self.puzzle.exploded) if self.puzzle.dots else left.bit_count()

    def _openings(self, position: Position) -> Iterator[Successor]:
        yield from super()._openings(position)
        numbered = self.puzzle.numbered[position.round]
        for cells in self._without_bonuses(position, numbered) if numbered else ():
            move = Transition(Act.PATTERN, cost=_price(MISSHAPEN_COST, position), rule=Rule.WRONG_SHAPE)
            yield from self._fill(position, cells, (), move)

    def _without_bonuses(self, position: Position, cells: int) -> list[int]:
        """What the pattern may be, if some of the cells with the round's number are its bonus digs."""
        puzzle = self.puzzle
        patterns = [cells]
        for kind in puzzle.each_of(puzzle.stock(position.filled | cells).bonus_pieces - position.settled):
            if kind.element is not Element.EXPLODIUM:
                spots = puzzle.spots(kind.shape, cells)
                puzzle.budget.spend(len(patterns) * len(spots) // 8)
                less = [rest ^ spot for rest in patterns for spot in spots if rest & spot == spot != rest]
                patterns = list(dict.fromkeys(patterns + less))
        return patterns

    def _placings(
        self, position: Position, shape: Shape, room: int, pending: Shapes, move: Transition
    ) -> Iterator[Successor]:
        yield from super()._placings(position, shape, room, pending, move)
        filled = position.filled
        rule = Rule.NOT_CONNECTED if filled else Rule.OPEN_SIDE
        slip = move._replace(cost=_price(MISPLACED_COST, position), rule=rule)
        for spot in self.puzzle.spots(shape, room):
            if not spot & (filled | beside(filled) if filled else self.puzzle.board.open):
                yield from self._fill(position, spot, pending, slip)

    def _bonuses(self, position: Position) -> Iterator[Successor]:
        yield from super()._bonuses(position)
        puzzle, free = self.puzzle, ~position.filled
        waiting = puzzle.stock(position.filled).bonus_pieces - position.settled
        for element in DIGGING_ELEMENTS:
            kinds = [
                kind for kind in puzzle.bonus_kinds if kind.element is element and kind.count_in(waiting)
            ]
            for group in groups_of(puzzle.cells[BONUS_MARKS[element]] & free):
                move = Transition(Act.BONUS, element=element)
                for kind in kinds:
                    if group in puzzle.spots(kind.shape, group):
                        continue
                    settled = position._replace(settled=position.settled + (1 << kind.shift))
                    slip = move._replace(cost=_price(MISSHAPEN_COST, position), rule=Rule.BONUS_SHAPE)
                    yield from self._fill(settled, group, (), slip)
                if group & beside(position.filled) or position.round == ROUNDS:
                    slip = move._replace(cost=_price(UNEARNED_COST, position), rule=Rule.BONUS_NOT_EARNED)
                    yield from self._fill(position, group, (), slip)
        if 0 < (strays := puzzle.marked & free).bit_count() <= MOST_STRAYS and not strays & ~puzzle.dots:
            cost = MISPLACED_COST + STRAY_CELL_COST * strays.bit_count()
            yield from self._fill(
                position, strays, (), Transition(Act.BONUS, cost=cost, rule=Rule.TOO_MANY_CELLS)
            )


def _price(cost: int, position: Position) -> int:
    """Of two rounds that could be to blame, the later is the one where the game went wrong."""
    return cost + ROUNDS - position.round
