"""Which dice judge each sheet of a table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetkit.galactic.markings import Rolls, padded
from sheetkit.galactic.pieces import ROUNDS, Roll
from sheetkit.judging.remarks import Note
from sheetkit.messages import Message, WayOut
from sheetkit.records import SheetRecord

# It takes this many rounds to tell two games from one game that was logged carelessly.
_ENOUGH_ROUNDS = 3


@dataclass(frozen=True)
class Dice:
    # They overrule the sheet's own log.
    table: Rolls = ()
    # Taken from other players' logs, so never held against this one.
    borrowed: Rolls = ()
    notes: tuple[Note, ...] = ()
    # They are borrowed from the sheets of its kit, which nobody has said to be one game.
    is_assumed: bool = False
    # The sheet's own log is mostly unlike the table's.
    is_foreign: bool = False
    # Those of the table's that the host logged, and has yet to check.
    unchecked: Rolls = ()

    @property
    def with_borrowed(self) -> Rolls:
        return overruled(self.borrowed, self.table)

    def beyond_doubt(self, log: Rolls) -> Rolls:
        """Without the unchecked rounds, except where the sheet's own log bears them out."""
        rounds = zip(overruled(log, self.table), padded(self.unchecked), padded(log), strict=True)
        return tuple(None if hosts and hosts != own else roll for roll, hosts, own in rounds)


def dice_for(records: Sequence[SheetRecord], given: Rolls = (), one_game: bool = False) -> list[Dice]:
    """Round by round: the dice given, else the majority's in one game, else the sheet's own log."""
    logs = [padded(record.markings.rolls) for record in records]
    given = padded(given)
    if one_game and not all(given):
        return _in_one_game(records, logs, given)
    if any(given):
        return [_shared(given, log) for log in logs]
    kits: defaultdict[int, list[Rolls]] = defaultdict(list)
    for record, log in zip(records, logs, strict=True):
        kits[record.page.kit].append(log)
    loans = {kit: _loan(kit_logs) for kit, kit_logs in kits.items()}
    return [Dice() if any(log) else loans[record.page.kit] for record, log in zip(records, logs, strict=True)]


def roll_text(roll: Roll | None) -> str:
    return f"{roll.blue}-{roll.white}" if roll else "?"


def overruled(log: Rolls, table: Rolls) -> Rolls:
    return _filled(padded(table), padded(log))


def _in_one_game(records: Sequence[SheetRecord], logs: Sequence[Rolls], given: Rolls) -> list[Dice]:
    votes = _votes(_ballots(records))
    majority = tuple(map(_majority, votes))
    compared = [index for index, each in enumerate(votes) if each.total() > 1]
    disputed = {index: sorted(votes[index]) for index in compared if not majority[index]}
    if len(compared) >= _ENOUGH_ROUNDS and 2 * len(disputed) > len(compared):
        note = Note(
            "not_one_game",
            f"These sheets are not from one game: their dice logs disagree on {len(disputed)} of "
            f"{len(compared)} rounds. No sheet is judged by another's log.",
        )
        return [replace(dice := _shared(given, log), notes=(note, *dice.notes)) for log in logs]
    # One log that was read from a photo may be misread, so alone it decides nothing.
    typed = _votes([padded(record.markings.rolls) for record in records if record.checked is None])
    firm = tuple(
        roll if roll and (each[roll] > 1 or roll in sure) else None
        for roll, each, sure in zip(majority, votes, typed, strict=True)
    )
    table = _filled(given, firm)
    disputed = {index: rolls for index, rolls in disputed.items() if not given[index]}
    return [
        replace(
            _shared(table, log, disputed),
            borrowed=tuple(
                None if known else roll for roll, known in zip(majority, _filled(table, log), strict=True)
            ),
        )
        for log in logs
    ]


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


def _majority(votes: Counter[Roll]) -> Roll | None:
    return next((roll for roll, count in votes.items() if 2 * count > votes.total()), None)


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
    compared = sum(bool(roll and own) for roll, own in zip(table, log, strict=True))
    is_foreign = compared >= _ENOUGH_ROUNDS and 2 * len(differences) > compared
    return Dice(table, notes=tuple(notes), is_foreign=is_foreign)


def _loan(logs: Sequence[Rolls]) -> Dice:
    votes = _votes(logs)
    if any(len(round_votes) > 1 for round_votes in votes):
        message = "The other sheets of this kit have logs that differ, so no dice were borrowed from them."
        return Dice(notes=(Note("logs_disagree", message),))
    return Dice(borrowed=tuple(next(iter(round_votes), None) for round_votes in votes), is_assumed=True)
