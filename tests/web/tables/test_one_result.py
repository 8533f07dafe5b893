"""One player has one result, at the table that it was meant for, and is told what a photo did."""

from datetime import timedelta

import pytest

from sheetkit.tables import store
from tests.players import record
from tests.web.conftest import TABLE
from tests.web.standins import cards, on_a_photocopy, photo, sheet


def change_of(receipt):
    (change,) = receipt["changes"]
    return change


def test_a_second_photo_of_cards_can_take_the_first_ones_place_and_give_it_back(club):
    guest = club.device()
    address = guest.hand_in(cards("nova"), name="Ada")
    change = change_of(guest.upload(cards("red_square")))
    earlier, picture = change["earlier"], guest.get(f"{TABLE}/sheets/2/pictures/cards-1").content
    assert (change["action"], earlier["label"]) == ("added", "Ada")
    guest.post(f"{address}/replace", params={"with": change["sheet"], "version": earlier["version"]})
    assert (guest.column("label"), guest.column("total"), guest.look()["removed"]) == (["Ada"], [1], [])
    assert guest.get(f"{address}/pictures/cards-1").content == picture
    guest.post(f"{address}/restore", params={"to": earlier["version"]})
    assert (guest.column("total"), [row["id"] for row in guest.look()["removed"]]) == ([6], [2])


def test_only_a_result_that_may_be_the_same_players_is_asked_about(club):
    guest = club.device()
    club.device().upload(cards("sun"))
    for thing, name, earlier in (
        (cards("nova"), "Ada", None),
        (cards("nova", "sun"), "Ben", None),
        (cards("red_square"), "ada", "Ada"),
        (sheet(1), "", None),
        (sheet(2), "", None),
        (sheet(on_a_photocopy(1)), "", "Sheet 1"),
    ):
        assert (change_of(guest.upload(thing, name=name))["earlier"] or {}).get("label") == earlier


@pytest.mark.parametrize(
    ("thing", "question"),
    [
        (lambda: sheet(2), "shows Sheet 2 of kit"),
        (lambda: cards("sun"), "shows GemPacked cards, and the result is of Sheet 1"),
        (lambda: sheet(on_a_photocopy(1)), "another game on the same sheet"),
    ],
)
def test_a_retake_that_shows_something_else_is_asked_about(club, thing, question):
    before = club.host.look(club.host.hand_in(sheet(1)))["version"]
    refusal = club.host.upload(thing(), replaces=1, ask=True, status=409)
    assert refusal["kind"] == "question" and question in refusal["error"]
    assert club.host.column("version") == [before]
    assert change_of(club.host.upload(sheet(1), take=2, replaces=1, ask=True))["action"] == "replaced"


def test_the_hosts_photo_of_a_photocopy_leaves_a_guests_blank_sheet(club):
    club.device().upload(sheet(record(1, marks={}, tracks={})))
    assert change_of(club.host.upload(sheet(1)))["action"] == "added"
    club.device().upload(sheet(2))
    assert change_of(club.host.upload(sheet(2), take=2))["action"] == "replaced"


def test_the_answer_says_what_the_photo_gave_or_that_it_added_nothing(club):
    def text(thing, **query):
        return change_of(club.host.upload(thing, **query))["text"]

    assert text(cards("sun"), name="Ada") == "Ada has 1 point."
    assert text(cards("nova"), replaces=1) == "The new photo gives 6 points, where the earlier result had 1."
    assert text(cards("red_square"), replaces=1, round=2) == "Round 2 gives 1 point, for a total of 7."
    assert text(cards("red_square"), replaces=1, round=2) == "This was sent before, so nothing has changed."
    assert "all 2 rounds" in club.host.upload(cards("sun"), replaces=1, ask=True, status=409)["error"]


def test_a_table_that_has_just_closed_still_takes_a_guests_own_result(club, monkeypatch):
    ada, ben, old = club.device(), club.device(), "/api/tables/1"
    club.host.post("/api/tables", json={})
    receipt = ada.post(f"{old}/photos", content=photo(cards("nova"))).json()
    assert receipt["closed"] and "went to Table 1" in receipt["notes"][0]
    assert ben.post(f"{old}/records", json={"game": "gempacked", "cards": []}).json()["table"] == 1
    assert ada.change(f"{old}/sheets/1", name="Ada")["rank"] == 1
    assert ada.get(old).status_code == ada.get(f"{old}/sheets/2").status_code == 403
    later = store.now() + timedelta(minutes=31)
    monkeypatch.setattr(store, "now", lambda: later)
    assert ada.post(f"{old}/photos", content=photo(cards("sun"))).status_code == 403
    assert (club.host.look(old)["sheets"], club.host.look()["sheets"]) == (2, 0)
