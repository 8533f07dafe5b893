"""Plays every possible game through the move-by-move rules. It uses nothing of the referee."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from sheetkit.galactic.rules.mines import PEARL_CHOICES, Cell, Element
from sheetkit.galactic.rules.pieces import FACES, SINGLE, Piece, Roll, cells_of, mask_of, placements
from sheetkit.galactic.rules.play import Dig, Game, IllegalMove, Step
from sheetkit.galactic.rules.sheets import BONUS_MARKS, MAX_ROUNDS, Mark, Markings, Rolls, Sheet, haul_of


class Standing(IntEnum):
    """The best that can be said of a sheet."""

    COMPLETE = 0
    STOPPED = 1
    LEFT_OUT = 2
    ILLEGAL = 3


class Ending(NamedTuple):
    marks: frozenset[tuple[Cell, Mark]]
    getterite: tuple[int, ...]
    gold_purchase: Element | None
    uranium_used: int


# A game, and whether something was left out of it.
Line = tuple[Game, bool]


class AllGames:
    """Every game with these dice that digs in the first `rounds` only, written with labels or with dots."""

    def __init__(self, sheet: Sheet, rolls: Rolls, labelled: bool, rounds: int = MAX_ROUNDS) -> None:
        self.sheet = sheet
        self.rolls = (*rolls, *[None] * sheet.rounds)[: sheet.rounds]
        self.labelled = labelled
        self.rounds = rounds

    def endings(self) -> dict[Ending, Standing]:
        found: dict[Ending, Standing] = {}
        for game, standing in self._finished():
            for marks, used in product(self._markings(game), range(game.uranium_held + 1)):
                ending = Ending(marks, game.getterite, game.gold_purchase, game.uranium_used + used)
                found[ending] = min(standing, found.get(ending, standing))
        return found

    def _finished(self) -> Iterator[tuple[Game, Standing]]:
        lines: list[Line] = [(Game(self.sheet), False)]
        for logged in self.rolls:
            for game, left_out in lines:
                yield game, Standing.LEFT_OUT if left_out else Standing.STOPPED
            rolls = [logged] if logged else [Roll(blue, white) for blue in FACES for white in FACES]
            merged: dict[Hashable, Line] = {}
            for roll in rolls:
                seen: set[Hashable] = set()
                for game, left_out in lines:
                    game = game.copy()
                    game.roll(*roll)
                    for opened, skipped in self._openings(game):
                        for line in self._closings(opened, left_out or skipped, seen):
                            key = self._key(line[0])
                            if key not in merged or merged[key][1]:
                                merged[key] = line
            lines = list(merged.values())
        for game, left_out in lines:
            yield game, Standing.LEFT_OUT if left_out else Standing.COMPLETE

    def _markings(self, game: Game) -> Iterator[frozenset[tuple[Cell, Mark]]]:
        def marks(step: Step) -> Sequence[Mark]:
            if step.mark is Mark.EXPLOSION:
                return [step.mark]
            return sorted({step.mark, Mark(str(step.round))}) if self.labelled else [Mark.DUG]

        ways = [[(cell, mark) for mark in marks(step)] for step in game.steps for cell in step.cells]
        return map(frozenset, product(*ways))

    def _key(self, game: Game) -> Hashable:
        """Equal for two games that have the same future and can be written the same."""
        told = frozenset(
            (cell, self.labelled and (step.round, step.mark))
            for step in game.steps
            if self.labelled or step.source is Element.EXPLODIUM
            for cell in step.cells
        )
        choices = game.getterite, game.gold_purchase, game.uranium_used, game.may_buy
        return game.filled, told, choices, tuple(sorted(game.waiting))

    def _room(self, game: Game, element: Element | None) -> int:
        return game.board.diggable if game.round <= self.rounds else 0

    def _uranium(self, game: Game) -> int:
        return game.uranium_held

    def _purchases(self) -> Sequence[Element | None]:
        return (None, *self.sheet.gold_shop)

    def _numbers(self, game: Game) -> set[int]:
        return set(game.rolls[-1])

    def _may_end_round(self, game: Game) -> bool:
        return True

    def _is_hopeless(self, game: Game) -> bool:
        return False

    def _openings(self, game: Game) -> Iterator[Line]:
        roll_sheet, room, uranium = self.sheet.roll_sheet, self._room(game, None), self._uranium(game)
        choices = [(die, pattern, False) for die, pattern in roll_sheet.offered(game.rolls[-1])]
        if uranium:
            dice = {pattern: die for die, pattern in roll_sheet.patterns()}
            choices += [(die, pattern, True) for pattern, die in dice.items()]
        for die, pattern, any_pattern in choices:
            for digs in self._layouts(game, pattern, room, game.filled, uranium - any_pattern, set()):
                twin = game.copy()
                twin.dig_pattern(die, digs, any_pattern)
                yield twin, False
        twin = game.copy()
        if not game.is_stuck():
            twin.leave_out_pattern()
            yield twin, True
            return
        twin.skip()
        yield twin, False
        for (dig,) in self._layouts(game, (SINGLE,), room, game.filled, uranium, set()):
            twin = game.copy()
            twin.dig_single(dig)
            yield twin, False

    def _layouts(
        self, game: Game, pieces: tuple[Piece, ...], room: int, filled: int, flights: int, seen: set[Hashable]
    ) -> Iterator[list[Dig]]:
        if sum(map(len, pieces)) > (room & ~filled).bit_count() or (pieces, filled, flights) in seen:
            return
        seen.add((pieces, filled, flights))
        if not pieces:
            yield []
        for index, piece in enumerate(pieces):
            rest = pieces[:index] + pieces[index + 1 :]
            for fly in (False, True) if flights else (False,):
                for spot in placements(piece, room):
                    # A needless flight ends the same as a wasted Uranium, which `endings` adds.
                    touches = spot & game.board.reach(filled)
                    if not spot & filled and (not touches and spot & game.board.open if fly else touches):
                        for digs in self._layouts(game, rest, room, filled | spot, flights - fly, seen):
                            yield [Dig(cells_of(spot), fly), *digs]

    def _closings(self, game: Game, left_out: bool, seen: set[Hashable]) -> Iterator[Line]:
        if (key := (self._key(game), left_out)) in seen or self._is_hopeless(game):
            return
        seen.add(key)
        for twin in self._choices(game):
            yield from self._closings(twin, left_out, seen)
        if game.may_buy or game.numbers_owed or not self._may_end_round(game):
            return
        twin = game.copy()
        if twin.pearl_choice_owed:
            twin.choose_pearl(PEARL_CHOICES[0])
        with suppress(IllegalMove):
            twin.end_round()
            yield twin, left_out
            return
        twin.leave_out_bonuses()
        twin.end_round()
        yield twin, True

    def _choices(self, game: Game) -> Iterator[Game]:
        if game.may_buy:
            for element in self._purchases():
                twin = game.copy()
                twin.buy(element)
                yield twin
        elif game.numbers_owed:
            for number in sorted(self._numbers(game)):
                twin = game.copy()
                twin.enter_getterite(number)
                yield twin
        else:
            for element, piece in dict.fromkeys(game.waiting):
                room = self._room(game, element)
                for (dig,) in self._layouts(game, (piece,), room, game.filled, self._uranium(game), set()):
                    twin = game.copy()
                    twin.dig_bonus(element, dig)
                    yield twin


class GamesOnSheet(AllGames):
    """Only the games that stay on one sheet's marks: few enough to list on a full mine, given labels."""

    def __init__(self, sheet: Sheet, markings: Markings) -> None:
        super().__init__(sheet, markings.rolls, labelled=False)
        self.markings = markings
        self.marked = {mark: mask_of(c for c in markings.marks if markings.marks[c] is mark) for mark in Mark}
        self.haul = haul_of(sheet, markings)
        self.one_number_each = len(markings.getterite) == self.haul[Element.GETTERITE]

    def standing(self) -> Standing:
        return min(
            (standing for game, standing in self._finished() if self._gives(game)), default=Standing.ILLEGAL
        )

    def _gives(self, game: Game) -> bool:
        markings = self.markings
        shorter, longer = sorted((game.getterite, markings.getterite), key=len)
        rest = iter(longer)
        rolled = {number for roll in self.rolls for number in roll or FACES}
        return (
            game.filled == sum(self.marked.values())
            and markings.uranium_used <= game.counts[Element.URANIUM]
            and game.gold_purchase == markings.gold_purchase
            and (markings.pearl_choice is None or game.pearl_choice is not None)
            and all(number in rest for number in shorter)
            and rolled.issuperset(markings.getterite)
        )

    def _room(self, game: Game, element: Element | None) -> int:
        room = self.marked[BONUS_MARKS[element]] if element else 0
        if element is not Element.EXPLODIUM:
            room |= self.marked[Mark(str(game.round))] | self.marked[Mark.DUG]
        return room & game.board.diggable

    def _uranium(self, game: Game) -> int:
        return min(game.uranium_held, self.markings.uranium_used - game.uranium_used)

    def _purchases(self) -> Sequence[Element | None]:
        return [element for element in super()._purchases() if element == self.markings.gold_purchase]

    def _numbers(self, game: Game) -> set[int]:
        numbers, index = super()._numbers(game), len(game.getterite)
        return numbers & set(self.markings.getterite[index : index + 1]) if self.one_number_each else numbers

    def _may_end_round(self, game: Game) -> bool:
        return not self.marked[Mark(str(game.round))] & ~game.filled

    def _is_hopeless(self, game: Game) -> bool:
        """More letters are left than all the bonus digs still to come could cover."""
        for element, mark in BONUS_MARKS.items():
            circles = range(game.counts[element] + 1, self.haul[element] + 1)
            pieces = [piece for circle in circles for piece in self.sheet.bonus_dig(element, circle)]
            pieces += [piece for source, piece in game.waiting if source is element]
            if (self.marked[mark] & ~game.filled).bit_count() > sum(map(len, pieces)):
                return True
        return False
