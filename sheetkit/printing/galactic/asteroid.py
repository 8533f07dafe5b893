"""The rock around the mine: its outline, the open sides, and the names of rows and columns."""

import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from sheetkit.galactic.cells import Cell, column_name, connected_groups
from sheetkit.galactic.mine import Mine, outer_space
from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import WHITE, Rgb
from sheetkit.printing.drawing.paths import Point, blob, circle, merged, polar, polygon, rectangle, rounded
from sheetkit.printing.drawing.pen import Align
from sheetkit.printing.galactic.fiducials import draw_grid
from sheetkit.printing.galactic.rock_outline import rock_outline_of
from sheetkit.printing.galactic.theme import (
    TEXT_CONTRAST,
    SheetPen,
    contrast,
)

# Marks stray over the mine's edge, and must not be lost in dark art.
PALE_RIM_MM = 1.1
_RIM = Rgb.of("f1e9e0")
_CRATER_TRIES = 700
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
    _draw_names(pen, mine, grid)
    _draw_open_sides(pen, mine, cells)
    draw_grid(pen, cells.values())


def _draw_names(pen: SheetPen, mine: Mine, grid: Rect) -> None:
    """They lie on rock or on sky, as the outline has it. Where the rock would hide them, each gets a disc."""
    size, theme = grid.width / mine.columns, pen.theme
    names = [
        (column_name(column), grid.x + (column + 0.5) * size, grid.y - 3.5) for column in range(mine.columns)
    ]
    names += [(str(row + 1), grid.x - 3.6, grid.y + (row + 0.5) * size) for row in range(mine.rows)]
    if contrast(theme.on_sky, theme.rock) < TEXT_CONTRAST:
        pen.draw(merged(circle(x, y, 2.05) for _, x, y in names), theme.sky)
    for name, x, y in names:
        pen.text(name, x, y, 3.1, theme.on_sky, align=Align.CENTRE, room_mm=3)


def inner_open_cells(mine: Mine) -> list[Cell]:
    """Those with no outside edge to carry arrows."""
    return sorted(cell for cell in mine.open if all(other in mine.cells for other in cell.beside()))


def draw_arrow(pen: SheetPen, x: float, y: float, degrees: float = 0, scale: float = 1) -> None:
    """With its tip at the place, pointing down unless turned."""
    with pen.at(x, y, scale, degrees):
        arrow = polygon([(0, 0), (-1.15, -1.5), (1.15, -1.5)])
        if pen.theme.entry_edge:
            pen.draw(arrow, stroke=pen.theme.entry_edge, width_mm=0.55)
        pen.draw(arrow, pen.theme.entry)


def draw_open_frame(pen: SheetPen, box: Rect) -> None:
    frame = rounded(box.grown(-0.12 * box.width), 0.2 * box.width)
    pen.draw(frame, stroke=Rgb.of("0b9464").pale(), width_mm=0.13 * box.width)


def _draw_open_sides(pen: SheetPen, mine: Mine, cells: Mapping[Cell, Rect]) -> None:
    space = outer_space(mine.cells)
    for cell in sorted(mine.open):
        box = cells[cell]
        # An edge towards a hole counts only for a cell that has no better one.
        outside = space.intersection(cell.beside()) or set(cell.beside()).difference(mine.cells)
        for other, degrees in zip(cell.beside(), _ARROW_DEGREES, strict=True):
            if other in outside:
                with pen.at(*box.centre, degrees=degrees):
                    # Two, which leaves the middle of the edge to the row's or column's name.
                    for side in (-1, 1):
                        x = side * max(2.7, 0.27 * box.width)
                        draw_arrow(pen, x, -box.width / 2 - PALE_RIM_MM - 0.3)
    for cell in inner_open_cells(mine):
        draw_open_frame(pen, cells[cell])


def _draw_rock(
    pen: SheetPen, loops: Sequence[Sequence[Point]], cells: Sequence[Rect], random: Random
) -> None:
    rock, solid = pen.theme.rock, pen.theme.solid
    outline, edge = merged(map(polygon, loops)), rock.darker(0.55 if solid else 0.25)
    xs, ys = zip(*(point for loop in loops for point in loop), strict=True)
    with pen.outlined(outline, rock, edge, 0.45 if solid else 0.3):
        for loop in loops if solid else ():
            _draw_facets(pen, loop, random)
        for crater in _craters(Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), cells, random):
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
