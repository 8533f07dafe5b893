"""What a player ends a round with, and what it scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sheetkit.gempacked.cards import ACTION_CARDS, DIAMONDS, ROCKETS, SQUARES, Card

ADVANCED_ROUNDS = 3

_LINES: Mapping[str, tuple[Card, ...]] = {
    "squares": tuple(SQUARES.values()),
    "diamonds": tuple(DIAMONDS.values()),
    "sun": (Card.SUN,),
    "red_dwarf": (Card.RED_DWARF,),
    "nova": (Card.NOVA,),
    "rockets": ROCKETS,
}


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    # None when nobody has counted them, as in a photo.
    pips: int | None = None

    @property
    def points(self) -> int:
        return sum(card.points for card in self.cards)

    @property
    def action_cards(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card in ACTION_CARDS)


@dataclass(frozen=True)
class CardScore:
    """A GemPacked score: the points from each kind of card over all rounds, and each round's points."""

    squares: int
    diamonds: int
    sun: int
    red_dwarf: int
    nova: int
    rockets: int
    rounds: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.rounds)

    @property
    def lines(self) -> dict[str, int]:
        return {line: getattr(self, line) for line in _LINES}


def score_hands(hands: Sequence[Hand]) -> CardScore:
    held = Counter(card for hand in hands for card in hand.cards)
    lines = {line: sum(held[card] * card.points for card in cards) for line, cards in _LINES.items()}
    return CardScore(**lines, rounds=tuple(hand.points for hand in hands))


def winners(rounds_by_player: Sequence[Sequence[Hand]]) -> tuple[int, ...]:
    """Most points over all rounds, then most Pips left in the last; a tie after that is shared."""
    standings = [(score_hands(hands).total, hands[-1].pips or 0) for hands in rounds_by_player]
    return tuple(player for player, standing in enumerate(standings) if standing == max(standings))
