"""What the results of every game are made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class GameId(StrEnum):
    """As files and JSON spell it. Each layer has a table that gives its part of each game."""

    GALACTIC = "galactic"
    GEMPACKED = "gempacked"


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
