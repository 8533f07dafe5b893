"""Takes the light out of a flat page, so that paper is white in sun and in shadow."""

import cv2
import numpy as np

from sheetkit.paper.geometry import Geometry
from sheetkit.reading.pixels import Image, pixels, size_of

# Wider than any icon or mark, so that only light and large dark areas are taken for the paper's colour.
_WIDEST_INK_MM = 11
_COARSE_PX_PER_MM = 1.25
# Paper comes out a little under full white, which leaves room for its noise.
PAPER = 245


def paper_white(flat: Image, px_per_mm: float) -> Image:
    """The colour of bare paper at each place, as a small picture. A closing keeps a shadow's edge sharp."""
    scale = _COARSE_PX_PER_MM / px_per_mm
    small = cv2.resize(flat, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    side = round(_WIDEST_INK_MM * _COARSE_PX_PER_MM) | 1
    return pixels(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8)))


def evened(flat: Image, white: Image) -> Image:
    return pixels(cv2.divide(flat, cv2.resize(white, size_of(flat)), scale=PAPER))


def white_for_viewing(white: Image, geometry: Geometry) -> Image:
    """Believes `white` only where the format promises paper, so that dark art stays dark."""
    scale = white.shape[1] / geometry.size_mm[0]
    known = np.zeros(white.shape[:2], np.float32)
    for box in (*geometry.fields.values(), *geometry.markers.values(), geometry.code):
        left, top, right, bottom = (round(scale * mm) for mm in (box.x, box.y, box.right, box.bottom))
        known[top:bottom, left:right] = 1
    weighted = np.dstack([white * known[..., None], known]).astype(np.float32)
    near, far = (cv2.blur(cv2.blur(weighted, (side, side)), (side, side)) for side in (7, 61))
    spread = near + 0.05 * far + 1e-6 * weighted.mean(axis=(0, 1))
    return pixels(np.clip(spread[..., :3] / spread[..., 3:] * 0.97, 1, 255))
