import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetkit import Doubt, Result, Scoreboard
from sheetkit.results.standings import Measure, Outcome, PlayedGame, games_in, near_misses, standings_of
from sheetkit.scoreboard import Submission, ranks_by
from tests.players import judged, record, total

# Few different totals, so that most tables have ties.
TABLES = st.lists(st.integers(0, 6), min_size=2, max_size=60)


def game(id, *totals, kind="galactic"):
    ranks = ranks_by([total for _, total in totals])
    return PlayedGame(id, kind, tuple(Outcome(*pair, rank) for pair, rank in zip(totals, ranks, strict=True)))


def table(standings):
    return [(row.rank, row.name, row.games, row.wins, row.points) for row in standings.standings]


def ratings(standings):
    return {row.name: row.rating for row in standings.standings}


SEASON = [
    game("1", ("Ann", 100), ("Bo", 90), ("Cy", 120)),
    game("2", ("Ann", 100), ("Bo", 110)),
    game("3", ("Ann", 70), ("Bo", 60), ("Cy", 120)),
]


def test_points_add_up_and_each_measure_has_its_order():
    assert table(standings_of(SEASON)) == [(1, "Ann", 3, 0, 270), (2, "Bo", 3, 1, 260), (3, "Cy", 2, 2, 240)]
    assert [row.name for row in standings_of(SEASON, Measure.WINS).standings] == ["Cy", "Bo", "Ann"]
    assert standings_of(SEASON, Measure.RATING).standings[0].name == "Cy"


def test_a_missed_game_leaves_the_rating_alone():
    assert ratings(standings_of(SEASON[:2]))["Cy"] == ratings(standings_of(SEASON[:1]))["Cy"] == 100


def test_merely_turning_up_earns_no_rating():
    draws = [game(str(night), ("Ann", 50), ("Bo", 50)) for night in range(9)]
    standings = standings_of([*draws, game("last", ("Ann", 50), ("Cy", 50))], Measure.RATING)
    assert ratings(standings) == {"Ann": 50, "Bo": 50, "Cy": 50}
    assert table(standings) == [(1, "Ann", 10, 10, 500), (1, "Bo", 9, 9, 450), (1, "Cy", 1, 1, 50)]


def test_case_spacing_and_the_coding_of_accents_make_no_new_player():
    names = ["zoë  weiß", "Zoë Weiß", unicodedata.normalize("NFD", "ZOË WEISS")]
    standings = standings_of(game(name, (name, 10)) for name in names)
    assert table(standings) == [(1, "Zoë Weiß", 3, 3, 30)] and not standings.notes


@pytest.mark.parametrize(
    "other", ["Ana Smith", "Anne Smith", "Anna Smiht", "Smith, Anna", "Ánna Smith", "Anna", "Anna S."]
)
def test_a_near_miss_is_pointed_out_and_not_merged(other):
    standings = standings_of([game("1", ("Anna Smith", 10)), game("2", (other, 20))])
    (note,) = standings.notes
    assert len(standings.standings) == 2
    assert note.kind == "similar_names" and f'"{other}"' in note.message and '"Anna Smith"' in note.message


@pytest.mark.parametrize("pair", [("Player 1", "Player 2"), ("Anna K", "Anna M"), ("Al", "Bo"), ("🦄", "🐙")])
def test_names_that_differ_on_purpose_are_no_near_miss(pair):
    assert near_misses({name: {name} for name in pair}) == []


def test_two_who_met_are_two_players():
    assert not standings_of([game("1", ("Anna", 10), ("Anne", 20)), game("2", ("Anna", 5))]).notes


def test_an_illegal_sheet_is_a_game_in_last_place_with_no_points():
    played = PlayedGame("1", "galactic", (Outcome("Ann", 300, None), Outcome("Bo", 20, 1)))
    standings = standings_of([played])
    assert table(standings) == [(1, "Bo", 1, 1, 20), (2, "Ann", 1, 0, 0)]
    assert ratings(standings)["Ann"] == 0 and [note.kind for note in standings.notes] == ["illegal"]


@pytest.mark.parametrize(("names", "kind"), [((None, None), "unnamed"), (("Ann", "ann"), "same_name")])
def test_sheets_of_no_one_player_keep_their_places_and_the_rest_is_ranked(names, kind):
    standings = standings_of([game("1", (names[0], 90), (names[1], 10), ("Bo", 50))])
    assert table(standings) == [(1, "Bo", 1, 0, 50)] and [note.kind for note in standings.notes] == [kind]
    assert standings.standings[0].results[0].rank == 2


def test_each_game_has_standings_of_its_own():
    cards = game("1", ("Ann", 9), ("Bo", 12), kind="gempacked")
    standings = standings_of([cards, game("1", ("Ann", 100), ("Bo", 90))])
    assert standings.games == ("1",)
    assert [(row.game, row.rank, row.name) for row in standings.standings] == [
        ("galactic", 1, "Ann"), ("galactic", 2, "Bo"), ("gempacked", 1, "Bo"), ("gempacked", 2, "Ann"),
    ]  # fmt: skip


def night(totals, id="1"):
    return game(id, *((f"P{seat}", points) for seat, points in enumerate(totals)))


def rating_after(tables):
    """Of the player in the first seat."""
    return ratings(standings_of(night(totals, str(at)) for at, totals in enumerate(tables)))["P0"]


@given(TABLES)
def test_ratings_after_one_game_are_in_the_order_of_the_finish(totals):
    rated = ratings(standings_of([night(totals)]))
    assert ranks_by([rated[f"P{seat}"] for seat in range(len(totals))]) == ranks_by(totals)


@given(TABLES, st.lists(TABLES, max_size=5), st.integers(1, 6))
def test_catching_or_passing_anyone_raises_a_rating_and_nothing_else_does(totals, others, gain):
    own, *rivals = totals
    before, after = (rating_after([*others, [points, *rivals]]) for points in (own, own + gain))
    assert after > before if any(own <= rival <= own + gain for rival in rivals) else after == before


@given(st.lists(TABLES, min_size=1, max_size=4), st.integers(2, 4), st.integers(0, 3))
def test_the_same_finishes_rate_the_same_however_often_and_in_any_order(tables, times, alone):
    assert rating_after([*reversed(tables * times), *[[3]] * alone]) == rating_after(tables)


@pytest.mark.parametrize("size", [3, 30, 5000])
def test_two_joint_winners_lead_the_ratings_and_every_other_place_follows(size):
    standings = standings_of([night([size, *range(size, 1, -1)])], Measure.RATING)
    assert [row.rank for row in standings.standings] == [1, 1, *range(3, size + 1)]
    assert [row.results[0].rank for row in standings.standings] == [1, 1, *range(3, size + 1)]


@pytest.mark.parametrize("size", [4, 8, 30])
def test_five_wins_beat_ten_third_places(size):
    third, first = ([own, 9, 8, *[0] * (size - 3)] for own in (7, 10))
    assert rating_after([third] * 10) < rating_after([first] * 5) == 100


def test_a_doubt_that_cannot_change_the_winner_could_change_the_points():
    worst, best = sorted((1, 2), key=total)
    doubts = (Doubt("roll.1.blue", "", (), "Unclear."),)
    board = judged(record(best, name="Ann"), Submission("b.jpg", record(worst, name="Bo"), doubts=doubts))
    (note,) = standings_of(games_in("Friday", board)).pending
    assert not board.provisional and note.message == "Friday: Open doubts: Bo (b.jpg)."


def test_a_game_of_which_nothing_was_read_is_named_and_is_no_game_yet():
    board = Scoreboard((Result("x.jpg", error="Blurred."),), skipped=("y.yaml.txt",))
    standings = standings_of([SEASON[0], *games_in("2", board)])
    assert [note.message for note in standings.pending] == ["2: Not read: x.jpg.", "2: Skipped: y.yaml.txt."]
    assert standings.games == ("1",) and not standings_of(SEASON).provisional


def test_two_sheets_with_one_name_are_asked_about_at_the_table_and_in_the_standings():
    board = judged(record(1, name="Ann"), record(2, name="ann"), record(3, name="Bo"))
    for outcome in (board, standings_of(games_in("1", board))):
        (note,) = outcome.pending
        assert outcome.provisional and all(part in note.message for part in ('"Ann"', "(a and b)"))
    assert not judged(record(1, name="Ann"), record(1, name="Ann")).provisional
    assert replace(judged(record(1)), skipped=("x.yaml.txt",)).provisional
