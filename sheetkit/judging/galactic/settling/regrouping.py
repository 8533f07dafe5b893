"""Reads a numbered mine so that each round's cells make a pattern of the Roll Sheet.

It looks at shapes alone, which is quick and mends several misread numbers at once.
The referee has the last word.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from sheetkit.galactic.board import bits_of, mask_of, placements
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import BONUS_MARKS, Mark, Rolls, padded
from sheetkit.galactic.pieces import SINGLE, Pattern, RollSheet
from sheetkit.judging.galactic.settling.labels import Label, Value
from sheetkit.judging.galactic.settling.odds import CONCEIVABLE_LABEL_COST

_LETTERS = tuple(mark for mark in BONUS_MARKS.values() if mark is not Mark.EXPLOSION)
# Dots fit any pattern, so with more of them shapes say little.
_MOST_DOTS = 0.12
# Of a bonus dig that has its round's number, on a sheet with letters and on one without.
_NUMBERED_BONUS_COST = {True: 7.0, False: 3.0}
# Of a round with one cell or none, of a pattern that its dice do not offer, and of a dot among numbers.
_STUCK_COST, _OTHER_PATTERN_COST, _DOT_COST = 4.0, 2.5, 3.0
# The likeliest that are kept: cells and patterns for a round, and readings of the whole mine.
_CELLS, _PATTERNS, _READINGS = 9, 10, 60

# By a cell's bit.
_Labels = Mapping[int, Label]


class _Dig(NamedTuple):
    # Roughly: a cell that it gives up is priced at its next best reading, whichever round takes it.
    cost: float
    cells: int
    pattern_cost: float


# One sheet is asked about several times running.
@lru_cache(maxsize=2)
def regroupings(labels: tuple[Label, ...], roll_sheet: RollSheet, rolls: Rolls) -> list[dict[Label, Value]]:
    """The labels to read otherwise, likeliest first. One is empty if the shapes are right as read."""
    cells = {mask_of([x.place]).bit_length() - 1: x for x in labels if isinstance(x.place, Cell)}
    if sum(label.best is Mark.DUG for label in cells.values()) > _MOST_DOTS * len(cells):
        return []
    readings: list[tuple[float, int, tuple[_Dig, ...]]] = [(0, 0, ())]
    for number, roll in enumerate(padded(rolls), 1):
        patterns = {pattern: _OTHER_PATTERN_COST * bool(roll) for _, pattern in roll_sheet.patterns()}
        patterns.update({pattern: 0 for _, pattern in (roll_sheet.offered(roll) if roll else ())})
        digs = nsmallest(_PATTERNS, _digs(cells, Mark(str(number)), patterns))
        readings = nsmallest(
            _READINGS,
            (
                (cost + dig.cost, taken | dig.cells, (*rounds, dig))
                for cost, taken, rounds in readings
                for dig in digs
                if not taken & dig.cells
            ),
        )
    bonuses = _as_bonus_digs(cells)
    priced = sorted((_priced(cells, rounds, bonuses) for _, _, rounds in readings), key=lambda item: item[0])
    distinct = {frozenset(changes.items()): changes for _, changes in priced}
    return [changes for changes in distinct.values() if _is_conceivable(changes)]


def _read_as(label: Label, marks: Sequence[Mark]) -> tuple[float, Mark]:
    dot = label.costs[Mark.DUG] + _DOT_COST * (label.best is not Mark.DUG)
    return min((dot, Mark.DUG), *((label.costs[mark], mark) for mark in marks))


def _digs(cells: _Labels, mark: Mark, patterns: Mapping[Pattern, float]) -> Iterator[_Dig]:
    """The cells that one round may have dug."""
    costs = {bit: _read_as(label, [mark])[0] for bit, label in cells.items()}
    likely = nsmallest(_CELLS, costs, key=costs.__getitem__)
    room = sum(1 << bit for bit in likely if costs[bit] <= CONCEIVABLE_LABEL_COST)
    found = dict.fromkeys((0, *placements(SINGLE, room)), _STUCK_COST)
    for pattern in sorted(patterns, key=patterns.__getitem__, reverse=True):
        digs = {0}
        for piece in pattern:
            digs = {dig | spot for dig in digs for spot in placements(piece, room) if not dig & spot}
        found.update(dict.fromkeys(digs, patterns[pattern]))
    dropped = {bit: label.certainty for bit, label in cells.items() if label.best is mark}
    none_kept = sum(dropped.values())
    for dig, cost in found.items():
        yield _Dig(
            cost + none_kept + sum(costs[bit] - dropped.get(bit, 0) for bit in bits_of(dig)), dig, cost
        )


def _as_bonus_digs(cells: _Labels) -> dict[int, tuple[float, Value]]:
    """How each cell is read if it is in no round's pattern."""
    numbered = _NUMBERED_BONUS_COST[any(label.best in _LETTERS for label in cells.values())]
    lettered = {bit: _read_as(label, _LETTERS) for bit, label in cells.items()}
    return {
        bit: read if read[0] <= numbered else (numbered, cells[bit].best) for bit, read in lettered.items()
    }


def _priced(
    cells: _Labels, rounds: Sequence[_Dig], bonuses: Mapping[int, tuple[float, Value]]
) -> tuple[float, dict[Label, Value]]:
    read = dict(bonuses)
    for number, dig in enumerate(rounds, 1):
        mark = Mark(str(number))
        for bit in bits_of(dig.cells):
            read[bit] = (0, mark) if cells[bit].best is mark else _read_as(cells[bit], [mark])
    total = sum(dig.pattern_cost for dig in rounds) + sum(cost for cost, _ in read.values())
    return total, {cells[bit]: value for bit, (_, value) in read.items() if value is not cells[bit].best}


def _is_conceivable(changes: Mapping[Label, Value]) -> bool:
    """A writer's odd 7s are all odd alike, so each kind of misreading counts once."""
    kinds: dict[tuple[Value, Value], float] = {}
    for label, value in changes.items():
        kinds[label.best, value] = min(label.costs[value], kinds.get((label.best, value), label.costs[value]))
    return sum(kinds.values()) <= 1.5 * CONCEIVABLE_LABEL_COST
