"""Tells which page each group of markers is on, or why it cannot be read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import cv2
import numpy as np
import zxingcpp

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import pages
from sheetkit.galactic.formats.code import ForeignCodeError, decode
from sheetkit.galactic.formats.pages import DigPage, Obstacle, RollPage, SheetSeen
from sheetkit.galactic.reader import markers
from sheetkit.galactic.reader.markers import Location
from sheetkit.messages import Message, WayOut
from sheetkit.vision.files import PX_PER_MM, Unreadable
from sheetkit.vision.pixels import Image, in_view, pixels, size_of
from sheetkit.vision.scanners import Streak, without_dither, without_streaks
from sheetkit.vision.surface import (
    Surface,
    evened,
    paper_white,
)

# With room for a page that is known only roughly so far.
_AREA = pages.CODE_AREA.grown(8)
# By format: the part of the area that even the smallest symbol fills.
SURELY_SYMBOL = {1: Rect(209, 5, 40, 40), 2: Rect(223, 4, 28, 28)}
_PX_PER_MM = 7
# Any part of a symbol that is this wide has both black and white modules.
_PART_MM = 7
# With no part as busy as the first, detail varies too much to compare. Blur still leaves about the second.
_SHARP_DETAIL, _BLURRED_DETAIL = 0.3, 0.08


def read_symbol(grey: Image, surface: Surface) -> bytes | None:
    # A corner of the marker beside it that is a pixel off twists the symbol. Perspective alone never does.
    unbent = replace(surface, coefficients=np.zeros_like(surface.coefficients))
    flats = (each.flatten(grey, _AREA, _PX_PER_MM, smooth=True) for each in (surface, unbent))
    for picture in chain.from_iterable(map(_enhanced, flats)):
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            if found := zxingcpp.read_barcodes(
                picture, markers.QR_ONLY, try_rotate=False, try_invert=False, binarizer=binarizer
            ):
                return bytes(found[0].bytes)
    return None


def symbol_contrast(grey: Image, surface: Surface, symbol: Rect) -> float:
    """The detail in the symbol's plainest part, over that in its busiest. Low when something lies on it."""
    flat = surface.flatten(grey, symbol, _PX_PER_MM).astype(np.float32)
    detail = np.abs(flat / np.maximum(cv2.blur(flat, (25, 25)), 1) - 1)
    parts = cv2.resize(detail, (int(symbol.width / _PART_MM),) * 2, interpolation=cv2.INTER_AREA)
    return float(parts.min() / (parts.max() if parts.max() > _SHARP_DETAIL else _BLURRED_DETAIL))


def _enhanced(flat: Image) -> Iterator[Image]:
    """Cheapest first. Sharpening brings back single modules that blur has turned grey."""
    even = evened(flat, paper_white(flat, _PX_PER_MM))
    yield even
    for radius_mm, amount in ((0.45, 1.5), (0.6, 3), (0.35, 4), (0.8, 1.5)):
        base = cv2.GaussianBlur(even, (0, 0), 0.8)
        soft = cv2.GaussianBlur(base, (0, 0), radius_mm * _PX_PER_MM)
        yield pixels(cv2.addWeighted(base, 1 + amount, soft, -amount, 0))
    yield flat


# With less than this, handwriting is guesswork; with less than the second, the code often fails.
LEAST_PX_PER_MM = 2.0
_SMALL_PX_PER_MM = 2.9
_LEAST_SIDE_PX = 700
_COVERED_CONTRAST = 0.35
# A white die has pips in every patch of this size.
_GLARE_PATCH_MM, _GLARE_WHITE = 8, 0.85
# The level of glare. With more than this share of its fields hidden, a sheet is not read.
BURNT_OUT, MOST_HIDDEN = 251, 0.3
# Black that has come this near to white, and the share of the symbol in which glare leaves it so.
_FADED, _MUCH_FADED = 0.5, 0.08
# The sharpest edges of a photo in focus have at least this share of its contrast in fine detail.
_BLURRED_PAGE_DETAIL = 0.035

TOO_SMALL = (
    "the sheet is too small in this photo to read. Move closer until it fills the frame, "
    "and send the photo at full size."
)
NOT_OURS = Message(
    "no sheetkit sheet is in this photo. Photograph the whole sheet, with the black squares around its edge. "
    ""
    'For a sheet that sheetkit did not print, give a layout with a picture of it under "blank", or ',
    WayOut.TYPE_TALLY,
    ". GemPacked cards must be sheetkit's own too, with a corner of each showing.",
)
UNDER_ANOTHER = "another sheet lies on this one. Photograph it by itself."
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
    """Whether a patch of the symbol is as white as paper, and the print fades into it, not stops at it."""
    flat = surface.flatten(grey, symbol, 3)
    darkest, white = cv2.erode(flat, np.ones((9, 9), np.uint8)), np.percentile(flat, 90)
    has_patch = cv2.erode(flat, np.ones((_GLARE_PATCH_MM * 3,) * 2, np.uint8)).max() > _GLARE_WHITE * white
    faded = (darkest > _FADED * white) & (darkest < _GLARE_WHITE * white)
    return bool(has_patch and (faded.mean() > _MUCH_FADED or darkest.min() >= BURNT_OUT))


def _is_blurred(grey: Image) -> bool:
    scale = 1000 / max(grey.shape)
    size = (max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale)))
    shrunk = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(shrunk.astype(np.float32), (0, 0), 0.8)
    detail = np.abs(small - cv2.GaussianBlur(small, (0, 0), 1.2))
    contrast = float(np.percentile(small, 99) - np.percentile(small, 1))
    # A picture with no contrast is empty, not blurred.
    return contrast > 80 and float(np.percentile(detail, 99.8)) < _BLURRED_PAGE_DETAIL * contrast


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
        locations = max(locations, markers.locate(view.grey), key=markers.marker_count)
    # Looking for a scanner's traces takes time, which a photo in perspective is spared.
    if all(location.is_square_on for location in locations):
        px_per_mm = locations[0].px_per_mm if locations else view.long_side_px / max(Paper.A4.size_mm)
        cleaned, streaks = without_streaks(without_dither(image, px_per_mm), px_per_mm)
        if cleaned is not image:
            view = View(cleaned, streaks)
            locations = max(markers.locate(view.grey), locations, key=markers.marker_count)
    if len(locations) == 1 and not _are_whole(locations):
        locations = [markers.with_cut_markers(view.grey, locations[0])]
    if not any(location.is_enough for location in locations):
        locations = markers.around_the_code(view.grey) or locations
    return view, locations


def _are_whole(locations: Sequence[Location]) -> bool:
    return bool(locations) and not any(location.missing for location in locations)


@dataclass(frozen=True)
class LocatedPage:
    page: DigPage
    view: View
    location: Location
    surface: Surface


# With more than the first share of it under another sheet, one is not read. With the second, it is a pile's.
_OVERLAPPED, _PILED = 0.02, 0.3

Detection = SheetSeen | RollPage | Unreadable


def identify(
    view: View, locations: list[Location], read: Callable[[LocatedPage], SheetSeen | Unreadable]
) -> list[Detection]:
    """Never empty: with no page in view, it says why."""
    whole = [location for location in locations if location.is_enough]
    found, cut_off = list[Detection](), list[Detection]()
    for location in whole:
        if (under := max(map(location.share_under, whole))) > _PILED:
            continue
        page = _page_at(view, location) if under < _OVERLAPPED else Unreadable(UNDER_ANOTHER)
        seen = read(page) if isinstance(page, LocatedPage) else page
        # Part of a neighbour's sheet at the photo's edge is not what the photo is of.
        corners = location.in_perspective(np.array(pages.FRAME.grown(-30).corners, float))
        is_meant = not isinstance(seen, Unreadable) or in_view(corners, view.grey).sum() >= 3
        (found if is_meant else cut_off).append(seen)
    return found or cut_off[:1] or [Unreadable(no_sheet(view.grey, locations))]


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
