"""Two tables and a season, as a club plays them."""

import pytest
from playwright.sync_api import expect

import sheetkit
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import HIDDEN
from tests.players import record, total
from tests.web import standins
from tests.web.browser.steps import expect_total, overflowing, press
from tests.web.browser.test_table_screen import enter_tally, tap

pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")


def answer(page, label, text, verb):
    page.get_by_role("dialog").get_by_label(label).fill(text)
    press(page.get_by_role("dialog"), verb)


def test_two_tables_make_a_season(visit):
    host = visit("table/seasons", laptop=True)
    press(host, "New season")
    answer(host, "Name (optional)", "Winter league", "Start")
    expect(host.get_by_text("No standings yet")).to_be_visible()
    ada, ben = visit("score/tally", guest=True), visit("score/tally", guest=True)
    enter_tally(ada, "Annabel", "2 Diamond")
    enter_tally(ben, "Ben", "4 Gold")

    host.goto("/#/table")
    press(host, "New table")
    answer(host, "Name (optional)", "Second game", "Start")
    expect(host.get_by_role("heading", level=1)).to_have_text("Second game")
    laptop = visit("score", guest=True)
    press(laptop, "Pick your name")
    answer(laptop, "Your name", "Ben", "That's me")
    expect(laptop.get_by_text("Waiting for the host")).to_be_visible()
    press(host, "It is")
    expect(laptop.get_by_label("Player's name (optional)")).to_have_value("Ben")
    tap(laptop, "Galactic tally")
    enter_tally(laptop, "Ben", "2 Diamond")
    ada.goto("/#/score/tally")
    expect(ada.get_by_label("Player's name")).to_have_value("Annabel")
    enter_tally(ada, "Anabel", "3 Gold")

    host.get_by_role("link", name="Standings").click()
    expect(host.locator(".standings .player")).to_have_count(3)
    expect(host.locator(".standings .notice")).to_contain_text("Second game: Leading, but neither proved")
    press(host, "Rename or merge Anabel")
    answer(host, "Name", "Annabel", "Save")
    expect(host.locator(".standings .name")).to_have_text(["Ben", "Annabel"])
    expect(host.locator(".standings .points")).to_have_text(["19", "16"])
    with host.expect_download() as download:
        host.get_by_role("link", name="CSV").click()
    assert "Annabel,2,2,1,16" in download.value.path().read_text(encoding="utf-8")

    ben.goto("/#/table")
    tap(ben, "Standings")
    ben.get_by_role("radio", name="Wins").tap()
    expect(ben.locator(".standings .points")).to_have_text(["2", "1"])
    assert not overflowing(ben)


def test_a_scans_folder_opens_as_a_table_whose_doubt_is_settled_by_tapping(visit, tmp_path):
    unsure = {fields.getterite(1): {HIDDEN: 1}}
    (tmp_path / "ada.jpg").write_bytes(standins.photo(standins.sheet(record(1), unsure)))
    (result,) = sheetkit.scan(tmp_path / "ada.jpg", output=tmp_path / "friday").results
    assert result.doubts
    host = visit("table/past", laptop=True)
    host.locator("input[webkitdirectory]").set_input_files(tmp_path / "friday")
    press(host, "Open")
    expect(host.get_by_role("heading", level=1)).to_have_text("friday")
    host.get_by_role("link", name="1 doubt").click()
    press(host, "Something else")
    press(host.get_by_role("dialog"), str(record(1).markings.getterite[0]))
    expect(host.locator(".doubt")).to_have_count(0)
    expect_total(host, total(1))
