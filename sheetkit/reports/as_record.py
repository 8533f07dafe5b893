"""A result as a record to correct."""

from dataclasses import replace

from sheetkit.files.records import record_to_yaml
from sheetkit.judging.galactic.settling.transcript import without
from sheetkit.judging.results import Result
from sheetkit.records import SheetRecord

RECORD_SUFFIX = ".yaml"


def record_file(result: Result) -> bytes:
    """It states no guess as a fact: an unsure label is a plain dig, and an unsure roll is unknown."""
    record = result.record
    assert record is not None
    if isinstance(record, SheetRecord):
        record = replace(record, markings=without(record.markings, result.guessed))
    checks = "".join(f"# Check {doubt.field}: {doubt.message}\n" for doubt in result.doubts)
    return (checks + record_to_yaml(record)).encode()
