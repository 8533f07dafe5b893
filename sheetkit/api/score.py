"""Scores typed or corrected records."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sheetkit.api.support.batch import Batch, RecordSource
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.workers import Workers
from sheetkit.files.values import Layout
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.sheet import Sheet
from sheetkit.gempacked.box import BoxDesign
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.messages import Phrasebook
from sheetkit.tables.saved_games import Settings


def score(
    records: RecordSource | Iterable[RecordSource],
    given: Settings,
    layout: Layout | FilePath | None,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Scoreboard:
    if layout is not None and not isinstance(layout, Layout):
        from sheetkit.files.layouts import load_layout

        layout = load_layout(os.fspath(layout))
    source = layout.source if layout else None
    if isinstance(source, Design | Sheet):
        given = replace(given, capacity=source.capacity)
    batch = Batch(given, source if isinstance(source, BoxDesign) else None)
    batch.add_records(records)
    with Workers(jobs, batch.size, progress) as workers:
        board = in_words(batch.judged(workers), phrasebook)
        if output is None:
            return board
        from sheetkit.api.support.scan_output import score_into

        return score_into(Path(output), batch, board, workers, phrasebook)
