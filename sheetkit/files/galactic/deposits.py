"""A layout's `elements`: how many of each are dealt, in what veins and how deep."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.terms import element_of
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import (
    Node,
    Pairs,
    Text,
    filled,
    is_empty,
    keys_of,
    number_of,
    pairs_of,
    span_of,
)
from sheetkit.files.syntax.problems import Place, Problems
from sheetkit.galactic.dealing.design import Deposit
from sheetkit.galactic.dealing.shortages import Shortage, shortages
from sheetkit.galactic.elements import Element
from sheetkit.galactic.sheet import MAX_MINE_SIDE

AUTO, ANY = "auto", "any"
_CELLS = MAX_MINE_SIDE**2
_COUNTS, _VEINS, _DEPTHS = range(_CELLS + 1), range(1, _CELLS + 1), range(1, _CELLS + 1)
_COUNT = (schemas.whole(_COUNTS), schemas.word([AUTO, "none"]))

DEPOSIT_KEYS = {
    "count": schemas.key(
        f'How many a sheet holds, in cells and bonuses together, pinned ones too. "{AUTO}" is its share.',
        *_COUNT,
    ),
    "vein": schemas.key(
        "Deal it in runs of up to so many cells that touch. Default: 1.", schemas.whole(_VEINS)
    ),
    "depth": schemas.key(
        "Deal it only so many steps from an open side, an open cell being 1: 2, 2-4 or 3+.",
        schemas.whole(_DEPTHS),
        schemas.matching(r"\d+ ?(- ?\d+|\+)"),
        schemas.word([ANY]),
    ),
}
ELEMENTS = schemas.section(
    "How elements are dealt into the ?? cells and the bonuses. One that is not named gets its share.",
    {
        element: schemas.key(
            f"{element.label} ({element.symbol}): a count, or its count, vein and depth.",
            *_COUNT,
            schemas.table(DEPOSIT_KEYS),
        )
        for element in Element
    },
    example={"gold": 9, "diamond": {"count": 7, "vein": 3, "depth": "3+"}},
)


def read_elements(draft: Draft, node: Node, problems: Problems) -> None:
    for element, value in pairs_of(node, "elements", element_of, problems).items():
        draft.places[element] = value.place
        is_count = not isinstance(value, Pairs)
        parts = {"count": value} if is_count else keys_of(value, element.label, DEPOSIT_KEYS, problems)
        problems.each_pair(filled(parts), partial(_read_part, draft, element))


def rescale_deposits(draft: Draft, scale: float) -> None:
    for element, deposit in draft.design.deposits.items():
        if deposit.count:
            _set(draft, element, replace(deposit, count=max(1, round(deposit.count * scale))))
        if deposit.count is not None:
            draft.loose_counts |= {element}
        if deposit.depth:
            draft.loose_depths |= {element}


def settle_deposits(draft: Draft, place: Place, problems: Problems) -> None:
    """Lets go of what was meant for another mine and does not fit this one, and refuses the rest."""
    while found := list(shortages(draft.design)):
        if not (loose := list(_loosened(draft, found))):
            break
        for element, deposit in loose:
            _set(draft, element, deposit)
    for shortage in found:
        parts = (*reversed(shortage.elements), "mine", "open", "boulders", "bonuses")
        problems.add(draft.place_of(*parts) or place, shortage.message)


def written_depth(depth: range) -> str:
    return f"{depth[0]}+" if depth[-1] == _DEPTHS[-1] else f"{depth[0]}-{depth[-1]}"


def _loosened(draft: Draft, found: list[Shortage]) -> Iterator[tuple[Element, Deposit]]:
    for shortage in found:
        for element in shortage.elements:
            deposit = draft.design.deposits[element]
            if shortage.of_depth and deposit.depth and element in draft.loose_depths:
                yield element, replace(deposit, depth=None)
            elif deposit.count is not None and element in draft.loose_counts:
                yield element, replace(deposit, count=None)


def _read_part(draft: Draft, element: Element, key: str, node: Node) -> None:
    deposit, what = draft.design.deposits.get(element, Deposit()), f"the {key} of {element.label}"
    word = node.text.strip().lower() if isinstance(node, Text) else ""
    if key == "count":
        count = None if word == AUTO else 0 if is_empty(node) else number_of(node, what, _COUNTS)
        deposit = replace(deposit, count=count)
        draft.loose_counts -= {element}
    elif key == "vein":
        deposit = replace(deposit, vein=number_of(node, what, _VEINS))
    else:
        if open_ended := re.fullmatch(r"(\d+) ?\+", word):
            node = Text(node.place, f"{open_ended[1]}-{_DEPTHS[-1]}")
        deposit = replace(deposit, depth=None if word == ANY else span_of(node, what, _DEPTHS))
        draft.loose_depths -= {element}
    _set(draft, element, deposit)


def _set(draft: Draft, element: Element, deposit: Deposit) -> None:
    deposits = {**draft.design.deposits, element: deposit}
    draft.change(
        deposits={each: deposits[each] for each in Element if deposits.get(each, Deposit()) != Deposit()}
    )
