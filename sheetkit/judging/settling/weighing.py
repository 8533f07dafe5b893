"""Finds the likeliest account of a sheet, given how its marks look and how rarely players slip."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.entries import Entries
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.referee import Verdict
from sheetkit.galactic.scoring import score_of
from sheetkit.judging.bookkeeping import missing_choices, purchase_candidates, track_mismatches, with_purchase
from sheetkit.judging.court import Court
from sheetkit.judging.settling import odds
from sheetkit.judging.settling.choices import Account
from sheetkit.judging.settling.labels import Label, Value, is_numbered, relabelled
from sheetkit.judging.settling.relabelling import cost_of_rereading_dice, quickly_mended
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
    # Of choices that are legal, but less usual.
    choice_cost: float = 0
    rules_cost: float = 0
    illegal: bool = False

    @property
    def slip_cost(self) -> float:
        return self.books_cost + self.rules_cost

    @property
    def cost(self) -> float:
        return self.reading_cost + self.choice_cost + self.slip_cost

    def differs_from(self, best: "Weighed") -> bool:
        """In score or verdict, or by a finding more or less."""
        other_findings = abs(self.slip_cost - best.slip_cost) > odds.MISCOUNT_COST / 2
        return self.points != best.points or self.illegal != best.illegal or other_findings


Judge = Callable[[Weighed, Weighed], Weighed]


class _Bench:
    """Adds to a rival what the rules hold against it. A hearing costs time, so they are rationed."""

    def __init__(self, transcript: Transcript, court: Court, leader: Weighed) -> None:
        self._transcript, self._court = transcript, court
        self._hearings = 0
        written = _entries(transcript, leader, vague_below=0)
        mends: Mapping[Label, Value] = {}
        if court.objects(written, probe=False):
            mends = quickly_mended(written, transcript.labels(leader.account), court)
        written = relabelled(written, mends)
        self._mends = {label: value for label, value in mends.items() if isinstance(label.place, Cell)}
        self._dice_cost = sum(label.costs[mends[label]] for label in mends if label not in self._mends)
        self._numbered = is_numbered(written)
        self._proves_quickly = self._numbered and court.try_out(written, probe=False).verdict is Verdict.LEGAL
        objected = court.objects(written, probe=False)
        self._mislabelled_cost = odds.MISLABELLED_COST * (self._numbered and objected)
        self.leader = self._heard(leader) if objected else leader

    def judge(self, rival: Weighed, best: Weighed) -> Weighed:
        if self._hearings >= _MOST_HEARINGS or (game := self._game(rival)) == self._game(best):
            return replace(rival, rules_cost=best.rules_cost, illegal=best.illegal)
        self._hearings += 1
        if self._numbered:
            # The log was mended to suit the leader, which must not count against a rival.
            labels = self._transcript.labels(rival.account)
            cost = cost_of_rereading_dice(game, labels, self._court)
            if cost is not None:
                return replace(rival, rules_cost=max(0, cost - self._dice_cost))
        return self._heard(rival)

    def _game(self, weighed: Weighed) -> Entries:
        """With the log as read, and without the circles, which the referee does not look at."""
        labels = self._transcript.labels(weighed.account)
        mends = {label: value for label, value in self._mends.items() if label in labels}
        return replace(relabelled(_entries(self._transcript, weighed, vague_below=0), mends), tracks={})

    def _heard(self, weighed: Weighed) -> Weighed:
        """What counting shows costs extra, so that mending one of two misreadings is seen as progress."""
        ruling = self._court.try_out(_entries(self._transcript, weighed, odds.UNCLEAR_COST))
        if ruling.verdict is Verdict.UNPROVEN and self._proves_quickly:
            return replace(weighed, rules_cost=odds.UNPROVEN_COST, illegal=False)
        if ruling.verdict is Verdict.ILLEGAL:
            cost = odds.ILLEGAL_COST + odds.COUNTED_COST * len(ruling.faults)
            return replace(weighed, rules_cost=cost, illegal=True)
        cost = odds.LEFT_OUT_COST if ruling.faults else self._mislabelled_cost
        return replace(weighed, rules_cost=cost, illegal=False)


class Scales:
    def __init__(self, transcript: Transcript, court: Court) -> None:
        self._transcript, self._court = transcript, court
        self._booked: dict[tuple[str, ...], Weighed] = {}

    def likeliest(self) -> tuple[Weighed, list[Weighed]]:
        """The best account that changes only unclear marks, and the close rivals that differ from it."""
        # Circles and counting settle most things, and need no search.
        as_read = self._counted(self._by_the_books(self._transcript.as_read))
        best, _ = self._climb(as_read, lambda rival, _: self._counted(rival))
        bench = _Bench(self._transcript, self._court, best)
        return self._climb(bench.leader, bench.judge)

    def _climb(self, best: Weighed, judge: Judge) -> tuple[Weighed, list[Weighed]]:
        for _ in range(_MOST_MOVES):
            rivals = sorted(self._rivals(best, judge), key=lambda rival: rival.cost)
            leader = next((r for r in rivals if max(self._costs(r.account)) <= odds.UNCLEAR_COST), best)
            if leader.cost >= best.cost - 1e-9:
                break
            best = leader
        return best, [rival for rival in rivals if rival.differs_from(best)]

    def _rivals(self, best: Weighed, judge: Judge) -> Iterator[Weighed]:
        bound = best.cost + odds.DOUBT_MARGIN
        for extra_cost, changes in self._neighbours(best.account):
            if best.reading_cost + extra_cost > bound:
                continue
            rival = self._by_the_books({**best.account, **changes})
            # The rules can only add to a cost, so most rivals need no hearing.
            if rival.cost <= bound and (rival.cost < best.cost or rival.differs_from(best)):
                rival = judge(rival, best)
                if rival.cost <= bound:
                    yield rival
                    bound = min(bound, rival.cost + odds.DOUBT_MARGIN)

    def _neighbours(self, account: Account) -> Iterator[tuple[float, Account]]:
        """One or two choices read otherwise, with what that adds to the cost."""
        changes = sorted(
            (cost - choice.costs[account[name]], name, value)
            for name, choice in self._transcript.choices.items()
            for value, cost in choice.costs.items()
            if value != account[name]
        )
        for cost, name, value in changes[:_MOST_SINGLES]:
            yield cost, {name: value}
        for (cost, name, value), (more, other, other_value) in combinations(changes[:_MOST_PAIRED], 2):
            if name != other:
                yield cost + more, {name: value, other: other_value}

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
            repeats = len(entries.getterite) - len(set(entries.getterite))
            self._booked[key] = Weighed(
                account, sum(self._costs(account)), cost, points, odds.REPEAT_COST * repeats
            )
        return self._booked[key]

    def _counted(self, weighed: Weighed) -> Weighed:
        faults = self._court.counted_faults(_entries(self._transcript, weighed, odds.UNCLEAR_COST))
        return replace(weighed, rules_cost=odds.ILLEGAL_COST * faults, illegal=faults > 0)


def _entries(transcript: Transcript, weighed: Weighed, vague_below: float) -> Entries:
    return with_purchase(transcript.sheet, transcript.entries(weighed.account, vague_below))
