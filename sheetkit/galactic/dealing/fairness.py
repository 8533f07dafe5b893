"""Deals the sheets of one kit so that they differ to the eye, and hardly in what they are worth."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, factorial, prod
from operator import add, mul, sub
from random import Random
from typing import NamedTuple

from sheetkit.galactic.dealing import design as designs
from sheetkit.galactic.dealing.design import Blank, BonusSlot, Design, Place, Shuffler
from sheetkit.galactic.rules import sheets
from sheetkit.galactic.rules.mines import FUELS, METALS, PEARL_CHOICES, Bonus, Cell, Element, Mine, Rock
from sheetkit.galactic.rules.pieces import RollSheet
from sheetkit.galactic.rules.sheets import Factor, Line, Scoring, Sheet

# None is plain rock.
Content = Element | None
Likeness = Sequence[Sequence[int]]
# For each content, how much of it every place has near it.
Presence = Mapping[Content, Sequence[int]]
Worths = Mapping[Content, tuple[int, int]]

# By the standard points: what one more brings a good player, and how much its place matters beyond that.
_WORTH_AND_WEIGHT: Worths = {
    **dict.fromkeys(METALS, (2, 2)),
    Element.GOLD: (2, 1),
    Element.DIAMOND: (3, 1),
    **dict.fromkeys((Element.STELLARITE, Element.GETTERITE, Element.SPACE_PEARL), (4, 2)),
    Element.CRESCENTITE: (7, 3),
    **dict.fromkeys((Element.NEBULITE, Element.BOULDERITE), (8, 4)),
    Element.LINEARITE: (9, 4),
    **dict.fromkeys(FUELS, (4, 4)),
    # Plain rock decides where a simple player digs.
    None: (0, 130),
}
# About what a good player's factors come to.
_TYPICAL_FACTORS: Mapping[str, int] = {
    Factor.NONE: 1,
    Factor.LINES: 9,
    Factor.GEM_TYPES: 7,
    Factor.FUEL_SETS: 3,
}
_TYPICAL_COUNT = 4
_UNIT = 1024
# By the rows or columns between two cells: a bell curve that halves in about three steps.
_NEAR = [_UNIT * comb(24, 12 + apart) // comb(24, 12) for apart in range(sheets.MAX_MINE_SIDE)]
# Cells with equally many cells to dig within two steps are about equally easy to cover.
_ROOM_WEIGHT = _UNIT**2 // 40
_TWO_STEPS = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if abs(down) + abs(right) <= 2]
_TYPICAL_ROOM = 9
# Bonuses that take equally many cells are about equally easy to earn.
_LENGTH_WEIGHT = _UNIT**2 // 8
_TYPICAL_LENGTH = 8


def worths_of(scoring: Scoring) -> Worths:
    """The standard ones, scaled by what the layout pays for a piece. A hazard's worth is negative."""

    def each(line: Line) -> Fraction:
        pieces = sum(range(len(line.points) + 1))
        return Fraction(sum(line.points), pieces) * _TYPICAL_FACTORS.get(line.times, _TYPICAL_COUNT)

    worths = dict(_WORTH_AND_WEIGHT)
    for element in set(Element).difference(FUELS):
        line = sheets.line_of(element)
        scale = each(scoring[line]) / each(sheets.STANDARD_SCORING[line])
        worth, weight = worths[element]
        worths[element] = round(worth * scale), max(1, round(weight * abs(scale)))
    return worths


def likeness_of(blank: Blank, places: Sequence[Place]) -> Likeness:
    """Two places are alike as far as a player who digs one tends to dig the other. Cells come before slots.

    It is all whole numbers, so that every platform deals the same.
    """
    diggable = set(blank.diggable)

    def room_at(cell: Cell) -> int:
        return sum((cell.row + down, cell.column + right) in diggable for down, right in _TWO_STEPS)

    cells = [(*cell, room_at(cell) - _TYPICAL_ROOM) for cell in places if isinstance(cell, Cell)]
    slots = [(slot, _length(slot, blank) - _TYPICAL_LENGTH) for slot in places if isinstance(slot, BonusSlot)]
    between_cells = [
        [_NEAR[abs(row - y)] * _NEAR[abs(column - x)] + _ROOM_WEIGHT * room * other for y, x, other in cells]
        for row, column, room in cells
    ]
    between_slots = [
        [
            _UNIT**2 * (2 + 2 * (slot[:2] == peer[:2]) + (slot.kind == peer.kind == "boulder")) // 2
            + _LENGTH_WEIGHT * length * other
            for peer, other in slots
        ]
        for slot, length in slots
    ]
    no_cells, no_slots = [0] * len(cells), [0] * len(slots)
    return [row + no_slots for row in between_cells] + [no_cells + row for row in between_slots]


def _length(slot: BonusSlot, blank: Blank) -> int:
    if isinstance(slot.key, Cell):
        return sum(blank.cells.get(cell, Rock.BOULDER) is not Rock.BOULDER for cell in slot.key.around())
    return sum((cell.row if slot.kind == "row" else cell.column) == slot.key for cell in blank.diggable)


def presence_of(contents: Sequence[Content], likeness: Likeness) -> Presence:
    rows: dict[Content, list[Sequence[int]]] = {}
    for content, row in zip(contents, likeness, strict=True):
        rows.setdefault(content, []).append(row)
    return {content: list(map(sum, zip(*own, strict=True))) for content, own in rows.items()}


def match(
    contents: list[Content],
    wanted: Presence,
    likeness: Likeness,
    pairs: Sequence[tuple[int, int]],
    fits: Callable[[Content, int], bool],
    table: Worths,
) -> None:
    """Tries the pairs of places in turn, and makes each swap that brings `contents` nearer to `wanted`.

    The distance is the squared one under the likeness, for each element and for all their worth together.
    """
    present = presence_of(contents, likeness)
    surplus = {content: list(map(sub, present[content], wanted[content])) for content in present}
    worths = [table[content][0] for content in surplus]
    riches = [sum(map(mul, worths, here)) for here in zip(*surplus.values(), strict=True)]
    for here, there in pairs:
        going, coming = contents[here], contents[there]
        if going is coming:
            continue
        (worth, weight), (other_worth, other_weight) = table[going], table[coming]
        apart = likeness[here][here] + likeness[there][there] - 2 * likeness[here][there]
        moved, one, other = worth - other_worth, surplus[going], surplus[coming]
        change = (
            weight * (apart + 2 * (one[there] - one[here]))
            + other_weight * (apart + 2 * (other[here] - other[there]))
            + moved * (moved * apart + 2 * (riches[there] - riches[here]))
        )
        if change < 0 and fits(going, there) and fits(coming, here):
            contents[here], contents[there] = coming, going
            shift = list(map(sub, likeness[there], likeness[here]))
            surplus[going], surplus[coming] = list(map(add, one, shift)), list(map(sub, other, shift))
            if moved:
                riches = [rich + moved * step for rich, step in zip(riches, shift, strict=True)]


def some_pairs(pairs: Sequence[tuple[int, int]], count: int, random: Random) -> list[tuple[int, int]]:
    """In a random order, and over again if there are fewer than `count`."""
    drawn = random.sample(pairs, min(count, len(pairs)))
    return (drawn * (count // len(drawn) + 1))[:count] if drawn else []


_LineBonuses = Mapping[int, Bonus]


class Symmetry(NamedTuple):
    """One of the eight ways to turn or flip a grid."""

    transposes: bool
    flips_rows: bool
    flips_columns: bool

    def cell(self, cell: Cell, grid: Design | Mine) -> Cell:
        row = grid.rows - 1 - cell.row if self.flips_rows else cell.row
        column = grid.columns - 1 - cell.column if self.flips_columns else cell.column
        return Cell(column, row) if self.transposes else Cell(row, column)

    def lines(
        self, rows: _LineBonuses, columns: _LineBonuses, grid: Design | Mine
    ) -> tuple[_LineBonuses, _LineBonuses]:
        if self.flips_rows:
            rows = {grid.rows - 1 - row: bonus for row, bonus in rows.items()}
        if self.flips_columns:
            columns = {grid.columns - 1 - column: bonus for column, bonus in columns.items()}
        return (columns, rows) if self.transposes else (rows, columns)

    def keeps(self, design: Design) -> bool:
        if self.transposes and (design.rows, design.row_bonus) != (design.columns, design.column_bonus):
            return False
        pinned_lines = design.pinned_row_bonus, design.pinned_column_bonus
        return self.lines(*pinned_lines, design) == pinned_lines and all(
            {self.cell(cell, design): value for cell, value in drawn.items()} == drawn
            for drawn in (design.cells, design.pinned_boulder_bonus, dict.fromkeys(design.open or ()))
        )

    def mine(self, mine: Mine) -> Mine:
        rows, columns = self.lines(mine.row_bonus, mine.column_bonus, mine)
        return replace(
            mine,
            cells=dict(sorted((self.cell(cell, mine), ground) for cell, ground in mine.cells.items())),
            open=frozenset(self.cell(cell, mine) for cell in mine.open),
            row_bonus=dict(sorted(rows.items())),
            column_bonus=dict(sorted(columns.items())),
            boulder_bonus=dict(sorted((self.cell(at, mine), it) for at, it in mine.boulder_bonus.items())),
        )


def symmetries_of(design: Design) -> list[Symmetry]:
    """Those that lay the design on itself. The first changes nothing."""
    return [turn for flags in product((False, True), repeat=3) if (turn := Symmetry(*flags)).keeps(design)]


def renamings_of(design: Design) -> list[dict[Element, Element]]:
    """Metals that the design treats alike can trade names, as they only score together."""
    pinned, supply = designs.pinned_in(design), designs.supply_of(design)

    def role(metal: Element) -> object:
        digs, deposit = design.bonus_digs.get(metal), design.deposits.get(metal)
        return pinned[metal] and metal, supply[metal], digs, deposit, metal in design.gold_shop

    return [
        dict(zip(METALS, names, strict=True))
        for names in permutations(METALS)
        if all(role(metal) == role(name) for metal, name in zip(METALS, names, strict=True))
    ]


# Elements trade cells only within these families. The metals are apart, as their last one earns a dig.
# Nebulite, Linearite and Boulderite are in neither: each is worth so much that a player steers by it.
_FAMILIES = ((*PEARL_CHOICES, Element.SPACE_PEARL, Element.CRESCENTITE), METALS)
# A player also steers by a hazard, and by what house rules make worth more than this.
_MOVING_WORTHS = range(8)
# Swaps that are tried for each place. More make sheets fairer, and more alike.
_EVEN_TRIES, _MATCH_TRIES = 100, 40
_STIRS = 3
# The best match is the reference itself, so this share of places may not get their own element back.
_CHANGED_SHARE = 0.5
# With less to shuffle than this, sheets would look alike or repeat, so they share only their boulders.
_LEAST_MOVING_SHARE = 0.25
_FEWEST_ARRANGEMENTS = 10**8


class Dealer:
    """A kit has one reference mine, and each sheet swaps its metals and gems until it is worth about as much.

    Boulders, plain rock, fuel and bonuses keep their places, as they decide how much gets dug. Every other
    sheet is turned, if the design is symmetric. See docs/measurements.md.
    """

    def __init__(self, design: Design, roll_sheet: RollSheet, random: Random) -> None:
        self._design, self._roll_sheet = design, roll_sheet
        self._shuffler = Shuffler(design)
        self._blank = blank = Blank(design, self._shuffler.boulders(random))
        self._depths = designs.depths_of(design) if self._shuffler.bound else {}
        self._worths = worths_of(design.scoring)
        self._renamings = renamings_of(design)
        everywhere: list[Place] = [*blank.free, *blank.slots]
        self._reference = self._evened(everywhere, random)
        loose = {cell: held for cell in blank.free if self._fits(held := self._reference[cell], cell)}
        moving = {cell: held for cell, held in loose.items() if self._worths[held][0] in _MOVING_WORTHS}
        families: list[list[Place]] = [[cell for cell in moving if moving[cell] in kin] for kin in _FAMILIES]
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

        match(contents, self._wanted, self._likeness, pairs, fits, self._worths)
        dealt = self._reference | dict(zip(self._places, contents, strict=True))
        names = random.choice(self._renamings)
        renamed = {place: names.get(held, held) for place, held in dealt.items() if held}
        turn = self._symmetries[(number - 1) % len(self._symmetries)]
        return self._design.sheet(turn.mine(self._blank.filled_with(renamed)), self._roll_sheet)

    def _shuffled(self, places: Sequence[Place], random: Random) -> list[Content]:
        dealt = self._shuffler.elements(self._blank, random)
        return [dealt.get(place) for place in places]

    def _evened(self, places: Sequence[Place], random: Random) -> dict[Place, Content]:
        """A plain deal without its hoards and deserts, in which each element has its share of the bonuses."""
        contents = self._shuffled(places, random)
        likeness = likeness_of(self._blank, places)
        pairs = some_pairs(_pairs_within([places]), _EVEN_TRIES * len(places), random)
        even = self._even_presence(contents, likeness)
        match(contents, even, likeness, pairs, lambda held, at: self._fits(held, places[at]), self._worths)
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
            weighed = zip(around, shares, strict=True)
            even[content] = [near * part // max(whole, 1) for near, (part, whole) in weighed]
        return even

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
        vein, band = self._design.deposits[content].vein, self._design.deposits[content].depth
        return vein == 1 and isinstance(place, Cell) and self._depths.get(place) in (band or ())


def _pairs_within(groups: Sequence[Sequence[Place]]) -> list[tuple[int, int]]:
    """By their indexes in all the groups, end to end."""
    pairs: list[tuple[int, int]] = []
    start = 0
    for group in groups:
        pairs += combinations(range(start, start + len(group)), 2)
        start += len(group)
    return pairs
