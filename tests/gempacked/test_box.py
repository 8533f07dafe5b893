from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from sheetkit.gempacked.files.layouts import default_box
from sheetkit.gempacked.rules.box import Deck, deal_box
from sheetkit.gempacked.rules.components import (
    ACTION_CARDS,
    STANDARD_POINTS,
    STARS,
    WORTH_IN_PIPS,
    Card,
    Shape,
)
from sheetkit.gempacked.rules.play import ShortBoxError, set_up


def test_the_box_has_two_decks_of_49_twelve_rockets_and_two_packs_of_50(box):
    assert Counter(piece.deck for piece in box.cards) == {"gold": 49, "blue": 49, None: 12}
    assert Counter(piece.deck for piece in box.tokens) == {"gold": 50, "blue": 50}
    assert len({(piece.item, piece.copy) for piece in box.cards + box.tokens}) == 210
    for deck in Deck:
        others = [piece.item for piece in box.cards if piece.deck is deck and not piece.item.shape]
        assert others == [*STARS, *ACTION_CARDS]


@pytest.mark.parametrize(("players", "cards", "tokens"), [(2, 60, 50), (3, 61, 100), (4, 110, 100)])
def test_a_small_table_needs_part_of_the_box_and_every_rocket(box, players, cards, tokens):
    part = box.for_players(players)
    assert (len(part.cards), len(part.tokens)) == (cards, tokens)
    assert sum(bool(piece.recipe) for piece in part.cards) == 12


@pytest.mark.parametrize("seed", range(10))
def test_rockets_differ_keep_to_their_price_and_pay(seed):
    rockets = [piece for piece in deal_box(default_box(), Random(seed)).cards if piece.recipe]
    assert len({piece.recipe for piece in rockets}) == 12
    for rocket in rockets:
        price = sum(WORTH_IN_PIPS[item.shape] for item in rocket.recipe)
        assert price in {Card.ROCKET_9: [7], Card.ROCKET_11: [8, 9]}[rocket.item]
        assert STANDARD_POINTS.of(rocket.recipe) < STANDARD_POINTS[rocket.item]


def test_the_seed_deals_a_count_that_is_a_range():
    design = replace(default_box(), cards={**default_box().cards, Deck.BLUE: {Card.NOVA: range(1, 4)}})
    boxes = (deal_box(design, Random(seed)) for seed in range(20))
    assert {sum(piece.deck is Deck.BLUE for piece in box.cards) for box in boxes} == {1, 2, 3}


@pytest.mark.parametrize(
    ("players", "cards", "pips", "grid", "diamonds", "stars"),
    [
        (2, 46, 50, 9, 3, "sun nova"),
        (3, 46, 60, 9, 3, "sun red_dwarf nova"),
        (4, 92, 80, 12, 4, "sun sun red_dwarf nova nova"),
        (5, 92, 100, 12, 4, "sun sun red_dwarf red_dwarf nova nova"),
    ],
)
def test_set_up_follows_the_rulebook(box, players, cards, pips, grid, diamonds, stars):
    openings = [set_up(box, players, Random(seed)) for seed in range(60)]
    for opening in openings:
        assert [goal.card for goal in opening.goals if not goal.recipe] == stars.split()
        assert len({goal for goal in opening.goals if goal.recipe}) == players + 2
        assert (len(opening.grid), len(opening.deck)) == (grid, cards - grid)
        assert all(card.shape for card in opening.grid)
        assert set(ACTION_CARDS) <= set(opening.deck) and not set(STARS) & set(opening.deck)
        assert list(map(len, opening.hands)) == [2] * players
        assert len(opening.pile) == pips - 2 * players
    assert max(sum(card.shape is Shape.DIAMOND for card in each.grid) for each in openings) == diamonds


@pytest.mark.parametrize(("round", "shares"), [(1, [0, 1, 2, 2]), (2, [2, 0, 1, 2]), (3, [2, 2, 0, 1])])
def test_advanced_play_rotates_the_first_player_who_starts_without_pips(box, round, shares):
    opening = set_up(box, 4, Random(0), round)
    assert (opening.first_seat, list(map(len, opening.hands))) == (round - 1, shares)


def test_a_box_that_cannot_be_set_up_says_why(box):
    diamonds = tuple(piece for piece in box.cards if piece.item.shape is not Shape.SQUARE)
    with pytest.raises(ShortBoxError, match="Add Squares") as no_grid:
        set_up(replace(box, cards=diamonds), 2, Random(0))
    with pytest.raises(ShortBoxError, match="4 Pips are too few") as no_pile:
        set_up(replace(box, tokens=box.tokens[:4]), 2, Random(0))
    assert (no_grid.value.key, no_pile.value.key) == ("cards", "pips")
