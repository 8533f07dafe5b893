"""Pictures as arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sheetkit.drawing.paper import Rect

# RGB, or grey where it has two dimensions.
Image = NDArray[np.uint8]
# Rows of x and y.
Points = NDArray[np.float64]


def pixels(array: ArrayLike) -> Image:
    """OpenCV's result, typed as what it is."""
    return np.asarray(array, np.uint8)


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def cut_out(page: Image, box: Rect, px_per_mm: float) -> Image:
    left, top, right, bottom = (round(mm * px_per_mm) for mm in (box.x, box.y, box.right, box.bottom))
    return page[top:bottom, left:right]


def distances_between(points: Points) -> NDArray[np.float32]:
    x, y = points.astype(np.float32).T
    return np.asarray(np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2))


def in_view(points_px: Points, image: Image) -> NDArray[np.bool_]:
    return np.asarray(((points_px >= 0) & (points_px < size_of(image))).all(axis=1))
