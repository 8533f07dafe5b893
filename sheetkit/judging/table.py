"""All the sheets that were given together, to a scoreboard."""

from collections.abc import Callable, Iterable, Sequence

from sheetkit.files.values import SheetRecord
from sheetkit.judging.dice import dice_for
from sheetkit.judging.judge import Case, judge
from sheetkit.judging.pairing import roll_sheets_for
from sheetkit.judging.ranking import rank
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Submission, Table

Judges = Callable[[Sequence[Case]], Iterable[Result]]


def judge_table(
    items: Sequence[Submission | Result], table: Table, judge_all: Judges = lambda cases: map(judge, cases)
) -> Scoreboard:
    """An item that is a result already, as for a file that could not be read, keeps its place."""
    judged = iter(list(judge_all(_cases([item for item in items if isinstance(item, Submission)], table))))
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])


def _cases(submissions: Sequence[Submission], table: Table) -> list[Case]:
    records = [item.record for item in submissions if isinstance(item.record, SheetRecord)]
    dice = iter(dice_for(records, table.rolls, table.one_game))
    kits = {record.page.kit for record in records}
    return [
        Case(item, next(dice), roll_sheets_for(item.record.page, table, kits), table.effort)
        if isinstance(item.record, SheetRecord)
        else Case(item)
        for item in submissions
    ]
