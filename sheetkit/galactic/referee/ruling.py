"""What the referee says of a sheet."""

from dataclasses import dataclass
from enum import StrEnum

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Rolls
from sheetkit.galactic.pieces import ROUNDS
from sheetkit.galactic.play import Step
from sheetkit.scores import Verdict


class Rule(StrEnum):
    """These names appear in results, so they never change."""

    BOULDER_DUG = "boulder_dug"
    OUTSIDE_MINE = "outside_mine"
    OPEN_SIDE = "open_side"
    NOT_CONNECTED = "not_connected"
    WRONG_SHAPE = "wrong_shape"
    FALLBACK_NOT_ALLOWED = "fallback_not_allowed"
    WRONG_LABEL = "wrong_label"
    TOO_MANY_CELLS = "too_many_cells"
    BONUS_NOT_EARNED = "bonus_not_earned"
    BONUS_SHAPE = "bonus_shape"
    EXPLOSION_NOT_EARNED = "explosion_not_earned"
    EXPLOSION_SHAPE = "explosion_shape"
    URANIUM_OVERSPENT = "uranium_overspent"
    URANIUM_NOT_HELD = "uranium_not_held"
    GETTERITE_NUMBER = "getterite_number"
    GOLD_PURCHASE = "gold_purchase"
    PEARL_CHOICE = "pearl_choice"
    NO_LEGAL_GAME = "no_legal_game"
    # The player's own loss: these two come with a legal verdict.
    ROUND_LEFT_OUT = "round_left_out"
    BONUS_LEFT_OUT = "bonus_left_out"


@dataclass(frozen=True)
class Fault:
    rule: Rule
    message: str
    cells: tuple[Cell, ...] = ()
    round: int | None = None


@dataclass(frozen=True)
class Ruling:
    """Only a legal ruling has a replay, with its `rolls` and `rounds_played`."""

    verdict: Verdict
    faults: tuple[Fault, ...] = ()
    replay: tuple[Step, ...] = ()
    # The dice of the replay, one roll for each round played.
    rolls: Rolls = ()
    rounds_played: int = 0

    @property
    def stopped_early(self) -> bool:
        """A blank sheet is not a game that stopped: it has no rounds at all."""
        return 0 < self.rounds_played < ROUNDS
