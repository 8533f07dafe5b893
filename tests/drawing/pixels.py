"""Looking at rendered pages and their PDFs."""

from functools import lru_cache
from io import BytesIO

import numpy as np
import pypdfium2

from sheetkit.galactic.art.document import render_page, write_pdf

PX_PER_MM = 10


def pdf_of(*pages, title=""):
    out = BytesIO()
    write_pdf(pages, out, title)
    return out.getvalue()


def text_of(page):
    """With single spaces between words and lines."""
    document = pypdfium2.PdfDocument(pdf_of(page))
    text = " ".join(document[0].get_textpage().get_text_bounded().split())
    document.close()
    return text


def picture_of(page):
    return render_page(page, PX_PER_MM)


def darkest(pixels):
    """Each pixel's lowest channel."""
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def crop(picture, box):
    """The pixels that lie wholly in the box."""
    left, top = (int(np.ceil(round(side * PX_PER_MM, 3))) for side in (box.x, box.y))
    right, bottom = (int(round(side * PX_PER_MM, 3)) for side in (box.right, box.bottom))
    return picture[top:bottom, left:right]


def distance_to_edge(box, window, is_round):
    """In millimetres and negative inside, for each pixel of `crop(picture, window)`."""
    ys, xs = (crop(each, window) for each in _places())
    across, down = np.abs(xs - box.centre[0]), np.abs(ys - box.centre[1])
    if is_round:
        return np.hypot(across, down) - box.width / 2
    across, down = across - box.width / 2, down - box.height / 2
    return np.hypot(across.clip(0), down.clip(0)) + np.minimum(np.maximum(across, down), 0)


@lru_cache(maxsize=1)
def _places():
    middles = (np.arange(300 * PX_PER_MM) + 0.5) / PX_PER_MM
    return np.broadcast_arrays(middles[:, None], middles[None, :])
