"""A table and a scan's folder hold the same things, so each can be made of the other."""

import base64
import io
import shutil
import zipfile
from pathlib import Path

import pytest

import sheetkit
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.saved import Settings
from sheetkit.results.saved_games import settings_files
from tests.players import ROLLS, record
from tests.web.conftest import TABLE
from tests.web.standins import cards, nothing, photo, sheet


def sent(device, folder: Path):
    files = {
        path.relative_to(folder).as_posix(): base64.b64encode(path.read_bytes()).decode()
        for path in folder.rglob("*")
        if path.is_file()
    }
    return device.post("/api/folders", json={"name": folder.name, "files": files})


def opened(club, folder: Path) -> str:
    return f"/api/tables/{sent(club.host, folder).raise_for_status().json()['id']}"


def outcome(document):
    keys = ("name", "score", "verdict", "rank", "status")
    rows = [
        [*map(result.get, keys), [doubt["field"] for doubt in result["doubts"]]]
        for result in document["results"]
    ]
    return sorted(map(str, rows)), document["provisional"]


def served(club, table: str):
    return outcome(club.host.get(f"{table}/results.json").json())


def exported(club, table: str, folder: Path) -> Path:
    zipfile.ZipFile(io.BytesIO(club.host.get(f"{table}/records.zip").content)).extractall(folder)
    return folder


def unsure(number):
    cell, mark = next(iter(record(number).markings.marks.items()))
    return sheet(number, {f"cell.{cell}": {str(mark): 0.55, "": 0.45}})


@pytest.fixture
def scan(club, tmp_path):
    def scan(*things, **options):
        for number, thing in enumerate(things):
            (tmp_path / f"{number}.jpg").write_bytes(photo(thing))
        board = sheetkit.scan(sorted(tmp_path.glob("*.jpg")), output=tmp_path / "kept", jobs=1, **options)
        return outcome(sheetkit.to_json(board))

    return scan


@pytest.mark.parametrize("options", [{}, {"one_game": True}])
def test_a_scans_folder_opens_with_the_scans_ranking(club, scan, tmp_path, options):
    scanned = scan(unsure(1), sheet(record(2, rolls=())), cards("nova", face_down=1), nothing(), **options)
    table = opened(club, tmp_path / "kept")
    club.start()
    assert served(club, table) == scanned
    assert len(club.host.look(table)["unread"]) == 1 and club.host.look()["sheets"] == 0
    for picture in ("1/pictures/sheet", "3/pictures/cards-1"):
        assert club.host.get(f"{table}/sheets/{picture}").status_code == 200
    assert outcome(sheetkit.to_json(sheetkit.score(exported(club, table, tmp_path / "again")))) == scanned


def test_the_dice_that_a_scan_was_given_still_decide_who_wins(club, scan, tmp_path):
    scanned = scan(sheet(record(1, rolls=())), rolls="1-1")
    assert "illegal" in scanned[0][0]
    table = opened(club, tmp_path / "kept")
    assert served(club, table) == scanned and club.host.look(table)["rolls"] == [[1, 1]]


def test_a_scans_kit_says_who_is_missing_and_forgets_a_player_who_is_erased(club, scan, tmp_path):
    scan(sheet(1))
    kit = ((record(1).page, "Adalind"), (record(2).page, "Ben"))
    for name, content in settings_files(Settings(kit=kit)).items():
        (tmp_path / "kept" / name).write_bytes(content)
    state = club.host.look(table := opened(club, tmp_path / "kept"))
    assert (state["ranking"][0]["label"], state["missing"]) == ("Adalind", ["Ben (sheet 2)"])
    club.host.delete(f"{table}/sheets/1?erase=true").raise_for_status()
    assert b"Adalind" not in (club.folder / "sheetkit.db").read_bytes()


def test_a_folder_with_only_records_and_some_pictures_opens_too(club, scan, tmp_path):
    scanned = scan(sheet(1), sheet(2))
    shutil.rmtree(tmp_path / "kept/saved")
    (tmp_path / "kept/pictures/1.jpg").write_bytes(b"damaged")
    assert served(club, opened(club, tmp_path / "kept")) == scanned


def test_an_export_scores_and_opens_as_its_table_with_no_option_given(club, tmp_path):
    club.host.change(
        TABLE, rolls=[ROLLS[0], None, *ROLLS[2:]], roll_sheet=to_text(record(1).page), confirmed=True
    )
    club.host.upload(unsure(1), name="Ada")
    cell, mark = next(iter(record(2).markings.marks.items()))
    club.host.change(club.host.hand_in(unsure(2), name="Ben"), corrections={f"cell.{cell}": str(mark)})
    club.host.upload(cards("nova"), name="Cy")
    club.host.upload(cards("sun"), replaces=3, round=2)
    club.host.upload(nothing(), name="Di", status=422)
    folder, table = exported(club, TABLE, tmp_path / "friday"), served(club, TABLE)
    assert outcome(sheetkit.to_json(sheetkit.score(folder))) == table and table[1]
    assert sheetkit.standings([folder]).provisional
    again = opened(club, folder)
    assert served(club, again) == table
    before, after = club.host.look(), club.host.look(again)
    assert all(before[key] == after[key] for key in ("rolls", "roll_sheets", "confirmed"))
    assert [(each["label"], each["error"]) for each in after["unread"]] == [
        ("Di (photo)", "No sheet is in it.")
    ]
    assert club.host.get(f"{again}/sheets/6/pictures/cards-2").status_code == 200


def test_a_broken_record_and_a_skipped_file_are_named(club, tmp_path):
    (folder := tmp_path / "typed").mkdir()
    (folder / "a.yaml").write_text("game: gempacked\ncards: [nova]")
    (folder / "b.yaml").write_text("[:")
    (folder / "c.yaml.txt").write_text("game: gempacked\ncards: [sun]")
    table = club.host.look(opened(club, folder))
    assert table["provisional"] and [each["label"] for each in table["unread"]] == ["b.yaml", "c.yaml.txt"]


def test_a_folder_that_cannot_be_opened_leaves_no_table(club, tmp_path):
    (folder := tmp_path / "kept").mkdir()
    assert "no records" in sent(club.host, folder).json()["error"]
    (folder / "a.yaml").write_text("game: gempacked\ncards: [nova]")
    assert sent(club.device(), folder).status_code == 403
    (folder / "saved").mkdir()
    (folder / "saved/game.json").write_text("{")
    assert "game.json is damaged" in sent(club.host, folder).json()["error"]
    assert "Base64" in club.host.post("/api/folders", json={"files": {"a": 1}}).json()["error"]
    assert len(club.host.get("/api/tables").json()) == 1
