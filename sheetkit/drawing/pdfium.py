"""The one way to PDFium, which crashes if two threads are in it at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from reportlab.lib.units import mm

_Made = TypeVar("_Made")
_LOCK = threading.RLock()


@contextmanager
def opened(pdf: Path | bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Other threads wait until the block ends, so never yield from inside it."""
    with _LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document


def map_pages(pdf: bytes, work: Callable[[pypdfium2.PdfPage], _Made]) -> Iterator[_Made]:
    """Other threads get their turn between pages."""
    with _LOCK:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count):
            with _LOCK, closing(document[index]) as page:
                made = work(page)
            yield made
    finally:
        with _LOCK:
            document.close()


def render_pdf(pdf: bytes, px_per_mm: float) -> NDArray[np.uint8]:
    """Its first page."""
    with opened(pdf) as document:
        # pypdfium2 rounds sizes up, so 2970.0001 pixels would become 2971.
        bitmap = document[0].render(scale=px_per_mm / mm * (1 - 1e-6), rev_byteorder=True)
        return np.array(bitmap.to_numpy()[:, :, :3], dtype=np.uint8)
