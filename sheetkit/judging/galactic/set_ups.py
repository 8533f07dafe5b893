"""Which dice and Roll Sheet each sheet of a table is judged by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.pieces import RollSheet
from sheetkit.judging.galactic.dice import Dice, dice_for
from sheetkit.judging.submissions import JudgeOptions, Submission
from sheetkit.paper.pages import DigPage
from sheetkit.records import SheetRecord


@dataclass(frozen=True)
class SetUp:
    dice: Dice
    # The likeliest first.
    roll_sheets: tuple[RollSheet, ...]
    effort: float
    confirmed: bool


def set_ups_for(submissions: Sequence[Submission], options: JudgeOptions) -> list[SetUp | None]:
    """None for a tally."""
    records = [submission.record for submission in submissions]
    sheets = [record for record in records if isinstance(record, SheetRecord)]
    unchecked = options.rolls if options.asks_host and not options.confirmed else ()
    dice = (replace(each, unchecked=unchecked) for each in dice_for(sheets, options.rolls, options.one_game))
    kits = {sheet.page.kit for sheet in sheets}
    return [
        SetUp(next(dice), _roll_sheets_for(record.page, options, kits), options.effort, options.confirmed)
        if isinstance(record, SheetRecord)
        else None
        for record in records
    ]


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
