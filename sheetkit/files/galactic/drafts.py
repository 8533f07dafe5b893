"""A Galactic design while the layouts of one chain of `extends` are laid over each other."""

from dataclasses import dataclass, replace
from typing import Any

from sheetkit.files.layout_format import LayoutDraft
from sheetkit.files.syntax.problems import Place
from sheetkit.galactic.dealing.design import Design, FacePool
from sheetkit.galactic.elements import FIXED_CAPACITY, Element
from sheetkit.galactic.pieces import FACES
from sheetkit.scores import GameId

# What the standard layout is laid over. It gives all these keys, so none of this is ever dealt.
_NO_DESIGN = Design(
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


@dataclass
class Draft(LayoutDraft):
    """After a mine with errors it has no cells, and then nothing is judged against the mine."""

    game = GameId.GALACTIC
    design: Design = _NO_DESIGN
    # The open sides that name no cell, and so mean something in any mine.
    sides: tuple[str, ...] = ()
    # The elements whose count or depth was meant for a mine since redrawn. These yield where they do not fit.
    loose_counts: frozenset[Element] = frozenset()
    loose_depths: frozenset[Element] = frozenset()

    def place_of(self, *parts: str) -> Place | None:
        return next((self.places[part] for part in parts if part in self.places), None)

    def change(self, **fields: Any) -> None:
        self.design = replace(self.design, **fields)
