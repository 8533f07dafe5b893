import pytest

from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.records import parse_rolls
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.games import record_from_mapping


@pytest.mark.parametrize(
    "text",
    [
        "3-5 1-1 6-2",
        " 3-5,1-1, 6-2 ",
        "3,5 1,1 6,2",
        "3/5; 1/1; 6/2",
        "35 11 62",
        "3 - 5  1 - 1  6 - 2",
        "3\u20135\n1\u20131\n6\u20132",
        "[[3, 5], [1, 1], [6, 2]]",
    ],
)
def test_rolls_are_blue_then_white(text):
    assert parse_rolls(text) == (Roll(blue=3, white=5), Roll(1, 1), Roll(6, 2))


@pytest.mark.parametrize("unknown", ["?", "-", "?-?", "4-?", "null"])
def test_a_round_may_be_unknown(unknown):
    assert parse_rolls(f"3-5 {unknown} 6-2") == (Roll(3, 5), None, Roll(6, 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("3-5 1-7", "the white die of round 2"),
        ("3-5 4", "round 2 needs two dice"),
        ("3-5 4-", "round 2 needs two dice"),
        ("3-5-1", "round 1 needs two dice"),
        ("a-b", "1 to 6"),
        ("1-1 " * 10, "9 rounds"),
    ],
)
def test_bad_rolls_name_their_round(text, cause):
    with pytest.raises(SheetkitError, match=cause):
        parse_rolls(text)


@pytest.mark.parametrize(
    "rolls", ["3-5 ?", ["3-5", None], [{"white": 5, "blue": "3"}, []], [[3, 5], [2, None]]]
)
def test_a_record_takes_rolls_in_any_of_these_forms(page, rolls):
    record = record_from_mapping({"game": "galactic", "sheet": to_text(page), "marks": {}, "rolls": rolls})
    assert record.markings.rolls == (Roll(3, 5), None)
