"""Reads the sheets in one photo, looking closer only where that helps."""

from collections.abc import Mapping
from statistics import mode

import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import kind_of
from sheetkit.galactic.formats.geometry import MINE_AREA, Geometry, geometry_of
from sheetkit.galactic.formats.pages import BLANK, HIDDEN, DigPage, Guess, Obstacle, Reading, SheetSeen
from sheetkit.galactic.reader import flat_page, network, pages
from sheetkit.galactic.reader.fences import with_fences
from sheetkit.galactic.reader.flat_page import Sight, align, draw_outlines, with_obstacles
from sheetkit.galactic.reader.habits import calibration, chances_of, interpret
from sheetkit.galactic.reader.markers import locate
from sheetkit.galactic.reader.network import look_at, readable_fields
from sheetkit.galactic.reader.pages import EMPTY, Detection, LocatedPage, View, find_pages, identify
from sheetkit.vision.files import PX_PER_MM, EmptyPage, Unreadable
from sheetkit.vision.photos import CLOSER_LOOK_PX, FIRST_LOOK_PX, Photo
from sheetkit.vision.pixels import Image, in_view
from sheetkit.vision.scanners import is_empty
from sheetkit.vision.surface import Surface, evened, paper_white, white_for_viewing

# Whoever shades, dots or numbers this many cells does not fence them, whatever ink lies along their sides.
_OTHER_HABITS = [network.CLASSES.index(look) for look in (network.SHADED, network.DOT, *"23456789")]
_OTHERWISE_MARKED = 18


def read_marks(located: LocatedPage) -> SheetSeen | Unreadable:
    view, page, geometry = located.view, located.page, geometry_of(located.page)
    is_two_tone = flat_page.is_two_tone(view.grey, located.surface)
    alignment = align(view.grey, located.surface, located.location, geometry, by_circles=not is_two_tone)
    boxes = readable_fields(geometry)
    flat = _flattened(view, alignment.surface, geometry)
    white = paper_white(flat, PX_PER_MM)
    even = evened(flat, white)
    sight = Sight(view, alignment, geometry, boxes, even, white)
    if is_two_tone:
        if not flat_page.is_legible(even, page, geometry):
            return Unreadable(pages.NEEDS_GREYS)
        guesses = read_fields(page, boxes, flat_page.in_greys(even, boxes))
        outside = sight.outside()
        guesses = {name: flat_page.as_ink(name, guess) for name, guess in guesses.items()}
        guesses |= {name: {HIDDEN: 1.0} for name in outside}
        obstacles = dict.fromkeys(boxes, Obstacle.BLACK_AND_WHITE) | dict.fromkeys(outside, Obstacle.OUTSIDE)
    else:
        if len(lost := sight.lost()) > pages.MOST_HIDDEN * len(boxes):
            return Unreadable(pages.MOSTLY_HIDDEN[mode(sight.causes(set(lost)).values())])
        draw_outlines(even, {name: boxes[name] for name in (*sight.outside(1), *sight.mended())})
        guesses, obstacles = with_obstacles(read_fields(page, boxes, even), sight)
    bare = (*geometry.fields.values(), *geometry.markers.values(), geometry.code)
    guesses |= {name: {BLANK: 1.0} for name in fields.markable(page.sheet) if name not in boxes}
    return SheetSeen(
        Reading(page, guesses, obstacles),
        lambda: evened(flat, white_for_viewing(white, geometry.size_mm[0], bare)),
    )


def _flattened(view: View, surface: Surface, geometry: Geometry) -> Image:
    """The whole paper, bare where the photo ends."""
    paper = Rect(-geometry.frame.x, -geometry.frame.y, *geometry.size_mm)
    if in_view(surface.to_photo(np.array(paper.corners)), view.image).all():
        return surface.flatten(view.image, paper, PX_PER_MM)
    bare = np.percentile(surface.flatten(view.image, MINE_AREA, 1)[::2, ::2], 80, axis=(0, 1))
    return surface.flatten(view.image, paper, PX_PER_MM, beyond=bare.tolist())


def read_fields(page: DigPage, boxes: Mapping[str, Rect], even: Image) -> dict[str, Guess]:
    looks = look_at(even, boxes)
    chances = chances_of(looks, calibration())
    guesses = interpret(list(boxes), chances, looks.weights)
    is_cell = np.array([kind_of(name) is fields.Kind.CELL for name in boxes])
    may_fence = chances[is_cell][:, _OTHER_HABITS].sum() < _OTHERWISE_MARKED
    return with_fences(guesses, even, page.sheet, boxes) if may_fence else guesses


# With less than this, a closer look is worth its time.
_GOOD_PX_PER_MM = 3.1


def read_sheets(photo: Photo) -> list[Detection]:
    try:
        view, locations = find_pages(photo.load(FIRST_LOOK_PX))
        # The front of a sheet shows through its back as in a mirror.
        if all(location.is_mirrored for location in locations) and is_empty(view.grey):
            return [EmptyPage(EMPTY)]
        has_more = photo.long_side_px > view.long_side_px
        are_clear = bool(locations) and all(location.px_per_mm >= _GOOD_PX_PER_MM for location in locations)
        if not has_more or are_clear:
            detections = identify(view, locations, read_marks)
            if not has_more or not any(isinstance(detection, Unreadable) for detection in detections):
                return detections
        closer = photo.load(CLOSER_LOOK_PX)
    except SheetkitError as error:
        return [Unreadable(error.message)]
    if not locations:
        # Too small to have been found, so it is no scan.
        view = View(closer)
        return identify(view, locate(view.grey), read_marks)
    enlarged = [location.scaled(max(closer.shape[:2]) / view.long_side_px) for location in locations]
    return identify(*find_pages(closer, enlarged), read_marks)
