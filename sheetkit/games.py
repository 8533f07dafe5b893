"""What a game offers, and the two games."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from sheetkit.documents.layout import NO_CONTEXT, Layout, RecordContext, game_of
from sheetkit.documents.layout_files import find_layout, load_layout
from sheetkit.documents.problems import FileRemark, Place, Problems, folded
from sheetkit.documents.text import decoded
from sheetkit.documents.yaml import Node, Pairs, document_of, load_document, parse_document
from sheetkit.drawing.orders import Concern, Kit, PrintOrder
from sheetkit.galactic.files import records as galactic
from sheetkit.galactic.judge.dice import set_ups_for
from sheetkit.galactic.judge.judge import judge_record, submission_of_sheet
from sheetkit.galactic.judge.ranking import rank_sheets
from sheetkit.galactic.prints import mine_concerns, preview_sheet, print_sheets
from sheetkit.galactic.reports import sheet_label
from sheetkit.gempacked.files import records as gempacked
from sheetkit.gempacked.judge import (
    COLUMNS,
    cells_of,
    holding_label,
    judge_holding,
    rank_holdings,
    submission_of_cards,
)
from sheetkit.gempacked.prints import box_concerns, preview_box, print_box
from sheetkit.scoreboard import Case, JudgeOptions, Record, Result, Scoreboard, Submission
from sheetkit.scores import GameId

if TYPE_CHECKING:
    from PIL.Image import Image


class GameJudge(NamedTuple):
    # From a file's name and what the reader saw in it.
    submission_of: Callable[[str, Any], Submission]
    set_ups: Callable[[Sequence[Submission], JudgeOptions], Sequence[Hashable]]
    judge: Callable[[Case], Result]
    rank: Callable[[Sequence[Result]], Scoreboard]


JUDGES: Mapping[GameId, GameJudge] = {
    GameId.GALACTIC: GameJudge(submission_of_sheet, set_ups_for, judge_record, rank_sheets),
    GameId.GEMPACKED: GameJudge(
        submission_of_cards, lambda hands, _: [None] * len(hands), judge_holding, rank_holdings
    ),
}


# What reports say of each game. `pictures` has what they draw, which takes longer to load.


class GameReport(NamedTuple):
    title: str
    # What one player hands in.
    noun: str
    label: Callable[[Result], str]
    has_replays: bool = False
    footnote: str = ""
    # In a spreadsheet they follow the others, and only when the game is there, so that no column ever moves.
    columns: tuple[str, ...] = ()
    cells: Callable[[Result], Mapping[str, int | None]] = lambda result: {}


_BOOKKEEPING = " A sheet's score comes from the mine; the circles are the player's own bookkeeping."
REPORTS: Mapping[str, GameReport] = {
    GameId.GALACTIC: GameReport("Gem Getter Galactic", "Sheet", sheet_label, True, _BOOKKEEPING),
    GameId.GEMPACKED: GameReport(
        "GemPacked Cards", "Holding", holding_label, columns=COLUMNS, cells=cells_of
    ),
}


class GameTools(NamedTuple):
    print: Callable[[Layout, PrintOrder], Kit]
    preview: Callable[[Layout, PrintOrder, int], "Image"]
    concerns: Callable[[Layout, Mapping[str, Place]], Iterable[Concern]]


TOOLS: Mapping[GameId, GameTools] = {
    GameId.GALACTIC: GameTools(print_sheets, preview_sheet, mine_concerns),
    GameId.GEMPACKED: GameTools(print_box, preview_box, box_concerns),
}


class _RecordFormat(Protocol):
    def read(self, document: Node, context: RecordContext, problems: Problems) -> Record: ...
    def to_mapping(self, record: Any, /) -> dict[str, Any]: ...
    def yaml_lines(self, record: Any, /) -> Iterator[str]: ...


_FORMATS: Mapping[GameId, _RecordFormat] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}


def load_record(
    path: str | Path, context: RecordContext = NO_CONTEXT, notes: list[FileRemark] | None = None
) -> Record:
    """From YAML or JSON. Raises a SheetkitError that lists every error in the file, one a line."""
    problems = Problems(notes)
    return _read(
        load_document(path, "a record", problems), replace(context, folder=Path(path).parent), problems
    )


def record_from_bytes(data: bytes, source: str, context: RecordContext) -> Record:
    problems = Problems()
    return _read(
        parse_document(decoded(data, source, "a record"), source, "a record", problems), context, problems
    )


def record_from_mapping(mapping: Mapping[str, object], context: RecordContext = NO_CONTEXT) -> Record:
    problems = Problems()
    return _read(document_of(mapping, "record", problems), context, problems)


def record_to_mapping(record: Record) -> dict[str, Any]:
    """The JSON shape, with every key present."""
    return _FORMATS[record.game].to_mapping(record)


def record_to_yaml(record: Record) -> str:
    """For a person to correct."""
    return "\n".join(_FORMATS[record.game].yaml_lines(record)) + "\n"


def _read(document: Node, context: RecordContext, problems: Problems) -> Record:
    names = {folded(key.text) for key, _ in document.pairs} if isinstance(document, Pairs) else set()
    if {"schema", "result"} <= names:
        raise problems.fatal(
            document.place, 'these are results, not a record. Save one result\'s "record" by itself.'
        )
    context = replace(context, load_layout=_layout_in)
    return _FORMATS[game_of(document, "a record", problems)].read(document, context, problems)


def _layout_in(name: str, folder: Path | None) -> Layout:
    return load_layout(find_layout(name, folder).absolute())
