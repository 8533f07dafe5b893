"""Judges a batch on all cores."""

from collections.abc import Sequence
from dataclasses import replace

from sheetkit.api.support.workers import Workers
from sheetkit.judging.judge import judge, judge_table
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.seating import Seating
from sheetkit.judging.submissions import Case, JudgeOptions, Submission
from sheetkit.messages import Message, Option

_CUT_SHORT = "checking this sheet was cut short, perhaps for lack of memory. Try it alone, or lower "


def judge_with(
    workers: Workers, items: Sequence[Submission | Result], options: JudgeOptions, seating: Seating
) -> Scoreboard:
    named = [replace(item, record=seating.named(item.record)) if item.record else item for item in items]
    board = judge_table(named, options, lambda cases: workers.map("Checking", judge, cases, _not_judged))
    return replace(board, notes=tuple(seating.notes_on([item.record for item in items])))


def _not_judged(case: Case) -> Result:
    return Result(
        case.submission.file, case.submission.page, error=Message(_CUT_SHORT, Option("effort"), ".")
    )
