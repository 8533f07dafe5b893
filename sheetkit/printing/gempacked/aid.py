"""The player aid: set-up, the turn, the combinations, the other cards and the scores, on one page."""

from sheetkit.gempacked.cards import (
    ACTION_CARDS,
    DIAMONDS,
    MIXES,
    PRIMARIES,
    SQUARES,
    STARS,
    Card,
    Colour,
    Shape,
)
from sheetkit.gempacked.needs import GRID_ROWS, PLAYERS, Needs, needs_of
from sheetkit.language import counted
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import HEADING, QUIET_TEXT, RULE, TEXT, WHITE
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import line, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.art import action_words
from sheetkit.printing.gempacked.geminos import draw_coin, draw_gemino
from sheetkit.printing.gempacked.prices import draw_price, price_of
from sheetkit.printing.gempacked.sky_folk import draw_sky_folk
from sheetkit.printing.gempacked.theme import GOLD, NIGHT, CardPen, against

# Centred on A4 and on Letter, clear of a duplex printer's margins.
_SIZE_MM = (190, 254)
_TEXT_MM = 3.1
_PAD_MM = 3.5
_SET_UP = (
    "Lay out the Rockets, drawn at random, and the stars, price side up. "
    "Mix the Pips face down; everyone takes 2.",
    "Deal the grid. Replace action cards and surplus Diamonds, and shuffle them back. The Pool starts empty.",
)
_TURN = (
    ("Refresh", "the whole grid if you like, when it shows enough Diamonds (see set-up)."),
    ("Draw", "2 Pips from the pile, face up."),
    (
        "Buy and sell",
        "as often as you like, in any order. Paid Pips go to the Pool, paid cards to the discards.",
    ),
    ("Refill", "the grid. An action card acts at once, from the next player on, and is replaced."),
)
_TRADES = (
    "Squares cost Pips. Diamonds cost the same colours in Squares.",
    "Sell a Square for Pips from the Pool that would buy it. "
    "Only a wild Square can bring wild Pips. Diamonds are never sold.",
    "When you buy, a wild stands in for any colour. For a wild card, each ? is a different colour.",
)
_END = (
    "When the last Pip is drawn, that player finishes the turn, and the others have one more. Most points "
    "wins; a tie goes to the most Pips left, then is shared.",
    "Advanced Play: add up 3 rounds, and rotate the first player. The first starts with no Pip, the second "
    "with 1. In round 2, the first Pip of each draw stays hidden. In round 3, all Pips and bought cards do.",
)


def draw_aid(pen: CardPen, title: str, page_mm: tuple[float, float]) -> None:
    frame = Rect.around(page_mm[0] / 2, page_mm[1] / 2, *_SIZE_MM)
    ground = NIGHT if pen.theme.solid else WHITE
    with pen.at(frame.x, frame.y):
        pen.draw(rounded(Rect(0, 0, *_SIZE_MM), 4), ground)
        pen.text(title, 6, 10, 9, against(ground), Font.DISPLAY, room_mm=88)
        pen.text("PLAYER AID", 6.3, 18, 3.6, GOLD if pen.theme.solid else HEADING)
        for index, hue in enumerate(Colour):
            draw_gemino(pen, hue, list(Shape)[(index + 1) % 3], 103 + 13 * index, 13.5, 9.6)
        _draw_set_up(pen, _panel(pen, Rect(3, 24, 103, 66), "SET-UP"))
        _draw_turn(pen, _panel(pen, Rect(109, 24, 78, 66), "YOUR TURN"))
        _draw_combinations(pen, _panel(pen, Rect(3, 93, 184, 62), "COMBINATIONS"))
        _draw_goals(pen, _panel(pen, Rect(3, 158, 90.5, 57), "STARS AND ROCKETS"))
        _draw_actions(pen, _panel(pen, Rect(96.5, 158, 90.5, 57), "ACTION CARDS"))
        _draw_scores(pen, _panel(pen, Rect(3, 218, 64, 33), "POINTS"))
        _draw_paragraphs(pen, _panel(pen, Rect(70, 218, 117, 33), "THE END"), _END)


def _panel(pen: CardPen, box: Rect, heading: str) -> Rect:
    """Gives the room below the heading."""
    pen.draw(rounded(box, 2.5), WHITE, None if pen.theme.solid else RULE)
    pen.text(heading, box.x + _PAD_MM, box.y + 4.6, 4.2, HEADING, Font.DISPLAY)
    return Rect(box.x + _PAD_MM, box.y + 10.2, box.width - 2 * _PAD_MM, box.height - 12)


def _draw_paragraphs(pen: CardPen, room: Rect, paragraphs: tuple[str, ...]) -> None:
    y = room.y
    for paragraph in paragraphs:
        y = pen.paragraph(paragraph, room.x, y, _TEXT_MM, room.width) + 1.2


def _set_up_column(needs: Needs) -> dict[str, str]:
    return {
        "Players": str(needs.players),
        "Decks": "both" if needs.blue_deck else "gold",
        "Grid, and most Diamonds in it": f"{needs.columns}×{GRID_ROWS}, {needs.opening_diamonds}",
        "Rockets": str(needs.rockets),
        "Stars": " / ".join(str(needs.stars.count(star)) for star in STARS),
        "Blue Pips added to the gold": "all" if needs.blue_pips is None else str(needs.blue_pips),
        "Diamonds to allow a refresh": f"{needs.refresh_diamonds}+",
    }


def _draw_set_up(pen: CardPen, room: Rect) -> None:
    columns = [_set_up_column(needs_of(players)) for players in PLAYERS]
    stars = " / ".join(pen.theme.look.titles[star] for star in STARS)
    for row, label in enumerate(columns[0]):
        y, font = room.y + 5.1 * row, Font.PLAIN if row else Font.BOLD
        pen.text(stars if label == "Stars" else label, room.x, y, _TEXT_MM, TEXT, font, room_mm=41)
        for index, column in enumerate(columns):
            pen.text(column[label], room.x + 48.5 + 13.6 * index, y, _TEXT_MM, TEXT, font, Align.CENTRE)
        pen.draw(line((room.x, y + 2.55), (room.right, y + 2.55)), stroke=RULE, width_mm=0.12)
    _draw_paragraphs(pen, room.moved(0, 37.5), _SET_UP)


def _draw_turn(pen: CardPen, room: Rect) -> None:
    y = room.y + 1
    for number, (verb, rest) in enumerate(_TURN, 1):
        pen.draw(rounded(Rect.around(room.x + 3, y + 1.4, 6), 3), pen.theme.paint(GOLD), TEXT)
        pen.text(str(number), room.x + 3, y + 1.4, 4, TEXT, Font.BOLD, Align.CENTRE)
        pen.text(verb, room.x + 8.5, y, 3.5)
        y = pen.paragraph(rest, room.x + 8.5, y + 4, _TEXT_MM, room.width - 8.5) + 2.4


def _draw_combinations(pen: CardPen, room: Rect) -> None:
    places = [(hue, 0, row, 18) for row, hue in enumerate(PRIMARIES)]
    places += [(hue, 52, row, 42) for row, hue in enumerate(MIXES)]
    for hue, left, row, width in [*places, (Colour.WILD, 0, 3, 84)]:
        x, y = room.x + left, room.y + 5 + 12.4 * row
        draw_gemino(pen, hue, Shape.SQUARE, x + 5, y, 8)
        pen.text("=", x + 14.5, y, 5, QUIET_TEXT, Font.BOLD, Align.CENTRE)
        draw_price(pen, price_of(SQUARES[hue]), x + 18.5 + width / 2, y, 7.6, width)
    _draw_paragraphs(pen, Rect(room.x + 120, room.y - 3, room.width - 120, room.height), _TRADES)
    x, y = room.x + 122, room.y + 42.2
    draw_gemino(pen, Colour.GREEN, Shape.DIAMOND, x + 3, y, 8)
    pen.text("=", x + 12, y, 5, QUIET_TEXT, Font.BOLD, Align.CENTRE)
    draw_price(pen, price_of(Card.GREEN_DIAMOND), x + 35, y, 7.6, 39)


def _draw_goals(pen: CardPen, room: Rect) -> None:
    for row, card in enumerate((*STARS, Card.ROCKET_9)):
        y = room.y + 3.5 + 11.6 * row
        draw_sky_folk(pen, card, False, room.x + 5, y, 7)
        pen.text(pen.theme.look.titles[card], room.x + 13, y - 2, 3.5, room_mm=25)
        rockets = f"{card.points} or {Card.ROCKET_11.points} points"
        points = counted(card.points, "point") if card in STARS else rockets
        pen.text(points, room.x + 13, y + 2.2, _TEXT_MM, QUIET_TEXT, Font.PLAIN)
        if price := price_of(card):
            draw_price(pen, price, room.x + 61, y, 7, 44)
        else:
            words = "Its own Geminos, all at once. Wild Pips and Squares stand in."
            pen.paragraph(words, room.x + 61, y - 1.8, _TEXT_MM, 45, TEXT, Align.CENTRE)


def _draw_actions(pen: CardPen, room: Rect) -> None:
    for row, card in enumerate(ACTION_CARDS):
        # The Chomet's words take two lines.
        y = room.y + 3.5 + 10.6 * row + 3.4 * (row > 0)
        draw_sky_folk(pen, card, False, room.x + 5, y, 7)
        pen.text(pen.theme.look.titles[card], room.x + 13, y - 2.6, 3.5, room_mm=room.width - 13)
        pen.paragraph(action_words(card), room.x + 13, y + 1.3, _TEXT_MM, room.width - 13)


def _draw_scores(pen: CardPen, room: Rect) -> None:
    groups: list[tuple[float, float, tuple[Colour | None, ...], Shape, Card]] = [
        (0, 0, PRIMARIES, Shape.DIAMOND, DIAMONDS[PRIMARIES[0]]),
        (0, 1, tuple(MIXES), Shape.DIAMOND, DIAMONDS[next(iter(MIXES))]),
        (38, 0, (Colour.WILD,), Shape.DIAMOND, Card.WILD_DIAMOND),
        (38, 1, (None,), Shape.SQUARE, Card.RED_SQUARE),
    ]
    for left, row, hues, shape, card in groups:
        x, y = room.x + left + 4, room.y + 3.5 + 10.5 * row
        for index, hue in enumerate(hues):
            draw_coin(pen, hue, shape, x + 8.6 * index, y, 6.6)
        pen.text(str(card.points), x + 8.6 * len(hues) - 2.5, y, 6.5, TEXT, Font.DISPLAY)
