from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from sheetkit.gempacked.coach.player import Outcome, summarise
from sheetkit.gempacked.files.layouts import default_box
from sheetkit.gempacked.rules.components import Action, Card, Goal, Pip, Trade, legal_trades
from sheetkit.gempacked.rules.play import Game, IllegalMove, Phase, face_down, set_up
from testkit.card_games import MOST_TURNS, pieces_of, play_checked

RED, BLUE, GREEN = Card.RED_SQUARE, Card.BLUE_SQUARE, Card.GREEN_SQUARE
BUY_RED = Trade(Action.BUY, RED, (Pip.RED, Pip.RED))


@pytest.fixture
def start(box):
    """A game with only red Pips and one red Square, at `gap`. The deck is given from its top."""

    def start(players=3, deck=(GREEN,) * 20, pile=(Pip.RED,) * 30, gap=4, round=None, **changes):
        opening = set_up(box, players, Random(0), round)
        grid = tuple(RED if place == gap else BLUE for place in range(len(opening.grid)))
        hands = tuple((Pip.RED,) * len(hand) for hand in opening.hands)
        changes = {"grid": grid, "deck": deck[::-1], "pile": pile[::-1], "hands": hands} | changes
        return Game(replace(opening, **changes), Random(0))

    return start


def buy_and_end(game):
    game.draw()
    game.trade(BUY_RED)
    game.end_turn()


def pips(game):
    return [hand.pips for hand in game.hands]


def seats_until_the_end(game):
    seats = []
    while game.phase is not Phase.OVER:
        seats.append(game.active)
        game.draw()
        game.end_turn()
    return seats


def test_a_turn_draws_two_pays_to_the_pool_and_refills_only_at_its_end(start):
    game = start()
    assert not game.pool
    game.draw()
    assert pips(game) == [4, 2, 2]
    game.trade(BUY_RED)
    assert (game.grid[4], game.pool, game.hands[0].cards) == (None, {Pip.RED: 2}, (RED,))
    game.end_turn()
    assert (game.grid[4], game.active) == (GREEN, 1)


def test_a_sold_square_is_discarded_and_its_pips_leave_the_pool(start):
    game = start()
    game.draw()
    game.trade(BUY_RED)
    game.trade(Trade(Action.SELL, RED, receive=(Pip.RED, Pip.RED)))
    assert (game.discards, game.pool.total(), pips(game)[0]) == ([RED], 0, 4)


def test_a_goal_is_bought_once(start):
    game, sun = start(hands=((Pip.RED,) * 4, (), ())), Trade(Action.BUY, Card.SUN, (Pip.RED,) * 3)
    game.draw()
    game.trade(sun)
    assert Goal(Card.SUN) not in game.goals and game.pool.total() == 3
    with pytest.raises(IllegalMove, match="on offer"):
        game.trade(sun)


@pytest.mark.parametrize(
    "trade",
    [
        Trade(Action.BUY, BLUE, (Pip.RED, Pip.RED)),
        Trade(Action.BUY, BLUE, (Pip.BLUE, Pip.BLUE)),
        Trade(Action.BUY, Card.ROCKET_9, (Pip.RED,), recipe=(Pip.RED,)),
        Trade(Action.SELL, RED, receive=(Pip.RED, Pip.RED)),
    ],
)
def test_an_illegal_trade_changes_nothing(start, trade):
    game = start()
    game.draw()
    before = game.market
    with pytest.raises(IllegalMove):
        game.trade(trade)
    assert game.market == before


def test_moves_come_in_their_order(start):
    game = start()
    with pytest.raises(IllegalMove):
        game.trade(BUY_RED)
    game.draw()
    with pytest.raises(IllegalMove):
        game.draw()


@pytest.mark.parametrize(("players", "size", "needed"), [(2, 9, 7), (3, 9, 7), (4, 12, 9), (5, 12, 9)])
def test_enough_diamonds_allow_a_refresh_which_ignores_action_cards(start, players, size, needed):
    def with_diamonds(count):
        grid = (Card.RED_DIAMOND,) * count + (BLUE,) * (size - count)
        return start(players, (Card.LARGE_ASTEROID, Card.CHOMET, *[Card.BLUE_DIAMOND] * 12), grid=grid)

    with pytest.raises(IllegalMove):
        with_diamonds(needed - 1).refresh()
    game = with_diamonds(needed)
    game.refresh()
    assert (game.grid, len(game.discards), pips(game)) == (
        [Card.BLUE_DIAMOND] * size,
        size + 2,
        [2] * players,
    )
    assert not game.may_refresh


@pytest.mark.parametrize(
    ("card", "each"), [("small_asteroid", 1), ("medium_asteroid", 2), ("large_asteroid", 3)]
)
def test_an_asteroid_deals_pips_to_all_and_is_replaced(start, card, each):
    game = start(deck=(Card(card), GREEN))
    buy_and_end(game)
    assert (pips(game), game.grid[4], game.discards) == ([2 + each] * 3, GREEN, [card])


def test_an_asteroid_deals_one_at_a_time_from_the_next_player_and_may_end_the_game(start):
    pile = (Pip.RED, Pip.RED, Pip.BLUE, Pip.GREEN, Pip.WILD, Pip.YELLOW)
    game = start(deck=(Card.LARGE_ASTEROID, GREEN), pile=pile, hands=((), (), ()))
    buy_and_end(game)
    held = [set(seat.elements()) for seat in game.seats]
    assert held == [{RED, Pip.WILD}, {Pip.BLUE, Pip.YELLOW}, {Pip.GREEN}]
    assert seats_until_the_end(game) == [1, 2, 0]


@pytest.mark.parametrize(("pile", "seats"), [(1, [0, 1, 2]), (2, [0, 1, 2]), (3, [0, 1, 2, 0])])
def test_after_the_last_pip_each_other_player_has_one_turn(start, pile, seats):
    assert seats_until_the_end(start(pile=(Pip.RED,) * pile)) == seats


def test_an_asteroid_in_the_last_round_adds_no_turn(start):
    game = start(deck=(Card.SMALL_ASTEROID, GREEN), pile=(Pip.RED,) * 2)
    buy_and_end(game)
    assert seats_until_the_end(game) == [1, 2]


def test_each_player_discards_a_card_beside_the_chomet_from_the_next_on(start):
    game = start(deck=(Card.CHOMET, *[GREEN] * 9))
    buy_and_end(game)
    assert game.beside_chomet == [0, 1, 2, 3, 5, 6, 7, 8]
    for seat, place in ((1, 0), (2, 5), (0, 8)):
        assert game.choosers[0] == seat
        game.discard(place)
    assert [place for place, card in enumerate(game.grid) if card is GREEN] == [0, 4, 5, 8]
    assert (game.discards, game.active) == ([BLUE, BLUE, BLUE, Card.CHOMET], 1)


def test_a_chomet_in_a_corner_leaves_when_nothing_is_beside_it(start):
    game = start(5, deck=(Card.CHOMET, *[GREEN] * 9), gap=3)
    buy_and_end(game)
    with pytest.raises(IllegalMove):
        game.discard(4)
    for place in (2, 6, 7):
        game.discard(place)
    assert (game.phase, game.grid.count(GREEN)) == (Phase.STARTING, 4)


def test_the_discards_become_the_deck_when_it_runs_out(start):
    game = start(deck=())
    game.discards.append(GREEN)
    buy_and_end(game)
    assert (game.grid[4], game.discards) == (GREEN, [])


def test_a_deck_of_only_action_cards_leaves_a_gap(start):
    game = start(deck=(Card.SMALL_ASTEROID,))
    buy_and_end(game)
    assert (game.grid[4], pips(game), game.active) == (None, [3, 3, 3], 1)


def test_advanced_rounds_hide_more_and_more():
    assert [face_down(round, 2) for round in (None, 1, 2, 3)] == [0, 0, 1, 2]


@pytest.mark.parametrize("players", [2, 5])
def test_random_legal_moves_make_and_lose_nothing(box, players):
    random = Random(players)
    game = Game(set_up(box, players, random), random)
    pieces = pieces_of(game)
    while game.phase is not Phase.OVER:
        game.draw()
        while random.random() < 0.8 and (trades := legal_trades(game.market)):
            game.trade(random.choice(trades))
            assert pieces_of(game) == pieces
        game.end_turn()
        while game.phase is Phase.CHOMET:
            assert pieces_of(game) == pieces
            game.discard(random.choice(game.beside_chomet))
    assert pieces_of(game) == pieces and not game.pile


def test_computer_players_finish_their_games_with_every_piece():
    assert all(kept and turns < MOST_TURNS for turns, kept in map(play_checked, range(20)))


def test_a_summary_splits_shared_wins_and_finds_what_nobody_buys():
    offered, bought = Counter([RED, RED, Card.SUN, Card.CHOMET]), Counter([RED])
    summary = summarise(
        [Outcome(10, (8, 4), (0,), offered, bought), Outcome(20, (6, 6), (0, 1), offered, bought)],
        default_box(),
    )
    assert (summary.turns.mean, summary.scores.mean, summary.winning_scores.mean) == (15, 6, 7)
    assert (summary.wins_by_seat, summary.first_player_edge, summary.shared_wins) == ((0.75, 0.25), 0.25, 0.5)
    assert (summary.cards[RED].share, summary.unwanted) == (0.5, (Card.SUN,))
