"""The asteroid: what lies in each cell, where digging may start, and what its bonuses pay."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from sheetkit.galactic.cells import Cell, column_name, connected_groups
from sheetkit.galactic.elements import Element


class Rock(StrEnum):
    EMPTY = "empty"
    BOULDER = "boulder"


Ground = Element | Rock
Bonus = tuple[Element, ...]


@dataclass(frozen=True)
class Goal:
    """A row, a column or a boulder: it is reached, and pays, when all its cells are filled."""

    kind: Literal["row", "column", "boulder"]
    name: str
    cells: frozenset[Cell]
    bonus: Bonus


@dataclass(frozen=True)
class Mine:
    """A cell that is absent lies outside. Rows and columns count from 0; no bonus is an absent key."""

    columns: int
    rows: int
    cells: Mapping[Cell, Ground]
    open: frozenset[Cell]
    row_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    column_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    boulder_bonus: Mapping[Cell, Bonus] = field(default_factory=dict)

    @cached_property
    def boulders(self) -> tuple[Cell, ...]:
        return tuple(sorted(cell for cell, ground in self.cells.items() if ground is Rock.BOULDER))

    @cached_property
    def diggable(self) -> frozenset[Cell]:
        return frozenset(self.cells).difference(self.boulders)

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        goals = []
        for row in range(self.rows):
            cells = frozenset(cell for cell in self.diggable if cell.row == row)
            goals.append(Goal("row", str(row + 1), cells, self.row_bonus.get(row, ())))
        for column in range(self.columns):
            cells = frozenset(cell for cell in self.diggable if cell.column == column)
            goals.append(Goal("column", column_name(column), cells, self.column_bonus.get(column, ())))
        for boulder in self.boulders:
            cells = self.diggable.intersection(boulder.around())
            goals.append(Goal("boulder", str(boulder), cells, self.boulder_bonus.get(boulder, ())))
        # With nothing to dig, there is nothing to earn.
        return tuple(goal for goal in goals if goal.cells)

    def element_at(self, cell: Cell) -> Element | None:
        ground = self.cells.get(cell)
        return ground if isinstance(ground, Element) else None


def outer_space(outline: Collection[Cell]) -> frozenset[Cell]:
    """The places around an outline, one cell deep at least, that are not enclosed holes."""
    rows = range(-1, max(cell.row for cell in outline) + 2)
    columns = range(-1, max(cell.column for cell in outline) + 2)
    outside = {Cell(row, column) for row in rows for column in columns}.difference(outline)
    return connected_groups(outside)[0]


def outer_edge(cells: Mapping[Cell, Ground]) -> frozenset[Cell]:
    """The diggable cells with a side towards space: the open sides, unless a layout says otherwise."""
    space = outer_space(cells)
    return frozenset(
        cell
        for cell, ground in cells.items()
        if ground is not Rock.BOULDER and not space.isdisjoint(cell.beside())
    )
