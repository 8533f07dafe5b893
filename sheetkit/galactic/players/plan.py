"""A plan is a chance for each cell of being dug by the end of the game.

The chances say which elements and goals to expect, those say what each cell is worth, and the digging that
is left is shared out again by that worth. Repeated, this settles on a region whose parts pay together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, prod
from typing import NamedTuple

from sheetkit.galactic.board import STRIDE, bits_of
from sheetkit.galactic.elements import METALS, Element
from sheetkit.galactic.mine import Goal
from sheetkit.galactic.pieces import FACES, ROUNDS, RollSheet
from sheetkit.galactic.play import Game
from sheetkit.galactic.players.marginal_values import MarginalValues, Prospects, Rates
from sheetkit.galactic.players.search import BITS

# The numbers here and in `planner` were tuned together, for the mean score over the built-in layouts.
# No cell is certain, and none is hopeless.
_SUREST = 0.87
_FAINTEST = 0.002
# Planning for more cells than the dice give makes up for the bonus digs that a good plan attracts.
_AMBITION = 1.23
# A cell that is worth so many points more has e times the odds.
_SOFTNESS = 4.4
# A goal's cells tend to be dug together, the more so with many rounds left. These are powers of the
# product of their chances.
_TOGETHER_LAST, _TOGETHER_FIRST = 0.74, 0.25
# Points. Bonus digs are dear, as each finishes lines and earns further digs.
_BONUS_CELL, _EXPLODED_CELL, _PURCHASE = 15.6, 13.3, 6.0
_URANIUM_LATE, _URANIUM_FIRST = 9.5, 19.6
# Without this start no metal seems worth having until the other two are held.
_METAL_FIRST = 3.5
# Keeps every power of e within a float.
_MAX_EXPONENT = 50.0


class Aim(NamedTuple):
    """A goal that is not reached yet."""

    needed: int
    chance: float
    pays: float


@dataclass(frozen=True)
class Forecast:
    worth: MarginalValues
    uranium: float
    aims: Sequence[Aim]
    # For each undug cell, the points for its element and its share in the goals.
    ore: dict[int, float]
    pull: Sequence[float]


class Plan:
    def __init__(self, game: Game) -> None:
        mine = game.sheet.mine
        self.elements = {
            cell.row * STRIDE + cell.column: mine.element_at(cell) for cell in sorted(mine.diggable)
        }
        self._goals = [(needed, goal, tuple(bits_of(needed))) for needed, goal in game.board.goals]
        self._pace = _cells_a_round(game.sheet.roll_sheet)
        self.chances = [min(_SUREST, self._pace * ROUNDS / len(self.elements))] * BITS
        # The log of the odds at which a cell is as likely dug as not.
        self._bar = 0.0

    def forecast(self, game: Game) -> Forecast:
        filled, chances = game.filled, self.chances
        early = (ROUNDS - game.round) / (ROUNDS - 1)
        together = _TOGETHER_LAST + (_TOGETHER_FIRST - _TOGETHER_LAST) * early
        uranium = _URANIUM_LATE + (_URANIUM_FIRST - _URANIUM_LATE) * early if early else 1
        free = {bit: element for bit, element in self.elements.items() if not filled >> bit & 1}
        goals = [
            (needed, goal, lacking, prod([chances[bit] for bit in lacking]) ** together)
            for needed, goal, bits in self._goals
            if needed & ~filled
            for lacking in [[bit for bit in bits if bit in free]]
        ]
        worth = MarginalValues(
            game,
            _prospects(
                game,
                [(element, chances[bit]) for bit, element in free.items() if element],
                [(goal, chance) for _, goal, _, chance in goals],
            ),
            Rates(_BONUS_CELL, _EXPLODED_CELL, uranium, _PURCHASE),
        )
        for metal in METALS:
            if game.counts[metal] < game.sheet.capacity[metal]:
                worth.of[metal] += _METAL_FIRST * early
        aims, pull = [], [0.0] * BITS
        for needed, goal, lacking, chance in goals:
            pays = worth.boulder if goal.kind == "boulder" else worth.line
            for element in goal.bonus:
                pays += worth.of[element]
            aims.append(Aim(needed, chance, pays))
            stake = pays * chance * together
            for bit in lacking:
                pull[bit] += stake / chances[bit]
        ore = {bit: worth.of[element] if element else 0.0 for bit, element in free.items()}
        return Forecast(worth, uranium, aims, ore, pull)

    def revise(self, game: Game) -> Forecast:
        """Moves the chances half way to where the forecast, which it returns, would put them."""
        forecast = self.forecast(game)
        ahead = (ROUNDS - game.round) * self._pace * _AMBITION + forecast.worth.bonus_cells
        ahead += sum(len(piece) for _, piece in game.waiting)
        wanted = min(ahead / _SUREST, len(forecast.ore) * 0.97) + 0.01
        pull, chances = forecast.pull, self.chances
        odds = [exp(min((ore + pull[bit]) / _SOFTNESS, _MAX_EXPONENT)) for bit, ore in forecast.ore.items()]
        # Newton's method, for the bar at which the shares add up to the digging that is left.
        for _ in range(3):
            shares = self._shares(odds)
            total = sum(shares)
            slope = total - sum([share * share for share in shares]) + 1e-6
            step = max(-2, min(2, (total - wanted) / slope))
            self._bar = max(-_MAX_EXPONENT, min(_MAX_EXPONENT, self._bar + step))
            if abs(step) < 0.5:
                break
        for bit, share in zip(forecast.ore, self._shares(odds), strict=True):
            chances[bit] = (chances[bit] + _FAINTEST + _SUREST * share) / 2
        return forecast

    def _shares(self, odds: Sequence[float]) -> list[float]:
        bar = exp(self._bar)
        return [keen / (keen + bar) for keen in odds]


def _prospects(game: Game, ores: list[tuple[Element, float]], goals: list[tuple[Goal, float]]) -> Prospects:
    left, coming = dict.fromkeys(game.sheet.capacity, 0), dict.fromkeys(game.sheet.capacity, 0.0)
    for element, chance in ores + [(element, chance) for goal, chance in goals for element in goal.bonus]:
        left[element] += 1
        coming[element] += chance
    boulders = sum([chance for goal, chance in goals if goal.kind == "boulder"])
    lines = sum([chance for _, chance in goals]) - boulders
    return Prospects(left, coming, game.lines + lines, game.boulders + boulders)


def _cells_a_round(roll_sheet: RollSheet) -> float:
    """The mean size of the largest pattern on offer."""
    blue, white = (
        [max(sum(map(len, pattern)) for pattern in face) for face in faces]
        for faces in (roll_sheet.blue, roll_sheet.white)
    )
    return sum(max(one, other) for one in blue for other in white) / len(FACES) ** 2
