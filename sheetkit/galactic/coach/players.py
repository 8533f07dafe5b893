"""The simple computer players: one that samples a few moves, and the greedy yardstick."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from random import Random
from typing import NamedTuple

from sheetkit.galactic.dealing.design import Design
from sheetkit.galactic.rules.mines import PEARL_CHOICES, Element
from sheetkit.galactic.rules.pieces import STRIDE, Pattern, Roll, bits_of
from sheetkit.galactic.rules.play import PASS, Game, Kind, Move, Offer, Power, legal_moves, offers, push
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import MAX_TRACK_CIRCLES, STANDARD_ROUNDS, Sheet, line_of


def roll_dice(random: Random, rounds: int = STANDARD_ROUNDS) -> tuple[Roll, ...]:
    return tuple(Roll(random.randint(1, 6), random.randint(1, 6)) for _ in range(rounds))


def is_hazard(sheet: Sheet | Design, element: Element) -> bool:
    """Whether its full track costs points."""
    line = sheet.scoring.get(line_of(element))
    return line is not None and line.points[-1] < 0


def wants_new_number(sheet: Sheet, different: int) -> bool:
    """Whether a player with so many different Getterite numbers can gain by another."""
    line = sheet.scoring[Element.GETTERITE]
    return max(map(line.value, range(different + 1, MAX_TRACK_CIRCLES + 1))) >= line.value(different)


def number_to_write(game: Game) -> int:
    pick = min if wants_new_number(game.sheet, len(set(game.getterite))) else max
    return pick(game.rolls[-1], key=game.getterite.count)


def promise(game: Game) -> float:
    """Points so far, and some credit for what pays later: elements, goals and bonus digs in hand."""
    held = sum(count for element, count in game.counts.items() if not is_hazard(game.sheet, element))
    return game.score().total + 2 * held + game.lines + game.boulders + 2 * len(game.waiting)


@dataclass(frozen=True)
class Player:
    """With one try it plays at random; with more it plays better."""

    tries: int = 12
    uranium_chance: float = 0.15
    value: Callable[[Game], float] = promise

    def play(self, sheet: Sheet, rolls: Sequence[Roll], random: Random) -> Game:
        game = Game(sheet)
        for roll in rolls:
            game.roll(*roll)
            while game.phase != "roll":
                moves = _by_kind(game, spends=random.random() < self.uranium_chance)
                tries = (self._tried(game.copy(), moves, random) for _ in range(self.tries))
                game = max(tries, key=self.value)
        return game

    def _tried(self, game: Game, moves: Sequence[Sequence[Move]], random: Random) -> Game:
        """One move, and the rest of its pattern."""
        push(game, random.choice(random.choice(moves)))
        while game.unlaid:
            push(game, random.choice(random.choice(_by_kind(game, False))))
        return game


def _by_kind(game: Game, spends: bool) -> list[list[Move]]:
    """So that a pattern with few places is drawn as often as one with many. It passes only if it must."""
    kinds: dict[tuple[int, object], list[Move]] = {}
    for move in legal_moves(game):
        is_idle = move.kind is not Kind.DIG and move.choice is None
        rank = 2 if move.uranium and not spends else int(is_idle)
        kinds.setdefault((rank, (move.source, move.uranium)), []).append(move)
        if Power.ANY_PATTERN in move.uranium and not spends and len(kinds) > 1:
            # These come last, and are many.
            break
    best = min(rank for rank, _ in kinds)
    return [moves for (rank, _), moves in kinds.items() if rank == best]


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
    """It takes the most elements, with the bonuses that a dig completes. A hazard counts as one less."""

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
        room = [element for element in Element if game.counts[element] < game.sheet.capacity[element]]
        worth = {each: -1 if is_hazard(game.sheet, each) else 1 for each in room}
        ruin = {each: -_RUIN * worth[each] for each in room if exploding and each is not Element.EXPLODIUM}
        gains = worth | ruin
        cells = {bit: whim + (gains.get(element, 0) if element else 0) for bit, element, whim in self.cells}
        goals = [(mask, sum(worth.get(paid, 0) for paid in goal.bonus)) for mask, goal in game.board.goals]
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
            ranked = {rest: _ranked(game, offer, tries, rest) for rest, tries in rivals.items()}
            best = {rest: list(islice(ways, self.width)) for rest, ways in ranked.items()}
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
        offered = [each for each in offered if not is_hazard(game.sheet, each)]
        return [Move(Kind.BUY, choice=max(offered, key=lambda each: _total_with(game, each), default=None))]
    if game.numbers_owed:
        return [Move(Kind.NUMBER, choice=number_to_write(game))]
    return [Move(Kind.PEARL, choice=_pearl_choice(game))] if game.pearl_choice_owed else []


def _pearl_choice(game: Game) -> Element:
    """What it holds most of, and of equals the one with the longest track. For a hazard, the reverse."""
    pick = min if is_hazard(game.sheet, Element.SPACE_PEARL) else max
    return pick(PEARL_CHOICES, key=lambda element: (game.counts[element], game.sheet.capacity[element]))


def _total_with(game: Game, element: Element) -> int:
    haul = game.haul()
    more = replace(
        haul,
        counts={**haul.counts, element: haul[element] + 1},
        getterite=haul.getterite + (number_to_write(game),) * (element is Element.GETTERITE),
        pearl_choice=haul.pearl_choice or _pearl_choice(game),
    )
    return score_of(more).total
