"""The rulebook's pictures: a mine with digs in it, a track, and the table from above."""

from collections.abc import Sequence

from sheetkit.galactic.cells import Cell, column_name
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Mine
from sheetkit.galactic.pieces import Die, Roll
from sheetkit.galactic.play import Step
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.pages import DigPage, RollPage
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import BLACK, QUIET_TEXT, RULE, TEXT, WHITE, Rgb
from sheetkit.printing.drawing.fonts import Font
from sheetkit.printing.drawing.paths import Point, circle, line, merged, polar, polygon, rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.dice import draw_die
from sheetkit.printing.galactic.dig_sheet import draw_bonus, draw_ground, draw_without_code
from sheetkit.printing.galactic.manifest import UNKNOWN
from sheetkit.printing.galactic.roll_sheet import draw_roll_sheet_without_code
from sheetkit.printing.galactic.terms import elements_on
from sheetkit.printing.galactic.theme import BLUE_DIE, MULTIPLIER, SheetPen, draw_icon, tint

PEN = BLUE_DIE.darker(0.35)
_CELL = 10
_ARROW_DEGREES = (0, -90, 90, 180)


def draw_mine(pen: SheetPen, mine: Mine, room: Rect, earlier: Sequence[Step], fresh: Sequence[Step]) -> None:
    """The `fresh` steps stand out."""
    bonus = _CELL * (1.1 if mine.row_bonus or mine.column_bonus else 0.3)
    width, height = ((count + 0.7) * _CELL + bonus for count in (mine.columns, mine.rows))
    scale = min(room.width / width, room.height / height)
    with pen.at(
        room.centre[0] + (0.7 * _CELL - width / 2) * scale,
        room.centre[1] + (0.7 * _CELL - height / 2) * scale,
        scale,
    ):
        for step in (*earlier, *fresh):
            colour = tint(pen, MULTIPLIER, 0.45) if step in fresh else tint(pen, RULE, 0.8)
            pen.draw(merged(rectangle(_box_of(cell)) for cell in step.cells), colour)
        dug = {cell for step in (*earlier, *fresh) for cell in step.cells}
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells.keys() - dug)), WHITE)
        for cell in sorted(mine.cells):
            draw_ground(pen, mine, cell, _box_of(cell))
        pen.draw(merged(rectangle(_box_of(cell)) for cell in sorted(mine.cells)), stroke=RULE, width_mm=0.3)
        _draw_margins(pen, mine)
        for step in (*earlier, *fresh):
            is_fresh = step in fresh
            pen.draw(
                merged(line(*ends) for ends in _edges(step.cells)),
                stroke=PEN if is_fresh else QUIET_TEXT,
                width_mm=1 if is_fresh else 0.45,
            )
            for cell in step.cells:
                font, colour = (Font.BOLD, PEN) if is_fresh else (Font.PLAIN, QUIET_TEXT)
                pen.text(step.mark, *_box_of(cell).centre, 6.5, colour, font, Align.CENTRE)


def _box_of(cell: Cell) -> Rect:
    return Rect(_CELL * cell.column, _CELL * cell.row, _CELL, _CELL)


def _edges(cells: Sequence[Cell]) -> list[tuple[Point, Point]]:
    sides = [
        (corners[index - 1], corners[index])
        for cell in cells
        for corners in [_box_of(cell).corners]
        for index in range(4)
    ]
    return [(start, end) for start, end in sides if (end, start) not in sides]


def _draw_margins(pen: SheetPen, mine: Mine) -> None:
    for cell in sorted(mine.open):
        for other, degrees in zip(cell.beside(), _ARROW_DEGREES, strict=True):
            if other not in mine.cells:
                with pen.at(*polar(_CELL / 2 + 0.4, degrees, _box_of(cell).centre), degrees=degrees):
                    pen.draw(polygon([(0, 0), (-1.5, -1.6), (1.5, -1.6)]), Rgb.of("0b9464"))
    for column in range(mine.columns):
        pen.text(column_name(column), _CELL * (column + 0.5), -4.6, 4, QUIET_TEXT, align=Align.CENTRE)
        if bonus := mine.column_bonus.get(column):
            draw_bonus(pen, bonus, Rect(_CELL * column + 1, _CELL * mine.rows + 2.6, 8, 8.4))
    for row in range(mine.rows):
        pen.text(str(row + 1), -4.8, _CELL * (row + 0.5), 4, QUIET_TEXT, align=Align.CENTRE)
        if bonus := mine.row_bonus.get(row):
            draw_bonus(pen, bonus, Rect(_CELL * mine.columns + 2.6, _CELL * row + 1, 8.4, 8))


def draw_track(
    pen: SheetPen, element: Element, written: Sequence[str], count: int, x: float, y: float
) -> None:
    """Its first `count` places. `written` has an entry for each that is filled."""
    draw_icon(pen, element, x + 3, y, 6)
    for index in range(count):
        middle = x + 11.5 + 7 * index
        if element is Element.GETTERITE:
            pen.draw(rounded(Rect.around(middle, y, 5.6), 0.6), WHITE, RULE)
            pen.text("".join(written[index : index + 1]), middle, y, 4.6, PEN, align=Align.CENTRE)
        else:
            is_filled = index < len(written)
            pen.draw(circle(middle, y, 2.6), WHITE, PEN if is_filled else RULE, 0.8 if is_filled else 0.25)


def draw_table(pen: SheetPen, page: DigPage, roll: Roll, room: Rect) -> None:
    """For two players. The sheets have no markers, so that this page is never scanned as one."""
    frame = geometry_of(page).frame
    scale = min(room.width / 2.3 / frame.width, room.height / 2.3 / frame.height)
    (x, y), width, height = room.centre, scale * frame.width, scale * frame.height
    with pen.at(x, y - 0.56 * height, scale), pen.at(-frame.centre[0], -frame.centre[1]):
        _draw_paper(pen, frame)
        rolled = RollPage(page.sheet.roll_sheet, page.kit, page.paper, page.ink)
        draw_roll_sheet_without_code(pen, rolled, UNKNOWN, Element.URANIUM in elements_on(page.sheet))
    for side, die in zip((-1, 1), Die, strict=True):
        with pen.at(x + 0.76 * side * width, y - 0.6 * height, degrees=14 * side):
            draw_die(pen, die, roll.of(die), Rect.around(0, 0, 0.2 * width))
        with pen.at(x + 0.58 * side * width, y + 0.59 * height, scale, -3 * side):
            with pen.at(-frame.centre[0], -frame.centre[1]):
                _draw_paper(pen, frame)
                draw_without_code(pen, page, geometry_of(page))
            with pen.at(95, 30, degrees=25):
                pen.draw(
                    polygon([(-5, -80), (5, -80), (5, 50), (0, 68), (-5, 50)]),
                    tint(pen, MULTIPLIER, 0),
                    TEXT,
                    1.5,
                )


def draw_photographing(pen: SheetPen, room: Rect) -> None:
    """A phone that has the whole sheet in view."""
    with pen.at(*room.centre, min(room.width / 104, room.height / 60)):
        pen.draw(rounded(Rect.around(0, 0, 102, 58), 8), TEXT if pen.theme.solid else WHITE, TEXT, 1)
        pen.draw(rounded(Rect(-46, -25, 78, 50), 2), tint(pen, RULE, 0.6), TEXT, 0.5)
        pen.draw(circle(41, 0, 5), WHITE, TEXT, 0.6)
        pen.draw(rectangle(sheet := Rect.around(-7, 0, 60, 42)), WHITE, QUIET_TEXT, 0.4)
        places = [
            (across, down) for across in (-26, 2, 26) for down in (-17, 0, 17) if (across, down) != (2, 0)
        ]
        pen.draw(merged(circle(sheet.centre[0] + across, down, 1.8) for across, down in places), BLACK)
        pen.draw(
            merged(rectangle(Rect(-28 + 4 * (n % 5), -10 + 4 * (n // 5), 4, 4)) for n in range(25)),
            stroke=RULE,
            width_mm=0.4,
        )
        pen.draw(
            merged(circle(0 + 3.5 * (n % 5), -8 + 4.5 * (n // 5), 1.2) for n in range(25)),
            stroke=RULE,
            width_mm=0.4,
        )


def _draw_paper(pen: SheetPen, frame: Rect) -> None:
    pen.draw(rectangle(frame.grown(6)), WHITE, RULE, 1)
