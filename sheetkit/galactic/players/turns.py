"""Takes a player through the rounds. It is shown each roll only as it falls, and `Game` checks each move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from sheetkit.galactic.board import cells_of
from sheetkit.galactic.elements import Element
from sheetkit.galactic.moves import PASS, Kind, Move, legal_moves, push
from sheetkit.galactic.pieces import SINGLE, Pattern, Piece, Roll
from sheetkit.galactic.play import Game, Power, Source
from sheetkit.galactic.players.search import Placing, Prices, Search
from sheetkit.galactic.sheet import Sheet


def play_rounds(game: Game, rolls: Iterable[Roll], take_turn: Callable[[Game], Game]) -> Game:
    for roll in rolls:
        game.roll(*roll)
        game = take_turn(game)
    return game


def make_choices(
    game: Game,
    purchase: Callable[[Game, list[Element]], Element],
    number: Callable[[Game], int],
    pearl_choice: Callable[[Game], Element],
) -> None:
    """All that a dig has left to settle."""
    if game.may_buy:
        offered = [move.choice for move in legal_moves(game) if isinstance(move.choice, Element)]
        push(game, Move(Kind.BUY, choice=purchase(game, offered) if offered else None))
    while game.numbers_owed:
        push(game, Move(Kind.NUMBER, choice=number(game)))
    if game.pearl_choice_owed:
        push(game, Move(Kind.PEARL, choice=pearl_choice(game)))


def dig_all(game: Game, source: Source, spots: Sequence[int], any_pattern: bool = False) -> None:
    """The pieces of one pattern, or one bonus piece, in this order. One that touches no other flies."""
    filled, shapes = game.filled, [Piece.covering(cells_of(spot)).shape for spot in spots]
    for index, spot in enumerate(spots):
        powers = (Power.ANY_PATTERN,) * (any_pattern and not index)
        powers += (Power.FLY,) * (not spot & game.board.reach(filled))
        push(game, Move(Kind.DIG, source, spot, powers, tuple(sorted(shapes[index + 1 :]))))
        filled |= spot


class RatedDig(NamedTuple):
    value: float
    source: Source
    placing: Placing
    any_pattern: bool = False


class Strategy(ABC):
    """One game's player. A subclass says what things are worth; this finds the moves and makes them."""

    # How many starts of a pattern of several pieces are followed up.
    width = 3

    def __init__(self, sheet: Sheet, random: Random) -> None:
        self.game = Game(sheet)
        self.search = Search(sheet.mine, self.game.board)

    @classmethod
    def play(cls, sheet: Sheet, rolls: Iterable[Roll], random: Random) -> Game:
        player = cls(sheet, random)

        def take_turn(game: Game) -> Game:
            player.search.settle(game.filled)
            return player.take_turn(game)

        return play_rounds(player.game, rolls, take_turn)

    @abstractmethod
    def prices(self, game: Game, exploding: bool) -> Prices:
        """For the next dig. `flight` is the worth of a Uranium, whether or not one is held."""

    @abstractmethod
    def pearl_choice(self, game: Game) -> Element: ...

    @abstractmethod
    def purchase(self, game: Game, offered: list[Element]) -> Element: ...

    def may_be_worth_uranium(self, pattern: Pattern, game: Game, best: RatedDig | None) -> bool:
        """Whether to search a pattern that the dice do not offer, given the best move that they do."""
        return True

    def take_turn(self, game: Game) -> Game:
        return self.finish_turn(game, max(self.moves(game), key=lambda move: move.value, default=None))

    def moves(self, game: Game, keep: int = 1) -> list[RatedDig]:
        """The `keep` best placings of each pattern that may be dug. Empty if the round must be passed."""
        prices, roll_sheet = self.prices(game, exploding=False), game.sheet.roll_sheet

        def placed(source: Source, pattern: Pattern, picked: bool = False) -> Iterator[RatedDig]:
            cost = (prices.flight or 0) * picked
            flying = _with_uranium(prices, game.uranium_held - picked)
            for placing in self.search.best(pattern, game.filled, flying, self.width, keep):
                yield RatedDig(placing.value - cost, source, placing, picked)

        offered = list(roll_sheet.offered(game.rolls[-1]))
        moves = [move for die, pattern in offered for move in placed(die, pattern)]
        if all(move.placing.flies for move in moves) and game.is_stuck():
            moves += placed("single", (SINGLE,))
        if game.uranium_held:
            best = max(moves, key=lambda move: move.value, default=None)
            others = (
                (die, pattern)
                for die, pattern in roll_sheet.patterns()
                if (die, pattern) not in offered and self.may_be_worth_uranium(pattern, game, best)
            )
            moves += (move for die, pattern in others for move in placed(die, pattern, picked=True))
        return moves

    def bonus_move(self, game: Game) -> RatedDig | None:
        """Explosions wait until last, when it is clearest what can be spared."""
        for exploding in (False, True):
            waiting = [
                earned
                for earned in dict.fromkeys(game.waiting)
                if (earned[0] is Element.EXPLODIUM) == exploding
            ]
            if waiting:
                prices = _with_uranium(self.prices(game, exploding), game.uranium_held)
                moves = [
                    RatedDig(placing.value, element, placing)
                    for element, piece in waiting
                    for placing in self.search.best((piece,), game.filled, prices, self.width)
                ]
                if moves:
                    return max(moves, key=lambda move: move.value)
        return None

    def finish_turn(self, game: Game, move: RatedDig | None) -> Game:
        if move is None:
            push(game, PASS)
        while move:
            dig_all(game, move.source, move.placing.spots, move.any_pattern)
            make_choices(game, self.purchase, freshest_number, self.pearl_choice)
            move = self.bonus_move(game)
        if game.phase != "roll":
            push(game, PASS)
        return game


def freshest_number(game: Game) -> int:
    return min(game.rolls[-1], key=game.getterite.count)


def _with_uranium(prices: Prices, held: int) -> Prices:
    return prices if held else replace(prices, flight=None)
