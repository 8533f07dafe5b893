"""The Score screen replaces and loses nothing without a word. The photos are stand-ins."""

import pytest
from playwright.sync_api import Page, expect

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import HIDDEN
from tests.players import record, total, with_dug_boulder
from tests.web.browser.steps import button, choose, expect_total, press
from tests.web.standins import cards, nothing, photo, sheet

pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")

TABLE = "/api/tables/current"
NOVA, SUN = "Add Nova, 6 points", "Add Sun, 1 point"


def ranking(server, table="current") -> list[tuple[str, int]]:
    rows = server.client.get(f"/api/tables/{table}", params={"wait": True}).json()["ranking"]
    return [(row["label"], row["total"]) for row in rows]


def address_of(page: Page) -> str:
    table, number = page.url.partition("#/score/")[2].split("/")[:2]
    return f"/api/tables/{table}/sheets/{number}"


def go(page: Page, tab: str) -> None:
    page.get_by_role("navigation").get_by_role("link", name=tab).click()


def as_ada(visit, *things) -> Page:
    page = visit(guest=True)
    page.get_by_label("Player's name").fill("Ada")
    choose(page, "Take a photo", photo(*things))
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    return page


def test_a_hand_that_is_edited_while_round_2_is_added_keeps_both(visit, server):
    visit.allow(409)
    page = as_ada(visit, cards("nova"))
    page.get_by_role("link", name="Edit").click()
    press(page, SUN)
    query = {"replaces": address_of(page).rpartition("/")[2], "round": 2}
    server.client.post(f"{TABLE}/photos", content=photo(cards("nova", "nova")), params=query)
    press(page, "Save")
    expect(page.get_by_role("main").get_by_role("status").first).to_contain_text("round 2")
    assert ranking(server) == [("Ada", 18)]

    advanced = page.get_by_label("Advanced Play")
    advanced.click()
    expect(page.get_by_role("dialog")).to_contain_text("Drop round 2?")
    press(page, "Cancel")
    expect(advanced).to_be_checked()
    press(page, "Save")
    expect_total(page, 19)


def test_a_stale_change_is_asked_about_and_keeps_what_was_typed(visit, server):
    visit.allow(409)
    page = as_ada(visit, cards("nova"))
    press(page, "Change the name")
    page.get_by_label("Player's name").fill("Ida")
    server.client.patch(address_of(page), json={"name": "Bo"})
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("This has changed meanwhile")
    assert ranking(server) == [("Bo", 6)]
    press(page, "Do it anyway")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ida")


def test_a_retake_says_what_it_changed_and_asks_before_it_takes_another_game(visit, server):
    visit.allow(409)
    page = as_ada(visit, cards("nova", face_down=1))
    toasts = page.locator("#toasts")
    choose(page, "Take the photo again", photo(cards("nova", "sun")))
    expect_total(page, 7)
    choose(page, "Add round 2", photo(cards("nova", "nova")))
    expect(toasts).to_contain_text("Round 2 gives 12 points, for a total of 19.")
    choose(page, "Retake round 2", photo(cards("nova", "nova")))
    expect(toasts).to_contain_text("sent before")

    page.goto("/#/score")
    choose(page, "Take a photo", photo(sheet()))
    expect(page.locator(".mine")).to_be_visible()
    before = ranking(server)
    choose(page, "Retake", photo(cards("sun")))
    expect(page.locator(".outbox")).to_contain_text("Replace the result with this photo?")
    assert ranking(server) == before
    press(page, "Replace it anyway")
    expect_total(page, 1)
    press(toasts, "Undo")
    expect(toasts).to_contain_text("Undone.")
    assert ranking(server) == before


def test_a_second_photo_may_replace_the_first_and_a_guest_may_withdraw_and_restore(visit, server):
    page = as_ada(visit, cards("nova", "nova"))
    go(page, "Score")
    choose(page, "Take a photo", photo(cards("nova")))
    expect(page.locator(".outbox")).to_contain_text("Is this your next round?")
    press(page, "Replace it")
    expect_total(page, 6)
    assert ranking(server) == [("Ada", 6)]

    press(page, "History")
    page.get_by_role("dialog").get_by_role("button", name="Restore").first.click()
    expect_total(page, 12)

    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    withdrawn = page.get_by_role("listitem").filter(has_text="Ada").filter(has_text="withdrawn")
    expect(withdrawn).to_be_visible()
    assert ranking(server) == []
    press(withdrawn, "Restore")
    expect(page.locator(".player")).to_contain_text("Ada")


def test_hands_sent_by_the_main_button_become_rounds_and_never_wipe_them(visit, server):
    page = as_ada(visit, cards("nova"))
    go(page, "Score")
    choose(page, "Take a photo", photo(cards("sun")))
    press(page, "Add as round 2")
    expect_total(page, 7)

    page.goto("/#/score/cards")
    press(page, NOVA, "Score it")
    expect(button(page, "Replace round 2")).to_be_visible()
    expect(button(page, "Replace it")).to_have_count(0)
    press(page, "Add as round 3")
    expect_total(page, 13)
    assert ranking(server) == [("Ada", 13)]


def test_an_abandoned_edit_gives_way_to_a_retake(visit):
    page = as_ada(visit, cards("nova"))
    page.get_by_role("link", name="Edit").click()
    press(page, SUN)
    page.get_by_role("link", name="Back, without saving").click()
    choose(page, "Retake", photo(cards("nova", "nova")))
    expect_total(page, 12)
    page.get_by_role("link", name="Edit").click()
    expect(page.locator(".hand-summary")).to_have_text("2 cards, 12 points")


def test_tapping_the_value_that_a_cell_has_changes_nothing(visit, server):
    page = as_ada(visit, sheet(with_dug_boulder(record(1))))
    version = server.client.patch(address_of(page), json={"accepted": True}).json()["version"]
    expect(page.locator(".result")).to_contain_text("Rank 1")
    page.locator(".mine button").first.click()
    page.get_by_role("dialog").get_by_role("button", pressed=True).click()
    page.locator(".mine button").first.click()
    page.locator("dialog [aria-pressed=false]").first.click()
    expect(page.locator(".result")).to_contain_text("Not ranked")
    assert server.client.get(address_of(page)).json()["version"] == version + 1
    press(page.locator("#toasts"), "Undo")
    expect(page.locator(".result")).to_contain_text("Rank 1")


def test_a_good_photo_clears_the_error_of_a_bad_one(visit):
    visit.allow(422)
    page = visit(guest=True)
    for name, trouble in (("Ben", "dark"), ("Ada", "blurred"), ("Ada", "small")):
        page.get_by_label("Player's name").fill(name)
        choose(page, "Take a photo", photo(nothing(f"it is too {trouble}.")))
        expect(page.locator(".outbox")).to_contain_text(trouble)
    choose(page, "Take a photo", photo(sheet(1)))
    expect_total(page, total(1))
    expect(page.locator(".outbox")).to_be_hidden()
    go(page, "Score")
    expect(page.locator(".parcel p")).to_have_text(["It is too dark."])


def test_a_number_outlasts_a_reload_while_it_is_being_typed(visit):
    page = visit(guest=True)
    for screen, label in (("tally", "Full rows and columns"), ("cards", "Pips left, to break a tie")):
        page.goto(f"/#/score/{screen}")
        page.get_by_label(label, exact=True).press_sequentially("12")
        page.reload()
        expect(page.get_by_label(label, exact=True)).to_have_value("12")


def test_a_double_tap_answers_one_doubt(visit, server):
    page = as_ada(visit, cards("nova", face_down=2))
    box = button(page, "The count is right").first
    expect(page.locator(".doubt .crop")).to_have_count(2)
    # The second tap comes just as the next doubt has moved up.
    page.evaluate("""() => new MutationObserver((_, observer) => {
      const doubts = document.querySelectorAll(".doubt");
      if (doubts.length !== 1) return;
      observer.disconnect();
      doubts[0].querySelector("[data-key$=checked]").click();
      window.tappedTwice = true;
    }).observe(document.body, {childList: true, subtree: true})""")
    box.click()
    page.wait_for_function("() => window.tappedTwice")
    expect(page.locator("[data-held]")).to_have_count(0)
    assert server.client.get(address_of(page)).json()["doubts"] == 1


def test_a_doubt_takes_any_value_of_its_field(visit, server):
    box = fields.getterite(1)
    unlikely = min(set("123456") - set(map(str, record(1).markings.getterite)))
    page = as_ada(visit, sheet(1, {box: {HIDDEN: 1}}))
    press(page, "Something else")
    press(page.get_by_role("dialog"), unlikely)
    expect(page.locator(".result")).to_contain_text("Corrected by hand")
    assert server.client.get(address_of(page)).json()["corrections"] == {box: unlikely}


def test_photos_and_their_messages_outlast_a_reload_and_a_new_table(visit, server):
    visit.allow(422, "net::ERR_FAILED")
    page = visit(guest=True)
    outbox = page.locator(".outbox")
    choose(page, "Take a photo", photo(nothing("it is too dark.")))
    expect(outbox).to_contain_text("too dark")

    page.route("**/photos?*", lambda route: route.abort())
    page.get_by_label("Player's name").fill("Ada")
    choose(page, "Choose photos", photo(cards("nova")), photo(cards("sun")))
    press(page, "The first")
    expect(outbox).to_contain_text("No connection")
    # Its turn comes after all that is being stored.
    page.evaluate("import('/static/screens/score/unsent.js').then((unsent) => unsent.kept())")
    old = server.client.get(TABLE).json()["id"]
    server.client.post("/api/tables", json={})
    page.unroute("**/photos?*")
    page.reload()
    expect(outbox).to_contain_text("Send these 2 photos to the current table?")
    press(page, "Send to the current table")
    expect(outbox).to_contain_text("2 of 3 photos read")
    expect(outbox).to_contain_text("too dark")
    (first, second), left_behind = ranking(server), ranking(server, old)
    assert (first, second[1], left_behind) == (("Ada", 6), 1, [])
    assert second[0] != "Ada"


def test_a_photo_arrives_though_its_button_was_drawn_again_behind_the_camera(visit, server):
    page = as_ada(visit, cards("nova"))
    with page.expect_file_chooser() as camera:
        press(page, "Add round 2")
    server.client.patch(address_of(page), json={"name": "Ida"})
    expect(page.get_by_role("heading", level=1)).to_have_text("Ida")
    assert camera.value.element.evaluate("input => input.isConnected")
    camera.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo(cards("sun"))})
    expect_total(page, 7)


def test_a_tally_outlasts_a_reload_and_a_new_table_and_says_what_is_odd(visit, server):
    page = visit("score/tally", guest=True)
    page.get_by_label("Player's name").fill("Ada")
    for circle in ("4 Gold", "1 Boulderite", "1 Space Pearl"):
        page.get_by_label(circle, exact=True).click()
    page.reload()
    lines, dialog = page.get_by_label("Full rows and columns", exact=True), page.get_by_role("dialog")
    lines.fill("44")
    lines.blur()
    expect(page.get_by_text("44 is too many. The most is 28.")).to_be_visible()
    press(page, "Score it")
    for said in ("Space Pearl scores 0", "Boulderite scores 0", "28 full rows and columns"):
        expect(dialog).to_contain_text(said)
    press(page, "Go back")

    page.get_by_label("Boulders surrounded", exact=True).fill("12")
    server.client.post("/api/tables", json={"name": "Friday"})
    press(page, "Score it")
    expect(dialog).to_contain_text("12 boulders. A standard mine has 5.")
    press(page, "Score it anyway")
    expect(dialog).to_contain_text("Send it to Friday?")
    press(page, "Send it there")
    expect(page.locator(".lines")).to_contain_text("12 boulders")
    assert [name for name, _ in ranking(server)] == ["Ada"]
