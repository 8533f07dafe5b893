"""A page as pixels, by way of its PDF."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from reportlab.lib.units import mm

from sheetkit.printing.galactic.document import Printable, write_pdf
from sheetkit.printing.pdfium import opened


def render_page(page: Printable, px_per_mm: float) -> NDArray[np.uint8]:
    """RGB. The paper fills the picture, whose sides are rounded up to whole pixels."""
    pdf = BytesIO()
    write_pdf([page], pdf)
    return render_pdf(pdf.getvalue(), px_per_mm)


def render_pdf(pdf: bytes, px_per_mm: float) -> NDArray[np.uint8]:
    """Its first page."""
    with opened(pdf) as document:
        # pypdfium2 rounds sizes up, so 2970.0001 pixels would become 2971.
        bitmap = document[0].render(scale=px_per_mm / mm * (1 - 1e-6), rev_byteorder=True)
        return np.array(bitmap.to_numpy()[:, :, :3], dtype=np.uint8)
