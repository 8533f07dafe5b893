"""Looks for a game that gives the marks, turning to a lesser game only once a better is ruled out."""

from collections.abc import Iterator

from sheetkit.budget import OutOfBudget
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.referee.crowding import may_not_fit
from sheetkit.galactic.referee.heuristic import Heuristic
from sheetkit.galactic.referee.labels import Labels
from sheetkit.galactic.referee.misfits import may_be_round
from sheetkit.galactic.referee.moves import FALLBACK, LEFT_OUT_COST, STOP_COST, Leniency, Transitions
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.search import Turn, search

# The least that a game can cost when no stricter one exists.
LEAST_COST = {Leniency.COMPLETE: 0, Leniency.MAY_STOP: STOP_COST, Leniency.MAY_LEAVE_OUT: LEFT_OUT_COST}


def find_game(puzzle: Puzzle) -> tuple[Turn, ...] | None:
    """None is a proof that there is no game. Raises OutOfBudget if there is neither game nor proof."""
    # Among dots, the search would meet such a round only after trying all the ways to get there.
    if puzzle.dots and any(impossible_rounds(puzzle)):
        return None
    for leniency, least_cost in LEAST_COST.items():
        if leniency is Leniency.MAY_STOP and puzzle.numbered[ROUNDS]:
            continue
        rank = Heuristic(puzzle, leniency).rank if puzzle.dots else Labels(puzzle).rank
        outcome = search(Transitions(puzzle, leniency), rank, least_cost)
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
        if not (may_be_stuck and may_be_round(puzzle, round, (FALLBACK,))):
            yield round
