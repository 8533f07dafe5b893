"""The rock around the mine: its outline, the open sides, and the names of rows and columns."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from sheetkit.galactic.cells import Cell, column_name, connected_groups
from sheetkit.galactic.mine import Mine, outer_space
from sheetkit.paper.pages import Ink
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import TEXT, WHITE, Rgb
from sheetkit.printing.drawing.paths import Point, blob, circle, merged, polar, polygon, rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.fiducials import draw_grid
from sheetkit.printing.galactic.rock_outline import rock_outline_of
from sheetkit.printing.galactic.theme import SheetPen

# Marks stray over the mine's edge, and must not be lost in dark art.
PALE_RIM_MM = 1.1
_RIM = Rgb.of("f1e9e0")
_CRATER_TRIES = 700
# From a cell to its arrow's tip.
_ARROW_MM = 1.15
# From the grid to the middle of a row's or column's name.
_NAME_MM = 4
_TAG = polygon([(-2.3, -1.5), (2.3, -1.5), (2.3, 1.3), (0, 2.7), (-2.3, 1.3)])
# The turn of an arrow that points into a cell, for each of Cell.beside().
_ARROW_DEGREES = (0, -90, 90, 180)


def draw_asteroid(pen: SheetPen, mine: Mine, cells: Mapping[Cell, Rect], grid: Rect) -> None:
    random = Random(2)
    parts = [[cells[cell] for cell in sorted(group)] for group in connected_groups(cells)]
    _draw_rock(pen, rock_outline_of(parts, grid, random), list(cells.values()), random)
    if pen.theme.solid:
        walls = merged(rounded(box.grown(PALE_RIM_MM + 0.45), 1.2) for box in cells.values())
        pen.draw(walls, pen.theme.rock.darker(0.5))
        pen.draw(merged(rounded(box.grown(PALE_RIM_MM), 0.8) for box in cells.values()), _RIM)
    pen.draw(merged(map(rectangle, cells.values())), WHITE)
    labelled = _draw_names(pen, mine, grid)
    _draw_open_sides(pen, mine, cells, labelled)
    draw_grid(pen, cells.values())


def _draw_names(pen: SheetPen, mine: Mine, grid: Rect) -> set[tuple[Cell, Cell]]:
    """On an open side, a name's tag is its arrow. Gives those sides, each as the cells within and without."""
    size, theme, labelled = grid.width / mine.columns, pen.theme, set()
    names = [(column_name(at), Cell(0, at), Cell(-1, at), 0) for at in range(mine.columns)]
    names += [(str(at + 1), Cell(at, 0), Cell(at, -1), -90) for at in range(mine.rows)]
    for name, inner, outer, degrees in names:
        middle = grid.x + (inner.column + 0.5) * size, grid.y + (inner.row + 0.5) * size
        x, y = polar(size / 2 + _NAME_MM, degrees, middle)
        colour = theme.on_sky
        if inner in mine.open:
            labelled.add((inner, outer))
            fill, colour = (theme.entry, TEXT) if theme.solid else (WHITE, theme.entry.darker(0.3))
            with pen.at(x, y, degrees=degrees):
                pen.draw(_TAG, fill, TEXT if theme.solid else theme.entry, 0.25)
        pen.text(name, x, y, 3, colour, align=Align.CENTRE, room_mm=2.8)
    return labelled


def inner_open_cells(mine: Mine) -> list[Cell]:
    """Those with no outside edge to carry arrows."""
    return sorted(cell for cell in mine.open if all(other in mine.cells for other in cell.beside()))


def draw_arrow(pen: SheetPen, x: float, y: float, degrees: float = 0, scale: float = 1) -> None:
    """With its tip at the place, pointing down unless turned."""
    with pen.at(x, y, scale, degrees):
        arrow = polygon([(0, 0), (-1.7, -1.7), (1.7, -1.7)])
        pen.draw(arrow, pen.theme.entry, TEXT if pen.theme.solid else None)


def draw_open_frame(pen: SheetPen, box: Rect) -> None:
    frame = rounded(box.grown(-0.12 * box.width), 0.2 * box.width)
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
                draw_arrow(pen, *polar(box.width / 2 + _ARROW_MM, degrees, box.centre), degrees)
    for cell in inner_open_cells(mine):
        draw_open_frame(pen, cells[cell])


def _draw_rock(
    pen: SheetPen, loops: Sequence[Sequence[Point]], cells: Sequence[Rect], random: Random
) -> None:
    rock, solid = pen.theme.rock, pen.theme.solid
    outline, edge = (
        merged(map(polygon, loops)),
        rock.darker(0.55 if solid else 0.5 if pen.ink.is_grey else 0.25),
    )
    xs, ys = zip(*(point for loop in loops for point in loop), strict=True)
    with pen.outlined(outline, rock, edge, 0.45 if solid else 0.3):
        for loop in loops if solid else ():
            _draw_facets(pen, loop, random)
        for crater in (
            ()
            if pen.ink is Ink.TONER
            else _craters(Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), cells, random)
        ):
            _draw_crater(pen, crater, random)


def _draw_facets(pen: SheetPen, loop: Sequence[Point], random: Random) -> None:
    rock = pen.theme.rock
    chords = zip([loop[-1], *loop[:-1]], [*loop[1:], loop[0]], strict=True)
    inwards = [
        math.atan2(after[1] - before[1], after[0] - before[0]) + math.pi / 2 for before, after in chords
    ]
    ledge = []
    for (x, y), angle in zip(loop, inwards, strict=True):
        depth = random.uniform(1.2, 3.2)
        ledge.append((x + depth * math.cos(angle), y + depth * math.sin(angle)))
    for index, point in enumerate(loop):
        # The light comes from the top left.
        light = 0.22 * math.cos(inwards[index] - math.pi / 4) + random.uniform(-0.16, 0.06)
        facet = polygon([loop[index - 1], point, ledge[index], ledge[index - 1]])
        pen.draw(facet, rock.lighter(light) if light > 0 else rock.darker(-light))


def _draw_crater(pen: SheetPen, box: Rect, random: Random) -> None:
    rock, radius = pen.theme.rock, box.width / 2
    rim = blob([polar(radius * random.uniform(0.92, 1.12), a, box.centre) for a in range(0, 360, 45)])
    if not pen.theme.solid:
        pen.draw(rim, stroke=rock.darker(0.2), width_mm=0.2)
        return
    pen.draw(rim, rock.darker(0.38), rock.lighter(0.14), 0.35)
    with pen.inside(rim):
        pen.draw(circle(box.centre[0] + radius / 4, box.centre[1] + radius / 4, radius), rock.darker(0.18))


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
