"""A layout's recipe for Dig Sheets and Roll Sheets, and what it leaves to the deal."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import ClassVar, Literal, NamedTuple, TypeVar

from sheetkit.galactic import GAME
from sheetkit.galactic.rules.mine import NO_NAMES, Bonus, Cell, Element, Ground, Mine, Names, Rock, outer_edge
from sheetkit.galactic.rules.pieces import FACES, Pattern, RollSheet
from sheetkit.galactic.rules.sheet import STANDARD_ROUNDS, STANDARD_SCORING, BonusDigs, Scoring, Sheet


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

    game: ClassVar[str] = GAME
    columns: int = 0
    rows: int = 0
    cells: Mapping[Cell, Ground | None] = field(default_factory=dict)
    dealt_boulders: int = 0
    # How many elements each dealt bonus pays.
    row_bonus: int = 0
    column_bonus: int = 0
    boulder_bonus: int = 0
    capacity: Mapping[Element, int] = field(default_factory=dict)
    bonus_digs: BonusDigs = field(default_factory=dict)
    gold_shop: tuple[Element, ...] = ()
    blue: tuple[FacePool, ...] = (FacePool(()),) * len(FACES)
    white: tuple[FacePool, ...] = (FacePool(()),) * len(FACES)
    # The cells on an open side. None is the outer edge.
    open: frozenset[Cell] | None = None
    deposits: Mapping[Element, Deposit] = field(default_factory=dict)
    # Bonuses that are not dealt. An empty one pays nothing.
    pinned_row_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    pinned_column_bonus: Mapping[int, Bonus] = field(default_factory=dict)
    pinned_boulder_bonus: Mapping[Cell, Bonus] = field(default_factory=dict)
    rounds: int = STANDARD_ROUNDS
    scoring: Scoring = field(default_factory=lambda: STANDARD_SCORING)
    names: Names = NO_NAMES

    def sheet(self, mine: Mine, roll_sheet: RollSheet) -> Sheet:
        tracks = self.capacity, self.bonus_digs, self.gold_shop
        return Sheet(mine, *tracks, roll_sheet, self.rounds, self.scoring, self.names)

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


# One full set of tracks is spread over a mine with this many places, cells and bonuses together.
PLACES_PER_SUPPLY = 109


class BonusSlot(NamedTuple):
    """The place of one dealt element in a bonus."""

    kind: Literal["row", "column", "boulder"]
    key: int | Cell
    position: int


Place = Cell | BonusSlot
Key = TypeVar("Key", int, Cell)


class Blank:
    """A design with its boulders down, and no element dealt yet."""

    def __init__(self, design: Design, boulders: Collection[Cell]) -> None:
        self.design = design
        self.cells: dict[Cell, Ground] = {
            cell: ground or Rock.EMPTY for cell, ground in sorted(design.cells.items())
        }
        self.cells.update(dict.fromkeys(boulders, Rock.BOULDER))
        self.diggable = [cell for cell, ground in self.cells.items() if ground is not Rock.BOULDER]
        self.free = [cell for cell in self.diggable if design.cells[cell] is None]
        self.rows = sorted({cell.row for cell in self.diggable})
        self.columns = sorted({cell.column for cell in self.diggable})
        # A boulder with nothing to dig around it can never pay, so it would only hide part of the supply.
        self.boulders = [
            cell
            for cell, ground in self.cells.items()
            if ground is Rock.BOULDER
            and any(self.cells.get(other, Rock.BOULDER) is not Rock.BOULDER for other in cell.around())
        ]
        self.slots = [
            *_slots("row", self.rows, design.pinned_row_bonus, design.row_bonus),
            *_slots("column", self.columns, design.pinned_column_bonus, design.column_bonus),
            *_slots("boulder", self.boulders, design.pinned_boulder_bonus, design.boulder_bonus),
        ]

    def filled_with(self, dealt: Mapping[Place, Element]) -> Mine:
        design = self.design
        paid: dict[tuple[str, int | Cell], Bonus] = {}
        for slot in self.slots:
            if slot in dealt:
                paid[slot.kind, slot.key] = (*paid.get((slot.kind, slot.key), ()), dealt[slot])

        def bonuses(kind: str, keys: Collection[Key], pinned: Mapping[Key, Bonus]) -> dict[Key, Bonus]:
            return {key: bonus for key in keys if (bonus := pinned.get(key) or paid.get((kind, key)))}

        boulders = [cell for cell, ground in self.cells.items() if ground is Rock.BOULDER]
        return Mine(
            design.columns,
            design.rows,
            {cell: dealt.get(cell, ground) for cell, ground in self.cells.items()},
            outer_edge(self.cells) if design.open is None else design.open.intersection(self.diggable),
            bonuses("row", range(design.rows), design.pinned_row_bonus),
            bonuses("column", range(design.columns), design.pinned_column_bonus),
            bonuses("boulder", boulders, design.pinned_boulder_bonus),
        )


def any_blank(design: Design) -> Blank:
    """Wherever the dealt boulders lie, they leave as many places."""
    return Blank(design, design.packed_boulders[: design.dealt_boulders])


def supply_of(design: Design) -> Counter[Element]:
    """What every sheet holds, in cells and bonuses together."""
    return pinned_in(design) + Counter(stock_for(any_blank(design)))


def stock_for(blank: Blank) -> list[Element]:
    """The elements to deal: the counts that are asked for, then the tracks' capacities scaled to the mine."""
    design, held = blank.design, pinned_in(blank.design)
    room = len(blank.free) + len(blank.slots)
    in_bonuses = held.total() - sum(isinstance(ground, Element) for ground in blank.cells.values())
    places = len(blank.diggable) + len(blank.slots) + in_bonuses
    counts = {element: design.deposits.get(element, Deposit()).count for element in Element}
    stock = [
        element for element, count in counts.items() if count for _ in range(min(count - held[element], room))
    ][:room]
    sharing = [element for element in Element if counts[element] is None and design.capacity[element]]
    wanted = round(sum(design.capacity[element] for element in sharing) * places / PLACES_PER_SUPPLY)
    wanted -= sum(held[element] for element in Element if counts[element] is None)
    # Every bonus pays before any cell does.
    total = min(max(len(stock) + max(wanted, 0), len(blank.slots)), room)
    while sharing and len(stock) < total:
        # Sainte-Laguë: the next one goes to the element that is furthest behind its share.
        element = min(sharing, key=lambda element: (held[element] + 0.5) / design.capacity[element])
        held[element] += 1
        stock.append(element)
    return stock


def pinned_in(design: Design) -> Counter[Element]:
    bonuses = (design.pinned_row_bonus, design.pinned_column_bonus, design.pinned_boulder_bonus)
    in_cells = (ground for ground in design.cells.values() if isinstance(ground, Element))
    return Counter(chain(in_cells, *(bonus for kind in bonuses for bonus in kind.values())))


def _slots(
    kind: Literal["row", "column", "boulder"], keys: Collection[Key], pinned: Collection[Key], size: int
) -> list[BonusSlot]:
    return [BonusSlot(kind, key, position) for key in keys if key not in pinned for position in range(size)]
