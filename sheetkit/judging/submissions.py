"""What is handed in for judging."""

from dataclasses import dataclass
from typing import Any

from sheetkit.galactic.markings import Rolls
from sheetkit.judging.remarks import Doubt, Note
from sheetkit.judging.results import Result
from sheetkit.paper.pages import RollPage
from sheetkit.paper.reading import Reading
from sheetkit.records import Record


@dataclass(frozen=True)
class Submission:
    """A record, typed or read from a photo, with what the reading left to say."""

    file: str
    record: Record
    page: int | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    # What the photo showed. The record is then a first reading, which the judge settles.
    reading: Reading | None = None

    def unjudged(self) -> Result:
        return Result(self.file, self.page, self.record, doubts=self.doubts, notes=self.notes)


@dataclass(frozen=True)
class JudgeOptions:
    """What the host tells us about the game that the sheets were played in."""

    rolls: Rolls = ()
    one_game: bool = False
    # Named by the host: it replaces every printed pairing.
    roll_sheet: RollPage | None = None
    # Found among the photos.
    roll_sheets_seen: tuple[RollPage, ...] = ()
    effort: float = 1
    # The host has vouched for the order of the dice and the Roll Sheet, so a sheet that ignores them fails.
    confirmed: bool = False
    # The dice were logged during the game, by a host who is asked about them before a sheet fails by them.
    asks_host: bool = False


@dataclass(frozen=True)
class Case:
    """A submission with all that the rest of the table has to say about it."""

    submission: Submission
    # Its game's own, and hashable: with the submission, it decides the result.
    set_up: Any = None
