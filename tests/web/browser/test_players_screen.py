"""Who is who, names that two results share, and erasing, as the host taps them."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.steps import press
from tests.web.conftest import TABLE

pytestmark = pytest.mark.usefixtures("standin_reader", "fresh_table")
SMALL = {"viewport": {"width": 360, "height": 740}}


def enter(server, name, *cards):
    record = {"game": "gempacked", "name": name, "cards": cards}
    server.client.post(f"{TABLE}/records", json=record).raise_for_status()


def test_the_host_agrees_who_a_guest_is_and_takes_it_back(server, visit):
    enter(server, "Ada", "nova"), enter(server, "Ben", "sun")
    guest, host = visit("score", guest=True, **SMALL), visit("table", **SMALL)
    press(guest, "Pick your name")
    guest.get_by_label("Your name").fill("Ada")
    press(guest, "That's me")
    expect(guest.get_by_text("Waiting for the host to agree")).to_be_visible()
    press(host, "It is")
    expect(guest.locator(".player .name")).to_have_text(["Ada"])
    host.get_by_role("link", name="Who is who").click()
    expect(host.get_by_text("Agreed")).to_be_visible()
    press(host, "It is not Ada")
    press(host, "Take the name away")
    expect(host.get_by_text("Nobody has picked a name yet")).to_be_visible()
    expect(guest.locator(".player")).to_have_count(0)


def test_two_results_with_one_name_are_asked_about_and_one_is_erased(server, visit):
    enter(server, "Ann", "nova"), enter(server, "ann", "sun"), enter(server, "Ann", "sun", "nova")
    host = visit("table", **SMALL)
    expect(host.get_by_text("3 results count as Ann's")).to_be_visible()
    press(host, "Take off ann, 1 point")
    expect(host.get_by_text("2 results count as Ann's")).to_be_visible()
    press(host, "Rename Ann, 6 points")
    host.get_by_label("Name", exact=True).fill("Anna")
    press(host, "Save")
    expect(host.get_by_text("a season counts none")).to_be_hidden()
    press(host, "Erase ann")
    press(host, "Erase")
    expect(host.get_by_text("Taken off the table", exact=True)).to_be_hidden()
    assert server.client.get(TABLE).json()["removed"] == []


def test_a_merge_of_two_who_met_is_asked_about(server, visit):
    enter(server, "Jo", "nova"), enter(server, "Joe", "sun")
    season = server.client.post("/api/seasons", json={"add": [server.client.get(TABLE).json()["id"]]}).json()
    visit.allow(409)
    host = visit(f"table/season/{season['id']}", **SMALL)
    press(host, "Rename or merge Joe")
    host.get_by_label("Name", exact=True).fill("Jo")
    press(host, "Save")
    expect(host.get_by_text("so they seem to be two players")).to_be_visible()
    press(host, "Merge anyway")
    expect(host.get_by_text("Joe counts as Jo")).to_be_visible()
    host.goto("/#/table")
    expect(host.get_by_text("merged by mistake")).to_be_visible()
