"""The yardstick: a player who takes the most elements with each dig, whichever they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from sheetkit.galactic.board import STRIDE, bits_of
from sheetkit.galactic.elements import PEARL_CHOICES, Element
from sheetkit.galactic.moves import PASS, Kind, Move, Offer, legal_moves, offers, push
from sheetkit.galactic.pieces import Pattern, Roll
from sheetkit.galactic.play import Game, Power
from sheetkit.galactic.scoring import score_of
from sheetkit.galactic.sheet import Sheet

# Settles ties, and is too small to outweigh one element over any pattern.
_WHIM = 0.001
# So a Uranium is spent when that gains an element, and not otherwise.
_URANIUM = 0.5
# Of explosions that gain as much, the one that destroys least.
_RUIN = 0.02


class Prices(NamedTuple):
    """What a player would give for each cell, by its bit; for finishing each goal; and for a Uranium."""

    cells: Mapping[int, float]
    goals: Sequence[tuple[int, float]]
    uranium: float


class _Way(NamedTuple):
    """To dig a pattern, or its first pieces."""

    value: float
    filled: int
    moves: tuple[Move, ...]


# The value of a way with one more piece; that way, the piece's spot and whether it flies there.
_Try = tuple[float, _Way, int, bool]


class Greedy:
    """It counts the bonuses that a dig completes, and not what a full track would lose."""

    # How many starts of a pattern of several pieces are followed up.
    width = 8

    def __init__(self, sheet: Sheet, random: Random) -> None:
        self.cells = [
            (cell.row * STRIDE + cell.column, sheet.mine.element_at(cell), random.random() * _WHIM)
            for cell in sorted(sheet.mine.diggable)
        ]

    @classmethod
    def play(cls, sheet: Sheet, rolls: Iterable[Roll], random: Random) -> Game:
        player, game = cls(sheet, random), Game(sheet)
        for roll in rolls:
            game.roll(*roll)
            while game.phase != "roll":
                for move in _choice(game) or player._digs(game):
                    push(game, move)
        return game

    def prices(self, game: Game, exploding: bool) -> Prices:
        wanted = {element for element in Element if game.counts[element] < game.sheet.capacity[element]}
        gains = {each: -_RUIN if exploding and each is not Element.EXPLODIUM else 1 for each in wanted}
        cells = {bit: whim + (gains.get(element, 0) if element else 0) for bit, element, whim in self.cells}
        goals = [(needed, sum(paid in wanted for paid in goal.bonus)) for needed, goal in game.board.goals]
        return Prices(cells, goals, _URANIUM)

    def _digs(self, game: Game) -> Sequence[Move]:
        """Explosions wait until last, when it is clearest what can be spared."""
        for exploding in (False, True):
            prices = self.prices(game, exploding)
            due = (offer for offer in offers(game) if (offer.source is Element.EXPLODIUM) == exploding)
            if ways := [way for offer in due for way in self._best_ways(game, offer, prices)]:
                return max(ways, key=lambda way: way.value).moves
        return [PASS]

    def _best_ways(self, game: Game, offer: Offer, prices: Prices) -> list[_Way]:
        """Starts compete only with those that have the same pieces left."""
        best = {offer.pattern: [_Way(-prices.uranium * len(offer.paid), game.filled, ())]}
        for _ in offer.pattern:
            rivals: dict[Pattern, list[_Try]] = defaultdict(list)
            for left, starts in best.items():
                for start in starts:
                    # Only a pattern's first piece is flown.
                    flights = 0 if start.moves else game.uranium_held - len(offer.paid)
                    worth = _worth(prices, start.filled, left)
                    for spot, flies, rest in game.board.next_pieces(left, start.filled, flights):
                        value = start.value + worth(spot) - prices.uranium * flies
                        rivals[rest].append((value, start, spot, flies))
            best = {
                rest: list(islice(_ranked(game, offer, tries, rest), self.width))
                for rest, tries in rivals.items()
            }
        return best.get((), [])


def _worth(prices: Prices, filled: int, pieces: Pattern) -> Callable[[int], float]:
    """Of a spot for one of the pieces, with the goals that it finishes."""
    largest, price = max(map(len, pieces)), prices.cells.__getitem__
    near = [
        (lacking, prize)
        for needed, prize in prices.goals
        if prize and 0 < (lacking := needed & ~filled).bit_count() <= largest
    ]

    def worth(spot: int) -> float:
        total = sum(map(price, _bits(spot)))
        for lacking, prize in near:
            if spot & lacking == lacking:
                total += prize
        return total

    return worth


def _ranked(game: Game, offer: Offer, tries: list[_Try], rest: Pattern) -> Iterator[_Way]:
    """Best first: one way to each position that has room for the rest."""
    seen = set()
    for value, start, spot, flies in sorted(tries, key=itemgetter(0), reverse=True):
        filled = start.filled | spot
        if filled not in seen and game.board.fits(rest, filled):
            powers = () if start.moves else offer.paid + (Power.FLY,) * flies
            yield _Way(value, filled, (*start.moves, Move(Kind.DIG, offer.source, spot, powers, rest)))
        seen.add(filled)


@lru_cache(maxsize=16384)
def _bits(spot: int) -> tuple[int, ...]:
    return tuple(bits_of(spot))


def _choice(game: Game) -> list[Move]:
    """Empty unless a dig has left something to settle."""
    if game.may_buy:
        offered = [move.choice for move in legal_moves(game) if isinstance(move.choice, Element)]
        return [Move(Kind.BUY, choice=max(offered, key=lambda each: _total_with(game, each), default=None))]
    if game.numbers_owed:
        return [Move(Kind.NUMBER, choice=_freshest_number(game))]
    return [Move(Kind.PEARL, choice=_pearl_choice(game))] if game.pearl_choice_owed else []


def _freshest_number(game: Game) -> int:
    return min(game.rolls[-1], key=game.getterite.count)


def _pearl_choice(game: Game) -> Element:
    """What it holds most of; of equals, the one with the longest track."""
    return max(PEARL_CHOICES, key=lambda element: (game.counts[element], game.sheet.capacity[element]))


def _total_with(game: Game, element: Element) -> int:
    haul = game.haul()
    more = replace(
        haul,
        counts={**haul.counts, element: haul[element] + 1},
        getterite=haul.getterite + (_freshest_number(game),) * (element is Element.GETTERITE),
        pearl_choice=haul.pearl_choice or _pearl_choice(game),
    )
    return score_of(more).total
