"""The rules on one page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sheetkit.galactic.elements import GEMS, GETTERITE_VALUES, METALS, TRACK_VALUES, Element
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper.markers import frame_on
from sheetkit.paper.pages import Paper
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import HEADING, QUIET_TEXT, RULE, WHITE
from sheetkit.printing.drawing.fonts import Font, wrapped
from sheetkit.printing.drawing.paths import line, rectangle
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.background import draw_background, draw_card, draw_logo
from sheetkit.printing.galactic.theme import BLUE_DIE, SheetPen, draw_icon

_TEXT_MM = 3.15

_PLAY = (
    (
        "Set up",
        "Everyone takes a Dig Sheet and a pen. Share the Roll Sheet that your sheets name, a blue die "
        f"and a white one. Play {ROUNDS} rounds, all at the same time.",
    ),
    (
        "1. Roll",
        "Anyone rolls the two dice and sets them on the Roll Sheet. "
        "Log both numbers in your Round Tracker, if you like.",
    ),
    (
        "2. Dig",
        "Pick one die and mark its pattern in your mine, turned or flipped as you like. With “or”, take one "
        "option; with “both” or “all”, place every piece.",
        "Your first piece covers a cell on an open side. Each later piece shares an edge with a filled cell. "
        "Stay inside the mine, and off boulders and filled cells.",
        "Only if nothing on offer fits, dig one square or pass.",
    ),
    (
        "3. Collect",
        "Once the whole pattern is down, outline one circle for each element under it, left to right. "
        "A full track takes no more.",
        "A row or column pays its bonus when it is full, boulders aside; a boulder, when the cells "
        "around it are filled. Cross the bonus off and collect it.",
        "Bonus digs must be placed this round, in any order, by the usual rules. Each collects at once.",
    ),
    (
        "The end",
        "Take the value over each last outlined circle, and follow the notes on the right. "
        "Highest total wins; a tie is shared.",
    ),
)
_MARKING = (
    "Write the round's number in each cell that you dig (dots or lines work too); R, T, P or L for a bonus "
    "dig; X for an explosion. To have it scored, photograph the whole sheet."
)
_SAMPLE_MARKS = (
    (Element.GOLD, "3", "dug in the third round"),
    (Element.DIAMOND, "L", "a Lithium bonus dig"),
    (Element.STELLARITE, "X", "lost in an explosion"),
)


@dataclass(frozen=True)
class _Row:
    elements: tuple[Element, ...]
    rule: str
    values: str = ""


def draw_aid(pen: SheetPen, sheet: Sheet, paper: Paper) -> None:
    rows = _rows(sheet)
    pen.stamp((paper, rows), lambda: _draw(pen, rows, frame_on(paper)))


def _rows(sheet: Sheet) -> tuple[_Row, ...]:
    def track(element: Element, rule: str) -> _Row:
        return _Row((element,), rule, _joined(TRACK_VALUES[element]))

    shop = ", ".join(element.label for element in sheet.gold_shop)
    metal_digs = any(sheet.bonus_digs.get(metal) for metal in METALS)
    return (
        _Row(
            METALS,
            "Score sets of all three: your shortest track counts."
            + " A full one earns its bonus dig." * metal_digs,
            _joined(TRACK_VALUES[METALS[0]]),
        ),
        track(Element.GOLD, f"With your 5th, you may buy one of: {shop}." if shop else "Dips at the 5th."),
        track(Element.DIAMOND, "A steady 4 points each."),
        track(Element.STELLARITE, "Each is worth more than the last."),
        _Row(
            (Element.GETTERITE,),
            "Write either of this round's dice in the next box. Score by how many numbers differ.",
            _joined(GETTERITE_VALUES),
        ),
        track(
            Element.SPACE_PEARL,
            "With your first, circle Gold, Diamond, Stellarite or Getterite for good. Multiply by how many "
            "of that you hold.",
        ),
        track(
            Element.NEBULITE,
            f"Multiply by the gem types that you hold 2 or more of. The {len(GEMS)} gems are Diamond to "
            "Boulderite on this page.",
        ),
        track(Element.CRESCENTITE, "Multiply by your sets of Lithium, Explodium and Uranium, spent or not."),
        track(Element.LINEARITE, "Multiply by your full rows plus your full columns."),
        track(Element.BOULDERITE, "Multiply by the boulders that you have surrounded."),
        _Row((Element.LITHIUM,), "Where a pattern is shown over the circle, dig it as a bonus."),
        _Row(
            (Element.EXPLODIUM,),
            "Place the pattern over the circle as Xs. Those cells count as filled, but their elements are "
            "lost, except Explodium, which you collect and which explodes in turn.",
        ),
        _Row(
            (Element.URANIUM,),
            "Spend one to fly a piece to any open side. Or spend one from an earlier round to dig any "
            "pattern of the Roll Sheet in place of the dice. Each one left is 1 point.",
        ),
    )


def _draw(pen: SheetPen, rows: Sequence[_Row], frame: Rect) -> None:
    draw_background(pen, frame, starless=(frame._replace(height=15), frame.moved(0, frame.height - 7)))
    draw_logo(pen, frame.x + 5, frame.y + 8.5, 10)
    right = frame.right - 5
    pen.text("HOW TO PLAY", right, frame.y + 8.5, 6.5, pen.theme.on_sky, Font.DISPLAY, Align.RIGHT)
    top, bottom = frame.y + 16, frame.bottom - 7
    _draw_play(pen, Rect(frame.x + 4, top, 104, bottom - top))
    _draw_elements(pen, rows, Rect(frame.x + 110.5, top, frame.width - 114.5, bottom - top))
    credit = "An unofficial aid, made with sheetkit. The game's own rulebook has the full rules."
    pen.text(credit, frame.centre[0], bottom + 3.5, 2.6, pen.theme.quiet_on_sky, Font.PLAIN, Align.CENTRE)


def _draw_play(pen: SheetPen, card: Rect) -> None:
    draw_card(pen, card, corner_mm=2.5)
    x, y = card.x + 4, card.y + 6
    for heading, *paragraphs in (*_PLAY, ("Marking your sheet", _MARKING)):
        pen.text(heading, x, y, 4.6, HEADING, Font.DISPLAY)
        y += 5.4
        for paragraph in paragraphs:
            y = pen.paragraph(paragraph, x, y, 3.4, card.width - 8) + 1.1
        y += 2.1
    pitch = (card.width - 8) / len(_SAMPLE_MARKS)
    for index, (element, mark, meaning) in enumerate(_SAMPLE_MARKS):
        cell = Rect(x + index * pitch, card.bottom - 14, 10, 10)
        pen.draw(rectangle(cell), WHITE, RULE, 0.3)
        draw_icon(pen, element, *cell.centre, 7, pale=True)
        pen.text(mark, *cell.centre, 7, BLUE_DIE.darker(0.3), Font.PLAIN, Align.CENTRE)
        pen.paragraph(meaning, cell.right + 1.5, cell.y + 3.3, 2.9, pitch - 15, QUIET_TEXT)


def _draw_elements(pen: SheetPen, rows: Sequence[_Row], card: Rect) -> None:
    draw_card(pen, card, corner_mm=2.5)
    pitch = (card.height - 2) / len(rows)
    for index, row in enumerate(rows):
        top = card.y + 1 + index * pitch
        if index:
            pen.draw(line((card.x + 3, top), (card.right - 3, top)), stroke=RULE.lighter(0.5), width_mm=0.2)
        size = 9 if len(row.elements) == 1 else 5.4
        places = ((0, 0),) if len(row.elements) == 1 else ((0, -2.7), (-3, 2.6), (3, 2.6))
        for element, (across, down) in zip(row.elements, places, strict=True):
            draw_icon(pen, element, card.x + 9 + across, top + pitch / 2 + down, size)
        x, room = card.x + 17.5, card.width - 21.5
        y = top + (2.8 if len(wrapped(row.rule, Font.PLAIN, _TEXT_MM, room)) > 1 else 4.5)
        pen.text(", ".join(element.label for element in row.elements), x, y, 3.6)
        pen.text(row.values, x + room, y, 3.3, HEADING, align=Align.RIGHT)
        pen.paragraph(row.rule, x, y + 4, _TEXT_MM, room)


def _joined(values: Iterable[int]) -> str:
    return " · ".join(map(str, values))
