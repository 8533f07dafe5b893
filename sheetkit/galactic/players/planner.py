"""A player that plans for points: it digs what its plan wants, and plays the last round out."""

from copy import copy
from random import Random

from sheetkit.galactic.board import STRIDE, beside
from sheetkit.galactic.elements import Element
from sheetkit.galactic.pieces import ROUNDS, Pattern
from sheetkit.galactic.play import Game
from sheetkit.galactic.players.plan import Forecast, Plan
from sheetkit.galactic.players.search import BITS, Prices
from sheetkit.galactic.players.turns import RatedDig, Strategy
from sheetkit.galactic.sheet import Sheet

# Revisions of the plan before the first dig. One comes before each later dig.
_FIRST_REVISIONS = 6
# Points for digging any cell, and more for one that the plan counts on.
_ANY_CELL, _PLANNED_CELL = 12.0, 36.5
# Points off for each undug neighbour: digging close leaves room for large pieces.
_RAGGED_EDGE = 1.9
# How much a cell's share in the goals counts, and how much the finishing of one.
_PULL, _FINISH = 0.78, 0.47
_LAST_PULL, _LAST_FINISH = 0.48, 0.66
# An explosion takes back an element's worth, and spoils the plan that counted on it.
_RUIN = 2.05
# A Getterite should be dug while the dice show a new number.
_TIMING = 0.27
# The last round's best moves are played out, bonus digs and all: so many, and so many of one pattern.
_ENDINGS, _ENDINGS_A_PATTERN = 6, 3
# The four cells that share an edge with bit STRIDE.
_NEIGHBOURS = beside(1 << STRIDE)


class Planner(Strategy):
    width = 2

    def __init__(self, sheet: Sheet, random: Random) -> None:
        super().__init__(sheet, random)
        self._plan = Plan(self.game)

    def take_turn(self, game: Game) -> Game:
        if game.round == 1:
            for _ in range(_FIRST_REVISIONS - 1):
                self._plan.revise(game)
        if game.round < ROUNDS:
            return super().take_turn(game)
        moves = sorted(self.moves(game, _ENDINGS_A_PATTERN), key=lambda move: -move.value)[:_ENDINGS]
        plan, endings = self._plan, []
        for move in moves:
            self._plan = copy(plan)
            self._plan.chances = plan.chances.copy()
            endings.append(self.finish_turn(game.copy(), move))
        return (
            max(endings, key=lambda ending: ending.score().total) if moves else self.finish_turn(game, None)
        )

    def may_be_worth_uranium(self, pattern: Pattern, game: Game, best: RatedDig | None) -> bool:
        """Until the last round, a smaller pattern hardly ever is."""
        dug = sum(best.placing.spots).bit_count() if best else 0
        return game.round == ROUNDS or sum(map(len, pattern)) >= dug

    def prices(self, game: Game, exploding: bool) -> Prices:
        forecast = self._plan.revise(game)
        elements = self._plan.elements
        ruined = {
            bit for bit in (forecast.ore if exploding else ()) if elements[bit] is not Element.EXPLODIUM
        }
        if game.round == ROUNDS:
            return _last_prices(forecast, ruined)
        cells, chances, pull = [0.0] * BITS, self._plan.chances, forecast.pull
        room = (game.board.diggable & ~game.filled) << STRIDE
        timing = -_TIMING if set(game.getterite).issuperset(game.rolls[-1]) else _TIMING
        getterite = Element.GETTERITE
        for bit, ore in forecast.ore.items():
            chance = chances[bit]
            # What the plan would get anyway is no reason to dig here now.
            cells[bit] = (
                _ANY_CELL
                + _PLANNED_CELL * chance
                + (1 - chance) * (ore + _PULL * pull[bit])
                - _RAGGED_EDGE * (room >> bit & _NEIGHBOURS).bit_count()
                + ore * (-_RUIN if bit in ruined else timing if elements[bit] is getterite else 0)
            )
        goals = [(needed, _FINISH * pays * (1 - chance)) for needed, chance, pays in forecast.aims]
        return Prices(cells, goals, forecast.uranium)

    def pearl_choice(self, game: Game) -> Element:
        return self._plan.forecast(game).worth.pearl_choice

    def purchase(self, game: Game, offered: list[Element]) -> Element:
        return max(offered, key=self._plan.forecast(game).worth.of.__getitem__)


def _last_prices(forecast: Forecast, ruined: set[int]) -> Prices:
    cells = [0.0] * BITS
    for bit, ore in forecast.ore.items():
        cells[bit] = (0 if bit in ruined else ore) + _LAST_PULL * forecast.pull[bit]
    return Prices(
        cells, [(needed, _LAST_FINISH * pays) for needed, _, pays in forecast.aims], forecast.uranium
    )
