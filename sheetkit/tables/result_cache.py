"""Remembers each sheet's results, so that it is judged again only when something that bears on it changes."""

from collections.abc import Hashable, Iterable

from sheetkit.judging.judge import plan_cases
from sheetkit.judging.ranking import rank
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import Case, JudgeOptions
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic.corrections import DICE_ORDER, ROLL_SHEET

# Under the table's dice now, and before the last change.
_REMEMBERED = 2


def doubts_set_up(result: Result) -> bool:
    return any(doubt.field in (DICE_ORDER, ROLL_SHEET) for doubt in result.doubts)


class ResultCache:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        # By file, then by set-up. The last of a file is its present one.
        self._results: dict[str, dict[Hashable, Result]] = {}

    def put(self, entries: Iterable[Entry]) -> None:
        """The table's sheets as they are now. An entry that has changed is a new object."""
        old, self._entries = self._entries, {entry.file: entry for entry in entries}
        self._results = {
            file: self._results[file] if old.get(file) is entry else {}
            for file, entry in self._entries.items()
        }

    def due(self, options: JudgeOptions) -> list[Case]:
        """What must be judged next. With nothing, `board` is final."""
        submissions = [entry.submission for entry in self._entries.values()]
        cases = plan_cases(submissions, options)
        return [case for case in cases if not self.recall(case)]

    def board(self) -> Scoreboard:
        """A sheet that has no result yet is left out."""
        return rank(list(filter(None, map(self.present, self._results))))

    def present(self, file: str) -> Result | None:
        return next(reversed(self._results.get(file, {}).values()), None)

    def recall(self, case: Case) -> Result | None:
        if result := self._results.get(case.submission.file, {}).pop(case.set_up, None):
            self._results[case.submission.file][case.set_up] = result
        return result

    def remember(self, case: Case, result: Result) -> None:
        if (entry := self._entries.get(case.submission.file)) and entry.submission is case.submission:
            kept = [*self._results[entry.file].items(), (case.set_up, result)]
            self._results[entry.file] = dict(kept[-_REMEMBERED:])
