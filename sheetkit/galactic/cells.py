"""Places in a mine, and how they touch."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple


def column_name(column: int) -> str:
    return chr(ord("A") + column)


class Cell(NamedTuple):
    """Counted from 0 at the top left, so cells sort in reading order."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: str) -> "Cell":
        match = re.fullmatch(r"([A-Z])([1-9][0-9]?)", name.strip().upper())
        if not match:
            raise ValueError(f'"{name}" is not a cell. Write its column letter and row number, such as C1.')
        return cls(int(match[2]) - 1, ord(match[1]) - ord("A"))

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    def beside(self) -> tuple["Cell", ...]:
        """The four cells that share an edge with this one."""
        row, column = self
        return Cell(row - 1, column), Cell(row, column - 1), Cell(row, column + 1), Cell(row + 1, column)

    def around(self) -> tuple["Cell", ...]:
        """The eight cells that share an edge or a corner."""
        steps = (-1, 0, 1)
        return tuple(
            Cell(self.row + down, self.column + right) for down in steps for right in steps if down or right
        )


def cell_names(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, sorted(cells)))


def connected_groups(
    cells: Iterable[Cell], walls: Container[tuple[Cell, Cell]] = ()
) -> list[frozenset[Cell]]:
    """The cells, split where they do not share edges or a wall parts them, in reading order."""
    left = set(cells)
    groups = []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for cell in group:
            touching = {
                near
                for near in cell.beside()
                if near in left and (cell, near) not in walls and (near, cell) not in walls
            }
            left -= touching
            group.extend(touching)
        groups.append(frozenset(group))
    return groups
