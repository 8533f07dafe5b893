"""The computer players, the coach and the balance report under a layout's own rules."""

from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

import sheetkit
from sheetkit.api.layouts import layout_from_text
from sheetkit.cli.commands import review_text
from sheetkit.galactic.balance import report
from sheetkit.galactic.balance.trials import FlawKind, flaws_of
from sheetkit.galactic.coach.arrays import styles, totals_of
from sheetkit.galactic.coach.engine import Search, after_logged_round, planners_game, play_round
from sheetkit.galactic.coach.players import Greedy, Player, roll_dice
from sheetkit.galactic.prints import deal
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.play import Game
from sheetkit.galactic.rules.sheets import Line
from testkit.house_rules import oracle_points, with_random_rules


@pytest.fixture(scope="module")
def design():
    return sheetkit.load_layout("galactic").source


def layout(text):
    return layout_from_text(f"game: galactic\n{text}")


@pytest.mark.parametrize("seed", range(20))
def test_the_engines_totals_are_those_of_the_rules(design, seed):
    random = Random(seed)
    sheet = next(deal(with_random_rules(design, random), "rules", False)).sheet
    search, game = Search(sheet, style=random.choice(styles())), Game(sheet)
    rows = search.rows_of(game)
    for roll in roll_dice(random, sheet.rounds):
        play_round(search.field, rows, np.array([roll]))
        game = after_logged_round(search.field, game, rows, 0, roll)
        ruled = search.rows_of(game)
        assert totals_of(search.field, ruled)[0] == sum(oracle_points(sheet, game.markings()).values())
        if (rows.filled == ruled.filled).all():
            assert totals_of(search.field, rows)[0] == game.score().total
        rows = ruled
    assert game.is_over


@pytest.mark.parametrize(
    "play",
    [lambda sheet, rolls, _: planners_game(sheet, rolls), Greedy.play, Player().play],
    ids=["planner", "greedy", "sampler"],
)
def test_every_player_keeps_away_from_a_hazard(page, play):
    def diamonds(points):
        sheet = replace(page.sheet, rounds=4, scoring={**page.sheet.scoring, "diamond": Line(points)})
        games = (play(sheet, roll_dice(Random(seed), 4), Random(seed)) for seed in range(4))
        return fmean(game.counts[Element.DIAMOND] for game in games)

    prized = tuple(range(10, 80, 10))
    assert diamonds(tuple(-points for points in prized)) < diamonds(prized) / 2


def test_the_engine_digs_for_an_element_that_is_only_a_factor(page):
    def worth_of_rhodium(times):
        scoring = {**page.sheet.scoring, "diamond": Line(tuple(range(10, 80, 10)), times)}
        sheet = replace(page.sheet, scoring=scoring)
        return Search(sheet, style=styles()[0]).worth_of_elements(Game(sheet))[0]

    assert worth_of_rhodium(Element.RHODIUM) > worth_of_rhodium(Element.TITANIUM) + 20


def test_a_short_game_gets_hints_and_a_review_in_the_layouts_names(tmp_path):
    names = ", ".join(f"{element}: Thing{element.symbol}" for element in Element)
    own = layout(f"rounds: 3\nscoring: {{gold: [-5, -9], diamond: [30, 60, 90]}}\nnames: {{{names}}}")
    (page,) = sheetkit.deal(own, seed="short", players=1)
    game = sheetkit.Game(page)
    for round in (1, 2, 3):
        game.roll(round, 4)
        assert sheetkit.coach(game.record(), effort=0.05, jobs=1).hint[-1].round == round
        while not game.needs_roll and not game.is_over:
            game.push(next(game.legal_moves()))
    review = sheetkit.coach(game.record(), layout=own, output=tmp_path / "review.html", effort=0.2, jobs=1)
    assert (review.hint, review.notes, review.best.replay[-1].round) == (None, (), 3)
    assert review.total < review.par <= review.best.total and review.rounds
    for text in (review.report.read_text("utf-8"), review_text(review)):
        assert "Thing" in text and not [element for element in Element if element.label in text]


def test_the_balance_report_says_what_each_line_is_worth_by_its_own_name():
    faces = ", ".join(f'{number}: "##"' for number in range(1, 7))
    text = (
        "rounds: 3\nmine: Di Di St St\nbonuses: {row: 0, column: 0}\n"
        "names: {diamond: Ruby, stellarite: Eel}\n"
        "scoring: {diamond: {points: [1, 10], times: stellarite}, stellarite: [-15, -30]}\n"
        f"roll_sheet: {{blue: {{{faces}}}, white: {{{faces}}}}}"
    )
    found = report.balance(layout(text), games=2, seed="test", jobs=1)
    rows = [" ".join(line.split()) for line in report.balance_text(found).splitlines()]
    assert {"Ruby 20.0 20.0 1 10 x Eel (house rule)", "Eel -30.0 -30.0 -15 -30 (house rule)"} <= set(rows)
    assert report.balance_json(found)["planning_gain"] is None
    page = report.balance_html(found)
    assert "Diamond" not in page and "Stellarite" not in page and 'width="-' not in page


def test_a_factor_that_no_sheet_has_is_a_flaw_and_a_hazards_short_supply_is_none():
    text = (
        "scoring: {gold: {points: [2, 3], times: diamond}, stellarite: [-1, -3, -6]}\n"
        "elements: {diamond: 0, stellarite: 2}\nnames: {gold: Coin}"
    )
    (flaw,) = (each for each in flaws_of(layout(text).source) if each.kind is not FlawKind.HARMLESS)
    assert flaw.message.startswith('Coin always scores 0: it is multiplied by "diamond", and a sheet has no')
