"""Scores photos and records, reviews them, and ranks players over many games."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import call
from pathlib import Path

from sheetkit import options
from sheetkit.api.batches import Batch, PhotoBatch, RecordSource, board_of
from sheetkit.api.inputs import PHOTO_SUFFIXES, Spool, has_suffix, is_record
from sheetkit.api.scan_folder import scan_into
from sheetkit.documents.layout import Layout
from sheetkit.documents.output import HTML, atomic_write, check_replaceable
from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach.lesson import Lesson
from sheetkit.galactic.coach.pages import TableReview, table_review_html
from sheetkit.galactic.coach.review import Review
from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.judge.ranking import GameIndex
from sheetkit.galactic.rules.sheet import Sheet
from sheetkit.gempacked.rules.box import BoxDesign
from sheetkit.messages import Message, Phrasebook
from sheetkit.options import FilePath, Progress, quietly
from sheetkit.results.saved_games import Settings
from sheetkit.results.standings import Measure, Standings, games_in, standings_of
from sheetkit.scoreboard import Result, Scoreboard, in_words
from sheetkit.scores import Note
from sheetkit.workers import Workers, games_lost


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
        from sheetkit.documents.layout_files import load_layout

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
        from sheetkit.api.scan_folder import score_into

        return score_into(Path(output), batch, board, workers, phrasebook)


# Those of a game's notes that bear on who played.
_PASSED_ON = ("missing", "other_kit")


def standings(
    games: FilePath | Iterable[FilePath],
    by: str,
    given: Settings,
    output: FilePath | None,
    jobs: int | None,
    progress: Progress,
    phrasebook: Phrasebook,
) -> Standings:
    measure = options.choice("by", by, Measure)
    paths = [os.fspath(path) for path in ([games] if isinstance(games, str | os.PathLike) else games)]
    if output is not None:
        options.refuse_to_overwrite(output, paths)
        check_replaceable(Path(output), HTML)
    boards, index = dict[str, Scoreboard](), GameIndex()
    notes, errors = list[Note](), list[str]()
    for path, id in _ids_of(paths, notes).items():
        board = board_of(path, given, jobs, progress)
        errors += _errors_in(board, phrasebook)
        if earlier := index.add(id, list(_sheets_in(board))):
            notes.append(Note("same_game", f"{id} has the same sheets as {earlier}, so it counts once."))
            # Photos know nothing of the corrections in their records.
            if _has_photos(boards[earlier]) and not _has_photos(board):
                boards[earlier] = board
        elif games_in(id, board):
            boards[id] = board
        elif not any(result.error for result in board.results):
            errors.append(f"{path}: there is no result here, as no sheet in it was played. It is left out.")
    for id, board in boards.items():
        notes += [Note(note.kind, f"{id}: {note.message}") for note in board.notes if note.kind in _PASSED_ON]
    table = standings_of([game for id, board in boards.items() for game in games_in(id, board)], measure)
    said = tuple(replace(note, message=phrasebook.say(note.message)) for note in (*notes, *table.notes))
    table = replace(table, notes=said, error="\n".join(errors) or None)
    return table if output is None else _with_page(table, Path(output))


def _ids_of(paths: Sequence[str], notes: list[Note]) -> dict[str, str]:
    """Each game goes by its own name, or by its path where two have one name."""
    unique: dict[str, str] = {}
    for path in paths:
        if (real := os.path.realpath(path)) in unique:
            notes.append(Note("same_game", f"{path} is given twice, and counts once."))
        unique.setdefault(real, path)
    names = {
        path: Path(real).stem if has_suffix(Path(real), PHOTO_SUFFIXES) else Path(real).name
        for real, path in unique.items()
    }
    uses = Counter(names.values())
    return {path: name if uses[name] == 1 else path for path, name in names.items()}


def _errors_in(board: Scoreboard, phrasebook: Phrasebook) -> Iterator[str]:
    for result in board.results:
        if result.error:
            is_named = result.error.startswith(f"{result.id}:")
            yield phrasebook.say(Message("" if is_named else f"{result.id}: ", result.error))


def _sheets_in(board: Scoreboard) -> Iterator[SheetRecord]:
    """With the dice that each was judged by. Only marks tell: two nights may well end in the same tallies."""
    for result in board.results:
        if isinstance(record := result.record, SheetRecord):
            yield replace(record, markings=result.as_checked[1]) if result.as_checked else record


def _has_photos(board: Scoreboard) -> bool:
    return any(result.record and not is_record(Path(result.file)) for result in board.results)


def _with_page(table: Standings, path: Path) -> Standings:
    from sheetkit.results.pages import standings_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(standings_html(table))
    except SheetkitError as error:
        return replace(table, error="\n".join(filter(None, (table.error, str(error)))))
    return replace(table, report=path)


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
    return review if output is None else _with_review_page(review, Path(output))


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
        results = scan(game, given, None, 1, quietly, phrasebook).results
    if len(results) != 1:
        found = f"{len(results)} sheets" if results else "no Dig Sheet"
        raise SheetkitError(
            f"{game}: this file holds {found}. Give one sheet's photo, or its record from a scan."
        )
    return results[0]


def _with_review_page(review: Review | TableReview, path: Path) -> Review | TableReview:
    from sheetkit.galactic.coach.pages import review_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(review_html(review) if isinstance(review, Review) else table_review_html(review))
    except SheetkitError as error:
        return replace(review, error="\n".join(filter(None, (review.error, str(error)))))
    return replace(review, report=path)
