"""Every worked example in the rulebook, played move by move."""

import pytest

from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.play import IllegalMove, Power
from tests.galactic.tiny import at, dig, held, new_game, start_round, waiting

LITHIUM, EXPLODIUM, TITANIUM = Element.LITHIUM, Element.EXPLODIUM, Element.TITANIUM


def test_a_pattern_collects_what_it_covers():
    game = new_game("Rh .. Rh Au Di", ".. .. .. .. ..")
    dig(game, "A1 B1 C1 D1")
    assert game.markings().tracks == {"rhodium": 2, "gold": 1}


def test_surrounding_a_boulder_earns_its_two_elements():
    game = new_game(".. .. ..", ".. ## ..", ".. .. ..", bonuses={"B2": "Di St"})
    for names in ("A1 B1 C1", "A2 A3", "C2", "B3"):
        dig(game, names)
    assert (held(game), game.boulders) == ({}, 0)
    dig(game, "C3")
    assert (held(game), game.boulders) == ({"diamond": 1, "stellarite": 1}, 1)


def test_a_row_pays_its_explodium_though_its_boulder_is_not_surrounded():
    game = new_game(".. .. .. ..", ".. ## .. ..", ".. .. .. ..", bonuses={"2": "Ex", "B2": "Di Di"})
    for names in ("A1 B1 C1", "A2", "C2 D2"):
        dig(game, names)
    assert (held(game), waiting(game), game.boulders) == ({"explodium": 1}, ["explodium ##"], 0)


def test_the_final_titanium_digs_twice_in_the_last_round_and_two_sets_score_five():
    game = new_game("Ti Ti Ti Ti Ti Ti Pt Pt Ti", "Rh Rh .. .. .. .. Rh Di Au")
    for names in ("A1 A2", "B1 B2", "C1", "D1", "E1", "F1", "G1", "H1", "I1"):
        dig(game, names)
    assert (game.round, waiting(game)) == (9, ["titanium #", "titanium ##"])
    game.dig_bonus(TITANIUM, at("H2 I2"))
    game.dig_bonus(TITANIUM, at("G2"))
    game.end_round()
    assert game.is_over
    assert held(game) == {"rhodium": 3, "titanium": 7, "platinum": 2, "gold": 1, "diamond": 1}
    assert game.score().points["metals"] == 5


def test_four_different_getterite_numbers_score_seventeen():
    game = new_game("Ge Ge Ge Ge Ge")
    for name, number in zip(("A1", "B1", "C1", "D1", "E1"), (1, 5, 2, 3, 2), strict=True):
        dig(game, name, white=number)
        game.enter_getterite(number)
    assert game.score().points["getterite"] == 17


def test_three_crescentite_with_two_fuel_sets_score_fourteen():
    game = new_game("Cr Cr Cr Ur Ur Li Li Li Li Li Li Ex Ex Ex", ".. " * 14)
    dig(game, "A1 B1 C1 D1 E1")
    dig(game, "F1 G1 H1 I1 J1")
    for name in ("A2", "B2", "C2"):
        game.dig_bonus(LITHIUM, at(name))
    dig(game, "K1 L1 M1 N1")
    for names in ("D2 E2", "F2 G2 H2", "I2"):
        game.dig_bonus(EXPLODIUM, at(names))
    dig(game, "N2", fly=True)
    assert held(game) == {"crescentite": 3, "lithium": 6, "explodium": 3, "uranium": 2}
    assert game.score().lines["crescentite"].arithmetic == "3 Crescentite: 7 x 2 fuel sets = 14"
    assert game.score().points["crescentite"] == 14


def test_the_second_lithium_digs_one_square_that_collects():
    game = new_game("Li Li Ti")
    dig(game, "A1")
    assert waiting(game) == []
    dig(game, "B1")
    game.dig_bonus(LITHIUM, at("C1"))
    assert held(game) == {"lithium": 2, "titanium": 1}
    assert "".join(game.markings().marks.values()) == "12L"


def test_an_explosion_destroys_rhodium():
    game = new_game("Ex Rh ..")
    dig(game, "A1")
    game.dig_bonus(EXPLODIUM, at("B1 C1"))
    assert held(game) == {"explodium": 1}
    assert "".join(game.markings().marks.values()) == "1XX"


def test_one_uranium_flies_and_the_next_picks_another_pattern():
    game = new_game("Ur .. .. .. .. Ur", ".. .. .. .. .. ..")
    dig(game, "F1")
    dig(game, "A1", fly=True)
    start_round(game, blue=2, white=2)
    with pytest.raises(IllegalMove, match="does not offer"):
        game.dig_pattern(Die.BLUE, [at("A2 B2 C2")])
    game.dig_pattern(Die.BLUE, [at("A2 B2 C2")], any_pattern=True)
    assert [step.uranium for step in game.steps] == [(), (Power.FLY,), (Power.ANY_PATTERN,)]
    assert game.score().points["uranium"] == 0
    with pytest.raises(IllegalMove, match="one pattern"):
        game.dig_pattern(Die.BLUE, [at("D2 E2")])


def test_powers_and_bonus_digs_mix_within_one_round():
    game = new_game(".. .. .. Li Li Li Li Li", ".. .. .. .. .. Ex Ur Ur", ".. .. .. .. .. .. .. ..")
    dig(game, "E1 F1 G1 H1")
    game.dig_bonus(LITHIUM, at("H2"))
    dig(game, "G2")
    start_round(game, blue=1, white=1)
    game.dig_pattern(Die.WHITE, [at("D1 D2"), at("E2 F2")], any_pattern=True)
    game.dig_bonus(LITHIUM, at("F3"))
    game.dig_bonus(EXPLODIUM, at("A2 A3", fly=True))
    game.dig_bonus(LITHIUM, at("B3"))
    game.end_round()
    assert held(game) == {"lithium": 5, "explodium": 1, "uranium": 2}
    assert game.uranium_held == 0


def test_bonus_digs_go_in_any_order():
    game = new_game("Ti Ti Ti Ti Ti Ti Ti Ex .. Ex .. .. ..", "Li Li Li Li .. .. Li .. .. .. .. .. ..")
    dig(game, "A1 A2")
    dig(game, "B1 B2")
    game.dig_bonus(LITHIUM, at("C1"))
    for names in ("C2", "D1 D2", "E1", "F1", "G1 G2"):
        dig(game, names)
    assert (game.round, waiting(game)) == (7, ["lithium #", "lithium #", "titanium #", "titanium ##"])
    game.dig_bonus(TITANIUM, at("H1 I1"))
    game.dig_bonus(LITHIUM, at("J1"))
    game.dig_bonus(EXPLODIUM, at("K1 L1 M1"))
    game.dig_bonus(TITANIUM, at("H2"))
    game.dig_bonus(EXPLODIUM, at("I2 J2"))
    game.dig_bonus(LITHIUM, at("K2"))
    assert (held(game), waiting(game)) == ({"titanium": 7, "lithium": 5, "explodium": 2}, [])


def test_an_explosion_cannot_come_between_the_squares_of_a_white_four():
    game = new_game("Ex .. .. .. .. ..")
    start_round(game, blue=5, white=4)
    with pytest.raises(IllegalMove, match="does not offer"):
        game.dig_pattern(Die.WHITE, [at("A1")])
    with pytest.raises(IllegalMove, match="share an edge"):
        game.dig_pattern(Die.WHITE, [at("A1"), at("D1"), at("E1"), at("F1")])
    game.dig_pattern(Die.WHITE, [at("A1"), at("B1"), at("C1"), at("D1")])
    game.dig_bonus(EXPLODIUM, at("E1 F1"))
    assert "".join(game.markings().marks.values()) == "1111XX"


def test_the_two_pieces_of_a_bonus_need_not_touch_each_other():
    game = new_game(".. .. Li Li Li Li Li ..")
    dig(game, "C1 D1 E1 F1 G1")
    for name in ("B1", "H1", "A1"):
        game.dig_bonus(LITHIUM, at(name))
    assert "".join(mark for _, mark in sorted(game.markings().marks.items())) == "LL11111L"


def test_a_flight_may_return_to_the_side_where_digging_began():
    game = new_game(".. Ur .. .. ..", ".. .. .. .. ..")
    dig(game, "B1")
    dig(game, "D1", fly=True)
    dig(game, "D2")
    dig(game, "A1")
    assert game.uranium_used == 1


def test_a_purchase_can_fill_a_track_so_that_a_later_find_is_lost():
    game = new_game("St St St St St Au Au Au Au Au St")
    dig(game, "A1 B1 C1 D1 E1")
    dig(game, "F1 G1 H1 I1 J1")
    game.buy(Element.STELLARITE)
    dig(game, "K1")
    assert (held(game), game.steps[-1].collected) == ({"stellarite": 6, "gold": 5}, ())


def test_a_purchase_never_passes_the_end_of_a_track():
    game = new_game("St St St St St St Au Au Au Au Au")
    for names in ("A1", "B1 C1 D1 E1 F1", "G1 H1 I1 J1 K1"):
        dig(game, names)
    game.buy(Element.STELLARITE)
    assert held(game)["stellarite"] == 6


def test_a_bought_getterite_takes_a_die_of_that_round():
    game = new_game("Au Au Au Au Au")
    dig(game, "A1 B1 C1 D1 E1", white=2)
    game.buy(Element.GETTERITE)
    with pytest.raises(IllegalMove, match="this round's dice"):
        game.enter_getterite(3)
    game.enter_getterite(2)
    assert game.getterite == (2,)


def test_getterites_with_the_same_number_each_count_for_space_pearls():
    game = new_game("Ge Ge Ge Sp Sp")
    dig(game, "A1 B1 C1 D1 E1")
    for _ in range(3):
        game.enter_getterite(5)
    game.choose_pearl(Element.GETTERITE)
    assert (game.score().points["getterite"], game.score().points["space_pearl"]) == (1, 6)
