"""An entry as JSON. Saved tables hold this form, so every later release must still read it."""

import json
from dataclasses import asdict, replace
from typing import Any

from sheetkit.files.records import record_from_mapping, record_to_mapping
from sheetkit.gempacked.cards import Card
from sheetkit.gempacked.scoring import Hand
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.paper.reading import Reading
from sheetkit.paper.rect import Rect
from sheetkit.records import Holding, Record, SheetRecord
from sheetkit.tables.entries import CardDoubt, Entry

# A change to the form also needs a new schema of the database, which is how an older release learns of it.
VERSION = 1


def entry_to_json(entry: Entry) -> str:
    guesses = entry.reading and {name: dict(guess) for name, guess in entry.reading.guesses.items()}
    document = {
        "version": VERSION,
        "file": entry.file,
        "name": entry.record.name,
        "accepted": entry.record.accepted,
        "record": record_to_mapping(replace(entry.record, name=None, accepted=False)),
        "guesses": guesses,
        "corrections": list(entry.corrections.items()),
        "card_doubts": [asdict(doubt) for doubt in entry.card_doubts],
        "notes": [asdict(note) for note in entry.notes],
        "typed": entry.typed,
        "edited": entry.edited,
    }
    return json.dumps(document, separators=(",", ":"), default=float)


def entry_from_json(text: str) -> Entry:
    document = json.loads(text)
    record = replace(_record(document["record"]), name=document["name"], accepted=document["accepted"])
    guesses = document["guesses"]
    return Entry(
        document["file"],
        record,
        Reading(record.page, guesses) if guesses and isinstance(record, SheetRecord) else None,
        dict(document["corrections"]),
        tuple(map(_card_doubt, document["card_doubts"])),
        tuple(Note(**note) for note in document["notes"]),
        document["typed"],
        document["edited"],
    )


def _record(mapping: dict[str, Any]) -> Record:
    if "cards" not in mapping and "rounds" not in mapping:
        return record_from_mapping(mapping)
    # Not checked against the default box, as the cards in a photo may be from any.
    hands = (Hand(tuple(map(Card, hand["cards"])), hand["pips"]) for hand in mapping.get("rounds", [mapping]))
    return Holding(tuple(hands), advanced="rounds" in mapping)


def _card_doubt(mapping: dict[str, Any]) -> CardDoubt:
    doubt = Doubt(**mapping["doubt"] | {"alternatives": tuple(mapping["doubt"]["alternatives"])})
    return CardDoubt(mapping["round"], mapping["number"], doubt, Rect(*mapping["box"]))
