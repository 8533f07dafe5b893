import csv
import io
import json

import pytest

from sheetkit import to_json
from sheetkit.games import record_from_mapping
from sheetkit.results.exports import csv_of, scoreboard_to_csv
from sheetkit.results.terminal import scoreboard_text
from tests.players import seat, total


def test_json_has_the_promised_shape(board):
    document = json.loads(json.dumps(to_json(board)))
    assert (document["schema"], document["winners"], document["provisional"]) == (1, ["=a.jpg"], True)
    doubted, illegal, unreadable = document["results"]
    assert doubted.keys() == unreadable.keys()
    assert [result["status"] for result in document["results"]] == ["review", "scored", "unreadable"]
    assert list(doubted["score"]) == [
        *("metals", "gold", "diamond", "stellarite", "getterite", "space_pearl", "nebulite"),
        *("crescentite", "linearite", "boulderite", "uranium", "total"),
    ]
    assert doubted["doubts"] == [
        {"field": "cell.E5", "read": "4", "alternatives": ["9"], "message": "Is it a 4 or a 9?"}
        | {"fields": [], "retake": False}
    ]
    assert list(doubted["replay"][0]) == ["round", "source", "cells", "uranium", "collected"]
    assert record_from_mapping(doubted["record"]) == board.results[0].record
    assert illegal["findings"][0]["cells"] == [str(seat(2)[0].sheet.mine.boulders[0])]
    assert (unreadable["score"], unreadable["error"]) == (None, "no sheet is in it.")


def test_csv_opens_in_excel_and_runs_no_formula(board):
    data = scoreboard_to_csv(board)
    assert data.startswith(b"\xef\xbb\xbfid,")
    first, second, third = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (first["id"], first["name"], first["total"]) == ("'=a.jpg", "<b>x</b> [red]Żaneta", str(total(1)))
    assert (second["name"], second["winner"], third["total"]) == ("'=1+1", "no", "")


def test_the_terminal_shows_arithmetic_and_remarks_and_takes_no_text_for_markup(board):
    text = scoreboard_text(board)
    for line in board.results[0].score.lines.values():
        assert line.arithmetic in text
    assert f"{board.results[0].kit} no. 1" in text
    assert "Doubt: Is it a 4 or a 9?" in text
    assert board.results[1].findings[0].message in text
    assert f"Winner: <b>x</b> [red]Żaneta, with {total(1)} points." in text
    assert "\x1b[2J" not in text


def test_the_replay_is_shown_on_request(board):
    blue, white = board.results[0].replay_rolls[8]
    assert f"Round 9: blue {blue}, white {white}" in scoreboard_text(board, replay=True)
    assert "Round 9:" not in scoreboard_text(board)


@pytest.mark.parametrize("name", ["x;=1+1;y", "x\n=1+1", "x\t=1+1", "x\r@a", "x,+1", 'x;"=1";y', "x; -1+1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_excel_splits_on(name, separator):
    text = csv_of(["id", "name", "total"], [{"id": "a", "name": name, "total": 1}], ()).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_every_report_names_what_makes_the_ranking_provisional(board):
    rows = list(csv.DictReader(io.StringIO(scoreboard_to_csv(board).decode("utf-8-sig"))))
    assert {row["provisional"] for row in rows} == {"yes"}
    assert [note["kind"] for note in to_json(board)["pending"]] == ["unread", "doubts"]
    for text in (rows[0]["pending"], scoreboard_text(board)):
        assert "Not read: c.jpg." in text and "Open doubts: <b>x</b> [red]Żaneta (=a.jpg)." in text
