"""A game as files: all that its judging depends on. Every command, and the web app, opens it here.

NAME.yaml                 a record, for a person to correct
NAME.unread.txt           stands for a photo that could not be read
pictures/NAME.jpg         the flattened photo
saved/game.json           the settings
saved/layouts/            the layouts that were given, with all that they extend and name
saved/readings/NAME.json  what the photo showed, and the record as it was first written

Every later release must read this, and also a folder that has only records.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from sheetkit import games
from sheetkit.documents.layout_files import LayoutReader
from sheetkit.documents.layouts import Layout, LayoutFile, RecordContext
from sheetkit.documents.problems import FileRemark
from sheetkit.documents.text import MAX_ATTACHMENT_BYTES, Uploads, read_bytes
from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.layouts import sheet_lines
from sheetkit.galactic.formats import pages
from sheetkit.galactic.formats.pages import Obstacle, Reading, SheetRecord, Tally
from sheetkit.galactic.judge.corrections import Corrections
from sheetkit.galactic.judge.transcripts import Transcript
from sheetkit.galactic.rules.mines import NO_NAMES
from sheetkit.galactic.rules.sheets import Sheet
from sheetkit.galactic.saved import NO_SETTINGS, Settings, answers_in, corrected, record_to_keep, settings_of
from sheetkit.gempacked.formats import Trouble
from sheetkit.gempacked.judge import EDGE, MIDDLE, card_doubt, doubt_like
from sheetkit.gempacked.rules.components import STANDARD_POINTS, Card, Hand, Holding
from sheetkit.messages import one_line
from sheetkit.scoreboard import Record, Result, Submission
from sheetkit.scores import Doubt, Note, plain


@dataclass(frozen=True)
class CardDoubt:
    round: int
    # From 1, among those of its photo.
    number: int
    doubt: Doubt
    # In shares of the picture.
    box: Rect

    @property
    def field(self) -> str:
        return f"cards.{self.round}.{self.number}"


@dataclass(frozen=True)
class Entry:
    # Unique at its table.
    file: str
    # Where there is a reading, this holds only the page, the name, the acceptance and a scan's doubts.
    record: Record
    reading: Reading | None = None
    corrections: Corrections = field(default_factory=dict)
    card_doubts: tuple[CardDoubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # No photo stands behind it.
    typed: bool = False
    # Its record was replaced by hand.
    edited: bool = False

    @property
    def is_corrected(self) -> bool:
        return self.edited or bool(self.corrections)

    @property
    def open_card_doubts(self) -> list[CardDoubt]:
        return [doubt for doubt in self.card_doubts if doubt.field not in self.corrections]

    @cached_property
    def submission(self) -> Submission:
        record, reading = self.record, None
        if self.reading and isinstance(record, SheetRecord):
            record, reading = corrected(record, self.reading, self.corrections)
        doubts = tuple(item.doubt for item in self.open_card_doubts)
        return Submission(self.file, record, None, doubts, self.notes, reading)

    def label(self, place: int) -> str:
        """What the table calls its player. `place` is the order of arrival, from 1."""
        record = self.record
        number = record.number if isinstance(record, SheetRecord) else None
        return record.name or (f"Player {place}" if number is None else f"Sheet {number}")

    def named(self, name: str | None) -> "Entry":
        return replace(self, record=replace(self.record, name=name or None))

    def with_acceptance(self, accepted: bool) -> "Entry":
        return replace(self, record=replace(self.record, accepted=accepted))


def entry_to_json(entry: Entry) -> str:
    """Tables and saved games hold this form, so a change to it needs a migration."""
    guesses = entry.reading and {name: dict(guess) for name, guess in entry.reading.guesses.items()}
    document = {
        "file": entry.file,
        "name": entry.record.name,
        "accepted": entry.record.accepted,
        "record": games.record_to_mapping(replace(entry.record, name=None, accepted=False)),
        "guesses": guesses,
        "obstacles": dict(entry.reading.obstacles) if entry.reading else {},
        "corrections": list(entry.corrections.items()),
        "card_doubts": list(map(_saved_doubt, entry.card_doubts)),
        "notes": plain(entry.notes),
        "typed": entry.typed,
        "edited": entry.edited,
        **pages.names_to_json(getattr(entry.record, "names", NO_NAMES)),
    }
    if isinstance(entry.record, SheetRecord) and entry.record.page.places:
        document["places"] = entry.record.page.places
    return json.dumps(document, separators=(",", ":"), default=float)


def entry_from_json(text: str) -> Entry:
    document = json.loads(text)
    record = replace(_saved_record(document["record"]), name=document["name"], accepted=document["accepted"])
    if isinstance(record, SheetRecord | Tally):
        record = record.with_names(pages.names_from_json(document))
    if isinstance(record, SheetRecord):
        record = record.with_places(pages.places_from_json(document))
    guesses = document["guesses"]
    obstacles = {name: Obstacle(value) for name, value in document.get("obstacles", {}).items()}
    return Entry(
        document["file"],
        record,
        Reading(record.page, guesses, obstacles) if guesses and isinstance(record, SheetRecord) else None,
        dict(document["corrections"]),
        tuple(map(_card_doubt, document["card_doubts"])),
        tuple(Note(note["kind"], note["message"]) for note in document["notes"]),
        document["typed"],
        document["edited"],
    )


def _saved_record(mapping: dict[str, Any]) -> Record:
    if mapping["game"] != "gempacked":
        return games.record_from_mapping(mapping)
    # Not checked against the default box, as the cards in a photo may be from any.
    hands = (Hand(tuple(map(Card, hand["cards"])), hand["pips"]) for hand in mapping.get("rounds", [mapping]))
    own = {Card(card): None if it == "unknown" else int(it) for card, it in mapping.get("points", {}).items()}
    return Holding(tuple(hands), advanced="rounds" in mapping, points=STANDARD_POINTS.but(own))


def _saved_doubt(item: CardDoubt) -> dict[str, Any]:
    trouble = Trouble(item.doubt.read)
    return {
        "round": item.round,
        "number": item.number,
        "trouble": trouble,
        "middle": item.doubt == card_doubt(trouble, MIDDLE),
        "box": list(item.box),
    }


def _card_doubt(saved: dict[str, Any]) -> CardDoubt:
    doubt = card_doubt(Trouble(saved["trouble"]), MIDDLE if saved["middle"] else EDGE)
    return CardDoubt(saved["round"], saved["number"], doubt, Rect(*saved["box"]))


# A game as files: all that its judging depends on. Every command, and the web app, opens it here.
#
# NAME.yaml                 a record, for a person to correct
# NAME.unread.txt           stands for a photo that could not be read
# pictures/NAME.jpg         the flattened photo
# saved/game.json           the settings
# saved/layouts/            the layouts that were given, with all that they extend and name
# saved/readings/NAME.json  what the photo showed, and the record as it was first written
#
# Every later release must read this, and also a folder that has only records.

VERSION = 1
SAVED, PICTURES, SET_ASIDE = "saved", "pictures", "set-aside"
SETTINGS, READINGS = f"{SAVED}/game.json", f"{SAVED}/readings"
LAYOUTS, _LAYOUT_LIST = f"{SAVED}/layouts", f"{SAVED}/layouts/layouts.json"
OVERLAY_SUFFIX, UNREAD_SUFFIX = ".overlay.jpg", ".unread.txt"
RECORD_SUFFIX = ".yaml"
RECORD_SUFFIXES = (RECORD_SUFFIX, ".yml", ".json")
# Where a doubtful card lay is not saved by a scan.
WHOLE_PICTURE = Rect(0, 0, 1, 1)

_ORIGIN = re.compile(rb"(?m)^# photo (\w+), reading \w+")
_CARDS_ADVICE = "# Correct the cards below. If they are right as they are, write accepted: true.\n"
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


def load_saved_game(files: Mapping[str, bytes] | Path, given: Settings = NO_SETTINGS) -> SavedGame:
    """From a folder, or from its files by their relative names. Raises if the settings are damaged."""
    folder = _Folder(files)
    settings = given.over(replace(saved_settings(files), layouts=saved_layouts(files)))
    context, readings = settings.context(), dict(_readings(folder))
    sheets, unread, skipped = [], [], []
    for name in folder.names():
        try:
            if name.endswith(UNREAD_SUFFIX):
                cause = folder.read(name).decode(errors="replace").partition("\n")[0].strip()
                unread.append(Result(name, error=f"{cause} {_UNREAD_ADVICE} {name}."))
            elif name.lower().endswith(RECORD_SUFFIXES):
                remarks: list[FileRemark] = []
                record, content = folder.record(name, context, remarks), folder.read(name)
                stem, kept = _reading_of(name, origin := origin_of(content), readings)
                if isinstance(record, SheetRecord) and kept and isinstance(kept.record, SheetRecord):
                    # A later scan may have replaced the layout that this sheet was scanned with.
                    record = record.with_names(given.names_for(record) or kept.record.names)
                    record = record.with_places(kept.record.page.places)
                entry = entry_of(name, record, settings, remarks, bool(origin))
                is_untouched = _is_as_scanned(content)
                if kept or is_untouched:
                    entry = _with_reading(entry, kept) if kept else _with_doubts(entry, content)
                versions = (record, kept.record) if kept else (record,)
                sheets.append(SavedSheet(entry, picture_name(stem), versions, origin, is_untouched))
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
            return settings_of(document)
        cause = "is from a newer sheetkit. Upgrade to open this game."
    except _DAMAGE:
        cause = "is damaged. Delete it, and give the game's dice, Roll Sheet and kit again."
    raise SheetkitError(f"{folder.shown(SETTINGS)} {cause}")


def entry_of(
    file: str, record: Record, settings: Settings, remarks: list[FileRemark], is_scanned: bool = False
) -> Entry:
    notes = [Note("encoding", remark.message[0].upper() + remark.message[1:]) for remark in remarks]
    record, lost = fitted(record, settings, is_scanned)
    return Entry(file, record, notes=(*notes, *lost), typed=True)


def fitted(record: Record, settings: Settings, is_scanned: bool) -> tuple[Record, list[Note]]:
    """With what the kit and the layouts say of it."""
    sources = [each.source for each in settings.layouts if each.game == record.game]
    return settings.fitted(games.GAMES[record.game].scorer.with_layouts(record, sources, is_scanned))


def layout_files(layouts: Sequence[Layout]) -> dict[str, bytes]:
    """The pictures come first, so that no layout is kept without them."""
    found: dict[str, bytes] = {}

    def kept(path: Path) -> str:
        from sheetkit.documents.pictures import without_camera_data

        # A saved game gets passed around, and a photo of a blank may say where the host lives.
        content = without_camera_data(read_bytes(path, "a picture", MAX_ATTACHMENT_BYTES))
        digest = short_digest(content)
        found[Uploads(Path(LAYOUTS)).place_for(digest).as_posix()] = content
        return digest

    def copy(file: LayoutFile) -> dict[str, object]:
        return {"text": file.text, "files": {name: kept(path) for name, path in file.attachments.items()}}

    copies = [list(map(copy, files)) for layout in layouts if (files := _files_of(layout))]
    return {**found, _LAYOUT_LIST: json.dumps(copies, indent=1).encode()} if copies else {}


def _files_of(layout: Layout) -> Sequence[LayoutFile]:
    """A code has none, so its sheet is written out."""
    source = layout.source
    return [LayoutFile("\n".join(sheet_lines(source)), {})] if isinstance(source, Sheet) else layout.files


def settings_files(settings: Settings) -> dict[str, bytes]:
    return {SETTINGS: json.dumps({"version": VERSION, **settings.to_json()}, indent=1).encode()}


def record_file(result: Result) -> bytes:
    checks = "".join(f"# Check {doubt.field}: {doubt.message}\n" for doubt in result.doubts)
    if any(doubt.field == "cards" for doubt in result.doubts):
        checks += _CARDS_ADVICE
    return (checks + games.record_to_yaml(record_to_keep(result))).encode()


def sheet_files(stem: str, entry: Entry, result: Result, origin: str | None = None) -> dict[str, bytes]:
    """The reading comes first, so that a record is never written without it."""
    origin = origin or short_digest(stem.encode(errors="replace") + record_file(result))
    record = {f"{stem}{RECORD_SUFFIX}": _signed(record_file(result), origin)}
    if entry.typed and not entry.reading:
        return record
    kept = replace(entry, file=origin, record=record_to_keep(result))
    return {f"{READINGS}/{stem}.json": entry_to_json(kept).encode(), **record}


def unread_files(stem: str, result: Result, origin: str = "unknown") -> dict[str, bytes]:
    cause = " ".join(str(result.error).split())
    text = f"{cause}\n\nThe game is provisional while this file is here. {_UNREAD_ADVICE} this file.\n"
    body = unread_start(result.id) + text.encode(errors="replace")
    return {f"{stem}{UNREAD_SUFFIX}": _signed(body, origin)}


def unread_start(photo: str) -> bytes:
    return f"{one_line(photo)} was not read: ".encode(errors="replace")


def picture_name(stem: str) -> str:
    return f"{PICTURES}/{stem}.jpg"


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
            cause = f"this file cannot be opened: {error.strerror}."
            raise SheetkitError(f"{self.shown(name)}: {cause}") from None

    def record(self, name: str, context: RecordContext, remarks: list[FileRemark]) -> Record:
        if isinstance(self.files, Path):
            return games.load_record(self.files / name, context, remarks)
        return games.record_from_bytes(self.files[name], name, context)


def saved_layouts(files: Mapping[str, bytes] | Path) -> tuple[Layout, ...]:
    """From a browser, they come without their pictures."""
    folder = _Folder(files)
    if "layouts.json" not in folder.names(LAYOUTS):
        return ()
    uploads = Uploads(folder.files / LAYOUTS) if isinstance(folder.files, Path) else None

    def layout_of(files: Sequence[Mapping[str, Any]]) -> Layout:
        copies = [(file["text"], uploads and uploads.of(file["files"])) for file in files]
        return LayoutReader(games.GAMES).of_copies(copies, _LAYOUT_LIST).checked()

    with suppress(*_DAMAGE):
        return tuple(map(layout_of, json.loads(folder.read(_LAYOUT_LIST))))
    raise SheetkitError(f"{folder.shown(LAYOUTS)} is damaged. Delete it, and give the game's layouts again.")


def _readings(folder: _Folder) -> Iterator[tuple[str, Entry]]:
    """A damaged one is left out. Its record then stands by itself, with the doubts that it lists."""
    for name in folder.names(READINGS):
        with suppress(*_DAMAGE):
            entry = entry_from_json(folder.read(f"{READINGS}/{name}").decode())
            if entry.reading:
                # This fails if a field is missing.
                Transcript.of_photo(entry.reading)
            yield PurePosixPath(name).stem, entry


def _reading_of(file: str, origin: str | None, readings: Mapping[str, Entry]) -> tuple[str, Entry | None]:
    """A record finds its reading by its photo, as it may have been renamed, and else by its name."""
    kept = readings.get(stem := PurePosixPath(file).stem)
    if origin and not (kept and kept.file == origin):
        return next((each for each in readings.items() if each[1].file == origin), (stem, None))
    return stem, kept


def _with_doubts(entry: Entry, content: bytes) -> Entry:
    """Where no reading is saved, only the comments of an untouched record tell of the cards in doubt."""
    said = re.findall(r"(?m)^# Check cards: (.*)", content.decode(errors="replace"))
    doubts = (CardDoubt(1, number, doubt_like(text), WHOLE_PICTURE) for number, text in enumerate(said, 1))
    return replace(entry, card_doubts=tuple(doubts))


def _with_reading(entry: Entry, kept: Entry) -> Entry:
    """What the photo showed, with all that a person has changed or checked in the record made certain."""
    record, first = entry.record, kept.record
    kept = replace(kept, file=entry.file, notes=entry.notes + kept.notes)
    if isinstance(record, Holding) and isinstance(first, Holding):
        if [hand.cards for hand in record.rounds] != [hand.cards for hand in first.rounds]:
            return replace(entry, edited=True)
        return replace(kept, record=record, card_doubts=() if record.accepted else kept.card_doubts)
    if not (answers := answers_in(record, first, kept.reading)):
        return entry
    record, typed = answers
    earlier = {name: value for name, value in kept.corrections.items() if name not in typed}
    return replace(kept, record=record, corrections=earlier | typed)


def _signed(body: bytes, origin: str) -> bytes:
    line = f"# photo {origin}, reading {short_digest(body)}: by these, a later scan knows this record\n"
    return body + line.encode()


def _is_as_scanned(content: bytes) -> bool:
    found = _ORIGIN.search(content)
    return found is not None and content == _signed(content[: found.start()], found[1].decode())
