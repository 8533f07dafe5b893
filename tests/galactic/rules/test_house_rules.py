"""Rounds, scoring and names of a layout's own."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from sheetkit import SheetkitError, Verdict, load_layout, score
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.dealing.design import deal_roll_sheet, deal_sheet
from sheetkit.galactic.dealing.fairness import Dealer
from sheetkit.galactic.files.layouts import sheet_lines
from sheetkit.galactic.formats.pages import BLANK, DigPage, Reading, SheetRecord
from sheetkit.galactic.judge.corrections import DICE_ORDER, SWAPPED, with_correction
from sheetkit.galactic.judge.ranking import best_case_of
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.referee import Rule, rule_on
from sheetkit.galactic.reports import field_values
from sheetkit.galactic.rules.mines import METALS, PEARL_CHOICES, Element, Names
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import STANDARD_SCORING, Factor, Haul, Line, Mark, haul_of
from sheetkit.scoreboard import Submission
from sheetkit.scores import Doubt
from testkit.house_rules import oracle_points, with_random_rules
from testkit.refereeing.games import with_dots
from tests.players import alone, saved

HOUSE = """rounds: 6
scoring:
  metals: [3, 8, 15, 24]
  stellarite: [-1, -3, -6]
  nebulite: {points: [2, 3], times: lines}
  linearite: {points: [4, 9], times: none}
  boulderite: [5]
  getterite: [2, 4, 8, 16]
  uranium: 2
names: {gold: Coin, boulder: [Reef, Reefs]}
"""


@pytest.fixture
def design(save):
    return lambda keys: load_layout(save("game: galactic\n" + keys)).source


def played(design, random):
    sheet = deal_sheet(design, deal_roll_sheet(design, random), random)
    rolls = [Roll(random.randint(1, 6), random.randint(1, 6)) for _ in range(sheet.rounds)]
    return Player(tries=1).play(sheet, rolls, random)


def judged(game, **changes):
    return alone(SheetRecord(DigPage(game.sheet, 1, 1), replace(game.markings(), **changes)))


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 200), marks=pytest.mark.sweep)])
def test_random_rules_score_as_the_oracle_does_and_honest_games_are_proved(standard_design, seeds):
    for seed in seeds:
        game = played(with_random_rules(standard_design, random := Random(seed)), random)
        result, expected = judged(game), oracle_points(game.sheet, game.markings())
        assert game.is_over
        assert result.score.points == game.score().points == {**expected, "total": sum(expected.values())}
        assert (result.verdict, result.findings, result.doubts, result.notes) == (Verdict.LEGAL, (), (), ())


def photographed(game, misread):
    page, values = DigPage(game.sheet, 1, 1), field_values(game.markings())
    reading = Reading(
        page, defaultdict(lambda: {BLANK: 1.0}, {n: {v: 1.0} for n, v in values.items()} | misread)
    )
    return alone(Submission("photo", SheetRecord(page, first_reading(reading), checked={}), reading=reading))


def test_a_faint_mark_is_settled_or_asked_about_under_any_rules(standard_design):
    for seed in range(12):
        game = played(with_random_rules(standard_design, random := Random(seed)), random)
        cell, mark = random.choice(sorted(game.markings().marks.items()))
        result = photographed(game, {f"cell.{cell}": {BLANK: 0.7, mark: 0.3}})
        assert (result.verdict is Verdict.ILLEGAL, result.findings) == (False, ())
        assert result.doubts or (result.verdict, result.total) == (Verdict.LEGAL, game.score().total)


def test_a_one_that_looks_like_a_seven_is_a_one_in_a_game_of_six_rounds(standard_design):
    game = played(replace(standard_design, rounds=6), Random(0))
    result = photographed(game, {f"cell.{game.steps[0].cells[0]}": {"7": 0.999, "1": 0.001}})
    assert (result.verdict, result.doubts) == (Verdict.LEGAL, ())
    assert result.record.markings.marks == game.markings().marks


def test_the_dice_of_a_short_game_can_be_swapped(standard_design):
    sheet = played(replace(standard_design, rounds=3), Random(0)).sheet
    log = {f"roll.{n}.{die}": {face: 1.0} for n in (1, 2, 3) for die, face in (("blue", "1"), ("white", "2"))}
    swapped = with_correction(Reading(DigPage(sheet, 1, 1), log), {DICE_ORDER: SWAPPED})
    assert [*swapped.guesses.values()] == [{"2": 1.0}, {"1": 1.0}] * 3


def test_a_short_game_in_dots_is_proved(standard_design):
    for seed in range(10):
        game = played(replace(standard_design, rounds=3 + seed % 3), random := Random(seed))
        ruling = rule_on(game.sheet, with_dots(game, random))
        assert (ruling.verdict, ruling.faults, ruling.stopped_early) == (Verdict.LEGAL, (), False)


def test_a_round_after_the_last_is_named(standard_design):
    game = played(replace(standard_design, rounds=7), Random(0))
    markings = game.markings()
    (fault,) = rule_on(replace(game.sheet, rounds=6), markings).faults
    assert fault.rule is Rule.WRONG_LABEL
    assert set(fault.cells) == {cell for cell, mark in markings.marks.items() if mark is Mark.ROUND_7}


def test_dice_after_the_last_round_are_not_dropped_in_silence(standard_design):
    game = played(replace(standard_design, rounds=4), Random(0))
    result = judged(game, rolls=(*game.rolls, Roll(1, 1)))
    assert (result.verdict, [note.kind for note in result.notes]) == (Verdict.LEGAL, ["dice_unused"])


def test_no_answer_to_the_doubts_beats_the_best_case_under_any_rules(standard_design):
    for seed in range(25):
        game = played(with_random_rules(standard_design, random := Random(seed)), random)
        result, markings = judged(game), game.markings()
        cells = random.sample(sorted(markings.marks), 4)
        fields = [*(f"cell.{cell}" for cell in cells), "getterite.1", "pearl_choice", "uranium_used"]
        ceiling = best_case_of(replace(result, doubts=tuple(Doubt(field, "", (), "") for field in fields)))
        for _ in range(20):
            marks = markings.marks | {cell: random.choice([None, Mark.DUG, Mark.EXPLOSION]) for cell in cells}
            other = replace(
                markings,
                marks={cell: mark for cell, mark in marks.items() if mark},
                getterite=(*random.sample(range(1, 7), random.randint(0, 1)), *markings.getterite[1:]),
                pearl_choice=random.choice([None, *PEARL_CHOICES]),
                uranium_used=random.randint(0, 4),
            )
            assert score_of(haul_of(game.sheet, other)).total <= ceiling


def test_tracks_digs_and_supply_follow_the_scoring(design):
    house = design(HOUSE)
    assert house.rounds == 6
    assert house.scoring["nebulite"] == Line((2, 3), Factor.LINES)
    assert house.scoring["boulderite"] == Line((5,), Factor.BOULDERS)
    assert house.scoring["gold"] == STANDARD_SCORING["gold"]
    assert [(house.capacity[metal], [*house.bonus_digs[metal]]) for metal in METALS] == [(4, [4])] * 3
    assert house.capacity[Element.GETTERITE] == 7
    assert house.names == Names((("gold", "Coin", "Coin"), ("boulder", "Reef", "Reefs")))
    mine = deal_sheet(house, deal_roll_sheet(house, Random(0)), Random(0)).mine
    held = [*mine.cells.values(), *(element for goal in mine.goals for element in goal.bonus)]
    assert {element: held.count(element) for element in Element} == house.capacity


def test_a_metals_dig_is_given_at_its_last_circle_or_the_standard_one(design):
    house = design('scoring: {metals: [3, 8]}\nbonus_digs: {rhodium: {2: "#"}, titanium: {7: "#"}}')
    assert house.bonus_digs[Element.RHODIUM] == house.bonus_digs[Element.TITANIUM]
    assert [*house.bonus_digs[Element.TITANIUM]] == [2]


def test_there_is_no_shop_under_five_gold(design, save):
    assert design("scoring: {gold: [1, 2, 3, 4, 5]}").gold_shop
    assert not design("scoring: {gold: [1, 2, 3, 4]}").gold_shop
    layout = load_layout(save("game: galactic\nscoring: {gold: [1]}\ngold_shop: [diamond]"))
    assert [(note.line, "no shop" in note.message) for note in layout.notes] == [(3, True)]


def test_a_sheet_written_as_a_layout_keeps_its_rules(standard_design, save):
    for seed in range(5):
        sheet = played(with_random_rules(standard_design, random := Random(seed)), random).sheet
        again = load_layout(save("\n".join(sheet_lines(sheet)))).source
        assert deal_sheet(again, deal_roll_sheet(again, random), random) == sheet


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("rounds: 2", "from 3 to 9"),
        ("rounds: 10", "from 3 to 9"),
        ("scoring: {gold: [1, 2, 3, 4, 5, 6, 7, 8, 9]}", "8 circles at most. Take 1 out"),
        ("scoring: {getterite: [1, 2, 3, 4, 5, 6, 7]}", "a die has 6 numbers"),
        ("scoring: {gold: [1, 100]}", "from -99 to 99"),
        ("scoring: {gold: [1.5]}", "whole number"),
        ("scoring: {gold: []}", "needs its points"),
        ("scoring: {gold: 3}", "as in [3, 6, 9]"),
        ("scoring: {uranium: [1, 2]}", "takes one number"),
        ("scoring: {gold: {times: linez}}", 'Did you mean "lines"?'),
        ("scoring: {gold: {times: choice}}", "is not a factor"),
        ("scoring: {gold: {pionts: [1]}}", 'Did you mean "points"?'),
        ("scoring: {space_pearl: {times: lines}}", 'takes no "times"'),
        ("scoring: {rhodium: [1]}", 'Write "metals"'),
        ("scoring: {lithium: [1]}", "scores no points"),
        ("scoring: {glod: [1]}", 'Did you mean "gold"?'),
        ("names: {gold: [A, B, C]}", "takes one name"),
        ("names: {gold: Diamond}", "would have one name"),
        (f"names: {{gold: {'x' * 25}}}", "too long"),
        ("names: {coin: Gold}", "is not an element"),
    ],
)
def test_bad_rules_are_refused_with_their_line(design, keys, words):
    with pytest.raises(SheetkitError) as caught:
        design(keys)
    assert [(remark.line, words in remark.message) for remark in caught.value.remarks] == [(2, True)]


def test_arithmetic_shows_the_house_rules():
    scoring = {**STANDARD_SCORING, "gold": Line((-2, -5), Element.DIAMOND), "uranium": Line((3,))}
    counts = {Element.GOLD: 2, Element.DIAMOND: 3, Element.URANIUM: 3}
    lines = score_of(Haul(counts, uranium_used=1, scoring=scoring)).lines
    assert lines["gold"].arithmetic == "2 Gold: -5 x 3 Diamond = -15"
    assert lines["uranium"].arithmetic == "3 Uranium, 1 used: 2 x 3 = 6"


def test_names_are_put_in_with_their_number_and_article():
    names = Names((("gold", "Ingot", "Ingots"), ("diamond", "Gold", "Gold"), ("boulder", "Reef", "Reefs")))
    text = 'A Gold, 1 Gold, 3 Gold, 2 Diamond and 2 Boulderite: 4 x 2 boulders. Add "boulders" to track.gold.'
    assert names.put_in(text) == (
        'An Ingot, 1 Ingot, 3 Ingots, 2 Gold and 2 Boulderite: 4 x 2 Reefs. Add "boulders" to track.gold.'
    )


def test_a_tally_takes_the_layouts_rules_and_keeps_them_when_it_is_saved(save, tmp_path):
    (layout := tmp_path / "house.yaml").write_text("game: galactic\n" + HOUSE)
    tally = save("game: galactic\ntracks: {stellarite: 3, linearite: 2, uranium: 2}")
    (result,) = score(tally, layout=layout).results
    (again,) = score(saved(tmp_path / "again.yaml", result.record)).results
    assert result.total == again.total == -6 + 9 + 4


def test_hazards_keep_their_places_from_sheet_to_sheet_and_no_bonus_pays_one():
    cinder = load_layout("cinder").source
    dealer = Dealer(cinder, deal_roll_sheet(cinder, Random(0)), Random(0))
    mines = [dealer.deal(number, Random(number)).mine for number in (1, 3, 5, 7)]
    hazards = {Element.STELLARITE, Element.BOULDERITE}
    assert len({frozenset(cell for cell in mine.cells if mine.cells[cell] in hazards) for mine in mines}) == 1
    assert len({tuple(mine.cells.values()) for mine in mines}) == len(mines)
    assert not any(hazards.intersection(goal.bonus) for mine in mines for goal in mine.goals)
