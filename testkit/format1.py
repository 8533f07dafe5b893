"""Blank pages of print format 1, which nothing draws any more. Photos of them must read for ever."""

from functools import cache
from pathlib import Path

import numpy as np
from reportlab.lib.units import mm

import sheetkit
from sheetkit.drawing.pdfium import opened
from sheetkit.galactic.formats.code import from_text
from sheetkit.galactic.formats.pages import DigPage, Page
from sheetkit.vision.pixels import Image

# Ten sheets of the standard layout (six in colour, two grey, low ink, toner), Pebble, Giant and a Roll Sheet.
KEPT = Path(__file__).with_name("format1.pdf")
_STANDARD_SHEETS = 10


@cache
def pages() -> list[Page]:
    return [from_text(info.code or "") for info in sheetkit.inspect(KEPT)]


def standard_pages() -> list[DigPage]:
    return [page for page in pages()[:_STANDARD_SHEETS] if isinstance(page, DigPage)]


def blank(page: Page, px_per_mm: float) -> Image:
    """One of `pages`, as it was printed."""
    with opened(KEPT) as document:
        # pypdfium2 rounds sizes up.
        bitmap = document[pages().index(page)].render(scale=px_per_mm / mm * (1 - 1e-6), rev_byteorder=True)
        return np.array(bitmap.to_numpy()[:, :, :3], dtype=np.uint8)
