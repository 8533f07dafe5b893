"""What was done from one version to the next, in words: for the history, and for a write that is stale."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from sheetkit.galactic.markings import Rolls
from sheetkit.galactic.pieces import Roll
from sheetkit.language import counted, listed
from sheetkit.paper.code import roll_sheet_name
from sheetkit.tables.differences import Version
from sheetkit.tables.games import ENTRIES
from sheetkit.tables.stored import StoredEntry, TableInfo
from sheetkit.tables.visitors import Visitor

_MOST_NAMED = 3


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
        page = after.roll_sheet
        yield (
            f"chose Roll Sheet {roll_sheet_name(page.roll_sheet)}" if page else "chose the printed Roll Sheet"
        )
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
    if is_other or old.record.game is not new.record.game:
        yield "replaced it by hand" if new.typed else "replaced it with a new photo"
        return
    of_record = list(ENTRIES[new.record.game].changes_between(old, new))
    retaken = (n for n, receipt in enumerate(after.receipts, 1) if receipt not in before.receipts)
    yield from of_record or (f"retook round {number}" for number in retaken)
    if old.record.name != new.record.name:
        yield f"named it {new.record.name}" if new.record.name else "took its name away"
    if old.record.accepted != new.record.accepted:
        yield "accepted it" if new.record.accepted else "ended its acceptance"
