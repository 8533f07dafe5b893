"""Who is at a table, what each player has handed in, its versions, and how a table says no."""

import hashlib
import io
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from PIL import Image

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import Reading, RollPage, SheetRecord
from sheetkit.galactic.judge.settle import first_reading
from sheetkit.galactic.rules.sheet import Rolls
from sheetkit.scoreboard import Record, Submission
from sheetkit.scores import Doubt, Note
from sheetkit.tables import corrections
from sheetkit.tables.corrections import Corrections


class NotFoundError(SheetkitError): ...


class ForbiddenError(SheetkitError): ...


class ConflictError(SheetkitError): ...


class StaleError(SheetkitError):
    """The write collides with one that its writer had not seen."""


class QuestionError(SheetkitError):
    """The write looks like a mistake. It can be sent again without asking."""


class TooLargeError(SheetkitError): ...


class UnreadableError(SheetkitError): ...


class NotStoredError(SheetkitError): ...


class Role(StrEnum):
    HOST = "host"
    GUEST = "guest"


@dataclass(frozen=True)
class Visitor:
    role: Role
    # A digest of the device's cookie, so that the database holds nothing to pose as a guest with.
    device: str

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    def require_host(self) -> None:
        if not self.is_host:
            raise ForbiddenError("Only the host can do this. Ask whoever started sheetkit.")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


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
            reading = corrections.with_correction(self.reading, self.corrections)
            checked = record.checked or {}
            reading = replace(reading, confirmed=reading.confirmed.union(filter(checked.get, checked)))
            record = replace(record, markings=first_reading(reading), checked=checked)
        doubts = tuple(item.doubt for item in self.open_card_doubts)
        return Submission(self.file, record, None, doubts, self.notes, reading)

    def label(self, place: int) -> str:
        """What the table calls its player. `place` is the order of arrival, from 1."""
        record = self.record
        return record.name or (
            f"Sheet {record.page.number}" if isinstance(record, SheetRecord) else f"Player {place}"
        )

    def named(self, name: str | None) -> "Entry":
        return replace(self, record=replace(self.record, name=name or None))

    def with_acceptance(self, accepted: bool) -> "Entry":
        return replace(self, record=replace(self.record, accepted=accepted))


_JPEG_QUALITY = 82


@dataclass(frozen=True)
class Upload:
    entry: Entry
    # JPEGs that are made from pixels, so nothing of the camera's or the place's is in them.
    pictures: Mapping[str, bytes]


def jpeg_of(picture: Image.Image) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()


# One version of a table's set-up, or of a sheet. No version is ever changed: a write makes the next.


@dataclass(frozen=True)
class Writer:
    visitor: Visitor
    # The version that they were looking at. With none, their write is never stale.
    seen: int | None = None


@dataclass(frozen=True)
class Stamp:
    """Who made a version, and when. Neither is known of what was saved before there was a history."""

    version: int = 0
    time: datetime | None = None
    by: Visitor | None = None
    # The earlier version that this one brings back.
    restores: int | None = None


@dataclass(frozen=True)
class TableInfo:
    id: int
    name: str
    created: datetime
    rolls: Rolls = ()
    roll_sheet: RollPage | None = None
    # The host has said that the dice and the Roll Sheet are right.
    confirmed: bool = False
    removed: bool = False
    stamp: Stamp = field(default_factory=Stamp)

    @property
    def title(self) -> str:
        return title_of(self.id, self.name)


def title_of(table: int, name: str) -> str:
    return name or f"Table {table}"


@dataclass(frozen=True)
class StoredEntry:
    # None until it is stored.
    id: int | None
    # The device that sent it.
    owner: str
    # Of the uploads that it stands on, by which a repeated one is known.
    receipts: tuple[str, ...]
    entry: Entry
    # By name, each with the version that brought it.
    pictures: Mapping[str, int] = field(default_factory=dict)
    removed: bool = False
    # The sheet whose earlier result it has replaced.
    moved_to: int | None = None
    # The parts that are as the host corrected them, and whether a guest has changed one since.
    hosts_parts: frozenset[str] = frozenset()
    overruled: bool = False
    from_guest: bool = False
    stamp: Stamp = field(default_factory=Stamp)
    # What a past version scored.
    total: int | None = None


@dataclass(frozen=True)
class Change:
    """Of its old pictures, the sheet shows those that it still names."""

    sheet: StoredEntry
    new_pictures: Mapping[str, bytes] = field(default_factory=dict)
