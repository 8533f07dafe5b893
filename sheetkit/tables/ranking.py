"""A table's sheets with their results, in the order of the ranking, and the Roll Sheets to choose from."""

from collections import Counter
from typing import NamedTuple

from sheetkit.judging.results import Result
from sheetkit.paper.pages import RollPage
from sheetkit.records import SheetRecord
from sheetkit.tables.live import LiveTable
from sheetkit.tables.stored import StoredEntry

# A table seldom mixes more kits.
_MOST_ROLL_SHEETS = 4


class Placing(NamedTuple):
    sheet: StoredEntry
    label: str
    # None until the sheet has been judged.
    result: Result | None


def ranking_of(table: LiveTable) -> dict[int | None, Placing]:
    """By the sheets' ids. Those that have no result yet come last."""
    unjudged = {sheet.entry.file: Placing(sheet, table.label(sheet), None) for sheet in table.sheets.values()}
    results = [result for result in table.judge.board.ranking if result.id in unjudged]
    judged = [unjudged.pop(result.id)._replace(result=result) for result in results]
    return {placing.sheet.id: placing for placing in (*judged, *unjudged.values())}


def printed_roll_sheets(table: LiveTable) -> list[RollPage]:
    """The commonest first."""
    records = (sheet.entry.record for sheet in table.sheets.values())
    pages = [record.page for record in records if isinstance(record, SheetRecord)]
    # Sheets of one kit share their Roll Sheet, and a kit's id is quicker to compare.
    by_kit = {page.kit: RollPage(page.sheet.roll_sheet, page.kit) for page in pages}
    return [by_kit[kit] for kit, _ in Counter(page.kit for page in pages).most_common(_MOST_ROLL_SHEETS)]
