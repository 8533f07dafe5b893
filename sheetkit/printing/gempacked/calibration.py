"""One leaf that shows whether a printer keeps the size, and how far it puts the backs from the fronts."""

from sheetkit.messages import Option, Phrasebook
from sheetkit.paper.card_markers import Side
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, RULE, TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import circle, line, merged, rectangle
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.imposition import Place, Press, behind
from sheetkit.printing.gempacked.theme import CardPen

BAR_MM = 100
_REACH_MM = 10
# The scales lie this far from the middle, where each crosses one line of the front.
_ARM_MM = 25
_SPOT = Rect.around(30, 30, 14)
_LEFT_MM = 45


def draw_calibration(pen: CardPen, side: Side, press: Press, phrasebook: Phrasebook) -> None:
    x, y = (length / 2 for length in press.page_mm)
    room_mm = press.page_mm[0] - 2 * _LEFT_MM
    pen.text(f"Calibration: the {side}", x, 30, 7, TEXT, Font.DISPLAY, Align.CENTRE)
    if side is Side.FRONT:
        steps: tuple[str, ...] = (
            f"Print both pages on one leaf, at actual size, flipped on the {press.duplex} edge.",
            f"Measure the bar. If it is not {BAR_MM} mm long, turn off Fit to page and print again.",
            "Then turn the leaf over.",
        )
        pen.draw(circle(*_SPOT.centre, 5), BLACK)
        pen.draw(line((x - 45, y), (x + 45, y)) + line((x, y - 45), (x, y + 45)), stroke=BLACK, width_mm=0.4)
    else:
        right, down = press.back_offset_mm
        so_far = f"Add this page's own offset, {right:g},{down:g}. " if right or down else ""
        duplex, offset = (phrasebook.say(Option(name)) for name in ("duplex", "back-offset"))
        steps = (
            "Hold this side towards you, against a light. The spot must show inside the ring. "
            f"If it does not, the printer flips on the other edge: change {duplex} or the printer's setting.",
            f"Read where the cross behind cuts the two scales. {so_far}Print the cards with {offset} X,Y.",
        )
        pen.draw(circle(*behind(Place(_SPOT, 0), press).box.centre, 8), stroke=BLACK, width_mm=0.4)
        _draw_scales(pen, x + right, y + down)
    level = 52.0
    for step in steps:
        level = pen.paragraph(step, _LEFT_MM, level, 3.8, room_mm) + 2.5
    _draw_bar(pen, x - BAR_MM / 2, y + (65 if side is Side.FRONT else 85))


def _draw_bar(pen: CardPen, x: float, y: float) -> None:
    pen.draw(rectangle(Rect(x, y, BAR_MM, 2)), BLACK)
    for step in range(0, BAR_MM + 1, 10):
        pen.text(str(step), x + step, y + 7.5, 3, TEXT, Font.PLAIN, Align.CENTRE)
    ticks = (line((x + step, y + 2), (x + step, y + (3.5 if step % 10 else 5))) for step in range(1, BAR_MM))
    pen.draw(merged(ticks), stroke=BLACK, width_mm=0.12)
    pen.text(f"{BAR_MM} mm", x + BAR_MM / 2, y - 4, 4, TEXT, Font.BOLD, Align.CENTRE)


def _draw_scales(pen: CardPen, x: float, y: float) -> None:
    pen.draw(line((x - 8, y), (x + 8, y)) + line((x, y - 8), (x, y + 8)), stroke=RULE, width_mm=0.15)
    top, left = y - _ARM_MM, x - _ARM_MM
    for step in range(-_REACH_MM, _REACH_MM + 1):
        length = 2 if step % 5 else 4
        ticks = line((x + step, top), (x + step, top - length)) + line(
            (left, y + step), (left - length, y + step)
        )
        pen.draw(ticks, stroke=BLACK, width_mm=0.15)
        if not step % 5:
            label = f"{step:+}" if step else "0"
            pen.text(label, x + step, top - 6, 2.4, TEXT, Font.PLAIN, Align.CENTRE)
            pen.text(label, left - 5, y + step, 2.4, TEXT, Font.PLAIN, Align.RIGHT)
    pen.text("X", x + _REACH_MM + 4, top - 2, 4.5)
    pen.text("Y", left - 3.5, y + _REACH_MM + 5, 4.5)
