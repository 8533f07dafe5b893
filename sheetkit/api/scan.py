"""Reads, checks and scores photos of finished sheets."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetkit.api.score import judge_with
from sheetkit.api.support import options
from sheetkit.api.support.inputs import PHOTO_SUFFIXES, files_in, has_suffix
from sheetkit.api.support.options import FilePath, Progress, RollsOption
from sheetkit.api.support.scan_output import OVERLAY_SUFFIX, keep_scan, spool_cards, spool_in, spool_picture
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.judging.gempacked.spreads import submission_of
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Submission
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import RollPage
from sheetkit.records import SheetRecord

CUT_SHORT = "reading this file was cut short: it is damaged, or memory ran out. Save it again as a JPEG."


@dataclass(frozen=True)
class _Photo:
    file: str
    # Where its flattened sheets wait for the report, if there is to be one.
    spool: Path | None = None
    pages: slice = field(default_factory=lambda: slice(None))


@dataclass
class _Contents:
    items: list[Submission | Result] = field(default_factory=list)
    # One for each item.
    pictures: list[Path | None] = field(default_factory=list)
    roll_pages: list[RollPage] = field(default_factory=list)


def scan(
    photos: FilePath | Iterable[FilePath],
    *,
    rolls: RollsOption = None,
    one_game: bool = False,
    roll_sheet: str | None = None,
    effort: float = 1,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = options.quietly,
) -> Scoreboard:
    """Reads files or folders of photos, then checks, scores and ranks the sheets in them.

    `output` is a folder for each sheet's record and overlay, and one HTML report. A photo that cannot be
    used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    table = options.table_of(rolls, one_game, roll_sheet, effort)
    files, notes = _files(photos)
    with ExitStack() as stack:
        spool, error = None, None
        if output is not None:
            try:
                spool = stack.enter_context(spool_in(Path(output)))
            except SheetkitError as refusal:
                error = str(refusal)
        parts = [_parts(file, spool and spool / str(index)) for index, file in enumerate(files)]
        tasks = [task for file_parts in parts for task in file_parts]
        workers = stack.enter_context(Workers(jobs, len(tasks), progress, prepare=use_one_thread))
        read = workers.map("Reading", _read, tasks, _not_read)

        batch = _Contents()
        for file, file_parts in zip(files, parts, strict=True):
            contents = (
                _joined([next(read) for _ in file_parts])
                if isinstance(file, str)
                else _Contents([file], [None])
            )
            batch.items += contents.items
            batch.pictures += contents.pictures
            batch.roll_pages += contents.roll_pages
            notes += [_roll_sheet_note(str(file), page, table.roll_sheet) for page in contents.roll_pages]

        board = judge_with(workers, batch.items, replace(table, roll_sheets_seen=tuple(batch.roll_pages)))
        board = replace(board, notes=tuple(dict.fromkeys(notes)), error=error)
        if spool is None:
            return board
        return keep_scan(board, batch.pictures, spool, [task.file for task in tasks], workers)


def _files(photos: FilePath | Iterable[FilePath]) -> tuple[list[str | Result], list[Note]]:
    files: list[str | Result] = []
    notes: list[Note] = []
    for path in [photos] if isinstance(photos, str | os.PathLike) else photos:
        found, skipped = files_in(path, _is_wanted, "photos")
        files += found
        notes += skipped
    return files, notes


def _parts(file: str | Result, spool: Path | None) -> list[_Photo]:
    """A scanner's stack is shared out page by page, so that it uses all cores and shows progress."""
    from sheetkit.reading.photos import page_count

    if not isinstance(file, str):
        return []
    if (count := page_count(Path(file))) == 1:
        return [_Photo(file, spool)]
    return [
        _Photo(file, spool and spool.with_name(f"{spool.name}-page{index}"), slice(index, index + 1))
        for index in range(count)
    ]


def _is_wanted(path: Path) -> bool:
    # An overlay shows a whole sheet, which would be scored a second time.
    if has_suffix(path, [OVERLAY_SUFFIX]):
        return False
    if has_suffix(path, PHOTO_SUFFIXES):
        return True
    from sheetkit.reading.photos import is_photo

    return is_photo(path)


def use_one_thread() -> None:
    import cv2

    cv2.setNumThreads(1)


def _read(photo: _Photo) -> _Contents:
    try:
        return _contents_of(photo)
    except Exception as error:  # Whatever one odd picture sets off, the rest of the batch is still done.
        return _Contents([Result(photo.file, error=failure_message(error))], [None])


def failure_message(error: Exception) -> str:
    return f"reading this file failed ({type(error).__name__}). Take the photo again, as a JPEG."


def _contents_of(photo: _Photo) -> _Contents:
    # Imported here, so that a process which only hands out the photos never loads OpenCV.
    from sheetkit.judging.galactic.settling import first_reading
    from sheetkit.reading.detections import CardsSeen, SheetSeen
    from sheetkit.reading.reader import read_file

    contents = _Contents()
    for page, detection in enumerate(read_file(Path(photo.file), photo.pages), 1):
        if isinstance(detection, RollPage):
            contents.roll_pages.append(detection)
        elif isinstance(detection, SheetSeen):
            record = SheetRecord(detection.reading.page, first_reading(detection.reading))
            contents.items.append(Submission(photo.file, record, page, reading=detection.reading))
            contents.pictures.append(photo.spool and spool_picture(detection.picture(), photo.spool, page))
        elif isinstance(detection, CardsSeen):
            contents.items.append(submission_of(photo.file, detection.spread, page))
            contents.pictures.append(photo.spool and spool_cards(detection, photo.spool, page))
        else:
            contents.items.append(Result(photo.file, page, error=detection.message))
            contents.pictures.append(None)
    return contents


def _joined(parts: list[_Contents]) -> _Contents:
    """One file's contents, with its sheets numbered through."""
    whole = _Contents()
    for part in parts:
        before = len(whole.items) + len(whole.roll_pages)
        whole.items += [replace(item, page=before + (item.page or 1)) for item in part.items]
        whole.pictures += part.pictures
        whole.roll_pages += part.roll_pages
    if len(whole.items) == 1:
        whole.items = [replace(whole.items[0], page=None)]
    return whole


def _not_read(photo: _Photo) -> _Contents:
    return _Contents([Result(photo.file, error=CUT_SHORT)], [None])


def _roll_sheet_note(file: str, page: RollPage, named: RollPage | None) -> Note:
    use = "which gives way to --roll-sheet" if named else "which is used for its table"
    return Note("roll_sheet", f"{file} shows Roll Sheet {roll_sheet_name(page.roll_sheet)}, {use}.")
