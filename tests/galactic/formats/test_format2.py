import json
from dataclasses import replace
from zlib import crc32

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sheetkit
from sheetkit.drawing.paper import Ink, Paper
from sheetkit.galactic.formats import format2
from sheetkit.galactic.formats.code import CodeError, decode, encode, from_text, looks_like_code, to_text
from sheetkit.galactic.formats.pages import Medals, RollPage
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.sheets import Factor, Line
from testkit import format1
from testkit.house_rules import random_scoring
from tests.galactic.art.samples import EXTREME
from tests.galactic.formats.test_code import DIG_CODE
from tests.strategies import dice, dig_pages, with_rules

# Format 2 is on paper. These must read the same for ever: never regenerate them.
STANDARD_CODE = (
    "SKBABW6UCZIQAAI5OJ3IE6JI267K5EW4JNBFZHCS4UJ3XN4DCHP47WH42THZLZHT24VQMIET6GJDUUWFYQO2JE4ZIV"
    "C6NTK4QMQPJZCKYAETABQAACCRVWV2"
)
PUZZLE_CODE = (
    "SKBAMV7ALK6BBYM63BSB5QAVAAQLRIETTMARSAFKCCGKOSX627DF23456BQACN2CHTDYBENPA2NNLKZACVKZAYKAWV"
    "WYBAMCQSE4OFQOEJOTCWTJTUKXYADQWSLAAHIKNWLQ"
)
ROLL_CODE = "SKBBBW6UCZIQCJQAYAAFOCAM4I"
HOUSE_LINES = {
    "metals": Line((3, 8, 15, 24)),
    "stellarite": Line((-1, -3, -99)),
    "nebulite": Line((2, 3), Factor.LINES),
    "linearite": Line((1, 2, 3), Element.GOLD),
    "uranium": Line((0,)),
}


def puzzle():
    page = from_text(DIG_CODE).reprint()
    sheet = with_rules(page.sheet, 3, {**page.sheet.scoring, **HOUSE_LINES})
    return replace(page, sheet=sheet, rolls=(Roll(1, 6), Roll(4, 2), Roll(5, 3)), medals=Medals(-4, 90, 1200))


def test_format_2_codes_read_as_they_were_printed():
    standard = format1.pages()[0]
    assert from_text(STANDARD_CODE) == standard
    assert from_text(PUZZLE_CODE) == puzzle()
    assert from_text(ROLL_CODE) == RollPage(standard.sheet.roll_sheet, standard.kit, Paper.A4, Ink.COLOUR)
    assert looks_like_code(ROLL_CODE)


def test_the_tables_of_format_2_never_change():
    tables = {name: value for name, value in vars(format2).items() if name.startswith("_") and name.isupper()}
    assert crc32(json.dumps(tables, default=str).encode()) == 0x5E0829B5


@given(dig_pages(), st.randoms(use_true_random=True), st.integers(3, 9), st.data())
def test_any_rules_and_any_puzzle_survive_the_code(page, random, rounds, data):
    rolls = data.draw(st.just(()) | st.tuples(*[dice] * rounds))
    medals = data.draw(st.none() | st.builds(Medals, *[st.integers(-16384, 16383)] * 3))
    sheet = with_rules(page.sheet, rounds, random_scoring(random))
    page = replace(page, sheet=sheet, rolls=rolls, medals=medals)
    try:
        code = encode(page)
    except CodeError as error:
        assume("the limit is 330" not in str(error))
        raise
    assert decode(code) == page


def test_what_is_standard_costs_next_to_nothing(page):
    assert len(encode(page)) <= 0.55 * len(encode(replace(page, format=1)))
    assert len(encode(RollPage(page.sheet.roll_sheet, page.kit))) == 16


def test_rules_too_rich_for_the_code_say_by_how_much():
    scoring = {
        name: line._replace(points=(99,) * len(line.points)) for name, line in EXTREME.sheet.scoring.items()
    }
    with pytest.raises(
        CodeError, match=r"of 3\d\d bytes, and the limit is 330.*scoring takes \d\d.*score lines"
    ):
        encode(replace(EXTREME, sheet=replace(EXTREME.sheet, scoring=scoring)))


@pytest.mark.parametrize("rolls", [(Roll(1, 1),) * 2, (Roll(0, 1),) * 3, (Roll(1, 7),) * 3])
def test_a_puzzle_has_a_real_roll_for_each_round(rolls):
    with pytest.raises(CodeError, match="each of its 3 rounds"):
        encode(replace(puzzle(), rolls=rolls))


def test_an_old_code_prints_again_in_format_2(tmp_path):
    old = format1.pages()[0]
    sheetkit.print_kit(to_text(old), tmp_path / "again.pdf", players=1)
    (again,) = (from_text(info.code) for info in sheetkit.inspect(tmp_path / "again.pdf") if info.sheet)
    assert (again.format, again.sheet) == (2, old.sheet)
