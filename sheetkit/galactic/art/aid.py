"""The rules in words, only those that this sheet needs, and the aid that has them on one page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Paper, Rect
from sheetkit.drawing.paths import HEADING, RULE, line
from sheetkit.drawing.pen import Align, Heading, words
from sheetkit.galactic.art.parts import draw_background, draw_card, draw_logo
from sheetkit.galactic.art.theme import SheetPen, draw_icon, elements_on, name_of, tell
from sheetkit.galactic.formats.pages import frame_on
from sheetkit.galactic.rules.mine import GEMS, GETTERITE_VALUES, METALS, TRACK_VALUES, Element
from sheetkit.galactic.rules.pieces import ROUNDS
from sheetkit.galactic.rules.sheet import BONUS_MARKS, Sheet

_RULES = {
    METALS[0]: words("Score sets of all three: your shortest track counts."),
    Element.GOLD: words("Its value dips at the 5th, and then rises again."),
    Element.DIAMOND: words("A steady 4 points each."),
    Element.STELLARITE: words("Each is worth more than the last."),
    Element.GETTERITE: words(
        "Write either of this round's dice in the next box. Score by how many numbers differ."
    ),
    Element.SPACE_PEARL: words(
        "With your first, circle {gold}, {diamond}, {stellarite} or {getterite} for good. Multiply by how "
        "many of that you hold."
    ),
    Element.NEBULITE: words("Multiply by the gem types that you hold 2 or more of: {gems}."),
    Element.CRESCENTITE: words(
        "Multiply by your sets of {lithium}, {explodium} and {uranium}, spent or not."
    ),
    Element.LINEARITE: words("Multiply by your full rows plus your full columns."),
    Element.BOULDERITE: words("Multiply by the boulders that you have surrounded."),
    Element.LITHIUM: words("Where a pattern is shown over the circle, dig it as a bonus."),
    Element.EXPLODIUM: words(
        "Place the pattern over the circle as Xs. Those cells count as filled, but their elements are "
        "lost, except {explodium}, which you collect and which explodes in turn."
    ),
    Element.URANIUM: words(
        "Spend one to fly a piece to any open side. Or spend one from an earlier round to dig any pattern "
        "of the Roll Sheet in place of the dice. Each one left is 1 point."
    ),
}


class ElementRule(NamedTuple):
    elements: tuple[Element, ...]
    rule: str
    values: str


def element_rules(pen: SheetPen, sheet: Sheet) -> Iterator[ElementRule]:
    used = elements_on(sheet)

    def names(elements: Iterable[Element]) -> str:
        return ", ".join(name_of(pen, element) for element in elements if element in used)

    for element, text in _RULES.items():
        if element in used:
            rule = tell(pen, text, gems=names(GEMS))
            if element is Element.GOLD and (shop := names(sheet.gold_shop)):
                rule = pen.say("With your 5th, you may take one of these for free: {shop}.", shop=shop)
            elif element in METALS and any(sheet.bonus_digs.get(metal) for metal in METALS):
                rule += " " + pen.say("A full track earns its bonus dig.")
            values = GETTERITE_VALUES if element is Element.GETTERITE else TRACK_VALUES.get(element, ())
            yield ElementRule(METALS if element in METALS else (element,), rule, " · ".join(map(str, values)))


def bonus_diggers(sheet: Sheet) -> list[Element]:
    return [
        element for element in BONUS_MARKS if element in elements_on(sheet) and sheet.bonus_digs.get(element)
    ]


def set_up(pen: SheetPen) -> str:
    return pen.say(
        "Everyone takes a Dig Sheet and a pen. Share the Roll Sheet that your sheets name, a blue die and "
        "a white one. Play {rounds} rounds. There are no turns: everyone plays at once.",
        rounds=ROUNDS,
    )


def a_round(pen: SheetPen, sheet: Sheet) -> Iterator[str | Heading]:
    mine = sheet.mine
    yield Heading(pen.say("1. Roll"))
    yield pen.say(
        "Anyone rolls the two dice and sets them on the Roll Sheet. Log both numbers in your Round Tracker."
    )
    yield Heading(pen.say("2. Dig"))
    yield pen.say(
        "Pick one die and mark its pattern in your mine, turned or flipped as you like. With “or”, take "
        "one option; with “both” or “all”, place every piece."
    )
    yield pen.say(
        "Your first piece covers a cell with an arrow: an open side. Each later piece shares an edge with "
        "a filled cell. Stay inside the mine, and off boulders and filled cells."
    )
    yield pen.say("Only if nothing on offer fits, dig one square or pass.")
    yield Heading(pen.say("3. Collect"))
    yield pen.say(
        "The pictures in the mine are elements. Once the whole pattern is down, outline one circle for "
        "each element under it, left to right. A full track takes no more."
    )
    if mine.row_bonus or mine.column_bonus:
        yield pen.say(
            "A full row or column, boulders aside, pays the element at its end. Cross that off and collect "
            "it."
        )
    if mine.boulder_bonus:
        yield pen.say(
            "A boulder pays its bonus, shown under the mine, once all the cells around it are filled."
        )
    if bonus_diggers(sheet):
        yield pen.say(
            "Bonus digs must be placed this round, in any order, by the usual rules. Each collects at once."
        )


def the_end(pen: SheetPen) -> str:
    return pen.say(
        "Each track scores the value over its last outlined circle. Add them up. The highest total wins, "
        "and a tie is shared."
    )


def marking(pen: SheetPen, sheet: Sheet) -> str:
    text = pen.say("Write the round's number in each cell that you dig. Dots or lines work too.")
    if letters := [f"{BONUS_MARKS[each]}\xa0=\xa0{name_of(pen, each)}" for each in bonus_diggers(sheet)]:
        text += " " + pen.say("A bonus dig gets its letter: {letters}.", letters=", ".join(letters))
    return text


GAP_MM = 2.5
_HIGHEST_ROW_MM = 35


def draw_aid(pen: SheetPen, sheet: Sheet, paper: Paper) -> None:
    rules = tuple(element_rules(pen, sheet))
    play = (
        Heading(pen.say("Set up")),
        set_up(pen),
        *a_round(pen, sheet),
        Heading(pen.say("The end")),
        the_end(pen),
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
        draw_elements(
            pen, rules, Rect(left.right + GAP_MM, room.y, room.right - left.right - GAP_MM, room.height)
        )

    pen.stamp((paper, rules, play), art)


def draw_page(pen: SheetPen, paper: Paper, title: str) -> Rect:
    """The sky, the heading and the credit. Gives the room between them."""
    frame = frame_on(paper)
    starless = (frame._replace(height=15), frame.moved(0, frame.height - 7))
    pen.stamp(("page", paper), lambda: draw_background(pen, frame, starless))
    draw_logo(pen, frame.x + 5, frame.y + 8.5, 10)
    pen.text(title, frame.right - 5, frame.y + 8.5, 6.5, pen.theme.on_sky, Font.DISPLAY, Align.RIGHT, 130)
    credit = pen.edition.credits(pen.say("For the game Gem Getter Galactic."))
    colour = pen.theme.quiet_on_sky
    pen.text(
        credit, frame.centre[0], frame.bottom - 3.5, 2.8, colour, Font.PLAIN, Align.CENTRE, frame.width - 10
    )
    return Rect(frame.x + 4, frame.y + 16, frame.width - 8, frame.height - 23)


def draw_panel(pen: SheetPen, card: Rect) -> Rect:
    """Gives the room on it."""
    draw_card(pen, card, corner_mm=2.5)
    return card.grown(-3.5)


def draw_elements(pen: SheetPen, rules: Sequence[ElementRule], card: Rect) -> None:
    draw_card(pen, card, corner_mm=2.5)
    pitch = min(_HIGHEST_ROW_MM, (card.height - 2) / max(1, len(rules)))
    # With few elements, all is larger.
    scale = min(1.35, pitch / 13.2)
    for index, (elements, rule, values) in enumerate(rules):
        top = card.y + 1 + index * pitch
        if index:
            pen.draw(line((card.x + 3, top), (card.right - 3, top)), stroke=RULE.lighter(0.5), width_mm=0.2)
        places = ((0, 0),) if len(elements) == 1 else ((0, -2.7), (-3, 2.6), (3, 2.6))
        with pen.at(card.x + 9 * scale, top + pitch / 2, scale):
            for element, place in zip(elements, places, strict=True):
                draw_icon(pen, element, *place, 9 if len(elements) == 1 else 5.4)
        x, y = card.x + 17 * scale, top + pitch / 2 - 3.9 * scale
        room = card.right - 3.5 - x
        taken = pen.text(values, x + room, y, 3.3 * scale, HEADING, align=Align.RIGHT)
        pen.text(
            ", ".join(name_of(pen, each) for each in elements), x, y, 3.6 * scale, room_mm=room - taken - 3
        )
        pen.prose(rule, Rect(x, y + 2.1 * scale, room, top + pitch - y - 2.2 * scale), 3.15 * scale)
