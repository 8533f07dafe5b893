"""Changes to a dealt mine that keep both its design and its game exactly as they are."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations, product
from typing import NamedTuple

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.supply import pinned_in, supply_of
from sheetkit.galactic.elements import METALS, Element
from sheetkit.galactic.mine import Bonus, Mine

_LineBonuses = Mapping[int, Bonus]


class Symmetry(NamedTuple):
    """One of the eight ways to turn or flip a grid."""

    transposes: bool
    flips_rows: bool
    flips_columns: bool

    def cell(self, cell: Cell, grid: Design | Mine) -> Cell:
        row = grid.rows - 1 - cell.row if self.flips_rows else cell.row
        column = grid.columns - 1 - cell.column if self.flips_columns else cell.column
        return Cell(column, row) if self.transposes else Cell(row, column)

    def lines(
        self, rows: _LineBonuses, columns: _LineBonuses, grid: Design | Mine
    ) -> tuple[_LineBonuses, _LineBonuses]:
        if self.flips_rows:
            rows = {grid.rows - 1 - row: bonus for row, bonus in rows.items()}
        if self.flips_columns:
            columns = {grid.columns - 1 - column: bonus for column, bonus in columns.items()}
        return (columns, rows) if self.transposes else (rows, columns)

    def keeps(self, design: Design) -> bool:
        if self.transposes and (design.rows, design.row_bonus) != (design.columns, design.column_bonus):
            return False
        pinned_lines = design.pinned_row_bonus, design.pinned_column_bonus
        return self.lines(*pinned_lines, design) == pinned_lines and all(
            {self.cell(cell, design): value for cell, value in drawn.items()} == drawn
            for drawn in (design.cells, design.pinned_boulder_bonus, dict.fromkeys(design.open or ()))
        )

    def mine(self, mine: Mine) -> Mine:
        rows, columns = self.lines(mine.row_bonus, mine.column_bonus, mine)
        return replace(
            mine,
            cells=dict(sorted((self.cell(cell, mine), ground) for cell, ground in mine.cells.items())),
            open=frozenset(self.cell(cell, mine) for cell in mine.open),
            row_bonus=dict(sorted(rows.items())),
            column_bonus=dict(sorted(columns.items())),
            boulder_bonus=dict(
                sorted((self.cell(cell, mine), paid) for cell, paid in mine.boulder_bonus.items())
            ),
        )


def symmetries_of(design: Design) -> list[Symmetry]:
    """Those that lay the design on itself. The first changes nothing."""
    return [turn for flags in product((False, True), repeat=3) if (turn := Symmetry(*flags)).keeps(design)]


def renamings_of(design: Design) -> list[dict[Element, Element]]:
    """Metals that the design treats alike can trade names, as they only score together."""
    pinned, supply = pinned_in(design), supply_of(design)

    def role(metal: Element) -> object:
        digs, deposit = design.bonus_digs.get(metal), design.deposits.get(metal)
        return pinned[metal] and metal, supply[metal], digs, deposit, metal in design.gold_shop

    return [
        dict(zip(METALS, names, strict=True))
        for names in permutations(METALS)
        if all(role(metal) == role(name) for metal, name in zip(METALS, names, strict=True))
    ]
