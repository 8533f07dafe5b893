"""Flattens a page that has been found, and reads every field."""

from collections.abc import Mapping
from statistics import mode

import numpy as np

from sheetkit.galactic.markings import Mark
from sheetkit.paper import fields
from sheetkit.paper.fields import kind_of
from sheetkit.paper.geometry import MINE_AREA, Geometry, geometry_of
from sheetkit.paper.pages import DigPage
from sheetkit.paper.reading import BLANK, HIDDEN, Guess, Obstacle, Reading
from sheetkit.paper.rect import Rect
from sheetkit.reading.detections import PX_PER_MM, SheetSeen, Unreadable
from sheetkit.reading.galactic import advice, classes, two_tone
from sheetkit.reading.galactic.aligning import align
from sheetkit.reading.galactic.chances import chances_of
from sheetkit.reading.galactic.crops import readable_fields
from sheetkit.reading.galactic.habits import interpret
from sheetkit.reading.galactic.identifying import LocatedPage
from sheetkit.reading.galactic.light import evened, paper_white, white_for_viewing
from sheetkit.reading.galactic.looking import look_at
from sheetkit.reading.galactic.obstacles import Sight, with_obstacles
from sheetkit.reading.galactic.outlined_pieces import outlined_cells
from sheetkit.reading.galactic.outlines import draw_outlines
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.galactic.views import View
from sheetkit.reading.pixels import Image, in_view

# Whoever shades, dots or numbers this many cells does not fence them, whatever ink lies along their sides.
_OTHER_HABITS = [classes.CLASSES.index(look) for look in (classes.SHADED, classes.DOT, *"23456789")]
_OTHERWISE_MARKED = 18
# A blank look says little about a cell whose fence runs on the grid; a line well inside it says more.
_OWN_LOOK = (0.4, 0.995)
_MOST_LOST = 0.3


def read_marks(located: LocatedPage) -> SheetSeen | Unreadable:
    view, page, geometry = located.view, located.page, geometry_of(located.page)
    is_two_tone = two_tone.is_two_tone(view.grey, located.surface)
    alignment = align(view.grey, located.surface, located.location, geometry, by_circles=not is_two_tone)
    boxes = readable_fields(geometry)
    flat = _flattened(view, alignment.surface, geometry)
    white = paper_white(flat, PX_PER_MM)
    even = evened(flat, white)
    sight = Sight(view, alignment, geometry, boxes, even, white)
    if is_two_tone:
        if not two_tone.is_legible(even, page, geometry):
            return Unreadable(advice.NEEDS_GREYS)
        guesses = _read_fields(page, boxes, two_tone.in_greys(even, boxes))
        outside = sight.outside()
        guesses = {name: two_tone.as_ink(name, guess) for name, guess in guesses.items()}
        guesses |= {name: {HIDDEN: 1.0} for name in outside}
        obstacles = dict.fromkeys(boxes, Obstacle.BLACK_AND_WHITE) | dict.fromkeys(outside, Obstacle.OUTSIDE)
    else:
        if len(lost := sight.lost()) > _MOST_LOST * len(boxes):
            return Unreadable(advice.MOSTLY_HIDDEN[mode(sight.causes(set(lost)).values())])
        draw_outlines(even, {name: boxes[name] for name in sight.outside(1)})
        guesses, obstacles = with_obstacles(_read_fields(page, boxes, even), sight)
    return SheetSeen(
        Reading(page, guesses, obstacles), lambda: evened(flat, white_for_viewing(white, geometry))
    )


def _flattened(view: View, surface: Surface, geometry: Geometry) -> Image:
    """The whole paper, bare where the photo ends."""
    paper = Rect(-geometry.frame.x, -geometry.frame.y, *geometry.size_mm)
    if in_view(surface.to_photo(np.array(paper.corners)), view.image).all():
        return surface.flatten(view.image, paper, PX_PER_MM)
    bare = np.percentile(surface.flatten(view.image, MINE_AREA, 1)[::2, ::2], 80, axis=(0, 1))
    return surface.flatten(view.image, paper, PX_PER_MM, beyond=bare.tolist())


def _read_fields(page: DigPage, boxes: Mapping[str, Rect], even: Image) -> dict[str, Guess]:
    looks = look_at(even, boxes)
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
