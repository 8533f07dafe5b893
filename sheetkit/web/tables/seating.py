"""Where what a photo shows goes: onto a new sheet of the table, or in place of an earlier one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sheetkit.api.tables.entries import Entry
from sheetkit.api.tables.shots import Shot, cards_picture
from sheetkit.web.access import Visitor
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.live import LiveTable, may_change
from sheetkit.web.tables.store import Change, Sheet

# Every change looks at all of a table's dice logs, and every phone fetches the whole ranking.
MOST_SHEETS = 500


@dataclass(frozen=True)
class Delivery:
    visitor: Visitor
    receipt: str
    name: str | None = None
    replaces: int | None = None
    round: int | None = None


def already_there(table: LiveTable, receipt: str) -> list[Sheet]:
    return [sheet for sheet in table.sheets.values() if receipt in sheet.receipts]


def seat(table: LiveTable, delivery: Delivery, shots: Sequence[Shot]) -> list[Change]:
    if delivery.name and len(shots) == 1:
        shots = [replace(shots[0], entry=shots[0].entry.named(delivery.name))]
    if delivery.replaces is not None and shots:
        return [_as_asked(table.own_sheet(delivery.replaces, delivery.visitor), delivery, shots)]
    own = {sheet.id: sheet for sheet in table.sheets.values() if may_change(delivery.visitor, sheet)}
    files = {sheet.entry.file for sheet in table.sheets.values()}
    changes = []
    for shot in shots:
        if earlier := next((sheet for sheet in own.values() if sheet.entry.is_shown_by(shot.entry)), None):
            changes.append(_retake(own.pop(earlier.id), delivery, shot))
            continue
        if len(files) >= MOST_SHEETS:
            raise Refusal(Kind.CONFLICT, f"A table holds {MOST_SHEETS} sheets. Ask the host for a new one.")
        entry = _under_a_free_name(shot.entry, files)
        files.add(entry.file)
        changes.append(
            Change(Sheet(None, delivery.visitor.device, (delivery.receipt,), entry), shot.pictures)
        )
    return changes


def _as_asked(earlier: Sheet, delivery: Delivery, shots: Sequence[Shot]) -> Change:
    if len(shots) > 1:
        shots = [shot for shot in shots if earlier.entry.is_shown_by(shot.entry)]
    if len(shots) != 1:
        raise Refusal(Kind.INVALID, "This photo shows several sheets. Take it again with only the one.")
    shot = shots[0]
    if delivery.round is None:
        return _retake(earlier, delivery, shot)
    entry = earlier.entry.with_round(delivery.round, shot.entry)
    sheet = replace(earlier, entry=entry, receipts=(earlier.receipts[0], delivery.receipt))
    return Change(sheet, {cards_picture(delivery.round): shot.pictures[cards_picture(1)]})


def _retake(earlier: Sheet, delivery: Delivery, shot: Shot) -> Change:
    sheet = Sheet(earlier.id, earlier.owner, (delivery.receipt,), earlier.entry.retaken(shot.entry))
    return Change(sheet, shot.pictures)


def _under_a_free_name(entry: Entry, taken: Collection[str]) -> Entry:
    """Phones call every photo image.jpg, and a result's id must be its own."""
    names = (f"{entry.file} ({number})" if number > 1 else entry.file for number in count(1))
    return replace(entry, file=next(name for name in names if name not in taken))
