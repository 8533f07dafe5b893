"""GemPacked's layouts, records and tables."""

import re

import pytest

from sheetkit.documents.problems import FileError
from sheetkit.errors import SheetkitError
from sheetkit.games import load_layout, load_record, record_from_mapping, record_to_mapping, record_to_yaml
from sheetkit.gempacked.files.layouts import BOX_KEYS, ROCKET_KEYS, default_box
from sheetkit.gempacked.files.records import load_market, market_from_mapping
from sheetkit.gempacked.rules.components import Card, Goal, Pip
from sheetkit.messages import Phrasebook, WayOut


@pytest.fixture
def file(tmp_path):
    def file(text, name="f.yaml"):
        (tmp_path / name).write_text(f"game: gempacked\n{text}\n", encoding="utf-8")
        return tmp_path / name

    return file


def test_a_layout_changes_only_what_it_names(root):
    layout = load_layout(root / "examples" / "pocket-box.yaml")
    box = layout.source
    assert (layout.name, box.look.card_size_mm) == ("Pocket Box", (57.15, 88.9))
    assert [box.most(item) for item in (Card.WILD_SQUARE, Card.CHOMET, Pip.WILD, Card.ROCKET_9)] == [
        6,
        1,
        11,
        7,
    ]
    assert box.rockets[Card.ROCKET_9].recipes == (
        ("red_square", "yellow_square", "blue_square", "green_pip"),
    )
    assert box.rockets[Card.ROCKET_11] == default_box().rockets[Card.ROCKET_11]
    assert box.look.colours == {**default_box().look.colours, "red": "#d81b60"}
    assert (box.look.titles[Card.NOVA], box.look.titles[Card.SUN]) == ("Supernova", "Sun")


def test_layouts_extend_layouts(file):
    file("cards: {nova: 3}\npips: {blue: 2}", "base.yaml")
    box = load_layout(file("extends: base.yaml\ncards: {gold: {Nova: [0, 1]}}")).source
    assert (box.most(Card.NOVA), box.most(Pip.BLUE)) == (4, 4)


@pytest.mark.parametrize("size", ["63.5 x 88.9", "2.5x3.5 in", "[63.5, 88.9]", "6,35 × 8,89 cm", "Poker"])
def test_a_card_size_is_read_as_typed(file, size):
    assert load_layout(file(f"card_size: {size}")).source.look.card_size_mm == (63.5, 88.9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cards: {red_sqare: 2}", 'Did you mean "red_square"'),
        ("cards: {nova: 5-3}", "from low to high"),
        ("cards: {nova: -1}", "whole number"),
        ("cards: {nova: 9}", "16 copies of a card, not 18"),
        ("rockets: {rocket_9: {price: 24}}", "no recipe for rocket_9"),
        ("rockets: {rocket_9: {recipes: [[7 x red_pip]]}}", "room for 6"),
        ("rockets: {rocket_9: {recipes: [[nova]]}}", "Nova is not a Gemino"),
        ("rockets: {rocket_9: {count: 0, recipes: [[red_pip]]}}", 'Raise "count"'),
        ("colours: {red: reddish}", "not a colour"),
        ("card_size: 2.5 x 3.5", "For inches"),
        ("card_size: 88 x 63", "width comes first"),
        ("extends: galactic", "other game"),
        ("mine: x", "not a key"),
    ],
)
def test_a_bad_layout_names_the_line_and_the_cause(file, text, message):
    with pytest.raises(SheetkitError, match=rf"f\.yaml:2: .*{re.escape(message)}"):
        load_layout(file(text))


@pytest.mark.parametrize(
    "cards",
    [
        "[Red Diamond, 2 x nova, rocket 11]",
        "[red-diamond, Nova ×2, 11-point Rocket]",
        "RED_DIAMOND, 2 Novas, Rocket Card (11)",
        "red_diamond nova nova rocket_11",
        "{red diamond: 1, nova: 2, rocket11: 1, sun: 0}",
        "\n  - diamond red\n  - nova: 2\n  - 1x rocket_11",
    ],
)
def test_card_names_are_forgiving(file, cards):
    assert load_record(file(f"cards: {cards}")).rounds[0].cards == (
        "red_diamond",
        "nova",
        "nova",
        "rocket_11",
    )


@pytest.mark.parametrize(
    ("text", "pips"),
    [("", None), ("pips:", None), ("pips: 0", 0), ("pips: []", 0), ("pips: [red, 2 x wild pip]", 3)],
)
def test_pips_are_a_number_a_list_or_unknown(file, text, pips):
    assert load_record(file(f"cards: []\n{text}")).pips == pips


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cards: [red_dimond]", 'Did you mean "red_diamond"'),
        ("cards: [rocket]", "needs its points"),
        ("cards: [red]", "Add its shape"),
        ("cards: [3 x nova]", "3 copies of nova are more than the box has, which is 2"),
        ("cards: []\npips: -1", "from 0 to 100"),
        ("name: North", "cards are missing"),
        ("cards: [sun]\nrounds: [{cards: []}]", "each round has its own"),
        ("rounds: [{cards: []}, {cards: []}, {cards: []}, {cards: []}]", "3 rounds, not 4"),
    ],
)
def test_a_bad_holding_names_the_cause(file, text, message):
    with pytest.raises(SheetkitError, match=re.escape(message)):
        load_record(file(text))


@pytest.mark.parametrize(
    "text", ["name: 'No: 1'\ncards: [sun]", "rounds: [{cards: [2 nova], pips: 1}, {cards: [2 nova]}]"]
)
def test_a_holding_survives_being_written(file, text):
    holding = load_record(path := file(text))
    path.write_text(record_to_yaml(holding), encoding="utf-8")
    assert load_record(path) == holding == record_from_mapping(record_to_mapping(holding))


@pytest.mark.parametrize(
    "goals",
    [
        ["sun", "sun", {"card": "rocket_9", "recipe": ["red_square", "blue_pip"]}],
        "2 x Sun, Rocket 9: red square + blue pip",
        "sun, sun, rocket_9 (red_square, blue_pip)",
        {"sun": 2, "rocket_9": ["red_square", "blue_pip"]},
    ],
)
def test_goals_are_read_as_typed(goals):
    rocket = Goal(Card.ROCKET_9, (Card.RED_SQUARE, Pip.BLUE))
    assert market_from_mapping({"goals": goals}).goals == (Goal(Card.SUN), Goal(Card.SUN), rocket)


def test_a_grid_may_have_rows_and_gaps(file):
    assert load_market(file("grid: [[red_square, null], ['-', chomet]]")).grid == ("red_square", "chomet")


@pytest.mark.parametrize(
    ("text", "message"),
    [("goals: [rocket_9]", "needs its recipe"), ("pool: [red_square]", "not a Pip"), ("hnad: []", '"hand"')],
)
def test_a_bad_table_names_the_cause(file, text, message):
    with pytest.raises(SheetkitError, match=message):
        load_market(file(text))


def test_every_key_has_a_row_in_the_docs(root):
    manual = (root / "docs" / "layouts.md").read_text(encoding="utf-8").split("## A GemPacked box")[1]
    assert {*BOX_KEYS, *ROCKET_KEYS} <= set(re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE))


def test_an_error_leaves_its_way_out_to_the_shell():
    words = Phrasebook({WayOut.NAME_BOX: ", or choose a box"})
    with pytest.raises(FileError) as caught:
        record_from_mapping({"game": "gempacked", "cards": "99 x nova"})
    assert words.say(caught.value.message).endswith("Count again, or choose a box.")
    assert words.say(caught.value.remarks[0].message).endswith("Count again, or choose a box.")
    assert str(caught.value).endswith("Count again.")
