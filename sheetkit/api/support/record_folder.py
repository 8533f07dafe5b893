"""The records in a scan's folder: one for each sheet however often it is scanned, and none lost."""

import hashlib
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

from sheetkit.errors import SheetkitError
from sheetkit.files.output import atomic_write, fresh_path, numbered, without_twin
from sheetkit.files.records import load_record
from sheetkit.files.syntax.text import MAX_BYTES
from sheetkit.judging.galactic.same_sheet import is_shown_again
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result
from sheetkit.reports.as_record import RECORD_SUFFIX, record_file

OVERLAY_SUFFIX = ".overlay.jpg"
# Scoring a folder does not look into its subfolders.
SET_ASIDE, PICTURES = "set-aside", "pictures"
# With a number and a suffix, a name stays within the 255 bytes that file systems allow.
_MAX_STEM_BYTES = 200
_ORIGIN = re.compile(rb"(?m)^# photo (\w+), reading \w+")


class RecordFolder:
    def __init__(self, folder: Path, photos: Iterable[str]) -> None:
        self._folder = folder
        self._photos = {_folded(os.path.realpath(photo)) for photo in photos}
        self._digest_of = cache(_file_digest)
        self._claimed: set[str] = set()
        self._by_photo: defaultdict[str, list[Path]] = defaultdict(list)
        for path in sorted(folder.glob(f"*{RECORD_SUFFIX}")):
            if origin := _ORIGIN.search(_content(path)):
                self._by_photo[origin[1].decode()].append(path)

    def keep(self, result: Result) -> tuple[Path | None, Note | None]:
        """Writes its record. Gives its path, unless a corrected record stands."""
        photo = _short(ascii((self._digest_of(result.file), result.page)).encode())
        record, path = _signed(record_file(result), photo), self._claim(result, photo)
        old, note = _content(path), None
        if old and old != record:
            if not _is_as_scanned(old):
                aside = set_aside(self._folder, path.name, record)
                message = (
                    f"{path} has been corrected, and still counts. This reading is set aside as {aside}."
                )
                return None, Note("record_kept", message)
            aside = set_aside(self._folder, path.name, old)
            note = Note(
                "record_replaced", f"{path} has this reading now. The earlier one is set aside as {aside}."
            )
        if old != record:
            with atomic_write(path) as file:
                file.write(record)
        return path, note

    def _claim(self, result: Result, photo: str) -> Path:
        """The record that this photo or this sheet has here already, or else a free name."""
        base = Path(result.file).stem.lstrip(".")
        while len(os.fsencode(base)) > _MAX_STEM_BYTES:
            base = base[:-1]
        base = (base or "sheet") + (f"-page-{result.page}" if result.page else "")
        names = (self._folder / f"{numbered(base, number)}{RECORD_SUFFIX}" for number in count(1))
        path = next(filter(self._is_open, self._by_photo[photo]), None) or next(
            path for path in filter(self._is_open, names) if _is_free(path) or _is_of_same_sheet(path, result)
        )
        self._claimed.add(_folded(path.name))
        return path

    def _is_open(self, path: Path) -> bool:
        overlay = os.path.realpath(path.with_suffix(OVERLAY_SUFFIX))
        return _folded(path.name) not in self._claimed and _folded(overlay) not in self._photos


def set_aside(folder: Path, name: str, content: bytes) -> Path:
    wanted = folder / SET_ASIDE / name
    with atomic_write(path := fresh_path(wanted)) as file:
        file.write(content)
    return without_twin(path, wanted)


def picture_path(record: Path) -> Path:
    """Of the photo with nothing drawn on it, which a later report draws the corrected record on."""
    return record.parent / PICTURES / f"{record.stem}.jpg"


def _signed(body: bytes, photo: str) -> bytes:
    return (
        body + f"# photo {photo}, reading {_short(body)}: by these, a later scan knows this record\n".encode()
    )


def _is_as_scanned(content: bytes) -> bool:
    origin = _ORIGIN.search(content)
    return origin is not None and content == _signed(content[: origin.start()], origin[1].decode())


def _is_free(path: Path) -> bool:
    return not (os.path.lexists(path) or os.path.lexists(path.with_suffix(OVERLAY_SUFFIX)))


def _is_of_same_sheet(path: Path, result: Result) -> bool:
    """For a new photo under the old name, and for a record that has lost its last line."""
    try:
        old = load_record(path)
    except SheetkitError:
        return False
    return is_shown_again(old, result.record) or is_shown_again(result.record, old)


def _file_digest(file: str) -> str:
    with suppress(OSError), Path(file).open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
    return file


def _short(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _content(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_BYTES + 1)
    return b""


def _folded(name: str) -> str:
    """Windows and macOS take names that differ in case, or in how accents are coded, for the same."""
    return unicodedata.normalize("NFC", name).casefold()
