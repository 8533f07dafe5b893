"""The most that a sheet could score, if every doubt went its way."""

import math
from dataclasses import replace

from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.pieces import FACES
from sheetkit.galactic.scoring import score_of
from sheetkit.judging.results import Result
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.records import SheetRecord

# Doubts about these can change a verdict, and never a score.
_VERDICT_ONLY = {Group.ROLL, Group.ROLLS, Group.ROLL_SHEET}
# More is always better, but for the 5th Gold, which costs a point.
_GOLD_DIP = 1


def best_case_of(result: Result) -> float:
    """Never too low. Infinite for a doubt about the sheet as a whole."""
    doubted = {fields.parse(doubt.field) for doubt in result.doubts}
    kinds = {name.group for name in doubted} - _VERDICT_ONLY
    if not kinds or not isinstance(result.record, SheetRecord):
        return result.total or 0
    sheet, markings = result.record.page.sheet, result.record.markings
    cells = {name.cell for name in doubted if name.cell}
    if Group.MARKS in kinds:
        return math.inf

    best = replace(
        markings,
        marks={**markings.marks, **dict.fromkeys(cells, Mark.DUG)},
        uranium_used=0 if kinds & {Group.URANIUM_USED, Group.TRACK} else markings.uranium_used,
    )
    doubted_numbers = sum(name.group is Group.GETTERITE for name in doubted)
    unused_numbers = [number for number in FACES if number not in markings.getterite]
    purchases = [markings.gold_purchase]
    if markings.gold_purchase is None or Group.GOLD_PURCHASE in kinds:
        purchases += sheet.gold_shop
    choices = PEARL_CHOICES if Group.PEARL_CHOICE in kinds else (markings.pearl_choice,)

    def total(purchase: Element | None, choice: Element | None) -> int:
        haul = haul_of(sheet, replace(best, gold_purchase=purchase, pearl_choice=choice))
        numbers = tuple(dict.fromkeys((*markings.getterite, *unused_numbers[:doubted_numbers])))
        return score_of(replace(haul, getterite=numbers[: haul[Element.GETTERITE]])).total

    return max(total(purchase, choice) for purchase in purchases for choice in choices) + _GOLD_DIP * bool(
        cells
    )
