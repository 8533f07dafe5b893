"""The coach, on a phone."""

from functools import partialmethod

from playwright.sync_api import expect

from sheetkit.galactic.coach.lesson import Lesson
from tests.players import total, with_boulder_in_round
from tests.web.browser.steps import choose, overflowing, press
from tests.web.standins import photo, sheet


def test_a_player_reviews_their_game_and_leafs_through_the_best_one(visit, standin_reader, monkeypatch):
    monkeypatch.setattr(Lesson, "__init__", partialmethod(Lesson.__init__, effort=0.03))
    page = visit(guest=True)
    choose(page, "Take a photo", photo(sheet(1)))
    page.get_by_role("link", name="Review my game").click()
    expect(page.get_by_text(f"{total(1)} points, where par is")).to_be_visible()
    expect(page.locator(".ranks [aria-current=true]")).to_have_count(1)
    expect(page.get_by_role("list", name="What the pictures show").first).to_contain_text("Dug before")
    press(page, "Next round")
    expect(page.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    assert not overflowing(page)


def test_a_dug_boulder_is_explained_and_its_review_outlasts_a_lost_connection(
    visit, standin_reader, fresh_table, monkeypatch
):
    monkeypatch.setattr(Lesson, "__init__", partialmethod(Lesson.__init__, effort=0.03))
    visit.allow("net::ERR_FAILED")
    page, (written, boulder) = visit(guest=True), with_boulder_in_round(6)
    choose(page, "Take a photo", photo(sheet(written)))
    found = page.locator("section", has_text="What the referee found")
    for text in (
        "A boulder is never dug",
        "Round 6 is read as",
        f"Correct Cell {boulder}",
        "the host accepts it",
    ):
        expect(found).to_contain_text(text)
    expect(found.get_by_role("img", name="The place in the photo")).to_be_visible()

    page.route("**/review", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Review my game").click()
    expect(page.get_by_role("heading", name="Round 6 breaks a rule")).to_be_visible()
    press(page, *["Next round"] * 8)
    expect(page.locator("figure", has_text="Yours")).to_contain_text("Marked")
    assert not overflowing(page)
