"""What the coach says of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark, Rolls
from sheetkit.galactic.play import Step
from sheetkit.galactic.sheet import Sheet
from sheetkit.judging.remarks import Finding, Note
from sheetkit.scores import Verdict

# By the least share of par.
RANKS = (
    (1.0, "Star miner"),
    (0.9, "Master miner"),
    (0.75, "Crew chief"),
    (0.6, "Prospector"),
    (0.4, "Digger"),
)
LOWEST_RANK = "Apprentice"


@dataclass(frozen=True)
class BestGame:
    """The best that was found with all the dice known. A better one may exist."""

    total: int
    record: Mapping[str, Any]
    replay: tuple[Step, ...]


@dataclass(frozen=True)
class CostlyRound:
    round: int
    played_steps: tuple[Step, ...]
    better_steps: tuple[Step, ...]
    # The points that it gave away on average, judged without the later dice.
    loss: float
    message: str

    @property
    def played(self) -> tuple[str, ...]:
        return _cells_in(self.played_steps)

    @property
    def better(self) -> tuple[str, ...]:
        return _cells_in(self.better_steps)


@dataclass(frozen=True)
class Review:
    """Of a finished game; or a hint for an unfinished one. `notes` say why a part is missing."""

    total: int | None = None
    par: int | None = None
    best: BestGame | None = None
    # The worst first.
    rounds: tuple[CostlyRound, ...] = ()
    hint: tuple[Step, ...] | None = None
    hint_message: str | None = None
    # The bonus digs of the last round that are not drawn yet.
    owed: tuple[str, ...] = ()
    name: str | None = None
    verdict: Verdict | None = None
    findings: tuple[Finding, ...] = ()
    notes: tuple[Note, ...] = ()
    # The player's game, as far as it is known to be legal, and the dice that are known.
    replay: tuple[Step, ...] = ()
    rolls: Rolls = ()
    sheet: Sheet | None = field(default=None, repr=False)
    # The page, when one was written.
    report: Path | None = None
    error: str | None = None
    # All that is on the sheet, also past the end of `replay`.
    marks: Mapping[Cell, Mark] = field(default_factory=dict, repr=False)

    @property
    def rank(self) -> str | None:
        """In words. An illegal sheet has none."""
        if self.total is None or self.par is None or self.verdict is Verdict.ILLEGAL:
            return None
        return next((rank for share, rank in RANKS if self.total >= share * self.par), LOWEST_RANK)


def _cells_in(steps: tuple[Step, ...]) -> tuple[str, ...]:
    return tuple(str(cell) for step in steps for cell in step.cells)
