from dataclasses import replace

from sheetkit import Status, Verdict
from sheetkit.galactic.formats.pages import RollPage
from sheetkit.galactic.rules.pieces import Piece, Roll, RollSheet
from tests.players import ROLLS, alone, judged, kinds, record, rules, seat, with_dug_boulder

SWAPPED = tuple(Roll(white, blue) for blue, white in ROLLS)
# No game of these tests can be played with it.
_CROSS = (((Piece.parse("..#../..#../#####"),),),) * 6
CROSSES = RollSheet(_CROSS, _CROSS)


def misrolled(number):
    """The log with one round changed, so that the sheet no longer fits it."""
    logs = ((*ROLLS[:4], Roll(face, face), *ROLLS[5:]) for face in range(1, 7))
    return next(log for log in logs if alone(record(number, rolls=log)).verdict is Verdict.ILLEGAL)


def paired_with(roll_sheet, honest):
    return replace(honest, page=replace(honest.page, sheet=replace(honest.page.sheet, roll_sheet=roll_sheet)))


def roll_page(seed="table"):
    page = seat(1, seed)[0]
    return RollPage(page.sheet.roll_sheet, page.kit)


def test_given_rolls_come_before_the_sheets_own_log():
    result = alone(record(1, rolls=misrolled(1)), rolls=ROLLS)
    assert (result.verdict, kinds(result)) == (Verdict.LEGAL, ["log_differs"])
    assert alone(record(1), rolls=misrolled(1)).verdict is Verdict.ILLEGAL


def test_a_sheet_with_no_log_borrows_from_its_kit_only():
    _, same_kit, other_kit = judged(record(1), record(2, rolls=()), record(1, "other", rolls=())).results
    assert (kinds(same_kit), same_kit.replay_rolls) == (["dice_borrowed"], ROLLS)
    assert kinds(other_kit) == ["dice_unknown"]


def test_partial_logs_that_agree_are_borrowed_together():
    early, late = record(1, rolls=ROLLS[:5]), record(2, rolls=(None,) * 4 + ROLLS[4:])
    borrower = judged(early, late, record(3, rolls=())).results[2]
    assert (kinds(borrower), borrower.replay_rolls) == (["dice_borrowed"], ROLLS)


def test_logs_that_differ_are_not_borrowed():
    borrower = judged(record(1), record(2, rolls=misrolled(2)), record(3, rolls=())).results[2]
    assert kinds(borrower) == ["logs_disagree", "dice_unknown"]


def test_borrowed_dice_never_convict():
    borrower = judged(record(2, rolls=misrolled(1)), record(1, rolls=())).results[1]
    assert (borrower.verdict, borrower.findings, borrower.doubts) == (Verdict.LEGAL, (), ())
    assert "does not fit" in borrower.notes[0].message


def test_in_one_game_the_majority_judges_and_the_odd_log_is_named():
    board = judged(record(1, rolls=misrolled(1)), record(2), record(3), one_game=True)
    assert [(result.verdict, kinds(result)) for result in board.results] == [
        (Verdict.LEGAL, ["log_differs"]),
        (Verdict.LEGAL, []),
        (Verdict.LEGAL, []),
    ]
    assert "round 5" in board.results[0].notes[0].message


def test_in_one_game_the_majority_convicts():
    wrong = misrolled(1)
    board = judged(record(1), record(2, rolls=wrong), record(3, rolls=wrong), one_game=True)
    assert board.results[0].verdict is Verdict.ILLEGAL


def test_a_sheet_given_twice_votes_once():
    twice = record(2, rolls=misrolled(1))
    honest = judged(record(1), twice, twice, one_game=True).results[0]
    assert honest.verdict is Verdict.LEGAL
    assert "no majority" in honest.notes[0].message


def test_swapped_dice_are_a_doubt_and_no_accusation():
    result = alone(record(1), rolls=SWAPPED)
    assert (result.status, result.verdict, result.findings) == (Status.REVIEW, Verdict.UNPROVEN, ())
    assert [doubt.field for doubt in result.doubts] == ["rolls"]


def test_a_wrong_roll_sheet_is_a_doubt_and_no_accusation():
    result = alone(paired_with(CROSSES, record(1)))
    assert (result.verdict, result.findings) == (Verdict.UNPROVEN, ())
    assert [doubt.field for doubt in result.doubts] == ["roll_sheet"]


def test_a_confirmed_set_up_convicts():
    board = judged(record(1), paired_with(CROSSES, record(2)), rolls=SWAPPED, confirmed=True)
    assert [(r.verdict, r.rank, r.doubts) for r in board.results] == [(Verdict.ILLEGAL, None, ())] * 2


def test_the_roll_sheet_of_another_kit_is_a_doubt_too():
    board = judged(record(1), record(2), record(3), roll_sheet=roll_page("other"))
    assert [[doubt.field for doubt in result.doubts] for result in board.results] == [["roll_sheet"]] * 3


def test_a_doubtful_set_up_does_not_excuse_a_dug_boulder():
    result = alone(paired_with(CROSSES, with_dug_boulder(record(1))))
    assert (result.verdict, rules(result)) == (Verdict.ILLEGAL, ["boulder_dug"])


def test_a_named_or_photographed_roll_sheet_replaces_the_printed_one():
    for table in ({"roll_sheet": roll_page()}, {"roll_sheets_seen": (roll_page(),)}):
        result = alone(paired_with(CROSSES, record(1)), **table)
        assert (result.verdict, kinds(result)) == (Verdict.LEGAL, ["roll_sheet_replaced"])


def test_one_tables_roll_sheet_does_not_convict_another_table():
    board = judged(record(1), record(1, "other"), roll_sheets_seen=(roll_page(),))
    assert [(result.verdict, result.notes) for result in board.results] == [(Verdict.LEGAL, ())] * 2
