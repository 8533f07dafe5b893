"""Finds the sheets in a PDF by their codes, so a file that another program saved again still works."""

import ctypes
from contextlib import ExitStack, closing
from pathlib import Path

import pypdfium2
import zxingcpp
from pypdfium2 import raw
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY
from reportlab.lib.units import mm

from sheetkit.errors import SheetkitError
from sheetkit.messages import WayOut
from sheetkit.paper.code import CodeError, ForeignCodeError, decode
from sheetkit.paper.markers import CODE_AREA, FRAME
from sheetkit.paper.pages import Page
from sheetkit.paper.rect import Rect
from sheetkit.printing.gempacked.manifest import KEY, Manifest
from sheetkit.printing.pdfium import opened

MAX_PAGES = 1000
# Four pixels for the smallest module.
_PX_PER_MM = 5
_SLACK_MM = 2
# For a page that was scaled, turned or moved: the long side of a picture of all of it.
_WHOLE_PAGE_PX = 1800


def pages_in(path: Path | str) -> list[tuple[tuple[float, float], Page | Manifest | None]]:
    """Each page's width and height in millimetres, and its sheet or pieces, or None if it has neither."""
    pages = []
    with ExitStack() as stack:
        document = _open(Path(path), stack)
        if len(document) > MAX_PAGES:
            raise SheetkitError(
                f"{path}: this PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}. Split it."
            )
        for index in range(len(document)):
            try:
                with closing(document[index]) as page:
                    width, height = (side / mm for side in page.get_size())
                    found = _manifest_on(page) or _sheet_on(page, width, height)
            except pypdfium2.PdfiumError:
                raise SheetkitError(f"{path}: page {index + 1} is damaged. Print the kit again.") from None
            except CodeError as error:
                raise CodeError(f"{path}: page {index + 1}: ", error.message) from None
            pages.append(((round(width, 1), round(height, 1)), found))
    return pages


def _open(path: Path, stack: ExitStack) -> pypdfium2.PdfDocument:
    try:
        path.open("rb").close()
        return stack.enter_context(opened(path))
    except OSError as error:
        raise SheetkitError(f"{path}: cannot be read: {error.strerror or 'not a file'}.") from None
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise SheetkitError(f"{path}: this PDF is encrypted. Save a copy without a password.") from None
        raise SheetkitError(
            f"{path}: this is not a PDF, or it is damaged or cut off.", WayOut.GIVE_KIT
        ) from None


def _manifest_on(page: pypdfium2.PdfPage) -> Manifest | None:
    """Cards have no code. Their page names them in the marked content of its first object."""
    first = raw.FPDFPage_GetObject(page, 0)
    for index in range(raw.FPDFPageObj_CountMarks(first) if first else 0):
        mark, length = raw.FPDFPageObj_GetMark(first, index), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, KEY.encode(), None, 0, length):
            text = (ctypes.c_ubyte * length.value)()
            raw.FPDFPageObjMark_GetParamBlobValue(mark, KEY.encode(), text, length.value, length)
            return Manifest.from_text(bytes(text))
    return None


def _sheet_on(page: pypdfium2.PdfPage, width: float, height: float) -> Page | None:
    frame = Rect.around(width / 2, height / 2, FRAME.width, FRAME.height)
    if min(frame.x, frame.y) >= _SLACK_MM:
        area = CODE_AREA.moved(frame.x, frame.y).grown(_SLACK_MM)
        margins = area.x, height - area.bottom, width - area.right, area.y
        if found := _code_in(page, _PX_PER_MM, margins):
            return found
    return _code_in(page, _WHOLE_PAGE_PX / max(width, height), (0, 0, 0, 0))


def _code_in(page: pypdfium2.PdfPage, px_per_mm: float, margins_mm: tuple[float, ...]) -> Page | None:
    """The margins to leave out are left, bottom, right and top."""
    bitmap = page.render(scale=px_per_mm / mm, crop=[side * mm for side in margins_mm], grayscale=True)
    qr_only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for symbol in zxingcpp.read_barcodes(bitmap.to_numpy(), formats=qr_only):
        try:
            return decode(symbol.bytes)
        except ForeignCodeError:
            continue
    return None
