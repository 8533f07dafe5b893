"""Reads every sheet in a file."""

from collections.abc import Iterator
from itertools import compress

import cv2
import numpy as np

from sheetkit.errors import SheetkitError
from sheetkit.paper.box import Box
from sheetkit.paper.code import ForeignCodeError, decode
from sheetkit.paper.geometry import geometry_of
from sheetkit.paper.markers import FRAME, MARKER_BOXES
from sheetkit.paper.pages import DigPage, RollPage
from sheetkit.reading import advice
from sheetkit.reading.aligning import align
from sheetkit.reading.cards.reader import read_cards
from sheetkit.reading.crops import readable_fields
from sheetkit.reading.light import evened, paper_white, white_for_viewing
from sheetkit.reading.locating import Location, locate
from sheetkit.reading.marks import read_marks
from sheetkit.reading.photos import Photo, Source, photos_in
from sheetkit.reading.pixels import Image, in_view, pixels
from sheetkit.reading.sightings import PX_PER_MM, SheetSeen, Sighting, Unreadable
from sheetkit.reading.surface import Surface
from sheetkit.reading.symbol import read_symbol

# Half of a 12 MP photo: quick to decode, and enough for a sheet that fills the frame.
_FIRST_LOOK_PX = 1700
_CLOSER_LOOK_PX = 3400
# With less than this, a closer look is worth its time.
_GOOD_PX_PER_MM = 3.1
# Where outlines match this badly, the paper is covered, or not where it is thought to be.
_LOST_FIT = 0.1
_MOST_LOST = 0.3
# No card fits in a picture narrower than this.
_SLIVER_PX = 32


def read_file(path: Source, pages: slice = slice(None)) -> Iterator[Sighting]:
    """One sighting for each sheet, or for each page that has none. A bad file is `Unreadable`."""
    try:
        for photo in list(photos_in(path))[pages]:
            yield from _or_cards(read_photo(photo), photo)
    except SheetkitError as error:
        yield Unreadable(str(error))


def _or_cards(sightings: list[Sighting], photo: Photo) -> list[Sighting]:
    """Cards are looked for only where no sheet was read, so that they never slow a sheet down."""
    if any(not isinstance(sighting, Unreadable) for sighting in sightings):
        return sightings
    try:
        image = photo.load(_CLOSER_LOOK_PX)
        cards = read_cards(image) if min(image.shape[:2]) >= _SLIVER_PX else None
    except SheetkitError:
        return sightings
    return [cards] if cards else sightings


def read_photo(photo: Photo) -> list[Sighting]:
    try:
        view = _View(photo.load(_FIRST_LOOK_PX))
        locations = locate(view.grey)
        has_more = photo.long_side_px > view.long_side_px
        if not has_more or _are_clear(locations):
            sightings = view.read(locations)
            if not has_more or not any(isinstance(sighting, Unreadable) for sighting in sightings):
                return sightings
        closer = _View(photo.load(_CLOSER_LOOK_PX))
    except SheetkitError as error:
        return [Unreadable(str(error))]
    enlarged = [location.scaled(closer.long_side_px / view.long_side_px) for location in locations]
    if locations and all(len(location.markers) == len(MARKER_BOXES) for location in locations):
        return closer.read(enlarged)
    return closer.read(max(enlarged, locate(closer.grey), key=_marker_count))


def _are_clear(locations: list[Location]) -> bool:
    return bool(locations) and all(location.px_per_mm >= _GOOD_PX_PER_MM for location in locations)


def _marker_count(locations: list[Location]) -> int:
    return sum(len(location.markers) for location in locations)


class _View:
    """A photo at one size."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.grey = pixels(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
        self.long_side_px = max(self.grey.shape)

    def read(self, locations: list[Location]) -> list[Sighting]:
        # Part of a neighbour's sheet at the photo's edge is not what the photo is of.
        whole = [location for location in locations if location.is_enough]
        pages = [self._read_page(location) for location in whole]
        kept = [
            page
            for page, location in zip(pages, whole, strict=True)
            if not isinstance(page, Unreadable) or self._shows_most_of(location)
        ]
        return kept or pages[:1] or [Unreadable(advice.no_sheet(self.grey, locations))]

    def _shows_most_of(self, location: Location) -> bool:
        surface = Surface.through(location.points_mm, location.points_px)
        return bool(
            in_view(surface.to_photo(np.array(FRAME.grown(-30).corners, float)), self.grey).sum() >= 3
        )

    def _read_page(self, location: Location) -> Sighting:
        if location.px_per_mm < advice.LEAST_PX_PER_MM:
            return Unreadable(advice.TOO_SMALL)
        # Sampling a much finer photo would skip thin strokes.
        if (shrink := int(location.px_per_mm / PX_PER_MM + 0.4)) > 1:
            smaller = cv2.resize(self.image, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
            return _View(pixels(smaller))._read_page(location.scaled(1 / shrink))
        surface = Surface.through(location.points_mm, location.points_px)
        symbol = read_symbol(self.grey, surface)
        if symbol is None:
            return Unreadable(advice.no_code(self.grey, surface, location))
        try:
            page = decode(symbol)
        except ForeignCodeError:
            return Unreadable(advice.NOT_OURS)
        except SheetkitError as error:
            return Unreadable(str(error))
        return page if isinstance(page, RollPage) else self._read_marks(page, surface, location)

    def _read_marks(self, page: DigPage, surface: Surface, location: Location) -> SheetSeen | Unreadable:
        geometry = geometry_of(page)
        alignment = align(self.grey, surface, location, geometry)
        boxes = readable_fields(geometry)
        lost = [name for name in boxes if alignment.fit[name] < _LOST_FIT]
        if len(lost) > _MOST_LOST * len(boxes):
            return Unreadable(advice.MOSTLY_HIDDEN)
        paper = Box(-geometry.frame.x, -geometry.frame.y, *geometry.size_mm)
        flat = alignment.surface.flatten(self.image, paper, PX_PER_MM)
        white = paper_white(flat, PX_PER_MM)
        centres_px = alignment.surface.to_photo(np.array([box.centre for box in boxes.values()]) + paper[:2])
        outside = compress(boxes, ~in_view(centres_px, self.grey))
        reading = read_marks(page, geometry, flat, white, lost, outside)
        return SheetSeen(reading, lambda: evened(flat, white_for_viewing(white, geometry)))
