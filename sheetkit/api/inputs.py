"""The files and settings that a command is given."""

import hashlib
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sheetkit.documents.layouts import Layout
from sheetkit.documents.problems import quoted
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.records import parse_rolls
from sheetkit.galactic.formats.code import CodeError, roll_page_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.galactic.saved import NO_SETTINGS, Settings
from sheetkit.games import load_layout
from sheetkit.messages import Option, WayOut, kit_name, listed
from sheetkit.options import FilePath, KitOption, RollsOption, effort_within
from sheetkit.results import saved_games
from sheetkit.results.saved_games import OVERLAY_SUFFIX, RECORD_SUFFIXES, UNREAD_SUFFIX, natural_order
from sheetkit.scoreboard import Result, player_key
from sheetkit.scores import Note

# About half an hour for one sheet.
MAX_EFFORT = 1000
# A file with such a name was meant as a photo, so if it is broken, that is an error and not a skip.
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".pdf")
_NAMED_SKIPS = 20
_OWN_FOLDERS = (saved_games.SAVED, saved_games.PICTURES, saved_games.SET_ASIDE)
_OWN_REPORT = re.compile(r"report(-\d+)?\.html")
LayoutsOption = Layout | FilePath | Iterable[Layout | FilePath] | None


@dataclass
class Listing:
    # A result stands for a folder that has nothing to read.
    files: list[str | Result] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def paths(self) -> list[str]:
        return [file for file in self.files if isinstance(file, str)]


def files_in(path: FilePath, wanted: Callable[[Path], bool], what: str) -> Listing:
    """A file as it was given, or a folder's wanted files by name, with a note on the rest."""
    given = os.fspath(path)
    if not os.path.isdir(given):  # noqa: PTH112 - Path takes "" for ".", and raises for a very long name
        return Listing([given])
    try:
        entries = sorted(Path(given).iterdir(), key=lambda entry: natural_order(entry.name))
    except OSError as error:
        return Listing([Result(given, error=f"this folder cannot be opened: {error.strerror}.")])
    listing, names = Listing(), []
    has_its_files = any(has_suffix(entry, (OVERLAY_SUFFIX, UNREAD_SUFFIX)) for entry in entries)
    is_scan = has_its_files and any(entry.name in _OWN_FOLDERS for entry in entries)
    for entry in entries:
        file = os.path.join(given, entry.name)  # noqa: PTH118 - keeps the folder as it was typed
        # A hidden file is never a player's: macOS leaves a "._" twin beside each file on a memory stick.
        if not entry.name.startswith(".") and os.path.isfile(entry) and wanted(entry):  # noqa: PTH113
            listing.files.append(file)
        elif not (is_scan and _is_left_by_scan(entry)):
            listing.skipped.append(file)
            names.append(entry.name + "/" * os.path.isdir(entry))  # noqa: PTH112
    if names:
        shown = listed(names, most=_NAMED_SKIPS)
        listing.notes.append(Note("skipped", f"Skipped in {given}, as not {what}: {shown}."))
    if not listing.files:
        advice = "Name the files, or the folder that they are in."
        listing.files.append(Result(given, error=f"this folder has no {what}. {advice}"))
    return listing


def not_scanned(files: Iterable[str], counted: Iterable[str], digests: Collection[str]) -> list[str]:
    """The files that are not accounted for: by their digest, or by a counted file of their name."""
    # A scan names a record after its photo.
    stems = {Path(file).stem for file in counted}
    stems |= {re.sub(r"-page-\d+$", "", stem) for stem in stems}
    unnamed = (file for file in files if Path(file).stem not in stems)
    return [file for file in unnamed if not (digests and file_digest(file) in digests)]


def left_out(skipped: Iterable[str], counted: Sequence[str], digests: Collection[str]) -> list[str]:
    """Those of the skipped files and folders that may hold a sheet which is not accounted for."""
    found, holders = [], {}
    for file in skipped:
        if (path := Path(file)).name.startswith(".") or path.name in _OWN_FOLDERS:
            continue
        try:
            for inner in path.iterdir() if path.is_dir() else [path]:
                if inner.name.startswith(".") or has_suffix(inner, [OVERLAY_SUFFIX]) or not inner.is_file():
                    continue
                if has_suffix(inner, (*PHOTO_SUFFIXES, *RECORD_SUFFIXES)):
                    holders[str(inner)] = file
                    continue
                with inner.open("rb") as content:
                    if saved_games.may_be_sheet(inner.name, content.read(saved_games.HEAD_BYTES)):
                        found.append(file)
        except OSError:
            # What cannot be opened may be anything.
            found.append(file)
    return list(dict.fromkeys((*found, *map(holders.__getitem__, not_scanned(holders, counted, digests)))))


def has_suffix(path: Path, suffixes: Iterable[str]) -> bool:
    return path.name.lower().endswith(tuple(suffixes))


def is_record(path: Path) -> bool:
    return has_suffix(path, RECORD_SUFFIXES)


def is_sheet_file(path: Path) -> bool:
    return is_record(path) or has_suffix(path, [UNREAD_SUFFIX])


def file_digest(file: FilePath) -> str:
    with suppress(OSError), Path(file).open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
    return os.fspath(file)


def _is_left_by_scan(path: Path) -> bool:
    is_own = path.name in _OWN_FOLDERS or bool(_OWN_REPORT.fullmatch(path.name))
    return is_own or has_suffix(path, (OVERLAY_SUFFIX, UNREAD_SUFFIX))


def paths_of(given: FilePath | Iterable[FilePath]) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def given_settings(
    kit: KitOption,
    layout: LayoutsOption,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    effort: float | None = None,
) -> Settings:
    if effort is not None:
        effort_within(effort, MAX_EFFORT)
    if rolls is not None and not isinstance(rolls, str):
        rolls = " ".join("-".join(map(str, roll)) if roll else "?" for roll in rolls) or None
    dice = () if rolls is None else parse_rolls(rolls)
    try:
        page = None if roll_sheet is None else roll_page_of(roll_sheet)
    except CodeError as error:
        raise SheetkitError(Option("roll-sheet"), WayOut.GIVE_ROLL_SHEET_CODE, error.message) from None
    paths = paths_of(() if kit is None else kit)
    # A kit that lies in a game's folder is no stack of played sheets.
    photos = tuple(map(file_digest, paths))
    sheets = tuple(_sheets_of(paths))
    named = [layout] if isinstance(layout, Layout | str | os.PathLike) else layout or ()
    layouts = tuple(each if isinstance(each, Layout) else load_layout(os.fspath(each)) for each in named)
    given = Settings(dice, one_game, page, effort=effort, kit=sheets, photos=photos, layouts=layouts)
    return given.over(NO_SETTINGS)


def _sheets_of(paths: Iterable[str]) -> Iterator[tuple[DigPage, str | None]]:
    named: dict[Seat, tuple[str, str]] = {}
    for path in paths:
        # Only now, as reading a PDF needs NumPy.
        from sheetkit.api.kits import pages_in
        from sheetkit.galactic.printed import dig_sheets

        if not (found := dig_sheets(pages_in(path, trusting=True))):
            raise SheetkitError(f"{path}: this PDF has no Dig Sheet.", WayOut.GIVE_KIT)
        for page, name in ((page, name) for page, name in found if name):
            other, where = named.setdefault(seat_of(page), (name, path))
            if player_key(other) != player_key(name):
                raise SheetkitError(
                    f"sheet {page.number} of kit {kit_name(page.kit)} is {quoted(other)} in {where}, but "
                    f"{quoted(name)} in {path}. They were printed with one seed: give only the PDF whose "
                    "sheets were played."
                )
        yield from found
