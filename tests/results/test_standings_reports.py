import csv
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from sheetkit.results.exports import standings_to_csv, standings_to_json
from sheetkit.results.pages import plot_of, standings_html
from sheetkit.results.standings import Outcome, PlayedGame, Standings, standings_of
from sheetkit.results.terminal import standings_text
from sheetkit.scoreboard import ranks_by
from sheetkit.scores import Note


def game(id, totals):
    outcomes = map(Outcome, totals, totals.values(), ranks_by(list(totals.values())))
    return PlayedGame(id, "galactic", tuple(outcomes))


@pytest.fixture(scope="module")
def awkward():
    return standings_of([game("<i>1", {"=1+1": 30, "<b>x</b>": 20}), game("2", {"=1+1": 5})])


def test_json_has_each_player_and_their_games(awkward):
    document = standings_to_json(awkward)
    first = document["standings"][0]
    assert (document["schema"], document["games"], document["error"]) == (1, ["<i>1", "2"], None)
    assert first.items() >= {"name": "=1+1", "rank": 1, "games": 2, "wins": 2, "points": 35}.items()
    assert [(result["id"], result["points"]) for result in first["results"]] == [("<i>1", 30), ("2", 5)]


def test_a_spreadsheet_runs_no_name_and_leaves_a_missed_game_empty(awkward):
    rows = list(csv.DictReader(standings_to_csv(awkward).decode("utf-8-sig").splitlines()))
    assert [(row["name"], row["points"], row["points in 2"]) for row in rows] == [
        ("'=1+1", "35", "5"), ("<b>x</b>", "20", ""),
    ]  # fmt: skip


def test_the_page_keeps_text_as_text_and_needs_no_other_file(awkward):
    page = standings_html(awkward).decode()
    assert "&lt;b&gt;x&lt;/b&gt;" in page and "<b>x" not in page and "<i>" not in page
    assert "<script" not in page and "src=" not in page and "<svg" in page
    assert b"No player has a result" in standings_html(Standings())


@pytest.mark.parametrize(("players", "spread"), [(1, 9), (2, 9), (9, 1), (28, 200), (200, 200), (200, 1)])
def test_the_plots_labels_never_overlap_or_leave_it(players, spread):
    random = Random(players)
    games = [game(str(n), {f"P{p}": random.randrange(spread) for p in range(players)}) for n in range(3)]
    standings = standings_of(games)
    plot = plot_of(standings.standings, standings.games, standings.by)
    labels = [line.label_y for line in plot.lines if line.label_y is not None]
    assert len(labels) == min(players, 8) and all(0 <= y <= 100 for y in labels)
    assert all(below - above > 5.9 for above, below in pairwise(labels))
    assert all(0 <= y <= 100.01 for line in plot.lines for _, y in line.points)


def test_every_report_names_what_makes_the_standings_provisional():
    unread = replace(game("Friday", {"Ann": 3}), pending=(Note("unread", "Not read: x.jpg."),))
    standings = standings_of([unread])
    texts = (standings_to_csv(standings).decode(), standings_html(standings).decode())
    for text in (*texts, standings_text(standings), str(standings_to_json(standings))):
        assert "Friday: Not read: x.jpg." in text and "provisional" in text.lower()
    assert b"x.jpg" in standings_to_csv(standings_of([replace(unread, outcomes=())]))
