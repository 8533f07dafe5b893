"""The Dig Sheet, and the rock around its mine."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from random import Random

from sheetkit.drawing import paths
from sheetkit.drawing.fonts import Font
from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import Point, Rgb
from sheetkit.drawing.pen import Align, draw_own_logo
from sheetkit.galactic.art import parts
from sheetkit.galactic.art.theme import SheetPen, draw_icon
from sheetkit.galactic.art.tracks import HINT_MM, draw_puzzle, draw_tracks
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.geometry import Geometry, geometry_of
from sheetkit.galactic.formats.pages import UNKNOWN, DigPage, Origin
from sheetkit.galactic.rules.mines import Bonus, Cell, Mine, Rock, column_name, connected_groups, outer_space
from sheetkit.messages import kit_name

# At a lone corner, which leaves room for the arrows. Neighbouring cells add to it.
_THINNEST_MM = 5.2
# Beyond this lie the names of rows and columns, and the bonuses.
_BEYOND_GRID_MM = 2.5
# The larger, the more the rock fills out steps and narrow bays.
_SOFTNESS_MM = 3.6
# The sky between two parts of a mine, where their rock leaves room for it.
_CHASM_MM = 6
_REACH_MM = 22
_STEP_MM = 3
_FACET_MM = 6.5
_ROUGHNESS_MM = 0.8
# A smaller gap in the rock would look like a misprint.
_FEWEST_FACETS = 7

_Knot = tuple[int, int]
_Crossing = tuple[_Knot, _Knot]


def rock_outline_of(islands: Sequence[Sequence[Rect]], grid: Rect, random: Random) -> list[list[Point]]:
    """Closed loops, each with the rock on its right as the page is seen."""
    depths = _depths(islands, grid)
    loops = []
    for contour in _contours(depths):
        points = [_zero_on(crossing, depths) for crossing in contour]
        corners = points[:1]
        for point in points:
            if min(math.dist(point, corners[-1]), 2 * math.dist(point, corners[0])) > 0.75 * _FACET_MM:
                corners.append(point)
        if len(corners) >= _FEWEST_FACETS:
            most, loop = grid.grown(_BEYOND_GRID_MM), []
            for corner in corners:
                x, y = (mm + random.uniform(-_ROUGHNESS_MM, _ROUGHNESS_MM) for mm in corner)
                loop.append((min(max(x, most.x), most.right), min(max(y, most.y), most.bottom)))
            loops.append(loop)
    return loops


def _depths(islands: Sequence[Sequence[Rect]], grid: Rect) -> dict[_Knot, float]:
    """How far each knot of a net lies inside the rock, by a softened distance to the cells."""
    pull: dict[_Knot, float] = defaultdict(float)
    nearest: dict[_Knot, dict[int, float]] = defaultdict(dict)
    for island, cells in enumerate(islands):
        for box in cells:
            area = box.grown(_REACH_MM)
            across = range(int(area.x // _STEP_MM), int(area.right // _STEP_MM) + 1)
            down = range(int(area.y // _STEP_MM), int(area.bottom // _STEP_MM) + 1)
            for knot in product(across, down):
                distance = _distance(knot, box)
                pull[knot] += math.exp(-distance / _SOFTNESS_MM)
                nearest[knot][island] = min(distance, nearest[knot].get(island, math.inf))

    def depth(knot: _Knot) -> float:
        own, other, *_ = *sorted(nearest[knot].values()), math.inf
        parted = max((other - own - _CHASM_MM) / 2, _THINNEST_MM - own)
        softened = _THINNEST_MM + _SOFTNESS_MM * math.log(pull[knot])
        return min(softened, parted, 2 * _BEYOND_GRID_MM - _distance(knot, grid))

    return {knot: depth(knot) for knot in pull}


def _distance(knot: _Knot, box: Rect) -> float:
    x, y = knot[0] * _STEP_MM, knot[1] * _STEP_MM
    return math.hypot(max(box.x - x, x - box.right, 0), max(box.y - y, y - box.bottom, 0))


def _contours(depths: Mapping[_Knot, float]) -> Iterator[list[_Crossing]]:
    """Marching squares. A crossing is a knot inside the rock and its neighbour outside."""
    inside = {knot for knot, depth in depths.items() if depth > 0}
    following: dict[_Crossing, _Crossing] = {}
    for x, y in depths:
        ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        sides = [(ring[index - 1], ring[index]) for index in range(4)]
        crossed = [(start, end) for start, end in sides if (start in inside) != (end in inside)]
        for side, (outer, inner) in zip(crossed, crossed[1:] + crossed[:1], strict=True):
            if side[0] in inside:
                following[side] = inner, outer
    while following:
        contour = [next(iter(following))]
        while (crossing := following.pop(contour[-1])) != contour[0]:
            contour.append(crossing)
        yield contour


def _zero_on(crossing: _Crossing, depths: Mapping[_Knot, float]) -> Point:
    inner, outer = crossing
    share = depths[inner] / (depths[inner] - depths[outer])
    x, y = (_STEP_MM * (start + (end - start) * share) for start, end in zip(inner, outer, strict=True))
    return x, y


# Marks stray over the mine's edge, and must not be lost in dark art.
PALE_RIM_MM = 1.1
_RIM = Rgb.of("f1e9e0")
_CRATER_TRIES = 700
# From a cell to its arrow's tip.
_ARROW_MM = 1.15
# From the grid to the middle of a row's or column's name.
_NAME_MM = 4
_TAG = paths.polygon([(-2.3, -1.5), (2.3, -1.5), (2.3, 1.3), (0, 2.7), (-2.3, 1.3)])
# The turn of an arrow that points into a cell, for each of Cell.beside().
_ARROW_DEGREES = (0, -90, 90, 180)


def draw_asteroid(pen: SheetPen, mine: Mine, cells: Mapping[Cell, Rect], grid: Rect) -> None:
    random = Random(2)
    islands = [[cells[cell] for cell in sorted(group)] for group in connected_groups(cells)]
    _draw_rock(pen, rock_outline_of(islands, grid, random), list(cells.values()), random)
    if pen.theme.solid:
        walls = paths.merged(paths.rounded(box.grown(PALE_RIM_MM + 0.45), 1.2) for box in cells.values())
        pen.draw(walls, pen.theme.rock.darker(0.5))
        pen.draw(paths.merged(paths.rounded(box.grown(PALE_RIM_MM), 0.8) for box in cells.values()), _RIM)
    pen.draw(paths.merged(map(paths.rectangle, cells.values())), paths.WHITE)
    labelled = _draw_names(pen, mine, grid)
    _draw_open_sides(pen, mine, cells, labelled)
    parts.draw_grid(pen, cells.values())


def _draw_names(pen: SheetPen, mine: Mine, grid: Rect) -> set[tuple[Cell, Cell]]:
    """On an open side, a name's tag is its arrow. Gives those sides, each as the cells within and without."""
    size, theme, labelled = grid.width / mine.columns, pen.theme, set()
    names = [(column_name(at), Cell(0, at), Cell(-1, at), 0) for at in range(mine.columns)]
    names += [(str(at + 1), Cell(at, 0), Cell(at, -1), -90) for at in range(mine.rows)]
    for name, inner, outer, degrees in names:
        middle = grid.x + (inner.column + 0.5) * size, grid.y + (inner.row + 0.5) * size
        x, y = paths.polar(size / 2 + _NAME_MM, degrees, middle)
        colour = theme.on_sky
        if inner in mine.open:
            labelled.add((inner, outer))
            fill = theme.entry if theme.solid else paths.WHITE
            colour = paths.TEXT if theme.solid else theme.entry.darker(0.3)
            with pen.at(x, y, degrees=degrees):
                pen.draw(_TAG, fill, paths.TEXT if theme.solid else theme.entry, 0.25)
        pen.text(name, x, y, 3, colour, align=Align.CENTRE, room_mm=2.8)
    return labelled


def inner_open_cells(mine: Mine) -> list[Cell]:
    """Those with no outside edge to carry arrows."""
    return sorted(cell for cell in mine.open if all(other in mine.cells for other in cell.beside()))


def draw_arrow(pen: SheetPen, x: float, y: float, degrees: float = 0, scale: float = 1) -> None:
    """With its tip at the place, pointing down unless turned."""
    with pen.at(x, y, scale, degrees):
        arrow = paths.polygon([(0, 0), (-1.7, -1.7), (1.7, -1.7)])
        pen.draw(arrow, pen.theme.entry, paths.TEXT if pen.theme.solid else None)


def draw_open_frame(pen: SheetPen, box: Rect) -> None:
    frame = paths.rounded(box.grown(-0.12 * box.width), 0.2 * box.width)
    pen.draw(frame, stroke=Rgb.of("0b9464").pale(), width_mm=0.13 * box.width)


def _draw_open_sides(
    pen: SheetPen, mine: Mine, cells: Mapping[Cell, Rect], labelled: set[tuple[Cell, Cell]]
) -> None:
    space = outer_space(mine.cells)
    for cell in sorted(mine.open):
        box = cells[cell]
        # An edge towards a hole counts only for a cell that has no better one.
        outside = space.intersection(cell.beside()) or set(cell.beside()).difference(mine.cells)
        for other, degrees in zip(cell.beside(), _ARROW_DEGREES, strict=True):
            if other in outside and (cell, other) not in labelled:
                draw_arrow(pen, *paths.polar(box.width / 2 + _ARROW_MM, degrees, box.centre), degrees)
    for cell in inner_open_cells(mine):
        draw_open_frame(pen, cells[cell])


def _draw_rock(
    pen: SheetPen, loops: Sequence[Sequence[Point]], cells: Sequence[Rect], random: Random
) -> None:
    rock, solid = pen.theme.rock, pen.theme.solid
    edge = rock.darker(0.55 if solid else 0.5 if pen.ink.is_grey else 0.25)
    xs, ys = zip(*(point for loop in loops for point in loop), strict=True)
    area = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    with pen.outlined(paths.merged(map(paths.polygon, loops)), rock, edge, 0.45 if solid else 0.3):
        for loop in loops if solid else ():
            _draw_facets(pen, loop, random)
        for crater in () if pen.ink is Ink.TONER else _craters(area, cells, random):
            _draw_crater(pen, crater, random)


def _draw_facets(pen: SheetPen, loop: Sequence[Point], random: Random) -> None:
    rock = pen.theme.rock
    chords = zip([loop[-1], *loop[:-1]], [*loop[1:], loop[0]], strict=True)
    inwards = [math.atan2(end[1] - start[1], end[0] - start[0]) + math.pi / 2 for start, end in chords]
    ledge = []
    for (x, y), angle in zip(loop, inwards, strict=True):
        depth = random.uniform(1.2, 3.2)
        ledge.append((x + depth * math.cos(angle), y + depth * math.sin(angle)))
    for index, point in enumerate(loop):
        # The light comes from the top left.
        light = 0.22 * math.cos(inwards[index] - math.pi / 4) + random.uniform(-0.16, 0.06)
        facet = paths.polygon([loop[index - 1], point, ledge[index], ledge[index - 1]])
        pen.draw(facet, rock.lighter(light) if light > 0 else rock.darker(-light))


def _draw_crater(pen: SheetPen, box: Rect, random: Random) -> None:
    rock, radius, (x, y) = pen.theme.rock, box.width / 2, box.centre
    rim = paths.blob([paths.polar(radius * random.uniform(0.92, 1.12), a, (x, y)) for a in range(0, 360, 45)])
    if not pen.theme.solid:
        pen.draw(rim, stroke=rock.darker(0.2), width_mm=0.2)
        return
    pen.draw(rim, rock.darker(0.38), rock.lighter(0.14), 0.35)
    with pen.inside(rim):
        pen.draw(paths.circle(x + radius / 4, y + radius / 4, radius), rock.darker(0.18))


def _craters(area: Rect, cells: Sequence[Rect], random: Random) -> Iterator[Rect]:
    taken = [box.grown(2.6) for box in cells]
    for attempt in range(_CRATER_TRIES):
        size = max(1.2, 7 * (1 - attempt / _CRATER_TRIES))
        box = Rect.around(random.uniform(area.x, area.right), random.uniform(area.y, area.bottom), size)
        if not any(_overlap(box, other) for other in taken):
            taken.append(box.grown(3))
            yield box


def _overlap(one: Rect, other: Rect) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


# As shares of a cell. The corners stay bare, for the reader to take the paper's white from.
_ICON_SHARE = 0.74
_BOULDER_SHARE = 0.88


def draw_dig_sheet(
    pen: SheetPen,
    page: DigPage,
    title: str,
    player: str = "",
    description: str = "",
    origin: Origin = UNKNOWN,
    is_picture: bool = False,
) -> None:
    geometry, mine = geometry_of(page), page.sheet.mine
    blank_key = _blank_key(page, geometry), description
    pen.stamp(blank_key, lambda: _draw_blank(pen, page, geometry, description))
    for cell in sorted(mine.cells):
        draw_ground(pen, mine, cell, geometry.fields[fields.cell(cell)])
    _draw_bonuses(pen, mine, geometry)
    draw_puzzle(pen, page, geometry)
    pen.stamp(("markers", page.paper, is_picture), lambda: parts.draw_markers(pen, geometry, is_picture))
    title = pen.edition.name(title)
    title = pen.say("Game {number}: {title}", number=origin.game, title=title) if origin.game else title
    heading_key = page.paper, page.kit, page.sheet.roll_sheet, title
    pen.stamp(heading_key, lambda: _draw_heading(pen, page, title, geometry))
    heading, name = geometry.panels["title"], geometry.fields[fields.NAME]
    pen.text(str(page.number), heading.x + 114, heading.y + 6.9, 4.6, pen.theme.accent, room_mm=12)
    pen.text(player, *name.centre, 5, align=Align.CENTRE, room_mm=name.width - 3)
    parts.draw_code(pen, page, geometry.code, is_picture)


def draw_ground(pen: SheetPen, mine: Mine, cell: Cell, box: Rect, pale: bool = True) -> None:
    if (ground := mine.cells[cell]) is Rock.BOULDER:
        parts.draw_boulder(pen, _craters_of(mine, cell), *box.centre, _BOULDER_SHARE * box.width, pale)
    elif ground is not Rock.EMPTY:
        draw_icon(pen, ground, *box.centre, _ICON_SHARE * box.width, pale)


def _craters_of(mine: Mine, boulder: Cell) -> int:
    paying = sorted(mine.boulder_bonus)
    return paying.index(boulder) + 1 if boulder in paying and len(paying) <= parts.MOST_CRATERS else 0


def _blank_key(page: DigPage, geometry: Geometry) -> Hashable:
    """What the sheets of a kit share, whatever was dealt to them."""
    sheet, mine = page.sheet, page.sheet.mine
    digs = frozenset((element, *dig) for element, digs in sheet.bonus_digs.items() for dig in digs.items())
    outline = mine.columns, mine.rows, frozenset(mine.cells), mine.open
    tracks = frozenset(sheet.capacity.items()), digs, sheet.gold_shop, sheet.elements, *sheet.scoring.values()
    return *geometry.panels.items(), outline, tracks, sheet.rounds, bool(mine.row_bonus or mine.column_bonus)


def _draw_blank(pen: SheetPen, page: DigPage, geometry: Geometry, description: str) -> None:
    mine, frame, grid = page.sheet.mine, geometry.frame, geometry.panels["mine"]
    spine = Rect(frame.x + 0.5, grid.centre[1] - 55, 7.5, 110)
    starless = (
        Rect(grid.x - 6.5, grid.y - 6.5, grid.width + 6.5, 6),
        Rect(grid.x - 6.5, grid.y, 6, grid.height),
        spine,
        # Stars in the gaps between panels would look like dirt.
        *(box.grown(1.5) for box in geometry.panels.values()),
    )
    parts.draw_background(pen, frame, starless)
    parts.draw_scenery(pen, "rocket", frame.right - 5, frame.y + 22, 0.13, degrees=4)
    author = pen.edition.author and pen.say("Design: {author}.", author=pen.edition.author)
    with pen.at(*spine.centre, degrees=-90):
        text = " ".join(filter(None, (pen.edition.name(description), author)))
        room = Rect.around(0, 0, spine.height, spine.width)
        pen.prose(text, room, 3, pen.theme.quiet_on_sky, Align.CENTRE, centred=True)
    draw_asteroid(pen, mine, {cell: geometry.fields[fields.cell(cell)] for cell in sorted(mine.cells)}, grid)
    _draw_hints(pen, mine, geometry.panels["hints"])
    draw_tracks(pen, page, geometry)


def _draw_hints(pen: SheetPen, mine: Mine, box: Rect) -> None:
    hints = [
        pen.say("Start at an arrow, and dig on from there. Mark cells with the round's number."),
        *[pen.say("Fill a row or column to collect the bonus at its end.")]
        * bool(mine.row_bonus or mine.column_bonus),
        pen.say("Wrong mark? Erase it or scribble it out, but never with an X."),
    ]
    y, left = box.centre[1] + 0.2, box.x + 6.5
    draw_arrow(pen, box.x + 3.5, y + 1)
    if inner_open_cells(mine):
        pen.draw(paths.rectangle(sample := Rect.around(left + 2, y, 4)), paths.WHITE)
        draw_open_frame(pen, sample)
        left += 5.5
    per_letter = (box.right - left) / sum(len(hint) + 8 for hint in hints)
    for hint in hints:
        room = Rect(left, box.y + 0.4, per_letter * (len(hint) + 8) - 3, box.height - 0.4)
        pen.prose(hint, room, 3, pen.theme.on_sky, centred=True)
        left = room.right + 3


def _draw_heading(pen: SheetPen, page: DigPage, title: str, geometry: Geometry) -> None:
    theme, box = pen.theme, geometry.panels["title"]
    if width := draw_own_logo(pen, Rect(box.x + 1.5, box.y + 0.8, 26, 9.2), theme.sky):
        pen.text(title, box.x + width + 4, box.y + 5.6, 7, theme.on_sky, Font.DISPLAY, room_mm=69 - width)
    else:
        parts.draw_logo(pen, box.x + 1.5, box.y + 2.2, 3)
        pen.text(title, box.x + 1.3, box.y + 7, 6.6, theme.on_sky, Font.DISPLAY, room_mm=72)
    for label, value, left, room in (
        (pen.say("ROLL SHEET"), roll_sheet_name(page.sheet.roll_sheet), 77, 21),
        (pen.say("KIT"), kit_name(page.kit), 100, 12),
        (pen.say("SHEET"), "", 114, 12),
    ):
        pen.text(label, box.x + left, box.y + 2.6, HINT_MM, theme.quiet_on_sky, room_mm=room)
        pen.text(value, box.x + left, box.y + 6.9, 3.8, theme.on_sky, room_mm=room)


def _draw_bonuses(pen: SheetPen, mine: Mine, geometry: Geometry) -> None:
    lines = {f"row.{row + 1}": bonus for row, bonus in sorted(mine.row_bonus.items())}
    lines |= {f"column.{column_name(column)}": bonus for column, bonus in sorted(mine.column_bonus.items())}
    for name, bonus in lines.items():
        box = geometry.extras[f"bonus.{name}"]
        _draw_chip(pen, box, min(box.width, box.height) / 2 if len(bonus) == 1 else 2)
        draw_bonus(pen, bonus, box.grown(-0.5))
    for cell, bonus in sorted(mine.boulder_bonus.items()):
        box = geometry.extras[f"bonus.boulder.{cell}"]
        _draw_chip(pen, box, 1.2)
        label_mm, craters = 0.33 * box.width, _craters_of(mine, cell)
        (x, y), size = (box.x + label_mm / 2 + 0.4, box.centre[1]), min(3.8, 0.55 * box.height)
        if craters and box.height > 7:
            parts.draw_boulder(pen, craters, x, y - 1.2, min(5.2, label_mm - 0.8))
            y, size = y + 3, HINT_MM
        elif craters:
            parts.draw_boulder(pen, craters, box.x + 2.6, y, 3.7)
            x, label_mm = x + 4.2, label_mm + 4
        pen.text(str(cell), x, y, size, align=Align.CENTRE, room_mm=0.33 * box.width - 0.3)
        draw_bonus(pen, bonus, Rect(box.x + label_mm, box.y, box.width - label_mm, box.height).grown(-0.35))


def _draw_chip(pen: SheetPen, box: Rect, corner_mm: float) -> None:
    chip = paths.rounded(Rect(0, 0, box.width, box.height).grown(-0.1), corner_mm - 0.1)
    with pen.at(box.x, box.y):
        pen.stamp(chip, lambda: pen.draw(chip, paths.WHITE, paths.RULE))


def draw_bonus(pen: SheetPen, bonus: Bonus, box: Rect) -> None:
    step = max(box.width, box.height) / len(bonus)
    size = min(0.9 * step, 0.9 * min(box.width, box.height), 6.6) * (0.85 if len(bonus) == 1 else 1)
    x, y = box.centre
    for index, element in enumerate(bonus):
        offset = (index - (len(bonus) - 1) / 2) * step
        draw_icon(pen, element, *((x + offset, y) if box.width >= box.height else (x, y + offset)), size)
