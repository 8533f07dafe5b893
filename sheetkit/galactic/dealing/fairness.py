"""Deals the sheets of one kit so that they differ to the eye, and hardly in what they let a player score.

A kit has one reference mine. Each sheet shuffles its metals and most of its gems, swaps them until they
match it from a distance, and every other one is turned, if the design is symmetric. Boulders, plain rock,
fuel and bonuses keep their places, as they decide how much gets dug. See docs/measurements.md.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import factorial, prod
from random import Random

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.deposits import depths_of
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.generator import Shuffler
from sheetkit.galactic.dealing.matching import (
    Content,
    Likeness,
    Presence,
    likeness_of,
    match,
    presence_of,
    some_pairs,
)
from sheetkit.galactic.dealing.supply import Place
from sheetkit.galactic.dealing.symmetry import renamings_of, symmetries_of
from sheetkit.galactic.elements import METALS, PEARL_CHOICES, Element
from sheetkit.galactic.pieces import RollSheet
from sheetkit.galactic.sheet import Sheet

# Elements trade cells only within these families. The metals are apart, as their last one earns a dig.
# Nebulite, Linearite and Boulderite are in neither: each is worth so much that a player steers by it.
_FAMILIES = ((*PEARL_CHOICES, Element.SPACE_PEARL, Element.CRESCENTITE), METALS)
# Swaps that are tried for each place. More make sheets fairer, and more alike.
_EVEN_TRIES, _MATCH_TRIES = 100, 40
_STIRS = 3
# The best match is the reference itself, so this share of places may not get their own element back.
_CHANGED_SHARE = 0.5
# With less to shuffle than this, sheets would look alike or repeat, so they share only their boulders.
_LEAST_MOVING_SHARE = 0.25
_FEWEST_ARRANGEMENTS = 10**8


class Dealer:
    def __init__(self, design: Design, roll_sheet: RollSheet, random: Random) -> None:
        self._design, self._roll_sheet = design, roll_sheet
        self._shuffler = Shuffler(design)
        self._blank = blank = self._shuffler.blank(random)
        self._depths = depths_of(design) if self._shuffler.bound else {}
        self._renamings = renamings_of(design)
        everywhere: list[Place] = [*blank.free, *blank.slots]
        self._reference = self._evened(everywhere, random)
        families = self._families()
        self._afresh = not self._is_varied(families)
        groups = [everywhere] if self._afresh else families
        self._places = [place for group in groups for place in group]
        self._pairs = _pairs_within(groups)
        self._likeness = likeness_of(blank, self._places)
        self._wanted = presence_of([self._reference[place] for place in self._places], self._likeness)
        upright, *others = symmetries_of(design)
        # A player who always starts on the same side is helped by some turns, so a kit has two at most.
        self._symmetries = [upright, *random.sample(others, min(len(others), 1))]

    def deal(self, number: int, random: Random) -> Sheet:
        """A sheet depends on no other."""
        contents = self._shuffled(self._places, random) if self._afresh else self._stirred(random)
        pairs = some_pairs(self._pairs, _MATCH_TRIES * len(contents), random)
        changed = {place for place in self._places if random.random() < _CHANGED_SHARE}

        def fits(content: Content, index: int) -> bool:
            place = self._places[index]
            return self._fits(content, place) and not (place in changed and content is self._reference[place])

        match(contents, self._wanted, self._likeness, pairs, fits)
        dealt = self._reference | dict(zip(self._places, contents, strict=True))
        names = random.choice(self._renamings)
        mine = self._blank.filled_with(
            {place: names.get(held, held) for place, held in dealt.items() if held}
        )
        design, turn = self._design, self._symmetries[(number - 1) % len(self._symmetries)]
        return Sheet(turn.mine(mine), design.capacity, design.bonus_digs, design.gold_shop, self._roll_sheet)

    def _shuffled(self, places: Sequence[Place], random: Random) -> list[Content]:
        dealt = self._shuffler.scatter(self._blank, self._shuffler.deposits(self._blank, random), random)
        return [dealt.get(place) for place in places]

    def _evened(self, places: Sequence[Place], random: Random) -> dict[Place, Content]:
        """A plain deal without its hoards and deserts, in which each element has its share of the bonuses."""
        contents = self._shuffled(places, random)
        likeness = likeness_of(self._blank, places)
        pairs = some_pairs(_pairs_within([places]), _EVEN_TRIES * len(places), random)
        even = self._even_presence(contents, likeness)
        match(contents, even, likeness, pairs, lambda content, at: self._fits(content, places[at]))
        return dict(zip(places, contents, strict=True))

    def _even_presence(self, contents: Sequence[Content], likeness: Likeness) -> Presence:
        """Veins and depths are wanted where they lie; the rest is spread over all other places."""
        cells, bound = len(self._blank.free), self._shuffler.bound
        loose = Counter(content for content in contents if content not in bound)
        spare = [index for index, content in enumerate(contents) if content not in bound]
        in_cells = sum(index < cells for index in spare)
        rock = sum(content is None for content in contents[:cells])
        elements = loose.total() - loose[None]
        around = [sum(row[index] for index in spare) for row in likeness]
        even = dict(presence_of(contents, likeness))
        for content, count in loose.items():
            of_cells = (count * (in_cells - rock), elements * in_cells) if content else (rock, in_cells)
            of_slots = (count, elements) if content else (0, 1)
            shares = [of_cells] * cells + [of_slots] * (len(contents) - cells)
            even[content] = [
                near * part // max(whole, 1) for near, (part, whole) in zip(around, shares, strict=True)
            ]
        return even

    def _families(self) -> list[list[Place]]:
        reference, free = self._reference, self._blank.free
        moving = [cell for cell in free if self._fits(reference[cell], cell)]
        return [[cell for cell in moving if reference[cell] in family] for family in _FAMILIES]

    def _is_varied(self, families: Sequence[Sequence[Place]]) -> bool:
        counts = [Counter(self._reference[place] for place in family) for family in families]
        ways = prod(factorial(count.total()) // prod(map(factorial, count.values())) for count in counts)
        moving = sum(count.total() for count in counts if len(count) > 1)
        return ways >= _FEWEST_ARRANGEMENTS and moving >= _LEAST_MOVING_SHARE * len(self._blank.free)

    def _stirred(self, random: Random) -> list[Content]:
        """Shuffled by swaps, so that every element keeps to its depth."""
        places = self._places
        contents = [self._reference[place] for place in places]
        for here, there in some_pairs(self._pairs, _STIRS * len(places), random):
            if self._fits(contents[here], places[there]) and self._fits(contents[there], places[here]):
                contents[here], contents[there] = contents[there], contents[here]
        return contents

    def _fits(self, content: Content, place: Place) -> bool:
        """Whether a swap may bring it there. A vein is never broken up."""
        if content is None:
            return isinstance(place, Cell)
        if content not in self._shuffler.bound:
            return True
        deposit = self._design.deposits[content]
        return (
            deposit.vein == 1 and isinstance(place, Cell) and self._depths.get(place) in (deposit.depth or ())
        )


def _pairs_within(groups: Sequence[Sequence[Place]]) -> list[tuple[int, int]]:
    """By their indexes in all the groups, end to end."""
    pairs: list[tuple[int, int]] = []
    start = 0
    for group in groups:
        pairs += combinations(range(start, start + len(group)), 2)
        start += len(group)
    return pairs
