import pytest

from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings, haul_of
from tests.galactic.tiny import cells, tiny_sheet


def points(counts, **rest):
    return score_of(Haul({Element(name): count for name, count in counts.items()}, **rest)).points


def test_an_empty_haul_scores_nothing_on_eleven_lines():
    names = "metals gold diamond stellarite getterite space_pearl nebulite crescentite linearite boulderite"
    assert points({}) == dict.fromkeys([*names.split(), "uranium", "total"], 0)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("gold", [2, 5, 8, 11, 10, 14, 19, 25]),
        ("diamond", [4, 8, 12, 16, 20, 24, 28]),
        ("stellarite", [2, 5, 9, 14, 21, 30]),
        ("space_pearl", [1, 2, 3, 4]),
        ("crescentite", [2, 5, 7, 10, 13]),
        ("linearite", [1, 2, 3]),
        ("boulderite", [2, 4, 7]),
    ],
)
def test_a_track_has_the_rulebooks_values_and_no_more(page, name, values):
    ones = {"gold": 1, "lithium": 1, "explodium": 1, "uranium": 1}
    scored = [
        points(ones | {name: count}, lines=1, boulders=1, pearl_choice=Element.GOLD)[name]
        for count in range(1, page.sheet.capacity[name] + 1)
    ]
    assert scored == values


@pytest.mark.parametrize("scarce", ["rhodium", "titanium", "platinum"])
def test_metals_score_by_full_sets(scarce):
    full = {"rhodium": 7, "titanium": 7, "platinum": 7}
    assert [points(full | {scarce: sets})["metals"] for sets in range(8)] == [0, 2, 5, 10, 16, 23, 33, 45]


def test_getterite_scores_by_different_numbers():
    scored = [points({"getterite": 7}, getterite=(1, *range(1, n + 1)))["getterite"] for n in range(1, 7)]
    assert scored == [1, 3, 9, 17, 28, 39]


def test_nebulite_counts_itself_among_the_gem_types(page):
    counts = range(1, page.sheet.capacity["nebulite"] + 1)
    assert [points({"nebulite": n, "diamond": 2})["nebulite"] for n in counts] == [1 * 1, 2 * 2, 4 * 2]


def test_only_the_eight_gems_held_twice_multiply_nebulite():
    counting = {name for name in Element if points({"nebulite": 1, name: 2})["nebulite"]}
    gems = "diamond stellarite getterite space_pearl nebulite crescentite linearite boulderite"
    assert counting == set(gems.split())
    assert points(dict.fromkeys(Element, 1))["nebulite"] == 0


@pytest.mark.parametrize(
    ("choice", "score"), [("gold", 15), ("diamond", 6), ("stellarite", 0), ("getterite", 3)]
)
def test_space_pearls_multiply_the_chosen_element(choice, score):
    counts = {"space_pearl": 3, "gold": 5, "diamond": 2, "getterite": 1}
    assert points(counts, pearl_choice=Element(choice))["space_pearl"] == score


def test_linearite_and_boulderite_multiply_lines_and_boulders():
    scored = points({"linearite": 3, "boulderite": 3}, lines=5, boulders=2)
    assert (scored["linearite"], scored["boulderite"], scored["total"]) == (15, 14, 29)


@pytest.mark.parametrize(("used", "score"), [(0, 3), (2, 1), (4, 0)])
def test_unused_uranium_scores_one_each_and_never_less_than_nothing(used, score):
    assert points({"uranium": 3}, uranium_used=used)["uranium"] == score


def test_a_missing_choice_scores_nothing():
    scored = points({"space_pearl": 4, "getterite": 2, "gold": 1})
    assert (scored["space_pearl"], scored["getterite"]) == (0, 0)


def haul(row, dug, **markings):
    return haul_of(tiny_sheet(row), Markings(dict.fromkeys(cells(dug), Mark.DUG), **markings))


def test_the_score_comes_from_the_mine_and_not_from_the_circles():
    assert score_of(haul("Di Di Di", "A1 B1", tracks={Element.DIAMOND: 7, Element.GOLD: 1})).total == 8


def test_numbers_without_a_getterite_do_not_score():
    assert haul("Ge Ge", "A1", getterite=(4, 5)).getterite == (4,)


@pytest.mark.parametrize(
    ("dug", "purchase", "bought"),
    [("A1 B1 C1 D1 E1", "stellarite", 1), ("A1 B1 C1 D1", "stellarite", 0), ("A1 B1 C1 D1 E1", "diamond", 0)],
)
def test_a_purchase_counts_only_with_five_gold_and_from_the_shop(dug, purchase, bought):
    assert haul("Au Au Au Au Au", dug, gold_purchase=Element(purchase))[purchase] == bought
