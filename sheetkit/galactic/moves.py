"""The one list of moves: what a player may do next, one piece or one choice at a time."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from sheetkit.galactic.board import cells_of, mask_of
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.pieces import SINGLE, Die, Pattern, shapes_of
from sheetkit.galactic.play import Dig, Game, Power, Source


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
        return cells_of(self.mask)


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
    rolled = {shapes_of(pattern): die for die, pattern in reversed(list(roll_sheet.offered(game.rolls[-1])))}
    yield from (Offer(die, pattern) for pattern, die in reversed(rolled.items()))
    if game.is_stuck():
        yield Offer("single", (SINGLE,))
    others = {shapes_of(pattern): die for die, pattern in roll_sheet.patterns()} if game.uranium_held else {}
    for pattern, die in others.items():
        if pattern not in rolled:
            yield Offer(die, pattern, (Power.ANY_PATTERN,))


def legal_moves(game: Game) -> Iterator[Move]:
    """Each can be played on to the round's end. None spends a Uranium on what it could have for nothing."""
    if game.phase == "dig":
        yield from _further_pieces(game) if game.unlaid else _first_pieces(game)
    elif game.phase == "collect":
        yield from list(_choices(game)) or _bonus_digs(game)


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


def _first_pieces(game: Game) -> Iterator[Move]:
    for source, pattern, paid in offers(game):
        yield from _pieces(game, source, pattern, game.filled, game.uranium_held - len(paid), paid)
        if source == "single":
            yield PASS


def _further_pieces(game: Game) -> Iterator[Move]:
    die, any_pattern = game.laying
    filled = game.filled | mask_of(cell for dig in game.laid for cell in dig.cells)
    flights = game.uranium_held - any_pattern - sum(dig.fly for dig in game.laid)
    return _pieces(game, die, game.unlaid, filled, flights)


def _choices(game: Game) -> Iterator[Move]:
    if game.may_buy:
        wanted = (item for item in game.sheet.gold_shop if game.counts[item] < game.sheet.capacity[item])
        yield from (Move(Kind.BUY, choice=item) for item in (*wanted, None))
    elif game.numbers_owed:
        yield from (Move(Kind.NUMBER, choice=number) for number in dict.fromkeys(game.rolls[-1]))
    elif game.pearl_choice_owed:
        yield from (Move(Kind.PEARL, choice=element) for element in PEARL_CHOICES)


def _bonus_digs(game: Game) -> Iterator[Move]:
    yield from _first_pieces(game)
    if not game.bonus_owed():
        yield PASS


def _pieces(
    game: Game, source: Source, pattern: Pattern, filled: int, flights: int, paid: tuple[Power, ...] = ()
) -> Iterator[Move]:
    for spot, flies, rest in game.board.next_pieces(pattern, filled, flights):
        if game.board.fits(rest, filled | spot, flights - flies):
            yield Move(Kind.DIG, source, spot, (*paid, Power.FLY) if flies else paid, rest)
