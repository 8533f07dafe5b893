"""The file that the tables live in."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sheetkit import SheetkitError
from sheetkit.tables.database import FILE_NAME, Database
from sheetkit.tables.visitors import Role
from tests.web.standins import sheet


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def newer(folder):
    Database(folder).close()
    run_sql(folder, "PRAGMA user_version = 2")


def cut_off(folder):
    Database(folder).close()
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:9000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "from a newer sheetkit: its schema is 2"),
        (cut_off, "is damaged"),
        (lambda folder: (folder / FILE_NAME).write_text("Dear diary, " * 20), "is no database"),
        (lambda folder: run_sql(folder, "CREATE TABLE recipes (name)"), "another program's database"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, spoil, message):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SheetkitError, match=f"{FILE_NAME} .*{message}.*another folder"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_folder_serves_one_server_at_a_time(club):
    with pytest.raises(SheetkitError, match="another sheetkit is using"):
        Database(club.folder)


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(SheetkitError, match="a file has that name"):
        Database(tmp_path / "data")


def test_an_upload_that_the_disk_refuses_is_not_acknowledged_and_can_be_sent_again(club):
    connection = club.app.state.database._connection
    connection.execute("PRAGMA max_page_count = 1")
    assert "disk is full" in club.host.upload(sheet(1), status=507)["error"]
    assert club.host.column("id") == []
    connection.execute("PRAGMA max_page_count = 100000")
    club.host.upload(sheet(1))
    assert len(club.host.column("id")) == 1


def test_a_damaged_table_is_refused_and_can_be_deleted(club):
    club.host.upload(sheet(1))
    club.stop()
    run_sql(club.folder, "UPDATE sheets SET entry = '{'")
    club.start()
    assert "table 1 is damaged" in club.host.get("/api/tables/1").json()["error"]
    assert club.host.delete("/api/tables/1").status_code == 204


def test_a_database_of_schema_1_still_opens(club):
    """Never regenerate this file: it stands for what users have saved."""
    club.stop()
    (club.folder / FILE_NAME).unlink()
    run_sql(club.folder, Path(__file__).with_name("schema1.sql").read_text(encoding="utf-8"))
    club.start()
    assert club.secrets[Role.GUEST] == "the-guests"
    table = club.host.look()
    assert (table["name"], table["rolls"][:2], table["roll_sheets"][0]["chosen"]) == (
        "Friday",
        [[2, 5], None],
        True,
    )
    keys = ("label", "total", "verdict", "corrected", "accepted", "doubts")
    assert [tuple(row[key] for key in keys) for row in table["ranking"]] == [
        ("Zoë", 79, "legal", True, False, 0),
        ("Tally", 13, "unproven", False, True, 0),
        ("Player 3", 7, "legal", False, False, 1),
    ]
    assert club.host.get("/api/tables/1/sheets/1/pictures/sheet").content == b"\xff\xd8\xff\xd9"
    assert club.host.change("/api/tables/1/sheets/1", corrections={"cell.A8": None})["doubts"] == 1
