"""The eleven score lines, each with its arithmetic. A line scores `points[count] * factor`."""

from sheetkit.galactic.rules.mines import FUELS, GEMS, METALS, Element
from sheetkit.galactic.rules.sheets import METAL_LINE, STANDARD_SCORING, Factor, Haul, Line
from sheetkit.messages import counted
from sheetkit.scores import Score, ScoreLine

SCORE_LINES = tuple(STANDARD_SCORING)
_UNITS = {
    Factor.LINES: "full line",
    Factor.BOULDERS: "boulder",
    Factor.GEM_TYPES: "gem type",
    Factor.FUEL_SETS: "fuel set",
    Factor.METAL_SETS: "metal set",
}


def factor_of(times: Factor | Element, haul: Haul) -> int:
    match times:
        case Element():
            return haul[times]
        case Factor.NONE:
            return 1
        case Factor.CHOICE:
            return haul[haul.pearl_choice] if haul.pearl_choice else 0
        case Factor.LINES:
            return haul.lines
        case Factor.BOULDERS:
            return haul.boulders
        case Factor.GEM_TYPES:
            return sum(haul[gem] >= 2 for gem in GEMS)
        case Factor.FUEL_SETS:
            return min(haul[fuel] for fuel in FUELS)
        case Factor.METAL_SETS:
            return min(haul[metal] for metal in METALS)


def count_of(name: str, haul: Haul) -> int:
    """What a line's points go by."""
    if name == METAL_LINE:
        return factor_of(Factor.METAL_SETS, haul)
    if name == Element.GETTERITE:
        return len(set(haul.getterite))
    return max(0, haul[Element(name)] - haul.uranium_used * (name == Element.URANIUM))


def track(element: Element, line: Line, haul: Haul) -> ScoreLine:
    held, value = f"{haul[element]} {element.label}", line.value(haul[element])
    if line.times is Factor.NONE or not haul[element]:
        return ScoreLine(value, f"{held} = {value}")
    factor = factor_of(line.times, haul)
    times = haul.pearl_choice if line.times is Factor.CHOICE else line.times
    if isinstance(times, Factor):
        by = counted(factor, _UNITS[times])
    else:
        by = f"{factor} {times.label}" if times else "nothing chosen"
    return ScoreLine(value * factor, f"{held}: {value} x {by} = {value * factor}")


def metals(line: Line, haul: Haul) -> ScoreLine:
    sets = count_of(METAL_LINE, haul)
    held = ", ".join(f"{haul[metal]} {metal.label}" for metal in METALS)
    return ScoreLine(line.value(sets), f"{held}: {counted(sets, 'set')} = {line.value(sets)}")


def getterite(line: Line, haul: Haul) -> ScoreLine:
    held = f"{haul[Element.GETTERITE]} Getterite"
    if not haul.getterite:
        return ScoreLine(0, f"{held}, no number entered = 0" if haul[Element.GETTERITE] else f"{held} = 0")
    different = count_of(Element.GETTERITE, haul)
    points = line.value(different)
    numbers = " ".join(map(str, haul.getterite))
    return ScoreLine(points, f"{held} ({numbers}): {counted(different, 'different number')} = {points}")


def uranium(line: Line, haul: Haul) -> ScoreLine:
    held = f"{haul[Element.URANIUM]} Uranium, {haul.uranium_used} used"
    unused, each = count_of(Element.URANIUM, haul), line.value(1)
    product = "" if each == 1 else f": {unused} x {each}"
    return ScoreLine(unused * each, f"{held}{product} = {unused * each}")


_OWN_RULE = {METAL_LINE: metals, Element.GETTERITE: getterite, Element.URANIUM: uranium}


def score_line(name: str, haul: Haul) -> ScoreLine:
    line = haul.scoring[name]
    return _OWN_RULE[name](line, haul) if name in _OWN_RULE else track(Element(name), line, haul)


def score_of(haul: Haul) -> Score:
    return Score({name: score_line(name, haul) for name in SCORE_LINES})


def best_total(least: Haul, most: Haul) -> int:
    """No haul between the two scores more. A hazard scores best with the least."""
    return sum(
        max(
            (count * line.value(1) if name == Element.URANIUM else line.value(count))
            * factor_of(line.times, end)
            for count in range(count_of(name, least), count_of(name, most) + 1)
            for end in (least, most)
        )
        for name, line in most.scoring.items()
    )
