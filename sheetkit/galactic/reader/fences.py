"""Some children only draw a line around each piece. On the grid lines, no single cell shows whose it is."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import BLANK, Guess
from sheetkit.galactic.rules.mines import Cell, connected_groups
from sheetkit.galactic.rules.sheets import Mark, Sheet
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, Points

# The band along a cell's side in which a fence is looked for: from just outside to well inside.
_ACROSS_MM = np.arange(-0.7, 2.05, 0.2)
_ALONG = np.linspace(0.15, 0.85, 12)
# Ink in that band beyond the grid line's own, as the width of a black line.
_FENCE_MM = 0.085
# With fewer fenced sides than this share, they are stray strokes and no habit.
_HABIT = 0.2
_MOST_LOOSE_ENDS = 0.15
_SIDES = np.array([((0, 0), (1, 0)), ((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 1), (1, 1))])
# The chance that a fenced area was dug. A small one may be a gap between the pieces around it.
_SURE, _LIKELY, _EVEN, _SMALL_CELLS = 0.995, 0.94, 0.5, 2
# Two pieces of five, with a faint fence between them.
_LARGEST_AREA = 10
# A blank look says little about a cell whose fence runs on the grid; a line well inside it says more.
_OWN_LOOK = (0.4, 0.995)


def with_fences(
    guesses: dict[str, Guess], page: Image, sheet: Sheet, boxes: Mapping[str, Rect]
) -> dict[str, Guess]:
    """Blank or dug, by each cell's own look and by its fences. Neither alone is allowed to be sure."""
    fenced, revised = _outlined_cells(page, sheet, boxes), dict(guesses)
    # The fences around a boulder are its neighbours'.
    for cell, chance in (fenced | dict.fromkeys(sheet.mine.boulders if fenced else (), 0)).items():
        guess = guesses[fields.cell(cell)]
        plain = guess.get(BLANK, 0) + guess.get(Mark.DUG, 0)
        own = min(max(guess.get(Mark.DUG, 0) / max(plain, 1e-9), _OWN_LOOK[0]), _OWN_LOOK[1])
        dug = own * chance / (own * chance + (1 - own) * (1 - chance))
        revised[fields.cell(cell)] = {**guess, BLANK: plain * (1 - dug), Mark.DUG.value: plain * dug}
    return revised


def _outlined_cells(page: Image, sheet: Sheet, boxes: Mapping[str, Rect]) -> dict[Cell, float]:
    """The chance that each cell is dug, going by the lines around it. Empty unless that is the habit."""
    cells = sorted(sheet.mine.diggable)
    squares = np.array([boxes[fields.cell(cell)] for cell in cells])
    ink_mm = _ink_along_sides(page, squares)
    ends = _ends_of_sides(squares)
    is_fenced = ink_mm > _grid_ink(ink_mm, ends) + _FENCE_MM
    if is_fenced.mean() < _HABIT or _share_of_loose_ends(ends[is_fenced]) > _MOST_LOOSE_ENDS:
        return {}
    fences = {
        (cell, other)
        for cell, sides in zip(cells, is_fenced, strict=True)
        for other, fenced in zip(cell.beside(), sides, strict=True)
        if fenced
    }
    # A fence that is faint or strays can leave a piece open.
    chances = {cell: 1 - _LIKELY for cell, sides in zip(cells, is_fenced, strict=True) if sides.sum() >= 2}
    for area in connected_groups(sheet.mine.diggable, fences):
        rim = {(cell, other) for cell in area for other in cell.beside() if other not in area}
        # One faint stretch does not open a fence.
        if len(area) <= _LARGEST_AREA and len(rim - fences) <= len(rim) // 8:
            # A gap would have no line towards a boulder or the mine's edge, and none of its own.
            own = any(
                other not in sheet.mine.diggable or (other, cell) not in fences
                for cell, other in rim & fences
            )
            chances |= dict.fromkeys(area, _SURE if own else _LIKELY if len(area) > _SMALL_CELLS else _EVEN)
    return chances


def _ends_of_sides(boxes: Points) -> NDArray[np.int64]:
    """For each cell, its top, left, right and bottom side: the column and row of the corner at each end."""
    corners = np.rint((boxes[:, :2] - boxes[0, :2]) / boxes[:, 2:]).astype(np.int64)
    return np.asarray(corners[:, None, None] + _SIDES)


def _grid_ink(ink_mm: Points, ends: NDArray[np.int64]) -> Points:
    """What the grid alone has along each side. A coarse scan makes some whole lines a pixel heavier."""
    is_upright = ends[..., 0, 0] == ends[..., 1, 0]
    _, lines = np.unique(
        np.where(is_upright, 2 * ends[..., 0, 0] + 1, 2 * ends[..., 0, 1]), return_inverse=True
    )
    lines = lines.reshape(ink_mm.shape)
    lightest = np.array([np.percentile(ink_mm[lines == line], 10) for line in range(lines.max() + 1)])
    # A few lines may be fenced from end to end.
    return np.asarray(np.minimum(lightest, np.percentile(lightest, 70))[lines])


def _share_of_loose_ends(fences: NDArray[np.int64]) -> float:
    """Of the corners that fences touch. A line around a piece has none, and a heavy stretch of grid two."""
    _, counts = np.unique(np.unique(fences, axis=0).reshape(-1, 2), axis=0, return_counts=True)
    return float(np.mean(counts == 1))


def _ink_along_sides(page: Image, boxes: Points) -> Points:
    """For each cell, its top, left, right and bottom side: the ink that most of the side's length has."""
    x, y, side = (boxes[:, index, None, None] for index in range(3))
    along, across = np.broadcast_arrays(_ALONG[:, None] * side, _ACROSS_MM)
    xs = np.stack([x + along, x + across, x + side - across, x + along], axis=1)
    ys = np.stack([y + across, y + along, y + along, y + side - across], axis=1)
    band = page[(ys * PX_PER_MM).astype(int), (xs * PX_PER_MM).astype(int)].min(axis=-1).astype(np.float32)
    # Against the band's own lightest part, so that noise and uneven light cancel.
    paper = np.partition(band.reshape(*band.shape[:2], -1), -40, axis=-1)[..., -40, None, None]
    ink_mm = (1 - band / np.maximum(paper, 1)).sum(axis=-1) * (_ACROSS_MM[1] - _ACROSS_MM[0])
    return np.asarray(np.sort(ink_mm, axis=-1)[..., 2:5].mean(axis=-1), float)
