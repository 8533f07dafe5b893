"""Some children only draw a line around each piece. On the grid lines, no single cell shows whose it is."""

from collections.abc import Mapping

import numpy as np

from sheetkit.galactic.cells import Cell, connected_groups
from sheetkit.galactic.sheet import Sheet
from sheetkit.paper import fields
from sheetkit.paper.rect import Rect
from sheetkit.reading.pixels import Image, Points

# The band along a cell's side in which a fence is looked for: from just outside to well inside.
_ACROSS_MM = np.arange(-0.7, 2.05, 0.2)
_ALONG = np.linspace(0.15, 0.85, 12)
# Ink in that band beyond the grid line's own, as the width of a black line.
_FENCE_MM = 0.085
# With fewer fenced sides than this share, they are stray strokes and no habit.
_HABIT = 0.2
# The chance that a fenced area was dug. A small one may be a gap between the pieces around it.
_SURE, _LIKELY, _EVEN, _SMALL_CELLS = 0.995, 0.94, 0.5, 2


def outlined_cells(
    page: Image, px_per_mm: float, sheet: Sheet, boxes: Mapping[str, Rect]
) -> dict[Cell, float]:
    """The chance that each cell is dug, going by the lines around it. Empty unless that is the habit."""
    cells = sorted(sheet.mine.diggable)
    ink_mm = _ink_along_sides(page, px_per_mm, np.array([boxes[fields.cell(cell)] for cell in cells]))
    is_fenced = ink_mm > np.percentile(ink_mm, 15) + _FENCE_MM
    if is_fenced.mean() < _HABIT:
        return {}
    fences = {
        (cell, other)
        for cell, sides in zip(cells, is_fenced, strict=True)
        for other, fenced in zip(cell.beside(), sides, strict=True)
        if fenced
    }
    largest = max(len(piece) for _, pattern in sheet.roll_sheet.patterns() for piece in pattern)
    # A fence that is faint or strays can leave a piece open.
    chances = {cell: 1 - _LIKELY for cell, sides in zip(cells, is_fenced, strict=True) if sides.sum() >= 2}
    for area in connected_groups(sheet.mine.diggable, fences):
        rim = {(cell, other) for cell in area for other in cell.beside() if other not in area}
        # One faint stretch does not open a fence.
        if len(area) <= 2 * largest and len(rim - fences) <= len(rim) // 8:
            # A gap would have no line towards a boulder or the mine's edge, and none of its own.
            own = any(
                other not in sheet.mine.diggable or (other, cell) not in fences
                for cell, other in rim & fences
            )
            chances |= dict.fromkeys(area, _SURE if own else _LIKELY if len(area) > _SMALL_CELLS else _EVEN)
    return chances


def _ink_along_sides(page: Image, px_per_mm: float, boxes: Points) -> Points:
    """For each cell, its top, left, right and bottom side: the ink that most of the side's length has."""
    x, y, side = (boxes[:, index, None, None] for index in range(3))
    along, across = np.broadcast_arrays(_ALONG[:, None] * side, _ACROSS_MM)
    xs = np.stack([x + along, x + across, x + side - across, x + along], axis=1)
    ys = np.stack([y + across, y + along, y + along, y + side - across], axis=1)
    band = page[(ys * px_per_mm).astype(int), (xs * px_per_mm).astype(int)].min(axis=-1).astype(np.float32)
    # Against the band's own lightest part, so that noise and uneven light cancel.
    paper = np.partition(band.reshape(*band.shape[:2], -1), -40, axis=-1)[..., -40, None, None]
    ink_mm = (1 - band / np.maximum(paper, 1)).sum(axis=-1) * (_ACROSS_MM[1] - _ACROSS_MM[0])
    return np.asarray(np.sort(ink_mm, axis=-1)[..., 2:5].mean(axis=-1), float)
