"""Turns the faulty moves of a game into findings for its player."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sheetkit.galactic.board import beside, cells_of
from sheetkit.galactic.elements import Element
from sheetkit.galactic.referee.misfits import covers
from sheetkit.galactic.referee.moves import Act
from sheetkit.galactic.referee.puzzle import BonusPiece, Puzzle
from sheetkit.galactic.referee.ruling import Fault, Rule
from sheetkit.galactic.referee.search import Turn
from sheetkit.galactic.referee.shape_names import figure_named, names_of, offer_named, pieces_named
from sheetkit.galactic.referee.shapes import groups_of

PIECE_BY_PIECE = (
    "Each piece of a pattern must touch an earlier one or fly on a Uranium of its own: "
    "a ruling that is stricter than the rulebook."
)


def left_out(puzzle: Puzzle, turns: Sequence[Turn]) -> Iterator[Fault]:
    # Among dots, another order of digs may leave out something else.
    hedge = " The dots fit no game with nothing left out." if puzzle.dots else ""
    for turn in turns:
        round = turn.before.round
        if turn.move.rule is Rule.ROUND_LEFT_OUT:
            message = f"Round {round} has no dig, though a pattern fitted. That is the player's own loss."
            yield Fault(Rule.ROUND_LEFT_OUT, message + hedge, round=round)
        elif turn.move.rule is Rule.BONUS_LEFT_OUT:
            owed = [
                kind
                for kind in waiting_at(puzzle, turn)
                if puzzle.board.spots(kind.shape.piece, turn.before.filled)
            ]
            for element, kinds in groupby(
                sorted(owed, key=lambda kind: kind.element), lambda kind: kind.element
            ):
                pieces = pieces_named(kind.shape.piece for kind in kinds)
                message = (
                    f"Round {round} earned {pieces} as its {dig_named(element)}, "
                    "which fitted but was left out. That is the player's own loss."
                )
                yield Fault(Rule.BONUS_LEFT_OUT, message + hedge, round=round)


def slip(puzzle: Puzzle, turns: Sequence[Turn], turn: Turn) -> Fault:
    match turn.move.rule:
        case Rule.WRONG_SHAPE:
            return _misshapen_pattern(puzzle, turns, turn)
        case Rule.BONUS_SHAPE:
            return _misshapen_bonus(puzzle, turn)
        case Rule.BONUS_NOT_EARNED:
            return _unearned(turn)
        case Rule.TOO_MANY_CELLS:
            cells = turn.move.cells
            message = (
                f"The dots are more than the pieces can cover: the game works out without {names_of(cells)}."
            )
            return Fault(Rule.TOO_MANY_CELLS, message, cells_of(cells))
        case _:
            return _misplaced(puzzle, turns, turn, turn.move.cells)


def wrong_shape(puzzle: Puzzle, round: int, cells: int, remark: str = "") -> Fault:
    roll = puzzle.rolls[round]
    offer = offer_named(puzzle.sheet.roll_sheet, roll) if roll else "no face of the Roll Sheet offers that"
    message = f"Round {round} ({names_of(cells)}) is {figure_named(cells)}, but {offer}.{remark}"
    return Fault(Rule.WRONG_SHAPE, message, cells_of(cells), round)


def waiting_at(puzzle: Puzzle, turn: Turn) -> list[BonusPiece]:
    return list(puzzle.each_of(puzzle.stock(turn.before.filled).bonus_pieces - turn.before.settled))


def dig_named(element: Element) -> str:
    return "explosion" if element is Element.EXPLODIUM else f"{element.label} bonus dig"


def _misshapen_pattern(puzzle: Puzzle, turns: Sequence[Turn], turn: Turn) -> Fault:
    round, cells = turn.before.round, turn.move.cells
    alike = [option for option in puzzle.options if covers(puzzle, option.shapes, cells, cells)]
    if any(option.dice & puzzle.dice[round] for option in alike):
        # The shape is right, and several of its pieces are out of place.
        reach = puzzle.board.reach(turn.before.filled)
        return _misplaced(puzzle, turns, turn, sum(g for g in groups_of(cells) if not g & reach) or cells)
    if cells.bit_count() == 1:
        roll = puzzle.rolls[round]
        offer = offer_named(puzzle.sheet.roll_sheet, roll) if roll else "whatever the dice, a pattern fitted"
        message = (
            f"Round {round} ({names_of(cells)}) is a single square, which is allowed only when nothing else "
            f"fits, but {offer}{', and there was room' if roll else ''}."
        )
        return Fault(Rule.FALLBACK_NOT_ALLOWED, message, cells_of(cells), round)
    if alike and _spent_too_soon(puzzle, turns, turn):
        remark = " Another pattern takes a Uranium that is in hand before the round, and none was."
        return Fault(
            Rule.URANIUM_NOT_HELD, wrong_shape(puzzle, round, cells, remark).message, cells_of(cells), round
        )
    could_pay = alike and turn.before.uranium > turn.before.spent
    remark = " Another pattern takes a Uranium, and none is crossed off for it." if could_pay else ""
    return wrong_shape(puzzle, round, cells, remark)


def _misplaced(puzzle: Puzzle, turns: Sequence[Turn], turn: Turn, cells: int) -> Fault:
    round, element = turn.before.round, turn.move.element
    pattern = [other for other in turns if other.before.round == round and other.move.act is Act.PATTERN]
    is_part = not element and cells != sum(other.move.cells for other in pattern)
    if element:
        subject = f"The {dig_named(element)} of round {round} ({names_of(cells)})"
    else:
        subject = f"{'Part of round' if is_part else 'Round'} {round} ({names_of(cells)})"
    on_open_side = all(group & puzzle.board.open for group in groups_of(cells))
    if not turn.before.filled and not on_open_side:
        rule, message = Rule.OPEN_SIDE, f"{subject} touches no open side, where the first dig must start."
    elif not on_open_side:
        rule, message = Rule.NOT_CONNECTED, f"{subject} shares no edge with an earlier dig."
    elif _spent_too_soon(puzzle, turns, turn):
        rule = Rule.URANIUM_NOT_HELD
        message = f"{subject} needs a flight, but no Uranium was in hand yet."
    else:
        rule = Rule.NOT_CONNECTED
        message = (
            f"{subject} shares no edge with an earlier dig, and no Uranium is crossed off to fly it there."
        )

    # The rulebook speaks of whole patterns, and could be read to allow these.
    earlier = pattern[0].before.filled if pattern else 0
    if is_part and (
        not earlier or any(other.move.fly or other.move.cells & beside(earlier) for other in pattern)
    ):
        message += f" {PIECE_BY_PIECE}"
    return Fault(rule, message, cells_of(cells), round)


def _spent_too_soon(puzzle: Puzzle, turns: Sequence[Turn], turn: Turn) -> bool:
    """A Uranium is crossed off for the move, but was collected only after it."""
    return turns[-1].after.spent < puzzle.markings.uranium_used and turn.before.uranium <= turn.before.spent


def _misshapen_bonus(puzzle: Puzzle, turn: Turn) -> Fault:
    round, cells = turn.before.round, turn.move.cells
    kind = next(puzzle.each_of(turn.after.settled - turn.before.settled))
    return Fault(
        Rule.EXPLOSION_SHAPE if kind.element is Element.EXPLODIUM else Rule.BONUS_SHAPE,
        f"The {dig_named(kind.element)} of round {round} ({names_of(cells)}) is {figure_named(cells)}, "
        f"but the one earned is {pieces_named([kind.shape.piece])}.",
        cells_of(cells),
        round,
    )


def _unearned(turn: Turn) -> Fault:
    cells, element = turn.move.cells, turn.move.element
    assert element is not None
    return Fault(
        Rule.EXPLOSION_NOT_EARNED if element is Element.EXPLODIUM else Rule.BONUS_NOT_EARNED,
        f"The {dig_named(element)} at {names_of(cells)} was not earned: "
        f"no {element.label} collected in time pays for it.",
        cells_of(cells),
    )
