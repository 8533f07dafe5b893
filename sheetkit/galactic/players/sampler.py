"""A computer player: it draws a few legal moves and keeps the one that it likes best."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from sheetkit.galactic.board import cells_of
from sheetkit.galactic.elements import PEARL_CHOICES
from sheetkit.galactic.pieces import ROUNDS, SINGLE, Die, Pattern, Piece, Roll
from sheetkit.galactic.play import Dig, Game
from sheetkit.galactic.players.turns import make_choices, play_rounds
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
        return play_rounds(Game(sheet), rolls, lambda game: self._take_turn(game, random))

    def _take_turn(self, game: Game, random: Random) -> Game:
        while game.phase == "dig" or game.bonus_owed():
            dig = self._dig if game.phase == "dig" else self._dig_bonus
            game = max((dig(game.copy(), random) for _ in range(self.tries)), key=self.value)
            make_choices(
                game,
                lambda _, offered: random.choice(offered),
                lambda it: random.choice([n for n in it.rolls[-1] if n not in it.getterite] or it.rolls[-1]),
                lambda it: max(random.sample(PEARL_CHOICES, len(PEARL_CHOICES)), key=it.counts.__getitem__),
            )
        return game

    def _dig(self, game: Game, random: Random) -> Game:
        for die, pattern, any_pattern in self._options(game, random):
            flights = game.uranium_held - any_pattern
            if digs := self._lay_out(game, pattern, game.filled, flights, random):
                game.dig_pattern(die, digs, any_pattern)
                return game
        if spots := game.board.spots(SINGLE, game.filled):
            game.dig_single(Dig(cells_of(random.choice(spots))))
        else:
            game.skip()
        return game

    def _options(self, game: Game, random: Random) -> Iterator[tuple[Die, Pattern, bool]]:
        roll_sheet = game.sheet.roll_sheet
        if game.uranium_held and random.random() < self.uranium_chance:
            yield *random.choice(list(roll_sheet.patterns())), True
        offered = list(roll_sheet.offered(game.rolls[-1]))
        for die, pattern in random.sample(offered, len(offered)):
            yield die, pattern, False

    def _lay_out(
        self, game: Game, pieces: Sequence[Piece], filled: int, flights: int, random: Random
    ) -> list[Dig] | None:
        """Places for all the pieces; None only if they do not fit without flying."""
        if not pieces:
            return []
        for index in random.sample(range(len(pieces)), len(pieces)):
            rest = (*pieces[:index], *pieces[index + 1 :])
            for spot, fly in self._spots(game, pieces[index], filled, flights, random):
                if game.board.fits(rest, filled | spot):
                    others = self._lay_out(game, rest, filled | spot, flights - fly, random)
                    return [Dig(cells_of(spot), fly), *(others or [])]
        return None

    def _spots(
        self, game: Game, piece: Piece, filled: int, flights: int, random: Random
    ) -> Iterator[tuple[int, bool]]:
        wants_to_fly = flights > 0 and random.random() < self.uranium_chance
        for fly in (True, False) if wants_to_fly else (False,):
            spots = game.board.spots(piece, filled, fly)
            while spots:
                yield spots.pop(random.randrange(len(spots))), fly

    def _dig_bonus(self, game: Game, random: Random) -> Game:
        element, spot, fly = next(
            (element, spot, fly)
            for element, piece in random.sample(game.waiting, len(game.waiting))
            for spot, fly in self._spots(game, piece, game.filled, game.uranium_held, random)
        )
        game.dig_bonus(element, Dig(cells_of(spot), fly))
        return game
