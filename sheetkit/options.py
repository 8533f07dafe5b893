"""Each command's options, and the checks that several of them share.

A field of a model is a keyword of the public function and an option of the command line, under one name.
The help loads this module, so it needs only the standard library.
"""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.messages import Option, listed

FilePath = str | os.PathLike[str]
# "3-5 1-1 ? 6-2", or the same as pairs of blue and white with None for a round that is not known.
RollsOption = str | Sequence[Sequence[int] | None] | None
# Called with what is being done, how many are done, and how many there are (0 if that is not known).
Progress = Callable[[str, int, int], None]
KitOption = FilePath | Iterable[FilePath] | None
Choice = TypeVar("Choice", bound=StrEnum)

OUTPUT = Path("output")
_SPELLINGS = {"color": "colour", "gray": "grey", "greyscale": "grey", "grayscale": "grey", "lowink": "low"}


class Help(NamedTuple):
    """What the help says of an option."""

    text: str
    # Stands for the value. A switch has none.
    value: str | None = None
    repeats: bool = False


Paper = Annotated[str | None, Help("Default: a4.", "a4|letter")]
Ink = Annotated[str | None, Help("Default: colour.", "colour|low|grey|toner")]
Rolls = Annotated[
    RollsOption, Help("The dice, blue then white; ? for a round that is not known.", '"3-5 1-1 ..."')
]
OneGame = Annotated[bool | None, Help("All sheets shared their dice: judge each by the majority's log.")]
RollSheet = Annotated[str | None, Help("The Roll Sheet that was used, if not the printed pairing.", "CODE")]
Kits = Annotated[
    KitOption, Help("A printed kit, which names its sheets' players. May be repeated.", "PDF", repeats=True)
]
Layouts = Annotated[
    FilePath | Iterable[FilePath] | None,
    Help("What was played: its blank sheet, tracks, box or points. May be repeated.", "LAYOUT", repeats=True),
]
Effort = Annotated[float | None, Help("Let the referee search N times as long.", "N")]
Jobs = Annotated[int | None, Help("How many cores to use. Default: all.", "N")]


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    players: Annotated[
        int | None,
        Help("How many Dig Sheets, up to 5000 (default: 4); or the cards for 2 to 5 (default: all).", "N"),
    ] = None
    seed: Annotated[
        str | int | None, Help("The same seed gives the same kit. Default: a fresh one.", "TEXT")
    ] = None
    matching: Annotated[bool, Help("Give every player the same mine.")] = False
    paper: Paper = None
    ink: Ink = None
    language: Annotated[
        FilePath | None, Help("Of the printed words. Default: the layout's.", "en|de|fr|es|FILE.po")
    ] = None
    font: Annotated[FilePath | None, Help("A font for the characters that ours lacks.", "FILE")] = None
    names: Annotated[
        Sequence[str] | FilePath | None,
        Help("A sheet for each name: one a line, or a class list as CSV or xlsx.", "FILE"),
    ] = None
    name_column: Annotated[
        str | Sequence[str] | None,
        Help(
            "The heading or letter of the names. Give it twice for first and last name.",
            "COLUMN",
            repeats=True,
        ),
    ] = None
    games: Annotated[int | None, Help("A kit for each of N games, in one PDF.", "N")] = None
    puzzles: Annotated[
        int | None, Help("A book of N puzzles for one. A date as the seed gives that day's.", "N")
    ] = None
    sheets: Annotated[
        str | int | Sequence[int] | None, Help("Only these Dig Sheets of the kit with that seed.", "5|5-6")
    ] = None
    tables: Annotated[int, Help("How many Roll Sheets and rules aids.", "N")] = 1
    only: Annotated[
        str | None,
        Help(
            "Print one kind: dig, roll, aid or rules; for GemPacked also cards, tokens or calibration.",
            "KIND",
        ),
    ] = None
    cards: Annotated[
        str | Sequence[str] | None, Help("Cards: only these, and no tokens or aid.", "red_square,nova")
    ] = None
    duplex: Annotated[
        str | None, Help("Cards: the edge to flip on, or fold-over. Default: long.", "long|short|fold")
    ] = None
    sides: Annotated[str | None, Help("Cards: default both.", "both|fronts|backs")] = None
    bleed: Annotated[float | None, Help("Cards: bleed round each. Default: they share their cuts.", "MM")] = (
        None
    )
    back_offset: Annotated[
        str | Sequence[float] | None, Help("Cards: move the backs right and down, in millimetres.", "X,Y")
    ] = None
    per_page: Annotated[int | None, Help("2 Dig Sheets a leaf; or so many cards a page, such as 9.", "N")] = (
        None
    )
    # A switch that is on by default is offered, and explained, as the one that turns it off.
    markers: Annotated[bool, Help("Cards: plain, and not for scanning.")] = True
    format: Annotated[
        str | None, Help("Cards: a PDF, or a folder of PNGs or for Tabletop Simulator.", "pdf|png|tts")
    ] = None
    output: Annotated[FilePath | None, Help("Default: a new file in output/.", "FILE")] = None


@dataclass(frozen=True)
class ScanOptions:
    rolls: Rolls = None
    one_game: OneGame = None
    roll_sheet: RollSheet = None
    kit: Kits = None
    layout: Layouts = None
    effort: Effort = None
    output: Annotated[FilePath | None, Help("Keep the whole game here, with an HTML report.", "DIR")] = None
    jobs: Jobs = None


@dataclass(frozen=True)
class ScoreOptions(ScanOptions):
    output: Annotated[
        FilePath | None,
        Help("Write an HTML report here. The game's own folder also keeps the options.", "DIR"),
    ] = None


@dataclass(frozen=True)
class StandingsOptions:
    by: Annotated[str, Help("What to rank by.", "points|wins|rating")] = "points"
    kit: Kits = None
    layout: Layouts = None
    output: Annotated[FilePath | None, Help("Also write a web page, with a plot.", "FILE")] = None
    jobs: Jobs = None


@dataclass(frozen=True)
class CoachOptions:
    rolls: Rolls = None
    roll_sheet: RollSheet = None
    kit: Kits = None
    layout: Layouts = None
    effort: Annotated[float, Help("Let the coach search N times as long.", "N")] = 1
    output: Annotated[FilePath | None, Help("Also write a web page, with pictures.", "FILE")] = None
    jobs: Jobs = None


def quietly(stage: str, done: int, total: int) -> None:
    """The progress of a caller who does not ask for it."""


def choice(option: str, text: str, choices: type[Choice]) -> Choice:
    word = "".join(filter(str.isalnum, text.lower()))
    try:
        return choices(_SPELLINGS.get(word, word))
    except ValueError:
        raise SheetkitError(Option(option), f' is {listed(list(choices), "or")}, not "{text}".') from None


def within(option: str, number: int, most: int) -> int:
    if not 1 <= number <= most:
        raise SheetkitError(Option(option), f" is {number}, and must be from 1 to {most:,}, the limit.")
    return number


def effort_within(effort: float, most: int) -> float:
    if not (math.isfinite(effort) and 0 < effort <= most):
        raise SheetkitError(Option("effort"), f" is {effort:g}, and must be above 0 and at most {most}.")
    return effort


def refuse_given(values: Mapping[str, object], why: str) -> None:
    """An option that would do nothing is more likely a mistake than not."""
    for option, value in values.items():
        if value is not None:
            raise SheetkitError(Option(option), " ", why, ". Leave it out.")


def refuse_to_overwrite(target: FilePath, inputs: Iterable[FilePath]) -> None:
    if any(same_file(target, source) for source in inputs):
        raise SheetkitError(f"{target} is one of the files to read, and would be lost. Choose another name.")


def same_file(one: FilePath, other: FilePath) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False
