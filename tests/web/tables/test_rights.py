"""A guest changes only their own player's sheets, and the host says who is who."""

import pytest

from sheetkit.tables.database import FILE_NAME
from tests.tables.files import released_file
from tests.web.conftest import TABLE
from tests.web.standins import cards, photo, sheet

ME, CONSENT, DEVICES = "/api/players/me", "/api/players/consent", "/api/players/devices"
RENAMINGS = "/api/players/renamings"


def joined(club, name, agrees=True):
    guest = club.device()
    guest.put(ME, json={"name": name})
    (request,) = club.host.look()["name_requests"]
    club.host.post(CONSENT, json=request | {"agrees": agrees}).raise_for_status()
    return guest


def editable(device):
    return sorted(row["label"] for row in device.look()["ranking"] if row["editable"])


def attempts(device, address):
    """The statuses of all that a sheet's player may do."""
    retake = {"replaces": address.rpartition("/")[2]}
    answers = [
        device.patch(address, json={"corrections": {"track.gold": "1"}}),
        device.patch(address, json={"name": "ada"}),
        device.post(f"{TABLE}/photos", content=photo(sheet(1), take=2), params=retake),
        device.get(f"{address}/history"),
        device.delete(address),
        device.post(f"{address}/restore"),
    ]
    return {answer.status_code for answer in answers}


@pytest.mark.parametrize("hosts_name", ["", "Ada"])
def test_of_what_the_host_sent_a_guest_gets_only_their_own(club, hosts_name):
    club.host.put(ME, json={"name": hosts_name})
    own, other = club.host.hand_in(sheet(1), name="Ada"), club.host.hand_in(sheet(2), name="Ben")
    unnamed = club.host.hand_in(sheet(3))
    ada = joined(club, "Ada")
    assert attempts(ada, own) == {200, 204}
    assert attempts(ada, other) == attempts(ada, unnamed) == {403}
    assert ada.post(f"{other}/review").status_code == 403
    assert ada.post(f"{own}/replace", params={"with": 2}).status_code == 403
    club.host.post("/api/tables", json={})
    club.host.hand_in(cards("sun"), name="Ada"), club.host.hand_in(cards("nova"), name="Ben")
    assert editable(ada) == ["Ada"] and ada.column("mine") == ada.column("editable")


def test_a_name_that_was_picked_first_gives_nothing_until_the_host_agrees(club):
    guest = club.device()
    guest.put(ME, json={"name": "Ada"})
    assert club.host.look()["name_requests"] == []
    address = club.host.hand_in(sheet(1), name="Ada")
    assert attempts(guest, address) == {403} and guest.look()["me"]["asks_for"] == "Ada"
    (request,) = club.host.look()["name_requests"]
    club.host.post(CONSENT, json=request | {"agrees": True})
    assert editable(guest) == ["Ada"] and guest.look()["me"] == {"name": "Ada", "asks_for": None}


def test_the_host_sees_who_is_who_and_takes_it_back(club):
    address = club.host.hand_in(sheet(1), name="Ada")
    ada = joined(club, "Ada")
    assert ada.get(DEVICES).status_code == 403
    (device,) = club.host.get(DEVICES).json()
    assert (device["name"], device["agreed"], device["role"]) == ("Ada", True, "guest")
    club.host.post(CONSENT, json={"device": device["device"], "name": "Ada", "agrees": False})
    assert attempts(ada, address) == {403} and club.host.get(DEVICES).json() == []
    ada.put(ME, json={"name": "Ada"})
    assert editable(ada) == []


def test_the_agreement_is_to_one_name(club):
    club.host.hand_in(sheet(1), name="Ada"), club.host.hand_in(sheet(2), name="Ben")
    ada = joined(club, "Ada")
    ada.put(ME, json={"name": "ADA"})
    assert editable(ada) == ["Ada"]
    ada.put(ME, json={"name": "Ben"})
    assert editable(ada) == []


def test_a_sheet_passes_from_the_phone_that_sent_it_to_its_player(club):
    ada = club.device()
    ada.put(ME, json={"name": "Ada"})
    ada.hand_in(sheet(1), name="Ada"), ada.hand_in(sheet(2), name="Ben")
    assert editable(ada) == ["Ada", "Ben"]
    ben = joined(club, "Ben")
    assert (editable(ada), editable(ben)) == (["Ada"], ["Ben"])
    ada.put(ME, json={"name": ""})
    assert editable(ada) == ["Ada"]


def test_a_new_photo_replaces_only_a_sheet_of_ones_own_player(club):
    ada = club.device()
    ada.hand_in(sheet(2), name="Ben")
    ben = joined(club, "Ben")
    actions = [
        each.upload(sheet(2), take=take)["changes"][0]["action"] for take, each in ((2, ben), (3, ada))
    ]
    assert actions == ["replaced", "added"]


def test_rights_move_with_a_sheets_name_and_last_through_a_renaming(club):
    address = club.host.hand_in(sheet(1), name="Ada")
    ada = joined(club, "Ada")
    club.host.post(RENAMINGS, json={"name": "Ada", "to": "Ada L."})
    assert editable(ada) == ["Ada L."]
    club.host.change(address, name="Ben")
    assert editable(ada) == []


def test_a_sheet_with_no_name_is_its_guests_on_their_next_phone_too(club):
    phone = club.device()
    phone.put(ME, json={"name": "Ada"})
    phone.hand_in(sheet(1))
    assert editable(joined(club, "Ada")) == editable(phone) == ["Sheet 1"]


def test_schema_2_keeps_a_players_two_phones_and_no_link_to_the_hosts(club):
    club.stop()
    (club.folder / FILE_NAME).unlink()
    released_file(club.folder, 2)
    club.start()
    devices = {name: club.device() for name in ("ada", "phone", "tablet", "sly")}
    for name, device in devices.items():
        device.cookies.delete(cookie := club.app.state.access.cookie("device"))
        device.cookies.set(cookie, name)
    own = ["Cyrilla", "Player 5"]
    assert [editable(device) for device in devices.values()] == [[], own, own, []]
    assert [each["name"] for each in club.host.look()["name_requests"]] == ["Ada", "Benedikt"]
    club.host.post(CONSENT, json=club.host.look()["name_requests"][0] | {"agrees": True})
    assert editable(devices["ada"]) == ["Ada"]


def test_the_table_names_the_sheets_that_share_a_name_in_one_game(club):
    club.host.hand_in(sheet(1), name="Ada"), club.host.hand_in(cards("sun"), name="Ada")
    assert club.host.look()["namesakes"] == []
    second = club.device().hand_in(sheet(2), name="ada")
    assert club.device().look()["namesakes"] == [[1, 3]]
    club.host.change(second, name="Ada B.")
    assert club.host.look()["namesakes"] == []


def test_a_merge_of_two_who_met_is_asked_about(club):
    club.host.change(TABLE, name="Friday")
    club.host.hand_in(sheet(1), name="Ann"), club.host.hand_in(sheet(2), name="Anna")
    club.host.hand_in(cards("sun"), name="Annie")
    club.host.post("/api/tables", json={})
    club.host.post(RENAMINGS, json={"name": "Ann", "to": "Annie"}).raise_for_status()
    merge = {"name": "Anna", "to": "annie"}
    asked = club.host.post(RENAMINGS, json=merge).json()
    assert asked["kind"] == "question" and "Friday" in asked["error"]
    assert "Anna" in [row["label"] for row in club.host.look("/api/tables/1")["ranking"]]
    club.host.post(RENAMINGS, json=merge | {"ask": False}).raise_for_status()
    assert club.host.look("/api/tables/1")["namesakes"] == [[1, 2]]
