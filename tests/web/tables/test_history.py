"""Whatever is replaced or deleted is kept, with who did it, and can be restored."""

from sheetkit.galactic.rules.mines import Element
from tests.players import record, total
from tests.web.conftest import TABLE
from tests.web.standins import cards, roll_sheet_of, sheet


def history(device, address=TABLE):
    return device.get(f"{address}/history").raise_for_status().json()


def restore(device, address, **query):
    return device.post(f"{address}/restore", params=query).raise_for_status().json()


def test_a_retake_with_cards_can_be_undone_with_the_picture_and_the_corrections(club):
    guest = club.device()
    address = guest.hand_in(sheet(1), name="Ada")
    before = guest.change(address, corrections={"getterite.1": "6"})
    picture = guest.get(f"{address}/pictures/sheet").content
    (change,) = guest.upload(cards("nova"), replaces=1)["changes"]
    assert [(step["text"], step["total"], step["restorable"]) for step in history(guest, address)] == [
        ("Replaced it with a new photo", 6, False),
        ("Corrected Getterite box 1 to 6", before["total"], True),
        ("Sent the photo", total(1), True),
    ]
    old_link, other = history(guest, address)[1]["picture"], club.device()
    assert [device.get(old_link).status_code for device in (guest, other)] == [200, 403]
    assert other.get(f"{address}/history").status_code == other.post(f"{address}/restore").status_code == 403
    club.start()
    after = restore(club.host, address, to=change["undo_to"])
    assert (after["total"], after["corrections"]) == (before["total"], {"getterite.1": "6"})
    assert club.host.get(f"{address}/pictures/sheet").content == picture


def test_rounds_that_an_edit_drops_come_back_with_their_photos(club):
    address = club.host.hand_in(cards("nova"))
    for number in (2, 3):
        club.host.upload(cards("red_square"), replaces=1, round=number)
    before = club.host.look(address)
    club.host.change(address, record={"game": "gempacked", "cards": ["nova"]})
    assert (
        history(club.host, address)[0]["text"]
        == "Dropped round 2 (Red Square) and dropped round 3 (Red Square)"
    )
    after = restore(club.host, address, to=before["version"])
    assert (after["rounds"], after["view"]["photos"]) == ([6, 1, 1], before["view"]["photos"])
    assert [club.host.get(link).status_code for link in after["view"]["photos"]] == [200] * 3


def test_a_guest_who_undoes_the_hosts_correction_leaves_a_trace(club):
    guest = club.device()
    address = guest.hand_in(sheet(1))
    first = guest.look(address)["version"]
    for undo in (
        lambda: guest.change(address, corrections={"track.gold": None}),
        lambda: restore(guest, address, to=first),
        lambda: guest.upload(sheet(record(1, tracks={**record(1).markings.tracks, Element.GOLD: 0}))),
    ):
        assert not club.host.change(address, corrections={"track.gold": "1"})["overruled"]
        assert not guest.change(address, corrections={"track.diamond": "1"})["overruled"]
        undo()
        assert (club.host.column("overruled"), history(club.host, address)[0]["by"]) == ([True], "guest")


def test_a_guest_cannot_restore_an_acceptance_that_has_ended(club):
    guest = club.device()
    address = guest.hand_in(cards("sun"))
    accepted = club.host.change(address, accepted=True)["version"]
    club.host.change(address, accepted=False)
    assert [restore(device, address, to=accepted)["accepted"] for device in (guest, club.host)] == [
        False,
        True,
    ]


def test_a_guest_withdraws_and_restores_their_entry_but_not_one_that_the_host_removed(club):
    ada, ben = club.device(), club.device()
    address = ada.hand_in(cards("nova"))
    ben.upload(cards("sun"))
    assert ada.delete(address).status_code == 204
    assert ben.column("label") == ["Player 2"]
    assert [len(device.look()["removed"]) for device in (ada, ben, club.host)] == [1, 0, 1]
    assert restore(ada, address)["rank"] == 1
    club.host.delete(address)
    assert not ada.look()["removed"][0]["restorable"]
    assert ada.post(f"{address}/restore").status_code == 403
    assert restore(club.host, address)["label"] == "Player 1"


def test_the_dice_and_the_roll_sheet_go_back_to_any_earlier_state(club):
    club.host.change(TABLE, rolls=[[1, 2]])
    kept = club.host.change(TABLE, rolls=[[1, 2], [3, 4]])["version"]
    club.host.change(TABLE, rolls=[[2, 1], [4, 3]])
    club.host.change(TABLE, rolls=[])
    club.host.upload(roll_sheet_of(record(1)))
    club.start()
    assert [step["text"] for step in history(club.host)][1:] == [
        "Cleared the dice",
        "Swapped blue and white in all rounds",
        "Logged round 2 (blue 3, white 4)",
        "Logged round 1 (blue 1, white 2)",
        "Started the table",
    ]
    table = restore(club.host, TABLE, to=kept)
    assert (table["rolls"], table["roll_sheets"]) == ([[1, 2], [3, 4]], [])
    assert restore(club.host, TABLE, to=table["version"] - 1)["roll_sheets"][0]["chosen"]


def test_a_deleted_table_comes_back_whole(club):
    club.host.upload(sheet(1))
    club.host.delete(TABLE)
    club.start()
    listed = [club.host.get("/api/tables", params={"deleted": deleted}).json() for deleted in (False, True)]
    assert [[(table["id"], table["sheets"]) for table in each] for each in listed] == [[(2, 0)], [(1, 1)]]
    assert club.host.get("/api/tables/1").status_code == 404
    assert restore(club.host, "/api/tables/1")["current"]
    assert club.host.look("/api/tables/1/sheets/1")["total"] == total(1)
    assert club.host.get("/api/tables/1/sheets/1/pictures/sheet").status_code == 200
