"""Cyclic best-first search: a beam that keeps widening, so it finds games early and yet misses none.

Positions wait in one queue for each stage of the game. Each sweep takes the best of every stage in turn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from math import inf
from typing import NamedTuple

from sheetkit.budget import OutOfBudget
from sheetkit.galactic.referee.moves import GAME_OVER, Position, Transition, Transitions
from sheetkit.galactic.sheet import MAX_PIECES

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


def search(moves: Transitions, rank: Rank, good_enough: int = 0, bound: float = inf) -> Outcome:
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
    def __init__(self, moves: Transitions, rank: Rank, bound: float) -> None:
        self.moves = moves
        self.rank = rank
        self.queues: list[list[tuple[int, int, _Trail]]] = [[] for _ in range(GAME_OVER * STAGES_PER_ROUND)]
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
            if position.round == GAME_OVER:
                self.best, self.bound = _Trail(position, cost, cost, (trail, move)), cost
            elif (penalty := self.rank(position)) is not None and (
                total := cost + moves.least_cost(position)
            ) < self.bound:
                self.queued += 1
                entry = (
                    penalty + total * COST_WEIGHT,
                    self.queued,
                    _Trail(position, cost, total, (trail, move)),
                )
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
