"""A box with points of its own: its layout, its print, its records and its simulated games."""

from random import Random

import pypdfium2
import pytest

import sheetkit
from sheetkit.gempacked.coach.aids import simulate
from sheetkit.gempacked.prints import box_concerns
from sheetkit.gempacked.rules.box import deal_cards
from sheetkit.gempacked.rules.components import SCORING_CARDS, Card
from testkit import brute_trades
from testkit.card_games import check_table


@pytest.fixture
def layout(tmp_path):
    def layout(text, name="box.yaml"):
        (tmp_path / name).write_text(f"game: gempacked\n{text}\n")
        return tmp_path / name

    return layout


def points_of(path):
    return sheetkit.load_layout(path).source.look.points


def total(cards, **given):
    record = {"game": "gempacked", "cards": cards, "points": given.pop("points", None)}
    return sheetkit.score(record, **given).results[0].total


def test_a_cards_own_name_overrides_its_kind_in_any_order_and_the_rest_is_inherited(layout):
    layout("points: {Wild Diamond: 10, diamonds: 7, nova: 9}", "parent.yaml")
    points = points_of(layout("extends: parent.yaml\npoints: {nova: 6, sun: 0}"))
    assert [points[card] for card in ("wild_diamond", "green_diamond", "sun", "red_square")] == [10, 7, 0, 1]
    assert Card.NOVA not in points.changed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{chomet: 2}", "Chomet is not a card with points"),
        ("{red_pip: 2}", "Red Pip is not a card with points"),
        ("{nova: 100}", "from 0 to 99"),
        ("{nova: -1}", "from 0 to 99"),
        ("{nova: unknown}", "from 0 to 99"),
        ("{novva: 3}", 'Did you mean "nova"'),
        ("{diamnd: 3}", 'Did you mean "diamond"'),
        ("7", "points"),
    ],
)
def test_wrong_points_are_named_with_their_line(layout, text, words):
    with pytest.raises(sheetkit.SheetkitError, match=f"box.yaml:2: .*{words}"):
        points_of(layout(f"points: {text}"))


def test_a_record_takes_the_layouts_points_unless_it_gives_its_own(layout):
    box = layout("points: {square: 2, diamond: 7, nova: 9, rocket_9: 8}")
    cards = "wild_square red_diamond nova rocket_9 rocket_11"
    assert (total(cards), total(cards, layout=box)) == (32, 37)
    assert total(cards, layout=box, points={"nova": 1, "rocket_9": "unknown"}) == 29


def test_points_on_which_two_boxes_disagree_are_asked_for(layout):
    boxes = [layout("points: {nova: 9, sun: 4}"), layout("points: {nova: 8}", "other.yaml")]
    (result,) = sheetkit.score({"game": "gempacked", "cards": "nova sun"}, layout=boxes).results
    assert (result.total, [doubt.field for doubt in result.doubts]) == (4, ["points.nova"])


def test_only_changed_cards_get_other_markers_and_they_show_their_points(layout, tmp_path):
    def printed(box):
        kit = sheetkit.print_kit(box, tmp_path / "box.pdf", seed="a", cards="sun, nova", sides="fronts")
        (page,) = sheetkit.inspect(kit.path)
        with pypdfium2.PdfDocument(kit.path) as pdf:
            text = pdf[0].get_textpage().get_text_range()
        return {piece["card"]: piece["markers"] for piece in page.pieces}, text, kit.name

    usual, own = printed("gempacked"), printed(layout("points: {nova: 47}"))
    assert own[0]["sun"] == usual[0]["sun"] and min(own[0]["nova"]) >= 1872 > max(usual[0]["nova"])
    assert "47" in own[1] and "47" not in usual[1] and own[2] != usual[2]


@pytest.mark.parametrize("only", ["aid", "rules"])
def test_the_aid_and_the_rulebook_show_the_points(layout, tmp_path, only):
    box = layout("points: {green_square: 13, blue_diamond: 17, sun: 0, nova: 29, rocket_11: 31}")
    with pypdfium2.PdfDocument(sheetkit.print_kit(box, tmp_path / "box.pdf", only=only).path) as pdf:
        text = pdf[len(pdf) - 1].get_textpage().get_text_range()
    assert all(words in text for words in ("13", "17", "0 points", "29 points", "9 / 31 points"))


def test_dealt_rockets_gain_points_wherever_the_boxs_points_allow(layout):
    design = sheetkit.load_layout(layout("points: {square: 2, diamond: 7, rocket_9: 8}")).source
    points, rockets = design.look.points, [piece for piece in deal_cards(design, "a").cards if piece.recipe]
    assert len(rockets) == 12 and all(points.of(each.recipe) < points[each.item] for each in rockets)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rockets: {rocket_11: {recipes: [[red_pip]]}}", ["rocket_11 wins 11 points for red_pip"]),
        ("rockets: {rocket_9: {price: 3, geminos: 2}}", ["Raise its price"]),
        ("points: {rocket_11: 30}", ["rocket_11 wins 30 points"]),
        ("points: {rocket_9: 1}", ["Lower its price"]),
        ("points: {square: 3, diamond: 15, rocket_9: 27, rocket_11: 33}", []),
        ("points: {square: 2, diamond: 7, nova: 9, rocket_9: 8}", []),
    ],
)
def test_a_rocket_far_from_its_price_is_a_warning(layout, text, words):
    warnings = [each.message for each in box_concerns(sheetkit.load_layout(layout(text)), {})]
    assert len(warnings) == len(words)
    assert all(part in str(warning) for part, warning in zip(words, warnings, strict=True))


def test_computer_players_follow_the_points_and_each_recipe_is_reported(layout):
    def played(text):
        return simulate(sheetkit.load_layout(layout(text)), 3, 6, "a", jobs=1)

    usual = played("rockets: {rocket_11: {count: 2, recipes: [[red_pip], [wild_diamond, wild_diamond]]}}")
    shares = {each.recipe: each.share for each in usual.recipes}
    assert (shares["red_pip",], shares["wild_diamond", "wild_diamond"]) == (1, 0)
    assert ("diamond", "square", "pip") in shares
    sunny = played("points: {red_dwarf: 30}")
    assert usual.cards["red_dwarf"].share < sunny.cards["red_dwarf"].share == 1
    assert sunny.winning_scores.least >= 30


def test_best_runs_agree_with_brute_force_under_any_points(monkeypatch):
    for number in range(40):
        random = Random(number)
        points = {str(card): random.randint(0, 12) for card in SCORING_CARDS}
        monkeypatch.setattr(brute_trades, "points", lambda name, points=points: points.get(name, 0))
        assert check_table(number, points)[0] is None
