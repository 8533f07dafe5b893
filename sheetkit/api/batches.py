"""The photos and records that were named, read and judged on all cores and kept in order."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from sheetkit.api.inputs import (
    PHOTO_SUFFIXES,
    Place,
    Spool,
    files_in,
    has_suffix,
    is_record,
    left_out,
    not_scanned,
    picture_to_keep,
)
from sheetkit.documents.problems import FileRemark
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.pages import RollPage, SheetRecord
from sheetkit.galactic.judge.dice import roll_text
from sheetkit.galactic.rules.sheet import Mark
from sheetkit.games import load_record, record_from_mapping
from sheetkit.gempacked.rules.box import BoxDesign
from sheetkit.messages import Message, Option, WayOut, listed
from sheetkit.options import FilePath, Progress, same_file
from sheetkit.results.judge import (
    FilePart,
    Found,
    contents_of,
    cut_short,
    judge,
    page_slices,
    plan_cases,
    rank,
    take_in,
)
from sheetkit.results.saved_games import (
    NO_SETTINGS,
    OVERLAY_SUFFIX,
    SETTINGS,
    UNREAD_SUFFIX,
    SavedGame,
    Settings,
    entry_of,
    load_saved_game,
)
from sheetkit.scoreboard import Case, Result, Scoreboard, Submission
from sheetkit.scores import Note
from sheetkit.vision.photos import is_photo, page_count
from sheetkit.workers import Workers

RecordSource = FilePath | Mapping[str, Any]
Item = Submission | Result

# Starting the workers takes as long as refereeing about this many sheets with round numbers,
_SHEETS_WORTH_A_POOL = 100
# and one with dots can take as long as this many.
_COST_OF_DOTS = 25
_CUT_SHORT = "checking this sheet was cut short, perhaps for lack of memory. Try it alone, or lower "


@dataclass(eq=False)
class Table:
    """Sheets that share their settings."""

    settings: Settings
    # A saved game's sheets that are not asked for, by file name. Their dice logs still have a say.
    others: dict[str, Submission] = field(default_factory=dict)


class Batch:
    def __init__(self, given: Settings, box: BoxDesign | None = None) -> None:
        self.given, self._box = given, box
        self.items: list[tuple[Item, Table]] = []
        self.notes: list[Note] = []
        # Files that may hold a sheet, and are not read.
        self.skipped: list[str] = []
        # Of each record that has one, by its file.
        self.pictures: dict[str, Path] = {}
        self.loose = Table(given)
        self._games: dict[str, tuple[SavedGame, Table]] = {}

    @property
    def size(self) -> int:
        """How many workers it can use: 1 where it does not pay to start them."""
        costs = [_cost(item) for item, _ in self.items]
        return len(costs) if sum(costs) >= _SHEETS_WORTH_A_POOL else 1

    def add(self, items: Iterable[Item], table: Table | None = None) -> None:
        table = table or self.loose
        for item in items:
            named = replace(item, record=table.settings.seating.named(item.record)) if item.record else item
            self.items.append((named, table))

    def add_records(self, records: RecordSource | Iterable[RecordSource]) -> None:
        sources = [records] if isinstance(records, str | os.PathLike | Mapping) else records
        for number, source in enumerate(sources, 1):
            if isinstance(source, Mapping):
                self.add([self._typed(f"record {number}", self.given, source)])
            elif os.path.isdir(source):  # noqa: PTH112 - Path takes "" for "."
                listing = files_in(source, is_sheet_file, "records")
                self.notes += listing.notes
                table = self.add_folder(os.fspath(source), listing.files)
                counted = [file for file in listing.files if isinstance(file, str)]
                self.skipped += left_out(listing.skipped, counted, table.settings.photos)
            elif os.path.isfile(Path(source).parent / SETTINGS):  # noqa: PTH113
                self.add_folder(os.fspath(Path(source).parent), [os.fspath(source)])
            else:
                self.add([self._typed(os.fspath(source), self.given)])

    def add_folder(self, folder: str, files: Sequence[str | Result]) -> Table:
        """These files of a saved game, or of any folder of records."""
        try:
            game, table = self._game_in(folder)
        except SheetkitError as error:
            self.add([Result(folder, error=error.message)])
            return self.loose
        sheets, unread = (
            {each.entry.file: each for each in game.sheets},
            {each.file: each for each in game.unread},
        )
        for file in files:
            if isinstance(file, Result):
                self.add([file], table)
            elif (name := Path(file).name) in sheets:
                table.others.pop(name, None)
                self.add([replace(sheets[name].entry.submission, file=file)], table)
                self.pictures[file] = Path(folder, sheets[name].picture)
            elif name.endswith(UNREAD_SUFFIX) and name in unread:
                self.add([replace(unread[name], file=file)], table)
            else:
                # Also for a record with errors, so that they name it as it was typed.
                self.add([self._typed(file, table.settings)], table)
        return table

    def judged(self, workers: Workers) -> Scoreboard:
        """An item that is a result already, as for a file that could not be read, keeps its place."""
        cases = self._cases()
        judged = iter(workers.map("Checking", judge, [cases[at] for at in sorted(cases)], _not_judged))
        board = rank([next(judged) if isinstance(item, Submission) else item for item, _ in self.items])
        notes = tuple(dict.fromkeys((*self.notes, *self._seating_notes())))
        return replace(board, notes=notes, skipped=tuple(self.skipped))

    def _cases(self) -> dict[int, Case]:
        """By the place of their items."""
        games: defaultdict[object, list[tuple[int, Submission, Table]]] = defaultdict(list)
        for at, (item, table) in enumerate(self.items):
            if isinstance(item, Submission):
                options = table.settings.options
                # Two folders that were each saved as one game are still two games.
                is_apart = options.one_game and not self.given.one_game
                games[options, table if is_apart else None].append((at, item, table))
        cases: dict[int, Case] = {}
        for members in games.values():
            places, sheets, tables = zip(*members, strict=True)
            others = [other for table in dict.fromkeys(tables) for other in table.others.values()]
            cases |= zip(places, plan_cases([*sheets, *others], tables[0].settings.options), strict=False)
        return cases

    def _seating_notes(self) -> Iterator[Note]:
        tables = list(dict.fromkeys(table for _, table in self.items))
        items = [*(item for item, _ in self.items), *(one for each in tables for one in each.others.values())]
        kits = Settings(kit=tuple(seat for table in tables for seat in table.settings.kit))
        return kits.seating.notes_on([item.record for item in items])

    def _game_in(self, folder: str) -> tuple[SavedGame, Table]:
        if (real := os.path.realpath(folder)) not in self._games:
            game = load_saved_game(Path(folder), self.given, self._box)
            others = {sheet.entry.file: sheet.entry.submission for sheet in game.sheets}
            self._games[real] = game, Table(game.settings, others)
            self.notes += notes_on_saved(folder, game.settings, self.given)
        return self._games[real]

    def _typed(self, file: str, settings: Settings, mapping: Mapping[str, Any] | None = None) -> Item:
        context, remarks = settings.context(self._box, Path()), list[FileRemark]()
        try:
            record = (
                load_record(file, context, remarks)
                if mapping is None
                else record_from_mapping(mapping, context)
            )
        except SheetkitError as error:
            if file.lower().endswith(PHOTO_SUFFIXES):
                return Result(file, error=Message("this is not a typed record.", WayOut.SCAN_PHOTO))
            return Result(file, error=error.message)
        return entry_of(file, record, settings, remarks).submission


def notes_on_saved(folder: FilePath, settings: Settings, given: Settings = NO_SETTINGS) -> Iterator[Note]:
    """Names the saved settings that are in force, as nobody typed them this time."""
    parts = []
    if settings.one_game and not given.one_game:
        parts.append("as one game")
    if any(settings.rolls) and not given.rolls:
        parts.append(f"by the dice {' '.join(map(roll_text, settings.rolls))}")
    if settings.roll_sheet and not given.roll_sheet:
        parts.append(f"by Roll Sheet {roll_sheet_name(settings.roll_sheet.roll_sheet)}")
    if parts:
        yield Note("saved_game", f"{folder} is judged as it was saved: {listed(parts)}.")


def is_sheet_file(path: Path) -> bool:
    return is_record(path) or has_suffix(path, [UNREAD_SUFFIX])


def _cost(item: Item) -> int:
    if isinstance(item, Submission) and isinstance(item.record, SheetRecord):
        return _COST_OF_DOTS if Mark.DUG in item.record.markings.marks.values() else 1
    return 0


def _not_judged(case: Case) -> Result:
    return Result(
        case.submission.file, case.submission.page, error=Message(_CUT_SHORT, Option("effort"), ".")
    )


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
