"""What the screens need to know and show of the games, so that no rule is written again in JavaScript."""

from dataclasses import dataclass
from functools import cache
from itertools import starmap
from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from sheetkit.api.layouts import built_ins, layout_from_text
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import face_path
from sheetkit.drawing.pen import SvgPen, css_colour
from sheetkit.galactic import GAME
from sheetkit.galactic.art.theme import ICONS, icon_svg
from sheetkit.galactic.dealing.design import Design, supply_of
from sheetkit.galactic.files.records import LONGEST_TRACK
from sheetkit.galactic.rules import sheets
from sheetkit.galactic.rules.mines import PEARL_CHOICES, SIZED_ELEMENTS, Element, Rock
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.gempacked.art.characters import SKY_COLOURS, draw_gemino, draw_sky_folk
from sheetkit.gempacked.art.theme import CardTheme
from sheetkit.gempacked.files.layouts import default_box
from sheetkit.gempacked.rules.components import ADVANCED_ROUNDS, Card, Pip, Shape

router = APIRouter(prefix="/facts", tags=["art"])


@dataclass(frozen=True)
class Rules:
    title: str
    rounds: int
    # Each line's `points` and `times`.
    scoring: dict[str, dict[str, Any]]
    # For one and for several, where they are not the standard ones.
    names: dict[str, list[str]]
    # Those that can be collected.
    elements: list[Element]


def rules_of(title: str, source: Design | Sheet) -> Rules:
    held = source.elements if isinstance(source, Sheet) else {*+supply_of(source), *source.gold_shop}
    scoring = {name: line._asdict() for name, line in source.scoring.items()}
    names = {thing: words for thing, *words in source.names.entries}
    return Rules(title, source.rounds, scoring, names, [each for each in Element if each in held])


@dataclass(frozen=True)
class ElementFacts:
    name: Element
    label: str
    symbol: str
    colour: str
    # What is printed over each circle, by the standard rules. A fuel has none.
    values: tuple[int, ...]
    # How many a tally may count.
    most: int
    # The score line that counts it.
    line: str | None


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
    # Of the built-in layouts. The standard ones come first.
    rules: list[Rules]
    # By score line.
    most_values: dict[str, int]
    multiplied_lines: tuple[str, ...] = sheets.MULTIPLIED_LINES
    min_rounds: int = sheets.ROUND_COUNTS[0]
    max_rounds: int = sheets.MAX_ROUNDS
    most_points: int = sheets.POINTS[-1]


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
@cache
def galactic_facts() -> GalacticFacts:
    """The elements and their tracks, the built-in layouts' rules, and the limits of house rules."""
    layouts = [layout_from_text(each.text) for each in built_ins() if each.game == GAME]
    designs = {each.name: each.source for each in layouts if isinstance(each.source, Design)}
    usual = next(iter(designs.values()))
    return GalacticFacts(
        list(map(_element_facts, Element)),
        PEARL_CHOICES,
        sheets.MAX_FUEL_CIRCLES,
        sheets.MAX_MINE_SIDE,
        sheets.MAX_BOULDERS,
        usual.rows + usual.columns,
        usual.dealt_boulders,
        list(starmap(rules_of, designs.items())),
        {name: sheets.point_counts(name)[-1] for name in usual.scoring},
    )


def _element_facts(element: Element) -> ElementFacts:
    line = name if (name := sheets.line_of(element)) in sheets.STANDARD_SCORING else None
    values = () if element in SIZED_ELEMENTS else sheets.STANDARD_SCORING[name].points
    colour, most = css_colour(ICONS[element].colour), len(values) or LONGEST_TRACK
    return ElementFacts(element, element.label, element.symbol, colour, values, most, line)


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
            box.look.points[card],
            box.most(card),
        )
        for card in Card
    ]
    return GemPackedFacts(cards, sum(map(box.most, Pip)), ADVANCED_ROUNDS)


art_router = APIRouter(prefix="/art", tags=["art"])

_SVG = "image/svg+xml"
_TTF = "font/ttf"
# Art changes only with a release, and a painted mine shows each icon many times.
_KEEP = {"Cache-Control": "private, max-age=86400"}
# Around art that is 100 wide: room for a character's hat and arms.
_CHARACTER_SIDE = 160


def gives(media_type: str) -> dict[int | str, dict[str, Any]]:
    """For OpenAPI, where a route's answer is not JSON."""
    return {200: {"content": {media_type: {}}}}


@art_router.get("/elements/{name}.svg", response_class=Response, responses=gives(_SVG))
def element_icon(name: Element | Literal["boulder"]) -> Response:
    """An element's icon, or a boulder's."""
    return Response(icon_svg(Rock.BOULDER if name == "boulder" else name), media_type=_SVG, headers=_KEEP)


@art_router.get("/cards/{card}.svg", response_class=Response, responses=gives(_SVG))
def card_character(card: Card) -> Response:
    """The character on a GemPacked card, as it looks in a player's hand."""
    return Response(_character(card), media_type=_SVG, headers=_KEEP)


@art_router.get("/fonts/{font}.ttf", response_class=Response, responses=gives(_TTF))
def typeface(font: Font) -> Response:
    """A typeface of the sheets."""
    return FileResponse(face_path(font), media_type=_TTF, headers=_KEEP)


@cache
def _character(card: Card) -> str:
    pen = SvgPen(CardTheme(default_box().look))
    if card.colour and card.shape:
        draw_gemino(pen, card.colour, card.shape, 0, 8, 100)
    else:
        draw_sky_folk(pen, card, True, 0, 0, 108)
    return pen.document(_CHARACTER_SIDE)
