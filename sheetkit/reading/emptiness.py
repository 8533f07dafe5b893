"""Tells the empty back of a sheet from a page with something on it."""

import cv2
import numpy as np

from sheetkit.reading.pixels import Image

_SIDE_PX = 900
# Of each side. A scanner's shadows, staples and punched holes are there.
_MARGIN = 0.075
_DARKEST_PAPER = 150
# As a share of the paper's white. Print that shows through from the front is lighter.
_INK = 0.62
# Dust covers less.
_MOST_INKED = 0.0015


def is_empty(grey: Image) -> bool:
    top, left = (int(_MARGIN * side) for side in grey.shape)
    inner = grey[top : grey.shape[0] - top, left : grey.shape[1] - left]
    if (scale := _SIDE_PX / max(inner.shape)) < 1 and scale * min(inner.shape) >= 1:
        inner = cv2.resize(inner, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)  # type: ignore[assignment]
    paper = np.percentile(inner, 90)
    return bool(paper > _DARKEST_PAPER and np.mean(inner < _INK * paper) < _MOST_INKED)
