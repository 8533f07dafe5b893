"""A person with the paper in hand, who answers every doubt truly and touches nothing else."""

from collections.abc import Iterator
from dataclasses import replace

import yaml

from sheetkit.galactic.formats.fields import Group, parse
from sheetkit.galactic.formats.pages import Reading, SheetRecord
from sheetkit.galactic.judge.dice import JudgeOptions
from sheetkit.galactic.judge.transcripts import Interpretation, Transcript, interpretation_of
from sheetkit.galactic.rules.sheets import Markings
from sheetkit.games import record_from_mapping
from sheetkit.results.saved_games import Entry, record_file
from sheetkit.scoreboard import Result, Submission
from sheetkit.tables import galactic
from testkit.tables import judge_table

_PATIENCE = 12


def has_points_of(truth: Result, result: Result) -> bool:
    return bool(result.score and truth.score and result.score.points == truth.score.points)


def by_correcting(result: Result, truth: SheetRecord) -> Result:
    """In the record that a scan writes, scored again until it asks nothing."""
    for _ in range(_PATIENCE):
        record = record_from_mapping(yaml.safe_load(record_file(result)))
        assert isinstance(record, SheetRecord)
        transcript = Transcript.of_record(record)
        markings = transcript.markings({**transcript.as_read, **dict(_answers(result, truth))})
        checked = dict.fromkeys(record.checked or (), True)
        result = _judged(Submission(result.file, replace(record, markings=markings, checked=checked)))
        if not result.doubts:
            break
    return result


def by_tapping(reading: Reading, truth: SheetRecord) -> Result:
    """As in the web app, where the host answers for the dice and the Roll Sheet."""
    entry, confirmed = Entry("", replace(truth, markings=Markings()), reading), False
    for _ in range(_PATIENCE):
        result = _judged(entry.submission, confirmed)
        if not result.doubts:
            break
        answers = dict(_answers(result, truth))
        whole = {doubt.field: doubt.read for doubt in result.doubts if not doubt.fields}
        for name in whole.keys() & {Group.ROLLS, Group.ROLL_SHEET}:
            confirmed = True
            del whole[name]
        for name, value in (whole | answers).items():
            entry = galactic.corrected(entry, name, value) or entry
    return result


def _answers(result: Result, truth: SheetRecord) -> Iterator[tuple[str, str]]:
    written: Interpretation = interpretation_of(truth.page.sheet, truth.markings)
    for doubt in result.doubts:
        if doubt.field == Group.PHOTO:
            yield from written.items()
        elif doubt.field == Group.MARKS:
            yield from ((name, value) for name, value in written.items() if parse(name).cell and value == "X")
        yield from ((name, written[name]) for name in doubt.fields)


def _judged(submission: Submission, confirmed: bool = False) -> Result:
    return judge_table([submission], JudgeOptions(confirmed=confirmed)).results[0]
