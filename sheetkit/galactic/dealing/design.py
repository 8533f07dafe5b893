"""A layout's recipe for Dig Sheets and Roll Sheets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Bonus, Ground, Rock
from sheetkit.galactic.pieces import Pattern
from sheetkit.galactic.sheet import BonusDigs


@dataclass(frozen=True)
class FacePool:
    """A die face gets `options` patterns out of `patterns`. With no more than that, the face is fixed."""

    patterns: tuple[Pattern, ...]
    options: int = 1


@dataclass(frozen=True)
class Deposit:
    """How one element is dealt."""

    # In cells and bonuses together, pinned ones too. None is its share of what the mine holds.
    count: int | None = None
    # Its dealt cells come in runs of up to this many that join by their edges.
    vein: int = 1
    # The steps from an open side within which its dealt cells lie, an open cell being 1.
    depth: range | None = None


@dataclass(frozen=True)
class Design:
    """A cell of None is dealt; an absent one is outside the mine."""

    columns: int
    rows: int
    cells: Mapping[Cell, Ground | None]
    dealt_boulders: int
    # How many elements each dealt bonus pays.
    row_bonus: int
    column_bonus: int
    boulder_bonus: int
    capacity: Mapping[Element, int]
    bonus_digs: BonusDigs
    gold_shop: tuple[Element, ...]
    blue: tuple[FacePool, ...]
    white: tuple[FacePool, ...]
    # The cells on an open side. None is the outer edge.
    open: frozenset[Cell] | None = None
    deposits: Mapping[Element, Deposit] = field(default_factory=dict)
    # Bonuses that are not dealt. An empty one pays nothing.
    pinned_row_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    pinned_column_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    pinned_boulder_bonus: Mapping[Cell, Bonus] = field(default_factory=dict)

    @cached_property
    def boulder_sites(self) -> tuple[Cell, ...]:
        """Where a dealt boulder has eight diggable neighbours, and closes no open side."""
        return tuple(
            cell
            for cell in sorted(self.cells)
            if self.cells[cell] is None
            and cell not in (self.open or ())
            and all(self.cells.get(other, Rock.BOULDER) is not Rock.BOULDER for other in cell.around())
        )

    @cached_property
    def packed_boulders(self) -> tuple[Cell, ...]:
        """Sites for as many dealt boulders as the mine is sure to have room for."""
        return tuple(spaced(self.boulder_sites, gap=2))


def spaced(sites: Sequence[Cell], gap: int) -> Iterator[Cell]:
    taken: list[Cell] = []
    for site in sites:
        if all(max(abs(site.row - other.row), abs(site.column - other.column)) >= gap for other in taken):
            taken.append(site)
            yield site
