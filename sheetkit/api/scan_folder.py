"""A scan's folder: records, overlays and the report."""

import io
import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock
from PIL import Image

from sheetkit.api.arguments import COMMAND_LINE
from sheetkit.api.inputs import file_digest
from sheetkit.api.scans import Photos
from sheetkit.api.scores import Batch, Table, notes_on_saved
from sheetkit.documents.output import HTML, atomic_write, fresh_path, nameless_file, numbered, without_twin
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.judge.ranking import is_shown_again, print_of
from sheetkit.galactic.saved import Settings
from sheetkit.games import GAMES
from sheetkit.messages import counted, listed
from sheetkit.options import FilePath, same_file
from sheetkit.results import saved_games
from sheetkit.results.judge import Found
from sheetkit.results.pages import write_report
from sheetkit.results.saved_games import CardDoubt, Entry, SavedGame, SavedSheet
from sheetkit.scoreboard import Record, Result, Scoreboard, Submission, in_words
from sheetkit.scores import Note
from sheetkit.vision.files import Seen
from sheetkit.workers import Workers

_JPEG_QUALITY = 90
REPORT = "report.html"
# With a number and a suffix, a name stays within the 255 bytes that file systems allow.
_MAX_STEM_BYTES = 200


@dataclass(frozen=True)
class Claim:
    """Where a newly read sheet is kept."""

    stem: str
    # The record that this photo, or an earlier photo of this sheet, has here already.
    old: SavedSheet | None = None
    # Why that record goes on counting, if it does.
    stands: str | None = None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One run at a time changes a folder. The system frees the lock of a run that is killed."""
    try:
        lock = FileLock(folder / saved_games.SAVED / ".lock").acquire()
    except (OSError, NotImplementedError) as error:
        raise SheetkitError(f"nothing can be kept in {folder}: {error}. Choose another folder.") from None
    with lock:
        yield


class RecordFolder:
    """Use it only while the folder is locked."""

    def __init__(self, folder: Path, game: SavedGame, items: Sequence[Submission | Result]) -> None:
        self._folder, self._game = folder, game
        self.digest_of = cache(file_digest)
        self._taken = {_folded(path.name) for path in folder.iterdir()}
        self._by_print: defaultdict[object, list[SavedSheet]] = defaultdict(list)
        for sheet in game.sheets:
            if isinstance(record := sheet.versions[0], SheetRecord):
                self._by_print[print_of(record)].append(sheet)
        self._by_origin = {sheet.origin: sheet for sheet in reversed(game.sheets)}
        self.claimed: set[str] = set()
        sheets = [(at, item) for at, item in enumerate(items) if isinstance(item, Submission)]
        # A photo that was scanned before comes first, so that no retake takes its record from it.
        sheets.sort(key=lambda sheet: self._origin(sheet[1]) not in self._by_origin)
        self.claims = dict(sorted((at, self._claim(item)) for at, item in sheets))
        # A retake keeps the name that its sheet has here.
        self.items = list(items)
        for at, item in sheets:
            if (old := self.claims[at].old) and not item.record.name:
                self.items[at] = replace(item, record=replace(item.record, name=old.entry.record.name))

    def keep(self, board: Scoreboard) -> list[Note | None]:
        """Writes what stands for each of the items, which the board has judged."""
        notes = [
            self._keep_sheet(self.claims[at], item, result)
            for at, (item, result) in enumerate(zip(self.items, board.results, strict=True))
            if isinstance(item, Submission) and result.record
        ]
        self._keep_unread(board.results, board.skipped)
        return notes

    def _keep_sheet(self, claim: Claim, submission: Submission, result: Result) -> Note | None:
        """Writes its record and its reading, unless an earlier record stands."""
        entry = _entry_of(submission, result)
        files = saved_games.sheet_files(claim.stem, entry, result, self._origin(result))
        record = files.pop(f"{claim.stem}{saved_games.RECORD_SUFFIX}")
        path = self._folder / (
            claim.old.entry.file if claim.old else f"{claim.stem}{saved_games.RECORD_SUFFIX}"
        )
        if claim.stands:
            aside = set_aside(self._folder, path.name, record)
            return Note("record_kept", f"{path} {claim.stands}. This reading is set aside as {aside}.")
        note = None
        if claim.old and (old := _content(path)) != record:
            aside = set_aside(self._folder, path.name, old)
            note = Note(
                "record_replaced", f"{path} has this reading now. The earlier one is set aside as {aside}."
            )
        write_files(self._folder, {**files, path.name: record})
        return note

    def _keep_unread(self, results: Sequence[Result], skipped: Sequence[str]) -> None:
        """A file stands for each photo that was not read, until that photo or one of its name is."""
        # The folder's own files are seen whenever it is opened.
        outside = [file for file in skipped if not same_file(Path(file).parent, self._folder)]
        passed_over = [Result(file, error="it was skipped, as it is not a photo.") for file in outside]
        tried = (*results, *passed_over)
        origins = set(map(self._origin, tried))
        starts = tuple(saved_games.unread_start(name) for each in tried for name in (each.id, each.file))
        for path in self._folder.glob(f"*{saved_games.UNREAD_SUFFIX}"):
            if saved_games.origin_of(content := _content(path)) in origins or content.startswith(starts):
                with suppress(OSError):
                    path.unlink()
                    self._taken.discard(_folded(path.name))
        # A mistyped name stands for no sheet.
        failed = [each for each in results if each.error and os.path.isfile(each.file)]  # noqa: PTH113
        for result in (*failed, *passed_over):
            if (origin := self._origin(result)) not in self._by_origin:
                write_files(self._folder, saved_games.unread_files(self._free_stem(result), result, origin))

    def _claim(self, item: Submission) -> Claim:
        old, is_fuller = self._by_origin.get(self._origin(item)), True
        if old is None:
            old, is_fuller = self._earlier_photo(item)
        if old is None:
            return Claim(self._free_stem(item))
        stands = None
        if not old.is_as_scanned:
            stands = "has been corrected, and still counts"
        elif old.entry.file in self.claimed or not is_fuller:
            stands = "is of the same sheet, and still counts"
        self.claimed.add(old.entry.file)
        return Claim(Path(old.entry.file).stem, old, stands)

    def _earlier_photo(self, item: Submission) -> tuple[SavedSheet | None, bool]:
        """The record of another photo of this sheet, and whether the new photo has all of its marks."""
        new = self._game.settings.seating.named(item.record)
        for sheet in self._by_print[print_of(new)] if isinstance(new, SheetRecord) else ():
            has_its_name = Path(sheet.entry.file).stem == _stem_of(item)
            # With no marks, only the file's name tells a retake from another player's photocopy.
            versions = [old for old in sheet.versions if has_its_name or _have_marks(old, new)]
            if any(is_shown_again(old, new) for old in versions):
                return sheet, True
            if any(is_shown_again(new, old) for old in versions):
                return sheet, False
        return None, False

    def _free_stem(self, item: Submission | Result) -> str:
        suffixes = (
            (saved_games.RECORD_SUFFIX, saved_games.OVERLAY_SUFFIX)
            if item.record
            else (saved_games.UNREAD_SUFFIX,)
        )
        for number in count(1):
            stem = numbered(_stem_of(item), number)
            names = {_folded(stem + suffix) for suffix in suffixes}
            # The folder for pictures may be where somebody keeps their photos.
            has_picture = item.record and os.path.lexists(self._folder / saved_games.picture_name(stem))
            if names.isdisjoint(self._taken) and not has_picture:
                break
        self._taken |= names
        return stem

    def _origin(self, item: Submission | Result) -> str:
        return saved_games.short_digest(ascii((self.digest_of(item.file), item.page)).encode())


def keep_settings(folder: Path, settings: Settings) -> Note | None:
    """Dice or a Roll Sheet that these replace are set aside."""
    old, note = saved_games.saved_settings(folder), None
    if (old.rolls and old.rolls != settings.rolls) or old.roll_sheet not in (None, settings.roll_sheet):
        path = folder / saved_games.SETTINGS
        aside = set_aside(folder, path.name, _content(path))
        message = f"All of {folder} is judged by the dice and the Roll Sheet that were given now."
        note = Note("settings_replaced", f"{message} The earlier ones are set aside in {aside}.")
    write_files(folder, saved_games.layout_files(settings.layouts) | saved_games.settings_files(settings))
    return note


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        if _content(folder / name) != content:
            with atomic_write(folder / name) as file:
                file.write(content)


def set_aside(folder: Path, name: str, content: bytes) -> Path:
    wanted = folder / saved_games.SET_ASIDE / name
    with atomic_write(path := fresh_path(wanted)) as file:
        file.write(content)
    return without_twin(path, wanted)


def _entry_of(submission: Submission, result: Result) -> Entry:
    """The result has the submission's remarks first, and in words."""
    own = enumerate(result.doubts[: len(submission.doubts)], 1)
    doubts = tuple(CardDoubt(1, number, doubt, saved_games.WHOLE_PICTURE) for number, doubt in own)
    notes = result.notes[: len(submission.notes)]
    return Entry(submission.file, submission.record, submission.reading, card_doubts=doubts, notes=notes)


def _stem_of(item: Submission | Result) -> str:
    stem = Path(item.file).stem.lstrip(".")
    while len(os.fsencode(stem)) > _MAX_STEM_BYTES:
        stem = stem[:-1]
    return (stem or "sheet") + (f"-page-{item.page}" if item.page else "")


def _have_marks(*records: Record) -> bool:
    return all(isinstance(record, SheetRecord) and record.markings.marks for record in records)


def _content(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _folded(name: str) -> str:
    """Windows and macOS take names that differ in case, or in how accents are coded, for the same."""
    return unicodedata.normalize("NFC", name).casefold()


@dataclass(frozen=True)
class _Overlay:
    result: Result
    jpeg: bytes | None
    folder: Path
    stem: str

    @property
    def target(self) -> Path:
        return self.folder / f"{self.stem}{saved_games.OVERLAY_SUFFIX}"


# Where a picture starts, and its size.
Place = tuple[int, int]


class Spool:
    """Holds the pictures until their sheets are judged."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    @staticmethod
    def picture_of(seen: Seen, submission: Submission) -> bytes:
        return _jpeg_of(GAMES[seen.game].pictures.picture_of(seen))

    def keep(self, found: list[Found[bytes]]) -> list[Found[Place]]:
        return [
            Found(each.item, self._put(each.kept) if each.kept else None, each.is_empty) for each in found
        ]

    def _put(self, jpeg: bytes) -> Place | None:
        """If the disk refuses it, the sheet is scored all the same, and its overlay reports the loss."""
        with suppress(OSError):
            start = self._file.seek(0, io.SEEK_END)
            self._file.write(jpeg)
            self._file.flush()
            return start, len(jpeg)
        return None

    def get(self, place: Place | None) -> bytes | None:
        if place:
            with suppress(OSError):
                self._file.seek(place[0])
                return self._file.read(place[1])
        return None


def scan_into(output: FilePath, photos: Photos, given: Settings, workers: Workers) -> Scoreboard:
    """Adds the photos to the folder's game. If that cannot be opened, they are judged alone."""
    try:
        # Not in the system's temporary folder, which may be in memory.
        file = nameless_file(Path(output))
    except OSError as error:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        refusal = f"nothing can be kept in {output}: {cause}. Choose another folder."
        return photos.judged(photos.read(workers, given, given.layouts), workers, refusal)
    layouts = given.layouts
    # A damaged folder is reported below.
    with suppress(SheetkitError):
        layouts = given.over(Settings(layouts=saved_games.saved_layouts(Path(output)))).layouts
    try:
        given = photos.read(workers, given, layouts, spool := Spool(file))
        try:
            return _added(Path(output), photos, given, spool, workers)
        except SheetkitError as error:
            return photos.judged(given, workers, error.message)
    finally:
        with suppress(OSError):
            file.close()


def _added(folder: Path, photos: Photos, given: Settings, spool: Spool, workers: Workers) -> Scoreboard:
    with locked(folder):
        game = saved_games.load_saved_game(folder, given)
        records = RecordFolder(folder, game, photos.items)
        entries = (sheet.entry for sheet in game.sheets)
        others = {entry.file: entry.submission for entry in entries if entry.file not in records.claimed}
        batch = photos.batch(given, records.items, Table(game.settings, others))
        batch.notes += notes_on_saved(folder, game.settings, given)
        board = in_words(batch.judged(workers), COMMAND_LINE)
        try:
            scanned = Settings(photos=tuple(map(records.digest_of, photos.paths)))
            board = _noted(board, keep_settings(folder, scanned.over(game.settings)))
            board = _noted(board, *records.keep(board))
            claims = records.claims.items()
            stems = {at: claim.stem for at, claim in claims if not claim.stands and board.results[at].record}
            overlays = (
                _Overlay(board.results[at], spool.get(photos.places[at]), folder, stem)
                for at, stem in stems.items()
            )
            errors = list(workers.map("Drawing", _write_overlay, overlays, _lost_overlay, len(stems)))
            board = replace(board, error=next(filter(None, errors), None))
            if others or game.unread or game.skipped or len(stems) < len(records.claims):
                board = _noted(board, _report_folder(folder, workers, bool(others)))
            else:
                pictures = {
                    board.results[at].id: folder / saved_games.picture_name(stem)
                    for at, stem in stems.items()
                }
                _write_report(folder, board, pictures)
        except SheetkitError as error:
            return replace(board, error=str(error))
    return replace(board, report=folder / REPORT)


def score_into(folder: Path, batch: Batch, board: Scoreboard, workers: Workers) -> Scoreboard:
    """Writes the report. A folder whose records were scored also keeps the settings that were given."""
    # A record that was given as a mapping has no file.
    files = [Path(result.file) for result in board.results if result.record and Path(result.file).is_file()]
    try:
        if not any(same_file(file.parent, folder) for file in files):
            _write_report(folder, board, batch.pictures)
            return replace(board, report=folder / REPORT)
        with locked(folder):
            game = saved_games.load_saved_game(folder, batch.given)
            board = _noted(board, keep_settings(folder, game.settings))
            scored = {os.path.realpath(result.file) for result in board.results}
            names = (*(sheet.entry.file for sheet in game.sheets), *(result.file for result in game.unread))
            if scored.issuperset(os.path.realpath(folder / name) for name in names):
                _write_report(folder, board, batch.pictures)
            else:
                board = _noted(board, _report_folder(folder, workers, has_more=True))
    except SheetkitError as error:
        return replace(board, error=str(error))
    return replace(board, report=folder / REPORT)


def _noted(board: Scoreboard, *notes: Note | None) -> Scoreboard:
    return replace(board, notes=(*board.notes, *filter(None, notes)))


def _report_folder(folder: Path, workers: Workers, has_more: bool) -> Note | None:
    """Reports on all that it holds. If that is more than was given, a note says who wins it."""
    batch = Batch(Settings())
    batch.add_records(folder)
    board = in_words(batch.judged(workers), COMMAND_LINE)
    _write_report(folder, board, batch.pictures)
    if not has_more:
        return None
    winners = [f"{each.name or each.id} with {each.total}" for each in board.results if each.rank == 1]
    leader = f" First is {listed(winners)}." if winners else ""
    sheets = counted(len(board.results), "sheet")
    return Note("whole_folder", f"{folder} holds more than these, and its report ranks all {sheets}.{leader}")


def _write_report(folder: Path, board: Scoreboard, pictures: Mapping[str, Path]) -> None:
    """It takes the place of an earlier one, which is set aside."""
    path = folder / REPORT
    with atomic_write(path, HTML) as file:
        write_report(board, lambda index: _kept_picture(pictures.get(board.results[index].id)), file)
        file.seek(0)
        if path.is_file() and (old := path.read_bytes()) != file.read():
            set_aside(folder, REPORT, old)


def _kept_picture(path: Path | None) -> Image.Image | None:
    with suppress(OSError, ValueError):
        return Image.open(io.BytesIO(path.read_bytes())).convert("RGB") if path else None
    return None


def _jpeg_of(picture: Image.Image) -> bytes:
    picture.save(jpeg := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return jpeg.getvalue()


def _write_overlay(overlay: _Overlay) -> str | None:
    """Returns what went wrong."""
    if not overlay.jpeg:
        return _lost_overlay(overlay)
    picture = Image.open(io.BytesIO(overlay.jpeg))
    drawn = GAMES[str(overlay.result.game)].pictures.draw_overlay(picture, overlay.result)
    try:
        # With nothing drawn on it, so that a later report can draw the corrected record.
        write_files(overlay.folder, {saved_games.picture_name(overlay.stem): overlay.jpeg})
        write_files(overlay.folder, {overlay.target.name: _jpeg_of(drawn)})
    except SheetkitError as error:
        return str(error)
    return None


def _lost_overlay(overlay: _Overlay) -> str:
    return f"{overlay.target} cannot be written: the disk or the memory is full. Free some, and scan again."
