"""Swaps elements until each lies about where it should, seen from a distance.

Two places are alike as far as a player who digs one tends to dig the other. The mismatch between two deals
is the squared distance between them under that likeness, for each element and for all their value together.
It is all whole numbers, so that every platform deals the same.
"""

from collections.abc import Callable, Mapping, Sequence
from math import comb
from operator import add, mul, sub
from random import Random

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.dealing.supply import Blank, BonusSlot, Place
from sheetkit.galactic.elements import FUELS, METALS, Element
from sheetkit.galactic.mine import Rock
from sheetkit.galactic.sheet import MAX_MINE_SIDE

# None is plain rock.
Content = Element | None
Likeness = Sequence[Sequence[int]]
# For each content, how much of it every place has near it.
Presence = Mapping[Content, Sequence[int]]

# About the points that one more brings a good player, and how much its own place matters beyond that.
_WORTH_AND_WEIGHT: Mapping[Content, tuple[int, int]] = {
    **dict.fromkeys(METALS, (2, 2)),
    Element.GOLD: (2, 1),
    Element.DIAMOND: (3, 1),
    **dict.fromkeys((Element.STELLARITE, Element.GETTERITE, Element.SPACE_PEARL), (4, 2)),
    Element.CRESCENTITE: (7, 3),
    **dict.fromkeys((Element.NEBULITE, Element.BOULDERITE), (8, 4)),
    Element.LINEARITE: (9, 4),
    **dict.fromkeys(FUELS, (4, 4)),
    # Plain rock decides where a simple player digs.
    None: (0, 130),
}
_UNIT = 1024
# By the rows or columns between two cells: a bell curve that halves in about three steps.
_NEAR = [_UNIT * comb(24, 12 + apart) // comb(24, 12) for apart in range(MAX_MINE_SIDE)]
# Cells with equally many cells to dig within two steps are about equally easy to cover.
_ROOM_WEIGHT = _UNIT**2 // 40
_TWO_STEPS = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if abs(down) + abs(right) <= 2]
_TYPICAL_ROOM = 9
# Bonuses that take equally many cells are about equally easy to earn.
_LENGTH_WEIGHT = _UNIT**2 // 8
_TYPICAL_LENGTH = 8


def likeness_of(blank: Blank, places: Sequence[Place]) -> Likeness:
    """The cells must come before the bonus slots."""
    diggable = set(blank.diggable)
    cells = [
        (
            row,
            column,
            sum((row + down, column + right) in diggable for down, right in _TWO_STEPS) - _TYPICAL_ROOM,
        )
        for row, column in (place for place in places if isinstance(place, Cell))
    ]
    slots = [
        (place, _length(place, blank) - _TYPICAL_LENGTH) for place in places if isinstance(place, BonusSlot)
    ]
    between_cells = [
        [_NEAR[abs(row - y)] * _NEAR[abs(column - x)] + _ROOM_WEIGHT * room * other for y, x, other in cells]
        for row, column, room in cells
    ]
    between_slots = [
        [
            _UNIT**2 * (2 + 2 * (slot[:2] == peer[:2]) + (slot.kind == peer.kind == "boulder")) // 2
            + _LENGTH_WEIGHT * length * other
            for peer, other in slots
        ]
        for slot, length in slots
    ]
    return [row + [0] * len(slots) for row in between_cells] + [
        [0] * len(cells) + row for row in between_slots
    ]


def _length(slot: BonusSlot, blank: Blank) -> int:
    if isinstance(slot.key, Cell):
        return sum(blank.cells.get(cell, Rock.BOULDER) is not Rock.BOULDER for cell in slot.key.around())
    return sum((cell.row if slot.kind == "row" else cell.column) == slot.key for cell in blank.diggable)


def presence_of(contents: Sequence[Content], likeness: Likeness) -> Presence:
    rows: dict[Content, list[Sequence[int]]] = {}
    for content, row in zip(contents, likeness, strict=True):
        rows.setdefault(content, []).append(row)
    return {content: list(map(sum, zip(*own, strict=True))) for content, own in rows.items()}


def match(
    contents: list[Content],
    wanted: Presence,
    likeness: Likeness,
    pairs: Sequence[tuple[int, int]],
    fits: Callable[[Content, int], bool],
) -> None:
    """Tries the pairs of places in turn, and makes each swap that brings `contents` nearer to `wanted`."""
    surplus = {
        content: list(map(sub, present, wanted[content]))
        for content, present in presence_of(contents, likeness).items()
    }
    worths = [_WORTH_AND_WEIGHT[content][0] for content in surplus]
    riches = [sum(map(mul, worths, here)) for here in zip(*surplus.values(), strict=True)]
    for here, there in pairs:
        going, coming = contents[here], contents[there]
        if going is coming:
            continue
        (worth, weight), (other_worth, other_weight) = _WORTH_AND_WEIGHT[going], _WORTH_AND_WEIGHT[coming]
        apart = likeness[here][here] + likeness[there][there] - 2 * likeness[here][there]
        moved, one, other = worth - other_worth, surplus[going], surplus[coming]
        change = (
            weight * (apart + 2 * (one[there] - one[here]))
            + other_weight * (apart + 2 * (other[here] - other[there]))
            + moved * (moved * apart + 2 * (riches[there] - riches[here]))
        )
        if change < 0 and fits(going, there) and fits(coming, here):
            contents[here], contents[there] = coming, going
            shift = list(map(sub, likeness[there], likeness[here]))
            surplus[going], surplus[coming] = list(map(add, one, shift)), list(map(sub, other, shift))
            if moved:
                riches = [rich + moved * step for rich, step in zip(riches, shift, strict=True)]


def some_pairs(pairs: Sequence[tuple[int, int]], count: int, random: Random) -> list[tuple[int, int]]:
    """In a random order, and over again if there are fewer than `count`."""
    drawn = random.sample(pairs, min(count, len(pairs)))
    return (drawn * (count // len(drawn) + 1))[:count] if drawn else []
