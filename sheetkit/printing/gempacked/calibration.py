"""One leaf that shows whether a printer keeps the size, and how far it puts the backs from the fronts."""

from sheetkit.messages import Option, Phrasebook
from sheetkit.paper.card_markers import Side
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, RULE, TEXT
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import circle, line, merged, rectangle
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.gempacked.imposition import Duplex, Place, Press, behind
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
    title = pen.say("Calibration: the front") if side is Side.FRONT else pen.say("Calibration: the back")
    pen.text(title, x, 30, 7, TEXT, Font.DISPLAY, Align.CENTRE, room_mm)
    if side is Side.FRONT:
        steps: tuple[str, ...] = (
            pen.say("Print both pages on one leaf, at actual size, flipped on the long edge.")
            if press.duplex is Duplex.LONG
            else pen.say("Print both pages on one leaf, at actual size, flipped on the short edge."),
            pen.say(
                "Measure the bar. If it is not {length} mm long, turn off Fit to page and print again.",
                length=BAR_MM,
            ),
            pen.say("Then turn the leaf over."),
        )
        pen.draw(circle(*_SPOT.centre, 5), BLACK)
        pen.draw(line((x - 45, y), (x + 45, y)) + line((x, y - 45), (x, y + 45)), stroke=BLACK, width_mm=0.4)
    else:
        right, down = press.back_offset_mm
        own = f"{right:g},{down:g}"
        so_far = pen.say("Add this page's own offset, {offset}.", offset=own)
        duplex, offset = (phrasebook.say(Option(name)) for name in ("duplex", "back-offset"))
        steps = (
            pen.say(
                "Hold this side towards you, against a light. The spot must show inside the ring. If it "
                "does not, the printer flips on the other edge: change {option} or the printer's setting.",
                option=duplex,
            ),
            pen.say("Read where the cross behind cuts the two scales.")
            + f" {so_far}" * bool(right or down)
            + " "
            + pen.say("Print the cards with {option} X,Y.", option=offset),
        )
        pen.draw(circle(*behind(Place(_SPOT, 0), press).box.centre, 8), stroke=BLACK, width_mm=0.4)
        _draw_scales(pen, x + right, y + down)
    pen.prose(steps, Rect(_LEFT_MM, 48, room_mm, 42), 3.8)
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
