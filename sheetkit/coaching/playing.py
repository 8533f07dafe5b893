"""Plays many games at once, by their prices. It can overlook a tight fit, so `Game` checks what is shown."""

import numpy as np

from sheetkit.coaching.arrays import COLUMN, DECLINED, NOT_YET, Array, Field, Games, earned_by, exact
from sheetkit.coaching.points import GETTERITE, PEARL, PEARL_COLUMNS, URANIUM, lacking_of, totals_of
from sheetkit.coaching.prices import Prices, Weight, prices_of
from sheetkit.galactic.elements import GOLD_FOR_PURCHASE, Element
from sheetkit.galactic.pieces import ROUNDS, SINGLE, Pattern
from sheetkit.galactic.sheet import MAX_PIECES

# The price of what cannot be done. Small enough that sums with it stay exact.
_BARRED = 16384
_GOLD, _EXPLODIUM = COLUMN[Element.GOLD], COLUMN[Element.EXPLODIUM]
# Trial games spend a Uranium on another pattern only where none fits, or from this round on.
_LATE_ROUND = 7


def play_out(field: Field, games: Games, rolls: Array) -> Array:
    """Gives their totals. `rolls` has blue and white for each game and each round of a whole game."""
    while len(rows := np.flatnonzero(games.round < ROUNDS)):
        some = games.take(rows)
        play_round(field, some, rolls[rows, some.round])
        games.put(rows, some)
    return totals_of(field, games)


def play_round(field: Field, games: Games, roll: Array, whims: Array | None = None) -> None:
    """`whims` are added to the cells' prices, to see other ways than the usual."""
    games.round[:] += 1
    prices = _priced(field, games, roll, whims)
    held = games.counts[:, URANIUM] - games.spent
    offered = field.offered[0, roll[:, 0]] | field.offered[1, roll[:, 1]]
    choice = _Choice(field, games, prices)
    for index, option in enumerate(field.options):
        choice.consider(
            np.flatnonzero(offered[:, index]), index, option, prices.weights[:, Weight.PIECES] * len(option)
        )
    is_stuck = ~choice.fits_unflown
    choice.consider(np.flatnonzero(is_stuck), single_code(field), (SINGLE,), np.zeros(games.size))
    may_pick = (held > 0) & (is_stuck | (games.round >= _LATE_ROUND) | (whims is not None))
    for index, option in enumerate(field.options):
        if len(option) > 1 or whims is not None or games.round[0] == ROUNDS:
            rows = np.flatnonzero(may_pick & ~offered[:, index])
            bias = prices.weights[:, Weight.PIECES] * len(option) - prices.weights[:, Weight.ANY_PATTERN]
            choice.consider(rows, len(field.options) + index, option, bias, paid=1)
    choice.make(roll)
    finish_round(field, games, roll, whims)


def finish_round(field: Field, games: Games, roll: Array, whims: Array | None = None) -> None:
    """Digs the bonus pieces, one at a time."""
    while len(rows := np.flatnonzero((earned_by(field, games.counts) > games.settled).any(axis=1))):
        some = games.take(rows)
        earned = earned_by(field, some.counts)
        prices = _priced(field, some, roll[rows], None if whims is None else whims[rows])
        choice = _Choice(field, some, prices)
        for kind, (element, piece) in enumerate(field.bonuses):
            explodes = element is Element.EXPLODIUM
            bias = prices.weights[:, Weight.EXPLODE_FIRST] * explodes - prices.weights[
                :, Weight.SMALL_FIRST
            ] * len(piece)
            waiting = np.flatnonzero(earned[:, kind] > some.settled[:, kind])
            choice.consider(waiting, single_code(field) + 1 + kind, (piece,), bias, explodes=explodes)
        # What fits only by flying may be left, and what does not fit is lost.
        choice.code[~choice.fits_unflown & (choice.gain <= 0)] = -1
        placed = choice.code >= 0
        some.settled[~placed] = earned[~placed]
        some.settled[placed, choice.code[placed] - single_code(field) - 1] += 1
        choice.make(roll[rows])
        games.put(rows, some)


def single_code(field: Field) -> int:
    """In a log, the options come first, then each with a Uranium, the single square, and the bonus pieces."""
    return 2 * len(field.options)


def _priced(field: Field, games: Games, roll: Array, whims: Array | None) -> Prices:
    prices = prices_of(field, games, 1 << roll[:, 0] | 1 << roll[:, 1])
    return (
        prices if whims is None else prices._replace(dug=prices.dug + whims, exploded=prices.exploded + whims)
    )


class _Choice:
    """The best move so far, in each game."""

    def __init__(self, field: Field, games: Games, prices: Prices) -> None:
        self._field, self._games, self._prices = field, games, prices
        self.code, self.fits_unflown = np.full(games.size, -1), np.zeros(games.size, bool)
        self.gain, self._value = np.zeros(games.size), np.full(games.size, -np.inf)
        self._cells, self._spent = np.zeros_like(games.filled), np.zeros(games.size, np.int64)
        self._spots, self._explodes = np.full((games.size, MAX_PIECES), -1), np.zeros(games.size, bool)
        self._held = games.counts[:, URANIUM] - games.spent
        self._fare = exact(prices.weights[:, Weight.FLIGHT].clip(1))
        is_blank = ~games.filled.any(axis=1, keepdims=True)
        self._reach = np.where(is_blank, field.open, games.filled @ field.beside)
        self._dug, self._exploded = (each - _BARRED * games.filled for each in prices[:2])

    def consider(
        self, rows: Array, code: int, pattern: Pattern, bias: Array, paid: int = 0, explodes: bool = False
    ) -> None:
        field = self._field
        if not len(rows) or not all(field.spots[piece].masks for piece in pattern):
            return
        prices, reach = (self._exploded if explodes else self._dug)[rows], self._reach[rows]
        each, may_fly = np.arange(len(rows)), self._held[rows] > paid
        gain, spots, cells = np.zeros(len(rows)), np.full((len(rows), MAX_PIECES), -1), np.zeros_like(prices)
        for index, piece in enumerate(pattern):
            places = field.spots[piece]
            values, apart = prices @ places.by_cell, reach @ places.by_cell == 0
            near = values - apart * np.float32(_BARRED)
            best = near.argmax(axis=1)
            value = near[each, best]
            if index == 0:
                flies = np.zeros(len(rows), bool)
                is_near = value > -_BARRED / 2
                if len(able := np.flatnonzero(may_fly)) and places.is_open.any():
                    far = values[able][:, places.is_open]
                    far_value = far.max(axis=1) - self._fare[rows[able]]
                    flies[able] = far_value > value[able]
                    best[flies] = np.flatnonzero(places.is_open)[far.argmax(axis=1)][flies[able]]
                    value[flies] = far_value[flies[able]]
            gain += value
            spots[:, index] = best
            cells += places.cells[best]
            if index + 1 < len(pattern):
                prices = prices - _BARRED * places.cells[best]
                reach = (self._games.filled[rows] + cells) @ field.beside
        fits = gain > -_BARRED / 2
        self.fits_unflown[rows] |= fits & is_near & (not paid)
        better = fits & (gain + bias[rows] > self._value[rows])
        won = rows[better]
        self._value[won], self.gain[won], self.code[won] = (gain + bias[rows])[better], gain[better], code
        self._cells[won], self._spots[won] = cells[better], spots[better]
        self._spent[won], self._explodes[won] = paid + flies[better], explodes

    def make(self, roll: Array) -> None:
        field, games, made = self._field, self._games, self.code >= 0
        cells, was_open = self._cells * made[:, None], lacking_of(field, games) > 0
        games.filled[:] += cells
        games.spent[:] += self._spent * made
        found = cells @ field.ore
        found[self._explodes, :_EXPLODIUM], found[self._explodes, _EXPLODIUM + 1 :] = 0, 0
        found += (was_open & (lacking_of(field, games) == 0)) @ field.goal_pay
        np.minimum(games.counts + found.astype(np.int64), field.capacity, out=games.counts)
        self._choose(roll)
        for index in range(MAX_PIECES if games.log.shape[1] else 0):
            rows = np.flatnonzero(made & (self._spots[:, index] >= 0))
            entries = np.column_stack([games.round, self.code, self._spots[:, index]])
            games.log[rows, games.logged[rows]] = entries[rows]
            games.logged[rows] += 1

    def _choose(self, roll: Array) -> None:
        field, games = self._field, self._games
        if len(
            rows := np.flatnonzero(
                (games.counts[:, _GOLD] >= GOLD_FOR_PURCHASE) & (games.purchase == NOT_YET)
            )
        ):
            for_sale = field.shop & (games.counts[rows] < field.capacity)
            bought = np.where(for_sale, self._prices.elements[rows], -np.inf).argmax(axis=1)
            games.purchase[rows] = np.where(for_sale.any(axis=1), bought, DECLINED)
            games.counts[rows, bought] += for_sale.any(axis=1)
        while len(rows := np.flatnonzero(games.counts[:, GETTERITE] > games.numbered)):
            blue, white = 1 << roll[rows].T
            games.numbers[rows] |= np.where(games.numbers[rows] & blue, white, blue)
            games.numbered[rows] += 1
        if len(rows := np.flatnonzero((games.counts[:, PEARL] > 0) & (games.pearl == NOT_YET))):
            expected = self._prices.worth.expected[rows][:, PEARL_COLUMNS]
            games.pearl[rows] = np.take(PEARL_COLUMNS, expected.argmax(axis=1))
