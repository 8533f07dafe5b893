"""What keeps a box from being printed or set up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from sheetkit.api.gempacked.printing import design_of
from sheetkit.api.support.concerns import Concern, missing_letters
from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.problems import Place
from sheetkit.files.values import Layout
from sheetkit.gempacked.box import BoxDesign, deal_box
from sheetkit.gempacked.needs import PLAYERS
from sheetkit.gempacked.setup import ShortBoxError, set_up
from sheetkit.paper.pages import Paper
from sheetkit.printing.gempacked.imposition import Press, grid_for


def box_concerns(layout: Layout, places: Mapping[str, Place]) -> Iterator[Concern]:
    box = design_of(layout)
    for paper in Paper:
        try:
            grid_for(box.look.card_size_mm, Press(paper))
        except SheetkitError as error:
            yield Concern("error" if paper is Paper.A4 else "warning", error.message, ["card_size"])
    yield from _short_tables(box)
    yield from missing_letters(
        {"name": [layout.name], "author": [layout.author], "titles": list(box.look.titles.values())}
    )


def _short_tables(box: BoxDesign) -> Iterator[Concern]:
    """For the smallest table that the leanest deal cannot serve."""
    leanest = replace(
        box,
        cards={deck: {card: count[:1] for card, count in box.cards[deck].items()} for deck in box.cards},
        pips={deck: {pip: count[:1] for pip, count in box.pips[deck].items()} for deck in box.pips},
    )
    dealt = deal_box(leanest, Random(0))
    for players in PLAYERS:
        try:
            set_up(dealt, players, Random(0))
        except ShortBoxError as error:
            yield Concern("warning", f"{players} players cannot set up: {error}", [error.key])
            return
