"""Finds a page in a photo by the picture of its blank: roughly by features, then exactly by patches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from sheetkit.documents.pictures import bitmap_of
from sheetkit.drawing.paper import Rect
from sheetkit.errors import SheetkitError
from sheetkit.vision.photos import photos_in
from sheetkit.vision.pixels import Image, Points, distances_between, pixels, size_of
from sheetkit.vision.surface import Surface, enlarged, evened, paper_white, sides_of

_PDF_PX, _BITMAP_PX, _FEATURES_PX = 2000, 2400, 520
# With fewer, a checked tablecloth takes them all.
_MOST_FEATURES = 5000
# While it is looked for, every page is taken to be this long.
_PAGE_MM = 300
# A feature's best partner must be this much nearer than the next, which leaves out all that repeats.
_RATIO = 0.85
# Curl moves a feature by up to this share of the photo from where perspective puts it.
_CURL, _FEWEST_PARTNERS = 0.012, 7
# A blank needs this many features that are less alike to any other than this cosine.
_FEWEST_FEATURES, _ALIKE = 30, 0.95
# Each pass: pixels a millimetre, a patch's side, how far it is looked for, and how far it may stray
# from its neighbours, in millimetres.
_PASSES = ((1, 36, 10, 1.5), (3, 15, 3.4, 0.5), (3, 15, 1.4, 0.3))
_NEARLY_THERE_MM = 0.4
# A patch's correlation where it is found, and the share of them that must be.
_FOUND, _MOST_LOST = 0.45, 0.6


class Features(NamedTuple):
    points_px: Points
    # Unit vectors.
    looks: NDArray[np.float32]
    # Of the picture as it was looked at.
    long_side_px: int


def within(quads: Sequence[Points], points: Points) -> NDArray[np.bool_]:
    """For each point, whether it lies in one of these convex shapes."""
    corners = np.reshape(quads, (-1, 1, 4, 2))
    sides, ways = np.roll(corners, -1, axis=2) - corners, points.reshape(-1, 1, 2) - corners
    turns = np.sign(sides[..., 0] * ways[..., 1] - sides[..., 1] * ways[..., 0])
    return np.asarray((np.abs(turns.sum(axis=2)) == 4).any(axis=0))


def features_of(grey: Image, long_side_px: int) -> Features:
    shrink = max(grey.shape) / long_side_px
    small = resized(grey, [max(8, round(side / shrink)) for side in size_of(grey)])
    sift = cv2.SIFT.create(_MOST_FEATURES, contrastThreshold=0.03)
    points, looks = sift.detectAndCompute(evened(small, paper_white(small, 2.5)), None)
    if not points:
        return Features(np.zeros((0, 2)), np.zeros((0, 128), np.float32), long_side_px)
    # Square roots compare better than the histograms themselves.
    looks = np.sqrt(looks / looks.sum(axis=1, keepdims=True).clip(1))
    return Features(enlarged(np.array([point.pt for point in points]), shrink), looks, long_side_px)


def resized(image: Image, size: Sequence[int]) -> Image:
    way = cv2.INTER_AREA if size[1] < len(image) else cv2.INTER_CUBIC
    return pixels(cv2.resize(image, size, interpolation=way))


@dataclass(frozen=True, eq=False)
class Reference:
    """The picture of a blank, and what it is found by."""

    picture: Image
    _features: dict[int, list[Features]] = field(default_factory=dict)

    @cached_property
    def area(self) -> Rect:
        return Rect(
            0, 0, *(ceil(side * _PAGE_MM / max(self.picture.shape)) for side in size_of(self.picture))
        )

    def features(self, px: int = _FEATURES_PX) -> list[Features]:
        """As it is and mirrored, as by a front camera."""
        if px not in self._features:
            self._features[px] = [features_of(self._grey(4)[:, ::step], px) for step in (1, -1)]
        return self._features[px]

    def sightings(self, seen: Features, photo: Image) -> Iterator[tuple[int, Points]]:
        """How many features agree on a place of the page, and its corners there."""
        corners = np.array(self.area.corners, float) * 4 - 0.5
        for own, order in zip(
            self.features(max(_FEATURES_PX, seen.long_side_px * 2 // 3)),
            ([0, 1, 2, 3], [1, 0, 3, 2]),
            strict=True,
        ):
            likeness, rows = seen.looks @ own.looks.T, np.arange(len(seen.looks))
            partners = likeness.argmax(axis=1)
            best, likeness[rows, partners] = likeness[rows, partners], 0
            clear = np.flatnonzero(1 - best < _RATIO**2 * (1 - likeness.max(axis=1)))
            if len(clear) >= _FEWEST_PARTNERS:
                pairs = own.points_px[partners[clear]], seen.points_px[clear]
                homography, agree = cv2.findHomography(
                    *pairs, cv2.USAC_FAST, _CURL * max(photo.shape), maxIters=5000
                )
                if homography is not None:
                    quad = np.asarray(cv2.perspectiveTransform(corners[None], homography)[0], float)
                    count = len(np.unique(pairs[0][agree.ravel() > 0].round(), axis=0))
                    if count >= _FEWEST_PARTNERS and cv2.isContourConvex(quad.astype(np.float32)):
                        yield count, quad[order]

    def surface(self, grey: Image, corners_px: Points, size_mm: Sequence[float]) -> Surface | None:
        """Follows the paper's bends from where a sighting has it. None if it is not there after all."""
        corners_mm = np.array(self.area.corners, float)
        surface = Surface.through(corners_mm, corners_px)
        for (px_per_mm, side_mm, reach_mm, stray_mm), patches in zip(_PASSES, self._patches, strict=True):
            reach = round(reach_mm * px_per_mm)
            flat = _detail(flattened(grey, surface, self.area.grown(reach / px_per_mm), px_per_mm))
            found = np.array([_find(patch, flat[y:, x:], reach) for (x, y), patch in patches.items()])
            is_found = found[:, 2] > _FOUND
            if is_found.sum() < max(1, (1 - _MOST_LOST) * len(patches)):
                return None
            points_mm = np.array(list(patches))[is_found] / px_per_mm + side_mm / 2
            shifts_mm, scores = found[is_found, :2] / px_per_mm, found[is_found, 2]
            # Ink, or a row of like circles, leads a few patches astray.
            nearest = np.argsort(distances_between(points_mm), axis=1)[:, :9]
            strayed_mm = np.linalg.norm(shifts_mm - np.median(shifts_mm[nearest], axis=1), axis=1)
            trust = scores**2 / stray_mm / (1 + (strayed_mm / stray_mm / 2) ** 4)
            # The corners count for next to nothing, but they fix a page whose print lies all in one line.
            points_px = surface.to_photo(np.vstack([points_mm + shifts_mm, corners_mm]))
            points_mm, trust = np.vstack([points_mm, corners_mm]), np.append(trust, [1e-4] * 4)
            if px_per_mm > 1 and np.percentile(np.abs(shifts_mm), 98) < _NEARLY_THERE_MM:
                break
            surface = surface.bent_through(points_mm, points_px, trust)
        scale = np.divide(size_mm, self.area[2:])
        points_mm, trust = points_mm * scale, trust / scale.prod()
        return Surface.through(points_mm, points_px).bent_through(points_mm, points_px, trust)

    @cached_property
    def _patches(self) -> list[dict[tuple[int, int], Image]]:
        """For each pass, by their top left: those with detail in both directions."""
        passes = []
        for px_per_mm, side_mm, *_ in _PASSES:
            detail, side = _detail(self._grey(px_per_mm)), side_mm * px_per_mm
            corners = cv2.goodFeaturesToTrack(detail, 250, 0.03, 0.7 * side, blockSize=side // 2)
            starts = (corners[:, 0] - side // 2).astype(int).clip(0, np.subtract(size_of(detail), side))
            passes.append({(x, y): detail[y : y + side, x : x + side] for x, y in starts.tolist()})
        return passes

    def _grey(self, px_per_mm: int) -> Image:
        grey = pixels(cv2.cvtColor(self.picture, cv2.COLOR_RGB2GRAY))
        return resized(grey, [round(px_per_mm * side) for side in self.area[2:]])


def flattened(photo: Image, surface: Surface, area: Rect, px_per_mm: int) -> Image:
    """A much finer photo is shrunk first, as sampling it would skip thin lines."""
    axes = sides_of(surface.to_photo(np.array(area.corners, float)))
    shrink = max(1, int(abs(np.linalg.det(axes) / area.width / area.height) ** 0.5 / px_per_mm + 0.4))
    if shrink > 1:
        shrink = min(shrink, *photo.shape[:2])
        photo = pixels(cv2.resize(photo, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA))
    return scaled(surface, 1 / shrink).flatten(photo, area, px_per_mm)


def scaled(surface: Surface, factor: float) -> Surface:
    """The same in a photo that is larger by this factor."""
    larger = np.array([[factor, 0, (factor - 1) / 2], [0, factor, (factor - 1) / 2], [0, 0, 1]])
    return replace(surface, homography=larger @ surface.homography)


def _detail(grey: Image) -> Image:
    """Against the surroundings, and capped, so that neither shadows nor ink outvote pale print."""
    against = cv2.divide(cv2.GaussianBlur(grey, (0, 0), 0.6), cv2.blur(grey, (9, 9)), scale=128)
    return pixels(np.clip(against, 108, 148))


def _find(patch: Image, flat: Image, reach: int) -> tuple[float, float, float]:
    """Its shift from the middle of its reach, to a fraction of a pixel, and its correlation there."""
    side = len(patch) + 2 * reach
    scores = cv2.matchTemplate(flat[:side, :side], patch, cv2.TM_CCOEFF_NORMED)
    _, score, _, (x, y) = cv2.minMaxLoc(scores)
    if not (0 < x < scores.shape[1] - 1 and 0 < y < len(scores) - 1):
        return 0, 0, 0
    right, down = (
        (after - before) / max(2 * (2 * score - before - after), 1e-6)
        for before, after in (scores[y, [x - 1, x + 1]].tolist(), scores[[y - 1, y + 1], x].tolist())
    )
    return x - reach + right, y - reach + down, score


# A layout is read again at every keystroke, and a worker gets its blanks anew with every photo.
@lru_cache(maxsize=32)
def blank_in(content: bytes, page: int, name: str) -> Reference:
    """Upright as a viewer shows it. `page` is from 1, and `name` stands for the file in errors."""
    if b"%PDF-" in content[:1024]:
        try:
            pictures = [each.load(_PDF_PX) for each in photos_in(content, slice(page - 1, page))]
        except SheetkitError as error:
            raise SheetkitError(f"{name}: ", error.message) from None
    else:
        bitmap = bitmap_of(content, name, _BITMAP_PX, "PDF, PNG or JPEG")
        on_paper = PIL.Image.alpha_composite(PIL.Image.new("RGBA", bitmap.size, "white"), bitmap)
        pictures = [np.asarray(on_paper.convert("RGB"))][page - 1 :]
    if not pictures:
        raise SheetkitError(f"{name} has no page {page}.")
    reference = Reference(pictures[0])
    points_px, looks, _ = reference.features()[0]
    twins = (looks @ looks.T > _ALIKE) & (distances_between(points_px) > 8)
    if (~twins.any(axis=1)).sum() < _FEWEST_FEATURES:
        raise SheetkitError(
            f"{name} has too little on it to be found in a photo. Give a sharp picture of the whole sheet, "
            "with its lettering and figures: a bare grid looks the same everywhere."
        )
    return reference
