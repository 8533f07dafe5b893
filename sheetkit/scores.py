"""What the results of every game are made of: points, a verdict, findings, doubts and notes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

# Of every JSON document that is printed.
SCHEMA = 1
# For the terminal: each part has a text and a style.
StyledLine = Sequence[tuple[str, str]]


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    # Neither could be shown.
    UNPROVEN = "unproven"


@dataclass(frozen=True)
class ScoreLine:
    points: int
    arithmetic: str


@dataclass(frozen=True)
class Score:
    lines: Mapping[str, ScoreLine]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines.values())

    @property
    def points(self) -> dict[str, int]:
        """Each line's points, then the total."""
        return {name: line.points for name, line in self.lines.items()} | {"total": self.total}


@dataclass(frozen=True)
class Finding:
    """Something that the player did wrong."""

    rule: str
    message: str
    cells: tuple[str, ...] = ()
    round: int | None = None
    # Where else it shows on the sheet: a field, or a group of them such as "track.gold".
    field: str | None = None


@dataclass(frozen=True)
class Doubt:
    """Something that could not be read or told, and that could change the score or the verdict."""

    field: str
    read: str
    alternatives: tuple[str, ...]
    message: str
    # All the entries of the record that it is about. None are named for a doubt about the whole.
    fields: tuple[str, ...] = ()
    # A new photo may settle it.
    retake: bool = False


@dataclass(frozen=True)
class Note:
    kind: str
    message: str


def line_label(line: str) -> str:
    return line.replace("_", " ").title()


def plain(value: object) -> Any:
    """As JSON has it, through and through: a dataclass is a dict, a tuple a list, an enum or a path text."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {plain(key): plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return str(value) if isinstance(value, StrEnum | Path) else value
