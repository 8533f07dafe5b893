"""Compares a ruling with what is known of its sheet."""

from collections.abc import Iterator
from itertools import cycle, groupby
from random import Random

from sheetkit.galactic.referee import Ruling
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Element
from sheetkit.galactic.rules.pieces import Die
from sheetkit.galactic.rules.play import Dig, Game, Power
from sheetkit.galactic.rules.sheets import Mark, Markings, Sheet
from sheetkit.scores import Verdict
from testkit.refereeing.enumeration import GamesOnSheet, Standing
from testkit.refereeing.spoilers import SPOILERS

# A spoiler that finds no chance in this many games has none.
SPOILER_TRIES = 200


def standing_of(ruling: Ruling) -> Standing | None:
    if ruling.verdict is Verdict.UNPROVEN:
        return None
    if ruling.verdict is Verdict.ILLEGAL:
        return Standing.ILLEGAL
    if ruling.faults:
        return Standing.LEFT_OUT
    return Standing.STOPPED if ruling.stopped_early else Standing.COMPLETE


def replays(sheet: Sheet, markings: Markings, ruling: Ruling) -> bool:
    """Plays a complete game again from the ruling's public steps. A move that breaks a rule raises."""
    game, numbers = Game(sheet), iter(markings.getterite)
    by_round = {round: list(steps) for round, steps in groupby(ruling.replay, lambda step: step.round)}
    for round, roll in enumerate(ruling.rolls, 1):
        assert roll is not None
        game.roll(*roll)
        steps = by_round.get(round, [])
        digs = [Dig(step.cells, Power.FLY in step.uranium) for step in steps]
        pattern = sum(not isinstance(step.source, Element) for step in steps)
        if not steps:
            game.skip()
        elif isinstance(steps[0].source, Die):
            game.dig_pattern(steps[0].source, digs[:pattern], Power.ANY_PATTERN in steps[0].uranium)
        else:
            game.dig_single(digs[0])
        for step, dig in zip(steps, digs, strict=True):
            if isinstance(step.source, Element):
                game.dig_bonus(step.source, dig)
            if game.may_buy:
                game.buy(markings.gold_purchase)
        while game.numbers_owed:
            game.enter_getterite(next(numbers))
        if game.pearl_choice_owed:
            game.choose_pearl(PEARL_CHOICES[0])
        game.end_round()
    allowed = {
        cell: {step.mark} if step.mark is Mark.EXPLOSION else {step.mark, Mark.DUG, Mark(str(step.round))}
        for step in game.steps
        for cell in step.cells
    }
    return (
        game.is_over
        and allowed.keys() == markings.marks.keys()
        and all(mark in allowed[cell] for cell, mark in markings.marks.items())
        and all(logged in (None, roll) for logged, roll in zip(markings.rolls, game.rolls, strict=False))
        and game.uranium_used <= markings.uranium_used
    )


def spoiled(played: list[Game], illegal: int, seed: str) -> Iterator[tuple[str, Sheet, Markings, Standing]]:
    """Takes the spoilers in turn until so many sheets are provably illegal. The others are given too."""
    random, supply = Random(seed), cycle(played)
    for name, spoiler in cycle(SPOILERS.items()):
        if illegal <= 0:
            return
        for _, game in zip(range(SPOILER_TRIES), supply, strict=False):
            if markings := spoiler(game, random):
                standing = GamesOnSheet(game.sheet, markings).standing()
                illegal -= standing is Standing.ILLEGAL
                yield name, game.sheet, markings, standing
                break
