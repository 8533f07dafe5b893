"""Tests one round's numbered cells against patterns, without regard to the rest of the game."""

from math import inf

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.markings import Markings
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.shapes import Shapes, area_of, picks
from sheetkit.galactic.sheet import Sheet

# Far more than a real round needs. Only a custom pattern of many pieces among dots can get there.
STEPS_PER_ROUND = 5_000


def misfit_rounds(sheet: Sheet, markings: Markings) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The rounds whose numbered cells fit neither die, and all the rounds that could be tested.

    Uranium is not considered. With no dice at all, each round is tested against the whole Roll Sheet.
    """
    puzzle = Puzzle(sheet, markings, Budget(inf))
    misfits, tested = [], []
    for round, cells in puzzle.numbered.items():
        # One square may be the fallback, which fits any dice.
        if cells.bit_count() < 2 or (puzzle.rolls[round] is None and any(markings.rolls)):
            continue
        puzzle.budget = Budget(STEPS_PER_ROUND)
        try:
            if not any(may_be_round(puzzle, round, shapes) for shapes in puzzle.offered(round)):
                misfits.append(round)
        except OutOfBudget:
            continue
        tested.append(round)
    return tuple(misfits), tuple(tested)


def may_be_round(puzzle: Puzzle, round: int, shapes: Shapes) -> bool:
    """False only if the pieces cannot be the round's pattern, whichever cells were bonus digs."""
    return covers(puzzle, shapes, puzzle.numbered[round], puzzle.room(round), puzzle.unlettered_area(0, 0))


def covers(puzzle: Puzzle, shapes: Shapes, cells: int, room: int, spare: int = 0) -> bool:
    """Whether the pieces can lie in `room` and cover `cells`, or all but `spare` of them."""
    puzzle.budget.spend(2)
    if not cells.bit_count() - spare <= area_of(shapes) <= room.bit_count():
        return False
    if not shapes:
        return True
    if not cells:
        return all(shape.coverage(room) for shape in shapes)
    first = cells & -cells
    return any(
        covers(puzzle, others, cells & ~spot, room & ~spot, spare)
        for shape, others in picks(shapes)
        for spot in shape.spots(room)
        if spot & first
    ) or (spare > 0 and covers(puzzle, shapes, cells ^ first, room ^ first, spare - 1))
