"""Finds the markers in a photo, and which of them are on one page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, islice, product, starmap
from math import dist
from typing import cast

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import pages
from sheetkit.galactic.formats.code import decode
from sheetkit.galactic.formats.geometry import geometry_of
from sheetkit.vision.pixels import Image, Points, pixels
from sheetkit.vision.surface import (
    Surface,
    detector_parameters,
    enlarged,
    find_quads,
    sides_of,
)

# Three markers that are not in one line fix a page.
MIN_MARKERS, _IN_LINE_MM = 3, 20
# How far a marker may be from where another expects it, as a share of their distance. Tilt and curl need
# about half of this, and a marker of the next sheet on the table is off by much more.
_MISFIT = 0.25
# How far the sheets of a pile may lie apart, and how many ways to sort their markers are tried.
_PILE_MM, _MOST_WAYS = 110, 600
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

    @cached_property
    def outline_px(self) -> NDArray[np.float32]:
        return self.in_perspective(np.array(pages.FRAME.corners, float)).astype(np.float32)

    def in_perspective(self, points_mm: Points) -> Points:
        homography = cv2.findHomography(self.points_mm, self.points_px)[0]
        return np.asarray(cv2.perspectiveTransform(points_mm[None], homography)[0], float)

    def has(self, marker: Marker) -> bool:
        return any(own.corners_px is marker.corners_px for own in self.markers)

    def share_under(self, other: "Location") -> float:
        """The sheet that shows more of its markers lies on top."""
        shared = cv2.intersectConvexConvex(self.outline_px, other.outline_px)[0]
        return shared / max(cv2.contourArea(self.outline_px), 1) * (len(other.missing) < len(self.missing))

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
    found = [_in_likeliest_format([markers[index] for index in group]) for group in groups if len(group) > 1]
    fullest = max(found, key=lambda location: len(location.markers), default=None)
    if not fullest or not fullest.is_enough or (top := _top_of_pile(fullest, markers)) is fullest:
        return found
    return [top, *_grouped([marker for marker in markers if not top.has(marker)])]


def _top_of_pile(location: Location, markers: list[Marker]) -> Location:
    """The sheets under it may show the same markers close by. None of theirs can show within its frame."""

    def rivals(id_: int, box: Rect) -> list[Marker | None]:
        place, reach = location.in_perspective(np.array(box.corners, float))[0], _PILE_MM * location.px_per_mm
        same = (each.by_format[location.format] for each in markers if each.id == id_)
        return [
            *(each for each in same if dist(each.corners_px[0], place) < reach),
            *[None] * (id_ in location.missing),
        ]

    def faults(each: Location) -> tuple[int, float]:
        others = (marker.corners_px.mean(axis=0) for marker in markers if not each.has(marker))
        inside = sum(cv2.pointPolygonTest(each.outline_px, point.tolist(), False) > 0 for point in others)
        return inside, float(np.abs(each.in_perspective(each.points_mm) - each.points_px).mean())

    choices = starmap(rivals, location.markers[0].page_boxes.items())
    ways = [Location(tuple(filter(None, way))) for way in islice(product(*choices), _MOST_WAYS)]
    return min(ways, key=faults) if len(ways) > 1 else location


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


QR_ONLY = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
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
