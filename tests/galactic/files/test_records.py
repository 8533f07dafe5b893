import json
from dataclasses import replace
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import to_text
from sheetkit.galactic.formats.pages import DigPage, RollPage, SheetRecord, Tally
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings
from sheetkit.games import load_record, record_from_mapping, record_to_mapping, record_to_yaml
from tests.galactic.tiny import tiny_sheet
from tests.strategies import dig_pages

PAGE = DigPage(tiny_sheet("-- Au .. ..", "Li .. ## ..", ".. .. .. .."), kit=1, number=1)
HEAD = f"game: galactic\nsheet: {to_text(PAGE)}\n"
MARKS = {"B1": "1", "C1": "1", "A2": "2", "B2": "L", "A3": "X", "D3": "."}
OPTIONAL = (
    "name",
    "rolls",
    "tracks",
    "getterite",
    "pearl_choice",
    "gold_purchase",
    "uranium_used",
    "accepted",
)


def marks_of(record):
    return {str(cell): mark for cell, mark in record.markings.marks.items()}


def test_every_key_is_read(save):
    text = HEAD + (
        "name: North seat\nmarks: {B1: 1, D3: .}\nrolls: [[3, 5], null, [1, 1]]\n"
        "tracks: {gold: 3, lithium: 2}\ngetterite: [1, 5, 2]\npearl_choice: diamond\n"
        "gold_purchase: stellarite\nuranium_used: 1\naccepted: true"
    )
    markings = Markings(
        {Cell(0, 1): Mark.ROUND_1, Cell(2, 3): Mark.DUG},
        (Roll(3, 5), None, Roll(1, 1)),
        {Element.GOLD: 3, Element.LITHIUM: 2},
        (1, 5, 2),
        Element.DIAMOND,
        Element.STELLARITE,
        1,
    )
    assert load_record(save(text)) == SheetRecord(PAGE, markings, "North seat", accepted=True)


@pytest.mark.parametrize("nothing", ["", "null", "~", '""', "[]", "{}", " # to do"])
def test_an_optional_key_may_be_null_or_empty(save, nothing):
    text = HEAD + "".join(f"{key}: {nothing}\n" for key in ("marks", *OPTIONAL))
    assert load_record(save(text)) == SheetRecord(PAGE, Markings())


@pytest.mark.parametrize(
    "marks",
    [
        "{B1: 1, C1: 1, A2: 2, B2: L, A3: X, D3: .}",
        '{b1: "1", c1: 1.0, a2: 2, b2: l, a3: x, d3: ".", D1: "-", A1: null}',
        "|\n  - 1 1 -\n  2 L - -\n  X - - .",
        "|\n  -11-\n  2l--\n  x--.",
        "|\n      - 1 1 -\n  2L - -\n\n    X -\t- .",
        ">\n  _ 1 1 _\n  2 L # _\n  × _ _ ·",
        "|\n    A B C D\n  1 - 1 1 -\n  2 2 L - -\n  3 X - - .",
        "|\n  1| -11-\n  2| 2L--\n  3| X--.",
        "|\n  # A B C D\n  - 1 1 -  | 1\n  2 L - -  | 2  # corrected\n  X - - .",
        '["-11-", "2L--", "X--."]',
        '"-11-\\n2L--\\nX--.\\n"',
    ],
)
def test_marks_are_a_mapping_or_a_picture(save, marks):
    assert marks_of(load_record(save(f"{HEAD}marks: {marks}\n"))) == MARKS


@pytest.mark.parametrize("name", ["Space Pearl", "space-pearls", "SPACE_PEARL"])
def test_names_and_numbers_are_forgiving(save, name):
    text = f'{HEAD.upper()}Marks: {{}}\nTracks: {{{name}: "3"}}\nPearl Choice: Diamonds\ngetterite: 1 5, 2'
    markings = load_record(save(text)).markings
    assert markings == Markings({}, (), {Element.SPACE_PEARL: 3}, (1, 5, 2), Element.DIAMOND)


def test_what_a_player_did_wrong_loads_for_the_referee_to_report(save):
    record = load_record(save(HEAD + "marks: {C2: 4}\ngold_purchase: nebulite\nuranium_used: 9"))
    assert record.markings == Markings({Cell(1, 2): "4"}, gold_purchase=Element.NEBULITE, uranium_used=9)


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ("", 1, 'needs its "marks"'),
        ("marks:\n  B1: 1\n  A1: 1", 5, "A1 is outside"),
        ("marks: {Z99: 1}", 3, "Z99 is outside"),
        ("marks: {1B: 1}", 3, '"1B" is not a cell'),
        ("marks: {B1: 10}", 3, '"10" in B1 is not a mark'),
        ("marks: {B1: 1, b1: 2}", 3, "given twice"),
        ("marks: |\n  - 1 1 -\n  2 L -\n  X - - .", 5, "row 2 of the picture has 3 cells"),
        ("marks: |\n  - 1 1 -\n  2 2 L - -\n  X - - .", 5, "row 2 of the picture has 5 cells"),
        ("marks: |\n  - 1 1 -\n  2 L - -", 3, "2 rows"),
        ("marks: |\n  - 1 1 -\n  2 L - -\n  Q - - .", 6, '"Q" in A3'),
        ("marks: |\n  1 1 1 -\n  2 L - -\n  X - - .", 4, "A1 is outside"),
        ("marks:\n  - 1 1 -\n  - - - -\n  - - - .", 4, '"marks: |"'),
        ("marks:\nrolls: [[3, 5], [7, 1]]", 4, "the blue die of round 2 must be a whole number from 1 to 6"),
        ("marks:\nrolls: [[3, 5, 1]]", 4, "two dice"),
        ("marks:\nrolls: [3, 5]", 4, "two dice"),
        (f"marks:\nrolls: {[[1, 1]] * 10}", 4, "9 rounds"),
        ("marks:\ntracks: {gold: 9}", 4, "0 to 8"),
        ("marks:\ntracks: {gold: -1}", 4, "0 to 8"),
        ("marks:\ntracks: {gold: 2.5}", 4, "whole number"),
        ("marks:\ntracks: {uranium: 5}", 4, "0 to 4"),
        ("marks:\ntracks: {dimond: 1}", 4, 'Did you mean "diamond"?'),
        ("marks:\ntracks: {getterite: 1}", 4, "Getterite has no circles"),
        ("marks:\ngetterite: [7]", 4, "1 to 6"),
        ("marks:\ngetterite: [1, 1, 1, 1, 1, 1, 1, 1]", 4, "room for 7"),
        ("marks:\npearl_choice: lithium", 4, "gold, diamond, stellarite, getterite"),
        ("marks:\naccepted: maybe", 4, "true or false"),
        ("marks:\nlines: 2", 4, "for a tally"),
    ],
)
def test_a_slip_is_refused_with_its_line(refusal, keys, line, cause):
    for message in refusal(load_record, HEAD + keys).splitlines():
        assert message.startswith(f"f.yaml:{line}: ")
        assert cause in message


def test_all_errors_come_in_one_go(refusal):
    text = f"{HEAD[:-9]}\nmarks: {{B1: Q}}\nrolls: [[0, 1]]\ntracks: {{gold: 9}}\ngeterite: [1]"
    assert [line.split(":")[1] for line in refusal(load_record, text).splitlines()] == [
        "2",
        "3",
        "4",
        "5",
        "6",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game: galactic\nmarks: {B1: 1}", 'need their "sheet"'),
        (f"game: galactic\nsheet: {to_text(RollPage(PAGE.sheet.roll_sheet, 1))}\nmarks:", "of a Roll Sheet"),
        ('{"schema": 1, "results": []}', "results, not a record"),
        ("game: galactic\nname: North seat", "nothing to score"),
        ("game: galactic\ntracks: {linearite: 1}", '"lines", which is missing'),
        ("game: galactic\ntracks: {boulderite: 1}", '"boulders", which is missing'),
        ("game: galactic\ntracks: {diamond: 8}", "0 to 7"),
        ("game: galactic\nlines: 29", "0 to 28"),
    ],
    ids=range(8),
)
def test_what_is_neither_a_record_nor_a_tally_is_refused(refusal, text, cause):
    assert cause in refusal(load_record, text)


def test_a_tally_is_its_counts_and_the_purchase_is_among_them(save):
    text = (
        "game: galactic\ntracks: {gold: 5, diamond: 2, lithium: 12, uranium: 9}\n"
        f"getterite: {[1] * 10}\npearl_choice: gold\ngold_purchase: diamond\nrolls: [[1, 2]]\n"
        "uranium_used: 9\nlines: 4\nboulders: 2"
    )
    counts = {"gold": 5, "diamond": 2, "getterite": 10, "lithium": 12, "uranium": 9}
    assert load_record(save(text)) == Tally(Haul(counts, 4, 2, (1,) * 10, Element.GOLD, 9))


@pytest.mark.parametrize("getterites", [1, 3])
def test_a_tally_survives_being_written(save, getterites):
    counts = {Element.LINEARITE: 2, Element.GETTERITE: getterites}
    tally = Tally(Haul(counts, 3, 1, (4,), Element.GOLD, 1), "No", accepted=True)
    assert record_from_mapping(record_to_mapping(tally)) == tally
    assert load_record(save(record_to_yaml(tally))) == tally


def test_the_mapping_has_every_key_and_every_mark_as_a_string():
    mapping = record_to_mapping(SheetRecord(PAGE, Markings({Cell(0, 1): Mark.ROUND_1})))
    assert set(mapping) == {"game", "sheet", "marks", *OPTIONAL}
    assert yaml.safe_load(yaml.safe_dump(mapping))["marks"] == {"B1": "1"}


def test_the_written_picture_names_its_columns_and_rows():
    record = record_from_mapping({"game": "galactic", "sheet": to_text(PAGE), "marks": MARKS})
    assert "# A B C D\nmarks: |\n  - 1 1 -  | 1\n  2 L - -  | 2\n  X - - .  | 3\n" in record_to_yaml(record)


@pytest.mark.parametrize("name", [None, "null", "No", "007", 'a "b" \\ #c: d', "Жук 👩\u200d🔧", "x: |"])
def test_a_played_game_survives_being_written(save, page, game, name):
    record = SheetRecord(page, replace(game.markings(), rolls=(None, *game.rolls[1:])), name)
    assert load_record(save(record_to_yaml(record))) == record
    assert yaml.safe_load(record_to_yaml(record))["name"] == name
    assert load_record(save(json.dumps(record_to_mapping(record)), "r.json")) == record


@given(dig_pages(), st.integers())
def test_any_marks_on_any_sheet_survive_the_picture(tmp_path_factory, page, seed):
    random = Random(seed)
    marks = {cell: random.choice(list(Mark)) for cell in page.sheet.mine.cells if random.random() < 0.8}
    path = tmp_path_factory.mktemp("record") / "record.yaml"
    path.write_text(record_to_yaml(SheetRecord(page, Markings(marks))))
    assert load_record(path) == SheetRecord(page, Markings(marks))


def test_a_mapping_from_python_has_errors_without_lines():
    with pytest.raises(SheetkitError, match=r"^record: lines must be"):
        record_from_mapping({"game": "galactic", "lines": True})
