"""The asteroid: its cells, the elements in them, where digging may start, and its bonuses."""

import re
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple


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
        steps = product((-1, 0, 1), repeat=2)
        return tuple(Cell(self.row + down, self.column + right) for down, right in steps if down or right)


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
            near = (other for other in cell.beside() if other in left)
            touching = {other for other in near if (cell, other) not in walls and (other, cell) not in walls}
            left -= touching
            group.extend(touching)
        groups.append(frozenset(group))
    return groups


class Element(StrEnum):
    """In the order of the sheet. Printed codes store the position, so the order is fixed."""

    RHODIUM = "rhodium"
    TITANIUM = "titanium"
    PLATINUM = "platinum"
    GOLD = "gold"
    DIAMOND = "diamond"
    STELLARITE = "stellarite"
    GETTERITE = "getterite"
    SPACE_PEARL = "space_pearl"
    NEBULITE = "nebulite"
    CRESCENTITE = "crescentite"
    LINEARITE = "linearite"
    BOULDERITE = "boulderite"
    LITHIUM = "lithium"
    EXPLODIUM = "explodium"
    URANIUM = "uranium"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()

    @property
    def symbol(self) -> str:
        """The two letters that pin the element in a drawn mine."""
        return _SYMBOLS[self]


_LETTERS = ("Rh", "Ti", "Pt", "Au", "Di", "St", "Ge", "Sp", "Ne", "Cr", "Ln", "Bo", "Li", "Ex", "Ur")
_SYMBOLS = dict(zip(Element, _LETTERS, strict=True))

METALS = (Element.RHODIUM, Element.TITANIUM, Element.PLATINUM)
FUELS = (Element.LITHIUM, Element.EXPLODIUM, Element.URANIUM)
GEMS = (
    Element.DIAMOND,
    Element.STELLARITE,
    Element.GETTERITE,
    Element.SPACE_PEARL,
    Element.NEBULITE,
    Element.CRESCENTITE,
    Element.LINEARITE,
    Element.BOULDERITE,
)
PEARL_CHOICES = (Element.GOLD, Element.DIAMOND, Element.STELLARITE, Element.GETTERITE)
DIGGING_ELEMENTS = (*METALS, Element.LITHIUM, Element.EXPLODIUM)
CIRCLED_ELEMENTS = tuple(element for element in Element if element is not Element.GETTERITE)

# The tracks whose length a layout chooses.
SIZED_ELEMENTS = (Element.GETTERITE, *FUELS)
GOLD_FOR_PURCHASE = 5


class Rock(StrEnum):
    EMPTY = "empty"
    BOULDER = "boulder"


Ground = Element | Rock
Bonus = tuple[Element, ...]


@dataclass(frozen=True)
class Names:
    """A layout's own words for elements and the boulder. Messages use the standard ones until `put_in`."""

    # The element or "boulder", its name for one, and its name for several.
    entries: tuple[tuple[str, str, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.entries)

    def of(self, thing: str, count: int = 1) -> str | None:
        """None where the layout keeps the standard name."""
        return next((one if count == 1 else many for key, one, many in self.entries if key == thing), None)

    def put_in(self, text: str) -> str:
        """For our own English only: a player's or a file's name may well have "Gold" in it."""
        return _STANDARD_NAME.sub(self._renamed, text) if self else text

    def _renamed(self, found: re.Match[str]) -> str:
        article, count, word, plural = found.groups("")
        name = self.of(_THINGS[word], 2 if plural else int(count or 1))
        if name is None:
            return found[0]
        if article:
            return f"{article[0]}{'n' * (name[0].upper() in 'AEIOU')} {name}"
        return f"{count}{name}"


NO_NAMES = Names()
_THINGS: dict[str, str] = {element.label: element for element in Element}
_THINGS |= {"Pearl": Element.SPACE_PEARL, "Boulder": Rock.BOULDER, "boulder": Rock.BOULDER}
# Not the key of a file, which is in quotes.
_STANDARD_NAME = re.compile(rf'(?<!")\b(?:([Aa]n? )|(\d+ ))?({"|".join(_THINGS)})(s?)\b')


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
    diggable = (cell for cell, ground in cells.items() if ground is not Rock.BOULDER)
    return frozenset(cell for cell in diggable if not space.isdisjoint(cell.beside()))
