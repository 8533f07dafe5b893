"""One player's game, move by move, and the list of what they may do next. A refused move changes nothing."""

import copy
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal, NamedTuple, Self

from sheetkit.galactic.rules import mines, pieces
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.pieces import Board, Die, Pattern, Piece, Roll
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import BONUS_MARKS, Haul, Mark, Markings, Sheet, yield_of
from sheetkit.scores import Score

Source = Die | Literal["single"] | Element


class Power(StrEnum):
    FLY = "fly"
    ANY_PATTERN = "any_pattern"


class IllegalMove(Exception):
    pass


@dataclass(frozen=True)
class Dig:
    """Where one piece goes, and whether a Uranium flies it there."""

    cells: Collection[Cell]
    fly: bool = False


SHOP = "shop"


@dataclass(frozen=True)
class Step:
    """One piece of a game. `collected` has what its cells, the goals it reached and a purchase gave."""

    round: int
    source: Source
    cells: tuple[Cell, ...]
    uranium: tuple[Power, ...] = ()
    collected: tuple[Element, ...] = ()
    # For each of those: the goal that paid it, such as "row 4", or SHOP, or nothing for a cell.
    origins: tuple[str, ...] = field(default=(), compare=False)

    @property
    def mark(self) -> Mark:
        return BONUS_MARKS[self.source] if isinstance(self.source, Element) else Mark(str(self.round))


class Game:
    """A round is `roll`; `dig_pattern`, `dig_single` or `skip`; then choices and bonus digs; `end_round`."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.board = Board(sheet.mine)
        self.rolls: tuple[Roll, ...] = ()
        self.steps: tuple[Step, ...] = ()
        self.filled = 0
        self.counts: Counter[Element] = Counter()
        self.lines = 0
        self.boulders = 0
        self.waiting: tuple[tuple[Element, Piece], ...] = ()
        self.getterite: tuple[int, ...] = ()
        self.pearl_choice: Element | None = None
        self.gold_purchase: Element | None = None
        self.uranium_used = 0
        self.may_buy = False
        # Of a pattern that is dug piece by piece: those that are down, and those that are not.
        self.laid: tuple[Dig, ...] = ()
        self.unlaid: Pattern = ()
        self.laying: tuple[Die, bool] = (Die.BLUE, False)
        self.phase: Literal["roll", "dig", "collect"] = "roll"

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.counts = self.counts.copy()
        return twin

    @property
    def round(self) -> int:
        return len(self.rolls)

    @property
    def is_over(self) -> bool:
        return self.round == self.sheet.rounds and self.phase == "roll"

    @property
    def uranium_held(self) -> int:
        return self.counts[Element.URANIUM] - self.uranium_used

    @property
    def numbers_owed(self) -> int:
        return self.counts[Element.GETTERITE] - len(self.getterite)

    @property
    def pearl_choice_owed(self) -> bool:
        return self.counts[Element.SPACE_PEARL] > 0 and self.pearl_choice is None

    def is_stuck(self) -> bool:
        """No option of either die fits without flying, so the player may dig a 1x1 or pass."""
        offered = self.sheet.roll_sheet.offered(self.rolls[-1])
        return not any(self.board.fits(pattern, self.filled) for _, pattern in offered)

    def bonus_owed(self) -> bool:
        return any(self.board.spots(piece, self.filled) for _, piece in self.waiting)

    def haul(self) -> Haul:
        choices = self.getterite, self.pearl_choice, self.uranium_used
        return Haul(dict(self.counts), self.lines, self.boulders, *choices, self.sheet.scoring)

    def score(self) -> Score:
        return score_of(self.haul())

    def markings(self) -> Markings:
        """The sheet as a careful player fills it in: every label, every circle and the dice log."""
        return Markings(
            marks={cell: step.mark for step in self.steps for cell in step.cells},
            rolls=self.rolls,
            tracks={each: self.counts[each] for each in mines.CIRCLED_ELEMENTS if self.counts[each]},
            getterite=self.getterite,
            pearl_choice=self.pearl_choice,
            gold_purchase=self.gold_purchase,
            uranium_used=self.uranium_used,
        )

    def roll(self, blue: int, white: int) -> None:
        roll = Roll(blue, white)
        _require(self.phase == "roll", "the round is not over")
        _require(not self.is_over, f"the game ends after {self.sheet.rounds} rounds")
        _require(all(number in pieces.FACES for number in roll), "a die shows 1 to 6")
        self.rolls += (roll,)
        self.phase = "dig"

    def dig_pattern(self, die: Die, digs: Sequence[Dig], any_pattern: bool = False) -> None:
        """Place all the pieces of one option, in this order. `any_pattern` spends a Uranium on any face."""
        _require(self.phase == "dig", "a round has one pattern, after the roll")
        _require(all(dig.cells for dig in digs), "a piece covers one cell at least")
        roll_sheet = self.sheet.roll_sheet
        offered = roll_sheet.patterns() if any_pattern else roll_sheet.offered(self.rolls[-1])
        shapes = pieces.shapes_of(Piece.covering(dig.cells) for dig in digs)
        is_offered = any(side is die and pieces.shapes_of(pattern) == shapes for side, pattern in offered)
        _require(is_offered, f"the {die} die does not offer that pattern")
        self._place(die, digs, any_pattern)

    def dig_single(self, dig: Dig) -> None:
        self._require_stuck()
        _require(len(dig.cells) == len(pieces.SINGLE), "the fallback is one square")
        self._place("single", [dig])

    def skip(self) -> None:
        self._require_stuck()
        self.phase = "collect"

    def dig_bonus(self, element: Element, dig: Dig) -> None:
        self._require_purchase_settled()
        _require(bool(dig.cells), "a piece covers one cell at least")
        earned = (element, Piece.covering(dig.cells).shape)
        _require(earned in self.waiting, f"no {element.label} bonus of that shape is waiting")
        index = self.waiting.index(earned)
        self._place(element, [dig])
        self.waiting = self.waiting[:index] + self.waiting[index + 1 :]

    def buy(self, element: Element | None) -> None:
        """Make the purchase that the 5th Gold allows, or decline it with None."""
        _require(self.may_buy, "a purchase comes with the 5th Gold")
        _require(element is None or element in self.sheet.gold_shop, "the Gold shop does not sell that")
        self.may_buy = False
        self.gold_purchase = element
        if element is not None:
            *earlier, last = self.steps
            bought, origin = self._collect([(element, SHOP)])
            last = replace(last, collected=last.collected + bought, origins=last.origins + origin)
            self.steps = (*earlier, last)

    def enter_getterite(self, number: int) -> None:
        _require(self.numbers_owed > 0, "no Getterite is waiting for a number")
        _require(number in self.rolls[-1], "a Getterite takes one of this round's dice")
        self.getterite += (number,)

    def choose_pearl(self, element: Element) -> None:
        _require(self.pearl_choice_owed, "the choice is made once, with the first Space Pearl")
        _require(element in mines.PEARL_CHOICES, f"Space Pearls cannot be multiplied by {element.label}")
        self.pearl_choice = element

    def end_round(self) -> None:
        self._require_purchase_settled()
        _require(not self.bonus_owed(), "a bonus dig that fits must be taken")
        _require(not self.numbers_owed, "a Getterite needs its number")
        _require(not self.pearl_choice_owed, "the first Space Pearl needs its multiplier")
        self.waiting = ()
        self.phase = "roll"

    def leave_out_pattern(self) -> None:
        """Dig nothing this round, though something fits. It is the player's own loss."""
        _require(self.phase == "dig", "a round has one pattern, after the roll")
        self.phase = "collect"

    def leave_out_bonuses(self) -> None:
        """Forget the bonus pieces that are waiting. That too is the player's own loss."""
        self._require_purchase_settled()
        self.waiting = ()

    def waste_uranium(self) -> None:
        _require(self.uranium_held > 0, "there is not enough Uranium for that")
        self.uranium_used += 1

    def _require_stuck(self) -> None:
        _require(self.phase == "dig", "a round has one pattern, after the roll")
        _require(self.is_stuck(), "a pattern of the dice fits, so it must be dug")

    def _require_purchase_settled(self) -> None:
        _require(self.phase == "collect", "the round's pattern comes first")
        _require(not self.may_buy, "the Gold purchase is made or declined at once")

    def _place(self, source: Source, digs: Sequence[Dig], any_pattern: bool = False) -> None:
        # All pieces are checked before any collects, so a pattern cannot spend its own Uranium.
        spent = any_pattern + sum(dig.fly for dig in digs)
        _require(spent <= self.uranium_held, "there is not enough Uranium for that")
        filled = self.filled
        for dig in digs:
            filled |= self._checked_mask(dig, filled)
        self.uranium_used += spent
        self.phase = "collect"
        for index, dig in enumerate(digs):
            powers = (Power.ANY_PATTERN,) * (any_pattern and index == 0) + (Power.FLY,) * dig.fly
            cells = tuple(sorted(dig.cells))
            collected, origins = self._collect(self._fill(cells, exploded=source is Element.EXPLODIUM))
            self.steps += (Step(self.round, source, cells, powers, collected, origins),)

    def _checked_mask(self, dig: Dig, filled: int) -> int:
        if blocked := set(dig.cells) - self.sheet.mine.diggable:
            raise IllegalMove(f"{mines.cell_names(blocked)}: a boulder, or outside the mine")
        mask = pieces.mask_of(dig.cells)
        _require(not mask & filled, "pieces cannot overlap")
        if dig.fly or not filled:
            _require(bool(mask & self.board.open), "a new site starts on an open side")
        else:
            _require(bool(mask & self.board.reach(filled)), "a piece must share an edge with an earlier one")
        return mask

    def _fill(self, cells: Sequence[Cell], exploded: bool) -> list[tuple[Element, str]]:
        mask = pieces.mask_of(cells)
        self.filled |= mask
        held = map(self.sheet.mine.element_at, cells)
        found = [(element, "") for each in held for element in yield_of(each, exploded)]
        for needed, goal in self.board.goals:
            if needed & mask and not needed & ~self.filled:
                found.extend((element, f"{goal.kind} {goal.name}") for element in goal.bonus)
                self.boulders += goal.kind == "boulder"
                self.lines += goal.kind != "boulder"
        return found

    def _collect(self, found: Sequence[tuple[Element, str]]) -> tuple[tuple[Element, ...], tuple[str, ...]]:
        kept, origins = [], []
        for element, origin in found:
            if self.counts[element] == self.sheet.capacity[element]:
                continue
            kept.append(element)
            origins.append(origin)
            self.counts[element] += 1
            earned = self.sheet.bonus_dig(element, self.counts[element])
            self.waiting += tuple((element, piece.shape) for piece in earned)
            if element is Element.GOLD and self.counts[element] == mines.GOLD_FOR_PURCHASE:
                self.may_buy = True
        return tuple(kept), tuple(origins)


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise IllegalMove(reason)


class Kind(StrEnum):
    DIG = "dig"
    # Where nothing on offer fits, or only a flight could place a bonus piece.
    PASS = "pass"
    BUY = "buy"
    NUMBER = "number"
    PEARL = "pearl"


class Move(NamedTuple):
    """One piece or one choice."""

    kind: Kind
    source: Source | None = None
    mask: int = 0
    uranium: tuple[Power, ...] = ()
    # The pieces of its pattern that must follow.
    rest: Pattern = ()
    # None declines the purchase.
    choice: Element | int | None = None

    @property
    def cells(self) -> tuple[Cell, ...]:
        return pieces.cells_of(self.mask)


PASS = Move(Kind.PASS)


class Offer(NamedTuple):
    source: Source
    pattern: Pattern
    paid: tuple[Power, ...] = ()


def offers(game: Game) -> Iterator[Offer]:
    """What may be dug next, if it fits: the round's pattern, or after that a bonus piece."""
    if game.phase == "collect":
        yield from (Offer(element, (piece,)) for element, piece in dict.fromkeys(game.waiting))
        return
    roll_sheet = game.sheet.roll_sheet
    offered = list(roll_sheet.offered(game.rolls[-1]))
    rolled = {pieces.shapes_of(pattern): die for die, pattern in reversed(offered)}
    yield from (Offer(die, pattern) for pattern, die in reversed(rolled.items()))
    if game.is_stuck():
        yield Offer("single", (pieces.SINGLE,))
    if game.uranium_held:
        every = {pieces.shapes_of(pattern): die for die, pattern in roll_sheet.patterns()}
        yield from (Offer(every[each], each, (Power.ANY_PATTERN,)) for each in every if each not in rolled)


def legal_moves(game: Game) -> Iterator[Move]:
    """Each can be played on to the round's end. None spends a Uranium on what it could have for nothing."""
    if game.phase == "roll":
        return
    if game.phase == "dig" and game.unlaid:
        die, any_pattern = game.laying
        filled = game.filled | pieces.mask_of(cell for dig in game.laid for cell in dig.cells)
        flights = game.uranium_held - any_pattern - sum(dig.fly for dig in game.laid)
        yield from _pieces(game, die, game.unlaid, filled, flights)
    elif game.phase == "collect" and (choices := list(_choices(game))):
        yield from choices
    else:
        for source, pattern, paid in offers(game):
            yield from _pieces(game, source, pattern, game.filled, game.uranium_held - len(paid), paid)
            if source == "single":
                yield PASS
        if game.phase == "collect" and not game.bonus_owed():
            yield PASS


def push(game: Game, move: Move) -> None:
    """The round ends by itself when no move is left."""
    if move.kind is Kind.DIG:
        _dig(game, move)
    elif move.kind is Kind.PASS:
        game.skip() if game.phase == "dig" else game.end_round()
    elif isinstance(move.choice, int):
        game.enter_getterite(move.choice)
    elif move.choice and move.kind is Kind.PEARL:
        game.choose_pearl(move.choice)
    else:
        game.buy(move.choice)
    if game.phase == "collect" and next(legal_moves(game), PASS) is PASS:
        game.end_round()


def _dig(game: Game, move: Move) -> None:
    dig = Dig(move.cells, Power.FLY in move.uranium)
    if isinstance(move.source, Element):
        game.dig_bonus(move.source, dig)
    elif isinstance(move.source, Die):
        laying = game.laying if game.laid else (move.source, Power.ANY_PATTERN in move.uranium)
        if not move.rest:
            game.dig_pattern(laying[0], (*game.laid, dig), laying[1])
        game.laid, game.unlaid, game.laying = (*game.laid, dig) if move.rest else (), move.rest, laying
    else:
        game.dig_single(dig)


def _choices(game: Game) -> Iterator[Move]:
    if game.may_buy:
        wanted = (item for item in game.sheet.gold_shop if game.counts[item] < game.sheet.capacity[item])
        yield from (Move(Kind.BUY, choice=item) for item in (*wanted, None))
    elif game.numbers_owed:
        yield from (Move(Kind.NUMBER, choice=number) for number in dict.fromkeys(game.rolls[-1]))
    elif game.pearl_choice_owed:
        yield from (Move(Kind.PEARL, choice=element) for element in mines.PEARL_CHOICES)


def _pieces(
    game: Game, source: Source, pattern: Pattern, filled: int, flights: int, paid: tuple[Power, ...] = ()
) -> Iterator[Move]:
    for spot, flies, rest in game.board.next_pieces(pattern, filled, flights):
        if game.board.fits(rest, filled | spot, flights - flies):
            yield Move(Kind.DIG, source, spot, (*paid, Power.FLY) if flies else paid, rest)
