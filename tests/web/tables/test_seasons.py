"""Players last from table to table, and a season ranks them."""

import base64

import pytest

from sheetkit.games import record_to_mapping
from sheetkit.tables import live
from tests.players import ROLLS, record, saved, total
from tests.web.conftest import TABLE
from tests.web.standins import cards, sheet

ME, RENAMINGS = "/api/players/me", "/api/players/renamings"


def tally(name, diamonds):
    return {"game": "galactic", "name": name, "tracks": {"diamond": diamonds}, "lines": 0, "boulders": 0}


def play(club, **diamonds):
    for name, count in diamonds.items():
        club.host.enter(tally(name, count))
    points = dict(zip(club.host.column("label"), club.host.column("total"), strict=True))
    club.host.post("/api/tables", json={})
    return points


@pytest.fixture
def season(club):
    answer = club.host.post("/api/seasons", json={"name": "Winter", "add": [1]})
    return f"/api/seasons/{answer.json()['id']}"


def rows(device, season, *keys, **query):
    return [tuple(map(row.get, keys)) for row in device.get(season, params=query).json()["standings"]]


def test_a_season_adds_up_its_tables_and_follows_a_correction(club, season):
    first, second = play(club, Ada=4, Ben=2), play(club, ada=1, Ben=2, Cy=3)
    assert rows(club.device(), season, "name", "games", "wins", "points") == [
        ("Ada", 2, 1, first["Ada"] + second["ada"]),
        ("Ben", 2, 0, first["Ben"] + second["Ben"]),
        ("Cy", 1, 1, second["Cy"]),
    ]
    club.host.delete("/api/tables/1/sheets/1").raise_for_status()
    assert ("Ben", 1) in rows(club.host, season, "name", "wins", by="wins")
    club.host.change(season, remove=[2])
    assert rows(club.host, season, "name") == [("Ben",)]
    for kind in ("json", "csv", "html"):
        assert "Ben" in club.host.get(f"{season}/standings.{kind}").text


def test_standings_judge_no_stored_sheet_again(club, season, monkeypatch):
    club.host.look(club.host.hand_in(sheet(1), name="Ada"))
    club.host.post("/api/tables", json={})
    club.start()
    club.host.look()
    monkeypatch.delattr(live.BackgroundJudge, "finish")
    assert rows(club.host, season, "name", "points") == [("Ada", total(1))]


def test_players_are_merged_and_parted_again(club, season):
    play(club, Annabel=1), play(club, Anabel=2)
    assert any("Anabel" in note for note in club.host.get(season).json()["notes"])
    assert club.device().post(RENAMINGS, json={"name": "Anabel", "to": "Annabel"}).status_code == 403
    club.host.post(RENAMINGS, json={"name": "Anabel", "to": "Annabel"})
    assert rows(club.host, season, "name", "games") == [("Annabel", 2)]
    club.host.post(RENAMINGS, json={"name": "Annabel", "to": "Anabel"})
    assert rows(club.host, season, "name", "games") == [("Anabel", 2)]
    for name in ("Annabel", "Anabel"):
        club.host.delete(RENAMINGS, params={"name": name})
    assert sorted(rows(club.host, season, "name")) == [("Anabel",), ("Annabel",)]


def test_guests_see_only_the_current_season_and_a_deleted_season_keeps_its_tables(club, season):
    guest = club.device()
    assert guest.look()["season"] == 1
    club.host.post("/api/seasons", json={"add": [1]})
    assert (guest.look()["season"], guest.get(season).status_code) == (2, 403)
    club.host.delete("/api/seasons/2")
    assert (guest.look()["season"], guest.look()["id"]) == (None, 1)


@pytest.mark.parametrize("agrees", [True, False])
def test_another_browser_gets_a_name_and_its_sheets_only_with_the_hosts_consent(club, agrees):
    phone, tablet = club.device(), club.device()
    phone.put(ME, json={"name": "Ada"})
    phone.hand_in(cards("nova"), name="Ada")
    assert tablet.get("/api/players").json() == ["Ada"]
    assert tablet.put(ME, json={"name": "ada"}).json() == {"name": None, "asks_for": "ada"}
    assert tablet.column("editable") == [False] and not phone.look()["name_requests"]
    (request,) = club.host.look()["name_requests"]
    assert tablet.post("/api/players/consent", json=request | {"agrees": True}).status_code == 403
    club.host.post("/api/players/consent", json=request | {"agrees": agrees})
    assert (tablet.column("editable"), bool(tablet.look()["me"]["name"])) == ([agrees], agrees)


def test_an_unnamed_player_keeps_their_label_in_the_csv(club):
    first = club.host.hand_in(cards("nova"))
    club.device().hand_in(cards("sun"))
    label = next(row["label"] for row in club.host.look()["ranking"] if row["id"] == 2)
    club.host.delete(first)
    assert club.host.column("label") == [label] and label in club.host.get(f"{TABLE}/results.csv").text


def test_a_kit_that_was_printed_here_names_its_sheets_and_says_whose_is_missing(club):
    names = club.host.post("/api/print/names", content=b"Name;Notes\nAda;asthma\nBen;\n").json()
    kit = club.host.post("/api/print/kits", json={"seed": "table", "names": names}).json()
    club.host.get(f"/api/print/kits/{kit['id']}/pdf")
    club.start()
    club.device().hand_in(sheet(2))
    assert club.host.column("label") == ["Ben"] and "Ada" in club.host.look()["missing"][0]
    club.host.enter(record_to_mapping(record(1)) | {"sheet": f"{kit['name']} 1"})
    assert sorted(club.host.column("label")) == ["Ada", "Ben"] and not club.host.look()["missing"]


def test_a_scans_record_opens_at_a_table_that_moves_no_guest(club, season, tmp_path):
    saved(tmp_path / "a.yaml", record(1, name="Ada"))
    table = f"/api/tables/{club.host.post('/api/tables', json={'current': False}).json()['id']}"
    scanned = {"file": "a.yaml", "record": base64.b64encode((tmp_path / "a.yaml").read_bytes()).decode()}
    for _ in range(2):
        club.host.post(f"{table}/scanned", json=scanned).raise_for_status()
    assert [(row["label"], row["total"]) for row in club.host.look(table)["ranking"]] == [("Ada", total(1))]
    assert club.device().look()["id"] == 1 and club.host.get(season).json()["tables"] == [1]
    broken = club.host.post(f"{table}/scanned", json={"file": "b.yaml", "record": "Wzo="})
    assert broken.status_code == 422 and "not valid YAML" in broken.json()["error"]


def test_a_sheet_that_waits_for_the_host_is_named_in_the_standings(club, season):
    club.host.change(TABLE, rolls=[roll[::-1] for roll in ROLLS])
    club.host.look(club.host.hand_in(sheet(1), name="Ada"))
    state = club.device().get(season).json()
    (cause,) = state["pending"]
    assert state["provisional"] and "Waiting for the host" in cause and "Ada" in cause
    club.host.change(TABLE, rolls=ROLLS)
    assert not club.host.get(season).json()["provisional"]


def test_a_season_that_is_deleted_at_once_gets_no_table(club, season):
    club.host.post("/api/seasons", json={})
    club.host.delete("/api/seasons/2")
    play(club, Ada=1)
    assert club.host.get(season).json()["tables"] == [1, 2]


def test_new_tables_join_the_season_that_was_started_last(club, season):
    play(club, Ada=1)
    club.host.enter(tally("Ada", 2))
    club.host.post("/api/seasons", json={"name": "Spring"})
    club.start()
    assert [each["open"] for each in club.host.get("/api/seasons").json()] == [True, False]
    play(club, Ben=1), play(club, Ben=1)
    assert [each["tables"] for each in club.host.get("/api/seasons").json()] == [[3, 4], [1, 2]]
