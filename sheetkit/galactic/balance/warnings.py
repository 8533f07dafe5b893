"""What is legal in a design, but makes for a poor game."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from sheetkit.galactic.coach.players import is_hazard
from sheetkit.galactic.dealing.design import Blank, Deposit, Design, supply_of
from sheetkit.galactic.rules.mine import (
    FUELS,
    GOLD_FOR_PURCHASE,
    METALS,
    Cell,
    Element,
    Mine,
    Rock,
    cell_names,
    connected_groups,
)
from sheetkit.galactic.rules.pieces import Die, Pattern, mask_of, placements
from sheetkit.galactic.rules.sheet import MULTIPLIED_LINES, STANDARD_SCORING, Factor
from sheetkit.messages import listed

_SHAPES_SHOWN = 4
# Few players get further along a track, so a small mine that supplies this much of it plays well.
_NEARLY_FULL = 0.6


class FlawKind(StrEnum):
    UNREACHABLE = "unreachable_cells"
    SHAPE = "shape_fits_nowhere"
    BOULDER = "boulder_not_surroundable"
    TRACK = "track_not_fillable"
    NO_TRACK = "no_track"
    FACTOR = "factor_always_zero"
    # Tracks that are short in a small mine, or empty by choice.
    HARMLESS = "harmless"


@dataclass(frozen=True)
class Flaw:
    kind: FlawKind
    # The parts of a layout that it concerns, the nearest first: "row 3", "blue 1", "gold", "mine".
    parts: tuple[str, ...]
    message: str
    cells: tuple[Cell, ...] = ()


def flaws_of(design: Design, given: Container[str] = ()) -> list[Flaw]:
    """`given` has the parts that the designer wrote. Shapes that were only inherited make one flaw."""
    # A dealt boulder has eight diggable neighbours, so it cuts nothing off and can always be surrounded.
    mine = Blank(design, ()).filled_with({})
    groups = connected_groups(mine.diggable)
    reached = [group for group in groups if group & mine.open]
    reachable = frozenset().union(*reached)
    supply = supply_of(design)
    flaws = [
        *(_pocket(group) for group in groups if group not in reached),
        *_flights(design, reached, supply),
        *_shapes(design, reachable, given),
        *_boulders(mine, reachable),
        *_tracks(design, supply - Counter(filter(None, map(mine.element_at, mine.diggable - reachable)))),
        *_trackless(design, supply),
        *_factors(design, supply, bool(mine.boulders or design.dealt_boulders)),
    ]
    return [replace(flaw, message=design.names.put_in(flaw.message)) for flaw in flaws]


def parts_of(times: Factor | Element) -> tuple[Element, ...]:
    """The elements without any one of which the factor is 0."""
    sets = {Factor.FUEL_SETS: FUELS, Factor.METAL_SETS: METALS}
    return (times,) if isinstance(times, Element) else sets.get(times, ())


def _pocket(group: frozenset[Cell]) -> Flaw:
    return Flaw(
        FlawKind.UNREACHABLE,
        (f"row {min(group).row + 1}", "open", "mine"),
        f"{cell_names(group)} cannot be reached: no path leads there from an open side. Clear a way in, "
        'name a cell there under "open", or draw -- instead.',
        tuple(sorted(group)),
    )


def _flights(design: Design, parts: list[frozenset[Cell]], supply: Counter[Element]) -> Iterator[Flaw]:
    uranium = Element.URANIUM
    for_sale = uranium in design.gold_shop and supply[Element.GOLD] >= GOLD_FOR_PURCHASE
    if len(parts) > 1 and not (design.capacity[uranium] and (supply[uranium] or for_sale)):
        _, *others = sorted(parts, key=len, reverse=True)
        cells = frozenset().union(*others)
        yield Flaw(
            FlawKind.UNREACHABLE,
            (uranium, "mine", "capacity"),
            f"{cell_names(cells)} cannot be reached from the rest of the mine, as there is no Uranium to fly "
            "with. Join the parts, or add Uranium.",
            tuple(sorted(cells)),
        )


def _patterns(design: Design) -> Iterator[tuple[str, Pattern]]:
    for die, pools in zip(Die, (design.blue, design.white), strict=True):
        for number, pool in enumerate(pools, 1):
            yield from ((f"{die} {number}", pattern) for pattern in pool.patterns)
    for element, digs in design.bonus_digs.items():
        yield from ((f"{element.label} {circle}", pattern) for circle, pattern in digs.items())


def _shapes(design: Design, reachable: frozenset[Cell], given: Container[str]) -> Iterator[Flaw]:
    room = mask_of(reachable)
    misfits: dict[str, list[tuple[str, Pattern]]] = {}
    for part, pattern in _patterns(design):
        if sum(map(len, pattern)) > len(reachable) or not all(placements(piece, room) for piece in pattern):
            misfits.setdefault(part if part in given else "mine", []).append((part, pattern))
    for place, found in misfits.items():
        parts = dict.fromkeys(part for part, _ in found)
        shapes = list(dict.fromkeys(f'"{" + ".join(map(str, pattern))}"' for _, pattern in found))
        more = f" and {len(shapes) - _SHAPES_SHOWN} more" if len(shapes) > _SHAPES_SHOWN else ""
        keys = dict.fromkeys(
            '"roll_sheet"' if part.startswith(tuple(Die)) else '"bonus_digs"' for part in parts
        )
        yield Flaw(
            FlawKind.SHAPE,
            (place, "open"),
            f"{', '.join(shapes[:_SHAPES_SHOWN])}{more} ({', '.join(parts)}) "
            f"{'fit' if len(shapes) > 1 else 'fits'} nowhere in this mine. "
            f"Give smaller shapes under {listed(list(keys))}, or make room.",
        )


def _boulders(mine: Mine, reachable: frozenset[Cell]) -> Iterator[Flaw]:
    for boulder in mine.boulders:
        around = mine.diggable.intersection(boulder.around())
        if around and around <= reachable:
            continue
        cut_off = cell_names(around - reachable)
        cause = f"{cut_off} cannot be reached" if around else "it has no cell to dig beside it"
        yield Flaw(
            FlawKind.BOULDER,
            (f"row {boulder.row + 1}", "open", "mine"),
            f"the boulder at {boulder} cannot be surrounded, as {cause}. It will never pay.",
            (boulder,),
        )


def _tracks(design: Design, supply: Counter[Element]) -> Iterator[Flaw]:
    for_sale = design.gold_shop if supply[Element.GOLD] >= GOLD_FOR_PURCHASE else ()
    # The same outline and boulders, with all else left to the deal.
    cells = {cell: ground if ground is Rock.BOULDER else None for cell, ground in design.cells.items()}
    unpinned = replace(design, pinned_row_bonus={}, pinned_column_bonus={}, pinned_boulder_bonus={})
    share, capacity = supply_of(replace(unpinned, cells=cells, deposits={})), design.capacity
    short = [each for each in Element if supply[each] + (each in for_sale) < capacity[each]]
    # Nobody wants to fill a hazard's track.
    short = [each for each in short if not is_hazard(design, each)]
    counts = {each: design.deposits.get(each, Deposit()).count for each in short}
    chosen = [each for each in short if counts[each]]
    unchosen = [each for each in short if counts[each] is None]
    if left_out := [each for each in short if counts[each] == 0]:
        message = f"a count of 0 leaves out {', '.join(each.label for each in left_out)}."
        yield Flaw(FlawKind.HARMLESS, (*left_out, "elements", "mine"), message)

    def unfilled(elements: list[Element]) -> str:
        named = ", ".join(f"{each.label} ({supply[each]} of {capacity[each]})" for each in elements)
        return f"the {'tracks' if len(elements) > 1 else 'track'} of {named} cannot be filled"

    # The standard tracks are long, so a small mine must leave some short. Choosing which is no flaw.
    harmless = [each for each in chosen if share[each] < capacity[each]]
    for element in chosen:
        if element not in harmless:
            message = f"{unfilled([element])}: a sheet holds too few. Raise its count."
            yield Flaw(FlawKind.TRACK, (element, "mine", "capacity"), message)
    parts = ("mine", "elements", "bonuses", "capacity")
    has_room = any(share[each] >= capacity[each] for each in unchosen)
    if has_room or any(supply[each] < _NEARLY_FULL * capacity[each] for each in unchosen):
        advice = 'Leave the deal more ?? cells, pin more, or choose the counts under "elements".'
        yield Flaw(FlawKind.TRACK, parts, f"{unfilled(unchosen)}: a sheet holds too few. {advice}")
    else:
        harmless += unchosen
    if harmless:
        yield Flaw(FlawKind.HARMLESS, parts, f"in a mine of this size, {unfilled(harmless)}.")


def _trackless(design: Design, supply: Counter[Element]) -> Iterator[Flaw]:
    for element in Element:
        if not design.capacity[element] and (supply[element] or element in design.gold_shop):
            source = f"a sheet holds {supply[element]}" if supply[element] else "the Gold shop sells it"
            yield Flaw(
                FlawKind.NO_TRACK,
                (element, "capacity", "mine"),
                f"{element.label} cannot be collected: {source}, but its track has no circle. "
                'Give it some under "capacity", or take it out.',
            )


def _factors(design: Design, supply: Counter[Element], has_boulders: bool) -> Iterator[Flaw]:
    """Of those that the designer chose."""
    for_sale = design.gold_shop if supply[Element.GOLD] >= GOLD_FOR_PURCHASE else ()
    present = {each for each in (*+supply, *for_sale) if design.capacity[each]}
    for element in map(Element, MULTIPLIED_LINES):
        times = design.scoring[element].times
        absent = [each.label for each in parts_of(times) if each not in present]
        absent += ["boulder"] * (times is Factor.BOULDERS and not has_boulders)
        if absent and element in present and times is not STANDARD_SCORING[element].times:
            message = (
                f'{element.label} always scores 0: it is multiplied by "{times}", and a sheet has no '
                f'{" or ".join(absent)}. Add some, or choose another factor under "scoring".'
            )
            yield Flaw(FlawKind.FACTOR, ("scoring", element, "mine"), message)
