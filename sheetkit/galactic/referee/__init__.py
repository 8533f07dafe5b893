"""From a finished sheet to a ruling: count, then search, then replay or explain."""

from collections.abc import Sequence
from itertools import groupby

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.referee.diagnosis import explain
from sheetkit.galactic.referee.faults import CountedFaults, left_out, misfit_rounds
from sheetkit.galactic.referee.proof import Prices, cheapest_rereading, find_game
from sheetkit.galactic.referee.puzzle import Fault, Puzzle, Rule, Ruling, rolls_in
from sheetkit.galactic.referee.search import Act, Turn
from sheetkit.galactic.rules.mines import PEARL_CHOICES
from sheetkit.galactic.rules.pieces import Piece, cells_of, shapes_of
from sheetkit.galactic.rules.play import Dig, Game, IllegalMove, Step
from sheetkit.galactic.rules.sheets import Mark, Markings, Sheet
from sheetkit.scores import Verdict

__all__ = ["Fault", "Prices", "Rule", "Ruling", "cheapest_rereading", "misfit_rounds", "rule_on"]


# About two seconds. A step is about the work of trying one piece in one place.
DEFAULT_STEPS = 200_000


def rule_on(sheet: Sheet, markings: Markings, effort: float = 1, explained: bool = True) -> Ruling:
    """Judges by `markings.rolls` and `sheet.roll_sheet`. `effort` scales the budget, up or down.

    Unless `explained`, an illegal ruling has only the faults that counting shows, and comes sooner.
    """
    budget = Budget(DEFAULT_STEPS * effort)
    puzzle = Puzzle(sheet, markings, budget)
    count = CountedFaults(puzzle)
    if not markings.marks and not count.faults:
        return Ruling(Verdict.LEGAL)
    try:
        turns = None if count.faults else find_game(puzzle)
    except OutOfBudget:
        return Ruling(Verdict.UNPROVEN)
    if turns is None:
        faults = explain(puzzle, count) if explained else count.faults
        return Ruling(Verdict.ILLEGAL, tuple(faults))
    game = replay(sheet, markings, turns)
    losses = tuple(left_out(puzzle, turns))
    return Ruling(Verdict.LEGAL, losses, game.steps, game.rolls, game.round, 0 < game.round < sheet.rounds)


def replay(sheet: Sheet, markings: Markings, turns: Sequence[Turn]) -> Game:
    """Raises IllegalMove if the search was wrong: a false `legal` must never get out."""
    game = Game(sheet)
    played = (turn for turn in turns if turn.move.act is not Act.STOP)
    for _, round_turns in groupby(played, key=lambda turn: turn.before.round):
        _play_round(game, markings, list(round_turns))
    while game.uranium_used < markings.uranium_used:
        game.waste_uranium()
    if not _gives(game, markings):
        raise IllegalMove("the replay does not give the sheet's entries")
    return game


def _play_round(game: Game, markings: Markings, turns: Sequence[Turn]) -> None:
    first, last = turns[0], turns[-1]
    roll = next(rolls_in(last.before.dice))
    game.roll(*roll)
    _open_round(game, turns)
    for turn in turns:
        if turn.move.element:
            game.dig_bonus(turn.move.element, _dig(turn))
        if game.may_buy:
            game.buy(markings.gold_purchase)

    # Where the player left out a number or the Pearl choice, any will do for the replay.
    written = markings.getterite[first.before.numbers : last.after.numbers]
    numbers = (number for number in written if number in roll)
    while game.numbers_owed:
        game.enter_getterite(next(numbers, roll.blue))
    if game.pearl_choice_owed:
        game.choose_pearl(markings.pearl_choice or PEARL_CHOICES[0])
    if last.move.rule is Rule.BONUS_LEFT_OUT:
        game.leave_out_bonuses()
    game.end_round()


def _open_round(game: Game, turns: Sequence[Turn]) -> None:
    move = turns[0].move
    if move.rule is Rule.ROUND_LEFT_OUT:
        game.leave_out_pattern()
    elif move.act is Act.PASS:
        game.skip()
    elif move.act is Act.FALLBACK:
        game.dig_single(_dig(turns[0]))
    else:
        digs = [_dig(turn) for turn in turns if turn.move.act is Act.PATTERN]
        shapes = shapes_of(Piece.covering(dig.cells) for dig in digs)
        roll_sheet = game.sheet.roll_sheet
        offered = roll_sheet.patterns() if move.any_pattern else roll_sheet.offered(game.rolls[-1])
        die = next(die for die, pattern in offered if shapes_of(pattern) == shapes)
        game.dig_pattern(die, digs, move.any_pattern)


def _dig(turn: Turn) -> Dig:
    return Dig(cells_of(turn.move.cells), turn.move.fly)


def _gives(game: Game, markings: Markings) -> bool:
    steps = {cell: step for step in game.steps for cell in step.cells}
    shorter, longer = sorted((game.getterite, markings.getterite), key=len)
    rest = iter(longer)
    return (
        steps.keys() == markings.marks.keys()
        and all(_may_be_marked(steps[cell], mark) for cell, mark in markings.marks.items())
        and all(logged in (None, roll) for logged, roll in zip(markings.rolls, game.rolls, strict=False))
        and all(number in rest for number in shorter)
        and game.uranium_used == markings.uranium_used
        and game.gold_purchase == markings.gold_purchase
        and markings.pearl_choice in (None, game.pearl_choice)
    )


def _may_be_marked(step: Step, mark: Mark) -> bool:
    if step.mark is Mark.EXPLOSION:
        return mark is Mark.EXPLOSION
    return mark in (step.mark, Mark.DUG) or mark.round == step.round
