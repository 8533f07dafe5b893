"""The rules on one page, and the frame and the table of elements that the rulebook shares with it."""

from collections.abc import Sequence

from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.markers import frame_on
from sheetkit.paper.pages import Paper
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import HEADING, RULE
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import line
from sheetkit.printing.drawing.pen import Align, Heading
from sheetkit.printing.galactic import rules_text
from sheetkit.printing.galactic.background import draw_background, draw_card, draw_logo
from sheetkit.printing.galactic.rules_text import ElementRule
from sheetkit.printing.galactic.terms import name_of
from sheetkit.printing.galactic.theme import SheetPen, draw_icon

GAP_MM = 2.5
_HIGHEST_ROW_MM = 35


def draw_aid(pen: SheetPen, sheet: Sheet, paper: Paper) -> None:
    rules = tuple(rules_text.element_rules(pen, sheet))
    play = (
        Heading(pen.say("Set up")),
        rules_text.set_up(pen),
        *rules_text.a_round(pen, sheet),
        Heading(pen.say("The end")),
        rules_text.the_end(pen),
        Heading(pen.say("Marking your sheet")),
        rules_text.marking(pen, sheet),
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
