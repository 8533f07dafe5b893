"""How two versions differ, and what was done between them, in words."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import Any, Protocol

from sheetkit.galactic import GAME as GALACTIC
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.sheets import Rolls
from sheetkit.gempacked import GAME as GEMPACKED
from sheetkit.messages import counted, listed
from sheetkit.results.saved_games import Entry
from sheetkit.scoreboard import Record, Submission
from sheetkit.tables import galactic, gempacked
from sheetkit.tables.entries import StoredEntry, TableInfo, Upload, Visitor


class GameEntries(Protocol):
    def upload_of(self, seen: Any, submission: Submission) -> Upload: ...

    def corrected(self, entry: Entry, name: str, value: str) -> Entry | None:
        """None where this entry has no such thing to set."""

    def retyped(self, entry: Entry, record: Any) -> Entry: ...

    def retaken(self, entry: Entry, photo: Entry) -> Entry:
        """The photo, with what was entered for the earlier one and still holds."""

    def says_nothing_new(self, old: Entry, new: Entry, shown: Record | None) -> bool:
        """Whether the new corrections only repeat what the old entry's result has `shown`."""

    def retake_question(self, entry: Entry, photo: Entry) -> str | None:
        """What makes it look like a mistake to put this photo of the same game in the entry's place."""

    def title_of(self, entry: Entry) -> str: ...

    def parts_of(self, entry: Entry) -> Mapping[str, object]:
        """Its record in the pieces that are changed one by one, without the name and the acceptance."""

    def changes_between(self, old: Entry, new: Entry) -> Iterator[str]:
        """To the record and its corrections, as in "added round 2"."""

    def pictures_of(self, entry: Entry) -> set[str]:
        """The names of those that it has a use for."""


ENTRIES: Mapping[str, GameEntries] = {GALACTIC: galactic, GEMPACKED: gempacked}


# The parts in which two versions differ. They decide whether two writes collide, and who overrules whom.

NAME, UPLOAD, ACCEPTED, REMOVED = "name", "upload", "accepted", "removed"
ROLLS, ROLL_SHEET, CONFIRMED = "rolls", "roll_sheet", "confirmed"
_CORRECTION = "correction "
_MOST_NAMED = 3

Version = StoredEntry | TableInfo


def differing(one: Version, other: Version) -> set[str]:
    before, after = _parts_of(one), _parts_of(other)
    return {part for part in before.keys() | after.keys() if before.get(part) != after.get(part)}


def collide(theirs: Collection[str], ours: Collection[str]) -> bool:
    """Changes to different fields go together, and a new name goes with all. The rest bears on the whole."""
    if set(theirs) & set(ours):
        return True
    one, other = set(theirs) - {NAME}, set(ours) - {NAME}
    are_fields = all(part in (ROLLS, ROLL_SHEET) or part.startswith(_CORRECTION) for part in one | other)
    return bool(one and other) and not are_fields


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


def what_was_done(before: Version | None, after: Version) -> str:
    """Such as "corrected cell C1 to round 4"."""
    if before and before.removed != after.removed:
        if isinstance(after, StoredEntry) and after.moved_to:
            return "put it in place of an earlier result"
        return "removed it" if after.removed else "brought it back"
    if isinstance(after, TableInfo):
        done = list(_to_table(before, after)) if isinstance(before, TableInfo) else ["started the table"]
    elif isinstance(before, StoredEntry):
        done = list(_to_sheet(before, after))
    else:
        done = ["entered it by hand" if after.entry.typed else "sent the photo"]
    if after.stamp.restores is not None:
        return "restored an earlier version" + (f": {listed(done)}" if done else "")
    return listed(done or ["changed it"])


def stale_message(since: Sequence[Version], visitor: Visitor) -> str:
    """`since` goes from the version that the visitor saw to the present one."""
    steps = [f"{_who(after, visitor)} {what_was_done(before, after)}" for before, after in pairwise(since)]
    latest = list(dict.fromkeys(steps))[-_MOST_NAMED:] or ["it has changed"]
    return f"Meanwhile, {listed(latest)}. So this was not saved. Look at it again."


def _who(version: Version, asking: Visitor) -> str:
    if (by := version.stamp.by) is None:
        return "somebody"
    if by.device == asking.device:
        return "this device"
    if by.is_host:
        return "another host's device" if asking.is_host else "the host"
    return "its player"


def _to_table(before: TableInfo, after: TableInfo) -> Iterator[str]:
    if before.name != after.name:
        yield f"renamed the table to {after.title}"
    if before.rolls != after.rolls:
        yield _to_rolls(before.rolls, after.rolls)
    if before.roll_sheet != after.roll_sheet:
        name = after.roll_sheet and roll_sheet_name(after.roll_sheet.roll_sheet)
        yield f"chose Roll Sheet {name}" if name else "chose the printed Roll Sheet"
    if before.confirmed != after.confirmed:
        yield "confirmed the set-up" if after.confirmed else "ended the confirmation of the set-up"


def _to_rolls(before: Rolls, after: Rolls) -> str:
    changed = [(n, old, new) for n, (old, new) in enumerate(zip_longest(before, after), 1) if old != new]
    if len(changed) == 1:
        ((number, old, new),) = changed
        if new is None:
            return f"took back round {number}"
        return f"{'changed' if old else 'logged'} round {number} (blue {new.blue}, white {new.white})"
    if not any(after):
        return "cleared the dice"
    if after == tuple(roll and Roll(roll.white, roll.blue) for roll in before):
        return "swapped blue and white in all rounds"
    dice = ", ".join(f"{new.blue}-{new.white}" if new else "none" for _, _, new in changed)
    return f"set the dice of {counted(len(changed), 'round')} ({dice})"


def _to_sheet(before: StoredEntry, after: StoredEntry) -> Iterator[str]:
    old, new = before.entry, after.entry
    # Later rounds outlast a retake of round 1 alone.
    is_other = before.receipts[0] != after.receipts[0] and not {*before.receipts[1:]} & {*after.receipts[1:]}
    if is_other or old.record.game != new.record.game:
        yield "replaced it by hand" if new.typed else "replaced it with a new photo"
        return
    of_record = list(ENTRIES[new.record.game].changes_between(old, new))
    retaken = (n for n, receipt in enumerate(after.receipts, 1) if receipt not in before.receipts)
    yield from of_record or (f"retook round {number}" for number in retaken)
    if old.record.name != new.record.name:
        yield f"named it {new.record.name}" if new.record.name else "took its name away"
    if old.record.accepted != new.record.accepted:
        yield "accepted it" if new.record.accepted else "ended its acceptance"
