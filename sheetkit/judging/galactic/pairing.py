"""Which Roll Sheet each Dig Sheet was played with."""

from collections.abc import Collection

from sheetkit.galactic.pieces import RollSheet
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.paper.pages import DigPage


def roll_sheets_for(page: DigPage, table: JudgeOptions, kits: Collection[int]) -> tuple[RollSheet, ...]:
    """The likeliest first. There are several when the photos may come from more than one table."""
    printed = page.sheet.roll_sheet
    if table.roll_sheet:
        return (table.roll_sheet.roll_sheet,)
    seen = table.roll_sheets_seen
    candidates = list(dict.fromkeys(roll_page.roll_sheet for roll_page in seen))
    if not candidates or printed in candidates:
        return (printed,)
    if not table.one_game and all(roll_page.kit in kits for roll_page in seen):
        # Each Roll Sheet has its own kit here, so this sheet may be from a table of its own.
        candidates.append(printed)
    return tuple(candidates)
