"""A finished sheet as the search sees it, in bit masks, and what the referee says of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from sheetkit.budget import Budget
from sheetkit.galactic.referee.shapes import Shape, Shapes, area_of, picks, shape_of
from sheetkit.galactic.rules.mines import DIGGING_ELEMENTS, GOLD_FOR_PURCHASE, Cell, Element
from sheetkit.galactic.rules.pieces import FACES, Board, Roll, RollSheet, bits_of, mask_of, shapes_of
from sheetkit.galactic.rules.play import Step
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Mark, Markings, Rolls, Sheet, padded, yield_of
from sheetkit.scores import Verdict


class Rule(StrEnum):
    """These names appear in results, so they never change."""

    BOULDER_DUG = "boulder_dug"
    OUTSIDE_MINE = "outside_mine"
    OPEN_SIDE = "open_side"
    NOT_CONNECTED = "not_connected"
    WRONG_SHAPE = "wrong_shape"
    FALLBACK_NOT_ALLOWED = "fallback_not_allowed"
    WRONG_LABEL = "wrong_label"
    TOO_MANY_CELLS = "too_many_cells"
    BONUS_NOT_EARNED = "bonus_not_earned"
    BONUS_SHAPE = "bonus_shape"
    EXPLOSION_NOT_EARNED = "explosion_not_earned"
    EXPLOSION_SHAPE = "explosion_shape"
    URANIUM_OVERSPENT = "uranium_overspent"
    URANIUM_NOT_HELD = "uranium_not_held"
    GETTERITE_NUMBER = "getterite_number"
    GOLD_PURCHASE = "gold_purchase"
    PEARL_CHOICE = "pearl_choice"
    NO_LEGAL_GAME = "no_legal_game"
    # The player's own loss: these two come with a legal verdict.
    ROUND_LEFT_OUT = "round_left_out"
    BONUS_LEFT_OUT = "bonus_left_out"


@dataclass(frozen=True)
class Fault:
    rule: Rule
    message: str
    cells: tuple[Cell, ...] = ()
    round: int | None = None


@dataclass(frozen=True)
class Ruling:
    """Only a legal ruling has a replay, with its `rolls` and `rounds_played`."""

    verdict: Verdict
    faults: tuple[Fault, ...] = ()
    replay: tuple[Step, ...] = ()
    # The dice of the replay, one roll for each round played.
    rolls: Rolls = ()
    rounds_played: int = 0
    # A blank sheet is not a game that stopped: it has no rounds at all.
    stopped_early: bool = False


ALL_ROLLS = tuple(Roll(blue, white) for blue in FACES for white in FACES)
ANY_ROLL = (1 << len(ALL_ROLLS)) - 1
# Stands in for a Getterite number that is not to be checked.
ANY_NUMBER = 0
SHOWING = {ANY_NUMBER: ANY_ROLL} | {
    number: sum(1 << index for index, roll in enumerate(ALL_ROLLS) if number in roll) for number in FACES
}


@dataclass(frozen=True)
class Option:
    """A pattern of the Roll Sheet, and the rolls that offer it."""

    shapes: Shapes
    area: int
    dice: int


def dice_of(roll: Roll | None) -> int:
    return ANY_ROLL if roll is None else 1 << ALL_ROLLS.index(roll)


def rolls_in(dice: int) -> Iterator[Roll]:
    return (ALL_ROLLS[index] for index in bits_of(dice))


@lru_cache(maxsize=64)
def options_of(roll_sheet: RollSheet) -> tuple[Option, ...]:
    offers: dict[Shapes, int] = {}
    for side, faces in enumerate((roll_sheet.blue, roll_sheet.white)):
        for number, face in enumerate(faces, 1):
            dice = sum(1 << index for index, roll in enumerate(ALL_ROLLS) if roll[side] == number)
            for pattern in face:
                shapes = tuple(map(shape_of, shapes_of(pattern)))
                offers[shapes] = offers.get(shapes, 0) | dice
    return tuple(Option(shapes, area_of(shapes), dice) for shapes, dice in offers.items())


# Several counts are packed into one integer, this many bits each: more than any mine can yield.
COUNT_BITS = 10
COUNT_MASK = (1 << COUNT_BITS) - 1
# Keeps a cache from growing with the effort.
MAX_REMEMBERED = 100_000
# The elements that bear on what may be dug, or that tie a dig to its round.
SHIFTS = {
    element: index * COUNT_BITS
    for index, element in enumerate((*DIGGING_ELEMENTS, Element.URANIUM, Element.GETTERITE, Element.GOLD))
}


@dataclass(frozen=True)
class BonusPiece:
    """One kind of bonus piece. A set of bonus pieces is a packed count of each kind."""

    element: Element
    shape: Shape
    shift: int

    def count_in(self, pieces: int) -> int:
        return pieces >> self.shift & COUNT_MASK


class Stock(NamedTuple):
    """All that was collected so far, used or not."""

    bonus_pieces: int
    uranium: int
    getterite: int


class Puzzle:
    """The marks say which cells exploded, so what a player holds follows from the cells filled by then.

    That lets the search merge games that reach the same cells.
    """

    def __init__(self, sheet: Sheet, markings: Markings, budget: Budget) -> None:
        self.sheet = sheet
        self.markings = markings
        self.budget = budget
        self.board = Board(sheet.mine)
        self.options = options_of(sheet.roll_sheet)
        self.rounds = sheet.rounds
        self.rolls = dict(enumerate(padded(markings.rolls, sheet.rounds), 1))
        self.dice = {round: dice_of(roll) for round, roll in self.rolls.items()}

        self.cells = dict.fromkeys(Mark, 0)
        # The cells that yield each tally.
        self._yields: Counter[int] = Counter()
        for cell, mark in markings.marks.items():
            if cell in sheet.mine.diggable:
                mask = mask_of([cell])
                self.cells[mark] |= mask
                if tally := _tally(yield_of(sheet.mine.element_at(cell), mark is Mark.EXPLOSION)):
                    self._yields[tally] |= mask
        self.marked = sum(self.cells.values())
        self.dots = self.cells[Mark.DUG]
        self.exploded = self.cells[Mark.EXPLOSION]
        self.numbered = {round: self.cells[Mark(str(round))] for round in self.rolls}
        self._goals = [
            (needed, tally)
            for needed, goal in self.board.goals
            if not needed & ~self.marked and (tally := _tally(goal.bonus))
        ]

        self.stock = lru_cache(MAX_REMEMBERED)(self._stock)
        self._stocks: dict[int, Stock] = {}
        self._spots: dict[tuple[Shape, int], list[int]] = {}
        self._bonus_areas: dict[int, list[tuple[int, int]]] = {}
        self._explosions: dict[int, Shapes] = {}
        self._tilings: dict[tuple[int, Shapes], bool] = {}
        self._kinds: dict[tuple[Element, Shape], BonusPiece] = {}
        # Working out the final stock meets every kind of bonus piece that this game can earn.
        self.final = self.stock(self.marked)
        self.bonus_kinds = tuple(self._kinds.values())

    def _stock(self, filled: int) -> Stock:
        tally = 0
        for each, cells in self._yields.items():
            tally += each * (filled & cells).bit_count()
        for needed, bonus in self._goals:
            if needed & filled == needed:
                tally += bonus
        return self._stocks.get(tally) or self._stocks.setdefault(tally, self._stock_from(tally))

    def each_of(self, pieces: int) -> Iterator[BonusPiece]:
        for kind in self.bonus_kinds:
            yield from [kind] * kind.count_in(pieces)

    def bonus_area(self, element: Element) -> int:
        """How many cells all the bonus digs that the element earned would cover."""
        earned = self.each_of(self.final.bonus_pieces)
        return area_of(kind.shape for kind in earned if kind.element is element)

    def bonus_areas(self, settled: int) -> list[tuple[int, int]]:
        """For each bonus letter, its cells and the area of its pieces that are not settled."""
        if settled not in self._bonus_areas:
            kinds = list(self.each_of(self.final.bonus_pieces - settled))
            self._bonus_areas[settled] = [
                (self.cells[mark], sum(kind.shape.size for kind in kinds if kind.element is element))
                for element, mark in BONUS_MARKS.items()
                if mark is not Mark.EXPLOSION and (self.cells[mark] or self.bonus_area(element))
            ]
        return self._bonus_areas[settled]

    def unlettered_area(self, filled: int, settled: int) -> int:
        """How many more cells marked with a number or a dot can be bonus digs."""
        return sum(max(0, area - (cells & ~filled).bit_count()) for cells, area in self.bonus_areas(settled))

    def explosions(self, settled: int) -> Shapes:
        """The shapes of the explosions that are not settled."""
        if settled not in self._explosions:
            kinds = self.each_of(self.final.bonus_pieces - settled)
            self._explosions[settled] = tuple(it.shape for it in kinds if it.element is Element.EXPLODIUM)
        return self._explosions[settled]

    def may_explode(self, cells: int, shapes: Shapes) -> bool:
        """Whether some of these explosions make exactly these cells."""
        if not cells:
            return True
        if (cells, shapes) not in self._tilings:
            self.budget.spend(1 + len(shapes) // 2)
            first = cells & -cells
            self._tilings[cells, shapes] = cells.bit_count() <= area_of(shapes) and any(
                self.may_explode(cells ^ spot, others)
                for shape, others in picks(shapes)
                for spot in self.spots(shape, self.exploded)
                if spot & first and spot & cells == spot
            )
        return self._tilings[cells, shapes]

    def offered(self, round: int) -> list[Shapes]:
        return [option.shapes for option in self.options if option.dice & self.dice[round]]

    def room(self, round: int, element: Element | None = None) -> int:
        """The cells whose marks allow them to be this round's pattern, or a bonus dig of `element` in it."""
        if element is Element.EXPLODIUM:
            return self.exploded
        lettered = self.cells[BONUS_MARKS[element]] if element else 0
        return self.numbered[round] | self.dots | lettered

    def spots(self, shape: Shape, room: int) -> list[int]:
        spots = self._spots.get((shape, room))
        if spots is None:
            spots = self._spots[shape, room] = shape.spots(room)
            self.budget.spend(len(shape.orientations) + len(spots) // 8)
        return spots

    def fits(self, shapes: Shapes, filled: int) -> bool:
        """Whether the pieces could go anywhere in the mine, marked or not, without flying."""
        tried: set[tuple[Shapes, int]] = set()

        def search(shapes: Shapes, filled: int) -> bool:
            if (shapes, filled) in tried:
                return False
            tried.add((shapes, filled))
            self.budget.spend(4 * len(shapes))
            free = self.board.diggable & ~filled
            reach = self.board.reach(filled)
            if len(shapes) == 1:
                return bool(shapes[0].coverage(free) & reach)
            return any(
                search(others, filled | spot)
                for shape, others in picks(shapes)
                for spot in shape.spots(free)
                if spot & reach
            )

        return search(shapes, filled)

    def _stock_from(self, tally: int) -> Stock:
        counts = {element: tally >> shift & COUNT_MASK for element, shift in SHIFTS.items()}
        if self.markings.gold_purchase in counts and counts[Element.GOLD] >= GOLD_FOR_PURCHASE:
            counts[self.markings.gold_purchase] += 1
        kept = {element: min(counts[element], self.sheet.capacity[element]) for element in SHIFTS}
        pieces = sum(
            1 << self._kind(element, shape_of(piece)).shift
            for element, patterns in self.sheet.bonus_digs.items()
            for circle, pattern in sorted(patterns.items())
            if circle <= kept[element]
            for piece in pattern
        )
        self.budget.spent += 4
        return Stock(pieces, kept[Element.URANIUM], kept[Element.GETTERITE])

    def _kind(self, element: Element, shape: Shape) -> BonusPiece:
        if (element, shape) not in self._kinds:
            self._kinds[element, shape] = BonusPiece(element, shape, len(self._kinds) * COUNT_BITS)
        return self._kinds[element, shape]


def _tally(elements: Iterable[Element]) -> int:
    return sum(1 << SHIFTS[element] for element in elements if element in SHIFTS)
