"""A Galactic layout's keys, laid over the design that it extends."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from sheetkit.files.drawing import read_drawing
from sheetkit.files.nodes import (
    Node,
    Text,
    element_of,
    is_null,
    items_of,
    keys_of,
    number_of,
    pairs_of,
)
from sheetkit.files.patterns import read_face, read_pattern
from sheetkit.files.problems import Mistake, Place, Problems
from sheetkit.galactic.design import Design, FacePool
from sheetkit.galactic.elements import DIGGING_ELEMENTS, FIXED_CAPACITY, FUELS, METALS, Element
from sheetkit.galactic.generator import deal_sheet
from sheetkit.galactic.mine import Rock
from sheetkit.galactic.pieces import FACES, Die, Face, Pattern, RollSheet
from sheetkit.galactic.sheet import (
    GETTERITE_BOXES,
    MAX_BONUS_ELEMENTS,
    MAX_BOULDERS,
    MAX_FUEL_CIRCLES,
    shop_problems,
)
from sheetkit.paper.code import CodeError, encode
from sheetkit.paper.packing import pattern_bits
from sheetkit.paper.pages import DigPage

BONUS_KEYS = ("row", "column", "boulder")

# What the standard layout is laid over. It gives every key, so none of this is ever dealt.
NO_DESIGN = Design(
    columns=0,
    rows=0,
    cells={},
    dealt_boulders=0,
    row_bonus=0,
    column_bonus=0,
    boulder_bonus=0,
    capacity={element: FIXED_CAPACITY.get(element, 0) for element in Element},
    bonus_digs={},
    gold_shop=(),
    blue=(FacePool(()),) * len(FACES),
    white=(FacePool(()),) * len(FACES),
)


def extended(design: Design, keys: Mapping[str, Node], problems: Problems) -> Design:
    """Its bonus digs may still lie off the tracks, for a further layout to use. See `finished`."""
    for key, apply in _KEYS.items():
        # An empty mine is a drawing that was forgotten; any other empty key is as good as left out.
        if key in keys and (key == "mine" or not is_null(keys[key])):
            with problems.noting():
                design = apply(design, keys[key], problems)
    return design


def finished(design: Design, place: Place) -> Design:
    """With bonus digs that suit the tracks, and proved to fit the code whatever the seed."""
    digs = {element: _on_track(design, element) for element in DIGGING_ELEMENTS}
    design = replace(design, bonus_digs={element: digs[element] for element in digs if digs[element]})
    # Every deal has as many elements and boulders as any other, so only the Roll Sheet's size varies.
    longest = RollSheet(tuple(map(_longest_face, design.blue)), tuple(map(_longest_face, design.white)))
    try:
        encode(DigPage(deal_sheet(design, longest, Random(0)), kit=0, number=1))
    except CodeError as error:
        raise Mistake(place, str(error)) from None
    return design


def _on_track(design: Design, element: Element) -> dict[int, Pattern]:
    given, digs = design.bonus_digs.get(element, {}), {}
    for circle in range(1, design.capacity[element] + 1):
        if circle in given:
            digs[circle] = given[circle]
        elif element is Element.EXPLODIUM and digs:
            digs[circle] = digs[circle - 1]
    return digs


def _longest_face(pool: FacePool) -> Face:
    return tuple(sorted(pool.patterns, key=pattern_bits)[-pool.options :])


def _with_mine(parent: Design, node: Node, problems: Problems) -> Design:
    # With no cells, the boulders are not judged against a mine that is not the designer's.
    design = replace(parent, cells={})
    with problems.noting():
        if drawing := read_drawing(node, problems):
            design = replace(
                parent, columns=drawing.columns, rows=drawing.rows, cells=drawing.cells, dealt_boulders=0
            )
            if parent.cells and not drawing.boulders:
                density = (parent.dealt_boulders + _pinned_boulders(parent)) / len(parent.cells)
                scaled = min(round(density * len(design.cells)), len(design.packed_boulders), MAX_BOULDERS)
                design = replace(design, dealt_boulders=scaled)
    return design


def _pinned_boulders(design: Design) -> int:
    return sum(ground is Rock.BOULDER for ground in design.cells.values())


def _with_boulders(design: Design, node: Node, problems: Problems) -> Design:
    count = number_of(node, "boulders", range(MAX_BOULDERS + 1))
    if (total := count + _pinned_boulders(design)) > MAX_BOULDERS:
        raise Mistake(node.place, f"with those drawn, that is {total} boulders; the limit is {MAX_BOULDERS}.")
    if design.cells and count > (room := len(design.packed_boulders)):
        raise Mistake(
            node.place,
            f"this mine has room to deal {room} boulders, not {count}: each needs a ?? with eight cells to "
            "dig around it. Ask for fewer, or draw them with ##.",
        )
    return replace(design, dealt_boulders=count)


def _with_bonuses(design: Design, node: Node, problems: Problems) -> Design:
    sizes = {"row": design.row_bonus, "column": design.column_bonus, "boulder": design.boulder_bonus}
    for key, size in keys_of(node, "bonuses", BONUS_KEYS, problems).items():
        with problems.noting():
            sizes[key] = number_of(size, f"the elements in a {key} bonus", range(MAX_BONUS_ELEMENTS + 1))
    return replace(
        design, row_bonus=sizes["row"], column_bonus=sizes["column"], boulder_bonus=sizes["boulder"]
    )


def _with_capacity(design: Design, node: Node, problems: Problems) -> Design:
    capacity = dict(design.capacity)
    for element, size in pairs_of(node, "capacity", element_of, problems).items():
        if element in FIXED_CAPACITY:
            what, allowed = ", which the rules fix,", range(capacity[element], capacity[element] + 1)
        else:
            what, allowed = "", range(MAX_FUEL_CIRCLES + 1) if element in FUELS else GETTERITE_BOXES
        with problems.noting():
            capacity[element] = number_of(size, f"the capacity of {element.label}{what}", allowed)
    return replace(design, capacity=capacity)


def _with_bonus_digs(design: Design, node: Node, problems: Problems) -> Design:
    bonus_digs = dict(design.bonus_digs)
    for element, track in pairs_of(node, "bonus_digs", _digging_element, problems).items():
        if not is_null(track):
            with problems.noting():
                bonus_digs[element] = _track_digs(track, element, design.capacity[element], problems)
    return replace(design, bonus_digs=bonus_digs)


def _digging_element(name: Text) -> Element:
    if (element := element_of(name)) not in DIGGING_ELEMENTS:
        raise Mistake(
            name.place, f"{element.label} earns no digs: only the metals, Lithium and Explodium do."
        )
    return element


def _track_digs(node: Node, element: Element, capacity: int, problems: Problems) -> dict[int, Pattern]:
    def circle_of(name: Text) -> int:
        if not capacity:
            raise Mistake(name.place, f"{element.label} has no circles, and so no bonus digs.")
        circles = range(capacity if element in METALS else 1, capacity + 1)
        return number_of(name, f"the circle of a bonus dig of {element.label}", circles)

    given = pairs_of(node, f"the bonus digs of {element.label}", circle_of, problems)
    if element is Element.EXPLODIUM and capacity and 1 not in given:
        problems.add(node.place, 'every Explodium explodes, so the first needs a pattern, as in {1: "##"}.')
    digs = {}
    for circle, pattern in given.items():
        with problems.noting():
            digs[circle] = read_pattern(pattern, f"the bonus dig of {element.label} {circle}")
    return digs


def _with_gold_shop(design: Design, node: Node, problems: Problems) -> Design:
    shop = []
    for item in items_of(node, "gold_shop"):
        with problems.noting():
            shop.append(element_of(item))
    for problem in shop_problems(tuple(shop)):
        problems.add(node.place, problem)
    return replace(design, gold_shop=tuple(shop))


def _with_roll_sheet(design: Design, node: Node, problems: Problems) -> Design:
    pools = {Die.BLUE: list(design.blue), Die.WHITE: list(design.white)}
    for die, side in keys_of(node, "roll_sheet", Die, problems).items():
        with problems.noting():
            faces = pairs_of(side, f"the {die} die", lambda name: number_of(name, "a face", FACES), problems)
            for number, face in faces.items():
                with problems.noting():
                    pools[die][number - 1] = read_face(face, f"{die} {number}", problems)
    return replace(design, blue=tuple(pools[Die.BLUE]), white=tuple(pools[Die.WHITE]))


# In the order in which they are applied: boulders need the mine, and bonus digs the capacities.
_KEYS: Mapping[str, Callable[[Design, Node, Problems], Design]] = {
    "mine": _with_mine,
    "boulders": _with_boulders,
    "bonuses": _with_bonuses,
    "capacity": _with_capacity,
    "bonus_digs": _with_bonus_digs,
    "gold_shop": _with_gold_shop,
    "roll_sheet": _with_roll_sheet,
}
DESIGN_KEYS = tuple(_KEYS)
