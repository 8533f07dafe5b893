"""The ranking, the host's dice and Roll Sheet, and past tables."""

import csv
import io
import zipfile

import sheetkit
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.reports import roll_sheet_to_mapping
from tests.players import ROLLS, record, total
from tests.web.conftest import TABLE
from tests.web.standins import sheet


def tally(name, gold):
    return {"game": "galactic", "name": name, "tracks": {"gold": gold}}


def test_ties_are_shared_and_an_unproven_leader_is_provisional_until_accepted(club):
    addresses = [club.device().enter(tally(*player)) for player in (("A", 1), ("B", 3), ("C", 3))]
    assert (club.host.column("label"), club.host.column("rank")) == (["B", "C", "A"], [1, 1, 3])
    assert club.host.look()["provisional"]
    for address in addresses[1:]:
        club.host.change(address, accepted=True)
    assert not club.host.look()["provisional"]


def test_a_ranking_that_has_not_changed_is_not_sent_again(club):
    club.host.look()
    known = {"If-None-Match": club.host.get(TABLE).headers["etag"]}
    assert club.host.get(TABLE, headers=known).status_code == 304
    club.host.enter(tally("A", 1))
    assert club.host.get(TABLE, headers=known).status_code == 200


def test_the_hosts_dice_go_to_the_referee(club):
    address = club.host.hand_in(sheet(record(1, rolls=())))
    assert any("not known" in note for note in club.host.look(address)["view"]["notes"])
    club.host.change(TABLE, rolls=[[roll.white, roll.blue] for roll in ROLLS])
    assert club.host.column("verdict") != ["legal"]
    club.host.change(TABLE, rolls=ROLLS)
    club.start()
    result = club.host.look(address)["result"]
    assert (result["verdict"], result["replay_rolls"]) == ("legal", [list(roll) for roll in ROLLS])


def test_the_host_may_change_the_roll_sheet_and_change_it_back(club):
    club.host.upload(sheet(1))
    printed, other = record(1).page, record(1, "other").page
    assert club.host.look()["roll_sheets"][0]["faces"] == roll_sheet_to_mapping(printed.sheet.roll_sheet)
    table = club.host.change(TABLE, roll_sheet=to_text(other))
    assert table["roll_sheets"][0]["faces"] == roll_sheet_to_mapping(other.sheet.roll_sheet)
    assert club.host.column("verdict") != ["legal"]
    assert "--" not in club.host.patch(TABLE, json={"roll_sheet": "SKAAAA"}).json()["error"]
    club.host.change(TABLE, roll_sheet=None)
    assert club.host.column("verdict") == ["legal"]


def test_guests_follow_the_host_to_a_new_table_and_back_to_a_reopened_one(club):
    guest = club.device()
    guest.enter(tally("A", 1))
    club.host.post("/api/tables", json={"name": "Second"})
    assert (guest.look()["name"], guest.get("/api/tables/1").status_code) == ("Second", 403)
    listed = club.host.get("/api/tables").json()
    assert [(item["name"], item["sheets"], item["current"]) for item in listed] == [
        ("Second", 0, True),
        ("Table 1", 1, False),
    ]
    club.host.change("/api/tables/1", current=True)
    assert guest.column("mine") == [True]
    club.start()
    assert club.host.look()["id"] == 1


def test_what_is_erased_leaves_no_trace_in_the_file(club):
    address = club.host.hand_in(sheet(1), name="Forget-me first")
    club.host.upload(sheet(2), name="Forget-me too")
    club.host.change(address, name="Ada")
    club.host.change(TABLE, name="Forget-me three")
    club.host.change(TABLE, name="Friday")
    assert b"Forget-me" in (club.folder / "sheetkit.db").read_bytes()
    club.host.delete(address, params={"erase": True})
    assert b"Forget-me first" not in (club.folder / "sheetkit.db").read_bytes()
    assert (club.host.column("total"), club.host.get(address).status_code) == ([total(2)], 404)
    club.host.delete(TABLE, params={"erase": True})
    assert (club.host.look()["id"], club.host.get("/api/tables/1").status_code) == (2, 404)
    kept = (club.folder / "sheetkit.db").read_bytes()
    assert b"Forget-me" not in kept and b"JFIF" not in kept


def test_names_stay_text_in_the_spreadsheet_the_archive_and_the_headers(club):
    club.host.change(TABLE, name='Łódź"; \r\nX: y')
    club.host.enter(tally("=1+1", 1))
    club.host.enter(tally("../../x'); DROP TABLE sheets; --", 2))
    answer = club.host.get(f"{TABLE}/results.csv")
    assert answer.headers["content-disposition"].endswith("UTF-8''%C5%81%C3%B3d%C5%BA-X-y.csv")
    assert next(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))["name"] == "'=1+1"
    archive = zipfile.ZipFile(io.BytesIO(club.host.get(f"{TABLE}/records.zip").content))
    assert archive.namelist() == ["saved/game.json", "1-1-1.yaml", "2-x-DROP-TABLE-sheets.yaml"]


def test_the_exported_records_score_as_the_table_does(club, tmp_path):
    club.host.change(TABLE, rolls=[*ROLLS[:4], None, ROLLS[5]])
    address = club.host.hand_in(sheet(1), name="Ada")
    club.host.change(address, corrections={f"cell.{next(iter(record(1).markings.marks))}": ""}, accepted=True)
    club.host.enter({"game": "gempacked", "rounds": [{"cards": ["nova"]}, {"cards": ["sun"], "pips": 2}]})
    zipfile.ZipFile(io.BytesIO(club.host.get(f"{TABLE}/records.zip").content)).extractall(
        tmp_path / "records"
    )
    scored = sheetkit.to_json(sheetkit.score(tmp_path / "records"))
    served = club.host.get(f"{TABLE}/results.json").json()
    for key in ("name", "score", "verdict", "rank", "record"):
        assert [result[key] for result in scored["results"]] == [result[key] for result in served["results"]]
