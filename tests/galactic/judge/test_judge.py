from dataclasses import replace
from random import Random

import pytest

from sheetkit import Status, Verdict
from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.formats.pages import SheetRecord, Tally
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings
from tests.players import ROLLS, alone, first_seat, kinds, record, rules, seat, total, with_dug_boulder


def test_an_honest_sheet_is_legal_with_nothing_to_remark():
    result = alone(record(1))
    assert (result.status, result.verdict) == (Status.SCORED, Verdict.LEGAL)
    assert result.score.points == seat(1)[1].score().points
    assert (result.findings, result.doubts, result.notes) == ((), (), ())
    assert {cell for step in result.replay for cell in step.cells} == record(1).markings.marks.keys()
    assert result.replay_rolls == ROLLS


def test_an_illegal_sheet_is_still_scored():
    result = alone(with_dug_boulder(record(1)))
    assert (result.status, result.verdict, result.total) == (Status.SCORED, Verdict.ILLEGAL, total(1))
    (boulder,) = result.record.markings.marks.keys() & set(seat(1)[0].sheet.mine.boulders)
    assert [(each.rule, each.cells) for each in result.findings] == [("boulder_dug", (str(boulder),))]


def test_a_miscount_names_both_counts_and_the_points_and_leaves_the_score():
    number = first_seat(
        lambda game: game.counts[Element.STELLARITE] == 3 and game.pearl_choice is not Element.STELLARITE
    )
    result = alone(record(number, tracks={**record(number).markings.tracks, Element.STELLARITE: 4}))
    assert (result.verdict, result.total, rules(result)) == (Verdict.LEGAL, total(number), ["track_mismatch"])
    assert "4 circled, but the mine gives 3" in result.findings[0].message
    assert "5 points less" in result.findings[0].message


def test_a_player_who_circled_nothing_gets_no_finding():
    result = alone(record(1, tracks={}))
    assert (result.findings, result.total) == ((), total(1))


def test_a_getterite_number_too_many_is_a_miscount():
    number = first_seat(lambda game: 0 < len(game.getterite) < 6 and game.counts[Element.GOLD] < 5)
    result = alone(record(number, getterite=(*seat(number)[1].getterite, ROLLS[-1].blue), tracks={}))
    assert (result.verdict, result.total, rules(result)) == (Verdict.LEGAL, total(number), ["track_mismatch"])


@pytest.mark.parametrize(
    ("line", "change"), [("space_pearl", {"pearl_choice": None}), ("getterite", {"getterite": ()})]
)
def test_a_missing_choice_scores_nothing_with_a_finding(line, change):
    number = first_seat(lambda game: game.score().points[line])
    result = alone(record(number, **change))
    assert (result.verdict, rules(result)) == (Verdict.LEGAL, ["missing_choice"])
    assert result.score.points[line] == 0


@pytest.mark.parametrize("bought", [Element.DIAMOND, Element.GETTERITE])
def test_one_extra_circle_or_number_is_the_purchase(bought):
    number = first_seat(lambda game: game.gold_purchase is bought and game.counts[bought] < 6)
    result = alone(record(number, gold_purchase=None))
    assert (result.verdict, result.total, result.findings) == (Verdict.LEGAL, total(number), ())
    assert kinds(result) == ["purchase_inferred"]


def test_several_extra_circles_are_a_doubt_and_no_finding():
    number = first_seat(
        lambda game: game.gold_purchase is Element.DIAMOND and game.counts[Element.STELLARITE] < 6
    )
    counts = seat(number)[1].counts
    tracks = {**record(number).markings.tracks, Element.STELLARITE: counts[Element.STELLARITE] + 1}
    result = alone(record(number, gold_purchase=None, tracks=tracks))
    assert (result.status, result.verdict, result.findings) == (Status.REVIEW, Verdict.LEGAL, ())
    assert [(doubt.field, doubt.alternatives) for doubt in result.doubts] == [
        ("gold_purchase", ("diamond", "stellarite"))
    ]
    assert result.score.points["diamond"] == 4 * (counts[Element.DIAMOND] - 1)


def test_a_blank_sheet_scores_nothing_and_says_so():
    result = alone(SheetRecord(seat(1)[0], Markings()))
    assert (result.status, result.total, result.findings, kinds(result)) == (Status.SCORED, 0, (), ["blank"])


def test_a_game_that_stopped_early_is_scored_as_it_stands():
    page = seat(1)[0]
    game = Player(tries=2).play(page.sheet, ROLLS[:4], Random(0))
    result = alone(SheetRecord(page, game.markings()))
    assert (result.verdict, result.total, result.findings) == (Verdict.LEGAL, game.score().total, ())
    assert kinds(result) == ["stopped_early"]


def test_unknown_dice_are_a_note_that_names_the_rounds():
    result = alone(record(1, rolls=(None, *ROLLS[1:8])))
    assert (result.verdict, kinds(result)) == (Verdict.LEGAL, ["dice_unknown"])
    assert "rounds 1, 9" in result.notes[0].message


def test_out_of_budget_is_unproven_with_advice():
    marks = {
        cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in record(1).markings.marks.items()
    }
    result = alone(record(1, marks=marks), effort=1e-5)
    assert (result.status, result.verdict, kinds(result)) == (Status.SCORED, Verdict.UNPROVEN, ["unproven"])
    assert "round numbers" in result.notes[0].message


def test_a_tally_is_scored_from_its_counts_as_unproven():
    haul = Haul({Element.DIAMOND: 3, Element.LINEARITE: 2, Element.SPACE_PEARL: 1}, lines=4)
    result = alone(Tally(haul))
    assert (result.verdict, result.total, rules(result)) == (Verdict.UNPROVEN, 20, ["missing_choice"])
    assert alone(Tally(replace(haul, pearl_choice=Element.DIAMOND))).total == 23


def test_a_tally_may_not_use_more_uranium_than_it_has():
    assert rules(alone(Tally(Haul({Element.URANIUM: 2}, uranium_used=2)))) == []
    result = alone(Tally(Haul({Element.URANIUM: 2}, uranium_used=3)))
    assert (result.verdict, result.total, rules(result)) == (Verdict.UNPROVEN, 0, ["uranium_overspent"])
