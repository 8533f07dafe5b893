"""Finds good rounds by playing many games at once. Its budget is in games, so no clock decides.

The arrays can overlook a tight fit, so every game that is shown is played again by the rules.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.random import Generator

from sheetkit.galactic.coach import arrays
from sheetkit.galactic.coach.arrays import Array, Field, Games, Prices, Weight
from sheetkit.galactic.coach.players import number_to_write
from sheetkit.galactic.rules.mines import GOLD_FOR_PURCHASE, PEARL_CHOICES, Element
from sheetkit.galactic.rules.pieces import FACES, SINGLE, Die, Pattern, Roll, mask_of, shapes_of
from sheetkit.galactic.rules.play import Dig, Game, Kind, Move, Power, Step, legal_moves, push
from sheetkit.galactic.rules.sheets import BONUS_MARKS, MAX_PIECES, Markings, Sheet

# The price of what cannot be done: more than any pattern is worth.
_BARRED = 2**20
_GOLD, _EXPLODIUM = arrays.COLUMN[Element.GOLD], arrays.COLUMN[Element.EXPLODIUM]
# Trial games spend a Uranium on another pattern only where none fits, or in so many last rounds.
_LATE_ROUNDS = 3


def play_out(field: Field, games: Games, rolls: Array) -> Array:
    """Gives their totals. `rolls` has blue and white for each game and each round of a whole game."""
    while len(rows := np.flatnonzero(games.round < field.sheet.rounds)):
        some = games.take(rows)
        play_round(field, some, rolls[rows, some.round])
        games.put(rows, some)
    return arrays.totals_of(field, games)


def play_round(field: Field, games: Games, roll: Array, whims: Array | None = None) -> None:
    """`whims` are added to the cells' prices, to see other ways than the usual."""
    games.round[:] += 1
    prices = _priced(field, games, roll, whims)
    held = games.counts[:, arrays.URANIUM] - games.spent
    offered = field.offered[0, roll[:, 0]] | field.offered[1, roll[:, 1]]
    choice = _Choice(field, games, prices)
    for index, option in enumerate(field.options):
        bias = prices.weights[:, Weight.PIECES] * len(option)
        choice.consider(np.flatnonzero(offered[:, index]), index, option, bias)
    is_stuck = ~choice.fits_unflown
    choice.consider(np.flatnonzero(is_stuck), single_code(field), (SINGLE,), np.zeros(games.size))
    # A row with no whims plays as a trial game does, so a way's trial can be played again.
    is_thorough = games.round == field.sheet.rounds
    is_thorough |= whims is not None and whims.any(axis=1)
    may_pick = (held > 0) & (is_stuck | is_thorough | (games.round > field.sheet.rounds - _LATE_ROUNDS))
    for index, option in enumerate(field.options if may_pick.any() else ()):
        rows = np.flatnonzero(may_pick & ~offered[:, index] & (is_thorough | (len(option) > 1)))
        bias = prices.weights[:, Weight.PIECES] * len(option) - choice.uranium_for(Weight.ANY_PATTERN)
        choice.consider(rows, len(field.options) + index, option, bias, paid=1)
    choice.make(roll)
    finish_round(field, games, roll, whims)


def finish_round(field: Field, games: Games, roll: Array, whims: Array | None = None) -> None:
    """Digs the bonus pieces, one at a time."""
    while len(rows := np.flatnonzero((arrays.earned_by(field, games.counts) > games.settled).any(axis=1))):
        some = games.take(rows)
        earned = arrays.earned_by(field, some.counts)
        prices = _priced(field, some, roll[rows], None if whims is None else whims[rows])
        choice = _Choice(field, some, prices)
        is_waiting = earned > some.settled
        for kind in np.flatnonzero(is_waiting.any(axis=0)).tolist():
            element, piece = field.bonuses[kind]
            explodes = element is Element.EXPLODIUM
            bias = prices.weights[:, Weight.EXPLODE_FIRST] * explodes
            bias -= prices.weights[:, Weight.SMALL_FIRST] * len(piece)
            waiting = np.flatnonzero(is_waiting[:, kind])
            choice.consider(waiting, single_code(field) + 1 + kind, (piece,), bias, explodes=explodes)
        # What fits only by flying may be left, and what does not fit is lost.
        choice.code[~choice.fits_unflown & (choice.gain <= 0)] = -1
        placed = choice.code >= 0
        some.settled[~placed] = earned[~placed]
        some.settled[placed, choice.code[placed] - single_code(field) - 1] += 1
        choice.make(roll[rows])
        games.put(rows, some)


def single_code(field: Field) -> int:
    """In a log, the options come first, then each with a Uranium, the single square, and the bonus pieces."""
    return 2 * len(field.options)


def _priced(field: Field, games: Games, roll: Array, whims: Array | None) -> Prices:
    prices = arrays.prices_of(field, games, 1 << roll[:, 0] | 1 << roll[:, 1])
    if whims is None:
        return prices
    return prices._replace(dug=prices.dug + whims, exploded=prices.exploded + whims)


class _Choice:
    """The best move so far, in each game."""

    def __init__(self, field: Field, games: Games, prices: Prices) -> None:
        self._field, self._games, self._prices = field, games, prices
        self.code, self.fits_unflown = np.full(games.size, -1), np.zeros(games.size, bool)
        self.gain, self._value = np.zeros(games.size), np.full(games.size, -np.inf)
        self._cells, self._spent = np.zeros_like(games.filled), np.zeros(games.size, np.int64)
        self._spots, self._explodes = np.full((games.size, MAX_PIECES), -1), np.zeros(games.size, bool)
        self._held = games.counts[:, arrays.URANIUM] - games.spent
        self._fare = arrays.exact(self.uranium_for(Weight.FLIGHT).clip(1))
        is_blank = ~games.filled.any(axis=1, keepdims=True)
        self._reach = np.where(is_blank, field.open, games.filled @ field.beside)
        self._dug, self._exploded = (each - _BARRED * games.filled for each in prices[:2])

    def uranium_for(self, use: Weight) -> Array:
        weights = self._prices.weights
        return np.asarray(weights[:, use] + weights[:, Weight.POINT] * self._field.unused_uranium)

    def consider(
        self, rows: Array, code: int, pattern: Pattern, bias: Array, paid: int = 0, explodes: bool = False
    ) -> None:
        field = self._field
        if not len(rows) or not all(field.spots[piece].masks for piece in pattern):
            return
        prices, reach = (self._exploded if explodes else self._dug)[rows], self._reach[rows]
        each, may_fly = np.arange(len(rows)), self._held[rows] > paid
        gain, spots, cells = np.zeros(len(rows)), np.full((len(rows), MAX_PIECES), -1), np.zeros_like(prices)
        for index, piece in enumerate(pattern):
            places = field.spots[piece]
            near = prices @ places.by_cell
            near -= (reach @ places.by_cell == 0).astype(np.float32) * _BARRED
            best = near.argmax(axis=1)
            value = near[each, best]
            if index == 0:
                flies = np.zeros(len(rows), bool)
                is_near = value > -_BARRED / 2
                if len(able := np.flatnonzero(may_fly)) and len(places.open):
                    far = prices[able] @ places.open_by_cell
                    far_value = far.max(axis=1) - self._fare[rows[able]]
                    flies[able] = far_value > value[able]
                    best[flies] = places.open[far.argmax(axis=1)][flies[able]]
                    value[flies] = far_value[flies[able]]
            gain += value
            spots[:, index] = best
            cells += places.cells[best]
            if index + 1 < len(pattern):
                prices = prices - _BARRED * places.cells[best]
                reach = (self._games.filled[rows] + cells) @ field.beside
        fits = gain > -_BARRED / 2
        self.fits_unflown[rows] |= fits & is_near & (not paid)
        better = fits & (gain + bias[rows] > self._value[rows])
        won = rows[better]
        self._value[won], self.gain[won], self.code[won] = (gain + bias[rows])[better], gain[better], code
        self._cells[won], self._spots[won] = cells[better], spots[better]
        self._spent[won], self._explodes[won] = paid + flies[better], explodes

    def make(self, roll: Array) -> None:
        field, games, made = self._field, self._games, self.code >= 0
        cells, was_open = self._cells * made[:, None], arrays.lacking_of(field, games) > 0
        games.filled[:] += cells
        games.spent[:] += self._spent * made
        found = cells @ field.ore
        found[self._explodes, :_EXPLODIUM], found[self._explodes, _EXPLODIUM + 1 :] = 0, 0
        found += (was_open & (arrays.lacking_of(field, games) == 0)) @ field.goal_pay
        np.minimum(games.counts + found.astype(np.int64), field.capacity, out=games.counts)
        self._choose(roll)
        for index in range(MAX_PIECES if games.log.shape[1] else 0):
            rows = np.flatnonzero(made & (self._spots[:, index] >= 0))
            entries = np.column_stack([games.round, self.code, self._spots[:, index]])
            games.log[rows, games.logged[rows]] = entries[rows]
            games.logged[rows] += 1

    def _choose(self, roll: Array) -> None:
        field, games = self._field, self._games
        may_buy = (games.counts[:, _GOLD] >= GOLD_FOR_PURCHASE) & (games.purchase == arrays.NOT_YET)
        if len(rows := np.flatnonzero(may_buy)):
            for_sale = field.shop & (games.counts[rows] < field.capacity)
            prices = np.where(for_sale, self._prices.elements[rows], -np.inf)
            best, buys = prices.argmax(axis=1), prices.max(axis=1) >= 0
            games.purchase[rows] = np.where(buys, best, arrays.DECLINED)
            games.counts[rows, best] += buys
        while len(rows := np.flatnonzero(games.counts[:, arrays.GETTERITE] > games.numbered)):
            numbers, (blue, white) = games.numbers[rows], 1 << roll[rows].T
            takes_blue = (numbers & blue == 0) == field.wants_number[np.bitwise_count(numbers)]
            games.numbers[rows] |= np.where(takes_blue, blue, white)
            games.numbered[rows] += 1
        chooses = (games.counts[:, arrays.PEARL] > 0) & (games.pearl == arrays.NOT_YET)
        games.pearl[chooses] = self._prices.worth.pearl[chooses]


# Numbered marks leave few ways, so this only ends the work on a sheet that is all faults.
_MOST_POSITIONS = 2000


def after_logged_round(field: Field, game: Game, rows: Games, row: int, roll: Roll | None = None) -> Game:
    """Without a roll, the rest of the round. Where the log has overlooked a move, any legal one is made."""
    game = game.copy()
    if roll:
        game.roll(*roll)
    logged = [(code, spot) for round, code, spot in rows.log[row, : rows.logged[row]] if round == game.round]
    while game.phase != "roll":
        if next(legal_moves(game)).kind not in (Kind.DIG, Kind.PASS):
            push(game, _choice_of(list(legal_moves(game)), game, rows, row))
            continue
        wanted = _logged_move(field, game, *logged.pop(0)) if logged else None
        push(game, wanted or min(legal_moves(game), key=lambda move: len(move.uranium)))
    return game


def _logged_move(field: Field, game: Game, code: int, spot: int) -> Move | None:
    """None if it is not legal. Of two that match, the first spends less Uranium."""
    bonus, pattern = _logged(field, code)
    piece, *rest = pattern[len(game.laid) :] or pattern
    masks = field.spots[piece].masks[spot : spot + 1]
    there = (move for move in legal_moves(game) if move.mask in masks)
    matches = (move for move in there if (shapes_of(move.rest), _bonus(move)) == (shapes_of(rest), bonus))
    return next(matches, None)


def _logged(field: Field, code: int) -> tuple[Element | None, Pattern]:
    if code > single_code(field):
        element, piece = field.bonuses[code - single_code(field) - 1]
        return element, (piece,)
    return None, (SINGLE,) if code == single_code(field) else field.options[code % len(field.options)]


def _bonus(move: Move | Step) -> Element | None:
    return move.source if isinstance(move.source, Element) else None


def _choice_of(moves: Sequence[Move], game: Game, rows: Games, row: int) -> Move:
    if moves[0].kind is Kind.NUMBER:
        return Move(Kind.NUMBER, choice=number_to_write(game))
    chosen = (rows.purchase if moves[0].kind is Kind.BUY else rows.pearl)[row]
    elements = ((move, move.choice) for move in moves if isinstance(move.choice, Element))
    return next((move for move, element in elements if arrays.COLUMN[element] == chosen), moves[-1])


def replayed(sheet: Sheet, markings: Markings, steps: Sequence[Step], rolls: Sequence[Roll]) -> list[Game]:
    """The blank sheet, and the game after each round. A round that owes a bonus dig is left open."""
    games = [Game(sheet)]
    for roll in rolls:
        game = closed(games[-1])
        game.roll(*roll)
        own = [step for step in steps if step.round == game.round]
        digs = [Dig(step.cells, Power.FLY in step.uranium) for step in own]
        rolled = sum(not _bonus(step) for step in own)
        if not rolled:
            game.leave_out_pattern()
        elif isinstance(own[0].source, Die):
            game.dig_pattern(own[0].source, digs[:rolled], Power.ANY_PATTERN in own[0].uranium)
        else:
            game.dig_single(digs[0])
        _choose_as_written(game, markings)
        for step, dig in zip(own[rolled:], digs[rolled:], strict=True):
            assert isinstance(step.source, Element)
            game.dig_bonus(step.source, dig)
            _choose_as_written(game, markings)
        games.append(game if game.bonus_owed() else closed(game))
    return games


def closed(game: Game) -> Game:
    """A copy, without the bonus digs that its player has left out."""
    game = game.copy()
    if game.phase != "roll":
        game.leave_out_bonuses()
        game.end_round()
    return game


def _choose_as_written(game: Game, markings: Markings) -> None:
    if game.may_buy:
        game.buy(markings.gold_purchase if markings.gold_purchase in game.sheet.gold_shop else None)
    while game.numbers_owed:
        written, roll = markings.getterite[len(game.getterite) :], game.rolls[-1]
        game.enter_getterite(next((number for number in written if number in roll), roll.blue))
    if game.pearl_choice_owed:
        game.choose_pearl(markings.pearl_choice or PEARL_CHOICES[0])


def legal_start(sheet: Sheet, markings: Markings) -> list[Game]:
    """As `replayed`, for as many rounds as the dice and the numbered marks make a legal game."""
    return max(islice(_starts([Game(sheet)], markings), _MOST_POSITIONS), key=len)


def _starts(games: list[Game], markings: Markings) -> Iterator[list[Game]]:
    yield games
    game = games[-1].copy()
    if game.round < len(markings.rolls) and (roll := markings.rolls[game.round]):
        game.roll(*roll)
        numbered = mask_of(cell for cell, mark in markings.marks.items() if mark.round == game.round)
        for after in _rounds_as_marked(game, markings, set()):
            yield from _starts([*games, after], markings) if not numbered & ~after.filled else [games]


def _rounds_as_marked(game: Game, markings: Markings, seen: set[object]) -> Iterator[Game]:
    _choose_as_written(game, markings)
    if game.phase == "roll" or (game.phase == "collect" and not game.bonus_owed()):
        yield closed(game)
    for move in legal_moves(game):
        labels = (str(game.round), BONUS_MARKS[bonus] if (bonus := _bonus(move)) else "")
        if move.kind is Kind.DIG and all(markings.marks.get(cell, "-") in labels for cell in move.cells):
            push(after := game.copy(), move)
            laid = frozenset(cell for dig in after.laid for cell in dig.cells)
            position = (after.filled, laid, after.unlaid, after.waiting, after.uranium_used)
            if position not in seen and after.uranium_used <= markings.uranium_used:
                seen.add(position)
                yield from _rounds_as_marked(after, markings, seen)


# The ways that are drawn for each place in the first heat, and for the last round, which needs no heats.
_WAYS_A_PLACE, _LAST_WAYS = 4, 640
# How far their whims move a cell's price.
_WHIMS = (2, 4, 6, 9, 14)
# In each heat, so many ways are left, and each is played on with so many sets of dice.
_HEATS = ((40, 8), (12, 24), (4, 64))
_REVIEW_HEATS, _DUEL = ((14, 10),), 64
# A mistake costs so many standard errors, and so many points besides. The points allow for the games being
# played on by a weaker player than the coach, who may not see what a good plan was for.
_ERRORS, _POINTS = 2, 4
# With the dice known: the positions that are kept after a round, and the ways that are tried from them.
_BEAM, _BEAM_WAYS = 12, 360
# Each style plays so many games, and must lead by so many standard errors.
_STYLE_GAMES, _STYLE_ERRORS = 12, 1.5
# The planner plays hundreds of games for one report, so it draws this share of the ways for its last round.
PLANNER_EFFORT = 0.025


class Search:
    def __init__(self, sheet: Sheet, effort: float = 1, seed: int = 0, style: Array | None = None) -> None:
        self.field, self._effort, self._seed = Field(sheet), effort, seed
        self.style = self._best_style() if style is None else style

    def rows_of(self, *games: Game) -> Games:
        return arrays.planned(self.field, Games.of(self.field, games, self.style))

    def good_round(self, game: Game, roll: Roll) -> Game:
        """The game after it, and after the bonus digs that were still owed. No later dice are looked at."""
        if game.phase != "roll":
            rows = self.rows_of(game)
            finish_round(self.field, rows, np.array([game.rolls[-1]]))
            game = after_logged_round(self.field, game, rows, 0)
        return self._winners([(game, roll)], _HEATS, self._random(game))[0]

    def worth_of_elements(self, game: Game) -> Array:
        return np.asarray(arrays.prices_of(self.field, self.rows_of(game), np.zeros(1, np.int64)).elements[0])

    def quick_game(self, game: Game, rolls: Sequence[Roll]) -> Game:
        """By the prices alone, but for the last round, where it takes the way that scores most."""
        rows = self.rows_of(game)
        for roll in rolls:
            if game.round == game.sheet.rounds - 1:
                return self.good_round(game, roll)
            # With whims, however slight, it weighs a Uranium for another pattern in every round.
            play_round(self.field, rows, np.array([roll]), whims=np.full_like(rows.filled, 1 / arrays.GRAIN))
            game = after_logged_round(self.field, game, rows, 0, roll)
            # The rules may have made a move that the arrays overlooked.
            rows = Games.of(self.field, [game], self.style)._replace(chances=rows.chances)
        return game

    def par(self, rolls: Sequence[Roll]) -> Game:
        game = Game(self.field.sheet)
        for roll in rolls:
            (game,) = self._winners([(game, roll)], _REVIEW_HEATS, self._random(game))
        return game

    def compared(self, rounds: Sequence[tuple[Game, Game]]) -> Iterator[tuple[Game, float]]:
        """For games before and after a round: a good round, and what the played one clearly loses, or 0.

        All are tried together, as a batch costs much whatever its size. None depends on the others.
        """
        random = np.random.default_rng(self._seed)
        turns = [(before, after.rolls[-1]) for before, after in rounds]
        betters = self._winners(turns, _REVIEW_HEATS, random)
        rivals = self.rows_of(*betters, *(after for _, after in rounds))
        # On fresh dice, as those that picked the winners flatter them.
        gains = np.subtract(*np.split(self._totals(rivals, self._scaled(_DUEL), random), 2))
        for better, its in zip(betters, gains, strict=True):
            loss, noise = float(its.mean()), its.std() / np.sqrt(len(its))
            yield better, loss if loss >= _ERRORS * noise + _POINTS else 0

    def best_found(self, rolls: Sequence[Roll]) -> Game:
        """With all the dice known."""
        start, dice = Game(self.field.sheet), np.array(rolls)
        beam, random = self.rows_of(start), self._random(start)
        for roll in rolls:
            ways = self._ways(beam, roll, self._scaled(_BEAM_WAYS), random)
            totals = play_out(self.field, ways.without_log().repeated(1), np.tile(dice, (ways.size, 1, 1)))
            beam = ways.take(np.argsort(-totals, kind="stable")[:_BEAM])
        games = []
        for row, total in enumerate(arrays.totals_of(self.field, beam)):
            games.append(start)
            for roll in rolls:
                games[-1] = after_logged_round(self.field, games[-1], beam, row, roll)
            # The rest are needed only where the arrays have overlooked a move.
            if games[-1].score().total >= total:
                break
        return max(games, key=lambda game: game.score().total)

    def _best_style(self) -> Array:
        """The tuned one, unless another plays this sheet clearly better."""
        rivals, start = arrays.styles(), Game(self.field.sheet)
        games = Games.of(self.field, [start], rivals[0]).repeated(len(rivals))._replace(style=rivals)
        totals = self._totals(arrays.planned(self.field, games), _STYLE_GAMES, self._random(start))
        gains = totals - totals[0]
        sure_gains = gains.mean(axis=1) - _STYLE_ERRORS * gains.std(axis=1) / np.sqrt(_STYLE_GAMES)
        return np.asarray(rivals[sure_gains.argmax()])

    def _winners(
        self, turns: Sequence[tuple[Game, Roll]], heats: Sequence[tuple[int, int]], random: Generator
    ) -> list[Game]:
        """For each game and roll, the game after the way that wins the heats."""
        entrants = [self._entrants(game, roll, heats[0][0]) for game, roll in turns]
        turn = np.repeat(np.arange(len(turns)), [each.size for each in entrants])
        joined = Games(*map(np.concatenate, zip(*entrants, strict=True)))
        ways, sums = arrays.planned(self.field, joined), np.zeros(len(turn))

        def leaders(count: int) -> Array:
            order = np.argsort(-sums, kind="stable")
            return np.concatenate([order[turn[order] == each][:count] for each in range(len(turns))])

        for left, dice in heats if ways.size > len(turns) else ():
            rows = leaders(left)
            ways, turn, sums = ways.take(rows), turn[rows], sums[rows]
            sums += self._totals(ways, self._scaled(dice), random).sum(axis=1)
        won = zip(turns, leaders(1), strict=True)
        return [after_logged_round(self.field, game, ways, row, roll) for (game, roll), row in won]

    def _entrants(self, game: Game, roll: Roll, places: int) -> Games:
        start, random = self.rows_of(game), self._random(game)
        if game.round == game.sheet.rounds - 1:
            ways = self._ways(start, roll, self._scaled(_LAST_WAYS), random)
            return ways.take([int(arrays.totals_of(self.field, ways).argmax())])
        ways = self._ways(start, roll, self._scaled(_WAYS_A_PLACE * places), random)
        return ways.take(np.arange(min(ways.size, places)))

    def _ways(self, starts: Games, roll: Roll, count: int, random: Generator) -> Games:
        """Different positions after the round: first each start's usual one, then by rising whims."""
        count = max(count, starts.size)
        ways = starts.take(np.arange(count) % starts.size)
        reach = np.take(_WHIMS, np.arange(count) * len(_WHIMS) // count)
        reach[: starts.size] = 0
        whims = random.integers(-64, 65, (2, count, self.field.size)).sum(axis=0) * reach[:, None] / 64
        play_round(self.field, ways, np.tile(roll, (count, 1)), whims.astype(np.float32))
        return ways.take(ways.distinct())

    def _totals(self, ways: Games, count: int, random: Generator) -> Array:
        """A row for each way. All meet the same dice, in which each face is as common as the others."""
        faces = np.resize(random.permutation(FACES), count)[:, None, None]
        dice = random.permuted(np.tile(faces, (1, self.field.sheet.rounds, 2)), axis=0)
        totals = play_out(self.field, ways.without_log().repeated(count), np.tile(dice, (ways.size, 1, 1)))
        return totals.reshape(ways.size, count)

    def _scaled(self, count: int) -> int:
        return max(2, round(count * self._effort))

    def _random(self, game: Game) -> Generator:
        return np.random.default_rng([self._seed, game.round])


def planners_game(sheet: Sheet, rolls: Sequence[Roll], style: Array | None = None) -> Game:
    """The strong computer player, which the balance report calls the planner. It sees no later dice."""
    return Search(sheet, PLANNER_EFFORT, style=style).quick_game(Game(sheet), rolls)
