"""One way to read a whole sheet, and what speaks against it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product
from math import inf

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.elements import Element
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import Mark, Markings, padded
from sheetkit.galactic.pieces import FACES, Roll
from sheetkit.galactic.referee import Prices, cheapest_rereading
from sheetkit.galactic.scoring import score_of
from sheetkit.judging.galactic.bookkeeping import miscounted, purchase_candidates, with_purchase
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.settling import odds
from sheetkit.judging.galactic.settling.choices import LABELS, Interpretation
from sheetkit.judging.galactic.settling.transcript import Transcript
from sheetkit.paper.fields import Group
from sheetkit.paper.reading import BLANK

# Steps of search at an effort of 1: for a whole sheet, for one account, and for one more among dots.
_SHEET_STEPS, _ACCOUNT_STEPS, _PROBE_STEPS = 200_000, 50_000, 5_000
_ANY_ROLL = {Roll(blue, white): 0.0 for blue, white in product(FACES, FACES)}


class Play(Enum):
    CLEAN = auto()
    UNPROVEN = auto()
    # As far as is known, it breaks a rule or leaves something out.
    FAULTY = auto()


@dataclass(frozen=True)
class Account:
    values: Interpretation
    # Of seeing these marks, if the values are true.
    reading_cost: float
    # Tracks that are miscounted and choices that are missing.
    slips: int
    # Of all but the digs.
    cost: float
    points: tuple[int, ...]
    play: Play = Play.FAULTY


class Accounts:
    """Makes the accounts of one sheet."""

    def __init__(self, transcript: Transcript, referee: CachedReferee) -> None:
        self._transcript, self._referee = transcript, referee
        self._steps_left = _SHEET_STEPS * referee.effort
        self._accounts: dict[tuple[str, ...], Account] = {}
        # By game: the allowance that was tried, and the values that it took to read otherwise.
        self._tried: dict[object, tuple[float, Interpretation | Play]] = {}
        self._cut_short: set[tuple[str, ...]] = set()

    def of(self, values: Interpretation) -> Account:
        key = tuple(values.values())
        if key not in self._accounts:
            sheet, prices = self._transcript.sheet, self._transcript.prices
            written = self._transcript.markings(values)
            markings = with_purchase(sheet, written)
            haul, excused = haul_of(sheet, markings), purchase_candidates(sheet, markings)
            slips = len(miscounted(sheet, markings, haul, excused)) + bool(excused)
            slips += haul[Element.GETTERITE] - len(haul.getterite)
            slips += bool(haul[Element.SPACE_PEARL]) and haul.pearl_choice is None
            reading_cost = sum(prices[name][value] for name, value in values.items())
            repeats = len(markings.getterite) - len(set(markings.getterite))
            # Only adding a circle is what the rulebook asks, but most players mark the shop too.
            cost = (
                reading_cost + odds.MISCOUNT_COST * slips + odds.REPEAT_COST * repeats + (markings != written)
            )
            points = tuple(score_of(haul).points.values())
            self._accounts[key] = Account(values, reading_cost, slips, cost, points)
        return self._accounts[key]

    def game_of(self, account: Account) -> Markings:
        return with_purchase(self._transcript.sheet, self._transcript.markings(account.values))

    def counted_faults(self, account: Account) -> int:
        """Those that no other label or die could mend."""
        game = self.game_of(account)
        plain = {cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in game.marks.items()}
        return self._referee.counted_faults(replace(game, marks=plain, rolls=(), getterite=()))

    def mended(self, account: Account, allowance: float, is_leader: bool) -> Account:
        """With the cheapest labels, dice and Getterite numbers that make a clean game, if there are any."""
        key = self._game_key(account)
        tried, mend = self._tried.get(key, (-inf, Play.FAULTY))
        if isinstance(mend, Play) and allowance > tried:
            mend = self._mend(account, allowance, is_leader)
            self._tried[key] = allowance, mend
        if isinstance(mend, Play):
            return replace(account, play=mend)
        return replace(self.of({**account.values, **mend}), play=Play.CLEAN)

    @property
    def has_given_up(self) -> bool:
        return bool(self._cut_short)

    def was_cut_short(self, account: Account) -> bool:
        """Whether it counts as faulty only because the search gave up."""
        return self._game_key(account) in self._cut_short

    def _game_key(self, account: Account) -> tuple[str, ...]:
        values = (value for name, value in account.values.items() if not name.startswith(Group.TRACK))
        return (*values, str(self.game_of(account).gold_purchase))

    def _mend(self, account: Account, allowance: float, is_leader: bool) -> Interpretation | Play:
        prices, referee = self._prices(account.values), self._referee
        steps = _ACCOUNT_STEPS if is_leader or prices.is_numbered else _PROBE_STEPS
        budget = Budget(min(steps * referee.effort, self._steps_left))
        try:
            game = cheapest_rereading(referee.sheet, self.game_of(account), prices, allowance, budget)
        except OutOfBudget:
            if not prices.is_numbered:
                return Play.UNPROVEN
            self._cut_short.add(self._game_key(account))
            return Play.FAULTY
        finally:
            self._steps_left -= budget.spent
        return self._changes(account.values, game) if game else Play.FAULTY

    def _prices(self, values: Interpretation) -> Prices:
        transcript = self._transcript

        def extra(name: str) -> dict[str, float]:
            prices = transcript.prices[name]
            return {value: max(0, price - prices[values[name]]) for value, price in prices.items()}

        def faces(name: str) -> dict[int, float]:
            prices = extra(name)
            either = {face: min(prices.get(str(face), inf), prices.get(BLANK, inf)) for face in FACES}
            return {face: price for face, price in either.items() if price < inf}

        def rolls(blue: str, white: str) -> dict[Roll, float]:
            if not (values[blue] and values[white]):
                return _ANY_ROLL
            pairs = product(faces(blue).items(), faces(white).items())
            return {Roll(one, other): price + more for (one, price), (other, more) in pairs}

        def numbers(name: str) -> dict[int, float]:
            # A number that was read otherwise on purpose stays.
            if values[name] != transcript.as_read[name]:
                return {int(values[name]): 0}
            return {int(value): price for value, price in extra(name).items() if value}

        return Prices(
            {
                cell: {Mark(value): price for value, price in extra(name).items() if value in LABELS}
                for name, cell in transcript.cells.items()
                if values[name] in LABELS and cell in transcript.sheet.mine.diggable
            },
            [
                {roll: 0} if roll else rolls(*names)
                for roll, names in zip(padded(self._referee.rolls), transcript.dice, strict=True)
            ],
            [numbers(name) for name in transcript.boxes if values[name]],
        )

    def _changes(self, values: Interpretation, game: Markings) -> Interpretation:
        transcript = self._transcript
        read = {name: game.marks[cell].value for name, cell in transcript.cells.items() if values[name]}
        boxes = (name for name in transcript.boxes if values[name])
        read |= zip(boxes, map(str, game.getterite), strict=True)
        for names, roll, given in zip(transcript.dice, game.rolls, padded(self._referee.rolls), strict=False):
            if roll and not given and all(values[name] for name in names):
                for name, face in zip(names, roll, strict=True):
                    prices = transcript.prices[name]
                    read[name] = min((str(face), BLANK), key=lambda value: prices.get(value, inf))
        return {name: value for name, value in read.items() if value != values[name]}
