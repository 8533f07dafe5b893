"""A sheet as arrays, and many games on it as rows of arrays.

Whatever is summed is a multiple of 1/64, so every sum is exact, and all machines play the same games.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetkit.galactic.coach.players import wants_new_number
from sheetkit.galactic.rules.mine import GOLD_FOR_PURCHASE, Element
from sheetkit.galactic.rules.pieces import (
    FACES,
    SINGLE,
    Board,
    Die,
    Pattern,
    Piece,
    beside,
    mask_of,
    placements,
    shapes_of,
)
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheet import Factor, Line, Sheet, line_of

Array = NDArray[Any]

GRAIN = 64
ELEMENTS = tuple(Element)
COLUMN = {element: index for index, element in enumerate(ELEMENTS)}
# What a line can be multiplied by.
FACTORS = (*ELEMENTS, *Factor)
# No track is longer.
CIRCLES = 9
NOT_YET, DECLINED = -1, -2


def exact(values: Array) -> Array:
    return np.asarray(np.rint(values * GRAIN) / GRAIN, np.float32)


class Spots(NamedTuple):
    """Every place for one shape."""

    masks: tuple[int, ...]
    # A row for each spot, and the same turned over.
    cells: Array
    by_cell: Array
    # Those that a Uranium can fly to.
    open: Array
    open_by_cell: Array


class Field:
    """Cells count in reading order, boulders aside."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, board, cells = sheet, Board(sheet.mine), sorted(sheet.mine.diggable)
        self._bits = [mask_of([cell]) for cell in cells]
        self.size = len(cells)
        self.open = self.rows_of([board.open])[0]
        self.beside = self.rows_of(map(beside, self._bits))
        self.ore = _counted([[sheet.mine.element_at(cell)] for cell in cells])
        self.goals = self.rows_of(needed for needed, _ in board.goals)
        self.goal_pay = _counted([goal.bonus for _, goal in board.goals])
        self.is_boulder = np.array([goal.kind == "boulder" for _, goal in board.goals], np.float32)
        self.capacity = np.array([sheet.capacity[element] for element in ELEMENTS])
        self.shop = np.isin(ELEMENTS, sheet.gold_shop)

        lines = [sheet.scoring.get(line_of(element), Line((0,))) for element in ELEMENTS]
        # By element and count. A metal's count is that of sets, and a Getterite's that of different numbers.
        self.values = np.array([list(map(line.value, range(CIRCLES + 1))) for line in lines], np.float32)
        self.unused_uranium = sheet.scoring[Element.URANIUM].value(1)
        self.values[COLUMN[Element.URANIUM]] = np.arange(CIRCLES + 1) * self.unused_uranium
        # By element and factor: 1 where that multiplies it.
        self.times = np.array([[line.times is each for each in FACTORS] for line in lines], np.float32)
        self.wants_number = np.array([wants_new_number(sheet, held) for held in range(len(FACES) + 1)])

        # Largest piece first, as the small ones fit anywhere.
        self.options = list(dict.fromkeys(_in_order(pattern) for _, pattern in sheet.roll_sheet.patterns()))
        # By die, face and option.
        self.offered = np.zeros((len(Die), len(FACES) + 1, len(self.options)), bool)
        for side, die in enumerate(Die):
            for number in FACES:
                for pattern in sheet.roll_sheet.face(die, number):
                    self.offered[side, number, self.options.index(_in_order(pattern))] = True

        earned = [
            (element, circle, piece.shape)
            for element, digs in sheet.bonus_digs.items()
            for circle, pattern in digs.items()
            for piece in pattern
        ]
        self.bonuses = sorted({(element, piece) for element, _, piece in earned})
        # By element, circles filled and kind of bonus piece: how many are earned by then.
        self.earned = np.zeros((len(ELEMENTS), CIRCLES + 1, len(self.bonuses)), np.int8)
        # By element and circle from 0: the cells that it earns.
        self.bonus_cells = np.zeros((len(ELEMENTS), CIRCLES + 1), np.float32)
        for element, circle, piece in earned:
            self.earned[COLUMN[element], circle:, self.bonuses.index((element, piece))] += 1
            self.bonus_cells[COLUMN[element], circle - 1] += len(piece)
        self.bonus_sizes = np.array([len(piece) for _, piece in self.bonuses], np.float32)
        shapes = {SINGLE, *chain(*self.options), *(piece for _, piece in self.bonuses)}
        self.spots = {piece: self._spots(piece, board) for piece in shapes}
        areas = self.offered[:, 1:] * [sum(map(len, option)) for option in self.options]
        # The mean size of the largest pattern on offer.
        self.pace = float(np.maximum.outer(*areas.max(axis=2)).mean())

    def rows_of(self, masks: Iterable[int]) -> Array:
        rows = [[bool(mask & bit) for bit in self._bits] for mask in masks]
        return np.array(rows, np.float32).reshape(-1, self.size)

    def _spots(self, piece: Piece, board: Board) -> Spots:
        masks = placements(piece, board.diggable)
        bits = np.array([bit.bit_length() - 1 for bit in self._bits])
        packed = np.frombuffer(b"".join(mask.to_bytes(32, "little") for mask in masks), np.uint8)
        cells = np.unpackbits(packed.reshape(-1, 32), axis=1, bitorder="little")[:, bits].astype(np.float32)
        open = np.flatnonzero(cells @ self.open)
        return Spots(masks, cells, cells.T.copy(), open, cells[open].T.copy())


class Games(NamedTuple):
    """A row for each."""

    # The last one begun.
    round: Array
    filled: Array
    counts: Array
    # Bonus pieces of each kind that are placed or lost.
    settled: Array
    # A bit for each Getterite number written, and how many are.
    numbers: Array
    numbered: Array
    pearl: Array
    purchase: Array
    spent: Array
    # The plan: each cell's chance of being dug by the end.
    chances: Array
    # Each piece as its round, what gave it and its spot, and how many there are. None is kept of trial games.
    log: Array
    logged: Array
    # Its player's weights.
    style: Array

    @classmethod
    def of(cls, field: Field, games: Sequence[Game], style: Array) -> Self:
        def column(values: Iterable[object]) -> Array:
            return np.array(list(values), np.int64)

        counts = column([game.counts[element] for element in ELEMENTS] for game in games)
        waiting = column([game.waiting.count(kind) for kind in field.bonuses] for game in games)
        undecided = (game.may_buy or game.counts[Element.GOLD] < GOLD_FOR_PURCHASE for game in games)
        return cls(
            column(game.round for game in games),
            field.rows_of(game.filled for game in games),
            counts,
            earned_by(field, counts) - waiting,
            column(sum(1 << number for number in set(game.getterite)) for game in games),
            column(len(game.getterite) for game in games),
            column(COLUMN[game.pearl_choice] if game.pearl_choice else NOT_YET for game in games),
            np.where(list(undecided), NOT_YET, DECLINED),
            column(game.uranium_used for game in games),
            np.zeros((len(games), field.size), np.float32),
            np.zeros((len(games), field.size, 3), np.int16),
            column(0 for _ in games),
            np.tile(style, (len(games), 1, 1)),
        )

    @property
    def size(self) -> int:
        return len(self.round)

    def take(self, rows: Array | Sequence[int]) -> Self:
        return type(self)(*(column[rows] for column in self))

    def put(self, rows: Array, other: Self) -> None:
        for column, values in zip(self, other, strict=True):
            column[rows] = values

    def repeated(self, times: int) -> Self:
        return self.take(np.repeat(np.arange(self.size), times))

    def without_log(self) -> Self:
        return self._replace(log=self.log[:, :0])

    def distinct(self) -> Array:
        """The first row of each position."""
        key = np.column_stack([self.round, self.filled, self.counts, self.numbers, self.pearl, self.spent])
        firsts = {row.tobytes(): index for index, row in reversed(list(enumerate(key)))}
        return np.array(sorted(firsts.values()))


def earned_by(field: Field, counts: Array) -> Array:
    columns = sorted({COLUMN[element] for element, _ in field.bonuses})
    return np.asarray(field.earned[columns, counts[:, columns]].sum(axis=1))


def _counted(groups: Sequence[Sequence[Element | None]]) -> Array:
    return np.array([[group.count(element) for element in ELEMENTS] for group in groups], np.float32)


def _in_order(pattern: Pattern) -> Pattern:
    return tuple(sorted(shapes_of(pattern), key=len, reverse=True))
