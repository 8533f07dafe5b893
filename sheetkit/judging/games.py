"""How each game is judged."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from sheetkit.judging.galactic.judge import judge_record, submission_of_sheet
from sheetkit.judging.galactic.ranking import rank_sheets
from sheetkit.judging.galactic.set_ups import set_ups_for
from sheetkit.judging.gempacked.holdings import judge_holding, rank_holdings
from sheetkit.judging.gempacked.spreads import submission_of_cards
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions, Submission
from sheetkit.scores import GameId


class GameJudge(NamedTuple):
    # From a file's name and what the reader saw in it.
    submission_of: Callable[[str, Any], Submission]
    set_ups: Callable[[Sequence[Submission], JudgeOptions], Sequence[Hashable]]
    judge: Callable[[Case], Result]
    rank: Callable[[Sequence[Result]], Scoreboard]


JUDGES: Mapping[GameId, GameJudge] = {
    GameId.GALACTIC: GameJudge(submission_of_sheet, set_ups_for, judge_record, rank_sheets),
    GameId.GEMPACKED: GameJudge(
        submission_of_cards, lambda hands, _: [None] * len(hands), judge_holding, rank_holdings
    ),
}
