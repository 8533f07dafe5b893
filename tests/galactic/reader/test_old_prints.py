"""Composited photos of format 1 prints. They are never made again: old paper must keep reading."""

from pathlib import Path

import pytest

import sheetkit
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.results.reader import read_file
from testkit import format1
from testkit.office import Scanner, scanned
from testkit.synthetic.photo import cover
from tests.galactic.reader.small_photos import PX_PER_MM, photo_of, rng

KEPT = Path(__file__).with_name("format1")


@pytest.mark.parametrize(
    ("photo", "total"),
    [("a4-colour-numbers.heic", 78), ("letter-grey-dots.jpg", 66), ("largest-low-ink.jpg", 278)],
)
def test_a_format_1_print_reads_as_it_was_filled_in(photo, total):
    (result,) = sheetkit.scan(KEPT / photo, effort=0.1).results
    (typed,) = sheetkit.score((KEPT / photo).with_suffix(".yaml"), effort=0.1).results
    assert (result.status, result.findings, result.total) == ("scored", (), total)
    assert (result.record.page, result.record.markings) == (typed.record.page, typed.record.markings)
    assert result.record.page.format == 1


def test_format_1_is_told_from_2_with_only_the_markers_that_they_share():
    page = format1.pages()[0]
    sheet, markers = format1.blank(page, PX_PER_MM), geometry_of(page).markers
    for x, y in (markers[id_].centre for id_ in (2, 3, 7)):
        cover(sheet, PX_PER_MM, "die", (x + (-5 if x < 100 else 5), y), rng())
    (seen,) = read_file(photo_of(sheet))
    assert (seen.reading.page, seen.reading.page.format, seen.reading.obstacles) == (page, 1, {})


def test_a_cropped_scan_of_a_format_1_roll_sheet_reads():
    page = format1.pages()[-1]
    scan = scanned(format1.blank(page, PX_PER_MM), PX_PER_MM, Scanner(dpi=150, crop_mm=2), rng())
    assert list(read_file(scan)) == [page]
