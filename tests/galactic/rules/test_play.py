"""The placement rules and the rulings of docs/rules.md."""

import pytest

from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.play import IllegalMove
from tests.galactic.tiny import at, dig, held, new_game, start_round, waiting

BLUE, WHITE = Die
LITHIUM, EXPLODIUM = Element.LITHIUM, Element.EXPLODIUM
FIELD = [".. .. .. .. .."] * 5


def refused(game, reason, move, *arguments, **options):
    before = vars(game.copy())
    with pytest.raises(IllegalMove, match=reason):
        move(*arguments, **options)
    assert vars(game) == before


def test_the_first_piece_covers_a_cell_on_an_open_side():
    game = new_game(*FIELD)
    start_round(game, 2, 1)
    refused(game, "open side", game.dig_pattern, BLUE, [at("B2 C2")])
    game.dig_pattern(BLUE, [at("A2 B2")])


def test_the_rim_of_a_hole_is_not_an_open_side():
    game = new_game(*FIELD[:2], ".. .. -- .. ..", *FIELD[:2])
    start_round(game, 1, 1)
    refused(game, "open side", game.dig_pattern, BLUE, [at("C2")])


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("B2 C2", "share an edge"),
        ("D1 E1", "share an edge"),
        ("A1 B1", "overlap"),
        ("A2 A3", "A3: a boulder"),
        ("E3 F3", "F3: a boulder, or outside"),
        ("B1 C1 D1", "does not offer"),
        ("B1 A2", "does not offer"),
        ("B1 B1", "does not offer"),
        ("", "one cell at least"),
    ],
)
def test_a_misplaced_piece_is_refused_and_changes_nothing(names, reason):
    game = new_game(".. Au .. .. ..", ".. .. .. .. ..", "## .. .. .. ..")
    dig(game, "A1")
    start_round(game, 2, 1)
    refused(game, reason, game.dig_pattern, BLUE, [at(names)])


@pytest.mark.parametrize(
    "names", ["A1 B1 C1 A2", "A1 B1 C1 C2", "A1 A2 A3 B3", "B1 B2 B3 A3", "A2 B2 C2 C1", "A1 B1 A2 B2"]
)
def test_either_option_may_be_turned_and_flipped(names):
    game = new_game(*FIELD)
    start_round(game, 6, 1)
    game.dig_pattern(BLUE, [at(names)])
    assert len(game.markings().marks) == 4


def test_only_one_option_of_one_die_is_dug():
    game = new_game(*FIELD)
    start_round(game, 6, 1)
    refused(game, "does not offer", game.dig_pattern, BLUE, [at("A1 B1 C1 A2"), at("D1 E1 D2 E2")])
    refused(game, "does not offer", game.dig_pattern, BLUE, [at("A1 B1 A2")])


def test_later_pieces_of_the_first_pattern_join_the_first():
    game = new_game("Au .. .. .. ..", *FIELD)
    start_round(game, 1, 3)
    refused(game, "share an edge", game.dig_pattern, WHITE, [at("A1 B1"), at("D1 E1")])
    refused(game, "overlap", game.dig_pattern, WHITE, [at("A1 B1"), at("B1 B2")])
    game.dig_pattern(WHITE, [at("A1 B1"), at("B2 C2")])


def test_one_uranium_flies_one_piece_to_an_open_side():
    game = new_game("Ur .. .. .. ..", *FIELD)
    dig(game, "A1")
    start_round(game, 1, 3)
    refused(game, "open side", game.dig_pattern, BLUE, [at("C3", fly=True)])
    refused(game, "not enough", game.dig_pattern, WHITE, [at("E1 E2", fly=True), at("E5 E6", fly=True)])
    refused(game, "not enough", game.dig_pattern, BLUE, [at("E1 E2", fly=True)], any_pattern=True)
    game.dig_pattern(WHITE, [at("E1 E2", fly=True), at("C2 D2")])


def test_a_patterns_uranium_flies_that_rounds_bonus_but_not_its_own_pieces():
    game = new_game("Ur Ex .. .. ..", *FIELD)
    start_round(game, 2, 3)
    refused(game, "not enough", game.dig_pattern, WHITE, [at("A1 B1"), at("E1 E2", fly=True)])
    refused(game, "not enough", game.dig_pattern, BLUE, [at("A1")], any_pattern=True)
    game.dig_pattern(BLUE, [at("A1 B1")])
    game.dig_bonus(EXPLODIUM, at("E1 E2", fly=True))
    assert game.uranium_held == 0


def test_wasting_a_uranium_is_legal_and_costs_its_point():
    game = new_game("Ur Ur ..")
    dig(game, "A1 B1")
    assert game.score().total == 2
    dig(game, "C1", fly=True)
    assert game.score().total == 1


def test_the_fallback_is_refused_while_either_die_fits():
    game = new_game(".. .. .. ..")
    start_round(game, 5, 3)
    refused(game, "must be dug", game.dig_single, at("A1"))
    refused(game, "must be dug", game.skip)


def test_a_player_whom_nothing_fits_digs_one_square_or_passes():
    game = new_game("Au .. ..")
    start_round(game, 5, 3)
    game.skip()
    start_round(game, 5, 3)
    refused(game, "one square", game.dig_single, at("A1 B1"))
    game.dig_single(at("A1"))
    assert [(step.round, step.source, step.collected) for step in game.steps] == [(2, "single", ("gold",))]


def test_nobody_has_to_fly_to_avoid_the_fallback():
    game = new_game("Ur .. ## .. .. ..")
    dig(game, "A1")
    start_round(game, 3, 6)
    game.dig_single(at("B1"))
    assert game.uranium_held == 1


def test_a_bonus_dig_that_fits_is_compulsory_and_has_its_own_shape():
    game = new_game("Li Li .. ..")
    dig(game, "A1 B1")
    refused(game, "must be taken", game.end_round)
    refused(game, "no Lithium bonus", game.dig_bonus, LITHIUM, at("C1 D1"))
    refused(game, "no Explodium bonus", game.dig_bonus, EXPLODIUM, at("C1"))
    refused(game, "share an edge", game.dig_bonus, LITHIUM, at("D1"))


def test_a_bonus_dig_that_fits_only_by_flying_may_be_lost_for_good():
    game = new_game("Ex Ur .. ## .. ..")
    dig(game, "A1 B1")
    dig(game, "C1")
    refused(game, "no Explodium bonus", game.dig_bonus, EXPLODIUM, at("E1 F1", fly=True))


def test_an_explosion_collects_explodium_and_explodes_again():
    game = new_game("Ex Au Ex Li Ur Di Rh")
    dig(game, "A1")
    game.dig_bonus(EXPLODIUM, at("B1 C1"))
    game.dig_bonus(EXPLODIUM, at("D1 E1 F1"))
    dig(game, "G1")
    assert held(game) == {"explodium": 2, "rhodium": 1}


def test_what_an_explosion_completes_pays_as_usual():
    game = new_game("Ex .. ..", "-- -- ##", bonuses={"1": "Di", "B": "Au", "C2": "St St"})
    dig(game, "A1")
    game.dig_bonus(EXPLODIUM, at("B1 C1"))
    assert held(game) == {"explodium": 1, "diamond": 1, "gold": 1, "stellarite": 2}
    assert (game.lines, game.boulders) == (4, 1)


def test_a_bought_explodium_explodes():
    game = new_game("Au Au Au Au Au .. ..")
    dig(game, "A1 B1 C1 D1 E1")
    game.buy(EXPLODIUM)
    assert waiting(game) == ["explodium ##"]


def test_a_line_of_only_boulders_or_of_no_cells_is_never_complete():
    game = new_game(".. ## -- ##", bonuses={"B": "Di", "C": "Di", "D1": "Di", "B1": "Au"})
    dig(game, "A1")
    assert (held(game), game.lines, game.boulders) == ({"gold": 1}, 2, 1)


def test_an_element_beyond_its_track_is_lost_with_its_bonus():
    game = new_game("Ex Ex Ex Ex Ex")
    dig(game, "A1 B1 C1 D1 E1")
    assert (held(game), len(waiting(game))) == ({"explodium": 3}, 3)


def test_the_purchase_comes_with_the_fifth_gold_or_never():
    game = new_game("Au Au Au Au Au Au")
    dig(game, "A1 B1 C1 D1")
    refused(game, "5th Gold", game.buy, Element.STELLARITE)
    dig(game, "E1")
    refused(game, "does not sell", game.buy, Element.DIAMOND)
    refused(game, "made or declined", game.end_round)
    game.buy(None)
    dig(game, "F1")
    refused(game, "5th Gold", game.buy, Element.STELLARITE)


def test_a_dig_that_jumps_past_the_fifth_gold_still_buys():
    game = new_game("Au Au Au Au Au Au")
    dig(game, "A1 B1 C1 D1")
    dig(game, "E1 F1")
    game.buy(Element.STELLARITE)
    assert held(game) == {"gold": 6, "stellarite": 1}


@pytest.mark.parametrize("numbers", [(2, 6), (6, 6), (2, 2)])
def test_getterites_take_either_die_of_their_round(numbers):
    game = new_game("Ge Ge")
    dig(game, "A1 B1", white=6)
    refused(game, "needs its number", game.end_round)
    for number in numbers:
        game.enter_getterite(number)
    refused(game, "no Getterite", game.enter_getterite, 2)
    assert game.getterite == numbers


def test_the_pearl_choice_is_made_once_with_the_first_pearl():
    game = new_game(".. Sp Sp")
    dig(game, "A1")
    refused(game, "made once", game.choose_pearl, Element.GOLD)
    dig(game, "B1")
    refused(game, "needs its multiplier", game.end_round)
    refused(game, "cannot be multiplied", game.choose_pearl, Element.NEBULITE)
    game.choose_pearl(Element.GOLD)
    dig(game, "C1")
    refused(game, "made once", game.choose_pearl, Element.DIAMOND)


def test_a_round_is_roll_dig_collect_and_a_game_is_nine():
    game = new_game(".. " * 10)
    refused(game, "after the roll", game.dig_pattern, BLUE, [at("A1")])
    refused(game, "1 to 6", game.roll, 7, 1)
    game.roll(1, 1)
    refused(game, "not over", game.roll, 1, 1)
    refused(game, "comes first", game.end_round)
    game.dig_pattern(BLUE, [at("A1")])
    for column in "BCDEFGHI":
        dig(game, f"{column}1")
    game.end_round()
    refused(game, "after 9 rounds", game.roll, 1, 1)
