from io import BytesIO

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

import sheetkit
from sheetkit.api.kits import pages_in
from sheetkit.galactic.formats.code import decode, from_text
from sheetkit.galactic.printed import sheets_in
from sheetkit.web.prints import KITS_KEPT


def ordered(host, **order) -> dict:
    answer = host.post("/api/print/kits", json=order)
    assert answer.status_code == 200, answer.text
    return answer.json()


def pdf_of(host, kit) -> bytes:
    return host.get(f"/api/print/kits/{kit['id']}/pdf").content


@pytest.mark.parametrize(
    "order",
    [
        {"layout": "pebble", "players": 3, "paper": "letter", "ink": "low", "names": ["Łucja", "<b>x</b>"]},
        {"layout": "gempacked", "players": 2, "duplex": "short", "back_offset": [1, -0.5], "only": "tokens"},
    ],
)
def test_the_pdf_is_the_command_lines(host, tmp_path, order):
    kit = sheetkit.print_kit(output=tmp_path / "kit.pdf", seed="1:30", **order)
    summary = ordered(host, seed="1:30", **order)
    assert pdf_of(host, summary) == kit.path.read_bytes()
    assert (summary["name"], summary["pages"], summary["advice"]) == (
        kit.name,
        kit.pages,
        kit.advice.replace("--ink", '"Ink"'),
    )


def test_a_preview_is_that_page_of_the_download(host, tmp_path):
    kit = ordered(host, players=2)
    (tmp_path / "kit.pdf").write_bytes(pdf_of(host, kit))
    picture = Image.open(BytesIO(host.get(f"/api/print/kits/{kit['id']}/pages/3").content))
    shown = decode(zxingcpp.read_barcode(np.asarray(picture.convert("L"))).bytes)
    assert shown == pages_in(tmp_path / "kit.pdf")[2].content
    assert shown.number == 2
    assert host.get(f"/api/print/kits/{kit['id']}/pages/5").status_code == 404


def test_a_kit_gives_the_code_of_its_roll_sheet(host, tmp_path):
    kit = ordered(host, only="roll", seed="Zoe\u0308")
    (tmp_path / "kit.pdf").write_bytes(pdf_of(host, kit))
    assert [page.content for page in pages_in(tmp_path / "kit.pdf")] == [from_text(kit["roll_sheet_code"])]
    assert ordered(host, layout="gempacked", only="aid")["roll_sheet_code"] is None


def test_only_a_few_kits_are_kept_and_one_that_has_gone_comes_back_the_same(host):
    first = ordered(host, only="roll")
    pdf = pdf_of(host, first)
    for seed in range(KITS_KEPT):
        ordered(host, only="roll", seed=str(seed))
    assert "Order it again" in host.get(f"/api/print/kits/{first['id']}/pdf").json()["error"]
    assert pdf_of(host, ordered(host, only="roll", seed=first["seed"])) == pdf


def test_a_layouts_name_stays_text_and_out_of_the_headers(host):
    kit = ordered(host, text='game: galactic\nname: "Żuk \\"<b>\\" 山"', players=1, only="dig")
    answer = host.get(f"/api/print/kits/{kit['id']}/pdf")
    assert answer.headers["content-disposition"] == f'attachment; filename="galactic-{kit["name"]}-dig.pdf"'
    assert 'Żuk "<b>"' in pypdfium2.PdfDocument(answer.content)[0].get_textpage().get_text_range()
    assert "U+5C71" in kit["warnings"][0]


def test_the_calibration_leaf_names_the_forms_fields_and_no_flags(host):
    pdf = pdf_of(host, ordered(host, layout="gempacked", only="calibration"))
    back = " ".join(pypdfium2.PdfDocument(pdf)[1].get_textpage().get_text_range().split())
    assert 'change "Printing"' in back
    assert '"Offset of the backs" X,Y' in back
    assert "--" not in back


def test_no_order_reads_a_file(host, tmp_path):
    (file := tmp_path / "private.yaml").write_text("game: galactic\nname: Private\n")
    for order in ({"layout": str(file)}, {"text": f"game: galactic\nextends: {file}"}):
        answer = host.post("/api/print/kits", json=order)
        assert answer.status_code == 422
        assert "is not a built-in layout" in answer.json()["error"]
    assert host.post("/api/print/kits", json={"names": str(file)}).status_code == 422


def test_a_guest_prints_built_ins_only(host, as_guest):
    assert host.post("/api/print/kits", json={"only": "aid"}, headers=as_guest).status_code == 200
    assert host.post("/api/print/kits", json={"text": "game: galactic"}, headers=as_guest).status_code == 403


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"players": 201}, "200"),
        ({"sheets": "1-5000"}, "5,000 sheets, and the limit is 200"),
        ({"tables": 51}, "50"),
        ({"layout": "galactik"}, 'Did you mean "galactic"'),
        ({"layout": "gempacked", "players": 6}, "2 to 5 players"),
        ({"duplex": "fold"}, '"Printing" is only for GemPacked'),
        ({"layout": "gempacked", "duplex": "fold", "only": "calibration"}, 'Change "Printing"'),
        ({"players": 1, "names": ["Ann", "Ben"]}, '"Names" has 2 names, but "Players" is 1'),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(host, order, cause):
    answer = host.post("/api/print/kits", json=order)
    assert answer.status_code == 422
    assert cause in answer.json()["error"]


def test_a_number_that_was_downloaded_keeps_its_name(host):
    def order(*names, **more):
        return ordered(host, layout="pebble", seed="keeps", only="dig", names=names, **more)

    def seats(kit):
        return [(page.number, name) for page, name in sheets_in(pdf_of(host, kit))]

    other_tab = order("Di")
    assert seats(order("Ann", "Cy")) == [(1, "Ann"), (2, "Cy")]
    assert "printed for Ann" in host.get(f"/api/print/kits/{other_tab['id']}/pdf").json()["error"]
    assert seats(late := order("Ann", "Ben", "Cy")) == [(1, "Ann"), (3, "Ben"), (2, "Cy")]
    assert late["names"] == ["Ann", "Ben", "Cy"] and "Ben has sheet 3" in late["warnings"][0]
    assert seats(order("Di")) == [(4, "Di")]
    assert seats(order(players=1)) == [(5, None)]


def test_an_unclear_list_gives_its_candidates_and_takes_a_choice(host):
    content = "Kid,Surname\nIda,Berg\nTom,Lee\nTotal,\n"
    unclear = host.post("/api/print/names", content=content)
    assert unclear.status_code == 422
    assert unclear.json()["candidates"][1] == {
        "column": "B",
        "heading": "Surname",
        "first_cells": ["Berg", "Lee"],
    }
    chosen = host.post("/api/print/names?name_column=A&name_column=B", content=content)
    assert chosen.json() == ["Ida Berg", "Tom Lee"] and "Total" in chosen.headers["Sheetkit-Notes"]
