"""Each field with a little of its surroundings, at the size that the network takes."""

from collections.abc import Sequence
from math import exp, log

import cv2
import numpy as np

from sheetkit.paper.fields import Kind, kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.rect import Rect
from sheetkit.reading.pixels import Image

CROP_PX = 40
# A crop's side over its field's. It shows where a stroke that crosses the border belongs.
_CONTEXT = {Kind.CELL: 1.3, Kind.CIRCLE: 1.65, Kind.TICK: 1.65, Kind.DIGIT: 1.4}
# A close-up's side over its character's. Under the least side, a flat page has no more detail to give.
_CLOSE_UP_CONTEXT, _LEAST_CLOSE_UP_MM = 1.45, 6.5


def readable_fields(geometry: Geometry) -> dict[str, Rect]:
    return {name: box for name, box in geometry.fields.items() if kind_of(name) in _CONTEXT}


def field_window(name: str, box: Rect) -> Rect:
    return Rect.around(*box.centre, box.width * _CONTEXT[kind_of(name)])


def close_up_window(character: Rect) -> Rect:
    return Rect.around(*character.centre, max(character.width * _CLOSE_UP_CONTEXT, _LEAST_CLOSE_UP_MM))


def place_in(window: Rect, character: Rect) -> tuple[float, float, float]:
    """As the network gives it, in half sides: right of the middle, below it, and the size's logarithm."""
    half = window.width / 2
    right, down = (own - middle for own, middle in zip(character.centre, window.centre, strict=True))
    return right / half, down / half, log(character.width / half)


def character_at(window: Rect, place: Sequence[float]) -> Rect:
    """The reverse of `place_in`, kept within the window."""
    half, (x, y) = window.width / 2, window.centre
    right, down, size = (min(max(value, -0.7), 0.7) for value in place)
    return Rect.around(x + right * half, y + down * half, exp(size) * half)


def crops_of(page: Image, px_per_mm: float, windows: Sequence[Rect], side_px: int = CROP_PX) -> Image:
    crops = np.empty((len(windows), side_px, side_px, 3), np.uint8)
    for crop, window in zip(crops, windows, strict=True):
        side = round(window.width * px_per_mm)
        left, top = (max(0, round(centre * px_per_mm - side / 2)) for centre in window.centre)
        patch = page[top : top + side, left : left + side]
        how = cv2.INTER_AREA if side > side_px else cv2.INTER_LINEAR
        crop[:] = cv2.resize(patch, (side_px, side_px), interpolation=how)
    return crops
