"""All that was handed in together, to a scoreboard: plan the cases, judge them, rank them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from sheetkit.judging.games import JUDGES
from sheetkit.judging.ranking import rank
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions, Submission

JudgeAll = Callable[[Sequence[Case]], Iterable[Result]]


def judge(case: Case) -> Result:
    return JUDGES[case.submission.record.game].judge(case)


def plan_cases(
    submissions: Sequence[Submission], options: JudgeOptions, first_results: Sequence[Result] = ()
) -> list[Case]:
    """Planned again with their first results, a few cases may change, and need judging again."""
    pairs = list(zip_longest(submissions, first_results))
    set_ups = {
        game: iter(each.set_ups([pair for pair in pairs if pair[0].record.game is game], options))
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
    cases = plan_cases(submissions, options)
    results = list(judge_all(cases))
    revised = plan_cases(submissions, options, results)
    changed = [index for index, case in enumerate(revised) if case.set_up != cases[index].set_up]
    for index, result in zip(changed, judge_all([revised[index] for index in changed]), strict=True):
        results[index] = result
    judged = iter(results)
    return rank([next(judged) if isinstance(item, Submission) else item for item in items])
