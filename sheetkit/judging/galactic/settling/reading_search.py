"""The likeliest interpretation of a sheet, given how its marks look and how rarely players slip."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.haul import haul_of
from sheetkit.galactic.markings import Markings
from sheetkit.galactic.scoring import score_of
from sheetkit.judging.galactic.bookkeeping import (
    missing_choices,
    purchase_candidates,
    track_mismatches,
    with_purchase,
)
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.settling import odds
from sheetkit.judging.galactic.settling.choices import Interpretation
from sheetkit.judging.galactic.settling.labels import Label, Value, is_numbered, relabelled
from sheetkit.judging.galactic.settling.relabelling import cost_of_rereading_dice, quickly_mended
from sheetkit.judging.galactic.settling.transcript import Transcript
from sheetkit.scores import Verdict

# These bound the work on a sheet that is a mess. It ends with doubts, not with a search that never ends.
_MOST_SINGLES = 60
_MOST_PAIRED = 8
_MOST_MOVES = 16
_MOST_CHECKS = 24


@dataclass(frozen=True)
class Candidate:
    interpretation: Interpretation
    # Of seeing these marks, if the interpretation is true.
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

    def differs_from(self, best: "Candidate") -> bool:
        """In score or verdict, or by a finding more or less."""
        other_findings = abs(self.slip_cost - best.slip_cost) > odds.MISCOUNT_COST / 2
        return self.points != best.points or self.illegal != best.illegal or other_findings


Judge = Callable[[Candidate, Candidate], Candidate]


class _RulesCheck:
    """Adds to a rival what the rules hold against it. A check costs time, so they are rationed."""

    def __init__(self, transcript: Transcript, referee: CachedReferee, leader: Candidate) -> None:
        self._transcript, self._referee = transcript, referee
        self._checks = 0
        written = _markings(transcript, leader, vague_below=0)
        mends: Mapping[Label, Value] = {}
        if referee.objects(written, probe=False):
            mends = quickly_mended(written, transcript.labels(leader.interpretation), referee)
        written = relabelled(written, mends)
        self._mends = {label: value for label, value in mends.items() if isinstance(label.place, Cell)}
        self._dice_cost = sum(label.costs[mends[label]] for label in mends if label not in self._mends)
        self._numbered = is_numbered(written)
        self._proves_quickly = (
            self._numbered and referee.try_out(written, probe=False).verdict is Verdict.LEGAL
        )
        objected = referee.objects(written, probe=False)
        self._mislabelled_cost = odds.MISLABELLED_COST * (self._numbered and objected)
        self.leader = self._heard(leader) if objected else leader

    def judge(self, rival: Candidate, best: Candidate) -> Candidate:
        if self._checks >= _MOST_CHECKS or (game := self._game(rival)) == self._game(best):
            return replace(rival, rules_cost=best.rules_cost, illegal=best.illegal)
        self._checks += 1
        if self._numbered:
            # The log was mended to suit the leader, which must not count against a rival.
            labels = self._transcript.labels(rival.interpretation)
            cost = cost_of_rereading_dice(game, labels, self._referee)
            if cost is not None:
                return replace(rival, rules_cost=max(0, cost - self._dice_cost))
        return self._heard(rival)

    def _game(self, candidate: Candidate) -> Markings:
        """With the log as read, and without the circles, which the referee does not look at."""
        labels = self._transcript.labels(candidate.interpretation)
        mends = {label: value for label, value in self._mends.items() if label in labels}
        return replace(relabelled(_markings(self._transcript, candidate, vague_below=0), mends), tracks={})

    def _heard(self, candidate: Candidate) -> Candidate:
        """What counting shows costs extra, so that mending one of two misreadings is seen as progress."""
        ruling = self._referee.try_out(_markings(self._transcript, candidate, odds.UNCLEAR_COST))
        if ruling.verdict is Verdict.UNPROVEN and self._proves_quickly:
            return replace(candidate, rules_cost=odds.UNPROVEN_COST, illegal=False)
        if ruling.verdict is Verdict.ILLEGAL:
            cost = odds.ILLEGAL_COST + odds.COUNTED_COST * len(ruling.faults)
            return replace(candidate, rules_cost=cost, illegal=True)
        cost = odds.LEFT_OUT_COST if ruling.faults else self._mislabelled_cost
        return replace(candidate, rules_cost=cost, illegal=False)


class ReadingSearch:
    def __init__(self, transcript: Transcript, referee: CachedReferee) -> None:
        self._transcript, self._referee = transcript, referee
        self._booked: dict[tuple[str, ...], Candidate] = {}

    def likeliest(self) -> tuple[Candidate, list[Candidate]]:
        """The best interpretation that changes only unclear marks, and its close rivals that differ."""
        # Circles and counting settle most things, and need no search.
        as_read = self._counted(self._by_the_books(self._transcript.as_read))
        best, _ = self._climb(as_read, lambda rival, _: self._counted(rival))
        rules = _RulesCheck(self._transcript, self._referee, best)
        return self._climb(rules.leader, rules.judge)

    def _climb(self, best: Candidate, judge: Judge) -> tuple[Candidate, list[Candidate]]:
        for _ in range(_MOST_MOVES):
            rivals = sorted(self._rivals(best, judge), key=lambda rival: rival.cost)
            leader = next(
                (r for r in rivals if max(self._costs(r.interpretation)) <= odds.UNCLEAR_COST), best
            )
            if leader.cost >= best.cost - 1e-9:
                break
            best = leader
        return best, [rival for rival in rivals if rival.differs_from(best)]

    def _rivals(self, best: Candidate, judge: Judge) -> Iterator[Candidate]:
        bound = best.cost + odds.DOUBT_MARGIN
        for extra_cost, changes in self._neighbours(best.interpretation):
            if best.reading_cost + extra_cost > bound:
                continue
            rival = self._by_the_books({**best.interpretation, **changes})
            # The rules can only add to a cost, so most rivals need no check.
            if rival.cost <= bound and (rival.cost < best.cost or rival.differs_from(best)):
                rival = judge(rival, best)
                if rival.cost <= bound:
                    yield rival
                    bound = min(bound, rival.cost + odds.DOUBT_MARGIN)

    def _neighbours(self, interpretation: Interpretation) -> Iterator[tuple[float, Interpretation]]:
        """One or two choices read otherwise, with what that adds to the cost."""
        changes = sorted(
            (cost - choice.costs[interpretation[name]], name, value)
            for name, choice in self._transcript.choices.items()
            for value, cost in choice.costs.items()
            if value != interpretation[name]
        )
        for cost, name, value in changes[:_MOST_SINGLES]:
            yield cost, {name: value}
        for (cost, name, value), (more, other, other_value) in combinations(changes[:_MOST_PAIRED], 2):
            if name != other:
                yield cost + more, {name: value, other: other_value}

    def _costs(self, interpretation: Interpretation) -> Iterator[float]:
        return (self._transcript.choices[name].costs[value] for name, value in interpretation.items())

    def _by_the_books(self, interpretation: Interpretation) -> Candidate:
        key = tuple(interpretation.values())
        if key not in self._booked:
            sheet = self._transcript.sheet
            written = self._transcript.unlabelled(interpretation)
            markings = with_purchase(sheet, written)
            haul = haul_of(sheet, markings)
            excused = purchase_candidates(sheet, markings)
            slips = [*track_mismatches(sheet, markings, excused), *missing_choices(haul)]
            # Only adding a circle is what the rulebook asks, but most players mark the shop too.
            cost = odds.MISCOUNT_COST * (len(slips) + bool(excused)) + (markings != written)
            points = tuple(score_of(haul).points.values())
            repeats = len(markings.getterite) - len(set(markings.getterite))
            self._booked[key] = Candidate(
                interpretation, sum(self._costs(interpretation)), cost, points, odds.REPEAT_COST * repeats
            )
        return self._booked[key]

    def _counted(self, candidate: Candidate) -> Candidate:
        faults = self._referee.counted_faults(_markings(self._transcript, candidate, odds.UNCLEAR_COST))
        return replace(candidate, rules_cost=odds.ILLEGAL_COST * faults, illegal=faults > 0)


def _markings(transcript: Transcript, candidate: Candidate, vague_below: float) -> Markings:
    return with_purchase(transcript.sheet, transcript.markings(candidate.interpretation, vague_below))
