"""What the routes answer when the file is full, damaged or from an older release."""

from sheetkit.tables.database import FILE_NAME
from sheetkit.tables.entries import Role
from tests.tables.files import released_file, run_sql
from tests.web.standins import sheet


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
    club.stop()
    (club.folder / FILE_NAME).unlink()
    released_file(club.folder)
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
    assert club.host.post("/api/tables/1/sheets/1/restore?to=0").json()["doubts"] == 0
    assert club.host.hand_in(sheet(2)).endswith("/4")
