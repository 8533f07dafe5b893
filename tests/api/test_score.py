import os

import pytest

import sheetkit
from sheetkit import SheetkitError, Status, Verdict
from sheetkit.galactic.formats.code import to_text
from sheetkit.games import record_to_mapping
from sheetkit.options import quietly
from sheetkit.workers import Workers
from tests.players import ROLLS, kinds, record, saved, seat, total


def test_files_folders_and_mappings_are_scored_in_order(tmp_path):
    for number in (10, 2):
        saved(tmp_path / "night" / f"seat {number}.yaml", record(number))
    (tmp_path / "night" / ".DS_Store").write_bytes(b"\0")
    board = sheetkit.score([tmp_path / "missing.yaml", tmp_path / "night", record_to_mapping(record(1))])
    assert [result.total for result in board.results] == [None, total(2), total(10), total(1)]
    assert (board.results[0].status, board.results[3].id) == (Status.UNREADABLE, "record 3")
    assert ".DS_Store" in board.notes[0].message


def test_an_empty_folder_is_an_error(tmp_path):
    assert "no records" in sheetkit.score(tmp_path).results[0].error


def test_rolls_may_be_pairs_and_the_roll_sheet_a_dig_sheets_code():
    mapping = record_to_mapping(record(1, rolls=()))
    result = sheetkit.score(mapping, rolls=ROLLS, roll_sheet=to_text(seat(2)[0])).results[0]
    assert (result.verdict, result.replay_rolls, result.notes) == (Verdict.LEGAL, ROLLS, ())


def test_a_layout_holds_a_tally_to_its_tracks():
    tally = {"game": "galactic", "tracks": {"uranium": 6}, "lines": 0, "boulders": 0}
    assert sheetkit.score(tally).results[0].total == 6
    held = sheetkit.score(tally, layout="galactic").results[0]
    assert (held.total, kinds(held)) == (seat(1)[0].sheet.capacity["uranium"], ["beyond_track", "tally"])


@pytest.mark.parametrize(
    "option",
    [{"rolls": "7-1"}, {"roll_sheet": "Vega 42"}, {"effort": 0}, {"effort": float("nan")}, {"jobs": 0}],
)
def test_a_wrong_option_raises(option):
    with pytest.raises(SheetkitError):
        sheetkit.score([], **option)


def test_workers_keep_the_order_and_outlive_a_task_that_kills_one():
    def square(number):
        return os._exit(1) if number == 2 else number * number

    with Workers(2, 5, quietly) as workers:
        assert list(workers.map("", square, range(5), if_fatal=lambda number: None)) == [0, 1, None, 9, 16]


def test_a_single_task_needs_no_process():
    with Workers(None, 1, quietly) as workers:
        assert list(workers.map("", lambda _: os.getpid(), [0], lambda _: None)) == [os.getpid()]


def test_a_photo_given_as_a_record_is_sent_to_scan(tmp_path):
    (tmp_path / "north.JPG").write_bytes(b"\xff\xd8\xff\0" * 500_000)
    assert "`sheetkit scan`" in sheetkit.score(tmp_path / "north.JPG").results[0].error
