"""Reviews the game in a photo or a record, or gives a hint for it."""

import os
from collections.abc import Mapping
from dataclasses import replace
from operator import call
from pathlib import Path

from sheetkit.api.score import score
from sheetkit.api.support import options
from sheetkit.api.support.batch import RecordSource
from sheetkit.api.support.inputs import is_record
from sheetkit.api.support.options import FilePath, Progress, quietly
from sheetkit.api.support.workers import Workers, games_lost
from sheetkit.coaching.lesson import Lesson
from sheetkit.coaching.reviews import Review
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write, check_replaceable
from sheetkit.judging.results import Result
from sheetkit.messages import Message, Phrasebook
from sheetkit.tables.saved_games import Settings

MAX_EFFORT = 20


def coach(
    game: RecordSource,
    given: Settings,
    effort: float,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Review:
    options.effort_within(effort, MAX_EFFORT)
    if output is not None:
        options.refuse_to_overwrite(output, [] if isinstance(game, Mapping) else [game])
        check_replaceable(Path(output), HTML)
    result = _result_of(game, given, phrasebook)
    try:
        lesson = Lesson(result, effort)
    except SheetkitError as error:
        is_named = isinstance(game, Mapping) or str(error).startswith(f"{result.id}:")
        raise SheetkitError(Message("" if is_named else f"{result.id}: ", error.message)) from None
    with Workers(jobs, len(tasks := lesson.tasks) or 1, progress) as workers:
        review = lesson.review(list(workers.map("Coaching", call, tasks, games_lost)))
    notes = tuple(replace(note, message=phrasebook.say(note.message)) for note in review.notes)
    review = replace(review, notes=notes)
    return review if output is None else _with_page(review, Path(output))


def _result_of(game: RecordSource, given: Settings, phrasebook: Phrasebook) -> Result:
    if not isinstance(game, Mapping) and Path(game).is_dir():
        raise SheetkitError(f"{os.fspath(game)} is a folder. Give one photo or record out of it.")
    if isinstance(game, Mapping) or is_record(Path(game)):
        results = score(game, given, None, None, 1, quietly, phrasebook).results
    else:
        from sheetkit.api.scan import scan

        results = scan(game, given, None, 1, quietly, phrasebook).results
    if len(results) != 1:
        found = f"{len(results)} sheets" if results else "no Dig Sheet"
        raise SheetkitError(
            f"{game}: this file holds {found}. Give one sheet's photo, or its record from a scan."
        )
    return results[0]


def _with_page(review: Review, path: Path) -> Review:
    from sheetkit.reports.galactic.review_page import review_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(review_html(review))
    except SheetkitError as error:
        return replace(review, error=str(error))
    return replace(review, report=path)
