"""The rules in words, only those that this sheet needs, and the aid that has them on one page."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Paper, Rect
from sheetkit.drawing.paths import HEADING, RULE, line
from sheetkit.drawing.pen import Align, Heading, passages_in
from sheetkit.galactic.art.parts import draw_background, draw_card, draw_logo
from sheetkit.galactic.art.theme import SheetPen, draw_icon, name_of, signed, tell
from sheetkit.galactic.formats.pages import frame_on
from sheetkit.galactic.rules.mines import GEMS, METALS, PEARL_CHOICES, Element
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Factor, Sheet, line_of

PASSAGES = passages_in(Path(__file__).with_name("rules.yaml"))
HEADING_MARK = "# "


def passage(pen: SheetPen, name: str, **values: object) -> Iterator[str | Heading]:
    for text in PASSAGES[name]:
        told = tell(pen, text.removeprefix(HEADING_MARK), **values)
        yield Heading(told) if text.startswith(HEADING_MARK) else told


def paragraph(pen: SheetPen, name: str, /, **values: object) -> str:
    """A passage that has only one."""
    (text,) = PASSAGES[name]
    return tell(pen, text, **values)


class ElementRule(NamedTuple):
    elements: tuple[Element, ...]
    rule: str
    values: str


def element_rules(pen: SheetPen, sheet: Sheet) -> Iterator[ElementRule]:
    used = sheet.elements

    def names(elements: Iterable[Element]) -> str:
        return ", ".join(name_of(pen, element) for element in elements if element in used)

    for element in Element:
        elements, line = METALS if element is METALS[0] else (element,), sheet.scoring.get(line_of(element))
        if used.isdisjoint(elements) or element in METALS[1:]:
            continue
        if line and isinstance(line.times, Element):
            rule = [paragraph(pen, "times_element", name=name_of(pen, line.times, 2))]
        else:
            name = element if element in PASSAGES else f"times_{sheet.scoring[element].times}"
            rule = [paragraph(pen, name, gems=names(GEMS), choices=names(PEARL_CHOICES))]
        if line and element is Element.URANIUM:
            rule.append(pen.say("Points for each unused one: {points}.", points=signed(line.value(1))))
        elif line and min(line.points) < 0:
            rule.append(pen.say("Beware: it can cost points!"))
        if element is Element.GOLD and (shop := names(sheet.gold_shop)):
            rule.append(paragraph(pen, "gold_shop", shop=shop))
        if element in METALS and any(map(sheet.bonus_digs.get, METALS)):
            rule.append(pen.say("A full track earns its bonus dig."))
        yield ElementRule(elements, " ".join(rule), " · ".join(map(signed, line.points if line else ())))


def bonus_diggers(sheet: Sheet) -> list[Element]:
    return [element for element in BONUS_MARKS if element in sheet.elements and sheet.bonus_digs.get(element)]


def a_round(pen: SheetPen, sheet: Sheet) -> Iterator[str | Heading]:
    mine, factors = sheet.mine, {line.times for name, line in sheet.scoring.items() if name in sheet.elements}
    yield from passage(pen, "round")
    if mine.row_bonus or mine.column_bonus or Factor.LINES in factors:
        yield paragraph(pen, "full_lines")
    if mine.boulder_bonus or Factor.BOULDERS in factors:
        yield paragraph(pen, "surrounding")
    if bonus_diggers(sheet):
        yield paragraph(pen, "bonus_digs")


def marking(pen: SheetPen, sheet: Sheet) -> tuple[Heading, str]:
    told = [pen.say("Write the round's number in each cell that you dig. Dots or lines work too.")]
    if letters := [f"{BONUS_MARKS[each]}\xa0=\xa0{name_of(pen, each)}" for each in bonus_diggers(sheet)]:
        told.append(pen.say("A bonus dig gets its letter: {letters}.", letters=", ".join(letters)))
    told.append(pen.say("Wrong mark? Erase it or scribble it out, but never with an X."))
    return Heading(pen.say("Marking your sheet")), " ".join(told)


GAP_MM = 2.5
_HIGHEST_ROW_MM = 35


def draw_aid(pen: SheetPen, sheet: Sheet, paper: Paper) -> None:
    rules = tuple(element_rules(pen, sheet))
    play = (
        Heading(pen.say("Set up")),
        paragraph(pen, "set_up", rounds=sheet.rounds),
        *a_round(pen, sheet),
        *passage(pen, "end", rounds=sheet.rounds),
        *marking(pen, sheet),
        paragraph(pen, "aid_photo"),
    )

    def art() -> None:
        room = draw_page(pen, paper, pen.say("HOW TO PLAY"))
        pen.prose(play, draw_panel(pen, left := room._replace(width=108)), 3.9)
        draw_elements(pen, rules, room.right_of(left.right + GAP_MM))

    pen.stamp((paper, rules, play), art)


def draw_page(pen: SheetPen, paper: Paper, title: str) -> Rect:
    """The sky, the heading and the credit. Gives the room between them."""
    frame = frame_on(paper)
    starless = (frame._replace(height=15), frame.moved(0, frame.height - 7))
    pen.stamp(("page", paper), lambda: draw_background(pen, frame, starless))
    draw_logo(pen, frame.x + 5, frame.y + 8.5, 10)
    pen.text(title, frame.right - 5, frame.y + 8.5, 6.5, pen.theme.on_sky, Font.DISPLAY, Align.RIGHT, 130)
    credit = pen.edition.credits(pen.say("For the game Gem Getter Galactic."))
    x, y = frame.centre[0], frame.bottom - 3.5
    pen.text(credit, x, y, 2.8, pen.theme.quiet_on_sky, Font.PLAIN, Align.CENTRE, frame.width - 10)
    return Rect(frame.x + 4, frame.y + 16, frame.width - 8, frame.height - 23)


def draw_panel(pen: SheetPen, card: Rect) -> Rect:
    """Gives the room on it."""
    draw_card(pen, card, corner_mm=2.5)
    return card.grown(-3.5)


def draw_elements(pen: SheetPen, rules: Sequence[ElementRule], card: Rect) -> None:
    draw_card(pen, card, corner_mm=2.5)
    # With few elements, all is larger.
    scale = min(1.35, (card.height - 2) / max(1, len(rules)) / 13.2)
    room, top = card.width - 3.5 - 17 * scale, card.y + 1
    wrapped = (pen.edition.fonts.wrapped(each.rule, Font.PLAIN, 3.15 * scale, room) for each in rules)
    needs = [1.7 + len(lines) for lines in wrapped]
    for index, ((elements, rule, values), need) in enumerate(zip(rules, needs, strict=True)):
        pitch = min(_HIGHEST_ROW_MM, (card.height - 2) * need / sum(needs))
        if index:
            pen.draw(line((card.x + 3, top), (card.right - 3, top)), stroke=RULE.lighter(0.5), width_mm=0.2)
        places = ((0, 0),) if len(elements) == 1 else ((0, -2.7), (-3, 2.6), (3, 2.6))
        with pen.at(card.x + 9 * scale, top + pitch / 2, scale):
            for element, place in zip(elements, places, strict=True):
                draw_icon(pen, element, *place, 8.4 if len(elements) == 1 else 5.2)
        x, y = card.x + 17 * scale, top + 2.9 * scale + max(0, pitch - 3.9 * need * scale) / 2
        taken = pen.text(values, x + room, y, 3.3 * scale, HEADING, align=Align.RIGHT)
        names = ", ".join(name_of(pen, each) for each in elements)
        pen.text(names, x, y, 3.6 * scale, room_mm=room - taken - 3)
        pen.prose(rule, Rect(x, y + 2.1 * scale, room, top + pitch - y - 2.2 * scale), 3.15 * scale)
        top += pitch
