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
from sheetkit.records import SheetRecord

# Doubts about these can change a verdict, and never a score.
_VERDICT_ONLY = {"roll", "rolls", "roll_sheet"}
_BOUNDED = {"cell", "track", "getterite", "pearl_choice", "gold_purchase", "uranium_used"}
# More is always better, but for the 5th Gold, which costs a point.
_GOLD_DIP = 1


def best_case_of(result: Result) -> float:
    """Never too low. Infinite for a doubt about the sheet as a whole."""
    doubted = {doubt.field for doubt in result.doubts}
    kinds = {field.partition(".")[0] for field in doubted} - _VERDICT_ONLY
    if not kinds or not isinstance(result.record, SheetRecord):
        return result.total or 0
    sheet, markings = result.record.page.sheet, result.record.markings
    cells = {cell for cell in sheet.mine.cells if fields.cell(cell) in doubted}
    if kinds - _BOUNDED or len(cells) < sum(field.startswith("cell") for field in doubted):
        return math.inf

    best = replace(
        markings,
        marks={**markings.marks, **dict.fromkeys(cells, Mark.DUG)},
        uranium_used=0 if kinds & {"uranium_used", "track"} else markings.uranium_used,
    )
    doubted_numbers = sum(field.startswith("getterite") for field in doubted)
    unused_numbers = [number for number in FACES if number not in markings.getterite]
    purchases = [markings.gold_purchase]
    if markings.gold_purchase is None or "gold_purchase" in kinds:
        purchases += sheet.gold_shop
    choices = PEARL_CHOICES if "pearl_choice" in kinds else (markings.pearl_choice,)

    def total(purchase: Element | None, choice: Element | None) -> int:
        haul = haul_of(sheet, replace(best, gold_purchase=purchase, pearl_choice=choice))
        numbers = tuple(dict.fromkeys((*markings.getterite, *unused_numbers[:doubted_numbers])))
        return score_of(replace(haul, getterite=numbers[: haul[Element.GETTERITE]])).total

    return max(total(purchase, choice) for purchase in purchases for choice in choices) + _GOLD_DIP * bool(
        cells
    )
