"""The command line's messages, for somebody who has a screen to tap and no options to type."""

import re

from sheetkit.records import SheetRecord
from sheetkit.tables.entries import Entry

_PHRASES = {
    r"type its counts as a tally for `sheetkit score`": "enter its counts as a tally",
    r"; a typed record goes to `sheetkit score`": "",
    r"or add it to the record and use `sheetkit score`": "or add it with Edit",
    r"correct the record": "say what it is",
    r"Ask the player which cells exploded, .* in the record": "If any did explode, tap them on the sheet",
    r" Ask the player, and set gold_purchase in the record\.": " Which was bought?",
    r"Count them, put the number .* again\.": "How many are left?",
    r"--rolls gives them": "The host can log them",
    r"--rolls settles it": "the host's dice log settles it",
    r", and give the dice with --rolls, blue first": "",
    r"add its photo or give its code with --roll-sheet": "the host can change it, under Dice",
    r", or raise --effort": "",
    r", or name the box's layout with --layout": "",
    r"so leave out any that is an old reading": "so the host should delete any that is an old reading",
    r"^--roll-sheet takes the code that `sheetkit inspect` shows: ": "",
    r"(?m)^record(:\d+)?: ": "",
}


def for_the_web(message: str) -> str:
    for phrase, instead in _PHRASES.items():
        message = re.sub(phrase, instead, message)
    return message[:1].upper() + message[1:]


def arithmetic(line: str) -> str:
    """A narrow screen must not break it before the result."""
    return line.replace(" x ", " × ").replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


def label_of(entry: Entry, place: int) -> str:
    """What the table calls a player. `place` is the order of arrival, from 1."""
    record = entry.record
    return record.name or (
        f"Sheet {record.page.number}" if isinstance(record, SheetRecord) else f"Player {place}"
    )
