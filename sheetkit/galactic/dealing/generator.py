"""Deals Roll Sheets, and plainly shuffled Dig Sheets, from a design. `fairness` evens out a kit's sheets."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.deposits import DepositPlacer, bound_stock
from sheetkit.galactic.dealing.design import Design, FacePool, spaced
from sheetkit.galactic.dealing.supply import Blank, Place, any_blank, stock_for
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import Face, Pattern, RollSheet, shapes_of
from sheetkit.galactic.sheet import Sheet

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
    shuffler = Shuffler(design)
    blank = shuffler.blank(random)
    mine = blank.filled_with(shuffler.scatter(blank, shuffler.deposits(blank, random), random))
    return Sheet(mine, design.capacity, design.bonus_digs, design.gold_shop, roll_sheet)


class Shuffler:
    """The three steps of a plain deal: boulders, then veins and depths, then all the rest."""

    def __init__(self, design: Design) -> None:
        self.design = design
        blank = any_blank(design)
        self.loose = stock_for(blank)
        self.bound = bound_stock(blank, self.loose)
        for element in self.bound.elements():
            self.loose.remove(element)

    def blank(self, random: Random) -> Blank:
        return Blank(self.design, self.boulders(random))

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

    def deposits(self, blank: Blank, random: Random) -> dict[Cell, Element]:
        placer = DepositPlacer(self.design, self.bound)
        for boulder in blank.boulders:
            if self.design.cells[boulder] is None:
                placer.take(boulder)
        return placer.lay(blank.free, random)

    def scatter(self, blank: Blank, deposits: Mapping[Cell, Element], random: Random) -> dict[Place, Element]:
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
