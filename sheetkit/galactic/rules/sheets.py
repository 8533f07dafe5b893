"""A Dig Sheet: what is printed on it, what a player wrote on it, and what they end up with."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import ClassVar, NamedTuple

from sheetkit.galactic import GAME
from sheetkit.galactic.rules import mines
from sheetkit.galactic.rules.mines import Cell, Element, Mine, Names
from sheetkit.galactic.rules.pieces import FACES, Die, Pattern, Roll, RollSheet

# The page and the code have room for this much and no more.
MAX_MINE_SIDE = 14
MAX_BOULDERS = 20
MAX_BONUS_ELEMENTS = 2
MAX_FUEL_CIRCLES = 8
GETTERITE_BOXES = range(6, 10)
MAX_SHOP_ELEMENTS = 6
MAX_OPTIONS = 2
MAX_PIECES = 4
MAX_PIECE_SIDE = 5
MAX_ROUNDS = 9
ROUND_COUNTS = range(3, MAX_ROUNDS + 1)
MAX_TRACK_CIRCLES = 8
POINTS = range(-99, 100)

Capacity = Mapping[Element, int]
# For each element, the pattern that its n-th circle earns, n counting from 1.
BonusDigs = Mapping[Element, Mapping[int, Pattern]]


class Factor(StrEnum):
    """What a line's points are multiplied by, unless by the count of an element."""

    NONE = "none"
    LINES = "lines"
    BOULDERS = "boulders"
    GEM_TYPES = "gem_types"
    FUEL_SETS = "fuel_sets"
    METAL_SETS = "metal_sets"
    # Space Pearl's, and only its: the count of the element that the player chose.
    CHOICE = "choice"


class Line(NamedTuple):
    """How one line scores: the points for a count of 1, 2 and so on, and their factor."""

    points: tuple[int, ...]
    times: Factor | Element = Factor.NONE

    def value(self, count: int) -> int:
        """The last value holds from there on."""
        return self.points[min(count, len(self.points)) - 1] if count else 0


# By the line's name, which is an element's, or this.
Scoring = Mapping[str, Line]
METAL_LINE = "metals"

STANDARD_ROUNDS = 9
STANDARD_SCORING: Scoring = {
    # By sets of all three.
    "metals": Line((2, 5, 10, 16, 23, 33, 45)),
    "gold": Line((2, 5, 8, 11, 10, 14, 19, 25)),
    "diamond": Line((4, 8, 12, 16, 20, 24, 28)),
    "stellarite": Line((2, 5, 9, 14, 21, 30)),
    # By how many different numbers were entered.
    "getterite": Line((1, 3, 9, 17, 28, 39)),
    "space_pearl": Line((1, 2, 3, 4), Factor.CHOICE),
    "nebulite": Line((1, 2, 4), Factor.GEM_TYPES),
    "crescentite": Line((2, 5, 7, 10, 13), Factor.FUEL_SETS),
    "linearite": Line((1, 2, 3), Factor.LINES),
    "boulderite": Line((2, 4, 7), Factor.BOULDERS),
    # For each one unused.
    "uranium": Line((1,)),
}
# The lines whose factor a layout may choose.
MULTIPLIED_LINES = ("gold", "diamond", "stellarite", "nebulite", "crescentite", "linearite", "boulderite")


def line_of(element: Element) -> str:
    """The name of the line that scores it. Lithium and Explodium have none in a `Scoring`."""
    return METAL_LINE if element in mines.METALS else element.value


def track_lengths(scoring: Scoring) -> dict[Element, int]:
    """The capacities that follow from the points: a circle for each value."""
    return {each: len(scoring[line_of(each)].points) for each in Element if each not in mines.SIZED_ELEMENTS}


def point_counts(name: str) -> range:
    """How many values a line may have."""
    most = {Element.GETTERITE.value: len(FACES), Element.URANIUM.value: 1}.get(name, MAX_TRACK_CIRCLES)
    return range(1, most + 1)


@dataclass(frozen=True)
class Sheet:
    game: ClassVar[str] = GAME
    mine: Mine
    capacity: Capacity
    bonus_digs: BonusDigs
    gold_shop: tuple[Element, ...]
    roll_sheet: RollSheet
    rounds: int = STANDARD_ROUNDS
    scoring: Scoring = field(default_factory=lambda: STANDARD_SCORING)
    # The code has no names, so a sheet that was read from one is the same sheet without them.
    names: Names = field(default=mines.NO_NAMES, compare=False)

    @property
    def elements(self) -> frozenset[Element]:
        """Those that a player can collect: in a cell, a bonus or the shop, and with a track to hold them."""
        mine = self.mine
        found = {*mine.cells.values(), *(element for goal in mine.goals for element in goal.bonus)}
        found.update(self.gold_shop if Element.GOLD in found else ())
        return frozenset(element for element in Element if element in found and self.capacity[element])

    @property
    def has_hazards(self) -> bool:
        lines = (self.scoring.get(line_of(element)) for element in self.elements)
        return any(min(line.points) < 0 for line in lines if line)

    def bonus_dig(self, element: Element, circle: int) -> Pattern:
        return self.bonus_digs.get(element, {}).get(circle, ())

    def problems(self) -> list[str]:
        """All that keeps this sheet from being printed or played."""
        return [
            *mine_problems(self.mine),
            *rule_problems(self.rounds, self.scoring),
            *capacity_problems(self.capacity, self.scoring),
            *bonus_dig_problems(self.bonus_digs, self.capacity),
            *shop_problems(self.gold_shop),
            *roll_sheet_problems(self.roll_sheet),
        ]


def mine_problems(mine: Mine) -> Iterator[str]:
    if max(mine.columns, mine.rows) > MAX_MINE_SIDE:
        room = f"{MAX_MINE_SIDE} x {MAX_MINE_SIDE}"
        yield f"the mine is {mine.columns} x {mine.rows}, and the page holds {room} at most."
    if len(mine.boulders) > MAX_BOULDERS:
        yield f"the mine has {len(mine.boulders)} boulders, and the limit is {MAX_BOULDERS}."
    if not mine.open:
        yield "no cell lies on an open side, so there is nowhere to start digging."
    if stray := mine.open - mine.diggable:
        yield f"{mines.cell_names(stray)} cannot be dug, and so cannot be open."
    bonuses = (*mine.row_bonus.values(), *mine.column_bonus.values(), *mine.boulder_bonus.values())
    if any(len(bonus) > MAX_BONUS_ELEMENTS for bonus in bonuses):
        yield f"a bonus pays {MAX_BONUS_ELEMENTS} elements at most."


def rule_problems(rounds: int, scoring: Scoring) -> Iterator[str]:
    if rounds not in ROUND_COUNTS:
        yield f"a game has {ROUND_COUNTS[0]} to {MAX_ROUNDS} rounds, not {rounds}."
    for name, (points, times) in scoring.items():
        if len(points) not in point_counts(name) or any(value not in POINTS for value in points):
            yield f"{name} cannot score {list(points)}."
        if times is Factor.CHOICE if name in MULTIPLIED_LINES else times != STANDARD_SCORING[name].times:
            yield f"{name} cannot be multiplied by {times}."


def capacity_problems(capacity: Capacity, scoring: Scoring) -> Iterator[str]:
    for element, circles in track_lengths(scoring).items():
        if capacity[element] != circles:
            yield f"the rules give {element.label} {circles} circles, not {capacity[element]}."
    for fuel in mines.FUELS:
        if not 0 <= capacity[fuel] <= MAX_FUEL_CIRCLES:
            yield f"{fuel.label} has {capacity[fuel]} circles, and a fuel track has 0 to {MAX_FUEL_CIRCLES}."
    if (boxes := capacity[Element.GETTERITE]) not in GETTERITE_BOXES:
        yield f"Getterite has {boxes} boxes, and needs {GETTERITE_BOXES[0]} to {GETTERITE_BOXES[-1]}."


def bonus_dig_problems(bonus_digs: BonusDigs, capacity: Capacity) -> Iterator[str]:
    for element, patterns in bonus_digs.items():
        if element not in mines.DIGGING_ELEMENTS:
            yield f"{element.label} earns no bonus digs: only the metals, Lithium and Explodium do."
            continue
        for circle, pattern in patterns.items():
            place = f"the bonus dig of {element.label} {circle}"
            if not 1 <= circle <= capacity[element]:
                yield f"{place} is off the track, which has {capacity[element]} circles."
            elif element in mines.METALS and circle != capacity[element]:
                yield f"{place} is too early: a metal earns one at its last circle, {capacity[element]}."
            yield from pattern_problems(pattern, place)
    for circle in range(1, capacity[Element.EXPLODIUM] + 1):
        if circle not in bonus_digs.get(Element.EXPLODIUM, {}):
            yield f"every Explodium explodes, but Explodium {circle} has no bonus dig."


def shop_problems(gold_shop: tuple[Element, ...]) -> Iterator[str]:
    if len(gold_shop) > MAX_SHOP_ELEMENTS:
        yield f"the Gold shop has {len(gold_shop)} elements, and room for {MAX_SHOP_ELEMENTS}."
    if len(set(gold_shop)) < len(gold_shop):
        yield "the Gold shop lists an element twice."
    if Element.GOLD in gold_shop:
        yield "the Gold shop cannot sell Gold."


def roll_sheet_problems(roll_sheet: RollSheet) -> Iterator[str]:
    for die, faces in zip(Die, (roll_sheet.blue, roll_sheet.white), strict=True):
        if len(faces) != len(FACES):
            yield f"the {die} die has {len(faces)} faces, and needs {len(FACES)}."
        for number, face in enumerate(faces, 1):
            if not 1 <= len(face) <= MAX_OPTIONS:
                yield f"{die} {number} has {len(face)} options, and a face has 1 to {MAX_OPTIONS}."
            for pattern in face:
                yield from pattern_problems(pattern, f"{die} {number}")


def pattern_problems(pattern: Pattern, place: str) -> Iterator[str]:
    if not 1 <= len(pattern) <= MAX_PIECES:
        yield f"{place} has {len(pattern)} pieces, and a pattern has 1 to {MAX_PIECES}."
    for piece in pattern:
        if max(piece.width, piece.height) > MAX_PIECE_SIDE:
            limit = f"{MAX_PIECE_SIDE} x {MAX_PIECE_SIDE}"
            yield f"{place} has a piece of {piece.width} x {piece.height}, and the limit is {limit}."
        elif not piece.is_connected:
            yield f'{place} has a piece, "{piece}", whose squares do not all join by their edges.'


class Mark(StrEnum):
    ROUND_1 = "1"
    ROUND_2 = "2"
    ROUND_3 = "3"
    ROUND_4 = "4"
    ROUND_5 = "5"
    ROUND_6 = "6"
    ROUND_7 = "7"
    ROUND_8 = "8"
    ROUND_9 = "9"
    LITHIUM = "L"
    RHODIUM = "R"
    TITANIUM = "T"
    PLATINUM = "P"
    EXPLOSION = "X"
    DUG = "."

    @property
    def round(self) -> int | None:
        return int(self.value) if self.value.isdigit() else None


BONUS_MARKS: Mapping[Element, Mark] = {
    Element.RHODIUM: Mark.RHODIUM,
    Element.TITANIUM: Mark.TITANIUM,
    Element.PLATINUM: Mark.PLATINUM,
    Element.LITHIUM: Mark.LITHIUM,
    Element.EXPLODIUM: Mark.EXPLOSION,
}

# One for each round from the first; None, or the end of the log, where the dice are not known.
Rolls = tuple[Roll | None, ...]


def padded(rolls: Rolls, rounds: int = MAX_ROUNDS) -> Rolls:
    """One entry for every round of a game."""
    return (*rolls, *[None] * rounds)[:rounds]


@dataclass(frozen=True)
class Markings:
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    rolls: Rolls = ()
    # Circles outlined. Getterite has numbers instead.
    tracks: Mapping[Element, int] = field(default_factory=dict)
    getterite: tuple[int, ...] = ()
    pearl_choice: Element | None = None
    gold_purchase: Element | None = None
    uranium_used: int = 0


@dataclass(frozen=True)
class Haul:
    counts: Mapping[Element, int]
    lines: int = 0
    boulders: int = 0
    getterite: tuple[int, ...] = ()
    pearl_choice: Element | None = None
    uranium_used: int = 0
    scoring: Scoring = field(default_factory=lambda: STANDARD_SCORING, repr=False)

    def __getitem__(self, element: Element) -> int:
        return self.counts.get(element, 0)


def yield_of(element: Element | None, exploded: bool) -> tuple[Element, ...]:
    """An explosion destroys all but Explodium."""
    if element is None or (exploded and element is not Element.EXPLODIUM):
        return ()
    return (element,)


def haul_of(sheet: Sheet, markings: Markings) -> Haul:
    """From the final marks and the player's choices. The circles play no part."""
    mine = sheet.mine
    dug = (yield_of(mine.element_at(cell), mark is Mark.EXPLOSION) for cell, mark in markings.marks.items())
    reached = [goal for goal in mine.goals if goal.cells <= markings.marks.keys()]
    counts = Counter(chain(*dug, *(goal.bonus for goal in reached)))
    purchase = markings.gold_purchase
    if purchase and purchase in sheet.gold_shop and counts[Element.GOLD] >= mines.GOLD_FOR_PURCHASE:
        counts[purchase] += 1
    kept = {element: min(counts[element], sheet.capacity[element]) for element in Element}
    boulders = sum(goal.kind == "boulder" for goal in reached)
    return Haul(
        kept,
        lines=len(reached) - boulders,
        boulders=boulders,
        getterite=markings.getterite[: kept[Element.GETTERITE]],
        pearl_choice=markings.pearl_choice,
        uranium_used=markings.uranium_used,
        scoring=sheet.scoring,
    )
