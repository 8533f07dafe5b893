"""Print format 2: a sheet as the bits of its code, and where its panels lie. Neither ever changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, permutations
from math import ceil
from typing import TypeVar

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields, format1
from sheetkit.galactic.formats.format1 import CONTENTS, ELEMENTS, SIZED_ELEMENTS, BitReader, BitWriter, Key
from sheetkit.galactic.formats.pages import DigPage, Medals
from sheetkit.galactic.rules import sheets
from sheetkit.galactic.rules.mines import METALS, PEARL_CHOICES, Bonus, Cell, Element, Mine, Rock, column_name
from sheetkit.galactic.rules.pieces import Die, Face, Pattern, Piece, Roll, RollSheet
from sheetkit.galactic.rules.sheets import BonusDigs, Capacity, Factor, Line, Scoring, Sheet

# The tables are on paper, so they never change, whatever becomes of the built-in layouts.

_Entry = TypeVar("_Entry")


def _patterns(text: str) -> tuple[Pattern, ...]:
    return tuple(tuple(map(Piece.parse, each.split("+"))) for each in text.split())


def _faces(pool: str, options: int = 1) -> tuple[Face, ...]:
    return tuple(permutations(_patterns(pool), options))


_COMPACT = "###/##. ###/#.# ###/.#./.#. ###/#../#.. .##/##./.#."
_SPIKY = "####/.#.. .#./###/.#. #../##./.## ##./.#./.##"
# What each face usually shows: blue 1 to 6, then white 1 to 6.
_FACES = (
    _faces("##/## #####", 2),
    _faces("###/.#. ###./..##", 2),
    _faces(_COMPACT),
    _faces(_COMPACT),
    _faces(_SPIKY),
    _faces(_SPIKY, 2),
    _faces("##/#. ####/#...", 2),
    _faces(_COMPACT),
    _faces("##/##+# ####+# ###/.#.+# .##/##.+#"),
    _faces("#+#+#+#"),
    _faces("###+## ##/#.+##"),
    _faces("##+##+# ###+#+# ##/#.+#+#"),
)
# Every piece of up to five squares, and sets of small ones.
_PATTERNS = _patterns(
    f"# ## ### ##/#. #### ##/## ###/.#. ###/#.. .##/##. ##### ###./..## ####/#... {_COMPACT} {_SPIKY} "
    "#+# ##+# ##+## ###+# ##/#.+# ###+## ##/#.+## #+#+# ##+#+# ##+##+# #+#+#+#"
)
_ASTEROID_SIDE = 10
_ASTEROID = [
    Cell.parse(f"{column}{row}")
    for row, columns in enumerate(
        ("CDEFG", "BCDEFGHI", "BCDEFGHIJ", *["ABCDEFGHIJ"] * 4, "ABCDEFGHI", "BCDEFGHI", "DEFGH"), 1
    )
    for column in columns
]
_SIZES = (7, 8, 5, 4)
_METAL_DIG = _patterns("##+#")[0]
_FUEL_DIGS = {
    Element.LITHIUM: dict(zip((2, 4, 5, 7), _patterns("# ## #+# ##+#"), strict=True)),
    Element.EXPLODIUM: dict(enumerate(_patterns("## ## ##/#. ### ##/##"), 1)),
}
_SHOP = (Element.DIAMOND, Element.STELLARITE, Element.GETTERITE, Element.SPACE_PEARL)
_FACTORS: tuple[Factor | Element, ...] = (
    *ELEMENTS,
    *map(Factor, ("none", "lines", "boulders", "gem_types", "fuel_sets", "metal_sets", "choice")),
)
# In place of the size that all bonuses of a group share.
_MIXED = 3


def _write_entry(bits: BitWriter, value: _Entry, table: Sequence[_Entry]) -> bool:
    """False if the table lacks the value, which the caller then writes in full."""
    is_listed = value in table
    bits.write(not is_listed, 1)
    if is_listed:
        bits.write(table.index(value), (len(table) - 1).bit_length())
    return is_listed


def _read_entry(bits: BitReader, table: Sequence[_Entry]) -> _Entry | None:
    return None if bits.read(1) else table[bits.read((len(table) - 1).bit_length())]


def _write_points(bits: BitWriter, points: Sequence[int]) -> None:
    """0, -1, 1, -2 become 0, 1, 2, 3, and each takes as many bits as the largest."""
    numbers = [2 * value if value >= 0 else -2 * value - 1 for value in points]
    bits.write(width := max(numbers).bit_length(), 4)
    for number in numbers:
        bits.write(number, width)


def _read_points(bits: BitReader, count: int) -> tuple[int, ...]:
    width = bits.read(4)
    numbers = [bits.read(width) for _ in range(count)]
    return tuple(-(number + 1) // 2 if number % 2 else number // 2 for number in numbers)


def write_sheet(bits: BitWriter, sheet: Sheet) -> None:
    write_rules(bits, sheet)
    write_mine(bits, sheet.mine)
    sizes = tuple(sheet.capacity[element] for element in SIZED_ELEMENTS)
    if not _write_entry(bits, sizes, [_SIZES]):
        for size in sizes:
            bits.write(size, 4)
    bonus_digs = {element: digs for element, digs in sheet.bonus_digs.items() if digs}
    if not _write_entry(bits, bonus_digs, [_usual_digs(sheet.capacity)]):
        format1.write_bonus_digs(bits, sheet, write_pattern)
    if not _write_entry(bits, sheet.gold_shop, [_SHOP]):
        format1.write_elements(bits, sheet.gold_shop, count_bits=3)
    write_roll_sheet(bits, sheet.roll_sheet)


def read_sheet(bits: BitReader) -> Sheet:
    rounds, scoring = _read_rules(bits)
    mine = _read_mine(bits)
    sizes = _read_entry(bits, [_SIZES]) or [bits.read(4) for _ in SIZED_ELEMENTS]
    capacity = format1.capacity_of(scoring, sizes)
    usual_digs = _read_entry(bits, [_usual_digs(capacity)])
    digs = usual_digs or format1.read_bonus_digs(bits, capacity, _read_pattern)
    gold_shop = _read_entry(bits, [_SHOP]) or format1.read_elements(bits, count_bits=3)
    return Sheet(mine, capacity, digs, gold_shop, read_roll_sheet(bits), rounds, scoring)


def _usual_digs(capacity: Capacity) -> BonusDigs:
    return {metal: {capacity[metal]: _METAL_DIG} for metal in format1.METALS} | _FUEL_DIGS


def write_rules(bits: BitWriter, sheet: Sheet) -> None:
    if not _write_entry(bits, sheet.rounds, [format1.ROUNDS]):
        bits.write(sheet.rounds, 4)
    if _write_entry(bits, sheet.scoring, [format1.SCORING]):
        return
    for name, usual in format1.SCORING.items():
        points, times = sheet.scoring[name]
        if not _write_entry(bits, points, [usual.points]):
            bits.write(len(points) - 1, 3)
            _write_points(bits, points)
        if not _write_entry(bits, times, [usual.times]):
            bits.write(_FACTORS.index(times), 5)


def _read_rules(bits: BitReader) -> tuple[int, Scoring]:
    def line(usual: Line) -> Line:
        points = _read_entry(bits, [usual.points]) or _read_points(bits, bits.read(3) + 1)
        return Line(points, _read_entry(bits, [usual.times]) or _FACTORS[bits.read(5)])

    rounds = _read_entry(bits, [format1.ROUNDS]) or bits.read(4)
    scoring = _read_entry(bits, [format1.SCORING])
    return rounds, scoring or {name: line(usual) for name, usual in format1.SCORING.items()}


def write_mine(bits: BitWriter, mine: Mine) -> None:
    outline = mine.columns, mine.rows, sorted(mine.cells)
    if _write_entry(bits, outline, [(_ASTEROID_SIDE, _ASTEROID_SIDE, _ASTEROID)]):
        for cell in _ASTEROID:
            if not _write_entry(bits, mine.cells[cell], [Rock.EMPTY]):
                bits.write(CONTENTS.index(mine.cells[cell]), 4)
    else:
        format1.write_grid(bits, mine)
    format1.write_open_cells(bits, mine)
    for keys, bonuses in format1.bonus_groups(mine):
        sizes = {len(bonuses.get(key, ())) for key in keys}
        bits.write(size := _MIXED if len(sizes) > 1 else max(sizes, default=0), 2)
        for bonus in (bonuses.get(key, ()) for key in keys):
            if size == _MIXED:
                bits.write(len(bonus), 2)
            for element in bonus:
                bits.write(ELEMENTS.index(element), 4)


def _read_mine(bits: BitReader) -> Mine:
    def bonus(size: int) -> Bonus:
        return tuple(ELEMENTS[bits.read(4)] for _ in range(bits.read(2) if size == _MIXED else size))

    def bonuses(keys: Sequence[Key]) -> dict[Key, Bonus]:
        size = bits.read(2)
        return {key: elements for key in keys if (elements := bonus(size))}

    if bits.read(1):
        return format1.read_mine(bits, *format1.read_grid(bits), bonuses)
    cells = {cell: _read_entry(bits, [Rock.EMPTY]) or CONTENTS[bits.read(4)] for cell in _ASTEROID}
    return format1.read_mine(bits, _ASTEROID_SIDE, _ASTEROID_SIDE, cells, bonuses)


def write_roll_sheet(bits: BitWriter, roll_sheet: RollSheet) -> None:
    for face, usual in zip((*roll_sheet.blue, *roll_sheet.white), _FACES, strict=True):
        if not _write_entry(bits, face, usual):
            bits.write(len(face) - 1, 1)
            for pattern in face:
                write_pattern(bits, pattern)


def read_roll_sheet(bits: BitReader) -> RollSheet:
    faces = tuple(
        _read_entry(bits, usual) or tuple(_read_pattern(bits) for _ in range(bits.read(1) + 1))
        for usual in _FACES
    )
    return RollSheet(blue=faces[: len(format1.FACES)], white=faces[len(format1.FACES) :])


def write_pattern(bits: BitWriter, pattern: Pattern) -> None:
    if not _write_entry(bits, pattern, _PATTERNS):
        format1.write_pattern(bits, pattern)


def _read_pattern(bits: BitReader) -> Pattern:
    return _read_entry(bits, _PATTERNS) or format1.read_pattern(bits)


def write_puzzle(bits: BitWriter, rolls: Sequence[Roll], medals: Medals | None) -> None:
    bits.write(bool(rolls), 1)
    for face in chain(*rolls):
        bits.write(face, 3)
    bits.write(bool(medals), 1)
    if medals:
        _write_points(bits, medals)


def read_puzzle(bits: BitReader, rounds: int) -> tuple[tuple[Roll, ...], Medals | None]:
    rolls = tuple(Roll(bits.read(3), bits.read(3)) for _ in range(rounds if bits.read(1) else 0))
    return rolls, Medals(*_read_points(bits, len(Medals._fields))) if bits.read(1) else None


# Lays out a Dig Sheet of format 2 from its rules, in millimetres of the frame. Prints depend on this.

Boxes = dict[str, Rect]
# The panels that stand side by side.
_Row = tuple[str, ...]

_CIRCLE_MM, _CHOICE_MM, _DIGIT_MM, _TICK_MM = 6, 7, 7.2, 5.5
_POINTS_MM = 10.5, 7.5
_LEAST_CELL_MM, _MOST_CELL_MM = 8.5, 18
_GAP = 0.8
_LEFT, _RIGHT = Rect(0, 0, 150.6, 185.6), Rect(151.6, 0, 114.4, 185.6)
# Between the markers of the bottom edge.
_LEFT_FOOT, _RIGHT_FOOT = Rect(11.4, 186.4, 127.2, 10.6), Rect(151.6, 186.4, 103, 10.6)
# At a panel's left, for its icon and name.
_STUB_MM, _HALF_STUB_MM = 28, 9
_FUELS = (Element.LITHIUM, Element.EXPLODIUM)
_TRACK_HEIGHT, _HALF_HEIGHT, _CHOICES_HEIGHT, _METAL_HEIGHT = 10, 13.6, 8.6, 7.1
_HEIGHTS = {"getterite": 15, "space_pearl": 11.4, "boulders": 10.5, "lithium": 17.6, "explodium": 17.6}
_MOST_STRETCH = 2.5
# The lines that may share a row, and how many circles they may then have together.
_PAIRS, _PAIRED_CIRCLES = (("nebulite", "crescentite"), ("linearite", "boulderite")), 10


@dataclass
class Plan:
    """Boxes in the frame, before it is placed on the paper. Both formats fill one."""

    sheet: Sheet
    used: frozenset[Element]
    fields: Boxes = field(default_factory=dict)
    extras: Boxes = field(default_factory=dict)
    panels: Boxes = field(default_factory=dict)

    def circles(self, element: Element, left: float, y: float, pitch: float) -> None:
        for index in range(self.sheet.capacity[element]):
            box = Rect(left + index * pitch, y - _CIRCLE_MM / 2, _CIRCLE_MM, _CIRCLE_MM)
            self.fields[fields.track(element, index + 1)] = box

    def cells(self, grid: Rect, size: float) -> None:
        """With the bonuses at the ends of their rows and columns."""
        mine, self.panels["mine"] = self.sheet.mine, grid

        def box_of(cell: Cell) -> Rect:
            return Rect(grid.x + size * cell.column, grid.y + size * cell.row, size, size)

        for cell in sorted(mine.cells):
            self.fields[fields.cell(cell)] = box_of(cell)
        for row, bonus in sorted(mine.row_bonus.items()):
            y = box_of(Cell(row, 0)).centre[1]
            self.extras[f"bonus.row.{row + 1}"] = Rect(grid.right + 3, y - 3.8, 4.6 + 3 * len(bonus), 7.6)
        for column, bonus in sorted(mine.column_bonus.items()):
            x = box_of(Cell(0, column)).centre[0]
            box = Rect(x - 3.8, grid.bottom + 3, 7.6, 4.6 + 3 * len(bonus))
            self.extras[f"bonus.column.{column_name(column)}"] = box

    def circles_of(self, name: str) -> int:
        return self.sheet.capacity[Element(name)]

    def has_second_row(self, name: str) -> bool:
        """For the shop, or for the Pearl's choices where a long track leaves them no room."""
        if name == Element.GOLD:
            return not self.used.isdisjoint(self.sheet.gold_shop)
        return name == Element.SPACE_PEARL and self.circles_of(name) > 5

    def least_height(self, row: _Row) -> float:
        if row[0] == sheets.METAL_LINE:
            return 4.2 + _METAL_HEIGHT * len(self.used.intersection(METALS))
        if row in _PAIRS:
            return _HALF_HEIGHT
        return _HEIGHTS.get(row[0], _TRACK_HEIGHT) + _CHOICES_HEIGHT * self.has_second_row(row[0])

    def height_of(self, rows: list[_Row]) -> float:
        """With a gap above each. It is rounded, as Python's versions add floats differently."""
        return round(sum(self.least_height(row) + _GAP for row in rows), 1)


def plan_of(page: DigPage, code: Rect) -> tuple[Boxes, Boxes, Boxes]:
    """The fields, extras and panels. An element that the sheet lacks has none."""
    plan = Plan(page.sheet, page.sheet.elements)
    top = _plan_rounds(plan, page, code)
    right, left = _rows_of(plan, round(_RIGHT.bottom - top, 1))
    bottom = _LEFT.bottom - plan.height_of(left)
    _plan_rows(plan, right, Rect(_RIGHT.x, top, _RIGHT.width, _RIGHT.bottom - top))
    _plan_rows(plan, left, Rect(_LEFT.x, bottom, _LEFT.width, _LEFT.bottom - bottom))
    plan.panels["hints"] = _LEFT_FOOT
    if Element.URANIUM in plan.used:
        _plan_uranium(plan, _LEFT_FOOT)
        bottom -= 6.4
        plan.panels["hints"] = Rect(_LEFT.x, bottom, _LEFT.width, 6.4)
    _plan_mine(plan, page.sheet.mine, bottom)
    plan.panels |= {"title": _LEFT_FOOT._replace(y=0), "footer": _RIGHT_FOOT}
    plan.fields[fields.NAME] = Rect(_RIGHT_FOOT.x + 10, _RIGHT_FOOT.y + 1.1, 38, 8.4)
    plan.extras["points.total"] = Rect(_RIGHT_FOOT.right - 16.2, _RIGHT_FOOT.y + 1.1, 15, 8.4)
    return plan.fields, plan.extras, plan.panels


def _rows_of(plan: Plan, room_mm: float) -> tuple[list[_Row], list[_Row]]:
    """Those beside the mine, and those under it."""
    lines = {sheets.line_of(element) for element in plan.used if element is not Element.URANIUM}
    rows: list[_Row] = [(name,) for name in plan.sheet.scoring if name in lines]
    boulders: list[_Row] = [("boulders",)] if plan.sheet.mine.boulder_bonus else []
    fuels = tuple(fuel.value for fuel in _FUELS if fuel in plan.used)
    if plan.height_of(everything := [*rows, *((fuel,) for fuel in fuels), *boulders]) <= room_mm:
        return everything, []
    for pair in reversed(_PAIRS):
        is_short = sum(map(plan.circles_of, pair)) <= _PAIRED_CIRCLES
        if plan.height_of(rows) > room_mm and lines.issuperset(pair) and is_short:
            first = rows.index(pair[:1])
            rows[first : first + 2] = [pair]
    fitting = max(count for count in range(len(rows) + 1) if plan.height_of(rows[:count]) <= room_mm)
    return rows[:fitting], [*boulders, *rows[fitting:], *[fuels] * bool(fuels)]


def _plan_rows(plan: Plan, rows: list[_Row], area: Rect) -> None:
    """They share the spare height, and those of one row the width that their circles leave."""
    gaps, top = _GAP * len(rows), area.y
    for row in rows:
        stretch = min(_MOST_STRETCH, (area.height - gaps) / (plan.height_of(rows) - gaps))
        height, left = stretch * plan.least_height(row), area.x
        tracks = [7.1 * plan.circles_of(name) if len(row) > 1 else 0 for name in row]
        spare = (area.width + _GAP - sum(tracks)) / len(row)
        for name, track in zip(row, tracks, strict=True):
            panel = plan.panels[name] = Rect(left, top + _GAP, track + spare - _GAP, height)
            if name == "boulders":
                _plan_boulders(plan, panel)
            elif name in _FUELS:
                _plan_fuel(plan, Element(name), panel)
            else:
                _plan_line(plan, name, panel, is_half=len(row) > 1)
            left = panel.right + _GAP
        top += height + _GAP


def _plan_line(plan: Plan, name: str, panel: Rect, is_half: bool) -> None:
    sheet, left = plan.sheet, panel.x + (_HALF_STUB_MM if is_half else _STUB_MM)
    # The middle of a lone track, or the first of several. Its values stand above it.
    y = panel.centre[1] + 6.3 - plan.least_height((name,)) / 2 + 1.8 * is_half
    plan.extras[f"points.{name}"] = Rect.around(panel.right - 6.4, panel.centre[1] + 2 * is_half, *_POINTS_MM)
    if name == sheets.METAL_LINE:
        metals, last = list(filter(plan.used.__contains__, METALS)), plan.circles_of(METALS[0])
        # The further apart circles lie, the better they are read.
        pitch, down = min(9.2, 59.8 / last), min(9.2, (panel.height - 3.9) / len(metals))
        for index, metal in enumerate(metals):
            middle = panel.centre[1] + 1.55 + (index - (len(metals) - 1) / 2) * down
            plan.circles(metal, left, middle, pitch)
            if sheet.bonus_dig(metal, last):
                x = left + pitch * last - 0.4
                plan.extras[f"bonus.{metal}.{last}"] = Rect(x, middle - 3.1, 13.2, 6.2)
    elif name == Element.GETTERITE:
        for index in range(plan.circles_of(name)):
            plan.fields[fields.getterite(index + 1)] = Rect(left + 8.2 * index, y - 5.4, _DIGIT_MM, _DIGIT_MM)
        for index in range(len(sheet.scoring[name].points)):
            plan.extras[f"getterite_points.{index + 1}"] = Rect(left + 24.1 + 8.2 * index, y + 2.6, 8.2, 5.8)
    else:
        # A factor or a hazard needs room for its words.
        is_plain = sheet.scoring[name].times is Factor.NONE and min(sheet.scoring[name].points) >= 0
        pitch = 9.2 if is_plain else 8.2 if plan.circles_of(name) < 5 else 7.6
        plan.circles(Element(name), left, y - 0.05, 7.1 if is_half else pitch)
    if name == Element.GOLD:
        shop = list(filter(plan.used.__contains__, sheet.gold_shop))
        y = min(y + 9.6, panel.bottom - 4.3)
        for index, element in enumerate(shop):
            x = left + 3.5 + index * 73 / max(4, len(shop))
            plan.fields[fields.gold_purchase(element)] = Rect.around(x, y, _CHOICE_MM)
    elif name == Element.SPACE_PEARL:
        y += 8.3 if plan.has_second_row(name) else 0.8
        for index, element in enumerate(filter(plan.used.__contains__, PEARL_CHOICES)):
            plan.fields[fields.pearl_choice(element)] = Rect.around(left + 42 + 9 * index, y, _CHOICE_MM)


def _plan_fuel(plan: Plan, fuel: Element, panel: Rect) -> None:
    circles = plan.circles_of(fuel)
    left = panel.x + min(_STUB_MM - 0.6, panel.width - 7.1 * circles - 0.5)
    pitch, y = min(11, (panel.right - 0.5 - left) / circles), panel.centre[1]
    plan.circles(fuel, left + (pitch - _CIRCLE_MM) / 2, y + 4.9, pitch)
    for circle in sorted(plan.sheet.bonus_digs.get(fuel, {})):
        x = left + (circle - 0.5) * pitch
        plan.extras[f"bonus.{fuel}.{circle}"] = Rect.around(x, y - 3.5, pitch - 0.5, 9)


def _plan_uranium(plan: Plan, panel: Rect) -> None:
    plan.panels[Element.URANIUM] = panel
    circles, y = plan.circles_of(Element.URANIUM), panel.bottom - 4.2
    left = panel.x + min(_STUB_MM, panel.width - 13.8 * circles)
    plan.circles(Element.URANIUM, left, y, min(17, (panel.right - left) / circles))
    for number in range(1, circles + 1):
        x = plan.fields[fields.track(Element.URANIUM, number)].right + 0.9
        plan.fields[fields.uranium_used(number)] = Rect(x, y - _TICK_MM / 2, _TICK_MM, _TICK_MM)
    plan.extras["points.uranium"] = Rect.around(221.5, _RIGHT_FOOT.centre[1], *_POINTS_MM)


def _plan_boulders(plan: Plan, panel: Rect) -> None:
    """Outside the mine, so that crossing a bonus off is never taken for digging its boulder."""
    paying, left = sorted(plan.sheet.mine.boulder_bonus), panel.x + _STUB_MM - 0.8
    lines = 1 if len(paying) <= 7 else 2
    per_line = ceil(len(paying) / lines)
    width, height = min(28, (panel.right - left - 0.5) / per_line), min(11, (panel.height - 1) / lines)
    for index, cell in enumerate(paying):
        line, place = divmod(index, per_line)
        slot = Rect(left + place * width, panel.centre[1] + (line - lines / 2) * height, width, height)
        plan.extras[f"bonus.boulder.{cell}"] = slot.grown(-0.5 / lines)


def _plan_rounds(plan: Plan, page: DigPage, code: Rect) -> float:
    """Left of the code. Gives the bottom of both."""
    width, rounds = code.x - 1 - _RIGHT.x, page.sheet.rounds
    # A puzzle's dice are printed, and so can be smaller than a box to write in.
    die_mm = min(6.2, width / 8.2) if page.rolls else _DIGIT_MM
    lines = 3 if page.rolls or width > 59 else max(3, ceil(rounds / 2))
    columns = ceil(rounds / lines)
    foot = 12 if page.medals else 5
    height = max(code.height, 8.4 + foot + lines * (die_mm + 0.9))
    panel = plan.panels["rounds"] = Rect(_RIGHT.x, 0, width, height)
    pitch, across = min(10, (panel.height - 8.4 - foot) / lines), (width - 0.4) / columns
    for index in range(rounds):
        column, line = divmod(index, lines)
        left, top = panel.x + column * across, 8.8 + line * pitch
        white = Rect(left + across - 0.6 - max(0, across - 23) / 2 - die_mm, top, die_mm, die_mm)
        blue = white.moved(-die_mm - 0.8, 0)
        for die, box in zip(Die, (blue, white), strict=True):
            (plan.panels if page.rolls else plan.fields)[fields.roll(index + 1, die)] = box
        size = min(5, blue.x - left - 1)
        plan.extras[f"round.{index + 1}"] = Rect.around(blue.x - 0.7 - size / 2, blue.centre[1], size)
    if page.medals:
        plan.panels["medals"] = Rect(panel.x, panel.bottom - foot, width, foot)
    return panel.bottom


def _plan_mine(plan: Plan, mine: Mine, bottom: float) -> None:
    # What the bonuses at the ends of the rows, and of the columns, take from the grid.
    beside, below = (
        (6, 10.6, 13.6)[max(map(len, bonuses.values()), default=0)]
        for bonuses in (mine.row_bonus, mine.column_bonus)
    )
    area = Rect(15, 16.8, _LEFT.right - beside - 15, bottom - below - 16.8)
    # Whole tenths, so that neighbouring cells share their edges exactly.
    tenths = min(round(10 * area.width) // mine.columns, round(10 * area.height) // mine.rows)
    size = min(_MOST_CELL_MM, tenths / 10)
    if size < _LEAST_CELL_MM:
        raise SheetkitError(
            f"the mine and its tracks are {ceil(_LEAST_CELL_MM * mine.rows - area.height)} mm too high for "
            "the page. Take rows out of the mine, shorten some tracks, or leave an element out."
        )
    grid = Rect.around(*area.centre, size * mine.columns, size * mine.rows)
    plan.cells(grid._replace(x=round(grid.x, 1), y=round(min(grid.y, 72), 1)), size)
