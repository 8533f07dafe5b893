"""Scores typed or corrected records."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sheetkit.api.support.inputs import PHOTO_SUFFIXES, files_in, has_suffix
from sheetkit.api.support.judging import judge_with
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.files.records import load_record, record_from_mapping
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.elements import Element
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, Scoreboard
from sheetkit.judging.submissions import JudgeOptions, Submission
from sheetkit.messages import Message, WayOut
from sheetkit.records import SheetRecord, Tally

RecordSource = FilePath | Mapping[str, Any]

_SUFFIXES = (".yaml", ".yml", ".json")
# Starting the workers takes as long as refereeing about this many sheets with round numbers,
_SHEETS_WORTH_A_POOL = 100
# and one with dots can take as long as this many.
_COST_OF_DOTS = 25


def score(
    records: RecordSource | Iterable[RecordSource],
    options: JudgeOptions,
    layout: Layout | FilePath | None,
    jobs: int | None,
    progress: Progress,
) -> Scoreboard:
    if layout is not None and not isinstance(layout, Layout):
        from sheetkit.files.layouts import load_layout

        layout = load_layout(os.fspath(layout))
    sources = [records] if isinstance(records, str | os.PathLike | Mapping) else records
    items: list[Submission | Result] = []
    notes: list[Note] = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Mapping):
            items.append(_submission(f"record {number}", source, layout))
            continue
        files, skipped = files_in(source, lambda path: has_suffix(path, _SUFFIXES), "records")
        items += [_submission(file, None, layout) if isinstance(file, str) else file for file in files]
        notes += skipped
    worth_a_pool = sum(map(_cost, items)) >= _SHEETS_WORTH_A_POOL
    with Workers(jobs, len(items) if worth_a_pool else 1, progress) as workers:
        return replace(judge_with(workers, items, options), notes=tuple(notes))


def _submission(file: str, mapping: Mapping[str, Any] | None, layout: Layout | None) -> Submission | Result:
    source = layout.source if layout else None
    box = source if isinstance(source, BoxDesign) else None
    remarks: list[FileRemark] = []
    try:
        record = load_record(file, box, remarks) if mapping is None else record_from_mapping(mapping, box)
    except SheetkitError as error:
        if file.lower().endswith(PHOTO_SUFFIXES):
            return Result(file, error=Message("this is not a typed record.", WayOut.SCAN_PHOTO))
        return Result(file, error=error.message)
    notes = tuple(Note("encoding", remark.message[0].upper() + remark.message[1:]) for remark in remarks)
    if isinstance(source, Design | Sheet) and isinstance(record, Tally):
        held = _within_tracks(file, record, source.capacity)
        return replace(held, notes=notes + held.notes)
    return Submission(file, record, notes=notes)


def _within_tracks(file: str, tally: Tally, capacity: Mapping[Element, int]) -> Submission:
    """A tally has no code to say how long its tracks are, so only a layout can."""
    counts = {element: min(tally.haul[element], capacity[element]) for element in Element}
    haul = replace(tally.haul, counts=counts, getterite=tally.haul.getterite[: counts[Element.GETTERITE]])
    notes = tuple(
        Note("beyond_track", f"{element.label}: the layout's track holds {kept}, so the rest is lost.")
        for element, kept in counts.items()
        if kept < tally.haul[element]
    )
    return Submission(file, replace(tally, haul=haul) if notes else tally, notes=notes)


def _cost(item: Submission | Result) -> int:
    if isinstance(item, Submission) and isinstance(item.record, SheetRecord):
        return _COST_OF_DOTS if Mark.DUG in item.record.markings.marks.values() else 1
    return 0
