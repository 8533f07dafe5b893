"""The public side of playing: dealing sheets, a game to program against, and the coach."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Self

from sheetkit.api.support import dealing, options
from sheetkit.api.support.batch import RecordSource
from sheetkit.api.support.options import FilePath, Progress, RollsOption, quietly
from sheetkit.api.support.orders import MAX_PLAYERS
from sheetkit.api.support.settings import KitOption, given_settings
from sheetkit.coaching.reviews import Review
from sheetkit.errors import SheetkitError
from sheetkit.files.records import record_to_mapping
from sheetkit.files.values import Layout
from sheetkit.galactic import moves, play
from sheetkit.galactic.moves import Move
from sheetkit.library.arguments import public
from sheetkit.library.phrases import COMMAND_LINE
from sheetkit.paper.pages import DigPage
from sheetkit.records import SheetRecord
from sheetkit.reports.galactic.table_review import TableReview
from sheetkit.scores import Score


@public
def deal(
    layout: Layout | FilePath = "galactic",
    *,
    seed: str | int | None = None,
    players: int = 4,
    matching: bool = False,
) -> tuple[DigPage, ...]:
    """The Dig Sheets that `print_kit` would print, each for a `Game`."""
    from sheetkit.api.galactic.printing import sheets_of
    from sheetkit.api.print_kit import load_layout

    loaded = layout if isinstance(layout, Layout) else load_layout(layout)
    sheets = sheets_of(loaded, dealing.seed_of(seed, loaded), matching)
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
        for move in moves.legal_moves(self._game.copy()):
            offered.add(move)
            yield move

    def push(self, move: Move) -> None:
        """Makes one of `legal_moves`. The round ends by itself."""
        if not isinstance(move, Move) or (move not in self._offered and move not in self.legal_moves()):
            raise SheetkitError("this move is not legal now. Take one from `legal_moves()`.")
        moves.push(self._game, move)
        self._offered = set()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    def score(self) -> Score:
        return self._game.score()

    def record(self) -> dict[str, Any]:
        """As plain values, for `score` and `coach`."""
        return record_to_mapping(SheetRecord(self._page, self._game.markings()))


@public
def coach(
    game: RecordSource,
    *,
    rolls: RollsOption = None,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    effort: float = 1,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Review | TableReview:
    """Reviews the finished game in a photo or a record, or gives a hint for an unfinished one.

    A folder gives a TableReview. A saved game stands in for options that are left out.
    `output` is a web page. A tally, cards or a file that cannot be used raise SheetkitError.
    """
    from sheetkit.api import coach as coaching

    given = given_settings(kit, rolls, None, roll_sheet)
    return coaching.coach(game, given, effort, output, jobs, progress, COMMAND_LINE)
