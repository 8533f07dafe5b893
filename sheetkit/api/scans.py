"""Reads photos on all cores, for `scan`, and for `standings` over many games."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sheetkit import options
from sheetkit.api import inputs
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.api.inputs import LayoutsOption
from sheetkit.api.scores import Batch, Item, RecordSource, Table
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import HTML, atomic_write, check_replaceable
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.pages import RollPage, SheetRecord
from sheetkit.galactic.judge.ranking import GameIndex
from sheetkit.galactic.saved import Settings
from sheetkit.messages import Message, Option
from sheetkit.options import FilePath, KitOption, Progress, RollsOption, quietly, same_file
from sheetkit.results.judge import FilePart, Found, contents_of, cut_short, page_slices, take_in
from sheetkit.results.saved_games import OVERLAY_SUFFIX
from sheetkit.results.standings import Measure, Standings, games_in, standings_of
from sheetkit.scoreboard import Result, Scoreboard, in_words, said
from sheetkit.scores import Note
from sheetkit.vision.photos import is_photo, page_count
from sheetkit.workers import Workers

if TYPE_CHECKING:
    from sheetkit.api.scan_folder import Place, Spool
    from sheetkit.galactic.coach.lesson import TableReview
    from sheetkit.galactic.coach.review import Review

Outcome = TypeVar("Outcome", Standings, "Review", "TableReview")

# Those of a game's notes that bear on who played.
_PASSED_ON = ("missing", "other_kit")


@public
def scan(
    photos: FilePath | Iterable[FilePath],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    layout: LayoutsOption = None,
    effort: float | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Reads files or folders of photos, then checks, scores and ranks the sheets in them.

    `output` is a folder that keeps the whole game, with an HTML report. What it has saved stands in for
    options that are left out. A photo that cannot be used gives an unreadable result.
    Only a wrong option raises SheetkitError.
    """
    given = inputs.given_settings(kit, layout, rolls, one_game, roll_sheet, effort)
    batch = Photos(inputs.paths_of(photos), given.photos, output)
    with Workers(jobs, batch.size, progress) as workers:
        if output is None:
            return batch.judged(batch.read(workers, given, given.layouts), workers)
        from sheetkit.api.scan_folder import scan_into

        return scan_into(output, batch, given, workers)


class Photos:
    def __init__(
        self, paths: Iterable[str], kits: Collection[str] = (), output: FilePath | None = None
    ) -> None:
        """`kits` are digests. Neither they nor the output folder are taken for sheets that were skipped."""
        listings = [inputs.files_in(path, _is_wanted_photo, "photos") for path in paths]
        self._files = [file for each in listings for file in each.files]
        self.paths = [path for each in listings for path in each.paths]
        self._slices = {path: page_slices(page_count(Path(path)), 1) for path in self.paths}
        self.size = sum(len(self._slices[path]) for path in self.paths)
        self._notes = [note for each in listings for note in each.notes]
        skipped = (file for each in listings for file in each.skipped if not _is_kept_in(output, Path(file)))
        self._skipped = inputs.left_out(skipped, self.paths, kits)
        self.items: list[Item] = []
        # Where the spool has each item's picture.
        self.places: list[Place | None] = []

    def read(
        self, workers: Workers, given: Settings, layouts: Sequence[Layout], spool: "Spool | None" = None
    ) -> Settings:
        """Fills `items`. Returns the settings, with the Roll Sheets that the photos show."""
        keep, sources = spool.picture_of if spool else None, [layout.source for layout in layouts]
        parts = [
            FilePart(it, Path(it), pages, keep, sources) for it in self.paths for pages in self._slices[it]
        ]
        read: Iterator[list[Found[Any]]] = workers.map("Reading", take_in, parts, cut_short)
        read, roll_pages = map(spool.keep, read) if spool else read, []
        for file in self._files:
            if isinstance(file, Result):
                whole, skipped = [Found[Any](file)], list[Note]()
            else:
                whole, skipped = contents_of(file, islice(read, len(self._slices[file])))
            self._notes += skipped
            for found in whole:
                if isinstance(found.item, RollPage):
                    roll_pages.append(found.item)
                    self._notes.append(_roll_sheet_note(str(file), found.item, given.roll_sheet))
                else:
                    self.items.append(found.item)
                    self.places.append(found.kept)
        return replace(given, roll_sheets_seen=tuple(roll_pages))

    def judged(self, given: Settings, workers: Workers, error: str | None = None) -> Scoreboard:
        return in_words(replace(self.batch(given, self.items).judged(workers), error=error), COMMAND_LINE)

    def batch(self, given: Settings, items: Iterable[Item], table: Table | None = None) -> Batch:
        batch = Batch(given)
        batch.add(items, table)
        batch.notes += self._notes
        batch.skipped += self._skipped
        return batch


def board_of(path: RecordSource, given: Settings, jobs: int | None, progress: Progress) -> Scoreboard:
    """One game: a record, a photo, or a folder's records with those of its photos that have none yet."""
    batch = Batch(given)
    table, photos = batch.loose, list[str]()
    # Not Path.is_dir, which takes "" for ".".
    if not isinstance(path, Mapping) and os.path.isdir(path):  # noqa: PTH112
        listing = inputs.files_in(
            path, lambda file: inputs.is_sheet_file(file) or _is_wanted_photo(file), "photos or records"
        )
        files = listing.paths
        photos = [file for file in files if not inputs.is_sheet_file(Path(file))]
        table = batch.add_folder(os.fspath(path), [file for file in listing.files if file not in photos])
        photos = inputs.not_scanned(
            photos, [file for file in files if inputs.is_record(Path(file))], table.settings.photos
        )
        batch.skipped += inputs.left_out(listing.skipped, files, table.settings.photos)
    elif isinstance(path, Mapping) or inputs.is_record(Path(path)):
        batch.add_records(path)
    else:
        photos = inputs.paths_of(path)
    unread = Photos(photos)
    with Workers(jobs, max(unread.size, batch.size), progress) as workers:
        table.settings = unread.read(workers, Settings(), table.settings.layouts).over(table.settings)
        batch.add(unread.items, table)
        return batch.judged(workers)


def _is_kept_in(output: FilePath | None, path: Path) -> bool:
    return output is not None and (
        same_file(path, output) or (inputs.is_record(path) and same_file(path.parent, output))
    )


def _is_wanted_photo(path: Path) -> bool:
    # An overlay shows a whole sheet, which would be scored a second time.
    return not inputs.has_suffix(path, [OVERLAY_SUFFIX]) and (
        inputs.has_suffix(path, inputs.PHOTO_SUFFIXES) or is_photo(path)
    )


def _roll_sheet_note(file: str, page: RollPage, chosen: RollPage | None) -> Note:
    use = Message("gives way to ", Option("roll-sheet")) if chosen else "is used for its table"
    name = roll_sheet_name(page.roll_sheet)
    return Note("roll_sheet", Message(f"{file} shows Roll Sheet {name}, which ", use, "."))


@public
def standings(
    played: FilePath | Iterable[FilePath],
    *,
    by: str = "points",
    kit: KitOption = None,
    layout: LayoutsOption = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Standings:
    """Ranks players over games, each a folder of photos or records, or a scanner's file.

    `output` is a web page. What cannot be read is named in `error`, and the rest is still ranked.
    """
    given, measure = inputs.given_settings(kit, layout), options.choice("by", by, Measure)
    paths = inputs.paths_of(played)
    if output is not None:
        options.refuse_to_overwrite(output, paths)
        check_replaceable(Path(output), HTML)
    boards, index = dict[str, Scoreboard](), GameIndex()
    notes, errors = list[Note](), list[str]()
    for path, id in _ids_of(paths, notes).items():
        board = board_of(path, given, jobs, progress)
        errors += _errors_in(board)
        if earlier := index.add(id, list(_sheets_in(board))):
            notes.append(Note("same_game", f"{id} has the same sheets as {earlier}, so it counts once."))
            # Photos know nothing of the corrections in their records.
            if _has_photos(boards[earlier]) and not _has_photos(board):
                boards[earlier] = board
        elif games_in(id, board):
            boards[id] = board
        elif not any(result.error for result in board.results):
            errors.append(f"{path}: there is no result here, as no sheet in it was played. It is left out.")
    for id, board in boards.items():
        notes += [Note(note.kind, f"{id}: {note.message}") for note in board.notes if note.kind in _PASSED_ON]
    table = standings_of([game for id, board in boards.items() for game in games_in(id, board)], measure)
    table = replace(table, notes=said((*notes, *table.notes), COMMAND_LINE), error="\n".join(errors) or None)
    if output is None:
        return table
    from sheetkit.results.pages import standings_html

    return with_page(table, Path(output), standings_html(table))


def _ids_of(paths: Sequence[str], notes: list[Note]) -> dict[str, str]:
    """Each game goes by its own name, or by its path where two have one name."""
    unique: dict[str, str] = {}
    for path in paths:
        if (real := os.path.realpath(path)) in unique:
            notes.append(Note("same_game", f"{path} is given twice, and counts once."))
        unique.setdefault(real, path)
    names = {
        path: Path(real).stem if inputs.has_suffix(Path(real), inputs.PHOTO_SUFFIXES) else Path(real).name
        for real, path in unique.items()
    }
    uses = Counter(names.values())
    return {path: name if uses[name] == 1 else path for path, name in names.items()}


def _errors_in(board: Scoreboard) -> Iterator[str]:
    for result in board.results:
        if result.error:
            is_named = result.error.startswith(f"{result.id}:")
            yield COMMAND_LINE.say(Message("" if is_named else f"{result.id}: ", result.error))


def _sheets_in(board: Scoreboard) -> Iterator[SheetRecord]:
    """With the dice that each was judged by. Only marks tell: two nights may well end in the same tallies."""
    for result in board.results:
        if isinstance(record := result.record, SheetRecord):
            yield replace(record, markings=result.as_checked[1]) if result.as_checked else record


def _has_photos(board: Scoreboard) -> bool:
    return any(result.record and not inputs.is_record(Path(result.file)) for result in board.results)


def with_page(outcome: Outcome, path: Path, page: bytes) -> Outcome:
    """A page that cannot be written is one more line of `error`, so that the results are still shown."""
    try:
        with atomic_write(path, HTML) as file:
            file.write(page)
    except SheetkitError as error:
        return replace(outcome, error="\n".join(filter(None, (outcome.error, str(error)))))
    return replace(outcome, report=path)
