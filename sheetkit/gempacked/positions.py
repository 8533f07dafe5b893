"""A market as one number, with a field for each count, so that a search can try and remember many.

Cards that feed no later trade can always be bought last. So a run is some `moves`, and then an `ending`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, islice
from typing import NamedTuple

from sheetkit.gempacked.cards import DIAMONDS, PIPS, ROCKETS, SQUARES, STAR_PRICES, Card, Item, Recipe, Shape
from sheetkit.gempacked.trades import Action, Goal, Market, Trade, buys_of, sales_of

# Any real table fits fields of this many bits, so all share their moves.
_LEAST_WIDTH = 9
# In the units of the search's budget.
_ENDING_WORK = 2
_PIPS: tuple[Item, ...] = tuple(PIPS.values())
_CARDS = (*SQUARES.values(), *DIAMONDS.values())
_GEMINOS: tuple[Item, ...] = (*_PIPS, *_CARDS)


class PackedTrade(NamedTuple):
    takes: int
    gives: int
    gain: int
    trade: Trade


class Ending(NamedTuple):
    gain: int = 0
    steps: tuple[Trade, ...] = ()


class _Offer(NamedTuple):
    """A card to buy or to sell, and the field that counts it."""

    card: Card
    field: int
    moves: tuple[PackedTrade, ...]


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
def _offer(action: Action, card: Card, recipe: Recipe, field: int, width: int) -> _Offer:
    hand, _, pool, _ = _fields_of(width)
    moves = (
        PackedTrade(
            (1 << field) + _packed(hand, trade.pay) + _packed(pool, trade.receive),
            _packed(hand, trade.taken) + _packed(pool, trade.pay),
            trade.gain,
            trade,
        )
        for trade in (buys_of(card, recipe) if action is Action.BUY else sales_of(card))
    )
    return _Offer(card, field, tuple(moves))


def _packed(fields: dict[Item, int], items: Iterable[Item]) -> int:
    return sum(1 << fields[item] for item in items if item in fields)


class Positions:
    """All that one market can become. A spare bit above each field shows a shortage in a subtraction."""

    def __init__(self, market: Market, spend: Callable[[int], None]) -> None:
        goals = Counter(sorted(market.goals, key=lambda goal: (len(goal.recipe), goal.card)))
        parts = (market.hand, market.grid, market.pool, market.goals, *(goal.recipe for goal in goals))
        width = max(sum(map(len, parts)).bit_length() + 1, _LEAST_WIDTH)
        self._hand, self._grid, self._pool, end = _fields_of(width)
        self._goals = dict(zip(goals, count(end, width), strict=False))
        self._spare = sum(1 << (field + width - 1) for field in range(0, end + width * len(goals), width))
        self._mask = (1 << width - 1) - 1
        self._spend = spend
        self.start = (
            _packed(self._hand, market.hand)
            + _packed(self._grid, market.grid)
            + _packed(self._pool, market.pool)
            + sum(copies << self._goals[goal] for goal, copies in goals.items())
        )

        in_grid = [(Goal(card), self._grid[card]) for card in _CARDS if card in market.grid]
        buys = [
            _offer(Action.BUY, goal.card, goal.recipe, field, width)
            for goal, field in (*in_grid, *self._goals.items())
        ]
        self._sales = [_offer(Action.SELL, card, (), self._hand[card], width) for card in SQUARES.values()]
        self._squares = [offer for offer in buys if offer.card.shape is Shape.SQUARE]
        self._rockets = [offer for offer in buys if offer.card in ROCKETS]
        self._for_pips = [offer for offer in buys if offer.card in (Card.SUN, Card.RED_DWARF)]
        self._for_squares = [
            offer for offer in buys if offer.card.shape is Shape.DIAMOND or offer.card is Card.NOVA
        ]
        asked_for = {item for goal in goals for item in goal.recipe}
        self._rocket_diamonds = [offer for offer in self._for_squares if offer.card in asked_for]
        self._any_diamonds = self._bits(self._hand[card] for card in DIAMONDS.values())
        self._pip_bits = self._bits(
            (*(self._hand[pip] for pip in _PIPS), *(offer.field for offer in self._for_pips))
        )
        self._square_bits = self._bits(offer.field for offer in (*self._sales, *self._for_squares))
        self._endings: dict[int, Ending] = {}

    def counts(self, position: int) -> tuple[dict[Item, int], dict[Item, int], list[Goal]]:
        """The hand, the grid and the goals."""
        mask = self._mask
        return (
            {item: position >> field & mask for item, field in self._hand.items()},
            {item: position >> field & mask for item, field in self._grid.items()},
            [goal for goal, field in self._goals.items() for _ in range(position >> field & mask)],
        )

    def buys(self, position: int) -> list[PackedTrade]:
        return list(
            self._legal(position, (*self._rockets, *self._for_squares, *self._squares, *self._for_pips))
        )

    def moves(self, position: int) -> Iterator[PackedTrade]:
        """The trades that may have to come before another."""
        # A Diamond can wait until the rest of its Rocket's price is in hand.
        if near := [move.trade.pay for move in self._legal(position | self._any_diamonds, self._rockets)]:
            yield from self._legal(position, self._rockets)
            wanted = [offer for offer in self._rocket_diamonds if any(offer.card in pay for pay in near)]
            yield from self._legal(position, wanted)
        yield from self._legal(position, (*self._squares, *self._sales))
        # Sun and Red Dwarf can wait, unless a sale needs the Pips that they put in the Common Pool.
        if self._for_pips and (lacking := self._lacking(position)):
            offers = [offer for offer in self._for_pips if self._pips(position) >= STAR_PRICES[offer.card][0]]
            yield from (
                move for move in self._legal(position, offers) if not lacking.isdisjoint(move.trade.pay)
            )

    def ending(self, position: int) -> Ending:
        """The best Diamonds and Novas for the Squares, and the best Suns and Red Dwarfs for the Pips."""
        squares = self._ending(position & self._square_bits, self._square_bits, self._square_buys)
        pips = self._ending(position & self._pip_bits, self._pip_bits, self._pip_buys)
        return Ending(squares.gain + pips.gain, squares.steps + pips.steps)

    def _ending(self, part: int, bits: int, buys: Callable[[int], Iterable[PackedTrade]]) -> Ending:
        if part not in self._endings:
            best = Ending()
            for move in buys(part):
                self._spend(_ENDING_WORK)
                rest = self._ending(part - move.takes & bits, bits, buys)
                if move.gain + rest.gain > best.gain:
                    best = Ending(move.gain + rest.gain, (move.trade, *rest.steps))
            self._endings[part] = best
        return self._endings[part]

    def _square_buys(self, position: int) -> Iterator[PackedTrade]:
        return self._legal(position, self._for_squares)

    def _pip_buys(self, position: int) -> Iterator[PackedTrade]:
        """At the end, one payment is as good as another."""
        for offer in self._for_pips:
            if self._pips(position) >= STAR_PRICES[offer.card][0]:
                yield from islice(self._legal(position, [offer]), 1)

    def _legal(self, position: int, offers: Iterable[_Offer]) -> Iterator[PackedTrade]:
        spare, guarded = self._spare, position | self._spare
        for _, field, moves in offers:
            if position >> field & self._mask:
                for move in moves:
                    if guarded - move.takes & spare == spare:
                        yield move

    def _lacking(self, position: int) -> set[Item]:
        """The Pips that the Common Pool is short of, for a sale that the hand's Pips could make possible."""
        pool = {pip: position >> field & self._mask for pip, field in self._pool.items()}
        if min(pool.values()) >= 2:
            return set()
        paid_in = sum((position >> self._hand[pip] & self._mask) << self._pool[pip] for pip in _PIPS)
        prices = (sale.trade.receive for sale in self._legal(position + paid_in, self._sales))
        return {pip for price in prices for pip in price if pool[pip] < price.count(pip)}

    def _pips(self, position: int) -> int:
        return sum(position >> self._hand[pip] & self._mask for pip in _PIPS)

    def _bits(self, fields: Iterable[int]) -> int:
        return sum(self._mask << field for field in fields)
