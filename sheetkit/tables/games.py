"""What a table does with each game's entries."""

from collections.abc import Iterator, Mapping
from typing import Any, Protocol

from sheetkit.judging.submissions import Submission
from sheetkit.paper.pages import RollPage
from sheetkit.records import Record
from sheetkit.scores import GameId
from sheetkit.tables.entries import Entry
from sheetkit.tables.galactic import entries as galactic
from sheetkit.tables.gempacked import entries as gempacked
from sheetkit.tables.uploads import Upload


class GameEntries(Protocol):
    def upload_of(self, seen: Any, submission: Submission) -> Upload: ...

    def corrected(self, entry: Entry, name: str, value: str) -> Entry | None:
        """None where this entry has no such thing to set."""

    def retyped(self, entry: Entry, record: Any) -> Entry: ...

    def retaken(self, entry: Entry, photo: Entry) -> Entry:
        """The photo, with what was entered for the earlier one and still holds."""

    def says_nothing_new(self, old: Entry, new: Entry, shown: Record | None) -> bool:
        """Whether the new corrections only repeat what the old entry's result has `shown`."""

    def is_retake(self, entry: Entry, photo: Entry) -> bool: ...

    def retake_question(self, entry: Entry, photo: Entry) -> str | None:
        """What makes it look like a mistake to put this photo of the same game in the entry's place."""

    def are_other_prints(self, one: Entry, other: Entry) -> bool: ...

    def is_blank(self, photo: Entry) -> bool: ...

    def title_of(self, entry: Entry) -> str: ...

    def roll_page_of(self, photo: Entry) -> RollPage | None: ...

    def parts_of(self, entry: Entry) -> Mapping[str, object]:
        """Its record in the pieces that are changed one by one, without the name and the acceptance."""

    def changes_between(self, old: Entry, new: Entry) -> Iterator[str]:
        """To the record and its corrections, as in "added round 2"."""

    def pictures_of(self, entry: Entry) -> set[str]:
        """The names of those that it has a use for."""

    def saved_record(self, mapping: dict[str, Any]) -> Record: ...


ENTRIES: Mapping[GameId, GameEntries] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}
