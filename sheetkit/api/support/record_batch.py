"""The records that were named, read in order."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetkit.api.support.inputs import PHOTO_SUFFIXES, files_in, has_suffix
from sheetkit.api.support.options import FilePath
from sheetkit.api.support.printed_kits import PrintedKits
from sheetkit.errors import SheetkitError
from sheetkit.files.record_context import RecordContext
from sheetkit.files.records import load_record, record_from_mapping
from sheetkit.files.syntax.problems import FileRemark
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.elements import Element
from sheetkit.galactic.markings import Mark
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result
from sheetkit.judging.submissions import Submission
from sheetkit.messages import Message, WayOut
from sheetkit.records import SheetRecord, Tally

RecordSource = FilePath | Mapping[str, Any]

_SUFFIXES = (".yaml", ".yml", ".json")
# Starting the workers takes as long as refereeing about this many sheets with round numbers,
_SHEETS_WORTH_A_POOL = 100
# and one with dots can take as long as this many.
_COST_OF_DOTS = 25


def read_records(
    records: RecordSource | Iterable[RecordSource], layout: Layout | None, kits: PrintedKits
) -> tuple[list[Submission | Result], list[Note]]:
    sources = [records] if isinstance(records, str | os.PathLike | Mapping) else records
    items: list[Submission | Result] = []
    notes: list[Note] = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, Mapping):
            items.append(_submission(f"record {number}", source, layout, kits))
            continue
        files, skipped = files_in(source, is_record, "records")
        items += [_submission(file, None, layout, kits) if isinstance(file, str) else file for file in files]
        notes += skipped
    return items, notes


def is_record(path: Path) -> bool:
    return has_suffix(path, _SUFFIXES)


def tasks_in(items: Sequence[Submission | Result]) -> int:
    """1 where it does not pay to start the workers."""
    return len(items) if sum(map(_cost, items)) >= _SHEETS_WORTH_A_POOL else 1


def _submission(
    file: str, mapping: Mapping[str, Any] | None, layout: Layout | None, kits: PrintedKits
) -> Submission | Result:
    source = layout.source if layout else None
    context = RecordContext(source if isinstance(source, BoxDesign) else None, kits.pages, Path())
    remarks: list[FileRemark] = []
    try:
        record = (
            load_record(file, context, remarks) if mapping is None else record_from_mapping(mapping, context)
        )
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
