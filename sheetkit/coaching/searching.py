"""Finds good rounds by playing many games to their end. Its budget is in games, so no clock decides."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from sheetkit.coaching.arrays import Array, Field, Games
from sheetkit.coaching.playing import finish_round, play_out, play_round
from sheetkit.coaching.prices import planned, prices_of, tuned_style
from sheetkit.coaching.retracing import after_logged_round
from sheetkit.galactic.pieces import FACES, ROUNDS, Roll
from sheetkit.galactic.play import Game
from sheetkit.galactic.sheet import Sheet

# The ways that are drawn for a round, and how far their whims move a cell's price.
_WAYS, _WHIMS = 160, (3, 6, 10, 16, 26)
# In each heat, so many ways are left, and each is played on with so many sets of dice.
_HEATS = ((40, 8), (12, 24), (4, 64))
_HEATS_OF_A_REVIEW, _DUEL = ((32, 8), (8, 24)), 160
# With the dice known: the positions that are kept after a round, and the ways that are tried from them.
_BEAM, _BEAM_WAYS = 12, 640
# The planner plays hundreds of games for one report, so it draws this share of the ways for its last round.
PLANNER_EFFORT = 0.025


class Comparison(NamedTuple):
    better: Game
    # In points at the game's end, with its standard error.
    loss: float
    noise: float


class Search:
    def __init__(self, sheet: Sheet, effort: float = 1, seed: int = 0) -> None:
        self.field, self._style, self._effort, self._seed = Field(sheet), tuned_style(), effort, seed

    def rows_of(self, *games: Game) -> Games:
        return planned(self.field, Games.of(self.field, games, self._style))

    def good_round(self, game: Game, roll: Roll) -> Game:
        """The game after it. No later dice are looked at."""
        return self._winner(game, roll, _HEATS, self._random(game))

    def worth_of_elements(self, game: Game) -> Array:
        return np.asarray(prices_of(self.field, self.rows_of(game), np.zeros(1, np.int64)).elements[0])

    def with_bonuses_dug(self, game: Game) -> Game:
        rows = self.rows_of(game)
        finish_round(self.field, rows, np.array([game.rolls[-1]]))
        return after_logged_round(self.field, game, rows, 0)

    def quick_game(self, game: Game, rolls: Sequence[Roll]) -> Game:
        """By the prices alone, but for the last round, where it takes the way that scores most."""
        rows = self.rows_of(game)
        for roll in rolls:
            if game.round == ROUNDS - 1:
                return self.good_round(game, roll)
            # With whims, even of nothing, it weighs a Uranium for another pattern in every round.
            play_round(self.field, rows, np.array([roll]), whims=np.zeros_like(rows.filled))
            game = after_logged_round(self.field, game, rows, 0, roll)
            # The rules may have made a move that the arrays overlooked.
            rows = Games.of(self.field, [game], self._style)._replace(chances=rows.chances)
        return game

    def par(self, rolls: Sequence[Roll]) -> Game:
        game = Game(self.field.sheet)
        for roll in rolls:
            game = self._winner(game, roll, _HEATS_OF_A_REVIEW, self._random(game))
        return game

    def compared(self, before: Game, played: Game) -> Comparison:
        """On fresh dice, as those that picked the winner flatter it."""
        random = self._random(before)
        better = self._winner(before, played.rolls[-1], _HEATS_OF_A_REVIEW, random)
        totals = self._totals(self.rows_of(better, played), self._scaled(_DUEL), random)
        gains = totals[0] - totals[1]
        return Comparison(better, float(gains.mean()), float(gains.std() / np.sqrt(len(gains))))

    def best_found(self, rolls: Sequence[Roll]) -> Game:
        """With all the dice known."""
        start, dice = Game(self.field.sheet), np.array(rolls)
        beam, random = self.rows_of(start), self._random(start)
        for roll in rolls:
            ways = self._ways(beam, roll, self._scaled(_BEAM_WAYS), random)
            totals = play_out(self.field, ways.without_log().repeated(1), np.tile(dice, (ways.size, 1, 1)))
            beam = ways.take(np.argsort(-totals, kind="stable")[:_BEAM])
        games = [start] * beam.size
        for roll in rolls:
            games = [after_logged_round(self.field, game, beam, row, roll) for row, game in enumerate(games)]
        return max(games, key=lambda game: game.score().total)

    def _winner(self, game: Game, roll: Roll, heats: Sequence[tuple[int, int]], random: Generator) -> Game:
        is_last = game.round == ROUNDS - 1
        ways = self._ways(self.rows_of(game), roll, self._scaled(_WAYS) * (4 if is_last else 1), random)
        ways, sums = planned(self.field, ways), np.zeros(ways.size)
        for left, dice in [(ways.size, 1)] if is_last else heats:
            kept = np.argsort(-sums, kind="stable")[:left]
            ways = ways.take(kept)
            sums = sums[kept] + self._totals(ways, self._scaled(dice), random).sum(axis=1)
        return after_logged_round(self.field, game, ways, int(sums.argmax()), roll)

    def _ways(self, starts: Games, roll: Roll, count: int, random: Generator) -> Games:
        """Different positions after the round: first each start's usual one, then by rising whims."""
        count = max(count, starts.size)
        ways = starts.take(np.arange(count) % starts.size)
        reach = np.take(_WHIMS, np.arange(count) * len(_WHIMS) // count)
        reach[: starts.size] = 0
        whims = random.integers(-64, 65, (2, count, self.field.size)).sum(axis=0) * reach[:, None] / 64
        play_round(self.field, ways, np.tile(roll, (count, 1)), whims.astype(np.float32))
        return ways.take(ways.distinct())

    def _totals(self, ways: Games, count: int, random: Generator) -> Array:
        """A row for each way. All meet the same dice, in which each face is as common as the others."""
        faces = np.resize(random.permutation(FACES), count)[:, None, None]
        dice = random.permuted(np.tile(faces, (1, ROUNDS, 2)), axis=0)
        totals = play_out(self.field, ways.without_log().repeated(count), np.tile(dice, (ways.size, 1, 1)))
        return totals.reshape(ways.size, count)

    def _scaled(self, count: int) -> int:
        return max(2, round(count * self._effort))

    def _random(self, game: Game) -> Generator:
        return np.random.default_rng([self._seed, game.round])


def planners_game(sheet: Sheet, rolls: Sequence[Roll]) -> Game:
    """The strong computer player, which the balance report calls the planner. It sees no later dice."""
    return Search(sheet, PLANNER_EFFORT).quick_game(Game(sheet), rolls)
