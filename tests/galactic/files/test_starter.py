from sheetkit.galactic.files.layouts import BLANK_MINE
from sheetkit.galactic.files.mines import SIGNS


def test_the_starter_explains_every_sign_of_a_mine():
    assert SIGNS in BLANK_MINE.replace("\n# ", " ")
