import pytest

from sheetkit.galactic.formats.fields import FieldName, Group, parse
from sheetkit.galactic.rules.mines import Cell


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("cell.C10", FieldName(Group.CELL, Cell(9, 2))),
        ("track.gold.3", FieldName(Group.TRACK, element="gold", number=3)),
        ("roll.2.white", FieldName(Group.ROLL, number=2, die="white")),
        ("getterite.1", FieldName(Group.GETTERITE, number=1)),
        ("roll_sheet", FieldName(Group.ROLL_SHEET)),
    ],
)
def test_a_name_is_taken_apart(name, parts):
    assert parse(name) == parts


def test_a_shorter_name_covers_the_fields_under_it():
    others = ["track.gold.3", "track.gold", "track.diamond.3", "track", "pearl_choice.gold"]
    assert [name for name in others if parse("track.gold").covers(parse(name))] == others[:2]
