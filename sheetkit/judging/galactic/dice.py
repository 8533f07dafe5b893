"""Which dice judge each sheet of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.markings import Rolls, padded
from sheetkit.galactic.pieces import ROUNDS, Roll
from sheetkit.judging.remarks import Note
from sheetkit.messages import Message, WayOut
from sheetkit.records import SheetRecord


@dataclass(frozen=True)
class Dice:
    rolls: Rolls = ()
    # Taken from other players' logs, so never held against this one.
    borrowed: bool = False
    notes: tuple[Note, ...] = ()
    # Those of the rolls that do not rest on this sheet's own log.
    table: Rolls = ()

    def with_log(self, log: Rolls) -> "Dice":
        """For a sheet whose log has since been read more closely."""
        if self.borrowed and not any(log):
            return self
        return replace(self, rolls=overruled(log, self.table), borrowed=False)


def dice_for(records: Sequence[SheetRecord], given: Rolls = (), one_game: bool = False) -> list[Dice]:
    """Round by round: the dice given, else the majority's in one game, else the sheet's own log."""
    logs = [padded(record.markings.rolls) for record in records]
    given = padded(given)
    if one_game:
        ballots = _ballots(records)
        table = _filled(given, _majority(ballots))
        disputed = _disputed(logs, table)
        seconded = _filled(given, _majority(ballots, quorum=2))
        return [_shared(_without_own(table, seconded, log), log, disputed) for log in logs]
    if any(given):
        return [_shared(given, log) for log in logs]
    kits: defaultdict[int, list[Rolls]] = defaultdict(list)
    for record, log in zip(records, logs, strict=True):
        kits[record.page.kit].append(log)
    loans = {kit: _loan(kit_logs) for kit, kit_logs in kits.items()}
    return [
        Dice(log) if any(log) else loans[record.page.kit] for record, log in zip(records, logs, strict=True)
    ]


def roll_text(roll: Roll | None) -> str:
    return f"{roll.blue}-{roll.white}" if roll else "?"


def overruled(log: Rolls, table: Rolls) -> Rolls:
    return _filled(padded(table), padded(log))


def _without_own(table: Rolls, seconded: Rolls, log: Rolls) -> Rolls:
    """A majority of one is that sheet's own log, which may yet be read otherwise."""
    return tuple(
        firm or (None if own else roll) for roll, firm, own in zip(table, seconded, log, strict=True)
    )


def _filled(rolls: Rolls, fallback: Rolls) -> Rolls:
    return tuple(roll or other for roll, other in zip(rolls, fallback, strict=True))


def _votes(logs: Sequence[Rolls]) -> list[Counter[Roll]]:
    return [Counter(roll for log in logs if (roll := log[index])) for index in range(ROUNDS)]


def _ballots(records: Iterable[SheetRecord]) -> list[Rolls]:
    """A sheet that was given twice votes once."""
    logs = {
        (record.page.kit, record.page.number, record.name, frozenset(record.markings.marks), log): log
        for record in records
        for log in [padded(record.markings.rolls)]
    }
    return list(logs.values())


def _majority(logs: Sequence[Rolls], quorum: int = 1) -> Rolls:
    def leader(votes: Counter[Roll]) -> Roll | None:
        top = votes.most_common(2)
        tied = len(top) == 2 and top[0][1] == top[1][1]
        return top[0][0] if top and top[0][1] >= quorum and not tied else None

    return tuple(map(leader, _votes(logs)))


def _disputed(logs: Sequence[Rolls], table: Rolls) -> dict[int, list[Roll]]:
    """The rounds that were logged, but on which no majority agrees."""
    return {index: sorted(votes) for index, votes in enumerate(_votes(logs)) if votes and not table[index]}


def _shared(table: Rolls, log: Rolls, disputed: dict[int, list[Roll]] | None = None) -> Dice:
    notes = []
    differences = [
        f"round {index + 1} has {roll_text(own)}, not {roll_text(roll)}"
        for index, (roll, own) in enumerate(zip(table, log, strict=True))
        if roll and own and roll != own
    ]
    if differences:
        message = f"This sheet's dice log differs from the table's: {'; '.join(differences)}."
        notes.append(Note("log_differs", f"{message} The table's dice were used."))
    for index, rolls in (disputed or {}).items():
        if log[index]:
            notes.append(
                Note(
                    "log_differs",
                    Message(
                        f"The logs differ on round {index + 1} ({', '.join(map(roll_text, rolls))}), with no "
                        f"majority. This sheet's own {roll_text(log[index])} was used",
                        WayOut.SETTLE_DICE,
                        ".",
                    ),
                )
            )
    return Dice(_filled(table, log), notes=tuple(notes), table=table)


def _loan(logs: Sequence[Rolls]) -> Dice:
    votes = _votes(logs)
    if any(len(round_votes) > 1 for round_votes in votes):
        message = "The other sheets of this kit have logs that differ, so no dice were borrowed from them."
        return Dice(padded(()), notes=(Note("logs_disagree", message),))
    return Dice(tuple(next(iter(round_votes), None) for round_votes in votes), borrowed=any(votes))
