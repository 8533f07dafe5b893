from xml.etree import ElementTree

from sheetkit.paper.rect import Rect
from sheetkit.printing.drawing.colours import Colour
from sheetkit.printing.drawing.paths import rectangle
from sheetkit.printing.drawing.svg_pen import SvgPen

PATH = "{http://www.w3.org/2000/svg}path"


def test_a_pdf_path_becomes_the_same_svg_path():
    pen = SvgPen()
    pen.draw("0 -1.5 m 2 3 l 1 2 3 4 5 6 c h " + rectangle(Rect(-1, 2, 3, 4)), Colour.of("0a0b0c"))
    path = ElementTree.fromstring(pen.picture(10)).find(PATH)
    assert path.get("d") == "M0 -1.5L2 3C1 2 3 4 5 6ZM-1 2h3v4h-3Z"
    assert (path.get("fill"), path.get("stroke")) == ("#0a0b0c", "none")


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
