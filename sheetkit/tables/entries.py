"""Who is at a table, the versions of its set-up and sheets, and how a table says no."""

import hashlib
import io
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from PIL import Image

from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.pages import RollPage, SheetRecord
from sheetkit.galactic.rules.sheets import Rolls
from sheetkit.results.saved_games import Entry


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

    @property
    def hint_key(self) -> tuple[str, int, int] | None:
        """Its sender, kit and number, which stay the same when it is withdrawn and sent again."""
        if not isinstance(record := self.entry.record, SheetRecord):
            return None
        # A sheet that sheetkit did not print gets another number each time.
        return (
            self.owner,
            record.page.kit,
            0 if record.page.places and self.from_guest else record.page.number,
        )


class Hints(NamedTuple):
    are_on: bool
    # The `hint_key` of each sheet that has had one.
    given: frozenset[tuple[str, int, int]]


@dataclass(frozen=True)
class UnreadPhoto:
    """It keeps its table provisional until it is retaken or dismissed."""

    id: int
    device: str
    key: str
    file: str
    # From 1, in a file of several.
    page: int | None
    name: str | None
    error: str

    @property
    def label(self) -> str:
        file = f"{self.file}, page {self.page}" if self.page else self.file
        return f"{self.name} ({file})" if self.name else file


@dataclass(frozen=True)
class Change:
    """Of its old pictures, the sheet shows those that it still names."""

    sheet: StoredEntry
    new_pictures: Mapping[str, bytes] = field(default_factory=dict)
