"""The three things that a result can say besides its score."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Something that the player did wrong."""

    rule: str
    message: str
    cells: tuple[str, ...] = ()
    round: int | None = None
    # Where else it shows on the sheet: a field, or a group of them such as "track.gold".
    field: str | None = None


@dataclass(frozen=True)
class Doubt:
    """Something that could not be read or told, and that could change the score or the verdict."""

    field: str
    read: str
    alternatives: tuple[str, ...]
    message: str
    # All the entries of the record that it is about. None are named for a doubt about the whole.
    fields: tuple[str, ...] = ()
    # A new photo may settle it.
    retake: bool = False


@dataclass(frozen=True)
class Note:
    kind: str
    message: str
