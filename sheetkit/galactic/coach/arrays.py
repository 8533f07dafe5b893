"""Many games as rows of arrays, and what a player would give for each element and cell."""

import json
import math
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import chain
from math import comb
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sheetkit.galactic.coach.players import is_hazard, wants_new_number
from sheetkit.galactic.rules import pieces
from sheetkit.galactic.rules.mines import FUELS, GEMS, GOLD_FOR_PURCHASE, METALS, PEARL_CHOICES, Element
from sheetkit.galactic.rules.pieces import Board, Die, Pattern, Piece
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Factor, Line, Sheet, line_of

# Whatever is summed is a multiple of 1/64, so every sum is exact, and all machines play the same games.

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
        self._bits = [pieces.mask_of([cell]) for cell in cells]
        self.size = len(cells)
        self.open = self.rows_of([board.open])[0]
        self.beside = self.rows_of(map(pieces.beside, self._bits))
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
        self.wants_number = np.array([wants_new_number(sheet, held) for held in range(len(pieces.FACES) + 1)])

        # Largest piece first, as the small ones fit anywhere.
        self.options = list(dict.fromkeys(_in_order(pattern) for _, pattern in sheet.roll_sheet.patterns()))
        # By die, face and option.
        self.offered = np.zeros((len(Die), len(pieces.FACES) + 1, len(self.options)), bool)
        for side, die in enumerate(Die):
            for number in pieces.FACES:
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
        shapes = {pieces.SINGLE, *chain(*self.options), *(piece for _, piece in self.bonuses)}
        self.spots = {piece: self._spots(piece, board) for piece in shapes}
        areas = self.offered[:, 1:] * [sum(map(len, option)) for option in self.options]
        # The mean size of the largest pattern on offer.
        self.pace = float(np.maximum.outer(*areas.max(axis=2)).mean())

    def rows_of(self, masks: Iterable[int]) -> Array:
        rows = [[bool(mask & bit) for bit in self._bits] for mask in masks]
        return np.array(rows, np.float32).reshape(-1, self.size)

    def _spots(self, piece: Piece, board: Board) -> Spots:
        masks = pieces.placements(piece, board.diggable)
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
    return tuple(sorted(pieces.shapes_of(pattern), key=len, reverse=True))


# A player's plan is a chance for each cell of being dug by the end. The chances say which elements and goals
# to expect, those say what each cell is worth, and the digging that is left is shared out again by that
# worth.

_METALS, _FUELS, _GEMS, _PEARL_CHOICES = (
    [COLUMN[each] for each in group] for group in (METALS, FUELS, GEMS, PEARL_CHOICES)
)
GETTERITE, PEARL, URANIUM = COLUMN[Element.GETTERITE], COLUMN[Element.SPACE_PEARL], COLUMN[Element.URANIUM]
_EVERY = np.arange(len(ELEMENTS))
_MOST_LEFT, _LEVELS = 12, 16


def _odds() -> tuple[Array, Array]:
    """By the number held, the number left and their chance: for each circle, the chance that it is filled,
    and that one particular element is what fills it."""
    ends = np.zeros((CIRCLES + 1, _MOST_LEFT + 1, _LEVELS + 1, CIRCLES + _MOST_LEFT + 1))
    for left, level in np.ndindex(_MOST_LEFT + 1, _LEVELS + 1):
        ways = (comb(left, k) * level**k * (_LEVELS - level) ** (left - k) for k in range(left + 1))
        more = [count / _LEVELS**left for count in ways]
        for held in range(CIRCLES + 1):
            ends[held, left, level, held : held + left + 1] = more
    one_fewer = np.maximum(np.arange(_MOST_LEFT + 1) - 1, 0)
    filled, decisive = (1 - ends.cumsum(axis=3))[..., :CIRCLES], ends[:, one_fewer][..., :CIRCLES]
    return exact(filled).reshape(-1, CIRCLES), exact(decisive).reshape(-1, CIRCLES)


_FILLED, _DECISIVE = _odds()


class Worth(NamedTuple):
    """A row for each game."""

    # By element: points, and the cells of bonus digs and the Uranium that it may earn.
    points: Array
    cells: Array
    kept: Array
    # The element that multiplies the Space Pearls, or is the one to choose.
    pearl: Array
    line: Array
    boulder: Array
    # Of the bonus digs that are not earned yet.
    cells_to_come: Array


def lacking_of(field: Field, games: Games) -> Array:
    """For each goal, how many of its cells are not filled."""
    return np.asarray((1 - games.filled) @ field.goals.T)


def _multipliers(field: Field, counts: Array, pearl: Array, factors: dict[Factor, Array]) -> Array:
    """For each game and element, what its line is multiplied by."""
    chosen = np.where(pearl >= 0, counts[np.arange(len(counts)), pearl], 0)
    factors |= {Factor.NONE: np.ones_like(chosen), Factor.CHOICE: chosen}
    return np.asarray(np.column_stack([counts, *(factors[each] for each in Factor)]) @ field.times.T)


def totals_of(field: Field, games: Games) -> Array:
    counts, reached = games.counts, lacking_of(field, games) == 0
    factors = {
        Factor.LINES: reached @ (1 - field.is_boulder),
        Factor.BOULDERS: reached @ field.is_boulder,
        Factor.GEM_TYPES: (counts[:, _GEMS] >= 2).sum(axis=1),
        Factor.FUEL_SETS: counts[:, _FUELS].min(axis=1),
        Factor.METAL_SETS: counts[:, _METALS].min(axis=1),
    }
    scored = counts.copy()
    scored[:, _METALS] = factors[Factor.METAL_SETS][:, None] * [1, 0, 0]
    scored[:, GETTERITE] = np.bitwise_count(games.numbers)
    scored[:, URANIUM] -= games.spent
    points = field.values[_EVERY, scored] * _multipliers(field, counts, games.pearl, factors)
    return np.asarray(points.sum(axis=1))


def worth_of(field: Field, games: Games, left: Array, coming: Array, lines: Array, boulders: Array) -> Worth:
    """The slopes of the expected score, taking the tracks as independent of one another."""
    level = np.rint(coming * _LEVELS / np.maximum(left, 1)).astype(np.intp)
    held = games.counts.copy()
    held[:, GETTERITE] = np.bitwise_count(games.numbers)
    index = (held * (_MOST_LEFT + 1) + np.minimum(left, _MOST_LEFT).astype(np.intp)) * (_LEVELS + 1) + level
    on_track = np.arange(CIRCLES) < field.capacity[:, None]
    filled, decisive = (odds.take(index, axis=0) * on_track for odds in (_FILLED, _DECISIVE))
    rises = np.diff(field.values, axis=1)
    value, points = (np.einsum("gec,ec->ge", odds, rises) for odds in (filled, decisive))
    expected, kept = (np.einsum("gec->ge", odds) for odds in (filled, decisive))

    def in_sets(family: list[int], place: int) -> Array:
        others = filled[:, family[place - 1]] * filled[:, family[place - 2]]
        return np.asarray(others * decisive[:, family[place]])

    rows = np.arange(games.size)
    # Space Pearls that cost points are multiplied by what there is least of.
    appeal = expected[:, _PEARL_CHOICES] * (-1 if is_hazard(field.sheet, Element.SPACE_PEARL) else 1)
    pearl = np.where(games.pearl >= 0, games.pearl, np.take(_PEARL_CHOICES, appeal.argmax(axis=1)))
    factors = {
        Factor.LINES: lines,
        Factor.BOULDERS: boulders,
        Factor.GEM_TYPES: filled[:, _GEMS, 1].sum(axis=1),
        Factor.FUEL_SETS: exact(filled[:, _FUELS].prod(axis=1).sum(axis=1)),
        Factor.METAL_SETS: exact(filled[:, _METALS].prod(axis=1).sum(axis=1)),
    }
    points *= _multipliers(field, expected, pearl, factors)
    # What one more of each factor would bring.
    gains = dict(zip(FACTORS, (value @ field.times).T, strict=True))
    for place in range(3):
        set_rises = rises[_METALS[0]] + gains[Factor.METAL_SETS][:, None]
        points[:, _METALS[place]] = exact(in_sets(_METALS, place) * set_rises).sum(axis=1)
        points[:, _FUELS[place]] += gains[Factor.FUEL_SETS] * in_sets(_FUELS, place).sum(axis=1)
    points[:, _GEMS] += gains[Factor.GEM_TYPES][:, None] * decisive[:, _GEMS, 1]
    points[rows, pearl] += gains[Factor.CHOICE] * kept[rows, pearl]
    points += value @ field.times[:, : len(ELEMENTS)] * kept
    sizes = field.bonus_cells[:, :CIRCLES]
    earned = (sizes.cumsum(axis=1) - sizes)[_EVERY, np.minimum(games.counts, CIRCLES - 1)].sum(axis=1)
    to_come = np.einsum("gec,ec->g", filled, sizes) - earned
    cells = np.einsum("gec,ec->ge", decisive, sizes)
    return Worth(points, cells, kept, pearl, gains[Factor.LINES], gains[Factor.BOULDERS], to_come)


class Weight(IntEnum):
    # Of a point of the score. It sets how much the weights below count against points.
    POINT = 0
    # Of the plan.
    SUREST = auto()
    AMBITION = auto()
    SOFTNESS = auto()
    TOGETHER = auto()
    # Of an element, beside its points.
    BONUS_CELL = auto()
    EXPLODED_CELL = auto()
    NEXT_BONUS_CELL = auto()
    NEXT_EXPLODED_CELL = auto()
    URANIUM = auto()
    METAL = auto()
    # Of a cell.
    ANY_CELL = auto()
    PLANNED = auto()
    ORE = auto()
    UNPLANNED_ORE = auto()
    PULL = auto()
    UNPLANNED_PULL = auto()
    RAGGED_EDGE = auto()
    HOLE = auto()
    DEAD_END = auto()
    CRAMPED = auto()
    LAST_OF_A_GOAL = auto()
    LAST_TWO = auto()
    LAST_FOUR = auto()
    FUEL_AT_ONCE = auto()
    NEW_NUMBER = auto()
    OLD_NUMBER = auto()
    # Of an explosion.
    RUIN = auto()
    RUINED_FUEL = auto()
    # Of a move.
    FLIGHT = auto()
    ANY_PATTERN = auto()
    PIECES = auto()
    SMALL_FIRST = auto()
    EXPLODE_FIRST = auto()


# Each weight in the first round, the last but one and the last, as `training/coach.py` has tuned them.
WEIGHTS = Path(__file__).with_name("weights.json")
_EXPLODIUM = COLUMN[Element.EXPLODIUM]
_IS_EXPLODIUM, _IS_METAL = np.isin(ELEMENTS, [Element.EXPLODIUM]), np.isin(ELEMENTS, METALS)
# Tables stand in for the logarithm and its reverse, whose last digits differ between processors.
_LOG = exact(np.array([math.log(max(step, 0.25) / GRAIN) for step in range(GRAIN + 1)]))
_EXP = exact(np.array([math.exp(-step / 16) for step in range(96)]))
_FIRST_REVISIONS = 4
_POINTS = (1, 3, 9, 1 / 3, 1 / 9)
# With no cell dearer, the sum for the largest pattern is still exact.
_DEAREST = 2048


def tuned_style() -> Array:
    weights = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return np.array([weights[weight.name.lower()] for weight in Weight], np.float32)


def styles() -> Array:
    """The tuned one first. It suits mines where more digging pays as it does in the built-in ones.

    The others weigh points more or less, and see a gain in an explosion or none.
    """
    found = np.tile(tuned_style(), (len(_POINTS), 2, 1, 1))
    found[:, :, Weight.POINT] = np.reshape(_POINTS, (-1, 1, 1))
    found[:, 1, [Weight.EXPLODED_CELL, Weight.NEXT_EXPLODED_CELL]] = 0
    return found.reshape(-1, *found.shape[2:])


class Prices(NamedTuple):
    """A row for each game."""

    dug: Array
    exploded: Array
    worth: Worth
    elements: Array
    # By Weight, for its round.
    weights: Array


def planned(field: Field, games: Games) -> Games:
    """With a plan that rests on the position alone."""
    games = games._replace(chances=np.full_like(games.chances, 0.5))
    for _ in range(_FIRST_REVISIONS):
        prices_of(field, games, np.zeros(games.size, np.int64))
    return games


def prices_of(field: Field, games: Games, dice: Array) -> Prices:
    """`dice` has a bit for each number that was rolled. It revises the plans too."""
    progress = ((games.round.clip(1) - 1) / (field.sheet.rounds - 2)).astype(np.float32)[:, None]
    first, late, last = np.moveaxis(games.style, 2, 0)
    weights = np.where(progress > 1, last, first + (late - first) * progress)
    w = weights.T[..., None]
    free, chances, lacking = 1 - games.filled, games.chances, lacking_of(field, games)
    is_open = lacking > 0

    together = w[Weight.TOGETHER].clip(0.05, 1)
    unlikely = (_LOG.take((chances * GRAIN).astype(np.intp)) * free) @ field.goals.T * (-16 * together)
    reachable = _EXP.take(unlikely.astype(np.intp), mode="clip")
    left = free @ field.ore + is_open @ field.goal_pay
    coming = (chances * free) @ field.ore + (reachable * is_open) @ field.goal_pay
    boulders = reachable @ field.is_boulder
    worth = worth_of(field, games, left, coming, reachable.sum(axis=1) - boulders, boulders)

    per_cell = np.where(_IS_EXPLODIUM, w[Weight.EXPLODED_CELL], w[Weight.BONUS_CELL])
    elements = worth.points * w[Weight.POINT] + worth.cells * per_cell
    elements += worth.kept * _IS_METAL * w[Weight.METAL]
    elements[:, URANIUM] += worth.kept[:, URANIUM] * weights[:, Weight.URANIUM]
    elements = exact(elements)
    pays = np.where(field.is_boulder, worth.boulder[:, None], worth.line[:, None]) * w[Weight.POINT]
    pays += elements @ field.goal_pay.T
    ore = elements @ field.ore.T
    pull = exact(pays * reachable * together) @ field.goals / np.maximum(chances, 1 / GRAIN)
    _revise(field, games, ore + pull, worth, w)

    next_cells = field.bonus_cells[np.arange(len(ELEMENTS)), games.counts]
    at_once = next_cells * np.where(_IS_EXPLODIUM, w[Weight.NEXT_EXPLODED_CELL], w[Weight.NEXT_BONUS_CELL])
    is_new = (dice & ~games.numbers > 0)[:, None]
    for_number = np.where(is_new, w[Weight.NEW_NUMBER], w[Weight.OLD_NUMBER])
    at_once[:, [GETTERITE]] = for_number * elements[:, [GETTERITE]]
    at_once = exact(at_once)
    nearness = np.select(
        [lacking == 1, lacking == 2, lacking <= 4],
        [w[Weight.LAST_OF_A_GOAL], w[Weight.LAST_TWO], w[Weight.LAST_FOUR]],
    )
    finish = exact((pays + w[Weight.FUEL_AT_ONCE] * (at_once @ field.goal_pay.T)) * nearness) @ field.goals
    room, unplanned = free @ field.beside, 1 - games.chances
    ground = (
        w[Weight.ANY_CELL]
        + w[Weight.PLANNED] * games.chances
        + (w[Weight.PULL] + w[Weight.UNPLANNED_PULL] * unplanned) * pull
        + finish
        - w[Weight.RAGGED_EDGE] * room
        + w[Weight.HOLE] * (room == 0)
        + w[Weight.DEAD_END] * (room == 1)
        - w[Weight.CRAMPED] * ((room * free) @ field.beside)
    )
    soon = at_once @ field.ore.T
    dug = ground + (w[Weight.ORE] + w[Weight.UNPLANNED_ORE] * unplanned) * ore + soon
    ruined = ground - w[Weight.RUIN] * ore - w[Weight.RUINED_FUEL] * (worth.cells @ field.ore.T)
    exploded = np.where(field.ore[:, _EXPLODIUM], dug, ruined)
    dug, exploded = (exact(each.clip(-_DEAREST, _DEAREST)) for each in (dug, exploded))
    return Prices(dug, exploded, worth, elements, weights)


def _revise(field: Field, games: Games, value: Array, worth: Worth, w: Array) -> None:
    """Moves the chances half way to where the cells' worth would put them."""
    free, surest = 1 - games.filled, w[Weight.SUREST].clip(0.3, 1)
    count = free.sum(axis=1, keepdims=True)
    waiting = (earned_by(field, games.counts) - games.settled).astype(np.float32) @ field.bonus_sizes
    rounds = (field.sheet.rounds + 1 - games.round.clip(1))[:, None].astype(np.float32)
    ahead = (rounds - 0.5) * field.pace * w[Weight.AMBITION] + (worth.cells_to_come + waiting)[:, None]
    wanted = np.minimum(ahead / surest, count)
    keen = exact(value / w[Weight.SOFTNESS].clip(1))
    keen += (wanted - (keen * free).sum(axis=1, keepdims=True)) / count.clip(1)
    # Newton's method, for the shift at which the shares add up to the digging that is left.
    for _ in range(3):
        shares = exact(keen.clip(0, 1))
        moving = (((keen > -0.5) & (keen < 1.5)) * free).sum(axis=1, keepdims=True)
        keen += (wanted - (shares * free).sum(axis=1, keepdims=True)) / (0.7 * moving + 1)
    games.chances[:] = exact((games.chances + surest * keen.clip(0, 1)) / 2)
