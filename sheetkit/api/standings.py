"""Ranks players over many games, each a folder of photos or records, or a scanner's file."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sheetkit.api.support import options
from sheetkit.api.support.inputs import PHOTO_SUFFIXES, files_in, has_suffix
from sheetkit.api.support.judging import judge_with
from sheetkit.api.support.options import FilePath, Progress
from sheetkit.api.support.photo_batch import PhotoBatch, is_wanted_photo
from sheetkit.api.support.printed_kits import PrintedKits
from sheetkit.api.support.record_batch import is_record, read_records, tasks_in
from sheetkit.api.support.spool import Spool
from sheetkit.api.support.workers import Workers
from sheetkit.errors import SheetkitError
from sheetkit.files.output import HTML, atomic_write, check_replaceable
from sheetkit.judging.galactic.same_sheet import is_shown_again
from sheetkit.judging.remarks import Note
from sheetkit.judging.results import Scoreboard
from sheetkit.judging.standings import Measure, PlayedGame, Standings, games_in, standings_of
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.messages import Message, Phrasebook
from sheetkit.records import SheetRecord

# Those of a game's notes that bear on who played.
_PASSED_ON = ("missing", "other_kit")


def standings(
    games: FilePath | Iterable[FilePath],
    by: str,
    kits: PrintedKits,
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
    boards: dict[str, Scoreboard] = {}
    played: list[PlayedGame] = []
    notes, errors = list[Note](), list[str]()
    for path, id in _ids_of(paths, notes).items():
        board = _board_of(path, kits, jobs, progress)
        errors += _errors_in(board, phrasebook)
        if earlier := next((other for other in boards if _is_same_game(boards[other], board)), None):
            notes.append(Note("same_game", f"{id} has the same sheets as {earlier}, so it counts once."))
        elif found := games_in(id, board):
            boards[id] = board
            played += found
            notes += [
                Note(note.kind, f"{id}: {note.message}") for note in board.notes if note.kind in _PASSED_ON
            ]
        elif not any(result.error for result in board.results):
            errors.append(f"{path}: there is no result here, as no sheet in it was played. It is left out.")
    table = standings_of(played, measure)
    said = tuple(replace(note, message=phrasebook.say(note.message)) for note in (*notes, *table.notes))
    is_unread = any(result.error for board in boards.values() for result in board.results)
    table = replace(
        table, notes=said, provisional=table.provisional or is_unread, error="\n".join(errors) or None
    )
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


def _board_of(path: str, kits: PrintedKits, jobs: int | None, progress: Progress) -> Scoreboard:
    found, _ = files_in(path, lambda file: is_record(file) or is_wanted_photo(file), "photos or records")
    files = [Path(file) for file in found if isinstance(file, str)]
    records = list(filter(is_record, files))
    # A scan names a record after its photo, and the record may have been corrected since.
    scanned = {stem for record in records for stem in (record.stem, re.sub(r"-page-\d+$", "", record.stem))}
    batch = PhotoBatch(file for file in files if not is_record(file) and file.stem not in scanned)
    items, _ = read_records(records, None, kits)
    with Spool(None) as spool, Workers(jobs, max(batch.size, tasks_in(items)), progress) as workers:
        seen = batch.read(workers, spool, None)
        items += [*seen.items, *(file for file in found if not isinstance(file, str))]
        return judge_with(workers, items, JudgeOptions(roll_sheets_seen=tuple(seen.roll_pages)), kits.seating)


def _errors_in(board: Scoreboard, phrasebook: Phrasebook) -> Iterator[str]:
    for result in board.results:
        if result.error:
            is_named = result.error.startswith(f"{result.id}:")
            yield phrasebook.say(Message("" if is_named else f"{result.id}: ", result.error))


def _is_same_game(one: Scoreboard, other: Scoreboard) -> bool:
    """Only marks tell: two nights may well end in the same tallies."""
    earlier, later = (
        [
            each.record
            for each in board.results
            if isinstance(each.record, SheetRecord) and each.record.markings.marks
        ]
        for board in (one, other)
    )
    return 2 * sum(any(is_shown_again(old, new) for old in earlier) for new in later) > len(later)


def _with_page(table: Standings, path: Path) -> Standings:
    from sheetkit.reports.standings_page import standings_html

    try:
        with atomic_write(path, HTML) as file:
            file.write(standings_html(table))
    except SheetkitError as error:
        return replace(table, error="\n".join(filter(None, (table.error, str(error)))))
    return replace(table, report=path)
