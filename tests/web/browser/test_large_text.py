"""On a phone of 320 px with text at 200 %, nothing on a Score screen sticks out."""

import pytest
from playwright.sync_api import expect

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import HIDDEN
from tests.web.browser.steps import choose, overflowing, press
from tests.web.standins import cards, nothing, photo, sheet

pytestmark = pytest.mark.usefixtures("standin_reader")

SMALL_PHONE = {"width": 320, "height": 640}
LARGE_TEXT = "document.documentElement.style.fontSize = '200%'"


def test_every_score_screen_fits(visit):
    visit.allow(422)
    page = visit(guest=True, viewport=SMALL_PHONE)
    page.evaluate(LARGE_TEXT)
    found = {}

    def look_at(name: str, selector: str) -> None:
        expect(page.locator(selector).first).to_be_visible()
        found[name] = overflowing(page)

    page.get_by_label("Player's name").fill("Wilhelmina")
    unsure = {fields.getterite(1): {HIDDEN: 1}}
    choose(page, "Take a photo", photo(sheet(1, unsure)))
    look_at("sheet", ".doubt")
    page.locator(".mine button").first.click()
    look_at("cell", "dialog .choices")
    page.keyboard.press("Escape")
    for part, selector in (("Tracks", ".field-row"), ("Dice", ".logged")):
        page.get_by_role("radio", name=part).click()
        look_at(part, selector)

    page.goto("/#/score")
    choose(page, "Take a photo", photo(cards("nova", face_down=1)))
    look_at("cards", ".doubt .crop")
    press(page, "The count is right")
    look_at("undo", "#toasts .button")
    press(page, "History")
    look_at("history", "dialog .history")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Advanced Play").click()
    look_at("hand", ".in-hand")

    page.goto("/#/score")
    # In this order, as a good photo clears the errors of earlier ones.
    choose(page, "Take a photo", photo(cards("sun")))
    expect(page.locator(".outbox .asking")).to_be_visible()
    choose(page, "Take a photo", photo(nothing()))
    look_at("home", ".outbox:has(.failed):has(.asking)")

    page.goto("/#/score/tally")
    for label in ("1 Linearite", "Enter a 5"):
        page.get_by_label(label, exact=True).click()
    look_at("tally", ".tracks")
    press(page, "Score it")
    look_at("question", "dialog .notice")
    assert not {name: elements for name, elements in found.items() if elements}
