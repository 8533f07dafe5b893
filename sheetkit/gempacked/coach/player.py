"""A computer player, and what whole games between such players show about a box."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from sheetkit.gempacked.coach.runs import best_run
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import Box, BoxDesign
from sheetkit.gempacked.rules.components import Card, Goal, Item, Pip, Shape, Trade
from sheetkit.gempacked.rules.play import PIPS_A_TURN, Game, Phase, set_up

# The points that a Gemino may yet earn, beyond its own. A Pip makes about one, by way of a Diamond.
_PROMISE: dict[Item, float] = {
    **dict.fromkeys(components.PIPS.values(), 0.9),
    **{components.SQUARES[colour]: 1.2 for colour in components.PRIMARIES},
    **{components.SQUARES[colour]: 1.0 for colour in components.MIXES},
    Pip.WILD: 1.15,
    Card.WILD_SQUARE: 2.4,
}
# Added for each Pip's worth of a Gemino that the chosen Rocket takes.
_FOR_THE_ROCKET = 0.3
# With fewer turns than this to come, promise fades.
_PATIENCE_TURNS = 3
# Beyond so many Squares, more are unlikely to find a use.
_HOARD = 4
_HOARDED_SHARE = 0.35
# Enough to prove most last turns, and small enough for thousands of games.
_LAST_TURN_BUDGET = 2_000
# No price but a Rocket's and the Red Dwarf's takes more of one Gemino.
_MOST_ALIKE = 3
_SQUARES = frozenset(components.SQUARES.values())
_WORTH = {item: components.WORTH_IN_PIPS[item.shape] for item in (*Pip, *Card) if item.shape}
_FOR_PIPS = (Card.SUN, Card.RED_DWARF)


def play_turn(game: Game, random: Random) -> list[Trade]:
    """The active seat's turn, and every seat's answer to a Chomet after it. Returns the trades made.

    The player saves for a Rocket, prizes Geminos while it has time to use them, and then cashes in.
    """
    if game.may_refresh:
        game.refresh()
    game.draw()
    made = []
    for trade in _trades(game) if game.pile else best_run(game.market, _LAST_TURN_BUDGET).steps:
        game.trade(trade)
        made.append(trade)
    game.end_turn()
    while game.phase is Phase.CHOMET:
        game.discard(random.choice(game.beside_chomet))
    return made


def _trades(game: Game) -> Iterator[Trade]:
    """Each must be made before the next is asked for."""
    held = game.seats[game.active]
    while True:
        valuation = _Valuation(game)
        offers = [
            *((card, ()) for card in dict.fromkeys(game.grid) if card),
            *((goal.card, goal.recipe) for goal in game.goals if _is_worth_a_look(goal.card, game.points)),
        ]
        plans = [(valuation.of([buy]), [buy]) for buy in _buys(offers, held)]
        if max((worth for worth, _ in plans), default=0) <= 0:
            plans = [(valuation.of(plan), plan) for plan in _swaps(game, held, valuation)]
        worth, plan = max(plans, key=lambda pair: pair[0], default=(0, []))
        if worth <= 0:
            return
        yield from plan


def _buys(offers: Iterable[tuple[Card, components.Recipe]], held: Counter[Item]) -> Iterator[Trade]:
    pips, squares = (
        tuple(item for item in items.values() for _ in range(min(held.get(item, 0), _MOST_ALIKE)))
        for items in (components.PIPS, components.SQUARES)
    )
    wilds = held.get(Pip.WILD, 0) + held.get(Card.WILD_SQUARE, 0)
    for card, recipe in offers:
        if recipe:
            if sum(not held.get(item) for item in recipe) <= wilds:
                buys = components.buys_of(card, recipe)
                yield from (buy for buy in buys if components.covers(held, buy.pay))
        else:
            yield from _affordable(card, pips if card in _SQUARES or card in _FOR_PIPS else squares)


def _is_worth_a_look(goal: Card, points: components.Points) -> bool:
    """At their standard points, Sun and Red Dwarf are never worth Pips that still have promise."""
    return goal not in _FOR_PIPS or points[goal] > components.STANDARD_POINTS[goal] * points.scale


@lru_cache(maxsize=8)
def _promises(points: components.Points) -> dict[Item, float]:
    """They grow with the box's points. What a Square is already worth, it cannot earn again."""
    ahead = {item: points[item] - components.STANDARD_POINTS[item] * points.scale for item in _PROMISE}
    return {item: max(0, promise * points.scale - ahead[item]) for item, promise in _PROMISE.items()}


@lru_cache(maxsize=2**16)
def _affordable(card: Card, geminos: tuple[Item, ...]) -> tuple[Trade, ...]:
    held = Counter(geminos)
    return tuple(buy for buy in components.buys_of(card) if components.covers(held, buy.pay))


def _swaps(game: Game, held: Counter[Item], valuation: "_Valuation") -> Iterator[list[Trade]]:
    """A sale, and the Square or Rocket that its Pips then buy."""
    offers: list[tuple[Card, components.Recipe]] = [
        (card, ()) for card in components.SQUARES.values() if card in game.grid
    ]
    if valuation.rocket:
        offers.append((valuation.rocket.card, valuation.rocket.recipe))
    for colour, square in components.SQUARES.items():
        if held[square] and colour is not components.Colour.WILD:
            for sale in components.sales_of(square):
                if components.covers(game.pool, sale.receive):
                    after = held.copy()
                    after[square] -= 1
                    after.update(sale.receive)
                    yield from ([sale, buy] for buy in _buys(offers, after) if buy.card is not square)


class _Valuation:
    """What the active player thinks a change of hand is worth, in points."""

    def __init__(self, game: Game) -> None:
        self._held = held = game.seats[game.active]
        self._points, self._promises = game.points, _promises(game.points)
        turns = len(game.pile) / (PIPS_A_TURN * len(game.seats))
        self._patience = min(1.0, (turns + 1) / (_PATIENCE_TURNS + 1))
        self._hoards = sum(held[square] for square in components.SQUARES.values()) > _HOARD

        def distance(rocket: Goal) -> float:
            recipe = rocket.recipe
            lacking = sum(_WORTH[item] * max(0, recipe.count(item) - held[item]) for item in set(recipe))
            return lacking - game.points[rocket.card] / 2

        self.rocket = min((goal for goal in game.goals if goal.recipe), key=distance, default=None)
        self._wanted = self.rocket.recipe if self.rocket else ()

    def of(self, trades: Sequence[Trade]) -> float:
        change: dict[Item, int] = {}
        for trade in trades:
            for item in trade.taken:
                change[item] = change.get(item, 0) + 1
            for item in trade.given:
                change[item] = change.get(item, 0) - 1
        worth = 0.0
        for item, more in change.items():
            promise = self._promises.get(item, 0) * more
            if self._hoards and more < 0 and item.shape is Shape.SQUARE and item is not Card.WILD_SQUARE:
                promise *= _HOARDED_SHARE
            if (wanted := self._wanted.count(item)) and not any(trade.recipe for trade in trades):
                had = self._held[item]
                promise += (min(wanted, had + more) - min(wanted, had)) * _WORTH[item] * _FOR_THE_ROCKET
            worth += self._points[item] * more + promise * self._patience
        return worth


# A card that is bought less than once in this many times that it comes up is one that nobody buys.
UNWANTED_BELOW = 0.05
_STANDARD_ERRORS_FOR_95_PERCENT = 1.96


@dataclass(frozen=True)
class Outcome:
    turns: int
    # By seat, and seat 0 starts.
    points: tuple[int, ...]
    winners: tuple[int, ...]
    offered: Counter[Card]
    bought: Counter[Card]
    # Each that lay on the table, and whether it was bought.
    rockets: tuple[tuple[Goal, bool], ...] = ()


@dataclass(frozen=True)
class Distribution:
    mean: float
    deviation: float
    least: int
    most: int


@dataclass(frozen=True)
class Demand:
    """In an average game."""

    offered: float
    bought: float
    share: float


@dataclass(frozen=True)
class RecipeDemand(Demand):
    card: Card
    points: int
    # Of dealt recipes only the shapes, as each game has other colours.
    recipe: tuple[Item | Shape, ...]
    # In Pips.
    price: int


@dataclass(frozen=True)
class Summary:
    """Under the names that its JSON has."""

    games: int
    turns: Distribution
    scores: Distribution
    winning_scores: Distribution
    points_by_seat: tuple[float, ...]
    # A shared win is split.
    wins_by_seat: tuple[float, ...]
    first_player_edge: float
    # How far the first seat's share of wins could be off, 19 times in 20.
    edge_margin: float
    shared_wins: float
    cards: dict[Card, Demand]
    recipes: tuple[RecipeDemand, ...]
    unwanted: tuple[Card, ...]


def play_out(box: Box, players: int, random: Random, advanced: bool = False) -> Outcome:
    turns, offered, bought = 0, Counter[Card](), Counter[Card]()
    hands: list[list[components.Hand]] = [[] for _ in range(players)]
    rockets: list[tuple[Goal, bool]] = []
    for round in range(1, components.ADVANCED_ROUNDS + 1) if advanced else [None]:
        game = Game(set_up(box, players, random, round), random)
        laid_out = Counter(goal for goal in game.goals if goal.recipe)
        while game.phase is not Phase.OVER:
            trades = play_turn(game, random)
            bought.update(trade.card for trade in trades if trade.action is components.Action.BUY)
        turns += game.turns
        offered += game.offered
        for goal, copies in laid_out.items():
            rockets += [(goal, copy >= game.goals.count(goal)) for copy in range(copies)]
        for rounds, hand in zip(hands, game.hands, strict=True):
            rounds.append(hand)
    standings = [components.Holding(tuple(rounds), points=box.look.points).standing for rounds in hands]
    winners = tuple(seat for seat, rank in enumerate(components.ranks_of(standings)) if rank == 1)
    points = tuple(standing.points for standing in standings)
    return Outcome(turns, points, winners, offered, bought, tuple(rockets))


def summarise(outcomes: Sequence[Outcome], design: BoxDesign) -> Summary:
    games, seats = len(outcomes), range(len(outcomes[0].points))
    offered = sum((outcome.offered for outcome in outcomes), Counter[Card]())
    bought = sum((outcome.bought for outcome in outcomes), Counter[Card]())
    fair = 1 / len(seats)
    wins = tuple(fmean((seat in each.winners) / len(each.winners) for each in outcomes) for seat in seats)
    cards = {
        card: Demand(offered[card] / games, bought[card] / games, bought[card] / offered[card])
        for card in Card
        if offered[card] and card not in components.ACTION_CARDS
    }
    return Summary(
        games,
        _distribution(outcome.turns for outcome in outcomes),
        _distribution(points for outcome in outcomes for points in outcome.points),
        _distribution(max(outcome.points) for outcome in outcomes),
        tuple(fmean(outcome.points[seat] for outcome in outcomes) for seat in seats),
        wins,
        wins[0] - fair,
        _STANDARD_ERRORS_FOR_95_PERCENT * sqrt(fair * (1 - fair) / games),
        fmean(len(outcome.winners) > 1 for outcome in outcomes),
        cards,
        tuple(_recipe_demands(outcomes, design)),
        tuple(card for card, demand in cards.items() if demand.share < UNWANTED_BELOW),
    )


def _recipe_demands(outcomes: Sequence[Outcome], design: BoxDesign) -> Iterator[RecipeDemand]:
    sales: dict[tuple[Card, int, tuple[Item | Shape, ...]], list[bool]] = {}
    for goal, is_bought in (rocket for outcome in outcomes for rocket in outcome.rockets):
        is_listed = goal.recipe in design.rockets[goal.card].recipes
        recipe = tuple(item.shape if item.shape and not is_listed else item for item in goal.recipe)
        sales.setdefault((goal.card, components.worth_in_pips(goal.recipe), recipe), []).append(is_bought)
    for card, price, recipe in sorted(sales, key=lambda key: (components.ROCKETS.index(key[0]), key)):
        sold, games, points = sales[card, price, recipe], len(outcomes), design.look.points[card]
        yield RecipeDemand(len(sold) / games, sum(sold) / games, fmean(sold), card, points, recipe, price)


def _distribution(numbers: Iterable[int]) -> Distribution:
    values = list(numbers)
    return Distribution(fmean(values), pstdev(values), min(values), max(values))
