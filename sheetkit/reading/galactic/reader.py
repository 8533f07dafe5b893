"""Reads the sheets in one photo, looking closer only where that helps."""

import numpy as np

from sheetkit.errors import SheetkitError
from sheetkit.paper.markers import FRAME
from sheetkit.reading.detections import Detection, EmptyPage, Unreadable
from sheetkit.reading.emptiness import is_empty
from sheetkit.reading.galactic import advice
from sheetkit.reading.galactic.identifying import LocatedPage, identify
from sheetkit.reading.galactic.locating import Location, locate
from sheetkit.reading.galactic.marks import read_marks
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.galactic.views import View, find_pages
from sheetkit.reading.photos import CLOSER_LOOK_PX, Photo
from sheetkit.reading.pixels import in_view

# Half of a 12 MP photo: quick to decode, and enough for a sheet that fills the frame.
FIRST_LOOK_PX = 1700
# With less than this, a closer look is worth its time.
_GOOD_PX_PER_MM = 3.1


def read_sheets(photo: Photo) -> list[Detection]:
    try:
        view, locations = find_pages(photo.load(FIRST_LOOK_PX))
        # The front of a sheet shows through its back as in a mirror.
        if all(location.is_mirrored for location in locations) and is_empty(view.grey):
            return [EmptyPage(advice.EMPTY)]
        has_more = photo.long_side_px > view.long_side_px
        if not has_more or _are_clear(locations):
            detections = _read(view, locations)
            if not has_more or not any(isinstance(detection, Unreadable) for detection in detections):
                return detections
        closer = photo.load(CLOSER_LOOK_PX)
    except SheetkitError as error:
        return [Unreadable(error.message)]
    if not locations:
        # Too small to have been found, so it is no scan.
        view = View(closer)
        return _read(view, locate(view.grey))
    enlarged = [location.scaled(max(closer.shape[:2]) / view.long_side_px) for location in locations]
    return _read(*find_pages(closer, enlarged))


def _are_clear(locations: list[Location]) -> bool:
    return bool(locations) and all(location.px_per_mm >= _GOOD_PX_PER_MM for location in locations)


def _read(view: View, locations: list[Location]) -> list[Detection]:
    pages: list[Detection] = [
        read_marks(page) if isinstance(page, LocatedPage) else page for page in identify(view, locations)
    ]
    # Part of a neighbour's sheet at the photo's edge is not what the photo is of.
    whole = (location for location in locations if location.is_enough)
    kept = [
        page
        for page, location in zip(pages, whole, strict=False)
        if not isinstance(page, Unreadable) or _shows_most_of(view, location)
    ]
    return list(kept or pages[:1])


def _shows_most_of(view: View, location: Location) -> bool:
    surface = Surface.through(location.points_mm, location.points_px)
    return bool(in_view(surface.to_photo(np.array(FRAME.grown(-30).corners, float)), view.grey).sum() >= 3)
