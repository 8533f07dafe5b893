"""Finds the likeliest account of a sheet, given how its marks look and how rarely players slip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from sheetkit.galactic.entries import Entries
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.referee import Verdict
from sheetkit.galactic.scoring import score_of
from sheetkit.judging.bookkeeping import missing_choices, purchase_candidates, track_mismatches, with_purchase
from sheetkit.judging.court import Court
from sheetkit.judging.settling import odds
from sheetkit.judging.settling.choices import Account
from sheetkit.judging.settling.transcript import Transcript

# These bound the work on a sheet that is a mess. It ends with doubts, not with a search that never ends.
_MOST_SINGLES = 60
_MOST_PAIRED = 8
_MOST_MOVES = 16
_MOST_HEARINGS = 24


@dataclass(frozen=True)
class Weighed:
    account: Account
    # Of seeing these marks, if the account is true.
    reading_cost: float
    # Of the slips that it implies: in the circles and choices, and against the rules.
    books_cost: float
    points: tuple[int, ...]
    rules_cost: float = 0
    illegal: bool = False

    @property
    def slip_cost(self) -> float:
        return self.books_cost + self.rules_cost

    @property
    def cost(self) -> float:
        return self.reading_cost + self.slip_cost

    def differs_from(self, best: "Weighed") -> bool:
        """In score or verdict, or by clearing the player of a finding."""
        clears_player = self.slip_cost < best.slip_cost - odds.MISCOUNT_COST / 2
        return self.points != best.points or self.illegal != best.illegal or clears_player


class Scales:
    def __init__(self, transcript: Transcript, court: Court) -> None:
        self._transcript, self._court = transcript, court
        self._booked: dict[tuple[str, ...], Weighed] = {}
        self._hearings = 0
        self._proves_quickly = False

    def likeliest(self) -> tuple[Weighed, list[Weighed]]:
        """The best account that changes only unclear marks, and the close rivals that differ from it."""
        # Circles and counting settle most things, and need no search.
        best, _ = self._climb(self._counted(self._by_the_books(self._transcript.as_read)), self._counted)
        as_written = self._entries(best, vague_below=0)
        ruling = self._court.try_out(as_written, probe=False)
        numbered = sum(bool(mark.round) for mark in as_written.marks.values()) > len(as_written.marks) / 2
        self._proves_quickly = numbered and ruling.verdict is Verdict.LEGAL
        clean = not self._court.objects(as_written, probe=False)
        return self._climb(best if clean else self._refereed(best), self._refereed)

    def _climb(self, best: Weighed, judge: Callable[[Weighed], Weighed]) -> tuple[Weighed, list[Weighed]]:
        for _ in range(_MOST_MOVES):
            rivals = sorted(self._rivals(best, judge), key=lambda rival: rival.cost)
            leader = next((r for r in rivals if max(self._costs(r.account)) <= odds.UNCLEAR_COST), best)
            if leader.cost >= best.cost - 1e-9:
                break
            best = leader
        return best, [rival for rival in rivals if rival.differs_from(best)]

    def _rivals(self, best: Weighed, judge: Callable[[Weighed], Weighed]) -> Iterator[Weighed]:
        bound = best.cost + odds.DOUBT_MARGIN
        for account in self._neighbours(best.account):
            if sum(self._costs(account)) > bound:
                continue
            rival = self._by_the_books(account)
            # The rules can only add to a cost, so most rivals need no hearing.
            if rival.cost <= bound and (rival.cost < best.cost or rival.differs_from(best)):
                spent = judge == self._refereed and self._hearings >= _MOST_HEARINGS
                rival = (
                    replace(rival, rules_cost=best.rules_cost, illegal=best.illegal)
                    if spent
                    else judge(rival)
                )
                if rival.cost <= bound:
                    yield rival
                    bound = min(bound, rival.cost + odds.DOUBT_MARGIN)

    def _neighbours(self, account: Account) -> Iterator[Account]:
        changes = sorted(
            (cost - choice.costs[account[name]], name, value)
            for name, choice in self._transcript.choices.items()
            for value, cost in choice.costs.items()
            if value != account[name]
        )
        for _, name, value in changes[:_MOST_SINGLES]:
            yield {**account, name: value}
        for (_, name, value), (_, other, other_value) in combinations(changes[:_MOST_PAIRED], 2):
            if name != other:
                yield {**account, name: value, other: other_value}

    def _costs(self, account: Account) -> Iterator[float]:
        return (self._transcript.choices[name].costs[value] for name, value in account.items())

    def _by_the_books(self, account: Account) -> Weighed:
        key = tuple(account.values())
        if key not in self._booked:
            sheet = self._transcript.sheet
            written = self._transcript.unlabelled(account)
            entries = with_purchase(sheet, written)
            haul = haul_of(sheet, entries)
            excused = purchase_candidates(sheet, entries)
            slips = [*track_mismatches(sheet, entries, excused), *missing_choices(haul)]
            # Only adding a circle is what the rulebook asks, but most players mark the shop too.
            cost = odds.MISCOUNT_COST * (len(slips) + bool(excused)) + (entries != written)
            points = tuple(score_of(haul).points.values())
            self._booked[key] = Weighed(account, sum(self._costs(account)), cost, points)
        return self._booked[key]

    def _entries(self, weighed: Weighed, vague_below: float) -> Entries:
        return with_purchase(self._transcript.sheet, self._transcript.entries(weighed.account, vague_below))

    def _counted(self, weighed: Weighed) -> Weighed:
        faults = self._court.counted_faults(self._entries(weighed, odds.UNCLEAR_COST))
        return replace(weighed, rules_cost=odds.ILLEGAL_COST * faults, illegal=faults > 0)

    def _refereed(self, weighed: Weighed) -> Weighed:
        """What counting shows costs extra, so that mending one of two misreadings is seen as progress."""
        self._hearings += 1
        ruling = self._court.try_out(self._entries(weighed, odds.UNCLEAR_COST))
        if ruling.verdict is Verdict.UNPROVEN and self._proves_quickly:
            return replace(weighed, rules_cost=odds.UNPROVEN_COST, illegal=False)
        if ruling.verdict is Verdict.ILLEGAL:
            cost = odds.ILLEGAL_COST + odds.COUNTED_COST * len(ruling.faults)
            return replace(weighed, rules_cost=cost, illegal=True)
        return replace(weighed, rules_cost=odds.LEFT_OUT_COST * bool(ruling.faults), illegal=False)
