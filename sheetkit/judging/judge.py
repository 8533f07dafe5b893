"""All that was handed in together, to a scoreboard: plan the cases, judge them, rank them."""

from collections.abc import Callable, Iterable, Sequence

from sheetkit.judging.games import JUDGES
from sheetkit.judging.ranking import rank
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions, Submission

JudgeAll = Callable[[Sequence[Case]], Iterable[Result]]


def judge(case: Case) -> Result:
    return JUDGES[case.submission.record.game].judge(case)


def plan_cases(submissions: Sequence[Submission], options: JudgeOptions) -> list[Case]:
    set_ups = {
        game: iter(each.set_ups([one for one in submissions if one.record.game is game], options))
        for game, each in JUDGES.items()
    }
    return [Case(submission, next(set_ups[submission.record.game])) for submission in submissions]


def judge_table(
    items: Sequence[Submission | Result],
    options: JudgeOptions,
    judge_all: JudgeAll = lambda cases: map(judge, cases),
) -> Scoreboard:
    """An item that is a result already, as for a file that could not be read, keeps its place."""
    submissions = [item for item in items if isinstance(item, Submission)]
    judged = iter(judge_all(plan_cases(submissions, options)))
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])
