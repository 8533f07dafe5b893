"""Ways to break one rule on a legal, labelled sheet. None where the game gives no chance to.

A spoiled sheet may be legal by luck, so the enumeration decides which are provably illegal.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random

from sheetkit.galactic.coach.players import Player
from sheetkit.galactic.rules.mines import GOLD_FOR_PURCHASE, PEARL_CHOICES, Cell, Element, connected_groups
from sheetkit.galactic.rules.pieces import FACES, SINGLE, Piece, Roll, beside, cells_of, mask_of, placements
from sheetkit.galactic.rules.play import Game, Step
from sheetkit.galactic.rules.sheets import Mark, Markings

Spoiler = Callable[[Game, Random], Markings | None]
DOMINO = Piece.parse("##")


def start_inland(game: Game, random: Random) -> Markings | None:
    mine = game.sheet.mine
    inland = frozenset(cell for cell in mine.diggable if mine.open.isdisjoint(cell.around()))
    sheet = replace(game.sheet, mine=replace(mine, open=inland))
    return Player(tries=2, uranium_chance=0).play(sheet, game.rolls, random).markings() if inland else None


def dig_apart(game: Game, random: Random) -> Markings | None:
    return _moved_apart(game, [step for step in game.steps[1:] if not _is_bonus(step)], random)


def dig_boulder(game: Game, random: Random) -> Markings | None:
    return _spilt(game, set(game.sheet.mine.boulders), random)


def dig_past_edge(game: Game, random: Random) -> Markings | None:
    mine = game.sheet.mine
    grid = {Cell(row, column) for row in range(mine.rows) for column in range(mine.columns)}
    return _spilt(game, grid - mine.cells.keys(), random)


def bend_pattern(game: Game, random: Random) -> Markings | None:
    return _reshaped(game, [step for step in game.steps if not _is_bonus(step)], random)


def dig_other_roll(game: Game, random: Random) -> Markings | None:
    return _rerolled(game, random.randint(1, game.round), random)


def needless_fallback(game: Game, random: Random) -> Markings | None:
    last = [step for step in game.steps if step.round == game.steps[-1].round]
    return _changed(
        game, erase=[cell for step in last for cell in step.cells], cells=last[0].cells[:1], mark=last[0].mark
    )


def mislabel_cell(game: Game, random: Random) -> Markings | None:
    step = random.choice([step for step in game.steps if not _is_bonus(step)])
    return _changed(game, cells=[random.choice(step.cells)], mark=_other_round(step, random))


def swap_rounds(game: Game, random: Random) -> Markings | None:
    """The dice are swapped too, so that the shapes are right and only the order is wrong."""
    first, second = random.sample(range(game.round), 2)
    markings, rolls = game.markings(), list(game.rolls)
    rolls[first], rolls[second] = rolls[second], rolls[first]
    one, other = Mark(str(first + 1)), Mark(str(second + 1))
    marks = {cell: {one: other, other: one}.get(mark, mark) for cell, mark in markings.marks.items()}
    return replace(markings, marks=marks, rolls=tuple(rolls))


def unearned_bonus(game: Game, random: Random) -> Markings | None:
    mark = random.choice((Mark.LITHIUM, Mark.RHODIUM, Mark.TITANIUM, Mark.PLATINUM))
    return _added(game, game.board.spots(random.choice((SINGLE, DOMINO)), game.filled), mark, random)


def misshapen_bonus(game: Game, random: Random) -> Markings | None:
    """One square too many."""
    if not (steps := _lettered(game)):
        return None
    step = random.choice(steps)
    spots = [spot for spot in game.board.spots(SINGLE, game.filled) if spot & beside(mask_of(step.cells))]
    return _added(game, spots, step.mark, random)


def bonus_in_other_round(game: Game, random: Random) -> Markings | None:
    if not (steps := _lettered(game)):
        return None
    step = random.choice(steps)
    return _changed(game, cells=step.cells, mark=_other_round(step, random))


def bonus_apart(game: Game, random: Random) -> Markings | None:
    return _moved_apart(game, [step for step in game.steps if _is_bonus(step)], random)


def unearned_explosion(game: Game, random: Random) -> Markings | None:
    return _added(game, game.board.spots(DOMINO, game.filled), Mark.EXPLOSION, random)


def misshapen_explosion(game: Game, random: Random) -> Markings | None:
    return _reshaped(game, [step for step in game.steps if step.mark is Mark.EXPLOSION], random)


def chain_without_start(game: Game, random: Random) -> Markings | None:
    """An explosion that pays for itself with the Explodium it covers, so that the counts agree."""
    mine = game.sheet.mine
    pattern = game.sheet.bonus_dig(Element.EXPLODIUM, game.counts[Element.EXPLODIUM] + 1)
    charges = mask_of(cell for cell in mine.diggable if mine.element_at(cell) is Element.EXPLODIUM)
    spots = [spot for piece in pattern[:1] for spot in game.board.spots(piece, game.filled) if spot & charges]
    return _added(game, spots, Mark.EXPLOSION, random)


def explosion_as_dig(game: Game, random: Random) -> Markings | None:
    if not (steps := [step for step in game.steps if step.mark is Mark.EXPLOSION]):
        return None
    step = random.choice(steps)
    return _changed(game, cells=step.cells, mark=Mark(str(step.round)))


def uranium_not_crossed_off(game: Game, random: Random) -> Markings | None:
    return replace(game.markings(), uranium_used=game.uranium_used - 1) if game.uranium_used else None


def uranium_overspent(game: Game, random: Random) -> Markings | None:
    return replace(game.markings(), uranium_used=game.counts[Element.URANIUM] + 1)


def uranium_too_soon(game: Game, random: Random) -> Markings | None:
    """Any pattern, paid for with a Uranium that comes in that round or later."""
    if not game.uranium_held:
        return None
    first = next(step.round for step in game.steps if Element.URANIUM in step.collected)
    return replace(_rerolled(game, random.randint(1, first), random), uranium_used=game.uranium_used + 1)


def wrong_getterite(game: Game, random: Random) -> Markings | None:
    if not (numbers := list(game.getterite)):
        return None
    numbers[random.randrange(len(numbers))] = random.choice(FACES)
    return replace(game.markings(), getterite=tuple(numbers))


def unearned_purchase(game: Game, random: Random) -> Markings | None:
    if game.counts[Element.GOLD] >= GOLD_FOR_PURCHASE:
        return None
    return replace(game.markings(), gold_purchase=random.choice(game.sheet.gold_shop))


def choice_without_pearl(game: Game, random: Random) -> Markings | None:
    return None if game.pearl_choice else replace(game.markings(), pearl_choice=random.choice(PEARL_CHOICES))


def leave_out_bonus(game: Game, random: Random) -> Markings | None:
    """Legal unless later digs needed it, but a finding."""
    steps = [step for step in game.steps if _is_bonus(step)]
    return _changed(game, erase=random.choice(steps).cells) if steps else None


def leave_out_round(game: Game, random: Random) -> Markings | None:
    round = random.randint(game.round - 3, game.round)
    return _changed(game, erase=[cell for step in game.steps if step.round == round for cell in step.cells])


SPOILERS: dict[str, Spoiler] = {
    spoiler.__name__: spoiler
    for spoiler in (
        start_inland, dig_apart, dig_boulder, dig_past_edge, bend_pattern, dig_other_roll, needless_fallback,
        mislabel_cell, swap_rounds, unearned_bonus, misshapen_bonus, bonus_in_other_round, bonus_apart,
        unearned_explosion, misshapen_explosion, chain_without_start, explosion_as_dig,
        uranium_not_crossed_off, uranium_overspent, uranium_too_soon, wrong_getterite, unearned_purchase,
        choice_without_pearl, leave_out_bonus, leave_out_round,
    )
}  # fmt: skip


def _is_bonus(step: Step) -> bool:
    return isinstance(step.source, Element)


def _lettered(game: Game) -> list[Step]:
    return [step for step in game.steps if _is_bonus(step) and step.mark is not Mark.EXPLOSION]


def _other_round(step: Step, random: Random) -> Mark:
    return random.choice([mark for mark in Mark if mark.round not in (None, step.round)])


def _changed(
    game: Game, erase: Iterable[Cell] = (), cells: Iterable[Cell] = (), mark: Mark = Mark.DUG
) -> Markings:
    markings, erased = game.markings(), set(erase)
    marks = {cell: old for cell, old in markings.marks.items() if cell not in erased}
    return replace(markings, marks=marks | dict.fromkeys(cells, mark))


def _added(game: Game, spots: Sequence[int], mark: Mark, random: Random) -> Markings | None:
    return _changed(game, cells=cells_of(random.choice(spots)), mark=mark) if spots else None


def _rerolled(game: Game, round: int, random: Random) -> Markings:
    rolls = list(game.rolls)
    rolls[round - 1] = Roll(random.choice(FACES), random.choice(FACES))
    return replace(game.markings(), rolls=tuple(rolls))


def _spilt(game: Game, forbidden: set[Cell], random: Random) -> Markings | None:
    ways = [
        (step, other)
        for step in game.steps
        for cell in step.cells
        for other in cell.beside()
        if other in forbidden
    ]
    if not ways:
        return None
    step, cell = random.choice(ways)
    return _changed(game, cells=[cell], mark=step.mark)


def _moved_apart(game: Game, steps: Sequence[Step], random: Random) -> Markings | None:
    if not steps:
        return None
    step = random.choice(steps)
    earlier = mask_of(cell for other in game.steps[: game.steps.index(step)] for cell in other.cells)
    spots = placements(Piece.covering(step.cells), game.board.diggable & ~game.filled & ~beside(earlier))
    return _changed(game, step.cells, cells_of(random.choice(spots)), step.mark) if spots else None


def _reshaped(game: Game, steps: Sequence[Step], random: Random) -> Markings | None:
    """One square of a piece goes to another side of it."""
    free = cells_of(game.board.diggable & ~game.filled)
    ways = [
        (step, old, new)
        for step in steps
        for old in step.cells
        for new in free
        if not set(step.cells).isdisjoint(new.beside())
        and len(connected_groups(cells := {*step.cells, new} - {old})) == 1
        and Piece.covering(cells).shape != Piece.covering(step.cells).shape
    ]
    if not ways:
        return None
    step, old, new = random.choice(ways)
    return _changed(game, [old], [new], step.mark)
