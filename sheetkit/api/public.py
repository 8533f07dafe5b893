"""The public functions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

from sheetkit import options
from sheetkit.api import inspect as inspecting
from sheetkit.api import kits
from sheetkit.api import kits as printing
from sheetkit.api import scores as scoring
from sheetkit.api.arguments import COMMAND_LINE, public
from sheetkit.api.batches import RecordSource
from sheetkit.api.inputs import KitOption, given_settings
from sheetkit.api.inspect import PageInfo
from sheetkit.documents.layout import Layout
from sheetkit.drawing.orders import MAX_PLAYERS, Kit, PrintOrder
from sheetkit.errors import SheetkitError
from sheetkit.galactic import prints
from sheetkit.galactic.coach.pages import TableReview, table_review_to_json
from sheetkit.galactic.coach.review import Review, review_to_json
from sheetkit.galactic.formats.pages import DigPage, SheetRecord
from sheetkit.galactic.prints import fresh_seed
from sheetkit.galactic.rules import play
from sheetkit.galactic.rules.play import Move, legal_moves, push
from sheetkit.games import record_to_mapping
from sheetkit.options import FilePath, Progress, RollsOption, quietly
from sheetkit.results import exports
from sheetkit.results.exports import standings_to_json
from sheetkit.results.standings import Standings
from sheetkit.scoreboard import Scoreboard
from sheetkit.scores import GameId, Score


@public
def scan(
    photos: FilePath | Iterable[FilePath],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    kit: KitOption = None,
    effort: float | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Scoreboard:
    """Reads files or folders of photos, then checks, scores and ranks the sheets in them.

    `output` is a folder that keeps the whole game, with an HTML report. What it has saved stands in for
    options that are left out. A photo that cannot be used gives an unreadable result.
    Only a wrong option raises SheetkitError.
    """
    from sheetkit.api import scores as scanning

    given = given_settings(kit, rolls, one_game, roll_sheet, effort)
    return scanning.scan(photos, given, output, jobs, progress, COMMAND_LINE)


@public
def score(
    records: RecordSource | Iterable[RecordSource],
    *,
    rolls: RollsOption = None,
    one_game: bool | None = None,
    roll_sheet: str | None = None,
    layout: Layout | FilePath | None = None,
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
    given = given_settings(kit, rolls, one_game, roll_sheet, effort)
    return scoring.score(records, given, layout, output, jobs, progress, COMMAND_LINE)


@public
def standings(
    played: FilePath | Iterable[FilePath],
    *,
    by: str = "points",
    kit: KitOption = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Standings:
    """Ranks players over games, each a folder of photos or records, or a scanner's file.

    `output` is a web page. What cannot be read is named in `error`, and the rest is still ranked.
    """
    from sheetkit.api import scores as ranking

    return ranking.standings(played, by, given_settings(kit), output, jobs, progress, COMMAND_LINE)


@public
def load_layout(layout: FilePath = "galactic") -> Layout:
    """From a built-in name, a YAML file or a Dig Sheet's code."""
    return layout if isinstance(layout, Layout) else printing.load_printable(layout)


@public
def print_kit(
    layout: Layout | FilePath = "galactic",
    output: FilePath | None = None,
    *,
    players: int | None = None,
    seed: str | int | None = None,
    matching: bool = False,
    paper: str | None = None,
    ink: str | None = None,
    names: Sequence[str] | FilePath | None = None,
    name_column: str | Sequence[str] | None = None,
    tables: int = 1,
    only: str | None = None,
    duplex: str | None = None,
    sides: str | None = None,
    bleed: float | None = None,
    back_offset: str | Sequence[float] | None = None,
    per_page: int | None = None,
    format: str | None = None,
    games: int | None = None,
    sheets: str | int | Sequence[int] | None = None,
    language: FilePath | None = None,
    font: FilePath | None = None,
    markers: bool = True,
    progress: Progress = quietly,
) -> Kit:
    """Writes one PDF: the Roll Sheets, the Dig Sheets, then the rules aids; or a GemPacked box.

    `names` is a list, or a file with a class list. `name_column` chooses its columns, by heading or letter.
    Without `output`, the PDF gets a new name in output/.
    """
    order = PrintOrder(
        COMMAND_LINE, output, players, seed, matching, paper, ink, names, tables, only,
        duplex, sides, bleed, back_offset, per_page, format, progress, games, sheets, language, font, markers,
        name_column,
    )  # fmt: skip
    return printing.print_kit(layout, order)


@public
def inspect(source: FilePath, *, progress: Progress = quietly) -> tuple[PageInfo, ...]:
    """Every page of a PDF, or the one page that a code describes."""
    return inspecting.inspect(source, progress)


_PLAYERS_OF_A_BOX = 4


@public
def balance(
    layout: Layout | FilePath = "galactic",
    *,
    games: int = 300,
    seed: str | int | None = None,
    output: FilePath | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> dict[str, Any]:
    """Plays a layout many times, and gives the figures as plain values. `output` is a mine's report."""
    loaded = layout if isinstance(layout, Layout) else kits.load_printable(layout)
    text = fresh_seed() if seed is None else str(seed)

    def play_mine() -> dict[str, Any]:
        from sheetkit.galactic.balance import report as mines
        from sheetkit.galactic.balance.report import balance_json

        if output is None:
            return balance_json(mines.balance(loaded, games=games, seed=text, jobs=jobs, progress=progress))
        path: Path = mines.report_path("" if isinstance(layout, Layout) else str(layout), output)
        return balance_json(mines.write_balance(loaded, path, games, text, jobs, progress)) | {
            "report": str(path)
        }

    def play_box() -> dict[str, Any]:
        from sheetkit.gempacked.coach.aids import simulate, summary_document

        options.refuse_given({"output": output}, "is only for a mine")
        return summary_document(
            simulate(loaded, _PLAYERS_OF_A_BOX, games, text, False, jobs, progress), text, False
        )

    return {GameId.GALACTIC: play_mine, GameId.GEMPACKED: play_box}[loaded.game]()


def to_json(board: Scoreboard | Standings | Review | TableReview) -> dict[str, Any]:
    """The document that the command line prints, as plain values for `json.dumps`."""
    match board:
        case Scoreboard():
            return exports.to_json(board)
        case Standings():
            return standings_to_json(board)
        case Review():
            return review_to_json(board)
        case TableReview():
            return table_review_to_json(board)
    raise SheetkitError(
        f"`board` is what `scan`, `score`, `standings` or `coach` gave, not this {type(board).__name__}."
    )


@public
def deal(
    layout: Layout | FilePath = "galactic",
    *,
    seed: str | int | None = None,
    players: int = 4,
    matching: bool = False,
) -> tuple[DigPage, ...]:
    """The Dig Sheets that `print_kit` would print, each for a `Game`."""
    from sheetkit.api.kits import load_printable
    from sheetkit.galactic.prints import sheets_of

    loaded = layout if isinstance(layout, Layout) else load_printable(layout)
    sheets = sheets_of(loaded, prints.seed_of(seed, loaded), matching)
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
        for move in legal_moves(self._game.copy()):
            offered.add(move)
            yield move

    def push(self, move: Move) -> None:
        """Makes one of `legal_moves`. The round ends by itself."""
        if not isinstance(move, Move) or (move not in self._offered and move not in self.legal_moves()):
            raise SheetkitError("this move is not legal now. Take one from `legal_moves()`.")
        push(self._game, move)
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
    from sheetkit.api import scores as coaching

    given = given_settings(kit, rolls, None, roll_sheet)
    return coaching.coach(game, given, effort, output, jobs, progress, COMMAND_LINE)
