"""Composited photos of format 1 prints. They are never made again: old paper must keep reading."""

from pathlib import Path

import pytest

import sheetkit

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
