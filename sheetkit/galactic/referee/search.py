"""The moves that lead towards the marks on a sheet, and the search through them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from heapq import heappop, heappush, nsmallest
from math import inf
from typing import NamedTuple

from sheetkit.budget import OutOfBudget
from sheetkit.galactic.referee.puzzle import SHOWING, BonusPiece, Puzzle, Rule
from sheetkit.galactic.referee.shapes import Shape, Shapes, picks, shape_of
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import SINGLE, beside
from sheetkit.galactic.rules.sheets import MAX_PIECES

# The search keeps the cheapest explanation. Stopping is no fault, so it costs less than any fault.
STOP_COST = 1
LEFT_OUT_COST = 10
FALLBACK = shape_of(SINGLE)


class Leniency(Enum):
    COMPLETE = auto()
    MAY_STOP = auto()
    MAY_LEAVE_OUT = auto()


class Act(Enum):
    PATTERN = auto()
    FALLBACK = auto()
    PASS = auto()
    BONUS = auto()
    END_ROUND = auto()
    STOP = auto()


class Position(NamedTuple):
    round: int
    filled: int
    # The pattern's pieces still to place: None before it is chosen, and empty during the bonus digs.
    pending: Shapes | None
    # The bonus pieces placed, lost or left out.
    settled: int
    # Uranium collected, not counting that of a pattern still being placed; and Uranium spent.
    uranium: int
    spent: int
    # Getterites collected, and how many of the written numbers they have used up.
    getterite: int
    numbers: int
    # The rolls that this round can have had.
    dice: int

    def has_dug_all(self, puzzle: Puzzle) -> bool:
        """Of this round: its pattern, and every bonus piece earned."""
        return self.pending == () and puzzle.stock(self.filled).bonus_pieces == self.settled


class Transition(NamedTuple):
    act: Act
    cells: int = 0
    element: Element | None = None
    fly: bool = False
    any_pattern: bool = False
    cost: int = 0
    # The rule that the move breaks, if any.
    rule: Rule | None = None


Successor = tuple[Position, Transition]


class Transitions:
    """Every legal move that agrees with the marks, except those that spend Uranium to no purpose."""

    def __init__(self, puzzle: Puzzle, leniency: Leniency) -> None:
        self.puzzle = puzzle
        self.leniency = leniency
        self.start = Position(1, 0, None, 0, 0, 0, 0, 0, puzzle.dice[1])

    def after(self, position: Position) -> Iterator[Successor]:
        if position.pending is None:
            return self._openings(position)
        if position.pending:
            return self._pieces(position, position.pending, Transition(Act.PATTERN))
        return self._bonuses(position)

    def within(self, position: Position, allowance: float) -> Iterator[Successor]:
        """It may leave out the moves that cost more than `allowance`."""
        return self.after(position)

    def least_cost(self, position: Position) -> int:
        """No game goes on from this position for less."""
        return 0

    def _openings(self, position: Position) -> Iterator[Successor]:
        puzzle = self.puzzle
        if position.filled == puzzle.marked and self.leniency is not Leniency.COMPLETE:
            yield position._replace(round=puzzle.rounds + 1), Transition(Act.STOP, cost=STOP_COST)
        yield from self._patterns(position)

        if self._least_area(position) > FALLBACK.size:
            return
        stuck = self._stuck_dice(position)
        if stuck:
            yield from self._pieces(position._replace(dice=stuck), (FALLBACK,), Transition(Act.FALLBACK))
        if puzzle.numbered[position.round]:
            return
        if stuck:
            yield position._replace(pending=(), dice=stuck), Transition(Act.PASS)
        elif self.leniency is Leniency.MAY_LEAVE_OUT:
            move = Transition(Act.PASS, cost=LEFT_OUT_COST, rule=Rule.ROUND_LEFT_OUT)
            yield position._replace(pending=()), move

    def _patterns(self, position: Position) -> Iterator[Successor]:
        puzzle = self.puzzle
        most = (puzzle.room(position.round) & ~position.filled).bit_count()
        least = self._least_area(position)
        may_spend = self._may_spend(position)
        dice_matter = self._dice_matter(position)
        for option in puzzle.options:
            if not least <= option.area <= most:
                continue
            offering = position.dice & option.dice
            if offering:
                rolled = position._replace(dice=offering)
                yield from self._pieces(rolled, option.shapes, Transition(Act.PATTERN))
            if may_spend and offering != position.dice and (dice_matter or not offering):
                paid = position._replace(spent=position.spent + 1)
                yield from self._pieces(paid, option.shapes, Transition(Act.PATTERN, any_pattern=True))

    def _dice_matter(self, position: Position) -> bool:
        """With unknown dice, any pattern is on offer, but not with any two Getterite numbers."""
        return position.numbers < len(self.puzzle.markings.getterite)

    def _least_area(self, position: Position) -> int:
        """The cells with this round's number that cannot be bonus digs."""
        numbered = self.puzzle.numbered[position.round].bit_count()
        return numbered and numbered - self.puzzle.unlettered_area(position.filled, position.settled)

    def _stuck_dice(self, position: Position) -> int:
        """The rolls for which no option fits without flying."""
        stuck = position.dice
        for option in self.puzzle.options:
            if stuck & option.dice and self.puzzle.fits(option.shapes, position.filled):
                stuck &= ~option.dice
        return stuck

    def _pieces(self, position: Position, shapes: Shapes, move: Transition) -> Iterator[Successor]:
        room = self.puzzle.room(position.round)
        for shape, others in picks(shapes):
            yield from self._placings(position, shape, room, others, move)

    def _bonuses(self, position: Position) -> Iterator[Successor]:
        puzzle = self.puzzle
        earned = puzzle.stock(position.filled).bonus_pieces
        waiting = earned - position.settled
        kinds = [kind for kind in puzzle.bonus_kinds if kind.count_in(waiting)] if waiting else []
        for kind in kinds:
            settled = position._replace(settled=position.settled + (1 << kind.shift))
            room = puzzle.room(position.round, kind.element)
            move = Transition(Act.BONUS, element=kind.element)
            yield from self._placings(settled, kind.shape, room, (), move)

        if puzzle.numbered[position.round] & ~position.filled:
            return
        if position.round == puzzle.rounds and position.filled != puzzle.marked:
            return
        owed = sum(kind.count_in(waiting) for kind in kinds if puzzle.fits((kind.shape,), position.filled))
        if not owed or self.leniency is Leniency.MAY_LEAVE_OUT:
            round = position.round + 1
            dice = puzzle.dice.get(round, 0)
            after = position._replace(round=round, pending=None, settled=earned, dice=dice)
            rule = Rule.BONUS_LEFT_OUT if owed else None
            yield after, Transition(Act.END_ROUND, cost=owed * LEFT_OUT_COST, rule=rule)

    def _may_spend(self, position: Position) -> bool:
        return position.spent < min(position.uranium, self.puzzle.markings.uranium_used)

    def _placings(
        self, position: Position, shape: Shape, room: int, pending: Shapes, move: Transition
    ) -> Iterator[Successor]:
        filled, open_side = position.filled, self.puzzle.board.open
        reach = beside(filled) if filled else open_side
        landing = open_side if self._may_spend(position) else 0
        spots = self._spots(position, shape, room, move.element)
        self.puzzle.budget.spend(1 + len(spots) // 64)
        for spot in spots:
            if spot & filled:
                continue
            if spot & reach:
                yield from self._fill(position, spot, pending, move)
            elif spot & landing:
                yield from self._fill(position, spot, pending, move, fly=True)

    def _spots(self, position: Position, shape: Shape, room: int, element: Element | None) -> list[int]:
        return self.puzzle.spots(shape, room)

    def _fill(
        self, position: Position, cells: int, pending: Shapes, move: Transition, fly: bool = False
    ) -> Iterator[Successor]:
        round, filled, _, settled, uranium, spent, _, numbers, dice = position
        filled |= cells
        spent += fly
        _, collected, getterite = self.puzzle.stock(filled)
        if not pending:
            uranium = collected
        move = Transition(move.act, cells, move.element, fly, move.any_pattern, move.cost, move.rule)
        ways = [(numbers, dice)]
        for index in range(position.getterite, getterite):
            ways = [way for before in ways for way in self._numberings(index, *before)]
        for numbers, dice in ways:
            yield Position(round, filled, pending, settled, uranium, spent, getterite, numbers, dice), move

    def _numberings(self, index: int, used: int, dice: int) -> Iterator[tuple[int, int]]:
        """Ways to give a Getterite its number. A number too few or too many is only bookkeeping."""
        numbers = self.puzzle.markings.getterite
        surplus = len(numbers) - self.puzzle.final.getterite
        if index - used < -surplus:
            yield used, dice
        for place in range(used, min(len(numbers), max(used, index + surplus) + 1)):
            if showing := dice & SHOWING.get(numbers[place], 0):
                yield place + 1, showing


# A round's stages: its start, each piece of its pattern, then its bonus digs. Long chains share the last.
STAGES_PER_ROUND = 12
STEPS_PER_POSITION = 3
# What a unit of cost weighs against the heuristic's penalties.
COST_WEIGHT = 40
# Bounds the memory at any effort. The default budget cannot get this far.
MAX_POSITIONS = 500_000

Rank = Callable[[Position], int | None]


class Turn(NamedTuple):
    before: Position
    move: Transition
    after: Position

    def waiting(self, puzzle: Puzzle) -> list[BonusPiece]:
        """The bonus pieces that were earned before it, and not yet settled."""
        return list(puzzle.each_of(puzzle.stock(self.before.filled).bonus_pieces - self.before.settled))


@dataclass(frozen=True)
class Outcome:
    # The cheapest game found, if any.
    turns: tuple[Turn, ...] | None
    # Whether it is proved that there is no game, or no cheaper one that matters.
    is_final: bool


class _Trail(NamedTuple):
    position: Position
    cost: int
    least_total: int
    came_by: "tuple[_Trail, Transition] | None"


def cheapest_game(moves: Transitions, rank: Rank, good_enough: int = 0, bound: float = inf) -> Outcome:
    """The cheapest way to the marks below `bound`, or the first that costs `good_enough` or less."""
    state = _Search(moves, rank, bound)
    try:
        while any(state.queues) and state.bound > good_enough:
            state.sweep(good_enough)
        is_final = state.bound <= good_enough or not state.has_forgotten
    except OutOfBudget:
        is_final = state.bound <= good_enough
    return Outcome(_turns(state.best) if state.best else None, is_final)


class _Search:
    """Positions wait in a queue for each stage of the game. A sweep takes the best of each stage in turn."""

    def __init__(self, moves: Transitions, rank: Rank, bound: float) -> None:
        self.moves = moves
        self.rank = rank
        stages = (moves.puzzle.rounds + 1) * STAGES_PER_ROUND
        self.queues: list[list[tuple[int, int, _Trail]]] = [[] for _ in range(stages)]
        self.queues[0].append((0, 0, _Trail(moves.start, 0, 0, None)))
        self.queued = 0
        self.cheapest = {moves.start: 0}
        self.best: _Trail | None = None
        self.bound = bound
        self.has_forgotten = False

    def sweep(self, good_enough: int) -> None:
        for stage, queue in enumerate(self.queues):
            queued = self.queued
            # A dead end does not use up the stage's turn.
            while queue and self.queued == queued and self.bound > good_enough:
                trail = heappop(queue)[2]
                if trail.least_total < self.bound and trail.cost <= self.cheapest[trail.position]:
                    self._expand(trail, stage)
                if len(self.cheapest) > MAX_POSITIONS:
                    self._forget()

    def _expand(self, trail: _Trail, stage: int) -> None:
        moves, cheapest = self.moves, self.cheapest
        steps = STEPS_PER_POSITION
        for position, move in moves.within(trail.position, self.bound - trail.cost - 1):
            steps += 1
            cost = trail.cost + move.cost
            if cost >= self.bound or cost >= cheapest.get(position, inf):
                continue
            cheapest[position] = cost
            if position.round > moves.puzzle.rounds:
                self.best, self.bound = _Trail(position, cost, cost, (trail, move)), cost
            elif (penalty := self.rank(position)) is not None and (
                total := cost + moves.least_cost(position)
            ) < self.bound:
                self.queued += 1
                onward = _Trail(position, cost, total, (trail, move))
                entry = penalty + total * COST_WEIGHT, self.queued, onward
                heappush(self.queues[_stage_of(position, stage)], entry)
        moves.puzzle.budget.spend(steps)

    def _forget(self) -> None:
        """Keeps the best of each queue. From here on, running out of positions proves nothing."""
        self.has_forgotten = True
        for queue in self.queues:
            queue[:] = nsmallest(MAX_POSITIONS // len(self.queues) // 2, queue)
        kept = (trail.position for queue in self.queues for _, _, trail in queue)
        self.cheapest = {position: self.cheapest[position] for position in kept}


def _stage_of(position: Position, previous: int) -> int:
    first = position.round * STAGES_PER_ROUND
    if position.pending is None:
        return first
    if position.pending:
        return first + MAX_PIECES - len(position.pending)
    return min(max(previous + 1, first + MAX_PIECES), first + STAGES_PER_ROUND - 1)


def _turns(trail: _Trail) -> tuple[Turn, ...]:
    turns = []
    while trail.came_by:
        earlier, move = trail.came_by
        turns.append(Turn(earlier.position, move, trail.position))
        trail = earlier
    return tuple(reversed(turns))
