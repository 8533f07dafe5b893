"""The player's circles and choices, held against the mine (rulings 8, 11 and 12)."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from sheetkit.galactic.formats import fields
from sheetkit.galactic.referee import Rule
from sheetkit.galactic.rules.mines import CIRCLED_ELEMENTS, GOLD_FOR_PURCHASE, Element
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings, Sheet, haul_of, yield_of
from sheetkit.messages import counted, listed
from sheetkit.scores import Finding


def purchase_candidates(sheet: Sheet, markings: Markings) -> tuple[Element, ...]:
    """With 5 Gold and no mark in the shop, one entry for each extra circle that could be the purchase."""
    if markings.gold_purchase or (haul := haul_of(sheet, markings))[Element.GOLD] < GOLD_FOR_PURCHASE:
        return ()
    return tuple(
        element
        for element in sheet.gold_shop
        for _ in range(_claimed(sheet, markings, element) - haul[element])
    )


def with_purchase(sheet: Sheet, markings: Markings) -> Markings:
    """The same entries, but with the purchase marked when exactly one extra circle shows it."""
    candidates = purchase_candidates(sheet, markings)
    return replace(markings, gold_purchase=candidates[0]) if len(candidates) == 1 else markings


def crosses_to_spare(sheet: Sheet, markings: Markings) -> int:
    """How many more cells the explosions that were earned could cover."""
    circles = range(1, haul_of(sheet, markings)[Element.EXPLODIUM] + 1)
    earned = sum(len(piece) for circle in circles for piece in sheet.bonus_dig(Element.EXPLODIUM, circle))
    return earned - sum(mark is Mark.EXPLOSION for mark in markings.marks.values())


def miscounted(
    sheet: Sheet, markings: Markings, haul: Haul, excused: Collection[Element] = ()
) -> list[Element]:
    """An `excused` element may have one circle too many: it could be the purchase."""
    keeps_count = any(markings.tracks.values())
    return [
        element
        for element in Element
        if (extra := _claimed(sheet, markings, element) - haul[element])
        and (keeps_count if element in CIRCLED_ELEMENTS else extra > 0)
        and not (extra == 1 and element in excused)
    ]


def track_mismatches(
    sheet: Sheet, markings: Markings, excused: Collection[Element] = ()
) -> Iterator[Finding]:
    haul = haul_of(sheet, markings)
    for element in miscounted(sheet, markings, haul, excused):
        claimed = _claimed(sheet, markings, element)
        believed = replace(haul, counts={**haul.counts, element: claimed})
        written, field = f"{claimed} circled", fields.track(element)
        if element is Element.GETTERITE:
            believed = replace(believed, getterite=markings.getterite[:claimed])
            written, field = f"{counted(claimed, 'number')} entered", "getterite"
        gain = score_of(believed).total - score_of(haul).total
        points = f"{counted(abs(gain), 'point')} {'less' if gain > 0 else 'more'} than the track shows"
        stake = f"The score follows the mine: {points}." if gain else "The score is the same either way."
        sources = _sources(sheet, element, haul, markings)
        message = f"{element.label}: {written}, but the mine gives {haul[element]}{sources} {stake}"
        yield Finding("track_mismatch", message, field=field)


def missing_choices(haul: Haul) -> Iterator[Finding]:
    if (pearls := haul[Element.SPACE_PEARL]) and haul.pearl_choice is None:
        yield Finding(
            "missing_choice",
            f"No multiplier is chosen for {counted(pearls, 'Space Pearl')}, so that line scores nothing.",
            field="pearl_choice",
        )
    if (missing := haul[Element.GETTERITE] - len(haul.getterite)) > 0:
        yield Finding(
            "missing_choice",
            f"{haul[Element.GETTERITE]} Getterite collected, but {counted(len(haul.getterite), 'number')} "
            f"entered. Nothing is scored for the {missing} without a number.",
            field="getterite",
        )


def overspent_uranium(haul: Haul) -> Iterator[Finding]:
    """For a tally, which the referee never sees."""
    if haul.uranium_used > haul[Element.URANIUM]:
        message = f"{haul.uranium_used} Uranium used, but {haul[Element.URANIUM]} collected."
        yield Finding(str(Rule.URANIUM_OVERSPENT), message, field="uranium_used")


def _claimed(sheet: Sheet, markings: Markings, element: Element) -> int:
    written = markings.tracks.get(element, 0) if element in CIRCLED_ELEMENTS else len(markings.getterite)
    return min(written, sheet.capacity[element])


def _sources(sheet: Sheet, element: Element, haul: Haul, markings: Markings) -> str:
    """Where the mine's count comes from, so that the player can count along."""
    marks = markings.marks
    marked = [cell for cell in sorted(marks) if sheet.mine.element_at(cell) is element]
    kept = [cell for cell in marked if yield_of(element, marks[cell] is Mark.EXPLOSION)]
    others = [
        f"{f'{count} from ' * (count > 1)}the bonus of {goal.kind} {goal.name}"
        for goal in sheet.mine.goals
        if (count := goal.bonus.count(element)) and goal.cells <= marks.keys()
    ]
    if markings.gold_purchase is element in sheet.gold_shop and haul[Element.GOLD] >= GOLD_FOR_PURCHASE:
        others.append("the Gold purchase")
    sources = f": {listed([*map(str, kept), *others])}." if kept or others else "."
    if lost := [str(cell) for cell in marked if cell not in kept]:
        sources += f" {listed(lost)} exploded."
    return sources
