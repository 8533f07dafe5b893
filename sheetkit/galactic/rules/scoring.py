"""The eleven score lines, each with its arithmetic."""

from collections.abc import Callable, Mapping

from sheetkit.galactic.rules.mine import (
    FUELS,
    GEMS,
    GETTERITE_VALUES,
    METAL_SET_VALUES,
    METALS,
    TRACK_VALUES,
    Element,
)
from sheetkit.galactic.rules.sheet import Haul
from sheetkit.messages import counted
from sheetkit.scores import Score, ScoreLine


def _value(values: tuple[int, ...], count: int) -> int:
    return values[count - 1] if count else 0


def _plain(element: Element, haul: Haul) -> ScoreLine:
    points = _value(TRACK_VALUES[element], haul[element])
    return ScoreLine(points, f"{haul[element]} {element.label} = {points}")


def _multiplied(element: Element, haul: Haul, factor: int, factor_text: str) -> ScoreLine:
    if not haul[element]:
        return _plain(element, haul)
    value = _value(TRACK_VALUES[element], haul[element])
    points = value * factor
    return ScoreLine(points, f"{haul[element]} {element.label}: {value} x {factor_text} = {points}")


def metals(haul: Haul) -> ScoreLine:
    sets = min(haul[metal] for metal in METALS)
    points = _value(METAL_SET_VALUES, sets)
    held = ", ".join(f"{haul[metal]} {metal.label}" for metal in METALS)
    return ScoreLine(points, f"{held}: {counted(sets, 'set')} = {points}")


def getterite(haul: Haul) -> ScoreLine:
    held = f"{haul[Element.GETTERITE]} Getterite"
    if not haul.getterite:
        return ScoreLine(0, f"{held}, no number entered = 0" if haul[Element.GETTERITE] else f"{held} = 0")
    different = len(set(haul.getterite))
    points = _value(GETTERITE_VALUES, different)
    numbers = " ".join(map(str, haul.getterite))
    return ScoreLine(points, f"{held} ({numbers}): {counted(different, 'different number')} = {points}")


def space_pearl(haul: Haul) -> ScoreLine:
    choice = haul.pearl_choice
    if choice is None:
        return _multiplied(Element.SPACE_PEARL, haul, 0, "nothing chosen")
    return _multiplied(Element.SPACE_PEARL, haul, haul[choice], f"{haul[choice]} {choice.label}")


def nebulite(haul: Haul) -> ScoreLine:
    gem_types = sum(haul[gem] >= 2 for gem in GEMS)
    return _multiplied(Element.NEBULITE, haul, gem_types, counted(gem_types, "gem type"))


def crescentite(haul: Haul) -> ScoreLine:
    fuel_sets = min(haul[fuel] for fuel in FUELS)
    return _multiplied(Element.CRESCENTITE, haul, fuel_sets, counted(fuel_sets, "fuel set"))


def linearite(haul: Haul) -> ScoreLine:
    return _multiplied(Element.LINEARITE, haul, haul.lines, counted(haul.lines, "full line"))


def boulderite(haul: Haul) -> ScoreLine:
    return _multiplied(Element.BOULDERITE, haul, haul.boulders, counted(haul.boulders, "boulder"))


def uranium(haul: Haul) -> ScoreLine:
    unused = max(0, haul[Element.URANIUM] - haul.uranium_used)
    return ScoreLine(unused, f"{haul[Element.URANIUM]} Uranium, {haul.uranium_used} used = {unused}")


SCORE_LINES: Mapping[str, Callable[[Haul], ScoreLine]] = {
    "metals": metals,
    "gold": lambda haul: _plain(Element.GOLD, haul),
    "diamond": lambda haul: _plain(Element.DIAMOND, haul),
    "stellarite": lambda haul: _plain(Element.STELLARITE, haul),
    "getterite": getterite,
    "space_pearl": space_pearl,
    "nebulite": nebulite,
    "crescentite": crescentite,
    "linearite": linearite,
    "boulderite": boulderite,
    "uranium": uranium,
}


def score_of(haul: Haul) -> Score:
    return Score({name: line(haul) for name, line in SCORE_LINES.items()})
