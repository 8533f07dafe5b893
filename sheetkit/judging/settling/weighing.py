"""Finds the likeliest account of a sheet, given how its marks look and how rarely players slip."""

from collections.abc import Iterator
from dataclasses import dataclass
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
_MOST_PAIRED = 10
_MOST_MOVES = 16
_MOST_HEARINGS = 40


@dataclass(frozen=True)
class Weighed:
    account: Account
    # Of seeing these marks, if the account is true.
    reading_cost: float
    # Of the player having made the slips that it implies.
    slip_cost: float
    points: tuple[int, ...]
    illegal: bool

    @property
    def cost(self) -> float:
        return self.reading_cost + self.slip_cost


class Scales:
    def __init__(self, transcript: Transcript, court: Court) -> None:
        self._transcript, self._court = transcript, court
        self._hearings = 0

    def likeliest(self) -> tuple[Weighed, list[Weighed]]:
        """The best account that changes only unclear marks, and the rivals that come close to it."""
        account = self._transcript.as_read
        # The circles alone settle most things, and cost no search.
        for refereed in (False, True):
            best = self._weigh(account, refereed, first=True)
            for _ in range(_MOST_MOVES):
                rivals = list(self._rivals(best, refereed))
                allowed = (rival for rival in rivals if self._changes_only_unclear(rival.account))
                leader = min(allowed, key=lambda rival: rival.cost, default=best)
                if leader.cost >= best.cost - 1e-9:
                    break
                best = leader
            account = best.account
        return best, sorted(rivals, key=lambda rival: rival.cost)

    def _rivals(self, best: Weighed, refereed: bool) -> Iterator[Weighed]:
        bound = best.cost + odds.DOUBT_MARGIN
        for account in self._neighbours(best.account):
            if self._reading_cost(account) > bound:
                continue
            rival = self._weigh(account, refereed=False)
            if refereed and rival.cost <= bound and self._hearings < _MOST_HEARINGS:
                rival = self._weigh(account, refereed=True)
            elif refereed:
                # Unheard, it is taken to fare as the best account does.
                rival = _with_ruling(
                    rival, best.slip_cost - self._weigh(best.account, False).slip_cost, best.illegal
                )
            if rival.cost <= bound:
                yield rival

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

    def _reading_cost(self, account: Account) -> float:
        return sum(self._costs(account))

    def _changes_only_unclear(self, account: Account) -> bool:
        return max(self._costs(account)) <= odds.UNCLEAR_COST

    def _weigh(self, account: Account, refereed: bool, first: bool = False) -> Weighed:
        sheet = self._transcript.sheet
        written = self._transcript.unlabelled(account)
        entries = with_purchase(sheet, written)
        haul = haul_of(sheet, entries)
        excused = purchase_candidates(sheet, entries)
        slips = [*track_mismatches(sheet, entries, excused), *missing_choices(haul)]
        # Only adding a circle is what the rulebook asks, but most players mark the shop too.
        cost = odds.MISCOUNT_COST * (len(slips) + bool(excused)) + (entries != written)
        points = tuple(score_of(haul).points.values())
        weighed = Weighed(account, self._reading_cost(account), cost, points, illegal=False)
        return self._refereed(weighed, first) if refereed else weighed

    def _refereed(self, weighed: Weighed, first: bool) -> Weighed:
        self._hearings += 1
        transcript = self._transcript

        def entries(vague_below: float) -> Entries:
            return with_purchase(transcript.sheet, transcript.entries(weighed.account, vague_below))

        if first and not self._court.objects(entries(0), probe=False):
            return weighed
        ruling = self._court.rule(entries(odds.UNCLEAR_COST), probe=not first)
        if ruling.verdict is Verdict.ILLEGAL:
            return _with_ruling(weighed, odds.ILLEGAL_COST, illegal=True)
        return _with_ruling(weighed, odds.LEFT_OUT_COST * bool(ruling.faults), illegal=False)


def _with_ruling(weighed: Weighed, cost: float, illegal: bool) -> Weighed:
    return Weighed(weighed.account, weighed.reading_cost, weighed.slip_cost + cost, weighed.points, illegal)
