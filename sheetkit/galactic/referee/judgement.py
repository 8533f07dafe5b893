"""From a finished sheet to a ruling: count, then search, then replay or explain."""

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.markings import Markings
from sheetkit.galactic.referee.counting import CountedFaults
from sheetkit.galactic.referee.diagnosis import explain
from sheetkit.galactic.referee.fault_messages import left_out
from sheetkit.galactic.referee.proof import find_game
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.replay import replay
from sheetkit.galactic.referee.ruling import Ruling
from sheetkit.galactic.sheet import Sheet
from sheetkit.scores import Verdict

# About two seconds. A step is about the work of trying one piece in one place.
DEFAULT_STEPS = 200_000


def rule_on(sheet: Sheet, markings: Markings, effort: float = 1, explained: bool = True) -> Ruling:
    """Judges by `markings.rolls` and `sheet.roll_sheet`. `effort` scales the budget, up or down.

    Unless `explained`, an illegal ruling has only the faults that counting shows, and comes sooner.
    """
    budget = Budget(DEFAULT_STEPS * effort)
    puzzle = Puzzle(sheet, markings, budget)
    count = CountedFaults(puzzle)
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
    return Ruling(Verdict.LEGAL, tuple(left_out(puzzle, turns)), game.steps, game.rolls, game.round)
