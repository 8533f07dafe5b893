"""What one player has handed in."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from sheetkit.judging.galactic.settling import first_reading
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.submissions import Submission
from sheetkit.paper.reading import Reading
from sheetkit.paper.rect import Rect
from sheetkit.records import Record, SheetRecord
from sheetkit.tables.galactic import corrections
from sheetkit.tables.galactic.corrections import Corrections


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
    # Where there is a reading, this holds only the page, the name, the acceptance and a scan's doubts.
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
            checked = record.checked or {}
            reading = replace(reading, confirmed=reading.confirmed.union(filter(checked.get, checked)))
            record = replace(record, markings=first_reading(reading), checked=checked)
        doubts = tuple(item.doubt for item in self.open_card_doubts)
        return Submission(self.file, record, None, doubts, self.notes, reading)

    def label(self, place: int) -> str:
        """What the table calls its player. `place` is the order of arrival, from 1."""
        record = self.record
        return record.name or (
            f"Sheet {record.page.number}" if isinstance(record, SheetRecord) else f"Player {place}"
        )

    def named(self, name: str | None) -> "Entry":
        return replace(self, record=replace(self.record, name=name or None))

    def with_acceptance(self, accepted: bool) -> "Entry":
        return replace(self, record=replace(self.record, accepted=accepted))
