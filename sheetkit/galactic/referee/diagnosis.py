"""Explains a sheet that is already proved illegal, with the smallest fault that it can find."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sheetkit.budget import OutOfBudget
from sheetkit.galactic.board import beside, cells_of, mask_of
from sheetkit.galactic.elements import Element
from sheetkit.galactic.referee import fault_messages
from sheetkit.galactic.referee.counting import CountedFaults
from sheetkit.galactic.referee.dice import ANY_NUMBER
from sheetkit.galactic.referee.heuristic import Heuristic
from sheetkit.galactic.referee.moves import Leniency
from sheetkit.galactic.referee.proof import find_game, impossible_rounds
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.relabelling import wrong_label
from sheetkit.galactic.referee.ruling import Fault, Rule
from sheetkit.galactic.referee.search import Turn, search
from sheetkit.galactic.referee.shape_names import dice_named, names_of, offer_named, pieces_named
from sheetkit.galactic.referee.shapes import groups_of
from sheetkit.galactic.referee.slips import MISPLACED_COST, Slips

# With labels, one slip takes a few hundred steps. This only ends the work on a sheet that is all faults.
LABELLED_STEPS = 10_000
# A wrong label spoils the piece that lacks it, the piece that has it, and perhaps one that hangs on them.
MOST_SLIPS_OF_A_LABEL = 3

_OF_PATTERNS = (Rule.WRONG_SHAPE, Rule.FALLBACK_NOT_ALLOWED, Rule.URANIUM_NOT_HELD)

UNEXPLAINED = Fault(
    Rule.NO_LEGAL_GAME,
    "No order of legal digs gives these marks, and no single slip was found to explain them.",
)


def explain(puzzle: Puzzle, count: CountedFaults) -> list[Fault]:
    faults = count.faults
    if count.rests_on_bad_purchase or (faults and puzzle.dots):
        return faults
    with suppress(OutOfBudget):
        faults = _among_dots(puzzle) if puzzle.dots else _among_labels(puzzle, count) or faults
    return faults or [UNEXPLAINED]


def _among_labels(puzzle: Puzzle, count: CountedFaults) -> list[Fault]:
    unnumbered = _with_numbers(puzzle, ())
    moves = Slips(unnumbered)
    with puzzle.budget.portion(LABELLED_STEPS):
        outcome = search(moves, moves.rank)
    if (turns := outcome.turns) is None:
        return []
    slips = _slips(unnumbered, turns, may_relabel=not count.blocked)
    if not outcome.is_final and len(slips) > 1:
        # A cheaper game may do without some of these, so name only the surest.
        sure = [fault for fault in slips if fault.round in moves.misfits and fault.rule in _OF_PATTERNS]
        if not sure and count.faults:
            return count.faults
        slips = sure or slips[:1]
    if count.blocked:
        # Without its blocked cell, a piece has the wrong shape and its neighbours hang in the air.
        blocked = [cell for fault in count.blocked for cell in fault.cells]
        near = {other for cell in blocked for other in cell.beside()}
        rounds = {puzzle.markings.marks[cell].round for cell in blocked} - {None}
        slips = [fault for fault in slips if fault.round not in rounds and near.isdisjoint(fault.cells)]
    if any(fault.rule is Rule.URANIUM_OVERSPENT for fault in count.choices):
        slips = [fault for fault in slips if fault.rule is not Rule.URANIUM_NOT_HELD]
    numbers = [_wrong_number(puzzle, turns, index) or fault for index, fault in count.numbers.items()]
    return [*count.blocked, *slips, *numbers, *count.choices] or count.digs or [_number_fault(puzzle, turns)]


def _among_dots(puzzle: Puzzle) -> list[Fault]:
    if faults := [*_misfits(puzzle), *_misshapen_explosions(puzzle)]:
        return faults
    unnumbered = _with_numbers(puzzle, ())
    if puzzle.markings.getterite:
        if Heuristic(puzzle, Leniency.MAY_LEAVE_OUT).numbers_penalty(1, 0, 0) is None:
            return [_numbers_out_of_order(puzzle)]
        if turns := find_game(unnumbered):
            return [_number_fault(puzzle, turns)]
    slips = Slips(unnumbered)
    turns = search(slips, slips.rank, MISPLACED_COST).turns
    # Dots can be split into pieces in many ways, so several slips would be a guess.
    if turns and sum(turn.move.cost for turn in turns) < 2 * MISPLACED_COST:
        return _slips(unnumbered, turns, may_relabel=True)
    return []


def _slips(puzzle: Puzzle, turns: Sequence[Turn], may_relabel: bool) -> list[Fault]:
    faulty = [turn for turn in turns if turn.move.rule]
    slips = [turn for turn in faulty if turn.move.cells]
    with puzzle.budget.suspended():
        faults = [fault_messages.slip(puzzle, turns, turn) for turn in slips]
    if may_relabel and len(faulty) > 1 and 0 < len(slips) <= MOST_SLIPS_OF_A_LABEL:
        with suppress(OutOfBudget), puzzle.budget.portion(LABELLED_STEPS):
            if fault := wrong_label(puzzle, faulty):
                return [fault]
    return faults


def _misfits(puzzle: Puzzle) -> Iterator[Fault]:
    for round in impossible_rounds(puzzle):
        cells, roll = puzzle.numbered[round], puzzle.rolls[round]
        if not beside(cells) & puzzle.dots:
            yield fault_messages.wrong_shape(puzzle, round, cells)
            continue
        offer = offer_named(puzzle.sheet.roll_sheet, roll) if roll else "the Roll Sheet has none like it"
        message = f"Round {round} ({names_of(cells)}) makes no pattern, even with dots added: {offer}."
        yield Fault(Rule.WRONG_SHAPE, message, cells_of(cells), round)


def _misshapen_explosions(puzzle: Puzzle) -> Iterator[Fault]:
    shapes = puzzle.explosions(0)
    if puzzle.may_explode(puzzle.exploded, shapes):
        return
    groups = sorted(groups_of(puzzle.exploded), key=int.bit_count)
    culprits = (group for group in groups if puzzle.may_explode(puzzle.exploded ^ group, shapes))
    cells = next(culprits, puzzle.exploded)
    earned = pieces_named(shape.piece for shape in shapes)
    message = f"The Xs at {names_of(cells)} do not match the explosions earned: {earned}."
    yield Fault(Rule.EXPLOSION_SHAPE, message, cells_of(cells))


def _number_fault(puzzle: Puzzle, turns: Sequence[Turn]) -> Fault:
    """For a sheet that is legal but for its Getterite numbers. `turns` is a game that ignores them."""
    numbers = puzzle.markings.getterite
    suspects = sorted(range(len(numbers)), key=lambda index: _wrong_number(puzzle, turns, index) is None)
    with suppress(OutOfBudget):
        for index in suspects:
            game = find_game(_with_numbers(puzzle, (*numbers[:index], ANY_NUMBER, *numbers[index + 1 :])))
            if game and (fault := _wrong_number(puzzle, game, index)):
                return fault
    return _numbers_out_of_order(puzzle)


def _wrong_number(puzzle: Puzzle, turns: Sequence[Turn], index: int) -> Fault | None:
    """What is wrong with the number in one box, if the game went like this."""
    numbers = puzzle.markings.getterite
    turn = next((turn for turn in turns if turn.after.getterite > index), None)
    if turn is None or len(numbers) != puzzle.final.getterite:
        return None
    round, number = turn.before.round, numbers[index]
    roll = puzzle.rolls[round]
    if roll and number in roll:
        return None
    mine = puzzle.sheet.mine
    dug = [
        cell
        for cell in cells_of(turn.move.cells & ~puzzle.exploded)
        if mine.element_at(cell) is Element.GETTERITE
    ]
    cells = mask_of(dug) or turn.move.cells
    dice = f"its dice were {dice_named(roll)}" if roll else f"no roll with a {number} fits all that it dug"
    message = (
        f"Getterite box {index + 1} holds a {number}, but round {round} collected that Getterite "
        f"({names_of(cells)}), and {dice}."
    )
    return Fault(Rule.GETTERITE_NUMBER, message, cells_of(cells), round)


def _numbers_out_of_order(puzzle: Puzzle) -> Fault:
    numbers = " ".join(map(str, puzzle.markings.getterite))
    return Fault(
        Rule.GETTERITE_NUMBER,
        f"The Getterite numbers ({numbers}) do not match the dice: from left to right, each must be "
        "a die of the round that collected it.",
    )


def _with_numbers(puzzle: Puzzle, numbers: tuple[int, ...]) -> Puzzle:
    return Puzzle(puzzle.sheet, replace(puzzle.markings, getterite=numbers), puzzle.budget)
