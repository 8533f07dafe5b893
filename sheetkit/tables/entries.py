"""What one player has handed in, and the ways in which it can change."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest

from sheetkit.errors import SheetkitError
from sheetkit.files.games import GEMPACKED
from sheetkit.files.records import record_from_mapping
from sheetkit.files.syntax.problems import quoted
from sheetkit.galactic.cells import Cell
from sheetkit.galactic.markings import Mark
from sheetkit.gempacked.scoring import ADVANCED_ROUNDS
from sheetkit.judging.galactic.settling import first_reading
from sheetkit.judging.galactic.settling.habits import ALL_CROSSES, crosses_mean_dug
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.submissions import Submission
from sheetkit.paper.reading import Reading
from sheetkit.paper.rect import Rect
from sheetkit.records import Holding, Record, SheetRecord
from sheetkit.tables.galactic import corrections
from sheetkit.tables.galactic.corrections import HABIT, Corrections

# The answer that clears a doubt about a photo of cards.
CHECKED = "checked"
# A new photo of a sheet has nearly all the marks of the old. Two games on one mine share about 55 %.
_RETAKE_OVERLAP = 0.85


@dataclass(frozen=True)
class CardDoubt:
    round: int
    # From 1, among those of its photo.
    number: int
    doubt: Doubt
    # In shares of the picture.
    box: Rect

    @property
    def field(self) -> str:
        return f"cards.{self.round}.{self.number}"


@dataclass(frozen=True)
class Entry:
    # Unique at its table.
    file: str
    # Where there is a reading, this holds only the page, the name and the acceptance.
    record: Record
    reading: Reading | None = None
    corrections: Corrections = field(default_factory=dict)
    card_doubts: tuple[CardDoubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # No photo stands behind it.
    typed: bool = False
    # Its record was replaced by hand.
    edited: bool = False

    @property
    def is_corrected(self) -> bool:
        return self.edited or bool(self.corrections)

    @property
    def open_card_doubts(self) -> list[CardDoubt]:
        return [doubt for doubt in self.card_doubts if doubt.field not in self.corrections]

    @cached_property
    def submission(self) -> Submission:
        record, reading = self.record, None
        if self.reading and isinstance(record, SheetRecord):
            reading = corrections.corrected(self.reading, self.corrections)
            record = replace(record, markings=first_reading(reading))
        doubts = tuple(item.doubt for item in self.open_card_doubts)
        return Submission(self.file, record, None, doubts, self.notes, reading)

    def named(self, name: str | None) -> "Entry":
        return replace(self, record=replace(self.record, name=name or None))

    def with_acceptance(self, accepted: bool) -> "Entry":
        return replace(self, record=replace(self.record, accepted=accepted))

    def corrected(self, changes: Mapping[str, str | None]) -> "Entry":
        """None takes a correction back."""
        entry = self
        for name, value in changes.items():
            kept = {other: old for other, old in entry.corrections.items() if other != name}
            entry = replace(entry, corrections=kept)
            if value is not None:
                entry = entry._with(name, value)
        return entry

    def retyped(self, record: Record) -> "Entry":
        """Whoever changes a round's cards has counted them, so its doubts end."""
        if self.reading or type(record) is not type(self.record):
            what = "A photographed sheet is corrected field by field" if self.reading else "The kind differs"
            raise SheetkitError(f"this record cannot stand in for that one. {what}.")
        record = replace(record, name=self.record.name, accepted=self.record.accepted)
        changed = _recounted(self.record, record)
        return replace(
            self,
            record=record,
            card_doubts=tuple(doubt for doubt in self.card_doubts if doubt.round not in changed),
            edited=self.edited or bool(changed),
        )

    def retaken(self, photo: "Entry") -> "Entry":
        """Corrections and the host's acceptance were about the old photo, and end with it."""
        return replace(photo, file=self.file).named(self.record.name or photo.record.name)

    def with_round(self, number: int, photo: "Entry") -> "Entry":
        """A photo of one round of Advanced Play: the next, or an earlier one again."""
        holding = self.record
        if not isinstance(holding, Holding) or not isinstance(photo.record, Holding):
            raise SheetkitError("only GemPacked cards are played in rounds. Photograph that round's cards.")
        if number > (most := min(len(holding.rounds) + 1, ADVANCED_ROUNDS)):
            raise SheetkitError(f"round {number} cannot come yet. Send round {most} first.")
        rounds = (*holding.rounds[: number - 1], photo.record.rounds[0], *holding.rounds[number:])
        others = [doubt for doubt in self.card_doubts if doubt.round != number]
        return replace(
            self,
            record=replace(holding, rounds=rounds, advanced=holding.advanced or number > 1),
            corrections={doubt.field: CHECKED for doubt in others if doubt.field in self.corrections},
            card_doubts=(*others, *(replace(doubt, round=number) for doubt in photo.card_doubts)),
            notes=tuple(dict.fromkeys((*self.notes, *photo.notes))),
            edited=self.edited and len(rounds) > 1,
        )

    def is_shown_by(self, photo: "Entry") -> bool:
        """Whether a later photo is of this very paper. Photocopies share a code, so the marks decide."""
        old, new = self.record, photo.record
        if not isinstance(old, SheetRecord) or not isinstance(new, SheetRecord) or old.page != new.page:
            return False
        if old.name and new.name and old.name != new.name:
            return False
        # A new photo may repeat what was corrected, such as a cross in every cell, or get it right.
        versions = (self, replace(self, corrections={})) if self.corrections else (self,)
        now = photo._digs()
        return any(len(digs & now) >= _RETAKE_OVERLAP * len(digs) for digs in map(Entry._digs, versions))

    def _digs(self) -> set[tuple[Cell, bool]]:
        record = self.submission.record
        assert isinstance(record, SheetRecord)
        return {(cell, mark is Mark.EXPLOSION) for cell, mark in record.markings.marks.items()}

    def _with(self, name: str, value: str) -> "Entry":
        if isinstance(self.record, Holding) and name.endswith("pips"):
            return replace(self, record=_with_pips(self.record, name, value))
        implied = {}
        if self.reading:
            corrections.check(self.reading, name, value)
            # Where every cell has a cross, naming one explosion says that the other crosses are none.
            record = self.submission.record
            assert isinstance(record, SheetRecord)
            if value == Mark.EXPLOSION and crosses_mean_dug(record.page.sheet, record.markings):
                implied = {HABIT: ALL_CROSSES.read}
        elif value != CHECKED or name not in {doubt.field for doubt in self.card_doubts}:
            raise SheetkitError(f"{quoted(name)} cannot be set here. Send the whole record in its place.")
        return replace(self, corrections={**self.corrections, **implied, name: value})


def _with_pips(holding: Holding, name: str, value: str) -> Holding:
    """Only the last round's Pips break a tie. No photo shows them, so to give them corrects nothing."""
    if name not in ("pips", f"rounds.{len(holding.rounds)}.pips") or not re.fullmatch("[0-9]{1,3}", value):
        raise SheetkitError('the Pips are those of the last round, as a number: {"pips": "3"}.')
    # Within a record's limit, or the exported one could not be scored.
    record_from_mapping({"game": GEMPACKED, "cards": [], "pips": int(value)})
    return replace(holding, rounds=(*holding.rounds[:-1], replace(holding.rounds[-1], pips=int(value))))


def _recounted(old: Record, new: Record) -> set[int]:
    """The rounds that differ, are new or are gone, apart from their Pips. Any other record is one round."""
    if not isinstance(old, Holding) or not isinstance(new, Holding):
        return set() if old == new else {1}
    pairs = zip_longest(*([sorted(hand.cards) for hand in holding.rounds] for holding in (old, new)))
    return {number for number, (before, now) in enumerate(pairs, 1) if before != now}
