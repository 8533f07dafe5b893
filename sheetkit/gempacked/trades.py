"""Every way to buy and to sell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import combinations, combinations_with_replacement, product

from sheetkit.gempacked.cards import (
    GEMINOS,
    ITEMS,
    MADE_OF,
    MIXES,
    NORMAL_COLOURS,
    SQUARES,
    STAR_PRICES,
    Card,
    Colour,
    Item,
    Pip,
    Recipe,
    Shape,
)

Payment = tuple[Item, ...]

_ORDER = {item: place for place, item in enumerate(ITEMS)}
# Far more Rockets than a box has.
_REMEMBERED = 512


class Action(StrEnum):
    BUY = "buy"
    SELL = "sell"


@dataclass(frozen=True)
class Goal:
    """Sun, Red Dwarf, Nova, or a Rocket with its recipe."""

    card: Card
    recipe: Recipe = ()


@dataclass(frozen=True)
class Trade:
    """A buy has only `pay`, and a sale only `receive`: the card itself is in neither."""

    action: Action
    card: Card
    pay: Payment = ()
    receive: Payment = ()
    # Tells one Rocket from another.
    recipe: Recipe = ()

    @property
    def given(self) -> Payment:
        return self.pay if self.action is Action.BUY else (self.card,)

    @property
    def taken(self) -> Payment:
        return (self.card,) if self.action is Action.BUY else self.receive

    @cached_property
    def gain(self) -> int:
        return sum(item.points for item in self.taken) - sum(item.points for item in self.given)


@dataclass(frozen=True)
class Market:
    """All that one player's trades depend on."""

    hand: tuple[Item, ...] = ()
    grid: tuple[Card, ...] = ()
    pool: tuple[Pip, ...] = ()
    goals: tuple[Goal, ...] = ()


def in_order(items: Iterable[Item]) -> Payment:
    return tuple(sorted(items, key=_ORDER.__getitem__))


def combinations_for(colour: Colour) -> tuple[tuple[Colour, ...], ...]:
    """The colours that make this one, with no wild standing in."""
    if colour is Colour.WILD:
        pairs = ((*pair, colour) for pair in combinations(NORMAL_COLOURS, 2))
        return ((colour, colour), *pairs, *combinations(NORMAL_COLOURS, 4))
    return ((colour, colour), MIXES[colour]) if colour in MIXES else ((colour, colour),)


@lru_cache(maxsize=_REMEMBERED)
def buys_of(card: Card, recipe: Recipe = ()) -> tuple[Trade, ...]:
    """Each distinct payment once, those without a wild first. An action card has none."""
    payments = sorted(dict.fromkeys(map(in_order, _payments(card, recipe))), key=_wilds_in)
    return tuple(Trade(Action.BUY, card, payment, recipe=recipe) for payment in payments)


@lru_cache(maxsize=_REMEMBERED)
def sales_of(card: Item) -> tuple[Trade, ...]:
    """Only a Square can be sold."""
    if not isinstance(card, Card) or card.shape is not Shape.SQUARE or card.colour is None:
        return ()
    return tuple(
        Trade(Action.SELL, card, receive=in_order(GEMINOS[Shape.PIP][colour] for colour in colours))
        for colours in combinations_for(card.colour)
    )


def covers(held: Counter[Item], payment: Payment) -> bool:
    # A plain loop, as simulated games spend much of their time here.
    for item in payment:  # noqa: SIM110
        if held.get(item, 0) < payment.count(item):
            return False
    return True


def legal_trades(market: Market) -> tuple[Trade, ...]:
    """Two Rockets that have the same points and take the same payment count as one trade."""
    hand: Counter[Item] = Counter(market.hand)
    pool: Counter[Item] = Counter(market.pool)
    offers = [*(Goal(card) for card in Card if card in market.grid), *market.goals]
    buys = {
        (buy.card, buy.pay): buy
        for offer in offers
        for buy in buys_of(offer.card, offer.recipe)
        if covers(hand, buy.pay)
    }
    sales = (sale for square in SQUARES.values() if hand[square] for sale in sales_of(square))
    return (*buys.values(), *(sale for sale in sales if covers(pool, sale.receive)))


def _payments(card: Card, recipe: Recipe) -> Iterator[Iterable[Item]]:
    if card in STAR_PRICES:
        count, shape = STAR_PRICES[card]
        yield from combinations_with_replacement(GEMINOS[shape].values(), count)
    elif recipe:
        yield from _with_wilds(recipe)
    elif card.colour and card.shape:
        for colours in combinations_for(card.colour):
            parts = tuple(GEMINOS[MADE_OF[card.shape]][colour] for colour in colours)
            yield from [parts] if card.colour is Colour.WILD else _with_wilds(parts)


def _with_wilds(parts: Payment) -> Iterator[Payment]:
    """A wild Pip or Square may stand in for any of its shape. A wild Diamond stands in for nothing."""
    choices = []
    for part, count in Counter(parts).items():
        assert part.shape
        wild = part if part.shape is Shape.DIAMOND else GEMINOS[part.shape][Colour.WILD]
        choices.append(combinations_with_replacement(dict.fromkeys((part, wild)), count))
    return (sum(chosen, ()) for chosen in product(*choices))


def _wilds_in(payment: Payment) -> int:
    return sum(item.colour is Colour.WILD for item in payment)
