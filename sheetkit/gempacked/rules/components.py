"""The cards and tokens, what each is worth, every way to buy and sell, and what a player ends with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import ClassVar

from sheetkit.gempacked import GAME


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    ORANGE = "orange"
    GREEN = "green"
    PURPLE = "purple"
    WILD = "wild"


class Shape(StrEnum):
    """A Gemino's level: two of one make one of the next."""

    PIP = "pip"
    SQUARE = "square"
    DIAMOND = "diamond"


class _Item(StrEnum):
    @property
    def colour(self) -> Colour | None:
        """Only a Gemino has one, and a shape."""
        return _COLOURS.get(self)

    @property
    def shape(self) -> Shape | None:
        return _SHAPES.get(self)

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


class Pip(_Item):
    RED = "red_pip"
    YELLOW = "yellow_pip"
    BLUE = "blue_pip"
    ORANGE = "orange_pip"
    GREEN = "green_pip"
    PURPLE = "purple_pip"
    WILD = "wild_pip"

    @property
    def colour(self) -> Colour:
        return _COLOURS[self]


class Card(_Item):
    RED_SQUARE = "red_square"
    YELLOW_SQUARE = "yellow_square"
    BLUE_SQUARE = "blue_square"
    ORANGE_SQUARE = "orange_square"
    GREEN_SQUARE = "green_square"
    PURPLE_SQUARE = "purple_square"
    WILD_SQUARE = "wild_square"
    RED_DIAMOND = "red_diamond"
    YELLOW_DIAMOND = "yellow_diamond"
    BLUE_DIAMOND = "blue_diamond"
    ORANGE_DIAMOND = "orange_diamond"
    GREEN_DIAMOND = "green_diamond"
    PURPLE_DIAMOND = "purple_diamond"
    WILD_DIAMOND = "wild_diamond"
    SUN = "sun"
    RED_DWARF = "red_dwarf"
    NOVA = "nova"
    ROCKET_9 = "rocket_9"
    ROCKET_11 = "rocket_11"
    CHOMET = "chomet"
    SMALL_ASTEROID = "small_asteroid"
    MEDIUM_ASTEROID = "medium_asteroid"
    LARGE_ASTEROID = "large_asteroid"


Item = Card | Pip
# The Geminos that a Rocket asks for.
Recipe = tuple[Item, ...]

PRIMARIES = (Colour.RED, Colour.YELLOW, Colour.BLUE)
MIXES: Mapping[Colour, tuple[Colour, Colour]] = {
    Colour.ORANGE: (Colour.RED, Colour.YELLOW),
    Colour.GREEN: (Colour.YELLOW, Colour.BLUE),
    Colour.PURPLE: (Colour.RED, Colour.BLUE),
}
NORMAL_COLOURS = (*PRIMARIES, *MIXES)

PIPS: Mapping[Colour, Pip] = {colour: Pip(f"{colour}_pip") for colour in Colour}
SQUARES: Mapping[Colour, Card] = {colour: Card(f"{colour}_square") for colour in Colour}
DIAMONDS: Mapping[Colour, Card] = {colour: Card(f"{colour}_diamond") for colour in Colour}
GEMINOS: Mapping[Shape, Mapping[Colour, Item]] = {
    Shape.PIP: PIPS,
    Shape.SQUARE: SQUARES,
    Shape.DIAMOND: DIAMONDS,
}
# What a Square or a Diamond is paid in.
MADE_OF: Mapping[Shape, Shape] = {Shape.SQUARE: Shape.PIP, Shape.DIAMOND: Shape.SQUARE}
WORTH_IN_PIPS: Mapping[Shape, int] = {Shape.PIP: 1, Shape.SQUARE: 2, Shape.DIAMOND: 4}

# So many Geminos of one shape, in any colours.
STAR_PRICES: Mapping[Card, tuple[int, Shape]] = {
    Card.SUN: (3, Shape.PIP),
    Card.RED_DWARF: (5, Shape.PIP),
    Card.NOVA: (3, Shape.SQUARE),
}
STARS = tuple(STAR_PRICES)
ROCKETS = (Card.ROCKET_9, Card.ROCKET_11)
# The cards that are turned over when bought: the front shows the price, and the back the points.
GOALS = (*STARS, *ROCKETS)
# The Pips that each player draws.
ASTEROIDS: Mapping[Card, int] = {Card.SMALL_ASTEROID: 1, Card.MEDIUM_ASTEROID: 2, Card.LARGE_ASTEROID: 3}
ACTION_CARDS = (Card.CHOMET, *ASTEROIDS)

ITEMS: tuple[Item, ...] = (*Pip, *Card)

_COLOURS: Mapping[str, Colour] = {item: hue for items in GEMINOS.values() for hue, item in items.items()}
_SHAPES: Mapping[str, Shape] = {item: shape for shape, items in GEMINOS.items() for item in items.values()}
_POINTS: Mapping[Card, int] = {
    **dict.fromkeys(SQUARES.values(), 1),
    **{DIAMONDS[colour]: 5 for colour in PRIMARIES},
    **{DIAMONDS[colour]: 3 for colour in MIXES},
    Card.WILD_DIAMOND: 8,
    Card.SUN: 1,
    Card.RED_DWARF: 2,
    Card.NOVA: 6,
    Card.ROCKET_9: 9,
    Card.ROCKET_11: 11,
}
SCORING_CARDS = tuple(card for card in Card if card in _POINTS)


@dataclass(frozen=True)
class Points:
    """What each card is worth: the standard game's points, but for those that a box has of its own."""

    # None where a photo shows that a card has its own, and nobody has given them. It then counts as 0.
    own: tuple[tuple[Card, int | None], ...] = ()

    def __getitem__(self, item: Item) -> int:
        return self._all[item]

    @cached_property
    def _all(self) -> dict[Item, int]:
        points: dict[Item, int | None] = dict((*_POINTS.items(), *self.own))
        return {item: points.get(item) or 0 for item in ITEMS}

    @property
    def changed(self) -> dict[Card, int | None]:
        return {card: points for card, points in self.own if points != _POINTS[card]}

    @property
    def scale(self) -> float:
        """What Squares and Diamonds are worth, as a multiple of the standard."""
        cards = (*SQUARES.values(), *DIAMONDS.values())
        return self.of(cards) / STANDARD_POINTS.of(cards)

    def of(self, items: Iterable[Item]) -> int:
        return sum(map(self._all.__getitem__, items))

    def but(self, changes: Mapping[Card, int | None]) -> "Points":
        own = {**dict(self.own), **changes}
        return Points(tuple((card, own[card]) for card in SCORING_CARDS if card in own))


STANDARD_POINTS = Points()


ADVANCED_ROUNDS = 3


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    # None when nobody has counted them, as in a photo.
    pips: int | None = None


@dataclass(frozen=True)
class Holding:
    """What one GemPacked player ends with: one hand, or in Advanced Play one for each round."""

    game: ClassVar[str] = GAME
    rounds: tuple[Hand, ...]
    name: str | None = None
    accepted: bool = False
    advanced: bool = False
    points: Points = STANDARD_POINTS

    @property
    def pips(self) -> int | None:
        """Those that break a tie."""
        return self.rounds[-1].pips

    @property
    def cards(self) -> list[Card]:
        return [card for hand in self.rounds for card in hand.cards]

    @property
    def unknown(self) -> list[Card]:
        """The cards held whose points nobody has given."""
        return [card for card, points in self.points.own if points is None and card in self.cards]

    @property
    def standing(self) -> "Standing":
        """The points of all rounds, and the Pips of the last."""
        return Standing(self.points.of(self.cards), self.pips)


@dataclass(frozen=True)
class Standing:
    points: int
    pips: int | None

    def beats(self, other: "Standing") -> bool:
        """Pips break a tie only if both counts are known."""
        if self.points != other.points or self.pips is None or other.pips is None:
            return self.points > other.points
        return self.pips > other.pips


def ranks_of(standings: Sequence[Standing]) -> list[int]:
    """From 1, shared by ties."""
    return [1 + sum(other.beats(standing) for other in standings) for standing in standings]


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

    def gain(self, points: Points) -> int:
        return points.of(self.taken) - points.of(self.given)


@dataclass(frozen=True)
class Market:
    """All that one player's trades depend on."""

    hand: tuple[Item, ...] = ()
    grid: tuple[Card, ...] = ()
    pool: tuple[Pip, ...] = ()
    goals: tuple[Goal, ...] = ()
    points: Points = STANDARD_POINTS


def worth_in_pips(geminos: Iterable[Item]) -> int:
    return sum(WORTH_IN_PIPS[item.shape] for item in geminos if item.shape)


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
    distinct = dict.fromkeys(map(in_order, _payments(card, recipe)))
    payments = sorted(distinct, key=lambda payment: sum(item.colour is Colour.WILD for item in payment))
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
