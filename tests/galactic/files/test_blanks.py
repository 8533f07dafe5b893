"""A layout's `blank`."""

import re
from io import BytesIO

import jsonschema
import pytest
import yaml
from PIL import Image, ImageDraw

from sheetkit.api.layouts import check_layout, check_text, layout_schema
from sheetkit.documents.layouts import RecordContext
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.rules.pieces import NO_ROLL_SHEET
from sheetkit.games import load_layout, record_from_mapping
from testkit.foreign_sheets import foreign_sheet

FOREIGN = foreign_sheet("upright")
TEXT = FOREIGN.layout("sheet.pdf", ("getterite.1",))


@pytest.fixture
def layout(tmp_path):
    def write(text=TEXT, name="sheet.yaml"):
        (tmp_path / "sheet.pdf").write_bytes(FOREIGN.pdf)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def with_line(key, value):
    return re.sub(rf"(?m)^( +){key}:.*$", rf"\1{key}: {value}", TEXT)


def only_error(path):
    """Its message, and the line that it points to."""
    (error,) = check_layout(path).errors
    return error.message, path.read_text("utf-8").splitlines()[error.line - 1].strip()


def test_the_fields_lie_where_the_picture_has_them(layout):
    page = load_layout(layout()).source.blank.page
    geometry = geometry_of(page)
    assert page == FOREIGN.page
    assert {name for name in geometry.fields if not name.startswith("cell")} == {"getterite.1"}
    for name, box in geometry.fields.items():
        scale = geometry.size_mm[1] / FOREIGN.style.size_mm[1]
        assert box == pytest.approx([scale * mm for mm in FOREIGN.boxes[name]], abs=0.4)
    jsonschema.validate(yaml.safe_load(TEXT), layout_schema())


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("picture", "gone.pdf", "there is no such file"),
        ("picture", "sheet.yaml", "is no PDF, PNG or JPEG"),
        ("corners", "[[10, 10], [80, 10], [80, 60]]", "4 corners"),
        ("corners", "[[10, 10], [80, 10], [10, 60], [80, 60]]", "make no grid"),
        ("corners", "[[10, 10], [10, 60], [80, 60], [80, 10]]", "clockwise"),
        ("corners", "[[10, 10], [20, 20], [30, 30], [40, 40]]", "make no grid"),
        ("corners", "[[10, 10], [80, 10], [80, 20], [10, 20]]", "no grid of 10 x 10 square cells"),
        ("corners", "[[10, 10], [180, 10], [80, 60], [10, 60]]", "0 to 100"),
        ("corners", "[[10, 10], [nan, 10], [80, 60], [10, 60]]", "0 to 100"),
        ("getterite.1", "[10, 10, 5]", "[x, y, width, height]"),
        ("getterite.1", "[98, 10, 5, 5]", "within the picture"),
        ("getterite.1", "[10, 10, 0, 5]", "needs a width"),
    ],
)
def test_a_wrong_value_is_named_at_its_line(layout, key, value, cause):
    message, line = only_error(layout(with_line(key, value)))
    assert cause in message
    assert line.startswith(key)


def test_a_misspelt_field_gets_the_nearest_name(layout):
    assert 'Did you mean "getterite.1"?' in only_error(layout(TEXT.replace("getterite.1", "geterite.1")))[0]


def test_a_page_that_the_pdf_lacks_is_refused(layout):
    assert only_error(layout(TEXT + "  page: 2\n"))[0] == "sheet.pdf has no page 2."


@pytest.mark.parametrize("lines", [0, 11])
def test_an_empty_page_or_a_bare_grid_has_too_little_to_match(layout, tmp_path, lines):
    draw = ImageDraw.Draw(picture := Image.new("RGB", (1050, 1485), "white"))
    for at in range(lines):
        draw.line((190 + 65 * at, 170, 190 + 65 * at, 820), "black", 2)
        draw.line((190, 170 + 65 * at, 840, 170 + 65 * at), "black", 2)
    picture.save(file := BytesIO(), "PNG")
    (tmp_path / "bare.png").write_bytes(file.getvalue())
    assert "too little on it" in only_error(layout(with_line("picture", "bare.png")))[0]


def test_a_blank_needs_its_keys_and_a_pinned_mine(layout):
    assert '"corners"' in only_error(layout(re.sub("  corners:.*\n", "", TEXT)))[0]
    dealt = "game: galactic\n" + TEXT[TEXT.index("blank:") :]
    assert "leaves its cells and bonuses to chance" in only_error(layout(dealt))[0]


def test_the_roll_sheet_may_be_left_out(layout):
    text = TEXT[: TEXT.index("roll_sheet:")] + TEXT[TEXT.index("blank:") :]
    assert load_layout(layout(text)).source.blank.page.sheet.roll_sheet == NO_ROLL_SHEET


def test_another_mine_inherits_the_corners_and_needs_its_own_picture(layout, tmp_path):
    other, parent = foreign_sheet("upright", swaps=2), load_layout(layout()).source.blank
    (tmp_path / "other.pdf").write_bytes(other.pdf)
    text = other.layout("").partition("blank:")[0] + "extends: sheet.yaml\n"
    assert "shows another mine" in only_error(layout(text, "other.yaml"))[0]
    assert load_layout(layout(text + "blank: none\n", "other.yaml")).source.blank is None
    blank = load_layout(layout(text + "blank: {picture: other.pdf}\n", "other.yaml")).source.blank
    assert (blank.page, blank.places) == (other.page, parent.places)


def test_without_its_files_a_layout_has_no_blank():
    assert check_text(TEXT).layout.source.blank is None


def test_a_record_may_name_the_layout_for_its_sheet(layout, tmp_path):
    mapping = {"game": "galactic", "layout": layout().name, "marks": {}}
    assert record_from_mapping(mapping, RecordContext(folder=tmp_path)).page == FOREIGN.page
