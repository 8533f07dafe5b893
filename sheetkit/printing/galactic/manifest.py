"""What a page says about its sheets beyond their codes, as marked content that a viewer does not show."""

import json
from collections.abc import Sequence
from typing import NamedTuple

KEY = "Sheets"


class Origin(NamedTuple):
    """Where a kit comes from."""

    seed: str | None = None
    # From 1, where an evening has several.
    game: int | None = None


UNKNOWN = Origin()


class SheetInfo(NamedTuple):
    code: str
    # As it was given, though the paper may have it cut short, or not at all.
    name: str | None = None
    seed: str | None = None


def to_text(sheets: Sequence[SheetInfo]) -> str:
    return json.dumps([sheet._asdict() for sheet in sheets], separators=(",", ":"))


def from_text(text: bytes) -> list[SheetInfo]:
    """Empty for a text that is damaged, or not ours."""
    try:
        return [
            SheetInfo(*(sheet[key] and str(sheet[key]) for key in SheetInfo._fields))
            for sheet in json.loads(text)
        ]
    except (ValueError, TypeError, LookupError, RecursionError):
        return []
