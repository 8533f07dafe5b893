"""What outlasts a new photo, a change of nothing or an Undo, and how hands become rounds."""

from dataclasses import replace

import pytest

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import BLANK, HIDDEN
from tests.players import record, total, with_dug_boulder
from tests.web.conftest import TABLE
from tests.web.standins import cards, on_a_photocopy, sheet

MARKS = record(1).markings.marks
DUG, MARK = next((fields.cell(cell), str(mark)) for cell, mark in MARKS.items() if mark.round)
UNDUG = fields.cell(min(record(1).page.sheet.mine.diggable - MARKS.keys()))


def texts(device, address):
    return [step["text"] for step in device.get(f"{address}/history").json()]


@pytest.mark.parametrize(
    ("look", "is_kept"),
    [({"9": 1}, True), ({BLANK: 1}, True), ({HIDDEN: 1}, True), ({"5": 0.6, "6": 0.4}, False)],
    ids=["misread again", "read right", "hidden", "marked since"],
)
def test_a_retake_keeps_a_correction_unless_it_shows_something_new_there(club, look, is_kept):
    guest = club.device()
    address = guest.hand_in(sheet(1, {UNDUG: {"9": 1}, DUG: {BLANK: 1}}))
    guest.change(address, corrections={UNDUG: BLANK, DUG: MARK})
    (change,) = guest.upload(sheet(1, {UNDUG: look, DUG: {BLANK: 1}}), take=2)["changes"]
    state = guest.look(address)
    assert state["corrections"] == {DUG: MARK} | ({UNDUG: BLANK} if is_kept else {})
    assert ("2 corrections are kept." if is_kept else f"cell {UNDUG[5:]} is dropped") in change["text"]
    assert not is_kept or (state["total"], state["verdict"]) == (total(1), "legal")


def test_what_was_true_earlier_in_the_game_is_not_kept_for_a_later_photo(club):
    last = next(cell for cell, mark in MARKS.items() if mark.round == 9)
    early = record(1, marks={cell: mark for cell, mark in MARKS.items() if mark.round != 9})
    address = club.host.hand_in(sheet(early, {fields.cell(last): {HIDDEN: 1}}))
    club.host.change(address, corrections={fields.cell(last): BLANK, "marks": "no explosions", DUG: MARK})
    club.host.upload(sheet(1, {fields.cell(last): {HIDDEN: 1}}))
    assert club.host.look(address)["corrections"] == {DUG: MARK}


def test_another_game_in_a_sheets_place_gets_none_of_its_corrections(club):
    for other in (sheet(2), sheet(on_a_photocopy(1)), cards("sun")):
        club.host.post("/api/tables", json={})
        address = club.host.hand_in(sheet(1))
        club.host.change(address, corrections={"getterite.6": BLANK})
        club.host.upload(other, replaces=address.rpartition("/")[2])
        assert club.host.look(address)["corrections"] == {}


def test_the_pips_outlast_a_retake_as_no_photo_shows_them(club):
    address = club.host.hand_in(cards("nova"))
    club.host.change(address, corrections={"pips": "3"})
    club.host.upload(cards("sun"), replaces=1)
    assert club.host.look(address)["result"]["record"]["pips"] == 3
    club.host.upload(cards("nova"), replaces=1, round=2)
    club.host.change(address, corrections={"pips": "2"})
    club.host.upload(cards("sun"), replaces=1, round=2)
    assert [hand["pips"] for hand in club.host.look(address)["result"]["record"]["rounds"]] == [3, 2]


def test_later_hands_become_rounds_with_their_photos_and_answers(club):
    guest = club.device()
    address = guest.hand_in(cards("nova"), name="Ada")
    second = guest.hand_in(cards("sun", face_down=2))
    guest.change(second, corrections={"cards.1.1": "checked"})
    picture = guest.get(f"{second}/pictures/cards-1").content
    guest.post(f"{address}/replace", params={"with": 2, "round": 2}).raise_for_status()
    guest.enter({"game": "gempacked", "cards": ["nova", "sun"]})
    state = guest.post(f"{address}/replace", params={"with": 3, "round": 3}).json()
    assert (state["rounds"], state["doubts"], state["corrected"]) == ([6, 1, 7], 1, True)
    assert state["corrections"] == {"cards.2.1": "checked"}
    assert guest.get(f"{address}/pictures/cards-2").content == picture
    assert (guest.column("label"), guest.look()["removed"]) == (["Ada"], [])
    assert guest.upload(cards("sun", face_down=2))["changes"][0]["action"] == "repeated"


def test_only_one_hand_becomes_a_round(club):
    address = club.host.hand_in(cards("nova"))
    club.host.enter({"game": "gempacked", "rounds": [{"cards": ["sun"]}, {"cards": ["sun"]}]})
    club.host.upload(sheet(1))
    for other in (2, 3):
        assert club.host.post(f"{address}/replace", params={"with": other, "round": 2}).is_client_error
    assert len(club.host.look(TABLE)["ranking"]) == 3


@pytest.mark.parametrize("rounds", [[["nova"]], [["nova"], [], ["sun"]]])
def test_a_dropped_rounds_photo_can_be_sent_again(club, rounds):
    address = club.host.hand_in(cards("nova"))
    club.host.upload(cards("red_square"), replaces=1, round=2)
    if len(rounds) == 3:
        club.host.upload(cards("sun"), replaces=1, round=3)
    club.host.change(address, record={"game": "gempacked", "rounds": [{"cards": each} for each in rounds]})
    assert club.host.upload(cards("red_square"), replaces=1, round=2)["changes"][0]["action"] == "round"
    assert club.host.look(address)["rounds"][:2] == [6, 1]


def test_a_change_of_nothing_leaves_the_acceptance_and_undo_gives_it_back(club):
    guest = club.device()
    address = guest.hand_in(sheet(with_dug_boulder(record(1))))
    club.host.change(address, accepted=True)
    for same in ({DUG: MARK}, {DUG: MARK}, {UNDUG: BLANK}, {"track.diamond": None}):
        assert guest.change(address, corrections=same)["rank"] == 1
    changed = guest.change(address, corrections={UNDUG: "9"})
    assert changed["rank"] is None
    assert guest.post(f"{address}/restore", params={"to": changed["version"] - 1}).json()["rank"] == 1

    hand = {"game": "gempacked", "cards": ["nova", "sun"]}
    club.host.change(address := guest.enter(hand), accepted=True)
    assert guest.change(address, record=hand | {"cards": ["sun", "nova"]})["accepted"]


def test_the_history_says_what_became_what(club):
    host = club.host
    address = host.hand_in(sheet(replace(record(1), name="Ada")))
    for corrections in ({DUG: "X"}, {"track.gold": "2", "roll.3": "4-5"}, {"track.gold": None}):
        host.change(address, corrections=corrections)
    assert texts(host, address)[:3] == [
        "Undid the correction of Gold circles to 2",
        "Corrected Gold circles to 2 and the dice of round 3 to blue 4, white 5",
        f"Corrected cell {DUG[5:]} to exploded",
    ]

    address = host.hand_in(cards("nova"))
    host.upload(cards("sun", "sun", face_down=1), replaces=2, round=2)
    host.change(address, corrections={"cards.2.1": "checked"})
    host.change(address, corrections={"pips": "3"})
    rounds = [{"cards": ["red_square"]}, {"cards": ["sun", "sun"], "pips": 3}]
    version = host.change(address, record={"game": "gempacked", "rounds": rounds})["version"]
    host.post(f"{address}/restore", params={"to": version - 1})
    assert texts(host, address)[:5] == [
        "Restored an earlier version: changed round 1 (Nova in, Red Square out)",
        "Changed round 1 (Red Square in, Nova out)",
        "Set the Pips of round 2 to 3",
        "Confirmed the count of round 2 (doubt 1)",
        "Added round 2 (2 × Sun)",
    ]

    address = host.enter({"game": "galactic", "tracks": {"gold": 3}})
    host.change(address, record={"game": "galactic", "tracks": {"gold": 4}, "getterite": [2, 5]})
    assert texts(host, address)[0] == "Changed Gold from 3 to 4 and Getterite from none to 2, 5"
