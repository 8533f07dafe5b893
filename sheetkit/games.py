"""What a game offers, the two games, and reading a layout or a record of any of them.

To add a game, write a subclass of `Game`, and enter it in `GAMES`. Each part is loaded when it is first used.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from sheetkit import galactic, gempacked
from sheetkit.documents.layout_files import LayoutReader, ParsedLayout, find_layout
from sheetkit.documents.layouts import NO_CONTEXT, Layout, LayoutFormat, RecordContext, game_line, game_of
from sheetkit.documents.problems import FileRemark, Place, Problems, folded
from sheetkit.documents.text import Attachments, decoded
from sheetkit.documents.yaml import Node, Pairs, document_of, load_document, parse_document
from sheetkit.scoreboard import Case, Record, Result, Scoreboard, Submission
from sheetkit.scores import StyledLine, plain

if TYPE_CHECKING:
    from PIL.Image import Image

    from sheetkit.drawing.orders import Concern, Kit, PrintOrder
    from sheetkit.vision.overlay import Figures
    from sheetkit.vision.photos import Photo


class Records(Protocol):
    def read(self, document: Node, context: RecordContext, problems: Problems) -> Record: ...
    def to_mapping(self, record: Any, /) -> dict[str, Any]: ...
    def yaml_lines(self, record: Any, /) -> Iterator[str]: ...


class Scorer(NamedTuple):
    """From records to a ranking, and what reports say of a result."""

    records: Records
    judge: Callable[[Case], Result]
    rank: Callable[[Sequence[Result]], Scoreboard]
    label: Callable[[Result], str]
    # Of a spreadsheet: the lines of a score, and whatever `cells` fills in.
    columns: tuple[str, ...]
    cells: Callable[[Result], Mapping[str, object]] = lambda result: {}
    # For each submission, what the others and the host's options have to say about it.
    set_ups: Callable[[Sequence[Submission], Any], Sequence[Hashable]] = lambda given, _: [None] * len(given)
    replay_lines: Callable[[Result], Iterable[StyledLine]] = lambda result: ()
    step_to_json: Callable[[Any], object] = plain
    # A record with what the sources of this game's layouts add to it. It is told whether a scan made it.
    with_layouts: Callable[[Any, Sequence[Any], bool], Record] = lambda record, *_: record
    # The score lines that a report shows.
    lines_shown: Callable[[Result], Iterable[str]] = lambda result: result.score.lines if result.score else ()
    # Words for the values in a doubt.
    value_labels: Mapping[str, str] = {}


class Printer(NamedTuple):
    print: Callable[[Layout, "PrintOrder"], "Kit"]
    preview: Callable[[Layout, "PrintOrder", int], "Image"]
    concerns: Callable[[Layout, Mapping[str, Place]], Iterable["Concern"]]


class Reader(NamedTuple):
    # From a photo and the sources of the layouts given, of any game. Gives what `vision.files` describes.
    read: Callable[["Photo", Sequence[object]], Sequence[Any]]
    # From a file's name and what was seen in it.
    submission_of: Callable[[str, Any], Submission]
    # A quick look, which saves reading a photo that another game has been found in.
    may_be_in: Callable[["Photo"], bool] = lambda photo: True


class Pictures(Protocol):
    def picture_of(self, seen: Any) -> "Image":
        """What is kept of a photo, for the other two."""

    def draw_overlay(self, picture: "Image", result: Result) -> "Image": ...

    def figures_of(self, result: Result, picture: "Image | None", in_full: bool) -> "Figures": ...


class Game(ABC):
    title: str
    # What one player hands in.
    noun: str
    # In the words of a headline: "with 20 points and the most Pips".
    tie_break = "the tie-break"
    footnote = ""
    # The keys that give a file away as this game's, where it does not say so.
    telling_keys: Sequence[str] = ()
    # Only such a game needs a `reader` and `pictures`.
    has_photos = False

    @property
    @abstractmethod
    def layouts(self) -> LayoutFormat[Any]: ...

    @property
    @abstractmethod
    def scorer(self) -> Scorer: ...

    @property
    @abstractmethod
    def printer(self) -> Printer: ...

    @property
    def reader(self) -> Reader:
        raise NotImplementedError

    @property
    def pictures(self) -> Pictures:
        raise NotImplementedError

    def layout_of_code(self, text: str) -> Layout | None:
        """None unless the text looks like a code that this game prints."""
        return None


class Galactic(Game):
    title, noun, has_photos = "Gem Getter Galactic", "Sheet", True
    footnote = " A sheet's score comes from the mine; the circles are the player's own bookkeeping."

    @cached_property
    def layouts(self) -> LayoutFormat[Any]:
        from sheetkit.galactic.files.layouts import MINE_FORMAT

        return MINE_FORMAT

    @cached_property
    def scorer(self) -> Scorer:
        from sheetkit.galactic import reports
        from sheetkit.galactic.files import records
        from sheetkit.galactic.judge import dice, judge, ranking

        return Scorer(
            records,
            judge.judge_record,
            ranking.rank_sheets,
            reports.sheet_label,
            reports.COLUMNS,
            set_ups=dice.set_ups_for,
            replay_lines=reports.replay_lines,
            step_to_json=reports.step_to_json,
            lines_shown=reports.lines_shown,
            value_labels=reports.VALUE_LABELS,
        )

    @cached_property
    def printer(self) -> Printer:
        from sheetkit.galactic import prints

        return Printer(prints.print_sheets, prints.preview_sheet, prints.mine_concerns)

    @cached_property
    def reader(self) -> Reader:
        from sheetkit.galactic.judge.judge import submission_of_sheet
        from sheetkit.galactic.reader.blanks import read_photo

        return Reader(read_photo, submission_of_sheet)

    @cached_property
    def pictures(self) -> Pictures:
        from sheetkit.galactic import overlay

        return overlay

    def layout_of_code(self, text: str) -> Layout | None:
        from sheetkit.galactic.files.layouts import layout_of_code
        from sheetkit.galactic.formats.code import looks_like_code

        return layout_of_code(text) if looks_like_code(text) else None


class GemPacked(Game):
    title, noun, has_photos = "GemPacked Cards", "Holding", True
    tie_break = "the most Pips"
    telling_keys = ("cards", "pips", "points", "rockets", "titles", "card_size")

    @cached_property
    def layouts(self) -> LayoutFormat[Any]:
        from sheetkit.gempacked.files.layouts import BOX_FORMAT

        return BOX_FORMAT

    @cached_property
    def scorer(self) -> Scorer:
        from sheetkit.gempacked import judge
        from sheetkit.gempacked.files import records

        return Scorer(
            records,
            judge.judge_holding,
            judge.rank_holdings,
            judge.holding_label,
            judge.COLUMNS,
            judge.cells_of,
            with_layouts=judge.with_layouts,
        )

    @cached_property
    def printer(self) -> Printer:
        from sheetkit.gempacked import prints

        return Printer(prints.print_box, prints.preview_box, prints.box_concerns)

    @cached_property
    def reader(self) -> Reader:
        from sheetkit.gempacked.judge import submission_of_cards
        from sheetkit.gempacked.reader import read_cards, shows_cards
        from sheetkit.vision.photos import FIRST_LOOK_PX

        return Reader(
            lambda photo, _: read_cards(photo),
            submission_of_cards,
            lambda photo: shows_cards(photo.load(FIRST_LOOK_PX)),
        )

    @cached_property
    def pictures(self) -> Pictures:
        from sheetkit.gempacked import overlay

        return overlay


# By the names that files and JSON use. The first is taken where nothing tells the game.
GAMES: dict[str, Game] = {galactic.GAME: Galactic(), gempacked.GAME: GemPacked()}
FIRST_GAME = next(iter(GAMES))


def load_layout(name_or_path_or_code: str | Path = FIRST_GAME) -> Layout:
    """Raises a SheetkitError that lists every error in the file, one a line."""
    return read_layout(name_or_path_or_code).checked()


def read_layout(name_or_path_or_code: str | Path) -> ParsedLayout:
    """Raises only where there is nothing to read."""
    text = str(name_or_path_or_code)
    if text not in GAMES and not os.path.exists(text):  # noqa: PTH110 - a code is too long for Path
        for game in GAMES.values():
            if layout := game.layout_of_code(text):
                return ParsedLayout("the code", layout)
    return LayoutReader(GAMES).of_file(find_layout(text, Path()))


def read_layout_text(text: str, name: str, uploads: Attachments | None = None) -> ParsedLayout:
    """It may extend a built-in layout, and name `uploads`. Without those, its art is left out."""
    return LayoutReader(GAMES, uploads).of_text(text, name)


_KIND = "a record"


def load_record(
    path: str | Path, context: RecordContext = NO_CONTEXT, notes: list[FileRemark] | None = None
) -> Record:
    """From YAML or JSON. Raises a SheetkitError that lists every error in the file, one a line."""
    problems = Problems(notes)
    document = load_document(path, _KIND, problems, game_line(GAMES))
    return _read(document, replace(context, folder=Path(path).parent), problems)


def record_from_bytes(data: bytes, source: str, context: RecordContext) -> Record:
    problems = Problems()
    document = parse_document(decoded(data, source, _KIND), source, _KIND, problems, game_line(GAMES))
    return _read(document, context, problems)


def record_from_mapping(mapping: Mapping[str, object], context: RecordContext = NO_CONTEXT) -> Record:
    problems = Problems()
    return _read(document_of(mapping, "record", problems), context, problems)


def record_to_mapping(record: Record) -> dict[str, Any]:
    """The JSON shape, with every key present."""
    return GAMES[record.game].scorer.records.to_mapping(record)


def record_to_yaml(record: Record) -> str:
    """For a person to correct."""
    return "\n".join(GAMES[record.game].scorer.records.yaml_lines(record)) + "\n"


def _read(document: Node, context: RecordContext, problems: Problems) -> Record:
    names = {folded(key.text) for key, _ in document.pairs} if isinstance(document, Pairs) else set()
    if {"schema", "result"} <= names:
        raise problems.fatal(
            document.place, 'these are results, not a record. Save one result\'s "record" by itself.'
        )
    game = game_of(document, _KIND, GAMES, problems)
    source = next((each.source for each in reversed(context.layouts) if each.game == game), context.source)
    context = replace(context, source=source, load_layout=_layout_in)
    return GAMES[game].scorer.records.read(document, context, problems)


def _layout_in(name: str, folder: Path | None) -> Layout:
    return load_layout(find_layout(name, folder).absolute())
