"""From the files and folders that were named to the files to read."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from sheetkit.api.support.options import FilePath
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result

# A file with such a name was meant as a photo, so if it is broken, that is an error and not a skip.
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".pdf")
_NAMED_SKIPS = 20


def files_in(
    path: FilePath, wanted: Callable[[Path], bool], what: str
) -> tuple[list[str | Result], list[Note]]:
    """A file as it was given, or a folder's wanted files by name, with a note on the rest."""
    given = os.fspath(path)
    if not os.path.isdir(given):  # noqa: PTH112 - Path takes "" for ".", and raises for a very long name
        return [given], []
    try:
        entries = sorted(Path(given).iterdir(), key=lambda entry: _natural(entry.name))
    except OSError as error:
        return [Result(given, error=f"this folder cannot be opened: {error.strerror}.")], []
    files: list[str | Result] = []
    skipped = []
    for entry in entries:
        # A hidden file is never a player's: macOS leaves a "._" twin beside each file on a memory stick.
        if not entry.name.startswith(".") and os.path.isfile(entry) and wanted(entry):  # noqa: PTH113
            files.append(os.path.join(given, entry.name))  # noqa: PTH118 - keeps the folder as it was typed
        else:
            skipped.append(entry.name + "/" * os.path.isdir(entry))  # noqa: PTH112
    notes = [Note("skipped", f"Skipped in {given}, as not {what}: {_listed(skipped)}.")] if skipped else []
    empty = Result(given, error=f"this folder has no {what}. Name the files, or the folder that they are in.")
    return files or [empty], notes


def has_suffix(path: Path, suffixes: Iterable[str]) -> bool:
    return path.name.lower().endswith(tuple(suffixes))


def _natural(name: str) -> tuple[list[tuple[str, int]], str]:
    """So that sheet-2 comes before sheet-10."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", name.casefold())
    return [(text, int(digits or -1)) for text, digits in parts], name


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMED_SKIPS
    return ", ".join(names[:_NAMED_SKIPS]) + (f" and {more} more" if more > 0 else "")
