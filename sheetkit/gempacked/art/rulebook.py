"""The player aid and the rulebook, whose examples are played with the box at hand."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import HEADING, QUIET_TEXT, RULE, TEXT, WHITE, circle, line, polar, rounded
from sheetkit.drawing.pen import Align, draw_own_background, draw_own_logo, passages_in
from sheetkit.gempacked.art.cards import action_words, draw_figure, draw_ground, draw_piece, size_of, title_of
from sheetkit.gempacked.art.characters import Blank, draw_coin, draw_gemino, draw_price, price_of
from sheetkit.gempacked.art.theme import GOLD, CardPen, against
from sheetkit.gempacked.coach.player import play_turn
from sheetkit.gempacked.formats import Side
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import GRID_ROWS, PLAYERS, Box, Deck, Needs, Piece, needs_of
from sheetkit.gempacked.rules.components import Action, Card, Colour, Hand, Item, Pip, Recipe, Shape, Trade
from sheetkit.gempacked.rules.play import Game, Opening, Phase, set_up

# Centred on A4 and on Letter, clear of a duplex printer's margins.
SIZE_MM = (190, 254)
TEXT_MM = 3.1
_PAD_MM = 3.5
_COIN_STEP_MM = 8.6
PASSAGES = passages_in(Path(__file__).with_name("rules.yaml"))


def passages(pen: CardPen, *names: str, **values: object) -> list[str]:
    return [pen.say(paragraph, **values) for name in names for paragraph in PASSAGES[name]]


def draw_aid(pen: CardPen, title: str) -> None:
    pointer = pen.say("New to the game? sheetkit also prints a rulebook, with pictures.")
    draw_page(pen, title, pen.say("PLAYER AID"), pointer)
    room = draw_panel(pen, Rect(3, 22, 184, 17), "")
    pen.prose(passages(pen, "lexicon"), room, TEXT_MM, centred=True)
    room = draw_panel(pen, Rect(3, 41, 103, 67), pen.say("SET-UP"))
    bottom = draw_needs(pen, room)
    pen.prose(passages(pen, "set_up"), room.below(bottom + 1), TEXT_MM)
    draw_turn(pen, draw_panel(pen, Rect(108, 41, 79, 67), pen.say("YOUR TURN")), TEXT_MM)
    draw_combinations(pen, draw_panel(pen, Rect(3, 110, 184, 54), pen.say("COMBINATIONS")))
    draw_goals(pen, draw_panel(pen, Rect(3, 166, 91, 50), pen.say("STARS AND ROCKETS")))
    draw_actions(pen, draw_panel(pen, Rect(96, 166, 91, 50), pen.say("ACTION CARDS")))
    draw_scores(pen, draw_panel(pen, Rect(3, 218, 64, 30), pen.say("CARD VALUES")))
    pen.prose(passages(pen, "end"), draw_panel(pen, Rect(69, 218, 118, 30), pen.say("THE END")), TEXT_MM)


def draw_page(pen: CardPen, title: str, kind: str, pointer: str = "") -> None:
    """The ground, the heading and the credit."""
    ground, frame = pen.theme.ground, Rect(0, 0, *SIZE_MM)
    pen.draw(rounded(frame, 4), ground)
    with pen.inside(rounded(frame, 4)):
        draw_own_background(pen, frame, WHITE)
    pen.text(pen.edition.name(title), 6, 9, 9, against(ground), Font.DISPLAY, room_mm=88)
    pen.text(kind, 6.3, 17, 3.6, GOLD if pen.theme.solid else HEADING, room_mm=88)
    if not draw_own_logo(pen, Rect(100, 3, 86, 16), ground, Align.RIGHT):
        for index, hue in enumerate(Colour):
            draw_gemino(pen, hue, list(Shape)[(index + 1) % 3], 103 + 13 * index, 12.5, 9.6)
    credit = pen.edition.credits(pen.say("GemPacked Cards is by Eduardo Baraf, Pencil First Games."))
    foot = Rect(4, 248.2, 182, 5.4)
    pen.prose(f"{pointer} {credit}", foot, 2.5, against(ground), Align.CENTRE, centred=True)


def draw_panel(pen: CardPen, box: Rect, heading: str) -> Rect:
    """Gives the room below the heading."""
    pen.draw(rounded(box, 2.5), WHITE, None if pen.theme.solid else RULE)
    top = 8 if heading else 1.5
    room = Rect(box.x + _PAD_MM, box.y + top, box.width - 2 * _PAD_MM, box.height - top - 1.5)
    pen.text(heading, room.x, box.y + 4.4, 4.2, HEADING, Font.DISPLAY, room_mm=room.width)
    return room


def _column(pen: CardPen, needs: Needs) -> dict[str, str]:
    blue_pips = pen.say("all") if needs.blue_pips is None else str(needs.blue_pips)
    stars = "/".join(str(needs.stars.count(star)) for star in components.STARS)
    return {
        pen.say("Players"): str(needs.players),
        pen.say("Decks, by their backs"): pen.say("both") if needs.blue_deck else pen.say("gold"),
        pen.say("Grid, most Diamonds at the start"): f"{needs.columns}×{GRID_ROWS}, {needs.opening_diamonds}",
        pen.say("Rockets"): str(needs.rockets),
        " / ".join(title_of(pen, star) for star in components.STARS): stars,
        pen.say("Blue-backed Pips to add"): blue_pips,
        pen.say("Diamonds to allow a refresh"): f"{needs.refresh_diamonds}+",
    }


def draw_needs(pen: CardPen, room: Rect, pitch: float = 4.5) -> float:
    """Gives the `y` at which it ends."""
    columns, size = [_column(pen, needs_of(players)) for players in PLAYERS], min(3.6, 0.68 * pitch)
    for row, label in enumerate(columns[0]):
        y, font = room.y + pitch * (row + 0.5), Font.PLAIN if row else Font.BOLD
        pen.text(label, room.x, y, size, TEXT, font, room_mm=0.46 * room.width)
        for index, column in enumerate(columns):
            x = room.x + (0.535 + 0.133 * index) * room.width
            pen.text(column[label], x, y, size, TEXT, font, Align.CENTRE, 0.125 * room.width)
        pen.draw(line((room.x, y + pitch / 2), (room.right, y + pitch / 2)), stroke=RULE, width_mm=0.12)
    return room.y + pitch * len(columns[0])


def draw_turn(pen: CardPen, room: Rect, size_mm: float) -> None:
    steps, y = passages(pen, "turn"), room.y
    for index, (verb, rest) in enumerate(zip(steps[::2], steps[1::2], strict=True)):
        pitch = room.height * (0.28, 0.21, 0.23, 0.28)[index]
        pen.draw(rounded(Rect(room.x, y + 1, 6, 6), 3), pen.theme.paint(GOLD), TEXT)
        pen.text(str(index + 1), room.x + 3, y + 4, 4, TEXT, Font.BOLD, Align.CENTRE)
        pen.text(verb, room.x + 8.5, y + 2, 1.13 * size_mm, room_mm=room.width - 8.5)
        pen.prose(rest, Rect(room.x + 8.5, y + 4.1, room.width - 8.5, pitch - 4.8), size_mm)
        y += pitch


def draw_combinations(pen: CardPen, room: Rect) -> None:
    pitch = room.height / 4
    rows = [(components.SQUARES[hue], 0, row, 18) for row, hue in enumerate(components.PRIMARIES)]
    rows += [(components.SQUARES[hue], 48, row, 42) for row, hue in enumerate(components.MIXES)]
    for card, left, row, width in [*rows, (Card.WILD_SQUARE, 0, 3, 90), (Card.GREEN_DIAMOND, 115, 3, 42)]:
        x, y = room.x + left, room.y + pitch * (row + 0.55)
        assert card.colour and card.shape
        draw_coin(pen, card.colour, card.shape, x + 5, y, 8)
        pen.text("=", x + 14, y, 5, QUIET_TEXT, Font.BOLD, Align.CENTRE)
        draw_price(pen, price_of(card), x + 18 + width / 2, y, 7.4, width)
    trades = passages(pen, "combinations")
    pen.prose(trades, Rect(room.x + 114, room.y - 5, room.width - 114, 3 * pitch + 5), TEXT_MM + 0.3)


def draw_goals(pen: CardPen, room: Rect) -> None:
    pitch = room.height / 4
    for row, card in enumerate((*components.STARS, Card.ROCKET_9)):
        y = room.y + pitch * (row + 0.5)
        draw_figure(pen, card, room.x + 5, y, 6.5)
        pen.text(title_of(pen, card), room.x + 12, y - 2, 3.5, room_mm=26)
        kinds = [card] if card in components.STARS else components.ROCKETS
        *others, count = (pen.theme.points[each] for each in kinds)
        points = " / ".join([*map(str, others), pen.edition.count("{count} point", "{count} points", count)])
        pen.text(points, room.x + 12, y + 2, TEXT_MM, QUIET_TEXT, Font.PLAIN, room_mm=26)
        if price := price_of(card):
            draw_price(pen, price, room.x + 61, y, 7, 44)
        else:
            box = Rect.around(room.x + 61.5, y, 45, pitch)
            pen.prose(passages(pen, "rocket_price"), box, TEXT_MM, TEXT, Align.CENTRE, centred=True)


def draw_actions(pen: CardPen, room: Rect) -> None:
    # The Chomet's words take two lines.
    y, pitch = room.y, (room.height - 3.5) / 4
    for card in components.ACTION_CARDS:
        height = pitch + 3.5 * (card is Card.CHOMET)
        draw_figure(pen, card, room.x + 5, y + height / 2, 6.2)
        pen.text(title_of(pen, card), room.x + 12, y + 2.3, 3.5, room_mm=room.width - 12)
        pen.prose(action_words(pen, card), Rect(room.x + 12, y + 4.3, room.width - 12, height - 4.3), TEXT_MM)
        y += height


def draw_scores(pen: CardPen, room: Rect) -> None:
    """The colours that are worth the same stand together."""
    groups: list[tuple[list[Colour | Blank], Shape, int]] = []
    for shape, cards in ((Shape.DIAMOND, components.DIAMONDS), (Shape.SQUARE, components.SQUARES)):
        for points in dict.fromkeys(pen.theme.points[card] for card in cards.values()):
            hues: list[Colour | Blank] = [hue for hue in cards if pen.theme.points[cards[hue]] == points]
            groups.append(([Blank.ANY] if len(hues) == len(cards) else hues, shape, points))
    count = 2 if len(groups) <= 6 else 3
    rows = [groups[row::count] for row in range(count)]
    widest_mm = max(sum(_COIN_STEP_MM * (len(hues) + 1.3) for hues, _, _ in row) for row in rows)
    for index, row in enumerate(rows):
        with pen.at(room.x, room.y + room.height * (index + 0.5) / count, min(1, room.width / widest_mm)):
            x = 4.0
            for hues, shape, points in row:
                for hue in hues:
                    draw_coin(pen, hue, shape, x, 0, 6.6)
                    x += _COIN_STEP_MM
                pen.text(str(points), x - 3.5, 0, 6.5, TEXT, Font.DISPLAY)
                x += 1.3 * _COIN_STEP_MM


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
    pips: Sequence[Item] = components.in_order((*opening.hands[0], *opening.pile[-2:]))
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
        draw_page(pen, title, pen.say("RULEBOOK {page}/{pages}", page=index + 1, pages=len(pages)))
        pages[index](pen, example)

    return [partial(draw, index) for index in range(len(pages))]


def _draw_basics(pen: CardPen, example: Example) -> None:
    room = draw_panel(pen, Rect(3, 22, 184, 58), pen.say("THE IDEA"))
    pen.prose(passages(pen, "idea", "lexicon"), room._replace(width=104), _TEXT_MM)
    for row, (paid, card) in enumerate(_LEVELS):
        y = room.y + 23.5 * row + 9.5
        for x, item in zip((120, 137), paid, strict=True):
            _draw_item(pen, item, room.x + x, y, 22)
        _draw_arrow(pen, room.x + 151.5, y)
        _draw_item(pen, card, room.x + 166, y, 22)

    room = draw_panel(pen, Rect(3, 82, 184, 66), pen.say("WHAT YOU NEED, AND SET-UP"))
    draw_needs(pen, room._replace(width=98), 7.6)
    pen.prose(passages(pen, "sorting", "set_up"), room.right_of(room.x + 103), _TEXT_MM)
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
    draw_turn(pen, draw_panel(pen, Rect(3, 22, 91, 78), pen.say("YOUR TURN")), _TEXT_MM)
    room = draw_panel(pen, Rect(96, 22, 91, 78), pen.say("A FIRST TURN"))
    y = pen.prose(passages(pen, "first_turn"), room._replace(height=10), _TEXT_MM) + 7
    for index, pip in enumerate(example.pips):
        _draw_item(pen, pip, room.centre[0] + 12 * (index - (len(example.pips) - 1) / 2), y, 26)
    rest = room.below(y + 7)
    if example.first:
        _draw_trade(pen, example.first[0], rest._replace(height=rest.height - 9.5))
    pen.prose(passages(pen, "left_over"), room.below(room.bottom - 9), _TEXT_MM, centred=True)
    draw_combinations(pen, draw_panel(pen, Rect(3, 102, 184, 66), pen.say("COMBINATIONS")))
    room = draw_panel(pen, Rect(3, 170, 184, 78), pen.say("A CHAIN OF TRADES"))
    y = pen.prose(passages(pen, "chain"), room._replace(height=10), _TEXT_MM) + 2
    width = room.width / max(1, len(example.chain))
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
    draw_goals(pen, room._replace(width=84))
    pen.prose(passages(pen, "goals"), Rect(room.x + 90, room.y - 4, room.width - 90, 26), _TEXT_MM)
    if rocket := next((goal for goal in example.opening.goals if goal.recipe), None):
        x, y = room.right - 10, room.bottom - 12
        _draw(pen, Piece(rocket.card, None, 1), Side.BACK, x, y, 22)
        _draw_arrow(pen, x - 13.5, y)
        _draw_item(pen, rocket.card, x - 27, y, 22, rocket.recipe)
        draw_price(pen, price_of(rocket.card, rocket.recipe), x - 57, y, 7, 40)


def _draw_ending(pen: CardPen, example: Example) -> None:
    _draw_goals(pen, example, draw_panel(pen, Rect(3, 22, 184, 57), pen.say("STARS AND ROCKETS")))
    room = draw_panel(pen, Rect(3, 81, 184, 49), pen.say("ACTION CARDS"))
    draw_actions(pen, room._replace(width=84))
    pen.prose(passages(pen, "actions"), room.right_of(room.x + 90), _TEXT_MM)
    pen.prose(passages(pen, "end"), draw_panel(pen, Rect(3, 132, 118, 42), pen.say("THE END")), _TEXT_MM)
    draw_scores(pen, draw_panel(pen, Rect(123, 132, 64, 42), pen.say("CARD VALUES")))
    room, cards = draw_panel(pen, Rect(3, 176, 184, 49), pen.say("A SCORED HAND")), example.hand.cards
    pen.prose(passages(pen, "scored_hand"), room._replace(height=5), _TEXT_MM)
    step, y = min(24, (room.width - 22) / max(1, len(cards))), room.centre[1] - 0.5
    height = min(25, 0.94 * step * pen.theme.look.card_size_mm[1] / pen.theme.look.card_size_mm[0])
    below, points = y + height / 2 + 4, pen.theme.points
    for index, card in enumerate(cards):
        x = room.x + step * (index + 0.5)
        _draw(pen, Piece(card, Deck.GOLD, 1), Side.FRONT if card.shape else Side.BACK, x, y, height)
        pen.text(f"{'+ ' * bool(index)}{points[card]}", x, below, 5, TEXT, Font.DISPLAY, Align.CENTRE, step)
    pen.text(f"= {points.of(cards)}", room.x + step * len(cards) + 2, below, 8, HEADING, Font.DISPLAY)
    room = draw_panel(pen, Rect(3, 227, 184, 21), pen.say("OR LET A PHOTO COUNT"))
    pen.prose(passages(pen, "photo"), room, _TEXT_MM)


def _draw_item(pen: CardPen, item: Item, x: float, y: float, card_mm: float, recipe: Recipe = ()) -> None:
    """`card_mm` is the height that a card has beside it."""
    piece = Piece(item, Deck.GOLD, 1, recipe if item in components.ROCKETS else ())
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
