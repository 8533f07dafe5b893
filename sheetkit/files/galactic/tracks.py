"""A layout's `capacity`, `bonus_digs` and `gold_shop`."""

from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.patterns import PATTERN, read_pattern
from sheetkit.files.galactic.terms import ELEMENT, element_of, parted_elements
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import Node, Text, is_null, items_of, number_of, pairs_of
from sheetkit.files.syntax.problems import Mistake, Problems
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.elements import DIGGING_ELEMENTS, FIXED_CAPACITY, FUELS, METALS, Element
from sheetkit.galactic.pieces import SINGLE, Pattern
from sheetkit.galactic.sheet import GETTERITE_BOXES, MAX_FUEL_CIRCLES, MAX_SHOP_ELEMENTS, shop_problems


def _sizes(element: Element) -> range:
    if fixed := FIXED_CAPACITY.get(element):
        return range(fixed, fixed + 1)
    return range(MAX_FUEL_CIRCLES + 1) if element in FUELS else GETTERITE_BOXES


def _digging_circles(element: Element, capacity: int) -> range:
    return range(capacity if element in METALS else 1, capacity + 1)


CAPACITY = schemas.key(
    "The circles of the three fuel tracks, and Getterite's boxes. The rules fix the other tracks.",
    schemas.table(
        {
            element: schemas.key(f"The length of the {element.label} track.", schemas.whole(_sizes(element)))
            for element in Element
        }
    ),
    example={"uranium": 6, "explodium": 3},
)
BONUS_DIGS = schemas.key(
    "The pattern that a circle earns. Naming an element replaces all its digs.",
    schemas.table(
        {
            element: schemas.key(
                f"The patterns that {element.label} earns, by circle; or none.",
                schemas.numbered(_digging_circles(element, _sizes(element)[-1]), PATTERN),
                schemas.NONE,
            )
            for element in DIGGING_ELEMENTS
        }
    ),
    example={"lithium": {"2": "#", "4": "## + #"}, "rhodium": "none"},
)
GOLD_SHOP = schemas.key(
    f"Up to {MAX_SHOP_ELEMENTS} elements, of which the 5th Gold buys one.",
    schemas.listing(ELEMENT | {"not": schemas.word([Element.GOLD, Element.GOLD.symbol])}, MAX_SHOP_ELEMENTS)
    | {"uniqueItems": True},
    schemas.NONE,
    example=["uranium", "diamond"],
)


def read_capacity(draft: Draft, node: Node, problems: Problems) -> None:
    capacity = dict(draft.design.capacity)
    for element, size in pairs_of(node, "capacity", element_of, problems).items():
        if not is_null(size):
            fixed = ", which the rules fix," if element in FIXED_CAPACITY else ""
            with problems.noting():
                capacity[element] = number_of(
                    size, f"the capacity of {element.label}{fixed}", _sizes(element)
                )
    draft.change(capacity=capacity)


def read_bonus_digs(draft: Draft, node: Node, problems: Problems) -> None:
    bonus_digs = dict(draft.design.bonus_digs)
    for element, track in pairs_of(node, "bonus_digs", _digging_element, problems).items():
        if not is_null(track):
            with problems.noting():
                bonus_digs[element] = _track_digs(draft, track, element, problems)
    draft.change(bonus_digs=bonus_digs)


def read_gold_shop(draft: Draft, node: Node, problems: Problems) -> None:
    shop = []
    for item in items_of(node, "gold_shop"):
        for name in parted_elements(item):
            with problems.noting():
                shop.append(element_of(name))
    for problem in shop_problems(tuple(shop)):
        problems.add(node.place, problem)
    draft.change(gold_shop=tuple(shop))


def digs_on_tracks(design: Design) -> dict[Element, dict[int, Pattern]]:
    """Without inherited digs that lie off a shortened track, and with an explosion for every Explodium."""
    on_tracks: dict[Element, dict[int, Pattern]] = {}
    for element in DIGGING_ELEMENTS:
        given = design.bonus_digs.get(element, {})
        for circle in range(1, design.capacity[element] + 1):
            if circle in given:
                on_tracks.setdefault(element, {})[circle] = given[circle]
            elif element is Element.EXPLODIUM:
                # A layout that had no Explodium may have left no pattern at all to repeat.
                digs = on_tracks.setdefault(element, {})
                digs[circle] = digs.get(circle - 1, (SINGLE,))
    return on_tracks


def _digging_element(name: Text) -> Element:
    if (element := element_of(name)) not in DIGGING_ELEMENTS:
        raise Mistake(
            name.place, f"{element.label} earns no digs: only the metals, Lithium and Explodium do."
        )
    return element


def _track_digs(draft: Draft, node: Node, element: Element, problems: Problems) -> dict[int, Pattern]:
    capacity = draft.design.capacity[element]

    def circle_of(name: Text) -> int:
        if not capacity:
            raise Mistake(name.place, f"{element.label} has no circles, and so no bonus digs.")
        circles = _digging_circles(element, capacity)
        return number_of(name, f"the circle of a bonus dig of {element.label}", circles)

    given = pairs_of(node, f"the bonus digs of {element.label}", circle_of, problems)
    if element is Element.EXPLODIUM and capacity and 1 not in given:
        problems.add(node.place, 'every Explodium explodes, so the first needs a pattern, as in {1: "##"}.')
    digs = {}
    for circle, pattern in given.items():
        draft.places[f"{element.label} {circle}"] = pattern.place
        with problems.noting():
            digs[circle] = read_pattern(pattern, f"the bonus dig of {element.label} {circle}")
    return digs
