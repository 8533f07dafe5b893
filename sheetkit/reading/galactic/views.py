"""A photo at one size, with its pages found and a scanner's traces taken out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2

from sheetkit.paper.markers import MARKER_BOXES
from sheetkit.paper.pages import Paper
from sheetkit.reading.dither import without_dither
from sheetkit.reading.galactic.cut_markers import around_the_code, with_cut_markers
from sheetkit.reading.galactic.locating import Location, locate, marker_count
from sheetkit.reading.pixels import Image, pixels, size_of
from sheetkit.reading.streaks import Streak, without_streaks


@dataclass(frozen=True)
class View:
    image: Image
    streaks: Sequence[Streak] = ()

    @cached_property
    def grey(self) -> Image:
        return pixels(cv2.cvtColor(self.image, cv2.COLOR_RGB2GRAY))

    @property
    def long_side_px(self) -> int:
        return max(size_of(self.image))


def find_pages(image: Image, known: Sequence[Location] = ()) -> tuple[View, list[Location]]:
    """`known` are the pages that a smaller view has shown."""
    view, locations = View(image), list(known)
    if not _are_whole(locations):
        locations = max(locations, locate(view.grey), key=marker_count)
    # Looking for a scanner's traces takes time, which a photo in perspective is spared.
    if all(location.is_square_on for location in locations):
        px_per_mm = locations[0].px_per_mm if locations else view.long_side_px / max(Paper.A4.size_mm)
        cleaned, streaks = without_streaks(without_dither(image, px_per_mm), px_per_mm)
        if cleaned is not image:
            view = View(cleaned, streaks)
            locations = max(locate(view.grey), locations, key=marker_count)
    if len(locations) == 1 and not _are_whole(locations):
        locations = [with_cut_markers(view.grey, locations[0])]
    if not any(location.is_enough for location in locations):
        locations = around_the_code(view.grey) or locations
    return view, locations


def _are_whole(locations: Sequence[Location]) -> bool:
    return bool(locations) and all(len(location.markers) == len(MARKER_BOXES) for location in locations)
