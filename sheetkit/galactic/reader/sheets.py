"""Reads the sheets in one photo, looking closer only where that helps."""

from collections.abc import Mapping
from statistics import mode

import numpy as np

from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import kind_of
from sheetkit.galactic.formats.geometry import MINE_AREA, Geometry, geometry_of
from sheetkit.galactic.formats.pages import (
    BLANK,
    FRAME,
    HIDDEN,
    DigPage,
    Guess,
    Obstacle,
    Reading,
    RollPage,
    SheetSeen,
)
from sheetkit.galactic.reader import flat_page, network, pages
from sheetkit.galactic.reader.flat_page import Sight, align, draw_outlines, with_obstacles
from sheetkit.galactic.reader.habits import chances_of, interpret, outlined_cells
from sheetkit.galactic.reader.network import look_at, readable_fields, with_pale_pictures
from sheetkit.galactic.reader.pages import EMPTY, LocatedPage, Location, View, find_pages, identify, locate
from sheetkit.galactic.rules.mines import Rock
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.vision.files import PX_PER_MM, EmptyPage, Unreadable
from sheetkit.vision.photos import CLOSER_LOOK_PX, FIRST_LOOK_PX, Photo
from sheetkit.vision.pixels import Image, in_view
from sheetkit.vision.scanners import is_empty
from sheetkit.vision.surface import Surface, evened, paper_white, white_for_viewing

# Whoever shades, dots or numbers this many cells does not fence them, whatever ink lies along their sides.
_OTHER_HABITS = [network.CLASSES.index(look) for look in (network.SHADED, network.DOT, *"23456789")]
_OTHERWISE_MARKED = 18
# A blank look says little about a cell whose fence runs on the grid; a line well inside it says more.
_OWN_LOOK = (0.4, 0.995)
_MOST_LOST = 0.3


Detection = SheetSeen | RollPage | Unreadable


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
        if len(lost := sight.lost()) > _MOST_LOST * len(boxes):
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
    grounds = page.sheet.mine.cells
    pictured = [boxes[fields.cell(cell)] for cell in grounds if grounds[cell] is not Rock.EMPTY]
    looks = look_at(even if page.format == 1 else with_pale_pictures(even, pictured), boxes)
    chances = chances_of(looks)
    guesses = interpret(list(boxes), chances, looks.weights)

    is_cell = np.array([kind_of(name) is fields.Kind.CELL for name in boxes])
    if chances[is_cell][:, _OTHER_HABITS].sum() < _OTHERWISE_MARKED:
        fenced = outlined_cells(even, PX_PER_MM, page.sheet, boxes)
        # The fences around a boulder are its neighbours'.
        for cell, chance in (fenced | dict.fromkeys(page.sheet.mine.boulders if fenced else (), 0)).items():
            guesses[fields.cell(cell)] = _with_fences(guesses[fields.cell(cell)], chance)
    return guesses


def _with_fences(guess: Guess, chance: float) -> Guess:
    """Blank or dug, by the cell's own look and by its fences. Neither alone is allowed to be sure."""
    plain = guess.get(BLANK, 0) + guess.get(Mark.DUG, 0)
    own = min(max(guess.get(Mark.DUG, 0) / max(plain, 1e-9), _OWN_LOOK[0]), _OWN_LOOK[1])
    dug = own * chance / (own * chance + (1 - own) * (1 - chance))
    return {**guess, BLANK: plain * (1 - dug), Mark.DUG.value: plain * dug}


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


def _read(view: View, locations: list[Location]) -> list[Detection]:
    pages: list[Detection] = [
        read_marks(page) if isinstance(page, LocatedPage) else page for page in identify(view, locations)
    ]
    # Part of a neighbour's sheet, at the photo's edge or under this one, is not what the photo is of.
    placed = list(zip(pages, (location for location in locations if location.is_enough), strict=False))
    read = [location for page, location in placed if not isinstance(page, Unreadable)]
    kept = [
        page
        for page, location in placed
        if not isinstance(page, Unreadable)
        or (_shows_most_of(view, location) and not any(map(location.lies_under, read)))
    ]
    return list(kept or pages[:1])


def _shows_most_of(view: View, location: Location) -> bool:
    surface = Surface.through(location.points_mm, location.points_px)
    return bool(in_view(surface.to_photo(np.array(FRAME.grown(-30).corners, float)), view.grey).sum() >= 3)
