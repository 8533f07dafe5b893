"""The answer to a photo or a record: what it did to the table."""

from pydantic import BaseModel, Field

from sheetkit.language import counted
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic.field_texts import field_label
from sheetkit.tables.live import LiveTable
from sheetkit.tables.ranking import ranking_of
from sheetkit.tables.retakes import Delivery, earlier_result
from sheetkit.tables.sending import Action, Entered, Outcome
from sheetkit.web.phrases import sentence
from sheetkit.web.refusals import Kind, Refusal
from sheetkit.web.tables.table_view import Row, row_of


class SheetOutcome(BaseModel):
    sheet: int
    action: Action
    text: str = Field(description="What happened, for a person to read.")
    round: int | None
    points: int | None = Field(description="Of that round, or else the total.")
    undo_to: int | None = Field(description="The version that it replaced.")
    earlier: Row | None = Field(
        description="An earlier result from this device that may be the same player's."
    )


class Receipt(BaseModel):
    table: int
    closed: bool = Field(description="Whether the guests have moved on to another table.")
    sheets: list[Row] = Field(description="Those that the table now has from this request.")
    changes: list[SheetOutcome] = Field(description="One for each of `sheets`.")
    errors: list[str] = Field([], description="For each page that could not be used, what to do.")
    notes: list[str] = []


def receipt_of(table: LiveTable, delivery: Delivery, outcome: Outcome, current: int) -> Receipt:
    errors = [
        f"Page {each.page}: " * bool(each.page) + sentence(each.error or "") for each in outcome.failures
    ]
    if errors and not outcome.entered and not outcome.notes:
        raise Refusal(Kind.UNREADABLE, errors[0])
    ranking, sheets, changes = ranking_of(table), [], []
    for entered in outcome.entered:
        if placing := ranking.get(entered.sheet.id):
            sheets.append(row := row_of(table, placing, delivery.visitor))
            earlier = earlier_result(table, entered.sheet) if entered.action is Action.ADDED else None
            earlier_row = row_of(table, ranking[earlier.id], delivery.visitor) if earlier else None
            changes.append(_sheet_outcome(entered, row, delivery.round, earlier_row))
    closed = table.info.id != current
    late = [
        f"This went to {table.info.title}, which is closed. The host finds it under Past tables."
    ] * closed
    return Receipt(
        table=table.info.id,
        closed=closed,
        sheets=sheets,
        changes=changes,
        errors=errors,
        notes=[*outcome.notes, *late],
    )


def _sheet_outcome(entered: Entered, row: Row, number: int | None, earlier: Row | None) -> SheetOutcome:
    points = row.rounds[number - 1] if number and number <= len(row.rounds) else row.total
    return SheetOutcome(
        sheet=row.id,
        action=entered.action,
        text=_text(entered, row, number, points),
        round=number,
        points=points,
        undo_to=entered.before.stamp.version if entered.before else None,
        earlier=earlier,
    )


def _text(entered: Entered, row: Row, number: int | None, points: int | None) -> str:
    if entered.action is Action.REPEATED:
        return "This was sent before, so nothing has changed."
    if points is None:
        return f"{row.label} is saved, and has no score yet."
    gives = counted(points, "point")
    if entered.action is Action.ROUND and len(row.rounds) > 1:
        return f"Round {number} gives {gives}, for a total of {row.total}."
    if (before := entered.before) is None:
        return f"{row.label} has {gives}."
    fate = _fate_of_corrections(before.entry, entered.sheet.entry)
    if before.total is None:
        return f"The new photo gives {gives}.{fate}"
    earlier = "as before" if before.total == points else f"where the earlier result had {before.total}"
    return f"The new photo gives {gives}, {earlier}.{fate}"


def _fate_of_corrections(old: Entry, new: Entry) -> str:
    if not (old.reading and new.reading):
        return ""
    kept, dropped = len(new.corrections), [name for name in old.corrections if name not in new.corrections]
    text = f" {counted(kept, 'correction is', 'corrections are')} kept." * bool(kept)
    if len(dropped) == 1:
        return f"{text} The correction of {field_label(dropped[0])} is dropped, as it may not fit this photo."
    return text + f" {len(dropped)} corrections are dropped, as they may not fit this photo." * bool(dropped)
