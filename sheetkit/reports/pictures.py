"""What reports draw of each game."""

from collections.abc import Mapping
from typing import Any, Protocol

from PIL import Image

from sheetkit.judging.results import Result
from sheetkit.reports.figures import Figures
from sheetkit.reports.galactic import pictures as galactic
from sheetkit.reports.gempacked import pictures as gempacked
from sheetkit.scores import GameId


class GamePictures(Protocol):
    def picture_of(self, seen: Any) -> Image.Image:
        """What is kept of a photo, for the other two."""

    def draw_overlay(self, picture: Image.Image, result: Result) -> Image.Image: ...

    def figures_of(self, result: Result, picture: Image.Image | None, in_full: bool) -> Figures: ...


PICTURES: Mapping[str, GamePictures] = {GameId.GALACTIC: galactic, GameId.GEMPACKED: gempacked}
