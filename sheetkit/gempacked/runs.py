"""The run of trades that gains most points in one turn."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from sheetkit.gempacked.cards import DIAMONDS, GOALS, PIPS, SQUARES, STAR_PRICES, Card, Item, Recipe
from sheetkit.gempacked.ceiling import Ceiling
from sheetkit.gempacked.trades import Action, Goal, Market, Trade, buys_of, sales_of

# Work is counted, not timed, so that the same table gives the same answer on every machine.
BUDGET = 10_000_000
_POSITION_WORK = 60
# Once the gain is known, finding a shorter run to it is only a nicety.
_SHARE_FOR_SHORTENING = 20

# Any real table fits fields of this many bits, so all share their moves.
_LEAST_WIDTH = 9
_PIPS: tuple[Item, ...] = tuple(PIPS.values())
_CARDS = (*SQUARES.values(), *DIAMONDS.values())
_GEMINOS: tuple[Item, ...] = (*_PIPS, *_CARDS)
_PAID_IN_ANY_PIPS = (Card.SUN, Card.RED_DWARF)


@dataclass(frozen=True)
class Run:
    steps: tuple[Trade, ...]
    # False if the budget ran out, so that a better run may exist.
    proven: bool = True

    @property
    def gain(self) -> int:
        return sum(step.gain for step in self.steps)


def best_run(market: Market, budget: int = BUDGET) -> Run:
    search = _Search(market)
    try:
        search.improve(budget)
    except _Spent:
        return Run(search.best.steps, proven=False)
    with suppress(_Spent):
        search.shorten(budget // _SHARE_FOR_SHORTENING)
    return Run(search.best.steps)


class _Spent(Exception):
    pass


class _Move(NamedTuple):
    takes: int
    gives: int
    gain: int
    trade: Trade


class _Path(NamedTuple):
    position: int
    gain: int = 0
    steps: tuple[Trade, ...] = ()

    def then(self, move: _Move) -> "_Path":
        return _Path(
            self.position - move.takes + move.gives, self.gain + move.gain, (*self.steps, move.trade)
        )


class _Fields(NamedTuple):
    """The bit at which each count starts. The goals' counts follow."""

    hand: dict[Item, int]
    grid: dict[Item, int]
    pool: dict[Item, int]
    end: int


@cache
def _fields_of(width: int) -> _Fields:
    free = count(0, width)
    hand, grid, pool = ({item: next(free) for item in items} for items in (_GEMINOS, _CARDS, _PIPS))
    return _Fields(hand, grid, pool, next(free))


@lru_cache(maxsize=1024)
def _moves_of(action: Action, card: Card, recipe: Recipe, field: int, width: int) -> tuple[_Move, ...]:
    """The field is that of the card which is bought or sold."""
    hand, _, pool, _ = _fields_of(width)
    return tuple(
        _Move(
            (1 << field) + _packed(hand, trade.pay) + _packed(pool, trade.receive),
            _packed(hand, trade.taken) + _packed(pool, trade.pay),
            trade.gain,
            trade,
        )
        for trade in (buys_of(card, recipe) if action is Action.BUY else sales_of(card))
    )


class _Board:
    """A position is one number, with a field for each count. A spare bit above each shows a shortage."""

    def __init__(self, market: Market) -> None:
        goals = Counter(sorted(market.goals, key=lambda goal: (len(goal.recipe), goal.card)))
        parts = (market.hand, market.grid, market.pool, market.goals, *(goal.recipe for goal in goals))
        width = max(sum(map(len, parts)).bit_length() + 1, _LEAST_WIDTH)
        self._hand, self._grid, self._pool, end = _fields_of(width)
        self._goals = dict(zip(goals, count(end, width), strict=False))
        self._spare_bits = sum(
            1 << (field + width - 1) for field in range(0, end + width * len(goals), width)
        )
        self._mask = (1 << width) - 1
        self.start = (
            _packed(self._hand, market.hand)
            + _packed(self._grid, market.grid)
            + _packed(self._pool, market.pool)
            + sum(copies << self._goals[goal] for goal, copies in goals.items())
        )
        offers = [(Goal(card), self._grid[card]) for card in _CARDS if card in market.grid]
        self._buys = [
            (field, offer.card, _moves_of(Action.BUY, offer.card, offer.recipe, field, width))
            for offer, field in (*offers, *self._goals.items())
        ]
        self._sales = [
            (self._hand[card], _moves_of(Action.SELL, card, (), self._hand[card], width))
            for card in SQUARES.values()
        ]

    def counts(self, position: int) -> tuple[dict[Item, int], dict[Item, int], list[Goal]]:
        mask = self._mask
        return (
            {item: position >> field & mask for item, field in self._hand.items()},
            {item: position >> field & mask for item, field in self._grid.items()},
            [goal for goal, field in self._goals.items() for _ in range(position >> field & mask)],
        )

    def moves(self, position: int) -> Iterator[_Move]:
        spare, mask = self._spare_bits, self._mask
        guarded = position | spare
        sales = [move for field, moves in self._sales if position >> field & mask for move in moves]
        pips = sum(position >> self._hand[pip] & mask for pip in _PIPS)
        for field, card, moves in self._buys:
            if not position >> field & mask:
                continue
            legal = (move for move in moves if guarded - move.takes & spare == spare)
            if card not in _PAID_IN_ANY_PIPS:
                yield from legal
            elif pips >= STAR_PRICES[card][0]:
                # These can wait until last, when any payment will do, unless a sale needs their Pips.
                yield next(legal)
                if lacking := self._lacking(position, sales):
                    yield from (move for move in legal if not lacking.isdisjoint(move.trade.pay))
        yield from (move for move in sales if guarded - move.takes & spare == spare)

    def _lacking(self, position: int, sales: Iterable[_Move]) -> set[Item]:
        pool = {pip: position >> field & self._mask for pip, field in self._pool.items()}
        prices = (sale.trade.receive for sale in sales)
        return {pip for price in prices for pip in price if pool[pip] < price.count(pip)}


def _packed(fields: dict[Item, int], items: Iterable[Item]) -> int:
    return sum(1 << fields[item] for item in items if item in fields)


class _Search:
    """A position fixes the points gained on the way to it, so each is looked at once."""

    def __init__(self, market: Market) -> None:
        self._board = _Board(market)
        self._ceiling = Ceiling(self._spend)
        self._budget = 0
        self.best = _Path(self._board.start)

    def improve(self, budget: int) -> None:
        self._be_greedy()
        self._budget = budget
        paths, seen = [_Path(self._board.start)], {self._board.start}
        while paths:
            path = paths.pop()
            if path.gain > self.best.gain:
                self.best = path
            if self._most_after(path) > self.best.gain:
                paths += sorted(self._onward(path, seen), key=_promise, reverse=True)[::-1]

    def shorten(self, budget: int) -> None:
        self._budget = budget
        paths, seen = deque([_Path(self._board.start)]), {self._board.start}
        while paths and len((path := paths.popleft()).steps) + 1 < len(self.best.steps):
            if self._most_after(path) < self.best.gain:
                continue
            for onward in self._onward(path, seen):
                if onward.gain == self.best.gain:
                    self.best = onward
                    return
                paths.append(onward)

    def _be_greedy(self) -> None:
        """So that even a table too large to search gets a fair answer."""
        while gaining := [move for move in self._board.moves(self.best.position) if move.gain > 0]:
            self.best = self.best.then(max(gaining, key=lambda move: move.gain / len(move.trade.pay)))

    def _onward(self, path: _Path, seen: set[int]) -> Iterator[_Path]:
        for move in self._board.moves(path.position):
            self._spend(1)
            if (position := path.position - move.takes + move.gives) not in seen:
                seen.add(position)
                yield path.then(move)

    def _most_after(self, path: _Path) -> int:
        self._spend(_POSITION_WORK)
        return path.gain + self._ceiling.gain(*self._board.counts(path.position))

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise _Spent


def _promise(path: _Path) -> tuple[int, bool]:
    return path.gain, path.steps[-1].card not in GOALS
