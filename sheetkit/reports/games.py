"""What reports say of each game. `pictures` has what they draw, which takes longer to load."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sheetkit.judging.results import Result
from sheetkit.reports.galactic.labels import sheet_label
from sheetkit.reports.gempacked.labels import COLUMNS, cells_of, holding_label
from sheetkit.scores import GameId


class GameReport(NamedTuple):
    title: str
    # What one player hands in.
    noun: str
    label: Callable[[Result], str]
    has_replays: bool = False
    footnote: str = ""
    # In a spreadsheet they follow the others, and only when the game is there, so that no column ever moves.
    columns: tuple[str, ...] = ()
    cells: Callable[[Result], Mapping[str, int | None]] = lambda result: {}


_BOOKKEEPING = " A sheet's score comes from the mine; the circles are the player's own bookkeeping."
REPORTS: Mapping[str, GameReport] = {
    GameId.GALACTIC: GameReport("Gem Getter Galactic", "Sheet", sheet_label, True, _BOOKKEEPING),
    GameId.GEMPACKED: GameReport(
        "GemPacked Cards", "Holding", holding_label, columns=COLUMNS, cells=cells_of
    ),
}
