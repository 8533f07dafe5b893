"""Judges a batch on all cores."""

from collections.abc import Sequence

from sheetkit.api.support.workers import Workers
from sheetkit.judging.judge import judge, judge_table
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions, Submission
from sheetkit.messages import Message, Option

_CUT_SHORT = "checking this sheet was cut short, perhaps for lack of memory. Try it alone, or lower "


def judge_with(workers: Workers, items: Sequence[Submission | Result], options: JudgeOptions) -> Scoreboard:
    return judge_table(items, options, lambda cases: workers.map("Checking", judge, cases, _not_judged))


def _not_judged(case: Case) -> Result:
    return Result(
        case.submission.file, case.submission.page, error=Message(_CUT_SHORT, Option("effort"), ".")
    )
