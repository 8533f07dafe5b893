"""What the screens need to know of the two games, so that no rule is written a second time in JavaScript."""

from dataclasses import dataclass

from fastapi import APIRouter

from sheetkit.files.galactic.records import LONGEST_TRACK
from sheetkit.files.layouts import default_box, load_layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.elements import FIXED_CAPACITY, PEARL_CHOICES, TRACK_VALUES, Element
from sheetkit.galactic.sheet import MAX_BOULDERS, MAX_FUEL_CIRCLES, MAX_MINE_SIDE
from sheetkit.gempacked.cards import Card, Pip, Shape
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.printing.drawing.svg import css_colour
from sheetkit.printing.galactic.icons import ICONS
from sheetkit.printing.gempacked.sky_folk import SKY_COLOURS
from sheetkit.scores import GameId

router = APIRouter(prefix="/facts", tags=["art"])


@dataclass(frozen=True)
class ElementFacts:
    name: Element
    label: str
    symbol: str
    colour: str
    # What is printed over each circle. A fuel has none.
    values: tuple[int, ...]
    # How many a tally may count.
    most: int


@dataclass(frozen=True)
class GalacticFacts:
    elements: list[ElementFacts]
    pearl_choices: tuple[Element, ...]
    fuel_circles: int
    max_mine_side: int
    max_boulders: int
    # Those of the standard mine.
    usual_lines: int
    usual_boulders: int


@dataclass(frozen=True)
class CardFacts:
    name: Card
    label: str
    shape: Shape | None
    colour: str
    points: int
    copies: int


@dataclass(frozen=True)
class GemPackedFacts:
    cards: list[CardFacts]
    pips: int
    rounds: int


@router.get("/galactic")
def galactic_facts() -> GalacticFacts:
    """The elements and their tracks."""
    elements = [
        ElementFacts(
            element,
            element.label,
            element.symbol,
            css_colour(ICONS[element].colour),
            TRACK_VALUES.get(element, ()),
            FIXED_CAPACITY.get(element, LONGEST_TRACK),
        )
        for element in Element
    ]
    usual = load_layout(GameId.GALACTIC).source
    assert isinstance(usual, Design)
    lines, boulders = usual.rows + usual.columns, usual.dealt_boulders
    return GalacticFacts(
        elements, PEARL_CHOICES, MAX_FUEL_CIRCLES, MAX_MINE_SIDE, MAX_BOULDERS, lines, boulders
    )


@router.get("/gempacked")
def gempacked_facts() -> GemPackedFacts:
    """The default box's cards."""
    box = default_box()
    cards = [
        CardFacts(
            card,
            card.label,
            card.shape,
            box.look.colours[card.colour] if card.colour else css_colour(SKY_COLOURS[card]),
            card.points,
            box.most(card),
        )
        for card in Card
    ]
    return GemPackedFacts(cards, sum(map(box.most, Pip)), ADVANCED_ROUNDS)
