"""What the Score and Table screens show of each game."""

from collections.abc import Mapping
from typing import Any, Protocol

from sheetkit.judging.results import Result
from sheetkit.scores import GameId
from sheetkit.tables.live import LiveTable
from sheetkit.tables.stored import StoredEntry
from sheetkit.web.tables.galactic import view as galactic
from sheetkit.web.tables.gempacked import view as gempacked


class GameView(Protocol):
    def view_of(
        self, table: LiveTable, sheet: StoredEntry, result: Result, is_host: bool
    ) -> dict[str, Any]: ...

    def round_points(self, record: Any) -> list[int]: ...


VIEWS: Mapping[GameId, GameView] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}
