"""Reviews the game in a photo or a record, or all of a folder's, or gives a hint."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import call
from pathlib import Path

from sheetkit.api.score import score
from sheetkit.api.support import options
from sheetkit.api.support.batch import RecordSource
from sheetkit.api.support.inputs import is_record
from sheetkit.api.support.options import FilePath, Progress, quietly
from sheetkit.api.support.photo_batch import board_of
from sheetkit.api.support.workers import Workers, games_lost
from sheetkit.coaching.lesson import Lesson
from sheetkit.coaching.reviews import Review
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write, check_replaceable
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Result, in_words
from sheetkit.messages import Message, Phrasebook
from sheetkit.reports.galactic.table_review import TableReview, table_review_html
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
) -> Review | TableReview:
    options.effort_within(effort, MAX_EFFORT)
    if output is not None:
        options.refuse_to_overwrite(output, [] if isinstance(game, Mapping) else [game])
        check_replaceable(Path(output), HTML)
    review: Review | TableReview
    if not isinstance(game, Mapping) and Path(game).is_dir():
        review = _table_review(os.fspath(game), given, effort, jobs, progress, phrasebook)
    else:
        lesson = _lesson(_result_of(game, given, phrasebook), effort, is_named=isinstance(game, Mapping))
        (review,) = _reviews([lesson], jobs, progress, phrasebook)
    return review if output is None else _with_page(review, Path(output))


def _table_review(
    folder: str, given: Settings, effort: float, jobs: int | None, progress: Progress, phrasebook: Phrasebook
) -> TableReview:
    board = in_words(board_of(folder, given, jobs, progress), phrasebook)
    lessons, notes, errors = dict[str, Lesson](), list(board.notes), list[str]()
    notes += [note for note in board.pending if note.kind == "skipped"]
    for result in board.ranking:
        try:
            lessons[result.id] = _lesson(result, effort)
        except SheetkitError as error:
            if result.error:
                errors.append(phrasebook.say(error.message))
            else:
                notes.append(Note("not_reviewed", phrasebook.say(error.message)))
    if not lessons:
        causes = [*errors, *(note.message for note in notes if note.kind == "not_reviewed")]
        raise SheetkitError("\n".join([f"{folder} is a folder with no Dig Sheet to review.", *causes]))
    reviews = _reviews(list(lessons.values()), jobs, progress, phrasebook)
    return TableReview(
        dict(zip(lessons, reviews, strict=True)), tuple(notes), error="\n".join(errors) or None
    )


def _lesson(result: Result, effort: float, is_named: bool = False) -> Lesson:
    try:
        return Lesson(result, effort)
    except SheetkitError as error:
        is_named = is_named or str(error).startswith(f"{result.id}:")
        raise SheetkitError(Message("" if is_named else f"{result.id}: ", error.message)) from None


def _reviews(
    lessons: Sequence[Lesson], jobs: int | None, progress: Progress, phrasebook: Phrasebook
) -> list[Review]:
    tasks = [task for lesson in lessons for task in lesson.tasks]
    with Workers(jobs, len(tasks) or 1, progress) as workers:
        outcomes = iter(list(workers.map("Coaching", call, tasks, games_lost)))
    reviews = [lesson.review(list(islice(outcomes, len(lesson.tasks)))) for lesson in lessons]
    return [
        replace(
            review, notes=tuple(replace(note, message=phrasebook.say(note.message)) for note in review.notes)
        )
        for review in reviews
    ]


def _result_of(game: RecordSource, given: Settings, phrasebook: Phrasebook) -> Result:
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


def _with_page(review: Review | TableReview, path: Path) -> Review | TableReview:
    from sheetkit.reports.galactic.review_page import review_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(review_html(review) if isinstance(review, Review) else table_review_html(review))
    except SheetkitError as error:
        return replace(review, error="\n".join(filter(None, (review.error, str(error)))))
    return replace(review, report=path)
