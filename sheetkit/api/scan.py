"""Reads, checks and scores photos of finished sheets."""

from collections.abc import Iterable
from dataclasses import replace

from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.photo_batch import PhotoBatch
from sheetkit.api.support.scan_output import scan_into
from sheetkit.api.support.spool import Spool
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.judging.results import Scoreboard, in_words
from sheetkit.messages import Phrasebook
from sheetkit.tables.saved_games import Settings


def scan(
    photos: FilePath | Iterable[FilePath],
    given: Settings,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Scoreboard:
    batch = PhotoBatch(photos, given.photos, output)
    with Spool(output) as spool, Workers(jobs, batch.size, progress) as workers:
        seen, error = batch.read(workers, spool, given.roll_sheet), spool.error
        given = replace(given, roll_sheets_seen=tuple(seen.roll_pages))
        if spool.folder:
            try:
                return scan_into(spool.folder, seen, given, spool, workers, phrasebook)
            except SheetkitError as refusal:
                error = refusal.message
        return in_words(replace(seen.batch(given).judged(workers), error=error), phrasebook)
