"""The network's chances, made up by hand, weighed by the rest of the sheet."""

import numpy as np

from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, MARKED, UNCLEAR
from sheetkit.galactic.reader.habits import interpret
from sheetkit.galactic.reader.network import CLASSES, DOT, SHADED, STRAY

DOTS = {f"cell.A{row}": {DOT: 1} for row in range(1, 31)}


def interpreted(seen):
    chances = np.array([[looks.get(look, 0) for look in CLASSES] for looks in seen.values()], float)
    return interpret(list(seen), chances, np.zeros(len(seen)))


def test_one_odd_character_repeated_among_dots_is_no_habit_of_numbering():
    odd = {f"cell.B{row}": {"2": 0.9, "X": 0.1} for row in range(1, 6)}
    numbers = {f"cell.C{digit}": {str(digit): 1} for digit in range(1, 10)}
    assert interpreted(DOTS | odd)["cell.B1"]["X"] > 0.9
    assert interpreted(DOTS | odd | numbers)["cell.B1"]["2"] > 0.9


def test_a_pen_that_blots_every_circle_leaves_a_used_uranium_possible():
    blots = {f"track.gold.{circle}": {MARKED: 0.6, CROSSED_OFF: 0.4} for circle in range(1, 7)}
    guesses = interpreted(DOTS | blots | {"track.uranium.1": {MARKED: 0.85, CROSSED_OFF: 0.15}})
    assert 0.05 < guesses["track.uranium.1"][CROSSED_OFF] < 0.5


def test_a_shaded_cell_is_a_dig_among_shaded_ones_and_taken_back_among_dots():
    shaded = {f"cell.B{row}": {SHADED: 1} for row in range(1, 31)}
    assert interpreted(shaded)["cell.B1"]["."] > 0.99
    assert interpreted(DOTS | {"cell.B1": {SHADED: 1}})["cell.B1"][UNCLEAR] > 0.99


def test_a_speck_is_no_dig_unless_the_digs_are_specks():
    specks = {f"cell.B{row}": {STRAY: 1} for row in range(1, 31)}
    assert interpreted(specks)["cell.B1"]["."] > 0.99
    assert interpreted(DOTS | {"cell.B1": {STRAY: 1}})["cell.B1"][BLANK] > 0.9


def test_among_clean_rings_a_faint_likeness_of_a_cross_may_spend_a_uranium():
    rings = {f"track.gold.{circle}": {MARKED: 1} for circle in range(1, 7)}
    guesses = interpreted(DOTS | rings | {"track.uranium.1": {MARKED: 0.997, CROSSED_OFF: 0.003}})
    assert 0.05 < guesses["track.uranium.1"][CROSSED_OFF] < 0.5


def test_a_cross_over_one_outlined_circle_takes_it_back():
    rings = {f"track.gold.{circle}": {MARKED: 1} for circle in range(1, 31)}
    assert interpreted(rings | {"track.diamond.1": {CROSSED_OFF: 1}})["track.diamond.1"][UNCLEAR] > 0.9
