"""Finds the pages in a photo by their markers, and tells which each is or why it cannot be read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain, combinations
from typing import cast

import cv2
import numpy as np
import zxingcpp

from sheetkit.drawing.paper import Paper, Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import pages
from sheetkit.galactic.formats.code import ForeignCodeError, decode
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.galactic.formats.pages import DigPage, Obstacle, RollPage
from sheetkit.messages import Message, WayOut
from sheetkit.vision.files import PX_PER_MM, Unreadable
from sheetkit.vision.pixels import Image, Points, in_view, pixels, size_of
from sheetkit.vision.scanners import Streak, without_dither, without_streaks
from sheetkit.vision.surface import (
    Surface,
    detector_parameters,
    enlarged,
    evened,
    find_quads,
    paper_white,
    sides_of,
)

# Three markers that are not in one line fix a page.
MIN_MARKERS, _IN_LINE_MM = 3, 20
# How far a marker may be from where another expects it, as a share of their distance. Tilt and curl need
# about half of this, and a marker of the next sheet on the table is off by much more.
_MISFIT = 0.25
_QUICK_LOOK_PX = 900
# A scanner's feed moves markers by less than this, and a phone that is tilted by two degrees by more.
_SQUARE_ON_MM = 1.2
# A sheet that is turned further does not fit a scanner.
_MOST_SKEW = np.tan(np.radians(10))


@dataclass(frozen=True)
class Marker:
    id: int
    corners_px: Points
    # The formats share most ids, and all centres. They differ in size, which one marker cannot show.
    format: int = pages.FORMAT

    @cached_property
    def page_boxes(self) -> dict[int, Rect]:
        return pages.marker_boxes(self.id, self.format)

    @cached_property
    def corners_mm(self) -> Points:
        return np.array(self.page_boxes[self.id].corners, float)

    @cached_property
    def axes(self) -> Points:
        """Where one millimetre to the right and one down lead, in pixels."""
        return sides_of(self.corners_px) / pages.MARKER_MM[self.format]

    @cached_property
    def by_format(self) -> dict[int, "Marker"]:
        """This marker in each format that has it."""
        return {
            each: replace(self, format=each) for each in pages.MARKER_MM if pages.marker_boxes(self.id, each)
        }


@dataclass(frozen=True)
class Location:
    """The markers of one page."""

    markers: tuple[Marker, ...]

    @property
    def format(self) -> int:
        return self.markers[0].format

    @property
    def missing(self) -> set[int]:
        return self.markers[0].page_boxes.keys() - {marker.id for marker in self.markers}

    @property
    def points_mm(self) -> Points:
        return np.vstack([marker.corners_mm for marker in self.markers])

    @property
    def points_px(self) -> Points:
        return np.vstack([marker.corners_px for marker in self.markers])

    @cached_property
    def px_per_mm(self) -> float:
        return float(np.median([abs(np.linalg.det(marker.axes)) ** 0.5 for marker in self.markers]))

    @property
    def is_enough(self) -> bool:
        return len(self.markers) >= MIN_MARKERS and bool(np.ptp(self.points_mm, axis=0).min() > _IN_LINE_MM)

    @property
    def is_square_on(self) -> bool:
        """Flat, straight and with no perspective, as in a scan."""
        lesser, greater = np.sort(np.abs(self.markers[0].axes[0]))
        if lesser > _MOST_SKEW * greater:
            return False
        misfits_px = affine_through(self.points_mm, self.points_px)(self.points_mm) - self.points_px
        return bool(np.abs(misfits_px.reshape(-1, 4, 2).mean(axis=1)).max() < _SQUARE_ON_MM * self.px_per_mm)

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.markers[0].axes) < 0)

    def lies_under(self, other: "Location") -> bool:
        middle_px = affine_through(self.points_mm, self.points_px)(np.array(pages.FRAME.centre))
        return pages.FRAME.holds(*affine_through(other.points_px, other.points_mm)(middle_px))

    def scaled(self, factor: float) -> "Location":
        return Location(tuple(replace(m, corners_px=enlarged(m.corners_px, factor)) for m in self.markers))

    def in_format(self, format_: int) -> "Location":
        return Location(tuple(m.by_format[format_] for m in self.markers if format_ in m.by_format))


def affine_through(points_mm: Points, points_px: Points) -> Callable[[Points], Points]:
    matrix = np.linalg.lstsq(np.column_stack([points_mm, np.ones(len(points_mm))]), points_px)[0]
    return lambda others_mm: np.asarray(others_mm @ matrix[:2] + matrix[2], float)


def marker_count(locations: list[Location]) -> int:
    return sum(len(location.markers) for location in locations)


def locate(grey: Image) -> list[Location]:
    """Each group of two or more markers that lie as a page's do, from left to right."""
    if (whole := _one_whole_page(grey)) is not None:
        return [whole]
    locations = _grouped(_detect(grey))
    if not any(location.is_enough for location in locations):
        # A front camera mirrors the picture. The page's own mapping undoes that later.
        width = grey.shape[1]
        mirrored = _detect(np.ascontiguousarray(grey[:, ::-1]))
        flipped = _grouped([Marker(m.id, m.corners_px * (-1, 1) + (width - 1, 0)) for m in mirrored])
        locations = max(locations, flipped, key=marker_count)
    return sorted(locations, key=lambda location: float(location.points_px.mean(axis=0) @ (1, 0.6)))


def _one_whole_page(grey: Image) -> Location | None:
    """Most photos are of one sheet, large and clear. A quarter of the pixels is enough to see that."""
    height, width = (side // 2 for side in grey.shape)
    if max(height, width) < _QUICK_LOOK_PX or not min(height, width):
        return None
    half = cv2.resize(grey[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    markers = _detect(pixels(half))
    groups = _grouped(markers)
    if len(groups) == 1 and len(groups[0].markers) == len(markers) and not groups[0].missing:
        return groups[0].scaled(2)
    return None


def _detect(grey: Image) -> list[Marker]:
    markers = (Marker(id_, corners) for id_, corners in find_quads(grey, _dictionary(), _parameters()))
    return [marker for marker in markers if marker.by_format]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def _parameters() -> cv2.aruco.DetectorParameters:
    parameters = detector_parameters()
    parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 21
    parameters.minMarkerPerimeterRate = 0.025
    parameters.maxMarkerPerimeterRate = 0.4
    return parameters


def _grouped(markers: list[Marker]) -> list[Location]:
    groups = [[index] for index in range(len(markers))]
    pairs = [
        (min(_misfit(markers[a], markers[b], format_) for format_ in pages.MARKER_MM), a, b)
        for a, b in combinations(range(len(markers)), 2)
    ]
    for misfit, a, b in sorted(pairs):
        if misfit > _MISFIT:
            break
        first, second = (next(group for group in groups if index in group) for index in (a, b))
        if {markers[index].id for index in first}.isdisjoint(markers[index].id for index in second):
            first.extend(second)
            groups.remove(second)
    return [_in_likeliest_format([markers[index] for index in group]) for group in groups if len(group) > 1]


def _in_likeliest_format(markers: list[Marker]) -> Location:
    """Good enough to find the code, which then says the format."""

    def misfit(format_: int) -> float:
        return sum(min(_misfit(a, b, format_), 1) for a, b in combinations(markers, 2))

    return Location(tuple(markers)).in_format(min(pages.MARKER_MM, key=misfit))


def _misfit(one: Marker, other: Marker, format_: int) -> float:
    a, b = one.by_format.get(format_), other.by_format.get(format_)
    if not a or not b or a.id == b.id or b.id not in a.page_boxes:
        return np.inf
    axes = (a.axes + b.axes) / 2
    if np.linalg.norm(a.axes - b.axes) > 0.8 * np.linalg.norm(axes):
        return np.inf
    expected = (b.corners_mm - a.corners_mm).mean(axis=0) @ axes
    seen = (b.corners_px - a.corners_px).mean(axis=0)
    return float(np.linalg.norm(seen - expected) / np.linalg.norm(expected))


# With room for a page that is known only roughly so far.
_AREA = pages.CODE_AREA.grown(8)
# By format: the part of the area that even the smallest symbol fills.
SURELY_SYMBOL = {1: Rect(209, 5, 40, 40), 2: Rect(223, 4, 28, 28)}
_PX_PER_MM = 7
# Any part of a symbol that is this wide has both black and white modules.
_PART_MM = 7
# With no part as busy as the first, detail varies too much to compare. Blur still leaves about the second.
_SHARP_DETAIL, _BLURRED_DETAIL = 0.3, 0.08
QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


def read_symbol(grey: Image, surface: Surface) -> bytes | None:
    # A corner of the marker beside it that is a pixel off twists the symbol. Perspective alone never does.
    unbent = replace(surface, coefficients=np.zeros_like(surface.coefficients))
    flats = (each.flatten(grey, _AREA, _PX_PER_MM, smooth=True) for each in (surface, unbent))
    for picture in chain.from_iterable(map(_enhanced, flats)):
        for binarizer in (zxingcpp.Binarizer.LocalAverage, zxingcpp.Binarizer.GlobalHistogram):
            if found := zxingcpp.read_barcodes(
                picture, QR_ONLY, try_rotate=False, try_invert=False, binarizer=binarizer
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


_SEARCH_PX_PER_MM = 6
# What lies outside this may have been cropped away.
_KEPT = pages.FRAME.grown(-3)
_REACH_MM = 7
# A correlation. Art, and markers of other ids, stay well below it.
_MATCH = 0.8
_QUIET_PX = 24


def with_cut_markers(grey: Image, location: Location) -> Location:
    found = _search(grey, location.missing, location.format, location.points_mm, location.points_px)
    return Location((*location.markers, *found))


def around_the_code(grey: Image) -> list[Location]:
    """For a page with no whole marker left."""
    padded = np.pad(grey, _QUIET_PX, constant_values=255)
    for symbol in zxingcpp.read_barcodes(padded, QR_ONLY, try_invert=False):
        try:
            geometry = geometry_of(page := decode(symbol.bytes))
        except SheetkitError:
            continue
        modules = 17 + 4 * int(cast(dict[str, str], symbol.extra)["Version"]) + 2 * pages.CODE_QUIET_MODULES
        box = geometry.code.moved(-geometry.frame.x, -geometry.frame.y)
        corners_mm = np.array(box.grown(-box.width * pages.CODE_QUIET_MODULES / modules).corners)
        at = symbol.position
        corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        corners_px = np.array([(corner.x, corner.y) for corner in corners], float) - _QUIET_PX
        # The corners of a mirrored symbol come the other way round.
        for order in ((0, 1, 2, 3), (0, 3, 2, 1)):
            found = _search(grey, set(geometry.markers), page.format, corners_mm, corners_px[list(order)])
            location = Location(tuple(found))
            if location.is_enough:
                return [location]
    return []


def _search(grey: Image, ids: set[int], format_: int, known_mm: Points, known_px: Points) -> list[Marker]:
    """The nearest first, as each one found says better where the next is."""
    boxes = {id_: pages.marker_boxes(id_, format_)[id_] for id_ in ids}
    centres: dict[int, Points] = {}
    for id_ in sorted(ids, key=lambda id_: np.linalg.norm(known_mm - boxes[id_].centre, axis=1).min()):
        frame_mm = np.array(pages.FRAME.corners, float)
        surface = Surface.through(frame_mm, affine_through(known_mm, known_px)(frame_mm))
        if (shift_mm := _shift_of(id_, boxes[id_], grey, surface)) is not None:
            centres[id_] = surface.to_photo(np.add([boxes[id_].centre], shift_mm))
            known_mm, known_px = np.vstack([known_mm, boxes[id_].centre]), np.vstack([known_px, centres[id_]])
    to_photo = affine_through(known_mm, known_px)
    shapes = {id_: to_photo(np.array(boxes[id_].corners)) for id_ in centres}
    return [Marker(id_, shape - shape.mean(axis=0) + centres[id_], format_) for id_, shape in shapes.items()]


def _shift_of(id_: int, box: Rect, grey: Image, surface: Surface) -> Points | None:
    """How far the marker is from where the surface has it. None if it is not there."""
    whole = box.grown(pages.MARKER_QUIET_MM)
    left, top = max(whole.x, _KEPT.x), max(whole.y, _KEPT.y)
    part = Rect(left, top, min(whole.right, _KEPT.right) - left, min(whole.bottom, _KEPT.bottom) - top)
    side_px = round(box.width * _SEARCH_PX_PER_MM)
    black = cv2.resize(
        np.array(pages.marker_squares(id_), float), (side_px,) * 2, interpolation=cv2.INTER_AREA
    )
    drawn = np.pad(black, round(pages.MARKER_QUIET_MM * _SEARCH_PX_PER_MM))
    x, y, width, height = (round(mm * _SEARCH_PX_PER_MM) for mm in part.moved(-whole.x, -whole.y))
    pattern = (255 * (1 - drawn[y : y + height, x : x + width])).astype(np.uint8)
    seen = surface.flatten(grey, part.grown(_REACH_MM), _SEARCH_PX_PER_MM)
    _, match, _, place = cv2.minMaxLoc(cv2.matchTemplate(seen, pattern, cv2.TM_CCOEFF_NORMED))
    return np.array(place) / _SEARCH_PX_PER_MM - _REACH_MM if match >= _MATCH else None


# With less than this, handwriting is guesswork; with less than the second, the code often fails.
LEAST_PX_PER_MM = 2.0
_SMALL_PX_PER_MM = 2.9
_LEAST_SIDE_PX = 700
_COVERED_CONTRAST = 0.35
# A white die has pips in every patch of this size.
_GLARE_PATCH_MM, _GLARE_WHITE = 8, 0.85
_FADED, _FADING_SHARE, _BURNT_OUT = 0.5, 0.05, 251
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
    """Whether a patch of the symbol is as white as its paper, and it fades into that as under no leaf."""
    flat = surface.flatten(grey, symbol, 3)
    darkest = cv2.erode(flat, np.ones((_GLARE_PATCH_MM * 3,) * 2, np.uint8)) / np.percentile(flat, 90)
    fading = (darkest > _FADED) & (darkest < _GLARE_WHITE)
    return bool(darkest.max() > _GLARE_WHITE and (fading.mean() > _FADING_SHARE or flat.min() >= _BURNT_OUT))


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
