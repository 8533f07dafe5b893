"""Whole games between computer players, and what they show about a box."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from sheetkit.gempacked.box import Box
from sheetkit.gempacked.cards import ACTION_CARDS, Card
from sheetkit.gempacked.play import Game, Phase
from sheetkit.gempacked.player import play_turn
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS, Hand, ranks_of, standing_of
from sheetkit.gempacked.setup import set_up
from sheetkit.gempacked.trades import Action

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

    @property
    def share(self) -> float:
        return self.bought / self.offered


@dataclass(frozen=True)
class Summary:
    games: int
    turns: Distribution
    scores: Distribution
    winning_scores: Distribution
    points_by_seat: tuple[float, ...]
    # A shared win is split.
    wins_by_seat: tuple[float, ...]
    # How far the first seat's share of wins could be off, 19 times in 20.
    edge_margin: float
    shared_wins: float
    demand: dict[Card, Demand]

    @property
    def first_player_edge(self) -> float:
        return self.wins_by_seat[0] - 1 / len(self.wins_by_seat)

    @property
    def unwanted(self) -> tuple[Card, ...]:
        return tuple(card for card, demand in self.demand.items() if demand.share < UNWANTED_BELOW)


def play_out(box: Box, players: int, random: Random, advanced: bool = False) -> Outcome:
    turns, offered, bought = 0, Counter[Card](), Counter[Card]()
    hands: list[list[Hand]] = [[] for _ in range(players)]
    for round in range(1, ADVANCED_ROUNDS + 1) if advanced else [None]:
        game = Game(set_up(box, players, random, round), random)
        while game.phase is not Phase.OVER:
            bought.update(trade.card for trade in play_turn(game, random) if trade.action is Action.BUY)
        turns += game.turns
        offered += game.offered
        for rounds, seat in zip(hands, game.seats, strict=True):
            rounds.append(seat.hand)
    standings = list(map(standing_of, hands))
    winners = tuple(seat for seat, rank in enumerate(ranks_of(standings)) if rank == 1)
    return Outcome(turns, tuple(standing.points for standing in standings), winners, offered, bought)


def summarise(outcomes: Sequence[Outcome]) -> Summary:
    games, seats = len(outcomes), range(len(outcomes[0].points))
    offered, bought = Counter[Card](), Counter[Card]()
    for outcome in outcomes:
        offered.update(outcome.offered)
        bought.update(outcome.bought)
    fair = 1 / len(seats)
    return Summary(
        games,
        _distribution(outcome.turns for outcome in outcomes),
        _distribution(points for outcome in outcomes for points in outcome.points),
        _distribution(max(outcome.points) for outcome in outcomes),
        tuple(fmean(outcome.points[seat] for outcome in outcomes) for seat in seats),
        tuple(fmean((seat in each.winners) / len(each.winners) for each in outcomes) for seat in seats),
        _STANDARD_ERRORS_FOR_95_PERCENT * sqrt(fair * (1 - fair) / games),
        fmean(len(outcome.winners) > 1 for outcome in outcomes),
        {
            card: Demand(offered[card] / games, bought[card] / games)
            for card in Card
            if offered[card] and card not in ACTION_CARDS
        },
    )


def _distribution(numbers: Iterable[int]) -> Distribution:
    values = list(numbers)
    return Distribution(fmean(values), pstdev(values), min(values), max(values))
