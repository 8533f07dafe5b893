from dataclasses import replace
from xml.etree import ElementTree

from sheetkit.drawing.paper import Ink, Rect
from sheetkit.drawing.paths import Rgb, outline, rectangle
from sheetkit.drawing.pen import Align, SvgPen
from sheetkit.galactic.art.theme import Icon, draw_icon, theme_of
from sheetkit.galactic.rules.mines import Element

PATH = "{http://www.w3.org/2000/svg}path"


def test_a_path_is_drawn_as_svg():
    pen = SvgPen(None)
    pen.draw(outline("M0 -1.5 L2 3 C1 2 3 4 5 6 Z") + rectangle(Rect(-1, 2, 3, 4)), Rgb.of("0a0b0c"))
    path = ElementTree.fromstring(pen.document(10)).find(PATH)
    assert path.get("d") == "M0 -1.5L2 3C1 2 3 4 5 6ZM-1 2h3v4h-3Z"
    assert (path.get("fill"), path.get("stroke")) == ("#0a0b0c", "none")


def test_text_in_svg_stays_text():
    pen = SvgPen(None)
    width = pen.text("<b> & c", 10, 0, 4, align=Align.RIGHT)
    (text,) = ElementTree.fromstring(pen.document(10))
    assert (text.text, text.get("x")) == ("<b> & c", f"{10 - width:g}")


def test_a_theme_brings_its_own_icons():
    theme = theme_of(Ink.COLOUR)
    square = Icon(Rgb.of("0a0b0c"), rectangle(Rect(-1, 2, 3, 4)), lit=())
    pen = SvgPen(replace(theme, icons={**theme.icons, Element.GOLD: square}))
    draw_icon(pen, Element.GOLD, 0, 0, 100)
    body = next(ElementTree.fromstring(pen.document(10)).iter(PATH))
    assert (body.get("d"), body.get("fill")) == ("M-1 2h3v4h-3Z", "#0a0b0c")


def test_every_element_and_card_has_a_picture_of_its_own(host, as_guest):
    elements = [element["name"] for element in host.get("/api/facts/galactic").json()["elements"]]
    cards = [card["name"] for card in host.get("/api/facts/gempacked").json()["cards"]]
    names = [f"elements/{name}" for name in (*elements, "boulder")] + [f"cards/{name}" for name in cards]
    pictures = {host.get(f"/api/art/{name}.svg", headers=as_guest).text for name in names}
    assert len(pictures) == 15 + 1 + 23
    assert all(len(list(ElementTree.fromstring(picture).iter(PATH))) > 2 for picture in pictures)


def test_facts_are_the_rules_and_the_default_box(host):
    elements = {element["name"]: element for element in host.get("/api/facts/galactic").json()["elements"]}
    assert elements["gold"]["values"] == [2, 5, 8, 11, 10, 14, 19, 25]
    assert (elements["gold"]["symbol"], elements["gold"]["most"], elements["lithium"]["most"]) == (
        "Au",
        8,
        20,
    )
    cards = {card["name"]: card for card in host.get("/api/facts/gempacked").json()["cards"]}
    assert (cards["wild_diamond"]["points"], cards["wild_diamond"]["copies"]) == (8, 2)
