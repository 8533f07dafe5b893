import unicodedata

import pytest

from sheetkit.judging.players import near_misses
from sheetkit.judging.standings import Measure, Outcome, PlayedGame, ranks_by, standings_of
from sheetkit.scores import GameId


def game(id, *totals, kind=GameId.GALACTIC):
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
    assert ratings(standings_of(SEASON[:2]))["Cy"] == ratings(standings_of(SEASON[:1]))["Cy"] > 25


def test_merely_turning_up_earns_no_rating():
    draws = [game(str(night), ("Ann", 50), ("Bo", 50)) for night in range(9)]
    standings = standings_of([*draws, game("last", ("Ann", 50), ("Cy", 50))], Measure.RATING)
    assert ratings(standings) == {"Ann": 25, "Bo": 25, "Cy": 25}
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
    played = PlayedGame("1", GameId.GALACTIC, (Outcome("Ann", 300, None), Outcome("Bo", 20, 1)))
    standings = standings_of([played])
    assert table(standings) == [(1, "Bo", 1, 1, 20), (2, "Ann", 1, 0, 0)]
    assert ratings(standings)["Ann"] < 25 and [note.kind for note in standings.notes] == ["illegal"]


@pytest.mark.parametrize(("names", "kind"), [((None, None), "unnamed"), (("Ann", "ann"), "same_name")])
def test_sheets_of_no_one_player_keep_their_places_and_the_rest_is_ranked(names, kind):
    standings = standings_of([game("1", (names[0], 90), (names[1], 10), ("Bo", 50))])
    assert table(standings) == [(1, "Bo", 1, 0, 50)] and [note.kind for note in standings.notes] == [kind]
    assert standings.standings[0].results[0].rank == 2


def test_each_game_has_standings_of_its_own():
    cards = game("1", ("Ann", 9), ("Bo", 12), kind=GameId.GEMPACKED)
    standings = standings_of([cards, game("1", ("Ann", 100), ("Bo", 90))])
    assert standings.games == ("1",)
    assert [(row.game, row.rank, row.name) for row in standings.standings] == [
        ("galactic", 1, "Ann"), ("galactic", 2, "Bo"), ("gempacked", 1, "Bo"), ("gempacked", 2, "Ann"),
    ]  # fmt: skip
