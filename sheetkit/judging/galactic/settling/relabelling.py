"""When the referee objects, looks whether a round number, a letter or a die was misread."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import count, islice
from statistics import median

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import BONUS_MARKS, Mark, Markings
from sheetkit.galactic.referee import Ruling
from sheetkit.judging.galactic.cached_referee import CachedReferee
from sheetkit.judging.galactic.dice import overruled
from sheetkit.judging.galactic.settling import odds
from sheetkit.judging.galactic.settling.labels import Label, Value, relabelled
from sheetkit.judging.galactic.settling.regrouping import regroupings
from sheetkit.scores import Verdict

_MOST_SUSPECTS = 10
_MOST_QUESTIONS = 3
# With this many labels that could well be another, even the clear ones may be misread.
_ILLEGIBLE = 5
# A sheet that needs more checks than this to pin its labels down ends with doubts anyway.
_MOST_CHECKS = 16
_MOST_REGROUPINGS, _MOST_SEARCHED = 16, 2

Changes = dict[Label, Value]


@dataclass(frozen=True)
class Relabelling:
    markings: Markings
    # Unclear labels that were read otherwise than they look.
    settled: Mapping[Label, Value] = field(default_factory=dict)
    # Labels that were left as they look, though another reading may clear the player.
    doubted: Mapping[Label, Value] = field(default_factory=dict)
    # Whether those are so unclear that no finding may rest on them.
    shaky: bool = False


def relabel(markings: Markings, labels: Sequence[Label], referee: CachedReferee) -> Relabelling:
    if not referee.objects(markings, probe=False):
        return Relabelling(markings)
    written = _written(labels)
    by_shapes = _first_mend(markings, _by_shapes(markings, labels, referee), referee)
    if by_shapes and not (mended := _sorted_out(markings, by_shapes, written)).doubted:
        return mended
    unclear = [label for label in written if label.certainty < odds.UNCLEAR_COST]
    unsure = [label for label in unclear if label.certainty < odds.UNSURE_COST]

    def without(some: Sequence[Label]) -> Markings:
        return relabelled(markings, {label: label.vague for label in some})

    loosenings = _loosenings(written, unclear, unsure, referee, without(unsure))
    # Only a mend among the unsure labels would be a better one.
    searched = (_pinned(markings, some, referee) for some in islice(loosenings, 1 if by_shapes else None))
    if found := [mend for mend in (by_shapes, _first_mend(markings, searched, referee)) if mend]:
        return _sorted_out(markings, min(found, key=_cost), written)

    runners_up = {label: list(label.costs)[1] for label in unclear[:_MOST_QUESTIONS]}
    if not referee.objects(without(unsure), probe=False):
        return Relabelling(markings, doubted=runners_up, shaky=True)
    # The fault is told without the unsure labels if they would add to it.
    same_faults = _faults(referee.rule(without(unsure))) >= _faults(referee.rule(markings))
    illegible = sum(label.certainty < odds.NOTE_MARGIN for label in unsure) >= _ILLEGIBLE
    may_be_misread = illegible or not referee.objects(without(unclear))
    doubted = runners_up if may_be_misread else _for_a_missing_round(markings, written, referee)
    return Relabelling(markings if same_faults else without(unsure), doubted=doubted)


def quickly_mended(markings: Markings, labels: Sequence[Label], referee: CachedReferee) -> Changes:
    """Labels that the shapes show to be misread, if that clears the game and all are unclear enough."""
    mend = _first_mend(markings, _by_shapes(markings, labels, referee), referee)
    return {} if _sorted_out(markings, mend, _written(labels)).doubted else mend


def cost_of_rereading_dice(
    markings: Markings, labels: Sequence[Label], referee: CachedReferee
) -> float | None:
    """What it takes to clear the game by the unclear dice of its log alone. None if that cannot be done."""
    if _is_proved(markings, referee):
        return 0
    dice = [x for x in _written(labels) if not isinstance(x.place, Cell) and x.certainty < odds.UNCLEAR_COST]
    changes = _pinned(markings, dice, referee)
    return _cost(changes) if changes and _is_proved(relabelled(markings, changes), referee) else None


def _is_proved(markings: Markings, referee: CachedReferee) -> bool:
    ruling = referee.try_out(markings)
    return ruling.verdict is Verdict.LEGAL and not ruling.faults


def _written(labels: Sequence[Label]) -> list[Label]:
    """The least certain first."""
    return sorted((label for label in labels if label.best != label.vague), key=lambda x: x.certainty)


def _first_mend(markings: Markings, candidates: Iterator[Changes | None], referee: CachedReferee) -> Changes:
    # A probe may have given up on a reading that a longer search sees through.
    return next(
        (c for c in candidates if c and not referee.objects(relabelled(markings, c), probe=False)), {}
    )


def _for_a_missing_round(markings: Markings, written: Sequence[Label], referee: CachedReferee) -> Changes:
    """An illegal game in which one round's number never appears: the writer may form it like another."""
    if referee.try_out(markings, probe=False).verdict is not Verdict.ILLEGAL:
        return {}
    seen = {mark.round for mark in markings.marks.values() if mark.round}
    for mark in (Mark(str(number)) for number in range(1, max(seen, default=0)) if number not in seen):
        cells = (label for label in written if isinstance(label.place, Cell))
        alike = nsmallest(_MOST_QUESTIONS, cells, key=lambda label: label.costs[mark])
        if alike[-1].costs[mark] < odds.CONCEIVABLE_LABEL_COST:
            return dict.fromkeys(alike, mark)
    return {}


def _cost(changes: Changes) -> float:
    return sum(label.costs[value] for label, value in changes.items())


def _sorted_out(markings: Markings, changes: Changes, written: Sequence[Label]) -> Relabelling:
    """Into those that the rules may settle, and those that are too clear for that."""
    unsure = {label for label, value in changes.items() if _may_be_read_as(label, value, written, changes)}
    misread = {changes[label] for label in unsure}
    settled = {
        label: value
        for label, value in changes.items()
        if label in unsure or (value in misread and label.costs[value] < odds.MISREAD_AGAIN_COST)
    }
    doubted = {label: value for label, value in changes.items() if label not in settled}
    shaky = bool(doubted) and all(
        label.costs[value] < odds.SHAKY_LABEL_COST for label, value in doubted.items()
    )
    return Relabelling(relabelled(markings, settled), settled, doubted, shaky)


def _by_shapes(markings: Markings, labels: Sequence[Label], referee: CachedReferee) -> Iterator[Changes]:
    """Shapes say nothing of the dice log or of which letter a bonus dig has, so those are searched."""
    rolls = overruled(markings.rolls, referee.rolls)
    shapeless = [
        label
        for label in _written(labels)
        if label.certainty < odds.UNCLEAR_COST
        and (not isinstance(label.place, Cell) or label.best in BONUS_MARKS.values())
    ]
    for rank, changes in enumerate(
        regroupings(tuple(labels), referee.sheet.roll_sheet, rolls)[:_MOST_REGROUPINGS]
    ):
        yield changes
        if rank < _MOST_SEARCHED:
            others = [label for label in shapeless if label not in changes]
            if more := _pinned(relabelled(markings, changes), others, referee):
                yield {**changes, **more}


def _may_be_read_as(label: Label, value: Value, written: Sequence[Label], changes: Container[Label]) -> bool:
    """If it is plainly unsure, or far less like what it seems than this writer's other such characters."""
    cost = label.costs[value]
    alike = [other.costs[value] for other in written if other.best == label.best and other not in changes]
    is_odd = len(alike) >= 2 and cost < min(odds.UNCLEAR_COST, median(alike) - odds.ODD_ONE_OUT_COST)
    return cost < (odds.RELABEL_COST if isinstance(label.place, Cell) else odds.REREAD_DIE_COST) or is_odd


def _loosenings(
    written: Sequence[Label],
    unclear: Sequence[Label],
    unsure: Sequence[Label],
    referee: CachedReferee,
    vague: Markings,
) -> Iterator[Sequence[Label]]:
    """Ever wider sets of labels to do without."""
    yield unsure
    yield [label for label in unclear if label.certainty < odds.SHAKY_LABEL_COST]
    yield unclear
    faults = referee.rule(vague).faults
    near = {near for fault in faults for cell in fault.cells for near in (cell, *cell.beside())}

    def suspicion(label: Label) -> float:
        named = label.place in near or (
            not isinstance(label.place, Cell) and label.place in {f.round for f in faults}
        )
        return label.certainty - odds.UNSURE_COST * named

    suspects = [
        label for label in written if odds.UNSURE_COST <= label.certainty < odds.CONCEIVABLE_LABEL_COST
    ]
    # If the unsure labels may be to blame, they were too many to pin down, and one more will not help.
    for suspect in sorted(suspects, key=suspicion)[: _MOST_SUSPECTS if faults else 0]:
        yield [*unsure, suspect]


def _pinned(markings: Markings, loosened: Sequence[Label], referee: CachedReferee) -> Changes | None:
    """The likeliest readings of these labels that the referee accepts, where they differ from the best."""
    values = {label: label.vague for label in loosened}
    if not loosened or referee.objects(relabelled(markings, values)):
        return None
    if (
        changes := _as_replayed(loosened, referee.try_out(relabelled(markings, values)))
    ) and not referee.objects(relabelled(markings, changes)):
        return changes

    checks = count()

    def accepted(readings: Changes) -> bool:
        return next(checks) < _MOST_CHECKS and not referee.objects(relabelled(markings, values | readings))

    def pin(group: Sequence[Label]) -> bool:
        """Halving the group finds the few misread labels in few checks."""
        as_read = {label: label.best for label in group}
        if accepted(as_read):
            values.update(as_read)
            return True
        if len(group) > 1:
            return pin(group[: len(group) // 2]) and pin(group[len(group) // 2 :])
        for value, cost in islice(group[0].costs.items(), 1, None):
            if cost <= odds.CONCEIVABLE_LABEL_COST and accepted({group[0]: value}):
                values[group[0]] = value
                return True
        return False

    if not pin(sorted(loosened, key=lambda label: -label.certainty)):
        return None
    return {label: value for label, value in values.items() if value != label.best}


def _as_replayed(loosened: Sequence[Label], ruling: Ruling) -> Changes:
    """The labels that the game which was found calls for, if each is a likely reading. It saves a search."""
    steps = {cell: step for step in ruling.replay for cell in step.cells}
    changes: Changes = {}
    for label in loosened:
        if isinstance(label.place, Cell) and label.place in steps:
            step = steps[label.place]
            value = min((step.mark, Mark(str(step.round)), Mark.DUG), key=label.costs.__getitem__)
            if label.costs[value] > odds.UNCLEAR_COST:
                return {}
            if value != label.best:
                changes[label] = value
    return changes


def _faults(ruling: Ruling) -> set[tuple[str, int | None]]:
    return {(fault.rule, fault.round) for fault in ruling.faults}
