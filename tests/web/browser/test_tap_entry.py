"""The two editors alone, and the records that they give."""

import pytest
from playwright.sync_api import Page, expect

import sheetkit

pytestmark = pytest.mark.usefixtures("standin_reader")

MOUNT = """async ([name, record]) => {
  const editor = (await import(`/static/components/${name}.js`))[`${name}Editor`];
  document.querySelector("main").replaceChildren(editor(record, (changed) => (window.record = changed)));
}"""


def editing(visit, name: str, record: dict) -> Page:
    # The screen that costs least to show.
    page = visit("design", guest=True)
    expect(page.get_by_role("alert")).to_be_visible()
    page.evaluate(MOUNT, [name, record])
    return page


def tap(page: Page, *labels: str) -> dict:
    for label in labels:
        page.get_by_label(label, exact=True).tap()
    return page.evaluate("record")


def test_circles_make_a_tally(visit):
    page = editing(visit, "tally", {"name": "Ann", "tracks": {"diamond": 2}})
    tap(page, "4 Gold", "4 Gold", "1 Linearite", "Full rows and columns: one more", "1 Space Pearl")
    tap(page, "Enter a 5", "Enter a 2", "Enter a 6", "Take back the 2", "8 Lithium", "9 Lithium")
    page.get_by_role("radio", name="Gold", exact=True).tap()
    page.get_by_label("2 Diamond").press("ArrowRight")
    record = page.evaluate("record")
    assert record["tracks"] == {"gold": 3, "diamond": 3, "space_pearl": 1, "linearite": 1, "lithium": 9}
    assert (record["name"], record["getterite"], record["lines"]) == ("Ann", [5, 6], 1)
    assert sheetkit.score(record).results[0].score.total == 8 + 12 + 3 + 3 + 1


def test_cards_make_a_holding_and_its_rounds(visit):
    page = editing(visit, "hand", {"name": "Bo"})
    wild = "Add Wild Diamond, 8 points"
    record = tap(page, wild, wild, wild, "Add Nova, 6 points", "Take back Wild Diamond")
    expect(page.locator("#toasts")).to_have_text("The box has only 2 of Wild Diamond.")
    assert record == {"name": "Bo", "game": "gempacked", "cards": ["wild_diamond", "nova"], "pips": None}

    tap(page, "Advanced Play: add up the rounds", "Round 3", "Round 2")
    record = tap(page, "Add Sun, 1 point", "Pips left, to break a tie: one more")
    assert record["rounds"] == [
        {"cards": ["wild_diamond", "nova"], "pips": None},
        {"cards": ["sun"], "pips": 1},
    ]
    assert sheetkit.score(record).results[0].score.total == 15
