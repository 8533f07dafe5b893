"""What a player ends a round with, and who is ahead."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetkit.gempacked.cards import Card

ADVANCED_ROUNDS = 3


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    # None when nobody has counted them, as in a photo.
    pips: int | None = None

    @property
    def points(self) -> int:
        return sum(card.points for card in self.cards)


@dataclass(frozen=True)
class Standing:
    points: int
    pips: int | None

    def beats(self, other: "Standing") -> bool:
        """Pips break a tie only if both counts are known."""
        if self.points != other.points or self.pips is None or other.pips is None:
            return self.points > other.points
        return self.pips > other.pips


def standing_of(rounds: Sequence[Hand]) -> Standing:
    """The points of all rounds, and the Pips of the last."""
    return Standing(sum(hand.points for hand in rounds), rounds[-1].pips)


def ranks_of(standings: Sequence[Standing]) -> list[int]:
    """From 1, shared by ties."""
    return [1 + sum(other.beats(standing) for other in standings) for standing in standings]
