"""Finds the markers that a crop has cut into, by looking where the rest of the page says they are."""

from typing import cast

import cv2
import numpy as np
import zxingcpp

from sheetkit.errors import SheetkitError
from sheetkit.paper.code import decode
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.markers import (
    CODE_QUIET_MODULES,
    FRAME,
    MARKER_BOXES,
    MARKER_MM,
    MARKER_QUIET_MM,
    marker_squares,
)
from sheetkit.paper.rect import Rect
from sheetkit.reading.galactic.locating import Location, Marker, affine_through
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.galactic.symbol import QR_ONLY
from sheetkit.reading.pixels import Image, Points

# A marker's squares are then whole pixels.
_PX_PER_MM = 6
# What lies outside this may have been cropped away.
_KEPT = FRAME.grown(-3)
_REACH_MM = 7
# A correlation. Art, and markers of other ids, stay well below it.
_MATCH = 0.8
_QUIET_PX = 24


def with_cut_markers(grey: Image, location: Location) -> Location:
    first = location.markers[0].id
    ids = range(first - first % len(MARKER_BOXES), first - first % len(MARKER_BOXES) + len(MARKER_BOXES))
    missing = set(ids) - {marker.id for marker in location.markers}
    return Location((*location.markers, *_search(grey, missing, location.points_mm, location.points_px)))


def around_the_code(grey: Image) -> list[Location]:
    """For a page with no whole marker left."""
    padded = np.pad(grey, _QUIET_PX, constant_values=255)
    for symbol in zxingcpp.read_barcodes(padded, QR_ONLY, try_invert=False):
        try:
            geometry = geometry_of(decode(symbol.bytes))
        except SheetkitError:
            continue
        modules = 17 + 4 * int(cast(dict[str, str], symbol.extra)["Version"]) + 2 * CODE_QUIET_MODULES
        box = geometry.code.moved(-geometry.frame.x, -geometry.frame.y)
        corners_mm = np.array(box.grown(-box.width * CODE_QUIET_MODULES / modules).corners)
        at = symbol.position
        corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
        corners_px = np.array([(corner.x, corner.y) for corner in corners], float) - _QUIET_PX
        # The corners of a mirrored symbol come the other way round.
        for order in ((0, 1, 2, 3), (0, 3, 2, 1)):
            location = Location(
                tuple(_search(grey, set(geometry.markers), corners_mm, corners_px[list(order)]))
            )
            if location.is_enough:
                return [location]
    return []


def _search(grey: Image, ids: set[int], known_mm: Points, known_px: Points) -> list[Marker]:
    """The nearest first, as each one found says better where the next is."""
    centres: dict[int, Points] = {}
    for id_ in sorted(ids, key=lambda id_: np.linalg.norm(known_mm - _box(id_).centre, axis=1).min()):
        frame_mm = np.array(FRAME.corners, float)
        surface = Surface.through(frame_mm, affine_through(known_mm, known_px)(frame_mm))
        if (shift_mm := _shift_of(id_, grey, surface)) is not None:
            centres[id_] = surface.to_photo(np.add([_box(id_).centre], shift_mm))
            known_mm, known_px = np.vstack([known_mm, _box(id_).centre]), np.vstack([known_px, centres[id_]])
    to_photo = affine_through(known_mm, known_px)
    shapes = {id_: to_photo(np.array(_box(id_).corners)) for id_ in centres}
    return [Marker(id_, shape - shape.mean(axis=0) + centres[id_]) for id_, shape in shapes.items()]


def _box(id_: int) -> Rect:
    return MARKER_BOXES[id_ % len(MARKER_BOXES)]


def _shift_of(id_: int, grey: Image, surface: Surface) -> Points | None:
    """How far the marker is from where the surface has it. None if it is not there."""
    whole = _box(id_).grown(MARKER_QUIET_MM)
    left, top = max(whole.x, _KEPT.x), max(whole.y, _KEPT.y)
    part = Rect(left, top, min(whole.right, _KEPT.right) - left, min(whole.bottom, _KEPT.bottom) - top)
    black = np.array(marker_squares(id_))
    square_px = MARKER_MM * _PX_PER_MM // len(black)
    drawn = np.pad(np.kron(black, np.ones((square_px,) * 2)), round(MARKER_QUIET_MM * _PX_PER_MM))
    x, y, width, height = (round(mm * _PX_PER_MM) for mm in part.moved(-whole.x, -whole.y))
    pattern = (255 * (1 - drawn[y : y + height, x : x + width])).astype(np.uint8)
    seen = surface.flatten(grey, part.grown(_REACH_MM), _PX_PER_MM)
    _, match, _, place = cv2.minMaxLoc(cv2.matchTemplate(seen, pattern, cv2.TM_CCOEFF_NORMED))
    return np.array(place) / _PX_PER_MM - _REACH_MM if match >= _MATCH else None
