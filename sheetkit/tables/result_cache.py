"""Remembers each sheet's results, so that it is judged again only when something that bears on it changes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from sheetkit.judging.judge import Case, judge
from sheetkit.judging.ranking import rank
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.judging.table import judge_table
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic.corrections import HABIT

# Notes on the dice change with every log that comes in, and decide nothing. This keeps their place.
_DICE_NOTES = Note("dice_notes", "")
# A first hearing and a retrial, under the table's dice now and before the last change.
_REMEMBERED = 4


@dataclass(frozen=True)
class JudgeTask:
    """One sheet under one set-up. It can be sent to a worker."""

    case: Case
    # What the player has answered, by field.
    answers: dict[str, str]
    # Tells this trial from every other of its sheet.
    key: object


def run_task(trial: JudgeTask) -> Result:
    """No mark can answer a doubt about the sheet as a whole, so the player's word ends it."""
    case, result = trial.case, judge(trial.case)
    standing = tuple(doubt for doubt in result.doubts if trial.answers.get(doubt.field) != doubt.read)
    if result.record and any(doubt.field == HABIT and doubt not in standing for doubt in result.doubts):
        vouched = replace(case.submission, record=result.record, reading=None, doubts=standing)
        return run_task(replace(trial, case=replace(case, submission=vouched)))
    return replace(result, doubts=standing)


@dataclass
class _Papers:
    entry: Entry
    results: dict[object, Result] = field(default_factory=dict)
    latest: Result | None = None


class _AdjournedError(Exception):
    def __init__(self, trials: list[JudgeTask]) -> None:
        self.trials = trials


class ResultCache:
    def __init__(self) -> None:
        self._papers: dict[str, _Papers] = {}

    def enter(self, entries: Iterable[Entry]) -> None:
        """The table's sheets as they are now. An entry that has changed is a new object."""
        known = self._papers
        self._papers = {
            entry.file: papers
            if (papers := known.get(entry.file)) and papers.entry is entry
            else _Papers(entry)
            for entry in entries
        }

    def attempt(self, table: JudgeOptions) -> Scoreboard | list[JudgeTask]:
        """The scoreboard, or the trials that it waits for."""
        try:
            return judge_table(
                [papers.entry.submission for papers in self._papers.values()], table, self._recall
            )
        except _AdjournedError as adjourned:
            return adjourned.trials

    def so_far(self) -> Scoreboard:
        """From each sheet's latest result. A sheet that has none yet is left out."""
        return rank([papers.latest for papers in self._papers.values() if papers.latest])

    def entry_of(self, trial: JudgeTask) -> Entry:
        return self._papers[trial.case.submission.file].entry

    def has_result(self, trial: JudgeTask) -> bool:
        return trial.key in self._papers[trial.case.submission.file].results

    def note(self, entry: Entry, trial: JudgeTask, result: Result) -> None:
        papers = self._papers.get(entry.file)
        if papers and papers.entry is entry:
            papers.results[trial.key] = result
            papers.latest = _with_notes(result, ())
            for key in list(papers.results)[:-_REMEMBERED]:
                del papers.results[key]

    def _recall(self, cases: Sequence[Case]) -> list[Result]:
        results, due = [], []
        for case in cases:
            papers, dice = self._papers[case.submission.file], replace(case.dice, notes=(_DICE_NOTES,))
            key = (dice, case.roll_sheets, case.submission is papers.entry.submission)
            if key in papers.results:
                # Moved to the end, as the last to be forgotten.
                result = papers.results[key] = papers.results.pop(key)
                papers.latest = _with_notes(result, case.dice.notes)
                results.append(papers.latest)
            else:
                due.append(JudgeTask(replace(case, dice=dice), dict(papers.entry.corrections), key))
        if due:
            raise _AdjournedError(due)
        return results


def _with_notes(result: Result, on_dice: Sequence[Note]) -> Result:
    notes = (note for old in result.notes for note in (on_dice if old == _DICE_NOTES else [old]))
    return replace(result, notes=tuple(notes))
