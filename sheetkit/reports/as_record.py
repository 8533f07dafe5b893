"""A result as a record to correct."""

from dataclasses import replace

from sheetkit.files.records import record_to_yaml
from sheetkit.judging.galactic.settling.choices import interpretation_of
from sheetkit.judging.results import Result
from sheetkit.records import Holding, Record, SheetRecord

RECORD_SUFFIX = ".yaml"
_CARDS_ADVICE = "# Correct the cards below. If they are right as they are, write accepted: true.\n"


def record_to_keep(result: Result) -> Record:
    """It has every mark as it was read, and lists the unsure labels and dice under `read_as`."""
    record = result.record
    assert record is not None
    if not isinstance(record, SheetRecord):
        return record
    values = interpretation_of(record.page.sheet, record.markings)
    unsure = {name: values[name] for name in result.guessed if values[name]}
    return replace(record, read_as={**record.read_as, **unsure})


def record_file(result: Result) -> bytes:
    checks = "".join(f"# Check {doubt.field}: {doubt.message}\n" for doubt in result.doubts)
    if isinstance(result.record, Holding) and any(doubt.field == "cards" for doubt in result.doubts):
        checks += _CARDS_ADVICE
    return (checks + record_to_yaml(record_to_keep(result))).encode()
