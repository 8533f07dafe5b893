"""Deals Dig Sheets and Roll Sheets from a design."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.design import Design, FacePool, spaced
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Bonus, Ground, Mine, Rock, outer_edge
from sheetkit.galactic.pieces import Face, Pattern, RollSheet, shapes_of
from sheetkit.galactic.sheet import Sheet

# One full set of tracks is spread over a mine with this many places, cells and bonuses together.
PLACES_PER_SUPPLY = 109
BOULDER_TRIES = 50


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
    return Sheet(_deal_mine(design, random), design.capacity, design.bonus_digs, design.gold_shop, roll_sheet)


def _deal_mine(design: Design, random: Random) -> Mine:
    cells: dict[Cell, Ground] = {cell: ground or Rock.EMPTY for cell, ground in sorted(design.cells.items())}
    cells.update(dict.fromkeys(_deal_boulders(design, random), Rock.BOULDER))
    diggable = [cell for cell in cells if cells[cell] is not Rock.BOULDER]
    free = [cell for cell in diggable if design.cells[cell] is None]
    rows = sorted({cell.row for cell in diggable}) if design.row_bonus else []
    columns = sorted({cell.column for cell in diggable}) if design.column_bonus else []
    # A boulder with nothing to dig around it can never pay, so it would only hide part of the supply.
    boulders = [
        cell
        for cell in cells
        if design.boulder_bonus
        and cells[cell] is Rock.BOULDER
        and any(cells.get(other, Rock.BOULDER) is not Rock.BOULDER for other in cell.around())
    ]
    bonus_places = (
        len(rows) * design.row_bonus
        + len(columns) * design.column_bonus
        + len(boulders) * design.boulder_bonus
    )

    supply = _supply(design, len(diggable) + bonus_places, bonus_places, len(free))
    random.shuffle(supply)
    stock = iter(supply)

    def bonus(size: int) -> Bonus:
        return tuple(islice(stock, size))

    row_bonus = {row: bonus(design.row_bonus) for row in rows}
    column_bonus = {column: bonus(design.column_bonus) for column in columns}
    boulder_bonus = {cell: bonus(design.boulder_bonus) for cell in boulders}
    cells.update(zip(random.sample(free, len(free)), stock, strict=False))
    return Mine(design.columns, design.rows, cells, outer_edge(cells), row_bonus, column_bonus, boulder_bonus)


def _supply(design: Design, places: int, bonus_places: int, free_cells: int) -> list[Element]:
    """The elements to deal: the tracks' capacities, scaled to the mine, less those that are pinned."""
    wanted = round(sum(design.capacity.values()) * places / PLACES_PER_SUPPLY)
    dealt = Counter(ground for ground in design.cells.values() if isinstance(ground, Element))
    count = min(max(wanted - dealt.total(), bonus_places), bonus_places + free_cells)
    tracked = [element for element in Element if design.capacity[element]]
    supply = []
    for _ in range(count):
        # Sainte-Laguë: the next one goes to the element that is furthest behind its share.
        element = min(tracked, key=lambda element: (dealt[element] + 0.5) / design.capacity[element])
        dealt[element] += 1
        supply.append(element)
    return supply


def _deal_boulders(design: Design, random: Random) -> Sequence[Cell]:
    wanted, sites = design.dealt_boulders, design.boulder_sites
    # Three apart, boulders share no neighbours; two apart, they can still be surrounded.
    for gap in (3, 2):
        for _ in range(BOULDER_TRIES):
            chosen = list(islice(spaced(random.sample(sites, len(sites)), gap), wanted))
            if len(chosen) == wanted:
                return chosen
    return random.sample(design.packed_boulders, wanted)
