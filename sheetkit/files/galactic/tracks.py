"""A layout's `capacity`, `bonus_digs` and `gold_shop`."""

from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.patterns import PATTERN, read_pattern
from sheetkit.files.galactic.terms import ELEMENT, element_of, elements_in
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import Node, Text, filled, items_of, number_of, pairs_of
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


CAPACITY = schemas.section(
    "The circles of the three fuel tracks, and Getterite's boxes. The rules fix the other tracks.",
    {
        element: schemas.key(f"The length of the {element.label} track.", schemas.whole(_sizes(element)))
        for element in Element
    },
    example={"uranium": 6, "explodium": 3},
)
BONUS_DIGS = schemas.section(
    "The pattern that a circle earns. Naming an element replaces all its digs.",
    {
        element: schemas.key(
            f"The patterns that {element.label} earns, by circle; or none.",
            schemas.numbered(_digging_circles(element, _sizes(element)[-1]), PATTERN),
            schemas.NONE,
        )
        for element in DIGGING_ELEMENTS
    },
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
    sizes = problems.each_pair(filled(pairs_of(node, "capacity", element_of, problems)), _capacity)
    draft.change(capacity={**draft.design.capacity, **sizes})


def _capacity(element: Element, node: Node) -> int:
    fixed = ", which the rules fix," if element in FIXED_CAPACITY else ""
    return number_of(node, f"the capacity of {element.label}{fixed}", _sizes(element))


def read_bonus_digs(draft: Draft, node: Node, problems: Problems) -> None:
    tracks = filled(pairs_of(node, "bonus_digs", _digging_element, problems))
    digs = problems.each_pair(tracks, lambda element, track: _track_digs(draft, track, element, problems))
    draft.change(bonus_digs={**draft.design.bonus_digs, **digs})


def read_gold_shop(draft: Draft, node: Node, problems: Problems) -> None:
    draft.change(gold_shop=elements_in(items_of(node, "gold_shop"), problems))
    for problem in shop_problems(draft.design.gold_shop):
        problems.add(node.place, problem)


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
    names = {circle: f"{element.label} {circle}" for circle in given}
    draft.places |= {names[circle]: pattern.place for circle, pattern in given.items()}
    return problems.each_pair(given, lambda at, node: read_pattern(node, f"the bonus dig of {names[at]}"))
