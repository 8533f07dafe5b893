"""The panels of a Dig Sheet: score tracks, fuel, the Round Tracker and the footer."""

from collections.abc import Collection, Sequence

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import QUIET_TEXT, RULE, TEXT, WHITE, ellipse, rectangle, rounded
from sheetkit.drawing.pen import Align, words
from sheetkit.galactic.art.parts import (
    CARD_CORNER_MM,
    DIE_NAMES,
    draw_card,
    draw_die_symbol,
    draw_field,
    draw_pattern,
)
from sheetkit.galactic.art.theme import BLUE_DIE, MULTIPLIER, SheetPen, draw_icon, elements_on, name_of, tint
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Kind
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.rules.mine import (
    FUELS,
    GETTERITE_VALUES,
    GOLD_FOR_PURCHASE,
    METALS,
    PEARL_CHOICES,
    TRACK_VALUES,
    Element,
)
from sheetkit.galactic.rules.pieces import ROUNDS, Die
from sheetkit.galactic.rules.sheet import Sheet

# The room of the tracks that a sheet has no use for. Format 1 keeps their bare circles, and no more.

# The element that a box is for, by a word in its name.
_OWNERS = {
    "metals": METALS[0],
    "gold_purchase": Element.GOLD,
    "pearl_choice": Element.SPACE_PEARL,
    "uranium_used": Element.URANIUM,
    **{element.value: element for element in Element},
}


def is_in_use(name: str, used: Collection[Element]) -> bool:
    """Of a field, a box for points or a card."""
    return next((_OWNERS[word] in used for word in name.split(".") if word in _OWNERS), True)


def draw_idle_tracks(pen: SheetPen, used: Collection[Element], geometry: Geometry) -> None:
    """Neighbouring cards become one."""
    idle = [
        card
        for name, card in geometry.panels.items()
        if not is_in_use(name, used) and any(card.holds(*box.centre) for box in geometry.fields.values())
    ]
    for card in _joined(_joined(idle)):
        if pen.theme.solid:
            pen.draw(rounded(card, CARD_CORNER_MM), pen.theme.sky.lighter(0.93))
        pen.text(pen.say("unused"), card.x + 1.6, card.y + 2.3, 2.5, QUIET_TEXT, Font.PLAIN, room_mm=12)


def _joined(cards: list[Rect]) -> list[Rect]:
    joined: list[Rect] = []
    for card in cards:
        last = joined[-1] if joined else None
        is_beside = (
            last and abs(last.y - card.y) + abs(last.height - card.height) < 0.1 and card.x - last.right < 2
        )
        is_below = (
            last and abs(last.x - card.x) + abs(last.width - card.width) < 0.1 and card.y - last.bottom < 2
        )
        if last and (is_beside or is_below):
            joined[-1] = Rect(last.x, last.y, card.right - last.x, card.bottom - last.y)
        else:
            joined.append(card)
    return joined


# 7 points.
HINT_MM = 2.5
_TAB_MM = 16
_SMALL_TAB_MM = 7.6
_FUEL_TAB_MM = 11.4
# A larger shop has room for icons only.
_NAMED_SHOP_ELEMENTS = 4
MULTIPLIED_BY = {
    Element.NEBULITE: words("× gem types with 2+"),
    Element.CRESCENTITE: words("× sets of all 3 fuels"),
    Element.LINEARITE: words("× full rows and columns"),
    Element.BOULDERITE: words("× boulders surrounded"),
}


def draw_tracks(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    used = elements_on(sheet)
    draw_idle_tracks(pen, used, geometry)
    for element in filter(used.__contains__, Element):
        if element is METALS[0]:
            _draw_metals(pen, sheet, geometry)
        elif element is Element.GETTERITE:
            _draw_getterite(pen, geometry)
        elif element in MULTIPLIED_BY:
            _draw_multiplied(pen, element, geometry)
        elif element is Element.URANIUM:
            _draw_uranium(pen, sheet, geometry)
        elif element in FUELS:
            _draw_fuel(pen, element, sheet, geometry)
        elif element not in METALS:
            has_shop = element is Element.GOLD and sheet.gold_shop
            hint = pen.say("5th: buy one") if has_shop else ""
            _draw_named_card(pen, element, geometry.panels[element], _TAB_MM, hint)
            if has_shop:
                _draw_shop_front(pen, sheet.gold_shop, geometry)
            _draw_values(pen, element, geometry)
    _draw_rounds(pen, geometry)
    _draw_footer(pen, geometry, Element.URANIUM in used)
    for name, box in geometry.fields.items():
        if fields.kind_of(name) is not Kind.CELL:
            draw_field(pen, name, box)
    for name, box in geometry.extras.items():
        if name.startswith("points.") and is_in_use(name, used):
            draw_field(pen, name, box)
    if Element.GOLD in used:
        _draw_shop(pen, sheet.gold_shop, geometry)
    if Element.SPACE_PEARL in used:
        _draw_pearl_choices(pen, geometry)


def _draw_tab(pen: SheetPen, element: Element, card: Rect, tab: Rect) -> None:
    if pen.theme.solid:
        with pen.inside(rounded(card, CARD_CORNER_MM)):
            pen.draw(rectangle(tab), pen.theme.colour_of(element).lighter(0.68))


def _draw_named_card(pen: SheetPen, element: Element, card: Rect, tab_mm: float, hint: str = "") -> None:
    draw_card(pen, card, pen.theme.colour_of(element))
    _draw_tab(pen, element, card, card._replace(width=tab_mm))
    hint_mm = 2.9 if hint else 0
    x, y = card.x + tab_mm / 2, card.centre[1] - hint_mm / 2
    size = min(9.5, card.height - 4.5 - hint_mm, tab_mm - 2.6)
    draw_icon(pen, element, x, y - 1.45, size)
    y += size / 2 + 0.3
    pen.text(name_of(pen, element), x, y, 2.6, align=Align.CENTRE, room_mm=tab_mm - 0.8)
    pen.text(hint, x, y + hint_mm, HINT_MM, TEXT, Font.PLAIN, Align.CENTRE, tab_mm - 0.8)


def _draw_values(pen: SheetPen, element: Element, geometry: Geometry) -> None:
    multiplied = element in MULTIPLIED_BY or element is Element.SPACE_PEARL
    for number, value in enumerate(TRACK_VALUES[element], 1):
        box = geometry.fields[fields.track(element, number)]
        x, y = box.centre[0], box.y - fields.CLEAR_MM - 1.2
        if multiplied:
            if pen.ink is not Ink.TONER:
                pen.draw(rounded(Rect.around(x, y - 0.2, 5.8, 2.6), 1.3), MULTIPLIER)
            pen.text(f"{value}×", x, y - 0.2, 2.6, align=Align.CENTRE)
        else:
            pen.text(str(value), x, y, 2.8, align=Align.CENTRE)


def _draw_metals(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels["metals"]
    draw_card(pen, card)
    _draw_tab(pen, Element.PLATINUM, card, card._replace(width=_TAB_MM))
    _draw_values(pen, METALS[0], geometry)
    top = geometry.fields[fields.track(METALS[0], 1)].y - 1.8
    pen.text(
        pen.say("SETS OF 3"),
        card.x + _TAB_MM / 2,
        top,
        HINT_MM,
        TEXT,
        Font.DISPLAY,
        Align.CENTRE,
        _TAB_MM - 1,
    )
    for metal in METALS:
        y = geometry.fields[fields.track(metal, 1)].centre[1]
        draw_icon(pen, metal, card.x + 2.9, y, 4.7)
        pen.text(name_of(pen, metal), card.x + 5.6, y, HINT_MM, room_mm=_TAB_MM - 5.7)
        last = sheet.capacity[metal]
        if box := geometry.extras.get(f"bonus.{metal}.{last}"):
            _draw_slot(pen, box)
            pen.text(metal.label[0], box.x + 1.6, y, 2.6, QUIET_TEXT, align=Align.CENTRE)
            room = Rect(box.x + 3.1, box.y + 0.5, box.width - 3.8, box.height - 1)
            draw_pattern(pen, sheet.bonus_dig(metal, last), room, 2.6, pen.theme.colour_of(metal))
    slots = [
        box
        for name, box in geometry.extras.items()
        if name.startswith("bonus.") and name.split(".")[1] in METALS
    ]
    if slots:
        pen.text(
            pen.say("bonus dig"), slots[0].centre[0], top, HINT_MM, QUIET_TEXT, align=Align.CENTRE, room_mm=15
        )
    points = geometry.extras["points.metals"]
    pen.text(
        pen.say("points"),
        points.centre[0],
        points.y - 2.2,
        HINT_MM,
        QUIET_TEXT,
        align=Align.CENTRE,
        room_mm=11,
    )


def _draw_pairing(pen: SheetPen, element: Element, *boxes: Rect) -> None:
    """Round things that belong together, as a full track has no room to show it by spacing."""
    if pen.ink is Ink.TONER:
        for box in boxes:
            pen.draw(rounded(box, 1.6), stroke=RULE.pale(), width_mm=0.5)
    for box in boxes:
        pen.draw(rounded(box, 1.6), tint(pen, pen.theme.colour_of(element), 0.77))


def _draw_shop_front(pen: SheetPen, shop: Sequence[Element], geometry: Geometry) -> None:
    """One patch joins the circle that allows a purchase to the things on sale."""
    circle = geometry.fields[fields.track(Element.GOLD, GOLD_FOR_PURCHASE)]
    first, last = (geometry.fields[fields.gold_purchase(shop[index])] for index in (0, -1))
    right = max(circle.right + 0.5, last.right + (9.8 if len(shop) <= _NAMED_SHOP_ELEMENTS else 3.8))
    stem = Rect(circle.x - 0.9, circle.y - 3.3, circle.width + 1.8, first.bottom - circle.y + 3.3)
    _draw_pairing(pen, Element.GOLD, first._replace(width=right - first.x).grown(0.4), stem)


def _draw_shop(pen: SheetPen, shop: Sequence[Element], geometry: Geometry) -> None:
    for element in shop:
        box = geometry.fields[fields.gold_purchase(element)]
        x, y = box.centre
        draw_icon(pen, element, x, y, 0.64 * box.width, pale=True)
        if len(shop) <= _NAMED_SHOP_ELEMENTS:
            room = Rect(box.right + 0.7, box.y, 9.6, box.height)
            pen.prose(name_of(pen, element), room, HINT_MM, font=Font.BOLD, centred=True)
        else:
            draw_icon(pen, element, box.right + 2.35, y, 3.1)


def _draw_pearl_choices(pen: SheetPen, geometry: Geometry) -> None:
    for element in PEARL_CHOICES:
        box = geometry.fields[fields.pearl_choice(element)]
        draw_icon(pen, element, *box.centre, 0.64 * box.width, pale=True)
    first, last = (geometry.fields[fields.pearl_choice(PEARL_CHOICES[index])] for index in (0, -1))
    hint, width = pen.say("× how many of these: pick one"), last.right - first.x + 2
    pen.text(hint, first.x - 1 + width / 2, first.y - 2, HINT_MM, QUIET_TEXT, Font.PLAIN, Align.CENTRE, width)


def _draw_getterite(pen: SheetPen, geometry: Geometry) -> None:
    _draw_named_card(
        pen, Element.GETTERITE, geometry.panels[Element.GETTERITE], _TAB_MM, pen.say("write a die")
    )
    for different, value in enumerate(GETTERITE_VALUES, 1):
        box = geometry.extras[f"getterite_points.{different}"]
        y = box.centre[1]
        _draw_slot(pen, box)
        width = pen.text(str(value), box.right - 0.5, y, 2.7, align=Align.RIGHT)
        room = Rect(box.x + 0.5, box.y + 0.2, box.width - width - 1.2, box.height - 0.4)
        pen.prose(pen.say("{count} diff.", count=different), room, HINT_MM, QUIET_TEXT, centred=True)


def _draw_multiplied(pen: SheetPen, element: Element, geometry: Geometry) -> None:
    card = geometry.panels[element]
    draw_card(pen, card, pen.theme.colour_of(element))
    _draw_tab(pen, element, card, card._replace(width=_SMALL_TAB_MM))
    draw_icon(pen, element, card.x + _SMALL_TAB_MM / 2, card.centre[1], 6.2)
    x, y = card.x + _SMALL_TAB_MM + 0.8, card.y + (card.height - 10.1) / 2 + 0.1
    x += pen.text(name_of(pen, element), x, y, HINT_MM, room_mm=0.28 * card.width) + 0.7
    pen.text(
        pen.say(MULTIPLIED_BY[element]), x, y, HINT_MM, QUIET_TEXT, Font.PLAIN, room_mm=card.right - x - 0.5
    )
    _draw_values(pen, element, geometry)


def _draw_fuel(pen: SheetPen, element: Element, sheet: Sheet, geometry: Geometry) -> None:
    explodes = element is Element.EXPLODIUM
    hint = pen.say("mark {letter}", letter="X" if explodes else "L")
    _draw_named_card(pen, element, geometry.panels[element], _FUEL_TAB_MM, hint)
    for number, pattern in sorted(sheet.bonus_digs.get(element, {}).items()):
        box = geometry.extras[f"bonus.{element}.{number}"]
        _draw_slot(pen, box)
        draw_pattern(pen, pattern, box.grown(-0.6), 2.8, pen.theme.colour_of(element), crossed=explodes)


def _draw_uranium(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels[Element.URANIUM]
    _draw_named_card(pen, Element.URANIUM, card, _FUEL_TAB_MM)
    hint = pen.say(
        "Tick its box to spend one: fly a piece to any open side, or dig any pattern. Unused: 1 point."
    )
    pen.text(hint, card.x + 13.2, card.y + 2.1, 2.6, QUIET_TEXT, Font.PLAIN, room_mm=card.width - 14.5)
    for number in range(1, sheet.capacity[Element.URANIUM] + 1):
        circle, tick = (
            geometry.fields[name]
            for name in (fields.track(Element.URANIUM, number), fields.uranium_used(number))
        )
        if pen.ink is not Ink.TONER:
            _draw_pairing(pen, Element.URANIUM, circle._replace(width=tick.right - circle.x).grown(0.4))


def _draw_rounds(pen: SheetPen, geometry: Geometry) -> None:
    card = geometry.panels["rounds"]
    draw_card(pen, card)
    pen.text(
        pen.say("ROUND TRACKER"),
        card.centre[0],
        card.y + 2.5,
        3,
        TEXT,
        Font.DISPLAY,
        Align.CENTRE,
        card.width - 4,
    )
    top = geometry.fields[fields.roll(1, Die.BLUE)].y
    for number in range(1, ROUNDS + 1):
        box = geometry.extras[f"round.{number}"]
        pen.draw(ellipse(box), BLUE_DIE.lighter(0.8) if pen.theme.solid else WHITE, RULE.pale(), 0.2)
        pen.text(str(number), *box.centre, 0.66 * box.width, align=Align.CENTRE)
        for die in Die:
            field = geometry.fields[fields.roll(number, die)]
            if field.y == top:
                colour = BLUE_DIE if die is Die.BLUE else TEXT
                draw_die_symbol(pen, die, field.x + 0.5, top - 2, 1.7, colour)
                pen.text(pen.say(DIE_NAMES[die]), field.x + 1.6, top - 2, HINT_MM, colour, room_mm=5.7)
    last, y = geometry.extras[f"round.{ROUNDS}"], geometry.fields[fields.roll(5, Die.BLUE)].y
    room = Rect(last.x - 0.5, y - 0.3, card.right - last.x, card.bottom - y - 0.2)
    pen.prose(pen.say("Log the dice to have every dig checked."), room, HINT_MM, QUIET_TEXT, centred=True)


def _draw_footer(pen: SheetPen, geometry: Geometry, has_uranium: bool) -> None:
    card = geometry.panels["footer"]
    draw_card(pen, card)
    y = card.centre[1]
    pen.text(pen.say("Name"), geometry.fields[fields.NAME].x - 0.9, y, 2.6, align=Align.RIGHT, room_mm=7.6)
    if has_uranium:
        x = geometry.extras["points.uranium"].x - 5.6
        draw_icon(pen, Element.URANIUM, x, y - 1.4, 5.2)
        pen.text(pen.say("unused"), x, y + 3.1, HINT_MM, align=Align.CENTRE, room_mm=9.6)
    pen.text(
        pen.say("TOTAL"), geometry.extras["points.total"].x - 1, y, 2.9, TEXT, Font.DISPLAY, Align.RIGHT, 9.4
    )


def _draw_slot(pen: SheetPen, box: Rect) -> None:
    pen.draw(rounded(box.grown(-0.1), 1.1), WHITE, RULE.pale() if pen.ink is Ink.TONER else RULE, 0.2)
