"""A table's records, as files that `sheetkit score` gives the same results for."""

import io
import re
import zipfile

from sheetkit.api.support.scan_output import RECORD_SUFFIX, record_file
from sheetkit.judging.galactic.dice import roll_text
from sheetkit.judging.results import Scoreboard
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.paper.code import to_text

_LONGEST_STEM = 40


def records_zip(board: Scoreboard, table: JudgeOptions) -> bytes:
    """The table's dice and Roll Sheet are no part of a record, so each starts with the command to use."""
    command = "sheetkit score FOLDER --one-game"
    if any(table.rolls):
        command += f' --rolls "{" ".join(map(roll_text, table.rolls))}"'
    if table.roll_sheet:
        command += f" --roll-sheet {to_text(table.roll_sheet)}"
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for number, result in enumerate(board.results, 1):
            if result.record:
                name = f"{number}-{file_stem(result.name or result.file)}{RECORD_SUFFIX}"
                files.writestr(name, f"# {command}\n".encode() + record_file(result))
    return archive.getvalue()


def file_stem(name: str) -> str:
    """Only letters, digits and dashes, so that a name is never a path."""
    return "-".join(re.findall(r"[^\W_]+", name))[:_LONGEST_STEM] or "sheet"
