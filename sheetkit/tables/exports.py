"""A table's records, as files that give the same results when they are scored."""

import io
import re
import zipfile

from sheetkit.judging.results import Scoreboard
from sheetkit.reports.as_record import RECORD_SUFFIX, record_file

_LONGEST_STEM = 40


def records_zip(board: Scoreboard, comment: str) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for number, result in enumerate(board.results, 1):
            if result.record:
                name = f"{number}-{file_stem(result.name or result.file)}{RECORD_SUFFIX}"
                files.writestr(name, f"# {comment}\n".encode() + record_file(result))
    return archive.getvalue()


def file_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name is never a path."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM] or "sheet"
