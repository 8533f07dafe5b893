"""Strong games with one bad round, for the coach to find."""

from collections.abc import Iterator, Sequence
from random import Random

from sheetkit.galactic.coach.engine import Search
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.play import Game, legal_moves, push


def rounds_with_a_bad_one(
    search: Search, game: Game, rolls: Sequence[Roll], bad: int, random: Random, draws: int = 5
) -> Iterator[Game]:
    """Plays on by the hints. The bad round is the one of so many random ones that collects least."""
    for roll in rolls[game.round :]:
        if game.round + 1 == bad:
            game = min(
                (_at_random(game, roll, random) for _ in range(draws)), key=lambda each: each.counts.total()
            )
        else:
            game = search.good_round(game, roll)
        yield game


def _at_random(game: Game, roll: Roll, random: Random) -> Game:
    game = game.copy()
    game.roll(*roll)
    while game.phase != "roll":
        moves = list(legal_moves(game))
        push(game, random.choice([move for move in moves if not move.uranium] or moves))
    return game
