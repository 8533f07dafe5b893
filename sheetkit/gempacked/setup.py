"""From the box to the table on which the first turn starts."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Literal

from sheetkit.errors import SheetkitError
from sheetkit.gempacked.box import Box, Deck
from sheetkit.gempacked.cards import ROCKETS, STARS, Card, Pip, Shape
from sheetkit.gempacked.needs import Needs, needs_of
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.gempacked.trades import Goal

STARTING_PIPS = 2


class ShortBoxError(SheetkitError):
    """The box has too little to set up with. `key` is the layout's key at fault."""

    def __init__(self, key: Literal["pips", "cards"], message: str) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Opening:
    """The top of the deck and of the pile is at the end. Seats count from 0, clockwise."""

    needs: Needs
    # Of Advanced Play; None in the ordinary game.
    round: int | None
    first_seat: int
    goals: tuple[Goal, ...]
    # Row by row.
    grid: tuple[Card, ...]
    deck: tuple[Card, ...]
    pile: tuple[Pip, ...]
    hands: tuple[tuple[Pip, ...], ...]
    # The tokens that are in the game, by their backs.
    gold_pips: int
    blue_pips: int


def face_down(round: int | None, drawn: int) -> int:
    """How many of the Pips that a player draws at one time are hidden, from the first."""
    return drawn if round == ADVANCED_ROUNDS else min(drawn, 1) if round == 2 else 0


def set_up(box: Box, players: int, random: Random, round: int | None = None) -> Opening:
    needs = needs_of(players)
    if round is not None and not 1 <= round <= ADVANCED_ROUNDS:
        raise SheetkitError(f"Advanced Play has rounds 1 to {ADVANCED_ROUNDS}, and no round {round}.")
    decks = tuple(Deck) if needs.blue_deck else (Deck.GOLD,)
    cards = [Card(piece.item) for piece in box.cards if piece.deck in decks]
    rockets = [Goal(Card(piece.item), piece.recipe) for piece in box.cards if piece.item in ROCKETS]
    # A layout may leave goals out, and then the table has those that there are.
    stars = map(Goal, (Counter(needs.stars) & Counter(cards)).elements())
    goals = (*random.sample(rockets, min(needs.rockets, len(rockets))), *stars)
    grid, deck = _deal_grid([card for card in cards if card not in STARS], needs, random)

    gold, blue = ([Pip(piece.item) for piece in box.tokens if piece.deck is back] for back in Deck)
    if needs.blue_pips is not None:
        blue = random.sample(blue, min(needs.blue_pips, len(blue)))
    pile = gold + blue
    if len(pile) <= STARTING_PIPS * players:
        raise ShortBoxError(
            "pips", f'{len(pile)} Pips are too few for {players} players. Raise the layout\'s "pips".'
        )
    random.shuffle(pile)
    first = (round - 1) % players if round else 0
    shares = [
        min((seat - first) % players, STARTING_PIPS) if round else STARTING_PIPS for seat in range(players)
    ]
    hands = tuple(tuple(pile.pop() for _ in range(share)) for share in shares)
    return Opening(needs, round, first, goals, grid, deck, tuple(pile), hands, len(gold), len(blue))


def _deal_grid(cards: list[Card], needs: Needs, random: Random) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Action cards and Diamonds over the limit are passed over, and shuffled back into the deck."""
    random.shuffle(cards)
    grid: list[Card] = []
    deck, diamonds = [], 0
    for card in cards:
        fits = card.shape is Shape.SQUARE or (
            card.shape is Shape.DIAMOND and diamonds < needs.opening_diamonds
        )
        if fits and len(grid) < needs.grid_size:
            grid.append(card)
            diamonds += card.shape is Shape.DIAMOND
        else:
            deck.append(card)
    if len(grid) < needs.grid_size:
        raise ShortBoxError(
            "cards",
            f"these cards cannot fill a grid of {needs.grid_size} with at most {needs.opening_diamonds} "
            'Diamonds. Add Squares to the layout\'s "cards".',
        )
    random.shuffle(deck)
    return tuple(grid), tuple(deck)
