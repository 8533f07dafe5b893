"""What a table does with each game's entries."""

from collections.abc import Mapping
from typing import Any, Protocol

from sheetkit.judging.submissions import Submission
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

    def is_retake(self, entry: Entry, photo: Entry) -> bool: ...

    def pictures_of(self, entry: Entry) -> set[str]:
        """The names of those that it has a use for."""

    def saved_record(self, mapping: dict[str, Any]) -> Record: ...


ENTRIES: Mapping[GameId, GameEntries] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}
