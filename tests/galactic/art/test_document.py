from dataclasses import replace

import pypdfium2
import pytest
from reportlab import rl_config

from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.art.document import AidPrint, DigPrint, render_page
from sheetkit.galactic.formats.pages import RollPage
from tests.drawing.pixels import pdf_of
from tests.galactic.art.samples import EXTREME, ISLANDS, ORDINARY, ROLL_SHEET


def test_the_same_pages_give_the_same_bytes():
    pages = RollPage(ROLL_SHEET, 1), AidPrint(ORDINARY.sheet), DigPrint(ORDINARY, "Rock", "Żaneta")
    first = pdf_of(*pages)
    pdf_of(DigPrint(EXTREME, "Другой"))
    assert pdf_of(*pages) == first


def test_the_pdf_asks_for_one_side_at_actual_size_and_embeds_its_fonts():
    pdf = pdf_of(DigPrint(ORDINARY, ""), title="Księżyce")
    assert b"/Duplex /Simplex" in pdf
    assert b"/PrintScaling /None" in pdf
    assert b"Helvetica" not in pdf
    assert pypdfium2.PdfDocument(pdf).get_metadata_value("Title") == "Księżyce"


def test_writing_leaves_reportlabs_settings_alone(monkeypatch):
    monkeypatch.setattr(rl_config, "useA85", 1)
    assert b"ASCII85" not in pdf_of(RollPage(ROLL_SHEET, 1))
    assert rl_config.useA85 == 1


def test_one_more_sheet_costs_under_8_kb(deal_page):
    pages = [DigPrint(deal_page(seed), "Rock") for seed in range(12)]
    assert len(pdf_of(*pages)) - len(pdf_of(*pages[:2])) < 10 * 8000


def test_shared_art_never_leaks_from_one_page_to_another(deal_page):
    closed = replace(ORDINARY.sheet.mine, open=frozenset([min(ORDINARY.sheet.mine.open)]))
    pages = [
        deal_page(1),
        deal_page(2),
        ORDINARY,
        replace(ORDINARY, ink=Ink.LOW),
        replace(ORDINARY, paper=Paper.LETTER),
        replace(ORDINARY, sheet=replace(ORDINARY.sheet, mine=closed)),
        replace(ORDINARY, sheet=replace(ORDINARY.sheet, gold_shop=())),
        ISLANDS,
    ]
    prints = [DigPrint(page, "Rock") for page in pages]
    together = pypdfium2.PdfDocument(pdf_of(*prints))
    for index, page in enumerate(prints):
        alone = pypdfium2.PdfDocument(pdf_of(page))
        assert bytes(together[index].render().buffer) == bytes(alone[0].render().buffer), index


@pytest.mark.parametrize(("paper", "shape"), [(Paper.A4, (2100, 2970, 3)), (Paper.LETTER, (2159, 2794, 3))])
def test_a_rendered_page_is_rgb_at_the_scale_asked_for(paper, shape):
    picture = render_page(RollPage(ROLL_SHEET, 1, paper), 10)
    assert (picture.shape, picture.dtype) == (shape, "uint8")
    red, _, blue = picture[shape[0] // 2, shape[1] // 2 - 1195]
    assert (red, blue) == (0x1F, 0xD0)
