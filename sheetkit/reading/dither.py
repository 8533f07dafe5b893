"""Turns the dots of a dithered scan back into greys."""

import cv2
import numpy as np

from sheetkit.reading.pixels import Image, pixels

# Print and handwriting have under a third of this many separate specks to a square millimetre.
_SPECKS_PER_MM2 = 0.35
_SPECK_DEPTH = 28
_BLURS_PX = (0.7, 0.85, 1.0, 1.2, 1.5, 1.9, 2.4)
_MOTTLE = 18
_SAMPLE_MM = 120


def without_dither(image: Image, px_per_mm: float) -> Image:
    """Blurred just enough to merge the dots. A picture that has none is returned as it is."""
    side = max(1, round(_SAMPLE_MM * px_per_mm))
    top, left = (max(0, (length - side) // 2) for length in image.shape[:2])
    sample = pixels(cv2.cvtColor(image[top : top + side, left : left + side], cv2.COLOR_RGB2GRAY))
    most = _SPECKS_PER_MM2 * sample.size / px_per_mm**2
    if _count_specks(sample) < most:
        return image
    enough = (
        blur for blur in _BLURS_PX if _count_specks(pixels(cv2.GaussianBlur(sample, (0, 0), blur))) < most
    )
    blur = next(enough, _BLURS_PX[-1])
    # The few dots of a pale grey stay as a mottle. A wider blur takes that out, away from strokes.
    merged = cv2.GaussianBlur(image, (0, 0), blur)
    wider = cv2.GaussianBlur(merged, (0, 0), 2 * blur)
    has_strokes = cv2.dilate(cv2.absdiff(merged, wider), np.ones((5, 5), np.uint8)) > _MOTTLE
    return pixels(np.where(has_strokes, merged, wider))


def _count_specks(grey: Image) -> int:
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    return int(cv2.connectedComponents((depth > _SPECK_DEPTH).view(np.uint8), connectivity=4)[0]) - 1
