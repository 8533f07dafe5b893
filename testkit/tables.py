"""A table judged in one process."""

from collections.abc import Sequence

from sheetkit.results.judge import judge, plan_cases, rank
from sheetkit.scoreboard import Result, Scoreboard, Submission


def judge_table(items: Sequence[Submission | Result], options: object) -> Scoreboard:
    """An item that is a result already, as for a file that could not be read, keeps its place."""
    judged = map(judge, plan_cases([item for item in items if isinstance(item, Submission)], options))
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])
