"""The player aid, on one page, and the panels that the rulebook shares with it."""

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.paths import HEADING, QUIET_TEXT, RULE, TEXT, WHITE, line, rounded
from sheetkit.drawing.pen import Align, draw_own_background, draw_own_logo
from sheetkit.gempacked.art.cards import action_words, draw_figure, title_of
from sheetkit.gempacked.art.geminos import Blank, draw_coin, draw_gemino, draw_price, price_of
from sheetkit.gempacked.art.theme import GOLD, CardPen, against
from sheetkit.gempacked.rules.box import GRID_ROWS, PLAYERS, Needs, needs_of
from sheetkit.gempacked.rules.cards import (
    ACTION_CARDS,
    DIAMONDS,
    MIXES,
    PRIMARIES,
    ROCKETS,
    SQUARES,
    STARS,
    Card,
    Colour,
    Shape,
)

# Centred on A4 and on Letter, clear of a duplex printer's margins.
SIZE_MM = (190, 254)
TEXT_MM = 3.1
_PAD_MM = 3.5
_COIN_STEP_MM = 8.6


def draw_aid(pen: CardPen, title: str) -> None:
    pointer = pen.say("New to the game? sheetkit also prints a rulebook, with pictures.")
    draw_page(pen, title, pen.say("PLAYER AID"), pointer)
    room = draw_panel(pen, Rect(3, 22, 184, 17), "")
    pen.prose(lexicon(pen), room, TEXT_MM, centred=True)
    room = draw_panel(pen, Rect(3, 41, 103, 67), pen.say("SET-UP"))
    bottom = draw_needs(pen, room)
    pen.prose(set_up(pen), Rect(room.x, bottom + 1, room.width, room.bottom - bottom - 1), TEXT_MM)
    draw_turn(pen, draw_panel(pen, Rect(108, 41, 79, 67), pen.say("YOUR TURN")), TEXT_MM)
    draw_combinations(pen, draw_panel(pen, Rect(3, 110, 184, 54), pen.say("COMBINATIONS")))
    draw_goals(pen, draw_panel(pen, Rect(3, 166, 91, 50), pen.say("STARS AND ROCKETS")))
    draw_actions(pen, draw_panel(pen, Rect(96, 166, 91, 50), pen.say("ACTION CARDS")))
    draw_scores(pen, draw_panel(pen, Rect(3, 218, 64, 30), pen.say("CARD VALUES")))
    pen.prose(the_end(pen), draw_panel(pen, Rect(69, 218, 118, 30), pen.say("THE END")), TEXT_MM)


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
    pen.prose(
        f"{pointer} {credit}", Rect(4, 248.2, 182, 5.4), 2.5, against(ground), Align.CENTRE, centred=True
    )


def draw_panel(pen: CardPen, box: Rect, heading: str) -> Rect:
    """Gives the room below the heading."""
    pen.draw(rounded(box, 2.5), WHITE, None if pen.theme.solid else RULE)
    top = 8 if heading else 1.5
    room = Rect(box.x + _PAD_MM, box.y + top, box.width - 2 * _PAD_MM, box.height - top - 1.5)
    pen.text(heading, room.x, box.y + 4.4, 4.2, HEADING, Font.DISPLAY, room_mm=room.width)
    return room


def lexicon(pen: CardPen) -> tuple[str, ...]:
    return (
        pen.say(
            "Geminos are the little creatures. A Pip is a round token. Two Pips buy a Square, and two "
            "Squares buy a Diamond: both are cards, and worth points. The rainbow ones are wild."
        ),
        pen.say(
            "The grid is the cards on sale in the middle. The pile is the face-down Pips. The Pool is the "
            "Pips that have been paid, face up."
        ),
    )


def set_up(pen: CardPen) -> tuple[str, ...]:
    return (
        pen.say(
            "Lay out the Rockets, drawn at random, and the stars, price side up. Mix the gold-backed Pips "
            "face down, with any blue-backed ones; everyone takes 2."
        ),
        pen.say(
            "Shuffle the cards and deal the grid, face up. Replace action cards and surplus Diamonds, and "
            "shuffle them back. The Pool starts empty. The cutest player starts, and play goes clockwise."
        ),
    )


def the_end(pen: CardPen) -> tuple[str, ...]:
    return (
        pen.say(
            "When the last Pip is drawn, that player finishes the turn, and the others have one more. Most "
            "points wins; a tie goes to the most Pips left, then is shared."
        ),
        pen.say(
            "Advanced Play: add up 3 rounds, each started by the next player. The first player takes no Pip "
            "at set-up, the second 1, the others 2. In round 2, the first Pip of each draw stays face down. "
            "In round 3, all drawn Pips and cards from the grid do."
        ),
    )


def _column(pen: CardPen, needs: Needs) -> dict[str, str]:
    blue_pips = pen.say("all") if needs.blue_pips is None else str(needs.blue_pips)
    stars = "/".join(str(needs.stars.count(star)) for star in STARS)
    return {
        pen.say("Players"): str(needs.players),
        pen.say("Decks, by their backs"): pen.say("both") if needs.blue_deck else pen.say("gold"),
        pen.say("Grid, most Diamonds at the start"): f"{needs.columns}×{GRID_ROWS}, {needs.opening_diamonds}",
        pen.say("Rockets"): str(needs.rockets),
        " / ".join(title_of(pen, star) for star in STARS): stars,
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
    steps = {
        pen.say("Refresh"): pen.say(
            "If the grid shows enough Diamonds (see set-up), you may discard it and deal anew. "
            "Replace any action card without playing it."
        ),
        pen.say("Draw"): pen.say("Take 2 Pips from the pile, and lay them face up in front of you."),
        pen.say("Buy and sell"): pen.say(
            "As often as you like, in any order. Paid Pips go to the Pool, and paid or sold cards to "
            "the discards."
        ),
        pen.say("Refill"): pen.say(
            "Fill the grid's gaps. An action card acts at once, and is replaced. If the deck runs out, "
            "shuffle the discards into a new one."
        ),
    }
    y = room.y
    for index, (verb, rest) in enumerate(steps.items()):
        pitch = room.height * (0.28, 0.21, 0.23, 0.28)[index]
        pen.draw(rounded(Rect(room.x, y + 1, 6, 6), 3), pen.theme.paint(GOLD), TEXT)
        pen.text(str(index + 1), room.x + 3, y + 4, 4, TEXT, Font.BOLD, Align.CENTRE)
        pen.text(verb, room.x + 8.5, y + 2, 1.13 * size_mm, room_mm=room.width - 8.5)
        pen.prose(rest, Rect(room.x + 8.5, y + 4.1, room.width - 8.5, pitch - 4.8), size_mm)
        y += pitch


def draw_combinations(pen: CardPen, room: Rect) -> None:
    pitch = room.height / 4
    rows = [(SQUARES[hue], 0, row, 18) for row, hue in enumerate(PRIMARIES)]
    rows += [(SQUARES[hue], 48, row, 42) for row, hue in enumerate(MIXES)]
    for card, left, row, width in [*rows, (Card.WILD_SQUARE, 0, 3, 90), (Card.GREEN_DIAMOND, 115, 3, 42)]:
        x, y = room.x + left, room.y + pitch * (row + 0.55)
        assert card.colour and card.shape
        draw_coin(pen, card.colour, card.shape, x + 5, y, 8)
        pen.text("=", x + 14, y, 5, QUIET_TEXT, Font.BOLD, Align.CENTRE)
        draw_price(pen, price_of(card), x + 18 + width / 2, y, 7.4, width)
    trades = (
        pen.say("Squares cost Pips. Diamonds cost the same colours in Squares."),
        pen.say(
            "Sell a Square for Pips that would buy it, if the Pool has them. Only a wild Square can bring "
            "wild Pips. Diamonds are never sold."
        ),
        pen.say(
            "When you buy a plain colour, a wild stands in for any. Each ≠ is a different plain colour. "
            "A ? is any colour."
        ),
    )
    pen.prose(trades, Rect(room.x + 114, room.y - 5, room.width - 114, 3 * pitch + 5), TEXT_MM + 0.3)


def draw_goals(pen: CardPen, room: Rect) -> None:
    pitch = room.height / 4
    for row, card in enumerate((*STARS, Card.ROCKET_9)):
        y = room.y + pitch * (row + 0.5)
        draw_figure(pen, card, room.x + 5, y, 6.5)
        pen.text(title_of(pen, card), room.x + 12, y - 2, 3.5, room_mm=26)
        *others, count = (pen.theme.points[each] for each in ([card] if card in STARS else ROCKETS))
        points = " / ".join([*map(str, others), pen.edition.count("{count} point", "{count} points", count)])
        pen.text(points, room.x + 12, y + 2, TEXT_MM, QUIET_TEXT, Font.PLAIN, room_mm=26)
        if price := price_of(card):
            draw_price(pen, price, room.x + 61, y, 7, 44)
        else:
            words = pen.say("Its own Geminos, all at once. Wild Pips and Squares stand in.")
            pen.prose(
                words, Rect.around(room.x + 61.5, y, 45, pitch), TEXT_MM, TEXT, Align.CENTRE, centred=True
            )


def draw_actions(pen: CardPen, room: Rect) -> None:
    # The Chomet's words take two lines.
    y, pitch = room.y, (room.height - 3.5) / 4
    for card in ACTION_CARDS:
        height = pitch + 3.5 * (card is Card.CHOMET)
        draw_figure(pen, card, room.x + 5, y + height / 2, 6.2)
        pen.text(title_of(pen, card), room.x + 12, y + 2.3, 3.5, room_mm=room.width - 12)
        pen.prose(action_words(pen, card), Rect(room.x + 12, y + 4.3, room.width - 12, height - 4.3), TEXT_MM)
        y += height


def draw_scores(pen: CardPen, room: Rect) -> None:
    """The colours that are worth the same stand together."""
    groups: list[tuple[list[Colour | Blank], Shape, int]] = []
    for shape, cards in ((Shape.DIAMOND, DIAMONDS), (Shape.SQUARE, SQUARES)):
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
