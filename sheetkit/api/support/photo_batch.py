"""The photos that were named, read on all cores and kept in order."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from sheetkit.api.support.batch import Batch, Table, is_sheet_file
from sheetkit.api.support.inputs import PHOTO_SUFFIXES, files_in, has_suffix, is_record, left_out, not_scanned
from sheetkit.api.support.options import FilePath, Progress, same_file
from sheetkit.api.support.spool import Place, Spool, picture_to_keep
from sheetkit.api.support.workers import Workers
from sheetkit.judging.intake import FilePart, Found, contents_of, cut_short, page_slices, take_in
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Submission
from sheetkit.messages import Message, Option
from sheetkit.paper.code import roll_sheet_name
from sheetkit.paper.pages import RollPage
from sheetkit.reading.photos import is_photo, page_count
from sheetkit.tables.saved_games import OVERLAY_SUFFIX, Settings


@dataclass
class Contents:
    notes: list[Note]
    files: list[str]
    # Files that may hold a sheet, and are not photos.
    skipped: list[str]
    items: list[Submission | Result] = field(default_factory=list)
    roll_pages: list[RollPage] = field(default_factory=list)

    def batch(self, given: Settings, table: Table | None = None) -> Batch:
        batch = Batch(given)
        batch.add(self.items, table)
        batch.notes += self.notes
        batch.skipped += self.skipped
        return batch


class PhotoBatch:
    def __init__(
        self,
        photos: FilePath | Iterable[FilePath],
        kits: Collection[str] = (),
        output: FilePath | None = None,
    ) -> None:
        """`kits` are digests. Neither they nor the output folder are taken for sheets that were skipped."""
        self._notes: list[Note] = []
        self._files: list[tuple[str | Result, list[slice]]] = []
        skipped = []
        for path in [photos] if isinstance(photos, str | os.PathLike) else photos:
            listing = files_in(path, is_wanted_photo, "photos")
            self._notes += listing.notes
            self._files += [(file, _pages_of(file)) for file in listing.files]
            skipped += listing.skipped
        self._names = [file for file, _ in self._files if isinstance(file, str)]
        self._skipped = list(
            left_out((file for file in skipped if not _is_kept_in(output, Path(file))), self._names, kits)
        )
        self.size = sum(len(slices) for _, slices in self._files)

    def read(self, workers: Workers, spool: Spool, chosen: RollPage | None) -> Contents:
        parts = [
            FilePart(str(file), Path(str(file)), pages, picture_to_keep if spool.folder else None)
            for file, slices in self._files
            for pages in slices
        ]
        read: Iterator[list[Found[Place]]] = map(
            partial(_spooled, spool), workers.map("Reading", take_in, parts, cut_short)
        )
        contents = Contents(list(self._notes), self._names, self._skipped)
        for file, slices in self._files:
            whole, skipped = (
                ([Found[Place](file)], [])
                if isinstance(file, Result)
                else contents_of(file, islice(read, len(slices)))
            )
            contents.notes += skipped
            for found in whole:
                if isinstance(found.item, RollPage):
                    contents.roll_pages.append(found.item)
                    contents.notes.append(_roll_sheet_note(str(file), found.item, chosen))
                else:
                    contents.items.append(found.item)
                    spool.places.append(found.kept)
        return contents


def board_of(path: str, given: Settings, jobs: int | None, progress: Progress) -> Scoreboard:
    """One game: a file, or a folder's records with those of its photos that have none yet."""
    batch = Batch(given)
    table, photos = batch.loose, [path]
    if os.path.isdir(path):  # noqa: PTH112 - Path takes "" for "."
        listing = files_in(
            path, lambda file: is_sheet_file(file) or is_wanted_photo(file), "photos or records"
        )
        files = [file for file in listing.files if isinstance(file, str)]
        photos = [file for file in files if not is_sheet_file(Path(file))]
        table = batch.add_folder(path, [file for file in listing.files if file not in photos])
        photos = not_scanned(photos, [file for file in files if is_record(Path(file))], table.settings.photos)
        batch.skipped += left_out(listing.skipped, files, table.settings.photos)
    elif is_record(Path(path)):
        batch.add_records(path)
        photos = []
    unread = PhotoBatch(photos)
    with Spool(None) as spool, Workers(jobs, max(unread.size, batch.size), progress) as workers:
        seen = unread.read(workers, spool, None)
        table.settings = Settings(roll_sheets_seen=tuple(seen.roll_pages)).over(table.settings)
        batch.add(seen.items, table)
        return batch.judged(workers)


def _spooled(spool: Spool, found: list[Found[bytes]]) -> list[Found[Place]]:
    return [Found(each.item, spool.put(each.kept) if each.kept else None, each.is_empty) for each in found]


def _is_kept_in(output: FilePath | None, path: Path) -> bool:
    return output is not None and (
        same_file(path, output) or (is_record(path) and same_file(path.parent, output))
    )


def _pages_of(file: str | Result) -> list[slice]:
    return page_slices(page_count(Path(file)), 1) if isinstance(file, str) else []


def is_wanted_photo(path: Path) -> bool:
    # An overlay shows a whole sheet, which would be scored a second time.
    return not has_suffix(path, [OVERLAY_SUFFIX]) and (has_suffix(path, PHOTO_SUFFIXES) or is_photo(path))


def _roll_sheet_note(file: str, page: RollPage, chosen: RollPage | None) -> Note:
    use = Message("gives way to ", Option("roll-sheet")) if chosen else "is used for its table"
    return Note(
        "roll_sheet", Message(f"{file} shows Roll Sheet {roll_sheet_name(page.roll_sheet)}, which ", use, ".")
    )
