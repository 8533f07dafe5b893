"""Each field with a little of its surroundings, at the size that the network takes."""

from collections.abc import Mapping

import cv2
import numpy as np

from sheetkit.paper.fields import Kind, kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.rect import Rect
from sheetkit.reading.pixels import Image

CROP_PX = 40
# A crop's side over its field's. It shows where a stroke that crosses the border belongs.
_CONTEXT = {Kind.CELL: 1.3, Kind.CIRCLE: 1.65, Kind.TICK: 1.65, Kind.DIGIT: 1.4}


def readable_fields(geometry: Geometry) -> dict[str, Rect]:
    return {name: box for name, box in geometry.fields.items() if kind_of(name) in _CONTEXT}


def crops_of(page: Image, px_per_mm: float, boxes: Mapping[str, Rect]) -> Image:
    crops = np.empty((len(boxes), CROP_PX, CROP_PX, 3), np.uint8)
    for crop, (name, box) in zip(crops, boxes.items(), strict=True):
        side = round(box.width * _CONTEXT[kind_of(name)] * px_per_mm)
        left, top = (max(0, round(centre * px_per_mm - side / 2)) for centre in box.centre)
        patch = page[top : top + side, left : left + side]
        crop[:] = cv2.resize(patch, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA)
    return crops
