"""Reviews a game that was played, and lets a program play one."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from operator import call
from pathlib import Path
from typing import Any, Self

from sheetkit import options
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.api.inputs import LayoutsOption, given_settings
from sheetkit.api.kits import load_printable
from sheetkit.api.scans import board_of, with_page
from sheetkit.api.scores import RecordSource
from sheetkit.documents.layouts import Layout
from sheetkit.documents.output import HTML, check_replaceable
from sheetkit.drawing.orders import MAX_PLAYERS, seed_of
from sheetkit.errors import SheetkitError
from sheetkit.galactic.coach.lesson import Lesson, TableReview, review_html
from sheetkit.galactic.coach.review import Review
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.prints import sheets_of
from sheetkit.galactic.rules import play
from sheetkit.galactic.rules.mines import Cell, Element, Ground
from sheetkit.galactic.rules.play import Move, legal_moves, push
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.galactic.saved import Settings
from sheetkit.games import record_to_mapping
from sheetkit.messages import Message
from sheetkit.options import FilePath, KitOption, Progress, RollsOption, quietly
from sheetkit.scoreboard import Result, in_words, said
from sheetkit.scores import Note, Score
from sheetkit.workers import Workers, games_lost

MAX_EFFORT = 20


@public
def coach(
    game: RecordSource,
    *,
    rolls: RollsOption = None,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    layout: LayoutsOption = None,
    effort: float = 1,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Review | TableReview:
    """Reviews the finished game in a photo or a record, or gives a hint for an unfinished one.

    A folder gives a TableReview. A saved game stands in for options that are left out.
    `output` is a web page. A tally, cards or a file that cannot be used raise SheetkitError.
    """
    given = given_settings(kit, layout, rolls, None, roll_sheet)
    options.effort_within(effort, MAX_EFFORT)
    if output is not None:
        options.refuse_to_overwrite(output, [] if isinstance(game, Mapping) else [game])
        check_replaceable(Path(output), HTML)
    if not isinstance(game, Mapping) and Path(game).is_dir():
        table = _table_review(os.fspath(game), given, effort, jobs, progress)
        return table if output is None else with_page(table, Path(output), review_html(table))
    if len(results := in_words(board_of(game, given, 1, quietly), COMMAND_LINE).results) != 1:
        found = f"{len(results)} sheets" if results else "no Dig Sheet"
        raise SheetkitError(
            f"{game}: this file holds {found}. Give one sheet's photo, or its record from a scan."
        )
    (review,) = _reviews([_lesson(results[0], effort, is_named=isinstance(game, Mapping))], jobs, progress)
    return review if output is None else with_page(review, Path(output), review_html(review))


def _table_review(
    folder: str, given: Settings, effort: float, jobs: int | None, progress: Progress
) -> TableReview:
    board = in_words(board_of(folder, given, jobs, progress), COMMAND_LINE)
    lessons, notes, errors = dict[str, Lesson](), list(board.notes), list[str]()
    notes += [note for note in board.pending if note.kind == "skipped"]
    for result in board.ranking:
        try:
            lessons[result.id] = _lesson(result, effort)
        except SheetkitError as error:
            if result.error:
                errors.append(COMMAND_LINE.say(error.message))
            else:
                notes.append(Note("not_reviewed", COMMAND_LINE.say(error.message)))
    if not lessons:
        causes = [*errors, *(note.message for note in notes if note.kind == "not_reviewed")]
        raise SheetkitError("\n".join([f"{folder} is a folder with no Dig Sheet to review.", *causes]))
    reviews = dict(zip(lessons, _reviews(list(lessons.values()), jobs, progress), strict=True))
    return TableReview(reviews, tuple(notes), error="\n".join(errors) or None)


def _lesson(result: Result, effort: float, is_named: bool = False) -> Lesson:
    try:
        return Lesson(result, effort)
    except SheetkitError as error:
        is_named = is_named or str(error).startswith(f"{result.id}:")
        raise SheetkitError(Message("" if is_named else f"{result.id}: ", error.message)) from None


def _reviews(lessons: Sequence[Lesson], jobs: int | None, progress: Progress) -> list[Review]:
    tasks = [task for lesson in lessons for task in lesson.tasks]
    with Workers(jobs, len(tasks) or 1, progress) as workers:
        outcomes = iter(list(workers.map("Coaching", call, tasks, games_lost)))
    reviews = [lesson.review(list(islice(outcomes, len(lesson.tasks)))) for lesson in lessons]
    return [replace(review, notes=said(review.notes, COMMAND_LINE)) for review in reviews]


@public
def deal(
    layout: Layout | FilePath = "galactic",
    *,
    seed: str | int | None = None,
    players: int = 4,
    matching: bool = False,
) -> tuple[DigPage, ...]:
    """The Dig Sheets that `print_kit` would print, each for a `Game`."""
    loaded = load_printable(layout)
    sheets = sheets_of(loaded, seed_of(seed, loaded), matching)
    return tuple(islice(sheets, options.within("players", players, MAX_PLAYERS)))


class Game:
    """One player's game on a sheet from `deal`. What is refused raises SheetkitError, and changes nothing."""

    def __init__(self, sheet: DigPage) -> None:
        if not isinstance(sheet, DigPage):
            raise SheetkitError(
                f"`sheet` is one of those that `deal` gives, not this {type(sheet).__name__}."
            )
        self._page, self._game = sheet, play.Game(sheet.sheet)
        # Of this position, and shared with its copies, so that a listed move is not checked again.
        self._offered: set[Move] = set()
        # Each move that was made, with the game before it.
        self._pushed: tuple[tuple[Move, play.Game], ...] = ()

    @property
    def mine(self) -> dict[Cell, Ground]:
        """What each cell holds: an element, `empty` or `boulder`."""
        return dict(sorted(self._game.sheet.mine.cells.items()))

    @property
    def open_cells(self) -> set[Cell]:
        """Those on an open side, where the first dig or a flight may start."""
        return set(self._game.sheet.mine.open)

    @property
    def marks(self) -> dict[Cell, Mark]:
        """The label of each filled cell, with those of a pattern that is partly down."""
        laid = {cell: Mark(str(self.round)) for dig in self._game.laid for cell in dig.cells}
        return {**self._game.markings().marks, **laid}

    @property
    def haul(self) -> dict[Element, int]:
        """How many of each element are collected. A pattern collects once all its pieces are down."""
        return {element: self._game.counts[element] for element in Element}

    @property
    def round(self) -> int:
        """The last one that was rolled; 0 at the start."""
        return self._game.round

    @property
    def is_over(self) -> bool:
        return self._game.is_over

    @property
    def needs_roll(self) -> bool:
        return self._game.phase == "roll" and not self.is_over

    def roll(self, blue: int, white: int) -> None:
        try:
            self._game.roll(blue, white)
        except play.IllegalMove as refusal:
            raise SheetkitError(f"this roll is refused: {refusal}.") from None
        self._offered = set()

    def legal_moves(self) -> Iterator[Move]:
        """One piece or one choice each. Every one can be played on to the round's end."""
        offered = self._offered
        for move in legal_moves(self._game.copy()):
            offered.add(move)
            yield move

    def push(self, move: Move) -> None:
        """Makes one of `legal_moves`. The round ends by itself."""
        if not isinstance(move, Move) or (move not in self._offered and move not in self.legal_moves()):
            raise SheetkitError("this move is not legal now. Take one from `legal_moves()`.")
        self._pushed += ((move, self._game.copy()),)
        push(self._game, move)
        self._offered = set()

    def pop(self) -> Move:
        """Takes back the last `push`, and any roll since, and gives its move."""
        if not self._pushed:
            raise SheetkitError("there is no move to take back.")
        move, before = self._pushed[-1]
        self._game, self._pushed, self._offered = before.copy(), self._pushed[:-1], set()
        return move

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    def score(self) -> Score:
        return self._game.score()

    def record(self) -> dict[str, Any]:
        """As plain values, for `score` and `coach`."""
        return record_to_mapping(SheetRecord(self._page, self._game.markings()))
