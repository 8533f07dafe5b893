"""The host's dice are suspected before a player is."""

from itertools import product

import pytest

from sheetkit import Verdict
from sheetkit.galactic.rules.pieces import FACES, Roll
from sheetkit.games import record_to_mapping
from tests.players import ROLLS, alone, record, with_dug_boulder
from tests.web.conftest import TABLE
from tests.web.standins import sheet


def with_wrong(round, played):
    """The true dice, but for a roll that makes this game illegal."""
    logs = ((*ROLLS[: round - 1], Roll(*roll), *ROLLS[round:]) for roll in product(FACES, FACES))
    return next(rolls for rolls in logs if alone(played, rolls=rolls).verdict is Verdict.ILLEGAL)


@pytest.mark.parametrize("round", [2, 5, 9])
@pytest.mark.parametrize("log", [(), ROLLS])
def test_one_wrong_round_accuses_nobody_and_is_named(round, log):
    honest = record(1, rolls=log)
    rolls = with_wrong(round, honest)
    result = alone(honest, rolls=rolls, asks_host=True)
    assert (result.verdict, result.waits, result.rank, result.findings) == (Verdict.UNPROVEN, True, None, ())
    assert f"round {round} " in result.doubts[0].message
    assert alone(honest, rolls=rolls, asks_host=True, confirmed=True).verdict is Verdict.ILLEGAL


def test_a_sheet_that_no_dice_excuse_or_whose_own_log_agrees_does_not_wait():
    rolls = with_wrong(5, record(1))
    for played in (with_dug_boulder(record(1)), record(1, rolls=rolls)):
        result = alone(played, rolls=rolls, asks_host=True)
        assert (result.verdict, result.waits) == (Verdict.ILLEGAL, False)


@pytest.mark.parametrize("is_photo", [True, False])
def test_a_lone_sheet_waits_until_the_host_has_checked_the_dice(club, is_photo):
    guest, wrong = club.device(), with_wrong(5, record(1))
    club.host.change(TABLE, rolls=wrong)
    guest.hand_in(sheet(1)) if is_photo else guest.enter(record_to_mapping(record(1)))

    def seen():
        table = guest.look()
        return table["set_up_doubts"], *(table["ranking"][0][key] for key in ("verdict", "rank", "findings"))

    assert seen() == (1, "unproven", None, 0) and guest.look()["provisional"]
    club.host.change(TABLE, confirmed=True)
    assert seen()[:3] == (0, "illegal", None)
    club.host.change(TABLE, rolls=ROLLS)
    assert seen() == (0, "legal", 1, 0)
