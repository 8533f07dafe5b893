"""Checks the options that the public functions share, and forgives their spelling."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from sheetkit.errors import SheetkitError
from sheetkit.files.galactic.rolls import parse_rolls
from sheetkit.judging.submissions import JudgeOptions
from sheetkit.paper.code import from_text
from sheetkit.paper.pages import RollPage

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


def quietly(stage: str, done: int, total: int) -> None:
    """The progress of a caller who does not ask for it."""


def choice(option: str, text: str, choices: type[Choice]) -> Choice:
    word = "".join(filter(str.isalnum, text.lower()))
    try:
        return choices(_SPELLINGS.get(word, word))
    except ValueError:
        *others, last = choices
        raise SheetkitError(f'{option} is {", ".join(others)} or {last}, not "{text}".') from None


def within(option: str, number: int, most: int) -> int:
    if not 1 <= number <= most:
        raise SheetkitError(f"{option} is {number}, and must be from 1 to {most:,}, the limit.")
    return number


def table_of(rolls: RollsOption, one_game: bool, roll_sheet: str | None, effort: float) -> JudgeOptions:
    if not (math.isfinite(effort) and 0 < effort <= MAX_EFFORT):
        raise SheetkitError(f"--effort is {effort:g}, and must be above 0 and at most {MAX_EFFORT}.")
    if rolls is not None and not isinstance(rolls, str):
        rolls = " ".join("-".join(map(str, roll)) if roll else "?" for roll in rolls) or None
    return JudgeOptions(
        rolls=() if rolls is None else parse_rolls(rolls),
        one_game=one_game,
        roll_sheet=None if roll_sheet is None else _roll_sheet_of(roll_sheet),
        effort=effort,
    )


def refuse_given(values: Mapping[str, object], why: str) -> None:
    """An option that would do nothing is more likely a mistake than not."""
    for option, value in values.items():
        if value is not None:
            raise SheetkitError(f"{option} {why}. Leave it out.")


def refuse_to_overwrite(target: FilePath, inputs: Iterable[FilePath]) -> None:
    if any(same_file(target, source) for source in inputs):
        raise SheetkitError(f"{target} is one of the files to read, and would be lost. Choose another name.")


def same_file(one: FilePath, other: FilePath) -> bool:
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def _roll_sheet_of(code: str) -> RollPage:
    """A Dig Sheet's code will do, as it holds the Roll Sheet that it was printed with."""
    try:
        page = from_text(code)
    except SheetkitError as error:
        raise SheetkitError(f"--roll-sheet takes the code that `sheetkit inspect` shows: {error}") from None
    return page if isinstance(page, RollPage) else RollPage(page.sheet.roll_sheet, page.kit)
