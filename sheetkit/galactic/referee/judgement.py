"""From a finished sheet to a ruling: count, then search, then replay or explain."""

from sheetkit.galactic.markings import Markings
from sheetkit.galactic.referee.budget import Budget, OutOfBudget
from sheetkit.galactic.referee.counting import Count
from sheetkit.galactic.referee.diagnosis import explain
from sheetkit.galactic.referee.fault_messages import left_out
from sheetkit.galactic.referee.proof import find_game
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.replay import replay
from sheetkit.galactic.referee.ruling import Ruling
from sheetkit.galactic.sheet import Sheet
from sheetkit.scores import Verdict

# About two seconds.
DEFAULT_STEPS = 200_000


def rule_on(sheet: Sheet, markings: Markings, effort: float = 1, explained: bool = True) -> Ruling:
    """Judges by `entries.rolls` and `sheet.roll_sheet`. `effort` scales the budget, up or down.

    Unless `explained`, an illegal ruling has only the faults that counting shows, and comes sooner.
    """
    budget = Budget(DEFAULT_STEPS * effort)
    puzzle = Puzzle(sheet, markings, budget)
    count = Count(puzzle)
    if not markings.marks and not count.faults:
        return Ruling(Verdict.LEGAL)
    try:
        turns = None if count.faults else find_game(puzzle)
    except OutOfBudget:
        return Ruling(Verdict.UNPROVEN)
    if turns is None:
        faults = explain(puzzle, count) if explained else count.faults
        return Ruling(Verdict.ILLEGAL, tuple(faults))
    game = replay(sheet, markings, turns)
    return Ruling(
        Verdict.LEGAL,
        faults=tuple(left_out(puzzle, turns)),
        replay=game.steps,
        rolls=game.rolls,
        rounds_played=game.round,
        assumed_rounds=tuple(round for round in range(1, game.round + 1) if puzzle.rolls[round] is None),
    )
