"""Which dice and Roll Sheet each sheet of a table is judged by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.pieces import RollSheet
from sheetkit.judging.galactic.dice import Dice, dice_for
from sheetkit.judging.results import Result
from sheetkit.judging.submissions import JudgeOptions, Submission
from sheetkit.paper import fields
from sheetkit.paper.fields import Group
from sheetkit.paper.pages import DigPage
from sheetkit.records import Record, SheetRecord


@dataclass(frozen=True)
class SetUp:
    dice: Dice
    # The likeliest first.
    roll_sheets: tuple[RollSheet, ...]
    effort: float
    confirmed: bool


def set_ups_for(
    sheets: Sequence[tuple[Submission, Result | None]], options: JudgeOptions
) -> list[SetUp | None]:
    """The table's dice come from first readings of the logs. No sheet may fail by one that was misread."""
    first = _set_ups([submission.record for submission, _ in sheets], options)
    suspect = [result is not None and bool(result.findings or result.doubts) for _, result in sheets]
    if not options.one_game or not any(suspect):
        return first
    closer = _set_ups([_with_sure_log(result) or submission.record for submission, result in sheets], options)
    return [
        new if is_suspect and old and new and new.dice.table != old.dice.table else old
        for old, new, is_suspect in zip(first, closer, suspect, strict=True)
    ]


def _set_ups(records: Sequence[Record], options: JudgeOptions) -> list[SetUp | None]:
    """None for a tally."""
    sheets = [record for record in records if isinstance(record, SheetRecord)]
    dice, kits = iter(dice_for(sheets, options.rolls, options.one_game)), {sheet.page.kit for sheet in sheets}
    return [
        SetUp(next(dice), _roll_sheets_for(record.page, options, kits), options.effort, options.confirmed)
        if isinstance(record, SheetRecord)
        else None
        for record in records
    ]


def _with_sure_log(result: Result | None) -> Record | None:
    if result is None or not isinstance(record := result.record, SheetRecord):
        return None
    doubted = {
        name.number for doubt in result.doubts if (name := fields.parse(doubt.field)).group is Group.ROLL
    }
    rolls = tuple(None if n in doubted else roll for n, roll in enumerate(record.markings.rolls, 1))
    return replace(record, markings=replace(record.markings, rolls=rolls))


def _roll_sheets_for(page: DigPage, options: JudgeOptions, kits: Collection[int]) -> tuple[RollSheet, ...]:
    """There are several when the photos may come from more than one table."""
    printed = page.sheet.roll_sheet
    if options.roll_sheet:
        return (options.roll_sheet.roll_sheet,)
    seen = options.roll_sheets_seen
    candidates = list(dict.fromkeys(roll_page.roll_sheet for roll_page in seen))
    if not candidates or printed in candidates:
        return (printed,)
    if not options.one_game and all(roll_page.kit in kits for roll_page in seen):
        # Each Roll Sheet has its own kit here, so this sheet may be from a table of its own.
        candidates.append(printed)
    return tuple(candidates)
