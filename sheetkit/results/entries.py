"""What a player has handed in, with its reading and corrections, and how that is saved."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.pages import (
    Obstacle,
    Reading,
    SheetRecord,
    Tally,
    names_from_json,
    names_to_json,
)
from sheetkit.galactic.judge.corrections import Corrections
from sheetkit.galactic.rules.mine import NO_NAMES
from sheetkit.galactic.saved import corrected
from sheetkit.games import record_from_mapping, record_to_mapping
from sheetkit.gempacked.formats import Trouble
from sheetkit.gempacked.judge import EDGE, MIDDLE, card_doubt
from sheetkit.gempacked.rules.cards import STANDARD_POINTS, Card, Hand, Holding
from sheetkit.scoreboard import Record, Submission
from sheetkit.scores import Doubt, Note, plain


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
            record, reading = corrected(record, self.reading, self.corrections)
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


def entry_to_json(entry: Entry) -> str:
    """Tables and saved games hold this form, so a change to it needs a migration."""
    guesses = entry.reading and {name: dict(guess) for name, guess in entry.reading.guesses.items()}
    document = {
        "file": entry.file,
        "name": entry.record.name,
        "accepted": entry.record.accepted,
        "record": record_to_mapping(replace(entry.record, name=None, accepted=False)),
        "guesses": guesses,
        "obstacles": dict(entry.reading.obstacles) if entry.reading else {},
        "corrections": list(entry.corrections.items()),
        "card_doubts": list(map(_saved_doubt, entry.card_doubts)),
        "notes": plain(entry.notes),
        "typed": entry.typed,
        "edited": entry.edited,
        **names_to_json(getattr(entry.record, "names", NO_NAMES)),
    }
    return json.dumps(document, separators=(",", ":"), default=float)


def entry_from_json(text: str) -> Entry:
    document = json.loads(text)
    record = replace(_saved_record(document["record"]), name=document["name"], accepted=document["accepted"])
    if isinstance(record, SheetRecord | Tally):
        record = record.with_names(names_from_json(document))
    guesses = document["guesses"]
    obstacles = {name: Obstacle(value) for name, value in document.get("obstacles", {}).items()}
    return Entry(
        document["file"],
        record,
        Reading(record.page, guesses, obstacles) if guesses and isinstance(record, SheetRecord) else None,
        dict(document["corrections"]),
        tuple(map(_card_doubt, document["card_doubts"])),
        tuple(Note(note["kind"], note["message"]) for note in document["notes"]),
        document["typed"],
        document["edited"],
    )


def _saved_record(mapping: dict[str, Any]) -> Record:
    if mapping["game"] != "gempacked":
        return record_from_mapping(mapping)
    # Not checked against the default box, as the cards in a photo may be from any.
    hands = (Hand(tuple(map(Card, hand["cards"])), hand["pips"]) for hand in mapping.get("rounds", [mapping]))
    own = {Card(card): None if it == "unknown" else int(it) for card, it in mapping.get("points", {}).items()}
    return Holding(tuple(hands), advanced="rounds" in mapping, points=STANDARD_POINTS.but(own))


def _saved_doubt(item: CardDoubt) -> dict[str, Any]:
    trouble = Trouble(item.doubt.read)
    return {
        "round": item.round,
        "number": item.number,
        "trouble": trouble,
        "middle": item.doubt == card_doubt(trouble, MIDDLE),
        "box": list(item.box),
    }


def _card_doubt(saved: dict[str, Any]) -> CardDoubt:
    doubt = card_doubt(Trouble(saved["trouble"]), MIDDLE if saved["middle"] else EDGE)
    return CardDoubt(saved["round"], saved["number"], doubt, Rect(*saved["box"]))
