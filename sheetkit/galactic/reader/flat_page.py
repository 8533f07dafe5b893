"""The fields on a flat page: finding their printed outlines, and which cannot be seen well."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from math import dist
from statistics import fmean

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats import fields
from sheetkit.galactic.formats.fields import OUTLINES, Group, Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import BLANK, FRAME, HIDDEN, MARKED, DigPage, Guess, Obstacle
from sheetkit.galactic.reader.markers import Location
from sheetkit.galactic.reader.pages import BURNT_OUT, View
from sheetkit.galactic.rules.sheets import Mark
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, Points, cut_out, distances_between, in_view, pixels, size_of
from sheetkit.vision.surface import PAPER, Surface, evened, paper_white

# Only what the format fixes is used, so the art may change.

_PX_PER_MM = 3
_AREA = FRAME.grown(6)
_ANGLES = (np.arange(24) + 0.5) * 2 * np.pi / 24
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SQUARE = _CIRCLE / np.abs(_CIRCLE).max(axis=1, keepdims=True)
# Each pass: how far an outline is looked for, and how far around the fields must agree, in millimetres.
# The first reach is under half the distance between circles, and wide agreement keeps to the right one.
_PASSES = ((3.67, 18), (2, 9), (1, 6))
# After a pass that moved no field this far, only the finest is still needed.
_NEARLY_THERE_MM = 1.01
# Darkness past this share of the paper's white counts no more, so that text does not outvote faint circles.
_RIDGE_CAP = 0.16
_CAPPED = np.interp(np.arange(256) / 255, (0, _RIDGE_CAP, 3 * _RIDGE_CAP), (0, 47, 59)).astype(np.uint8)
_KNOT_SPACING_MM = 15
_FAR = 6


@dataclass(frozen=True)
class Alignment:
    surface: Surface
    # By field: how well its outline, and those around it, lie on printed lines. About 1 when they do.
    fit: dict[str, float]
    # The same for its outline alone.
    own_fit: dict[str, float]


def align(
    grey: Image, surface: Surface, location: Location, geometry: Geometry, by_circles: bool = True
) -> Alignment:
    """Circles are pale, and a scan in black and white may have none."""
    named = {
        **geometry.fields,
        **{n: box for n, box in geometry.extras.items() if n.startswith(Group.POINTS)},
    }
    named = {name: box for name, box in named.items() if by_circles or kind_of(name) is not Kind.CIRCLE}
    boxes = [box.moved(-geometry.frame.x, -geometry.frame.y) for box in named.values()]
    centres = np.array([box.centre for box in boxes])
    rings = np.array([_CIRCLE if kind_of(name) is Kind.CIRCLE else _SQUARE for name in named])
    outlines = rings * np.array(boxes)[:, None, 2:] / 2 + centres[:, None]
    x, y = np.moveaxis(np.floor((outlines - _AREA[:2]) * _PX_PER_MM).astype(int), -1, 0)
    distances = distances_between(centres)
    knots = _spread_out(distances)
    markers_mm = np.array([marker.corners_mm.mean(axis=0) for marker in location.markers])
    markers_px = np.array([marker.corners_px.mean(axis=0) for marker in location.markers])

    moved_mm = np.inf
    for reach_mm, agreement_mm in _PASSES:
        if moved_mm < _NEARLY_THERE_MM < reach_mm:
            continue
        reach = round(reach_mm * _PX_PER_MM)
        windows = sliding_window_view(_ridges(surface.flatten(grey, _AREA, _PX_PER_MM)), (2 * reach + 1,) * 2)
        scores = windows[y - reach, x - reach].sum(axis=1, dtype=np.int16) / np.float32(255 * x.shape[1])
        # Capped, as numbers too small for a float's exponent are very slow to multiply.
        near = np.exp(-0.5 * np.minimum(distances / np.float32(agreement_mm), _FAR) ** 2)
        agreed = np.tensordot(near / near.sum(axis=1, keepdims=True), scores, axes=1)
        shifts_px, peaks = _peaks(agreed)
        moved_mm = np.abs(shifts_px).max() / _PX_PER_MM
        found_mm = centres + shifts_px / _PX_PER_MM
        trust = np.clip(peaks[knots] / np.median(peaks).clip(1e-3), 0.01, 1) ** 2
        surface = surface.bent_through(
            np.vstack([markers_mm, centres[knots]]),
            np.vstack([markers_px, surface.to_photo(found_mm[knots])]),
            np.concatenate([np.ones(len(markers_mm)), trust]),
        )
    fits = (peaks, scores.max(axis=(1, 2)))
    return Alignment(
        surface, *(dict(zip(named, (fit / _RIDGE_CAP * 2).tolist(), strict=True)) for fit in fits)
    )


def _ridges(flat: Image) -> NDArray[np.int16]:
    """Positive on thin dark lines, negative beside them, and 0 on plain areas and at a shadow's edge."""
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    darkness = cv2.divide(cv2.subtract(paper, flat), paper, scale=255)
    capped = cv2.LUT(darkness, _CAPPED)
    return np.asarray(cv2.subtract(capped, cv2.blur(capped, (7, 7)), dtype=cv2.CV_16S), np.int16)


def _peaks(scores: NDArray[np.float32]) -> tuple[Points, Points]:
    """For each square of scores, the best shift from its middle, to a fraction of a pixel, and its score."""
    count, side, _ = scores.shape
    steps = np.arange(side) - side // 2
    # Between two equal matches, the nearer is the right one.
    nearness = 1 - 0.12 * (steps[:, None] ** 2 + steps**2) / (side // 2) ** 2
    y, x = np.divmod((scores * nearness).reshape(count, -1).argmax(axis=1), side)
    y, x, each = y.clip(1, side - 2), x.clip(1, side - 2), np.arange(count)
    peak = scores[each, y, x]

    def fraction(before: Points, after: Points) -> Points:
        return np.asarray(
            np.clip((after - before) / np.maximum(2 * (2 * peak - before - after), 1e-6), -1, 1)
        )

    right = steps[x] + fraction(scores[each, y, x - 1], scores[each, y, x + 1])
    down = steps[y] + fraction(scores[each, y - 1, x], scores[each, y + 1, x])
    return np.column_stack([right, down]), peak.astype(float)


def _spread_out(distances: NDArray[np.float32]) -> list[int]:
    chosen = []
    free = np.ones(len(distances), bool)
    for index in range(len(distances)):
        if free[index]:
            chosen.append(index)
            free &= distances[index] >= _KNOT_SPACING_MM
    return chosen


def draw_outlines(even: Image, boxes: Mapping[str, Rect]) -> None:
    """Puts back printed outlines that a scan has lost. A field without one looks like glare."""
    for name, box in boxes.items():
        outline, around = OUTLINES[kind_of(name)], box.grown(1)
        patch = cut_out(even, around, PX_PER_MM)
        right, down = (
            np.abs((np.arange(length) + round(start * PX_PER_MM) + 0.5) / PX_PER_MM - centre)
            for length, start, centre in zip(patch.shape[1::-1], around[:2], box.centre, strict=True)
        )
        measure = np.hypot if kind_of(name) is Kind.CIRCLE else np.maximum
        off_line_mm = np.abs(measure(right, down[:, None]) - box.width / 2)
        cover = np.clip((outline.width_mm / 2 - off_line_mm) * PX_PER_MM + 0.5, 0, 1)
        np.minimum(patch, (PAPER * (1 - outline.strength * cover[..., None])).astype(np.uint8), out=patch)


# In a black-and-white scan, the threshold decides: the pale pictures in the cells either vanish, which is
# fine, or turn as black as the marks on them; and a pale pen either holds or crumbles.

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


_Flags = NDArray[np.bool_]

# Where outlines match this badly, the paper is covered, or not where it is thought to be.
_LOST_FIT = 0.1
_CLEARLY_DARKER, _AROUND_MM = 238, 40
# Glare that leaves this share of a printed outline has also taken a pale mark.
_WASHED_OUT = 0.5
# A thumb against the paper nearby; a die's pip against white, and its size.
_NOT_PAPER, _PIP, _PIP_MM = 0.78, 0.4, 1.2
# The level of bare paper. An area of it that fills this share of its box has corners: an oval fills 0.79.
_BARE, _CORNERED, _MARGIN_MM = 220, 0.9, 6
_WIDER_THAN_A_CELL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))
# Hidden fields this close are under one thing. It is glare unless this share of them say otherwise.
_TOGETHER_MM, _FEW = 18, 0.15
# A sharp photo's fields have a softness of about 0.15, and misreadings begin near 0.4.
_REBLUR_MM, _NOISE, _SOFT, _SOFT_PAGE = 0.4, 0.1, 0.5, 0.37
_PROBED_FIELDS = 12
# A streak this wide can hide a dot, or a line that runs along it, with that chance.
_HIDING_MM, _MAY_BE_HIDDEN = 0.7, 0.1
# The share of a field's width, in its middle, that a mark cannot miss.
_MIDDLE = 0.6
_WITH_OUTLINE = 1.1
_MIDDLE_AND_CORNERS = 0.4 * np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)])


@dataclass(frozen=True)
class Sight:
    """How the fields of a flat page are seen. All arrays are in the order of `boxes`."""

    view: View
    alignment: Alignment
    geometry: Geometry
    boxes: Mapping[str, Rect]
    # The evenly lit page, and the small picture of its paper's colour.
    even: Image
    white: Image

    def lost(self) -> list[str]:
        return [name for name in self.boxes if self.alignment.fit[name] < _LOST_FIT]

    def outside(self, share: float = 0) -> list[str]:
        """The fields whose middle, of this share of their width, is not all in the photo."""
        reach = self._widths_mm[:, None, None] * share / 2 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
        corners = self._to_photo((self._centres_mm[:, None] + reach).reshape(-1, 2))
        return self._named(np.asarray(~in_view(corners, self.view.image).reshape(-1, 4).all(axis=1)))

    def glaring(self) -> list[str]:
        """Burnt out to white, though the paper around is not, or so far that the outline fades."""
        is_burnt = self._levels >= BURNT_OUT
        if not is_burnt.any() or np.percentile(self._levels, 15) >= _CLEARLY_DARKER:
            return []
        fits = np.array([self.alignment.own_fit[name] for name in self.boxes])
        kinds = np.array([kind_of(name).value for name in self.boxes])
        usual = {kind: np.percentile(fits[kinds == kind], 60) for kind in set(kinds)}
        is_faded = fits < _WASHED_OUT * np.array([usual[kind] for kind in kinds])
        return self._named(is_burnt & (is_faded | (self._levels_around < _CLEARLY_DARKER)))

    def mended(self) -> list[str]:
        """A streak was taken out of these, and an outline that ran along it may have gone with it."""
        return self.streaked(opaque_mm=0, share=_WITH_OUTLINE)

    def streaked(self, opaque_mm: float = _HIDING_MM, share: float = _MIDDLE) -> list[str]:
        """The fields with a streak this opaque in their middle, of this share of their width."""
        crossed = np.zeros(len(self.boxes), bool)
        for streak in self.view.streaks:
            if streak.opaque_mm >= opaque_mm:
                centres_px = self._to_photo(self._centres_mm)
                beside_px = self._to_photo(self._centres_mm + self._widths_mm[:, None] * (share / 2, 0))
                reach_px = np.linalg.norm(beside_px - centres_px, axis=1)
                crossed |= streak.distances_px(centres_px, size_of(self.view.image)) < reach_px
        return self._named(crossed)

    def blurred(self) -> list[str]:
        """A few fields are tried first, which is all that a sharp photo costs."""
        names = list(self.boxes)
        probes = [self._softness(name) for name in names[:: len(names) // _PROBED_FIELDS + 1]]
        if np.median(probes) > _SOFT_PAGE:
            return names
        return [name for name in names if self._softness(name) > _SOFT] if max(probes) > _SOFT else []

    def causes(self, hidden: Set[str]) -> dict[str, Obstacle]:
        """What hides each of these fields. Neighbours share a cause, which few of them may show."""
        if not hidden:
            return {}
        causes = dict.fromkeys(hidden & set(self.outside(_MIDDLE)), Obstacle.OUTSIDE)
        glaring, blurred = set(self.glaring()), set(self.blurred())
        for patch in self._patches(hidden - causes.keys()):
            glare, cover, blur = (
                fmean(map(is_so, patch))
                for is_so in (
                    glaring.__contains__,
                    self._has_thing_on_it,
                    lambda name: name in blurred or self._softness(name) > _SOFT,
                )
            )
            cover = max(cover, self._is_under_paper(patch) / 2)
            # A blurred mark is a broad patch too, and a thumb is smooth.
            signs = {Obstacle.GLARE: max(glare, _FEW), Obstacle.COVERED: cover, Obstacle.BLUR: min(blur, 0.6)}
            causes |= dict.fromkeys(patch, max(signs, key=lambda cause: signs[cause]))
        return causes

    def _patches(self, names: Set[str]) -> list[list[str]]:
        patches: list[list[str]] = []
        for name in sorted(names):
            centre = self.boxes[name].centre
            near = [
                p for p in patches if any(dist(centre, self.boxes[each].centre) < _TOGETHER_MM for each in p)
            ]
            patches = [patch for patch in patches if patch not in near] + [[name, *chain(*near)]]
        return patches

    def _is_under_paper(self, patch: list[str]) -> bool:
        """The bare area over it has corners, or comes in from the margin. Glare is round."""
        darkest = cv2.erode(self.even, np.ones((PX_PER_MM,) * 2, np.uint8))[::PX_PER_MM, ::PX_PER_MM].min(
            axis=2
        )
        bare = cv2.morphologyEx((darkest > _BARE).view(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_A_CELL)
        areas = cv2.connectedComponents(bare)[1]
        x, y = np.array([self.boxes[name].centre for name in patch], int).T
        points = np.argwhere(np.isin(areas, areas[y, x][areas[y, x] > 0]))
        if not len(points):
            return False
        from_margin = min(points.min(), (areas.shape - points).min()) < _MARGIN_MM
        return bool(from_margin or len(points) > _CORNERED * np.prod(np.add(cv2.minAreaRect(points)[1], 1)))

    def _has_thing_on_it(self, name: str) -> bool:
        """Skin is not the colour of the paper around, and a die has a broad dark face or pips."""
        box, around = self.boxes[name], self._levels_around[list(self.boxes).index(name)]
        paper = cut_out(self.white, box, self.white.shape[1] / self.geometry.size_mm[0])
        if paper.min() < _NOT_PAPER * around:
            return True
        darkest = cut_out(self.even, box.grown(1), PX_PER_MM).min(axis=2)
        pip = np.ones((round(_PIP_MM * PX_PER_MM),) * 2, np.uint8)
        return bool(cv2.dilate(darkest, pip).min() < _PIP * 255)

    def _softness(self, name: str) -> float:
        """The share of a field's detail that outlasts more blur, in the direction where that is greater."""
        green = cut_out(self.even, self.boxes[name].grown(1), PX_PER_MM)[..., 1].astype(np.float32)
        # The first blur only takes out noise.
        pictures = [cv2.GaussianBlur(green, (0, 0), px) for px in (0.7, _REBLUR_MM * PX_PER_MM)]
        details = [
            [cv2.norm(np.diff(each, axis=axis), cv2.NORM_L2SQR) for each in pictures] for axis in (0, 1)
        ]
        return max(after / (before + _NOISE * green.size) for before, after in details)

    def _named(self, flags: _Flags) -> list[str]:
        return list(compress(self.boxes, flags))

    def _to_photo(self, points_mm: Points) -> Points:
        return self.alignment.surface.to_photo(points_mm - self.geometry.frame[:2])

    @cached_property
    def _centres_mm(self) -> Points:
        return np.array([box.centre for box in self.boxes.values()])

    @cached_property
    def _widths_mm(self) -> Points:
        return np.array([box.width for box in self.boxes.values()])

    @cached_property
    def _levels(self) -> Image:
        """The paper's white at each field. Only fields are sure to be paper."""
        points_mm = self._centres_mm[:, None] + self._widths_mm[:, None, None] * _MIDDLE_AND_CORNERS
        x, y = (points_mm * self.white.shape[1] / self.geometry.size_mm[0]).astype(int).T
        middle, *corners = self.white[y, x].min(axis=2)
        # Under a vivid filter, a picture can be brighter than the paper in a channel. Corners are bare.
        return np.asarray(np.minimum(middle, np.max(corners, axis=0)))

    @cached_property
    def _levels_around(self) -> Points:
        is_near = distances_between(self._centres_mm) < _AROUND_MM
        ranked = np.sort(np.where(is_near, self._levels, np.inf), axis=1)
        return np.asarray(ranked[np.arange(len(ranked)), (0.6 * is_near.sum(axis=1)).astype(int)])


def with_obstacles(
    guesses: Mapping[str, Guess], sight: Sight
) -> tuple[dict[str, Guess], dict[str, Obstacle]]:
    """The guesses with what is hidden taken back, and what is in the way of each field."""
    # A mark that can be seen is not hidden, and one that fills its circle hides the outline itself.
    blank = {name for name, guess in guesses.items() if guess.get(BLANK, 0) > 0.5}
    unseen = blank.intersection([*sight.lost(), *sight.glaring(), *sight.outside(_MIDDLE)])
    revised = {**guesses, **{name: {HIDDEN: 1.0} for name in (*sight.outside(), *unseen)}}
    streaked = sight.streaked()
    for name in blank.intersection(streaked) - unseen:
        if kind_of(name) is Kind.CELL:
            guess = revised[name]
            hidden = guess.get(BLANK, 0) * _MAY_BE_HIDDEN
            dug = guess.get(Mark.DUG, 0) + hidden
            revised[name] = {**guess, BLANK: guess.get(BLANK, 0) - hidden, Mark.DUG.value: dug}
    return revised, {
        **dict.fromkeys(sight.blurred(), Obstacle.BLUR),
        **dict.fromkeys(streaked, Obstacle.STREAK),
        **dict.fromkeys(sight.glaring(), Obstacle.GLARE),
        **sight.causes({name for name, guess in revised.items() if guess.get(HIDDEN, 0) > 0.3}),
    }
