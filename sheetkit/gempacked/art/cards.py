"""The two sides of each piece. A card is drawn as if it were at least a poker card, and then scaled."""

from sheetkit.documents.layouts import Picture
from sheetkit.drawing import paths
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import Point, Rgb
from sheetkit.drawing.pen import Align
from sheetkit.gempacked.art import characters, theme
from sheetkit.gempacked.art.theme import CardPen
from sheetkit.gempacked.formats import Face, Side, has_own_back, scale_of
from sheetkit.gempacked.rules import components
from sheetkit.gempacked.rules.box import Deck, Look, Piece
from sheetkit.gempacked.rules.components import Card, Colour, Pip, Recipe, Shape

TOKEN_MM = 20
# Round, so that a token may be punched as well as cut.
_TOKEN_RADIUS_MM = 8.9
_PLATE_MM = 13.5
# A wild card's three prices take two lines.
_WILD_PLATE_MM = 21
_DEEP_SKY = Rgb.of("6a5cf0")
_DAY_SKY = Rgb.of("55b4ff")


def size_of(piece: Piece, look: Look) -> tuple[float, float]:
    return (TOKEN_MM, TOKEN_MM) if isinstance(piece.item, Pip) else look.card_size_mm


def face_of(piece: Piece, side: Side, look: Look) -> Face | None:
    """What its markers say. A token has none."""
    if isinstance(piece.item, Pip):
        return None
    if side is Side.BACK and not has_own_back(piece.item):
        return Face(None, side)
    return Face(piece.item, side, piece.copy, piece.item in look.points.changed)


def draw_ground(pen: CardPen, box: Rect) -> None:
    """The colour of every piece's edge, which is all that its bleed needs."""
    if pen.theme.solid:
        pen.draw(paths.rectangle(box), theme.NIGHT)


def draw_piece(pen: CardPen, piece: Piece, side: Side) -> None:
    """Centred on the origin, over its ground."""
    item, deck = piece.item, piece.deck
    if isinstance(item, Pip):
        if side is Side.FRONT:
            pen.stamp(item, lambda: characters.draw_token(pen, item.colour, _TOKEN_RADIUS_MM))
        elif deck:
            pen.stamp(("token back", deck), lambda: _draw_token_back(pen, deck))
        return
    width, height = pen.theme.look.card_size_mm
    scale = scale_of((width, height))
    card = Rect(0, 0, width / scale, height / scale)
    with pen.at(-width / 2, -height / 2, scale):
        if side is Side.FRONT:
            pen.stamp(item, lambda: _draw_front(pen, card, item))
            if piece.recipe:
                _draw_plate(pen, card, item, piece.recipe)
        elif has_own_back(item):
            pen.stamp(("back", item, deck), lambda: _draw_prize(pen, card, item, deck))
        elif deck:
            pen.stamp(("back", deck), lambda: _draw_deck_back(pen, card, deck))
        if pen.theme.has_markers and (face := face_of(piece, side, pen.theme.look)):
            theme.draw_markers(pen, card, face)


def _stage(card: Rect, plate_mm: float = _PLATE_MM) -> Point:
    """Where the character stands: midway between the points above and the price below."""
    return card.width / 2, (card.height - plate_mm) / 2 + 1.6


def _draw_front(pen: CardPen, card: Rect, item: Card) -> None:
    colour = pen.theme.colour(item.colour) if item.colour else characters.SKY_COLOURS[item]
    own, is_wild = pen.edition.art.get(item), item.colour is Colour.WILD
    (x, y), size_mm = (_stage(card, _WILD_PLATE_MM), 24.5) if is_wild else (_stage(card), 30)
    if item.colour and item.shape:
        _draw_gemino_scene(pen, card, item.colour, item.shape, (x, y))
    else:
        if pen.theme.solid:
            with pen.inside(theme.window(pen, card)):
                characters.draw_night(pen, card, (x, y), _DEEP_SKY.mixed(colour, 0.25))
        characters.draw_sparkles(pen, (x, y), theme.GOLD.lighter(0.4))
    if own:
        _draw_own(pen, card, own, Rect.around(x, y, 1.3 * size_mm))
    elif item.colour and item.shape:
        characters.draw_gemino(pen, item.colour, item.shape, x, y + 1.6, size_mm)
    else:
        characters.draw_sky_folk(pen, item, False, x, y - 1, 26.5 if item is Card.NOVA else 29)
    theme.draw_edge(pen, card, theme.GOLD if is_wild else colour)
    _draw_heading(pen, card, item)
    _draw_index(pen, card, item)
    if item not in components.ROCKETS:
        _draw_plate(pen, card, item)
    _draw_title(pen, card, title_of(pen, item), colour)


def title_of(pen: CardPen, card: Card) -> str:
    return pen.edition.name(pen.theme.look.titles[card])


def _draw_own(pen: CardPen, card: Rect, picture: Picture, figure: Rect) -> None:
    """A cut-out stands where our character would, and any other picture fills the card."""
    if picture.image.mode == "RGBA":
        pen.picture(picture, figure)
    else:
        with pen.inside(theme.window(pen, card)):
            pen.picture(picture, card.grown(-3), 1 if pen.theme.solid else 0.3, covering=True)


def _draw_index(pen: CardPen, card: Rect, item: Card) -> None:
    """Down the left edge, which is all that shows in a fanned hand."""
    if item in components.ACTION_CARDS:
        return
    x, top = (9.3, theme.NOTCH_MM + 1) if pen.theme.has_markers else (8.4, 4.4)
    pen.draw(paths.rounded(Rect(x - 4, top, 8, 14.6), 2.4), paths.WHITE, paths.TEXT, 0.3)
    pen.text(str(pen.theme.points[item]), x - 0.2, top + 3.7, 6, paths.TEXT, Font.DISPLAY, Align.CENTRE, 6.6)
    if item.colour and item.shape:
        characters.draw_coin(pen, item.colour, item.shape, x, top + 10.4, 5.8)
    else:
        draw_figure(pen, item, x, top + 10.4, 4.6)


def draw_figure(pen: CardPen, card: Card, x: float, y: float, size_mm: float) -> None:
    """A small picture of a card that is no Gemino."""
    if own := pen.edition.art.get(card):
        pen.picture(own, Rect.around(x, y, 1.4 * size_mm))
    else:
        characters.draw_sky_folk(pen, card, False, x, y, size_mm)


def _draw_gemino_scene(pen: CardPen, card: Rect, hue: Colour, shape: Shape, middle: Point) -> None:
    colour = pen.theme.colour(hue)
    if pen.theme.solid:
        rays = [pen.theme.colour(band) for band in theme.RAINBOW] if hue is Colour.WILD else [colour]
        # Diamonds are darker, so that a grid's Diamonds can be counted at a glance.
        if shape is Shape.SQUARE:
            ground, glow = colour.lighter(0.5), paths.WHITE
            rays = [ray.lighter(0.5 if hue is Colour.WILD else 0.66) for ray in rays]
        elif hue is Colour.WILD:
            ground, glow = theme.deepened(_DEEP_SKY, 0.7), _DEEP_SKY.lighter(0.7)
        else:
            ground, glow = theme.deepened(colour, 0.85), colour.lighter(0.55)
            rays = [theme.deepened(colour, 0.55)]
        with pen.inside(theme.window(pen, card)):
            characters.draw_rays(pen, card, middle, ground, rays, glow)
        if hue is not Colour.WILD:
            pen.draw(paths.ellipse(Rect.around(middle[0], middle[1] + 19.2, 24, 2.6)), ground.darker(0.2))
    characters.draw_sparkles(pen, middle, paths.WHITE if pen.theme.solid else theme.GOLD)


def _draw_heading(pen: CardPen, card: Rect, item: Card) -> None:
    """The symbol and the points, which show when cards lie in a cascade."""
    x, y = card.width / 2, 10
    if item in components.ACTION_CARDS:
        pen.draw(paths.rounded(Rect.around(x, y, 26, 7), 3.5), pen.theme.paint(theme.GOLD), paths.TEXT, 0.4)
        pen.text(pen.say("ACTION"), x, y, 4.6, paths.TEXT, Font.DISPLAY, Align.CENTRE, 22)
        return
    pen.draw(paths.rounded(Rect.around(x, y, 31.5, 8), 4), paths.WHITE, paths.TEXT, 0.4)
    if item.colour:
        characters.draw_symbol(pen, item.colour, x - 10.4, y, 5, pen.theme.colour(item.colour).darker(0.25))
    else:
        pen.text(pen.say("WINS"), x - 10.2, y, 2.7, paths.QUIET_TEXT, Font.BOLD, Align.CENTRE, 9)
    unit = pen.edition.count("POINT", "POINTS", pen.theme.points[item])
    pen.text(unit, x + 10.3, y, 2.4, paths.QUIET_TEXT, Font.BOLD, Align.CENTRE, 9)
    _draw_medal(pen, pen.theme.points[item], x, y, 5.3)


def _draw_medal(pen: CardPen, points: int, x: float, y: float, radius_mm: float) -> None:
    with pen.at(x, y, radius_mm):
        pen.draw(paths.star([1, 0.88], 28), pen.theme.paint(theme.GOLD), paths.TEXT, 0.4 / radius_mm)
        pen.draw(paths.circle(0, 0, 0.74), theme.GOLD.lighter(0.62 if pen.theme.solid else 1))
    size_mm = radius_mm * (1.3 if points < 10 else 1.1)
    pen.text(str(points), x - 0.05 * size_mm, y, size_mm, paths.TEXT, Font.DISPLAY, Align.CENTRE)


def _draw_plate(pen: CardPen, card: Rect, item: Card, recipe: Recipe = ()) -> None:
    """The price, or what an action card does."""
    height = _WILD_PLATE_MM if item.colour is Colour.WILD else _PLATE_MM
    plate = Rect.around(card.width / 2, card.height - theme.NOTCH_MM - 1 - height / 2, 51, height)
    x, room = plate.centre[0], plate.width - 3
    pen.draw(paths.rounded(plate, 2.6), paths.WHITE, paths.TEXT, 0.4)
    if not (price := characters.price_of(item, recipe)):
        words = action_words(pen, item)
        pen.prose(words, plate.grown(-0.9), 3.3, paths.TEXT, Align.CENTRE, Font.BOLD, centred=True)
        return
    pen.text(_price_words(pen, item), x, plate.y + 2.2, 2.5, paths.QUIET_TEXT, Font.BOLD, Align.CENTRE, room)
    if item.colour is Colour.WILD:
        characters.draw_price(pen, price[:2], x, plate.y + 8.2, 7.2, room)
        characters.draw_price(pen, [(), price[2]], x, plate.y + 16.3, 7.2, room)
    else:
        characters.draw_price(pen, price, x, plate.y + 8.4, 8, room)


def _price_words(pen: CardPen, item: Card) -> str:
    if item.colour is Colour.WILD:
        return pen.say("PAY WILDS OR DIFFERENT COLOURS")
    if item in components.ROCKETS:
        return pen.say("PAY ALL AT ONCE")
    coins = characters.price_of(item)[0]
    if item.colour:
        return pen.say("PAY 2 PIPS") if coins[0][1] is Shape.PIP else pen.say("PAY 2 SQUARES")
    if coins[0][1] is Shape.PIP:
        return pen.say("PAY {count} PIPS OF ANY COLOURS", count=len(coins))
    return pen.say("PAY {count} SQUARES OF ANY COLOURS", count=len(coins))


def action_words(pen: CardPen, item: Card) -> str:
    if item not in components.ASTEROIDS:
        return pen.say("Everyone discards one card that touches this one, even at a corner.")
    return pen.edition.count(
        "Everyone draws {count} Pip.",
        "Everyone draws {count} Pips, one at a time.",
        components.ASTEROIDS[item],
    )


def _draw_title(pen: CardPen, card: Rect, title: str, colour: Rgb) -> None:
    x, y = card.width / 2, card.height - 9.6
    room_mm, ground = card.width - 2 * theme.NOTCH_MM - 5, pen.theme.ground
    fonts = pen.edition.fonts
    width = min(room_mm, max(20, fonts.width_of(fonts.printable(title), Font.DISPLAY, 4.4))) + 3.6
    edge = colour.lighter(0.3 * pen.theme.solid)
    pen.draw(paths.rounded(Rect.around(x, y, width, 6.6), 3.3), ground, edge, 0.4)
    pen.text(title, x - 0.15, y, 4.4, theme.against(ground), Font.DISPLAY, Align.CENTRE, room_mm)


def _draw_prize(pen: CardPen, card: Rect, item: Card, deck: Deck | None) -> None:
    """The side that a goal shows once it is bought."""
    (x, y), colour = _stage(card), characters.SKY_COLOURS[item]
    if pen.theme.solid:
        with pen.inside(theme.window(pen, card)):
            sky = _DAY_SKY if item is Card.SUN else _DEEP_SKY.mixed(colour, 0.45)
            ground, ray = theme.deepened(sky, 0.7), theme.deepened(sky, 0.4)
            characters.draw_rays(pen, card, (x, y - 2), ground, [ray], sky.lighter(0.5))
    characters.draw_sparkles(pen, (x, y), theme.GOLD.lighter(0.4))
    if own := pen.edition.art.get(item):
        _draw_own(pen, card, own, Rect.around(x, y - 3.5, 38))
    else:
        characters.draw_sky_folk(pen, item, True, x, y - 3.5, 29)
    theme.draw_edge(pen, card, theme.DECK_COLOURS[deck] if deck else colour)
    level = card.height - 23.5
    pen.draw(paths.rounded(Rect.around(x, level, 49, 8), 4), paths.WHITE, paths.TEXT, 0.4)
    pen.text(pen.say("YOU WIN"), x - 16.5, level, 3, paths.TEXT, Font.DISPLAY, Align.CENTRE, 13.5)
    unit = pen.edition.count("POINT", "POINTS", pen.theme.points[item])
    pen.text(unit, x + 16, level, 3, paths.TEXT, Font.DISPLAY, Align.CENTRE, 13)
    _draw_medal(pen, pen.theme.points[item], x, level, 9.2)
    if deck:
        _draw_deck_badge(pen, deck, x, 9, 3.4)
    _draw_title(pen, card, title_of(pen, item), colour)


def _draw_deck_back(pen: CardPen, card: Rect, deck: Deck) -> None:
    (x, y), colour = card.centre, theme.DECK_COLOURS[deck]
    if pen.theme.solid:
        with pen.inside(theme.window(pen, card)):
            characters.draw_rays(pen, card, (x, y), colour.darker(0.06), [colour.lighter(0.16)])
    if own := pen.edition.art.get(deck):
        _draw_own(pen, card, own, Rect.around(x, y, 46))
    else:
        edge = colour.lighter(0.6 * pen.theme.solid)
        pen.draw(paths.circle(x, y, 20.5), pen.theme.ground, edge, 0.9 if pen.theme.solid else 0.4)
        for index, hue in enumerate(() if pen.ink is Ink.TONER else theme.RAINBOW):
            place = paths.polar(20.5, (-40, 0, 40, 140, 180, 220)[index], (x, y))
            characters.draw_gemino(pen, hue, list(Shape)[(0, 2, 1, 0, 2, 1)[index]], *place, 10.5)
        characters.draw_logo(pen, x - 0.3, y - 0.6, 6 if pen.ink is Ink.TONER else 9)
    theme.draw_edge(pen, card, colour)
    for level in (10.6, card.height - 10.6):
        _draw_deck_badge(pen, deck, x, level, 5)


def _draw_deck_badge(pen: CardPen, deck: Deck, x: float, y: float, radius_mm: float) -> None:
    colour = theme.DECK_COLOURS[deck]
    with pen.at(x, y, radius_mm / 16):
        pen.draw(paths.circle(0, 0, 16), pen.theme.ground, colour.lighter(0.6 * pen.theme.solid), 1.6)
        symbol = characters.FIGURES.outline(f"{deck}-deck")
        pen.draw(symbol, colour.lighter(0.35) if pen.theme.solid else colour, paths.TEXT, 0.6)


def _draw_token_back(pen: CardPen, deck: Deck) -> None:
    colour = theme.DECK_COLOURS[deck]
    edge = colour.lighter(0.4 * pen.theme.solid)
    pen.draw(paths.circle(0, 0, _TOKEN_RADIUS_MM), colour if pen.theme.solid else paths.WHITE, edge, 0.6)
    if pen.theme.solid:
        pen.draw(paths.star([8.2, 6.2], 24), colour.lighter(0.3))
    _draw_deck_badge(pen, deck, 0, 0, 5.6)
