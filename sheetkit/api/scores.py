"""The records that were named, judged on all cores and kept in order, and `score`, which does just that."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sheetkit.api import inputs
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.api.inputs import LayoutsOption
from sheetkit.documents.problems import FileRemark
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import roll_sheet_name
from sheetkit.galactic.formats.pages import SheetRecord
from sheetkit.galactic.judge.dice import roll_text
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.galactic.saved import Settings
from sheetkit.games import load_record, record_from_mapping
from sheetkit.messages import Message, Option, WayOut, listed
from sheetkit.options import FilePath, KitOption, Progress, RollsOption, quietly
from sheetkit.results import exports
from sheetkit.results.judge import judge, plan_cases, rank
from sheetkit.results.saved_games import SETTINGS, UNREAD_SUFFIX, SavedGame, entry_of, fitted, load_saved_game
from sheetkit.results.standings import Standings
from sheetkit.scoreboard import Case, Result, Scoreboard, Submission, in_words
from sheetkit.scores import Note
from sheetkit.workers import Workers

if TYPE_CHECKING:
    from sheetkit.galactic.coach.lesson import TableReview
    from sheetkit.galactic.coach.review import Review

RecordSource = FilePath | Mapping[str, Any]
Item = Submission | Result

# Starting the workers takes as long as refereeing about this many sheets with round numbers,
_SHEETS_WORTH_A_POOL = 100
# and one with dots can take as long as this many.
_COST_OF_DOTS = 25
_CUT_SHORT = "checking this sheet was cut short, perhaps for lack of memory. Try it alone, or lower "


@public
def score(
    records: RecordSource | Iterable[RecordSource],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    layout: LayoutsOption = None,
    kit: KitOption = None,
    effort: float | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Checks, scores and ranks records: files, folders of them, or mappings of the same shape.

    A saved game's folder stands in for options that are left out. As `output`, it keeps those given.
    A record that cannot be used gives an unreadable result. Only a wrong option raises SheetkitError.
    """
    batch = Batch(inputs.given_settings(kit, layout, rolls, one_game, roll_sheet, effort))
    batch.add_records(records)
    with Workers(jobs, batch.size, progress) as workers:
        board = in_words(batch.judged(workers), COMMAND_LINE)
        if output is None:
            return board
        from sheetkit.api.scan_folder import score_into

        return score_into(Path(output), batch, board, workers)


def to_json(board: "Scoreboard | Standings | Review | TableReview") -> dict[str, Any]:
    """The document that the command line prints, as plain values for `json.dumps`."""
    if isinstance(board, Scoreboard):
        return exports.to_json(board)
    if isinstance(board, Standings):
        return exports.standings_to_json(board)
    from sheetkit.galactic.coach import lesson, review

    if isinstance(board, review.Review):
        return review.review_to_json(board)
    if isinstance(board, lesson.TableReview):
        return lesson.table_review_to_json(board)
    wanted = "what `scan`, `score`, `standings` or `coach` gave"
    raise SheetkitError(f"`board` is {wanted}, not this {type(board).__name__}.")


@dataclass(eq=False)
class Table:
    """Sheets that share their settings."""

    settings: Settings
    # A saved game's sheets that are not asked for, by file name. Their dice logs still have a say.
    others: dict[str, Submission] = field(default_factory=dict)


class Batch:
    def __init__(self, given: Settings) -> None:
        self.given = given
        self.items: list[tuple[Item, Table]] = []
        self.notes: list[Note] = []
        # Files that may hold a sheet, and are not read.
        self.skipped: list[str] = []
        # Of each record that has one, by its file.
        self.pictures: dict[str, Path] = {}
        self.loose = Table(given)
        self._games: dict[str, tuple[SavedGame, Table]] = {}

    @property
    def size(self) -> int:
        """How many workers it can use: 1 where it does not pay to start them."""
        records = (item.record for item, _ in self.items if isinstance(item, Submission))
        marks = (each.markings.marks.values() for each in records if isinstance(each, SheetRecord))
        cost = sum(_COST_OF_DOTS if Mark.DUG in each else 1 for each in marks)
        return len(self.items) if cost >= _SHEETS_WORTH_A_POOL else 1

    def add(self, items: Iterable[Item], table: Table | None = None) -> None:
        table = table or self.loose
        for item in items:
            record = item.record and fitted(item.record, table.settings, is_scanned=True)[0]
            self.items.append((replace(item, record=record) if record else item, table))

    def add_records(self, records: RecordSource | Iterable[RecordSource]) -> None:
        sources = [records] if isinstance(records, str | os.PathLike | Mapping) else records
        for number, source in enumerate(sources, 1):
            if isinstance(source, Mapping):
                self.add([self._typed(f"record {number}", self.given, source)])
            elif os.path.isdir(source):  # noqa: PTH112 - Path takes "" for "."
                listing = inputs.files_in(source, inputs.is_sheet_file, "records")
                self.notes += listing.notes
                table = self.add_folder(os.fspath(source), listing.files)
                self.skipped += inputs.left_out(listing.skipped, listing.paths, table.settings.photos)
            elif os.path.isfile(Path(source).parent / SETTINGS):  # noqa: PTH113
                self.add_folder(os.fspath(Path(source).parent), [os.fspath(source)])
            else:
                self.add([self._typed(os.fspath(source), self.given)])

    def add_folder(self, folder: str, files: Sequence[str | Result]) -> Table:
        """These files of a saved game, or of any folder of records."""
        try:
            game, table = self._game_in(folder)
        except SheetkitError as error:
            self.add([Result(folder, error=error.message)])
            return self.loose
        sheets = {each.entry.file: each for each in game.sheets}
        unread = {each.file: each for each in game.unread}
        for file in files:
            if isinstance(file, Result):
                self.add([file], table)
            elif (name := Path(file).name) in sheets:
                table.others.pop(name, None)
                self.add([replace(sheets[name].entry.submission, file=file)], table)
                self.pictures[file] = Path(folder, sheets[name].picture)
            elif name.endswith(UNREAD_SUFFIX) and name in unread:
                self.add([replace(unread[name], file=file)], table)
            else:
                # Also for a record with errors, so that they name it as it was typed.
                self.add([self._typed(file, table.settings)], table)
        return table

    def judged(self, workers: Workers) -> Scoreboard:
        """An item that is a result already, as for a file that could not be read, keeps its place."""
        cases = self._cases()
        judged = iter(workers.map("Checking", judge, [cases[at] for at in sorted(cases)], _not_judged))
        board = rank([next(judged) if isinstance(item, Submission) else item for item, _ in self.items])
        notes = tuple(dict.fromkeys((*self.notes, *self._seating_notes())))
        return replace(board, notes=notes, skipped=tuple(self.skipped))

    def _cases(self) -> dict[int, Case]:
        """By the place of their items."""
        games: defaultdict[object, list[tuple[int, Submission, Table]]] = defaultdict(list)
        for at, (item, table) in enumerate(self.items):
            if isinstance(item, Submission):
                options = table.settings.options
                # Two folders that were each saved as one game are still two games.
                is_apart = options.one_game and not self.given.one_game
                games[options, table if is_apart else None].append((at, item, table))
        cases: dict[int, Case] = {}
        for members in games.values():
            places, sheets, tables = zip(*members, strict=True)
            others = [other for table in dict.fromkeys(tables) for other in table.others.values()]
            cases |= zip(places, plan_cases([*sheets, *others], tables[0].settings.options), strict=False)
        return cases

    def _seating_notes(self) -> Iterator[Note]:
        tables = list(dict.fromkeys(table for _, table in self.items))
        items = [*(item for item, _ in self.items), *(one for each in tables for one in each.others.values())]
        kits = Settings(kit=tuple(seat for table in tables for seat in table.settings.kit))
        records = [item.record for item in items]
        yield from kits.seating.notes_on(records)
        yield from self.given.notes_on_names(records)

    def _game_in(self, folder: str) -> tuple[SavedGame, Table]:
        if (real := os.path.realpath(folder)) not in self._games:
            game = load_saved_game(Path(folder), self.given)
            others = {sheet.entry.file: sheet.entry.submission for sheet in game.sheets}
            self._games[real] = game, Table(game.settings, others)
            self.notes += notes_on_saved(folder, game.settings, self.given)
        return self._games[real]

    def _typed(self, file: str, settings: Settings, mapping: Mapping[str, Any] | None = None) -> Item:
        context, remarks = settings.context(Path()), list[FileRemark]()
        try:
            if mapping is None:
                record = load_record(file, context, remarks)
            else:
                record = record_from_mapping(mapping, context)
        except SheetkitError as error:
            if file.lower().endswith(inputs.PHOTO_SUFFIXES):
                return Result(file, error=Message("this is not a typed record.", WayOut.SCAN_PHOTO))
            return Result(file, error=error.message)
        return entry_of(file, record, settings, remarks).submission


def notes_on_saved(folder: FilePath, settings: Settings, given: Settings) -> Iterator[Note]:
    """Names the saved settings that are in force, as nobody typed them this time."""
    parts = []
    if settings.one_game and not given.one_game:
        parts.append("as one game")
    if any(settings.rolls) and not given.rolls:
        parts.append(f"by the dice {' '.join(map(roll_text, settings.rolls))}")
    if settings.roll_sheet and not given.roll_sheet:
        parts.append(f"by Roll Sheet {roll_sheet_name(settings.roll_sheet.roll_sheet)}")
    if parts:
        yield Note("saved_game", f"{folder} is judged as it was saved: {listed(parts)}.")


def _not_judged(case: Case) -> Result:
    error = Message(_CUT_SHORT, Option("effort"), ".")
    return Result(case.submission.file, case.submission.page, error=error)
