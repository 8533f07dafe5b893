"""Readings made up by hand, so that exactly one thing is unclear, by a known amount."""

from dataclasses import replace
from random import Random

import pytest

import sheetkit
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import BLANK, CROSSED_OFF, HIDDEN, MARKED, UNCLEAR, Reading, SheetRecord
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.reports import field_values
from sheetkit.galactic.rules.mines import Element
from sheetkit.galactic.rules.pieces import FACES
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.results.saved_games import record_file
from sheetkit.scoreboard import Submission
from testkit.answering import by_correcting, by_tapping
from tests.players import ROLLS, first_seat, judged, kinds, record, rules, seat

NUMBER = first_seat(
    lambda game: (
        len(set(game.getterite)) == len(game.getterite) >= 3
        and game.counts[Element.DIAMOND]
        and game.pearl_choice
    )
)
PAGE, GAME = seat(NUMBER)
TRUTH = GAME.markings()
DIAMOND = next(
    c for c, mark in TRUTH.marks.items() if PAGE.sheet.mine.element_at(c) is Element.DIAMOND and mark.round
)
FIRST = GAME.steps[0].cells[0]
GETTERITE_ROUND = next(step.round for step in GAME.steps if Element.GETTERITE in step.collected)
# A number that the first Getterite cannot have had, and that would cost points.
REPEAT = next(n for n in TRUTH.getterite[1:] if n not in ROLLS[GETTERITE_ROUND - 1])


def photographed(unclear, markings=TRUTH):
    values = field_values(markings)
    guesses = {name: {values.get(name, BLANK): 1.0} for name in geometry_of(PAGE).fields} | unclear
    reading = Reading(PAGE, guesses)
    return Submission("photo", SheetRecord(PAGE, first_reading(reading), checked={}), reading=reading)


def seen(unclear, markings=TRUTH, others=(), **table):
    return judged(photographed(unclear, markings), *others, **table).results[0]


def assert_settled(result, place):
    assert (result.status, result.verdict, result.findings) == ("scored", "legal", ())
    assert result.total == GAME.score().total
    assert [place in note.message for note in result.notes if note.kind == "settled"] == [True]


def test_a_clear_sheet_is_taken_as_written():
    result = seen({})
    assert (result.record.markings, result.doubts, result.notes) == (TRUTH, (), ())


def test_a_faint_mark_is_settled_by_the_rest_of_the_sheet():
    result = seen({fields.cell(DIAMOND): {BLANK: 0.7, TRUTH.marks[DIAMOND]: 0.3}})
    assert_settled(result, f"Cell {DIAMOND}")
    assert result.record.markings == TRUTH


def test_a_cross_or_crossing_lines_is_settled():
    assert_settled(seen({fields.cell(DIAMOND): {"X": 0.8, ".": 0.2}}), f"Cell {DIAMOND}")


def test_a_one_that_looks_like_a_seven_is_settled():
    result = seen({fields.cell(FIRST): {"7": 0.9, "1": 0.1}})
    assert_settled(result, f"Cell {FIRST}")
    assert result.record.markings.marks[FIRST] is Mark.ROUND_1


@pytest.mark.parametrize("chance", [0, 1e-4])
def test_one_wrong_number_however_clear_is_asked_about_and_keeps_its_rank(chance):
    result = seen({fields.cell(FIRST): {"7": 1 - chance, "1": chance}})
    assert (result.verdict, result.findings, result.rank) == ("unproven", (), 1)
    assert [(doubt.field, doubt.read, doubt.alternatives) for doubt in result.doubts] == [
        (fields.cell(FIRST), "7", ("1",))
    ]


def test_a_wrong_number_that_a_person_has_confirmed_is_a_finding():
    wrong = replace(TRUTH, marks={**TRUTH.marks, FIRST: Mark.ROUND_7})
    reading, truth = photographed({}, wrong).reading, SheetRecord(PAGE, wrong)
    for end in (by_tapping(reading, truth), by_correcting(seen({}, wrong), truth)):
        assert (end.status, end.verdict) == ("scored", "illegal")


@pytest.mark.parametrize("seed", range(12))
def test_confident_misreadings_accuse_nobody_and_true_answers_end_at_the_true_score(seed):
    random = Random(seed)
    values = field_values(TRUTH)
    written = [name for name, value in values.items() if value.isdigit()]
    misread = {
        name: {random.choice([digit for digit in "123456" if digit != values[name]]): 1.0}
        for name in random.sample(written, 2)
    }
    result, truth = seen(misread), SheetRecord(PAGE, TRUTH)
    assert (result.verdict == "illegal", result.findings) == (False, ())
    for end in (by_tapping(photographed(misread).reading, truth), by_correcting(result, truth)):
        assert (end.status, end.verdict, end.total) == ("scored", "legal", GAME.score().total)


def test_a_scans_record_keeps_its_doubt_until_it_is_corrected(tmp_path):
    path = tmp_path / "north.yaml"
    path.write_bytes(record_file(seen({fields.cell(FIRST): {"7": 1.0}})))
    (untouched,) = sheetkit.score(path).results
    assert (untouched.status, untouched.verdict) == ("review", "unproven")
    (corrected,) = judged(replace(untouched.record, markings=TRUTH)).results
    assert (corrected.status, corrected.verdict) == ("scored", "legal")


def test_an_unclear_label_adds_nothing_to_a_real_fault():
    boulder = {fields.cell(PAGE.sheet.mine.boulders[0]): {".": 1.0}}
    assert rules(seen(boulder | {fields.cell(FIRST): {"7": 0.6, "1": 0.4}})) == rules(seen(boulder))


def unclear_getterite():
    return {"getterite.1": {str(REPEAT): 0.75, str(TRUTH.getterite[0]): 0.25}}


def test_the_dice_log_settles_a_getterite_number():
    assert_settled(seen(unclear_getterite()), "Getterite box 1")


def test_the_tables_dice_settle_a_getterite_number():
    result = seen(unclear_getterite(), replace(TRUTH, rolls=()), others=[record(NUMBER + 1)])
    assert_settled(result, "Getterite box 1")
    assert "dice_borrowed" in kinds(result)


def test_borrowed_dice_of_another_game_do_no_harm():
    result = seen({}, replace(TRUTH, rolls=()), others=[record(NUMBER + 1, rolls=ROLLS[::-1])])
    assert (result.status, result.verdict, result.findings) == ("scored", "legal", ())


def misread_die(chance):
    number, true = GETTERITE_ROUND, TRUTH.getterite[0]
    wrong = next(face for face in FACES if face not in ROLLS[number - 1])
    dice = [die for die, face in ROLLS[number - 1]._asdict().items() if face == true]
    return {f"roll.{number}.{die}": {str(wrong): 1 - chance, str(true): chance} for die in dice}


@pytest.mark.parametrize("one_game", [False, True])
def test_a_misread_die_is_settled(one_game):
    result = seen(misread_die(0.3), one_game=one_game)
    assert_settled(result, f"round {GETTERITE_ROUND}")
    assert result.record.markings.rolls == ROLLS


def test_a_fairly_clear_die_is_not_changed_without_a_question():
    result = seen(misread_die(0.06))
    assert (result.status, result.findings) == ("review", ())


def without_evidence():
    """Dots and no dice: no rule can tell one Getterite number from another."""
    marks = {cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in TRUTH.marks.items()}
    return replace(TRUTH, marks=marks, rolls=())


def test_what_nothing_settles_is_a_doubt_with_its_alternatives():
    (doubt,) = seen(unclear_getterite(), without_evidence(), effort=0).doubts
    assert (doubt.field, doubt.read, doubt.alternatives) == (
        "getterite.1",
        str(REPEAT),
        (str(TRUTH.getterite[0]),),
    )
    assert f"The total would be {GAME.score().total}" in doubt.message


def test_no_doubt_where_the_score_is_the_same_either_way():
    unused = next(face for face in FACES if face not in TRUTH.getterite)
    unclear = {"getterite.1": {str(TRUTH.getterite[0]): 0.6, str(unused): 0.4}}
    assert seen(unclear, without_evidence(), effort=0).doubts == ()


def test_the_doubt_with_most_at_stake_comes_first():
    plain = replace(without_evidence(), tracks={})
    # The last one dug, as the rest of the sheet may vouch for an earlier one.
    dug = [cell for cell, mark in TRUTH.marks.items() if mark.round]
    diamond = next(cell for cell in reversed(dug) if PAGE.sheet.mine.element_at(cell) is Element.DIAMOND)
    unclear = unclear_getterite() | {fields.cell(diamond): {UNCLEAR: 1.0}}
    result = seen(unclear, plain, effort=0)
    stakes = [
        max(
            abs(int(word) - result.total)
            for word in doubt.message.split("would be ")[1].rstrip(".").split(" or ")
        )
        for doubt in result.doubts
    ]
    assert {doubt.field for doubt in result.doubts} == set(unclear)
    assert stakes == sorted(stakes, reverse=True)


def test_an_unclear_circle_is_no_miscount():
    circle = fields.track(Element.DIAMOND, TRUTH.tracks[Element.DIAMOND])
    assert_settled(seen({circle: {BLANK: 0.6, MARKED: 0.4}}), "Diamond circles")


def test_a_hidden_cell_is_a_doubt_even_where_the_rules_could_guess():
    result = seen({fields.cell(DIAMOND): {HIDDEN: 1.0}})
    assert [doubt.field for doubt in result.doubts] == [fields.cell(DIAMOND)]
    assert (result.findings, result.total) == ((), GAME.score().total)


def test_two_pearl_choices_are_a_doubt():
    counts = GAME.counts
    other = next(
        e
        for e in (Element.GOLD, Element.DIAMOND, Element.STELLARITE, Element.GETTERITE)
        if counts[e] != counts[TRUTH.pearl_choice]
    )
    assert [doubt.field for doubt in seen({fields.pearl_choice(other): {MARKED: 1.0}}).doubts] == [
        "pearl_choice"
    ]


def test_a_misread_log_convicts_no_other_sheet_of_the_game():
    other, number, wrong = next(
        (other, number, wrong)
        for other in (record(other_seat, rolls=()) for other_seat in range(1, 9) if other_seat != NUMBER)
        for number, roll in enumerate(ROLLS, 1)
        for wrong in FACES
        for log in [(*ROLLS[: number - 1], roll._replace(blue=wrong), *ROLLS[number:])]
        if all(judged(one, rolls=log).results[0].verdict == "illegal" for one in (record(NUMBER), other))
    )
    misread = {f"roll.{number}.blue": {str(wrong): 0.995, str(ROLLS[number - 1].blue): 0.005}}
    board = judged(photographed(misread), other, one_game=True)
    assert [(result.verdict == "illegal", result.findings) for result in board.results] == [(False, ())] * 2


@pytest.mark.parametrize("cell", [step.cells[0] for step in GAME.steps if step.mark.round][::3])
def test_a_faint_dot_never_convicts(cell):
    dots = replace(without_evidence(), rolls=ROLLS)
    result = seen({fields.cell(cell): {BLANK: 0.6, ".": 0.4}}, dots, effort=0.15)
    assert (result.findings, result.verdict == "illegal") == ((), False)


def test_findings_among_many_unsure_cells_are_doubts():
    undug = sorted(PAGE.sheet.mine.diggable - TRUTH.marks.keys())
    rich = [cell for cell in undug if PAGE.sheet.mine.element_at(cell)][:8]
    result = seen({fields.cell(cell): {".": 0.9, BLANK: 0.1} for cell in rich}, effort=0.05)
    assert result.findings == ()
    assert result.status == "review" or result.total == GAME.score().total


def test_a_hidden_cell_does_not_excuse_a_dug_boulder():
    boulder = fields.cell(PAGE.sheet.mine.boulders[0])
    result = seen({fields.cell(DIAMOND): {HIDDEN: 1.0}, boulder: {".": 1.0}})
    assert (result.verdict, rules(result)) == ("illegal", ["boulder_dug"])


def cells_of_round(number):
    return [cell for cell, mark in TRUTH.marks.items() if mark.round == number]


def test_a_writer_whose_sevens_all_look_like_nines_is_settled():
    first, *others = cells_of_round(7)
    unclear = {fields.cell(cell): {"9": 0.99, "7": 0.01} for cell in others}
    result = seen(unclear | {fields.cell(first): {"9": 0.7, "7": 0.3}})
    assert (result.status, result.verdict, result.record.markings) == ("scored", "legal", TRUTH)
    assert kinds(result) == ["settled"] * len(cells_of_round(7))


def test_a_round_whose_number_never_appears_is_asked_about():
    unclear = {fields.cell(cell): {"2": 1 - 1e-5, "1": 1e-5} for cell in cells_of_round(1)}
    result = seen(unclear)
    assert result.status == "review"
    assert {(doubt.read, doubt.alternatives) for doubt in result.doubts if "cell" in doubt.field} == {
        ("2", ("1",))
    }


def test_a_circle_that_is_all_but_blank_does_not_cover_for_a_miscount():
    last = fields.track(Element.DIAMOND, TRUTH.tracks[Element.DIAMOND])
    assert rules(seen({last: {BLANK: 0.9999, MARKED: 0.0001}})) == ["track_mismatch"]


def crossed_boulder(guess, confirmed=False):
    page, game = seat(first_seat(lambda game: game.boulders == 1))
    goal = next(
        g for g in page.sheet.mine.goals if g.kind == "boulder" and g.cells <= game.markings().marks.keys()
    )
    values = field_values(game.markings())
    guesses = {name: {values.get(name, BLANK): 1.0} for name in geometry_of(page).fields}
    name = f"cell.{goal.name}"
    reading = Reading(page, guesses | {name: guess}, confirmed=frozenset([name] * confirmed))
    return judged(Submission("photo", SheetRecord(page, first_reading(reading)), reading=reading)).results[0]


def test_a_lone_cross_on_a_surrounded_boulder_is_a_doubt():
    result = crossed_boulder({"X": 0.999, BLANK: 0.001})
    assert (result.verdict, [(doubt.read, doubt.alternatives) for doubt in result.doubts]) == (
        "legal",
        [("", ("X",))],
    )


def test_a_boulder_confirmed_as_exploded_is_a_finding():
    result = crossed_boulder({"X": 1.0}, confirmed=True)
    assert (result.status, rules(result)) == ("scored", ["boulder_dug"])


def test_a_doubt_about_explosions_hides_no_doubt_about_a_number():
    assert Mark.EXPLOSION in TRUTH.marks.values()
    dots = replace(without_evidence(), marks=dict.fromkeys(TRUTH.marks, Mark.DUG))
    result = seen(unclear_getterite(), dots, effort=0)
    assert [doubt.field for doubt in result.doubts] == ["marks", "getterite.1"]


def test_an_even_chance_goes_to_the_getterite_number_that_a_player_would_pick():
    even = {"getterite.1": {str(REPEAT): 0.55, str(TRUTH.getterite[0]): 0.45}}
    result = seen(even, without_evidence(), effort=0)
    assert [(doubt.read, doubt.alternatives) for doubt in result.doubts] == [
        (str(TRUTH.getterite[0]), (str(REPEAT),))
    ]


def test_a_log_that_is_unclear_alike_cannot_vouch_for_a_getterite_number():
    # Labels this unclear are left out of a hearing, which then proves nothing.
    blurred = {fields.cell(cell): {mark: 0.99, ".": 0.01} for cell, mark in TRUTH.marks.items() if mark.round}
    log = {
        f"roll.{GETTERITE_ROUND}.{die}": {str(face): 0.6, str(REPEAT): 0.4}
        for die, face in ROLLS[GETTERITE_ROUND - 1]._asdict().items()
    }
    result = seen(blurred | log | unclear_getterite(), effort=0.01)
    assert (result.status, [doubt.field for doubt in result.doubts]) == ("review", ["getterite.1"])


def test_a_hand_that_is_misread_alike_is_not_convicted_by_confirming_the_set_up():
    shifted = {str(digit): str(digit % 6 + 1) for digit in range(1, 7)}
    misread = {
        name: {shifted[value]: 0.95, value: 0.05}
        for name, value in field_values(TRUTH).items()
        if name.startswith("roll.")
    }
    result = seen(misread)
    assert (result.verdict, result.findings) == ("unproven", ())
    end = by_correcting(result, SheetRecord(PAGE, TRUTH))
    assert (end.status, end.verdict) == ("scored", "legal")


def test_marks_that_are_misread_alike_are_not_blamed_on_the_roll_sheet():
    misread = {
        name: {str(int(value) % 6 + 1): 0.95, value: 0.05}
        for name, value in field_values(TRUTH).items()
        if name.startswith("roll.")
    }
    (doubt,) = seen(misread).doubts
    assert set(doubt.fields) == set(misread)


def test_a_digit_that_the_hand_writes_like_another_is_doubted_in_a_getterite_box():
    written, looks = map(str, TRUTH.getterite[:2])
    alike = {looks: 0.998, written: 0.002}
    markings = replace(TRUTH, rolls=())
    assert seen({"getterite.1": alike}, markings).total != GAME.score().total
    cells = {fields.cell(cell): {looks: 0.99, written: 0.01} for cell in cells_of_round(int(written))}
    result = seen(cells | {"getterite.1": alike}, markings)
    assert "getterite.1" in [doubt.field for doubt in result.doubts]


def test_a_record_does_not_state_an_unsure_circle_as_a_fact():
    circle = fields.track(Element.DIAMOND, TRUTH.tracks[Element.DIAMOND])
    crosses = replace(TRUTH, marks=dict.fromkeys(TRUTH.marks, Mark.EXPLOSION))
    result = seen({circle: {BLANK: 0.9, MARKED: 0.1}}, crosses)
    assert result.record.markings.tracks != TRUTH.tracks
    end = by_correcting(result, SheetRecord(PAGE, TRUTH))
    assert (end.status, end.findings, end.total) == ("scored", (), GAME.score().total)


def test_the_answers_for_a_hidden_box_come_likeliest_first():
    (doubt,) = seen({"getterite.1": {HIDDEN: 1.0}}).doubts
    repeats = {str(number) for number in TRUTH.getterite[1:]}
    assert (set(doubt.alternatives[-1 - len(repeats) : -1]), doubt.alternatives[-1]) == (repeats, BLANK)


def test_a_struck_out_cell_that_looks_like_a_cross_accuses_nobody_beside_a_plainer_one():
    undug = PAGE.sheet.mine.diggable - TRUTH.marks.keys()
    one, other = next((a, b) for a in sorted(undug) for b in a.beside() if b in undug)
    result = seen({fields.cell(one): {"X": 1.0}, fields.cell(other): {UNCLEAR: 1.0}})
    assert (result.findings, [doubt.field for doubt in result.doubts]) == ((), [fields.cell(one)])


def test_a_stain_on_a_boulder_that_may_be_a_number_is_no_finding():
    boulder = fields.cell(PAGE.sheet.mine.boulders[0])
    result = seen({boulder: {"6": 0.995, BLANK: 0.005}})
    assert (result.findings, [doubt.field for doubt in result.doubts]) == ((), [boulder])


def test_a_hand_whose_letters_all_look_like_one_number_is_not_accused():
    page, game = seat(first_seat(lambda game: list(game.markings().marks.values()).count(Mark.LITHIUM) >= 4))
    values = {name: "1" if value == "L" else value for name, value in field_values(game.markings()).items()}
    reading = Reading(page, {name: {values.get(name, BLANK): 1.0} for name in geometry_of(page).fields})
    submission = Submission("photo", SheetRecord(page, first_reading(reading), checked={}), reading=reading)
    (result,) = judged(submission).results
    assert (result.status, result.findings, result.total) == ("review", (), game.score().total)


def test_a_number_that_the_hand_elsewhere_writes_like_another_is_settled_however_clear():
    first, *others = cells_of_round(7)
    clear = {fields.cell(cell): {"9": 0.9995, "7": 0.0005} for cell in others}
    result = seen(clear | {fields.cell(first): {"9": 0.8, "7": 0.2}})
    assert others
    assert (result.status, result.verdict, result.record.markings) == ("scored", "legal", TRUTH)


def test_a_dig_that_the_reader_all_but_missed_is_asked_about():
    result = seen({fields.cell(FIRST): {BLANK: 1, "1": 3e-5}})
    assert (result.findings, [doubt.field for doubt in result.doubts]) == ((), [fields.cell(FIRST)])


def test_a_mark_that_lies_half_in_the_next_cell_is_asked_about():
    undug = PAGE.sheet.mine.diggable - TRUTH.marks.keys()
    cell, other = next((a, b) for a in sorted(TRUTH.marks) for b in a.beside() if b in undug)
    result = seen({fields.cell(cell): {BLANK: 1.0}, fields.cell(other): {"1": 0.7, BLANK: 0.3}})
    assert (result.findings, [doubt.field for doubt in result.doubts]) == ((), [fields.cell(cell)])


def test_crosses_that_look_like_one_number_are_all_asked_about():
    page, game = seat(
        first_seat(lambda game: list(game.markings().marks.values()).count(Mark.EXPLOSION) >= 5)
    )
    values = field_values(game.markings())
    guesses = {name: {values.get(name, BLANK): 1.0} for name in geometry_of(page).fields}
    crosses = [name for name in values if values[name] == "X"][-4:]
    reading = Reading(page, guesses | {name: {"7": 1, "X": 5e-4} for name in crosses})
    submission = Submission("photo", SheetRecord(page, first_reading(reading), checked={}), reading=reading)
    (result,) = judged(submission).results
    assert (result.status, result.findings) == ("review", ())
    assert {doubt.field: doubt.alternatives for doubt in result.doubts} == dict.fromkeys(crosses, ("X",))


def test_several_faint_marks_that_each_look_like_a_miscount_are_all_settled():
    mine = PAGE.sheet.mine
    gems = {mine.element_at(cell): cell for cell, mark in TRUTH.marks.items() if mark.round}
    faint = [cell for element, cell in gems.items() if element in TRUTH.tracks][:4]
    specks = sorted(mine.diggable - TRUTH.marks.keys())[:12]
    result = seen(
        {fields.cell(cell): {BLANK: 0.92, TRUTH.marks[cell]: 0.08} for cell in faint}
        | {fields.cell(cell): {BLANK: 0.8, ".": 0.2} for cell in specks}
    )
    assert (result.findings, result.total) == ((), GAME.score().total)


def test_a_scribble_that_is_all_but_a_filled_circle_is_no_miscount():
    extra = fields.track(Element.DIAMOND, TRUTH.tracks[Element.DIAMOND] + 1)
    assert seen({extra: {MARKED: 0.98, UNCLEAR: 0.02}}).findings == ()


def test_a_cross_on_one_uranium_circle_too_many_may_take_it_back():
    extra = fields.track(Element.URANIUM, TRUTH.tracks.get(Element.URANIUM, 0) + 1)
    assert seen({extra: {CROSSED_OFF: 0.98, MARKED: 0.02}}).findings == ()


def test_a_getterite_number_that_looks_like_several_may_be_yet_another():
    true, read, alike = map(str, TRUTH.getterite[:3])
    result = seen(
        {"getterite.1": {read: 0.9, alike: 0.05, BLANK: 0.05, true: 0.003}}, without_evidence(), effort=0
    )
    assert true in next(doubt.alternatives for doubt in result.doubts if doubt.field == "getterite.1")


def test_a_face_that_the_whole_log_writes_like_another_is_doubted_in_a_getterite_box():
    true, read = map(str, TRUTH.getterite[:2])
    dots = replace(without_evidence(), rolls=ROLLS)
    alike = {name: {read: 1, true: 0.003} for name, value in field_values(dots).items() if value == true}
    assert "getterite.1" in [doubt.field for doubt in seen(alike, dots, effort=0).doubts]


def test_a_sheet_with_many_marks_missed_is_asked_about_as_a_whole():
    missed = {fields.cell(cell): {BLANK: 1.0} for number in (1, 3, 5) for cell in cells_of_round(number)}
    end = by_tapping(photographed(missed).reading, SheetRecord(PAGE, TRUTH))
    assert (end.findings, end.total) == ((), GAME.score().total)


def test_boulders_that_may_be_undug_are_no_finding_while_a_cell_is_hidden():
    boulders = {fields.cell(cell): {".": 0.98, BLANK: 0.02} for cell in PAGE.sheet.mine.boulders}
    crosses = replace(TRUTH, marks=dict.fromkeys(TRUTH.marks, Mark.EXPLOSION))
    for markings in (TRUTH, crosses):
        result = seen(boulders | {fields.cell(DIAMOND): {HIDDEN: 1.0}}, markings)
        assert (result.status, result.findings) == ("review", ())
