"""Checks the options that several functions share, and forgives their spelling."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sheetkit.documents.output import PDF, FileKind, fresh_path
from sheetkit.errors import SheetkitError
from sheetkit.galactic.files.marks import parse_rolls
from sheetkit.galactic.formats.code import CodeError, looks_like_code, roll_page_of
from sheetkit.galactic.formats.pages import DigPage
from sheetkit.galactic.judge.ranking import Seat, seat_of
from sheetkit.messages import Option, WayOut, listed
from sheetkit.scoreboard import JudgeOptions

if TYPE_CHECKING:
    from sheetkit.api.inspect import Printed

FilePath = str | os.PathLike[str]
# "3-5 1-1 ? 6-2", or the same as pairs of blue and white with None for a round that is not known.
RollsOption = str | Sequence[Sequence[int] | None] | None
# Called with what is being done, how many are done, and how many there are (0 if that is not known).
Progress = Callable[[str, int, int], None]
Choice = TypeVar("Choice", bound=StrEnum)

OUTPUT = Path("output")
# About half an hour for one sheet.
MAX_EFFORT = 1000
_SPELLINGS = {"color": "colour", "gray": "grey", "greyscale": "grey", "grayscale": "grey", "lowink": "low"}


def _why_kit_is_kept(old: Path, new: Path) -> str | None:
    """Only its PDF tells whose each printed sheet is."""
    from sheetkit.api.inspect import pages_in

    if why := PDF.why_kept(old, new):
        return why
    try:
        named = [page for page in pages_in(old, trusting=True) if page.name]
    except SheetkitError:
        return "could not be read"
    if not named:
        return None
    still = {(_seat(page), page.name) for page in pages_in(new, trusting=True)}
    is_lost = any((_seat(page), page.name) not in still for page in named)
    return "holds the names of other sheets" if is_lost else None


def _seat(page: "Printed") -> Seat | None:
    return seat_of(page.content) if isinstance(page.content, DigPage) else None


KIT = PDF._replace(why_kept=_why_kit_is_kept)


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


def judge_options(rolls: RollsOption, one_game: bool, roll_sheet: str | None, effort: float) -> JudgeOptions:
    effort_within(effort, MAX_EFFORT)
    if rolls is not None and not isinstance(rolls, str):
        rolls = " ".join("-".join(map(str, roll)) if roll else "?" for roll in rolls) or None
    dice = () if rolls is None else parse_rolls(rolls)
    try:
        return JudgeOptions(
            dice, one_game, None if roll_sheet is None else roll_page_of(roll_sheet), effort=effort
        )
    except CodeError as error:
        raise SheetkitError(Option("roll-sheet"), WayOut.GIVE_ROLL_SHEET_CODE, error.message) from None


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


def output_path(layout: str, output: FilePath | None, ending: str, what: str, kind: FileKind) -> Path:
    """For one file that is made from a layout."""
    if output is None:
        return fresh_path(OUTPUT / f"{'sheet' if looks_like_code(layout) else Path(layout).stem}{ending}")
    if Path(output).suffix.lower() not in (*kind.suffixes, ""):
        raise SheetkitError(
            f"{what} is {kind.label}, so {output} would be misnamed. End the name in {kind.suffixes[0]}."
        )
    return Path(output)
