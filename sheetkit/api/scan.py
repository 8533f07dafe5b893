"""Reads, checks and scores photos of finished sheets."""

from collections.abc import Iterable
from dataclasses import replace

from sheetkit.api.support.judging import judge_with
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.photo_batch import PhotoBatch
from sheetkit.api.support.printed_kits import PrintedKits
from sheetkit.api.support.scan_output import keep_scan
from sheetkit.api.support.spool import Spool
from sheetkit.api.support.workers import Workers
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.messages import Phrasebook


def scan(
    photos: FilePath | Iterable[FilePath],
    options: JudgeOptions,
    kits: PrintedKits,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Scoreboard:
    batch = PhotoBatch(photos)
    with Spool(output) as spool, Workers(jobs, batch.size, progress) as workers:
        seen = batch.read(workers, spool, options.roll_sheet)
        board = judge_with(
            workers, seen.items, replace(options, roll_sheets_seen=tuple(seen.roll_pages)), kits.seating
        )
        board = in_words(replace(board, notes=(*dict.fromkeys(seen.notes), *board.notes)), phrasebook)
        return keep_scan(board, spool, workers)
