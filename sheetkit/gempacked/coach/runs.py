"""The run of trades that gains most points in one turn."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.components import Action, Card, Goal, Item, Market, Recipe, Shape, Trade

# Cards that feed no later trade can always be bought last. So a run is some `moves`, and then an `ending`.

# Any real table fits fields of this many bits, so all share their moves.
_LEAST_WIDTH = 9
# In the units of the search's budget.
_ENDING_WORK = 2
_PIPS: tuple[Item, ...] = tuple(components.PIPS.values())
_SQUARES, _DIAMONDS = tuple(components.SQUARES.values()), tuple(components.DIAMONDS.values())
_CARDS = (*_SQUARES, *_DIAMONDS)
_GEMINOS: tuple[Item, ...] = (*_PIPS, *_CARDS)


class _Move(NamedTuple):
    takes: int
    gives: int
    gain: int
    trade: Trade


class Run(NamedTuple):
    steps: tuple[Trade, ...] = ()
    gain: int = 0
    # False if the budget ran out, so that a better run may exist.
    proven: bool = True


class _Offer(NamedTuple):
    """A card to buy or to sell, and the field that counts it."""

    card: Card
    field: int
    moves: tuple[_Move, ...]


@cache
def _fields_of(width: int) -> tuple[dict[Item, int], dict[Item, int], dict[Item, int], int]:
    """The bit at which each count of the hand, the grid and the pool starts, and where the goals' follow."""
    free = count(0, width)
    hand, grid, pool = ({item: next(free) for item in items} for items in (_GEMINOS, _CARDS, _PIPS))
    return hand, grid, pool, next(free)


@lru_cache(maxsize=1024)
def _offer(
    action: Action, card: Card, recipe: Recipe, field: int, width: int, points: components.Points
) -> _Offer:
    hand, _, pool, _ = _fields_of(width)
    moves = (
        _Move(
            (1 << field) + _packed(hand, trade.pay) + _packed(pool, trade.receive),
            _packed(hand, trade.taken) + _packed(pool, trade.pay),
            trade.gain(points),
            trade,
        )
        for trade in (components.buys_of(card, recipe) if action is Action.BUY else components.sales_of(card))
    )
    return _Offer(card, field, tuple(moves))


def _packed(fields: dict[Item, int], items: Iterable[Item]) -> int:
    return sum(1 << fields[item] for item in items if item in fields)


class _Positions:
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

        offer_of = partial(_offer, width=width, points=market.points)
        in_grid = [(Goal(card), self._grid[card]) for card in _CARDS if card in market.grid]
        on_sale = *in_grid, *self._goals.items()
        buys = [offer_of(Action.BUY, goal.card, goal.recipe, field) for goal, field in on_sale]
        self._sales = [offer_of(Action.SELL, card, (), self._hand[card]) for card in _SQUARES]
        self._squares = [offer for offer in buys if offer.card.shape is Shape.SQUARE]
        self._rockets = [offer for offer in buys if offer.card in components.ROCKETS]
        self._for_pips = [offer for offer in buys if offer.card in (Card.SUN, Card.RED_DWARF)]
        self._for_squares = [offer for offer in buys if offer.card in (*_DIAMONDS, Card.NOVA)]
        asked_for = {item for goal in goals for item in goal.recipe}
        self._rocket_diamonds = [offer for offer in self._for_squares if offer.card in asked_for]
        self._any_diamonds = self._bits(self._hand[card] for card in _DIAMONDS)
        pips_held = self._bits(self._hand[pip] for pip in _PIPS)
        self._pip_bits = pips_held + self._bits(offer.field for offer in self._for_pips)
        self._square_bits = self._bits(offer.field for offer in (*self._sales, *self._for_squares))
        self._endings: dict[int, Run] = {}

    def counts(self, position: int) -> tuple[dict[Item, int], dict[Item, int], list[Goal]]:
        """The hand, the grid and the goals."""
        mask = self._mask
        return (
            {item: position >> field & mask for item, field in self._hand.items()},
            {item: position >> field & mask for item, field in self._grid.items()},
            [goal for goal, field in self._goals.items() for _ in range(position >> field & mask)],
        )

    def buys(self, position: int) -> Iterator[_Move]:
        return self._legal(position, (*self._rockets, *self._for_squares, *self._squares, *self._for_pips))

    def moves(self, position: int) -> Iterator[_Move]:
        """The trades that may have to come before another."""
        # A Diamond can wait until the rest of its Rocket's price is in hand.
        if near := [move.trade.pay for move in self._legal(position | self._any_diamonds, self._rockets)]:
            yield from self._legal(position, self._rockets)
            wanted = [offer for offer in self._rocket_diamonds if any(offer.card in pay for pay in near)]
            yield from self._legal(position, wanted)
        yield from self._legal(position, (*self._squares, *self._sales))
        # Sun and Red Dwarf can wait, unless a sale needs the Pips that they put in the Common Pool.
        if self._for_pips and (lacking := self._lacking(position)):
            buys = self._legal(position, self._within_reach(position))
            yield from (move for move in buys if not lacking.isdisjoint(move.trade.pay))

    def ending(self, position: int) -> Run:
        """The best Diamonds and Novas for the Squares, and the best Suns and Red Dwarfs for the Pips."""
        squares = self._ending(position & self._square_bits, self._square_bits, self._square_buys)
        pips = self._ending(position & self._pip_bits, self._pip_bits, self._pip_buys)
        return Run(squares.steps + pips.steps, squares.gain + pips.gain)

    def _ending(self, part: int, bits: int, buys: Callable[[int], Iterable[_Move]]) -> Run:
        if part not in self._endings:
            best = Run()
            for move in buys(part):
                self._spend(_ENDING_WORK)
                rest = self._ending(part - move.takes & bits, bits, buys)
                if move.gain + rest.gain > best.gain:
                    best = Run((move.trade, *rest.steps), move.gain + rest.gain)
            self._endings[part] = best
        return self._endings[part]

    def _square_buys(self, position: int) -> Iterator[_Move]:
        return self._legal(position, self._for_squares)

    def _pip_buys(self, position: int) -> Iterator[_Move]:
        """At the end, one payment is as good as another."""
        for offer in self._within_reach(position):
            yield from islice(self._legal(position, [offer]), 1)

    def _legal(self, position: int, offers: Iterable[_Offer]) -> Iterator[_Move]:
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

    def _within_reach(self, position: int) -> list[_Offer]:
        """The stars for which the hand has enough Pips."""
        pips = sum(position >> self._hand[pip] & self._mask for pip in _PIPS)
        return [offer for offer in self._for_pips if pips >= components.STAR_PRICES[offer.card][0]]

    def _bits(self, fields: Iterable[int]) -> int:
        return sum(self._mask << field for field in fields)


# A wild Square can sell for so many Pips. Counted so, no trade adds to a hand's worth in Pips.
_WILD_SQUARE_WORTH = 4


class _Prize(NamedTuple):
    """A Diamond or a goal, with the least that it takes."""

    card: Card
    diamonds: Recipe
    worth: int
    squares: int


def _prizes(hand: Mapping[Item, int], grid: Mapping[Item, int], goals: Sequence[Goal]) -> tuple[_Prize, ...]:
    """Those for which the right Squares and Diamonds are in sight."""
    squares = tuple(hand[square] + grid[square] for square in _SQUARES)
    diamonds = [card for card in _DIAMONDS for _ in range(grid[card]) if _prize(card, (), squares)]
    offers: list[tuple[Card, Recipe]] = [(card, ()) for card in diamonds]
    for goal in goals:
        if all(hand[item] or item in diamonds for item in goal.recipe if item.shape is Shape.DIAMOND):
            offers.append((goal.card, goal.recipe))
    return tuple(prize for offer in offers if (prize := _prize(*offer, squares)))


def _most_points(
    spend: Callable[[int], None],
    points: components.Points,
    prizes: tuple[_Prize, ...],
    worth: int,
    squares: int,
) -> int:
    """Of the best prizes that so much worth and so many Squares pay for, and the Squares left over."""
    best = {(worth, squares): 0}
    for prize in prizes:
        spend(len(best))
        gain = points[prize.card] - points.of(prize.diamonds)
        for (worth, squares), gained in list(best.items()):
            if min(left := (worth - prize.worth, squares - prize.squares)) >= 0:
                best[left] = max(best.get(left, 0), gained + gain)
    a_square = max(points[square] for square in _SQUARES)
    return max(gained + a_square * min(squares, worth // 2) for (worth, squares), gained in best.items())


@lru_cache(maxsize=2**14)
def _prize(card: Card, recipe: Recipe, squares: tuple[int, ...]) -> _Prize | None:
    """None if the Squares in sight, counted by colour, are not those that it takes."""
    in_sight: Counter[Item] = Counter(dict(zip(_SQUARES, squares, strict=True)))
    for buy in components.buys_of(card, recipe):
        if components.covers(in_sight, tuple(item for item in buy.pay if item.shape is Shape.SQUARE)):
            count = Counter(item.shape for item in buy.pay)
            diamonds = tuple(item for item in buy.pay if item.shape is Shape.DIAMOND)
            if card is Card.WILD_DIAMOND:
                return _Prize(card, (), 2 * _WILD_SQUARE_WORTH, 4 - min(2, in_sight[Card.WILD_SQUARE]))
            return _Prize(card, diamonds, count[Shape.PIP] + 2 * count[Shape.SQUARE], count[Shape.SQUARE])
    return None


BUDGET = 10_000_000
_NEW_POSITION_WORK = 10
_UPPER_BOUND_WORK = 60
# Once the gain is known, finding a shorter run to it is only a nicety.
_SHARE_FOR_SHORTENING = 20


def best_run(market: Market, budget: int = BUDGET) -> Run:
    search = _Search(market)
    try:
        search.improve(budget)
    except OutOfBudget:
        best = max(search.best, search.greedy(), key=lambda path: path.gain)
        return Run(best.steps, best.gain, proven=False)
    with suppress(OutOfBudget):
        search.shorten(budget // _SHARE_FOR_SHORTENING)
    return Run(search.best.steps, search.best.gain)


class _Path(NamedTuple):
    position: int
    gain: int = 0
    steps: tuple[Trade, ...] = ()

    def then(self, move: _Move) -> "_Path":
        position = self.position - move.takes + move.gives
        return _Path(position, self.gain + move.gain, (*self.steps, move.trade))


class _Search:
    """A position fixes the points gained on the way to it, so each is looked at once."""

    def __init__(self, market: Market) -> None:
        self._budget = Budget(0)
        self._positions = _Positions(market, self._budget.spend)
        self._most_points = cache(partial(_most_points, self._budget.spend, market.points))
        self._points = market.points
        self._start = _Path(self._positions.start)
        self.best = self._start

    def improve(self, budget: int) -> None:
        """From the path that would gain most if it ended now."""
        self._budget.limit = self._budget.spent + budget
        paths, seen = [(-self._try_ending(self._start), 0, self._start)], {self._start.position}
        most = self._most_after(self._start)
        while paths and self.best.gain < most:
            *_, path = heappop(paths)
            if self._most_after(path) > self.best.gain:
                for onward in self._onward(path, seen):
                    heappush(paths, (-self._try_ending(onward), len(onward.steps), onward))

    def shorten(self, budget: int) -> None:
        self._budget.limit = self._budget.spent + budget
        paths, seen = deque([self._start]), {self._start.position}
        while paths and len((path := paths.popleft()).steps) + 1 < len(self.best.steps):
            if self._most_after(path) >= self.best.gain:
                for onward in self._onward(path, seen):
                    self._try_ending(onward)
                    paths.append(onward)

    def greedy(self) -> _Path:
        """So that even a table too large to search gets a fair answer."""
        path = self._start
        while gaining := [move for move in self._positions.buys(path.position) if move.gain > 0]:
            path = path.then(max(gaining, key=lambda move: move.gain / len(move.trade.pay)))
        return path

    def _try_ending(self, path: _Path) -> int:
        ending = self._positions.ending(path.position)
        gain, length = path.gain + ending.gain, len(path.steps) + len(ending.steps)
        if (gain, -length) > (self.best.gain, -len(self.best.steps)):
            self.best = _Path(path.position, gain, path.steps + ending.steps)
        return gain

    def _onward(self, path: _Path, seen: set[int]) -> Iterator[_Path]:
        for move in self._positions.moves(path.position):
            is_new = (position := path.position - move.takes + move.gives) not in seen
            self._budget.spend(_NEW_POSITION_WORK if is_new else 1)
            if is_new:
                seen.add(position)
                yield path.then(move)

    def _most_after(self, path: _Path) -> int:
        """No run that begins so gains more."""
        self._budget.spend(_UPPER_BOUND_WORK)
        hand, grid, goals = self._positions.counts(path.position)
        held, on_sale = (sum(place[square] for square in _SQUARES) for place in (hand, grid))
        worth = sum(hand[pip] for pip in _PIPS) + 2 * (held + hand[Card.WILD_SQUARE])
        # Two wild Pips buy a wild Square, and so double their worth.
        worth += min(hand[components.Pip.WILD], 2 * grid[Card.WILD_SQUARE])
        at_stake = sum(hand[square] * self._points[square] for square in _SQUARES)
        return path.gain - at_stake + self._most_points(_prizes(hand, grid, goals), worth, held + on_sale)
