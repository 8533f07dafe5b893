"""A game as files: all that its judging depends on. Every command, and the web app, opens it here.

NAME.yaml                 a record, for a person to correct
NAME.unread.txt           stands for a photo that could not be read
pictures/NAME.jpg         the flattened photo
saved/game.json           the settings
saved/readings/NAME.json  what the photo showed, and the record as it was first written

Every later release must read this, and also a folder that has only records.
"""

import hashlib
import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from sheetkit.documents.layout import RecordContext
from sheetkit.documents.problems import FileRemark
from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.marks import parse_rolls
from sheetkit.galactic.formats.code import from_text, roll_page_of, to_text
from sheetkit.galactic.formats.fields import Group
from sheetkit.galactic.formats.pages import DigPage, Reading, RollPage, SheetRecord, Tally
from sheetkit.galactic.judge.dice import JudgeOptions, roll_text
from sheetkit.galactic.judge.doubts import ALL_CROSSES, READ_RIGHT
from sheetkit.galactic.judge.ranking import Seating, seat_of
from sheetkit.galactic.judge.transcript import Transcript, getterite_boxes, interpretation_of
from sheetkit.galactic.rules.mine import Element
from sheetkit.galactic.rules.sheet import Mark, Markings, Rolls
from sheetkit.games import load_record, record_from_bytes
from sheetkit.gempacked.formats import Trouble
from sheetkit.gempacked.judge import EDGE, MIDDLE, card_doubt
from sheetkit.gempacked.rules.box import BoxDesign
from sheetkit.gempacked.rules.cards import Holding
from sheetkit.messages import one_line
from sheetkit.results.entries import CardDoubt, Entry, entry_from_json, entry_to_json
from sheetkit.results.exports import RECORD_SUFFIX, record_file, record_to_keep
from sheetkit.scoreboard import Record, Result
from sheetkit.scores import Note

VERSION = 1
SAVED, PICTURES, SET_ASIDE = "saved", "pictures", "set-aside"
SETTINGS, READINGS = f"{SAVED}/game.json", f"{SAVED}/readings"
OVERLAY_SUFFIX, UNREAD_SUFFIX = ".overlay.jpg", ".unread.txt"
RECORD_SUFFIXES = (".yaml", ".yml", ".json")
# Where a doubtful card lay is not saved by a scan.
WHOLE_PICTURE = Rect(0, 0, 1, 1)

_ORIGIN = re.compile(rb"(?m)^# photo (\w+), reading \w+")
_UNREAD_ADVICE = "Once its sheet is scanned or typed in, or if it shows none, delete"
# A record or a photo whose name has gained an ending, or a file that may hold them.
_SHEET_NAME = re.compile(
    r"\.(ya?ml|json|jpe?g|png|hei[cf]|pdf)\.\w+$|\.(zip|dng|jxl|rtf|docx?)$", re.IGNORECASE
)
_RECORD_LINE = re.compile(rb'(?mi)(^|[{,])\s*"?(sheet|marks|tracks|cards|rounds)"?\s*:')
HEAD_BYTES = 4096
# What a file that sheetkit wrote raises once it is damaged.
_DAMAGE = (SheetkitError, OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Settings:
    """What was said about a game. None, or nothing, where it was not said."""

    rolls: Rolls = ()
    one_game: bool | None = None
    roll_sheet: RollPage | None = None
    roll_sheets_seen: tuple[RollPage, ...] = ()
    effort: float | None = None
    confirmed: bool | None = None
    asks_host: bool | None = None
    # The printed sheets, each with its player's name.
    kit: tuple[tuple[DigPage, str | None], ...] = ()
    # Of a layout's tracks, which a tally has no code to tell.
    capacity: Mapping[Element, int] | None = None
    # The digests of the files that were scanned, so that one which lies in the folder is not read again.
    photos: tuple[str, ...] = ()

    def over(self, saved: "Settings") -> "Settings":
        """What is said here wins. Kits, photos and the Roll Sheets among them add up."""
        said = {each.name: getattr(self, each.name) for each in fields(self)}
        merged = replace(saved, **{name: value for name, value in said.items() if value not in (None, ())})
        kit = (*saved.kit, *self.kit)
        names = Seating((seat_of(page), name) for page, name in kit).names
        # The host vouched for the dice and the Roll Sheet as they were then.
        is_as_vouched = (merged.rolls, merged.roll_sheet) == (saved.rolls, saved.roll_sheet)
        return replace(
            merged,
            roll_sheets_seen=tuple(dict.fromkeys((*saved.roll_sheets_seen, *self.roll_sheets_seen))),
            confirmed=merged.confirmed if is_as_vouched else self.confirmed,
            # Whoever gives the dice has answered for them.
            asks_host=self.asks_host if self.rolls else merged.asks_host,
            kit=tuple({seat_of(page): (page, names[seat_of(page)]) for page, _ in kit}.values()),
            photos=tuple(dict.fromkeys((*saved.photos, *self.photos))),
        )

    @property
    def options(self) -> JudgeOptions:
        return JudgeOptions(
            self.rolls,
            bool(self.one_game),
            self.roll_sheet,
            self.roll_sheets_seen,
            self.effort or 1,
            confirmed=bool(self.confirmed),
            asks_host=bool(self.asks_host),
        )

    @cached_property
    def seating(self) -> Seating:
        return Seating((seat_of(page), name) for page, name in self.kit)

    def context(self, box: BoxDesign | None = None, folder: Path | None = None) -> RecordContext:
        return RecordContext(box, [page for page, _ in self.kit], folder)


NO_SETTINGS = Settings()


@dataclass(frozen=True)
class SavedSheet:
    entry: Entry
    # Where its flattened photo is, if it has one.
    picture: str
    # The record as the file has it now, and then as it was first written.
    versions: tuple[Record, ...] = ()
    # Which photo it was read from.
    origin: str | None = None
    is_as_scanned: bool = False


@dataclass(frozen=True)
class SavedGame:
    settings: Settings = NO_SETTINGS
    sheets: tuple[SavedSheet, ...] = ()
    # Photos that could not be read, and records with errors. Each is known by its file in the folder.
    unread: tuple[Result, ...] = ()
    # Files that are not records, and may be meant as sheets.
    skipped: tuple[str, ...] = ()


def load_saved_game(
    files: Mapping[str, bytes] | Path, given: Settings = NO_SETTINGS, box: BoxDesign | None = None
) -> SavedGame:
    """From a folder, or from its files by their relative names. Raises if the settings are damaged."""
    folder = _Folder(files)
    settings = given.over(saved_settings(files))
    context, readings = settings.context(box), dict(_readings(folder))
    sheets, unread, skipped = [], [], []
    for name in folder.names():
        try:
            if name.endswith(UNREAD_SUFFIX):
                cause = folder.read(name).decode(errors="replace").partition("\n")[0].strip()
                unread.append(Result(name, error=f"{cause} {_UNREAD_ADVICE} {name}."))
            elif name.lower().endswith(RECORD_SUFFIXES):
                remarks: list[FileRemark] = []
                record = folder.record(name, context, remarks)
                entry = entry_of(name, record, settings, remarks)
                sheets.append(_saved_sheet(entry, record, folder.read(name), readings))
            elif may_be_sheet(name, folder.read(name, HEAD_BYTES)):
                skipped.append(name)
        except SheetkitError as error:
            unread.append(Result(name, error=error.message))
    return SavedGame(settings, tuple(sheets), tuple(unread), tuple(skipped))


def saved_settings(files: Mapping[str, bytes] | Path) -> Settings:
    folder = _Folder(files)
    if "game.json" not in folder.names(SAVED):
        return NO_SETTINGS
    try:
        document = json.loads(folder.read(SETTINGS))
        if document["version"] <= VERSION:
            return _settings_of(document)
        cause = "is from a newer sheetkit. Upgrade to open this game."
    except _DAMAGE:
        cause = "is damaged. Delete it, and give the game's dice, Roll Sheet and kit again."
    raise SheetkitError(f"{folder.shown(SETTINGS)} {cause}")


def entry_of(file: str, record: Record, settings: Settings, remarks: list[FileRemark]) -> Entry:
    """A record with its player's name, and a tally within the layout's tracks."""
    notes = [Note("encoding", remark.message[0].upper() + remark.message[1:]) for remark in remarks]
    if settings.capacity and isinstance(record, Tally):
        haul = record.haul
        counts = {element: min(haul[element], settings.capacity[element]) for element in Element}
        if lost := [
            Note("beyond_track", f"{element.label}: the layout's track holds {kept}, so the rest is lost.")
            for element, kept in counts.items()
            if kept < haul[element]
        ]:
            haul = replace(haul, counts=counts, getterite=haul.getterite[: counts[Element.GETTERITE]])
            record, notes = replace(record, haul=haul), notes + lost
    return Entry(file, settings.seating.named(record), notes=tuple(notes), typed=True)


def settings_files(settings: Settings) -> dict[str, bytes]:
    document = {
        "version": VERSION,
        "rolls": " ".join(map(roll_text, settings.rolls)),
        "one_game": settings.one_game,
        "roll_sheet": settings.roll_sheet and to_text(settings.roll_sheet),
        "roll_sheets_seen": list(map(to_text, settings.roll_sheets_seen)),
        "effort": settings.effort,
        "confirmed": settings.confirmed,
        "asks_host": settings.asks_host,
        "kit": [{"sheet": to_text(page), "name": name} for page, name in settings.kit],
        "capacity": settings.capacity and dict(settings.capacity),
        "photos": settings.photos,
    }
    return {SETTINGS: json.dumps(document, indent=1).encode()}


def sheet_files(stem: str, entry: Entry, result: Result, origin: str | None = None) -> dict[str, bytes]:
    """The reading comes first, so that a record is never written without it."""
    origin = origin or short_digest(stem.encode(errors="replace") + record_file(result))
    record = {f"{stem}{RECORD_SUFFIX}": _signed(record_file(result), origin)}
    if entry.typed and not entry.reading:
        return record
    kept = replace(entry, file=origin, record=record_to_keep(result))
    return {reading_name(stem): entry_to_json(kept).encode(), **record}


def unread_files(stem: str, result: Result, origin: str = "unknown") -> dict[str, bytes]:
    cause = " ".join(str(result.error).split())
    text = f"{cause}\n\nThe game is provisional while this file is here. {_UNREAD_ADVICE} this file.\n"
    return {
        f"{stem}{UNREAD_SUFFIX}": _signed(unread_start(result.id) + text.encode(errors="replace"), origin)
    }


def unread_start(photo: str) -> bytes:
    return f"{one_line(photo)} was not read: ".encode(errors="replace")


def picture_name(stem: str) -> str:
    return f"{PICTURES}/{stem}.jpg"


def reading_name(stem: str) -> str:
    return f"{READINGS}/{stem}.json"


def origin_of(content: bytes) -> str | None:
    found = _ORIGIN.search(content)
    return found[1].decode() if found else None


def short_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def may_be_sheet(name: str, head: bytes) -> bool:
    """For a file that was not read. An editor's backup is none, and nor is a page that quotes a record."""
    if name.startswith(".") or name.lower().endswith(("~", ".html", ".htm", ".csv", OVERLAY_SUFFIX)):
        return False
    # Without its zeros, UTF-16 reads as plain text.
    return bool(_SHEET_NAME.search(name) or _RECORD_LINE.search(head.replace(b"\0", b"")))


def natural_order(name: str) -> tuple[list[tuple[str, int]], str]:
    """So that sheet-2 comes before sheet-10."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", name.casefold())
    return [(text, int(digits or -1)) for text, digits in parts], name


@dataclass(frozen=True)
class _Folder:
    """On the disk, or sent by a browser."""

    files: Mapping[str, bytes] | Path

    def names(self, within: str = "") -> list[str]:
        if isinstance(self.files, Path):
            names = [path.name for path in (self.files / within).glob("*") if path.is_file()]
        else:
            names = [name.rpartition("/")[2] for name in self.files if name.rpartition("/")[0] == within]
        # A hidden file is never a player's: macOS leaves a "._" twin beside each file on a memory stick.
        return sorted((name for name in names if not name.startswith(".")), key=natural_order)

    def shown(self, name: str) -> str:
        return str(self.files / name) if isinstance(self.files, Path) else name

    def read(self, name: str, most: int | None = None) -> bytes:
        if not isinstance(self.files, Path):
            return self.files[name][:most]
        try:
            with (self.files / name).open("rb") as file:
                return file.read(most)
        except OSError as error:
            raise SheetkitError(
                f"{self.shown(name)}: this file cannot be opened: {error.strerror}."
            ) from None

    def record(self, name: str, context: RecordContext, remarks: list[FileRemark]) -> Record:
        if isinstance(self.files, Path):
            return load_record(self.files / name, context, remarks)
        return record_from_bytes(self.files[name], name, context)


def _settings_of(document: Mapping[str, Any]) -> Settings:
    pages = [(from_text(seat["sheet"]), seat["name"]) for seat in document["kit"]]
    kit = tuple((page, name and str(name)) for page, name in pages if isinstance(page, DigPage))
    capacity, effort = document["capacity"], document["effort"]
    if effort is not None and not 0 < effort < math.inf:
        raise ValueError(effort)
    return Settings(
        parse_rolls(document["rolls"]) if document["rolls"] else (),
        document["one_game"],
        roll_page_of(document["roll_sheet"]) if document["roll_sheet"] else None,
        tuple(map(roll_page_of, document["roll_sheets_seen"])),
        effort,
        document["confirmed"],
        document["asks_host"],
        kit,
        {element: int(capacity[element]) for element in Element} if capacity else None,
        tuple(map(str, document["photos"])),
    )


def _readings(folder: _Folder) -> Iterator[tuple[str, Entry]]:
    """A damaged one is left out. Its record then stands by itself, with the doubts that it lists."""
    for name in folder.names(READINGS):
        with suppress(*_DAMAGE):
            entry = entry_from_json(folder.read(f"{READINGS}/{name}").decode())
            if entry.reading:
                # This fails if a field is missing.
                Transcript.of_photo(entry.reading)
            yield PurePosixPath(name).stem, entry


def _saved_sheet(entry: Entry, record: Record, content: bytes, readings: Mapping[str, Entry]) -> SavedSheet:
    """A record finds its reading by its photo, as it may have been renamed, and else by its name."""
    stem, origin = PurePosixPath(entry.file).stem, origin_of(content)
    kept = readings.get(stem)
    if origin and not (kept and kept.file == origin):
        stem, kept = next((each for each in readings.items() if each[1].file == origin), (stem, None))
    versions = (record, kept.record) if kept else (record,)
    if kept:
        entry = _with_reading(entry, kept)
    elif _is_as_scanned(content):
        entry = replace(entry, card_doubts=tuple(_card_doubts_in(content.decode(errors="replace"))))
    return SavedSheet(entry, picture_name(stem), versions, origin, _is_as_scanned(content))


def _card_doubts_in(record: str) -> Iterator[CardDoubt]:
    """Where no reading is saved, only the comments of an untouched record tell of them."""
    known = [card_doubt(trouble, place) for trouble in Trouble for place in (MIDDLE, EDGE)]
    for number, said in enumerate(re.findall(r"(?m)^# Check cards: (.*)", record), 1):
        doubt = max(known, key=lambda each: SequenceMatcher(None, each.message, said).ratio())
        yield CardDoubt(1, number, doubt, WHOLE_PICTURE)


def _with_reading(entry: Entry, kept: Entry) -> Entry:
    """What the photo showed, with all that a person has changed or checked in the record made certain."""
    record, first = entry.record, kept.record
    if isinstance(record, Holding) and isinstance(first, Holding):
        if [hand.cards for hand in record.rounds] != [hand.cards for hand in first.rounds]:
            return replace(entry, edited=True)
        doubts = () if record.accepted else kept.card_doubts
        return replace(
            kept, file=entry.file, record=record, card_doubts=doubts, notes=entry.notes + kept.notes
        )
    if not (isinstance(record, SheetRecord) and isinstance(first, SheetRecord) and kept.reading):
        return entry
    if record.checked is None or record.page != first.page:
        return entry
    # A doubt whose line was taken out has been answered too.
    answered = {
        name for name in {**(first.checked or {}), **record.checked} if record.checked.get(name, True)
    }
    typed = dict(_typed_corrections(kept.reading, first, record, answered))
    checked = dict.fromkeys(sorted(answered), True)
    return replace(
        kept,
        file=entry.file,
        record=replace(record, markings=Markings(), checked=checked, read_as={}),
        corrections={name: value for name, value in kept.corrections.items() if name not in typed} | typed,
        notes=entry.notes + kept.notes,
    )


def _typed_corrections(
    reading: Reading, first: SheetRecord, record: SheetRecord, answered: set[str]
) -> Iterator[tuple[str, str]]:
    sheet = record.page.sheet
    was, now = (interpretation_of(sheet, each.markings) for each in (first, record))
    news = answered - {name for name, done in (first.checked or {}).items() if done}
    certain = news | {name for name in now if now[name] != was[name]}
    if not certain.isdisjoint(boxes := getterite_boxes(sheet)):
        # A record closes the gaps between its numbers, so they may stand in other boxes than on the paper.
        as_read = Transcript.of_photo(reading).as_read
        certain |= {name for name in boxes if as_read[name] != now[name]}
    if Group.MARKS in news:
        # The crosses that the record has are explosions, and no others are.
        yield Group.MARKS.value, ALL_CROSSES.read
        certain |= {name for name, value in now.items() if value == Mark.EXPLOSION}
    if Group.PHOTO in news:
        yield Group.PHOTO.value, READ_RIGHT
        certain |= now.keys() - (record.checked or {}).keys()
    yield from ((name, value) for name, value in now.items() if name in certain)


def _signed(body: bytes, origin: str) -> bytes:
    line = f"# photo {origin}, reading {short_digest(body)}: by these, a later scan knows this record\n"
    return body + line.encode()


def _is_as_scanned(content: bytes) -> bool:
    found = _ORIGIN.search(content)
    return found is not None and content == _signed(content[: found.start()], found[1].decode())
