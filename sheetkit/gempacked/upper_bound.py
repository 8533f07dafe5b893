"""A number of points that no run of trades can beat, which lets the search for the best one stop early.

Apart from wilds, trading neither makes nor changes paint: a red Pip is red paint, an orange one is half red
and half yellow, and a Square is the paint of two Pips. Nor is any Square used twice. So the best that can
happen is to get those cards, of the ones on offer, for which the paint and the Squares are enough.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetkit.gempacked.cards import (
    DIAMONDS,
    GEMINOS,
    MIXES,
    PIPS,
    PRIMARIES,
    SQUARES,
    STAR_PRICES,
    WORTH_IN_PIPS,
    Card,
    Colour,
    Item,
    Pip,
    Shape,
)
from sheetkit.gempacked.trades import Goal

# Paint is counted in halves of a Pip.
_PIP = 2
_SQUARE = 2 * _PIP
# A wild Square sells for up to four Pips, of any colours.
_WILD_SQUARE = 4 * _PIP


def _paint_of(colour: Colour, shape: Shape) -> tuple[int, ...]:
    parts = MIXES.get(colour, (colour, colour))
    return tuple(WORTH_IN_PIPS[shape] * parts.count(primary) for primary in PRIMARIES)


_PAINT = {item: _paint_of(colour, shape) for shape in Shape for colour, item in GEMINOS[shape].items()}
_SPENDABLE: tuple[Item, ...] = (*PIPS.values(), *SQUARES.values())


class _Prize(NamedTuple):
    """A Diamond or a goal, with the least that it takes."""

    card: Card
    # Less those of the Diamonds that it takes.
    points: int
    paint: tuple[int, ...]
    all_paint: int
    squares: int
    diamonds: frozenset[Item] = frozenset()


class _Means(NamedTuple):
    paint: tuple[int, ...]
    # What wilds could add in any colour.
    wild_paint: int
    all_paint: int
    squares: int
    diamonds: frozenset[Item]


class UpperBound:
    """For one search, whose budget it draws on through `spend`."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._known: dict[tuple[tuple[_Prize, ...], _Means], int] = {}

    def gain(self, hand: Mapping[Item, int], grid: Mapping[Item, int], goals: Sequence[Goal]) -> int:
        squares = tuple(hand[square] + grid[square] for square in SQUARES.values())
        offers = [*(Goal(card) for card in DIAMONDS.values() for _ in range(grid[card])), *goals]
        means = _means(hand, grid[Card.WILD_SQUARE], sum(squares))
        prizes = tuple(prize for offer in offers if (prize := _prize(offer.card, offer.recipe, squares)))
        if (prizes, means) not in self._known:
            self._known[prizes, means] = self._most(prizes, means)
        return self._known[prizes, means] - sum(hand[square] for square in SQUARES.values())

    def _most(self, prizes: Sequence[_Prize], means: _Means) -> int:
        """Diamonds come first among the prizes, so a Rocket knows whether those that it takes are there."""
        red, yellow, blue = means.paint
        baskets = {(red, yellow, blue, means.all_paint, means.squares, means.diamonds): 0}
        asked_for = frozenset().union(*(prize.diamonds for prize in prizes))
        for prize in prizes:
            self._spend(len(baskets))
            won = asked_for & {prize.card}
            for (red, yellow, blue, paint, squares, diamonds), points in list(baskets.items()):
                if paint < prize.all_paint or squares < prize.squares or not prize.diamonds <= diamonds:
                    continue
                red, yellow, blue = red - prize.paint[0], yellow - prize.paint[1], blue - prize.paint[2]
                if min(red, 0) + min(yellow, 0) + min(blue, 0) + means.wild_paint >= 0:
                    left = (
                        red,
                        yellow,
                        blue,
                        paint - prize.all_paint,
                        squares - prize.squares,
                        diamonds | won,
                    )
                    baskets[left] = max(baskets.get(left, 0), points + prize.points)
        return max(points + min(left[4], left[3] // _SQUARE) for left, points in baskets.items())


def _means(hand: Mapping[Item, int], wilds_in_grid: int, squares: int) -> _Means:
    red = yellow = blue = 0
    for item in _SPENDABLE:
        if count := hand[item]:
            paint = _PAINT[item]
            red, yellow, blue = red + count * paint[0], yellow + count * paint[1], blue + count * paint[2]
    wild = hand[Pip.WILD] * _PIP + hand[Card.WILD_SQUARE] * _WILD_SQUARE
    # Two wild Pips buy a wild Square, which sells for four Pips.
    profit = min(hand[Pip.WILD], 2 * wilds_in_grid) * _PIP
    return _Means(
        (red, yellow, blue),
        wild + wilds_in_grid * _WILD_SQUARE,
        red + yellow + blue + wild + profit,
        squares,
        frozenset(card for card in DIAMONDS.values() if hand[card]),
    )


@lru_cache(maxsize=2**14)
def _prize(card: Card, recipe: tuple[Item, ...], squares: tuple[int, ...]) -> _Prize | None:
    """None if the Squares in the hand and the grid, counted by colour, are not the ones that it takes."""
    have = dict(zip(SQUARES, squares, strict=True))
    wilds, no_paint = have[Colour.WILD], (0, 0, 0)
    if card in STAR_PRICES:
        count, shape = STAR_PRICES[card]
        return _Prize(
            card, card.points, no_paint, count * WORTH_IN_PIPS[shape] * _PIP, count * (shape is Shape.SQUARE)
        )
    if card is Card.WILD_DIAMOND:
        wilds = min(wilds, 2)
        different = sum(bool(count) for colour, count in have.items() if colour is not Colour.WILD)
        prize = _Prize(card, card.points, no_paint, 2 * _WILD_SQUARE, 4 - wilds)
        return prize if different + 2 * wilds >= 4 else None
    if card.colour:
        mixed = sum(bool(have[colour]) for colour in MIXES.get(card.colour, ()))
        prize = _Prize(card, card.points, _PAINT[card], 2 * _SQUARE, 2)
        return prize if max(have[card.colour], mixed) + wilds >= 2 else None
    diamonds = [item for item in recipe if item.shape is Shape.DIAMOND]
    rest = [item for item in recipe if item.shape is not Shape.DIAMOND]
    if sum(max(0, rest.count(square) - have[colour]) for colour, square in SQUARES.items()) > wilds:
        return None
    asked = sum(item.shape is Shape.SQUARE for item in rest)
    return _Prize(
        card,
        card.points - sum(item.points for item in diamonds),
        tuple(sum(_PAINT[item][primary] for item in rest) for primary in range(len(PRIMARIES))),
        asked * _SQUARE + (len(rest) - asked) * _PIP,
        asked,
        frozenset(diamonds),
    )
