"""The rules in words, only those that this sheet needs, and the aid that has them on one page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Paper, Rect
from sheetkit.drawing.paths import HEADING, RULE, line
from sheetkit.drawing.pen import Align, Heading, words
from sheetkit.galactic.art.parts import draw_background, draw_card, draw_logo
from sheetkit.galactic.art.theme import SheetPen, draw_icon, name_of, signed, tell
from sheetkit.galactic.formats.pages import frame_on
from sheetkit.galactic.rules.mines import GEMS, METALS, PEARL_CHOICES, Element
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Factor, Sheet, line_of

_FACTORS = {
    Factor.NONE: words("Score the number over your last circle."),
    Factor.CHOICE: words(
        "With your first, circle one of these for good: {choices}. Multiply the number over your last circle "
        "by how many of that you have."
    ),
    Factor.GEM_TYPES: words(
        "Multiply the number over your last circle by the kinds of gem that you have 2 or more of: {gems}."
    ),
    Factor.FUEL_SETS: words(
        "Multiply the number over your last circle by your sets of the three fuels: {lithium}, {explodium} "
        "and {uranium}, spent or not."
    ),
    Factor.METAL_SETS: words(
        "Multiply the number over your last circle by your sets of the three metals: {rhodium}, {titanium} "
        "and {platinum}."
    ),
    Factor.LINES: words(
        "Multiply the number over your last circle by your full rows plus your full columns."
    ),
    Factor.BOULDERS: words(
        "Multiply the number over your last circle by the {boulders} that you have surrounded."
    ),
}
_OWN_RULES = {
    METALS[0]: words(
        "They score together, in sets of one of each: two sets score the number over the second circle, and "
        "so on."
    ),
    Element.GETTERITE: words(
        "For each, write either of this round's dice in the next box, even the one you left. Score by how "
        "many different numbers you have."
    ),
    Element.LITHIUM: words(
        "A fuel, which scores no points. A circle with a pattern over it earns that bonus dig."
    ),
    Element.EXPLODIUM: words(
        "A fuel. Each one explodes: place its pattern as a bonus dig, with Xs. Those cells count as filled, "
        "but their elements are lost. {explodium} survives, and explodes in turn. Bonuses still pay."
    ),
    Element.URANIUM: words(
        "A fuel. Tick a box to spend one: start any one piece at an arrow, away from your digs. Or, if you "
        "had it before the roll, dig any pattern of the Roll Sheet instead of the dice."
    ),
}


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
            name = name_of(pen, line.times, 2)
            rule = [pen.say("Multiply the number over your last circle by your number of {name}.", name=name)]
        else:
            text = _OWN_RULES.get(element) or _FACTORS[Factor(sheet.scoring[element].times)]
            rule = [tell(pen, text, gems=names(GEMS), choices=names(PEARL_CHOICES))]
        if line and element is Element.URANIUM:
            rule.append(pen.say("Points for each unused one: {points}.", points=signed(line.value(1))))
        elif line and min(line.points) < 0:
            rule.append(pen.say("Beware: it can cost points!"))
        if element is Element.GOLD and (shop := names(sheet.gold_shop)):
            rule.append(
                pen.say("With your 5th, you may at once circle one gift, and collect it: {shop}.", shop=shop)
            )
        if element in METALS and any(map(sheet.bonus_digs.get, METALS)):
            rule.append(pen.say("A full track earns its bonus dig."))
        yield ElementRule(elements, " ".join(rule), " · ".join(map(signed, line.points if line else ())))


def bonus_diggers(sheet: Sheet) -> list[Element]:
    return [element for element in BONUS_MARKS if element in sheet.elements and sheet.bonus_digs.get(element)]


def set_up(pen: SheetPen, sheet: Sheet) -> str:
    return pen.say(
        "Everyone takes a Dig Sheet and a pen. Share the Roll Sheet that your sheets name, a blue die and "
        "a white one. Play {rounds} rounds. There are no turns: everyone plays at once.",
        rounds=sheet.rounds,
    )


def a_round(pen: SheetPen, sheet: Sheet) -> Iterator[str | Heading]:
    mine, factors = sheet.mine, {line.times for name, line in sheet.scoring.items() if name in sheet.elements}
    yield Heading(pen.say("1. Roll"))
    yield pen.say(
        "One player rolls both dice for everyone, and puts them on the Roll Sheet. Write both numbers in "
        "your Round Tracker."
    )
    yield Heading(pen.say("2. Dig"))
    yield pen.say(
        "Pick one die and mark its pattern in your mine, turned or flipped as you like. With “or”, take "
        "one option; with “both” or “all”, place every piece."
    )
    yield tell(
        pen,
        "The first piece of the game covers a cell with an arrow. Every later piece shares an edge with a "
        "filled cell. Stay inside the mine, and off filled cells and {boulders}.",
    )
    yield pen.say(
        "You must dig if you can. Only if no pattern of either die fits, dig a single cell or pass."
    )
    yield Heading(pen.say("3. Collect"))
    yield pen.say(
        "Once all pieces of the pattern are down, collect the elements under them: for each, outline the "
        "next circle of its track, from the left. A full track takes no more."
    )
    if mine.row_bonus or mine.column_bonus or Factor.LINES in factors:
        yield tell(
            pen,
            "A row or column is full when all its cells are filled, {boulders} aside. Cross off any bonus at "
            "its end, and collect it.",
        )
    if mine.boulder_bonus or Factor.BOULDERS in factors:
        yield tell(
            pen,
            "{boulders} are surrounded when every cell around them is filled, the diagonal ones too. Cross "
            "off any bonus that your sheet lists for one, and collect it.",
        )
    if bonus_diggers(sheet):
        yield pen.say(
            "Some circles earn a bonus dig. Place its pieces in the same round, one at a time and in any "
            "order, by the usual rules. Each collects at once. Only a piece that does not fit is lost."
        )


def the_end(pen: SheetPen, sheet: Sheet) -> str:
    return pen.say(
        "After round {rounds}, score each element by its own rule, and add up the points. An empty track "
        "scores 0. The highest total wins, and a tie is shared.",
        rounds=sheet.rounds,
    )


def marking(pen: SheetPen, sheet: Sheet) -> str:
    told = [pen.say("Write the round's number in each cell that you dig. Dots or lines work too.")]
    if letters := [f"{BONUS_MARKS[each]}\xa0=\xa0{name_of(pen, each)}" for each in bonus_diggers(sheet)]:
        told.append(pen.say("A bonus dig gets its letter: {letters}.", letters=", ".join(letters)))
    return " ".join([*told, pen.say("Wrong mark? Erase it or scribble it out, but never with an X.")])


GAP_MM = 2.5
_HIGHEST_ROW_MM = 35


def draw_aid(pen: SheetPen, sheet: Sheet, paper: Paper) -> None:
    rules = tuple(element_rules(pen, sheet))
    play = (
        Heading(pen.say("Set up")),
        set_up(pen, sheet),
        *a_round(pen, sheet),
        Heading(pen.say("The end")),
        the_end(pen, sheet),
        Heading(pen.say("Marking your sheet")),
        marking(pen, sheet),
        pen.say(
            "To have it scored, photograph the whole sheet. New to the game? sheetkit also prints a "
            "rulebook, with pictures."
        ),
    )

    def art() -> None:
        room = draw_page(pen, paper, pen.say("HOW TO PLAY"))
        pen.prose(play, draw_panel(pen, left := room._replace(width=108)), 3.9)
        right = Rect(left.right + GAP_MM, room.y, room.right - left.right - GAP_MM, room.height)
        draw_elements(pen, rules, right)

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
    needs = [
        1.7 + len(pen.edition.fonts.wrapped(each.rule, Font.PLAIN, 3.15 * scale, room)) for each in rules
    ]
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
