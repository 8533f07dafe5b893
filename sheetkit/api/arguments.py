"""What a program or a command passes in: each argument checked, and the files and settings that it names."""

import hashlib
import inspect
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from numbers import Real
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from sheetkit.documents.layouts import Layout
from sheetkit.documents.problems import quoted
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.records import parse_rolls
from sheetkit.galactic.formats.code import CodeError, roll_page_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.galactic.saved import NO_SETTINGS, Settings
from sheetkit.games import load_layout
from sheetkit.messages import Message, Option, Phrasebook, WayOut, kit_name, listed
from sheetkit.options import FilePath, KitOption, RollsOption, effort_within
from sheetkit.results import saved_games
from sheetkit.results.saved_games import OVERLAY_SUFFIX, RECORD_SUFFIXES, UNREAD_SUFFIX, natural_order
from sheetkit.scoreboard import Result, player_key
from sheetkit.scores import Note

# The command line's words. The Python functions share them, as their keywords are its options.
_WAYS_OUT = {
    WayOut.ACCEPT_SHEET: ' To let it count, put "accepted: true" in its record.',
    WayOut.ADD_CARD: ", or add it to the record and use `sheetkit score`",
    WayOut.CHANGE_ROLL_SHEET: "add its photo or give its code with --roll-sheet",
    WayOut.CHECK_FIELD: ', and correct the record or say yes under "checked"',
    WayOut.CHECK_LAYOUT: "# Check it:  sheetkit layout check FILE\n"
    "# See it:    sheetkit layout preview FILE --watch\n"
    "# Print it:  sheetkit print FILE\n",
    WayOut.COPY_CODE: ", from `sheetkit inspect`",
    WayOut.CORRECT_FIELD: "correct the record",
    WayOut.CORRECT_FIELDS: 'correct those that the record lists under "checked"',
    WayOut.COUNT_PIPS: ' Count them, put the number after "pips:" in the record, '
    "and score the records again.",
    WayOut.DROP_OLD_READING: ", so leave out any that is an old reading",
    WayOut.FIND_CODE: ": its kit and number with --kit, or the code that `sheetkit inspect` shows",
    WayOut.GIVE_DICE: " --rolls gives them.",
    WayOut.GIVE_KIT: " Give a PDF from `sheetkit print`.",
    WayOut.GIVE_POINTS: " Name the box's layout with --layout, or type them in the record.",
    WayOut.GIVE_ROLL_SHEET_CODE: " takes the code that `sheetkit inspect` shows: ",
    WayOut.JUDGE_AS_ONE_GAME: " If they all played one game, judge them with --one-game.",
    WayOut.MERGE_PLAYERS: "spell them alike in the records",
    WayOut.NAME_BOX: ", or name the box's layout with --layout",
    WayOut.NAME_EXPLOSIONS: " Ask the player which cells exploded, and mark only those X in the record.",
    WayOut.NAME_KIT: " Give its PDF with --kit.",
    WayOut.NAME_PLAYER: ' Give the printed kit with --kit, or put a "name:" in each record.',
    WayOut.NAME_PURCHASE: " Ask the player, and set gold_purchase in the record.",
    WayOut.ORDER_DICE: ", and give the dice with --rolls, blue first",
    WayOut.SCAN_PHOTO: " A photo goes to `sheetkit scan`.",
    WayOut.SCORE_RECORD: "; a typed record goes to `sheetkit score`",
    WayOut.SEARCH_LONGER: ", or raise --effort",
    WayOut.SETTLE_DICE: "; --rolls settles it",
    WayOut.SIMULATE_BOX: " A box has `sheetkit gempacked simulate`.",
    WayOut.START_FROM_CODE: " Make a file of it with `sheetkit layout new --from`.",
    WayOut.TYPE_TALLY: "type its counts as a tally for `sheetkit score`",
}
COMMAND_LINE = Phrasebook(_WAYS_OUT, "--{}")

Parameters = ParamSpec("Parameters")
Outcome = TypeVar("Outcome")
Taker = Callable[[Any], object]


def public(function: Callable[Parameters, Outcome]) -> Callable[Parameters, Outcome]:
    """Checks the arguments, takes None for any default, and puts errors in the command line's words."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Outcome:
        bound = signature.bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            parameter = signature.parameters[name]
            is_left_out = value is None and parameter.default is not parameter.empty
            bound.arguments[name] = parameter.default if is_left_out else _taken(parameter, value)
        try:
            return function(*bound.args, **bound.kwargs)
        except SheetkitError as error:
            error.message = Message(COMMAND_LINE.say(error.message))
            error.args = (str(error.message),)
            raise

    return checked


def with_home(path: str) -> str:
    """Only a shell turns ~/kit.pdf into a place, and not always."""
    return os.path.expanduser(path) if path[:2] in ("~", "~/", f"~{os.sep}") else path  # noqa: PTH111


def _taken(parameter: inspect.Parameter, value: object) -> object:
    # A command prints one layout, and may be told of several.
    is_layouts = parameter.name == "layout" and parameter.kind is parameter.KEYWORD_ONLY
    name = "layouts" if is_layouts else parameter.name
    take, wanted = _BY_NAME.get(name) or _BY_TYPE[parameter.annotation | None]
    try:
        return take(value)
    except (TypeError, ValueError, OverflowError):
        given = repr(value)[:40] if isinstance(value, str | Real | None) else f"this {type(value).__name__}"
        raise SheetkitError(f"`{parameter.name}` is {wanted}, not {given}.") from None


def _only(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _text(value: object) -> str:
    return str(_only(value, str))


def _number(value: Any) -> float:
    return float(_only(value, Real))


def _whole(value: Any) -> int:
    if int(_only(value, Real)) != value:
        raise ValueError
    return int(value)


def _path(value: object) -> str:
    text = os.fsdecode(_only(value, str | os.PathLike))
    if b"\0" in os.fsencode(text):
        raise ValueError
    return with_home(text)


def _each(values: Any, take: Taker) -> list[object]:
    # These can be gone through too, but hold one thing's content.
    if isinstance(values, bytes | bytearray) or hasattr(values, "read"):
        raise TypeError
    return list(map(take, _only(values, Iterable)))


def _layout(value: object) -> object:
    from sheetkit.documents.layouts import Layout

    return value if isinstance(value, Layout) else _path(value)


def _layouts(value: object) -> object:
    return _one_or_many(_layout)(value) if isinstance(value, Iterable) else _layout(value)


def _record(value: object) -> object:
    return value if isinstance(value, Mapping) else _path(value)


def _one_or_many(take: Taker, take_each: Taker | None = None) -> Taker:
    def taken(value: object) -> object:
        is_one = isinstance(value, str | os.PathLike | Mapping)
        return take(value) if is_one else _each(value, take_each or take)

    return taken


def _sheets(value: object) -> object:
    return _whole(value) if isinstance(value, Real) else _one_or_many(_text, _whole)(value)


def _roll(roll: Any) -> object:
    return roll if roll is None else _each(roll, lambda die: die if isinstance(die, str) else _whole(die))


# How a value is taken, and what to call it when it cannot be. An option of a plain type needs no entry.
_BY_TYPE: Mapping[object, tuple[Taker, str]] = {
    int | None: (_whole, "a whole number"),
    float | None: (_number, "a number"),
    bool | None: (bool, "True or False"),
    str | None: (_text, "text"),
    FilePath | None: (_path, "a path"),
}
_BY_NAME: Mapping[str, tuple[Taker, str]] = {
    "language": (_path, "a language's code or a path"),
    "seed": (str, "text"),
    "layout": (_layout, "a built-in name, a path, a code or a Layout"),
    "layouts": (_layouts, "a built-in name, a path, a code or a Layout, or a list of them"),
    "cards": (_one_or_many(_text), "names of cards, as text or a list"),
    "photos": (_one_or_many(_path), "the path of a saved file or a folder, or a list of them"),
    "game": (_record, "a path or a mapping"),
    "records": (_one_or_many(_record), "a path or a mapping, or a list of them"),
    "names": (_one_or_many(_path, lambda name: _text(name or "")), "a path, or a list of texts"),
    "name_column": (_one_or_many(_text), "a heading or a letter, or a list of them"),
    "rolls": (_one_or_many(_text, _roll), 'text such as "3-5 1-1", or a list of pairs'),
    "back_offset": (_one_or_many(_text, _number), "two numbers"),
    "sheets": (_sheets, 'a number, text such as "5-6", or a list of numbers'),
    **dict.fromkeys(("kit", "played"), (_one_or_many(_path), "a path, or a list of them")),
    "progress": (lambda value: _only(value, Callable), "a function"),
}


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
