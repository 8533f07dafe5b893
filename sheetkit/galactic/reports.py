"""What reports say and sketch of a sheet and its replay."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED, UNCLEAR, SheetRecord
from sheetkit.galactic.referee import Rule
from sheetkit.galactic.rules.mines import DIGGING_ELEMENTS, Cell, Element, cell_names, column_name
from sheetkit.galactic.rules.pieces import FACES, Die, Roll, RollSheet
from sheetkit.galactic.rules.play import SHOP, Power, Step
from sheetkit.galactic.rules.scoring import SCORE_LINES
from sheetkit.galactic.rules.sheets import Markings, Rolls, Sheet, line_of
from sheetkit.scoreboard import Result
from sheetkit.scores import StyledLine, plain

COLUMNS = tuple(SCORE_LINES)
VALUE_LABELS = {BLANK: "blank", UNCLEAR: "unclear", CROSSED_OFF: "crossed off", ".": "dug", "-": "blank"}
VALUE_LABELS |= {element.value: element.label for element in Element}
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


def step_to_json(step: Step) -> dict[str, Any]:
    return {
        "round": step.round,
        "source": str(step.source),
        "cells": _words(step.cells),
        "uranium": _words(step.uranium),
        "collected": _words(step.collected),
    }


def sheet_label(result: Result) -> str:
    if result.kit and result.number is None:
        return f"own sheet {result.kit}"
    return f"{result.kit} no. {result.number}" if result.kit else "tally"


def lines_shown(result: Result) -> list[str]:
    """As on the paper, which has no track for an element that its mine lacks."""
    elements = result.record.page.sheet.elements if isinstance(result.record, SheetRecord) else Element
    return [line for line in SCORE_LINES if line in map(line_of, elements)]


def replay_lines(result: Result) -> Iterator[StyledLine]:
    if not result.replay:
        yield [("  No replay: no legal game with a dig was found.", "")]
    for played in rounds_of(result):
        dice = f": blue {played.roll.blue}, white {played.roll.white}" if played.roll else ""
        yield [(f"  Round {played.number}{dice}", "bold")]
        yield from (step_line(step, result.renamed) for step in played.steps)


def step_line(step: Step, renamed: Callable[[str], str] = str) -> StyledLine:
    source, outcome = renamed(source_label(step)), renamed(step_outcome(step))
    return (f"    {source:<15} {cell_names(step.cells)}", ""), (f"  ({outcome})" if outcome else "", "dim")


# The mine after each round of a replay, as paths for a small SVG picture. A cell is one unit wide.


@dataclass(frozen=True)
class Diagram:
    round: Round
    dug_before: str
    # For a round with no steps: why, the cells that have its number, and those that break a rule.
    remark: str = ""
    marked: tuple[Cell, ...] = ()
    faulty: tuple[Cell, ...] = ()


def diagrams_of(rounds: Iterable[Round]) -> Iterator[Diagram]:
    dug: list[Cell] = []
    for played in rounds:
        yield Diagram(played, squares(dug))
        dug += [cell for step in played.steps for cell in step.cells]


def squares(cells: Iterable[Cell]) -> str:
    return "".join(f"M{cell.column} {cell.row}h1v1h-1z" for cell in sorted(cells))


def outline(cells: Iterable[Cell]) -> str:
    """The edges that no two of the cells share."""
    inside = set(cells)
    return "".join(
        edge
        for row, column in sorted(inside)
        for neighbour, edge in (
            ((row - 1, column), f"M{column} {row}h1"),
            ((row + 1, column), f"M{column} {row + 1}h1"),
            ((row, column - 1), f"M{column} {row}v1"),
            ((row, column + 1), f"M{column + 1} {row}v1"),
        )
        if neighbour not in inside
    )


def piece_kind(step: Step) -> str:
    if isinstance(step.source, Element):
        return "explosion" if step.source is Element.EXPLODIUM else "bonus"
    return str(step.source)


_GROUPS = {Group.ROLLS.value: Group.ROLL, Group.MARKS.value: Group.CELL}


def field_values(markings: Markings) -> dict[str, str]:
    """What each field holds, for the fields that are not blank."""
    values = {fields.cell(cell): str(mark) for cell, mark in markings.marks.items()}
    for element, circles in markings.tracks.items():
        values |= {fields.track(element, circle): MARKED for circle in range(1, circles + 1)}
    values |= {fields.getterite(box): str(number) for box, number in enumerate(markings.getterite, 1)}
    values |= {fields.uranium_used(box): MARKED for box in range(1, markings.uranium_used + 1)}
    for number, roll in enumerate(markings.rolls, 1):
        values |= {fields.roll(number, die): str(roll.of(die)) for die in Die if roll}
    if markings.pearl_choice:
        values[fields.pearl_choice(markings.pearl_choice)] = MARKED
    if markings.gold_purchase:
        values[fields.gold_purchase(markings.gold_purchase)] = MARKED
    return values


def rect_of(field: str | None, geometry: Geometry) -> Rect | None:
    """Around one field, or a group such as "track.gold". None for what has no place on the page."""
    if field is None:
        return None
    wanted = fields.parse(_GROUPS.get(field, field))
    boxes = (box for name, box in geometry.fields.items() if wanted.covers(fields.parse(name)))
    corners = [corner for box in boxes for corner in box.corners]
    if not corners:
        return None
    xs, ys = zip(*corners, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def sheet_to_mapping(sheet: Sheet) -> dict[str, Any]:
    mine = sheet.mine
    return {
        "columns": mine.columns,
        "rows": mine.rows,
        "cells": {str(cell): str(ground) for cell, ground in sorted(mine.cells.items())},
        "open": _words(sorted(mine.open)),
        "row_bonus": {str(row + 1): _words(bonus) for row, bonus in sorted(mine.row_bonus.items())},
        "column_bonus": {column_name(at): _words(bonus) for at, bonus in sorted(mine.column_bonus.items())},
        "boulder_bonus": {str(cell): _words(bonus) for cell, bonus in sorted(mine.boulder_bonus.items())},
        "capacity": {str(element): sheet.capacity[element] for element in Element},
        "bonus_digs": {
            str(element): {str(circle): _words(pattern) for circle, pattern in sorted(patterns.items())}
            for element in DIGGING_ELEMENTS
            if (patterns := sheet.bonus_digs.get(element))
        },
        "gold_shop": _words(sheet.gold_shop),
        "roll_sheet": roll_sheet_to_mapping(sheet.roll_sheet),
        "rounds": sheet.rounds,
        "scoring": {name: plain(line._asdict()) for name, line in sheet.scoring.items()},
    }


def roll_sheet_to_mapping(roll_sheet: RollSheet) -> dict[str, Any]:
    return {
        str(die): {
            str(number): [_words(option) for option in roll_sheet.face(die, number)] for number in FACES
        }
        for die in Die
    }


def _words(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


_BONUS = "A bonus dig comes from a circle that shows a piece, once that circle is collected."
_EXPLOSION = "Each Explodium that is collected explodes once, as the piece that its circle shows."
_URANIUM = "A Uranium is used once, and only after it is collected."
_ROUNDS = "Each round digs one pattern of its dice, and then the bonus pieces that it has earned."

# Findings with no entry are the player's own loss, or say the rule themselves.
RULE_TEXTS: Mapping[str, str] = {
    Rule.BOULDER_DUG: "A boulder is never dug or exploded. It pays its bonus once all around it is filled.",
    Rule.OUTSIDE_MINE: "Every piece lies wholly inside the mine.",
    Rule.OPEN_SIDE: "The first dig touches an open side of the mine.",
    Rule.NOT_CONNECTED: "A piece shares an edge with an earlier one, or a Uranium flies it to an open side.",
    Rule.WRONG_SHAPE: "A round digs a pattern of one of its dice, unless a Uranium pays for another.",
    Rule.FALLBACK_NOT_ALLOWED: "A round may dig a single square only when no pattern of either die fits.",
    Rule.WRONG_LABEL: "A dig has its round's number, a bonus dig its letter, and an explosion an X.",
    Rule.TOO_MANY_CELLS: _ROUNDS,
    Rule.BONUS_NOT_EARNED: _BONUS,
    Rule.BONUS_SHAPE: "A bonus dig has the shape that its circle shows.",
    Rule.EXPLOSION_NOT_EARNED: _EXPLOSION,
    Rule.EXPLOSION_SHAPE: _EXPLOSION,
    Rule.URANIUM_OVERSPENT: _URANIUM,
    Rule.URANIUM_NOT_HELD: _URANIUM,
    Rule.GETTERITE_NUMBER: "A Getterite takes the number of one die of the round that collects it.",
    Rule.GOLD_PURCHASE: "The fifth Gold buys one element from the Gold shop.",
    Rule.PEARL_CHOICE: "The first Space Pearl brings the choice of one of the four elements by its track.",
    Rule.NO_LEGAL_GAME: _ROUNDS,
}
