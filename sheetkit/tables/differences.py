"""The parts in which two versions differ. They decide whether two writes collide, and who overrules whom."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sheetkit.tables.games import ENTRIES
from sheetkit.tables.stored import StoredEntry, TableInfo
from sheetkit.tables.visitors import Visitor

NAME, UPLOAD, ACCEPTED, REMOVED = "name", "upload", "accepted", "removed"
ROLLS, ROLL_SHEET, CONFIRMED = "rolls", "roll_sheet", "confirmed"
_CORRECTION = "correction "

Version = StoredEntry | TableInfo


def differing(one: Version, other: Version) -> set[str]:
    before, after = _parts_of(one), _parts_of(other)
    return {part for part in before.keys() | after.keys() if before.get(part) != after.get(part)}


def collide(theirs: Collection[str], ours: Collection[str]) -> bool:
    """Changes to different fields go together, and a new name goes with all. The rest bears on the whole."""
    if set(theirs) & set(ours):
        return True
    one, other = set(theirs) - {NAME}, set(ours) - {NAME}
    return bool(one and other) and not all(map(_is_one_field, one | other))


def traced(old: StoredEntry, new: StoredEntry, visitor: Visitor) -> StoredEntry:
    """Notes what the host corrects, so that it shows when a guest changes that."""
    changed = differing(old, new) - {NAME, UPLOAD, ACCEPTED, REMOVED}
    if visitor.is_host:
        # A new photo corrects nothing.
        hosts = old.hosts_parts | changed if old.receipts == new.receipts else old.hosts_parts - changed
        return replace(new, hosts_parts=hosts, overruled=False)
    overruled = old.overruled or bool(old.hosts_parts & changed)
    return replace(new, hosts_parts=old.hosts_parts - changed, overruled=overruled)


def host_changed_since(old: StoredEntry, versions: Iterable[StoredEntry]) -> bool:
    """In more than its name. If not, a guest who goes back to `old` overrules nobody."""
    later = (each for each in versions if each.stamp.version > old.stamp.version)
    hosts = (each for each in later if each.stamp.by is None or each.stamp.by.is_host)
    return any(differing(old, each) - {NAME} for each in hosts)


def _is_one_field(part: str) -> bool:
    return part in (ROLLS, ROLL_SHEET) or part.startswith(_CORRECTION)


def _parts_of(version: Version) -> dict[str, object]:
    if isinstance(version, TableInfo):
        return {part: getattr(version, part) for part in (NAME, ROLLS, ROLL_SHEET, CONFIRMED, REMOVED)}
    entry = version.entry
    return {
        NAME: entry.record.name,
        UPLOAD: version.receipts,
        ACCEPTED: entry.record.accepted,
        REMOVED: version.removed,
        **ENTRIES[entry.record.game].parts_of(entry),
        **{_CORRECTION + name: value for name, value in entry.corrections.items()},
    }
