"""One slip gives one finding. Unless a test says otherwise, the dice offer a domino or a line of 5."""

import re

import pytest

from sheetkit.galactic.referee import Rule
from sheetkit.galactic.rules.mines import Element
from sheetkit.scores import Verdict
from tests.galactic.referee.drawn import judge, summary

USED = {"uranium_used": 1}
SLIPS = {
    "inland start": ("", "/-1122334/-------4", "", {}, ("open_side", 1, "B2 C2")),
    "corner to corner": ("", "11/--2233", "", {}, ("not_connected", 2, "C2 D2")),
    "joined only later": ("", "113322", "", {}, ("not_connected", 2, "E1 F1")),
    "flight not crossed off": ("Ur", "11--22", "", {}, ("not_connected", 2, "E1 F1")),
    "flight inland": ("Ur", "11//--22", "", USED, ("not_connected", 2, "C3 D3")),
    "flight on its own uranium": (".. .. .. .. Ur", "11--22", "", USED, ("uranium_not_held", 2, "E1 F1")),
    "pattern on its own uranium": (".. .. Ur", "11222", "", USED, ("uranium_not_held", 2, "C1 D1 E1")),
    "pattern not crossed off": ("Ur", "11222", "", {}, ("wrong_shape", 2, "C1 D1 E1")),
    "half a pattern": ("", "1122", "12 25", {}, ("wrong_shape", 2, "C1 D1")),
    "shape on no face": ("", "11222222", "12 ??", {}, ("wrong_shape", 2, "C1 D1 E1 F1 G1 H1")),
    "wrong shape, numbered bonus": (".. .. Li", "11222/--2", "", {}, ("wrong_shape", 2, None)),
    "needless fallback": ("", "11233", "", {}, ("fallback_not_allowed", 2, "C1")),
    "boulder": (".. .. .. ##", "112233", "", {}, ("boulder_dug", 2, "D1")),
    "past the edge": ("", "-11223344", "", {}, ("outside_mine", 4, "I1")),
    "wrong number": ("", "11243344", "", {}, ("wrong_label", 2, "D1")),
    "shape, not five marks": (".. .. .. .. Li", "11122/11", "12 12", {}, ("wrong_shape", 1, None)),
    "explosion without Xs": ("Ex", "111122", "", {}, ("wrong_label", 1, "C1 D1")),
    "unearned bonus": ("", "11L22", "", {}, ("bonus_not_earned", None, "C1")),
    "bonus too large": ("Li", "11LL22", "", {}, ("bonus_shape", 1, "C1 D1")),
    "bonus a round late": ("Li", "1122L", "", {}, ("not_connected", 1, "E1")),
    "unearned explosion": ("", "11XX", "", {}, ("explosion_not_earned", None, "C1 D1")),
    "explosion that pays for itself": (".. .. Ex", "11XX", "", {}, ("explosion_not_earned", None, "C1 D1")),
    "explosion too small": ("Ex", "11X", "", {}, ("explosion_shape", 1, "C1")),
    "number of another round": ("Ge", "1122", "12 15", {"getterite": (5,)}, ("getterite_number", 1, "A1")),
    "number never rolled": ("Ge", "1122", "", {"getterite": (6,)}, ("getterite_number", 1, "A1")),
    "numbers swapped": ("Ge .. Ge", "1122", "12 15", {"getterite": (5, 2)}, ("getterite_number", None, "")),
    "numbers of no roll": ("Ge Ge", "11", "??", {"getterite": (3, 4)}, ("getterite_number", 1, "A1 B1")),
    "overspent": ("Ur", "11--22//33", "", {"uranium_used": 2}, ("uranium_overspent", None, "")),
    "early purchase": ("Au", "11L", "", {"gold_purchase": Element.LITHIUM}, ("gold_purchase", None, "")),
    "dots, numbered misfit": ("", "222...../--2", "12 12", {}, ("wrong_shape", 2, "A1 B1 C1 C2")),
    "dots, explosion in two": ("Ex", "..X/X", "", {}, ("explosion_shape", None, "C1 A2")),
    "dots, one too many": ("", "...", "", {}, ("too_many_cells", None, None)),
    "dots, bonus apart": ("Li", "..--.", "", {}, ("not_connected", None, "E1")),
}  # fmt: skip


@pytest.mark.parametrize(("drawing", "marks", "rolls", "choices", "fault"), SLIPS.values(), ids=SLIPS)
def test_one_slip_gives_one_finding(drawing, marks, rolls, choices, fault):
    verdict, (rule, round, cells) = summary(judge(drawing, marks, rolls, **choices))
    assert (verdict, rule, round) == (Verdict.ILLEGAL, *fault[:2])
    assert fault[2] in (None, cells)


COUNTED = {
    "boulder_dug": (".. ##", "....", {}),
    "outside_mine": ("", ".........", {}),
    "open_side": ("", "/-..", {}),
    "not_connected": ("Ur", "..-..-..", USED),
    "explosion_not_earned": ("", "..XX", {}),
    "bonus_not_earned": ("", "..T", {}),
    "too_many_cells": ("", "/".join(["........"] * 6), {}),
    "uranium_overspent": ("", "..", USED),
    "getterite_number": ("Ge", "..", {"getterite": (6,)}),
    "gold_purchase": ("Au Au Au Au", "....", {"gold_purchase": Element.DIAMOND}),
    "pearl_choice": ("", "..", {"pearl_choice": Element.GOLD}),
}


@pytest.mark.parametrize("rule", COUNTED)
@pytest.mark.parametrize("effort", [0, 1])
def test_what_counting_shows_is_illegal_with_dots_and_without_a_budget(rule, effort):
    drawing, marks, choices = COUNTED[rule]
    ruling = judge(drawing, marks, effort=effort, **choices)
    assert (ruling.verdict, [fault.rule for fault in ruling.faults]) == (Verdict.ILLEGAL, [rule])


def test_a_wrong_shape_is_named_beside_what_the_dice_offer():
    (fault,) = judge("", "11222/---2", "12 55").faults
    assert fault.message == "Round 2 (C1 D1 E1 D2) is a T, but blue 5 and white 5 offer an L or two dominoes."


def test_two_slips_give_two_findings():
    assert summary(judge("", "11222334", pearl_choice=Element.GOLD))[1:] == (
        ("wrong_shape", 2, "C1 D1 E1"),
        ("fallback_not_allowed", 4, "H1"),
        ("pearl_choice", None, ""),
    )


def test_only_a_finding_that_rests_on_a_stricter_ruling_says_so():
    (pieces_apart,) = judge("", "11--11", "25").faults
    (rounds_apart,) = judge("", "11--22").faults
    assert "stricter than the rulebook" in pieces_apart.message
    assert "stricter" not in rounds_apart.message


def test_the_manual_lists_every_rule(root):
    manual = (root / "docs" / "referee.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE)) >= set(Rule)
