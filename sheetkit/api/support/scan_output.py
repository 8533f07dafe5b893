"""What a scan leaves in its folder: records, overlays and the report."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sheetkit.api.support.record_folder import OVERLAY_SUFFIX, RecordFolder, picture_path, set_aside
from sheetkit.api.support.spool import Spool, from_jpeg, to_jpeg
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write, fresh_path, without_twin
from sheetkit.judging.results import Result, Scoreboard

if TYPE_CHECKING:
    from PIL.Image import Image

REPORT = "report.html"


@dataclass(frozen=True)
class _Overlay:
    result: Result
    jpeg: bytes | None
    record: Path

    @property
    def target(self) -> Path:
        return self.record.with_suffix(OVERLAY_SUFFIX)


def keep_scan(board: Scoreboard, spool: Spool, workers: Workers) -> Scoreboard:
    """The board with its report, or with the error that stopped the writing."""
    if spool.folder is None:
        return replace(board, error=spool.error)
    records = RecordFolder(spool.folder, [result.file for result in board.results])
    notes, targets = list(board.notes), dict[int, Path]()
    try:
        for index, result in enumerate(board.results):
            target, note = records.keep(result) if result.record else (None, None)
            notes += [note] if note else []
            targets |= {index: target} if target else {}
        overlays = (_Overlay(board.results[index], spool.get(index), path) for index, path in targets.items())
        errors = list(
            filter(None, workers.map("Drawing", _write_overlay, overlays, _lost_overlay, len(targets)))
        )
        report = _write_report(board, spool, spool.folder / REPORT)
    except SheetkitError as error:
        return replace(board, notes=tuple(notes), error=str(error))
    return replace(board, notes=tuple(notes), report=report, error=next(iter(errors), None))


def report_records(board: Scoreboard, folder: Path) -> Scoreboard:
    """The report takes the place of an earlier one, which is set aside."""
    from sheetkit.reports.html import write_report

    path = folder / REPORT
    try:
        with atomic_write(path, HTML) as file:
            write_report(board, lambda index: _kept_picture(Path(board.results[index].file)), file)
            if path.is_file():
                set_aside(folder, REPORT, path.read_bytes())
    except SheetkitError as error:
        return replace(board, error=str(error))
    return replace(board, report=path)


def _kept_picture(record: Path) -> "Image | None":
    with suppress(OSError, ValueError):
        picture = from_jpeg(picture_path(record).read_bytes())
        return picture.convert("RGB") if picture else None
    return None


def _write_overlay(overlay: _Overlay) -> str | None:
    """Returns what went wrong."""
    from sheetkit.reports.pictures import PICTURES

    if (picture := from_jpeg(overlay.jpeg)) is None:
        return _lost_overlay(overlay)
    try:
        with atomic_write(picture_path(overlay.record)) as file:
            file.write(overlay.jpeg or b"")
        with atomic_write(overlay.target) as file:
            file.write(to_jpeg(PICTURES[str(overlay.result.game)].draw_overlay(picture, overlay.result)))
    except SheetkitError as error:
        return str(error)
    return None


def _lost_overlay(overlay: _Overlay) -> str:
    return f"{overlay.target} cannot be written: the disk or the memory is full. Free some, and scan again."


def _write_report(board: Scoreboard, spool: Spool, wanted: Path) -> Path:
    from sheetkit.reports.html import write_report

    with atomic_write(path := fresh_path(wanted)) as file:
        write_report(board, lambda index: from_jpeg(spool.get(index)), file)
    return without_twin(path, wanted)
