"""The rulebook, whose examples are played with the box at hand."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import HEADING, QUIET_TEXT, RULE, TEXT, circle, line, polar, rounded
from sheetkit.drawing.pen import Align
from sheetkit.gempacked.art import aid
from sheetkit.gempacked.art.aid import draw_panel
from sheetkit.gempacked.art.cards import draw_ground, draw_piece, size_of, title_of
from sheetkit.gempacked.art.geminos import draw_price, price_of
from sheetkit.gempacked.art.theme import CardPen
from sheetkit.gempacked.coach.player import play_turn
from sheetkit.gempacked.formats import Side
from sheetkit.gempacked.rules.box import PLAYERS, Box, Deck, Piece
from sheetkit.gempacked.rules.cards import ROCKETS, Action, Card, Hand, Item, Pip, Recipe, Trade, in_order
from sheetkit.gempacked.rules.play import Game, Opening, Phase, set_up

_GAMES = 8
_LONGEST_CHAIN = 3
_LARGEST_HAND = 9


class Example(NamedTuple):
    opening: Opening
    # Of the first turn: the Pips that its player has after drawing, and what is done with them.
    pips: Sequence[Item]
    first: Sequence[Trade]
    # The later turn that shows best how one trade leads to another.
    chain: Sequence[Trade]
    # What one player ends with.
    hand: Hand


def _played(box: Box, random: Random) -> Example:
    game = Game(opening := set_up(box, PLAYERS[0], random), random)
    pips: Sequence[Item] = in_order((*opening.hands[0], *opening.pile[-2:]))
    turns = []
    while game.phase is not Phase.OVER:
        turns.append(play_turn(game, random))
    chain = max((turn for turn in turns if len(turn) <= _LONGEST_CHAIN), key=_links, default=[])
    hand = min(game.hands, key=lambda hand: len(hand.cards))
    return Example(opening, pips, turns[0][:_LONGEST_CHAIN], chain, hand)


def _links(trades: Sequence[Trade]) -> tuple[int, bool]:
    paid_on = sum(bool({*earlier.taken} & {*later.given}) for earlier, later in pairwise(trades))
    return paid_on, any(trade.action is Action.SELL for trade in trades)


def _clarity(example: Example) -> tuple[bool, bool, tuple[int, bool], bool]:
    is_plain = len(example.first) == 1 and Pip.WILD not in example.pips
    mixes = is_plain and len(set(example.first[0].given)) == 2
    return len(example.hand.cards) <= _LARGEST_HAND, is_plain, _links(example.chain), mixes


_TEXT_MM = 3.6
# What is paid, and what it buys.
_LEVELS: Sequence[tuple[Recipe, Card]] = (
    ((Pip.RED, Pip.YELLOW), Card.ORANGE_SQUARE),
    ((Card.ORANGE_SQUARE, Card.ORANGE_SQUARE), Card.ORANGE_DIAMOND),
)


def rulebook_pages(box: Box, title: str) -> list[Callable[[CardPen], None]]:
    """The pen's theme must have no markers, or a page could be scanned as a hand."""
    example = max((_played(box, Random(seed)) for seed in range(_GAMES)), key=_clarity)
    pages = (_draw_basics, _draw_turns, _draw_ending)

    def draw(index: int, pen: CardPen) -> None:
        aid.draw_page(pen, title, pen.say("RULEBOOK {page}/{pages}", page=index + 1, pages=len(pages)))
        pages[index](pen, example)

    return [partial(draw, index) for index in range(len(pages))]


def _draw_basics(pen: CardPen, example: Example) -> None:
    room = draw_panel(pen, Rect(3, 22, 184, 58), pen.say("THE IDEA"))
    idea = pen.say(
        "2 to 5 players take turns to trade small things up into bigger ones. When the Pips run out, the "
        "cards that you hold are your score."
    )
    pen.prose((idea, *aid.lexicon(pen)), room._replace(width=104), _TEXT_MM)
    for row, (paid, card) in enumerate(_LEVELS):
        y = room.y + 23.5 * row + 9.5
        for x, item in zip((120, 137), paid, strict=True):
            _draw_item(pen, item, room.x + x, y, 22)
        _draw_arrow(pen, room.x + 151.5, y)
        _draw_item(pen, card, room.x + 166, y, 22)

    room = draw_panel(pen, Rect(3, 82, 184, 66), pen.say("WHAT YOU NEED, AND SET-UP"))
    aid.draw_needs(pen, room._replace(width=98), 7.6)
    sorting = pen.say(
        "Sort the cards and the Pips by their backs. Take the stars (the three kinds of sun) and the "
        "Rockets out of the decks."
    )
    beside = Rect(room.x + 103, room.y, room.width - 103, room.height)
    pen.prose((sorting, *aid.set_up(pen)), beside, _TEXT_MM)
    _draw_table(pen, example, draw_panel(pen, Rect(3, 150, 184, 98), pen.say("THE TABLE, FOR TWO")))


def _draw_table(pen: CardPen, example: Example, room: Rect) -> None:
    opening, (middle, _), height = example.opening, room.centre, 20
    step = min(17, 1.12 * height * pen.theme.look.card_size_mm[0] / pen.theme.look.card_size_mm[1])

    def label(text: str, x: float, y: float) -> None:
        pen.text(text, x, y, 3.4, QUIET_TEXT, Font.BOLD, Align.CENTRE, 28)

    for index, goal in enumerate(opening.goals):
        x = middle + step * (index - (len(opening.goals) - 1) / 2)
        _draw_item(pen, goal.card, x, room.y + 10.5, height, goal.recipe)
    for index, card in enumerate(opening.grid):
        row, column = divmod(index, opening.needs.columns)
        _draw_item(pen, card, middle + step * (column - 1), room.y + 34 + 21.3 * row, height)
    _draw(pen, Piece(Card.RED_SQUARE, Deck.GOLD, 1), Side.BACK, middle - 42, room.y + 36, height)
    label(pen.say("Deck"), middle - 42, room.y + 49.5)
    pen.draw(rounded(Rect.around(middle - 42, room.y + 66, 14.5, height), 1.5), stroke=RULE)
    label(pen.say("Discards"), middle - 42, room.y + 79.5)
    for index in range(7):
        place = polar(6.5 * bool(index), 60 * index, (middle + 42, room.y + 36))
        _draw(pen, Piece(Pip.RED, Deck.GOLD, 1), Side.BACK, *place, 6.4)
    label(pen.say("Pile"), middle + 42, room.y + 49.5)
    pen.draw(circle(middle + 42, room.y + 66, 10), stroke=RULE)
    label(pen.say("Pool"), middle + 42, room.y + 79.5)
    for number, (side, pips) in enumerate(zip((-1, 1), opening.hands, strict=True), 1):
        for index, pip in enumerate(pips):
            _draw_item(pen, pip, middle + 74 * side + 9 * index - 4.5, room.y + 50, height)
        label(pen.say("Player {number}", number=number), middle + 74 * side, room.y + 59)


def _draw_turns(pen: CardPen, example: Example) -> None:
    aid.draw_turn(pen, draw_panel(pen, Rect(3, 22, 91, 78), pen.say("YOUR TURN")), _TEXT_MM)
    room = draw_panel(pen, Rect(96, 22, 91, 78), pen.say("A FIRST TURN"))
    drawn = pen.say("At the table on page 1, player 1 draws 2 Pips, and now has:")
    y = pen.prose(drawn, room._replace(height=10), _TEXT_MM) + 7
    for index, pip in enumerate(example.pips):
        _draw_item(pen, pip, room.centre[0] + 12 * (index - (len(example.pips) - 1) / 2), y, 26)
    rest = Rect(room.x, y + 7, room.width, room.bottom - y - 7)
    if example.first:
        _draw_trade(pen, example.first[0], rest._replace(height=rest.height - 9.5))
    left_over = pen.say("Pips that are left over stay for a later turn.")
    pen.prose(left_over, Rect(room.x, room.bottom - 9, room.width, 9), _TEXT_MM, centred=True)
    aid.draw_combinations(pen, draw_panel(pen, Rect(3, 102, 184, 66), pen.say("COMBINATIONS")))
    room = draw_panel(pen, Rect(3, 170, 184, 78), pen.say("A CHAIN OF TRADES"))
    why = pen.say("What one trade brings can pay for the next. This is one later turn of the same game:")
    y, width = pen.prose(why, room._replace(height=10), _TEXT_MM) + 2, room.width / max(1, len(example.chain))
    for index, trade in enumerate(example.chain):
        box = Rect(room.x + index * width, y, width, room.bottom - y)
        if index:
            pen.draw(line((box.x, box.y), (box.x, box.bottom - 2)), stroke=RULE)
        _draw_trade(pen, trade, box.grown(-2), f"{index + 1}. ")


def _draw_trade(pen: CardPen, trade: Trade, room: Rect, number: str = "") -> None:
    card = title_of(pen, trade.card)
    if trade.action is Action.SELL:
        told = pen.say("Sell a card: {card}. Take its Pips from the Pool.", card=card)
    else:
        told = pen.say("Buy a card: {card}. Pay with these.", card=card)
    top = pen.prose(number + told, room._replace(height=0.3 * room.height), _TEXT_MM, align=Align.CENTRE) + 1
    (x, _), y, height = room.centre, (top + room.bottom) / 2, room.bottom - top
    _draw_arrow(pen, x, y)
    for side, items in ((-1, trade.given), (1, trade.taken)):
        columns = 1 + (len(items) > 2)
        rows = -(-len(items) // columns)
        size = min(28, height / rows - 1, 1.3 * (room.width / 2 - 5) / columns)
        # One side of a trade may be a Rocket's mix of Pips and cards.
        closeness = 0.6 if all(isinstance(item, Pip) for item in items) else 1
        for index, item in enumerate(items):
            row, column = divmod(index, columns)
            across = side * (5 + (room.width / 2 - 5) / 2) + 0.75 * size * (column - (columns - 1) / 2)
            down = (size + 1) * (row - (rows - 1) / 2) * closeness
            card_mm = size * (1.25 if isinstance(item, Pip) else 1)
            _draw_item(pen, item, x + across, y + down, card_mm, trade.recipe)


def _draw_goals(pen: CardPen, example: Example, room: Rect) -> None:
    aid.draw_goals(pen, room._replace(width=84))
    told = (
        pen.say("Buy these in your turn, like any other card, and turn them over. They are not replaced."),
        pen.say(
            "Each Rocket shows its own price. A wild Pip may stand in for a Pip, and a wild Square for a "
            "Square. A Diamond must be the one shown."
        ),
    )
    pen.prose(told, Rect(room.x + 90, room.y - 4, room.width - 90, 26), _TEXT_MM)
    if rocket := next((goal for goal in example.opening.goals if goal.recipe), None):
        x, y = room.right - 10, room.bottom - 12
        _draw(pen, Piece(rocket.card, None, 1), Side.BACK, x, y, 22)
        _draw_arrow(pen, x - 13.5, y)
        _draw_item(pen, rocket.card, x - 27, y, 22, rocket.recipe)
        draw_price(pen, price_of(rocket.card, rocket.recipe), x - 57, y, 7, 40)


def _draw_ending(pen: CardPen, example: Example) -> None:
    _draw_goals(pen, example, draw_panel(pen, Rect(3, 22, 184, 57), pen.say("STARS AND ROCKETS")))
    room = draw_panel(pen, Rect(3, 81, 184, 49), pen.say("ACTION CARDS"))
    aid.draw_actions(pen, room._replace(width=84))
    actions = (
        pen.say(
            "They act only in a refill, and are then discarded. The next player goes first, and the "
            "others follow clockwise."
        ),
        pen.say(
            "The Chomet lies in its gap while each player discards a grid card beside it, if any is left."
        ),
        pen.say("If an Asteroid deals the last Pip, every player has one more turn."),
    )
    pen.prose(actions, Rect(room.x + 90, room.y, room.width - 90, room.height), _TEXT_MM)
    pen.prose(aid.the_end(pen), draw_panel(pen, Rect(3, 132, 118, 42), pen.say("THE END")), _TEXT_MM)
    aid.draw_scores(pen, draw_panel(pen, Rect(123, 132, 64, 42), pen.say("CARD VALUES")))
    room, cards = draw_panel(pen, Rect(3, 176, 184, 49), pen.say("A SCORED HAND")), example.hand.cards
    ending = pen.say("One player of the same game ends with these cards. Pips score nothing.")
    pen.prose(ending, room._replace(height=5), _TEXT_MM)
    step, y = min(24, (room.width - 22) / max(1, len(cards))), room.centre[1] - 0.5
    height = min(25, 0.94 * step * pen.theme.look.card_size_mm[1] / pen.theme.look.card_size_mm[0])
    below, points = y + height / 2 + 4, pen.theme.points
    for index, card in enumerate(cards):
        x = room.x + step * (index + 0.5)
        _draw(pen, Piece(card, Deck.GOLD, 1), Side.FRONT if card.shape else Side.BACK, x, y, height)
        pen.text(f"{'+ ' * bool(index)}{points[card]}", x, below, 5, TEXT, Font.DISPLAY, Align.CENTRE, step)
    pen.text(f"= {points.of(cards)}", room.x + step * len(cards) + 2, below, 8, HEADING, Font.DISPLAY)
    photo = pen.say(
        "Spread out one player's cards so that a corner of each shows, and photograph them. Send the photo "
        "from the Score screen of sheetkit's web app, or give it to "
        "“sheetkit scan”. Plain cards, with no patterns in their corners, are counted by hand."
    )
    pen.prose(photo, draw_panel(pen, Rect(3, 227, 184, 21), pen.say("OR LET A PHOTO COUNT")), _TEXT_MM)


def _draw_item(pen: CardPen, item: Item, x: float, y: float, card_mm: float, recipe: Recipe = ()) -> None:
    """`card_mm` is the height that a card has beside it."""
    piece = Piece(item, Deck.GOLD, 1, recipe if item in ROCKETS else ())
    _draw(pen, piece, Side.FRONT, x, y, card_mm * (0.42 if isinstance(item, Pip) else 1))


def _draw(pen: CardPen, piece: Piece, side: Side, x: float, y: float, height_mm: float) -> None:
    box = Rect.around(0, 0, *size_of(piece, pen.theme.look))
    corner_mm = 10 if isinstance(piece.item, Pip) else 4
    with pen.at(x, y, height_mm / box.height), pen.inside(rounded(box, corner_mm)):
        draw_ground(pen, box)
        draw_piece(pen, piece, side)


def _draw_arrow(pen: CardPen, x: float, y: float) -> None:
    arrow = line((x - 2.5, y), (x + 2.5, y)) + line((x + 0.5, y - 2), (x + 2.5, y), (x + 0.5, y + 2))
    pen.draw(arrow, stroke=HEADING, width_mm=0.8)
