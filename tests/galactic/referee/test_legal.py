"""Sheets that must not be accused. Unless a test says otherwise, the dice offer a domino or a line of 5."""

import pytest

from sheetkit.galactic.referee import Ruling, rule_on, search
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.play import Power
from sheetkit.scores import Verdict
from tests.galactic.referee.drawn import judge, markings, sheet, summary

LEGAL = (Verdict.LEGAL,)
NINE_DOMINOES = "11223344/88776655/99"
NINE_IN_DOTS = "......../......../.."


def test_a_blank_sheet_is_legal_with_an_empty_replay():
    assert judge("", "") == Ruling(Verdict.LEGAL)
    assert not judge("", "").stopped_early


@pytest.mark.parametrize("marks", [NINE_DOMINOES, NINE_IN_DOTS, "1.2..3../8.77..../.9"])
def test_a_complete_game_has_a_step_for_each_piece(marks):
    ruling = judge("", marks)
    assert summary(ruling) == LEGAL
    assert [(step.round, step.source, len(step.cells)) for step in ruling.replay] == [
        (round, "blue", 2) for round in range(1, 10)
    ]
    assert (ruling.rounds_played, ruling.stopped_early) == (9, False)


def test_unknown_dice_are_chosen_to_fit_the_shape_and_the_getterite():
    ruling = judge(".. .. Ge", "112222", "12 ??", getterite=(3,))
    assert summary(ruling) == LEGAL
    assert ruling.rolls == (Roll(1, 2), Roll(6, 3))


@pytest.mark.parametrize("marks", ["112233", "......"])
def test_a_game_that_stopped_early_has_no_fault(marks):
    ruling = judge("", marks)
    assert summary(ruling) == LEGAL
    assert (ruling.stopped_early, ruling.rounds_played) == (True, 3)


def test_a_round_left_out_is_a_fault_on_a_legal_sheet():
    assert summary(judge("", "1133")) == (Verdict.LEGAL, ("round_left_out", 2, ""))


@pytest.mark.parametrize(("element", "words"), [("Li", "Lithium bonus dig"), ("Ex", "explosion")])
def test_a_bonus_left_out_is_a_fault_on_a_legal_sheet(element, words):
    ruling = judge(f".. .. {element}", NINE_DOMINOES)
    assert summary(ruling) == (Verdict.LEGAL, ("bonus_left_out", 2, ""))
    assert words in ruling.faults[0].message


def test_an_explosion_left_out_is_found_among_dots():
    ruling = judge("Ex", NINE_IN_DOTS)
    assert (ruling.verdict, ruling.rounds_played) == (Verdict.LEGAL, 9)
    assert [fault.rule for fault in ruling.faults] == ["bonus_left_out"]


def test_the_fallback_and_passing_are_legal_when_nothing_fits():
    ruling = rule_on(sheet(side=2), markings("11/3-", "12 32 32 32 32 32 32 32 32"))
    assert summary(ruling) == LEGAL
    assert [(step.round, step.source) for step in ruling.replay] == [(1, "blue"), (3, "single")]
    assert ruling.rounds_played == 9


def test_a_bonus_that_fits_nowhere_is_lost_without_a_fault():
    assert summary(rule_on(sheet("Ex", side=2), markings("11/1-", "11"))) == LEGAL


@pytest.mark.parametrize("mark", ["L", "1", "."])
def test_a_bonus_dig_may_carry_its_letter_its_round_or_a_dot(mark):
    ruling = judge("Li", f"11{mark}22")
    assert summary(ruling) == LEGAL
    assert [step.source for step in ruling.replay] == ["blue", Element.LITHIUM, "blue"]


def test_an_explosion_sets_off_the_explodium_that_it_covers_and_nothing_else():
    ruling = judge("Ex .. Li Ex", "11XXXXX")
    assert summary(ruling) == LEGAL
    assert [len(step.cells) for step in ruling.replay] == [2, 2, 3]


@pytest.mark.parametrize(("marks", "power"), [("11--22", Power.FLY), ("11222", Power.ANY_PATTERN)])
def test_a_uranium_flies_a_piece_or_buys_any_pattern(marks, power):
    ruling = judge("Ur", marks, uranium_used=1)
    assert summary(ruling) == LEGAL
    assert ruling.replay[1].uranium == (power,)


def test_a_pattern_s_uranium_may_fly_its_bonus():
    assert summary(judge("Ur Li", "11--L", uranium_used=1)) == LEGAL


def test_a_uranium_may_be_wasted():
    ruling = judge("Ur Ur", "1122", uranium_used=2)
    assert summary(ruling) == LEGAL
    assert not any(step.uranium for step in ruling.replay)


@pytest.mark.parametrize("numbers", [(1, 2, 5), (2, 1, 5), (2, 2, 1), (2, 5), (5,), (), (1, 1, 2, 5)])
def test_getterites_take_either_die_and_a_miscount_is_only_bookkeeping(numbers):
    assert summary(judge("Ge Ge Ge", "1122", "12 15", getterite=numbers)) == LEGAL


def test_an_element_beyond_its_track_earns_nothing():
    assert summary(judge("Li Li Li", "11LLL")) == LEGAL


@pytest.mark.parametrize(
    ("purchase", "marks", "choices"),
    [
        (Element.LITHIUM, "112233L", {}),
        (Element.EXPLODIUM, "112233XX", {}),
        (Element.URANIUM, "112233//44", {"uranium_used": 1}),
        (Element.GETTERITE, "112233", {"getterite": (6,)}),
    ],
)
def test_a_purchase_takes_effect_at_the_fifth_gold(purchase, marks, choices):
    ruling = judge("Au Au Au Au Au", marks, "12 12 16", gold_purchase=purchase, **choices)
    assert summary(ruling) == LEGAL
    assert purchase in ruling.replay[2].collected


def test_a_missing_pearl_choice_is_not_the_referee_s_concern():
    assert summary(judge("Sp", "11")) == LEGAL


@pytest.mark.parametrize("effort", [0, 0.0001])
def test_out_of_budget_is_unproven(effort):
    ruling = judge("", NINE_IN_DOTS, effort=effort)
    assert (summary(ruling), ruling.replay) == ((Verdict.UNPROVEN,), ())


def test_the_ruling_does_not_depend_on_what_was_judged_before():
    first = judge("Li Ex", "......../......../...XX")
    judge("Ur", NINE_IN_DOTS, "?? ?? 44")
    assert judge("Li Ex", "......../......../...XX") == first


def test_a_search_that_had_to_forget_positions_convicts_nobody(monkeypatch):
    monkeypatch.setattr(search, "MAX_POSITIONS", 5)
    assert judge("", NINE_IN_DOTS).verdict is Verdict.UNPROVEN
