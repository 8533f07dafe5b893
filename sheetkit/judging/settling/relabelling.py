"""When the referee objects, looks whether a round number, a letter or a die was misread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from sheetkit.galactic.cells import Cell
from sheetkit.galactic.entries import Entries, Mark
from sheetkit.galactic.referee import Ruling
from sheetkit.judging.court import Court
from sheetkit.judging.settling import odds
from sheetkit.judging.settling.labels import Label, Value, relabelled

_MOST_SUSPECTS = 10
_MOST_VALUES = 14


@dataclass(frozen=True)
class Relabelling:
    entries: Entries
    # Unclear labels that were read otherwise than they look.
    settled: Mapping[Label, Value] = field(default_factory=dict)
    # Fairly clear ones that were left alone, though another reading would clear the player.
    doubted: Mapping[Label, Value] = field(default_factory=dict)


def relabel(entries: Entries, labels: Sequence[Label], court: Court) -> Relabelling:
    if not court.objects(entries, probe=False):
        return Relabelling(entries)
    written = [label for label in labels if label.best != label.vague]
    unclear = [label for label in written if label.certainty < odds.UNCLEAR_COST]
    vague = relabelled(entries, {label: label.vague for label in unclear})

    for loosened in _loosenings(written, unclear, court, vague):
        changes = _pinned(entries, loosened, court)
        if changes is None:
            continue
        doubted = {
            label: value for label, value in changes.items() if label.costs[value] > odds.UNCLEAR_LABEL_COST
        }
        settled = {label: value for label, value in changes.items() if label not in doubted}
        mended = relabelled(entries, settled)
        if not doubted and court.objects(mended, probe=False):
            # Only a longer search saw through that reading. Then it is safer to claim no reading at all.
            settled = {label: label.vague for label in loosened if label.certainty < odds.UNCLEAR_LABEL_COST}
            mended = relabelled(entries, settled)
        return Relabelling(mended, settled, doubted)

    # The fault is real. It is told without the unclear labels if they would add to it.
    same_faults = _faults(court.rule(vague)) >= _faults(court.rule(entries))
    return Relabelling(entries if same_faults else vague)


def _loosenings(
    written: Sequence[Label], unclear: Sequence[Label], court: Court, vague: Entries
) -> Iterator[Sequence[Label]]:
    """Ever wider sets of labels to do without."""
    yield [label for label in unclear if label.certainty < odds.UNSURE_COST]
    yield unclear
    faults = court.rule(vague).faults
    near = {near for fault in faults for cell in fault.cells for near in (cell, *cell.beside())}

    def suspicion(label: Label) -> float:
        named = label.place in near or (
            not isinstance(label.place, Cell) and label.place in {f.round for f in faults}
        )
        return label.certainty - odds.UNSURE_COST * named

    suspects = [
        label for label in written if odds.UNCLEAR_COST <= label.certainty < odds.CONCEIVABLE_LABEL_COST
    ]
    for suspect in sorted(suspects, key=suspicion)[:_MOST_SUSPECTS]:
        yield [*unclear, suspect]
    # One writer's odd way with a character shows in several cells at once.
    yield [label for label in written if label.certainty < odds.UNCLEAR_LABEL_COST]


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
