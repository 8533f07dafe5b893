"""A table of two players and its host."""

import pytest
from playwright.sync_api import Page, expect

from sheetkit.galactic.formats.code import to_text
from tests.players import record

TABLE = "/api/tables/current"


pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")


def tap(page: Page, *names: str) -> None:
    for name in names:
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).tap()


def enter_tally(page: Page, name: str, circle: str) -> None:
    page.get_by_label("Player's name").fill(name)
    page.get_by_label(circle, exact=True).tap()
    tap(page, "Score it")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_two_players_share_a_ranking_that_the_host_makes_final(visit):
    host, ada, ben = visit("table"), visit("score/tally", guest=True), visit("score/tally", guest=True)
    enter_tally(ada, "Ada", "2 Diamond")
    enter_tally(ben, "Ben", "3 Gold")
    expect(host.get_by_role("img", name="Shared rank 1")).to_have_count(2)

    tap(ben, "Edit")
    ben.get_by_label("4 Gold", exact=True).tap()
    tap(ben, "Save", "See the ranking")
    expect(host.locator(".player b")).to_have_text(["Ben", "Ada"])
    expect(host.locator(".player .points")).to_have_text(["11 points", "8 points"])
    expect(host.locator(".player").first).to_contain_text("Corrected by hand")
    expect(host.get_by_text("The winner is provisional")).to_be_visible()

    ben.get_by_role("link", name="Ada").tap()
    expect(ben.get_by_role("heading", level=1)).to_have_text("Ada")
    expect(ben.locator("main").get_by_role("button")).to_have_count(0)
    expect(ben.get_by_role("link", name="Edit")).to_have_count(0)

    host.get_by_role("link", name="Ben").tap()
    tap(host, "Accept")
    expect(host.get_by_text("Accepted by the host")).to_be_visible()
    tap(host, "See the ranking")
    with host.expect_download() as download:
        tap(host, "CSV")
    assert "Ben,1,yes" in download.value.path().read_text(encoding="utf-8-sig")
    expect(host.get_by_text("The winner is provisional")).to_be_hidden()

    tap(ada, "See the ranking")
    visit.allow(403)
    tap(host, "New table")
    host.get_by_label("Name (optional)").fill("Rematch")
    tap(host, "Start")
    expect(ada.get_by_role("heading", level=1)).to_have_text("Rematch")
    expect(ben.get_by_role("heading", level=1)).to_have_text("Score your sheet")


def test_the_hosts_dice_show_their_patterns_on_a_guests_phone(visit, server):
    page = record(1).page
    host, guest = visit(f"dice?roll_sheet={to_text(page)}"), visit("dice", guest=True)
    expect(host.get_by_text("Chosen by the host")).to_be_visible()
    tap(host, "Roll round 1")
    expect(host.get_by_role("heading", name="Round 1 of 9")).to_be_visible()
    tap(host, "Log real dice")
    for name in ("blue die: 3", "white die: 5"):
        host.get_by_role("radio", name=name).check()
    tap(host, "Save")

    expect(guest.get_by_role("button", name="Round 2: blue 3, white 5")).to_be_visible()
    pieces = sum(map(len, page.sheet.roll_sheet.blue[2]))
    expect(guest.locator(".offer.blue .shape")).to_have_count(pieces)
    expect(guest.get_by_role("button", name="Roll round")).to_have_count(0)
    assert server.client.get(TABLE).json()["rolls"][1:] == [[3, 5]]

    tap(guest, "Full screen")
    expect(guest.get_by_role("navigation")).to_be_hidden()
    assert guest.locator(".stage").bounding_box()["width"] == guest.evaluate("innerWidth")
    tap(guest, "Leave full screen")
    expect(guest.get_by_role("navigation")).to_be_visible()


def rolls(server):
    return server.client.get(TABLE).json()["rolls"]


def log(page: Page, blue: int, white: int) -> None:
    page.get_by_role("radio", name=f"blue die: {blue}").check()
    page.get_by_role("radio", name=f"white die: {white}").check()
    tap(page, "Save")


def test_a_roll_from_a_stale_screen_is_refused_and_a_swap_is_of_one_round(visit, server):
    visit.allow(409)
    host = visit("dice")
    tap(host, "Log real dice")
    server.client.patch(TABLE, json={"rolls": [[1, 2], [3, 4]]})
    log(host, 6, 6)
    expect(host.locator("#toasts")).to_contain_text("Meanwhile")
    assert rolls(server) == [[1, 2], [3, 4]]

    tap(host, "Swap blue and white")
    expect(host.get_by_role("button", name="Round 2: blue 4, white 3")).to_be_visible()
    assert rolls(server) == [[1, 2], [4, 3]]
    tap(host, "Undo")
    expect(host.get_by_role("button", name="Round 2: blue 3, white 4")).to_be_visible()


def test_a_double_tap_rolls_once_and_a_roll_logged_during_a_slow_save_follows_it(visit, server):
    host, held = visit("dice"), []
    host.route("**/api/tables/*?version=*", lambda route: held.append(route), times=1)
    host.get_by_role("button", name="Roll round 1").dblclick(force=True)
    tap(host, "Log real dice")
    log(host, 3, 5)
    held[0].continue_()
    expect(host.get_by_role("button", name="Round 2: blue 3, white 5")).to_be_visible()
    assert len(rolls(server)) == 2 and all(rolls(server))

    visit.allow("net::ERR_FAILED")
    tap(host, "Full screen")
    host.route("**/api/tables/current", lambda route: route.abort())
    expect(host.get_by_text("sheetkit does not answer")).to_be_in_viewport()


def test_a_table_that_has_grown_is_not_deleted_unseen_and_a_deleted_one_comes_back(visit, server):
    visit.allow(409)
    server.client.patch(TABLE, json={"name": "Friday"})
    host = visit("table/past")
    tap(host, "Delete Friday")
    server.client.post(f"{TABLE}/records", json={"game": "gempacked", "cards": ["nova"]})
    tap(host, "Delete")
    expect(host.locator("#toasts")).to_contain_text("now has 1 sheet")
    expect(host.get_by_role("link", name="Friday")).to_contain_text("1 player")
    tap(host, "Delete Friday", "Delete", "Restore")
    expect(host.get_by_role("link", name="Friday")).to_contain_text("1 player")
