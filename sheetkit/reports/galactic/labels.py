"""What reports call a sheet, and the steps of its replay."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, zip_longest

from sheetkit.galactic.elements import Element
from sheetkit.galactic.markings import Rolls
from sheetkit.galactic.pieces import Roll
from sheetkit.galactic.play import SHOP, Power, Step
from sheetkit.judging.results import Result

_POWERS = {Power.FLY: "flown by Uranium", Power.ANY_PATTERN: "any pattern by Uranium"}


@dataclass(frozen=True)
class Round:
    number: int
    roll: Roll | None
    steps: tuple[Step, ...]


def rounds_of(result: Result) -> list[Round]:
    return in_rounds(result.replay, result.replay_rolls)


def in_rounds(replay: Iterable[Step], dice: Rolls) -> list[Round]:
    rolls = dict(enumerate(dice, 1))
    return [
        Round(number, rolls.get(number), tuple(steps))
        for number, steps in groupby(replay, key=lambda step: step.round)
    ]


def source_label(step: Step) -> str:
    if step.source is Element.EXPLODIUM:
        return "explosion"
    if isinstance(step.source, Element):
        return f"{step.source.label} bonus"
    return "single square" if step.source == "single" else f"{step.source} die"


def step_outcome(step: Step) -> str:
    powers = ", ".join(_POWERS[power] for power in step.uranium)
    gains = []
    for origin, pairs in groupby(zip_longest(step.collected, step.origins), key=lambda pair: pair[1]):
        lead = "buys" if origin == SHOP else f"the bonus of {origin} gives" if origin else "collects"
        gains.append(f"{lead} {', '.join(element.label for element, _ in pairs)}")
    return "; ".join(filter(None, (powers, *gains)))


def sheet_label(result: Result) -> str:
    return f"{result.kit} no. {result.number}" if result.kit else "tally"
