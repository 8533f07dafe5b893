"""What can be done with each game's layouts."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from sheetkit.api.galactic.check import mine_concerns
from sheetkit.api.galactic.printing import preview_sheet, print_sheets
from sheetkit.api.gempacked.check import box_concerns
from sheetkit.api.gempacked.printing import preview_box, print_box
from sheetkit.api.support.concerns import Concern
from sheetkit.api.support.orders import Kit, PrintOrder
from sheetkit.files.syntax.problems import Place
from sheetkit.files.values import Layout
from sheetkit.scores import GameId

if TYPE_CHECKING:
    from PIL.Image import Image


class GameTools(NamedTuple):
    print: Callable[[Layout, PrintOrder], Kit]
    preview: Callable[[Layout, PrintOrder, int], "Image"]
    concerns: Callable[[Layout, Mapping[str, Place]], Iterable[Concern]]


TOOLS: Mapping[GameId, GameTools] = {
    GameId.GALACTIC: GameTools(print_sheets, preview_sheet, mine_concerns),
    GameId.GEMPACKED: GameTools(print_box, preview_box, box_concerns),
}
