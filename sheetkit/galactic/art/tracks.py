"""The panels of a Dig Sheet: score tracks, fuel, the rounds, a puzzle's medals and the footer."""

from collections.abc import Sequence

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import QUIET_TEXT, RULE, TEXT, WHITE, Rgb, circle, polygon, rounded, star
from sheetkit.drawing.pen import Align, words
from sheetkit.galactic.art import parts, theme
from sheetkit.galactic.art.theme import BLUE_DIE, HAZARD, SheetPen, draw_icon, name_of, signed, tell, tint
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Group, Kind
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.rules.mines import FUELS, GEMS, GOLD_FOR_PURCHASE, METALS, Element, Ground, Rock
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.sheets import BONUS_MARKS, METAL_LINE, Factor, Line, Sheet

# 7 points.
HINT_MM = 2.5
_STUB_MM = 26.4
# A narrower panel shares its row, and has its words above its track.
_WHOLE_ROW_MM = 100
_FACTORS = {
    Factor.LINES: words("× your full rows and columns"),
    Factor.BOULDERS: words("× {boulders} you surrounded"),
    Factor.GEM_TYPES: words("× kinds of gem you have 2 or more of"),
    Factor.FUEL_SETS: words("× your sets of all three fuels"),
    Factor.METAL_SETS: words("× your sets of all three metals"),
    Factor.CHOICE: words("× how many you have of the one you circle"),
}
_COUNTED: dict[Factor | Element, Sequence[Element]] = {
    Factor.GEM_TYPES: GEMS,
    Factor.FUEL_SETS: FUELS,
    Factor.METAL_SETS: METALS,
    **{element: (element,) for element in Element},
}
_MEDALS = ((words("BRONZE"), "cd8446"), (words("SILVER"), "c3c9d6"), (words("GOLD"), "f5c21b"))


def draw_tracks(pen: SheetPen, page: DigPage, geometry: Geometry) -> None:
    sheet = page.sheet
    if METAL_LINE in geometry.panels:
        _draw_metals(pen, sheet, geometry)
    for element in (each for each in Element if each in geometry.panels):
        if element is Element.GETTERITE:
            _draw_getterite(pen, sheet, geometry)
        elif element is Element.URANIUM:
            _draw_uranium(pen, sheet, geometry)
        elif element in FUELS:
            _draw_fuel(pen, element, sheet, geometry)
        else:
            _draw_line(pen, element, sheet, geometry)
    if card := geometry.panels.get("boulders"):
        hint = pen.say("Fill every cell around one, corners too.")
        _draw_panel(pen, Rock.BOULDER, card, _STUB_MM, hint)
    _draw_rounds(pen, page, geometry)
    _draw_footer(pen, sheet, geometry)
    points = {name: box for name, box in geometry.extras.items() if name.startswith(Group.POINTS)}
    for name, box in {**geometry.fields, **points}.items():
        if fields.kind_of(name) is not Kind.CELL:
            parts.draw_field(pen, name, box)
    for group in (Group.GOLD_PURCHASE, Group.PEARL_CHOICE):
        for element, box in _choices(geometry, group).items():
            draw_icon(pen, element, *box.centre, 0.64 * box.width, pale=True)


def _choices(geometry: Geometry, group: Group) -> dict[Element, Rect]:
    names = (name for name in geometry.fields if name.startswith(group))
    return {Element(name.partition(".")[2]): geometry.fields[name] for name in names}


def _draw_stub(pen: SheetPen, card: Rect, stub_mm: float, colour: Rgb) -> Rgb:
    """A card with a dark left end. Gives the colour of the words there."""
    parts.draw_card(pen, card, colour)
    if not pen.theme.solid:
        return TEXT
    with pen.inside(rounded(card.grown(0.05), parts.CARD_CORNER_MM)):
        pen.draw(rounded(card._replace(width=stub_mm - 1).grown(1), 0), colour.darker(0.4).mixed(TEXT, 0.2))
    return WHITE


def _draw_emblem(pen: SheetPen, what: Ground, x: float, y: float, size_mm: float) -> None:
    """An icon that stands out from the dark end of its card."""
    if pen.theme.solid:
        pen.draw(circle(x, y, size_mm / 2), WHITE)
    if isinstance(what, Element):
        draw_icon(pen, what, x, y, (0.76 if pen.theme.solid else 0.9) * size_mm)
    else:
        parts.draw_boulder(pen, 3, x, y, 0.66 * size_mm)


def _draw_panel(pen: SheetPen, what: Ground, card: Rect, stub_mm: float, hint: str = "") -> None:
    """With the icon, the name and the hint at its left."""
    lettering = _draw_stub(pen, card, stub_mm, pen.theme.icons[what].colour)
    hint_mm = min(9, 0.54 * card.height) if hint else 0
    size = min(9.4, card.height - hint_mm - (1 if hint else 1.8), 0.32 * stub_mm if stub_mm > 10 else 6.6)
    x, y = card.x + 1.2 + size / 2, card.centre[1] - hint_mm / 2 + 0.2 * bool(hint)
    _draw_emblem(pen, what, x, y, size)
    if stub_mm > 10:
        name = name_of(pen, what) if isinstance(what, Element) else theme.capital(name_of(pen, what, 2))
        room = Rect(x + size / 2 + 1, y - size / 2, stub_mm - size - 3.2, size)
        pen.prose(name, room, 3.1, lettering, font=Font.BOLD, centred=True)
        below = Rect(card.x + 1.3, room.bottom, stub_mm - 2, hint_mm)
        pen.prose(hint, below, HINT_MM, lettering, centred=True)


def _draw_values(pen: SheetPen, element: Element, line: Line, geometry: Geometry) -> None:
    for number, value in enumerate(line.points, 1):
        box = geometry.fields[fields.track(element, number)]
        x, y = box.centre[0], box.y - fields.CLEAR_MM - 1.3
        text = signed(value) + "×" * (line.times is not Factor.NONE)
        has_pill = (value < 0 or line.times is not Factor.NONE) and pen.ink is not Ink.TONER
        if has_pill:
            pen.draw(rounded(Rect.around(x, y, 6.4, 2.5), 1.25), HAZARD if value < 0 else theme.MULTIPLIER)
        colour = WHITE if has_pill and value < 0 else TEXT
        pen.text(text, x, y, 2.6 if has_pill else 3, colour, align=Align.CENTRE, room_mm=5.8)


def _draw_line(pen: SheetPen, element: Element, sheet: Sheet, geometry: Geometry) -> None:
    card, line = geometry.panels[element], sheet.scoring[element]
    first, last = (geometry.fields[fields.track(element, number)] for number in (1, len(line.points)))
    shop = _choices(geometry, Group.GOLD_PURCHASE) if element is Element.GOLD else {}
    hint = pen.say("With your 5th, circle one gift and collect it.") if shop else ""
    _draw_panel(pen, element, card, first.x - card.x - 1.6, hint)
    if shop:
        _draw_shop(pen, shop, geometry.fields[fields.track(element, GOLD_FOR_PURCHASE)])
    _draw_values(pen, element, line, geometry)
    if isinstance(line.times, Element):
        hint = pen.say("× your number of {name}", name=name_of(pen, line.times, 2))
    elif line.times is Factor.NONE:
        hint = pen.say("Beware: it can cost points!") * (min(line.points) < 0)
    else:
        hint = tell(pen, _FACTORS[line.times])
    right = geometry.extras[f"points.{element}"].x - 1.2
    room = Rect(last.right + 2, last.y - 3.2, right - last.right - 2, 9.4)
    if card.width < _WHOLE_ROW_MM:
        x = first.x + pen.text(name_of(pen, element), first.x, first.y - 5.2, HINT_MM, room_mm=13) + 1
        pen.prose(hint, Rect(x, first.y - 6.9, card.right - x - 0.6, 3.4), HINT_MM, QUIET_TEXT, centred=True)
    elif line.times is Factor.CHOICE:
        y = min((box.y for box in _choices(geometry, Group.PEARL_CHOICE).values()), default=last.y)
        above = Rect(last.right + 1.5, y - 3.9, right - last.right - 1.5, 3.2)
        # A long track has its choices in a second row.
        room = Rect(first.x, y + 0.5, 37, 6) if y > last.bottom else above
        pen.prose(hint, room, HINT_MM, QUIET_TEXT, Align.RIGHT, centred=True)
    else:
        counted = [each for each in _COUNTED.get(line.times, ()) if each in sheet.elements]
        # Their icons go below the hint, where there is room for them.
        if counted and room.width > max(25, 4.4 * len(counted)):
            for index, each in enumerate(counted):
                draw_icon(pen, each, room.x + 2.1 + 4.6 * index, room.bottom - 2.3, 3.9)
            room = room._replace(height=room.height - 4.4)
        pen.prose(hint, room, 2.8, QUIET_TEXT, centred=True)


def _draw_metals(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card, metals = geometry.panels[METAL_LINE], [metal for metal in METALS if metal in sheet.elements]
    lettering = _draw_stub(pen, card, _STUB_MM, pen.theme.colour_of(Element.PLATINUM))
    _draw_values(pen, metals[0], sheet.scoring[METAL_LINE], geometry)
    top = geometry.fields[fields.track(metals[0], 1)].y - 2
    hint = pen.say("Only sets of 3 score")
    pen.text(hint, card.x + 1.3, top, HINT_MM, lettering, Font.PLAIN, room_mm=_STUB_MM - 2)
    for metal in metals:
        y, last = geometry.fields[fields.track(metal, 1)].centre[1], sheet.capacity[metal]
        _draw_emblem(pen, metal, card.x + 5.4, y, 6.4)
        pen.text(name_of(pen, metal), card.x + 10.6, y, 3.1, lettering, room_mm=_STUB_MM - 11.2)
        if box := geometry.extras.get(f"bonus.{metal}.{last}"):
            _draw_slot(pen, box)
            pen.text(BONUS_MARKS[metal], box.x + 1.6, y, 2.6, QUIET_TEXT, align=Align.CENTRE)
            room = Rect(box.x + 3.1, box.y + 0.5, box.width - 3.8, box.height - 1)
            parts.draw_pattern(pen, sheet.bonus_dig(metal, last), room, 2.6, pen.theme.colour_of(metal))
    if any(map(sheet.bonus_digs.get, metals)):
        x = geometry.fields[fields.track(metal, last)].right + 1.5
        pen.text(pen.say("when full, dig:"), x, top, HINT_MM, QUIET_TEXT, Font.PLAIN, room_mm=20)
    x, y = geometry.extras["points.metals"].centre
    pen.text(pen.say("points"), x, y - 5.8, HINT_MM, QUIET_TEXT, align=Align.CENTRE, room_mm=10)


def _draw_pairing(pen: SheetPen, element: Element, *boxes: Rect) -> None:
    """Behind things that belong together. Toner has none: an outline so near would pass for a pen's."""
    for box in boxes:
        pen.draw(rounded(box, 1.6), tint(pen, pen.theme.colour_of(element), 0.77))


def _draw_shop(pen: SheetPen, shop: dict[Element, Rect], fifth: Rect) -> None:
    """One patch joins the circle that allows a purchase to the things on sale."""
    boxes, is_named = list(shop.values()), len(shop) <= 4
    first, right = boxes[0], max(fifth.right + 0.5, boxes[-1].right + (10.8 if is_named else 4.6))
    stem = Rect(fifth.x - 0.9, fifth.y - 3.5, fifth.width + 1.8, first.bottom - fifth.y + 3.5)
    _draw_pairing(pen, Element.GOLD, first._replace(width=right - first.x).grown(0.4), stem)
    for element, box in shop.items():
        if is_named:
            room = Rect(box.right + 0.7, box.y, 9.9, box.height)
            pen.prose(name_of(pen, element), room, HINT_MM, font=Font.BOLD, centred=True)
        else:
            draw_icon(pen, element, box.right + 2.6, box.centre[1], 3.4)


def _draw_getterite(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card, first = geometry.panels[Element.GETTERITE], geometry.extras["getterite_points.1"]
    _draw_panel(pen, Element.GETTERITE, card, _STUB_MM, pen.say("For each, write one of this round's dice."))
    upper, lower = first.y + 1.5, first.bottom - 1.5
    for label, y in ((pen.say("different numbers"), upper), (pen.say("points"), lower)):
        pen.text(label, first.x - 1, y, HINT_MM, QUIET_TEXT, Font.PLAIN, Align.RIGHT, 23)
    for different, value in enumerate(sheet.scoring[Element.GETTERITE].points, 1):
        box = geometry.extras[f"getterite_points.{different}"]
        _draw_slot(pen, box)
        # The last value holds from there on.
        more = "+" * (different == len(sheet.scoring[Element.GETTERITE].points) < 6)
        pen.text(f"{different}{more}", box.centre[0], upper, HINT_MM, QUIET_TEXT, Font.PLAIN, Align.CENTRE)
        pen.text(signed(value), box.centre[0], lower, 2.9, HAZARD if value < 0 else TEXT, align=Align.CENTRE)


def _draw_fuel(pen: SheetPen, fuel: Element, sheet: Sheet, geometry: Geometry) -> None:
    card, explodes = geometry.panels[fuel], fuel is Element.EXPLODIUM
    hint = (
        pen.say("Mark its shape with Xs. What it hits is lost.")
        if explodes
        else pen.say("Dig any shape that you reach. Mark it L.")
    )
    stub_mm = min(_STUB_MM, geometry.fields[fields.track(fuel, 1)].x - card.x - 1.2)
    _draw_panel(pen, fuel, card, stub_mm, hint * bool(sheet.bonus_digs.get(fuel)))
    for number, pattern in sorted(sheet.bonus_digs.get(fuel, {}).items()):
        box = geometry.extras[f"bonus.{fuel}.{number}"]
        _draw_slot(pen, box)
        parts.draw_pattern(pen, pattern, box.grown(-0.6), 2.8, pen.theme.colour_of(fuel), crossed=explodes)


def _draw_uranium(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card, left = geometry.panels[Element.URANIUM], geometry.fields[fields.track(Element.URANIUM, 1)].x
    _draw_panel(pen, Element.URANIUM, card, left - card.x - 1.6)
    hint = pen.say("Tick a box to spend one: start a piece at any arrow, or dig any pattern.")
    pen.text(hint, left, card.y + 1.35, 2.4, QUIET_TEXT, Font.PLAIN, room_mm=card.right - left - 1)
    for number in range(1, sheet.capacity[Element.URANIUM] + 1):
        held = geometry.fields[fields.track(Element.URANIUM, number)]
        tick = geometry.fields[fields.uranium_used(number)]
        _draw_pairing(pen, Element.URANIUM, held._replace(width=tick.right - held.x).grown(0.4))


def _draw_rounds(pen: SheetPen, page: DigPage, geometry: Geometry) -> None:
    card, boxes = geometry.panels["rounds"], {**geometry.fields, **geometry.panels}
    parts.draw_card(pen, card)
    title = pen.say("YOUR DICE, ROUND BY ROUND") if page.rolls else pen.say("ROUND TRACKER")
    pen.text(title, card.centre[0], card.y + 2.7, 3.2, TEXT, Font.DISPLAY, Align.CENTRE, card.width - 4)
    top = boxes[fields.roll(1, Die.BLUE)].y
    for number in range(1, page.sheet.rounds + 1):
        box = geometry.extras[f"round.{number}"]
        if box.width > 3.5:
            pen.draw(circle(*box.centre, box.width / 2), tint(pen, BLUE_DIE, 0.8), RULE.pale(), 0.2)
        pen.text(str(number), *box.centre, 3.2, align=Align.CENTRE)
        for die in Die:
            if (field := boxes[fields.roll(number, die)]).y == top:
                name, colour = pen.say(parts.DIE_NAMES[die]), BLUE_DIE if die is Die.BLUE else TEXT
                x, y = field.centre[0], top - 2
                pen.text(name, x, y, HINT_MM, colour, align=Align.CENTRE, room_mm=field.width)
    if not page.rolls:
        hint = pen.say("Write down the dice, and a photo can check every dig.")
        room = Rect(card.x + 1, card.bottom - 5, card.width - 2, 4.8)
        pen.prose(hint, room, HINT_MM, QUIET_TEXT, Align.CENTRE, centred=True)


def draw_puzzle(pen: SheetPen, page: DigPage, geometry: Geometry) -> None:
    """Its dice and medals, where the page has them."""
    for number, roll in enumerate(page.rolls, 1):
        for die in Die:
            parts.draw_die(pen, die, roll.of(die), geometry.panels[fields.roll(number, die)])
    for index, points in enumerate(page.medals or ()):
        box = geometry.panels["medals"]
        x = box.x + 4.4 + index * box.width / 3
        draw_medal(pen, index, points, x, box.centre[1], box.width / 3 - 8.6)


def draw_medal(pen: SheetPen, index: int, points: int, x: float, y: float, room_mm: float) -> None:
    """From 0 for bronze. Its name and points take the room on its right."""
    name, colour = _MEDALS[index][0], Rgb.of(_MEDALS[index][1])
    for side in (-1, 1):
        ribbon = polygon([(x, y), (x + 2.4 * side, y), (x + 3 * side, y + 4.8), (x + 0.8 * side, y + 4)])
        pen.draw(ribbon, tint(pen, HAZARD, 0.1), TEXT, 0.15)
    pen.draw(circle(x, y - 1, 3.1), tint(pen, colour, 0), colour.darker(0.5), 0.3)
    pen.draw(star([2.1, 0.9], 10, (x, y - 1)), tint(pen, colour, 0.7), colour.darker(0.4), 0.15)
    pen.text(pen.say(name), x + 3.8, y - 2.6, HINT_MM, QUIET_TEXT, room_mm=room_mm)
    pen.text(signed(points), x + 3.8, y + 1.6, 5, TEXT, Font.DISPLAY, room_mm=room_mm)


def _draw_footer(pen: SheetPen, sheet: Sheet, geometry: Geometry) -> None:
    card = geometry.panels["footer"]
    parts.draw_card(pen, card)
    y = card.centre[1]
    pen.text(pen.say("Name"), geometry.fields[fields.NAME].x - 0.9, y, 2.8, align=Align.RIGHT, room_mm=8.2)
    if box := geometry.extras.get("points.uranium"):
        x, each = box.x - 8, signed(sheet.scoring[Element.URANIUM].value(1))
        draw_icon(pen, Element.URANIUM, x + 2.8, y - 1.6, 4.6)
        pen.text(f"{each} ×", x - 0.2, y - 1.6, 3, align=Align.RIGHT, room_mm=6.6)
        pen.text(pen.say("unused"), x, y + 2.8, HINT_MM, QUIET_TEXT, Font.PLAIN, Align.CENTRE, 13.6)
    total = geometry.extras["points.total"]
    pen.text(pen.say("TOTAL"), total.x - 1, y, 3, TEXT, Font.DISPLAY, Align.RIGHT, 9.6)


def _draw_slot(pen: SheetPen, box: Rect) -> None:
    pen.draw(rounded(box.grown(-0.1), 1.1), WHITE, RULE.pale() if pen.ink is Ink.TONER else RULE, 0.2)
