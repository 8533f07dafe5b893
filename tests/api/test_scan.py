"""How a batch is handled."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

import sheetkit
from sheetkit import Status, Verdict
from sheetkit.galactic.formats.pages import HIDDEN, Reading
from sheetkit.results import reader
from tests.api.photos import detection, names_in, photo, scan
from tests.players import kinds, total

pytestmark = pytest.mark.usefixtures("stand_in_reader")


def test_results_keep_their_order_and_number_the_sheets_of_one_file():
    board = scan(photo("./z.jpg", "3"), photo("cat.jpg", "cat"), photo("two.pdf", "1 2"))
    assert [(result.id, result.page, result.total) for result in board.results] == [
        ("./z.jpg", None, total(3)),
        ("cat.jpg", None, None),
        ("two.pdf#1", 1, total(1)),
        ("two.pdf#2", 2, total(2)),
    ]
    assert names_in(".") == ["cat.jpg", "two.pdf", "z.jpg"]


def test_a_folder_says_what_it_skipped_but_reports_a_broken_photo():
    for name, shows in {
        "é 10.JPG": "2",
        "é 9.jpg": "cat",
        "._é 9.jpg": "",
        "film.mov": "",
        "a.overlay.jpg": "1",
    }.items():
        photo(f"night/{name}", shows)
    board = scan("night")
    assert [(Path(result.id).name, result.status) for result in board.results] == [
        ("é 9.jpg", Status.UNREADABLE),
        ("é 10.JPG", Status.SCORED),
    ]
    assert all(name in board.notes[0].message for name in ("._é 9.jpg", "film.mov", "a.overlay.jpg"))


def test_a_photographed_roll_sheet_is_used_and_gives_no_result():
    board = scan(photo("a.jpg", "mispaired"), photo("roll.jpg", "roll"))
    assert [(result.verdict, kinds(result)) for result in board.results] == [
        (Verdict.LEGAL, ["roll_sheet_replaced"])
    ]
    assert kinds(board) == ["roll_sheet"]


def test_kept_records_score_the_same_and_equal_stems_do_not_collide():
    board = scan(photo("x/a.jpg", "1"), photo("y/A.png", "2"), photo("cat.jpg", "cat"), output="out")
    assert names_in("out") == [
        "A-2.overlay.jpg",
        "A-2.yaml",
        "a.overlay.jpg",
        "a.yaml",
        "cat.unread.txt",
        "pictures",
        "report.html",
        "saved",
    ]
    assert board.report == Path("out/report.html")
    again = sheetkit.score(["out/a.yaml", "out/A-2.yaml"])
    assert [result.score for result in again.results] == [result.score for result in board.results[:2]]


def test_scanning_again_adds_nothing_and_never_loses_a_correction():
    scan(photo("a.jpg", "1"), output="out")
    scan("a.jpg", output="out")
    assert names_in("out") == ["a.overlay.jpg", "a.yaml", "pictures", "report.html", "saved"]

    corrected = Path("out/a.yaml").read_text().replace("accepted: false", "accepted: true")
    Path("out/a.yaml").write_text(corrected)
    assert kinds(scan("a.jpg", output="out")) == ["record_kept"]
    assert Path("out/a.yaml").read_text() == corrected
    assert [result.record.accepted for result in sheetkit.score("out").results] == [True]
    assert not sheetkit.score("out/set-aside/a.yaml").results[0].record.accepted


@pytest.mark.parametrize("change", ["renamed", "unsigned", "retaken"])
def test_a_corrected_record_is_known_again(change):
    scan(photo("a.jpg", "1"), output="out")
    record = Path("out/a.yaml")
    text = record.read_text().replace("name: null", "name: Ada")
    record.write_text(text[: text.index("# photo")] if change == "unsigned" else text)
    if change == "renamed":
        record.rename("out/ada.yaml")
    scan(photo("a.jpg", "1 " if change == "retaken" else "1"), output="out")
    assert [result.name for result in sheetkit.score("out").results] == ["Ada"]


def test_a_new_reading_takes_the_place_of_one_that_nobody_corrected():
    scan(photo("a.jpg", "1"), output="out")
    first = Path("out/a.yaml").read_bytes()
    assert kinds(scan(photo("a.jpg", "1 "), output="out")) == ["record_replaced"]
    assert (len(sheetkit.score("out").results), Path("out/set-aside/a.yaml").read_bytes()) == (1, first)


def test_another_sheet_under_the_same_name_is_kept_beside_the_first():
    for number in "12":
        scan(photo("image.jpg", number), output="out")
    assert {result.total for result in sheetkit.score("out").results} == {total(1), total(2)}


def test_a_broken_installation_is_not_blamed_on_the_photo(monkeypatch):
    monkeypatch.setitem(sys.modules, "sheetkit.results.reader", None)
    assert "Install it again" in scan(photo("a.jpg", "1")).results[0].error


def test_an_overlay_never_replaces_a_photo():
    scan(photo("a.jpg", "1"), photo("a.overlay.jpg", "2"), output=".")
    assert Path("a.overlay.jpg").read_text() == "2"
    scan(photo("pictures/b.jpg", "3"), output=".")
    assert Path("pictures/b.jpg").read_text() == "3"


def test_the_sheets_are_still_scored_if_nothing_can_be_kept():
    board = scan(photo("a.jpg", "1"), output="a.jpg")
    assert (board.results[0].total, board.report) == (total(1), None)
    assert "Choose another folder" in board.error


def test_progress_counts_the_files():
    calls = []
    scan(photo("a.jpg", "1"), photo("b.jpg", "cat"), progress=lambda *call: calls.append(call))
    assert calls == [("Reading", 1, 2), ("Reading", 2, 2), ("Checking", 1, 1)]


def test_a_file_that_breaks_the_reader_does_not_stop_the_batch():
    broken, good = scan(photo("odd.png", "no-number"), photo("a.jpg", "1")).results
    assert (broken.status, good.total) == (Status.UNREADABLE, total(1))
    assert "ValueError" in broken.error


def test_a_kept_record_says_what_to_check(monkeypatch):
    seen = detection("1")
    hidden = Reading(seen.reading.page, {**seen.reading.guesses, "getterite.1": {HIDDEN: 1.0}})
    monkeypatch.setattr(reader, "read_file", lambda *_: [replace(seen, reading=hidden)])
    scanned = scan(photo("a.jpg", "1"), output="out").results[0]
    assert Path("out/a.yaml").read_text().startswith("# Check getterite.1: Getterite box 1 is covered")
    assert sheetkit.score("out/a.yaml").results[0].record == scanned.record
