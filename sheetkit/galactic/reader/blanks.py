"""Reads a sheet that sheetkit did not print, by comparing its photo with its blank."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import Places
from sheetkit.galactic.rules.mines import Mine
from sheetkit.vision.pixels import Image, Points, size_of
from sheetkit.vision.surface import sides_of

# A picture does not say how large its paper is. It is taken to have cells as the networks know them,
# unless that makes it longer than this.
_CELL_MM, _LONGEST_MM = 12, 480
_LEAST_CELL_PX, _MOST_STRETCH = 10, 1.7


def places_on(
    picture: Image, mine: Mine, corners: Sequence[Sequence[float]], boxes: Mapping[str, Rect]
) -> Places:
    """From percentages of the picture."""
    size_px = np.array(size_of(picture))
    corners_px = np.array(corners) * size_px / 100
    sides = np.roll(corners_px, -1, axis=0) - corners_px
    if min(np.linalg.det(sides[[index - 1, index]]) for index in range(4)) <= 0:
        raise SheetkitError("these corners make no grid. Give all four clockwise, from A1's outer corner.")
    cell_px = np.linalg.norm(sides, axis=1) / ((mine.columns, mine.rows) * 2)
    if cell_px.min() < _LEAST_CELL_PX or cell_px.max() > _MOST_STRETCH * cell_px.min():
        raise SheetkitError(
            f"these corners make no grid of {mine.columns} x {mine.rows} square cells: one would be "
            f"{cell_px[0]:.0f} x {cell_px[1]:.0f} pixels. Check the corners and the mine's rows, "
            f"and use a picture in which a cell has {_LEAST_CELL_PX} pixels or more."
        )
    size_mm = np.round(size_px * min(_CELL_MM / cell_px.mean(), _LONGEST_MM / size_px.max()))
    grid_mm = corners_px * size_mm / size_px
    placed = {name: Rect(*(np.tile(size_mm, 2) * box / 100).tolist()) for name, box in boxes.items()}
    for cell in sorted(mine.cells):
        quad = _on_grid(np.array(Rect(cell.column, cell.row, 1, 1).corners, float), grid_mm, mine)
        box = Rect.around(*quad.mean(axis=0).tolist(), *np.abs(sides_of(quad)).max(axis=0).tolist())
        if not box.holds(*placed.get(fields.cell(cell), box).centre):
            raise SheetkitError(f'these corners put {cell} elsewhere than "fields" does. Take it out there.')
        placed[fields.cell(cell)] = box
    width, height = size_mm.tolist()
    grid = tuple((round(x, 2), round(y, 2)) for x, y in grid_mm.tolist())
    return Places((width, height), grid, {name: box.rounded() for name, box in placed.items()})


def _on_grid(points: Points, corners_mm: Points, mine: Mine) -> Points:
    """From columns and rows to the page."""
    grid = np.array(Rect(0, 0, mine.columns, mine.rows).corners, float)
    return np.asarray(cv2.perspectiveTransform(points[None], cv2.findHomography(grid, corners_mm)[0])[0])
