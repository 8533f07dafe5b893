"""When the referee objects, looks whether a round number, a letter or a die was misread."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import median

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.entries import Entries, Mark
from sheetkit.galactic.referee import Ruling
from sheetkit.judging.court import Court
from sheetkit.judging.settling import odds
from sheetkit.judging.settling.labels import Label, Value, relabelled

_MOST_SUSPECTS = 10
_MOST_QUESTIONS = 3
_MOST_VALUES = 14


@dataclass(frozen=True)
class Relabelling:
    entries: Entries
    # Unclear labels that were read otherwise than they look.
    settled: Mapping[Label, Value] = field(default_factory=dict)
    # Labels that were left as they look, though another reading may clear the player.
    doubted: Mapping[Label, Value] = field(default_factory=dict)
    # Whether those are so unclear that no finding may rest on them.
    shaky: bool = False


def relabel(entries: Entries, labels: Sequence[Label], court: Court) -> Relabelling:
    if not court.objects(entries, probe=False):
        return Relabelling(entries)
    written = sorted((label for label in labels if label.best != label.vague), key=lambda x: x.certainty)
    unclear = [label for label in written if label.certainty < odds.UNCLEAR_COST]
    unsure = [label for label in unclear if label.certainty < odds.UNSURE_COST]

    def without(some: Sequence[Label]) -> Entries:
        return relabelled(entries, {label: label.vague for label in some})

    for loosened in _loosenings(written, unclear, unsure, court, without(unsure)):
        changes = _pinned(entries, loosened, court)
        # A probe may have given up on a reading that a longer search sees through.
        if changes and not court.objects(relabelled(entries, changes), probe=False):
            doubted = {
                label: value
                for label, value in changes.items()
                if not _may_be_read_as(label, value, written, changes)
            }
            settled = {label: value for label, value in changes.items() if label not in doubted}
            shaky = bool(doubted) and all(
                label.costs[value] < odds.SHAKY_LABEL_COST for label, value in doubted.items()
            )
            return Relabelling(relabelled(entries, settled), settled, doubted, shaky)

    runners_up = {label: list(label.costs)[1] for label in unclear[:_MOST_QUESTIONS]}
    if not court.objects(without(unsure), probe=False):
        return Relabelling(entries, doubted=runners_up, shaky=True)
    # The fault is told without the unsure labels if they would add to it.
    same_faults = _faults(court.rule(without(unsure))) >= _faults(court.rule(entries))
    may_be_misread = not court.objects(without(unclear))
    return Relabelling(
        entries if same_faults else without(unsure), doubted=runners_up if may_be_misread else {}
    )


def _may_be_read_as(label: Label, value: Value, written: Sequence[Label], changes: Container[Label]) -> bool:
    """If it is plainly unsure, or far less like what it seems than this writer's other such characters."""
    cost = label.costs[value]
    alike = [other.costs[value] for other in written if other.best == label.best and other not in changes]
    is_odd = len(alike) >= 2 and cost < min(odds.UNCLEAR_COST, median(alike) - odds.ODD_ONE_OUT_COST)
    return cost < odds.UNSURE_COST or is_odd


def _loosenings(
    written: Sequence[Label], unclear: Sequence[Label], unsure: Sequence[Label], court: Court, vague: Entries
) -> Iterator[Sequence[Label]]:
    """Ever wider sets of labels to do without."""
    yield unsure
    yield [label for label in unclear if label.certainty < odds.SHAKY_LABEL_COST]
    yield unclear
    faults = court.rule(vague).faults
    near = {near for fault in faults for cell in fault.cells for near in (cell, *cell.beside())}

    def suspicion(label: Label) -> float:
        named = label.place in near or (
            not isinstance(label.place, Cell) and label.place in {f.round for f in faults}
        )
        return label.certainty - odds.UNSURE_COST * named

    suspects = [
        label for label in written if odds.UNSURE_COST <= label.certainty < odds.CONCEIVABLE_LABEL_COST
    ]
    for suspect in sorted(suspects, key=suspicion)[:_MOST_SUSPECTS]:
        yield [*unsure, suspect]


def _pinned(entries: Entries, loosened: Sequence[Label], court: Court) -> dict[Label, Value] | None:
    """The likeliest readings of these labels that the referee accepts, where they differ from the best."""
    values = {label: label.vague for label in loosened}
    if not loosened or court.objects(relabelled(entries, values)):
        return None
    if (changes := _as_replayed(loosened, court.try_out(relabelled(entries, values)))) and not court.objects(
        relabelled(entries, changes)
    ):
        return changes

    def pin(group: Sequence[Label]) -> bool:
        """Halving the group finds the few misread labels in few hearings."""
        as_read = {label: label.best for label in group}
        if not court.objects(relabelled(entries, values | as_read)):
            values.update(as_read)
            return True
        if len(group) > 1:
            return pin(group[: len(group) // 2]) and pin(group[len(group) // 2 :])
        for value, cost in islice(group[0].costs.items(), 1, _MOST_VALUES):
            if cost <= odds.CONCEIVABLE_LABEL_COST and not court.objects(
                relabelled(entries, values | {group[0]: value})
            ):
                values[group[0]] = value
                return True
        return False

    if not pin(sorted(loosened, key=lambda label: -label.certainty)):
        return None
    return {label: value for label, value in values.items() if value != label.best}


def _as_replayed(loosened: Sequence[Label], ruling: Ruling) -> dict[Label, Value]:
    """The labels that the game which was found calls for, if each is a likely reading. It saves a search."""
    steps = {cell: step for step in ruling.replay for cell in step.cells}
    changes: dict[Label, Value] = {}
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
