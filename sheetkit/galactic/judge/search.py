"""The cheapest ways to read a whole sheet. A reading costs the sum of its marks, its slips and its game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf

from sheetkit.budget import Budget, OutOfBudget
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.pages import BLANK
from sheetkit.galactic.judge.bookkeeping import crosses_to_spare, miscounted, purchase_candidates
from sheetkit.galactic.judge.dice import CachedReferee, overruled
from sheetkit.galactic.judge.transcripts import (
    DUG,
    EXPLODED,
    LABELS,
    MISREAD_COST,
    PEARL_CHOICE,
    SETTLED_COST,
    TRUSTED_COST,
    UNSURE_COST,
    Interpretation,
    Transcript,
    cost_of,
    is_label,
)
from sheetkit.galactic.referee import Prices, cheapest_rereading, misfit_rounds
from sheetkit.galactic.referee.puzzle import ALL_ROLLS
from sheetkit.galactic.rules.mines import Cell, Element
from sheetkit.galactic.rules.pieces import Roll
from sheetkit.galactic.rules.scoring import score_of
from sheetkit.galactic.rules.sheets import Haul, Mark, Markings, haul_of, padded
from sheetkit.scores import Verdict

# A reading is near the best with this share of its chance: with other Getterite numbers, and with the same.
_MARGIN, _MARKS_MARGIN = cost_of(0.01), cost_of(0.02)
# A miscount or a missing choice. The price includes the margin, so no reading without the slip is near.
_SLIP_COST = 9.5
# A broken rule that no label or die bears on costs a confident misreading and an unsure one. Any other costs
# between so many confident misreadings. Both cost more on a sheet that is hard to read.
_FAULT_COST, _MISREADINGS = MISREAD_COST + 5.5, (2, 4)
_LIKELY_MISREADING_COST, _SLACK = 3.0, 0.6
# On top of that, for each fault so plain that counting shows it.
_COUNTED_COST = 5.0
# A game that the referee can neither find nor rule out.
_UNPROVEN_COST = 1.5
# Players take a new Getterite number when a die shows one, and most mark their purchase in the shop.
_UNUSUAL_COST = 0.8

# The referee's steps at an effort of 1: for a whole sheet, for one search, and for one more among dots.
_SHEET_STEPS, _SEARCH_STEPS, _PROBE_STEPS = 200_000, 50_000, 5_000
# On a sheet that is a mess, only the changes to the leading outline are tried beyond so many.
_MOST_OUTLINES = 600
# The referee's work grows fast with what it may spend, so it is allowed this much more each time.
_RAISE = 3.75
# With more labels to a dot than this, the referee is quick. With fewer, so many slips are tried first.
_FEW_DOTS, _TRIALS = 4, 4

_Changes = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Account:
    """One way to read the sheet."""

    values: Interpretation
    # With the purchase that the circles show.
    game: Markings
    points: tuple[int, ...]
    # Tracks that are miscounted and choices that are missing.
    slips: int
    marks_cost: float
    cost: float
    # As far as is known, it breaks a rule or leaves something out.
    is_faulty: bool = False

    def is_near(self, other: "Account") -> bool:
        is_alike = other.game.getterite == self.game.getterite
        return other.cost <= self.cost + (_MARKS_MARGIN if is_alike else _MARGIN)


def missing_in(transcript: Transcript, haul: Haul) -> list[str]:
    """The boxes and choices that are blank, though the score needs them."""
    has_no_choice = bool(haul[Element.SPACE_PEARL]) and haul.pearl_choice is None
    return transcript.boxes[len(haul.getterite) : haul[Element.GETTERITE]] + [PEARL_CHOICE] * has_no_choice


def account_of(transcript: Transcript, values: Interpretation) -> Account:
    """At the cost of all but its game."""
    sheet, game = transcript.sheet, transcript.markings(values)
    excused, unusual = purchase_candidates(sheet, game), 0
    if len(excused) == 1:
        game, excused, unusual = replace(game, gold_purchase=excused[0]), (), 1
    haul = haul_of(sheet, game)
    slips = len(miscounted(sheet, game, haul, excused)) + bool(excused)
    slips += sum(name not in transcript.unread for name in missing_in(transcript, haul))
    # House rules may give no reason to take a new number.
    if (line := sheet.scoring[Element.GETTERITE]).points[-1] > line.points[0]:
        unusual += len(game.getterite) - len(set(game.getterite))
    marks_cost = sum(transcript.prices[name].get(value, inf) for name, value in values.items())
    cost = marks_cost + _SLIP_COST * slips + _UNUSUAL_COST * unusual
    return Account(values, game, tuple(score_of(haul).points.values()), slips, marks_cost, cost)


class ReadingSearch:
    """Tries the readings from the cheapest up, until the rest cannot come near the best.

    It varies the outline: all that bears on the score. For each outline, the referee finds the cheapest
    labels and dice. An outline waits in the queue under the least that it may still cost.
    """

    def __init__(self, transcript: Transcript, referee: CachedReferee, thorough: bool) -> None:
        self._transcript, self._prices = transcript, transcript.prices
        self._referee, self._thorough = referee, thorough
        self._steps_left = _SHEET_STEPS * referee.effort
        self._changes = sorted(transcript.changes())
        self._seen: set[_Changes] = set()
        self._queue: list[tuple[float, int, Iterator[float]]] = []
        self._turns = count()
        # By game: the allowance that the referee had, and the labels and dice that it changed, if any did.
        self._mends: dict[object, tuple[float, Interpretation | None]] = {}
        self._accounts: list[Account] = []
        # Those that the referee gave up on, at the least that they may cost.
        self._open: list[Account] = []
        # Those with the best's score, which matter again if a cheaper reading has another.
        self._set_aside: list[Account] = []
        # The first outline to reach the referee.
        self._leader: Account | None = None
        self.best = replace(account_of(self._transcript, transcript.as_read), cost=inf)

        self._wait(0, self._explore(frozenset()))
        # Faint or stray marks have one cause, so that all of them may well be digs, or none.
        unsure = [(name, value) for price, name, value in self._changes if price < UNSURE_COST]
        unsure = [(name, value) for name, value in unsure if name in transcript.cells and value != EXPLODED]
        for is_dug in (False, True):
            if len(together := frozenset(each for each in unsure if bool(each[1]) == is_dug)) > 1:
                self._wait(0, self._explore(together))
        while self._queue and self._queue[0][0] <= self.best.cost + _MARGIN:
            task = heappop(self._queue)[2]
            if (least_cost := next(task, None)) is not None:
                self._wait(least_cost, task)

    @property
    def rivals(self) -> list[Account]:
        """Those that are nearly as cheap as the best and have another score, the cheapest first."""
        assert self._leader
        # What the referee gave up on is compared with its like, and needs looks that speak for it.
        most = -inf if self.best.is_faulty else self._leader.marks_cost + TRUSTED_COST
        unsettled = [each for each in self._open if each.marks_cost < most]
        least = min((self.best, *unsettled), key=lambda each: each.cost)
        near = (*filter(self.best.is_near, self._accounts), *filter(least.is_near, unsettled))
        return sorted((each for each in near if each.points != self.best.points), key=lambda each: each.cost)

    @property
    def is_cut_short(self) -> bool:
        """Whether the search gave up on readings that a finding must rule out."""
        assert self._leader
        # Where any label is unsure, only a search to the end shows that no labels would clear these marks.
        as_read, near = self._leader.values if self._likely_cost else None, self._leader.cost + MISREAD_COST
        return any(each.values == as_read or each.cost < near for each in self._open)

    def _wait(self, least_cost: float, task: Iterator[float]) -> None:
        heappush(self._queue, (least_cost, next(self._turns), task))

    def _explore(self, changes: _Changes, slips_before: float = inf) -> Iterator[float]:
        """Before each piece of work, a task yields the least cost that can come of it."""
        self._seen.add(changes)
        changed = dict(changes)
        outline = account_of(self._transcript, {**self._transcript.as_read, **changed})
        self._wait(outline.cost, self._judge(outline))
        # One more change may mend a slip. As long as each likely change does, the rest may be mended too.
        lasting = 0 if outline.slips < slips_before else max(0, outline.slips - 1)
        yield (hope := outline.marks_cost + _SLIP_COST * lasting)
        may_explode = crosses_to_spare(self._transcript.sheet, outline.game) > 0
        for price, name, value in self._changes:
            if name in changed or (value == EXPLODED and price >= SETTLED_COST and not may_explode):
                continue
            yield hope + price
            if len(self._seen) >= _MOST_OUTLINES and outline is not self._leader:
                return
            if (more := changes | {(name, value)}) not in self._seen:
                task = self._explore(more, outline.slips if price < SETTLED_COST else 0)
                self._wait(next(task), task)

    def _judge(self, outline: Account) -> Iterator[float]:
        if not self._leader:
            self._leader = outline
            # The usual sheet needs no more than this ruling, which its result needs anyway.
            if not self._referee.objects(outline.game):
                self._mends[_key_of(outline.game)] = inf, {}
            elif mend := self._by_trial(outline):
                self._mends[_key_of(outline.game)] = inf, mend
        tried = 0.0
        while True:
            # A dearer account matters only with another score, and a fault's price includes the margin.
            is_rival = outline.points != self.best.points
            room = self.best.cost + _MARGIN * (is_rival and not self.best.is_faulty) - outline.cost
            if self.best.is_faulty:
                # A fault that is plain to count excuses no more misreadings than any other.
                room = min(room, self._leader.marks_cost + self._fault_cost - outline.marks_cost)
            try:
                mend = self._mend(outline, outline.game, min(tried + _RAISE, room)) if room > 0 else None
            except OutOfBudget:
                unproven = replace(outline, cost=outline.cost + tried + _UNPROVEN_COST)
                # Among dots the referee often gives up on an honest game, and among numbers hardly ever.
                if self._is_probe(outline.game) and not self._open:
                    self._add(unproven)
                    return
                self._open.append(unproven)
                mend, room = self._any_mend(outline) if outline is self._leader else None, 0
            if mend is not None:
                account = account_of(self._transcript, {**outline.values, **mend})
                self._add(replace(account, cost=account.cost + self._unproven_cost(account)))
                return
            if not tried and outline.cost + self._fault_cost <= self.best.cost + _MARGIN:
                cost = outline.cost + self._fault_cost + _COUNTED_COST * self._counted_faults(outline.game)
                self._add(replace(outline, cost=cost, is_faulty=True))
            if (tried := tried + _RAISE) >= room:
                self._set_aside += [outline] * (not is_rival)
                return
            yield outline.cost + tried

    def _any_mend(self, outline: Account) -> Interpretation | None:
        """To find a dear one is often far easier than to show that there is no cheaper."""
        with suppress(OutOfBudget):
            return self._mend(outline, outline.game, self._fault_cost)
        return None

    def _by_trial(self, outline: Account) -> Interpretation | None:
        """Among dots, the search for the cheapest labels is slow, so the likeliest slips are simply tried."""
        values, prices = outline.values, self._prices
        labelled = [name for name in self._transcript.cells if is_label(name, values[name])]
        if len(labelled) > _FEW_DOTS * sum(values[name] == DUG for name in self._transcript.cells):
            return None
        others = ((prices[name].get(label, inf), name, label) for name in labelled for label in LABELS)
        near = sorted(each for each in others if each[0] < UNSURE_COST and each[2] != values[each[1]])
        # A 1 may be a line.
        lines = {name: DUG for name in labelled if prices[name].get(DUG, inf) < SETTLED_COST}
        for trial in (*({name: label} for _, name, label in near[:_TRIALS]), lines):
            if not self._referee.objects(account_of(self._transcript, {**values, **trial}).game):
                return trial
        return None

    def _add(self, account: Account) -> None:
        self._accounts.append(account)
        was, self.best = self.best, min(self.best, account, key=lambda each: each.cost)
        while self._set_aside and self.best.points != was.points:
            outline = self._set_aside.pop()
            self._wait(outline.cost, self._judge(outline))

    def _is_leader(self, game: Markings) -> bool:
        return self._leader is not None and _key_of(game) == _key_of(self._leader.game)

    def _is_probe(self, game: Markings) -> bool:
        return not self._is_leader(game) and not self._referees_prices(game).is_numbered

    def _unproven_cost(self, account: Account) -> float:
        is_ruled = self._is_leader(account.game)
        return _UNPROVEN_COST * (is_ruled and self._referee.try_out(account.game).verdict is Verdict.UNPROVEN)

    def _counted_faults(self, game: Markings) -> int:
        """Those that no other label or die could mend."""
        plain = {cell: mark if mark is Mark.EXPLOSION else Mark.DUG for cell, mark in game.marks.items()}
        return self._referee.counted_faults(replace(game, marks=plain, rolls=(), getterite=()))

    @cached_property
    def _fault_cost(self) -> float:
        assert self._leader
        if not self._thorough:
            return MISREAD_COST
        game = replace(self._leader.game, rolls=overruled(self._leader.game.rolls, self._referee.rolls))
        # Each round that fits nothing may be one more misreading.
        misfits = len(misfit_rounds(self._referee.sheet, game)[0])
        if not misfits and self._counted_faults(game):
            return _FAULT_COST + self._likely_cost
        return (
            MISREAD_COST * min(max(_MISREADINGS[0], misfits + 1), _MISREADINGS[1])
            + _SLACK
            + self._likely_cost
        )

    @cached_property
    def _likely_cost(self) -> float:
        return _LIKELY_MISREADING_COST * self._transcript.expected_misreadings()

    def _mend(self, outline: Account, game: Markings, allowance: float) -> Interpretation | None:
        """The cheapest other labels and dice that make a clean game. None if all cost more than allowed."""
        tried, mend = self._mends.get(key := _key_of(game), (-inf, None))
        if mend is not None or allowance <= tried:
            return mend
        assert self._leader
        # One search without the Getterite numbers answers for all the outlines that differ only in those.
        has_other_numbers = game.getterite not in ((), self._leader.game.getterite)
        is_probe, bare = self._is_probe(game), replace(game, getterite=())
        if has_other_numbers and not is_probe and self._mend(outline, bare, allowance) is None:
            return None
        steps = _PROBE_STEPS if is_probe else _SEARCH_STEPS
        budget = Budget(min(steps * self._referee.effort, self._steps_left))
        try:
            found = cheapest_rereading(
                self._referee.sheet, game, self._referees_prices(game), allowance, budget
            )
        finally:
            self._steps_left -= budget.spent
        self._mends[key] = allowance, self._labels_of(found, outline.values) if found else None
        return self._mends[key][1]

    def _referees_prices(self, game: Markings) -> Prices:
        dug = (cell for cell, mark in game.marks.items() if mark is not Mark.EXPLOSION)
        return Prices({cell: self._labels[cell] for cell in dug if cell in self._labels}, self._rolls)

    @cached_property
    def _labels(self) -> dict[Cell, dict[Mark, float]]:
        """What each label costs more than the cell's cheapest, which the outline has paid for."""
        labels = {}
        for cell in self._transcript.sheet.mine.diggable:
            own = {
                Mark(key): price for key, price in self._prices[fields.cell(cell)].items() if key in LABELS
            }
            least = min(own.values(), default=0)
            labels[cell] = {mark: price - least for mark, price in own.items()}
        return labels

    @cached_property
    def _rolls(self) -> list[dict[Roll, float]]:
        def price(name: str, face: int) -> float:
            return self._prices[name].get(self._face(name, face), inf)

        def rolls(names: Sequence[str]) -> dict[Roll, float]:
            is_logged = all(self._transcript.as_read[name] for name in names)
            return {roll: sum(map(price, names, roll)) if is_logged else 0 for roll in ALL_ROLLS}

        given = zip(padded(self._referee.rolls), self._transcript.dice, strict=False)
        return [{roll: 0} if roll else rolls(names) for roll, names in given]

    def _face(self, name: str, face: int) -> str:
        """A die that showed this face was written so, or cannot be made out."""
        return min(str(face), BLANK, key=lambda value: self._prices[name].get(value, inf))

    def _labels_of(self, game: Markings, values: Interpretation) -> Interpretation:
        transcript = self._transcript
        read = {name: game.marks[cell].value for name, cell in transcript.cells.items() if values[name]}
        for names, roll, given in zip(transcript.dice, game.rolls, padded(self._referee.rolls), strict=False):
            if roll and not given and all(values[name] for name in names):
                read |= {name: self._face(name, face) for name, face in zip(names, roll, strict=True)}
        return {name: value for name, value in read.items() if value != values[name]}


def _key_of(game: Markings) -> object:
    """All that the referee looks at, but for the log, which is the same in every outline."""
    choices = game.getterite, game.pearl_choice, game.gold_purchase, game.uranium_used
    return frozenset(game.marks.items()), choices
