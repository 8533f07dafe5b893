"""All the sheets that were given together, to a scoreboard."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sheetkit.judging.galactic.dice import dice_for
from sheetkit.judging.galactic.pairing import roll_sheets_for
from sheetkit.judging.judge import Case, judge
from sheetkit.judging.ranking import rank
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import JudgeOptions, Submission
from sheetkit.records import Record, SheetRecord

Judges = Callable[[Sequence[Case]], Iterable[Result]]


def judge_table(
    items: Sequence[Submission | Result],
    table: JudgeOptions,
    judge_all: Judges = lambda cases: map(judge, cases),
) -> Scoreboard:
    """An item that is a result already, as for a file that could not be read, keeps its place."""
    cases = _cases([item for item in items if isinstance(item, Submission)], table)
    results = list(judge_all(cases))
    if table.one_game and (retrials := _retrials(cases, results, table)):
        for index, result in zip(retrials, judge_all(list(retrials.values())), strict=True):
            results[index] = result
    judged = iter(results)
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])


def _retrials(cases: Sequence[Case], results: Sequence[Result], table: JudgeOptions) -> dict[int, Case]:
    """The table's dice came from first readings of the logs. No sheet may fail by one that was misread."""
    settled = [
        replace(case.submission, record=_with_sure_log(result) or case.submission.record)
        for case, result in zip(cases, results, strict=True)
    ]
    return {
        index: again
        for index, (case, result, again) in enumerate(
            zip(cases, results, _cases(settled, table), strict=True)
        )
        if (result.findings or result.doubts) and again.dice.table != case.dice.table
    }


def _with_sure_log(result: Result) -> Record | None:
    record = result.record
    if not isinstance(record, SheetRecord):
        return record
    doubted = {doubt.field.split(".")[1] for doubt in result.doubts if doubt.field.startswith("roll.")}
    rolls = tuple(None if str(n) in doubted else roll for n, roll in enumerate(record.markings.rolls, 1))
    return replace(record, markings=replace(record.markings, rolls=rolls))


def _cases(submissions: Sequence[Submission], table: JudgeOptions) -> list[Case]:
    records = [item.record for item in submissions if isinstance(item.record, SheetRecord)]
    dice = iter(dice_for(records, table.rolls, table.one_game))
    kits = {record.page.kit for record in records}
    return [
        Case(item, next(dice), roll_sheets_for(item.record.page, table, kits), table.effort)
        if isinstance(item.record, SheetRecord)
        else Case(item)
        for item in submissions
    ]
