"""The coach, on a phone."""

from functools import partialmethod

from playwright.sync_api import expect

from sheetkit.coaching.lesson import Lesson
from tests.players import total
from tests.web.browser.steps import choose, overflowing, press
from tests.web.standins import photo, sheet


def test_a_player_reviews_their_game_and_leafs_through_the_best_one(visit, standin_reader, monkeypatch):
    monkeypatch.setattr(Lesson, "__init__", partialmethod(Lesson.__init__, effort=0.03))
    page = visit(guest=True)
    choose(page, "Take a photo", photo(sheet(1)))
    page.get_by_role("link", name="Review my game").click()
    expect(page.get_by_text(f"{total(1)} points, where par is")).to_be_visible()
    press(page, "Next round")
    expect(page.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    assert not overflowing(page)
