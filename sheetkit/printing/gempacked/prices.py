"""What a card costs, as a row of small Geminos."""

from collections.abc import Sequence

from sheetkit.gempacked.cards import MADE_OF, MIXES, STAR_PRICES, Card, Colour, Recipe, Shape
from sheetkit.printing.drawing.colours import QUIET_TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.geminos import draw_coin
from sheetkit.printing.gempacked.theme import CardPen

# With no hue, any colour will do.
Coin = tuple[Colour | None, Shape]
Price = Sequence[Sequence[Coin]]

# As shares of a coin's size.
_STEP = 1.08
_DIAMOND_STEP = 1.3
_OR_WIDTH = 1


def price_of(card: Card, recipe: Recipe = ()) -> Price:
    """Each way to pay. An action card has none."""
    if recipe:
        return [[(item.colour, item.shape) for item in recipe if item.shape]]
    if card in STAR_PRICES:
        count, shape = STAR_PRICES[card]
        return [[(None, shape)] * count]
    if card.colour is None or card.shape is None:
        return []
    hue = card.colour
    ways: list[Sequence[Colour | None]] = [(hue, hue)]
    if hue is Colour.WILD:
        ways += [(hue, None, None), (None,) * 4]
    elif hue in MIXES:
        ways.append(MIXES[hue])
    return [[(part, MADE_OF[card.shape]) for part in way] for way in ways]


def draw_price(pen: CardPen, price: Price, x: float, y: float, size_mm: float, room_mm: float) -> None:
    """Centred, with coins as large as `size_mm` if there is room."""
    steps = [[_DIAMOND_STEP if shape is Shape.DIAMOND else _STEP for _, shape in way] for way in price]
    length = sum(map(sum, steps)) + _OR_WIDTH * (len(price) - 1)
    size_mm = min(size_mm, room_mm / length)
    x -= length * size_mm / 2
    for index, way in enumerate(price):
        if index:
            middle = x + _OR_WIDTH * size_mm / 2
            pen.text(
                pen.say("or"),
                middle,
                y - 0.06 * size_mm,
                0.2 * size_mm + 1.9,
                QUIET_TEXT,
                Font.BOLD,
                Align.CENTRE,
                0.95 * _OR_WIDTH * size_mm,
            )
            x += _OR_WIDTH * size_mm
        for (hue, shape), step in zip(way, steps[index], strict=True):
            draw_coin(pen, hue, shape, x + step * size_mm / 2, y, size_mm)
            x += step * size_mm
