"""A game for the rulebook, played by the rules with the box at hand."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from sheetkit.gempacked.box import Box
from sheetkit.gempacked.cards import Item, Pip
from sheetkit.gempacked.needs import PLAYERS
from sheetkit.gempacked.play import Game, Phase
from sheetkit.gempacked.player import play_turn
from sheetkit.gempacked.scoring import Hand
from sheetkit.gempacked.setup import Opening, set_up
from sheetkit.gempacked.trades import Action, Trade, in_order

_GAMES = 8
LONGEST_CHAIN = 3
_LARGEST_HAND = 9


class Example(NamedTuple):
    opening: Opening
    # Of the first turn: the Pips that its player has after drawing, and what is done with them.
    pips: Sequence[Item]
    first: Sequence[Trade]
    # The later turn that shows best how one trade leads to another.
    chain: Sequence[Trade]
    # What one player ends with.
    hand: Hand


def example_with(box: Box) -> Example:
    return max((_played(box, Random(seed)) for seed in range(_GAMES)), key=_clarity)


def _played(box: Box, random: Random) -> Example:
    game = Game(opening := set_up(box, PLAYERS[0], random), random)
    pips: Sequence[Item] = in_order((*opening.hands[0], *opening.pile[-2:]))
    turns = []
    while game.phase is not Phase.OVER:
        turns.append(play_turn(game, random))
    chain = max((turn for turn in turns if len(turn) <= LONGEST_CHAIN), key=_links, default=[])
    return Example(
        opening,
        pips,
        turns[0][:LONGEST_CHAIN],
        chain,
        min((seat.hand for seat in game.seats), key=lambda hand: len(hand.cards)),
    )


def _links(trades: Sequence[Trade]) -> tuple[int, bool]:
    paid_on = sum(bool({*earlier.taken} & {*later.given}) for earlier, later in pairwise(trades))
    return paid_on, any(trade.action is Action.SELL for trade in trades)


def _clarity(example: Example) -> tuple[bool, bool, tuple[int, bool], bool]:
    is_plain = len(example.first) == 1 and Pip.WILD not in example.pips
    mixes = is_plain and len(set(example.first[0].given)) == 2
    return len(example.hand.cards) <= _LARGEST_HAND, is_plain, _links(example.chain), mixes
