"""Somebody else's sheet may have no box for what the score needs."""

from dataclasses import replace

import pytest

from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import BLANK, HIDDEN, Obstacle, Reading, SheetRecord
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.reports import field_values
from sheetkit.galactic.rules.mines import Element
from sheetkit.scoreboard import Submission
from testkit.answering import by_correcting, by_tapping
from tests.players import first_seat, judged, rules, seat

PAGE, GAME = seat(
    first_seat(lambda game: game.gold_purchase and game.pearl_choice and game.counts[Element.URANIUM])
)
TRUTH = GAME.markings()


def reading_of(*groups, page=PAGE, markings=TRUTH):
    """With boxes for the cells, and for the fields that begin so."""
    values, names = field_values(markings), fields.markable(page.sheet)
    unread = [name for name in names if not name.startswith(("cell", *groups))]
    guesses = {name: {HIDDEN if name in unread else values.get(name, BLANK): 1.0} for name in names}
    return Reading(page, guesses, dict.fromkeys(unread, Obstacle.NO_FIELD))


def result_of(reading):
    record = SheetRecord(reading.page, first_reading(reading), checked={})
    return judged(Submission("photo", record, reading=reading)).results[0]


def test_only_what_the_score_needs_is_asked_with_every_answer_that_can_be_true():
    result = result_of(reading_of())
    answers = {doubt.field: (doubt.read, *doubt.alternatives) for doubt in result.doubts}
    dug = GAME.counts[Element.GETTERITE] - (GAME.gold_purchase is Element.GETTERITE)
    numbers = [fields.getterite(box + 1) for box in range(dug)]
    assert list(answers) == ["gold_purchase", *numbers, "pearl_choice", "uranium_used"]
    assert answers["uranium_used"] == tuple(map(str, range(GAME.counts[Element.URANIUM] + 1)))
    assert (result.findings, any(doubt.retake for doubt in result.doubts)) == ((), False)


@pytest.mark.parametrize("number", range(1, 7))
@pytest.mark.parametrize("groups", [(), ("track",), ("track.gold", "roll"), ("getterite", "uranium_used")])
def test_true_answers_end_at_the_true_score(number, groups):
    page, game = seat(number)
    truth = SheetRecord(page, game.markings())
    reading = reading_of(*groups, page=page, markings=truth.markings)
    for end in (by_tapping(reading, truth), by_correcting(result_of(reading), truth)):
        assert (end.status, end.verdict, end.findings) == ("scored", "legal", ())
        assert end.score.points == game.score().points


def test_a_track_with_boxes_is_checked_and_the_others_are_not():
    groups = ("track.gold", "getterite", "pearl_choice", "gold_purchase", "uranium_used")
    assert result_of(reading_of(*groups)).status == "scored"
    miscounted = replace(TRUTH, tracks={**TRUTH.tracks, Element.GOLD: TRUTH.tracks[Element.GOLD] - 1})
    assert rules(result_of(reading_of(*groups, markings=miscounted))) == ["track_mismatch"]


def test_an_extra_circle_tells_the_purchase_with_no_question():
    result = result_of(reading_of("track", "getterite", "pearl_choice", "uranium_used"))
    assert (result.status, result.score.points) == ("scored", GAME.score().points)
