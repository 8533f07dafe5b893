"""Scores typed or corrected records."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sheetkit.api.support.judging import judge_with
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.printed_kits import PrintedKits
from sheetkit.api.support.record_batch import RecordSource, read_records, tasks_in
from sheetkit.api.support.workers import Workers
from sheetkit.files.values import Layout
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.messages import Phrasebook


def score(
    records: RecordSource | Iterable[RecordSource],
    options: JudgeOptions,
    kits: PrintedKits,
    layout: Layout | FilePath | None,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Scoreboard:
    if layout is not None and not isinstance(layout, Layout):
        from sheetkit.files.layouts import load_layout

        layout = load_layout(os.fspath(layout))
    items, notes = read_records(records, layout, kits)
    with Workers(jobs, tasks_in(items), progress) as workers:
        board = judge_with(workers, items, options, kits.seating)
    board = in_words(replace(board, notes=(*notes, *board.notes)), phrasebook)
    if output is None:
        return board
    from sheetkit.api.support.scan_output import report_records

    return report_records(board, Path(output))
