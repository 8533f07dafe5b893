"""Writes into a layout's text what depends on its picture of the mine, so that painting cannot change it.

A layout that draws a mine drops or scales much of what it inherits. See "Extending" in docs/layouts.md.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from sheetkit.api.design import layout_from_text
from sheetkit.files.galactic.deposits import written_depth
from sheetkit.files.values import Layout
from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.dealing.design import Deposit, Design
from sheetkit.galactic.mine import Bonus
from sheetkit.web.designing.splicing import Source, with_defaults

Key = TypeVar("Key")


def settled(source: Source, design: Design) -> Source:
    """For a layout that draws its own mine: what is scaled to the mine gets the value that it has now."""
    return with_defaults(source, _scaled(design))


def settled_heir(source: Source, layout: Layout, design: Design, redrawn: str) -> Source:
    """For a layout that inherits its mine. `redrawn` is its text with that mine written out."""
    unsettled = layout_from_text(redrawn).source
    assert isinstance(unsettled, Design)
    dropped = {
        "name": layout.name,
        "description": layout.description,
        # Sides are inherited as they are, and go on following the outline.
        "open": list(_spans(design.open)) if design.open and design.open != unsettled.open else None,
        "bonuses": {
            "row": _pins(design.pinned_row_bonus, lambda row: row + 1),
            "column": _pins(design.pinned_column_bonus, column_name),
            "boulder": _pins(design.pinned_boulder_bonus, str),
        },
    }
    return with_defaults(source, dropped | _scaled(design))


def _scaled(design: Design) -> dict[str, object]:
    elements = {str(element): _deposit(deposit) for element, deposit in design.deposits.items()}
    return {"boulders": design.dealt_boulders, "elements": elements}


def _deposit(deposit: Deposit) -> dict[str, object]:
    # A count of 0 stays 0 at any scale.
    return {"count": deposit.count or None, "depth": deposit.depth and written_depth(deposit.depth)}


def _pins(pins: Mapping[Key, Bonus], name_of: Callable[[Key], object]) -> dict[object, object]:
    return {name_of(key): list(map(str, bonus)) or "none" for key, bonus in pins.items()}


def _spans(cells: frozenset[Cell]) -> Iterator[str]:
    """Unlike a single cell, a span is still right once one of its cells is painted over."""
    for _, run in groupby(enumerate(sorted(cells)), lambda each: (each[1].row, each[1].column - each[0])):
        in_a_row = [cell for _, cell in run]
        yield f"{in_a_row[0]}-{in_a_row[-1]}"
