"""A computer player: it draws a few legal moves and keeps the one that it likes best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from sheetkit.galactic.moves import Kind, Move, legal_moves, push
from sheetkit.galactic.pieces import ROUNDS, Roll
from sheetkit.galactic.play import Game, Power
from sheetkit.galactic.sheet import Sheet


def roll_dice(random: Random) -> tuple[Roll, ...]:
    return tuple(Roll(random.randint(1, 6), random.randint(1, 6)) for _ in range(ROUNDS))


def promise(game: Game) -> float:
    """Points so far, and some credit for what pays later: elements, goals and bonus digs in hand."""
    return game.score().total + 2 * game.counts.total() + game.lines + game.boulders + 2 * len(game.waiting)


@dataclass(frozen=True)
class Player:
    """With one try it plays at random; with more it plays better."""

    tries: int = 12
    uranium_chance: float = 0.15
    value: Callable[[Game], float] = promise

    def play(self, sheet: Sheet, rolls: Sequence[Roll], random: Random) -> Game:
        game = Game(sheet)
        for roll in rolls:
            game.roll(*roll)
            game = self._take_turn(game, random)
        return game

    def _take_turn(self, game: Game, random: Random) -> Game:
        while game.phase != "roll":
            spends = random.random() < self.uranium_chance
            moves = _by_kind(game, spends)
            tries = (self._tried(game.copy(), moves, random) for _ in range(self.tries))
            game = max(tries, key=self.value)
        return game

    def _tried(self, game: Game, moves: Sequence[Sequence[Move]], random: Random) -> Game:
        """One move, and the rest of its pattern."""
        push(game, random.choice(random.choice(moves)))
        while game.unlaid:
            push(game, random.choice(random.choice(_by_kind(game, False))))
        return game


def _by_kind(game: Game, spends: bool) -> list[list[Move]]:
    """So that a pattern with few places is drawn as often as one with many. It passes only if it must."""
    kinds: dict[tuple[int, object], list[Move]] = {}
    for move in legal_moves(game):
        is_idle = move.kind is not Kind.DIG and move.choice is None
        rank = 2 if move.uranium and not spends else int(is_idle)
        kinds.setdefault((rank, (move.source, move.uranium)), []).append(move)
        if Power.ANY_PATTERN in move.uranium and not spends and len(kinds) > 1:
            # These come last, and are many.
            break
    best = min(rank for rank, _ in kinds)
    return [moves for (rank, _), moves in kinds.items() if rank == best]
