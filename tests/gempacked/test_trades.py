import pytest

from sheetkit.gempacked.coach.runs import best_run
from sheetkit.gempacked.files.records import market_from_mapping
from sheetkit.gempacked.rules.components import STANDARD_POINTS, Card, buys_of, legal_trades, sales_of
from testkit.card_games import check_table


def colours(payments):
    return {" ".join(item.colour for item in payment) for payment in payments}


def market(**parts):
    return market_from_mapping(parts)


def test_points_are_those_of_the_scoring_chart():
    chart = {11: "rocket_11", 9: "rocket_9", 8: "wild_diamond", 6: "nova", 2: "red_dwarf"}
    chart |= {5: "red_diamond yellow_diamond blue_diamond", 3: "orange_diamond green_diamond purple_diamond"}
    chart |= {0: "chomet small_asteroid medium_asteroid large_asteroid"}
    expected = {name: points for points, names in chart.items() for name in names.split()}
    assert {card: STANDARD_POINTS[card] for card in Card} == dict.fromkeys(Card, 1) | expected


@pytest.mark.parametrize(("shape", "paid_in"), [("square", "pip"), ("diamond", "square")])
@pytest.mark.parametrize(
    ("colour", "mix"),
    [
        ("red", ""),
        ("yellow", ""),
        ("blue", ""),
        ("purple", "red blue"),
        ("orange", "red yellow"),
        ("green", "yellow blue"),
    ],
)
def test_a_colour_is_two_of_itself_or_its_mix_and_wilds_only_buy(shape, paid_in, colour, mix):
    card = Card(f"{colour}_{shape}")
    plain = {f"{colour} {colour}", mix} - {""}
    wild = {f"{part} wild" for part in (colour, "wild", *mix.split())}
    assert colours(buy.pay for buy in buys_of(card)) == plain | wild
    assert {item.shape for buy in buys_of(card) for item in buy.pay} == {paid_in}
    assert colours(sale.receive for sale in sales_of(card)) == (plain if shape == "square" else set())


def test_a_wild_takes_two_wilds_or_a_wild_and_two_different_or_four_different():
    prices = colours(buy.pay for buy in buys_of(Card.WILD_SQUARE))
    assert len(prices) == 1 + 15 + 15
    assert {"wild wild", "red green wild", "red yellow blue purple"} <= prices
    assert not {"red red wild", "red wild", "red red yellow blue", "red wild wild"} & prices
    assert colours(buy.pay for buy in buys_of(Card.WILD_DIAMOND)) == prices
    assert colours(sale.receive for sale in sales_of(Card.WILD_SQUARE)) == prices


@pytest.mark.parametrize(
    ("goal", "count", "shape"), [("sun", 3, "pip"), ("red_dwarf", 5, "pip"), ("nova", 3, "square")]
)
def test_sun_red_dwarf_and_nova_take_any_colours(goal, count, shape):
    hand = [f"{colour}_{shape}" for colour in ("red", "red", "wild", "green", "blue")][:count]
    assert [sorted(buy.pay) for buy in legal_trades(market(hand=hand, goals=[goal]))] == [sorted(hand)]
    assert not legal_trades(market(hand=hand[1:], goals=[goal]))


@pytest.mark.parametrize(
    ("hand", "buys"),
    [
        ("red_diamond green_square blue_pip", True),
        ("red_diamond wild_square wild_pip", True),
        ("wild_diamond green_square blue_pip", False),
        ("red_diamond yellow_square blue_square blue_pip", False),
        ("red_diamond green_square wild_square", False),
    ],
)
def test_a_rocket_takes_its_own_geminos_or_a_wild_pip_or_square(hand, buys):
    rocket = {"card": "rocket_9", "recipe": ["red_diamond", "green_square", "blue_pip"]}
    assert bool(legal_trades(market(hand=hand, goals=[rocket]))) is buys


def test_a_sale_needs_its_pips_in_the_pool():
    assert not legal_trades(market(hand="red_square", pool="red, wild, wild"))
    assert len(legal_trades(market(hand="2 red_square", pool="3 red"))) == 1


def test_the_best_run_may_start_with_a_loss():
    run = best_run(
        market(hand="purple_square, red_square, red_pip", pool="red, blue", grid="red_square, red_diamond")
    )
    assert [(step.action, step.card) for step in run.steps] == [
        ("sell", "purple_square"), ("buy", "red_square"), ("buy", "red_diamond"),
    ]  # fmt: skip
    assert (run.gain, run.proven) == (3, True)


def test_the_pips_paid_for_a_red_dwarf_can_be_bought_back():
    run = best_run(market(hand="purple_square, 6 green_pip, 2 purple_pip", goals="2 red_dwarf"))
    assert ([step.card for step in run.steps], run.gain) == (["red_dwarf", "purple_square", "red_dwarf"], 3)


def test_a_search_that_is_cut_short_says_so_and_still_gains():
    run = best_run(market(hand="4 red_pip", grid="2 red_square, red_diamond"), budget=1)
    assert (run.gain, run.proven) == (5, False)


def test_random_tables_agree_with_brute_force():
    checked = [check_table(number) for number in range(60)]
    assert [fault for fault, _ in checked] == [None] * 60
    assert max(length for _, length in checked) >= 4
