"""The host's dice, unread photos, a scan's folder, Undo's message, and old browsers."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.players import ROLLS
from tests.web.browser.steps import button, choose, press
from tests.web.standins import cards, nothing, photo, sheet

TABLE = "/api/tables/current"
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}
NOTHING_IS_COVERED = """() => {
  const toast = document.querySelector("#toasts .notice").getBoundingClientRect();
  const covered = [...document.querySelectorAll("main :is(button, a), nav a")].filter((element) => {
    const box = element.getBoundingClientRect();
    return getComputedStyle(element).visibility === "visible"
      && box.top < toast.bottom && box.bottom > toast.top && box.left < toast.right && box.right > toast.left;
  });
  return !covered.length && toast.top >= 0 && toast.bottom <= innerHeight;
}"""

pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")


def close_table(server, **set_up) -> str:
    """Gives its address."""
    closed = server.client.patch(TABLE, json=set_up).json()["id"]
    server.client.post("/api/tables", json={"name": "Saturday"})
    return f"/api/tables/{closed}"


def test_a_past_tables_dice_are_shown_by_its_name_and_changed_there(visit, server):
    past = close_table(server, name="Friday", rolls=[[1, 2]])
    host = visit(past.replace("/api/tables", "table"))
    host.get_by_role("link", name="Dice: round 1").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("Dice: Friday")
    expect(button(host, "Roll round 2")).to_have_count(0)
    press(host, "Swap blue and white")
    expect(button(host, "Round 1: blue 2, white 1")).to_be_visible()
    assert [server.client.get(each).json()["rolls"] for each in (past, TABLE)] == [[[2, 1]], []]
    host.get_by_role("link", name="Back to the table").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("Friday")


def test_check_them_leads_to_the_dice_of_the_table_that_asks(visit, server):
    server.client.post(f"{TABLE}/photos", content=photo(sheet(1)))
    past = close_table(server, name="Friday", rolls=[roll[::-1] for roll in ROLLS])
    host = visit(past.replace("/api/tables", "table"))
    host.get_by_role("link", name="Check them").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("Dice: Friday")
    press(host, "Both are right")
    expect(button(host, "Both are right")).to_be_hidden()
    assert [server.client.get(each).json()["confirmed"] for each in (past, TABLE)] == [True, False]


def test_an_unread_photo_goes_with_its_table_into_a_folder_and_is_retaken_there(visit, server, tmp_path):
    server.client.post(f"{TABLE}/photos?name=Ada", content=photo(cards("nova")))
    server.client.post(f"{TABLE}/photos?name=Ben", content=photo(nothing()))
    zipfile.ZipFile(io.BytesIO(server.client.get(f"{TABLE}/records.zip").content)).extractall(
        tmp_path / "Club"
    )
    host = visit("table/past", **SMALL_PHONE)
    host.locator("input[webkitdirectory]").set_input_files(tmp_path / "Club")
    press(host, "Open")
    expect(host.get_by_role("heading", level=1)).to_have_text("Club")
    warning, unread = host.get_by_text("is provisional"), host.locator(".unread")
    expect(unread).to_contain_text("Ben")
    press(unread, "Dismiss")
    expect(warning).to_be_hidden()
    press(host, "Undo")
    expect(warning).to_be_visible()
    choose(host, "Retake", photo(cards("sun")))
    expect(host.locator(".player")).to_have_count(2)
    expect(warning).to_be_hidden()


def test_a_roll_in_a_tab_that_has_missed_the_new_table_is_refused(visit, server):
    visit.allow(409)
    host = visit("dice")
    expect(button(host, "Roll round 1")).to_be_visible()
    host.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    past = close_table(server, name="Friday")
    press(host, "Roll round 1")
    expect(host.locator("#toasts")).to_contain_text("Friday has been closed")
    assert [server.client.get(each).json()["rolls"] for each in (past, TABLE)] == [[], []]
    host.evaluate("delete document.hidden")
    expect(host.get_by_role("heading", level=1)).to_have_text("Dice: Saturday")


def test_dice_that_were_cleared_come_back_from_the_history(visit, server):
    server.client.patch(TABLE, json={"rolls": [[1, 2], None, [3, 4]]})
    host = visit("dice")
    press(host, "Clear the dice", "Clear")
    expect(host.get_by_role("heading", name="Ready to dig")).to_be_visible()
    host.reload()
    press(host, "History")
    press(host.get_by_role("listitem").filter(has_text="1-2, ?, 3-4"), "Restore")
    expect(button(host, "Round 3: blue 3, white 4")).to_be_visible()


def test_an_undo_message_covers_no_button_wherever_the_page_goes(visit):
    host = visit("dice", **SMALL_PHONE)
    press(host, "Roll round 1")
    expect(button(host, "Undo")).to_be_visible()
    assert host.evaluate(NOTHING_IS_COVERED)
    button(host, "Log real dice").evaluate("(element) => element.scrollIntoView()")
    host.wait_for_function(NOTHING_IS_COVERED)
    press(host, "Swap blue and white", "Full screen")
    host.wait_for_function(NOTHING_IS_COVERED)
    press(host, "Roll round 2")
    host.evaluate("location.hash = '#/score/tally'")
    expect(button(host, "Score it")).to_be_visible()
    host.wait_for_function(NOTHING_IS_COVERED)


@pytest.mark.parametrize("ageing", ["CSS.supports = () => false", "delete window.CSS"])
def test_a_browser_that_is_too_old_is_told_which_ones_work(page, ageing):
    warning = page.get_by_text("This browser is too old")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(warning).to_be_hidden()
    page.add_init_script(ageing)
    page.route("**/app.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    expect(warning).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_contain_text("iOS 16")
