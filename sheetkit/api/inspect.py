"""What the pages of a printed PDF hold, and where."""

import ctypes
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pypdfium2
import zxingcpp
from pypdfium2 import raw
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY
from reportlab.lib.units import mm

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.drawing.pdfium import opened
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats import pages as manifest
from sheetkit.galactic.formats.code import (
    CodeError,
    ForeignCodeError,
    decode,
    from_text,
    looks_like_code,
    roll_sheet_name,
    to_text,
)
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import (
    CODE_AREA,
    FRAME,
    DigPage,
    Half,
    Page,
    frame_on,
    halves_of,
    kit_name,
    leaf_size_mm,
)
from sheetkit.galactic.reports import roll_sheet_to_mapping, sheet_to_mapping
from sheetkit.gempacked.formats import KEY, Manifest
from sheetkit.gempacked.rules.cards import Pip
from sheetkit.messages import WayOut
from sheetkit.options import FilePath, Progress

MAX_PAGES = 1000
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
    content: Page | Manifest | None
    name: str | None = None
    seed: str | None = None
    # Where it shares its leaf with another sheet.
    half: Half | None = None


def pages_in(path: Path | str, trusting: bool = False) -> list[Printed]:
    """`trusting` takes a page's word for its code, which is far quicker than reading that."""
    with ExitStack() as stack:
        return pages_of(_open(Path(path), stack), str(path), trusting)


def pages_of(document: pypdfium2.PdfDocument, path: str, trusting: bool) -> list[Printed]:
    if len(document) > MAX_PAGES and not trusting:
        raise SheetkitError(
            f"{path}: this PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}. Split it."
        )
    pages: list[Printed] = []
    for index in range(len(document)):
        try:
            with closing(document[index]) as page:
                pages += _printed_on(page, index + 1, trusting)
        except pypdfium2.PdfiumError:
            raise SheetkitError(f"{path}: page {index + 1} is damaged. Print the kit again.") from None
        except CodeError as error:
            raise CodeError(f"{path}: page {index + 1}: ", error.message) from None
    return pages


def _printed_on(page: pypdfium2.PdfPage, number: int, trusting: bool) -> list[Printed]:
    width, height = (side / mm for side in page.get_size())
    size_mm = round(width, 1), round(height, 1)
    if pieces := Manifest.from_text(_marked(page, KEY)):
        return [Printed(number, size_mm, pieces)]
    sheets = manifest.from_text(_marked(page, manifest.KEY))
    if sheets and trusting:
        return [Printed(number, size_mm, from_text(each.code), each.name, each.seed) for each in sheets]
    if halves := _halves_on(page, size_mm):
        told = [(each.name, each.seed) for each in sheets] or [
            (_name_on(page, *each, height), None) for each in halves
        ]
        return [
            Printed(number, size_mm, content, *words, half)
            for (content, half), words in zip(halves, told, strict=False)
        ]
    content = _sheet_on(page, width, height)
    if sheets:
        return [Printed(number, size_mm, content, sheets[0].name, sheets[0].seed)]
    return [Printed(number, size_mm, content, _name_on(page, content, Half(0, 0, 1), height))]


def _name_on(page: pypdfium2.PdfPage, content: Page | None, half: Half, height: float) -> str | None:
    """From the text in its box, for a kit that is older, or that another program has saved again."""
    if not isinstance(content, DigPage):
        return None
    box = half.placed(geometry_of(content).fields[fields.NAME])
    with closing(page.get_textpage()) as text:
        edges = (side * mm for side in (box.x, height - box.bottom, box.right, height - box.y))
        return " ".join(text.get_text_bounded(*edges).split()) or None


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


def _marked(page: pypdfium2.PdfPage, key: str) -> bytes:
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
    for paper in (paper for paper in Paper if leaf_size_mm(paper) == size_mm):
        for half in halves_of(paper):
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


Boxes = Mapping[str, tuple[float, float, float, float]]


@dataclass(frozen=True)
class PageInfo:
    """One page, under the names that it has in JSON. A box is x, y, width and height in millimetres."""

    page: int
    kind: Literal["dig_sheet", "roll_sheet", "cards", "tokens", "other"]
    size_mm: tuple[float, float]
    code: str | None = None
    kit: str | None = None
    number: int | None = None
    paper: str | None = None
    ink: str | None = None
    roll_sheet_name: str | None = None
    roll_sheet: Mapping[str, Any] | None = None
    sheet: Mapping[str, Any] | None = None
    fields: Boxes = field(default_factory=dict)
    extras: Boxes = field(default_factory=dict)
    markers: Boxes = field(default_factory=dict)
    code_box: tuple[float, float, float, float] | None = None
    pieces: tuple[Mapping[str, Any], ...] = ()
    name: str | None = None
    seed: str | None = None


def inspect(source: FilePath, progress: Progress) -> tuple[PageInfo, ...]:
    text = os.fspath(source)
    # Unlike Path.exists, os.path.exists takes a name that is too long for no file at all.
    if looks_like_code(text) and not os.path.exists(text):  # noqa: PTH110
        page = from_text(text)
        return (_describe(1, page.paper.size_mm, page),)
    return tuple(_pages_of(Path(text), progress))


def _pages_of(path: Path, progress: Progress) -> Iterator[PageInfo]:

    for number, size_mm, page, name, seed, half in pages_in(path):
        if isinstance(page, Manifest):
            yield _describe_pieces(number, size_mm, page)
        elif page:
            yield replace(_describe(number, size_mm, page, half), name=name, seed=seed)
        else:
            yield PageInfo(number, "other", size_mm)
        progress("Inspecting", number, 0)


def _describe_pieces(number: int, size_mm: tuple[float, float], page: Manifest) -> PageInfo:
    pieces = tuple(vars(piece) for piece in page.pieces)
    kind: Literal["cards", "tokens"] = "tokens" if page.pieces[0].card in tuple(Pip) else "cards"
    return PageInfo(number, kind, size_mm, kit=page.kit, paper=page.paper, ink=page.ink, pieces=pieces)


def _describe(number: int, size_mm: tuple[float, float], page: Page, half: Half | None = None) -> PageInfo:
    geometry, placed = geometry_of(page), half.placed if half else Rect.rounded
    dig_page = page if isinstance(page, DigPage) else None
    roll_sheet = page.sheet.roll_sheet if isinstance(page, DigPage) else page.roll_sheet
    return PageInfo(
        number,
        "dig_sheet" if dig_page else "roll_sheet",
        size_mm,
        code=to_text(page),
        kit=kit_name(page.kit),
        number=dig_page.number if dig_page else None,
        paper=str(page.paper),
        ink=str(page.ink),
        roll_sheet_name=roll_sheet_name(roll_sheet),
        roll_sheet=roll_sheet_to_mapping(roll_sheet),
        sheet=sheet_to_mapping(dig_page.sheet) if dig_page else None,
        fields={name: placed(box) for name, box in geometry.fields.items()},
        extras={name: placed(box) for name, box in geometry.extras.items()},
        markers={str(marker): placed(box) for marker, box in geometry.markers.items()},
        code_box=placed(geometry.code),
    )
