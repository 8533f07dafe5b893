"""Reads the QR symbol of a page that has been found."""

from collections.abc import Iterator

import cv2
import numpy as np
import zxingcpp

from sheetkit.paper.markers import CODE_AREA
from sheetkit.reading.galactic.light import evened, paper_white
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.pixels import Image, pixels

# With room for a page that is known only roughly so far.
_AREA = CODE_AREA.grown(8)
# The part of the area that even the smallest symbol fills.
SURELY_SYMBOL = CODE_AREA.grown(-10).moved(5, -5)
_PX_PER_MM = 7
QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


def read_symbol(grey: Image, surface: Surface) -> bytes | None:
    for picture in _enhanced(surface.flatten(grey, _AREA, _PX_PER_MM, smooth=True)):
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            if found := zxingcpp.read_barcodes(
                picture,
                QR_ONLY,
                try_rotate=False,
                try_invert=False,
                binarizer=binarizer,
            ):
                return bytes(found[0].bytes)
    return None


def symbol_contrast(grey: Image, surface: Surface) -> float:
    """The detail in the symbol's plainest part, over that in its busiest. Low when something lies on it."""
    flat = surface.flatten(grey, SURELY_SYMBOL, _PX_PER_MM).astype(np.float32)
    detail = np.abs(flat / np.maximum(cv2.blur(flat, (25, 25)), 1) - 1)
    parts = cv2.resize(detail, (5, 5), interpolation=cv2.INTER_AREA)
    return float(parts.min() / max(float(parts.max()), 0.05))


def _enhanced(flat: Image) -> Iterator[Image]:
    """Cheapest first. Sharpening brings back single modules that blur has turned grey."""
    even = evened(flat, paper_white(flat, _PX_PER_MM))
    yield even
    for radius_mm, amount in ((0.45, 1.5), (0.6, 3), (0.35, 4), (0.8, 1.5)):
        base = cv2.GaussianBlur(even, (0, 0), 0.8)
        soft = cv2.GaussianBlur(base, (0, 0), radius_mm * _PX_PER_MM)
        yield pixels(cv2.addWeighted(base, 1 + amount, soft, -amount, 0))
    yield flat
