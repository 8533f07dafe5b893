"""Explains a sheet that is already proved illegal, with the smallest fault that it could have."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sheetkit.budget import OutOfBudget
from sheetkit.galactic.referee import faults as words
from sheetkit.galactic.referee import search
from sheetkit.galactic.referee.faults import CountedFaults, dice_named, names_of, offer_named, slip
from sheetkit.galactic.referee.heuristic import Heuristic, Labels, raggedness
from sheetkit.galactic.referee.proof import find_game, impossible_rounds
from sheetkit.galactic.referee.puzzle import ANY_NUMBER, Fault, Puzzle, Rule
from sheetkit.galactic.referee.search import Act, Position, Successor, Transition, Transitions, Turn
from sheetkit.galactic.referee.shapes import Shape, Shapes, groups_of
from sheetkit.galactic.rules.mines import DIGGING_ELEMENTS, Element
from sheetkit.galactic.rules.pieces import beside, bits_of, cells_of, mask_of
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Mark
from sheetkit.messages import listed

# Any one slip costs less than any two. Among equals, the one that changes least is cheapest.
MISPLACED_COST = 100
MISSHAPEN_COST = 115
UNEARNED_COST = 140
STRAY_CELL_COST = 20
# More dots than this are not one slip.
MOST_STRAYS = 4


class Slips(Transitions):
    """The legal moves and, at a cost, illegal ones. The cheapest game is then the smallest fault."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle, search.Leniency.MAY_LEAVE_OUT)
        self.impossible = tuple(impossible_rounds(puzzle))
        self.misfits = tuple(impossible_rounds(puzzle, with_uranium=False))

    def least_cost(self, position: Position) -> int:
        puzzle, free = self.puzzle, ~position.filled
        slips = sum((cells & free).bit_count() > area for cells, area in puzzle.bonus_areas(position.settled))
        slips += not puzzle.may_explode(puzzle.exploded & free, puzzle.explosions(position.settled))
        begun = position.round - (position.pending is None)
        unspent = puzzle.markings.uranium_used - position.spent
        unpaid = sum(round > begun for round in self.misfits) - unspent
        return MISSHAPEN_COST * (slips + max(unpaid, sum(round > begun for round in self.impossible)))

    def rank(self, position: Position) -> int:
        """Among equals, go on with the game that has the least left to explain."""
        left = self.puzzle.marked & ~position.filled
        return raggedness(left & ~self.puzzle.exploded) if self.puzzle.dots else left.bit_count()

    def _price(self, cost: int, position: Position) -> int:
        """Of two rounds that could be to blame, the later is the one where the game went wrong."""
        return cost + self.puzzle.rounds - position.round

    def _openings(self, position: Position) -> Iterator[Successor]:
        yield from super()._openings(position)
        numbered = self.puzzle.numbered[position.round]
        for cells in self._without_bonuses(position, numbered) if numbered else ():
            move = Transition(Act.PATTERN, cost=self._price(MISSHAPEN_COST, position), rule=Rule.WRONG_SHAPE)
            yield from self._fill(position, cells, (), move)

    def _without_bonuses(self, position: Position, cells: int) -> list[int]:
        """What the pattern may be, if some of the cells with the round's number are its bonus digs."""
        puzzle = self.puzzle
        patterns = [cells]
        for kind in puzzle.each_of(puzzle.stock(position.filled | cells).bonus_pieces - position.settled):
            if kind.element is not Element.EXPLODIUM:
                spots = puzzle.spots(kind.shape, cells)
                puzzle.budget.spend(len(patterns) * len(spots) // 8)
                less = [rest ^ spot for rest in patterns for spot in spots if rest & spot == spot != rest]
                patterns = list(dict.fromkeys(patterns + less))
        return patterns

    def _placings(
        self, position: Position, shape: Shape, room: int, pending: Shapes, move: Transition
    ) -> Iterator[Successor]:
        yield from super()._placings(position, shape, room, pending, move)
        filled = position.filled
        rule = Rule.NOT_CONNECTED if filled else Rule.OPEN_SIDE
        slip = move._replace(cost=self._price(MISPLACED_COST, position), rule=rule)
        for spot in self.puzzle.spots(shape, room):
            if not spot & (filled | beside(filled) if filled else self.puzzle.board.open):
                yield from self._fill(position, spot, pending, slip)

    def _bonuses(self, position: Position) -> Iterator[Successor]:
        yield from super()._bonuses(position)
        puzzle, free = self.puzzle, ~position.filled
        waiting = puzzle.stock(position.filled).bonus_pieces - position.settled
        kinds = [kind for kind in puzzle.bonus_kinds if kind.count_in(waiting)]
        for element in DIGGING_ELEMENTS:
            for group in groups_of(puzzle.cells[BONUS_MARKS[element]] & free):
                move = Transition(Act.BONUS, element=element)
                for kind in kinds:
                    if kind.element is not element or group in puzzle.spots(kind.shape, group):
                        continue
                    settled = position._replace(settled=position.settled + (1 << kind.shift))
                    slip = move._replace(cost=self._price(MISSHAPEN_COST, position), rule=Rule.BONUS_SHAPE)
                    yield from self._fill(settled, group, (), slip)
                if group & beside(position.filled) or position.round == puzzle.rounds:
                    cost = self._price(UNEARNED_COST, position)
                    slip = move._replace(cost=cost, rule=Rule.BONUS_NOT_EARNED)
                    yield from self._fill(position, group, (), slip)
        if 0 < (strays := puzzle.marked & free).bit_count() <= MOST_STRAYS and not strays & ~puzzle.dots:
            cost = MISPLACED_COST + STRAY_CELL_COST * strays.bit_count()
            move = Transition(Act.BONUS, cost=cost, rule=Rule.TOO_MANY_CELLS)
            yield from self._fill(position, strays, (), move)


def wrong_label(puzzle: Puzzle, faulty: Sequence[Turn]) -> Fault | None:
    """One change of label in the faulty moves that leaves no fault. One wrong label spoils two pieces."""
    marks = puzzle.markings.marks
    for cells, mark in dict.fromkeys(_changes(puzzle, faulty)):
        changed = replace(puzzle.markings, marks={**marks, **dict.fromkeys(cells_of(cells), mark)})
        trial = Puzzle(puzzle.sheet, changed, puzzle.budget)
        puzzle.budget.spend(len(marks) // 4)
        moves = Transitions(trial, search.Leniency.MAY_STOP)
        if turns := search.cheapest_game(moves, Labels(trial).rank, search.STOP_COST).turns:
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
    suspects = sorted(filter(None, (turn.move.cells for turn in faulty)), key=int.bit_count, reverse=True)
    for turn in faulty:
        for kind in turn.waiting(puzzle) if turn.move.rule is Rule.BONUS_LEFT_OUT else ():
            if kind.element is Element.EXPLODIUM:
                room = (sum(suspects) | puzzle.numbered[turn.before.round]) & ~puzzle.exploded
                yield from ((spot, Mark.EXPLOSION) for spot in kind.shape.spots(room))
    for cells in suspects:
        yield from ((group, Mark.DUG) for group in groups_of(cells) if group.bit_count() == 1)
    for cells in suspects:
        yield from ((1 << bit, Mark.DUG) for bit in bits_of(cells))
    for cells in suspects:
        yield from ((group, Mark.DUG) for group in (*groups_of(cells), cells))


def _mark_named(mark: Mark) -> str:
    return "a dot" if mark is Mark.DUG else str(mark)


def _dig_of(turn: Turn) -> str:
    round, element = turn.before.round, turn.move.element
    return f"the {words.dig_named(element)} of round {round}" if element else f"part of round {round}"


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
        outcome = search.cheapest_game(moves, moves.rank)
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
        if Heuristic(puzzle, search.Leniency.MAY_LEAVE_OUT).numbers_penalty(1, 0, 0) is None:
            return [_numbers_out_of_order(puzzle)]
        if turns := find_game(unnumbered):
            return [_number_fault(puzzle, turns)]
    slips = Slips(unnumbered)
    turns = search.cheapest_game(slips, slips.rank, MISPLACED_COST).turns
    # Dots can be split into pieces in many ways, so several slips would be a guess.
    if turns and sum(turn.move.cost for turn in turns) < 2 * MISPLACED_COST:
        return _slips(unnumbered, turns, may_relabel=True)
    return []


def _slips(puzzle: Puzzle, turns: Sequence[Turn], may_relabel: bool) -> list[Fault]:
    faulty = [turn for turn in turns if turn.move.rule]
    slips = [turn for turn in faulty if turn.move.cells]
    with puzzle.budget.suspended():
        faults = [slip(puzzle, turns, turn) for turn in slips]
    if may_relabel and len(faulty) > 1 and 0 < len(slips) <= MOST_SLIPS_OF_A_LABEL:
        with suppress(OutOfBudget), puzzle.budget.portion(LABELLED_STEPS):
            if fault := wrong_label(puzzle, faulty):
                return [fault]
    return faults


def _misfits(puzzle: Puzzle) -> Iterator[Fault]:
    for round in impossible_rounds(puzzle):
        cells, roll = puzzle.numbered[round], puzzle.rolls[round]
        if not beside(cells) & puzzle.dots:
            yield words.wrong_shape(puzzle, round, cells)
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
    earned = words.pieces_named(shape.piece for shape in shapes)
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
    dug = cells_of(turn.move.cells & ~puzzle.exploded)
    getterites = (cell for cell in dug if puzzle.sheet.mine.element_at(cell) is Element.GETTERITE)
    cells = mask_of(getterites) or turn.move.cells
    dice = f"its dice were {dice_named(roll)}" if roll else f"no roll with a {number} fits all that it dug"
    message = (
        f"Getterite box {index + 1} holds a {number}, but round {round} collected that Getterite "
        f"({names_of(cells)}), and {dice}."
    )
    return Fault(Rule.GETTERITE_NUMBER, message, cells_of(cells), round)


def _numbers_out_of_order(puzzle: Puzzle) -> Fault:
    numbers = " ".join(map(str, puzzle.markings.getterite))
    rule = "from left to right, each must be a die of the round that collected it"
    return Fault(Rule.GETTERITE_NUMBER, f"The Getterite numbers ({numbers}) do not match the dice: {rule}.")


def _with_numbers(puzzle: Puzzle, numbers: tuple[int, ...]) -> Puzzle:
    return Puzzle(puzzle.sheet, replace(puzzle.markings, getterite=numbers), puzzle.budget)
