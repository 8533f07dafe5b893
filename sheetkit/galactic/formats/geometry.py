"""Where everything is on a page, in millimetres. Printer, reader and overlay all ask here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.code import encode
from sheetkit.galactic.formats.format1 import METALS, PEARL_CHOICES, ROUNDS
from sheetkit.galactic.formats.format2 import Boxes, Plan, plan_of
from sheetkit.galactic.formats.pages import DigPage, Page
from sheetkit.galactic.rules.mines import Element, Mine
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.sheets import Sheet

_Name = TypeVar("_Name")

# By format: where the code's box ends on the right, and its side by the most bytes that a QR version holds.
# Format 2 has modules of 0.92 mm up to version 7. In either format, none is under 0.8 mm.
_CODE_RIGHT = {1: 254, 2: 255.4}
_CODE_SIDES_MM = {1: {180: 50.0}, 2: {62: 35.9, 84: 39.6, 106: 43.3, 122: 47.0, 180: 50.0}}
_LARGEST_CODE_MM = 60

# The other lengths here are format 1's.
MINE_AREA = Rect(17, 17.5, 120, 120)
MAX_CELL_MM = 17
CIRCLE_MM = 6
CHOICE_MM = 7
DIGIT_MM = 7.2
TICK_MM = 5.5
GETTERITE_POINT_BOXES = 6

_SCORES_LEFT, _SCORES_RIGHT, _SCORES_BOTTOM = 152.5, 254, 184.5
_TRACKS_LEFT = 170
_CIRCLE_PITCH = 8.2
_POINTS_WIDTH, _POINTS_HEIGHT = 10.5, 7.5
_GAP = 0.9
# Shares of the height under the code, from the top.
_SCORE_ROWS = (
    (("metals",), 28.5),
    (("gold",), 21),
    (("diamond",), 11.6),
    (("stellarite",), 11.6),
    (("getterite",), 17),
    (("space_pearl",), 13),
    (("nebulite", "crescentite"), 15.4),
    (("linearite", "boulderite"), 15.4),
)


@dataclass(frozen=True)
class Geometry:
    """`fields` are read and `extras` are tolerated. `panels` only guide the art, which may change."""

    size_mm: tuple[float, float]
    frame: Rect
    markers: Mapping[int, Rect]
    # The QR symbol with its quiet zone.
    code: Rect
    fields: Mapping[str, Rect]
    extras: Mapping[str, Rect]
    panels: Mapping[str, Rect]


def geometry_of(page: Page) -> Geometry:
    if isinstance(page, DigPage) and (places := page.places):
        return Geometry(
            places.size_mm, Rect(0, 0, *places.size_mm), {}, Rect(0, 0, 0, 0), places.fields, {}, {}
        )
    frame, length = pages.frame_on(page.paper), len(encode(page))
    sides_mm = (mm for most, mm in _CODE_SIDES_MM[page.format].items() if length <= most)
    code_mm = next(sides_mm, _LARGEST_CODE_MM)
    code = Rect(_CODE_RIGHT[page.format] - code_mm, 0, code_mm, code_mm)
    ids, parts = pages.ROLL_SHEET_IDS, (Boxes(), Boxes(), Boxes())
    if isinstance(page, DigPage):
        ids = pages.DIG_SHEET_IDS
        parts = _format1_plan(page.sheet, code) if page.format == 1 else plan_of(page, code)

    def placed(boxes: Mapping[_Name, Rect]) -> dict[_Name, Rect]:
        return {name: box.moved(frame.x, frame.y).rounded() for name, box in boxes.items()}

    return Geometry(
        page.paper.size_mm,
        frame,
        placed(pages.marker_boxes(ids[page.format][0], page.format)),
        code.moved(frame.x, frame.y).rounded(),
        *map(placed, parts),
    )


def _format1_plan(sheet: Sheet, code: Rect) -> tuple[Boxes, Boxes, Boxes]:
    plan = Plan(sheet, sheet.elements)
    _plan_mine(plan, sheet.mine)
    _plan_boulder_bonuses(plan, sheet.mine)
    _plan_scores(plan, sheet, top=code.bottom + 1.5)
    _plan_fuel(plan, sheet)
    _plan_rounds(plan, Rect(_SCORES_LEFT, 0, code.x - 1.5 - _SCORES_LEFT, code.height))
    _plan_footer(plan)
    return plan.fields, plan.extras, plan.panels


def _plan_mine(plan: Plan, mine: Mine) -> None:
    # Whole tenths, so that neighbouring cells share their edges exactly.
    size = min(MAX_CELL_MM, 10 * MINE_AREA.width // max(mine.columns, mine.rows) / 10)
    plan.cells(Rect.around(*MINE_AREA.centre, size * mine.columns, size * mine.rows), size)


def _plan_boulder_bonuses(plan: Plan, mine: Mine) -> None:
    """Outside the mine, so that crossing one off is never taken for digging the boulder."""
    panel = plan.panels["boulders"] = Rect(0, 152, 150.5, 11.5)
    left = 18
    paying = sorted(mine.boulder_bonus)
    lines = 1 if len(paying) <= 7 else 2
    per_line = max(5, -(-len(paying) // lines))
    width, height = (panel.right - left - 0.5) / per_line, (panel.height - 1) / lines
    for index, cell in enumerate(paying):
        line, place = divmod(index, per_line)
        slot = Rect(left + place * width, panel.y + 0.5 + line * height, width, height)
        plan.extras[f"bonus.boulder.{cell}"] = slot.grown(-0.8 if lines == 1 else -0.25)


def _plan_scores(plan: Plan, sheet: Sheet, top: float) -> None:
    unit = (_SCORES_BOTTOM + _GAP - top) / sum(share for _, share in _SCORE_ROWS)
    for lines, share in _SCORE_ROWS:
        edges = (_SCORES_LEFT, _SCORES_RIGHT + _GAP) if len(lines) == 1 else (_SCORES_LEFT, 196.9, 254.9)
        for line, left, right in zip(lines, edges, edges[1:], strict=False):
            panel = plan.panels[line] = Rect(left, top, right - left - _GAP, share * unit - _GAP)
            y = panel.centre[1] if len(lines) == 1 else panel.bottom - 1 - _POINTS_HEIGHT / 2
            x = panel.right - 1.2 - _POINTS_WIDTH / 2
            plan.extras[f"points.{line}"] = Rect.around(x, y, _POINTS_WIDTH, _POINTS_HEIGHT)
        top += share * unit

    def last_line(line: str) -> float:
        return plan.panels[line].bottom - 0.9 - CIRCLE_MM / 2

    metal_pitch = (plan.panels["metals"].height - 3.9) / len(METALS)
    for index, metal in enumerate(METALS):
        y = last_line("metals") - (len(METALS) - 1 - index) * metal_pitch
        plan.circles(metal, _TRACKS_LEFT, y, _CIRCLE_PITCH)
        if sheet.bonus_dig(metal, sheet.capacity[metal]):
            plan.extras[f"bonus.{metal}.{sheet.capacity[metal]}"] = Rect.around(233.9, y, 13.4, 6.4)

    plan.circles(Element.GOLD, _TRACKS_LEFT, plan.panels["gold"].y + 6.6, _CIRCLE_PITCH)
    for index, element in enumerate(sheet.gold_shop):
        x = _TRACKS_LEFT + CHOICE_MM / 2 + index * 72 / max(4, len(sheet.gold_shop))
        plan.fields[fields.gold_purchase(element)] = Rect.around(x, last_line("gold") - 0.4, CHOICE_MM)

    for element in (Element.DIAMOND, Element.STELLARITE):
        plan.circles(element, _TRACKS_LEFT, last_line(element), _CIRCLE_PITCH)

    panel = plan.panels["getterite"]
    boxes = sheet.capacity[Element.GETTERITE]
    pitch = min(9.4, (70.8 - DIGIT_MM) / (boxes - 1))
    for index in range(boxes):
        x = _TRACKS_LEFT + index * pitch
        plan.fields[fields.getterite(index + 1)] = Rect(x, panel.y + 1, DIGIT_MM, DIGIT_MM)
    for index in range(GETTERITE_POINT_BOXES):
        x = _TRACKS_LEFT + index * 11.8
        plan.extras[f"getterite_points.{index + 1}"] = Rect(x, panel.bottom - 5.6, 11, 5)

    plan.circles(Element.SPACE_PEARL, _TRACKS_LEFT, last_line("space_pearl"), pitch=7.4)
    for index, element in enumerate(PEARL_CHOICES):
        y = last_line("space_pearl") - 0.4
        plan.fields[fields.pearl_choice(element)] = Rect.around(208.3 + index * 9.6, y, CHOICE_MM)

    for element in (Element.NEBULITE, Element.CRESCENTITE, Element.LINEARITE, Element.BOULDERITE):
        plan.circles(element, plan.panels[element].x + 8.9, last_line(element), pitch=7.2)


def _plan_fuel(plan: Plan, sheet: Sheet) -> None:
    for element, left in ((Element.LITHIUM, 0), (Element.EXPLODIUM, 75.7)):
        panel = plan.panels[element] = Rect(left, 164.4, 74.8, 20.1)
        circles = sheet.capacity[element]
        pitch = min(11, 62 / max(circles, 1))
        plan.circles(element, left + 12 + (pitch - CIRCLE_MM) / 2, panel.bottom - 4.2, pitch)
        for circle in sorted(sheet.bonus_digs.get(element, {})):
            x = plan.fields[fields.track(element, circle)].centre[0]
            plan.extras[f"bonus.{element}.{circle}"] = Rect.around(x, panel.y + 6.2, pitch - 0.6, 10.4)

    panel = plan.panels["uranium"] = Rect(12.5, 185.4, 125, 11.6)
    circles = sheet.capacity[Element.URANIUM]
    pitch = min(17, 112 / max(circles, 1))
    y = panel.bottom - 4.2
    plan.circles(Element.URANIUM, panel.x + 13.2, y, pitch)
    for number in range(1, circles + 1):
        x = plan.fields[fields.track(Element.URANIUM, number)].right + (1.5 if pitch > 15 else 0.9)
        plan.fields[fields.uranium_used(number)] = Rect(x, y - TICK_MM / 2, TICK_MM, TICK_MM)


def _plan_rounds(plan: Plan, panel: Rect) -> None:
    plan.panels["rounds"] = panel
    per_column = 5
    column_width, pitch = panel.width / 2, (panel.height - 8) / per_column
    between = 1.2 if column_width > 22 else 0.7
    for index in range(ROUNDS):
        column, line = divmod(index, per_column)
        left, top = panel.x + column * column_width, panel.y + 8 + line * pitch
        white = Rect(left + column_width - between - DIGIT_MM, top, DIGIT_MM, DIGIT_MM)
        blue = white.moved(-DIGIT_MM - between, 0)
        plan.fields[fields.roll(index + 1, Die.BLUE)] = blue
        plan.fields[fields.roll(index + 1, Die.WHITE)] = white
        size = blue.x - left - 2 * between + (0.3 if between < 1 else 0)
        plan.extras[f"round.{index + 1}"] = Rect.around((left + blue.x) / 2, blue.centre[1], size)


def _plan_footer(plan: Plan) -> None:
    plan.panels["title"] = Rect(12.5, 0, 125, 11.5)
    panel = plan.panels["footer"] = Rect(_SCORES_LEFT, 185.4, _SCORES_RIGHT - _SCORES_LEFT, 11.6)
    y = panel.centre[1]
    plan.fields[fields.NAME] = Rect(panel.x + 9, y - 4.5, 43, 9)
    plan.extras["points.uranium"] = Rect.around(221, y, _POINTS_WIDTH, _POINTS_HEIGHT)
    plan.extras["points.total"] = Rect(panel.right - 16.2, y - 4.5, 15, 9)
