"""What one more of each element is worth, given how many more a player expects to collect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb
from operator import mul

from sheetkit.galactic.elements import (
    FUELS,
    GEMS,
    GETTERITE_VALUES,
    GOLD_FOR_PURCHASE,
    METALS,
    PEARL_CHOICES,
    TRACK_VALUES,
    Element,
)
from sheetkit.galactic.pieces import FACES
from sheetkit.galactic.play import Game

# No track is longer.
_CIRCLES = 9
# Expected counts are rounded to this many parts of an element, so that their odds can be cached.
_GRAIN = 6
_RISES = {
    element: tuple(high - low for low, high in pairwise((0, *values)))
    for element, values in TRACK_VALUES.items()
}


@dataclass(frozen=True)
class Odds:
    # By circle, from the first: the chance that it is filled by the end,
    filled: tuple[float, ...]
    # and the chance that one particular element, if collected, is what fills it.
    decisive: tuple[float, ...]
    count: float


@dataclass(frozen=True)
class Prospects:
    """For each element, how many are still in the mine and how many of those should be collected."""

    left: Mapping[Element, int]
    coming: Mapping[Element, float]
    lines: float
    boulders: float


@dataclass(frozen=True)
class Rates:
    """In points."""

    cell: float
    exploded_cell: float
    uranium: float
    purchase: float


class MarginalValues:
    """The slopes of the expected score, taking the tracks as independent of one another."""

    def __init__(self, game: Game, prospects: Prospects, rates: Rates) -> None:
        counts, sheet = game.counts, game.sheet
        odds = self.odds = {
            element: _odds(counts.get(element, 0), sheet.capacity[element], left, round(coming * _GRAIN))
            for (element, left), coming in zip(prospects.left.items(), prospects.coming.values(), strict=True)
        }

        def value(element: Element) -> float:
            return _dot(_RISES[element], odds[element].filled)

        def rise(element: Element) -> float:
            return _dot(_RISES[element], odds[element].decisive)

        def in_sets(element: Element, family: Sequence[Element]) -> list[float]:
            one, other = (odds[partner].filled for partner in family if partner is not element)
            return list(map(mul, map(mul, one, other), odds[element].decisive))

        self.line, self.boulder = value(Element.LINEARITE), value(Element.BOULDERITE)
        self.pearl_choice = game.pearl_choice or max(PEARL_CHOICES, key=lambda choice: odds[choice].count)
        fuel_sets = _dot(list(map(mul, odds[FUELS[0]].filled, odds[FUELS[1]].filled)), odds[FUELS[2]].filled)
        crescentite, nebulite = value(Element.CRESCENTITE), value(Element.NEBULITE)
        of = self.of = {
            **{metal: _dot(_RISES[metal], in_sets(metal, METALS)) for metal in METALS},
            **{plain: rise(plain) for plain in (Element.GOLD, Element.DIAMOND, Element.STELLARITE)},
            Element.GETTERITE: _dot(_getterite_rises(game), odds[Element.GETTERITE].decisive),
            Element.SPACE_PEARL: rise(Element.SPACE_PEARL) * odds[self.pearl_choice].count,
            Element.NEBULITE: rise(Element.NEBULITE) * sum(odds[gem].filled[1] for gem in GEMS),
            Element.CRESCENTITE: rise(Element.CRESCENTITE) * fuel_sets,
            Element.LINEARITE: rise(Element.LINEARITE) * prospects.lines,
            Element.BOULDERITE: rise(Element.BOULDERITE) * prospects.boulders,
            **{fuel: crescentite * sum(in_sets(fuel, FUELS)) for fuel in FUELS},
        }
        for gem in GEMS:
            of[gem] += nebulite * odds[gem].decisive[1]
        of[self.pearl_choice] += value(Element.SPACE_PEARL) * sum(odds[self.pearl_choice].decisive)
        of[Element.URANIUM] += rates.uranium * sum(odds[Element.URANIUM].decisive)
        if sheet.gold_shop:
            of[Element.GOLD] += rates.purchase * odds[Element.GOLD].decisive[GOLD_FOR_PURCHASE - 1]
        # The cells that bonus digs not yet earned should fill.
        self.bonus_cells = 0.0
        for element, digs in sheet.bonus_digs.items():
            rate = rates.exploded_cell if element is Element.EXPLODIUM else rates.cell
            for circle, pattern in digs.items():
                if circle > counts.get(element, 0):
                    size = sum(map(len, pattern))
                    of[element] += rate * size * odds[element].decisive[circle - 1]
                    self.bonus_cells += size * odds[element].filled[circle - 1]


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


@lru_cache(maxsize=8192)
def _odds(held: int, capacity: int, left: int, grains: int) -> Odds:
    chance = min(grains / _GRAIN / left, 1) if left else 0

    def spread(tries: int) -> list[float]:
        """The chance of ending with 0, 1, 2 ... elements, were the track endless."""
        more = [comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)]
        return ([0.0] * held + more + [0.0] * capacity)[:capacity]

    beyond = (0.0,) * (_CIRCLES - capacity)
    filled = tuple(1 - short for short in accumulate(spread(left)))
    return Odds(filled + beyond, tuple(spread(max(left - 1, 0))) + beyond, sum(filled))


def _getterite_rises(game: Game) -> tuple[float, ...]:
    known = set(game.getterite)
    return _rises_after(len(game.getterite), len(known), not known.issuperset(game.rolls[-1]))


@lru_cache(maxsize=256)
def _rises_after(boxes: int, different: int, dice_are_new: bool) -> tuple[float, ...]:
    """The points that each box should add. The next takes today's dice, and the later ones unknown dice."""
    values, rises = (0, *GETTERITE_VALUES, GETTERITE_VALUES[-1]), [0.0] * boxes
    chances = [float(count == different) for count in range(len(values))]
    for box in range(boxes, _CIRCLES):
        before = _dot(chances, values)
        for count in reversed(range(len(FACES))):
            fresh = dice_are_new if box == boxes else 1 - (count / len(FACES)) ** 2
            chances[count + 1] += chances[count] * fresh
            chances[count] *= 1 - fresh
        rises.append(_dot(chances, values) - before)
    return tuple(rises)
