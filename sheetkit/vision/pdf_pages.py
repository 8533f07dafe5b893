"""The pages of a scanner's PDF, as pictures."""

import math

import numpy as np
import pypdfium2

from sheetkit.drawing.pdfium import opened
from sheetkit.vision import files
from sheetkit.vision.files import Source
from sheetkit.vision.pixels import Image

# What a page counts as unless it is a scan: about 350 dpi for A4.
_DRAWN_PX = 4000
# A coarser picture is only a background.
_COARSEST_SCAN_PX = 1000
# JPEG 2000 is decoded whole, in 32 bits for each colour.
_BYTES_PER_PIXEL, _JPX_BYTES_PER_PIXEL = 5, 24


def count_pages(source: Source) -> int:
    with opened(source) as document:
        return len(document)


def long_side_of_page(source: Source, index: int) -> int:
    with opened(source) as document:
        return _long_side_px(document[index])


def picture_of_page(source: Source, index: int, long_side_px: int) -> Image:
    """A scan's pixels are kept, or merged by a whole number: any other scale turns dither into bands."""
    with opened(source) as document:
        page = document[index]
        own_px = _long_side_px(page)
        side_px = own_px / max(1, own_px // long_side_px)
        # pypdfium2 rounds sizes up.
        bitmap = page.render(scale=side_px / max(page.get_size()) * (1 - 1e-6), rev_byteorder=True)
        return np.array(bitmap.to_numpy()[..., :3])


def _long_side_px(page: pypdfium2.PdfPage) -> int:
    """A scan is one picture that fills most of its page. Refuses pictures that are too large."""
    sides_px, all_pixels, all_bytes = [], 0, 0
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        size = picture.get_px_size()
        files.check_size(*size)
        all_pixels += (pixels := math.prod(size))
        is_jpx = "JPXDecode" in picture.get_filters()
        all_bytes += pixels * (_JPX_BYTES_PER_PIXEL if is_jpx else _BYTES_PER_PIXEL)
        left, bottom, right, top = picture.get_bounds()
        area = (right - left) * (top - bottom)
        fills_page = area > math.prod(page.get_size()) / 2
        sides_px.append(round(math.sqrt(pixels / area) * max(page.get_size())) if fills_page else 0)
    if all_pixels:
        files.check_memory(all_pixels, all_bytes / all_pixels)
    return sides_px[0] if len(sides_px) == 1 and sides_px[0] >= _COARSEST_SCAN_PX else _DRAWN_PX
