"""Faults in a player's words, and those that shapes and counting alone show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.referee.puzzle import ANY_NUMBER, Fault, Puzzle, Rule
from sheetkit.galactic.referee.search import Act, Turn
from sheetkit.galactic.referee.shapes import Shapes, area_of, groups_of, picks
from sheetkit.galactic.rules import mines
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import FACES, Piece, Roll, RollSheet, beside, cells_of, mask_of, shapes_of
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Markings, Sheet, haul_of
from sheetkit.messages import counted, listed

# By drawing: the name of one, and of several.
_NAMES = {
    Piece.parse(drawing).shape: (one, several)
    for drawing, one, several in (
        ("#", "a single square", "single squares"),
        ("##", "a domino", "dominoes"),
        ("###", "a line of 3", "lines of 3"),
        ("##/#.", "a corner of 3", "corners of 3"),
        ("####", "a line of 4", "lines of 4"),
        ("##/##", "a 2x2 block", "2x2 blocks"),
        ("###/.#.", "a T", "Ts"),
        ("###/#..", "an L", "Ls"),
        (".##/##.", "an S", "S shapes"),
        ("#####", "a line of 5", "lines of 5"),
        ("####/#...", "a long L", "long Ls"),
        ("###/.#./.#.", "a tall T", "tall Ts"),
        ("##./.#./.##", "a tall Z", "tall Zs"),
        ("###/##.", "a P", "Ps"),
        ("###/#.#", "a U", "Us"),
        ("###/#../#..", "a V", "Vs"),
        ("#../##./.##", "a W", "Ws"),
        ("####/.#..", "a Y", "Ys"),
        ("###./..##", "an N", "Ns"),
        (".##/##./.#.", "an F", "Fs"),
        (".#./###/.#.", "a cross", "crosses"),
        ("###/###", "a 2x3 block", "2x3 blocks"),
    )
}
_NUMBERS = {2: "two", 3: "three", 4: "four"}
_AIDS_TO_DIGGING = (*mines.METALS, *mines.FUELS)


def names_of(cells: int) -> str:
    return mines.cell_names(cells_of(cells))


def pieces_named(pieces: Iterable[Piece], joint: str = "and") -> str:
    names = []
    for shape, count in Counter(sorted(shapes_of(pieces), key=len, reverse=True)).items():
        odd = f"of {len(shape)} squares ({shape})"
        one, several = _NAMES.get(shape, (f"a shape {odd}", f"shapes {odd}"))
        names.append(one if count == 1 else f"{_NUMBERS.get(count, count)} {several}")
    return listed(names, joint)


def figure_named(cells: int) -> str:
    """What the cells look like, such as "an L" or "a domino and a single square"."""
    return pieces_named(Piece.covering(cells_of(group)) for group in groups_of(cells))


def dice_named(roll: Roll) -> str:
    return f"blue {roll.blue} and white {roll.white}"


def offer_named(roll_sheet: RollSheet, roll: Roll) -> str:
    names = dict.fromkeys(pieces_named(pattern, "with") for _, pattern in roll_sheet.offered(roll))
    return f"{dice_named(roll)} offer {listed(list(names), 'or')}"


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


PIECE_BY_PIECE = (
    "Each piece of a pattern must touch an earlier one or fly on a Uranium of its own: "
    "a ruling that is stricter than the rulebook."
)


def left_out(puzzle: Puzzle, turns: Sequence[Turn]) -> Iterator[Fault]:
    # Among dots, another order of digs may leave out something else.
    hedge = " The dots fit no game with nothing left out." if puzzle.dots else ""
    is_hazardous = puzzle.sheet.has_hazards
    loss = "It may have spared the player a hazard." if is_hazardous else "That is the player's own loss."
    for turn in turns:
        round = turn.before.round
        if turn.move.rule is Rule.ROUND_LEFT_OUT:
            message = f"Round {round} has no dig, though a pattern fitted. {loss}"
            yield Fault(Rule.ROUND_LEFT_OUT, message + hedge, round=round)
        elif turn.move.rule is Rule.BONUS_LEFT_OUT:
            waiting, filled = sorted(turn.waiting(puzzle), key=lambda kind: kind.element), turn.before.filled
            owed = (kind for kind in waiting if puzzle.board.spots(kind.shape.piece, filled))
            for element, kinds in groupby(owed, lambda kind: kind.element):
                pieces = pieces_named(kind.shape.piece for kind in kinds)
                earned = f"Round {round} earned {pieces} as its {dig_named(element)}"
                message = f"{earned}, which fitted but was left out. {loss}"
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
            strays = names_of(turn.move.cells)
            message = f"The dots are more than the pieces can cover: the game works out without {strays}."
            return Fault(Rule.TOO_MANY_CELLS, message, cells_of(turn.move.cells))
        case _:
            return _misplaced(puzzle, turns, turn, turn.move.cells)


def wrong_shape(puzzle: Puzzle, round: int, cells: int, remark: str = "") -> Fault:
    roll = puzzle.rolls[round]
    offer = offer_named(puzzle.sheet.roll_sheet, roll) if roll else "no face of the Roll Sheet offers that"
    message = f"Round {round} ({names_of(cells)}) is {figure_named(cells)}, but {offer}.{remark}"
    return Fault(Rule.WRONG_SHAPE, message, cells_of(cells), round)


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
        return replace(wrong_shape(puzzle, round, cells, remark), rule=Rule.URANIUM_NOT_HELD)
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
        rule, cause = Rule.OPEN_SIDE, "touches no open side, where the first dig must start."
    elif not on_open_side:
        rule, cause = Rule.NOT_CONNECTED, "shares no edge with an earlier dig."
    elif _spent_too_soon(puzzle, turns, turn):
        rule, cause = Rule.URANIUM_NOT_HELD, "needs a flight, but no Uranium was in hand yet."
    else:
        rule = Rule.NOT_CONNECTED
        cause = "shares no edge with an earlier dig, and no Uranium is crossed off to fly it there."

    # The rulebook speaks of whole patterns, and could be read to allow these.
    earlier = pattern[0].before.filled if pattern else 0
    has_started = any(other.move.fly or other.move.cells & beside(earlier) for other in pattern)
    if is_part and (not earlier or has_started):
        cause += f" {PIECE_BY_PIECE}"
    return Fault(rule, f"{subject} {cause}", cells_of(cells), round)


def _spent_too_soon(puzzle: Puzzle, turns: Sequence[Turn], turn: Turn) -> bool:
    """A Uranium is crossed off for the move, but was collected only after it."""
    return turns[-1].after.spent < puzzle.markings.uranium_used and turn.before.uranium <= turn.before.spent


def _misshapen_bonus(puzzle: Puzzle, turn: Turn) -> Fault:
    round, cells = turn.before.round, turn.move.cells
    kind = next(puzzle.each_of(turn.after.settled - turn.before.settled))
    rule = Rule.EXPLOSION_SHAPE if kind.element is Element.EXPLODIUM else Rule.BONUS_SHAPE
    subject = f"The {dig_named(kind.element)} of round {round} ({names_of(cells)})"
    message = f"{subject} is {figure_named(cells)}, but the one earned is {pieces_named([kind.shape.piece])}."
    return Fault(rule, message, cells_of(cells), round)


def _unearned(turn: Turn) -> Fault:
    cells, element = turn.move.cells, turn.move.element
    assert element is not None
    rule = Rule.EXPLOSION_NOT_EARNED if element is Element.EXPLODIUM else Rule.BONUS_NOT_EARNED
    cause = f"no {element.label} collected in time pays for it"
    message = f"The {dig_named(element)} at {names_of(cells)} was not earned: {cause}."
    return Fault(rule, message, cells_of(cells))


class CountedFaults:
    """The faults that counting alone shows. Each is a proof, with dots too, and none uses the budget.

    They are kept by kind, as a search can often pin those of `digs` and `numbers` to their round.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.markings = puzzle.markings
        self.haul = haul_of(puzzle.sheet, puzzle.markings)
        purchase = list(self._purchase())
        # All that the player did with such a purchase would be blamed a second time.
        self.rests_on_bad_purchase = bool(purchase) and self.markings.gold_purchase in _AIDS_TO_DIGGING
        self.blocked = list(self._blocked())
        self.choices = [*purchase, *self._pearl_choice()]
        self.numbers = dict(self._never_rolled())
        self.digs: list[Fault] = []
        if not self.rests_on_bad_purchase:
            self.choices += self._overspent()
            self.digs = [*self._late(), *self._sites(), *self._unearned()] or list(self._too_many_cells())

    @property
    def faults(self) -> list[Fault]:
        return [*self.blocked, *self.digs, *self.numbers.values(), *self.choices]

    def _blocked(self) -> Iterator[Fault]:
        mine, marks = self.puzzle.sheet.mine, self.markings.marks
        for cell in sorted(marks.keys() & mine.boulders):
            round = marks[cell].round
            dig = f"Round {round} digs" if round else "A dig covers"
            yield Fault(Rule.BOULDER_DUG, f"{dig} {cell}, but that is a boulder.", (cell,), round)
        if outside := tuple(sorted(marks.keys() - mine.cells.keys())):
            rounds = {marks[cell].round for cell in outside}
            message = f"A dig covers {mines.cell_names(outside)}, past the edge of the mine."
            yield Fault(Rule.OUTSIDE_MINE, message, outside, rounds.pop() if len(rounds) == 1 else None)

    def _purchase(self) -> Iterator[Fault]:
        purchase, gold = self.markings.gold_purchase, self.haul[Element.GOLD]
        if purchase is None:
            return
        bought = f"{purchase.label} is bought"
        if purchase not in self.puzzle.sheet.gold_shop:
            yield Fault(Rule.GOLD_PURCHASE, f"{bought}, but the Gold shop does not sell it.")
        elif gold < mines.GOLD_FOR_PURCHASE:
            cause = f"a purchase takes {mines.GOLD_FOR_PURCHASE} Gold and the digs collect {gold or 'none'}"
            yield Fault(Rule.GOLD_PURCHASE, f"{bought}, but {cause}.")

    def _pearl_choice(self) -> Iterator[Fault]:
        choice = self.markings.pearl_choice
        if choice is None:
            return
        if choice not in mines.PEARL_CHOICES:
            choices = listed([element.label for element in mines.PEARL_CHOICES], "or")
            yield Fault(Rule.PEARL_CHOICE, f"Space Pearls multiply {choices}, not {choice.label}.")
        elif not self.haul[Element.SPACE_PEARL] and self.markings.gold_purchase is not Element.SPACE_PEARL:
            cause = "that choice comes with the first Space Pearl and the digs collect none"
            yield Fault(Rule.PEARL_CHOICE, f"{choice.label} is chosen for the Space Pearls, but {cause}.")

    def _overspent(self) -> Iterator[Fault]:
        used, collected = self.markings.uranium_used, self.haul[Element.URANIUM]
        if used > collected:
            crossed_off = f"{counted(used, 'Uranium is', 'Uranium are')} crossed off"
            yield Fault(Rule.URANIUM_OVERSPENT, f"{crossed_off}, but the digs collect {collected or 'none'}.")

    def _never_rolled(self) -> Iterator[tuple[int, Fault]]:
        rolled = {number for roll in self.puzzle.rolls.values() for number in roll or FACES}
        for index, number in enumerate(self.markings.getterite):
            if number not in rolled and number != ANY_NUMBER:
                message = f"Getterite box {index + 1} holds a {number}, but no die showed a {number}."
                yield index, Fault(Rule.GETTERITE_NUMBER, message)

    def _late(self) -> Iterator[Fault]:
        last, marks = self.puzzle.rounds, self.markings.marks
        if late := tuple(cell for cell in sorted(marks) if (marks[cell].round or 0) > last):
            names = mines.cell_names(late)
            message = f"The game ends after round {last}, but a later round is marked in {names}."
            yield Fault(Rule.WRONG_LABEL, message, late)

    def _sites(self) -> Iterator[Fault]:
        puzzle, flights = self.puzzle, self.markings.uranium_used
        # Whatever hangs on a dug boulder is part of that fault.
        blocked = mask_of(self.markings.marks.keys() & puzzle.sheet.mine.boulders)
        sites = sorted(groups_of(puzzle.marked | blocked), key=int.bit_count, reverse=True)
        sites = [site for site in sites if site & ~blocked]
        started = [site for site in sites if site & (puzzle.board.open | blocked)]
        inland = [site for site in sites if site not in started]
        if inland and not started:
            cells = inland.pop(0)
            message = "No dig touches an open side of the mine, where the first one must start."
            yield Fault(Rule.OPEN_SIDE, message, cells_of(cells))
        for site in inland:
            message = f"The dig at {names_of(site)} shares no edge with the others, and touches no open side."
            yield Fault(Rule.NOT_CONNECTED, message, cells_of(site))
        if extra := sum(started[flights + 1 :]):
            message = (
                f"The digs form {len(started)} separate sites, the smallest at {names_of(extra)}. That takes "
                f"{counted(len(started) - 1, 'flight')}, "
                f"but the Uranium crossed off pays for {flights or 'none'}."
            )
            if flights or any(len(shapes) > 1 for shapes in puzzle.offered(1)):
                message += f" {PIECE_BY_PIECE}"
            yield Fault(Rule.NOT_CONNECTED, message, cells_of(extra))

    def _unearned(self) -> Iterator[Fault]:
        for element in mines.DIGGING_ELEMENTS:
            mark = BONUS_MARKS[element]
            cells, earned = self.puzzle.cells[mark], self.puzzle.bonus_area(element)
            if cells.bit_count() > earned:
                exploded = element is Element.EXPLODIUM
                yield Fault(
                    Rule.EXPLOSION_NOT_EARNED if exploded else Rule.BONUS_NOT_EARNED,
                    f"{mark} marks {counted(cells.bit_count(), 'cell')} ({names_of(cells)}), but with "
                    f"{self.haul[element]} {element.label} collected, "
                    f"{'explosions' if exploded else 'its bonus digs'} cover {earned or 'none'}.",
                    cells_of(cells),
                )

    def _too_many_cells(self) -> Iterator[Fault]:
        puzzle = self.puzzle
        areas = sorted(max(map(area_of, puzzle.offered(round))) for round in puzzle.dice)
        # At best, each Uranium swapped one of the smallest patterns for the largest.
        swaps = min(self.markings.uranium_used, puzzle.rounds)
        most = sum(areas[swaps:]) + swaps * max(option.area for option in puzzle.options)
        most += sum(puzzle.bonus_area(element) for element in (*mines.METALS, Element.LITHIUM))
        if (dug := (puzzle.marked & ~puzzle.exploded).bit_count()) > most:
            digs = f"{puzzle.rounds} rounds and the bonus digs earned"
            yield Fault(Rule.TOO_MANY_CELLS, f"{dug} cells are dug, but {digs} cover {most} at most.")
