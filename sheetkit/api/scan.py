"""Reads, checks and scores photos of finished sheets."""

from collections.abc import Iterable
from dataclasses import replace

from sheetkit.api.support.judging import judge_with
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.photo_batch import PhotoBatch
from sheetkit.api.support.scan_output import keep_scan
from sheetkit.api.support.spool import Spool
from sheetkit.api.support.workers import Workers
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.messages import Phrasebook


def scan(
    photos: FilePath | Iterable[FilePath],
    options: JudgeOptions,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Scoreboard:
    batch = PhotoBatch(photos)
    with Spool(output) as spool, Workers(jobs, batch.size, progress) as workers:
        seen = batch.read(workers, spool, options.roll_sheet)
        board = judge_with(workers, seen.items, replace(options, roll_sheets_seen=tuple(seen.roll_pages)))
        board = in_words(replace(board, notes=tuple(dict.fromkeys(seen.notes))), phrasebook)
        return keep_scan(board, spool, workers)
