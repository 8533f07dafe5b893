"""An entry as JSON. Saved tables hold this form, so a change to it needs a migration."""

import json
from dataclasses import replace
from typing import Any

from sheetkit.files.records import record_to_mapping
from sheetkit.judging.gempacked.spreads import EDGE, MIDDLE, card_doubt
from sheetkit.judging.remarks import Note
from sheetkit.paper.reading import Obstacle, Reading
from sheetkit.paper.rect import Rect
from sheetkit.paper.spread import Trouble
from sheetkit.records import SheetRecord
from sheetkit.scores import GameId
from sheetkit.tables.entries import CardDoubt, Entry
from sheetkit.tables.games import ENTRIES


def entry_to_json(entry: Entry) -> str:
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
        "notes": [{"kind": note.kind, "message": note.message} for note in entry.notes],
        "typed": entry.typed,
        "edited": entry.edited,
    }
    return json.dumps(document, separators=(",", ":"), default=float)


def entry_from_json(text: str) -> Entry:
    document = json.loads(text)
    saved = ENTRIES[GameId(document["record"]["game"])].saved_record(document["record"])
    record = replace(saved, name=document["name"], accepted=document["accepted"])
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
