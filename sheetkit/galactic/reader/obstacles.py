"""Which fields cannot be seen well, and why."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from math import dist

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.drawing.paper import Rect
from sheetkit.galactic.formats.fields import Kind, kind_of
from sheetkit.galactic.formats.geometry import Geometry
from sheetkit.galactic.formats.pages import BLANK, HIDDEN, Guess, Obstacle
from sheetkit.galactic.reader.outlines import Alignment
from sheetkit.galactic.reader.pages import View
from sheetkit.galactic.rules.sheet import Mark
from sheetkit.vision.files import PX_PER_MM
from sheetkit.vision.pixels import Image, Points, cut_out, distances_between, in_view, size_of

_Flags = NDArray[np.bool_]

# Where outlines match this badly, the paper is covered, or not where it is thought to be.
_LOST_FIT = 0.1
_BURNT_OUT, _CLEARLY_DARKER, _AROUND_MM = 251, 238, 40
# Glare that leaves this share of a printed outline has also taken a pale mark.
_WASHED_OUT = 0.5
# A thumb against the paper nearby; a die's pip against white, and its size.
_NOT_PAPER, _PIP, _PIP_MM = 0.78, 0.4, 1.2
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
        is_burnt = self._levels >= _BURNT_OUT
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
                np.mean([is_so(name) for name in patch])
                for is_so in (
                    glaring.__contains__,
                    self._has_thing_on_it,
                    lambda name: name in blurred or self._softness(name) > _SOFT,
                )
            )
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
