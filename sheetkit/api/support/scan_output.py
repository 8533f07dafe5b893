"""What `scan` and `score` leave in a folder: the saved game, overlays and the report."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sheetkit.api.support.batch import Batch, Table, notes_on_saved
from sheetkit.api.support.options import same_file
from sheetkit.api.support.photo_batch import Contents
from sheetkit.api.support.record_folder import RecordFolder, keep_settings, locked, set_aside
from sheetkit.api.support.spool import Spool, from_jpeg, to_jpeg
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard, in_words
from sheetkit.language import counted, listed
from sheetkit.messages import Phrasebook
from sheetkit.tables.saved_games import OVERLAY_SUFFIX, Settings, load_saved_game, picture_name

if TYPE_CHECKING:
    from PIL.Image import Image

REPORT = "report.html"


@dataclass(frozen=True)
class _Overlay:
    result: Result
    jpeg: bytes | None
    # The photo with nothing drawn on it, which a later report draws the corrected record on.
    picture: Path
    target: Path


def scan_into(
    folder: Path, seen: Contents, given: Settings, spool: Spool, workers: Workers, phrasebook: Phrasebook
) -> Scoreboard:
    """Judges the photos as part of the folder's game, and adds them to it. Raises if it cannot be opened."""
    with locked(folder):
        game = load_saved_game(folder, given)
        records = RecordFolder(folder, game, seen.items)
        others = {sheet.entry.file: sheet.entry.submission for sheet in records.unclaimed}
        seen = replace(seen, items=records.items)
        batch = seen.batch(given, Table(game.settings, others))
        batch.notes += notes_on_saved(folder, game.settings, given)
        board = in_words(batch.judged(workers), phrasebook)
        try:
            photos = Settings(photos=tuple(map(records.digest_of, seen.files)))
            board = _noted(board, keep_settings(folder, photos.over(game.settings)))
            board = _noted(board, *records.keep(board))
            stems = {
                at: claim.stem
                for at, claim in records.claims.items()
                if not claim.stands and board.results[at].record
            }
            board = _with_overlays(folder, board, stems, spool, workers)
            if others or game.unread or game.skipped or len(stems) < len(records.claims):
                board = _noted(board, _report_folder(folder, workers, phrasebook, bool(others)))
            else:
                _write_report(
                    folder,
                    board,
                    {board.results[at].id: folder / picture_name(stem) for at, stem in stems.items()},
                )
        except SheetkitError as error:
            return replace(board, error=str(error))
    return replace(board, report=folder / REPORT)


def score_into(
    folder: Path, batch: Batch, board: Scoreboard, workers: Workers, phrasebook: Phrasebook
) -> Scoreboard:
    """Writes the report. A folder whose records were scored also keeps the settings that were given."""
    # A record that was given as a mapping has no file.
    files = [Path(result.file) for result in board.results if result.record and Path(result.file).is_file()]
    try:
        if not any(same_file(file.parent, folder) for file in files):
            _write_report(folder, board, batch.pictures)
            return replace(board, report=folder / REPORT)
        with locked(folder):
            game = load_saved_game(folder, batch.given)
            board = _noted(board, keep_settings(folder, game.settings))
            scored = {os.path.realpath(result.file) for result in board.results}
            names = (*(sheet.entry.file for sheet in game.sheets), *(result.file for result in game.unread))
            if scored.issuperset(os.path.realpath(folder / name) for name in names):
                _write_report(folder, board, batch.pictures)
            else:
                board = _noted(board, _report_folder(folder, workers, phrasebook, has_more=True))
    except SheetkitError as error:
        return replace(board, error=str(error))
    return replace(board, report=folder / REPORT)


def _noted(board: Scoreboard, *notes: Note | None) -> Scoreboard:
    return replace(board, notes=(*board.notes, *filter(None, notes)))


def _with_overlays(
    folder: Path, board: Scoreboard, stems: Mapping[int, str], spool: Spool, workers: Workers
) -> Scoreboard:
    """`stems` name the records that were written, by the places of their results."""
    overlays = (
        _Overlay(
            board.results[at], spool.get(at), folder / picture_name(stem), folder / f"{stem}{OVERLAY_SUFFIX}"
        )
        for at, stem in stems.items()
    )
    errors = list(workers.map("Drawing", _write_overlay, overlays, _lost_overlay, len(stems)))
    return replace(board, error=next(filter(None, errors), None))


def _report_folder(folder: Path, workers: Workers, phrasebook: Phrasebook, has_more: bool) -> Note | None:
    """Reports on all that it holds. If that is more than was given, a note says who wins it."""
    batch = Batch(Settings())
    batch.add_records(folder)
    board = in_words(batch.judged(workers), phrasebook)
    _write_report(folder, board, batch.pictures)
    if not has_more:
        return None
    winners = [f"{each.name or each.id} with {each.total}" for each in board.results if each.rank == 1]
    leader = f" First is {listed(winners)}." if winners else ""
    sheets = counted(len(board.results), "sheet")
    return Note("whole_folder", f"{folder} holds more than these, and its report ranks all {sheets}.{leader}")


def _write_report(folder: Path, board: Scoreboard, pictures: Mapping[str, Path]) -> None:
    """It takes the place of an earlier one, which is set aside."""
    from sheetkit.reports.html import write_report

    path = folder / REPORT
    with atomic_write(path, HTML) as file:
        write_report(board, lambda index: _kept_picture(pictures.get(board.results[index].id)), file)
        file.seek(0)
        if path.is_file() and (old := path.read_bytes()) != file.read():
            set_aside(folder, REPORT, old)


def _kept_picture(path: Path | None) -> "Image | None":
    with suppress(OSError, ValueError):
        picture = from_jpeg(path.read_bytes() if path else None)
        return picture.convert("RGB") if picture else None
    return None


def _write_overlay(overlay: _Overlay) -> str | None:
    """Returns what went wrong."""
    from sheetkit.reports.pictures import PICTURES

    if (picture := from_jpeg(overlay.jpeg)) is None:
        return _lost_overlay(overlay)
    try:
        with atomic_write(overlay.picture) as file:
            file.write(overlay.jpeg or b"")
        with atomic_write(overlay.target) as file:
            file.write(to_jpeg(PICTURES[str(overlay.result.game)].draw_overlay(picture, overlay.result)))
    except SheetkitError as error:
        return str(error)
    return None


def _lost_overlay(overlay: _Overlay) -> str:
    return f"{overlay.target} cannot be written: the disk or the memory is full. Free some, and scan again."
