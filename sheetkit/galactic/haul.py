"""What a player ends up with: all that scoring needs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from sheetkit.galactic.elements import GOLD_FOR_PURCHASE, Element
from sheetkit.galactic.markings import Mark, Markings
from sheetkit.galactic.sheet import Sheet


@dataclass(frozen=True)
class Haul:
    counts: Mapping[Element, int]
    lines: int = 0
    boulders: int = 0
    getterite: tuple[int, ...] = ()
    pearl_choice: Element | None = None
    uranium_used: int = 0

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
    counts: Counter[Element] = Counter()
    for cell, mark in markings.marks.items():
        counts.update(yield_of(mine.element_at(cell), exploded=mark is Mark.EXPLOSION))
    reached = [goal for goal in mine.goals if goal.cells <= markings.marks.keys()]
    for goal in reached:
        counts.update(goal.bonus)
    purchase = markings.gold_purchase
    if purchase and purchase in sheet.gold_shop and counts[Element.GOLD] >= GOLD_FOR_PURCHASE:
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
    )
