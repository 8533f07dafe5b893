"""A table takes its rounds, points and names from its sheets, and from the kits that were printed here."""

import json
import re
from random import Random

import pytest

import sheetkit
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.printed import sheets_in
from tests.players import ROLLS
from tests.web.conftest import TABLE
from tests.web.standins import sheet
from tests.web.tables.test_folders import exported, sent

COVE = """\
game: galactic
extends: comet
name: Cove
scoring:
  diamond: {points: [-1, -2, -3, -4, -5, -6], times: boulders}
names: {gold: [Doubloon, Doubloons], diamond: Shark, lithium: Air, boulder: [Reef, Reefs]}
"""
STANDARD_NAME = re.compile(r"Gold|Diamond|Lithium|Boulder\b")


def played(page):
    """Its record, and its total."""
    game = Player(tries=4, uranium_chance=0).play(page.sheet, ROLLS[: page.sheet.rounds], Random(page.number))
    return SheetRecord(page, game.markings()), game.score().total


def printed(club, text=COVE):
    kit = club.host.post("/api/print/kits", json={"text": text, "players": 2, "seed": "1"}).json()
    return kit, [page for page, _ in sheets_in(club.host.get(f"/api/print/kits/{kit['id']}/pdf").content)]


@pytest.fixture
def page(club):
    return printed(club)[1][0]


def test_a_printed_kit_keeps_its_names_from_the_photo_to_the_history(club, page):
    record, total = played(page)
    club.start()
    address = club.host.hand_in(sheet(record, {"track.gold.4": {"marked": 0.5, "": 0.5}}))
    state = club.host.change(address, corrections={"track.gold": "4", "track.diamond": "6"})
    view = state["view"]
    assert state["total"] == total
    assert [line["label"] for line in view["lines"]] == ["Doubloon", "Shark", "Stellarite", "Linearite"]
    assert "Doubloon" in json.dumps(view["replay"])
    assert "Shark" in json.dumps(view["findings"] + view["notes"] + view["doubts"])
    assert not STANDARD_NAME.search(json.dumps(view))
    offered = {field["name"]: field["choices"] for field in view["paper"]["fields"]}
    assert [value for value in offered["cell.C1"] if value.isdigit()] == list("12345")
    assert "Doubloon circles to 4" in club.host.get(f"{address}/history").json()[0]["text"]


def test_an_exported_folder_has_the_names_wherever_it_is_opened(club, page, tmp_path):
    club.host.hand_in(sheet(played(page)[0]))
    folder = exported(club, TABLE, tmp_path / "cove")
    (result,) = sheetkit.score(folder).results
    assert "Doubloon" in result.score.lines["gold"].arithmetic

    club.folder = tmp_path / "another club"
    club.start()
    table = sent(club.host, folder).json()
    view = club.host.look(f"/api/tables/{table['id']}/sheets/{table['ranking'][0]['id']}")["view"]
    assert (table["rounds"], view["lines"][0]["label"]) == (5, "Doubloon")


def test_a_table_knows_its_rounds_from_its_roll_sheet_or_its_sheets(club):
    kit, (page, _) = printed(club)
    assert club.host.look()["rounds"] == 9
    table = club.host.change(TABLE, roll_sheet=kit["roll_sheet_code"])
    assert table["rounds"] == 5 and table["rules"][0]["title"].endswith(f", kit {kit['name']}")

    club.host.post("/api/tables", json={})
    club.host.enter({"game": "galactic", "sheet": to_text(page), "marks": {}})
    assert (club.host.look()["rounds"], club.host.look()["mixed_rules"]) == (5, False)
    club.host.hand_in(sheet(1))
    assert (club.host.look()["rounds"], club.host.look()["mixed_rules"]) == (9, True)


def test_a_tally_keeps_the_rules_and_names_that_it_is_sent_with(club, page):
    (rules,) = club.host.look()["printed_rules"]
    tally = {"game": "galactic", "tracks": {"gold": 2, "diamond": 3}, "boulders": 1}
    tally |= {"scoring": rules["scoring"], "names": rules["names"]}
    address = club.host.enter(tally)
    club.host.change(address, record=tally | {"boulders": 2})
    club.start()
    state = club.host.look(address)
    assert (state["total"], state["view"]["lines"][1]["label"]) == (10 - 3 * 2, "Doubloon")
    assert club.host.get(f"{address}/history").json()[0]["text"] == "Changed Reefs surrounded from 1 to 2"

    for names in ({"silver": ["a", "b"]}, {"gold": [" ", "b"]}, {"gold": "Coin"}):
        assert club.host.post(f"{TABLE}/records", json=tally | {"names": names}).status_code == 422
