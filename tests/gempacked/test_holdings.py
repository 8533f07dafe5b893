import csv
import io

import pytest

import sheetkit
from sheetkit.results.exports import scoreboard_to_csv
from sheetkit.results.pages import write_report


def holding(cards, pips=None):
    return {"game": "gempacked", "cards": cards, "pips": pips}


def advanced(*rounds):
    return {"game": "gempacked", "rounds": [{"cards": cards, "pips": pips} for cards, pips in rounds]}


def test_a_holding_scores_its_cards_and_nothing_for_action_cards():
    (result,) = sheetkit.score(holding("red_diamond wild_square nova rocket_11 sun chomet")).results
    expected = {"squares": 1, "diamonds": 5, "sun": 1, "red_dwarf": 0, "nova": 6, "rockets": 11, "total": 24}
    assert (result.score.points, result.status) == (expected, "scored")
    assert [note.kind for note in result.notes] == ["action_card"]


@pytest.mark.parametrize(
    ("players", "ranks", "asked"),
    [
        ([("nova", 1), ("nova", 2), ("sun", 9)], [2, 1, 3], []),
        ([("nova", 2), ("nova", 2)], [1, 1], []),
        ([("nova", None), ("sun", None), ("sun", None)], [1, 2, 2], []),
        ([("nova", None), ("nova", None), ("sun", None)], [1, 1, 3], [0, 1]),
        ([("nova", None), ("nova", 3), ("nova", 1)], [1, 1, 2], [0]),
    ],
)
def test_pips_break_a_tie_and_are_asked_for_only_if_it_is_for_the_win(players, ranks, asked):
    board = sheetkit.score([holding(*player) for player in players])
    assert [result.rank for result in board.results] == ranks
    doubts = [(index, doubt.field) for index, result in enumerate(board.results) for doubt in result.doubts]
    assert (doubts, board.provisional) == ([(index, "pips") for index in asked], bool(asked))


def test_advanced_play_adds_the_rounds_and_only_the_last_pips_count():
    north = advanced(("2 nova", 9), ("2 nova", 9), ("sun", 1))
    south = advanced(("sun", 0), ("2 nova", None), ("2 nova", 2))
    board = sheetkit.score([north, south])
    assert board.results[0].score.points == {"round_1": 12, "round_2": 12, "round_3": 1, "total": 25}
    assert (board.winners, board.provisional) == (("record 2",), False)


def test_a_file_given_twice_does_not_tie_with_itself(root):
    board = sheetkit.score([root / "examples" / "holding.yaml"] * 2)
    assert [(result.rank, result.status) for result in board.results] == [(1, "scored"), (None, "scored")]


def test_a_layout_says_how_many_copies_there_are(root):
    six = holding("6 wild squares")
    assert sheetkit.score(six).results[0].status == "unreadable"
    assert sheetkit.score(six, layout=root / "examples" / "pocket-box.yaml").results[0].total == 6


def test_each_game_has_its_own_winners_in_every_report():
    tally = {"game": "galactic", "tracks": {"diamond": 3}}
    board = sheetkit.score([holding("sun"), tally, holding("nova", 4)])
    document = sheetkit.to_json(board)
    assert document["winners"] == ["record 2", "record 3"]
    assert document["results"][2]["record"] == {
        "game": "gempacked",
        "name": None,
        "cards": ["nova"],
        "pips": 4,
    }

    rows = csv.DictReader(io.StringIO(scoreboard_to_csv(board).decode("utf-8-sig")))
    assert [(row["game"], row["winner"], row["nova"], row["total"], row["pips"]) for row in rows] == [
        ("gempacked", "no", "0", "1", ""),
        ("galactic", "yes", "", "12", ""),
        ("gempacked", "yes", "6", "6", "4"),
    ]

    write_report(board, lambda index: None, page := io.BytesIO())
    assert b"GemPacked Cards. Winner: record 3, with 6 points." in page.getvalue()
    assert b"Gem Getter Galactic. Winner: record 2, with 12 points." in page.getvalue()
