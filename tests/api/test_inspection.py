from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from sheetkit.api import kits as inspection
from sheetkit.api.kits import pages_in
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.errors import SheetkitError
from sheetkit.galactic.art.document import AidPrint, DigPrint, render_page
from sheetkit.galactic.formats import code
from sheetkit.galactic.formats.pages import RollPage
from tests.drawing.pixels import pdf_of
from tests.galactic.art.samples import EXTREME, ORDINARY, ROLL_SHEET

ROLL_PAGE = RollPage(ROLL_SHEET, 5, ink=Ink.GREY)
ON_LETTER = replace(EXTREME, paper=Paper.LETTER, ink=Ink.LOW)


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    path = tmp_path_factory.mktemp("kit") / "mój kit.pdf"
    path.write_bytes(
        pdf_of(ROLL_PAGE, AidPrint(ORDINARY.sheet), DigPrint(ORDINARY, ""), DigPrint(ON_LETTER, ""))
    )
    return path


def test_threads_take_turns_in_pdfium(kit):
    def use(number):
        return pages_in(kit) if number % 2 else render_page(ROLL_PAGE, 1).tobytes()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(use, range(12))) == [use(0), use(1)] * 6


def test_pdfium_is_opened_in_one_place():
    package = Path(inspection.__file__).parents[1]
    assert [path.name for path in package.rglob("*.py") if b"PdfDocument(" in path.read_bytes()] == [
        "pdfium.py"
    ]


def test_every_page_is_listed_with_its_size_and_sheet(kit):
    a4 = (297, 210)
    assert [page[1:3] for page in pages_in(kit)] == [
        (a4, ROLL_PAGE),
        (a4, None),
        (a4, ORDINARY),
        ((279.4, 215.9), ON_LETTER),
    ]


def test_pages_that_were_picked_out_and_turned_are_found(kit, tmp_path):
    copy = pypdfium2.PdfDocument.new()
    copy.import_pages(pypdfium2.PdfDocument(kit), [3, 2])
    copy[0].set_rotation(90)
    copy.save(tmp_path / "copy.pdf")
    assert [page[1:3] for page in pages_in(tmp_path / "copy.pdf")] == [
        ((215.9, 279.4), ON_LETTER),
        ((297, 210), ORDINARY),
    ]


def test_a_page_saved_as_a_smaller_picture_is_found(tmp_path):
    Image.fromarray(render_page(DigPrint(ORDINARY, ""), 6)).save(tmp_path / "flat.pdf", resolution=220)
    assert [page.content for page in pages_in(tmp_path / "flat.pdf")] == [ORDINARY]


def test_somebody_elses_qr_symbol_is_no_sheet(tmp_path):
    symbol = zxingcpp.create_barcode("a menu", zxingcpp.BarcodeFormat.QRCode).to_image(scale=8)
    Image.fromarray(symbol).save(tmp_path / "menu.pdf")
    assert [page.content for page in pages_in(tmp_path / "menu.pdf")] == [None]


@pytest.mark.parametrize("size", [(1, 1), (14400, 3), (14400, 14400)])
def test_a_blank_page_of_any_size_is_no_sheet(tmp_path, size):
    canvas = Canvas(str(tmp_path / "odd.pdf"), pagesize=size)
    canvas.showPage()
    canvas.save()
    assert [page.content for page in pages_in(tmp_path / "odd.pdf")] == [None]


def test_a_sheet_in_a_newer_format_says_so(tmp_path, monkeypatch):
    (tmp_path / "new.pdf").write_bytes(pdf_of(ROLL_PAGE))
    monkeypatch.setattr(code, "FORMAT", 1)
    with pytest.raises(SheetkitError, match=r"new\.pdf: page 1: this sheet is in format 2"):
        list(pages_in(tmp_path / "new.pdf"))


@pytest.mark.parametrize("kept_bytes", [0, 5, 3000])
def test_a_cut_off_file_is_refused(kit, tmp_path, kept_bytes):
    (tmp_path / "cut.pdf").write_bytes(kit.read_bytes()[:kept_bytes])
    with pytest.raises(SheetkitError, match=r"cut\.pdf: .*damaged or cut off"):
        list(pages_in(tmp_path / "cut.pdf"))


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    for path in (tmp_path / "none.pdf", tmp_path):
        with pytest.raises(SheetkitError, match="cannot be read"):
            list(pages_in(path))


def test_an_encrypted_file_is_refused(tmp_path):
    canvas = Canvas(str(tmp_path / "locked.pdf"), encrypt="secret")
    canvas.showPage()
    canvas.save()
    with pytest.raises(SheetkitError, match="encrypted"):
        list(pages_in(tmp_path / "locked.pdf"))


def test_too_many_pages_are_refused_before_any_is_read(tmp_path):
    document = pypdfium2.PdfDocument.new()
    for _ in range(inspection.MAX_PAGES + 1):
        document.new_page(100, 100).close()
    document.save(tmp_path / "long.pdf")
    with pytest.raises(SheetkitError, match="has 1,001 pages, and the limit is 1,000"):
        next(pages_in(tmp_path / "long.pdf"))
