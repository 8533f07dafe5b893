"""A list of players, one a line."""

import re
from pathlib import Path

from sheetkit.errors import SheetkitError
from sheetkit.files.syntax.nodes import MAX_NAME_LENGTH, tidy_name
from sheetkit.files.syntax.problems import FileRemark, Place, Problems
from sheetkit.files.syntax.text import read_text

# A spreadsheet puts quotes round a name with a comma or a quote in it.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def load_names(path: str | Path, notes: list[FileRemark] | None = None) -> list[str]:
    problems, names = Problems(), []
    for number, line in enumerate(read_text(path, "a list of names", notes).split("\n"), 1):
        # Empty cells beside the names leave their separators behind.
        name = tidy_name(line).strip(",; ")
        if len(name) > MAX_NAME_LENGTH:
            problems.add(
                Place(str(path), number),
                f"this name is too long: the limit is {MAX_NAME_LENGTH} characters. Give one name a line.",
            )
        elif cell := _QUOTED.fullmatch(name):
            name = cell[1].replace('""', '"').strip()
        if name:
            names.append(name)
    problems.raise_if_any()
    if not names:
        raise SheetkitError(f"{path}:1: this file has no names. Give one a line.")
    return names
