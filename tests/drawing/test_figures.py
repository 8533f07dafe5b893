from xml.etree import ElementTree

import pytest

from sheetkit.drawing.figures import Figures
from sheetkit.drawing.paper import Ink
from sheetkit.drawing.paths import Rgb
from sheetkit.drawing.pen import SvgPen

SVG = "{http://www.w3.org/2000/svg}"
SQUARE = '<rect id="square" width="2" height="3"/>'


@pytest.fixture
def drawn(tmp_path):
    def draw(figure, ink=Ink.COLOUR, **colours):
        file, pen = tmp_path / "figures.svg", SvgPen(None)
        file.write_text(f'<svg xmlns="{SVG[1:-1]}">{SQUARE}<g id="it">{figure}</g></svg>', "utf-8")
        pen.ink = ink
        Figures(file).draw(pen, "it", lambda word: pen.text(word, 0, 0, 1), **colours)
        return ElementTree.fromstring(pen.document(10))

    return draw


def test_a_use_hands_its_style_down(drawn):
    (path,) = drawn('<use href="#square" stroke="#010203" stroke-width="4"/>')
    assert path.attrib == {"d": "M0 0h2v3h-2Z", "fill": "none", "stroke": "#010203", "stroke-width": "4"}


def test_a_named_colour_is_mixed_in_order(drawn):
    figure = '<use href="#square" fill="#123456" data-fill="skin black 0.5 #0000c8 0.5"/>'
    (path,) = drawn(figure, skin=Rgb(200, 0, 0))
    assert path.get("fill") == "#320064"


@pytest.mark.parametrize(
    ("ink", "fill"), [(Ink.COLOUR, "#9b9b9b"), (Ink.LOW, "#e1e1e1"), (Ink.TONER, "#ffffff")]
)
def test_low_inks_pale_only_the_areas(drawn, ink, fill):
    paths = drawn('<use href="#square" fill="#9b9b9b" class="area"/><circle r="1" fill="#9b9b9b"/>', ink)
    assert [path.get("fill") for path in paths] == [fill, "#9b9b9b"]


def test_an_insert_is_placed_and_clipped(drawn):
    clip = '<clipPath id="c"><use href="#square"/></clipPath>'
    figure = '<g transform="translate(1 2) rotate(30)" clip-path="url(#c)" data-insert="word"/>'
    group = drawn(figure + clip)[0]
    assert group.get("transform") == "translate(1 2) scale(1) rotate(30)"
    assert group.find(f"{SVG}clipPath/{SVG}path").get("d") == "M0 0h2v3h-2Z"
    assert group.find(f"{SVG}g/{SVG}text").text == "word"


@pytest.mark.parametrize(
    ("figure", "named"),
    [
        ('<path d="m1 1 l2 2"/>', "m1 1 l2 2"),
        ('<circle r="1" transform="matrix(1 0 0 1 0 0)"/>', "matrix"),
        ('<polygon points="0,0 1,1 0,1"/>', "polygon"),
    ],
)
def test_what_an_editor_may_add_is_refused_and_never_drawn_wrongly(drawn, figure, named):
    with pytest.raises(ValueError, match=named):
        drawn(figure)
