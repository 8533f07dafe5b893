"""A layout's recipe for Dig Sheets and Roll Sheets, and their plain deal. `fairness` evens them out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeVar

from sheetkit.galactic import GAME
from sheetkit.galactic.rules import mines
from sheetkit.galactic.rules.mines import Bonus, Cell, Element, Ground, Mine, Names, Rock
from sheetkit.galactic.rules.pieces import FACES, Face, Pattern, RollSheet, shapes_of
from sheetkit.galactic.rules.sheets import STANDARD_ROUNDS, STANDARD_SCORING, BonusDigs, Scoring, Sheet
from sheetkit.messages import counted, listed

if TYPE_CHECKING:
    from sheetkit.galactic.formats.pages import BlankSheet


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
    names: Names = mines.NO_NAMES
    blank: "BlankSheet | None" = field(default=None, repr=False)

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
        can_be_dug = set(self.diggable)
        stones = (cell for cell, ground in self.cells.items() if ground is Rock.BOULDER)
        self.boulders = [cell for cell in stones if not can_be_dug.isdisjoint(cell.around())]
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
            mines.outer_edge(self.cells) if design.open is None else design.open.intersection(self.diggable),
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
    asked = {element: min(count - held[element], room) for element, count in counts.items() if count}
    stock = list(Counter(asked).elements())[:room]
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


# A vein that is hemmed in starts again elsewhere, so many times.
VEIN_TRIES = 12
BOULDER_TRIES = 50


def depths_of(design: Design) -> dict[Cell, int]:
    """Steps from an open side, round the drawn boulders; an open cell is 1. Unreachable cells are absent."""
    cells = {cell: ground or Rock.EMPTY for cell, ground in design.cells.items()}
    diggable = {cell for cell, ground in cells.items() if ground is not Rock.BOULDER}
    queue = sorted(diggable & (mines.outer_edge(cells) if design.open is None else design.open))
    steps = dict.fromkeys(queue, 1)
    for cell in queue:
        for other in cell.beside():
            if other in diggable and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


class DepositPlacer:
    """Counts the cells to spare at each span of depths, so that no choice leaves a deposit without room."""

    def __init__(self, design: Design, bound: Mapping[Element, int]) -> None:
        self._design = design
        self._bound = bound
        bands = [(band, count) for each, count in bound.items() if (band := design.deposits[each].depth)]
        self._depths = depths_of(design) if bands else {}
        free = [depth for cell, depth in self._depths.items() if design.cells[cell] is None]
        spans = {range(low.start, high.stop) for low, _ in bands for high, _ in bands}
        self._spare = {
            span: sum(depth in span for depth in free) - sum(n for band, n in bands if _inside(band, span))
            for span in spans
            if span
        }

    def allows(self, cell: Cell, band: range | None = None) -> bool:
        """Whether the cell can go to something that must lie in `band`; None is a boulder or any depth."""
        return (band is None or self._depths.get(cell, 0) in band) and all(
            self._spare[span] > 0 for span in self._drawn_on(cell, band)
        )

    def take(self, cell: Cell, band: range | None = None, count: int = 1) -> None:
        """A count of -1 gives the cell back."""
        for span in self._drawn_on(cell, band):
            self._spare[span] -= count

    def lay(self, free: Iterable[Cell], random: Random) -> dict[Cell, Element]:
        """A deposit that has too few cells at its depth spills over into any others."""
        deposits, left = self._design.deposits, list(free)
        laid: dict[Cell, Element] = {}
        # Long veins first, while there is room for them.
        for element in sorted(self._bound, key=lambda element: (-deposits[element].vein, element)):
            deposit, count = deposits[element], self._bound[element]
            while count:
                own = {other for cell in laid if laid[cell] is element for other in cell.beside()}
                size = min(deposit.vein, count)
                apart = [cell for cell in left if cell not in own]
                run = self._vein(apart, size, deposit.depth, random)
                run = run or self._vein(left, size, deposit.depth, random) or [random.choice(left)]
                for cell in run:
                    self.take(cell, deposit.depth)
                    left.remove(cell)
                    laid[cell] = element
                count -= len(run)
        return laid

    def _vein(self, free: Sequence[Cell], size: int, band: range | None, random: Random) -> list[Cell]:
        starts = [cell for cell in free if self.allows(cell, band)]
        room = set(starts)
        longest: list[Cell] = []
        for start in random.sample(starts, min(len(starts), VEIN_TRIES)):
            run: list[Cell] = []
            tips = [start]
            while tips and len(run) < size:
                run.append(random.choice(tips))
                self.take(run[-1], band)
                beside = (other for cell in run for other in cell.beside() if other in room)
                tips = [cell for cell in beside if cell not in run and self.allows(cell, band)]
            for cell in run:
                self.take(cell, band, count=-1)
            if len(run) == size:
                return run
            longest = max(longest, run, key=len)
        return longest

    def _drawn_on(self, cell: Cell, band: range | None) -> list[range]:
        """The spans that hold the cell, and had not counted on giving it."""
        depth = self._depths.get(cell, 0)
        return [span for span in self._spare if depth in span and not (band and _inside(band, span))]


def _inside(band: range, span: range) -> bool:
    return span.start <= band.start and band.stop <= span.stop


def deal_roll_sheet(design: Design, random: Random) -> RollSheet:
    used: set[Pattern] = set()

    def deal(pool: FacePool) -> Face:
        chosen = list(pool.patterns)
        if len(chosen) > pool.options:
            random.shuffle(chosen)
            # A pattern that another face has is taken only when the pool runs dry.
            chosen.sort(key=lambda pattern: shapes_of(pattern) in used)
        used.update(map(shapes_of, chosen[: pool.options]))
        return tuple(chosen[: pool.options])

    return RollSheet(tuple(map(deal, design.blue)), tuple(map(deal, design.white)))


def deal_sheet(design: Design, roll_sheet: RollSheet, random: Random) -> Sheet:
    shuffler = Shuffler(design)
    blank = Blank(design, shuffler.boulders(random))
    return design.sheet(blank.filled_with(shuffler.elements(blank, random)), roll_sheet)


class Shuffler:
    """The steps of a plain deal: boulders, then veins and depths, then all the rest."""

    def __init__(self, design: Design) -> None:
        self.design = design
        blank = any_blank(design)
        self.loose = stock_for(blank)
        # What goes into veins and depths. Bonuses get it only if nothing else is left.
        bound = {element for element, deposit in design.deposits.items() if deposit.vein > 1 or deposit.depth}
        in_cells = max(len(self.loose) - len(blank.slots), 0)
        self.bound = Counter([element for element in self.loose if element in bound][:in_cells])
        for element in self.bound.elements():
            self.loose.remove(element)

    def boulders(self, random: Random) -> Sequence[Cell]:
        wanted, sites = self.design.dealt_boulders, self.design.boulder_sites
        # Three apart, boulders share no neighbours; two apart, they can still be surrounded.
        for gap in (3, 2):
            for _ in range(BOULDER_TRIES):
                chosen = list(islice(self._sparing(random.sample(sites, len(sites)), gap), wanted))
                if len(chosen) == wanted:
                    return chosen
        packed = self.design.packed_boulders
        return random.sample(packed, min(wanted, len(packed)))

    def elements(self, blank: Blank, random: Random) -> dict[Place, Element]:
        placer = DepositPlacer(self.design, self.bound)
        for boulder in blank.boulders:
            if self.design.cells[boulder] is None:
                placer.take(boulder)
        deposits = placer.lay(blank.free, random)
        stock = list(self.loose)
        random.shuffle(stock)
        free = [cell for cell in blank.free if cell not in deposits]
        places: list[Place] = [*deposits, *blank.slots, *random.sample(free, len(free))]
        return dict(zip(places, [*deposits.values(), *stock], strict=False))

    def _sparing(self, sites: Sequence[Cell], gap: int) -> Iterator[Cell]:
        """Spaced sites that leave each deposit room at its depth."""
        placer = DepositPlacer(self.design, self.bound)
        for site in spaced(sites, gap):
            if placer.allows(site):
                placer.take(site)
                yield site


# Of sites this far apart, one dealt boulder rules out only one, so a deal is sure to find as many.
_SURE_GAP = 3


@dataclass(frozen=True)
class Shortage:
    elements: tuple[Element, ...]
    message: str
    of_depth: bool = False


def shortages(design: Design) -> Iterator[Shortage]:
    if design.deposits:
        pinned = pinned_in(design)
        yield from _of_counts(design, pinned)
        yield from _of_depths(design, supply_of(design) - pinned)


def _of_counts(design: Design, pinned: Counter[Element]) -> Iterator[Shortage]:
    counts = {each: deposit.count for each, deposit in design.deposits.items() if deposit.count is not None}
    for element, count in counts.items():
        if pinned[element] > count:
            cause = f"{element.label} is {count}, but the mine and the bonuses pin {pinned[element]}"
            yield Shortage((element,), f"the count of {cause}. The count includes those, so raise it.")
    blank = any_blank(design)
    wanted, cells, slots = Counter(counts) - pinned, len(blank.free), len(blank.slots)
    if (excess := wanted.total() - cells - slots) > 0:
        asked = f"these counts leave {counted(wanted.total(), 'element')} to deal"
        room = f"there is room for {cells + slots}: {cells} in ?? cells and {slots} in bonuses"
        yield Shortage(tuple(wanted), f"{asked}, and {room}. Ask for {excess} fewer.")


def _of_depths(design: Design, dealt: Counter[Element]) -> Iterator[Shortage]:
    """Every span of depths must hold all the deposits that lie wholly within it."""
    bands = {each: band for each in design.deposits if dealt[each] and (band := design.deposits[each].depth)}
    depths = depths_of(design) if bands else {}
    free = {cell: depth for cell, depth in depths.items() if design.cells[cell] is None}
    spans = {range(low.start, high.stop) for low in bands.values() for high in bands.values()}
    tight: dict[range, tuple[Element, ...]] = {}
    told: set[Element] = set()
    for span in sorted(filter(None, spans), key=lambda span: (len(span), span.start)):
        within = tuple(each for each, band in bands.items() if _inside(band, span))
        wanted, room = sum(dealt[each] for each in within), sum(depth in span for depth in free.values())
        if wanted > room and told.isdisjoint(within):
            told.update(within)
            deepest = max(depths.values(), default=0)
            yield Shortage(within, _too_few(within, wanted, room, span, deepest), of_depth=True)
        elif within and wanted + design.dealt_boulders > room:
            tight[span] = within
    if told or not tight:
        return
    sites = [cell for cell in design.boulder_sites if not any(free.get(cell, 0) in span for span in tight)]
    if len(sites) < len(design.boulder_sites) and len(list(spaced(sites, _SURE_GAP))) < design.dealt_boulders:
        elements = tuple(dict.fromkeys(chain(*tight.values())))
        names = listed([element.label for element in elements])
        cause = f"the cells at the depth of {names} are too few to share with the dealt boulders."
        yield Shortage(elements, f'{cause} Widen the depth, or lower the count or "boulders".', of_depth=True)


def _too_few(elements: tuple[Element, ...], wanted: int, room: int, span: range, deepest: int) -> str:
    names = listed([element.label for element in elements])
    if span[0] > deepest:
        cause = f"{names} would lie at depth {span[0]} or more, and this mine is {deepest} deep."
        return f'{cause} Choose a smaller depth, or fewer "open" sides.'
    last = min(span[-1], deepest)
    depth = f"{span[0]}-{last}" if last > span[0] else span[0]
    cause = f"{wanted} of {names} must lie at depth {depth}, which has {counted(room, '?? cell')}."
    return f"{cause} Widen the depth, or give a lower count."
