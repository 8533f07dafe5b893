"""The likeliest way to read a whole sheet, given that the reader errs far more often than a player cheats."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import combinations, product
from math import exp, inf

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.formats.fields import Group, parse
from sheetkit.galactic.formats.pages import BLANK
from sheetkit.galactic.judge import odds
from sheetkit.galactic.judge.bookkeeping import miscounted, purchase_candidates, with_purchase
from sheetkit.galactic.judge.dice import CachedReferee, overruled
from sheetkit.galactic.judge.transcript import DUG, EXPLODED, LABELS, Interpretation, Transcript, is_label
from sheetkit.galactic.referee import Prices, cheapest_rereading, misfit_rounds
from sheetkit.galactic.rules.mine import Element
from sheetkit.galactic.rules.pieces import FACES, Roll
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheet import Mark, Markings, haul_of, padded
from sheetkit.scores import Verdict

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
            different, line = len(set(markings.getterite)), sheet.scoring[Element.GETTERITE]
            # House rules may give no reason to take a new number.
            repeats = (len(markings.getterite) - different) * (line.points[-1] > line.points[0])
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
                for roll, names in zip(padded(self._referee.rolls), transcript.dice, strict=False)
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


# These bound the work on a sheet that is a mess. It ends with doubts, not with a search that never ends.
_MOST_SINGLES, _MOST_PAIRED, _MOST_MOVES = 150, 8, 16
# Beside the confident misreadings, a little is allowed for unsure marks.
_SLACK = 1.5
_NO_SEARCH = -1.0


class ReadingSearch:
    """Climbs from the sheet as read, by one or two changes that bear on the score.

    For each account, the referee finds the cheapest labels and dice. Dearer ones are tried only if need be.
    """

    def __init__(self, transcript: Transcript, referee: CachedReferee, thorough: bool) -> None:
        self._transcript, self._referee, self._thorough = transcript, referee, thorough
        self.accounts = Accounts(transcript, referee)
        # How much more than the start's marks an account's may cost, to be mended.
        self._reach = _NO_SEARCH
        # The circles and counting settle most things, and need no search.
        self._start = self._outline = self.accounts.of(transcript.as_read)
        self.best = self._start
        self._climb()
        self._start = self.best
        self.best = self._as_ruled(self._start)
        if self.best.play is Play.FAULTY and (plainer := self._with_plain_marks()).play is Play.CLEAN:
            self._start = self._outline = self.best = plainer
        self._ruled = self.best
        # Every reading within this reach has been tried.
        self._covered = 0.0
        for reach in self._reaches():
            self._reach = reach
            self._climb()
            if not self.accounts.has_given_up:
                self._covered = reach
            if self.best.play is not Play.FAULTY:
                break

    @property
    def is_cut_short(self) -> bool:
        """Whether the search gave up on readings that a finding must rule out."""
        unproven = self.accounts.mended(self._start, 0, True).play is Play.UNPROVEN
        needed = odds.MISREAD_COST + self._likely_cost
        return unproven or (self.accounts.has_given_up and self._covered < needed)

    def rivals(self, margin: float) -> Iterator[Account]:
        """The accounts that cost at most `margin` more than the best, and have another score."""
        ceiling = self._cost(self.best) + margin
        self._reach = self._fault_cost if self.best.play is Play.FAULTY else inf
        for outline in self._neighbours(ceiling):
            if outline.points == self.best.points:
                continue
            rival = self._judged(outline, ceiling)
            if self.best.play is not Play.FAULTY and self.accounts.was_cut_short(outline):
                rival = replace(rival, play=Play.UNPROVEN) if rival.play is Play.FAULTY else rival
            if self._cost(rival) <= ceiling:
                yield rival

    def other_clearings(self) -> Iterator[Account]:
        """The accounts that do without a fault by an unclear mark, however much dearer than the best."""
        self._reach, self._outline = self._fault_cost, self._start
        ceiling = self._start.cost + self._fault_cost
        for outline in self._neighbours(ceiling, by_looks=True):
            if (
                rival := self._judged(outline, ceiling)
            ).play is not Play.FAULTY and rival.slips <= self.best.slips:
                yield rival

    def _as_ruled(self, account: Account) -> Account:
        ruling = self._referee.try_out(self.accounts.game_of(account))
        if ruling.verdict is Verdict.ILLEGAL or ruling.faults:
            return account
        return replace(account, play=Play.CLEAN if ruling.verdict is Verdict.LEGAL else Play.UNPROVEN)

    def _with_plain_marks(self) -> Account:
        """A 1 may be a line. Among dots and lines, the search for the cheapest labels is too slow to tell."""
        values, choices = self._start.values, self._transcript.choices
        plain = {
            name: DUG
            for name in self._transcript.cells
            if is_label(name, values[name]) and choices[name].costs.get(DUG, inf) < odds.UNSURE_COST
        }
        return self._as_ruled(self.accounts.of({**values, **plain})) if plain else self.best

    def _reaches(self) -> Iterator[float]:
        if self.best.play is not Play.FAULTY:
            yield odds.SETTLED_COST if self.best.play is Play.UNPROVEN and not self.best.slips else inf
            return
        yield odds.SETTLED_COST
        yield (reach := odds.MISREAD_COST + _SLACK)
        while self._thorough and (reach := reach + odds.MISREAD_COST / 2) < self._fault_cost:
            yield reach
        if self._thorough:
            yield self._fault_cost

    @cached_property
    def _fault_cost(self) -> float:
        """Each round that fits nothing may be one more misreading."""
        game = self.accounts.game_of(self._start)
        game = replace(game, rolls=overruled(game.rolls, self._referee.rolls))
        misfits = len(misfit_rounds(self._referee.sheet, game)[0])
        cost = max(odds.MISREADINGS, misfits + 1) * odds.MISREAD_COST + self._likely_cost
        return min(cost, odds.MOST_MISREADINGS * odds.MISREAD_COST) + _SLACK

    @cached_property
    def _likely_cost(self) -> float:
        """For the labels and dice that the reader itself expects to have wrong."""
        return odds.COST_OF_A_LIKELY_MISREADING * sum(
            1 - 1 / sum(exp(-cost) for cost in choice.costs.values())
            for name, choice in self._transcript.choices.items()
            if is_label(name, choice.best)
        )

    def _cost(self, account: Account) -> float:
        if account.play is not Play.FAULTY:
            return account.cost + odds.UNPROVEN_COST * (account.play is Play.UNPROVEN)
        searched = self._reach != _NO_SEARCH
        counted = self.accounts.counted_faults(account)
        return account.cost + (self._fault_cost if searched else 0) + odds.COUNTED_COST * counted

    def _climb(self) -> None:
        for _ in range(_MOST_MOVES):
            before, ceiling = self._outline, self._cost(self.best)
            for outline in (before, *self._neighbours(ceiling)):
                if outline.cost < ceiling:
                    rival = self._judged(outline, ceiling)
                    if (cost := self._cost(rival)) < ceiling - 1e-9:
                        self._outline, self.best, ceiling = outline, rival, cost
            if self._outline is before:
                return

    def _judged(self, outline: Account, ceiling: float) -> Account:
        if self._reach == _NO_SEARCH:
            return outline
        game, ruled = (replace(self.accounts.game_of(each), tracks={}) for each in (outline, self._ruled))
        if game == ruled and self._ruled.play is Play.CLEAN:
            return replace(outline, play=Play.CLEAN)
        allowance = min(ceiling - outline.cost, self._reach - outline.reading_cost + self._start.reading_cost)
        judged = self.accounts.mended(outline, allowance, game == ruled) if allowance >= 0 else outline
        # Of the game that the referee has ruled on, a search that finds nothing says nothing new.
        return (
            replace(outline, play=self._ruled.play)
            if game == ruled and judged.play is not Play.CLEAN
            else judged
        )

    def _neighbours(self, ceiling: float, by_looks: bool = False) -> list[Account]:
        """With one or two choices read otherwise, and no labels mended. The cheapest first."""
        values, room = self._outline.values, ceiling - self._outline.reading_cost
        if self._reach == _NO_SEARCH:
            room = min(room, odds.SETTLED_COST)
        changes = sorted(change for change in self._changes(values, by_looks) if change[0] <= room)
        crosses = [change for change in changes[_MOST_PAIRED:] if values[change[1]] == EXPLODED]
        pairs = (*combinations(changes[:_MOST_PAIRED], 2), *combinations(crosses, 2))
        groups = [
            *([change] for change in changes[:_MOST_SINGLES]),
            *(pair for pair in pairs if pair[0][1] != pair[1][1] and pair[0][0] + pair[1][0] <= room),
        ]
        found = (self.accounts.of({**values, **{name: new for _, name, new in group}}) for group in groups)
        return sorted((each for each in found if each.cost <= ceiling), key=lambda each: each.cost)

    def _changes(self, values: Interpretation, by_looks: bool) -> Iterator[tuple[float, str, str]]:
        for name, prices in self._transcript.prices.items():
            if len(prices) == 1 or (group := parse(name).group) is Group.ROLL:
                continue
            value = values[name]
            others = [other for other in prices if other != value]
            if group is Group.CELL:
                # Which label a dug cell has is for the referee.
                labels = sorted((other for other in prices if other in LABELS), key=prices.__getitem__)
                others = [other for other in others if other not in LABELS] + labels[: value not in LABELS]
            for other in others:
                if not by_looks or prices[other] not in (odds.MISREAD_COST, odds.MISREAD_BOX_COST):
                    yield prices[other] - prices[value], name, other
