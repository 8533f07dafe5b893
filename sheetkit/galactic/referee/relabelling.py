"""A wrong label spoils two pieces at once. This finds it, so that it is one finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetkit.galactic.board import cells_of
from sheetkit.galactic.elements import Element
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.referee.fault_messages import dig_named, waiting_at
from sheetkit.galactic.referee.labels import Labels
from sheetkit.galactic.referee.moves import STOP_COST, Leniency, Transitions
from sheetkit.galactic.referee.puzzle import Puzzle
from sheetkit.galactic.referee.ruling import Fault, Rule
from sheetkit.galactic.referee.search import Turn, search
from sheetkit.galactic.referee.shape_names import names_of
from sheetkit.galactic.referee.shapes import groups_of
from sheetkit.language import listed


def wrong_label(puzzle: Puzzle, faulty: Sequence[Turn]) -> Fault | None:
    """One change of label, among the cells of the faulty moves, that leaves a game with no fault at all."""
    marks = puzzle.markings.marks
    for cells, mark in dict.fromkeys(_changes(puzzle, faulty)):
        changed = replace(puzzle.markings, marks={**marks, **dict.fromkeys(cells_of(cells), mark)})
        trial = Puzzle(puzzle.sheet, changed, puzzle.budget)
        puzzle.budget.spend(len(marks) // 4)
        if turns := search(Transitions(trial, Leniency.MAY_STOP), Labels(trial).rank, STOP_COST).turns:
            owners = [turn for turn in turns if turn.move.cells & cells]
            # If some of these marks turn out right, the piece has a wrong shape, not a wrong label.
            if any(
                marks[cell].round == turn.before.round
                for turn in owners
                for cell in cells_of(turn.move.cells & cells)
                if mark is Mark.DUG
            ):
                continue
            written = listed(sorted({_mark_named(marks[cell]) for cell in cells_of(cells)}))
            digs = listed(list(dict.fromkeys(map(_dig_of, owners))))
            message = (
                f"{names_of(cells)} {'has' if cells.bit_count() == 1 else 'have'} the wrong mark, {written}: "
                f"the game works out if that is {digs}{', marked X' if mark is Mark.EXPLOSION else ''}."
            )
            return Fault(Rule.WRONG_LABEL, message, cells_of(cells), owners[0].before.round)
    return None


def _changes(puzzle: Puzzle, faulty: Sequence[Turn]) -> Iterator[tuple[int, Mark]]:
    # The largest first: it is the one with a cell too many.
    suspects = sorted(
        (turn.move.cells for turn in faulty if turn.move.cells), key=int.bit_count, reverse=True
    )
    for turn in faulty:
        for kind in waiting_at(puzzle, turn) if turn.move.rule is Rule.BONUS_LEFT_OUT else ():
            if kind.element is Element.EXPLODIUM:
                room = (sum(suspects) | puzzle.numbered[turn.before.round]) & ~puzzle.exploded
                yield from ((spot, Mark.EXPLOSION) for spot in kind.shape.spots(room))
    for cells in suspects:
        for group in groups_of(cells):
            if group.bit_count() == 1:
                yield group, Mark.DUG
    for cells in suspects:
        rest = cells
        while rest:
            yield rest & -rest, Mark.DUG
            rest &= rest - 1
    for cells in suspects:
        yield from ((group, Mark.DUG) for group in (*groups_of(cells), cells))


def _mark_named(mark: Mark) -> str:
    return "a dot" if mark is Mark.DUG else str(mark)


def _dig_of(turn: Turn) -> str:
    round, element = turn.before.round, turn.move.element
    return f"the {dig_named(element)} of round {round}" if element else f"part of round {round}"
