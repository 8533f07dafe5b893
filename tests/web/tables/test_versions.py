"""A write from a screen that is out of date is merged, or refused with what has happened since."""

from tests.web.conftest import TABLE
from tests.web.standins import cards, sheet


def refused(answer):
    assert (answer.status_code, answer.json()["kind"]) == (409, "stale")
    return answer.json()["error"]


def seen(device, address=TABLE):
    return {"version": device.look(address)["version"]}


def test_a_second_host_cannot_roll_a_round_that_is_rolled_already(club):
    rolls, phone = [[1, 2], [3, 4], [5, 6], [1, 1], [2, 2]], club.device("host")
    club.host.change(TABLE, rolls=rolls[:2])
    old = seen(phone)
    for played in (3, 4, 5):
        club.host.change(TABLE, rolls=rolls[:played])
    error = refused(phone.patch(TABLE, params=old, json={"rolls": [*rolls[:2], [6, 6]]}))
    assert "another host's device logged round 5 (blue 2, white 2)" in error
    table = phone.patch(TABLE, params=old, json={"name": "Friday"}).json()
    assert (table["name"], table["rolls"]) == ("Friday", rolls)


def test_sheets_that_come_in_do_not_hold_up_the_dice(club):
    old = seen(club.host)
    club.device().upload(cards("sun"))
    assert club.host.patch(TABLE, params=old, json={"rolls": [[1, 2]]}).json()["rolls"] == [[1, 2]]


def test_an_edit_from_before_round_2_does_not_drop_it(club):
    guest = club.device()
    address = guest.hand_in(cards("nova"))
    old = seen(club.host, address)
    guest.upload(cards("red_square"), replaces=1, round=2)
    edit = {"record": {"game": "gempacked", "cards": ["sun"]}}
    assert "its player added round 2" in refused(club.host.patch(address, params=old, json=edit))
    for change in ({"accepted": True}, {"corrections": {"pips": "2"}}):
        refused(club.host.patch(address, params=old, json=change))
    for erase in (False, True):
        refused(club.host.delete(address, params={**old, "erase": erase}))
    assert club.host.upload(cards("sun"), replaces=1, status=409, **old)["kind"] == "stale"
    state = club.host.patch(address, params=old, json={"name": "Ada"}).json()
    assert (state["label"], state["rounds"], all(state["view"]["photos"])) == ("Ada", [6, 1], True)


def test_corrections_of_two_fields_are_merged_and_those_of_one_are_not(club):
    guest = club.device()
    address = guest.hand_in(sheet(1))
    old = seen(guest, address)
    club.host.change(address, corrections={"track.gold": "1"})

    def correct(name, value):
        return guest.patch(address, params=old, json={"corrections": {name: value}})

    assert "the host corrected Gold circles to" in refused(correct("track.gold", "2"))
    assert correct("track.gold", "1").status_code == 200
    assert correct("track.diamond", "2").json()["corrections"] == {"track.gold": "1", "track.diamond": "2"}
    old = seen(guest, address)
    club.host.upload(sheet(1), take=2, replaces=1)
    assert "a new photo" in refused(correct("getterite.1", "2"))


def test_a_table_that_got_a_sheet_since_is_not_deleted(club):
    (listed,) = club.host.get("/api/tables").json()
    club.device().upload(cards("sun"))
    assert "now has 1 sheet" in refused(club.host.delete(TABLE, params={"version": listed["version"]}))
    assert club.host.delete(TABLE, params=seen(club.host)).status_code == 204
