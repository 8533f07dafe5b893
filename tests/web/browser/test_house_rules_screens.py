"""House rules and names: set on the Design screen, and followed from the print to the ranking."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sheetkit.galactic.printed import sheets_in
from tests.web.browser.steps import button, choose, expect_total, overflowing, press
from tests.web.standins import photo, sheet
from tests.web.tables.test_house_rules_at_table import COVE, played

pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")

NARROW = {"viewport": {"width": 360, "height": 740}}
LAYOUT = """\
game: galactic
name: Cove
scoring:   # for the club
  gold:
    - 5   # the first is easy
    - 10
  nebulite: {points: [2, 3], times: lines}  # long rows pay
"""


def designing(visit, **device):
    page = visit("design", **device)
    page.get_by_label("YAML").fill(LAYOUT)
    expect(page.get_by_alt_text("A sheet of Cove")).to_be_visible()
    page.get_by_role("radio", name="Rules and names").check()
    return page


def test_rounds_points_factors_and_names_are_written_into_the_text(visit):
    page = designing(visit, **NARROW)
    yaml, preview = page.get_by_label("YAML"), page.get_by_alt_text("A sheet of Cove")
    before = preview.get_attribute("src")

    press(page, "One value more")
    expect(page.get_by_label("Points for 3")).to_have_value("15")
    page.get_by_label("Points for 3").fill("21")
    text = LAYOUT.replace(
        "  gold:\n    - 5   # the first is easy\n    - 10", "  # the first is easy\n  gold: [5, 10, 21]"
    )
    expect(yaml).to_have_value(text)
    expect(preview).not_to_have_attribute("src", before)

    page.get_by_label("Name", exact=True).press_sequentially("Old Coin")
    page.get_by_label("Plural").fill("Old Coins")
    expect(yaml).to_have_value(text := text + "names:\n  gold: [Old Coin, Old Coins]\n")
    expect(page.get_by_role("radio", name="Old Coin (changed)")).to_be_checked()

    page.get_by_role("radio", name="Nebulite (changed)").check()
    expect(page.get_by_label("Multiplied by")).to_have_value("lines")
    page.get_by_label("A hazard").check()
    expect(yaml).to_have_value(text := text.replace("[2, 3]", "[-2, -3]"))
    page.get_by_label("Multiplied by").select_option(label="Old Coin collected")
    expect(yaml).to_have_value(text := text.replace("times: lines", "times: gold"))
    press(page, "Rounds: one fewer", "Rounds: one fewer")
    expect(yaml).to_have_value(text + "rounds: 7\n")

    press(page, "Back to standard")
    expect(yaml).to_have_value(
        text.replace("[-2, -3], times: gold", "[1, 2, 4], times: gem_types") + "rounds: 7\n"
    )
    press(page, "Undo")
    expect(page.get_by_label("Points for 2")).to_have_value("-3")
    page.get_by_role("radio", name="Mine", exact=True).check()
    expect(page.get_by_role("radio", name="Old Coin", exact=True)).to_be_visible()
    page.get_by_role("radio", name="Rules and names").check()
    # The YAML scrolls in its frame.
    page.locator(".yaml").evaluate("(card) => card.remove()")
    assert not overflowing(page)


def test_the_controls_follow_the_text_and_an_error_shows_at_its_line(visit):
    page = designing(visit, laptop=True)
    yaml = page.get_by_label("YAML")
    yaml.fill(LAYOUT + "rounds: 4\n")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("4")

    page.get_by_label("Points for 1").fill("100")
    expect(page.get_by_text("Points are whole numbers from -99 to 99.")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("Diamond")
    expect(page.get_by_label("Points for 1")).to_have_value("5")
    expect(page.locator(".house-rules [role=alert]")).to_contain_text(
        "Line 10: Gold and diamond would have one name"
    )
    expect(page.locator(".copy .bad")).to_have_text("  gold: [Diamond]")
    page.get_by_label("Name", exact=True).fill("")
    expect(button(page, "Line 10")).to_be_hidden()
    expect(page.locator(".house-rules [role=alert]")).to_be_hidden()


def test_a_game_with_house_rules_from_the_print_to_the_ranking(visit):
    host = visit("design", **NARROW)
    host.get_by_label("YAML").fill(COVE)
    expect(host.get_by_alt_text("A sheet of Cove")).to_be_visible()
    host.get_by_role("main").get_by_role("link", name="Print").click()
    with host.expect_download() as download:
        press(host, "Download the PDF")
    record, total = played(sheets_in(Path(download.value.path()))[0][0])

    host.get_by_role("link", name="Use its Roll Sheet").click()
    expect(host.locator(".rounds li")).to_have_count(5)

    ann = visit(guest=True, **NARROW)
    ann.get_by_label("Player's name").fill("Ann")
    choose(ann, "Take a photo", photo(sheet(record)))
    expect_total(ann, total)
    expect(ann.get_by_role("row", name=re.compile("^Doubloon"))).to_be_visible()
    ann.get_by_role("radio", name="Tracks").check()
    ann.get_by_role("button", name="Doubloon circles").click()
    expect(ann.get_by_role("dialog", name="Doubloon circles").locator(".choices button")).to_have_count(5)

    ben = visit("score/tally", guest=True, **NARROW)
    expect(ben.get_by_label("Rules").locator(":checked")).to_contain_text(", kit")
    expect(ben.locator(".track")).to_have_count(5)
    ben.get_by_label("Player's name").fill("Ben")
    for label in ("2 Doubloon", "3 Shark", "Reefs surrounded: one more"):
        ben.get_by_label(label, exact=True).tap()
    assert not overflowing(ben)
    press(ben, "Score it")
    expect_total(ben, 10 - 3)
    ben.get_by_role("link", name="Edit").click()
    ben.get_by_label("1 Doubloon", exact=True).tap()
    press(ben, "Save")
    expect_total(ben, 5 - 3)
    expect(ben.get_by_role("row", name=re.compile("^Shark"))).to_contain_text("1 Reef")

    host.goto("/#/table")
    expect(host.locator(".players li")).to_have_text([re.compile("Ann"), re.compile("Ben")])
    expect(host.get_by_text("The rules differ.")).to_be_hidden()
    ben.get_by_role("link", name="Edit").click()
    ben.get_by_label("Rules").select_option(index=0)
    expect(ben.locator(".track")).to_have_count(15)
    press(ben, "Save")
    expect_total(ben, 2 + 12)
    expect(host.get_by_text("The rules differ.")).to_be_visible()
