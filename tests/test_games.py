import csv
import json
import subprocess
import sys

import pytest

import sheetkit
from sheetkit.cli import main
from sheetkit.drawing.pdfium import opened
from sheetkit.games import GAMES
from sheetkit.tables.versions import ENTRIES
from tests import toy_game


@pytest.fixture
def pips(monkeypatch, tmp_path):
    """The toy game's entry, and two nights of it."""
    monkeypatch.setitem(GAMES, toy_game.GAME, toy_game.Pips())
    monkeypatch.chdir(tmp_path)
    nights = {"one": {"Ann": [6, 5], "Bo": [1, 2], "Cy": [5, 6]}, "two": {"Ann": [1, 1], "Bo": [6, 6]}}
    for night, throws in nights.items():
        (tmp_path / night).mkdir()
        for name, faces in throws.items():
            (tmp_path / night / f"{name}.yaml").write_text(f"game: pips\nname: {name}\nfaces: {faces}\n")


def printed_by(capsys, command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert stop.value.code == 0
    return capsys.readouterr().out


def test_a_third_game_prints(pips, tmp_path):
    (tmp_path / "cup.yaml").write_text("game: pips\nname: Big Cup\ndice: 5\n")
    kit = sheetkit.print_kit("cup.yaml", "cup.pdf", players=3)
    with opened(kit.path) as document:
        assert [page.get_textpage().get_text_bounded() for page in document] == ["Big Cup: roll 5 dice"] * 3


def test_a_third_game_is_ranked_apart_from_the_others(pips):
    board = sheetkit.score(["one", {"game": "gempacked", "name": "Di", "cards": ["sun"]}], jobs=1)
    results = sheetkit.to_json(board)["results"]
    assert [(each["game"], each["name"], each["rank"]) for each in results] == [
        ("pips", "Ann", 1), ("pips", "Bo", 3), ("pips", "Cy", 1), ("gempacked", "Di", 1),
    ]  # fmt: skip
    assert results[0]["record"] == {"game": "pips", "name": "Ann", "faces": [6, 5]}
    assert (results[0]["score"], results[0]["arithmetic"]) == ({"dice": 11, "total": 11}, {"dice": "6 + 5"})


def test_a_third_games_mistakes_know_their_line(pips, tmp_path):
    (tmp_path / "bad.yaml").write_text("name: Ann\nfaces: [7]\n")
    first, second = sheetkit.score("bad.yaml").results[0].error.splitlines()
    assert first == 'bad.yaml:1: the game is missing. Add "game: pips".'
    assert second.startswith("bad.yaml:2: a face")


def test_a_third_game_has_a_terminal_a_spreadsheet_and_a_report(pips, capsys, tmp_path):
    shown = printed_by(capsys, "score two --replay --csv two.csv -o kept")
    assert "Winner: Bo, with 12 points." in shown and "Throw" in shown and "2 dice" in shown
    rows = csv.DictReader((tmp_path / "two.csv").read_text("utf-8-sig").splitlines())
    assert [(row["game"], row["name"], row["dice"], row["rank"]) for row in rows] == [
        ("pips", "Ann", "2", "2"), ("pips", "Bo", "12", "1"),
    ]  # fmt: skip
    assert "<title>Pips: results</title>" in (tmp_path / "kept/report.html").read_text("utf-8")


def test_a_third_game_has_standings(pips, capsys, tmp_path):
    rows = sheetkit.standings(["one", "two"], output="season.html", jobs=1).standings
    assert [(row.name, row.points, row.wins) for row in rows] == [
        ("Bo", 15, 1),
        ("Ann", 13, 1),
        ("Cy", 11, 1),
    ]
    assert "Bo leads, with 15 points." in (tmp_path / "season.html").read_text("utf-8")
    assert "Pips, 2 games" in printed_by(capsys, "standings one two --csv season.csv")
    assert "Bo,1,2,1,15,50.0,pips,3,12" in (tmp_path / "season.csv").read_text("utf-8")
    assert json.loads(printed_by(capsys, "standings one two --json"))["standings"][0]["game"] == "pips"


def test_the_web_app_has_its_part_of_every_game():
    assert list(ENTRIES) == list(GAMES)


def test_scoring_loads_no_heavy_part():
    call = "sheetkit.score({'game': 'galactic', 'tracks': {'gold': 1}})"
    program = f"import sheetkit, sys; {call}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "sheetkit.galactic.judge.judge" in loaded
    assert loaded.isdisjoint(
        {"cv2", "jinja2", "reportlab", "sheetkit.galactic.prints", "sheetkit.gempacked.prints"}
    )
