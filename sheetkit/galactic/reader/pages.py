"""Finds the pages in a photo and tells which each one is, or why it cannot be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats.code import ForeignCodeError, decode
from sheetkit.galactic.formats.pages import DigPage, Obstacle, RollPage
from sheetkit.galactic.reader.markers import (
    SURELY_SYMBOL,
    Location,
    around_the_code,
    locate,
    marker_count,
    read_symbol,
    symbol_contrast,
    with_cut_markers,
)
from sheetkit.messages import Message, WayOut
from sheetkit.vision.detections import PX_PER_MM, Unreadable
from sheetkit.vision.pixels import Image, in_view, pixels, size_of
from sheetkit.vision.scanners import Streak, without_dither, without_streaks
from sheetkit.vision.surface import Surface

# With less than this, handwriting is guesswork; with less than the second, the code often fails.
LEAST_PX_PER_MM = 2.0
_SMALL_PX_PER_MM = 2.9
_LEAST_SIDE_PX = 700
_COVERED_CONTRAST = 0.35
# A white die has pips in every patch of this size.
_GLARE_PATCH_MM, _GLARE_WHITE = 8, 0.85
# The sharpest edges of a photo in focus have at least this share of its contrast in fine detail.
_BLURRED_DETAIL = 0.035

TOO_SMALL = (
    "the sheet is too small in this photo to read. Move closer until it fills the frame, "
    "and send the photo at full size."
)
NOT_OURS = Message(
    "no sheetkit sheet is in this photo. Photograph the whole sheet, with the black squares around its edge. "
    "A sheet that sheetkit did not print cannot be scanned: ",
    WayOut.TYPE_TALLY,
    ". GemPacked cards must be sheetkit's own too, with a corner of each showing.",
)
EMPTY = (
    "no sheetkit sheet is in this photo: it is empty. Photograph or scan the printed side of the whole sheet."
)
NEEDS_GREYS = (
    "this picture is pure black and white, and the marks are lost in it. "
    "Scan the sheet in grey or colour, or take a photo with no filter."
)
_RETAKE_BLURRED = "Hold the phone still, in good light, and fill the frame with the sheet."
_RETAKE_GLARING = "Tilt the sheet away from the lamp, turn the flash off, and take the photo again."
MOSTLY_HIDDEN = {
    Obstacle.COVERED: (
        "much of the sheet is covered, or too bent to read. Lay it flat with nothing on it, "
        "and take the photo again from above."
    ),
    Obstacle.GLARE: f"glare hides much of the sheet. {_RETAKE_GLARING}",
    Obstacle.BLUR: f"much of the sheet is too blurred to read. {_RETAKE_BLURRED}",
    Obstacle.OUTSIDE: "much of the sheet is outside the photo. Take it again with all of it in the frame.",
}


def no_sheet(grey: Image, locations: list[Location]) -> str:
    if max(grey.shape) < _LEAST_SIDE_PX or any(place.px_per_mm < LEAST_PX_PER_MM for place in locations):
        return TOO_SMALL
    if locations:
        return (
            "only part of a sheet is in view. Take the photo again with the whole sheet in the frame, "
            "and the black squares around its edge uncovered."
        )
    if _is_blurred(grey):
        return f"the photo is too blurred to find a sheet in. {_RETAKE_BLURRED}"
    return NOT_OURS


def no_code(grey: Image, surface: Surface, location: Location) -> str:
    # Blur makes markers look larger, so only their ids are believed. Newer symbols lie within older ones.
    symbol = SURELY_SYMBOL[min(max(marker.by_format) for marker in location.markers)]
    if not in_view(surface.to_photo(np.array(symbol.corners, float)), grey).all():
        return (
            "the code at the top right is outside the photo. Take it again with the whole sheet in the frame."
        )
    if symbol_contrast(grey, surface, symbol) < _COVERED_CONTRAST:
        if _has_glare(grey, surface, symbol):
            return f"glare hides the code at the top right. {_RETAKE_GLARING}"
        return "the code at the top right is covered. Clear it and take the photo again."
    if location.px_per_mm < _SMALL_PX_PER_MM:
        return TOO_SMALL
    return f"the code at the top right is too blurred to read. {_RETAKE_BLURRED}"


def _has_glare(grey: Image, surface: Surface, symbol: Rect) -> bool:
    """Whether a patch of the symbol is as white as the paper between its modules, and has no dark in it."""
    flat = surface.flatten(grey, symbol, 3)
    palest_patch = cv2.erode(flat, np.ones((_GLARE_PATCH_MM * 3,) * 2, np.uint8)).max()
    return bool(palest_patch > _GLARE_WHITE * np.percentile(flat, 90))


def _is_blurred(grey: Image) -> bool:
    scale = 1000 / max(grey.shape)
    size = (max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale)))
    shrunk = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(shrunk.astype(np.float32), (0, 0), 0.8)
    detail = np.abs(small - cv2.GaussianBlur(small, (0, 0), 1.2))
    contrast = float(np.percentile(small, 99) - np.percentile(small, 1))
    # A picture with no contrast is empty, not blurred.
    return contrast > 80 and float(np.percentile(detail, 99.8)) < _BLURRED_DETAIL * contrast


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
    return bool(locations) and not any(location.missing for location in locations)


@dataclass(frozen=True)
class LocatedPage:
    page: DigPage
    view: View
    location: Location
    surface: Surface


def identify(view: View, locations: list[Location]) -> list[LocatedPage | RollPage | Unreadable]:
    """Never empty: with no page in view, it says why."""
    whole = [location for location in locations if location.is_enough]
    return [_page_at(view, location) for location in whole] or [Unreadable(no_sheet(view.grey, locations))]


def _page_at(view: View, location: Location) -> LocatedPage | RollPage | Unreadable:
    if location.px_per_mm < LEAST_PX_PER_MM:
        return Unreadable(TOO_SMALL)
    # Sampling a much finer photo would skip thin strokes.
    if (shrink := int(location.px_per_mm / PX_PER_MM + 0.4)) > 1:
        smaller = cv2.resize(view.image, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
        return _page_at(View(pixels(smaller), view.streaks), location.scaled(1 / shrink))
    surface = Surface.through(location.points_mm, location.points_px)
    symbol = read_symbol(view.grey, surface)
    if symbol is None:
        return Unreadable(no_code(view.grey, surface, location))
    try:
        page = decode(symbol)
    except ForeignCodeError:
        return Unreadable(NOT_OURS)
    except SheetkitError as error:
        return Unreadable(error.message)
    if isinstance(page, RollPage):
        return page
    if page.format != location.format:
        location = location.in_format(page.format)
        if not location.is_enough:
            return Unreadable(no_sheet(view.grey, [location]))
        surface = Surface.through(location.points_mm, location.points_px)
    return LocatedPage(page, view, location, surface)
