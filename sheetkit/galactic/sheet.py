"""Everything on a blank Dig Sheet that the rules care about, and its limits."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from sheetkit.galactic.cells import cell_names
from sheetkit.galactic.elements import DIGGING_ELEMENTS, FIXED_CAPACITY, FUELS, METALS, Element
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.pieces import FACES, Die, Pattern, RollSheet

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

Capacity = Mapping[Element, int]
# For each element, the pattern that its n-th circle earns, n counting from 1.
BonusDigs = Mapping[Element, Mapping[int, Pattern]]


@dataclass(frozen=True)
class Sheet:
    mine: Mine
    capacity: Capacity
    bonus_digs: BonusDigs
    gold_shop: tuple[Element, ...]
    roll_sheet: RollSheet

    def bonus_dig(self, element: Element, circle: int) -> Pattern:
        return self.bonus_digs.get(element, {}).get(circle, ())

    def problems(
        self, fixed: Capacity = FIXED_CAPACITY, digging: Container[Element] = DIGGING_ELEMENTS
    ) -> list[str]:
        """All that keeps this sheet from being printed or played, by the rules' tables or a format's."""
        return [
            *mine_problems(self.mine),
            *capacity_problems(self.capacity, fixed),
            *bonus_dig_problems(self.bonus_digs, self.capacity, digging),
            *shop_problems(self.gold_shop),
            *roll_sheet_problems(self.roll_sheet),
        ]


def mine_problems(mine: Mine) -> Iterator[str]:
    if max(mine.columns, mine.rows) > MAX_MINE_SIDE:
        yield (
            f"the mine is {mine.columns} x {mine.rows}, and the page holds "
            f"{MAX_MINE_SIDE} x {MAX_MINE_SIDE} at most."
        )
    if len(mine.boulders) > MAX_BOULDERS:
        yield f"the mine has {len(mine.boulders)} boulders, and the limit is {MAX_BOULDERS}."
    if not mine.open:
        yield "no cell lies on an open side, so there is nowhere to start digging."
    if stray := mine.open - mine.diggable:
        yield f"{cell_names(stray)} cannot be dug, and so cannot be open."
    bonuses = (*mine.row_bonus.values(), *mine.column_bonus.values(), *mine.boulder_bonus.values())
    if any(len(bonus) > MAX_BONUS_ELEMENTS for bonus in bonuses):
        yield f"a bonus pays {MAX_BONUS_ELEMENTS} elements at most."


def capacity_problems(capacity: Capacity, fixed: Capacity = FIXED_CAPACITY) -> Iterator[str]:
    for element, circles in fixed.items():
        if capacity[element] != circles:
            yield f"the rules give {element.label} {circles} circles, not {capacity[element]}."
    for fuel in FUELS:
        if not 0 <= capacity[fuel] <= MAX_FUEL_CIRCLES:
            yield f"{fuel.label} has {capacity[fuel]} circles, and a fuel track has 0 to {MAX_FUEL_CIRCLES}."
    if (boxes := capacity[Element.GETTERITE]) not in GETTERITE_BOXES:
        yield f"Getterite has {boxes} boxes, and needs {GETTERITE_BOXES[0]} to {GETTERITE_BOXES[-1]}."


def bonus_dig_problems(
    bonus_digs: BonusDigs, capacity: Capacity, digging: Container[Element] = DIGGING_ELEMENTS
) -> Iterator[str]:
    for element, patterns in bonus_digs.items():
        if element not in digging:
            yield f"{element.label} earns no bonus digs: only the metals, Lithium and Explodium do."
            continue
        for circle, pattern in patterns.items():
            place = f"the bonus dig of {element.label} {circle}"
            if not 1 <= circle <= capacity[element]:
                yield f"{place} is off the track, which has {capacity[element]} circles."
            elif element in METALS and circle != capacity[element]:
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
            yield (
                f"{place} has a piece of {piece.width} x {piece.height}, and the limit is "
                f"{MAX_PIECE_SIDE} x {MAX_PIECE_SIDE}."
            )
        elif not piece.is_connected:
            yield f'{place} has a piece, "{piece}", whose squares do not all join by their edges.'
