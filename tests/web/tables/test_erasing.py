"""What is erased is in no file of the data folder, and what is only deleted comes back as it was."""

import sqlite3
from contextlib import closing

import pytest

from sheetkit.tables.database import FILE_NAME
from tests.tables.files import dump, released_file
from tests.web.conftest import TABLE
from tests.web.standins import cards, sheet

ERASE = {"erase": True}


def files_with(club, trace):
    return [path.name for path in club.folder.rglob("*") if path.is_file() and trace in path.read_bytes()]


def upgraded(club, schema):
    club.stop()
    (club.folder / FILE_NAME).unlink()
    released_file(club.folder, schema)
    club.start()
    return club.folder / f"sheetkit.schema{schema}.db"


@pytest.mark.parametrize("whole_table", [False, True])
def test_no_file_keeps_a_name_or_a_picture_and_none_is_let_go_before_it_is_overwritten(club, whole_table):
    guest = club.device()
    guest.put("/api/players/me", json={"name": "Quentin"})
    address = guest.hand_in(sheet(1), name="Quintin")
    guest.change(address, name="Quentin")
    club.host.post("/api/players/renamings", json={"name": "Quentin", "to": "Quentin Z."})
    traces = [b"Quentin", b"Quintin", guest.get(f"{address}/pictures/sheet").content[:200]]
    club.host.look()
    assert all(files_with(club, trace) for trace in traces)
    sizes = {path: path.stat().st_size for path in club.folder.iterdir()}
    assert club.folder / f"{FILE_NAME}-journal" in sizes
    guest.delete(address)
    club.host.delete(TABLE if whole_table else address, params=ERASE).raise_for_status()
    club.host.look()
    assert [files_with(club, trace) for trace in traces] == [[], [], []]
    assert all(path.stat().st_size >= size for path, size in sizes.items())


def test_a_player_who_has_another_sheet_stays_known(club):
    guest = club.device()
    guest.put("/api/players/me", json={"name": "Ada"})
    first, _ = guest.hand_in(sheet(1), name="Ada"), guest.hand_in(cards("sun"), name="ada")
    club.host.delete(first, params=ERASE)
    assert guest.look()["me"]["name"] == "Ada"


@pytest.mark.parametrize(
    ("schema", "address", "name", "kept"),
    [
        (1, "1/sheets/2", b"Tally", "Zo"),
        (2, "1", b"Quentin", "Cyrilla"),
        (2, "1/sheets/1", b"Quentin", "Ada"),
        (2, "2/sheets/4", b"Benedikt", "Cyrilla"),
        (2, "2/sheets/6", b"Cyril", "Benedikt"),
    ],
)
def test_the_upgrades_backup_loses_what_is_erased_and_nothing_else(club, schema, address, name, kept):
    backup = upgraded(club, schema)
    assert backup.name in files_with(club, name)
    club.host.delete(f"/api/tables/{address}", params=ERASE).raise_for_status()
    club.host.look()
    assert files_with(club, name) == []
    version, *rows = dump(backup)
    assert version == (schema,) and any(kept in row for row in rows if '"sheets"' in row)


def test_an_erasure_that_did_not_reach_the_backup_does_at_the_next_start(club):
    upgraded(club, 1)
    club.stop()
    with closing(sqlite3.connect(club.folder / FILE_NAME)) as connection:
        connection.executescript("PRAGMA secure_delete = ON; DELETE FROM sheets WHERE id = 2")
    club.start()
    assert files_with(club, b"Tally") == []


def test_the_backup_of_another_database_is_left_alone(club):
    backup = upgraded(club, 2)
    before = backup.read_bytes()
    club.stop()
    (club.folder / FILE_NAME).unlink()
    club.start()
    club.host.delete(club.host.hand_in(cards("sun")), params=ERASE).raise_for_status()
    assert backup.read_bytes() == before


def test_to_undo_deleting_the_current_table_leaves_all_as_before(club):
    club.host.post("/api/seasons", json={"add": [1]})
    guest = club.device()
    guest.hand_in(cards("sun"), name="Ada")
    club.host.delete(TABLE)
    assert guest.column("label") == []
    club.start()
    assert club.host.post("/api/tables/1/restore").json()["current"]
    assert club.device().column("label") == ["Ada"]
    assert [each["id"] for each in club.host.get("/api/tables").json()] == [1]
    assert club.host.get("/api/tables", params={"deleted": True}).json() == []
    assert club.host.get("/api/seasons/1").json()["tables"] == [1]


def test_guests_who_have_played_on_stay_where_they_are(club):
    club.host.delete(TABLE)
    club.device().hand_in(cards("sun"), name="Ada")
    assert not club.host.post("/api/tables/1/restore").json()["current"]
    assert club.device().column("label") == ["Ada"]


def test_the_season_goes_on_when_the_current_table_is_erased(club):
    club.host.post("/api/seasons", json={"add": [1]})
    club.host.delete(TABLE, params=ERASE)
    assert club.host.look()["season"] == 1
