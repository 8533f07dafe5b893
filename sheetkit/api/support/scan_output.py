"""What a scan leaves in its folder. Nothing that is there already is lost."""

import filecmp
import io
import os
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from sheetkit.api.support.options import FilePath
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.files.output import atomic_write, fresh_path
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Submission
from sheetkit.reading.detections import Seen
from sheetkit.reports.as_record import RECORD_SUFFIX, record_file

if TYPE_CHECKING:
    from PIL.Image import Image


OVERLAY_SUFFIX = ".overlay.jpg"
REPORT = "report.html"
_JPEG_QUALITY = 90
# With a number and a suffix, a name stays within the 255 bytes that file systems allow.
_MAX_STEM_BYTES = 200


@dataclass(frozen=True)
class _Overlay:
    result: Result
    picture: Path | None
    target: Path


@dataclass(frozen=True)
class Spool:
    """A place for the pictures until the table is judged. Not the system's, which may be in memory."""

    # None where nothing is to be kept, or nothing can be.
    folder: Path | None = None
    error: str | None = None

    def keep(self, seen: Seen, submission: Submission) -> Path | None:
        """None if the disk refuses it. The sheet is scored all the same, and its overlay reports the loss."""
        if self.folder is None:
            return None
        from sheetkit.reports.pictures import PICTURES

        path = self.folder / f"{uuid4()}.jpg"
        try:
            PICTURES[seen.game].picture_of(seen).save(path, quality=_JPEG_QUALITY, subsampling=0)
        except OSError:
            return None
        return path


@contextmanager
def spool_in(output: FilePath | None) -> Iterator[Spool]:
    if output is None:
        yield Spool()
        return
    try:
        (folder := Path(output)).mkdir(parents=True, exist_ok=True)
        spool = tempfile.TemporaryDirectory(prefix=".sheetkit-", dir=folder, ignore_cleanup_errors=True)
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        yield Spool(error=f"nothing can be kept in {folder}: {cause}. Choose another folder.")
        return
    with spool as name:
        yield Spool(folder / Path(name).name)


def keep_scan(
    board: Scoreboard, pictures: Sequence[Path | None], spool: Spool, workers: Workers
) -> Scoreboard:
    """The board with its report, or with the error that stopped the writing."""
    if spool.folder is None:
        return replace(board, error=spool.error)
    folder = spool.folder.parent
    notes, overlays = list(board.notes), []
    names = _Names(folder, [result.file for result in board.results])
    try:
        for result, picture in zip(board.results, pictures, strict=True):
            if result.record is None:
                continue
            record = record_file(result)
            stem, kept = names.claim(result, record)
            with atomic_write(path := folder / f"{stem}{RECORD_SUFFIX}") as file:
                file.write(record)
            overlays.append(_Overlay(result, picture, folder / f"{stem}{OVERLAY_SUFFIX}"))
            if kept:
                message = f"{kept} differs from this reading and is left alone. The new record is {path}."
                notes.append(Note("record_kept", message))
        errors = list(filter(None, workers.map("Drawing", _write_overlay, overlays, _lost_overlay)))
        report = _write_report(board, pictures, folder / REPORT)
    except SheetkitError as error:
        return replace(board, notes=tuple(notes), error=str(error))
    return replace(board, notes=tuple(notes), report=report, error=next(iter(errors), None))


def without_twin(written: Path, wanted: Path) -> Path:
    """A file that `fresh_path` named is dropped if an earlier one has the same bytes."""
    for number in count(1):
        earlier = wanted.with_stem(_numbered(wanted.stem, number))
        if earlier == written or not os.path.lexists(earlier):
            break
        try:
            if filecmp.cmp(earlier, written, shallow=False):
                written.unlink()
                return earlier
        except OSError:
            continue
    return written


class _Names:
    """Gives each sheet a stem that no other has, and under which no other record or photo lies."""

    def __init__(self, folder: Path, photos: Sequence[str]) -> None:
        self._folder = folder
        self._photos = {_folded(os.path.realpath(photo)) for photo in photos}
        self._claimed: set[str] = set()

    def claim(self, result: Result, record: bytes) -> tuple[str, Path | None]:
        """The stem, and the first record that stood in its way."""
        base = os.fsencode(Path(result.file).stem.lstrip("."))[:_MAX_STEM_BYTES].decode(errors="ignore")
        base = (base or "sheet") + (f"-page-{result.page}" if result.page else "")
        kept = None
        for number in count(1):
            stem = _numbered(base, number)
            if _folded(stem) in self._claimed:
                continue
            path, overlay = (self._folder / f"{stem}{end}" for end in (RECORD_SUFFIX, OVERLAY_SUFFIX))
            if _folded(os.path.realpath(overlay)) in self._photos:
                continue
            # An overlay is drawn again only beside the very record that it shows.
            if _holds(path, record) or not (os.path.lexists(path) or os.path.lexists(overlay)):
                break
            kept = kept or (path if os.path.lexists(path) else None)
        self._claimed.add(_folded(stem))
        return stem, kept


def _numbered(stem: str, number: int) -> str:
    return f"{stem}-{number}" if number > 1 else stem


def _folded(name: str) -> str:
    """Windows and macOS take names that differ in case, or in how accents are coded, for the same."""
    return unicodedata.normalize("NFC", name).casefold()


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False


def _open(path: Path | None) -> "Image | None":
    from PIL import Image

    return Image.open(io.BytesIO(path.read_bytes())) if path else None


def _write_overlay(overlay: _Overlay) -> str | None:
    """Returns what went wrong."""
    from sheetkit.reports.pictures import PICTURES

    if (picture := _open(overlay.picture)) is None:
        return _lost_overlay(overlay)
    jpeg = io.BytesIO()
    PICTURES[str(overlay.result.game)].draw_overlay(picture, overlay.result).save(
        jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0
    )
    try:
        with atomic_write(overlay.target) as file:
            file.write(jpeg.getvalue())
    except SheetkitError as error:
        return str(error)
    return None


def _lost_overlay(overlay: _Overlay) -> str:
    return f"{overlay.target} cannot be written: the disk or the memory is full. Free some, and scan again."


def _write_report(board: Scoreboard, pictures: Sequence[Path | None], wanted: Path) -> Path:
    from sheetkit.reports.html import write_report

    with atomic_write(path := fresh_path(wanted)) as file:
        write_report(board, lambda index: _open(pictures[index]), file)
    return without_twin(path, wanted)
