"""The cards of a Dig Sheet: score tracks, fuel, the Round Tracker and the footer."""

from collections.abc import Sequence

from sheetkit.galactic.elements import (
    GETTERITE_VALUES,
    GOLD_FOR_PURCHASE,
    METALS,
    PEARL_CHOICES,
    TRACK_VALUES,
    Element,
)
from sheetkit.galactic.pieces import ROUNDS, Die
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.fields import Kind
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import QUIET_TEXT, RULE, TEXT, WHITE
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import ellipse, rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.background import CARD_CORNER_MM, draw_card
from sheetkit.printing.galactic.dice import draw_die_symbol
from sheetkit.printing.galactic.fiducials import draw_field
from sheetkit.printing.galactic.patterns import draw_pattern
from sheetkit.printing.galactic.theme import BLUE_DIE, MULTIPLIER, SheetPen, draw_icon

_TAB_MM = 16
_SMALL_TAB_MM = 7.6
_FUEL_TAB_MM = 11.4
# A larger shop has room for icons only.
_NAMED_SHOP_ELEMENTS = 4
_MULTIPLIED_BY = {
    Element.NEBULITE: "× gem types with 2+",
    Element.CRESCENTITE: "× sets of all 3 fuels",
    Element.LINEARITE: "× full rows and columns",
    Element.BOULDERITE: "× boulders surrounded",
}


def draw_tracks(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    _draw_metals(pen, sheet, geometry)
    for element in (Element.GOLD, Element.DIAMOND, Element.STELLARITE, Element.SPACE_PEARL):
        _draw_named_card(pen, element, geometry.panels[element], _TAB_MM)
        _draw_values(pen, element, geometry)
    _draw_getterite(pen, geometry)
    for element, factor in _MULTIPLIED_BY.items():
        _draw_multiplied(pen, element, factor, geometry)
    for element in (Element.LITHIUM, Element.EXPLODIUM):
        _draw_fuel(pen, element, sheet, geometry)
    _draw_uranium(pen, sheet, geometry)
    _draw_rounds(pen, geometry)
    _draw_footer(pen, geometry)
    _draw_pairings(pen, sheet, geometry)
    for name, box in (*geometry.fields.items(), *geometry.extras.items()):
        if name.startswith("points.") or (name in geometry.fields and fields.kind_of(name) is not Kind.CELL):
            draw_field(pen, name, box)
    _draw_shop(pen, sheet.gold_shop, geometry)
    _draw_pearl_choices(pen, geometry)


def _draw_tab(pen: SheetPen, element: Element, card: Rect, tab: Rect) -> None:
    if pen.theme.solid:
        with pen.inside(rounded(card, CARD_CORNER_MM)):
            pen.draw(rectangle(tab), pen.theme.colour_of(element).lighter(0.68))


def _draw_named_card(pen: SheetPen, element: Element, card: Rect, tab_mm: float, hint: str = "") -> None:
    draw_card(pen, card, pen.theme.colour_of(element))
    _draw_tab(pen, element, card, card._replace(width=tab_mm))
    hint_mm = 2.6 if hint else 0
    x, y = card.x + tab_mm / 2, card.centre[1] - hint_mm / 2
    size = min(9.5, card.height - 4.5 - hint_mm, tab_mm - 2.6)
    draw_icon(pen, element, x, y - 1.45, size)
    y += size / 2 + 0.3
    pen.text(element.label, x, y, 2.5, align=Align.CENTRE, room_mm=tab_mm - 1.2)
    pen.text(hint, x, y + hint_mm, 2.1, TEXT, Font.PLAIN, Align.CENTRE)


def _draw_values(pen: SheetPen, element: Element, geometry: Geometry) -> None:
    multiplied = element in _MULTIPLIED_BY or element is Element.SPACE_PEARL
    for number, value in enumerate(TRACK_VALUES[element], 1):
        box = geometry.fields[fields.track(element, number)]
        x, y = box.centre[0], box.y - fields.CLEAR_MM - 1.2
        if multiplied:
            pen.draw(rounded(Rect.around(x, y - 0.2, 5.8, 2.6), 1.3), MULTIPLIER)
            pen.text(f"{value}×", x, y - 0.2, 2.6, align=Align.CENTRE)
        elif (element, number) == (Element.GOLD, GOLD_FOR_PURCHASE):
            width = pen.text(str(value), x - 4.1, y, 2.8)
            pen.text("BUY", x - 3.7 + width, y, 2.3, pen.theme.colour_of(element).darker(0.5), Font.DISPLAY)
        else:
            pen.text(str(value), x, y, 2.8, align=Align.CENTRE)


def _draw_metals(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels["metals"]
    draw_card(pen, card)
    _draw_tab(pen, Element.PLATINUM, card, card._replace(width=_TAB_MM))
    _draw_values(pen, METALS[0], geometry)
    first = geometry.fields[fields.track(METALS[0], 1)]
    pen.text("SETS OF 3", card.x + _TAB_MM / 2, first.y - 1.6, 2.2, font=Font.DISPLAY, align=Align.CENTRE)
    for metal in METALS:
        y = geometry.fields[fields.track(metal, 1)].centre[1]
        draw_icon(pen, metal, card.x + 3.2, y, 4.9)
        pen.text(metal.label, card.x + 6.1, y, 2.4, room_mm=_TAB_MM - 6.5)
        last = sheet.capacity[metal]
        if box := geometry.extras.get(f"bonus.{metal}.{last}"):
            _draw_slot(pen, box)
            pen.text(metal.label[0], box.x + 1.6, y, 2.6, QUIET_TEXT, align=Align.CENTRE)
            room = Rect(box.x + 3.1, box.y + 0.5, box.width - 3.8, box.height - 1)
            draw_pattern(pen, sheet.bonus_dig(metal, last), room, 2.6, pen.theme.colour_of(metal))
    slots = [box for name, box in geometry.extras.items() if name.split(".")[1] in METALS]
    if slots:
        pen.text("bonus dig", slots[0].centre[0], first.y - 1.8, 2.2, QUIET_TEXT, align=Align.CENTRE)
    points = geometry.extras["points.metals"]
    pen.text("points", points.centre[0], points.y - 2, 2.2, QUIET_TEXT, align=Align.CENTRE)


def _draw_pairings(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    """A tint behind things that belong together, as a full track has no room to show it by spacing."""

    def tint(element: Element, circle: Rect, right: float) -> None:
        box = circle._replace(width=right - circle.x).grown(0.4)
        pen.draw(rounded(box, 1.6), pen.theme.colour_of(element).lighter(0.77))

    label_mm = 9.7 if len(sheet.gold_shop) <= _NAMED_SHOP_ELEMENTS else 3.8
    for element in sheet.gold_shop:
        circle = geometry.fields[fields.gold_purchase(element)]
        tint(Element.GOLD, circle, circle.right + label_mm)
    for number in range(1, sheet.capacity[Element.URANIUM] + 1):
        circle = geometry.fields[fields.track(Element.URANIUM, number)]
        tint(Element.URANIUM, circle, geometry.fields[fields.uranium_used(number)].right)


def _draw_shop(pen: SheetPen, shop: Sequence[Element], geometry: Geometry) -> None:
    for element in shop:
        box = geometry.fields[fields.gold_purchase(element)]
        x, y = box.centre
        draw_icon(pen, element, x, y, 0.64 * box.width, pale=True)
        if len(shop) <= _NAMED_SHOP_ELEMENTS:
            words = element.label.split()
            for line, word in enumerate(words):
                pen.text(word, box.right + 0.9, y + 2.7 * (line - (len(words) - 1) / 2), 2.3, room_mm=8.7)
        else:
            draw_icon(pen, element, box.right + 2.35, y, 3.1)


def _draw_pearl_choices(pen: SheetPen, geometry: Geometry) -> None:
    for element in PEARL_CHOICES:
        box = geometry.fields[fields.pearl_choice(element)]
        draw_icon(pen, element, *box.centre, 0.64 * box.width, pale=True)
        pen.text(element.label, box.centre[0], box.y - 1.6, 2.1, align=Align.CENTRE, room_mm=8.8)
    box = geometry.fields[fields.pearl_choice(PEARL_CHOICES[0])]
    for text, down in (("pick", -1.1), ("one", 1.1)):
        pen.text(text, box.x - 2.55, box.centre[1] + down, 1.9, QUIET_TEXT, align=Align.CENTRE)


def _draw_getterite(pen: SheetPen, geometry: Geometry) -> None:
    _draw_named_card(pen, Element.GETTERITE, geometry.panels[Element.GETTERITE], _TAB_MM, "write a die")
    for different, value in enumerate(GETTERITE_VALUES, 1):
        box = geometry.extras[f"getterite_points.{different}"]
        y = box.centre[1]
        _draw_slot(pen, box)
        pen.text(f"{different} diff.", box.x + 0.8, y, 2.1, QUIET_TEXT, Font.PLAIN)
        pen.text(str(value), box.right - 2.5, y, 2.9, align=Align.CENTRE)


def _draw_multiplied(pen: SheetPen, element: Element, factor: str, geometry: Geometry) -> None:
    card = geometry.panels[element]
    draw_card(pen, card, pen.theme.colour_of(element))
    _draw_tab(pen, element, card, card._replace(width=_SMALL_TAB_MM))
    draw_icon(pen, element, card.x + _SMALL_TAB_MM / 2, card.centre[1], 6.2)
    x, y = card.x + _SMALL_TAB_MM + 1.2, card.y + (card.height - 10.1) / 2 + 0.1
    x += pen.text(element.label, x, y, 2.5) + 0.8
    pen.text(factor, x, y, 2.3, QUIET_TEXT, Font.PLAIN, room_mm=card.right - x - 0.8)
    _draw_values(pen, element, geometry)


def _draw_fuel(pen: SheetPen, element: Element, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels[element]
    explodes = element is Element.EXPLODIUM
    _draw_named_card(pen, element, card, _FUEL_TAB_MM, "mark X" if explodes else "mark L")
    if not sheet.capacity[element]:
        _draw_no_track(pen, card)
    for number, pattern in sorted(sheet.bonus_digs.get(element, {}).items()):
        box = geometry.extras[f"bonus.{element}.{number}"]
        _draw_slot(pen, box)
        draw_pattern(pen, pattern, box.grown(-0.6), 2.8, pen.theme.colour_of(element), crossed=explodes)


def _draw_uranium(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels[Element.URANIUM]
    _draw_named_card(pen, Element.URANIUM, card, _FUEL_TAB_MM)
    if sheet.capacity[Element.URANIUM]:
        hint = "Tick its box to spend one: fly a piece to any open side, or dig any pattern. Unused: 1 point."
        pen.text(hint, card.x + 13.2, card.y + 2.1, 2.4, QUIET_TEXT, Font.PLAIN, room_mm=card.width - 15)
    else:
        _draw_no_track(pen, card)


def _draw_no_track(pen: SheetPen, card: Rect) -> None:
    pen.text("Not collected on this sheet.", card.x + _FUEL_TAB_MM + 3, card.centre[1], 2.8, QUIET_TEXT)


def _draw_rounds(pen: SheetPen, geometry: Geometry) -> None:
    card = geometry.panels["rounds"]
    draw_card(pen, card)
    pen.text("ROUND TRACKER", card.centre[0], card.y + 2.6, 3, font=Font.DISPLAY, align=Align.CENTRE)
    top = geometry.fields[fields.roll(1, Die.BLUE)].y
    for number in range(1, ROUNDS + 1):
        box = geometry.extras[f"round.{number}"]
        pen.draw(ellipse(box), BLUE_DIE.lighter(0.8) if pen.theme.solid else WHITE, RULE.pale(), 0.2)
        pen.text(str(number), *box.centre, 0.66 * box.width, align=Align.CENTRE)
        for die in Die:
            field = geometry.fields[fields.roll(number, die)]
            if field.y == top:
                colour = BLUE_DIE if die is Die.BLUE else TEXT
                draw_die_symbol(pen, die, field.x + 0.9, top - 1.8, 1.7, colour)
                pen.text(die, field.x + 2.1, top - 1.8, 2.1, colour)
    last = geometry.extras[f"round.{ROUNDS}"]
    y = geometry.fields[fields.roll(5, Die.BLUE)].y + 1.3
    pen.paragraph(
        "Log the dice to have every dig checked.", last.x, y, 2.1, card.right - last.x - 1, QUIET_TEXT
    )


def _draw_footer(pen: SheetPen, geometry: Geometry) -> None:
    card = geometry.panels["footer"]
    draw_card(pen, card)
    y = card.centre[1]
    pen.text("Name", geometry.fields[fields.NAME].x - 1, y, 2.6, align=Align.RIGHT)
    x = geometry.extras["points.uranium"].x - 5.3
    draw_icon(pen, Element.URANIUM, x, y - 1.3, 5.2)
    pen.text("unused", x, y + 3, 2.2, align=Align.CENTRE)
    pen.text("TOTAL", geometry.extras["points.total"].x - 1, y, 2.9, font=Font.DISPLAY, align=Align.RIGHT)


def _draw_slot(pen: SheetPen, box: Rect) -> None:
    pen.draw(rounded(box.grown(-0.1), 1.1), WHITE, RULE, 0.2)
