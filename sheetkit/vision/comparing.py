"""Compares a flat photo of a page with its blank: what ink has added, and what print is missing."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from sheetkit.vision.matching import resized
from sheetkit.vision.pixels import Image, pixels, size_of
from sheetkit.vision.surface import PAPER

Levels = NDArray[np.float32]

# A photo's blur, or its sharpening, is a mix of these.
BLURS_PX = (0.55, 1.8)
_INKED = 0.05
_BESIDE = np.ones((3, 3), np.uint8)
# An edge may lie a little off, so this share of the contrast beside it is not taken for ink.
_SLACK = 0.35
# By the print's level, how much darker it may come out. The ghost of a black figure would read as a digit.
_UNSURE = pixels(2 + 48 * (1 - np.arange(256) / 255) ** 2.5)
# Against noise in dark print.
_DARKEST = 80
_SHEEN = (35, 35)
_LINE = np.ones((9, 9), np.uint8)
# Under ink this dark, print does not show.
_OPAQUE = 90


class Comparison(NamedTuple):
    """Pictures of one size."""

    seen: Image
    # How the photo would look with nothing written on it.
    expected: Image

    def ink(self) -> Image:
        """As if it were on bare paper."""
        beside = cv2.erode(self.expected, _BESIDE)
        darkest = cv2.addWeighted(self.expected, 1 - _SLACK, beside, _SLACK, 0)
        darkest = cv2.subtract(darkest, cv2.LUT(beside, _UNSURE))
        darker = cv2.subtract(darkest, self.seen)
        printed, seen = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (darkest, self.seen))
        in_grey = cv2.divide(cv2.subtract(printed, seen), printed.clip(_DARKEST), scale=PAPER)
        # Where the print leaves little of a colour, that is mostly noise, and the grey stands in for it.
        share = cv2.add(
            cv2.multiply(darker, darkest, scale=1 / PAPER),
            cv2.multiply(cv2.merge([in_grey] * 3), 255 - _squared(pixels(darkest)), scale=1 / 255),
        )
        return pixels(cv2.subtract(np.full_like(share, PAPER), share))

    def lines(self) -> tuple[Image, Image]:
        """The darkness of the thin print that shows, and of all that should."""
        seen, expected = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in self)
        papers = [cv2.morphologyEx(each, cv2.MORPH_CLOSE, _LINE) for each in (seen, expected)]
        shown, printed = (
            cv2.divide(cv2.subtract(paper, each), paper, scale=255)
            for paper, each in zip(papers, (seen, expected), strict=True)
        )
        printed[papers[0] < _OPAQUE] = 0
        return pixels(cv2.min(printed, cv2.dilate(shown, _BESIDE))), pixels(printed)


def light_on(flat: Image, blank: Image, size_mm: Sequence[float], widest_mm: int) -> Image:
    """The colour that bare paper would have at each place.

    It is what the photo has over the blank across more than `widest_mm`, which neither ink nor a figure is.
    """
    flat, blank = (resized(each, list(map(round, size_mm))) for each in (flat, blank))
    seen, window = flat.astype(np.float32), np.ones((widest_mm | 1,) * 2, np.uint8)

    def broad(picture: Levels, expected: Levels) -> Levels:
        # Dark print says little, so it is made to look like ink.
        ratio = cv2.blur(picture, (3, 3)) / (0.9 * cv2.blur(expected, (3, 3)).clip(0) / 255 + 0.1)
        return np.asarray(
            cv2.morphologyEx(cv2.morphologyEx(ratio, cv2.MORPH_CLOSE, window), cv2.MORPH_OPEN, window)
        )

    # By greys first, as a blank in colour may have been printed without.
    greys = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY).astype(np.float32) for each in (flat, blank))
    light = broad(*greys)[..., None]
    for _ in range(2):
        expected = _fitted(seen / light.clip(1), [blank, _squared(blank)], 13)
        light = broad(seen, 255 * expected / np.percentile(expected[::4, ::4], 97, axis=(0, 1)).clip(1e-3))
    return pixels(np.maximum(light, seen).clip(1, 255))


def expected_of(seen: Image, sharp: Image, soft: Image) -> Image:
    """From the blank under each of BLURS_PX. Fits the printer's and camera's colours, tones and blur."""
    levels = _fitted(seen.astype(np.float32) / np.float32(255), [sharp, soft, _squared(sharp)], 83)
    expected = cv2.convertScaleAbs(levels, alpha=255)
    # A lamp's sheen makes the print paler in places.
    printed, shown = (PAPER - each[::3, ::3, 1].astype(np.float32) for each in (expected, seen))
    weights = printed.clip(0) ** 2 / (1 + ((shown - printed).clip(0) / _INK_LEVELS) ** 4)
    more, usual = (cv2.blur(cv2.blur(weights * each, _SHEEN), _SHEEN) for each in (shown, printed))
    gain = resized(pixels((128 * (more + 1e4) / (usual + 1e4)).clip(64, 160)), size_of(seen))
    paper = np.maximum(expected, PAPER)
    return pixels(cv2.subtract(paper, cv2.multiply(paper - expected, cv2.merge([gain] * 3), scale=1 / 128)))


def _squared(image: Image) -> Image:
    return pixels(cv2.multiply(image, image, scale=1 / 255))


def _fitted(seen: Levels, parts: Sequence[Image], step: int) -> Levels:
    """The mix of the parts' channels that is most like every `step`th pixel, but for the ink."""
    wanted = seen.reshape(-1, 3)[::step]
    trust = np.ones((len(wanted), 1))
    samples = np.hstack([*(part.reshape(-1, 3)[::step] for part in parts), 255 * trust])
    for _ in range(4):
        weighted = (samples * trust).T
        mix = np.linalg.solve(weighted @ samples + 100 * np.eye(len(weighted)), weighted @ wanted)
        off = (samples @ mix - wanted).mean(axis=1, keepdims=True)
        trust = 1 / (1 + (off / _INKED) ** 2 * np.where(off > 0, 1, 0.1))
    total = np.full(seen.shape, 255 * mix[-1], np.float32)
    for part, own in zip(parts, np.vsplit(mix[:-1], len(parts)), strict=True):
        total += cv2.transform(part.astype(np.float32), own.T)
    return total


# Of a difference in level, this much is noise. Ink may darken by any amount, so that counts only this far.
_NOISE, _INK_LEVELS, _MOST_PALER = 6, 22, 60
# Of misfits. The more ink a tile has, the more another figure may gain by chance.
_CLEARLY_BETTER, _ALL_INK = 12, 220
_FIGURE_PX, _RIM_PX = 30, 3


def unlike_their_kind(seen: Image, expected: Image, kinds: Sequence[Hashable]) -> NDArray[np.bool_]:
    """Two rows of flags: the tiles that another figure or bare paper fits better, and those it fits well."""
    seen_levels, own = (
        np.array([resized(tile, (_FIGURE_PX,) * 2) for tile in each], np.float32)[
            :, _RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX
        ]
        for each in (seen, expected)
    )
    figures = {kind: np.median(own[[each == kind for each in kinds]], axis=0) for kind in set(kinds)}
    # What lies behind the figures may differ from tile to tile.
    behind = own / np.array([figures[kind] for kind in kinds]).clip(1)

    def misfit(model: Levels) -> Levels:
        paler = (seen_levels - model).clip(-_INK_LEVELS, _MOST_PALER)
        return np.asarray(np.square((np.abs(paler) - _NOISE).clip(0)).mean(axis=(1, 2, 3)))

    best = np.min([misfit(behind * figure) for figure in (*figures.values(), PAPER)], axis=0)
    is_unlike = misfit(own) - best > _CLEARLY_BETTER + best**2 / _ALL_INK
    return np.array([is_unlike, is_unlike & (best < _ALL_INK / 2)])
