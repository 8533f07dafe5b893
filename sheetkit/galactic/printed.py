"""Reads the Dig Sheets and Roll Sheets back from a printed PDF."""

import ctypes
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
import zxingcpp
from pypdfium2 import raw
from reportlab.lib.units import mm

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.drawing.pdfium import opened
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields, pages
from sheetkit.galactic.formats.code import ForeignCodeError, decode, from_text
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import CODE_AREA, FRAME, DigPage, Half, Page, SheetInfo, frame_on
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.messages import kit_name

# Four pixels for the smallest module.
_PX_PER_MM = 5
_SLACK_MM = 2
# For a page that was scaled, turned or moved: the long side of a picture of all of it.
_WHOLE_PAGE_PX = 1800


class Printed(NamedTuple):
    """A sheet, a page of pieces, or a page that is neither."""

    # From 1.
    number: int
    size_mm: tuple[float, float]
    # A `Page`, what another game makes of it, or None.
    content: Any
    name: str | None = None
    seed: str | None = None
    # Where it shares its leaf with another sheet.
    half: Half | None = None


def dig_sheets(printed: Iterable[Printed]) -> list[tuple[DigPage, str | None]]:
    """Each with its player's name."""
    return [(page.content, page.name) for page in printed if isinstance(page.content, DigPage)]


def sheets_in(pdf: Path | bytes) -> list[tuple[DigPage, str | None]]:
    """Of a kit that sheetkit wrote, so its pages are taken at their word."""
    printed = []
    with opened(pdf) as document:
        for index in range(len(document)):
            with closing(document[index]) as page:
                printed += printed_on(page, index + 1, trusting=True)
    return dig_sheets(printed)


def names_in_folder(folder: Path, kits: Iterable[int]) -> list[tuple[Seat, str | None]]:
    """A kit's PDF is the only memory of its names. Other PDFs, and broken ones, are passed over."""
    titles, sheets = tuple(f", kit {kit_name(kit)}" for kit in kits), []
    for path in filter(Path.is_file, folder.glob("*.[pP][dD][fF]")):
        with suppress(OSError, pypdfium2.PdfiumError, SheetkitError), opened(path) as document:
            if document.get_metadata_value("Title").endswith(titles):
                sheets += sheets_in(path)
    return [(seat_of(page), name) for page, name in sheets]


def size_of(page: pypdfium2.PdfPage) -> tuple[float, float]:
    """In millimetres."""
    width, height = (round(side / mm, 1) for side in page.get_size())
    return width, height


def printed_on(page: pypdfium2.PdfPage, number: int, trusting: bool) -> list[Printed]:
    """`trusting` takes a page's word for its code, which is far quicker than reading that."""
    width, height = (side / mm for side in page.get_size())
    size_mm = size_of(page)
    sheets = pages.from_text(marked(page, pages.KEY))
    if sheets and trusting:
        found: Sequence[tuple[Page | None, Half | None]] = [(from_text(each.code), None) for each in sheets]
    else:
        found = _halves_on(page, size_mm) or [(_sheet_on(page, width, height), None)]
    told = sheets or [
        SheetInfo("", _name_on(page, content, half or Half(0, 0, 1), height)) for content, half in found
    ]
    printed = []
    for (content, half), info in zip(found, told, strict=False):
        named = content.with_names(info.names) if isinstance(content, DigPage) else content
        printed.append(Printed(number, size_mm, named, info.name, info.seed, half))
    return printed


def _name_on(page: pypdfium2.PdfPage, content: Page | None, half: Half, height: float) -> str | None:
    """From the text in its box, for a kit that is older, or that another program has saved again."""
    if not isinstance(content, DigPage):
        return None
    box = half.placed(geometry_of(content).fields[fields.NAME])
    with closing(page.get_textpage()) as text:
        edges = (side * mm for side in (box.x, height - box.bottom, box.right, height - box.y))
        return " ".join(text.get_text_bounded(*edges).split()) or None


def marked(page: pypdfium2.PdfPage, key: str) -> bytes:
    """What the marked content of the page's first object says."""
    first = raw.FPDFPage_GetObject(page, 0)
    for index in range(raw.FPDFPageObj_CountMarks(first) if first else 0):
        mark, length = raw.FPDFPageObj_GetMark(first, index), ctypes.c_ulong()
        if raw.FPDFPageObjMark_GetParamBlobValue(mark, key.encode(), None, 0, length):
            text = (ctypes.c_ubyte * length.value)()
            raw.FPDFPageObjMark_GetParamBlobValue(mark, key.encode(), text, length.value, length)
            return bytes(text)
    return b""


def _halves_on(page: pypdfium2.PdfPage, size_mm: tuple[float, float]) -> list[tuple[Page, Half]]:
    found = []
    for paper in (paper for paper in Paper if pages.leaf_size_mm(paper) == size_mm):
        for half in pages.halves_of(paper):
            area = half.placed(CODE_AREA.moved(*frame_on(paper)[:2]).grown(_SLACK_MM))
            margins = area.x, size_mm[1] - area.bottom, size_mm[0] - area.right, area.y
            if content := _code_in(page, _PX_PER_MM / half.scale, margins):
                found.append((content, half))
    return found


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
