from dataclasses import replace
from random import Random

import pytest

from sheetkit import Doubt, Result, Verdict
from sheetkit.galactic.formats.pages import SheetRecord, Tally
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.judge.ranking import best_case_of
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Element
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings, haul_of
from sheetkit.scoreboard import Submission
from testkit.tables import judge_table
from tests.players import alone, judged, kinds, record, seat, total, with_dug_boulder

WORST, _, BEST = sorted((1, 2, 3), key=total)


def diamonds(count, **options):
    return Tally(Haul({Element.DIAMOND: count}), **options)


def doubted(one, field):
    return Submission("doubted", one, doubts=(Doubt(field, "", (), "Unclear."),))


def test_ties_share_a_rank_and_the_win():
    board = judged(diamonds(2), diamonds(5), diamonds(5), diamonds(3))
    assert ([result.rank for result in board.results], board.winners) == ([4, 1, 1, 3], ("b", "c"))
    assert [result.id for result in board.ranking] == ["b", "c", "d", "a"]


def test_an_illegal_sheet_wins_only_if_accepted():
    cheat = with_dug_boulder(record(BEST))
    assert judged(cheat, record(WORST)).winners == ("b",)
    assert judged(replace(cheat, accepted=True), record(WORST)).winners == ("a",)
    assert judged(cheat).winners == ()


def test_an_unreadable_file_keeps_its_place_and_has_no_rank():
    board = judge_table([Result("x", error="No sheet."), Submission("a", record(1))], JudgeOptions())
    assert [(result.id, result.rank) for result in board.results] == [("x", None), ("a", 1)]


def test_a_sheet_given_twice_wins_once():
    board = judged(record(BEST), record(WORST), record(BEST))
    assert board.winners == ("a",)
    assert [kinds(result) for result in board.results] == [["duplicate"], [], ["duplicate"]]
    assert board.results[1].rank == 2


def test_of_two_photos_of_a_sheet_the_clear_one_counts():
    board = judged(doubted(record(BEST), "getterite.1"), record(BEST))
    assert (board.winners, board.provisional) == (("b",), False)


def test_matching_sheets_and_named_players_are_not_copies():
    one = record(1)
    matching = judged(one, replace(one, page=replace(one.page, number=2)))
    assert (matching.winners, kinds(matching.results[1])) == (("a", "b"), [])
    assert judged(record(1, name="North"), record(1, name="South")).winners == ("a", "b")


def test_only_a_winners_unproven_verdict_is_provisional():
    assert judged(diamonds(7), diamonds(1)).provisional
    assert not judged(diamonds(7, accepted=True), diamonds(1)).provisional
    assert not judged(record(BEST), diamonds(1)).provisional


def test_a_lone_result_is_provisional_only_with_a_doubt():
    assert not judged(diamonds(7)).provisional
    assert judged(doubted(record(BEST), "cell.E5")).provisional


def test_a_doubt_is_provisional_only_if_it_could_change_who_wins():
    blank = SheetRecord(seat(4)[0], Markings())
    assert not judged(record(BEST), doubted(blank, "cell.E5")).provisional
    assert judged(record(BEST), doubted(blank, "marks")).provisional
    assert judged(doubted(record(BEST), "cell.E5"), blank).provisional


def test_a_doubt_on_an_illegal_leader_is_provisional():
    board = judged(doubted(with_dug_boulder(record(BEST)), "roll.1.blue"), record(WORST))
    assert (board.results[0].verdict, board.winners, board.provisional) == (Verdict.ILLEGAL, ("b",), True)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_no_reading_of_the_doubted_fields_beats_the_ceiling(number):
    random, result = Random(number), alone(record(number))
    sheet, markings = result.record.page.sheet, result.record.markings
    for _ in range(40):
        cells = random.sample(sorted(sheet.mine.diggable), 4)
        fields = [*(f"cell.{cell}" for cell in cells), "getterite.1", "pearl_choice"]
        ceiling = best_case_of(replace(result, doubts=tuple(Doubt(field, "", (), "") for field in fields)))
        marks = {
            **markings.marks,
            **{cell: random.choice([None, Mark.DUG, Mark.EXPLOSION]) for cell in cells},
        }
        other = replace(
            markings,
            marks={cell: mark for cell, mark in marks.items() if mark},
            getterite=(random.randint(1, 6), *markings.getterite[1:]),
            pearl_choice=random.choice(PEARL_CHOICES),
        )
        assert score_of(haul_of(sheet, other)).total <= ceiling


def test_a_corrected_record_beside_its_old_reading_says_that_both_are_ranked():
    board = judged(record(BEST, getterite=(), pearl_choice=None), record(BEST))
    assert [result.rank for result in board.results] == [2, 1]
    assert all("each ranked" in result.notes[-1].message for result in board.results)
