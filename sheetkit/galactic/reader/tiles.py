"""Where the fields of a blank sheet are, and cutting them out of a photo as the networks know them."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.geometry import CIRCLE_MM, DIGIT_MM, TICK_MM
from sheetkit.galactic.formats.pages import Places
from sheetkit.galactic.reader.flat_page import draw_outlines
from sheetkit.galactic.rules.mines import Mine
from sheetkit.vision.comparing import BLURS_PX, Comparison, expected_of, light_on
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.matching import flattened, resized
from sheetkit.vision.pixels import Image, Points, cut_out, pixels, size_of
from sheetkit.vision.surface import PAPER, Surface, evened, sides_of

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


_TILE_PX = _CELL_MM * PX_PER_MM
_SIDES_MM = {Kind.CIRCLE: CIRCLE_MM, Kind.DIGIT: DIGIT_MM, Kind.TICK: TICK_MM}
# A long box is squeezed by this much at most. Its ends are then left out.
_SQUEEZE = 1.5
# What is darker than its surroundings for more cells than this is a shadow. Small cells are shaded in.
_WIDEST_INK, _WIDEST_SHADING, _SMALL_MM = 1.4, 6, 9
_DARK, _GREYS = 110, (60, 215)
_BROAD, _PATCH = np.ones((7, 7), np.uint8), np.ones((4, 4), np.uint8)


class Tiles:
    """A page for the networks: the grid, and under it each other field, upright and of our own size."""

    def __init__(self, picture: Image, places: Places, mine: Mine) -> None:
        # A ring of tiles around the grid shows where a stroke that leaves a cell goes.
        down, across, corners = mine.rows + 2, mine.columns + 2, np.array(places.corners)
        others = [name for name in places.fields if kind_of(name) in _SIDES_MM]
        at = {fields.cell(cell): (cell.row + 1, cell.column + 1) for cell in sorted(mine.cells)}
        at |= {name: divmod(index, across) for index, name in enumerate(others, down * across)}
        self._rows, self._columns = np.array(list(at.values())).T
        # In the order of `split`, with the cells first.
        self.boxes = {
            name: Rect.around(
                _CELL_MM * (x + 0.5), _CELL_MM * (y + 0.5), _SIDES_MM.get(kind_of(name), _CELL_MM)
            )
            for name, (y, x) in at.items()
        }
        shape = max(down, self._rows.max() + 1) * _TILE_PX, across * _TILE_PX
        tiles = (np.indices(shape)[::-1].transpose(1, 2, 0) + 0.5) / _TILE_PX
        points_mm = _on_grid(tiles.reshape(-1, 2) - 1, corners, mine).reshape(tiles.shape)
        points_mm[down * _TILE_PX :] = corners[0]
        axes = sides_of(corners) / np.linalg.norm(sides_of(corners), axis=1, keepdims=True)
        offsets_mm = (tiles[:_TILE_PX, :_TILE_PX] - 0.5) * _CELL_MM @ axes
        for name in others:
            box, own = places.fields[name], self.boxes[name]
            top, left = np.multiply(at[name], _TILE_PX)
            tile = points_mm[top : top + _TILE_PX, left : left + _TILE_PX]
            tile[:] = box.centre + offsets_mm * np.minimum(box[2:], _SQUEEZE * min(box[2:])) / own.width
        cell_mm = places.fields[next(iter(at))].width
        self._widest_mm = round(cell_mm * (_WIDEST_SHADING if cell_mm < _SMALL_MM else _WIDEST_INK))
        # Only this part of the page is flattened.
        start, end = np.clip([points_mm.min((0, 1)), points_mm.max((0, 1))], 0, places.size_mm).round()
        self._area = Rect(*start, *(end - start))
        self._map = ((points_mm - start) * PX_PER_MM - 0.5).astype(np.float32)
        whole = resized(picture, [round(side * PX_PER_MM) for side in places.size_mm])
        blank = cut_out(whole, self._area, PX_PER_MM)
        self._blanks = [self._of(pixels(cv2.GaussianBlur(blank, (0, 0), px))) for px in BLURS_PX]
        self._outlines = np.full_like(self._blanks[0], 255)
        draw_outlines(self._outlines, self.boxes)
        # Broad, dark art around the fields leaves nothing but noise.
        self._is_art = (
            cv2.dilate(
                cv2.erode((self._blanks[0].max(axis=2) < _DARK).view(np.uint8), _BROAD), _BROAD, iterations=2
            )
            > 0
        )
        for name in at.keys() - others:
            cut_out(self._is_art.view(np.uint8), self.boxes[name].grown(-0.4), PX_PER_MM)[:] = 0
        self._small = resized(blank, [round(side) for side in end - start])

    def compared(self, photo: Image, surface: Surface) -> Comparison:
        flat = flattened(photo, surface, self._area, PX_PER_MM)
        seen = self._of(evened(flat, light_on(flat, self._small, self._area[2:], self._widest_mm)))
        return Comparison(seen, expected_of(seen, *self._blanks))

    def outlined(self, ink: Image) -> Image:
        """With our own outlines, which the networks expect."""
        return np.minimum(np.where(self._is_art[..., None], np.uint8(PAPER), ink), self._outlines)

    def has_lost_its_greys(self, picture: Image) -> bool:
        own, blank = (
            cv2.countNonZero(cv2.erode(cv2.inRange(each[..., 1], *_GREYS), _PATCH))
            for each in (picture, self._blanks[0])
        )
        return own < blank / 20 - _TILE_PX

    def contrast_of(self, picture: Image) -> float:
        """Within the cells, as a share of the blank's."""
        cells = [kind_of(name) is Kind.CELL for name in self.boxes]
        own, blank = (
            self.split(each[..., 1])[cells].std(axis=(1, 2)).mean() for each in (picture, self._blanks[0])
        )
        return float(own / max(blank, 1))

    def split(self, picture: Image) -> Image:
        """The tile of each of `boxes`."""
        rows = picture.reshape(len(picture) // _TILE_PX, _TILE_PX, -1, _TILE_PX, *picture.shape[2:])
        return np.asarray(rows[self._rows, :, self._columns])

    def _of(self, page: Image) -> Image:
        return pixels(cv2.remap(page, self._map, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
