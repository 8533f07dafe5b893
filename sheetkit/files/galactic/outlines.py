"""A layout's `mine` and `boulders`, and what a new mine keeps of the one that it replaces."""

from sheetkit.files.galactic.deposits import rescale_deposits
from sheetkit.files.galactic.drafts import Draft
from sheetkit.files.galactic.drawing import SIGNS, boulders_in, read_drawing
from sheetkit.files.galactic.openings import reopen
from sheetkit.files.syntax import schemas
from sheetkit.files.syntax.nodes import Node, number_of
from sheetkit.files.syntax.problems import Mistake, Problems
from sheetkit.galactic.sheet import MAX_BOULDERS, MAX_MINE_SIDE
from sheetkit.language import counted

_BOULDERS = range(MAX_BOULDERS + 1)

MINE = {
    "description": f'A picture after "|", one row a line, up to {MAX_MINE_SIDE} x {MAX_MINE_SIDE}. {SIGNS}',
    **schemas.either(
        {"type": "string", "pattern": r"\S"}, schemas.listing({"type": "string"}, MAX_MINE_SIDE, least=1)
    ),
    "examples": ["-- ?? ?? --\n?? Au ?? ??\n?? ?? ## ??\n-- ?? ?? --\n"],
}
BOULDERS = schemas.key(
    "How many boulders to deal, besides those drawn. Each needs a ?? with eight cells to dig around it.",
    schemas.whole(_BOULDERS),
    example=3,
)


def read_mine(draft: Draft, node: Node, problems: Problems) -> None:
    old = draft.design
    draft.change(
        cells={},
        open=None,
        dealt_boulders=0,
        pinned_row_bonus={},
        pinned_column_bonus={},
        pinned_boulder_bonus={},
    )
    if not (drawing := read_drawing(node, problems)):
        return
    draft.change(columns=drawing.columns, rows=drawing.rows, cells=drawing.cells)
    # Remarks on what was inherited point here, as this is what made it unfit.
    draft.places = {"mine": node.place, **drawing.places}
    reopen(draft)
    if old.cells:
        scale = len(drawing.cells) / len(old.cells)
        rescale_deposits(draft, scale)
        if not boulders_in(drawing.cells):
            wanted = round((old.dealt_boulders + len(boulders_in(old.cells))) * scale)
            draft.change(dealt_boulders=min(wanted, len(draft.design.packed_boulders), MAX_BOULDERS))


def read_boulders(draft: Draft, node: Node, problems: Problems) -> None:
    design, count = draft.design, number_of(node, "boulders", _BOULDERS)
    if (total := count + len(boulders_in(design.cells))) > MAX_BOULDERS:
        raise Mistake(node.place, f"with those drawn, that is {total} boulders; the limit is {MAX_BOULDERS}.")
    if design.cells and count > (room := len(design.packed_boulders)):
        raise Mistake(
            node.place,
            f"this mine has room to deal {counted(room, 'boulder')}, not {count}: each needs a ?? with eight "
            "cells to dig around it. Ask for fewer, or draw them with ##.",
        )
    draft.change(dealt_boulders=count)
