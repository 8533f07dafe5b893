"""A designer's pictures."""

import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import sheetkit
from sheetkit.api.layouts import check_layout
from sheetkit.drawing.paper import Rect
from sheetkit.drawing.pdfium import render_pdf

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def layout(art, game="galactic"):
    Path("mine.yaml").write_text(f"game: {game}\nart:\n  {art}\n")
    return "mine.yaml"


def test_each_picture_is_embedded_once_and_is_pale_in_the_fields():
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)
    Image.fromarray(noise).save("sky.jpg")
    Image.new("RGB", (40, 40)).save("black.png")
    kit = sheetkit.print_kit(
        layout("background: sky.jpg\n  icons: {gold: black.png}"), "a.pdf", players=3, only="dig"
    )
    # The sky, the icon, and its copy for the cells.
    assert len(re.findall(rb"/Subtype /Image", kit.path.read_bytes())) == 3
    info, page = sheetkit.inspect(kit.path)[0], render_pdf(kit.path.read_bytes(), 4)
    darkest = {
        ground: page[round(4 * box.y) : round(4 * box.bottom), round(4 * box.x) : round(4 * box.right)].min()
        for cell, ground in info.sheet["cells"].items()
        for box in [Rect(*info.fields[f"cell.{cell}"]).grown(-1)]
    }
    assert 191 <= darkest["gold"] < 205


def test_a_box_takes_pictures_for_cards_and_backs():
    Image.new("RGB", (60, 90), "#00ff00").save("green.png")
    art = "cards: {red square: green.png}\n  backs: green.png"
    for sides in ("fronts", "backs"):
        kit = sheetkit.print_kit(layout(art, "gempacked"), "a.pdf", sides=sides, only="cards")
        page = render_pdf(kit.path.read_bytes(), 1).astype(int)
        assert (np.abs(page - (0, 255, 0)).max(axis=2) < 20).mean() > 0.1


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("gone.png", None, "no such file"),
        ("text.png", b"hello", "is damaged, or is no PNG"),
        ("cut.svg", b"<svg><g>", "damaged SVG"),
        ("empty.svg", SVG.format("<script>alert(1)</script>").encode(), "shows nothing"),
        (
            "file.svg",
            SVG.format('<image href="other.png" width="9" height="9"/>').encode(),
            'links to "other.png"',
        ),
        ("nested.svg", SVG.format('<image href="data:image/svg+xml,x"/>').encode(), "links to"),
        ("huge.png", "huge", "over 50 million pixels"),
    ],
)
def test_a_picture_that_cannot_be_used_is_an_error_at_its_line(name, content, error):
    if content == "huge":
        Image.new("1", (9000, 9000)).save(name)
    elif content:
        Path(name).write_bytes(content)
    (found,) = check_layout(layout(f"logo: {name}")).errors
    assert found.line == 3 and error in found.message


@pytest.mark.parametrize("mode", ["CMYK", "L", "P", "I;16", "LA"])
def test_any_kind_of_bitmap_keeps_its_tones(mode):
    name = "a.jpg" if mode == "CMYK" else "a.png"
    grey = (
        Image.new("I;16", (9, 9), 128 * 257) if mode == "I;16" else Image.new("L", (9, 9), 128).convert(mode)
    )
    grey.save(name)
    image = sheetkit.load_layout(layout(f"logo: {name}")).art["logo"].image
    assert abs(image.convert("L").getpixel((4, 4)) - 128) < 4


def test_check_warns_of_an_icon_that_looks_like_a_mark_and_not_of_the_examples(root):
    cross = Image.new("RGBA", (200, 200))
    for ends in ((20, 20, 180, 180), (180, 20, 20, 180)):
        ImageDraw.Draw(cross).line(ends, "black", 14)
    cross.save("cross.png")
    (warning,) = check_layout(layout("icons: {diamond: cross.png}")).warnings
    assert warning.line == 3 and "Diamond looks like" in warning.message
    assert check_layout(root / "examples/sunken-treasure/sunken-treasure.yaml").warnings == ()


SQUARE = '<rect width="2" height="2"/>'
HTML = '<foreignObject{}><p xmlns="http://www.w3.org/1999/xhtml">Our club</p></foreignObject>'


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (HTML.format(""), '"Our club"'),
        ("<flowRoot><flowPara>Our</flowPara><flowPara>club</flowPara></flowRoot>", '"Our club"'),
        ('<text y="9" font-size="3">Go <tspan>🚀</tspan></text>', '"🚀"'),
        ('<text y="9" font-size="3">李</text>', '"李"'),
    ],
)
def test_text_of_an_svg_that_cannot_be_drawn_is_named(content, named):
    Path("a.svg").write_text(SVG.format(SQUARE + content), "utf-8")
    (warning,) = sheetkit.print_kit(layout("logo: a.svg"), "a.pdf", players=1, only="dig").warnings
    assert warning.startswith("mine.yaml:3: a.svg") and named in warning


def test_an_svg_of_nothing_but_such_text_says_why_it_is_empty():
    Path("a.svg").write_text(SVG.format(HTML.format("")))
    (error,) = check_layout(layout("logo: a.svg")).errors
    assert '"Our club"' in error.message


@pytest.mark.parametrize("family", ["monospace", "cursive", "fantasy", "Comic Sans MS"])
def test_text_of_an_svg_is_drawn_in_any_family_and_as_a_stand_in_for_html(family):
    html = HTML.format(' requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"')
    text = f'<text y="5" font-size="2" font-family="{family}">Our club</text>'
    Path("a.svg").write_text(SVG.format(f"<switch>{html}{text}</switch>"))
    loaded = sheetkit.load_layout(layout("logo: a.svg"))
    assert loaded.notes == () and loaded.art["logo"].image.width > 500


def test_sunken_treasure_has_its_names_in_any_language_and_no_warning():
    file = Path(__file__).parents[2] / "examples" / "sunken-treasure" / "sunken-treasure.yaml"
    kit = sheetkit.print_kit(file, "a.pdf", players=1, only="dig", language="de")
    text = pypdfium2.PdfDocument(kit.path.read_bytes())[0].get_textpage().get_text_range()
    assert "Doubloon" in text and "Reefs" in text and "RUNDENLISTE" in text
    assert not kit.warnings and not check_layout(file).warnings
