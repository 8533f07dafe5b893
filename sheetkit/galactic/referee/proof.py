"""Looks for a game that gives the marks, as they were read or as they are most cheaply read again."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import ceil, inf
from typing import TypeVar

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.referee import search
from sheetkit.galactic.referee.faults import CountedFaults, may_be_round
from sheetkit.galactic.referee.heuristic import Heuristic, Labels, may_not_fit
from sheetkit.galactic.referee.puzzle import Puzzle, dice_of, rolls_in
from sheetkit.galactic.referee.search import LEFT_OUT_COST, STOP_COST, Leniency, Position, Transitions, Turn
from sheetkit.galactic.referee.shapes import Shape
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.pieces import Roll, bits_of, cells_of, mask_of
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Mark, Markings, Sheet

# The least that a game can cost when no stricter one exists.
LEAST_COST = {Leniency.COMPLETE: 0, Leniency.MAY_STOP: STOP_COST, Leniency.MAY_LEAVE_OUT: LEFT_OUT_COST}


def find_game(puzzle: Puzzle) -> tuple[Turn, ...] | None:
    """None is a proof that there is no game. Raises OutOfBudget if there is neither game nor proof."""
    # Among dots, the search would meet such a round only after trying all the ways to get there.
    if puzzle.dots and any(impossible_rounds(puzzle)):
        return None
    for leniency, least_cost in LEAST_COST.items():
        if leniency is Leniency.MAY_STOP and puzzle.numbered[puzzle.rounds]:
            continue
        rank = Heuristic(puzzle, leniency).rank if puzzle.dots else Labels(puzzle).rank
        outcome = search.cheapest_game(Transitions(puzzle, leniency), rank, least_cost)
        if outcome.turns:
            return outcome.turns
        if not outcome.is_final:
            raise OutOfBudget
    return None


def impossible_rounds(puzzle: Puzzle, with_uranium: bool = True) -> Iterator[int]:
    """The rounds whose numbered cells are part of no pattern that the player could have dug."""
    any_pattern = with_uranium and puzzle.markings.uranium_used
    for round, cells in puzzle.numbered.items():
        if not cells:
            continue
        offered = puzzle.offered(round)
        patterns = [option.shapes for option in puzzle.options] if any_pattern else offered
        if any(may_be_round(puzzle, round, shapes) for shapes in patterns):
            continue
        may_be_stuck = puzzle.rolls[round] is None or all(may_not_fit(puzzle, shapes) for shapes in offered)
        if not (may_be_stuck and may_be_round(puzzle, round, (search.FALLBACK,))):
            yield round


Value = TypeVar("Value")

# The search counts in whole units, this many to a price of 1.
_UNITS = 4
# More than any allowance.
_RULED_OUT = 10**6
_LETTERS = tuple(mark for mark in BONUS_MARKS.values() if mark is not Mark.EXPLOSION)
_ROUND_MARKS = {mark.round: mark for mark in Mark if mark.round}


@dataclass(frozen=True)
class Prices:
    """Of reading each character as each value. A value with no price is ruled out."""

    # For every dug cell that is not exploded.
    labels: Mapping[Cell, Mapping[Mark, float]]
    # For every round.
    rolls: Sequence[Mapping[Roll, float]]

    @property
    def is_numbered(self) -> bool:
        return 2 * sum(prices.get(Mark.DUG) == 0 for prices in self.labels.values()) < len(self.labels)


def cheapest_rereading(
    sheet: Sheet, markings: Markings, prices: Prices, allowance: float, budget: Budget
) -> Markings | None:
    """The cheapest labels and dice that make a game of the cells that are dug and exploded.

    None is a proof that each costs more than `allowance`. Raises OutOfBudget with neither.
    """
    most = int(allowance * _UNITS) + STOP_COST
    labels = {cell: _affordable(each, most) for cell, each in prices.labels.items()}
    loose = {cell: next(iter(each)) if len(each) == 1 else Mark.DUG for cell, each in labels.items()}
    puzzle = Puzzle(sheet, replace(markings, marks={**markings.marks, **loose}, rolls=()), budget)
    rolls = {round: _affordable(each, most) for round, each in enumerate(prices.rolls, 1)}
    puzzle.dice = {round: sum(map(dice_of, each)) for round, each in rolls.items()}
    if CountedFaults(puzzle).faults or not puzzle.may_explode(puzzle.exploded, puzzle.explosions(0)):
        return None
    moves = _Rereadings(puzzle, labels, rolls, most)
    rank = moves.rank if prices.is_numbered else Heuristic(puzzle, Leniency.MAY_STOP).rank
    outcome = search.cheapest_game(moves, rank, STOP_COST, bound=most + 1)
    if outcome.turns:
        return moves.markings_of(outcome.turns)
    if not outcome.is_final:
        raise OutOfBudget
    return None


def _affordable(prices: Mapping[Value, float], most: int) -> dict[Value, int]:
    return {value: ceil(price * _UNITS) for value, price in prices.items() if price * _UNITS <= most}


def _marks_for(round: int, element: Element | None) -> tuple[Mark, ...]:
    return (*([BONUS_MARKS[element]] if element else []), _ROUND_MARKS[round], Mark.DUG)


class _Rereadings(Transitions):
    """The legal moves, each at the price of the characters that it has to read otherwise."""

    def __init__(
        self,
        puzzle: Puzzle,
        labels: Mapping[Cell, Mapping[Mark, int]],
        rolls: Mapping[int, Mapping[Roll, int]],
        most: int,
    ) -> None:
        super().__init__(puzzle, Leniency.MAY_STOP)
        self._labels = {mask_of([cell]).bit_length() - 1: costs for cell, costs in labels.items()}
        self._rolls = rolls
        self._most = self._allowance = most
        self._cell_costs, self._late_costs = cache(self._cell_costs_in), cache(self._late_costs_from)
        self._spot_costs, self._dice_cost = cache(self._priced_spots), cache(self._cheapest_of)
        self._dice_within = cache(self._dice_costing)

    def within(self, position: Position, allowance: float) -> Iterator[search.Successor]:
        round = position.round
        self._allowance = int(min(allowance, self._most))
        paid = self._dice_cost(round, position.dice)
        affordable = position.dice & self._dice_within(round, paid + self._allowance)
        for after, move in self.after(position._replace(dice=affordable)):
            if after.round != round:
                yield after, move
                continue
            cost = self._dice_cost(round, after.dice) - paid
            if move.cells and move.element is not Element.EXPLODIUM:
                costs, costly = self._cell_costs(round, move.element)
                cost += sum(costs[bit] for bit in bits_of(move.cells & costly))
            if cost <= self._allowance:
                yield after, move._replace(cost=cost)

    def least_cost(self, position: Position) -> int:
        """Of the cells whose own round is over."""
        over = position.has_dug_all(self.puzzle)
        costs, costly = self._late_costs(position.round + over)
        return sum(costs[bit] for bit in bits_of(costly & ~position.filled))

    def rank(self, position: Position) -> int | None:
        puzzle = self.puzzle
        fits = puzzle.may_explode(puzzle.exploded & ~position.filled, puzzle.explosions(position.settled))
        return position.spent if fits else None

    def markings_of(self, turns: Sequence[Turn]) -> Markings:
        marks, rolls = dict(self.puzzle.markings.marks), []
        for before, move, _ in turns:
            if move.element is not Element.EXPLODIUM:
                for bit, cell in zip(bits_of(move.cells), cells_of(move.cells), strict=True):
                    marks[cell] = _cheapest(_marks_for(before.round, move.element), self._labels[bit])
            if move.act is search.Act.END_ROUND:
                rolls.append(_cheapest(list(rolls_in(before.dice)), self._rolls[before.round]))
        return replace(self.puzzle.markings, marks=marks, rolls=tuple(rolls))

    def _dice_matter(self, position: Position) -> bool:
        return True

    def _spots(self, position: Position, shape: Shape, room: int, element: Element | None) -> list[int]:
        if element is Element.EXPLODIUM:
            return super()._spots(position, shape, room, element)
        costs, spots = self._spot_costs(shape, position.round, element)
        return spots[: bisect_right(costs, self._allowance)]

    def _priced_spots(self, shape: Shape, round: int, element: Element | None) -> tuple[list[int], list[int]]:
        costs, costly = self._cell_costs(round, element)
        room = sum(1 << bit for bit, cost in costs.items() if cost <= self._most)
        spots = self.puzzle.spots(shape, room)
        self.puzzle.budget.spend(len(spots) // 6)
        priced = sorted((sum(costs[bit] for bit in bits_of(spot & costly)), spot) for spot in spots)
        return [cost for cost, _ in priced], [spot for _, spot in priced]

    def _cell_costs_in(self, round: int, element: Element | None) -> tuple[dict[int, int], int]:
        return self._costs_as(_marks_for(round, element))

    def _late_costs_from(self, round: int) -> tuple[dict[int, int], int]:
        later = [_ROUND_MARKS[number] for number in range(round, self.puzzle.rounds + 1)]
        return self._costs_as([*later, *_LETTERS, Mark.DUG] if later else [])

    def _costs_as(self, marks: Sequence[Mark]) -> tuple[dict[int, int], int]:
        """What each cell costs as one of the marks, and the cells that cost something."""
        costs = {
            bit: min((each[mark] for mark in marks if mark in each), default=_RULED_OUT)
            for bit, each in self._labels.items()
        }
        return costs, sum(1 << bit for bit, cost in costs.items() if cost)

    def _cheapest_of(self, round: int, dice: int) -> int:
        return min(self._rolls[round][roll] for roll in rolls_in(dice))

    def _dice_costing(self, round: int, most: int) -> int:
        return sum(dice_of(roll) for roll, cost in self._rolls[round].items() if cost <= most)


def _cheapest(values: Sequence[Value], costs: Mapping[Value, int]) -> Value:
    return min(values, key=lambda value: costs.get(value, inf))
