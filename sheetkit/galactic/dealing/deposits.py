"""Lays the elements that a design wants in veins or at a depth."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.dealing.supply import Blank
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Rock, outer_edge

# A vein that is hemmed in starts again elsewhere, so many times.
VEIN_TRIES = 12


def depths_of(design: Design) -> dict[Cell, int]:
    """Steps from an open side, round the drawn boulders; an open cell is 1. Unreachable cells are absent."""
    cells = {cell: ground or Rock.EMPTY for cell, ground in design.cells.items()}
    diggable = {cell for cell, ground in cells.items() if ground is not Rock.BOULDER}
    return steps_from(outer_edge(cells) if design.open is None else design.open, diggable)


def steps_from(starts: Collection[Cell], diggable: Collection[Cell]) -> dict[Cell, int]:
    queue = sorted(cell for cell in starts if cell in diggable)
    steps = dict.fromkeys(queue, 1)
    for cell in queue:
        for other in cell.beside():
            if other in diggable and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def bound_stock(blank: Blank, stock: Sequence[Element]) -> Counter[Element]:
    """The part of the stock that goes into veins and depths. Bonuses get it only if nothing else is left."""
    bound = {
        element for element, deposit in blank.design.deposits.items() if deposit.vein > 1 or deposit.depth
    }
    in_cells = max(len(stock) - len(blank.slots), 0)
    return Counter([element for element in stock if element in bound][:in_cells])


class DepositPlacer:
    """Counts the cells to spare at each span of depths, so that no choice leaves a deposit without room."""

    def __init__(self, design: Design, bound: Mapping[Element, int]) -> None:
        self._design = design
        self._bound = bound
        bands = [
            (band, count) for element, count in bound.items() if (band := design.deposits[element].depth)
        ]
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

    def take(self, cell: Cell, band: range | None = None) -> None:
        for span in self._drawn_on(cell, band):
            self._spare[span] -= 1

    def give_back(self, cell: Cell, band: range | None = None) -> None:
        for span in self._drawn_on(cell, band):
            self._spare[span] += 1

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
                beside = (other for cell in run for other in cell.beside())
                tips = [
                    cell for cell in beside if cell in room and cell not in run and self.allows(cell, band)
                ]
            for cell in run:
                self.give_back(cell, band)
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
