"""A result as a record to correct."""

from sheetkit.files.records import record_to_yaml
from sheetkit.judging.results import Result

RECORD_SUFFIX = ".yaml"


def record_file(result: Result) -> bytes:
    """Scoring a record takes it at its word, so whoever corrects it must see what was only a guess."""
    assert result.record is not None
    checks = "".join(f"# Check {doubt.field}: {doubt.message}\n" for doubt in result.doubts)
    return (checks + record_to_yaml(result.record)).encode()
