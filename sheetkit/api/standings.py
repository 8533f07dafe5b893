"""Ranks players over many games, each a folder of photos or records, or a scanner's file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sheetkit.api.support import options
from sheetkit.api.support.inputs import PHOTO_SUFFIXES, has_suffix, is_record
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.photo_batch import board_of
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write, check_replaceable
from sheetkit.judging.galactic.same_sheet import GameIndex
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Scoreboard
from sheetkit.judging.standings import Measure, Standings, games_in, standings_of
from sheetkit.messages import Message, Phrasebook
from sheetkit.records import SheetRecord
from sheetkit.tables.saved_games import Settings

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
    from sheetkit.reports.standings_page import standings_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(standings_html(table))
    except SheetkitError as error:
        return replace(table, error="\n".join(filter(None, (table.error, str(error)))))
    return replace(table, report=path)
