"""What a design asks of the deal that its mine has no room for."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.deposits import depths_of
from sheetkit.galactic.dealing.design import Design, spaced
from sheetkit.galactic.dealing.supply import any_blank, pinned_in, supply_of
from sheetkit.galactic.elements import Element
from sheetkit.language import counted, listed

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
            yield Shortage(
                (element,),
                f"the count of {element.label} is {count}, but the mine and the bonuses pin "
                f"{pinned[element]}. The count includes those, so raise it.",
            )
    blank = any_blank(design)
    wanted, cells, slots = Counter(counts) - pinned, len(blank.free), len(blank.slots)
    if (excess := wanted.total() - cells - slots) > 0:
        yield Shortage(
            tuple(wanted),
            f"these counts leave {counted(wanted.total(), 'element')} to deal, and there is room for "
            f"{cells + slots}: {cells} in ?? cells and {slots} in bonuses. Ask for {excess} fewer.",
        )


def _of_depths(design: Design, dealt: Counter[Element]) -> Iterator[Shortage]:
    """Every span of depths must hold all the deposits that lie wholly within it."""
    bands = {
        each: deposit.depth for each, deposit in design.deposits.items() if deposit.depth and dealt[each]
    }
    depths = depths_of(design) if bands else {}
    free = {cell: depth for cell, depth in depths.items() if design.cells[cell] is None}
    spans = {range(low.start, high.stop) for low in bands.values() for high in bands.values()}
    tight: dict[range, tuple[Element, ...]] = {}
    told: set[Element] = set()
    for span in sorted(filter(None, spans), key=lambda span: (len(span), span.start)):
        within = tuple(each for each, band in bands.items() if band[0] in span and band[-1] in span)
        wanted, room = sum(dealt[each] for each in within), sum(depth in span for depth in free.values())
        if wanted > room and told.isdisjoint(within):
            told.update(within)
            yield Shortage(
                within, _too_few(within, wanted, room, span, max(depths.values(), default=0)), True
            )
        elif within and wanted + design.dealt_boulders > room:
            tight[span] = within
    if tight and not told and not _boulders_fit(design, free, tight):
        elements = tuple(dict.fromkeys(chain(*tight.values())))
        names = listed([element.label for element in elements])
        yield Shortage(
            elements,
            f"the cells at the depth of {names} are too few to share with the dealt boulders. "
            'Widen the depth, or lower the count or "boulders".',
            of_depth=True,
        )


def _boulders_fit(design: Design, depths: Mapping[Cell, int], tight: Mapping[range, object]) -> bool:
    sites = [cell for cell in design.boulder_sites if not any(depths.get(cell, 0) in span for span in tight)]
    all_are_spare = len(sites) == len(design.boulder_sites)
    return all_are_spare or len(list(spaced(sites, _SURE_GAP))) >= design.dealt_boulders


def _too_few(elements: tuple[Element, ...], wanted: int, room: int, span: range, deepest: int) -> str:
    names = listed([element.label for element in elements])
    if span[0] > deepest:
        return (
            f"{names} would lie at depth {span[0]} or more, and this mine is {deepest} deep. "
            'Choose a smaller depth, or fewer "open" sides.'
        )
    last = min(span[-1], deepest)
    depth = f"{span[0]}-{last}" if last > span[0] else span[0]
    return (
        f"{wanted} of {names} must lie at depth {depth}, which has {counted(room, '?? cell')}. "
        "Widen the depth, or give a lower count."
    )
