"""One version of a table's set-up, or of a sheet. No version is ever changed: a write makes the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from sheetkit.galactic.markings import Rolls
from sheetkit.paper.pages import RollPage
from sheetkit.tables.entries import Entry
from sheetkit.tables.visitors import Visitor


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
