"""Cyclic best-first search: a beam that keeps widening, so it finds games early and yet misses none.

Positions wait in one queue for each stage of the game. Each sweep takes the best of every stage in turn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from sheetkit.galactic.referee.budget import OutOfBudget
from sheetkit.galactic.referee.moves import GAME_OVER, Move, Moves, Position
from sheetkit.galactic.sheet import MAX_PIECES

# A round's stages: its start, each piece of its pattern, then its bonus digs. Long chains share the last.
STAGES_PER_ROUND = 12
STEPS_PER_POSITION = 3
# What a unit of cost weighs against the outlook's penalties.
COST_WEIGHT = 40

Rank = Callable[[Position], int | None]


class Turn(NamedTuple):
    before: Position
    move: Move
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
    came_by: "tuple[_Trail, Move] | None"


def search(moves: Moves, rank: Rank, good_enough: int = 0) -> Outcome:
    """The cheapest way to the marks, or the first that costs no more than `good_enough`."""
    budget = moves.puzzle.budget
    queues: list[list[tuple[int, int, _Trail]]] = [[] for _ in range(GAME_OVER * STAGES_PER_ROUND)]
    queues[0].append((0, 0, _Trail(moves.start, 0, 0, None)))
    cheapest = {moves.start: 0}
    best: _Trail | None = None
    bound = inf
    queued = 0
    try:
        while any(queues):
            for stage, queue in enumerate(queues):
                while queue:
                    trail = heappop(queue)[2]
                    if trail.least_total >= bound or trail.cost > cheapest[trail.position]:
                        continue
                    tried = went_on = 0
                    for position, move in moves.after(trail.position):
                        tried += 1
                        cost = trail.cost + move.cost
                        if cost >= cheapest.get(position, bound) or cost >= bound:
                            continue
                        cheapest[position] = cost
                        if position.round == GAME_OVER:
                            best, bound = _Trail(position, cost, cost, (trail, move)), cost
                            if cost <= good_enough:
                                return Outcome(_turns(best), is_final=True)
                        elif (penalty := rank(position)) is not None:
                            went_on = queued = queued + 1
                            total = cost + moves.least_cost(position)
                            entry = (
                                penalty + total * COST_WEIGHT,
                                queued,
                                _Trail(position, cost, total, (trail, move)),
                            )
                            heappush(queues[_stage_of(position, stage)], entry)
                    budget.spend(STEPS_PER_POSITION + tried)
                    # A dead end does not use up the stage's turn.
                    if went_on:
                        break
    except OutOfBudget:
        return Outcome(_turns(best) if best else None, is_final=False)
    return Outcome(_turns(best) if best else None, is_final=True)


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
