from dataclasses import replace

from sheetkit.galactic.referee import misfit_rounds
from tests.galactic.referee.drawn import markings, sheet


def test_rounds_that_fit_neither_die_are_named():
    assert misfit_rounds(sheet(), markings("11222333", "12 12 32")) == ((2,), (1, 2, 3))


def test_a_single_square_an_unknown_roll_and_dots_are_not_tested():
    assert misfit_rounds(sheet(), markings("112333..", "12 12 ??")) == ((), (1,))


def test_a_bonus_dig_with_the_round_s_number_is_no_misfit():
    assert misfit_rounds(sheet("Li"), markings("111")) == ((), (1,))
    assert misfit_rounds(sheet("Li"), markings("111L")) == ((1,), (1,))


def test_dots_may_complete_a_numbered_piece():
    assert misfit_rounds(sheet(), markings("111..")) == ((), (1,))


def test_with_no_dice_at_all_the_whole_roll_sheet_is_tried():
    assert misfit_rounds(sheet(), replace(markings("111/222222"), rolls=())) == ((2,), (1, 2))
