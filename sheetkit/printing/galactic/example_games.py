"""A game for the rulebook, played by the rules on the sheet at hand."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from sheetkit.galactic.board import mask_of
from sheetkit.galactic.elements import Element
from sheetkit.galactic.mine import Goal
from sheetkit.galactic.pieces import FACES, Roll
from sheetkit.galactic.play import Game, Step
from sheetkit.galactic.players.sampler import Player, roll_dice
from sheetkit.galactic.sheet import Sheet

_GAMES = 10
# More would not be followed by a beginner, or fit on the page.
LONGEST_CHAIN = 4


class Example(NamedTuple):
    game: Game
    # The steps of its round that shows best how one thing leads to another.
    chain: tuple[Step, ...]


def example_on(sheet: Sheet) -> Example:
    player, examples = replace(Player(tries=6), uranium_chance=0), []
    for random in map(Random, range(_GAMES)):
        # In the first round, a die that showed 1 could be taken for the round's number.
        game = player.play(sheet, (Roll(*random.sample(FACES[1:], 2)), *roll_dice(random)[1:]), random)
        rounds = (tuple(step for step in game.steps if step.round == each.round) for each in game.steps)
        fitting = [
            steps
            for steps in rounds
            if len(steps) <= LONGEST_CHAIN and not any(step.uranium for step in steps)
        ]
        examples.append(Example(game, max(fitting, key=lambda steps: _interest(game, steps), default=())))
    return max(examples, key=lambda each: (_opens_plainly(each.game), _interest(*each)))


def goals_reached_by(game: Game, step: Step) -> list[Goal]:
    """Those that pay."""
    before = mask_of(cell for earlier in game.steps[: game.steps.index(step)] for cell in earlier.cells)
    after = before | mask_of(step.cells)
    return [goal for cells, goal in game.board.goals if goal.bonus and cells & ~before and not cells & ~after]


def _opens_plainly(game: Game) -> bool:
    first = [step for step in game.steps if step.round == 1]
    return len(first) == 1 and bool(first[0].collected)


def _interest(game: Game, steps: tuple[Step, ...]) -> tuple[bool, int, bool, int]:
    bonuses = [step.source for step in steps if isinstance(step.source, Element)]
    has_goal = any(goals_reached_by(game, step) for step in steps)
    return (
        bool(bonuses),
        len(set(bonuses)) + len(bonuses) + has_goal,
        len(steps) == len(bonuses) + 1,
        -len(steps),
    )
