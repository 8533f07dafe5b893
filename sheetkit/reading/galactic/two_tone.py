"""A page in pure black and white, as from a fax or a scanner's text mode.

Where the cut between the two falls decides all: the pale pictures in the cells either vanish, which is
fine, or turn as black as the marks on them; and a pale pen either holds or crumbles.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from sheetkit.paper import fields
from sheetkit.paper.fields import Kind, kind_of
from sheetkit.paper.geometry import Geometry
from sheetkit.paper.markers import FRAME
from sheetkit.paper.pages import DigPage
from sheetkit.paper.reading import HIDDEN, MARKED, Guess
from sheetkit.paper.rect import Rect
from sheetkit.reading.detections import PX_PER_MM
from sheetkit.reading.galactic.light import PAPER, evened, paper_white
from sheetkit.reading.galactic.outlines import draw_outlines
from sheetkit.reading.galactic.surface import Surface
from sheetkit.reading.pixels import Image, cut_out, pixels

# Greys in patches, not only along edges. Even a pale print in low ink has many times this share.
_GREYS, _FEWEST_GREYS = (45, 236), 0.002
_COARSE_PX_PER_MM = 1
_BLACK = 150
# No pen is darker on paper.
_PEN = 60
# Inside a cell, clear of the grid.
_INSET_MM = 1.2
# A patch of 2.6 mm, and the share of pictured cells that may have one beyond that of plain cells.
_BROAD, _MOST_BLACKENED = np.ones((13, 13), np.uint8), 0.15
# A piece of ink under this size is a crumb, and a pen that leaves more of them than this has lost strokes.
_CRUMB_MM2, _MOST_CRUMBS = 0.45, 0.35


def is_two_tone(grey: Image, surface: Surface) -> bool:
    flat = surface.flatten(grey, FRAME, _COARSE_PX_PER_MM)
    even = evened(flat, paper_white(flat, _COARSE_PX_PER_MM))
    patches = cv2.erode(((even > _GREYS[0]) & (even < _GREYS[1])).view(np.uint8), np.ones((3, 3), np.uint8))
    return cv2.countNonZero(patches) < _FEWEST_GREYS * patches.size


def is_legible(even: Image, page: DigPage, geometry: Geometry) -> bool:
    """A page with no marks is not: they may all have vanished."""
    mine, ink = page.sheet.mine, (even[..., 1] < _BLACK).view(np.uint8)
    insides = {
        cell: cut_out(ink, geometry.fields[fields.cell(cell)].grown(-_INSET_MM), PX_PER_MM)
        for cell in mine.cells
    }
    # A picture that has turned black is a broad patch, which a pen would leave on plain rock too.
    broad = {cell for cell, inside in insides.items() if cv2.erode(inside, _BROAD, borderValue=(0,)).any()}
    plain = {cell for cell in mine.diggable if mine.element_at(cell) is None}
    pictured = insides.keys() - plain
    if len(broad & pictured) > len(pictured) * (len(broad & plain) / max(len(plain), 1) + _MOST_BLACKENED):
        return False
    # Only on plain rock is every speck the pen's.
    pieces_px = [
        area
        for cell in plain or mine.diggable
        for area in cv2.connectedComponentsWithStats(insides[cell])[2][1:, cv2.CC_STAT_AREA]
    ]
    crumbs = sum(area < _CRUMB_MM2 * PX_PER_MM**2 for area in pieces_px)
    return any(inside.any() for inside in insides.values()) and crumbs <= _MOST_CRUMBS * len(pieces_px)


def in_greys(even: Image, boxes: Mapping[str, Rect]) -> Image:
    """As a grey scan would show what is left."""
    softer = pixels(cv2.convertScaleAbs(cv2.GaussianBlur(even, (0, 0), 0.6), None, 1 - _PEN / PAPER, _PEN))
    draw_outlines(softer, boxes)
    return softer


def as_ink(name: str, guess: Guess) -> Guess:
    """A circle that is filled in is as evenly black here as one with something on it."""
    if kind_of(name) is not Kind.CIRCLE:
        return guess
    seen = {value: chance for value, chance in guess.items() if value != HIDDEN}
    return seen | {MARKED: guess.get(MARKED, 0) + guess.get(HIDDEN, 0)}
